"""Turns the arguments of Sweep into the engine's model and cases."""

import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, SupportsFloat

import _pivotry
from pivotry._settings import SimulationSettings
from pivotry._settings.solver import solver_assignments
from pivotry._system import storage
from pivotry._system.main_system import MainSystem
from pivotry._system.store import naming
from pivotry.errors import ArgumentError

FilePath = str | os.PathLike[str]

#: A number in SI, or an expression such as "30 deg".
Quantity = SupportsFloat | str
Grid = Mapping[str, str | Iterable[Quantity]]
Table = FilePath | Iterable[Mapping[str, Quantity]]


def as_text(name: str, value: Quantity) -> str:
    if isinstance(value, str):
        return value
    try:
        return repr(float(value))
    except (TypeError, ValueError):
        raise ArgumentError(f"'{name}': {value!r} is neither a number nor a text.") from None


def model_and_origin(source: MainSystem | FilePath, trust: bool) -> tuple[_pivotry.Model, Path]:
    """Code may import the modules that lie beside the origin."""
    if isinstance(source, MainSystem):
        model = source.GetModel()
        storage.refuse_untrusted(model)
        return model, Path(sys.path[0] or ".", "script")
    if not isinstance(source, str | os.PathLike):
        raise ArgumentError(f"Sweep takes an mbs or the path of a model, not {source!r}.")
    with naming(os.fspath(source)):
        return storage.read(source, trust), Path(source)


def configured(
    model: _pivotry.Model, solver: SimulationSettings | None, values: Mapping[str, Any]
) -> _pivotry.Model:
    """`values` are for named parameters and settings, and come after the solver's settings."""
    edit = _pivotry.Edit(model)
    parameters = model.parameters()
    of_solver = solver_assignments(solver) if solver is not None else {}
    for name, value in {**of_solver, **values}.items():
        if name in parameters:
            edit.set_parameter(name, as_text(name, value))
        else:
            edit.set_setting(name, value)
    _pivotry.System(edit.result(), None)  # What is wrong now would be wrong in every case.
    return edit.result()


def cases_of(model: _pivotry.Model, grid: Grid | None, table: Table | None) -> list[_pivotry.Cases]:
    """The study has every combination of them."""
    if grid is not None and not isinstance(grid, Mapping):
        raise ArgumentError("vary must be a dictionary, such as {'length': [1, 2, 3]}.")
    parts = [] if table is None else [_table(model, table)]
    return parts + [_axis(model, name, values) for name, values in (grid or {}).items()]


def _axis(model: _pivotry.Model, name: str, values: str | Iterable[Quantity]) -> _pivotry.Cases:
    if isinstance(values, str):
        return _pivotry.vary(model, name, values)
    rows = [[as_text(name, value)] for value in values] if isinstance(values, Iterable) else []
    if not rows:
        raise ArgumentError(f"'{name}': give a list of values, or a text such as '1:2:5'.")
    return _pivotry.tabulate(model, [name], rows)


def _table(model: _pivotry.Model, table: Table) -> _pivotry.Cases:
    if isinstance(table, str | os.PathLike):
        return _pivotry.load_cases(model, Path(table))
    cases = list(table)
    if not cases or not all(isinstance(case, Mapping) and case for case in cases):
        raise ArgumentError("cases must be a CSV file, or a list with a dictionary for each case.")
    names = list(cases[0])
    for number, case in enumerate(cases, 1):
        if set(case) != set(names):
            raise ArgumentError(
                f"case {number} has {', '.join(case)}, but the first has {', '.join(names)}. "
                "Give each case the same names."
            )
    rows = [[as_text(name, case[name]) for name in names] for case in cases]
    return _pivotry.tabulate(model, names, rows)
