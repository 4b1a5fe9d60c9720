"""The nodes of recorded expressions. Nothing here recurses, since a loop can build a deep one."""

import contextlib
import dataclasses
from collections.abc import Iterable, Iterator, Mapping

from pivotry._symbolic.operations import OPERATIONS, compute
from pivotry.errors import ModelError

CONSTANT = "constant"
VARIABLE = "variable"  # It has a name, and a value that can be set.
ARGUMENT = "argument"  # Of a traced function. It has a name and no value.


@dataclasses.dataclass(eq=False, repr=False, slots=True)
class Node:
    operation: str
    operands: tuple["Node", ...] = ()
    value: float = 0.0
    name: str = ""


@dataclasses.dataclass
class _State:
    is_recording: bool = True
    is_tracing: bool = False
    revision: int = 0


state = _State()


def revision() -> int:
    """A count that rises whenever a named variable is set."""
    return state.revision


@contextlib.contextmanager
def tracing() -> Iterator[None]:
    before = state.is_recording, state.is_tracing
    state.is_recording = state.is_tracing = True
    try:
        yield
    finally:
        state.is_recording, state.is_tracing = before


def constant(value: float) -> Node:
    return Node(CONSTANT, value=float(value))


def named(name: str, value: float) -> Node:
    """A variable, or only its value while nothing is recorded."""
    return Node(VARIABLE, value=float(value), name=name) if state.is_recording else constant(value)


def set_variable(variable: Node, value: float) -> None:
    variable.value = float(value)
    state.revision += 1


def apply(operation: str, *operands: Node) -> Node:
    node = Node(operation, operands)
    return node if state.is_recording else constant(value_of(node))


def ordered(roots: Iterable[Node]) -> list[Node]:
    """Each node below the roots once, after its operands."""
    done: dict[Node, None] = {}
    pending = list(roots)[::-1]
    while pending:
        missing = [operand for operand in pending[-1].operands if operand not in done]
        if missing:
            pending.extend(reversed(missing))
        else:
            done[pending.pop()] = None
    return list(done)


def evaluate(nodes: list[Node], given: Mapping[Node, float]) -> dict[Node, float]:
    """The values of nodes that are `ordered`, of which some leaves may be given."""
    values = dict(given)
    for node in nodes:
        if node in values:
            continue
        if node.operation == ARGUMENT:
            raise ModelError(f"{node.name} has no value while the function is traced")
        operands = [values[operand] for operand in node.operands]
        values[node] = compute(node.operation, operands) if operands else node.value
    return values


def values_of(roots: list[Node]) -> list[float]:
    values = evaluate(ordered(roots), {})
    return [values[root] for root in roots]


def value_of(root: Node) -> float:
    return values_of([root])[0]


def derivative(root: Node, variable: Node) -> float:
    nodes = ordered([root])
    values = evaluate(nodes, {})
    slopes = {variable: 1.0}
    for node in nodes:
        partials = OPERATIONS[node.operation].partials if node.operands else None
        if partials is None:
            continue
        operands = [values[operand] for operand in node.operands]
        slopes[node] = 0.0
        for partial, operand in zip(partials, node.operands, strict=True):
            # A factor of zero drops its term, lest a NaN in the other one spoil the sum.
            if slopes.get(operand, 0.0) != 0 and (factor := partial(*operands)) != 0:
                slopes[node] += factor * slopes[operand]
    return slopes.get(root, 0.0)


def describe(root: Node) -> str:
    texts: dict[Node, str] = {}
    for node in ordered([root]):
        texts[node] = _describe_one(node, [texts[operand] for operand in node.operands])
    return texts[root]


def _describe_one(node: Node, operands: list[str]) -> str:
    longest = 10_000  # Parts that are used twice could otherwise double the text at every level.
    operands = [text if len(text) <= longest else "..." for text in operands]
    if not operands:
        return node.name or f"{node.value:g}"
    if node.operation == "negate":
        return f"(-{operands[0]})"
    if not node.operation.isidentifier():
        return f"({operands[0]} {node.operation} {operands[1]})"
    separator = "," if node.operation == "IfThenElse" else ", "
    return f"{node.operation}({separator.join(operands)})"
