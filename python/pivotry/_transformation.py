"""The class `HT`: a rotation and a translation."""

from __future__ import annotations

from typing import Any

import numpy as np

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry._rigid import angles, homogeneous, rotations
from pivotry.errors import ArgumentError, ModelError

_UNIT_LENGTH_TOLERANCE = 1e-6


def _matrix_of_euler_parameters(value: ArrayLike) -> Array:
    parameters = shaped(value, (4,), "eulerParameters")
    if abs(np.linalg.norm(parameters) - 1) > _UNIT_LENGTH_TOLERANCE:
        raise ModelError(f"The eulerParameters of an HT must have length 1, unlike {value!r}.")
    return rotations.EulerParameters2RotationMatrix(parameters)


class HT:
    """A homogeneous transformation. `np.array(ht)` and `ht.HT44()` give its 4 x 4 matrix.

    The first argument may also be a 4 x 4 matrix or another HT. The `Set*` methods return the
    transformation itself, so that they can be chained.
    """

    def __init__(
        self,
        rotation: ArrayLike = None,
        translation: ArrayLike = None,
        eulerParameters: ArrayLike = None,
        Rxyz: ArrayLike = None,
        rotationVector: ArrayLike = None,
    ) -> None:
        self._matrix: Array = np.eye(4)
        if np.shape(rotation) == (4, 4) and translation is None:
            whole = shaped(rotation, (4, 4), "The matrix of an HT")
            rotation, translation = whole[:3, :3], whole[:3, 3]
        self.Set(rotation, translation, eulerParameters, Rxyz, rotationVector)

    @property
    def rotation(self) -> Array:
        """A copy of the 3 x 3 rotation matrix."""
        return self._matrix[:3, :3].copy()

    @rotation.setter
    def rotation(self, value: ArrayLike) -> None:
        self._matrix[:3, :3] = shaped(value, (3, 3), "The rotation of an HT")

    @property
    def translation(self) -> Array:
        """A copy of the translation."""
        return self._matrix[:3, 3].copy()

    @translation.setter
    def translation(self, value: ArrayLike) -> None:
        self._matrix[:3, 3] = shaped(value, (3,), "The translation of an HT")

    def Set(
        self,
        rotation: ArrayLike = None,
        translation: ArrayLike = None,
        eulerParameters: ArrayLike = None,
        Rxyz: ArrayLike = None,
        rotationVector: ArrayLike = None,
    ) -> HT:
        """Replaces the parts that are given."""
        if sum(form is not None for form in (rotation, eulerParameters, Rxyz, rotationVector)) > 1:
            raise ArgumentError(
                "An HT takes only one of rotation, eulerParameters, Rxyz and rotationVector."
            )
        if eulerParameters is not None:
            rotation = _matrix_of_euler_parameters(eulerParameters)
        elif Rxyz is not None:
            rotation = angles.RotXYZ2RotationMatrix(shaped(Rxyz, (3,), "Rxyz"))
        elif rotationVector is not None:
            vector = shaped(rotationVector, (3,), "rotationVector")
            rotation = rotations.RotationVector2RotationMatrix(vector)
        self._matrix = homogeneous.HomogeneousTransformation(
            self.rotation if rotation is None else rotation,
            self.translation if translation is None else translation,
        )
        return self

    def SetIdentity(self) -> HT:
        """Becomes the identity."""
        return self.Set(np.eye(3), np.zeros(3))

    def SetTranslation(self, translation: ArrayLike) -> HT:
        """Becomes a pure translation."""
        return self.Set(np.eye(3), translation)

    def SetRotationX(self, angle: float) -> HT:
        """Becomes a pure rotation about x."""
        return self.Set(rotations.RotationMatrixX(angle), np.zeros(3))

    def SetRotationY(self, angle: float) -> HT:
        """Becomes a pure rotation about y."""
        return self.Set(rotations.RotationMatrixY(angle), np.zeros(3))

    def SetRotationZ(self, angle: float) -> HT:
        """Becomes a pure rotation about z."""
        return self.Set(rotations.RotationMatrixZ(angle), np.zeros(3))

    def SetRotationAxis(self, axis: ArrayLike, angle: float) -> HT:
        """Becomes a pure rotation about an axis of any length."""
        direction = rotations.ComputeRotationAxisFromRotationVector(axis)
        if not direction.any():
            raise ModelError("The axis of SetRotationAxis must not be zero.")
        return self.Set(rotationVector=angle * direction, translation=np.zeros(3))

    def SetCoordinatesEP(self, coordinates: ArrayLike) -> HT:
        """Takes the seven coordinates of a NodeRigidBodyEP."""
        values = shaped(coordinates, (7,), "coordinates")
        return self.Set(translation=values[:3], eulerParameters=values[3:])

    def SetCoordinatesRxyz(self, coordinates: ArrayLike) -> HT:
        """Takes the six coordinates of a NodeRigidBodyRxyz."""
        values = shaped(coordinates, (6,), "coordinates")
        return self.Set(translation=values[:3], Rxyz=values[3:])

    def SetCoordinatesRotationVector(self, coordinates: ArrayLike) -> HT:
        """Takes the six coordinates of a NodeRigidBodyRotVecLG."""
        values = shaped(coordinates, (6,), "coordinates")
        return self.Set(translation=values[:3], rotationVector=values[3:])

    def SetExpR3xSO3(self, vector: ArrayLike) -> HT:
        """Takes a translation followed by a rotation vector."""
        return self.SetCoordinatesRotationVector(vector)

    def SetExpSE3(self, vector: ArrayLike) -> HT:
        """Becomes the screw motion of the twist [velocity, angular velocity] over unit time."""
        velocity, turn = shaped(vector, (6,), "vector").reshape(2, 3)
        translation = rotations.mean_rotation(turn) @ velocity
        return self.Set(translation=translation, rotationVector=turn)

    def Get(self) -> list[Array]:
        """[rotation, translation]."""
        return [self.rotation, self.translation]

    def HT44(self) -> Array:
        """A copy of the 4 x 4 matrix."""
        return self._matrix.copy()

    def GetEP(self) -> Array:
        """The rotation as Euler parameters."""
        return rotations.RotationMatrix2EulerParameters(self.rotation)

    def GetRxyz(self) -> Array:
        """The rotation as Tait-Bryan angles."""
        return angles.RotationMatrix2RotXYZ(self.rotation)

    def GetRotationVector(self) -> Array:
        """The rotation as axis times angle."""
        return rotations.RotationMatrix2RotationVector(self.rotation)

    def GetCoordinatesEP(self) -> Array:
        """The seven coordinates of a NodeRigidBodyEP."""
        return np.concatenate([self.translation, self.GetEP()])

    def GetCoordinatesRxyz(self) -> Array:
        """The six coordinates of a NodeRigidBodyRxyz."""
        return np.concatenate([self.translation, self.GetRxyz()])

    def GetCoordinatesRotationVector(self) -> Array:
        """The six coordinates of a NodeRigidBodyRotVecLG."""
        return np.concatenate([self.translation, self.GetRotationVector()])

    def LogR3xSO3(self) -> Array:
        """The inverse of `SetExpR3xSO3`."""
        return self.GetCoordinatesRotationVector()

    def LogSE3(self) -> Array:
        """The inverse of `SetExpSE3`."""
        turn = self.GetRotationVector()
        velocity = np.linalg.solve(rotations.mean_rotation(turn), self.translation)
        return np.concatenate([velocity, turn])

    def RotationAngle(self) -> float:
        """The angle of the rotation, from 0 to pi."""
        return float(np.linalg.norm(self.GetRotationVector()))

    def RotationAxis(self, raiseError: bool = True) -> Array:
        """The unit axis of the rotation."""
        axis = rotations.ComputeRotationAxisFromRotationVector(self.GetRotationVector())
        if raiseError and not axis.any():
            raise ModelError("This HT has no rotation and so no axis. raiseError=False gives zero.")
        return axis

    def HasNoRotation(self) -> bool:
        """Whether the rotation is exactly the unit matrix."""
        return np.array_equal(self.rotation, np.eye(3))

    def Inverse(self) -> HT:
        """The transformation that undoes this one."""
        return HT(homogeneous.InverseHT(self._matrix))

    def Invert(self) -> None:
        """Becomes its own inverse."""
        self._matrix = homogeneous.InverseHT(self._matrix)

    def Relative(self, other: HT) -> HT:
        """The frame `other`, seen from this one."""
        return self.Inverse() * other

    def InterpolateSO3(self, other: HT, factor: float) -> HT:
        """Part of the way to `other`, on a straight line and turning about a fixed axis."""
        return self * HT().SetExpR3xSO3(factor * self.Relative(other).LogR3xSO3())

    def InterpolateSE3(self, other: HT, factor: float) -> HT:
        """Part of the way to `other`, on a screw."""
        return self * HT().SetExpSE3(factor * self.Relative(other).LogSE3())

    def RotateVector(self, vector: ArrayLike) -> Array:
        """The vector rotated, and not translated."""
        return self.rotation @ shaped(vector, (3,), "vector")

    def RotateVectorTransposed(self, vector: ArrayLike) -> Array:
        """The vector rotated back."""
        return self.rotation.T @ shaped(vector, (3,), "vector")

    def __mul__(self, other: Any) -> Any:
        """The composition with another HT, or the image of a point."""
        if isinstance(other, HT):
            return self @ other
        return self.RotateVector(other) + self.translation

    def __matmul__(self, other: Any) -> Any:
        product = self._matrix @ np.asarray(other)
        return HT(product) if isinstance(other, HT) else product

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HT) and np.array_equal(self._matrix, other._matrix)

    def __getitem__(self, key: Any) -> Any:
        return self.HT44()[key]

    def __setitem__(self, key: Any, value: ArrayLike) -> None:
        changed = self.HT44()
        changed[key] = value
        if not np.array_equal(changed[3], [0, 0, 0, 1]):
            raise ModelError("The last row of an HT must stay [0, 0, 0, 1].")
        self._matrix = changed

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self._matrix, dtype=dtype)

    def __copy__(self) -> HT:
        return HT(self)

    def __repr__(self) -> str:
        return f"HT(rotation={self.rotation.tolist()}, translation={self.translation.tolist()})"
