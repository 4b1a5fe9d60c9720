"""Exudyn's nodes."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from pivotry._system.entry import Entry, Native, Values
from pivotry._system.frames import Pose
from pivotry._system.kinds.exudyn_kind import GLYPH, ZERO_3, ExudynKind
from pivotry._system.node_start import Form, NodeStart
from pivotry.errors import ModelError

if TYPE_CHECKING:
    from pivotry._system.store import Store


def _coordinates(count: int) -> Values:
    keys = ("referenceCoordinates", "initialCoordinates", "initialVelocities")
    return {key: [0.0] * count for key in keys}


class _Node(ExudynKind):
    list_name = "node"
    looks = GLYPH
    converted = frozenset(
        {
            "referenceCoordinate",
            "referencePosition",
            "referenceRotation",
            "referenceSlope",
            "initialVelocity",
            "initialSlopeRate",
            "initialAngularVelocity",
        }
    )


class _MovingNode(_Node):
    form: ClassVar[Form]

    def start(self, entry: Entry, store: Store) -> NodeStart:
        return NodeStart(self.form, *(entry.values[key] for key in _coordinates(0)))

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        native.values |= store.moving_start(entry).engine_values()

    def is_remembered(self, entry: Entry) -> bool:
        is_displaced = entry.start is not None or entry.values["initialCoordinates"].any()
        if self.form == Form.QUATERNION:  # The engine keeps no sign.
            return bool(is_displaced or entry.values["referenceCoordinates"][3] < 1e-6)
        return bool(is_displaced) or self.form in (Form.ANGLES, Form.ROTATION_VECTOR)


class NodePoint(_MovingNode):
    engine_type = "NodePoint"
    aliases = ("Point",)
    form = Form.POINT
    parameters = _coordinates(3)


class NodePoint2D(_MovingNode):
    engine_type = "NodePoint2D"
    aliases = ("Point2D",)
    form = Form.POINT_2D
    parameters = _coordinates(2)


class NodePoint2DSlope1(_MovingNode):
    engine_type = "NodePoint2DSlope1"
    aliases = ("Point2DS1",)
    form = Form.SLOPE_2D
    parameters = _coordinates(4) | {"referenceCoordinates": [0.0, 0.0, 1.0, 0.0]}


class Node1D(_MovingNode):
    engine_type = "Node1D"
    form = Form.ONE_COORDINATE
    parameters = _coordinates(1)


class NodeRigidBody2D(_MovingNode):
    engine_type = "NodeRigidBody2D"
    aliases = ("Rigid2D",)
    form = Form.RIGID_2D
    parameters = _coordinates(3)


class NodeRigidBodyEP(_MovingNode):
    engine_type = "NodeRigidBody"
    aliases = ("RigidEP",)
    form = Form.QUATERNION
    parameters = _coordinates(7) | {"addConstraintEquation": True}


class NodeRigidBodyRxyz(_MovingNode):
    engine_type = "NodeRigidBody"
    aliases = ("RigidRxyz",)
    form = Form.ANGLES
    parameters = _coordinates(6)


class NodeRigidBodyRotVecLG(_MovingNode):
    engine_type = "NodeRigidBody"
    aliases = ("RigidRotVecLG",)
    form = Form.ROTATION_VECTOR
    parameters = _coordinates(6)


class NodePointGround(_Node):
    engine_type = "NodePointGround"
    aliases = ("PointGround",)
    parameters: ClassVar = {"referenceCoordinates": ZERO_3}

    def local_pose(self, entry: Entry, store: Store) -> Pose:
        return Pose(entry.values["referenceCoordinates"])

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        native.values["referencePosition"] = entry.values["referenceCoordinates"]


class NodeGenericData(_Node):
    engine_type = "NodeData"
    parameters: ClassVar = {"initialCoordinates": [], "numberOfDataCoordinates": 0}

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        count = entry.values["numberOfDataCoordinates"]
        if len(entry.values["initialCoordinates"]) != count:
            raise ModelError(
                f"initialCoordinates must have numberOfDataCoordinates = {count} numbers."
            )

    def is_remembered(self, entry: Entry) -> bool:
        return True
