"""Rewrites recorded expressions with only the operations that the engine has."""

from collections.abc import Mapping

from pivotry._symbolic import graph
from pivotry._symbolic.graph import Node
from pivotry._symbolic.operations import compute


def lowered(roots: list[Node], given: Mapping[Node, Node]) -> list[Node]:
    """With the given leaves replaced, variables at their values, and constants worked out."""
    builder = _Builder()
    new = dict(given)
    for node in graph.ordered(roots):
        if node in new:
            continue
        if node.operands:
            new[node] = builder.apply(node.operation, *(new[operand] for operand in node.operands))
        else:
            new[node] = builder.constant(graph.value_of(node))
    return [new[root] for root in roots]


class _Builder:
    """Makes each distinct node once, so that equal parts are seen to be shared."""

    def __init__(self) -> None:
        self._nodes: dict[object, Node] = {}

    def constant(self, value: float) -> Node:
        return self._nodes.setdefault(float(value).hex(), graph.constant(value))

    def apply(self, operation: str, *terms: Node | float) -> Node:
        operands = tuple(term if isinstance(term, Node) else self.constant(term) for term in terms)
        if all(operand.operation == graph.CONSTANT for operand in operands):
            return self.constant(compute(operation, [operand.value for operand in operands]))
        other = self._shortcut(operation, *operands) or self._composed(operation, *operands)
        return other or self._nodes.setdefault((operation, operands), Node(operation, operands))

    def _shortcut(self, operation: str, *operands: Node) -> Node | None:
        """Leaves out the zeros and ones that products with a matrix are full of."""
        first, last = operands[0], operands[-1]
        if operation == "IfThenElse" and first.operation == graph.CONSTANT:
            return operands[1] if first.value != 0 else last
        if operation == "*" and (_equals(first, 0) or _equals(last, 0)):
            return self.constant(0)
        if (operation == "*" and _equals(first, 1)) or (operation == "+" and _equals(first, 0)):
            return last
        if operation in ("*", "/") and _equals(last, 1):
            return first
        if operation in ("+", "-") and _equals(last, 0):
            return first
        return None

    def _composed(self, operation: str, x: Node, *others: Node) -> Node | None:
        apply = self.apply
        match operation:
            case "Not":
                return apply("==", x, 0)
            case "isfinite":
                return apply("<", apply("abs", x), float("inf"))
            case "mod":  # It has the sign of x, where the engine's has that of the divisor.
                ratio = apply("/", x, others[0])
                is_negative = apply("<", ratio, 0)
                whole = apply(
                    "IfThenElse", is_negative, apply("ceil", ratio), apply("floor", ratio)
                )
                return apply("-", x, apply("*", others[0], whole))
            case "asinh":  # Each side has the form that does not cancel.
                root = apply("sqrt", apply("+", apply("*", x, x), 1))
                below = apply("negate", apply("log", apply("-", root, x)))
                above = apply("log", apply("+", root, x))
                return apply("IfThenElse", apply("<", x, 0), below, above)
            case "acosh":
                root = apply("sqrt", apply("*", apply("-", x, 1), apply("+", x, 1)))
                return apply("log", apply("+", x, root))
            case "atanh":
                return apply("*", 0.5, apply("log", apply("/", apply("+", 1, x), apply("-", 1, x))))
        return None


def _equals(node: Node, value: float) -> bool:
    return node.operation == graph.CONSTANT and node.value == value
