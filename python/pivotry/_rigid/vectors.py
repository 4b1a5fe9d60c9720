"""Cross-product matrices and orthonormal triads."""

import numpy as np

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry.errors import ArgumentError


def Skew(vector: ArrayLike) -> Array:
    """The matrix S with S @ w = vector × w."""
    x, y, z = vector
    return np.array([[0.0, -z, y], [z, 0.0, -x], [-y, x, 0.0]])


def Skew2Vec(skew: ArrayLike) -> Array:
    """The inverse of `Skew`."""
    return np.array([skew[2][1], skew[0][2], -skew[0][1]])


def ComputeSkewMatrix(v: ArrayLike) -> Array:
    """Replaces each three rows of each column of `v` by their cross-product matrix."""
    columns = np.asarray(v).reshape(len(v), -1).T
    if len(v) % 3 != 0:
        raise ArgumentError(f"ComputeSkewMatrix needs a multiple of 3 rows, but has {len(v)}.")
    return np.hstack([np.vstack([Skew(part) for part in c.reshape(-1, 3)]) for c in columns])


def GramSchmidt(vector0: ArrayLike, vector1: ArrayLike) -> list[Array]:
    """A right-handed triad: along `vector0`, towards `vector1`, and normal to both."""
    first = shaped(vector0, (3,), "vector0")
    second = shaped(vector1, (3,), "vector1")
    if not np.cross(first, second).any():
        raise ArgumentError("GramSchmidt needs two vectors that are neither zero nor parallel.")
    first /= np.linalg.norm(first)
    second -= (second @ first) * first
    second /= np.linalg.norm(second)
    return [first, second, np.cross(first, second)]


def ComputeOrthonormalBasisVectors(vector0: ArrayLike) -> list[Array]:
    """The direction of `vector0` and two normals. A zero vector stays zero, with x and y."""
    direction = shaped(vector0, (3,), "vector0")
    length = np.linalg.norm(direction)
    if length == 0:
        return [direction, np.array([1.0, 0.0, 0.0]), np.array([0.0, 1.0, 0.0])]
    direction /= length
    # The choice of normals fixes the frames of joints, so the threshold is Exudyn's.
    is_near_x = abs(direction[1]) < 0.1 and abs(direction[2]) < 0.1
    return GramSchmidt(direction, [0, 1, 0] if is_near_x else [1, 0, 0])


def ComputeOrthonormalBasis(vector0: ArrayLike) -> Array:
    """A rotation matrix whose first column is along `vector0`."""
    return np.column_stack(ComputeOrthonormalBasisVectors(vector0))
