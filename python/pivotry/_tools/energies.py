"""The energies of a system's bodies, springs and constant loads."""

import functools
from typing import Any

import numpy as np

from _pivotry import Probe
from pivotry._system import tables
from pivotry.enums import ConfigurationType, OutputVariableType
from pivotry.errors import NotSupportedError
from pivotry.itemInterface import SensorUserFunction

_CURRENT = ConfigurationType.Current


def _has_function(entry: Any) -> bool:
    laws = [key for key in entry.values if key.endswith("UserFunction") and key[0] != "V"]
    return any(entry.values[key] for key in laws)


def _has_potential(load: Any) -> bool:
    if not tables.rows_of(load.kind.engine_type).keys() & {"loadVector", "load"}:
        return False  # It computes its value from the motion.
    has_table = load.values.get("loadVectorTable") or load.values.get("loadTable")
    turns = load.kind.engine_type == "LoadTorqueVector" or load.values.get("bodyFixed")
    return not (turns or has_table or _has_function(load))


def LoadPotentialEnergy(mbs: Any, loadNumber: Any, configuration: Any = _CURRENT) -> float | None:
    """It is zero at the reference. None for a torque, and for a load that turns or changes."""
    store = mbs.session.store
    load = store.at("load", loadNumber)
    if not _has_potential(load):
        return None
    marker = store.referred(load, "markerNumber")
    is_scalar = load.kind.engine_type == "LoadCoordinate"
    output = OutputVariableType.Coordinates if is_scalar else OutputVariableType.Position
    now, reference = (
        mbs.GetMarkerOutput(marker.number, output, each)
        for each in (configuration, ConfigurationType.Reference)
    )
    force = store.numbers(load.kind.get(load, "load" if is_scalar else "loadVector"))
    if load.kind.engine_type == "LoadMassProportional":
        body = store.referred(marker, "bodyNumber")
        if body.values.get("massFrom", "values") != "values":
            raise NotSupportedError(
                f"The potential of {load.name}, on a body with the mass of its shapes,",
                "Use a SensorModel.",
            )
        if body.kind.engine_type in tables.FLEXIBLE_TYPES:
            force = force * mbs.session.current().read(Probe.mass(body.id), True)
        else:
            force = force * store.numbers(body.kind.get(body, "mass"))
    return -float(np.sum(force * (now - reference)))


def _sense_load(
    load: Any, mbs: Any, t: float, sensors: Any, factors: Any, configuration: Any
) -> list[float | None]:
    return [LoadPotentialEnergy(mbs, load, configuration)]


def _add_sensor(mbs: Any, function: Any, is_stored: bool, is_written: bool, file: str) -> Any:
    recording: Any = {"storeInternal": is_stored, "writeToFile": is_written, "fileName": file}
    return mbs.AddSensor(SensorUserFunction(sensorUserFunction=function, **recording))


def CreateLoadEnergySensor(
    mbs: Any,
    loadNumber: Any,
    storeInternal: bool = True,
    writeToFile: bool = False,
    fileName: str = "",
) -> Any:
    """A sensor of LoadPotentialEnergy."""
    load = mbs.session.store.at("load", loadNumber)
    if not _has_potential(load):
        raise NotSupportedError(f"The potential of {load.name}", "Use a constant force.")
    function = functools.partial(_sense_load, loadNumber)
    return _add_sensor(mbs, function, storeInternal, writeToFile, fileName)


class SystemEnergy:
    """Sums the energies of the items that the system has now.

    Those whose potential is not known are listed in `unavailable`, or else refused.
    """

    def __init__(self, mbs: Any, skipUnavailable: bool = True) -> None:
        self.mbs = mbs
        lists = mbs.session.store.lists
        bodies = [e for e in lists["object"] if _category(e) == "body"]
        springs = [e for e in lists["object"] if _category(e) == "connector"]
        springs += [e for e in bodies if e.kind.engine_type in tables.FLEXIBLE_TYPES]
        self.kineticObjects = [e.number for e in bodies if e.kind.engine_type != "Ground"]
        self.potentialObjects = [e.number for e in springs if not _has_function(e)]
        self.loads = [e.number for e in lists["load"] if _has_potential(e)]
        unknown = [e for e in springs if _has_function(e)]
        unknown += [e for e in lists["load"] if not _has_potential(e)]
        if unknown and not skipUnavailable:
            names = ", ".join(entry.name for entry in unknown)
            raise NotSupportedError(f"The potential of {names}", "Pass skipUnavailable=True.")
        output = OutputVariableType.PotentialEnergy
        self.unavailable = [(e.number, e.kind.type_name, output, e.name) for e in unknown]

    def ComputeSystemEnergies(self, configuration: Any = _CURRENT) -> list[float]:
        """[kinetic, of the springs, of the loads, their sum]"""

        def total(objects: list[int], variable: OutputVariableType) -> float:
            outputs = [self.mbs.GetObjectOutput(each, variable, configuration) for each in objects]
            return float(np.sum(outputs))

        of_loads = [LoadPotentialEnergy(self.mbs, load, configuration) for load in self.loads]
        parts = [
            total(self.kineticObjects, OutputVariableType.KineticEnergy),
            total(self.potentialObjects, OutputVariableType.PotentialEnergy),
            float(sum(filter(None, of_loads))),
        ]
        return [*parts, sum(parts)]

    def AddSensor(
        self, storeInternal: bool = True, writeToFile: bool = False, fileName: str = ""
    ) -> Any:
        """A sensor of ComputeSystemEnergies."""
        return _add_sensor(self.mbs, self._sense, storeInternal, writeToFile, fileName)

    def _sense(
        self, mbs: Any, t: float, sensors: Any, factors: Any, configuration: Any
    ) -> list[float]:
        return self.ComputeSystemEnergies(configuration)


def _category(entry: Any) -> str:
    return tables.engine_types()[entry.kind.engine_type].category
