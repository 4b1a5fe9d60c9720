"""Writes the type stubs of the item classes from the parameter tables.

`./dev generate` runs it.
"""

import textwrap
from pathlib import Path
from types import ModuleType
from typing import Any

from pivotry import itemInterface, items
from pivotry._system import tables
from pivotry._system.item_classes import Description, ItemDescription
from pivotry._system.kinds import fields
from pivotry._system.kinds.exudyn_kind import ExudynKind
from pivotry._system.kinds.kind import ENGINE_NAMES, RENAMED
from pivotry.enums import OutputVariableType

_HEADER = """\
# Written from the parameter tables by `./dev generate`.

from collections.abc import Callable, Sequence
from dataclasses import {dataclass_names}
from os import PathLike
from typing import Any, Literal, TypeAlias

import numpy as np

from pivotry._symbolic.user_function import UserFunction
from pivotry._system.item_classes import {bases}
{further_imports}
_Number: TypeAlias = float | str
_Numbers: TypeAlias = Sequence[Any] | np.ndarray[Any, Any]
_Table: TypeAlias = _Numbers | PathLike[str]
_Function: TypeAlias = Callable[..., Any] | UserFunction | _Number | Sequence[_Number]
"""

_TYPE_OF_ROW = {
    "flag": "bool",
    "integer": "int | str",
    "number": "_Number",
    "reference": "int",
    "references": "Sequence[int]",
    "function": "_Function",
    "table": "_Table",
    "text": "str",
    "file": "str | PathLike[str]",
    "subroutine": "Any",
}
_LONGEST_CHOICE = 70


def stubs() -> dict[Path, str]:
    """The text of each stub, by its place."""
    of_exudyn = _HEADER.format(
        dataclass_names="KW_ONLY, dataclass",
        bases="Description, ItemDescription",
        further_imports="from pivotry.enums import OutputVariableType\n",
    )
    of_engine = _HEADER.format(
        dataclass_names="dataclass",
        bases="ItemDescription",
        further_imports="",
    )
    return {
        Path(str(module.__file__)).resolve().with_suffix(".pyi"): header + _members(vars(module))
        for module, header in ((itemInterface, of_exudyn), (items, of_engine))
    }


def _members(names: dict[str, Any]) -> str:
    classes, others = [], []
    for name in names["__all__"]:
        member = names[name]
        if isinstance(member, ModuleType):
            continue
        if not (isinstance(member, type) and issubclass(member, Description)):
            others.append(f"{name}: Any\n")
        elif member.__name__ == name:
            classes.append(_class(member))
        else:
            others.append(f"{name} = {member.__name__}\n")
    return "".join(f"\n{part}" for part in [*classes, "".join(others)] if part)


def _class(described: type[Description]) -> str:
    lines = ["@dataclass", f"class {described.__name__}({described.__mro__[1].__name__}):"]
    if described.__doc__:
        summary = textwrap.wrap(described.__doc__.partition("\n")[0], 90)
        ending = '"""' if len(summary) == 1 else '\n    """'
        lines += ['    """' + "\n    ".join(summary) + ending, ""]
    types = {key: _type_of(described, key) for key in described.keywords}
    lines += [f"    {key}: {annotation} = ..." for key, annotation in types.items()]
    earlier = [old for old, new in RENAMED.items() if new in types and old not in types]
    if earlier and isinstance(getattr(described, "kind", None), ExudynKind):
        lines.append("    _: KW_ONLY")
        lines += [f"    {old}: {types[RENAMED[old]]} = ..." for old in earlier]
    return "\n".join(lines) + "\n"


def _type_of(described: type[Description], key: str) -> str:
    default = described.keywords[key]
    if key == "visualization":
        return f"V{described.__name__} | dict[str, Any]"
    if isinstance(default, OutputVariableType):
        return "OutputVariableType"
    if fields.list_named_by(key) is not None:
        return "Sequence[int]" if isinstance(default, list) else "int"
    row = _row_of(described, key)
    if row is not None and row.kind == "choice":
        choices = ", ".join(f'"{choice}"' for choice in row.choices)
        return f"Literal[{choices}]" if len(choices) + len(key) <= _LONGEST_CHOICE else "str"
    if key in ("maxEffort", "par"):
        return "_Number | _Numbers"
    if row is not None and len(row.components) <= 1 and row.kind == "vector":
        return "_Number"
    if row is not None:
        return _TYPE_OF_ROW.get(row.kind, "_Numbers")
    if "UserFunction" in key and not isinstance(default, list):
        return "_Function"
    if default is None:
        return "Any"
    return "_Numbers" if isinstance(default, list) else type(default).__name__


def _row_of(described: type[Description], key: str) -> Any:
    """The engine's row that takes this value as it is."""
    if not issubclass(described, ItemDescription):
        return None
    kind = described.kind
    if isinstance(kind, ExudynKind) and key in kind.converted:
        return None
    rows = tables.rows_of(kind.engine_type)
    return rows.get(key) or rows.get(ENGINE_NAMES.get(key, key))


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text, encoding="utf-8")
