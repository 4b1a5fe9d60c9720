"""User functions that are traced once, and then run without Python."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from pivotry._symbolic import graph
from pivotry._symbolic.arrays import Matrix, Vector, entry_names
from pivotry._symbolic.engine_text import engine_text
from pivotry._symbolic.graph import Node
from pivotry._symbolic.lowering import lowered
from pivotry._symbolic.real import Real, is_scalar, node_of, number_of
from pivotry._symbolic.signatures import Shape, Signature, signature_of
from pivotry.errors import ArgumentError, ModelError, PivotryWarning


class UserFunction:
    """The recorded results of a function, in terms of its arguments."""

    def __init__(self) -> None:
        self._name = ""
        self._signature: Signature | None = None
        self._arguments: list[Node] = []
        self._results: list[Node] = []
        self._nodes: list[Node] = []
        self.uses_variables = False

    def SetUserFunctionFromDict(
        self,
        mainSystem: Any,
        fcnDict: dict[str, Any],
        userFunctionName: str,
        itemIndex: Any = None,
        itemTypeName: str | None = None,
    ) -> None:
        """Takes the dictionary that ConvertFunctionToSymbolic returns."""
        signature = signature_of(mainSystem, userFunctionName, itemIndex, itemTypeName)
        name = fcnDict["functionName"]
        arguments = _all_entries(fcnDict["argList"][1:], signature, name)
        results = _entries(fcnDict["returnValue"], signature.result, f"The result of {name}")
        self._name, self._signature = name, signature
        self._arguments = [node_of(entry) for entry in arguments]
        self._results = [node_of(entry) for entry in results]
        self._nodes = graph.ordered(self._results)
        others = set(self._nodes) - set(self._arguments)
        self.uses_variables = any(node.operation == graph.VARIABLE for node in others)

    def Evaluate(self, mbs: Any, *arguments: Any) -> Any:
        signature = self._traced_signature()
        numbers = map(number_of, _all_entries(arguments, signature, self._name))
        values = graph.evaluate(self._nodes, dict(zip(self._arguments, numbers, strict=True)))
        results = [values[result] for result in self._results]
        if signature.returns_flag:
            return results[0] != 0
        return results if signature.result else results[0]

    def expressions(self, arguments: Sequence[Any]) -> list[str]:
        """Each result in the engine's language, with named variables at their present values.

        `arguments` are those after mbs: expressions, numbers, or nested lists of them.
        """
        leaves = [
            Node(graph.ARGUMENT, name=entry) if isinstance(entry, str) else graph.constant(entry)
            for entry in _all_entries(arguments, self._traced_signature(), self._name)
        ]
        results = lowered(self._results, dict(zip(self._arguments, leaves, strict=True)))
        return [engine_text(result) for result in results]

    def in_python(self) -> Callable[..., Any]:
        """What to call if its expressions are too large for the engine."""
        message = f"The symbolic function {self._name} is too large for an expression, and is slow."
        warnings.warn(message, PivotryWarning, stacklevel=1)
        return self.Evaluate

    def __str__(self) -> str:
        texts = ",".join(map(graph.describe, self._results))
        return f"[{texts}]" if len(self._results) != 1 else texts

    def __repr__(self) -> str:
        return f"Symbolic<{self._name}>"

    def _traced_signature(self) -> Signature:
        if self._signature is None:
            raise ModelError("This UserFunction is empty. Make one by CreateSymbolicUserFunction.")
        return self._signature


def ConvertFunctionToSymbolic(
    mbs: Any,
    function: Callable[..., Any],
    userFunctionName: str,
    itemIndex: Any = None,
    itemTypeName: str | None = None,
    verbose: int = 0,
) -> dict[str, Any]:
    """Calls the function once with placeholders, and returns them with its result."""
    signature = signature_of(mbs, userFunctionName, itemIndex, itemTypeName)
    name = getattr(function, "__name__", type(function).__name__)
    names = _argument_names(function, name, userFunctionName, len(signature.arguments))
    arguments = list(map(_placeholder, names, signature.arguments))
    try:
        with graph.tracing():
            result = function(mbs, *map(_copy_of, arguments))
    except Exception as error:
        raise ModelError(
            f"{name} cannot be made symbolic: {str(error).rstrip('.')}. Use the functions of the "
            "symbolic module in place of those of math and NumPy, and symbolic.IfThenElse in "
            "place of if. Or pass it as a plain Python function."
        ) from error
    if verbose:
        print(f"{name}(mbs, {', '.join(names)}) = {result}")
    return {
        "functionName": name,
        "argList": [mbs, *arguments],
        "argTypeList": ["MainSystem", *map(_type_name, signature.arguments)],
        "returnValue": result,
        "returnType": "bool" if signature.returns_flag else _type_name(signature.result),
    }


def CreateSymbolicUserFunction(
    mbs: Any,
    function: Callable[..., Any],
    userFunctionName: str,
    itemIndex: Any = None,
    itemTypeName: str | None = None,
    verbose: int = 0,
) -> UserFunction:
    """Traces a user function for the item at itemIndex, or for items of the type itemTypeName.

    Whatever else the function reads, such as mbs.variables, is read only now. Values that are to
    change later must be named symbolic variables.
    """
    traced = ConvertFunctionToSymbolic(
        mbs, function, userFunctionName, itemIndex, itemTypeName, verbose
    )
    result = UserFunction()
    result.SetUserFunctionFromDict(mbs, traced, userFunctionName, itemIndex, itemTypeName)
    return result


def _argument_names(function: Callable[..., Any], name: str, role: str, count: int) -> list[str]:
    try:
        bound = inspect.signature(function).bind(*range(count + 1))
    except TypeError:
        raise ArgumentError(
            f"As a {role}, {name} must be a function of mbs and {count} more arguments."
        ) from None
    names = {position: label for label, position in bound.arguments.items()}
    return [names.get(position, f"argument{position}") for position in range(1, count + 1)]


def _placeholder(name: str, shape: Shape) -> Real | Vector | Matrix:
    if not shape:
        return Real.of(Node(graph.ARGUMENT, name=name))
    nodes = [Node(graph.ARGUMENT, name=label) for label in entry_names(name, shape)]
    return Vector.of(shape, nodes) if len(shape) == 1 else Matrix.of(shape, nodes)


def _copy_of(placeholder: Real | Vector | Matrix) -> Real | Vector | Matrix:
    """The function may assign to the entries of its arguments."""
    return placeholder if isinstance(placeholder, Real) else type(placeholder)(placeholder)


def _type_name(shape: Shape) -> str:
    return f"Std{'Vector' if len(shape) == 1 else 'Matrix'}{shape[0]}D" if shape else "Real"


def _all_entries(arguments: Sequence[Any], signature: Signature, name: str) -> list[Any]:
    if len(arguments) != len(signature.arguments):
        raise ArgumentError(
            f"{name} takes {len(signature.arguments)} arguments after mbs, not {len(arguments)}."
        )
    entries: list[Any] = []
    for position, (argument, shape) in enumerate(zip(arguments, signature.arguments, strict=True)):
        entries += _entries(argument, shape, f"Argument {position + 1} after mbs of {name}")
    return entries


def _entries(value: Any, shape: Shape, what: str) -> Iterator[Any]:
    """The entries row by row."""
    if not shape:
        if not (is_scalar(value) or isinstance(value, str)):
            raise ArgumentError(f"{what} must have a number where it has {value!r}.")
        yield value
        return
    is_sequence = isinstance(value, list | tuple | np.ndarray | Vector | Matrix)
    if not is_sequence or len(rows := list(value)) != shape[0]:
        raise ArgumentError(f"{what} must have {shape[0]} entries where it has {value!r}.")
    for row in rows:
        yield from _entries(row, shape[1:], what)
