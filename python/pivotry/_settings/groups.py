"""The objects through which scripts read and set the settings."""

import difflib
from collections.abc import Iterable, Iterator
from typing import Any, Self

from pivotry._settings.store import SimulationStore, Store, VisualizationStore
from pivotry.errors import ArgumentError


class SettingsGroup:
    """A view of the settings whose names begin with one prefix."""

    __slots__ = ("_prefix", "_store")
    _prefix: str
    _store: Store

    def __init__(self, store: Store, prefix: str) -> None:
        self.__setstate__((store, prefix))

    def __getstate__(self) -> tuple[Store, str]:
        # Even a shallow copy has values of its own.
        return self._store.copy(), self._prefix

    def __setstate__(self, state: tuple[Store, str]) -> None:
        object.__setattr__(self, "_store", state[0])
        object.__setattr__(self, "_prefix", state[1])

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # Stored values are never changed in place, and a stored function is not to be copied.
        result = object.__new__(type(self))
        result.__setstate__(self.__getstate__())
        return result

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        name = self._prefix + attribute
        if self._store.is_value(name):
            return self._store.get(name)
        group = self._subgroup(attribute)
        self._store.enter(name)
        return group

    def __setattr__(self, attribute: str, value: Any) -> None:
        name = self._prefix + attribute
        if self._store.is_value(name):
            self._store.set(name, value)
            return
        group = self._subgroup(attribute)
        if not isinstance(value, SettingsGroup):
            raise ArgumentError(f"{name} is a group of settings. Set its members one by one.")
        group.SetDictionary(value.GetDictionary())

    def __dir__(self) -> list[str]:
        return [*self._members(), "GetDictionary", "SetDictionary"]

    def __repr__(self) -> str:
        lines = [f"  {name} = {self._store.get(self._prefix + name)!r}" for name in self._leaves()]
        return "\n".join([f"{self._prefix.rstrip('.') or type(self).__name__}:", *lines])

    def GetDictionary(self) -> dict[str, Any]:
        """The values as nested dictionaries, under their present names."""
        result: dict[str, Any] = {}
        for name in self._leaves():
            *path, last = name.split(".")
            parent = result
            for part in path:
                parent = parent.setdefault(part, {})
            parent[last] = self._store.get(self._prefix + name)
        return result

    def SetDictionary(self, values: dict[str, Any]) -> None:
        """Sets those of the values that differ from the present ones: all of them, or none."""
        for name, value in list(self._changes(values)):
            self._store.set(name, value)

    def _changes(self, values: Any) -> Iterator[tuple[str, Any]]:
        if not isinstance(values, dict):
            group = self._prefix.rstrip(".") or type(self).__name__
            raise ArgumentError(f"{group} is set from a dictionary, not from {values!r}.")
        for attribute, value in values.items():
            name = self._prefix + attribute
            if not self._store.is_value(name):
                yield from self._subgroup(attribute)._changes(value)
                continue
            present = self._store.get(name)
            if isinstance(value, str) and value == present:
                continue  # It may be an expression of a loaded model, which no script could set.
            if self._store.checked(name, value) != present:
                yield name, value

    def _subgroup(self, attribute: str) -> "SettingsGroup":
        name = self._prefix + attribute
        if not self._store.is_group(name):
            raise AttributeError(f"There is no setting {name}. {self._suggestion(attribute)}")
        return SettingsGroup(self._store, f"{name}.")

    def _below(self, names: Iterable[str]) -> list[str]:
        return [name.removeprefix(self._prefix) for name in names if name.startswith(self._prefix)]

    def _leaves(self) -> list[str]:
        return self._below([*self._store.schema.fields, *self._store.own_assigned()])

    def _members(self) -> list[str]:
        names = self._below([*self._store.schema.names(), *self._store.own_rows()])
        return sorted({name.partition(".")[0] for name in names})

    def _suggestion(self, attribute: str) -> str:
        elsewhere = [name for name in self._store.schema.fields if name.endswith(f".{attribute}")]
        similar = difflib.get_close_matches(attribute, self._members(), n=1)
        if similar and len(elsewhere) != 1:
            return f"Did you mean {self._prefix}{similar[0]}?"
        if elsewhere:
            return f"Did you mean {elsewhere[0]}?"
        return "dir() of the group lists its settings."


class SimulationSettings(SettingsGroup):
    """How a model is solved, and what is written on the way."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(SimulationStore(), "")


class VisualizationSettings(SettingsGroup):
    """How a model is drawn."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(VisualizationStore(), "")


def store_of(settings: Any, expected: type[SettingsGroup] = SimulationSettings) -> Store:
    if not isinstance(settings, expected):
        raise ArgumentError(f"Expected {expected.__name__}, not {type(settings).__name__}.")
    return settings._store
