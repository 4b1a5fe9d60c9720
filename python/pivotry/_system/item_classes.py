"""The classes by which scripts describe items. They are made from the kinds and the tables."""

import copy
import inspect
from collections.abc import Iterator
from typing import Any, ClassVar

from pivotry._system import tables
from pivotry._system.entry import Values
from pivotry._system.kinds.exudyn_kind import ExudynKind
from pivotry._system.kinds.kind import ENGINE_NAMES, RENAMED, Kind
from pivotry._system.kinds.native import NativeKind
from pivotry.errors import ArgumentError


class Description:
    """Holds keywords, which are also its attributes. Their values are checked when it is added."""

    #: In the order of positional arguments.
    keywords: ClassVar[Values] = {}
    given: Values

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        if len(arguments) > len(self.keywords):
            raise ArgumentError(
                f"{type(self).__name__} takes up to {len(self.keywords)} arguments."
            )
        vars(self)["given"] = {}
        for key, value in (dict(zip(self.keywords, arguments, strict=False)) | keywords).items():
            if value is not None:
                setattr(self, key, value)

    def __setattr__(self, key: str, value: Any) -> None:
        key = self._known(key)
        self.given[key] = (
            value.copy() if isinstance(value, list) or hasattr(value, "ndim") else value
        )

    def __getattr__(self, key: str) -> Any:
        key = RENAMED.get(key, key) if key not in self.keywords else key
        if key not in self.keywords:
            raise AttributeError(f"{type(self).__name__} has no parameter '{key}'.")
        if key not in self.given and isinstance(self.keywords[key], list | dict):
            self.given[key] = copy.deepcopy(
                self.keywords[key]
            )  # The script may change it in place.
        return self.given.get(key, self.keywords[key])

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter((copy.deepcopy(self.keywords) | self.given).items())

    def __repr__(self) -> str:
        return str(dict(self))

    def _known(self, key: str) -> str:
        if key not in self.keywords:
            known = ", ".join(self.keywords)
            raise ArgumentError(f"{type(self).__name__} has no parameter '{key}'. Use: {known}.")
        return key


class ItemDescription(Description):
    kind: ClassVar[Kind]

    def values(self) -> Values:
        """What was given, with the looks as in a dictionary."""
        values = dict(self.given)
        for key, value in dict(values.pop("visualization", {})).items():
            if self.kind.knows("V" + key):  # Scripts often give the V class of another type.
                values["V" + key] = value
        return values

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        yield self.kind.list_name + "Type", self.kind.type_name
        defaults = getattr(self.kind, "all_defaults", {})
        yield from ({"name": ""} | copy.deepcopy(defaults) | self.values()).items()

    def _known(self, key: str) -> str:
        if isinstance(self.kind, NativeKind) or key in self.keywords:
            return key
        if RENAMED.get(key) in self.keywords:
            return RENAMED[key]
        raise self.kind.unknown(key, self.keywords)


def _help(kind: Kind, keywords: Values) -> str:
    rows = tables.rows_of(kind.engine_type)
    converted = getattr(kind, "converted", ())
    lines = [tables.engine_types()[kind.engine_type].help, ""]
    for key in keywords:
        row = rows.get(ENGINE_NAMES.get(key, key))
        if row is not None and key not in converted:
            lines.append(f"{key}: {tables.describe(row)}")
    return "\n".join(lines)


def _make(name: str, base: type, module: str, members: Values) -> type:
    parameters = [
        inspect.Parameter(key, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=default)
        for key, default in members["keywords"].items()
    ]
    signature = inspect.Signature(parameters)
    return type(name, (base,), members | {"__module__": module, "__signature__": signature})


def exudyn_classes(kind: ExudynKind) -> dict[str, type]:
    """The class of the item and that of its looks, under each of their names."""
    keywords = {"name": ""} | kind.parameters | {"visualization": kind.looks}
    if kind.transformation is not None:
        keywords[kind.transformation[0]] = None
    keywords |= dict.fromkeys(kind.further_keywords)
    module = "pivotry.itemInterface"
    members = {"kind": kind, "keywords": keywords, "__doc__": _help(kind, keywords)}
    item = _make(kind.name, ItemDescription, module, members)
    looks = _make("V" + kind.name, Description, module, {"keywords": kind.looks})
    names = (kind.name, *kind.aliases)
    return {name: item for name in names} | {"V" + name: looks for name in names}


def native_class(kind: NativeKind) -> type:
    rows = tables.rows_of(kind.engine_type)
    keywords = {"name": ""} | {
        key: None if row.kind == "reference" else row.default for key, row in rows.items()
    }
    members = {"kind": kind, "keywords": keywords, "__doc__": _help(kind, keywords)}
    return _make(kind.name, ItemDescription, "pivotry.items", members)
