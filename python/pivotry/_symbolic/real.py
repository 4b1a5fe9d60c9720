"""The symbolic number."""

import numbers
from collections.abc import Callable
from typing import Any

import numpy as np

from pivotry._symbolic import graph
from pivotry._symbolic.graph import Node
from pivotry.errors import ArgumentError, ModelError


def is_scalar(value: Any) -> bool:
    return isinstance(value, Real | numbers.Real | np.bool_)


def node_of(value: Any) -> Node:
    if not is_scalar(value):
        raise ArgumentError(f"Expected a number or a symbolic.Real, not {type(value).__name__}.")
    return value.node if isinstance(value, Real) else graph.constant(value)


def number_of(value: Any) -> float:
    return graph.value_of(node_of(value))


def call(operation: str, *operands: Any) -> "Real":
    return Real.of(graph.apply(operation, *map(node_of, operands)))


def _operator(operation: str, is_reflected: bool = False) -> Callable[["Real", Any], Any]:
    def method(self: "Real", other: Any) -> Any:
        if not is_scalar(other):
            return NotImplemented
        return call(operation, other, self) if is_reflected else call(operation, self, other)

    return method


class Real:
    """Real(value) is a constant, and Real(name, value) a variable. Operators give expressions."""

    __slots__ = ("node",)

    def __init__(self, name: Any = 0.0, value: Any = None) -> None:
        if value is None:
            self.node = graph.constant(number_of(name))
        elif isinstance(name, str):
            self.node = graph.named(name, number_of(value))
        else:
            raise ArgumentError(f"The name of a symbolic.Real must be a string, not {name!r}.")

    @classmethod
    def of(cls, node: Node) -> "Real":
        real = cls.__new__(cls)
        real.node = node
        return real

    def Evaluate(self) -> float:
        return graph.value_of(self.node)

    def SetValue(self, value: Any) -> None:
        """Expressions follow a named variable. Of a constant they keep the earlier value."""
        if self.node.operation == graph.VARIABLE:
            graph.set_variable(self.node, number_of(value))
        elif self.node.operation == graph.CONSTANT:
            self.node = graph.constant(number_of(value))
        else:
            raise ModelError(f"{self} is an expression, and cannot be set. Set its variables.")

    value = property(Evaluate, SetValue)

    def Diff(self, variable: "Real") -> float:
        """The value of the derivative by a named variable."""
        if node_of(variable).operation != graph.VARIABLE:
            raise ModelError(f"Diff needs a variable, made by Real(name, value), not {variable}.")
        return graph.derivative(self.node, variable.node)

    def __float__(self) -> float:
        return self.Evaluate()

    def __bool__(self) -> bool:
        leaves = {node.operation for node in graph.ordered([self.node]) if not node.operands}
        if graph.state.is_tracing and leaves != {graph.CONSTANT}:
            raise ModelError(f"Python would decide only once whether {self} is true")
        return self.Evaluate() != 0

    def __repr__(self) -> str:
        return graph.describe(self.node)

    def __neg__(self) -> "Real":
        return call("negate", self)

    def __pos__(self) -> "Real":
        return Real.of(self.node)

    def __abs__(self) -> "Real":
        return call("abs", self)

    __add__ = _operator("+")
    __radd__ = _operator("+", is_reflected=True)
    __sub__ = _operator("-")
    __rsub__ = _operator("-", is_reflected=True)
    __mul__ = _operator("*")
    __rmul__ = _operator("*", is_reflected=True)
    __truediv__ = _operator("/")
    __rtruediv__ = _operator("/", is_reflected=True)
    __pow__ = _operator("pow")
    __rpow__ = _operator("pow", is_reflected=True)
    __lt__ = _operator("<")
    __le__ = _operator("<=")
    __gt__ = _operator(">")
    __ge__ = _operator(">=")
    __eq__: Any = _operator("==")
    __ne__: Any = _operator("!=")
