"""Vector arithmetic on plain lists, and small operations on arrays."""

import math
import warnings
from typing import Any

import numpy as np

from pivotry._arrays import Array, ArrayLike
from pivotry.errors import ModelError, PivotryWarning


def DiagonalMatrix(rowsColumns: int, value: float = 1) -> list[list[float]]:
    """A multiple of the unit matrix, as nested lists."""
    return (value * np.eye(rowsColumns)).tolist()


eye2D = DiagonalMatrix(2)
eye3D = DiagonalMatrix(3)


def NormL2(vector: ArrayLike) -> float:
    """The length of a vector."""
    return math.hypot(*vector)


def Normalize(v: ArrayLike) -> list[float]:
    """The vector scaled to length 1. A zero vector stays zero."""
    length = NormL2(v) or 1.0
    return [x / length for x in v]


def VSum(vector: ArrayLike) -> float:
    """The sum of the components."""
    return sum(vector)


def VAdd(v0: ArrayLike, v1: ArrayLike) -> list[float]:
    """The sum of two vectors."""
    return [a + b for a, b in zip(v0, v1, strict=True)]


def VSub(v0: ArrayLike, v1: ArrayLike) -> list[float]:
    """The difference of two vectors."""
    return [a - b for a, b in zip(v0, v1, strict=True)]


def VMult(v0: ArrayLike, v1: ArrayLike) -> float:
    """The scalar product."""
    return sum(a * b for a, b in zip(v0, v1, strict=True))


def ScalarMult(scalar: float, v: ArrayLike) -> list[float]:
    """The vector times a number."""
    return [scalar * x for x in v]


def Vec2Tilde(v: ArrayLike) -> list[list[float]]:
    """The cross-product matrix, as nested lists."""
    return [[0.0, -v[2], v[1]], [v[2], 0.0, -v[0]], [-v[1], v[0], 0.0]]


def Tilde2Vec(m: ArrayLike) -> list[float]:
    """The inverse of `Vec2Tilde`."""
    return [-m[1][2], m[0][2], -m[0][1]]


def FillInSubMatrix(
    subMatrix: Array, destinationMatrix: Array, destRow: int, destColumn: int
) -> None:
    """Copies a matrix into a larger one, from this row and column on."""
    rows, columns = np.shape(subMatrix)
    destinationMatrix[destRow : destRow + rows, destColumn : destColumn + columns] = subMatrix


def RoundMatrix(matrix: Array, treshold: float = 1e-14) -> None:
    """Sets the tiny entries to zero, in place."""
    matrix[np.abs(matrix) < treshold] = 0


def IndexFromValue(
    data: ArrayLike,
    value: float,
    tolerance: float = 1e-7,
    assumeConstantSampleRate: bool = False,
    rangeWarning: bool = True,
) -> int:
    """The index of `value` in `data`. At a constant rate, that of the last sample up to it."""
    if not assumeConstantSampleRate:
        matches = np.flatnonzero(np.abs(np.subtract(data, value)) < tolerance)
        if matches.size == 0:
            raise ModelError(f"IndexFromValue found no entry within {tolerance} of {value}.")
        return int(matches[0])
    index = math.floor((value - data[0] + tolerance) / (data[1] - data[0]))
    nearest = min(max(index, 0), len(data) - 1)
    if rangeWarning and nearest != index:
        warnings.warn(f"{value} is outside the data: using its end.", PivotryWarning, stacklevel=2)
    return nearest


def ConvertScipySparseToDict(sparseMatrix: Any) -> dict[str, Any]:
    """The arrays and the shape of the matrix in compressed rows."""
    rows = sparseMatrix.tocsr()
    return {"data": rows.data, "indices": rows.indices, "indptr": rows.indptr, "shape": rows.shape}


def ConvertDictToScipySparse(sparseDict: dict[str, Any]) -> Any:
    """The inverse of `ConvertScipySparseToDict`."""
    from scipy.sparse import csr_matrix

    arrays = sparseDict["data"], sparseDict["indices"], sparseDict["indptr"]
    return csr_matrix(arrays, shape=sparseDict["shape"])
