"""The tables that PlotSensor draws: from a sensor, a file or an array."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pivotry._arrays import Array, ArrayLike, is_given
from pivotry._plotting.figures import literal
from pivotry._tools.file_headers import ParseOutputFileHeader
from pivotry._tools.paths import OutputFilePath, write_whole
from pivotry.errors import ModelError, NotSupportedError

#: The component that stands for the length of the whole vector.
componentNorm = -2

_SPATIAL_QUANTITIES = (
    "Position",
    "Displacement",
    "Velocity",
    "Acceleration",
    "AngularVelocity",
    "AngularAcceleration",
    "Rotation",
    "Force",
    "Torque",
)


@dataclass
class Table:
    """Rows of a time and its values, with what they measure."""

    rows: Array
    name: str = ""
    quantity: str = ""

    def component(self, index: int) -> Array:
        """A column of values, the time for -1, or their length for `componentNorm`."""
        if index == componentNorm:
            return np.linalg.norm(self.rows[:, 1:], axis=1)
        count = self.rows.shape[1] - 1
        if not -1 <= index < count:
            name = self.name or "The array"
            raise ModelError(f"{name} has {count} components, and so no component {index}.")
        return self.rows[:, index + 1]

    def label(self, index: int, use_xyz: bool) -> str:
        """A legend's entry for the component."""
        suffix = "Norm" if index == componentNorm else str(index)
        if (
            use_xyz
            and 0 <= index < 3
            and self.quantity.removesuffix("Local") in _SPATIAL_QUANTITIES
        ):
            suffix = "XYZ"[index]
        return ", ".join(filter(None, [literal(self.name), self.quantity + suffix]))


def _from_file(path: Path, comment: str, delimiter: str) -> Table:
    with path.open(encoding="utf-8-sig") as file:
        header = ParseOutputFileHeader(file)
    quantity = "Coordinates" if header["type"] == "solution" else ""
    separator = delimiter.strip() or None
    rows = np.loadtxt(path, comments=comment, delimiter=separator, ndmin=2, encoding="utf-8-sig")
    return Table(rows, path.stem, header.get("outputVariableType", quantity))


def _from_sensor(mbs: Any, number: int) -> Table:
    sensor = mbs.GetSensor(number)
    if sensor["storeInternal"]:
        rows = np.asarray(mbs.GetSensorStoredData(number))
    elif sensor["writeToFile"] and sensor["fileName"]:
        rows = np.loadtxt(OutputFilePath(sensor["fileName"]), delimiter=",", ndmin=2)
    else:
        raise ModelError(
            f"{sensor['name']} keeps no data to plot. Give it storeInternal=True or a fileName."
        )
    if rows.size == 0:
        raise ModelError(f"{sensor['name']} has no data to plot yet. Solve the system first.")
    quantity = str(sensor.get("outputVariableType", sensor["sensorType"]))
    return Table(rows, sensor["name"], quantity.rpartition(".")[2])


def load_table(mbs: Any, source: Any, comment: str, delimiter: str) -> Table:
    """The data of a sensor number, a file name or an array."""
    if isinstance(source, str | os.PathLike):
        return _from_file(Path(source), comment, delimiter)
    if np.ndim(source) == 2:
        return Table(np.asarray(source))
    return _from_sensor(mbs, source)


def DataArrayFromSensorList(
    mbs: Any, sensorNumbers: ArrayLike, positionList: ArrayLike = (), time: Any = ""
) -> Array:
    """A row for each sensor: its position, or else its place in the list, and its values now."""
    if time != "":
        raise NotSupportedError("The time of DataArrayFromSensorList", "Use GetSensorStoredData.")
    positions = positionList if is_given(positionList) else range(len(sensorNumbers))
    pairs = zip(positions, sensorNumbers, strict=True)
    return np.array([np.append(position, mbs.GetSensorValues(s)) for position, s in pairs])


def FileStripSpaces(
    filename: str, outputFilename: str, fileCommentChar: str = "", removeDoubleChars: str = ""
) -> None:
    """Copies a table, with its rows stripped and each run of separators cut to one."""

    def tidied(line: str) -> str:
        if fileCommentChar and line.startswith(fileCommentChar):
            return line
        while removeDoubleChars and 2 * removeDoubleChars in line:
            line = line.replace(2 * removeDoubleChars, removeDoubleChars)
        return line.strip()

    lines = Path(filename).read_text(encoding="utf-8-sig").splitlines()
    text = "".join(tidied(line) + "\n" for line in lines)
    write_whole(outputFilename, text.encode())
