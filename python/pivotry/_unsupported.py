"""Placeholders for what Exudyn has and Pivotry lacks. They can be imported, and raise on use."""

import importlib
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from pivotry._unsupported_names import MODULES, MissingModule
from pivotry.errors import NotSupportedError, PivotryWarning


class _Placeholder(type):
    """The type of placeholders. They are classes, so that scripts can derive from them."""

    feature: str

    def __call__(cls, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotSupportedError(cls.feature)

    def __getattr__(cls, name: str) -> Any:
        # Members such as those of an enumeration serve as default arguments of scripts' functions.
        if name.startswith("_"):
            raise AttributeError(name)
        return unsupported(f"{cls.feature}.{name}")


def unsupported(name: str) -> Any:
    """A stand-in for a function or class. Calling it, or a subclass, raises NotSupportedError."""
    return _Placeholder(name.rpartition(".")[2], (), {"feature": name})


def not_shown(name: str) -> Callable[..., None]:
    """A stand-in for a function that only displays something. It warns, and the script goes on."""

    def warn(*args: Any, **kwargs: Any) -> None:
        message = f"{name} is not supported by Pivotry, and shows nothing."
        warnings.warn(message, PivotryWarning, stacklevel=2)

    return warn


def _borrowed_names(missing: MissingModule) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for source in missing.includes.split():
        module = importlib.import_module(f"pivotry.{source}")
        names |= {name: value for name, value in vars(module).items() if not name.startswith("_")}
    if missing.utilities:
        utilities = importlib.import_module("pivotry.utilities")
        names |= {name: getattr(utilities, name) for name in missing.utilities.split()}
    return names


class _Importer:
    """Finds and builds the modules of the table."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, name = fullname.partition(".")
        if package != "pivotry" or name not in MODULES:
            return None
        loader: Any = self
        return ModuleSpec(fullname, loader, is_package=bool(_submodules(name)))

    def create_module(self, spec: ModuleSpec) -> None:
        """Leaves it to Python to make an empty module."""

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__.removeprefix("pivotry.")
        missing = MODULES[name]
        vars(module).update(_borrowed_names(missing))
        for member in missing.names.split():
            setattr(module, member, unsupported(f"{name}.{member}"))
        for member in missing.displays.split():
            setattr(module, member, not_shown(member))


def _submodules(name: str) -> list[str]:
    return [other for other in MODULES if other.startswith(f"{name}.")]


def install() -> None:
    """Makes the modules of the table importable. A real module of the same name comes first."""
    if not any(isinstance(finder, _Importer) for finder in sys.meta_path):
        sys.meta_path.append(_Importer())
