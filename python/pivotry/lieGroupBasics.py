"""Exponentials, logarithms, tangent operators and compositions on the groups of rigid motions.

A motion vector is a translation followed by a rotation vector. A tangent operator maps the rate
of such a vector to the velocity in the body's frame.
"""

from math import atan2, cos, sin, sqrt, tan  # noqa: F401

import numpy as np
from numpy.linalg import norm

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry._rigid import angles as _angles
from pivotry._rigid import rotations as _rotations
from pivotry._rigid.angles import RotXYZ2RotationMatrix
from pivotry._rigid.homogeneous import HomogeneousTransformation, HT2rotationMatrix, HT2translation
from pivotry._rigid.rotations import (
    ComputeRotationAxisFromRotationVector,
    EulerParameters2RotationMatrix,
    RotationMatrix2EulerParameters,  # noqa: F401
)
from pivotry._rigid.vectors import Skew, Skew2Vec  # noqa: F401


def _halves(motion: ArrayLike) -> Array:
    return shaped(motion, (6,), "A motion vector").reshape(2, 3)


def _blocks(top_left: Array, top_right: Array, bottom_right: Array) -> Array:
    return np.block([[top_left, top_right], [np.zeros((3, 3)), bottom_right]])


def Sinc(x: float) -> float:
    """sin(x) / x, and 1 at 0."""
    return sin(x) / x if x != 0 else 1.0


def Cot(x: float) -> float:
    """1 / tan(x)."""
    return 1 / tan(x)


def R3xSO3Matrix(x: ArrayLike, R: ArrayLike) -> Array:
    """The 7 x 7 matrix of a translation and a rotation that do not act on each other."""
    matrix = np.eye(7)
    matrix[:3, :3] = R
    matrix[3:6, 6] = x
    return matrix


def R3xSO3Matrix2RotationMatrix(G: ArrayLike) -> Array:
    """The rotation in an `R3xSO3Matrix`."""
    return np.asarray(G)[:3, :3]


def R3xSO3Matrix2Translation(G: ArrayLike) -> Array:
    """The translation in an `R3xSO3Matrix`."""
    return np.asarray(G)[3:6, 6]


def ExpSO3(Omega: ArrayLike) -> Array:
    """The rotation matrix of a rotation vector."""
    return _rotations.RotationVector2RotationMatrix(Omega)


def ExpS3(Omega: ArrayLike) -> Array:
    """The Euler parameters of a rotation vector."""
    half = shaped(Omega, (3,), "Omega") / 2
    angle = float(norm(half))
    return np.array([cos(angle), *(Sinc(angle) * half)])


def LogSO3(R: ArrayLike) -> Array:
    """The cross-product matrix of the rotation vector of R."""
    return Skew(_rotations.RotationMatrix2RotationVector(R))


def TExpSO3(Omega: ArrayLike) -> Array:
    """The tangent operator of `ExpSO3`."""
    return _rotations.mean_rotation(Omega).T


def TExpSO3Inv(Omega: ArrayLike) -> Array:
    """The inverse of `TExpSO3`."""
    return np.linalg.inv(TExpSO3(Omega))


def ExpSE3(x: ArrayLike) -> Array:
    """The homogeneous transformation of a screw motion."""
    shift, turn = _halves(x)
    return HomogeneousTransformation(ExpSO3(turn), _rotations.mean_rotation(turn) @ shift)


def LogSE3(H: ArrayLike) -> Array:
    """The 4 x 4 matrix logarithm of a homogeneous transformation."""
    turn = _rotations.RotationMatrix2RotationVector(HT2rotationMatrix(H))
    logarithm = np.zeros((4, 4))
    logarithm[:3, :3] = Skew(turn)
    logarithm[:3, 3] = np.linalg.solve(_rotations.mean_rotation(turn), HT2translation(H))
    return logarithm


def TExpSE3(x: ArrayLike) -> Array:
    """The tangent operator of `ExpSE3`."""
    shift, turn = _halves(x)
    # It is the mean of exp(-s ad x) for s from 0 to 1, which has no singular case. Gauss points
    # give that to round-off when there are a dozen more of them than radians.
    points, weights = np.polynomial.legendre.leggauss(12 + int(norm(turn)))
    tangent = np.zeros((6, 6))
    for part, weight in zip((points + 1) / 2, weights / 2, strict=True):
        back = ExpSE3(-part * np.concatenate([shift, turn]))
        rotation = HT2rotationMatrix(back)
        tangent += weight * _blocks(rotation, Skew(HT2translation(back)) @ rotation, rotation)
    return tangent


def TExpSE3Inv(x: ArrayLike) -> Array:
    """The inverse of `TExpSE3`."""
    return np.linalg.inv(TExpSE3(x))


def ExpR3xSO3(x: ArrayLike) -> Array:
    """The `R3xSO3Matrix` of a motion vector."""
    shift, turn = _halves(x)
    return R3xSO3Matrix(shift, ExpSO3(turn))


def TExpR3xSO3(x: ArrayLike) -> Array:
    """The tangent operator of `ExpR3xSO3`."""
    return _blocks(np.eye(3), np.zeros((3, 3)), TExpSO3(_halves(x)[1]))


def TExpR3xSO3Inv(x: ArrayLike) -> Array:
    """The inverse of `TExpR3xSO3`."""
    return np.linalg.inv(TExpR3xSO3(x))


def CompositionRuleForEulerParameters(q: ArrayLike, p: ArrayLike) -> Array:
    """The quaternion product q p."""
    return p[0] * np.asarray(q) + _rotations.EulerParameters2GLocal(q).T @ np.asarray(p[1:]) / 2


def CompositionRuleForRotationVectors(v0: ArrayLike, Omega: ArrayLike) -> Array:
    """The rotation v0 followed by the local rotation Omega, with an angle of up to 2 pi."""
    product = CompositionRuleForEulerParameters(ExpS3(v0), ExpS3(Omega))
    angle = 2 * atan2(norm(product[1:]), product[0])
    return angle * ComputeRotationAxisFromRotationVector(product[1:])


def CompositionRuleRotXYZAnglesRotationVector(alpha0: ArrayLike, Omega: ArrayLike) -> Array:
    """The Tait-Bryan angles alpha0 after the local rotation Omega."""
    return _angles.RotationMatrix2RotXYZ(RotXYZ2RotationMatrix(alpha0) @ ExpSO3(Omega))


def _screwed_position(position: ArrayLike, rotation: Array, motion: ArrayLike) -> Array:
    return position + rotation @ HT2translation(ExpSE3(motion))


def CompositionRuleDirectProductR3AndS3(q0: ArrayLike, incrementalMotionVector: ArrayLike) -> Array:
    """Position and Euler parameters after a global shift and a local rotation."""
    shift, turn = _halves(incrementalMotionVector)
    return np.concatenate([q0[:3] + shift, CompositionRuleForEulerParameters(q0[3:], ExpS3(turn))])


def CompositionRuleSemiDirectProductR3AndS3(
    q0: ArrayLike, incrementalMotionVector: ArrayLike
) -> Array:
    """Position and Euler parameters after a screw motion in the body's frame."""
    moved = CompositionRuleDirectProductR3AndS3(q0, incrementalMotionVector)
    moved[:3] = _screwed_position(
        q0[:3], EulerParameters2RotationMatrix(q0[3:]), incrementalMotionVector
    )
    return moved


def CompositionRuleDirectProductR3AndR3RotVec(
    q0: ArrayLike, incrementalMotionVector: ArrayLike
) -> Array:
    """Position and rotation vector after a global shift and a local rotation."""
    shift, turn = _halves(incrementalMotionVector)
    return np.concatenate([q0[:3] + shift, CompositionRuleForRotationVectors(q0[3:], turn)])


def CompositionRuleSemiDirectProductR3AndR3RotVec(
    q0: ArrayLike, incrementalMotionVector: ArrayLike
) -> Array:
    """Position and rotation vector after a screw motion in the body's frame."""
    moved = CompositionRuleDirectProductR3AndR3RotVec(q0, incrementalMotionVector)
    moved[:3] = _screwed_position(q0[:3], ExpSO3(q0[3:]), incrementalMotionVector)
    return moved


def CompositionRuleDirectProductR3AndR3RotXYZAngles(
    q0: ArrayLike, incrementalMotionVector: ArrayLike
) -> Array:
    """Position and Tait-Bryan angles after a global shift and a local rotation."""
    shift, turn = _halves(incrementalMotionVector)
    return np.concatenate([q0[:3] + shift, CompositionRuleRotXYZAnglesRotationVector(q0[3:], turn)])


def CompositionRuleSemiDirectProductR3AndR3RotXYZAngles(
    q0: ArrayLike, incrementalMotionVector: ArrayLike
) -> Array:
    """Position and Tait-Bryan angles after a screw motion in the body's frame."""
    moved = CompositionRuleDirectProductR3AndR3RotXYZAngles(q0, incrementalMotionVector)
    moved[:3] = _screwed_position(q0[:3], RotXYZ2RotationMatrix(q0[3:]), incrementalMotionVector)
    return moved
