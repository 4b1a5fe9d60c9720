"""Exudyn's output variables of nodes, bodies, markers, loads and sensors."""

from collections.abc import Callable
from typing import Any

import numpy as np

from _pivotry import Probe
from pivotry._system import tables
from pivotry._system.entry import Entry
from pivotry._system.functions import blaming
from pivotry._system.kinds.native import NativeKind
from pivotry._system.layout import initial_data, is_data_node
from pivotry._system.node_start import Form
from pivotry._system.outputs import of_couplers, of_pairs
from pivotry._system.outputs.pair import Pair
from pivotry._system.outputs.readings import Reading, computed, shifted, transformation
from pivotry._system.session import Session
from pivotry._system.store import naming
from pivotry._transformation import HT
from pivotry.enums import ConfigurationType, OutputVariableType
from pivotry.errors import ModelError

_OF_FRAME = (
    "Position",
    "Velocity",
    "VelocityLocal",
    "Acceleration",
    "AccelerationLocal",
    "Rotation",
    "RotationMatrix",
    "AngularVelocity",
    "AngularVelocityLocal",
    "AngularAcceleration",
    "AngularAccelerationLocal",
)
_OF_SECTION = ("ForceLocal", "TorqueLocal", "Stress")
_OF_BEAM = ("PeakTension", "PeakBendingMoment", "PeakStress", "PotentialEnergy")
_OF_CABLE = (
    "Rotation",
    "Director1",
    "StrainLocal",
    "CurvatureLocal",
    "ForceLocal",
    "TorqueLocal",
    "KineticEnergy",
)
_OF_POINT = ("Position", "Velocity", "Acceleration")
_ORDERS = {"Coordinates": 0, "CoordinatesTotal": 0, "Coordinates_t": 1, "Coordinates_tt": 2}
_OF_COORDINATE = {"Coordinates": "Position", "Coordinates_t": "Velocity"}
_ORIGIN = (0.0, 0.0, 0.0)


class Outputs:
    def __init__(self, session: Session, mbs: Any) -> None:
        self._session = session
        self._store = session.store
        self._mbs = mbs

    def read(
        self, list_name: str, number: Any, variable: Any, configuration: Any, place: Any = _ORIGIN
    ) -> Any:
        """`place` is a point in the frame of a body."""
        session = self._session
        if configuration == ConfigurationType.Current:
            run = session.current()
        elif configuration == ConfigurationType.Reference and session.needs_assembly:
            return self._read_unassembled(list_name, number, variable, place)
        else:
            run = session.run_for(configuration)
        key = (list_name, type(number), number, variable, configuration, *place)
        reading = session.cache.get(key)
        if reading is None:
            entry = self._store.at(list_name, number)
            reading = self.reading(entry, _name_of(variable), place, configuration)
            if len(session.cache) < 100_000:  # A script may ask about ever new points.
                session.cache[key] = reading
        read = (
            run.read_at_step_start if configuration == ConfigurationType.StartOfStep else run.read
        )
        value = read(reading.probe, reading.is_scalar_if_single)
        return HT(value.reshape(reading.shape)) if reading.shape else value

    def reading(
        self,
        entry: Entry,
        variable: str,
        place: Any = _ORIGIN,
        configuration: ConfigurationType = ConfigurationType.Current,
    ) -> Reading:
        with naming(entry.name):
            category = tables.engine_types()[entry.translated.type].category
            if category == "node":
                return self._of_node(entry, variable, configuration)
            if category == "body":
                return self._of_body(entry, variable, place)
            if category == "marker":
                return self._of_marker(entry, variable)
            if category == "load":
                return self._of_load(entry)
            if category == "sensor":
                return self._of_sensor(entry, configuration)
            if category != "coupler" and "uses" in tables.rows_of(entry.translated.type):
                return Reading(Probe.output(entry.id, variable))
            if category == "coupler":
                return of_couplers.reading(entry, variable, self._session.start_failure)
            return of_pairs.reading(Pair(entry, self._session, configuration), variable)

    def _of_node(self, node: Entry, variable: str, configuration: ConfigurationType) -> Reading:
        layout = self._session.layout
        if is_data_node(node):
            return self._of_data(node, variable, configuration)
        start = layout.starts.get(node)
        if start is None:
            return (
                Reading(Probe.joined([])) if variable in _ORDERS else self._of_frame(node, variable)
            )
        place = [layout.places[node]]
        if variable in _ORDERS:
            coordinates = Probe.coordinates(place, _ORDERS[variable])
            is_reference = (
                configuration == ConfigurationType.Reference and variable == "Coordinates"
            )
            is_total = variable == "CoordinatesTotal" or is_reference
            return Reading(shifted(coordinates, start.reference) if is_total else coordinates)
        if variable == "Rotation" and start.form in (Form.ANGLES, Form.RIGID_2D):
            angles = np.eye(6)[3:] if start.form == Form.ANGLES else np.diag([0, 0, 1])
            total = shifted(Probe.coordinates(place, 0), start.reference)
            return Reading(total.mapped(angles.ravel(), np.zeros(3)))
        if start.form == Form.ONE_COORDINATE:
            raise _no_such_output(variable, list(_ORDERS))
        return self._of_frame(node, variable, further=list(_ORDERS))

    def _of_data(self, node: Entry, variable: str, configuration: ConfigurationType) -> Reading:
        if variable != "Coordinates":
            raise _no_such_output(variable, ["Coordinates"])
        session = self._session
        for spring, keeper in session.twist_keepers().items():
            if keeper is node and spring.translated.values.get("active", True):
                return Reading(Probe.output(spring.id, "Angle"))
        if configuration == ConfigurationType.Initial:
            return computed(lambda: initial_data(node))
        return computed(lambda: session.data[node])

    def _of_body(self, body: Entry, variable: str, place: Any) -> Reading:
        engine_type = body.translated.type
        if engine_type == "ANCFCable2D":
            return self._of_cable(body, variable, place)
        if variable == "Rotation" and engine_type in ("RigidBody2D", "Rotor"):
            # Exudyn leaves the reference out of the one, and not out of the other.
            start = self._store.moving_start(self._store.referred(body, "nodeNumber"))
            zero = 0 if engine_type == "Rotor" else start.reference[2]
            return Reading(shifted(Probe.output(body.id, "Angle"), [-zero]))
        if engine_type == "Beam" and variable in (*_OF_SECTION, *_OF_BEAM):
            return Reading(Probe.output_at(body.id, place, variable))
        if variable == "PotentialEnergy":  # That of gravity belongs to its load.
            return computed(lambda: 0.0)
        if variable == "KineticEnergy":
            return Reading(Probe.kinetic_energy(body.id))
        if variable == "Angle":
            return Reading(Probe.output(body.id, variable))
        further = ["KineticEnergy", *((*_OF_SECTION, *_OF_BEAM) if engine_type == "Beam" else ())]
        return self._of_frame(body, variable, place, further)

    def _of_cable(self, cable: Entry, variable: str, place: Any) -> Reading:
        planar = tuple(place[:2])
        if variable in _OF_CABLE:
            return Reading(Probe.cable(cable.id, planar, variable))
        if variable == "PotentialEnergy":
            return Reading(Probe.output(cable.id, variable))
        return self._of_frame(cable, variable, planar, [*_OF_CABLE[1:], "PotentialEnergy"])

    def _of_marker(self, marker: Entry, variable: str) -> Reading:
        if marker.translated.type == "MarkerBodyMass" and variable in _OF_POINT:
            body = self._store.referred(marker, "bodyNumber")
            if body.translated.type in tables.FLEXIBLE_TYPES:  # Its centre of mass is on no node.
                return Reading(Probe.output(marker.id, variable))
        if variable in _OF_SECTION:
            return Reading(Probe.output(marker.id, variable))
        if marker.translated.type not in ("MarkerNodeCoordinate", "MarkerNodeRotation"):
            return self._of_frame(marker, variable)
        if variable not in _OF_COORDINATE:
            raise _no_such_output(variable, list(_OF_COORDINATE))
        probe = Probe.output(marker.id, _OF_COORDINATE[variable])
        return Reading(probe, is_scalar_if_single=False)

    def _of_frame(
        self, entry: Entry, variable: str, place: Any = _ORIGIN, further: Any = ()
    ) -> Reading:
        if variable in _OF_FRAME:
            return Reading(Probe.frame(entry.id, place, variable))
        position = Probe.frame(entry.id, place, "Position")
        if variable == "Displacement":
            reference = self._store.reference_pose_at(entry, place)
            return Reading(shifted(position, -reference.position))
        if variable == "HomogeneousTransformation":
            return transformation(Probe.frame(entry.id, place, "RotationMatrix"), position)
        known = [*_OF_FRAME, "Displacement", "HomogeneousTransformation", *further]
        raise _no_such_output(variable, known)

    def _of_load(self, load: Entry) -> Reading:
        size = 1 if load.translated.type == "LoadCoordinate" else 3
        return Reading(Probe.load(load.id, bool(load.values.get("bodyFixed")), size))

    def _of_sensor(self, sensor: Entry, configuration: ConfigurationType) -> Reading:
        values = sensor.values
        if callable(values.get("sensorUserFunction")) or "sensorNumbers" in values:
            return computed(self._sensor_function(sensor, configuration))
        if isinstance(sensor.kind, NativeKind):
            return Reading(Probe.sensor(sensor.id))
        (watched,) = self._store.targets_of(sensor)
        variable = _name_of(values.get("outputVariableType", OutputVariableType._None))
        given = values.get("localPosition")
        place = _ORIGIN if given is None else self._store.numbers(given)
        return self.reading(watched, variable, place, configuration)

    def _sensor_function(
        self, sensor: Entry, configuration: ConfigurationType
    ) -> Callable[[], Any]:
        if not callable(sensor.values["sensorUserFunction"]):
            raise ModelError("it has no sensorUserFunction. Give it a Python function.")

        def call() -> Any:
            values = sensor.values
            numbers = list(values.get("sensorNumbers", []))
            factors = [float(factor) for factor in values.get("factors", [])]
            time = self._session.run_for(configuration).time()
            with blaming(sensor.name, "sensorUserFunction"):
                return values["sensorUserFunction"](
                    self._mbs, time, numbers, factors, configuration
                )

        return call

    def _read_unassembled(self, list_name: str, number: Any, variable: Any, place: Any) -> Any:
        """Scripts ask where things are while the model is still incomplete."""
        pose = self._store.reference_pose_at(self._store.at(list_name, number), place)
        if variable == OutputVariableType.Position:
            return pose.position
        if variable == OutputVariableType.RotationMatrix:
            return pose.rotation.flatten()
        if variable == OutputVariableType.HomogeneousTransformation:
            return HT(pose.transformation())
        self._session.current()
        return self.read(list_name, number, variable, ConfigurationType.Reference, place)


def _name_of(variable: Any) -> str:
    if not isinstance(variable, OutputVariableType):
        raise ModelError(f"{variable!r} is not an output. Use one of pivotry.OutputVariableType.")
    return variable.name


def _no_such_output(variable: str, known: list[str]) -> ModelError:
    return ModelError(f"it has no output {variable}. Choose one of: {', '.join(known)}.")
