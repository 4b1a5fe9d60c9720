"""Exudyn's loads, which are the engine's."""

from typing import ClassVar

from pivotry._system.kinds.exudyn_kind import ZERO_3, ExudynKind


class _Load(ExudynKind):
    list_name = "load"
    parameters: ClassVar = {
        "markerNumber": -1,
        "loadVector": ZERO_3,
        "bodyFixed": False,
        "loadVectorUserFunction": 0,
    }


class LoadForceVector(_Load):
    engine_type = "LoadForceVector"
    aliases = ("Force",)


class LoadTorqueVector(_Load):
    engine_type = "LoadTorqueVector"
    aliases = ("Torque",)


class LoadMassProportional(_Load):
    engine_type = "LoadMassProportional"
    aliases = ("Gravity",)
    parameters: ClassVar = {"markerNumber": -1, "loadVector": ZERO_3, "loadVectorUserFunction": 0}


class LoadCoordinate(_Load):
    engine_type = "LoadCoordinate"
    parameters: ClassVar = {"markerNumber": -1, "load": 0.0, "loadUserFunction": 0}
