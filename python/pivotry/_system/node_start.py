"""A node's coordinates as Exudyn counts them, and the pose and velocities that they stand for."""

import enum
from dataclasses import dataclass

import numpy as np

from pivotry._system.entry import Array, Values
from pivotry._system.frames import Pose, angles_of, padded
from pivotry.errors import ModelError
from pivotry.rigidBodyUtilities import (
    EulerParameters2G,
    EulerParameters2RotationMatrix,
    RotationMatrixZ,
    RotationVector2RotationMatrix,
    RotXYZ2G,
    RotXYZ2RotationMatrix,
)


class Form(enum.IntEnum):
    """In the order of NodeForm, in python/boundary/coordinate_layout.h."""

    ONE_COORDINATE = 0
    POINT_2D = 1
    POINT = 2
    RIGID_2D = 3
    ANGLES = 4
    ROTATION_VECTOR = 5
    QUATERNION = 6
    SLOPE_2D = 7


@dataclass
class NodeStart:
    form: Form
    reference: Array
    coordinates: Array  #: They count from the reference.
    velocities: Array

    @property
    def total(self) -> Array:
        return self.reference + self.coordinates

    def pose_at(self, total: Array) -> Pose:
        if self.form == Form.RIGID_2D:
            return Pose(padded(total[:2]), RotationMatrixZ(total[2]))
        if self.form == Form.SLOPE_2D:
            return Pose(padded(total[:2]), RotationMatrixZ(np.arctan2(total[3], total[2])))
        if self.form == Form.ANGLES:
            return Pose(total[:3], RotXYZ2RotationMatrix(total[3:]))
        if self.form == Form.ROTATION_VECTOR:
            return Pose(total[:3], RotationVector2RotationMatrix(total[3:]))
        if self.form == Form.QUATERNION:
            return Pose(total[:3], EulerParameters2RotationMatrix(_unit_quaternion(total[3:])))
        return Pose(padded(total))

    def engine_values(self) -> Values:
        """The parameters that make an engine's node start here."""
        total, rates = self.total, self.velocities
        if self.form == Form.ONE_COORDINATE:
            return {"referenceCoordinate": total[0], "initialVelocity": rates[0]}
        if self.form in (Form.POINT, Form.POINT_2D):
            return {"referencePosition": total.tolist(), "initialVelocity": rates.tolist()}
        if self.form == Form.RIGID_2D:
            return {
                "referencePosition": total[:2].tolist(),
                "referenceRotation": total[2],
                "initialVelocity": rates[:2].tolist(),
                "initialAngularVelocity": rates[2],
            }
        if self.form == Form.SLOPE_2D:
            return {
                "referencePosition": total[:2].tolist(),
                "referenceSlope": total[2:].tolist(),
                "initialVelocity": rates[:2].tolist(),
                "initialSlopeRate": rates[2:].tolist(),
            }
        rotation = self.pose_at(total).rotation
        is_angles = self.form == Form.ANGLES
        return {
            "referencePosition": total[:3].tolist(),
            "referenceRotation": total[3:].tolist() if is_angles else angles_of(rotation, "it"),
            "initialVelocity": rates[:3].tolist(),
            "initialAngularVelocity": self._angular_velocity(rotation).tolist(),
        }

    def _angular_velocity(self, rotation: Array) -> Array:
        if self.form == Form.ANGLES:
            return RotXYZ2G(self.total[3:]) @ self.velocities[3:]
        if self.form == Form.QUATERNION:
            return EulerParameters2G(_unit_quaternion(self.total[3:])) @ self.velocities[3:]
        return rotation @ self.velocities[3:]


def _unit_quaternion(parameters: Array) -> Array:
    length = np.linalg.norm(parameters)
    if not abs(length - 1) <= 1e-3:
        raise ModelError(
            f"its Euler parameters are {parameters.tolist()}, but their squares must sum to 1. "
            "Use [1, 0, 0, 0] for no rotation, or RotationMatrix2EulerParameters."
        )
    return parameters / length
