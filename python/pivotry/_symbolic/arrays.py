"""Symbolic vectors and matrices, which hold one expression for each entry."""

import functools
import operator
from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from pivotry._symbolic import graph
from pivotry._symbolic.graph import Node
from pivotry._symbolic.real import Real, call, is_scalar, node_of, number_of
from pivotry.errors import ArgumentError, ItemIndexError, ModelError


class _Array:
    """`nodes` holds the entries row by row. Those of an array with a name are variables."""

    __array_ufunc__ = None  # NumPy's numbers are to leave a product to us.

    def __init__(self, name: str, shape: tuple[int, ...], entries: list[Any]) -> None:
        self.name = name if graph.state.is_recording else ""
        self.shape = shape
        if not name:
            self.nodes = [node_of(entry) for entry in entries]
            return
        labels = entry_names(name, shape)
        self.nodes = list(map(graph.named, labels, map(number_of, entries)))

    @classmethod
    def of(cls, shape: tuple[int, ...], nodes: list[Node]) -> Self:
        array = cls.__new__(cls)
        array.name, array.shape, array.nodes = "", shape, nodes
        return array

    def Evaluate(self) -> np.ndarray:
        return np.array(graph.values_of(self.nodes), dtype=float).reshape(self.shape)

    def __getitem__(self, index: Any) -> Real:
        return Real.of(self.nodes[self._position(index)])

    def __setitem__(self, index: Any, value: Any) -> None:
        position = self._position(index)
        if self.name:
            graph.set_variable(self.nodes[position], number_of(value))
        else:
            self.nodes[position] = node_of(value)

    def __add__(self, other: Any) -> Self:
        return self._paired("+", other) if isinstance(other, type(self)) else NotImplemented

    def __sub__(self, other: Any) -> Self:
        return self._paired("-", other) if isinstance(other, type(self)) else NotImplemented

    def __neg__(self) -> Self:
        return self.of(self.shape, [graph.apply("negate", node) for node in self.nodes])

    def __rmul__(self, factor: Any) -> Self:
        if not is_scalar(factor):
            return NotImplemented
        return self.of(self.shape, [graph.apply("*", node_of(factor), node) for node in self.nodes])

    def _paired(self, operation: str, other: "_Array") -> Self:
        if self.shape != other.shape:
            raise _misfit(operation, self, other)
        pairs = zip(self.nodes, other.nodes, strict=True)
        return self.of(self.shape, [graph.apply(operation, *pair) for pair in pairs])

    def _position(self, index: Any) -> int:
        indices = [operator.index(i) for i in (index if isinstance(index, tuple) else [index])]
        fits = len(indices) == len(self.shape) and all(
            0 <= i < size for i, size in zip(indices, self.shape, strict=True)
        )
        if not fits:
            raise ItemIndexError(f"A {self._description()} has no entry {index}.")
        return int(np.ravel_multi_index(indices, self.shape))

    def _set_all(self, new: "_Array") -> None:
        if not self.name:
            self.shape, self.nodes = new.shape, new.nodes
            return
        # Entries that remain stay the same variables, so that expressions follow them.
        present = {node.name: node for node in self.nodes}
        values = graph.values_of(new.nodes)
        self.shape = new.shape
        self.nodes = [
            present.get(label) or Node(graph.VARIABLE, name=label)
            for label in entry_names(self.name, new.shape)
        ]
        for node, value in zip(self.nodes, values, strict=True):
            graph.set_variable(node, value)

    def _description(self) -> str:
        return f"{type(self).__name__} of size {' x '.join(map(str, self.shape))}"


class Vector(_Array):
    """Vector(entries) of numbers or Reals, or the variable Vector(name, numbers)."""

    def __init__(self, name: Any = (), values: Any = None) -> None:
        name, values = ("", name) if values is None else (name, values)
        entries = _list_of(values)
        super().__init__(name, (len(entries),), entries)

    def SetVector(self, values: Any) -> None:
        self._set_all(Vector(values))

    def NumberOfItems(self) -> int:
        return len(self.nodes)

    def NormL2(self) -> Real:
        return call("sqrt", self * self)

    def MultComponents(self, other: "Vector") -> "Vector":
        return self._paired("*", Vector(other))

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[Real]:
        return map(Real.of, self.nodes)

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vector):
            return Real.of(_sum(self._paired("*", other).nodes))
        if not isinstance(other, Matrix):
            return self.__rmul__(other)
        if len(self) != other.shape[0]:
            raise _misfit("*", self, other)
        return Vector([self * column for column in other.columns()])

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, Vector):
            return NotImplemented
        if self.shape != other.shape:
            return Real(0)
        return call("Not", Real.of(_sum(self._paired("!=", other).nodes)))

    def __ne__(self, other: Any) -> Any:
        return call("Not", self == other) if isinstance(other, Vector) else NotImplemented

    def __repr__(self) -> str:
        return self.name or f"[{','.join(map(repr, self))}]"


class Matrix(_Array):
    """Matrix(rows) of numbers or Reals, or the variable Matrix(name, rows of numbers)."""

    def __init__(self, name: Any = (), values: Any = None) -> None:
        name, values = ("", name) if values is None else (name, values)
        rows = [_list_of(row) for row in _list_of(values)]
        width = len(rows[0]) if rows else 0
        if any(len(row) != width for row in rows):
            raise ModelError("The rows of a symbolic.Matrix must have the same length.")
        super().__init__(name, (len(rows), width), [entry for row in rows for entry in row])

    def SetMatrix(self, values: Any) -> None:
        self._set_all(Matrix(values))

    def NumberOfRows(self) -> int:
        return self.shape[0]

    def NumberOfColumns(self) -> int:
        return self.shape[1]

    def Get(self, row: int, column: int) -> Real:
        return self[row, column]

    def rows(self) -> list[Vector]:
        height, width = self.shape
        return [Vector.of((width,), self.nodes[i * width : (i + 1) * width]) for i in range(height)]

    def columns(self) -> list[Vector]:
        height, width = self.shape
        return [Vector.of((height,), self.nodes[i::width]) for i in range(width)]

    def __iter__(self) -> Iterator[Vector]:
        return iter(self.rows())

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, _Array):
            return self.__rmul__(other)
        if self.shape[1] != other.shape[0]:
            raise _misfit("*", self, other)
        products = [row * other for row in self.rows()]
        return Vector(products) if isinstance(other, Vector) else Matrix(products)

    def __repr__(self) -> str:
        return self.name or f"[{','.join(map(repr, self.rows()))}]"


def entry_names(name: str, shape: tuple[int, ...]) -> list[str]:
    return [f"{name}[{','.join(map(str, index))}]" for index in np.ndindex(*shape)]


def _list_of(values: Any) -> list[Any]:
    try:
        return list(values)
    except TypeError:
        raise ArgumentError(f"Expected a list or an array, not {values!r}.") from None


def _sum(nodes: list[Node]) -> Node:
    if not nodes:
        return graph.constant(0)
    return functools.reduce(functools.partial(graph.apply, "+"), nodes)


def _misfit(operation: str, left: _Array, right: _Array) -> ModelError:
    return ModelError(
        f"The sizes do not fit for {operation}: a {left._description()} "
        f"and a {right._description()}."
    )
