"""Reading solution files, and putting their rows back into a system."""

import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from pivotry._tools.file_headers import header_of, written_coordinates
from pivotry._tools.paths import write_whole
from pivotry.enums import ConfigurationType
from pivotry.errors import ModelError, PivotryWarning

# The setters of `systemData` for the groups of columns. Rates of first order are not state.
_SETTERS = (
    "SetODE2Coordinates",
    "SetODE2Coordinates_t",
    "SetODE2Coordinates_tt",
    "SetODE1Coordinates",
    None,
    "SetAECoordinates",
    "SetDataCoordinates",
)


def _lines(file_name: str) -> Iterator[str]:
    with open(file_name, encoding="utf-8-sig", errors="replace") as file:
        yield from file


def _column_counts(file_name: str) -> list[int]:
    counts = written_coordinates(header_of(_lines(file_name)))
    if counts is None:
        raise ModelError(
            f"{file_name} lacks the header of a solution file in text form. "
            "Use hasHeader=False for a plain table."
        )
    return counts


def _is_row(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("#")


def _is_whole(row: str, columns: int) -> bool:
    return row.endswith("\n") and row.count(",") == columns


def LoadSolutionFile(
    fileName: str,
    safeMode: bool = False,
    maxRows: int = -1,
    verbose: bool = True,
    hasHeader: bool = True,
) -> dict[str, Any]:
    """Reads "data", "columnsExported", "nColumns" (without the time) and "nRows".

    With `safeMode`, it reads at most `maxRows` rows, and warns of and skips incomplete ones.
    """
    counts = _column_counts(fileName) if hasHeader else []
    all_rows = filter(_is_row, _lines(fileName))
    rows = list(islice(all_rows, maxRows if safeMode and maxRows >= 0 else None))
    if not rows:
        raise ModelError(f"{fileName} has no rows of data.")
    columns = sum(counts) if hasHeader else rows[0].count(",")
    if safeMode:
        whole = [row for row in rows if _is_whole(row, columns)]
        if skipped := len(rows) - len(whole):
            message = f"{fileName}: skipped {skipped} incomplete rows."
            warnings.warn(message, PivotryWarning, stacklevel=2)
        rows = whole
    elif any(row.count(",") != columns for row in rows):
        raise ModelError(
            f"Every row of {fileName} must have {columns + 1} numbers. "
            "safeMode=True skips those that do not."
        )
    data = np.loadtxt(rows, delimiter=",", ndmin=2)
    if verbose:
        print(f"Read {len(data)} rows of {columns} coordinates from {fileName}.")
    return {"data": data, "columnsExported": counts, "nColumns": columns, "nRows": len(data)}


def RecoverSolutionFile(fileName: str, newFileName: str, verbose: int = 0) -> None:
    """Copies a solution file without the rows that an interrupted run left incomplete."""
    columns = sum(_column_counts(fileName))
    lines = list(_lines(fileName))
    kept = [line for line in lines if not _is_row(line) or _is_whole(line, columns)]
    write_whole(newFileName, "".join(kept).encode())
    if verbose:
        print(f"Left {len(lines) - len(kept)} incomplete rows out of {newFileName}.")


def SetSolutionState(
    mbs: Any,
    solution: dict[str, Any],
    row: int,
    configuration: ConfigurationType = ConfigurationType.Current,
    sendRedrawSignal: bool = True,
) -> None:
    """Sets the system's coordinates from a row of what `LoadSolutionFile` has read."""
    if not -solution["nRows"] <= row < solution["nRows"]:
        raise ModelError(f"The solution has {solution['nRows']} rows, and so no row {row}.")
    time, coordinates = solution["data"][row, 0], solution["data"][row, 1:]
    groups = np.split(coordinates, np.cumsum(solution["columnsExported"])[:-1])
    for setter, values in zip(_SETTERS, groups, strict=True):
        if setter is not None and values.size > 0:
            getattr(mbs.systemData, setter)(values, configuration)
    if configuration == ConfigurationType.Visualization:
        mbs.systemData.SetTime(time, configuration)
        if sendRedrawSignal:
            mbs.SendRedrawSignal()


def frames_of(mbs: Any, solution: dict[str, Any], most: int = 2000) -> list[Any]:
    """Snapshots of evenly spread rows, for a replay. The system then stands where it stood."""
    data = mbs.systemData
    state, time = data.GetSystemState(), data.GetTime()
    frames = []
    for row in range(0, solution["nRows"], 1 + solution["nRows"] // most):
        SetSolutionState(mbs, solution, row, ConfigurationType.Visualization, False)
        frames.append(mbs.GetSnapshot())
    data.SetSystemState(state)
    data.SetTime(time)
    return frames


def AnimateSolution(
    mbs: Any,
    solution: dict[str, Any],
    rowIncrement: int = 1,
    timeout: float = 0.04,
    createImages: bool = False,
    runLoop: bool = False,
) -> None:
    """Shows a solution through `mbs.SolutionViewer`."""
    if createImages:
        message = "AnimateSolution writes no images. `pivotry render` makes a video."
        warnings.warn(message, PivotryWarning, stacklevel=2)
    mbs.SolutionViewer(solution=solution, rowIncrement=rowIncrement, timeout=timeout)
