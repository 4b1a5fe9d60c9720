"""Makes `exudyn` and its submodules other names for Pivotry's own modules."""

import importlib
import importlib.abc
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

_ALIAS = "exudyn"


def _real_name(name: str) -> str:
    return "pivotry" + name.removeprefix(_ALIAS)


class _AliasFinder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname.partition(".")[0] != _ALIAS:
            return None
        name = _real_name(fullname)
        if name not in sys.modules and importlib.util.find_spec(name) is None:
            return None
        return ModuleSpec(fullname, self)

    def exec_module(self, module: ModuleType) -> None:
        # The importer hands out whatever it finds here afterwards, and leaves that untouched.
        sys.modules[module.__name__] = importlib.import_module(_real_name(module.__name__))


def install() -> None:
    """Takes precedence over an installed Exudyn, here and in children of multiprocessing."""
    if any(isinstance(finder, _AliasFinder) for finder in sys.meta_path):
        return
    sys.meta_path.insert(0, _AliasFinder())
    children = str(Path(__file__).with_name("children"))
    if children not in sys.path:
        sys.path.insert(0, children)
