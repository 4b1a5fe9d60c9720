"""Tests of an argument's type, for scripts that check their own input."""

import enum
from typing import Any, NoReturn

import numpy as np

from pivotry import enums
from pivotry.errors import ArgumentError

specialExudynTypes = (
    enums.ObjectIndex,
    enums.NodeIndex,
    enums.LoadIndex,
    enums.MarkerIndex,
    enums.SensorIndex,
    enums.OutputVariableType,
    enums.ConfigurationType,
    enums.ItemType,
    enums.NodeType,
    enums.JointType,
    enums.DynamicSolverType,
    enums.CrossSectionType,
    enums.LinearSolverType,
    enums.ContactTypeIndex,
)


class ExpectedType(enum.Enum):
    """What `RaiseTypeError` asks for. P stands for positive, and U for not negative."""

    _None = 0
    Positive = 1
    Unsigned = 2
    Bool = 4
    Int = 8
    PInt = 9
    UInt = 10
    Real = 16
    PReal = 17
    UReal = 18
    Vector = 32
    IntVector = 40
    Matrix = 64
    RigidBodyInertia = 128
    NodeIndex = 256
    ObjectIndex = 512
    MarkerIndex = 1024
    LoadIndex = 2048
    SensorIndex = 4096
    String = 8192


def RaiseTypeError(
    where: str = "",
    argumentName: str = "",
    received: Any = None,
    expectedType: ExpectedType | str | None = None,
    dim: int | None = None,
    cols: int | None = None,
) -> NoReturn:
    """Reports an argument of the wrong type or size."""
    expected = expectedType.name if isinstance(expectedType, ExpectedType) else str(expectedType)
    if dim is not None:
        expected += f" of size {dim}" if cols is None else f" of size {dim} x {cols}"
    raise ArgumentError(f"{where}: {argumentName} must be {expected}, but it is {received!r}.")


def IsNone(x: Any) -> bool:
    """Whether x is None."""
    return x is None


def IsNotNone(x: Any) -> bool:
    """Whether x is anything but None."""
    return x is not None


def IsInteger(x: Any) -> bool:
    """Whether x is an integer of Python or NumPy, and not an item number or an enumerator."""
    return isinstance(x, int | np.integer) and not isinstance(x, specialExudynTypes)


def IsReal(x: Any) -> bool:
    """Whether x is a float of Python or NumPy."""
    return isinstance(x, float | np.floating)


def IsValidInt(x: Any) -> bool:
    """The same as `IsInteger`."""
    return IsInteger(x)


def IsValidBool(x: Any) -> bool:
    """Whether x is a truth value or an integer."""
    return IsInteger(x) or isinstance(x, np.bool_)


def IsValidRealInt(x: Any) -> bool:
    """Whether x is a number."""
    return IsReal(x) or IsInteger(x)


def IsValidPRealInt(x: Any) -> bool:
    """Whether x is a positive number."""
    return IsValidRealInt(x) and bool(x > 0)


def IsValidURealInt(x: Any) -> bool:
    """Whether x is a number and not negative."""
    return IsValidRealInt(x) and bool(x >= 0)


def IsListOrArray(data: Any, checkIfNoneEmpty: bool = False) -> bool:
    """Whether this is a list or an array, and on request one with entries."""
    return isinstance(data, list | np.ndarray) and not (checkIfNoneEmpty and len(data) == 0)


def IsEmptyList(x: Any) -> bool:
    """Whether x is a list or an array without entries."""
    return IsListOrArray(x) and len(x) == 0


def IsVector(v: Any, expectedSize: int | None = None) -> bool:
    """Whether v is a list or an array of numbers."""
    return IsListOrArray(v) and expectedSize in (None, len(v)) and all(map(IsValidRealInt, v))


def IsIntVector(v: Any, expectedSize: int | None = None) -> bool:
    """Whether v is a list or an array of integers."""
    return IsVector(v, expectedSize) and all(map(IsInteger, v))


def IsSquareMatrix(m: Any, expectedSize: int | None = None) -> bool:
    """Whether m has as many rows of numbers as columns."""
    if not IsListOrArray(m) or expectedSize not in (None, len(m)):
        return False
    return all(IsVector(row, len(m)) for row in m)


def IsValidObjectIndex(x: Any) -> bool:
    """Whether x is a plain integer or the number of an object."""
    return IsInteger(x) or isinstance(x, enums.ObjectIndex)


def IsValidNodeIndex(x: Any) -> bool:
    """Whether x is a plain integer or the number of a node."""
    return IsInteger(x) or isinstance(x, enums.NodeIndex)


def IsValidMarkerIndex(x: Any) -> bool:
    """Whether x is a plain integer or the number of a marker."""
    return IsInteger(x) or isinstance(x, enums.MarkerIndex)
