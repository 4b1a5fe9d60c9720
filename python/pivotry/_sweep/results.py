"""The table of a study."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

import _pivotry
from pivotry._sweep.planning import FilePath
from pivotry._system.container import system_of
from pivotry._system.main_system import MainSystem
from pivotry.errors import ArgumentError, ItemIndexError, ModelError

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class SweepResults:
    """A row for each case, in the order of the cases, with the columns of the CSV file.

    `results["tip.x max"]` is a column, as an array in SI. A measure's unit may be left out of its
    name, and a case that is not solved has NaN. `results[3]` is a row, counted from 0.
    """

    def __init__(self, study: _pivotry.Study, ledger: _pivotry.Ledger) -> None:
        self._study = study
        self._table = _pivotry.StudyTable(ledger)
        self.columns: list[str] = self._table.headings()
        self.parameters: list[str] = [variable.name for variable in study.cases.variables]

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """As `pandas.DataFrame` takes them."""
        return [dict(zip(self.columns, cells, strict=True)) for cells in self._cells]

    @property
    def failures(self) -> dict[int, str]:
        """The reasons, by the index of the row."""
        return self._table.failures()

    @property
    def isComplete(self) -> bool:
        """Whether no case is pending. Some may have failed."""
        return all(cells[self._first_measure - 2] != "pending" for cells in self._cells)

    def __len__(self) -> int:
        return len(self._study.cases)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    @overload
    def __getitem__(self, key: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, key: int) -> dict[str, Any]: ...
    def __getitem__(self, key: str | int) -> NDArray[Any] | dict[str, Any]:
        if not isinstance(key, str):
            return self.rows[self._row_index(key)]
        column = self._column_index(key)
        return np.array([cells[column] for cells in self._cells])

    def __repr__(self) -> str:
        varied = ", ".join(self.parameters)
        return f"<SweepResults: {len(self)} cases of {varied}, {len(self.failures)} failed>"

    def SaveCsv(self, path: FilePath) -> None:
        """The same file as `pivotry sweep` writes."""
        self._table.save_csv(Path(path))

    def Load(self, index: int) -> MainSystem:
        """A new `mbs` with the case of this row, to solve again, look at or save."""
        job = _pivotry.Job(self._study.job(self._row_index(index)))
        return system_of(job.model, job.origin)

    def Plot(self, y: str | None = None, x: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """The measure `y` against the parameter `x`, with a curve for each value of the others.

        By default they are the first result that differs, and the parameter with the most values.
        """
        from pivotry._sweep.plot import plot_curves

        cases = self._study.cases
        if len(self.columns) == self._first_measure + 1:
            raise ModelError("There is nothing to plot, since no case has been solved.")
        if x is not None and x not in self.parameters:
            raise ArgumentError(f"x is {x!r}, but must be one of {', '.join(self.parameters)}.")
        along = cases.richest_variable() if x is None else self.parameters.index(x)
        measure = self._table.first_telling_measure() if y is None else self._table.find_measure(y)
        heading = self.columns[self._first_measure + measure]
        given = np.column_stack([self[name] for name in self.parameters])
        return plot_curves(cases, given, along, self[heading], heading, ax)

    @cached_property
    def _cells(self) -> list[list[Any]]:
        return [self._table.row(index) for index in range(len(self))]

    @property
    def _first_measure(self) -> int:
        """The case's name, its parameters, its status and its reason come before."""
        return len(self.parameters) + 3

    def _row_index(self, index: int) -> int:
        if not -len(self) <= index < len(self):
            raise ItemIndexError(f"There is no row {index}. They go from 0 to {len(self) - 1}.")
        return index % len(self)

    def _column_index(self, name: str) -> int:
        if name in self.columns:
            return self.columns.index(name)
        return self._first_measure + self._table.find_measure(name)
