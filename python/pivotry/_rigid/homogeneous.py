"""Homogeneous transformations as 4 x 4 arrays."""

import numpy as np

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry._rigid.rotations import RotationMatrixX, RotationMatrixY, RotationMatrixZ


def HomogeneousTransformation(A: ArrayLike, r: ArrayLike) -> Array:
    """The transformation that rotates by `A` and then moves by `r`."""
    matrix = np.eye(4)
    matrix[:3, :3] = shaped(A, (3, 3), "The rotation")
    matrix[:3, 3] = shaped(r, (3,), "The translation")
    return matrix


def HT0() -> Array:
    """The identity."""
    return np.eye(4)


def HTtranslate(r: ArrayLike) -> Array:
    """The translation by a vector."""
    return HomogeneousTransformation(np.eye(3), r)


def HTtranslateX(x: float) -> Array:
    """The translation along the x axis."""
    return HTtranslate([x, 0, 0])


def HTtranslateY(y: float) -> Array:
    """The translation along the y axis."""
    return HTtranslate([0, y, 0])


def HTtranslateZ(z: float) -> Array:
    """The translation along the z axis."""
    return HTtranslate([0, 0, z])


def HTrotateX(angle: float) -> Array:
    """The rotation about the x axis."""
    return HomogeneousTransformation(RotationMatrixX(angle), np.zeros(3))


def HTrotateY(angle: float) -> Array:
    """The rotation about the y axis."""
    return HomogeneousTransformation(RotationMatrixY(angle), np.zeros(3))


def HTrotateZ(angle: float) -> Array:
    """The rotation about the z axis."""
    return HomogeneousTransformation(RotationMatrixZ(angle), np.zeros(3))


def HT2translation(T: ArrayLike) -> Array:
    """The translation of a transformation."""
    return np.asarray(T)[:3, 3]


def HT2rotationMatrix(T: ArrayLike) -> Array:
    """The rotation of a transformation."""
    return np.asarray(T)[:3, :3]


def InverseHT(T: ArrayLike) -> Array:
    """The transformation that undoes `T`."""
    back = HT2rotationMatrix(T).T
    return HomogeneousTransformation(back, -back @ HT2translation(T))
