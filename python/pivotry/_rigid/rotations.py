"""Rotation matrices, Euler parameters (scalar first) and rotation vectors.

A G matrix maps the rates of rotation parameters to the angular velocity: in the global frame, or
for GLocal in the body's.
"""

from math import atan2, cos, sin

import numpy as np

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry._rigid.vectors import Skew

eulerParameters0 = [1.0, 0.0, 0.0, 0.0]

_ROUND_OFF = 1e-14


def RotationMatrixX(angleRad: float) -> Array:
    """The rotation about the x axis."""
    c, s = np.cos(angleRad), np.sin(angleRad)
    return np.array([[1, 0, 0], [0, c, -s], [0, s, c]])


def RotationMatrixY(angleRad: float) -> Array:
    """The rotation about the y axis."""
    c, s = np.cos(angleRad), np.sin(angleRad)
    return np.array([[c, 0, s], [0, 1, 0], [-s, 0, c]])


def RotationMatrixZ(angleRad: float) -> Array:
    """The rotation about the z axis."""
    c, s = np.cos(angleRad), np.sin(angleRad)
    return np.array([[c, -s, 0], [s, c, 0], [0, 0, 1]])


def RotationMatrix2D(angleRad: float) -> Array:
    """The 2 x 2 rotation in the plane."""
    c, s = np.cos(angleRad), np.sin(angleRad)
    return np.array([[c, -s], [s, c]])


def EulerParameters2G(eulerParameters: ArrayLike) -> Array:
    """The 3 x 4 global G matrix."""
    w, x, y, z = eulerParameters
    return 2.0 * np.array([[-x, w, -z, y], [-y, z, w, -x], [-z, -y, x, w]])


def EulerParameters2GLocal(eulerParameters: ArrayLike) -> Array:
    """The 3 x 4 local G matrix."""
    w, x, y, z = eulerParameters
    return 2.0 * np.array([[-x, w, z, -y], [-y, -z, w, x], [-z, y, -x, w]])


def EulerParameters2RotationMatrix(eulerParameters: ArrayLike) -> Array:
    """The rotation matrix of Euler parameters of unit length."""
    w, x, y, z = eulerParameters
    skew = Skew([x, y, z])
    return np.eye(3) + 2.0 * (w * skew + skew @ skew)


def RotationMatrix2EulerParameters(rotationMatrix: ArrayLike) -> Array:
    """Euler parameters of unit length, the first of which is not negative.

    A half turn has two such sets. It gets the one whose largest entry is positive.
    """
    a = shaped(rotationMatrix, (3, 3), "rotationMatrix")
    trace = np.trace(a)
    # This is 4 p pᵀ. Each row is a multiple of p, and the largest is the best conditioned.
    products = np.empty((4, 4))
    products[0, 0] = 1 + trace
    products[0, 1:] = products[1:, 0] = a[2, 1] - a[1, 2], a[0, 2] - a[2, 0], a[1, 0] - a[0, 1]
    products[1:, 1:] = a + a.T + (1 - trace) * np.eye(3)
    row = products[np.argmax(products.diagonal())]
    if row[0] < -_ROUND_OFF:
        row = -row
    row[0] = abs(row[0])
    return row / np.linalg.norm(row)


def AngularVelocity2EulerParameters_t(
    angularVelocity: ArrayLike, eulerParameters: ArrayLike
) -> Array:
    """The rates of the Euler parameters for a global angular velocity."""
    return 0.25 * EulerParameters2G(eulerParameters).T @ np.asarray(angularVelocity)


def _versine_ratio(angle: float) -> float:
    """(1 - cos a) / a², without cancellation."""
    return 0.5 * float(np.sinc(angle / (2 * np.pi))) ** 2


def _sine_defect_ratio(angle: float) -> float:
    """(a - sin a) / a³, without cancellation."""
    if abs(angle) < 0.1:
        square = angle * angle
        return 1 / 6 - square / 120 + square**2 / 5040 - square**3 / 362880
    return (angle - sin(angle)) / angle**3


def RotationVector2RotationMatrix(rotationVector: ArrayLike) -> Array:
    """The rotation about the vector, by its length."""
    angle = float(np.linalg.norm(rotationVector))
    if angle == 0:
        return np.eye(3)
    skew = Skew(rotationVector) / angle
    return np.eye(3) + sin(angle) * skew + (1 - cos(angle)) * skew @ skew


def RotationMatrix2RotationVector(rotationMatrix: ArrayLike) -> Array:
    """Axis times angle, for the angle between 0 and pi."""
    parameters = RotationMatrix2EulerParameters(rotationMatrix)
    angle = 2 * atan2(np.linalg.norm(parameters[1:]), parameters[0])
    return angle * ComputeRotationAxisFromRotationVector(parameters[1:])


def ComputeRotationAxisFromRotationVector(rotationVector: ArrayLike) -> Array:
    """The unit axis, or zero for no rotation."""
    vector = shaped(rotationVector, (3,), "rotationVector")
    angle = np.linalg.norm(vector)
    return vector / angle if angle > 0 else vector


def mean_rotation(rotation_vector: ArrayLike) -> Array:
    """The mean of the rotation matrices on the way from none to this rotation.

    It maps the vector's rate to the global angular velocity, and a twist to its translation.
    """
    angle = float(np.linalg.norm(rotation_vector))
    skew = Skew(rotation_vector)
    return np.eye(3) + _versine_ratio(angle) * skew + _sine_defect_ratio(angle) * skew @ skew


def RotationVector2G(rotationVector: ArrayLike) -> Array:
    """The global G matrix of a NodeRigidBodyRotVecLG, whose rates are local angular velocities."""
    return RotationVector2RotationMatrix(rotationVector)


def RotationVector2GLocal(eulerParameters: ArrayLike) -> Array:
    """The local G matrix of a NodeRigidBodyRotVecLG, which is the same for every rotation."""
    return np.eye(3)
