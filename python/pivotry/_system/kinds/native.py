"""The engine's own item types, straight from its tables."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from pivotry._system import tables
from pivotry._system.entry import Array, Entry, Native, Values
from pivotry._system.frames import Pose
from pivotry._system.kinds import fields
from pivotry._system.kinds.kind import ENGINE_NAMES, RENAMED, Kind
from pivotry._system.node_start import Form, NodeStart
from pivotry.enums import OutputVariableType
from pivotry.rigidBodyUtilities import (
    AngularVelocity2EulerParameters_t,
    RotationMatrix2EulerParameters,
    RotXYZ2RotationMatrix,
)

if TYPE_CHECKING:
    from pivotry._system.store import Store

_FORMS = {
    "Node1D": Form.ONE_COORDINATE,
    "NodePoint2D": Form.POINT_2D,
    "NodePoint2DSlope1": Form.SLOPE_2D,
    "NodePoint": Form.POINT,
    "NodeRigidBody2D": Form.RIGID_2D,
    "NodeRigidBody": Form.QUATERNION,
}

# How scripts record a sensor. The engine's own are stored, unless they are told otherwise.
_RECORDING = {"storeInternal": True, "writeToFile": True, "fileName": ""}


class NativeKind(Kind):
    """Its values are those that were set. Exudyn's names for the same things work too."""

    def __init__(self, engine_type: str) -> None:
        self.name = self.engine_type = engine_type
        self.list_name = tables.LIST_OF_CATEGORY[tables.engine_types()[engine_type].category]
        self._rows = tables.rows_of(engine_type)
        self._recording = _RECORDING if self.list_name == "sensor" else {}

    def defaults(self) -> Values:
        return dict(self._recording)

    def assigned(self, key: str, value: Any) -> Values:
        if key in self._recording:
            return {key: fields.conform(key, self._recording[key], value)}
        if key == "markerNumbers" and "marker0" in self._rows:
            first, second = fields.conform(key, [-1, -1], value)
            return {"marker0": first, "marker1": second}
        if isinstance(value, OutputVariableType):
            value = value.name
        return self.row_value(self._row_name(key), value)

    def get(self, entry: Entry, key: str) -> Any:
        if key in self._recording:
            return entry.values[key]
        if key == "markerNumbers" and "marker0" in self._rows:
            return [self.present_row(entry, "marker0"), self.present_row(entry, "marker1")]
        value = self.present_row(entry, self._row_name(key))
        if key == "outputVariableType":
            return OutputVariableType.__members__.get(value, OutputVariableType._None)
        return value

    def keys(self, entry: Entry) -> Iterable[str]:
        return [*self._rows, *self._recording]

    def translate(self, entry: Entry, store: Store) -> Native:
        values = {key: value for key, value in entry.values.items() if key in self._rows}
        if entry.start is not None:
            values |= store.moving_start(entry).engine_values()
        return Native(self.engine_type, values)

    def local_pose(self, entry: Entry, store: Store) -> Pose:
        prefix = "local" if self.list_name == "marker" else "reference"
        position, angles = (
            store.numbers(entry.values.get(prefix + part) or [0, 0, 0])
            for part in ("Position", "Rotation")
        )
        return Pose.of_angles(position, angles)

    def start(self, entry: Entry, store: Store) -> NodeStart | None:
        form = _FORMS.get(self.engine_type)
        if form is None:
            return None

        def numbers(*keys: str) -> Array:
            parts = [store.numbers(self.get(entry, key)) for key in keys if key in self._rows]
            return np.hstack(parts)

        reference = numbers(
            "referenceCoordinate", "referencePosition", "referenceRotation", "referenceSlope"
        )
        rates = numbers("initialVelocity", "initialAngularVelocity", "initialSlopeRate")
        if form == Form.QUATERNION:
            parameters = RotationMatrix2EulerParameters(RotXYZ2RotationMatrix(reference[3:]))
            parameters *= -1 if parameters[0] < 0 else 1
            reference = np.hstack([reference[:3], parameters])
            rates = np.hstack([rates[:3], AngularVelocity2EulerParameters_t(rates[3:], parameters)])
        return NodeStart(form, reference, np.zeros(len(reference)), rates)

    def _row_name(self, key: str) -> str:
        renamed = RENAMED.get(key, key)
        for name in (key, ENGINE_NAMES.get(renamed, renamed), self._point_name(key)):
            if name in self._rows:
                return name
        raise self.unknown(key, [*self._rows, *self._recording])

    def _point_name(self, key: str) -> str:
        if not self.engine_type.startswith("NodePoint") or "referenceSlope" in self._rows:
            return key
        names = {
            "referenceCoordinates": "referencePosition",
            "initialVelocities": "initialVelocity",
        }
        return names.get(key, key)
