"""Printing, and the switches and queries that belong to no system."""

import dataclasses
import os
import pathlib
import re
import sys
import time
from typing import Any, TextIO

from pivotry.errors import ModelError, NotSupportedError

__all__ = [
    "GetVersionString",
    "Help",
    "InfoStat",
    "Print",
    "RequireVersion",
    "SetLinalgOutputFormatPython",
    "SetOutputPrecision",
    "SetPrintDelayMilliSeconds",
    "SetWriteToConsole",
    "SetWriteToFile",
    "SuppressWarnings",
    "config",
    "experimental",
    "special",
]

EXUDYN_VERSION = "1.13.6"  # The release whose interface is followed.


@dataclasses.dataclass(slots=True)
class Config:
    """Where output goes. Only SetWriteToFile opens a file for it."""

    linalgOutputFormatPython: bool = True
    outputDirectory: str = ""
    outputPrecision: int = 6
    printDelayMilliSeconds: int = 0
    printFlushAlways: bool = False
    printToConsole: bool = True
    suppressWarnings: bool = False

    @property
    def printToFile(self) -> bool:
        return _log.file is not None

    @property
    def printFileName(self) -> str:
        return _log.name

    @property
    def printToFileAppend(self) -> bool:
        return _log.appends

    def Version(self, addDetails: bool = False) -> str:
        return GetVersionString(addDetails)

    def GetDefaults(self) -> dict[str, Any]:
        no_file = {"printToFile": False, "printFileName": "", "printToFileAppend": False}
        return dataclasses.asdict(Config()) | no_file

    def GetDictionary(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.GetDefaults()}

    def SetDictionary(self, values: dict[str, Any]) -> None:
        """Takes the entries that name a setting which can be set, and no others."""
        for field in dataclasses.fields(self):
            if field.name in values:
                setattr(self, field.name, values[field.name])


@dataclasses.dataclass
class _Log:
    file: TextIO | None = None
    name: str = ""
    appends: bool = False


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


_log = _Log()
config = Config(outputDirectory=os.environ.get("EXUDYN_OUTPUTDIRECTORY", ""))
special = Special()
experimental = Experimental()


def output_path(name: str | pathlib.Path) -> pathlib.Path:
    """Where an output file of that name goes: below config.outputDirectory, if that is set."""
    path = pathlib.Path(name)
    if config.outputDirectory and path.is_absolute():
        raise ModelError(
            f"The file name '{name}' is absolute, but config.outputDirectory is set. "
            "Give a relative name, or set config.outputDirectory to ''."
        )
    return config.outputDirectory / path


def Print(*args: Any, sep: str = " ", end: str = "\n", flush: bool = False) -> None:
    """Like print, to the console and to the file of SetWriteToFile, as config says."""
    if config.printToConsole:
        print(*args, sep=sep, end=end, flush=flush or config.printFlushAlways)
    if _log.file is not None:
        print(*args, sep=sep, end=end, file=_log.file, flush=True)
    if config.printDelayMilliSeconds > 0:
        time.sleep(config.printDelayMilliSeconds / 1000)


def SetWriteToFile(
    filename: str,
    flagWriteToFile: bool = True,
    flagAppend: bool = False,
    flagFlushAlways: bool = False,
) -> None:
    """Closes the file that Print writes to, and opens another if flagWriteToFile is set."""
    file = None
    if flagWriteToFile:
        path = output_path(filename)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            file = path.open("a" if flagAppend else "w", encoding="utf-8")
        except OSError as error:
            raise ModelError(f"Cannot write to '{path}': {error.strerror}.") from error
    if _log.file is not None:
        _log.file.close()
    _log.file, _log.name, _log.appends = file, str(filename), flagAppend
    config.printFlushAlways = flagFlushAlways


def SetWriteToConsole(flag: bool) -> None:
    config.printToConsole = flag


def SetOutputPrecision(numberOfDigits: int) -> None:
    config.outputPrecision = numberOfDigits


def SetLinalgOutputFormatPython(flagPythonFormat: bool) -> None:
    config.linalgOutputFormatPython = flagPythonFormat


def SetPrintDelayMilliSeconds(delayMilliSeconds: int) -> None:
    config.printDelayMilliSeconds = delayMilliSeconds


def SuppressWarnings(flag: bool) -> None:
    config.suppressWarnings = flag


def GetVersionString(addDetails: bool = False) -> str:
    """The version of Exudyn whose interface Pivotry follows."""
    if not addDetails:
        return EXUDYN_VERSION
    python = ".".join(map(str, sys.version_info[:3]))
    return f"{EXUDYN_VERSION}; Python{python}; Pivotry on {sys.platform} FLOAT64"


def RequireVersion(requiredVersionString: str) -> None:
    """Raises if the script needs a later Exudyn than the one whose interface is followed."""
    if _version_numbers(requiredVersionString) > _version_numbers(EXUDYN_VERSION):
        raise NotSupportedError(
            f"The interface of Exudyn {requiredVersionString}",
            f"It follows that of {EXUDYN_VERSION}.",
        )


def InfoStat(writeOutput: bool = True) -> list[int]:
    """Exudyn's seven counts of allocations. Pivotry keeps none, so all are 0."""
    if writeOutput:
        Print("Pivotry does not count its allocations.")
    return [0] * 7


def Help() -> None:
    Print(
        f"Pivotry runs scripts that are written for Exudyn {EXUDYN_VERSION} or 1.11.\n"
        "docs/python.md says what is supported, and help(NAME) describes a class or function."
    )


def _version_numbers(version: str) -> tuple[int, ...]:
    match = re.match(r"\d+(\.\d+)*", version)
    if match is None:
        raise ModelError(f"'{version}' is not a version. Write one like '1.11.0'.")
    return tuple(int(number) for number in match.group().split("."))
