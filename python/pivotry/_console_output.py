"""`Print` and `config`: where a script's text and its output files go."""

import dataclasses
import os
import pathlib
import time
from typing import Any, TextIO

from pivotry._exudyn_version import EXUDYN_VERSION, GetVersionString
from pivotry.errors import ModelError

__all__ = [
    "Help",
    "Print",
    "SetLinalgOutputFormatPython",
    "SetOutputPrecision",
    "SetPrintDelayMilliSeconds",
    "SetWriteToConsole",
    "SetWriteToFile",
    "SuppressWarnings",
    "config",
]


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


_log = _Log()
config = Config(outputDirectory=os.environ.get("EXUDYN_OUTPUTDIRECTORY", ""))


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


def Help() -> None:
    Print(
        f"Pivotry runs scripts that are written for Exudyn {EXUDYN_VERSION} or 1.11.\n"
        "docs/python.md says what is supported, and help(NAME) describes a class or function."
    )
