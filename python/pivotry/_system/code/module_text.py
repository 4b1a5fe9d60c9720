"""A module in the making: its names, its imports and its statements."""

import builtins
import re
from typing import NamedTuple

from pivotry._system.code import text

_USUAL_ALIASES = {"numpy": "np"}


class _Statement(NamedTuple):
    target: str
    text: str
    is_definition: bool


class ModuleText:
    def __init__(self, reserved: set[str]) -> None:
        self._taken = {*vars(builtins), *reserved}
        self._imports: dict[str, None] = {}
        self._modules: dict[str, str] = {}
        self._statements: list[_Statement] = []

    def new_name(self, wish: str) -> str:
        name = text.free_name(text.identifier(wish), self._taken)
        self._taken.add(name)
        return name

    def module(self, path: str, wish: str = "") -> str:
        """Imports it, and returns its name here."""
        if path not in self._modules:
            wish = wish or _USUAL_ALIASES.get(path, path.rpartition(".")[2])
            name = self._modules[path] = self.new_name(wish)
            self._imports[f"import {path}" + (f" as {name}" if name != path else "")] = None
        return self._modules[path]

    def submodule(self, path: str) -> None:
        """Makes sure that its package has it as an attribute."""
        self.module(path, path.replace(".", "_"))

    def import_from(self, path: str, member: str, name: str) -> None:
        alias = f" as {name}" if name != member else ""
        self._imports[f"from {path} import {member}{alias}"] = None

    def add(self, target: str, statement: str) -> None:
        """One that binds or changes `target`."""
        self._statements.append(_Statement(target, statement, False))

    def define(self, target: str, definition: str) -> None:
        self._statements.append(_Statement(target, definition, True))

    def __str__(self) -> str:
        """Data come first, unless they need a definition."""
        early: list[str] = []
        late: list[str] = []
        late_names: set[str] = set()
        for target, statement, is_definition in self._statements:
            if is_definition or not late_names.isdisjoint(re.findall(r"[^\W\d]\w*", statement)):
                late_names.add(target)
                late.append(f"\n\n{statement}\n\n" if is_definition else statement)
            else:
                early.append(statement)
        imports = sorted(self._imports, key=lambda line: (line.startswith("from"), line))
        paragraphs = ["\n".join(imports), "\n".join(early)]
        whole = "\n\n".join(filter(None, paragraphs))
        for statement in late:
            gap = "\n\n\n" if statement.startswith("\n") or whole.endswith("\n") else "\n"
            whole = whole.rstrip("\n") + gap + statement.lstrip("\n")
        return whole.strip("\n") + "\n"
