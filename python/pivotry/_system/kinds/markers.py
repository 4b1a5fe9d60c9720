"""Exudyn's markers. Its coordinates count from a node's reference, and the engine's from zero."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

import numpy as np

import _pivotry
from pivotry._system.entry import Entry, Native
from pivotry._system.frames import Pose, angles_of, padded
from pivotry._system.kinds.exudyn_kind import EYE_3, ZERO_3, ExudynKind
from pivotry._system.node_start import Form, NodeStart
from pivotry.errors import ModelError, NotSupportedError

if TYPE_CHECKING:
    from pivotry._system.store import Store

_MEASURES = {
    Form.ANGLES: "angle",
    Form.ROTATION_VECTOR: "rotationVectorOnOwnAxis",
    Form.QUATERNION: "quaternion",
}


class _Marker(ExudynKind):
    list_name = "marker"

    def local_pose(self, entry: Entry, store: Store) -> Pose:
        position = store.numbers(entry.values.get("localPosition", ZERO_3))
        return Pose(position, np.asarray(entry.values.get("localRotationMatrix", EYE_3)))


class _RigidMarker(_Marker):
    converted = frozenset({"localRotation"})
    transformation = ("localHT", "localPosition", "localRotationMatrix")

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        native.values["localRotation"] = angles_of(entry.values["localRotationMatrix"], "localHT")


class MarkerBodyMass(_Marker):
    engine_type = "MarkerBodyMass"
    parameters: ClassVar = {"bodyNumber": -1}

    def local_pose(self, entry: Entry, store: Store) -> Pose:
        body = store.referred(entry, "bodyNumber")
        return Pose(padded(store.numbers(body.values.get("centerOfMass", ZERO_3))))


class MarkerBodyPosition(_Marker):
    engine_type = "MarkerBodyPosition"
    parameters: ClassVar = {"bodyNumber": -1, "localPosition": ZERO_3}


class MarkerBodyRigid(_RigidMarker):
    engine_type = "MarkerBodyRigid"
    parameters: ClassVar = {"bodyNumber": -1, "localPosition": ZERO_3, "localRotationMatrix": EYE_3}


class MarkerNodePosition(_Marker):
    engine_type = "MarkerNodePosition"
    parameters: ClassVar = {"nodeNumber": -1}


class MarkerNodeRigid(_RigidMarker):
    engine_type = "MarkerNodeRigid"
    parameters: ClassVar = {"nodeNumber": -1, "localPosition": ZERO_3, "localRotationMatrix": EYE_3}

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        if entry.values["localPosition"].any():
            raise NotSupportedError("A MarkerNodeRigid off its node", "Use a MarkerBodyRigid.")
        super().complete(native, entry, store)


class MarkerNodeCoordinate(_Marker):
    engine_type = "MarkerNodeCoordinate"
    parameters: ClassVar = {"nodeNumber": -1, "coordinate": -1}
    converted = frozenset({"coordinate", "origin"})

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        node = store.referred(entry, "nodeNumber")
        start = store.start_of(node)
        index = entry.values["coordinate"]
        if start is None:
            native.values |= {"coordinate": 0, "origin": store.reference_pose(node).position[0]}
        elif not 0 <= index < len(start.reference):
            raise ModelError(
                f"coordinate is {index}, but the node '{node.name}' has the coordinates 0 to "
                f"{len(start.reference) - 1}."
            )
        elif index < 3 or start.form == Form.SLOPE_2D:
            native.values |= {"coordinate": index, "origin": start.reference[index]}
        else:
            _measure_rotation(native, start, index)

    def is_remembered(self, entry: Entry) -> bool:
        return bool(entry.values["coordinate"] >= 3)


def _measure_rotation(native: Native, start: NodeStart, index: int) -> None:
    native.type = "MarkerNodeRotation"
    native.values = {
        "node": native.values["node"],
        "measure": _MEASURES[start.form],
        "component": index - 3,
        "origin": start.reference[index],
    }
    if start.form == Form.ANGLES:
        native.values["near"] = start.total[index]
    if start.form == Form.QUATERNION:
        of_engine = _pivotry.quaternion_of(start.engine_values()["referenceRotation"])
        native.values["negated"] = bool(start.total[3:] @ of_engine < 0)


class MarkerNodeRotationCoordinate(_Marker):
    engine_type = "MarkerNodeRotation"
    parameters: ClassVar = {"nodeNumber": -1, "rotationCoordinate": -1}
    converted = frozenset({"measure", "component", "origin", "negated", "near"})

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        native.values["measure"] = "angleOnWorldAxis"
        native.values["component"] = entry.values["rotationCoordinate"]
