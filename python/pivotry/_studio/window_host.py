"""Shows a script's models and solves in the window, and waits there for the user."""

import contextlib
import math
import os
import signal
import sys
import time
from typing import Any

from pivotry import _host
from pivotry._studio.figures import serve_figures
from pivotry._studio.window import Activity, Request, Window
from pivotry.errors import ModelError, PivotryError

# No wait is longer than this, so that Ctrl-C is noticed.
_LONGEST_WAIT = 0.05

# A script that solves in a tight loop is not slowed by showing every model and instant.
_MODEL_INTERVAL = 0.5
_MODELS_IN_A_BURST = 4
_SNAPSHOT_INTERVAL = 0.012


def note(text: str) -> None:
    print(f"pivotry: note: {text}", file=sys.stderr)


def _let_stop_button_work() -> None:
    """It sends SIGINT, which a program that was started in the background ignores."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
        with contextlib.suppress(ValueError):  # Only the main thread may do this.
            signal.signal(signal.SIGINT, signal.default_int_handler)


class WindowHost(_host.Host):
    """With no window, it shows nothing and never waits."""

    def __init__(self, window: Window | None = None) -> None:
        self.window = window
        self.is_open = False
        self.shows_models = True  # The console's model is the window's already.
        self.system: Any = None  # The one that was last in use.
        self.solver_events = 0  # Grows for as long as the script solves anything.
        self._is_solving = False
        self._has_excused_window = False
        self._is_model_stale = False
        self._model_time = -math.inf  # When the next one is due.
        self._snapshot_time = -math.inf
        os.register_at_fork(after_in_child=self._leave_window_to_parent)

    def open(self) -> bool:
        if not self.is_open and self.window is not None:
            self.window.take_requests(0)
            self.is_open = self.window.open()
            if self.is_open:
                _let_stop_button_work()
        if not self.is_open and not self._has_excused_window:
            self._has_excused_window = True
            note("there is no window to show the model in, so the script goes on without it.")
        return self.is_open

    def close(self) -> None:
        if self.is_open and self.window is not None:
            self.window.close()
        self.is_open = False

    def begin_script(self) -> None:
        self.system = None
        self.shows_models = True
        self._model_time = -math.inf

    def choose(self, mbs: Any) -> None:
        """Makes this the system to show. It may have changed since it was last shown."""
        self.system = mbs
        self._is_model_stale = True

    def show(self, is_moving: bool = False, may_skip: bool = False) -> None:
        """Shows the system as it is now. One that is not yet complete is left for later."""
        if not self.is_open or self.window is None or self.system is None:
            return
        now = time.monotonic()
        with contextlib.suppress(PivotryError):
            is_model_due = not may_skip or now > self._model_time
            if self.shows_models and self._is_model_stale and is_model_due:
                self._is_model_stale = False
                self.window.show_model(self.system.GetModel())
                earliest = time.monotonic() - _MODELS_IN_A_BURST * _MODEL_INTERVAL
                self._model_time = min(max(self._model_time, earliest), now) + _MODEL_INTERVAL
            if not may_skip or now > self._snapshot_time + _SNAPSHOT_INTERVAL:
                self._snapshot_time = now
                self.window.show_snapshot(self.system.GetSnapshot(), is_moving)

    def final_model(self) -> Any:
        if self.system is None:
            raise ModelError("the script made no model. It needs SystemContainer().AddSystem().")
        return self.system.GetModel()

    def listen(self, timeout: float = 0) -> list[Request]:
        """Returns what the user has asked for, and carries out a request to close."""
        if not self.is_open or self.window is None:
            return []
        if timeout > 0:
            serve_figures()
        requests = self.window.take_requests(min(max(timeout, 0), _LONGEST_WAIT))
        if "close" in requests:
            self.is_open = False
            if self.system is not None:
                self._renderer().StopSimulation(forceQuit=True)
        return requests

    def idle(self, seconds: float) -> None:
        self.show(may_skip=True)
        deadline = time.monotonic() + seconds
        self.listen()
        while self.is_open and time.monotonic() < deadline:
            self.listen(deadline - time.monotonic())

    def system_added(self, mbs: Any) -> None:
        self.choose(mbs)

    def assembled(self, mbs: Any) -> None:
        self.choose(mbs)
        if self.is_open or self.keeps_frames:  # The snapshots of its solves need the shapes.
            with contextlib.suppress(PivotryError):
                mbs.session.draft.draw()
            mbs.session.outdate_system()
        if self.shows_models:
            self.show(may_skip=True)

    def solve_begins(self, mbs: Any, is_dynamic: bool) -> None:
        self.choose(mbs)
        self._renderer().begin_solve()
        self._is_solving = True
        self._announce("solving")
        self.tick(mbs)

    def solve_ends(self, mbs: Any) -> None:
        self._is_solving = False
        self._announce("running")
        if self.is_open and self.window is not None:
            with contextlib.suppress(PivotryError):
                self.window.show_snapshot(mbs.GetSnapshot(), False)

    def tick(self, mbs: Any) -> bool:
        self.solver_events += 1
        self.system = mbs
        self.show(is_moving=True, may_skip=True)
        requests = self.listen()
        if requests.count("toggle") % 2 == 1 and "proceed" not in requests:
            requests = self._wait("paused")
        if "proceed" in requests:
            self._renderer().StopSimulation(forceQuit=False)
        return not self._renderer().must_stop_solve

    def wait_for_user(self) -> None:
        self.listen()  # What was pressed before the wait is no answer to it.
        self._is_model_stale = True
        self._wait("waiting")

    def view_solution(self, mbs: Any, **options: Any) -> None:
        was_open = self.is_open
        if not self.open():
            return
        self.choose(mbs)
        self.show()
        frames = list(mbs.solutionFrames)
        if frames:
            stride = max(1, int(options.get("rowIncrement", 1)))
            self._replay(frames[::stride], options)
        else:
            note("no solve has been recorded, so the solution viewer shows the present state.")
            self.wait_for_user()
        if not was_open:
            self.close()
            self._renderer().is_stop_requested = False

    def _replay(self, frames: list[Any], options: dict[str, Any]) -> None:
        assert self.window is not None
        period = max(float(options.get("timeout", 0.04)), 0.001)
        self.listen()
        self._announce("replaying")
        self.window.show_solution(frames, period, bool(options.get("runOnStart", True)))
        while self.is_open and "proceed" not in self.listen(_LONGEST_WAIT):
            pass
        self._announce("running")
        self.show()

    def _wait(self, activity: Activity) -> list[Request]:
        self.show()
        self._announce(activity)
        requests: list[Request] = []
        while self.is_open and not requests:
            requests = self.listen(_LONGEST_WAIT)
        self._announce("solving" if self._is_solving else "running")
        return requests

    def _announce(self, activity: Activity) -> None:
        if self.is_open and self.window is not None:
            self.window.show_activity(activity)

    def _renderer(self) -> Any:
        return self.system.GetSystemContainer().renderer

    def _leave_window_to_parent(self) -> None:
        self.window = None
        self.is_open = False
        self.keeps_frames = False


def current_host() -> WindowHost:
    """Outside the program, the first call puts one in place that has no window."""
    if not isinstance(_host.current, WindowHost):
        _host.current = WindowHost()
    return _host.current
