"""Writes a lowered expression in the engine's language."""

import dataclasses
import enum
import math
import sys

from pivotry._symbolic import graph
from pivotry._symbolic.graph import Node

# The engine's limits. A level of brackets may take two of its 200 levels of nesting.
_LONGEST = 9_900
_DEEPEST = 95


class TooLargeForEngine(Exception):
    """The engine's language has no names for parts, so one that is used twice is written twice."""


class _Binding(enum.IntEnum):
    UNKNOWN = enum.auto()
    COMPARISON = enum.auto()
    SUM = enum.auto()
    PRODUCT = enum.auto()
    SIGN = enum.auto()
    POWER = enum.auto()
    ATOM = enum.auto()


_INFIX = {
    **dict.fromkeys(["<", "<=", ">", ">=", "==", "!="], _Binding.COMPARISON),
    **dict.fromkeys(["+", "-"], _Binding.SUM),
    **dict.fromkeys(["*", "/"], _Binding.PRODUCT),
}


@dataclasses.dataclass(frozen=True)
class _Part:
    text: str
    binding: _Binding = _Binding.ATOM
    depth: int = 0

    def tighter_than(self, binding: int) -> str:
        return self.text if self.binding > binding else f"({self.text})"


def engine_text(root: Node) -> str:
    """The name of an argument is taken as an expression."""
    parts: dict[Node, _Part] = {}
    for node in graph.ordered([root]):
        part = parts[node] = _write(node, [parts[operand] for operand in node.operands])
        if len(part.text) > _LONGEST or part.depth > _DEEPEST:
            raise TooLargeForEngine
    return parts[root].text


def _write(node: Node, operands: list[_Part]) -> _Part:
    if node.operation == graph.CONSTANT:
        return _number(node.value)
    if node.operation == graph.ARGUMENT:
        return _Part(node.name, _Binding.ATOM if node.name.isidentifier() else _Binding.UNKNOWN)

    depth = 1 + max(operand.depth for operand in operands)
    if node.operation == "negate":
        return _Part(f"-{operands[0].tighter_than(_Binding.SIGN)}", _Binding.SIGN, depth)
    if node.operation == "pow":
        text = "^".join(operand.tighter_than(_Binding.POWER) for operand in operands)
        return _Part(text, _Binding.POWER, depth)
    if node.operation in _INFIX:
        # The brackets keep the order of the operations, and so the round-off.
        binding = _INFIX[node.operation]
        left = operands[0].tighter_than(binding if binding == _Binding.COMPARISON else binding - 1)
        if left == operands[0].text:  # A long sum is not nested.
            depth = max(operands[0].depth, 1 + operands[1].depth)
        return _Part(f"{left} {node.operation} {operands[1].tighter_than(binding)}", binding, depth)
    function = "if" if node.operation == "IfThenElse" else node.operation
    return _Part(f"{function}({', '.join(operand.text for operand in operands)})", depth=depth)


def _number(value: float) -> _Part:
    if math.isnan(value):
        return _Part("0 / 0", _Binding.PRODUCT)
    if math.isinf(value):
        return _Part("1 / 0" if value > 0 else "-1 / 0", _Binding.PRODUCT)
    if 0 < abs(value) < sys.float_info.min:  # The engine reads no subnormal number.
        return _Part(f"{value * 2.0**64!r} / 2^64", _Binding.PRODUCT)
    text = repr(value).removesuffix(".0")
    return _Part(text, _Binding.SIGN if text.startswith("-") else _Binding.ATOM)
