"""Writes a script that builds a model and solves it."""

import ast
import builtins
import re
import textwrap
from typing import Any

import numpy as np

import _pivotry
from pivotry._system import steps, storage, tables
from pivotry._system.code import text
from pivotry._system.container import SystemContainer
from pivotry._system.entry import Entry
from pivotry._system.kinds.couplers import FORM_OF_LAW
from pivotry._system.kinds.native import NativeKind
from pivotry.enums import OutputVariableType
from pivotry.errors import ModelError

_OWN_NAMES = ("pivotry", "items", "itemInterface", "SC", "mbs")
_STEP_CALLS = {steps.BEFORE: "SetPreStepUserFunction", steps.AFTER: "SetPostStepUserFunction"}
_UNTRUSTED_NOTE = "# A file in untrusted() above is never loaded. To trust it, give its plain name."
_WORD = re.compile(r"[^\W\d]\w*")


def script_of(model: _pivotry.Model) -> str:
    """The model's Python code is copied into it, and is not run."""
    return str(_Script(model))


class _Script:
    def __init__(self, model: _pivotry.Model) -> None:
        self._model = model
        self._mbs = SystemContainer().add_unannounced()
        storage.follow(self._mbs, model)
        self._store = self._mbs.session.store
        self._functions = _function_names(model)
        self._code = _checked_code(model) if self._functions else ""
        self._taken = {*vars(builtins), *_OWN_NAMES, *_WORD.findall(self._code)}
        self._variables: dict[Entry, str] = {}
        self._pending: set[Entry] = set()
        self._referred = {each for user in self._store for each in self._store.targets_of(user)}
        self._counts = dict.fromkeys(self._store.lists, 0)
        self._lines: list[str] = []
        self._last: Entry | None = None

        #: What cannot be given when its item is added.
        self._references_ahead: list[tuple[Entry, str]] = []

    def __str__(self) -> str:
        for entry in sorted(self._store, key=lambda entry: entry.id):
            self._add_in_turn(entry)
        paragraphs = [
            _docstring(self._model.description),
            self._imports(),
            self._system(),
            _titled("Named parameters, for expressions", self._parameters()),
            "\n".join(self._lines),
            "\n".join(self._setting_of(*pair) for pair in self._references_ahead),
            self._code and f"# The model's Python functions\n{self._code}\n",
            "\n".join(self._function_settings()),
            _titled("The view", self._settings("view") + self._settings("camera")),
            _titled("The solver", self._settings("solver")),
            _UNTRUSTED_NOTE if self._model.untrusted_subroutines() else "",
            "mbs.Assemble()\nmbs.SolveDynamic(mbs.GetSimulationSettings())",
            "\n".join(self._printing(sensor) for sensor in self._store.lists["sensor"]),
        ]
        return "\n\n".join(filter(None, paragraphs)) + "\n"

    def _imports(self) -> str:
        modules = sorted({_module_of(entry) for entry in self._store}, key=str.lower)
        return "import pivotry" + (f"\nfrom pivotry import {', '.join(modules)}" if modules else "")

    def _system(self) -> str:
        lines = ["SC = pivotry.SystemContainer()", "mbs = SC.AddSystem()"]
        if description := self._model.description:
            # From 3.13 on, Python changes the tabs and indents of a docstring.
            is_kept = re.search(r"\t|^ ", description, re.MULTILINE) is None
            lines.append(
                f"mbs.SetDescription({'__doc__' if is_kept else text.quoted(description)})"
            )
        return "\n".join(lines)

    def _parameters(self) -> list[str]:
        """Each after those that it uses."""
        waiting, lines = self._model.parameters(), []

        def is_ready(name: str) -> bool:
            return waiting.keys().isdisjoint(set(_WORD.findall(str(waiting[name]))) - {name})

        def evaluates(name: str) -> bool:  # A word that seems a parameter may be a unit.
            known = {key: v for key, v in self._store.parameters.items() if key not in waiting}
            try:
                _pivotry.evaluate(str(waiting[name]), known)
            except ModelError:
                return False
            return True

        while waiting:
            name = next(filter(is_ready, waiting), None) or next(filter(evaluates, waiting))
            lines.append(_call("mbs.SetParameter", text.quoted(name), _spelled(waiting.pop(name))))
        return lines

    def _settings(self, group: str) -> list[str]:
        return [
            _call("mbs.SetSetting", text.quoted(name), _spelled(value))
            for name, value in self._model.settings(group).items()
            if not isinstance(value, _pivotry.Code)
        ]

    def _add_in_turn(self, entry: Entry) -> None:
        """Code may count on the items' numbers. Otherwise an item comes after those it needs."""
        if self._code:
            list_name = entry.kind.list_name
            for earlier in self._store.lists[list_name][self._counts[list_name] : entry.number + 1]:
                self._add(earlier)
            return
        path = [entry] if entry not in self._variables else []
        while path:
            self._pending.add(path[-1])
            needed = [
                target
                for target in self._store.targets_of(path[-1])
                if target not in self._variables and target not in self._pending
            ]
            if needed:
                path.append(needed[0])
            else:
                self._add(path.pop())

    def _add(self, entry: Entry) -> None:
        list_name = entry.kind.list_name
        is_unnamed = entry.name == f"{list_name}{self._counts[list_name]}"
        is_sought = text.quoted(entry.name) in self._code
        self._counts[list_name] += 1
        keywords = [] if is_unnamed and not is_sought else [f"name={text.quoted(entry.name)}"]
        keywords += [f"{key}={value}" for key, value in self._keywords(entry).items()]
        variable = text.free_name(_variable_for(entry), self._taken)
        self._variables[entry] = variable
        start = f"mbs.Add{list_name.capitalize()}({_module_of(entry)}.{entry.kind.name}("
        if list_name != "shape" or entry in self._referred:
            self._taken.add(variable)
            start = f"{variable} = {start}"
        if self._last is not None and _starts_paragraph(self._last, entry):
            self._lines.append("")
        self._lines.append(text.bracketed(start, keywords, "))", 0))
        self._last = entry

    def _keywords(self, entry: Entry) -> dict[str, str]:
        """References come first."""
        defaults, references = entry.kind.defaults(), dict(entry.kind.references(entry))
        keywords, looks = {}, []
        for key in sorted(entry.values, key=lambda key: key not in references):
            value = entry.values[key]
            is_default = key in defaults and np.array_equal(value, defaults[key])
            is_default &= key != "form"  # Left out, it would follow from the laws that are given.
            if is_default or (entry.id, key) in self._functions:
                continue
            if key in references:
                if all(target in self._variables for target in self._targets(entry, key)):
                    keywords[key] = self._reference(entry, key)
                else:
                    self._references_ahead.append((entry, key))
            elif key.startswith("V"):
                looks.append(f'"{key[1:]}": {_spelled(value)}')
            elif key in tables.keys_of_kind(entry.kind.engine_type, "function") - {"target"}:
                keywords[key] = _spelled(repr(value) if isinstance(value, float) else value)
            else:
                keywords[key] = _spelled(value)
        return keywords | ({"visualization": text.bracketed("{", looks, "}")} if looks else {})

    def _targets(self, entry: Entry, key: str) -> list[Entry]:
        list_name = dict(entry.kind.references(entry))[key]
        held = entry.values[key]
        return [self._store.at(list_name, n) for n in (held if isinstance(held, list) else [held])]

    def _reference(self, entry: Entry, key: str) -> str:
        names = [self._variables[target] for target in self._targets(entry, key)]
        return text.bracketed("[", names, "]") if isinstance(entry.values[key], list) else names[0]

    def _setting_of(self, entry: Entry, key: str, value: str = "") -> str:
        setter = f"mbs.Set{entry.kind.list_name.capitalize()}Parameter"
        value = value or self._reference(entry, key)
        return _call(setter, self._variables[entry], text.quoted(key), value)

    def _function_settings(self) -> list[str]:
        entries = {entry.id: entry for entry in self._store}
        lines = [
            self._setting_of(entries[item], key, name)
            if item
            else f"mbs.{_STEP_CALLS[key]}({name})"
            for (item, key), name in self._functions.items()
        ]
        for coupler in self._store.couplers():  # A law that it does not use has changed its form.
            keys = [key for item, key in self._functions if item == coupler.id]
            form = coupler.values["form"]
            if keys and FORM_OF_LAW[keys[-1]] != form:
                lines.append(self._setting_of(coupler, "form", text.quoted(form)))
        return lines

    def _printing(self, sensor: Entry) -> str:
        values = f"mbs.GetSensorValues({self._variables[sensor]})"
        return _call("print", text.quoted(f"{sensor.name}:"), values)


def _function_names(model: _pivotry.Model) -> dict[tuple[int, str], str]:
    """By the id of the item, or 0 for the solver, and the key."""
    owners = [(item, f"{name}: ", values) for item, _, name, values, _ in model.items()]
    names = {}
    for item, label, values in [*owners, (0, "", model.settings("solver"))]:
        for key, code in values.items():
            if storage.is_python_code(code):
                if not code.name.isidentifier():
                    why = code.why_nameless or f"{code.name!r} is not the name of a function."
                    raise ModelError(f"{label}{key} cannot be written. {why}")
                names[item, key] = code.name
    return names


def _checked_code(model: _pivotry.Model) -> str:
    try:
        ast.parse(model.code)
    except (SyntaxError, ValueError) as error:
        raise ModelError(f"the model's code is not valid Python: {error}. Correct it.") from None
    return model.code.strip("\n")


def _module_of(entry: Entry) -> str:
    return "items" if isinstance(entry.kind, NativeKind) else "itemInterface"


def _variable_for(entry: Entry) -> str:
    """Its name, or else its type, as in `joint_revolute_3`."""
    number = entry.name.removeprefix(entry.kind.list_name)
    if not number.isdigit():
        return text.identifier(entry.name)
    if entry.kind.list_name in ("node", "marker", "sensor"):
        return text.identifier(f"{entry.kind.list_name} {number}")
    words = re.findall(r"\dD|[A-Z][a-z]*", entry.kind.type_name.removeprefix("Connector"))
    return text.identifier(" ".join([*words, number]).lower())


def _starts_paragraph(last: Entry, entry: Entry) -> bool:
    """A body stands with its node and shapes, and a joint or a load with its markers."""
    before, now = last.kind.list_name, entry.kind.list_name
    if now in ("node", "marker", "sensor"):
        return before != now
    if now == "shape":
        return before not in ("object", "shape")
    return entry.kind.engine_type == "Ground" or before in ("shape", "sensor")


def _titled(title: str, lines: list[str]) -> str:
    return "\n".join([f"# {title}", *lines]) if lines else ""


def _call(function: str, *arguments: str) -> str:
    return text.bracketed(f"{function}(", arguments, ")", 0)


def _docstring(description: str) -> str:
    """Its lines are joined by backslashes, so that it reads back as it was."""
    if not description:
        return ""
    escaped = "".join(
        letter if letter == "\n" else text.quoted(letter)[1:-1] for letter in description
    )
    wrapper = textwrap.TextWrapper(
        text.WIDTH - 4, drop_whitespace=False, break_long_words=False, break_on_hyphens=False
    )
    lines = ["\\\n".join(wrapper.wrap(line)) for line in escaped.split("\n")]
    return '"""' + "\n".join(lines) + '"""'


def _spelled(value: Any) -> str:
    if isinstance(value, OutputVariableType):
        return f"pivotry.{value}"
    if isinstance(value, _pivotry.SubroutineFile):  # A script trusts the files that it names.
        name = text.quoted(value.name)
        return name if value.is_trusted else f"pivotry.subroutines.untrusted({name})"
    if isinstance(value, np.ndarray | np.generic):
        return _spelled(value.tolist())
    if isinstance(value, list):
        return text.bracketed("[", [_spelled(element) for element in value], "]")
    if isinstance(value, float):
        return text.number(value + 0.0).removesuffix(".0")
    return text.quoted(value) if isinstance(value, str) else repr(value)
