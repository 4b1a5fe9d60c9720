"""`SC.renderer.materials`. Scripts may read and change it, but our renderer does not use it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from pivotry.errors import ItemIndexError

_DEFAULT_NAMES = (
    "default",
    "matt",
    "steel",
    "plastic",
    "chrome",
    "shiny",
    "transparent",
    "glass",
    "mirror",
    "emission",
)


@dataclass
class Material:
    name: str = "default"
    alpha: float = 1.0
    baseColor: list[float] = field(default_factory=lambda: [0.5, 0.5, 0.5])
    emission: list[float] = field(default_factory=lambda: [0.0, 0.0, 0.0])
    specular: list[float] = field(default_factory=lambda: [0.5, 0.5, 0.5])
    ior: float = 1.0
    reflectivity: float = 0.0
    shininess: float = 32.0


def _as_material(material: Any) -> Any:
    return Material(**material) if isinstance(material, dict) else material


class Materials:
    def __init__(self) -> None:
        self.Reset()

    def Reset(self) -> None:
        self._materials = [Material(name) for name in _DEFAULT_NAMES]

    def New(self) -> Material:
        return Material()

    def Append(self, material: Any) -> int:
        self._materials.append(_as_material(material))
        return len(self) - 1

    def Get(self, indexOrName: int | str) -> Material:
        return self._materials[self._index_of(indexOrName)]

    def GetDict(self, indexOrName: int | str) -> dict[str, Any]:
        return asdict(self.Get(indexOrName))

    def Set(self, indexOrName: int | str, material: Any) -> None:
        self._materials[self._index_of(indexOrName)] = _as_material(material)

    __getitem__ = Get
    __setitem__ = Set

    def __len__(self) -> int:
        return len(self._materials)

    def _index_of(self, key: int | str) -> int:
        names = [material.name for material in self._materials]
        if isinstance(key, str) and key in names:
            return names.index(key)
        if not isinstance(key, str) and 0 <= key < len(names):
            return key
        raise ItemIndexError(f"There is no material {key!r}. Use one of {names}, or its index.")
