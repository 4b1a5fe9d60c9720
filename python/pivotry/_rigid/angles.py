"""Tait-Bryan angles (A = Ax Ay Az) and ZYZ Euler angles."""

from math import atan2, cos, hypot, sin

import numpy as np

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry._rigid.rotations import RotationMatrixX, RotationMatrixY, RotationMatrixZ

# Below this, the first and the last axis count as one, and the first angle is taken as zero.
_GIMBAL_LOCK = 1e-14


def RotXYZ2RotationMatrix(rot: ArrayLike) -> Array:
    """The rotation about x, then the new y, then the new z."""
    return RotationMatrixX(rot[0]) @ RotationMatrixY(rot[1]) @ RotationMatrixZ(rot[2])


def RotationMatrix2RotXYZ(rotationMatrix: ArrayLike) -> Array:
    """Tait-Bryan angles, with the second between -pi/2 and pi/2."""
    a = shaped(rotationMatrix, (3, 3), "rotationMatrix")
    cos_y = hypot(a[1, 2], a[2, 2])
    x = atan2(-a[1, 2], a[2, 2]) if cos_y > _GIMBAL_LOCK else 0.0
    # Taking z from what x leaves over keeps the three consistent near the singularity.
    rest = RotationMatrixX(-x) @ a
    return np.array([x, atan2(a[0, 2], cos_y), atan2(rest[1, 0], rest[1, 1])])


def RotXYZ2G(rot: ArrayLike) -> Array:
    """The matrix that maps the angles' rates to the global angular velocity."""
    cx, sx, cy, sy = cos(rot[0]), sin(rot[0]), cos(rot[1]), sin(rot[1])
    return np.array([[1, 0, sy], [0, cx, -sx * cy], [0, sx, cx * cy]])


def RotXYZ2G_t(rot: ArrayLike, rot_t: ArrayLike) -> Array:
    """The time derivative of `RotXYZ2G`."""
    cx, sx, cy, sy = cos(rot[0]), sin(rot[0]), cos(rot[1]), sin(rot[1])
    by_x = np.array([[0, 0, 0], [0, -sx, -cx * cy], [0, cx, -sx * cy]])
    by_y = np.array([[0, 0, cy], [0, 0, sx * sy], [0, 0, -cx * sy]])
    return by_x * rot_t[0] + by_y * rot_t[1]


def RotXYZ2GLocal(rot: ArrayLike) -> Array:
    """The matrix that maps the angles' rates to the angular velocity in the body's frame."""
    cy, sy, cz, sz = cos(rot[1]), sin(rot[1]), cos(rot[2]), sin(rot[2])
    return np.array([[cy * cz, sz, 0], [-cy * sz, cz, 0], [sy, 0, 1]])


def RotXYZ2GLocal_t(rot: ArrayLike, rot_t: ArrayLike) -> Array:
    """The time derivative of `RotXYZ2GLocal`."""
    cy, sy, cz, sz = cos(rot[1]), sin(rot[1]), cos(rot[2]), sin(rot[2])
    by_y = np.array([[-sy * cz, 0, 0], [sy * sz, 0, 0], [cy, 0, 0]])
    by_z = np.array([[-cy * sz, cz, 0], [-cy * cz, -sz, 0], [0, 0, 0]])
    return by_y * rot_t[1] + by_z * rot_t[2]


def AngularVelocity2RotXYZ_t(angularVelocity: ArrayLike, rotation: ArrayLike) -> Array:
    """The angles' rates for a global angular velocity."""
    return np.linalg.solve(RotXYZ2G(rotation), shaped(angularVelocity, (3,), "angularVelocity"))


def RotXYZ2EulerParameters(alpha: ArrayLike) -> Array:
    """The Euler parameters of Tait-Bryan angles. They are continuous in the angles."""
    half = shaped(alpha, (3,), "alpha") / 2
    cx, cy, cz = np.cos(half)
    sx, sy, sz = np.sin(half)
    return np.array(
        [
            cx * cy * cz - sx * sy * sz,
            sx * cy * cz + cx * sy * sz,
            cx * sy * cz - sx * cy * sz,
            cx * cy * sz + sx * sy * cz,
        ]
    )


def RotationMatrix2RotZYZ(rotationMatrix: ArrayLike, flip: bool) -> Array:
    """The angles of A = Az Ay Az. With `flip`, the solution whose second angle is negative."""
    a = shaped(rotationMatrix, (3, 3), "rotationMatrix")
    sign = -1 if flip else 1
    is_locked = hypot(a[0, 2], a[1, 2]) <= _GIMBAL_LOCK
    first = 0.0 if is_locked else atan2(sign * a[1, 2], sign * a[0, 2])
    rest = RotationMatrixZ(-first) @ a
    return np.array([first, atan2(rest[0, 2], rest[2, 2]), atan2(rest[1, 0], rest[1, 1])])
