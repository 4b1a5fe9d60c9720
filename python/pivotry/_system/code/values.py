"""Writes the statements that rebuild values. What is one object stays one object."""

import copyreg
import dataclasses
import enum
import functools
import inspect
import keyword
import math
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from pivotry._settings import SimulationSettings
from pivotry._settings.groups import store_of
from pivotry._system.code import sources, text
from pivotry._system.code.module_text import ModuleText
from pivotry._system.code.sources import Unsavable
from pivotry.enums import ItemIndex, ItemType

_MOST_NUMBERS = 1_000_000
_MAKE_INSIDE = "Let the function make or open it when it is first called."
_CACHED_FUNCTION = type(functools.cache(len))


@dataclasses.dataclass
class Lessons:
    """What one attempt at the text finds out too late, for the next."""

    shared: dict[int, Any] = dataclasses.field(default_factory=dict)  #: Containers, by id.
    cyclic: set[int] = dataclasses.field(default_factory=set)
    rebound: set[Any] = dataclasses.field(default_factory=set)  #: Variables that functions assign.
    hidden: set[str] = dataclasses.field(default_factory=set)  #: Names that local ones would hide.

    def count(self) -> int:
        return len(self.shared) + len(self.cyclic) + len(self.rebound) + len(self.hidden)


class ValueWriter:
    """A subclass writes the user's own functions and classes."""

    def __init__(self, mbs: Any, lessons: Lessons) -> None:
        self.module = ModuleText({"mbs", *lessons.hidden})
        self.mbs = mbs
        self.lessons = lessons
        self._spellings: dict[int, tuple[str, Any]] = {}  # Holding a value keeps its id its own.
        self._seen: dict[int, Any] = {}
        self._open: set[int] = set()
        self._number_count = 0
        self.remember(mbs, "mbs")
        self.remember(mbs.systemData, "mbs.systemData")
        self.remember(mbs.GetSystemContainer(), "mbs.GetSystemContainer()")

    def define_function(self, function: FunctionType, name: str) -> None:
        raise NotImplementedError

    def define_class(self, kind: type, name: str) -> None:
        raise NotImplementedError

    def remember(self, value: Any, spelling: str) -> None:
        self._spellings[id(value)] = (spelling, value)

    def known(self, value: Any) -> str | None:
        return self._spellings[id(value)][0] if id(value) in self._spellings else None

    def assign(self, name: str, value: Any) -> None:
        if value is math.pi:
            self.module.import_from("math", "pi", name)
            return
        spelling = self.spell(value, name, is_named=True)
        if spelling != name:
            self.module.add(name, f"{name} = {spelling}")

    def spell(self, value: Any, wish: str, is_named: bool = False) -> str:
        """An expression. What needs a name is named after `wish`, or else is given that one."""
        spelling = self.known(value) or self._spell_constant(value)
        if spelling is not None:
            return spelling
        if isinstance(value, ModuleType):
            return self._spell_module(value)
        if isinstance(value, _CACHED_FUNCTION) and sources.home_of(value) is None:
            return self.spell(value.__wrapped__, wish, is_named)
        if type(value) in (list, dict, set, tuple, frozenset, np.ndarray):
            return self._spell_container(value, wish, is_named)
        home = sources.home_of(value) if callable(value) else None
        if home == "builtins":
            return str(value.__name__)
        if home is None and isinstance(value, MethodType | BuiltinMethodType):
            return f"{self.spell(value.__self__, f'{wish}_owner')}.{value.__name__}"
        if home is not None and not is_named:
            return f"{self.module.module(home)}.{value.__name__}"
        name = wish if is_named else self.module.new_name(own_name(value) or wish)
        self.remember(value, name)
        if home is not None:
            self.module.import_from(home, value.__name__, name)
        elif isinstance(value, FunctionType):
            self.define_function(value, name)
        elif isinstance(value, type):
            self.define_class(value, name)
        else:
            self._rebuild(value, name)
        return name

    def set_attributes(self, name: str, attributes: dict[str, Any]) -> None:
        for key, value in attributes.items():
            self.module.add(name, f"{name}.{key} = {self.spell(value, key)}")

    def _spell_constant(self, value: Any) -> str | None:
        if value is None or value is ... or type(value) in (bool, int, bytes, range):
            return repr(value)
        if type(value) in (float, np.float64):
            return text.number(float(value))
        if type(value) is str:
            return text.quoted(value)
        if isinstance(value, ItemIndex):
            return self._spell_index(value)
        if isinstance(value, enum.Enum) and value.name in type(value).__members__:
            return f"{self.spell(type(value), 'enumeration')}.{value.name}"
        if isinstance(value, np.number | np.bool_):
            number = self.spell(value.item(), "number")
            return f"{self.module.module('numpy')}.{type(value).__name__}({number})"
        if type(value) is complex:
            return f"complex({text.number(value.real)}, {text.number(value.imag)})"
        return None

    def _spell_index(self, index: ItemIndex) -> str:
        """By name, since numbers change when an item is deleted."""
        entries = self.mbs.session.store.lists.get(index.itemType.name.lower(), [])
        if index.itemType == ItemType._None or not 0 <= index < len(entries):
            return f"{self.spell(type(index), 'index')}({int(index)})"
        return f"mbs.Get{index.itemType.name}Number({text.quoted(entries[index].name)})"

    def _spell_module(self, module: ModuleType) -> str:
        if not sources.is_library(module):
            raise Unsavable(
                f"it uses the module {module.__name__} as a whole, which is not installed",
                f"Use its members by name, as in {module.__name__}.NAME.",
            )
        return self.module.module(module.__name__)

    def _spell_container(self, value: Any, wish: str, is_named: bool) -> str:
        identity = id(value)
        if isinstance(value, tuple | frozenset):
            return self._display(value, wish)
        if identity in self._seen:
            self.lessons.shared[identity] = value
            self.lessons.cyclic |= {identity} & self._open
            return "None"  # There will be another attempt.
        self._seen[identity] = value
        is_shared = identity in self.lessons.shared
        name = self.module.new_name(wish) if is_shared and not is_named else wish
        if is_shared:
            self.remember(value, name)
        if identity in self.lessons.cyclic:
            self.module.add(name, f"{name} = {type(value).__name__}()")
        self._open.add(identity)
        display = self._display(value, wish)
        self._open.remove(identity)
        if not is_shared:
            return display
        fill = "+=" if isinstance(value, list) else "|="
        self.module.add(
            name, f"{name} {fill if identity in self.lessons.cyclic else '='} {display}"
        )
        return name

    def _display(self, value: Any, wish: str) -> str:
        self._number_count += value.size if isinstance(value, np.ndarray) else len(value)
        if self._number_count > _MOST_NUMBERS:
            reason = f"its data have more than {_MOST_NUMBERS:,} entries"
            raise Unsavable(reason, "Let the function read them from a file.")
        if isinstance(value, np.ndarray):
            return self._display_array(value, wish)
        if isinstance(value, dict):
            pairs = [
                f"{self.spell(key, 'key')}: {self.spell(each, str(key))}"
                for key, each in value.items()
            ]
            return text.bracketed("{", pairs, "}")
        parts = [self.spell(each, f"{wish}_entry") for each in value]
        if isinstance(value, tuple):
            return f"({parts[0]},)" if len(parts) == 1 else text.bracketed("(", parts, ")")
        if isinstance(value, list):
            return text.bracketed("[", parts, "]")
        return text.bracketed(f"{type(value).__name__}([", sorted(parts), "])")

    def _display_array(self, array: np.ndarray, wish: str) -> str:
        def nested(entries: Any, depth: int) -> str:
            if depth == 0:
                return self.spell(entries, f"{wish}_entry")
            return text.bracketed("[", [nested(each, depth - 1) for each in entries], "]")

        if array.dtype.kind not in "biufcUO":
            raise Unsavable(f"{wish} is an array of {array.dtype}", "Use lists, or plain arrays.")
        numpy = self.module.module("numpy")
        of_type = "" if array.dtype == float else f', dtype="{array.dtype}"'.replace("<", "")
        if array.dtype.kind != "U" and array.dtype != object and not array.any():
            return f"{numpy}.zeros({array.shape}{of_type})"
        return f"{numpy}.array({nested(array.tolist(), array.ndim)}{of_type})"

    def _rebuild(self, value: Any, name: str) -> None:
        if isinstance(value, functools.partial):
            self._call(name, functools.partial, [value.func, *value.args], value.keywords)
        elif isinstance(value, SimulationSettings):
            self._call(name, SimulationSettings, [], {})
            self.set_attributes(name, store_of(value, SimulationSettings).assigned)
        else:
            self._rebuild_as_pickle_would(value, name)

    def _rebuild_as_pickle_would(self, value: Any, name: str) -> None:
        what = f"{name} is of the type {type(value).__name__}"
        if type(value).__module__.startswith("pivotry._symbolic"):
            reason = f"{what}, and a saved symbolic function no longer follows its variables"
            raise Unsavable(reason, "Use mbs.variables, with Python functions.")
        if type(value).__module__.startswith(("pivotry._system", "pivotry._studio", "matplotlib")):
            raise Unsavable(f"{what}, which is not part of this model", "Do without it.")
        recipe: Any
        try:
            reduce = copyreg.dispatch_table.get(type(value))
            recipe = reduce(value) if reduce else value.__reduce_ex__(2)
        except Exception:
            recipe = None
        if not isinstance(recipe, tuple):
            raise Unsavable(f"{what}, which has no text form", _MAKE_INSIDE)
        padded: list[Any] = [*recipe, None, None, None]
        make, arguments, state, elements, pairs = padded[:5]
        if make is vars(copyreg)["__newobj__"]:
            parts = [self.spell(argument, "argument") for argument in arguments]
            self.module.add(name, text.bracketed(f"{name} = {parts[0]}.__new__(", parts, ")", 0))
        else:
            self._call(name, make, arguments, {})
        if elements := list(elements or ()):
            self.module.add(name, f"{name}.extend({self._display(elements, name)})")
        if pairs := dict(pairs or ()):
            self.module.add(name, f"{name}.update({self._display(pairs, name)})")
        if state is not None:
            self._restore(value, name, state)

    def _restore(self, value: Any, name: str, state: Any) -> None:
        if hasattr(value, "__setstate__"):
            spelling = (
                self._display(state, name) if type(state) is dict else self.spell(state, name)
            )
            self.module.add(name, f"{name}.__setstate__({spelling})")
            return
        attributes, slots = state if isinstance(state, tuple) else (state, None)
        for key, each in ((attributes or {}) | (slots or {})).items():
            is_plain = type(value).__setattr__ is object.__setattr__ and not keyword.iskeyword(key)
            is_managed = isinstance(inspect.getattr_static(type(value), key, None), property)
            if is_plain and key.isidentifier() and not is_managed:
                self.set_attributes(name, {key: each})
            else:
                arguments = f"{name}, {text.quoted(key)}, {self.spell(each, key)}"
                self.module.add(name, f"object.__setattr__({arguments})")

    def _call(self, name: str, function: Any, arguments: Any, keywords: dict[str, Any]) -> None:
        called = self.spell(function, "make")
        parts = [self.spell(argument, f"{name}_argument") for argument in arguments]
        parts += [f"{key}={self.spell(each, key)}" for key, each in keywords.items()]
        self.module.add(name, text.bracketed(f"{name} = {called}(", parts, ")", 0))


def own_name(value: Any) -> str:
    """That by which a function or a class was defined, if any."""
    if isinstance(value, FunctionType):
        return value.__code__.co_name.replace("<lambda>", "")
    return value.__name__ if isinstance(value, type) else ""
