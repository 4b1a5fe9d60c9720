"""What a tree of settings is made of, and the check of a value against its field."""

import copy
import dataclasses
import enum
import numbers
import operator
import os
from collections.abc import Iterator
from typing import Any

from pivotry.errors import ArgumentError, ModelError

# A name stands for a group, a Field, or a default that takes any value of its type and shape.
Group = dict[str, Any]


@dataclasses.dataclass(frozen=True)
class Field:
    default: Any
    minimum: float | None = None
    excludes_minimum: bool = False
    allows_automatic: bool = False  # -1 is taken as well.
    element_type: type | None = None  # Set for a list of any length.

    def checked(self, name: str, value: Any) -> Any:
        """The value as it is stored, which shares nothing with the caller's."""
        try:
            if self.element_type is not None:
                return [_like(self.element_type(), element) for element in value]
            stored = _like(self.default, value)
        except (TypeError, ValueError):
            raise ArgumentError(f"{name} must be {self._kind()}, not {value!r}.") from None
        if not self._is_in_range(stored):
            raise ModelError(f"{name} must be {self._range()}, not {value!r}.")
        return stored

    def _is_in_range(self, value: Any) -> bool:
        if self.minimum is None or (self.allows_automatic and value == -1):
            return True
        return bool(value > self.minimum if self.excludes_minimum else value >= self.minimum)

    def _range(self) -> str:
        bound = f"{'above' if self.excludes_minimum else 'at least'} {self.minimum}"
        return f"{bound}, or -1 for an automatic size" if self.allows_automatic else bound

    def _kind(self) -> str:
        if self.element_type is not None:
            return f"a list, each entry {_describe(self.element_type())}"
        return _describe(self.default)


def positive(default: float) -> Field:
    return Field(default, minimum=0, excludes_minimum=True)


def not_negative(default: float) -> Field:
    return Field(default, minimum=0)


def any_length(element_type: type, default: list[float] | None = None) -> Field:
    return Field(default or [], element_type=element_type)


def variant(group: Group, defaults: dict[str, Any]) -> Group:
    """A copy of the group with other defaults for some dotted names."""
    result = copy.deepcopy(group)
    for name, default in defaults.items():
        *path, last = name.split(".")
        parent = result
        for part in path:
            parent = parent[part]
        parent[last] = dataclasses.replace(_as_field(parent[last]), default=default)
    return result


class Schema:
    """A tree by dotted names. A group is named by its prefix, such as "" or "solution.file."."""

    def __init__(self, tree: Group, renamed: dict[str, dict[str, str]]) -> None:
        self.fields = dict(_flatten(tree, ""))
        self.aliases = {
            f"{group}.{old}".lstrip("."): new
            for group, names in renamed.items()
            for old, new in names.items()
        }
        self.groups = {prefix for name in self.names() for prefix in prefixes_of(name)}

    def names(self) -> list[str]:
        return [*self.fields, *self.aliases]

    def present_name(self, name: str) -> str:
        return self.aliases.get(name, name)


def prefixes_of(name: str) -> list[str]:
    return [name[: index + 1] for index, letter in enumerate(name) if letter == "."]


def _as_field(entry: Any) -> Field:
    return entry if isinstance(entry, Field) else Field(entry)


def _flatten(group: Group, prefix: str) -> Iterator[tuple[str, Field]]:
    for name, entry in group.items():
        if isinstance(entry, dict):
            yield from _flatten(entry, f"{prefix}{name}.")
        else:
            yield prefix + name, _as_field(entry)


def _like(default: Any, value: Any) -> Any:
    """The value in the type and shape of the default. Raises TypeError or ValueError."""
    if default is None:
        if isinstance(value, int) and value == 0:  # Exudyn's way to say "no function".
            return None
        if value is not None and not callable(value):
            raise TypeError
        return value
    if isinstance(default, enum.Enum):
        if not isinstance(value, type(default)):
            raise TypeError
        return value
    if isinstance(default, str):
        return os.fsdecode(value)
    if isinstance(default, list):
        return [_like(*pair) for pair in zip(default, value, strict=True)]
    if value is None or isinstance(value, str | bytes):
        raise TypeError
    if isinstance(default, bool):
        return float(value) != 0
    if isinstance(default, int):
        is_whole = isinstance(value, numbers.Real) and float(value).is_integer()
        return int(value) if is_whole else operator.index(value)
    return float(value)


def _describe(default: Any) -> str:
    if default is None:
        return "a function or None"
    if isinstance(default, enum.Enum):
        return f"a member of {type(default).__name__}"
    if isinstance(default, list):
        return f"a list of {len(default)} entries, each {_describe(default[0])}"
    kinds = {bool: "True or False", int: "a whole number", float: "a number", str: "a string"}
    return kinds[type(default)]
