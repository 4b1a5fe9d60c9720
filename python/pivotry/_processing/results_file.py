"""The text file into which a study writes its results as they come."""

import platform
from collections.abc import Mapping
from typing import Any

import numpy as np

from pivotry._exudyn_version import GetVersionString
from pivotry._tools.paths import CreateDirectoryForFile, OutputFilePath


def GetVersionPlatformString() -> str:
    """The versions of Pivotry and Python and the kind of machine, for labelling results."""
    return f"{GetVersionString(addDetails=True)}; {platform.platform()}"


def _plain(values: Any) -> Any:
    """The values without NumPy's types, which would show in their text."""
    plain = np.asarray(values, dtype=object).tolist()
    plain = [value.item() if isinstance(value, np.generic) else value for value in plain]
    return tuple(plain) if isinstance(values, tuple) else plain


class ResultsFile:
    """One row for each evaluation. With an empty name it writes nothing."""

    def __init__(self, name: str, study: str, parameters: Mapping[str, Any]) -> None:
        self._path = CreateDirectoryForFile(OutputFilePath(name)) if name else None
        self._names = list(parameters)
        self._rows = 0
        if self._path is None:
            return
        ranges = [_plain(r) if np.ndim(r) > 0 else r for r in parameters.values()]
        # Readers of Exudyn's files find the columns on line 6 and the ranges on line 8.
        header = [
            f"Pivotry {study} results file:{name}",
            "one row for each evaluation",
            GetVersionPlatformString(),
            "",
            "columns:",
            ",".join(["globalIndex", "value", *self._names]),
            "parameter ranges:",
            ";".join(map(str, ranges)),
        ]
        with open(self._path, "w", encoding="utf-8") as file:
            file.writelines(f"#{line}\n" for line in header)

    def add(self, parameters: Mapping[str, Any], value: Any) -> None:
        """Appends a row, and closes the file so that it can be watched."""
        if self._path is None:
            return
        results = np.ravel(np.asarray(value, dtype=object))
        row = [self._rows, *results, *(parameters[name] for name in self._names)]
        with open(self._path, "a", encoding="utf-8") as file:
            file.write(", ".join(map(str, row)) + "\n")
        self._rows += 1
