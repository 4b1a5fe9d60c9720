"""`mbs.systemData`: the whole system's coordinates, in Exudyn's layout."""

from typing import Any

import numpy as np

from _pivotry import Probe
from pivotry._system import tables
from pivotry._system.entry import Array, Entry
from pivotry._system.layout import initial_data
from pivotry._system.outputs.multipliers import multipliers_of
from pivotry._system.outputs.reader import Outputs
from pivotry._system.outputs.readings import Reading, joined
from pivotry._system.session import Session
from pivotry.enums import ConfigurationType
from pivotry.errors import ModelError, NotSupportedError

_CURRENT = ConfigurationType.Current
_INITIAL = ConfigurationType.Initial
_REFERENCE = ConfigurationType.Reference
_START_OF_STEP = ConfigurationType.StartOfStep
_VISUALIZATION = ConfigurationType.Visualization


def _fitting(coordinates: Any, size: int, what: str) -> Array:
    numbers = np.array(coordinates, dtype=float).ravel()
    if len(numbers) != size or not np.isfinite(numbers).all():
        raise ModelError(f"The system has {size} {what}. Give it so many finite numbers.")
    return numbers


class SystemData:
    """The vectors are copies: with `copy=False` they cannot be written to."""

    def __init__(self, session: Session, outputs: Outputs) -> None:
        self._session = session
        self._store = session.store
        self._outputs = outputs

    def NumberOfNodes(self) -> int:
        return len(self._store.lists["node"])

    def NumberOfObjects(self) -> int:
        return len(self._store.lists["object"])

    def NumberOfMarkers(self) -> int:
        return len(self._store.lists["marker"])

    def NumberOfLoads(self) -> int:
        return len(self._store.lists["load"])

    def NumberOfSensors(self) -> int:
        return len(self._store.lists["sensor"])

    def ODE2Size(self, configurationType: Any = _CURRENT) -> int:
        return self._session.layout.size

    def ODE1Size(self, configurationType: Any = _CURRENT) -> int:
        return 0

    def AEsize(self, configurationType: Any = _CURRENT) -> int:
        return sum(map(len, self._session.layout.multipliers.values()))

    def DataSize(self, configurationType: Any = _CURRENT) -> int:
        return sum(map(len, self._session.layout.data.values()))

    def SystemSize(self, configurationType: Any = _CURRENT) -> int:
        return self.ODE2Size() + self.AEsize()

    def GetTime(self, configurationType: Any = _CURRENT) -> float:
        if configurationType in (_INITIAL, _REFERENCE):
            return self._session.initial_time
        announced = self._session.announced_time if configurationType == _CURRENT else None
        return self._session.current().time() if announced is None else announced

    def SetTime(self, newTime: float, configurationType: Any = _CURRENT) -> None:
        if configurationType == _INITIAL:
            self._session.initial_time = float(newTime)
        elif not self._is_only_drawn(configurationType):
            if self._session.is_running:
                raise NotSupportedError("Setting the time during a run", "Set it between solves.")
            self._session.pose(self._orders(_CURRENT), float(newTime))

    def GetODE2Coordinates(self, configuration: Any = _CURRENT, copy: bool = True) -> Array:
        if configuration == _REFERENCE:
            return self._session.layout.joined("reference")
        coordinates = self._order(0, configuration, copy)
        self._session.note_read(coordinates, configuration)
        return coordinates

    def GetODE2CoordinatesTotal(self, configuration: Any = _CURRENT) -> Array:
        return self._order(0, configuration) + self._session.layout.joined("reference")

    def GetODE2Coordinates_t(self, configuration: Any = _CURRENT, copy: bool = True) -> Array:
        return self._order(1, configuration, copy)

    def GetODE2Coordinates_tt(self, configuration: Any = _CURRENT, copy: bool = True) -> Array:
        return self._order(2, configuration, copy)

    def SetODE2Coordinates(self, coordinates: Any, configuration: Any = _CURRENT) -> None:
        self._set_order(0, coordinates, configuration)

    def SetODE2Coordinates_t(self, coordinates: Any, configuration: Any = _CURRENT) -> None:
        self._set_order(1, coordinates, configuration)

    def SetODE2Coordinates_tt(self, coordinates: Any, configuration: Any = _CURRENT) -> None:
        self._set_order(2, coordinates, configuration)

    def GetODE1Coordinates(self, configuration: Any = _CURRENT, copy: bool = True) -> Array:
        return np.zeros(0)

    def SetODE1Coordinates(self, coordinates: Any, configuration: Any = _CURRENT) -> None:
        _fitting(coordinates, 0, "ODE1 coordinates")

    GetODE1Coordinates_t = GetODE1Coordinates
    SetODE1Coordinates_t = SetODE1Coordinates

    def GetAECoordinates(self, configuration: Any = _CURRENT, copy: bool = True) -> Array:
        return self._session.run_for(configuration).read(self.multiplier_reading().probe, False)

    def SetAECoordinates(self, coordinates: Any, configuration: Any = _CURRENT) -> None:
        """Only their number is checked, since multipliers follow from the rest of the state."""
        _fitting(coordinates, self.AEsize(), "algebraic coordinates")

    def GetDataCoordinates(self, configuration: Any = _CURRENT, copy: bool = True) -> Array:
        if configuration == _INITIAL:
            parts = [initial_data(node) for node in self._session.layout.data_nodes]
        else:
            run = self._session.current()
            parts = [run.read(reading.probe, False) for reading in self.data_readings()]
        return np.concatenate([np.zeros(0), *parts])

    def SetDataCoordinates(self, coordinates: Any, configuration: Any = _CURRENT) -> None:
        numbers = _fitting(coordinates, self.DataSize(), "data coordinates")
        for node, span in self._session.layout.data.items():
            if configuration == _INITIAL:
                node.start = (numbers[span], np.zeros(0))
            else:
                self._session.data[node] = numbers[span]

    def GetSystemState(self, configuration: Any = _CURRENT) -> list[Array]:
        state = self.GetSystemStateDict(configuration)
        keys = ("ODE2Coords", "ODE2Coords_t", "ODE1Coords", "AECoords", "dataCoords")
        return [state[key] for key in keys]

    def GetSystemStateDict(
        self, configuration: Any = _CURRENT, reference: bool = False
    ) -> dict[str, Array]:
        return {
            "ODE1Coords": self.GetODE1Coordinates(),
            "ODE1Coords_t": self.GetODE1Coordinates(),
            "ODE2Coords": self.GetODE2Coordinates(configuration, not reference),
            "ODE2Coords_t": self.GetODE2Coordinates_t(configuration, not reference),
            "ODE2Coords_tt": self.GetODE2Coordinates_tt(configuration, not reference),
            "AECoords": self.GetAECoordinates(configuration),
            "dataCoords": self.GetDataCoordinates(configuration),
        }

    def SetSystemState(self, systemStateList: Any, configuration: Any = _CURRENT) -> None:
        coordinates, velocities, first_order, multipliers, data = systemStateList
        self.SetODE1Coordinates(first_order)
        self.SetAECoordinates(multipliers)
        self.SetODE2Coordinates(coordinates, configuration)
        self.SetODE2Coordinates_t(velocities, configuration)
        self.SetDataCoordinates(data, configuration)

    def GetNodeLTGODE2(self, nodeNumber: Any) -> list[int]:
        return list(self._session.layout.coordinates.get(self._store.at("node", nodeNumber), ()))

    def GetNodeLTGData(self, nodeNumber: Any) -> list[int]:
        return list(self._session.layout.data.get(self._store.at("node", nodeNumber), ()))

    def GetNodeLTGAE(self, nodeNumber: Any) -> list[int]:
        node = self._store.at("node", nodeNumber)
        bodies = [user for user in self._store.users_of({node}) if user.kind.list_name == "object"]
        return [index for body in bodies for index in self.GetObjectLTGAE(body.number)]

    def GetNodeLTGODE1(self, nodeNumber: Any) -> list[int]:
        self._store.at("node", nodeNumber)
        return []

    def GetObjectLTGODE2(self, objectNumber: Any) -> list[int]:
        layout = self._session.layout
        owners = self._nodes_of(self._store.at("object", objectNumber))
        spans = (layout.coordinates.get(o) or layout.inner_coordinates.get(o, ()) for o in owners)
        return [index for span in spans for index in span]

    def GetObjectLTGData(self, objectNumber: Any) -> list[int]:
        targets = self._store.targets_of(self._store.at("object", objectNumber))
        return [index for target in targets for index in self._session.layout.data.get(target, ())]

    def GetObjectLTGAE(self, objectNumber: Any) -> list[int]:
        entry = self._store.at("object", objectNumber)
        return list(self._session.layout.multipliers.get(entry, ()))

    def GetObjectLTGODE1(self, objectNumber: Any) -> list[int]:
        self._store.at("object", objectNumber)
        return []

    def AddODE2LoadDependencies(self, loadNumber: Any, globalODE2coordinates: Any) -> None:
        """It only tunes Exudyn's Jacobian."""
        self._store.at("load", loadNumber)

    def Info(self) -> None:
        for entry in self._store:
            print(f"{entry.kind.list_name} {entry.number}, {entry.kind.name} '{entry.name}':")
            print("   ", {key: v for key, v in entry.values.items() if key != "VgraphicsData"})

    def InfoLTG(self) -> None:
        for number in range(self.NumberOfObjects()):
            lists = f"ODE2 {self.GetObjectLTGODE2(number)}, AE {self.GetObjectLTGAE(number)}"
            print(f"object {number}: {lists}")

    def coordinate_probe(self, order: int) -> Probe:
        return Probe.coordinates(self._session.layout.all_places(), order)

    def multiplier_reading(self) -> Reading:
        session = self._session
        if "multipliers" not in session.cache:
            spans = session.layout.multipliers.items()
            parts = [multipliers_of(entry, len(span), session) for entry, span in spans]
            session.cache["multipliers"] = joined(parts)
        return session.cache["multipliers"]

    def data_readings(self) -> list[Reading]:
        nodes = self._session.layout.data_nodes
        return [self._outputs.reading(node, "Coordinates") for node in nodes]

    def _nodes_of(self, entry: Entry) -> list[Entry]:
        """A flexible body stands for its inner nodes."""
        engine_type = entry.kind.engine_type
        if engine_type in ("Coupler", "Spline") or "uses" in tables.rows_of(engine_type):
            joints = self._store.targets_of(entry)
            return list(dict.fromkeys(node for joint in joints for node in self._nodes_of(joint)))
        if "markerNumbers" in entry.values or "marker0" in entry.values:
            return [node for end in self._store.markers_of(entry) for node in self._nodes_of(end)]
        if entry.kind.engine_type in tables.FLEXIBLE_TYPES:
            numbers = entry.kind.get(entry, "nodeNumbers")
            return [*(self._store.at("node", number) for number in numbers), entry]
        carrier = self._store.carrier_of(entry)
        return [entry] if carrier is None else self._nodes_of(carrier)

    def _orders(self, configuration: Any) -> list[Array]:
        return [self._order(order, configuration) for order in range(3)]

    def _order(self, order: int, configuration: Any, is_writable: bool = True) -> Array:
        session = self._session
        run = session.current()
        if configuration in (_INITIAL, _REFERENCE):
            numbers = session.orders(configuration)[order].copy()
        elif session.posed is not None:
            numbers = session.posed[order].copy()
        else:
            session.run_for(configuration)
            read = run.read_at_step_start if configuration == _START_OF_STEP else run.read
            numbers = read(self.coordinate_probe(order), False)
        numbers.flags.writeable = is_writable
        return numbers

    def _set_order(self, order: int, coordinates: Any, configuration: Any) -> None:
        numbers = _fitting(coordinates, self.ODE2Size(), "ODE2 coordinates")
        if configuration == _REFERENCE:
            raise NotSupportedError("Setting the reference at once", "Use SetNodeParameter.")
        if self._is_only_drawn(configuration):
            return
        orders = self._orders(configuration)
        orders[order] = numbers
        if configuration == _INITIAL:
            self._session.set_initial(orders[0], orders[1])
            if order == 0:
                self._session.joint_start.recall(numbers)
        else:
            self._session.pose(orders, self.GetTime())

    def _is_only_drawn(self, configuration: Any) -> bool:
        """The window draws the present state, and in a run nothing but the solver may set that."""
        return bool(configuration == _VISUALIZATION and self._session.is_running)
