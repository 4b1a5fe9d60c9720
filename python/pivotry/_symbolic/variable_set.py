"""Named variables, kept together."""

from typing import Any

from pivotry._symbolic import graph
from pivotry._symbolic.real import Real, number_of
from pivotry.errors import ModelError


class VariableSet:
    def __init__(self) -> None:
        self._variables: dict[str, graph.Node] = {}

    def Add(self, name: str | Real, value: Any = None) -> None:
        """Add(name, value) makes a variable. Add(variable) shares one that exists."""
        if isinstance(name, str):
            variable = graph.Node(graph.VARIABLE, value=number_of(value), name=name)
        elif isinstance(name, Real) and name.node.operation == graph.VARIABLE:
            variable = name.node
        else:
            raise ModelError(f"A VariableSet takes what Real(name, value) makes, not {name!r}.")
        if variable.name in self._variables:
            raise ModelError(f"The variable '{variable.name}' exists already. Change it with Set.")
        self._variables[variable.name] = variable

    def Get(self, name: str) -> Real:
        if name not in self._variables:
            raise ModelError(f"There is no variable '{name}'. Add it first.")
        return Real.of(self._variables[name])

    def Set(self, name: str, value: Any) -> None:
        """Adds the variable if it is new."""
        if name in self._variables:
            self.Get(name).SetValue(value)
        else:
            self.Add(name, value)

    def Exists(self, name: str) -> bool:
        return name in self._variables

    def NumberOfItems(self) -> int:
        return len(self._variables)

    def GetNames(self) -> list[str]:
        return list(self._variables)

    def Reset(self) -> None:
        self._variables.clear()

    __getitem__ = Get
    __setitem__ = Set
    __contains__ = Exists

    def __repr__(self) -> str:
        entries = [f"'{name}': {node.value:g}" for name, node in self._variables.items()]
        return f"{{{', '.join(entries)}}}"
