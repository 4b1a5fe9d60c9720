"""Reading the comment lines at the top of solution, sensor and study files."""

import ast
import re
from collections.abc import Iterable
from itertools import pairwise, takewhile
from typing import Any

_COORDINATE_GROUPS = ("ODE2", "Vel2", "Acc2", "ODE1", "Vel1", "Algebraic", "Data")


def header_of(lines: Iterable[str]) -> list[str]:
    """The leading comment lines, without their marks."""
    return [line[1:].strip() for line in takewhile(lambda line: line.startswith("#"), lines)]


def _entry(header: list[str], label: str) -> str | None:
    for line in header:
        if line.startswith(label):
            return line.rpartition("=")[2].strip()
    return None


def written_coordinates(header: list[str]) -> list[int] | None:
    """How many columns a solution file has for each group of coordinates."""
    counts = _entry(header, "number of written coordinates")
    return None if counts is None else [int(count) for count in counts.strip("[]").split(",")]


def _solution_facts(header: list[str]) -> dict[str, Any]:
    groups = zip(_COORDINATE_GROUPS, written_coordinates(header) or [], strict=False)
    return {
        "type": "solution",
        "numberOfSteps": int(_entry(header, "number of time steps") or 0),
        "columns": ["time"] + [f"{group}-{i}" for group, count in groups for i in range(count)],
    }


def _sensor_facts(header: list[str]) -> dict[str, Any]:
    facts: dict[str, Any] = {"type": "sensor"}
    if measured := re.search(r"measure (\w+)(?: number = (-?\d+))?", "\n".join(header)):
        facts["sensorType"] = measured[1]
        if measured[2]:
            facts["itemNumber"] = int(measured[2])
    variable = _entry(header, "OutputVariableType") or ""
    count = int(_entry(header, "number of sensor values") or 0)
    columns = ["time"] + [f"{variable}{i}" for i in range(count)]
    return facts | {"outputVariableType": variable, "numberOfSensors": count, "columns": columns}


def _study_facts(header: list[str], kind: str) -> dict[str, Any]:
    facts: dict[str, Any] = {"type": kind}
    for label, content in pairwise(header):
        if label.startswith("columns"):
            facts["columns"] = content.split(",")
        elif label.startswith("parameter ranges") and kind == "parameterVariation":
            facts["variableRanges"] = [ast.literal_eval(part) for part in content.split(";")]
    return facts


def ParseOutputFileHeader(lines: Iterable[str]) -> dict[str, Any]:
    """The "type" of an output file, the names of its "columns", and what else its header says."""
    header = header_of(lines)
    title = header[0] if header else ""
    facts: dict[str, Any] = {"type": "unknown", "columns": [], "variableRanges": []}
    if "parameter variation" in title:
        return facts | _study_facts(header, "parameterVariation")
    if "optimization" in title:
        return facts | _study_facts(header, "geneticOptimization")
    if "sensor output file" in title:
        return facts | _sensor_facts(header)
    if "solution file" in title:
        return facts | _solution_facts(header)
    return facts
