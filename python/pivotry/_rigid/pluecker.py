"""6 x 6 Plücker transformations of motion vectors, with the rotation first."""

import numpy as np

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry._rigid.homogeneous import HomogeneousTransformation, HT2rotationMatrix, HT2translation
from pivotry._rigid.rotations import RotationMatrixX, RotationMatrixY, RotationMatrixZ
from pivotry._rigid.vectors import Skew, Skew2Vec


def RotationTranslation2T66(A: ArrayLike, v: ArrayLike) -> Array:
    """Maps motions from the frame with rotation `A` and origin `v` to its parent."""
    rotation = shaped(A, (3, 3), "A")
    return np.block([[rotation, np.zeros((3, 3))], [Skew(v) @ rotation, rotation]])


def RotationTranslation2T66Inverse(A: ArrayLike, v: ArrayLike) -> Array:
    """Maps motions from the parent to the frame with rotation `A` and origin `v`."""
    return T66Inverse(RotationTranslation2T66(A, v))


def T66Inverse(T66: ArrayLike) -> Array:
    """The inverse, which is the transpose of each 3 x 3 block."""
    matrix = shaped(T66, (6, 6), "T66")
    back = matrix[:3, :3].T
    return np.block([[back, np.zeros((3, 3))], [matrix[3:, :3].T, back]])


def T66toRotationTranslation(T66: ArrayLike) -> list[Array]:
    """The [A, v] from which `RotationTranslation2T66` gives this matrix."""
    matrix = shaped(T66, (6, 6), "T66")
    rotation = matrix[:3, :3]
    return [rotation, Skew2Vec(matrix[3:, :3] @ rotation.T)]


def InverseT66toRotationTranslation(T66: ArrayLike) -> list[Array]:
    """The [A, v] from which `RotationTranslation2T66Inverse` gives this matrix."""
    return T66toRotationTranslation(T66Inverse(T66))


def T66toHT(T66: ArrayLike) -> Array:
    """The homogeneous transformation of the same frame."""
    return HomogeneousTransformation(*T66toRotationTranslation(T66))


def HT2T66Inverse(T: ArrayLike) -> Array:
    """Maps motions from the parent to the frame `T`."""
    return RotationTranslation2T66Inverse(HT2rotationMatrix(T), HT2translation(T))


def RotationX2T66(angle: float) -> Array:
    """The rotation about the x axis."""
    return RotationTranslation2T66(RotationMatrixX(angle), np.zeros(3))


def RotationY2T66(angle: float) -> Array:
    """The rotation about the y axis."""
    return RotationTranslation2T66(RotationMatrixY(angle), np.zeros(3))


def RotationZ2T66(angle: float) -> Array:
    """The rotation about the z axis."""
    return RotationTranslation2T66(RotationMatrixZ(angle), np.zeros(3))


def Translation2T66(translation3D: ArrayLike) -> Array:
    """Maps motions from the parent to a shifted frame: the opposite sense to the rotations."""
    return RotationTranslation2T66Inverse(np.eye(3), translation3D)


def TranslationX2T66(translation: float) -> Array:
    """`Translation2T66` along the x axis."""
    return Translation2T66([translation, 0, 0])


def TranslationY2T66(translation: float) -> Array:
    """`Translation2T66` along the y axis."""
    return Translation2T66([0, translation, 0])


def TranslationZ2T66(translation: float) -> Array:
    """`Translation2T66` along the z axis."""
    return Translation2T66([0, 0, translation])
