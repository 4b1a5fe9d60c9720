"""Exudyn's `special` and `experimental`: switches that belong to no system."""

import dataclasses
from typing import Any

from pivotry._console_output import Print


@dataclasses.dataclass(slots=True)
class _Beams:
    geometricallyExactLumpedMass: bool = False


@dataclasses.dataclass(slots=True)
class _Deprecations:
    recordUse: bool = True
    warnOnce: bool = True

    def Reset(self) -> None:
        """Old names are accepted without a warning, so there is nothing to forget."""


@dataclasses.dataclass(slots=True)
class _Exceptions:
    dictionaryNonCopyable: bool = True
    dictionaryVersionMismatch: bool = True
    parameterRangeChecks: bool = True
    writeErrorsToLogFile: bool = True


@dataclasses.dataclass(slots=True)
class _Solver:
    multiThreadingLoadBalancing: bool = True
    throwErrorWithCtrlC: bool = False
    timeout: float = -1.0


@dataclasses.dataclass(slots=True)
class _UserInterface:
    suppressDialogs: bool = False
    suppressPlots: bool = False
    suppressRenderer: bool = False
    suppressSolutionViewer: bool = False

    def SuppressAll(self, flag: bool = True) -> None:
        for field in dataclasses.fields(self):
            setattr(self, field.name, flag)


@dataclasses.dataclass(slots=True)
class Special:
    beams: _Beams = dataclasses.field(default_factory=_Beams)
    deprecations: _Deprecations = dataclasses.field(default_factory=_Deprecations)
    exceptions: _Exceptions = dataclasses.field(default_factory=_Exceptions)
    solver: _Solver = dataclasses.field(default_factory=_Solver)
    userInterface: _UserInterface = dataclasses.field(default_factory=_UserInterface)
    overrideSettings: dict[str, Any] = dataclasses.field(default_factory=dict)

    def InfoStat(self, writeOutput: bool = True) -> list[int]:
        return InfoStat(writeOutput)


@dataclasses.dataclass(slots=True)
class Experimental:
    eigenFullPivotLUsolverDebugLevel: int = 0
    markerSuperElementRigidTexpSO3: bool = True


special = Special()
experimental = Experimental()


def InfoStat(writeOutput: bool = True) -> list[int]:
    """Exudyn's seven counts of allocations. Pivotry keeps none, so all are 0."""
    if writeOutput:
        Print("Pivotry does not count its allocations.")
    return [0] * 7
