"""A study of a model's named parameters, and the loop that sees it through."""

import sys
import threading
import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, NamedTuple

import _pivotry
from pivotry._settings import SimulationSettings
from pivotry._sweep import planning
from pivotry._sweep.planning import FilePath, Grid, Quantity, Table
from pivotry._sweep.results import SweepResults
from pivotry._sweep.runs import ExecutorRun, LocalRun
from pivotry._system.main_system import MainSystem
from pivotry.errors import ArgumentError, PivotryWarning


class SweepProgress(NamedTuple):
    finished: int  #: The failed cases too.
    failed: int
    total: int


class Sweep:
    """Solves a model for many values of its named parameters. Nothing is solved before Run().

    model: An `mbs`, which is taken as it is now and never changed, or the path of a model file.
    vary: A grid. For each name a list of values, or a text such as "10 mm:20 mm:5".
    cases: A table, as a list of dictionaries or the path of a CSV file.
    endTime, stepSize, simulationSettings: In place of the model's own.
    settings: Other settings or named parameters, the same in every case.
    static, fromEquilibrium: Find the equilibrium, or start each run from it.
    measureFrom: The motion before this time counts for no minimum, maximum, mean or RMS.
    executor: Any `concurrent.futures.Executor`. Without one, all cores of this machine are used.
    jobs: The most cases at once.
    timeLimit: A case that takes more seconds than this fails.
    journal: A file that keeps each result, so that the study resumes even after a crash.
    trust: Whether the code of a model file may run.
    """

    def __init__(
        self,
        model: MainSystem | FilePath,
        vary: Grid | None = None,
        *,
        cases: Table | None = None,
        endTime: Quantity | None = None,
        stepSize: Quantity | None = None,
        simulationSettings: SimulationSettings | None = None,
        settings: Mapping[str, Any] | None = None,
        static: bool = False,
        fromEquilibrium: bool = False,
        measureFrom: Quantity = 0,
        executor: Executor | None = None,
        jobs: int | None = None,
        timeLimit: float | None = None,
        journal: FilePath | None = None,
        trust: bool = False,
    ) -> None:
        if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
            raise ArgumentError(f"jobs is {jobs!r}, but must be a whole number from 1 up, or None.")
        if timeLimit is not None and not timeLimit > 0:
            raise ArgumentError(f"timeLimit is {timeLimit!r}, but must be above 0, or None.")
        self.executor = executor
        self.jobs = jobs
        self.timeLimit = timeLimit
        self._journal = None if journal is None else Path(journal).absolute()

        times = {"timeIntegration.endTime": endTime, "timeIntegration.stepSize": stepSize}
        given = {name: value for name, value in times.items() if value is not None}
        base, origin = planning.model_and_origin(model, trust)
        base = planning.configured(base, simulationSettings, {**(settings or {}), **given})
        self._study = _pivotry.Study(
            base,
            planning.cases_of(base, vary, cases),
            _analysis(static, fromEquilibrium),
            planning.as_text("measureFrom", measureFrom),
            origin,
        )
        self._ledger = _pivotry.Ledger(self._study)
        self._is_cancelled = threading.Event()
        _warn_of(self._study.warnings())

    def __len__(self) -> int:
        return len(self._study.cases)

    def Run(
        self, progress: Callable[[SweepProgress], object] | bool = True, restart: bool = False
    ) -> SweepResults:
        """Solves the cases that have no result yet, and those that crashed or ran out of time.

        A case that fails raises nothing: its row says why. After Cancel() or Ctrl-C, Run() goes on
        where it stopped, unless `restart` is set. `progress` is called on this thread at the start
        and whenever more cases have ended. True shows a line on a terminal.
        """
        self._is_cancelled.clear()
        if restart:
            self._ledger = _pivotry.Ledger(self._study)
        if self._journal is not None:
            self._ledger.open_journal(self._journal, restart)
        shows_line = progress is True and sys.stderr is not None and sys.stderr.isatty()
        try:
            _warn_of(self._ledger.take_messages())
            self._see_through(progress if callable(progress) else None, shows_line)
        finally:
            self._ledger.close_journal()
            if shows_line:
                print("\r\033[K", end="", file=sys.stderr, flush=True)
        results = self.Results()
        _warn_of(self._ledger.take_messages() + _summary_of_failures(results))
        return results

    def Cancel(self) -> None:
        """Makes Run() return what it has. Any thread may call it, and so may `progress`."""
        self._is_cancelled.set()

    def Results(self) -> SweepResults:
        """As far as they go. Any thread may ask, also during Run()."""
        return SweepResults(self._study, self._ledger)

    def _start(self) -> LocalRun | ExecutorRun:
        time_limit = self.timeLimit or 0
        if self.executor is None:
            return LocalRun(self._ledger, self.jobs, time_limit)
        if not isinstance(self.executor, Executor):
            raise ArgumentError(
                f"executor must be a concurrent.futures.Executor, not {self.executor!r}. "
                "For Dask, give client.get_executor()."
            )
        return ExecutorRun(self._study, self._ledger, self.executor, self.jobs, time_limit)

    def _see_through(
        self, listener: Callable[[SweepProgress], object] | None, shows_line: bool
    ) -> None:
        run = self._start()
        try:
            reported, goes_on = None, True
            while True:
                tally = self._ledger.tally()
                progress = SweepProgress(tally.finished, tally.failed, tally.cases)
                if progress != reported and listener is not None:
                    listener(progress)
                if progress != reported and shows_line:
                    print(f"\r\033[KSweep: {tally}", end="", file=sys.stderr, flush=True)
                if not goes_on or self._is_cancelled.is_set():
                    return
                reported, goes_on = progress, run.advance()
        finally:
            run.end()


def _analysis(static: bool, from_equilibrium: bool) -> _pivotry.CaseAnalysis:
    if static and from_equilibrium:
        raise ArgumentError("static and fromEquilibrium exclude each other. Choose one.")
    if from_equilibrium:
        return _pivotry.CaseAnalysis.DynamicsFromEquilibrium
    return _pivotry.CaseAnalysis.Statics if static else _pivotry.CaseAnalysis.Dynamics


def _summary_of_failures(results: SweepResults) -> list[str]:
    failures = results.failures
    if not failures:
        return []
    index, reason = next(iter(failures.items()))
    return [f"{len(failures)} of {len(results)} cases failed. The first, in row {index}: {reason}"]


def _warn_of(messages: list[str]) -> None:
    for message in messages:
        warnings.warn(message, PivotryWarning, stacklevel=3)
