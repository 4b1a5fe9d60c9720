"""Poses, as pairs of a position and a rotation matrix."""

from typing import Any, NamedTuple

import numpy as np

import _pivotry
from pivotry._system.entry import Array
from pivotry.errors import ModelError
from pivotry.rigidBodyUtilities import RotXYZ2RotationMatrix

IDENTITY = np.eye(3)
IDENTITY.flags.writeable = False

# Typed matrices are rounded, often to six digits.
_LARGEST_SKEW = 1e-4


class Pose(NamedTuple):
    position: Array
    rotation: Array = IDENTITY

    @classmethod
    def of_angles(cls, position: Any, angles: Any) -> "Pose":
        return cls(padded(position), RotXYZ2RotationMatrix(angles))

    @classmethod
    def of_transformation(cls, transformation: Any) -> "Pose":
        matrix = np.asarray(transformation, dtype=float)
        return cls(matrix[:3, 3], matrix[:3, :3])

    def then(self, inner: "Pose") -> "Pose":
        return Pose(self.position + self.rotation @ inner.position, self.rotation @ inner.rotation)

    def inverse(self) -> "Pose":
        return Pose(-self.rotation.T @ self.position, self.rotation.T)

    def transformation(self) -> Array:
        matrix = np.eye(4)
        matrix[:3, :3] = self.rotation
        matrix[:3, 3] = self.position
        return matrix


def padded(numbers: Any) -> Array:
    """Three numbers, from up to three."""
    vector = np.zeros(3)
    given = np.atleast_1d(np.asarray(numbers, dtype=float))
    vector[: len(given)] = given
    return vector


def is_identity(rotation: Any) -> bool:
    return bool((np.asarray(rotation) == IDENTITY).all())


def angles_of(rotation: Any, key: str) -> list[float]:
    """The angles of R = Rx Ry Rz. `key` names the matrix in an error."""
    matrix = np.asarray(rotation, dtype=float)
    if is_identity(matrix):
        return [0.0, 0.0, 0.0]
    if not abs(matrix.T @ matrix - IDENTITY).max() <= _LARGEST_SKEW or np.linalg.det(matrix) < 0:
        raise ModelError(
            f"{key} is {matrix.tolist()}, but must be a rotation: its columns must be unit "
            "vectors at right angles, in right-handed order."
        )
    return _pivotry.angles_of(matrix.ravel())


def unit(vector: Any, key: str) -> Array:
    direction = padded(vector)
    length = np.linalg.norm(direction)
    if not length > 0:
        raise ModelError(f"{key} is {vector}, but must have a length. Give it a direction.")
    return direction / length
