"""One static or dynamic solve of a system."""

import contextlib
import math
import sys
import time
import warnings
from typing import TYPE_CHECKING, Any

import _pivotry
from pivotry import _host
from pivotry._console_output import Print
from pivotry._settings import solver_assignments
from pivotry._settings.groups import store_of
from pivotry._special import special
from pivotry._system import results
from pivotry._system.outputs.readings import computed
from pivotry.enums import DynamicSolverType
from pivotry.errors import ModelError, PivotryWarning, SolverError, UserFunctionError

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

_SECONDS_BETWEEN_WRITES = 1.0
_SECONDS_BETWEEN_REPORTS = 2.0

# A replay keeps up to so many instants, and so many of all its nodes together.
_MOST_FRAMES = 2000
_MOST_NODE_FRAMES = 200_000


def raise_failure(run: _pivotry.Run) -> None:
    """If the run has failed. Ctrl-C and sys.exit() in a user function stay what they are."""
    failure = run.failure()
    cause = _pivotry.take_function_error()
    if cause is not None and not isinstance(cause, Exception):
        raise cause
    if failure and cause is not None:
        raise UserFunctionError(failure) from cause
    if failure:
        raise SolverError(failure)


class Solve:
    def __init__(
        self, mbs: "MainSystem", settings: Any, is_static: bool, method: DynamicSolverType | None
    ) -> None:
        self._mbs = mbs
        self._session = mbs.session
        self._settings = settings
        self._setting = store_of(settings).get  # By its dotted name, which is quicker.
        self._is_static = is_static
        self._method = method
        self._recorders: list[results.Recorder] = []
        self._started = self._last_write = self._last_report = time.monotonic()
        self._is_verbose = self._setting("timeIntegration.verboseMode") > 0 and not is_static

    def run(self) -> _pivotry.Run:
        """Throws SolverError, and keeps the last good state and the data up to there."""
        session = self._session
        if session.is_running:
            raise ModelError("A system cannot be solved from within one of its own functions.")
        run = self._stand_at_start()
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(setattr, session, "is_solving", False)
            session.is_solving = True
            run.assemble(session.joint_start.poses)
            self._pass_on_messages(run)
            raise_failure(run)
            _host.current.solve_begins(self._mbs, not self._is_static)
            cleanup.callback(_host.current.solve_ends, self._mbs)
            self._start_recording(cleanup)
            calls_python = bool(session.draft.bindings) or self._mbs.steps.are_set
            tracks = [recorder.track for recorder in self._recorders]
            if self._mbs.steps.call_at_start(run.time()):
                run.solve(tracks, self._tick, self._realtime_factor(), calls_python)
            self._pass_on_messages(run)
            raise_failure(run)
        if self._is_verbose:
            seconds = time.monotonic() - self._started
            Print(
                f"Solved to t = {run.time():g} s in {run.statistics()[0]} steps, {seconds:.3g} s."
            )
        return run

    def _stand_at_start(self) -> _pivotry.Run:
        session = self._session
        session.end_guest()
        assignments = solver_assignments(self._settings, self._method)
        if not assignments.get("timeIntegration.simulateInRealtime"):
            assignments["timeIntegration.simulateInRealtime"] = None  # It is for the window.
        session.configure(assignments | self._mbs.steps.assignments())
        session.note_symbolic_values()
        _pivotry.take_function_error()
        return session.stand_at_start(self._setting("timeIntegration.startTime"), self._is_static)

    def _realtime_factor(self) -> float:
        is_paced = self._setting("timeIntegration.realtime.active") and not self._is_static
        return self._setting("timeIntegration.realtime.factor") if is_paced else 0

    def _start_recording(self, cleanup: contextlib.ExitStack) -> None:
        mbs, settings = self._mbs, self._settings
        title = f"Pivotry {'static' if self._is_static else 'time integration'}"
        sensors = results.record_sensors(self._session, mbs.outputs, settings, title)
        for sensor, recorder in sensors.items():
            if self._setting("solution.sensors.append") and sensor in mbs.recorders:
                recorder.chunks = mbs.recorders[sensor].chunks
            self._recorders.append(recorder)
        mbs.recorders = sensors
        if self._setting("solution.file.write"):
            solution = results.record_solution(mbs.systemData, settings, title, self._is_static)
            self._recorders.append(solution)
        if _host.current.keeps_frames:
            self._recorders.append(self._frame_recorder())
        for recorder in self._recorders:
            cleanup.callback(recorder.close)

    def _frame_recorder(self) -> results.Recorder:
        mbs = self._mbs
        if not self._settings.solution.file.append:
            mbs.solutionFrames = []
        count = min(_MOST_FRAMES, _MOST_NODE_FRAMES / max(1, mbs.systemData.NumberOfNodes()))
        timing = self._settings.timeIntegration
        duration = 0 if self._is_static else timing.endTime - timing.startTime
        period = max(self._settings.solution.file.writePeriod, duration / count)

        def keep() -> list[float]:
            mbs.solutionFrames.append(mbs.GetSnapshot())
            if len(mbs.solutionFrames) > 2 * count:
                del mbs.solutionFrames[1::2]
            return []

        return results.Recorder([computed(keep)], period, is_kept=False)

    def _tick(self) -> bool:
        run = self._session.current()
        self._pass_on_messages(run)
        now = time.monotonic()
        if now > self._last_write + _SECONDS_BETWEEN_WRITES:
            self._last_write = now
            for recorder in self._recorders:
                recorder.collect()
        if self._is_verbose and now > self._last_report + _SECONDS_BETWEEN_REPORTS:
            self._last_report = now
            self._report_progress(run.time(), now - self._started)
        if 0 <= special.solver.timeout < now - self._started:
            warn_the_script(f"special.solver.timeout has ended the solve at t = {run.time():g} s.")
            return False
        return _host.current.tick(self._mbs)

    def _report_progress(self, simulated: float, seconds: float) -> None:
        timing = self._settings.timeIntegration
        done = simulated - timing.startTime
        left = seconds * (timing.endTime - simulated) / done if done > 0 else math.inf
        Print(f"t = {simulated:g} s of {timing.endTime:g} s, about {left:.0f} s to go")
        sys.stdout.flush()

    def _pass_on_messages(self, run: _pivotry.Run) -> None:
        """Each kind once for each item, since a retuned run forgets what it has said."""
        for severity, text in run.take_messages():
            gist = "".join(letter for letter in text.partition(":")[2] if letter.isalpha())
            topic = (text.partition(":")[0], gist) if gist else "".join(filter(str.isalpha, text))
            if severity == "note" and " says: " in text:  # By a subroutine's USRMES.
                Print(text)
            elif severity == "warning" and topic not in self._mbs.warned_topics:
                self._mbs.warned_topics.add(topic)
                warn_the_script(text)


def warn_the_script(text: str) -> None:
    """The warning points at the script's own line."""
    level, frame = 2, sys._getframe(1)
    while frame.f_back is not None and frame.f_globals.get("__name__", "").startswith("pivotry."):
        level, frame = level + 1, frame.f_back
    warnings.warn(text, PivotryWarning, stacklevel=level)
