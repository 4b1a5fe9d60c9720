"""Exudyn's sensors.

Scripts read them through pivotry._system.outputs. In the engine's model, which is what the window
shows, each becomes the sensor that comes nearest.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from pivotry._system import tables
from pivotry._system.entry import Entry, Native, Values
from pivotry._system.kinds.exudyn_kind import ZERO_3, ExudynKind
from pivotry._system.outputs import of_couplers
from pivotry.enums import OutputVariableType

if TYPE_CHECKING:
    from pivotry._system.store import Store

_FILE: Values = {"writeToFile": True, "fileName": ""}
_VARIABLE: Values = _FILE | {"outputVariableType": OutputVariableType._None, "storeInternal": False}

_NEAREST_OF_MOTION = {
    "Coordinates_t": "Velocity",
    "VelocityLocal": "Velocity",
    "Coordinates_tt": "Acceleration",
    "AccelerationLocal": "Acceleration",
    "RotationMatrix": "Rotation",
    "AngularAccelerationLocal": "AngularAcceleration",
}
_NEAREST_OF_PAIR = {
    "DisplacementLocal": "Displacement",
    "VelocityLocal": "Velocity",
    "AngularVelocityLocal": "AngularVelocity",
    "Position": "Displacement",
    "ConstraintEquation": "Displacement",
}
_OF_POINT = ("Position", "Velocity", "Acceleration")
_OF_BEAM = (
    "ForceLocal",
    "TorqueLocal",
    "Stress",
    "PeakTension",
    "PeakBendingMoment",
    "PeakStress",
    "PotentialEnergy",
)
_TURNING_TYPES = ("Rigid", "Rotor", "Slider", "Beam", "Cable", "Slope")


class _Sensor(ExudynKind):
    list_name = "sensor"
    converted = frozenset({"outputVariableType", "output"})

    def is_remembered(self, entry: Entry) -> bool:
        return True

    def _output(self, entry: Entry, nearest: dict[str, str]) -> str | None:
        name = entry.values["outputVariableType"].name
        name = nearest.get(name, name)
        return name if name in tables.rows_of(self.engine_type)["output"].choices else None


class _MotionSensor(_Sensor):
    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        key = next(iter(self.parameters))
        engine_type = store.referred(entry, key).kind.engine_type
        output = self._output(entry, _NEAREST_OF_MOTION)
        if engine_type not in tables.FLEXIBLE_TYPES and output in _OF_BEAM:
            output = output if key == "markerNumber" else None
        can_turn = engine_type == "Ground" or any(word in engine_type for word in _TURNING_TYPES)
        is_offered = can_turn or output in _OF_POINT or output in _OF_BEAM
        native.values["output"] = output if is_offered else None
        if engine_type == "NodeData":
            native.type, native.values = "SensorFunction", {}


class SensorNode(_MotionSensor):
    engine_type = "SensorNode"
    parameters = {"nodeNumber": -1} | _VARIABLE


class SensorBody(_MotionSensor):
    engine_type = "SensorBody"
    parameters = {"bodyNumber": -1, "localPosition": ZERO_3} | _VARIABLE


class SensorMarker(_MotionSensor):
    engine_type = "SensorMarker"
    parameters = {"markerNumber": -1} | _VARIABLE


class SensorObject(_Sensor):
    engine_type = "SensorObject"
    parameters = {"objectNumber": -1} | _VARIABLE

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        watched = store.referred(entry, "objectNumber").kind.engine_type
        output = self._output(entry, _NEAREST_OF_PAIR)
        if tables.engine_types()[watched].category == "body":
            native.type, native.values = "SensorBody", {"body": native.values["object"]}
        elif watched == "Coupler":
            native.values["output"] = self._output(entry, of_couplers.ENGINE_NAMES)
        elif watched.startswith("Coordinate") and output not in ("Displacement", "Velocity"):
            native.values["output"] = "Force"
        else:
            native.values["output"] = output


class SensorLoad(_Sensor):
    engine_type = "SensorLoad"
    parameters = {"loadNumber": -1} | _FILE | {"storeInternal": False}


class SensorUserFunction(_Sensor):
    engine_type = "SensorFunction"
    parameters: ClassVar[Values] = (
        {"sensorNumbers": [], "factors": []}
        | _FILE
        | {"sensorUserFunction": 0, "storeInternal": False}
    )
