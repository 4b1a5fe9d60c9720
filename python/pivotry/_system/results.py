"""Sensors' data and the solution file of one solve, in Exudyn's formats."""

import contextlib
import datetime
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

import numpy as np

import _pivotry
from pivotry._console_output import output_path
from pivotry._settings.groups import store_of
from pivotry._system.entry import Array, Entry
from pivotry._system.outputs.reader import Outputs
from pivotry._system.outputs.readings import Reading
from pivotry._system.session import Session
from pivotry._system.system_data import SystemData
from pivotry.errors import ModelError


def _now() -> str:
    return datetime.datetime.now().strftime("%Y-%m-%d,%H:%M:%S")


@contextlib.contextmanager
def _naming_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ModelError(
            f"'{path}' cannot be written: {error.strerror}. Check its folder and its free space."
        ) from None


class Recorder:
    """Takes the rows that the engine samples, and keeps them, or writes them, or both."""

    def __init__(
        self, readings: list[Reading], period: float, is_kept: bool, has_start: bool = True
    ) -> None:
        self._readings = readings  # They keep their functions alive.
        self.track = _pivotry.Track(_pivotry.Probe.joined([r.probe for r in readings]), period)
        self.is_kept = is_kept
        self.chunks: list[Array] = []
        self._drops_next_row = not has_start
        self._path = Path()
        self._file: TextIO | None = None
        self._header: list[str] = []
        self._format = ""
        self._has_footer = False

    def write_to(self, name: str, options: Any, header: list[str], precision: int) -> None:
        """In the header, {count} stands for the number of values."""
        self._path = output_path(name)
        with _naming_errors(self._path):
            self._path.resolve().parent.mkdir(parents=True, exist_ok=True)  # It may be a link.
            self._file = self._path.open("a" if options.append else "w", encoding="utf-8")
        self._header = header if options.writeHeader else []
        self._format = f"%.{precision}g"
        self._has_footer = options.writeFooter

    def collect(self) -> None:
        numbers = self.track.take()
        if not len(numbers):
            return
        width = self.track.row_length
        if self._drops_next_row:
            numbers, self._drops_next_row = numbers[width:], False
        if self.is_kept:
            self.chunks.append(numbers.reshape(-1, width))
        if self._file is None:
            return
        with _naming_errors(self._path):
            for line in self._header:
                self._file.write(f"#{line}\n".replace("{count}", str(width - 1)))
            self._header = []
            row = ",".join([self._format] * width) + "\n"
            self._file.write(row * (len(numbers) // width) % tuple(numbers.tolist()))
            self._file.flush()

    def rows(self) -> Array:
        self.collect()
        if len(self.chunks) > 1:
            self.chunks = [np.concatenate(self.chunks)]
        return self.chunks[0].copy() if self.chunks else np.zeros((0, 0))

    def close(self) -> None:
        with _naming_errors(self._path), self._file or contextlib.nullcontext():
            try:
                self.collect()
                if self._file is not None and self._has_footer:
                    self._file.write(f"#simulation finished={_now()}\n")
            finally:
                self._file = None


def _measured(sensor: Entry) -> str:
    kind = sensor.kind.type_name
    numbers = [sensor.values[key] for key, _ in sensor.kind.references(sensor)]
    return f"{kind} number = {numbers[0]}" if numbers and kind != "UserFunction" else kind


def record_sensors(
    session: Session, outputs: Outputs, settings: Any, title: str
) -> dict[Entry, Recorder]:
    values = store_of(settings)
    period = values.get("solution.sensors.writePeriod")
    has_start = values.get("solution.file.writeInitialValues")  # It holds for sensors too.
    recorders = {}
    for sensor in session.store.lists["sensor"] if values.get("solution.sensors.active") else []:
        name = sensor.values["fileName"] if sensor.values["writeToFile"] else ""
        if not name and not sensor.values["storeInternal"]:
            continue
        reading = outputs.reading(sensor, "")
        is_kept = sensor.values["storeInternal"]
        recorders[sensor] = Recorder([reading], period, is_kept, has_start)
        if name:
            variable = sensor.values.get("outputVariableType")
            header = [
                f"{title} sensor output file",
                f"measure {_measured(sensor)}",
                f"OutputVariableType = {'_None' if variable is None else variable.name}",
                f"simulation started = {_now()}",
                "columns contain: time, then the sensor's values",
                "number of sensor values = {count}",
                f"Pivotry version = {_pivotry.version}",
                "",
            ]
            solution = settings.solution
            recorders[sensor].write_to(name, solution.sensors, header, solution.precision)
    return recorders


def record_solution(data: SystemData, settings: Any, title: str, is_static: bool) -> Recorder:
    options = settings.solution.file
    export = options.export
    has_orders = (True, export.velocities and not is_static, export.accelerations and not is_static)
    readings = [Reading(data.coordinate_probe(order)) for order in range(3) if has_orders[order]]
    if export.algebraicCoordinates:
        readings.append(data.multiplier_reading())
    if export.dataCoordinates:
        readings += data.data_readings()

    size, multipliers, stored = data.ODE2Size(), data.AEsize(), data.DataSize()
    counts = [size * is_written for is_written in has_orders]
    counts += [0, 0, multipliers * export.algebraicCoordinates, stored * export.dataCoordinates]
    parts = ["ODE2 displacements", "ODE2 velocities", "ODE2 accelerations", "", ""]
    parts += ["AE coordinates", "Data coordinates"]
    columns = ", ".join(part for part, count in zip(parts, counts, strict=True) if count)
    steps = (
        settings.staticSolver.numberOfLoadSteps
        if is_static
        else settings.timeIntegration.numberOfSteps
    )
    header = [
        f"{title} solver solution file",
        f"simulation started={_now()}",
        f"columns contain: time, {columns}",
        "number of system coordinates [nODE2, nODE1, nAlgebraic, nData] = "
        f"[{size},0,{multipliers},{stored}]",
        "number of written coordinates [nODE2, nVel2, nAcc2, nODE1, nVel1, nAlgebraic, nData] = "
        f"[{','.join(map(str, counts))}]",
        "total columns exported  (excl. time) = {count}",
        f"number of time steps (planned) = {math.ceil(steps)}",
        f"Pivotry version = {_pivotry.version}",
        "",
    ]
    recorder = Recorder(
        readings, options.writePeriod, is_kept=False, has_start=options.writeInitialValues
    )
    name = options.name if "." in options.name.rpartition("/")[2] else options.name + ".txt"
    recorder.write_to(name, options, header, settings.solution.precision)
    if not any(key.startswith("solution.") for key in store_of(settings).assigned):
        _link_old_name(name)
    return recorder


def _link_old_name(name: str) -> None:
    """A script that sets nothing may be for Exudyn 1.11, which wrote to the folder above."""
    link = output_path(Path(name).name)
    if link != output_path(name):
        with contextlib.suppress(OSError):  # Such as on a disk without links.
            link.unlink(missing_ok=True)
            link.symlink_to(name)
