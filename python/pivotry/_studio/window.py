"""What the `pivotry` program lets Python do with its window (app/python/window_module.cpp)."""

import importlib
import sys
from typing import Any, Literal, Protocol, cast

_MODULE = "_pivotry_window"

Activity = Literal["running", "solving", "paused", "waiting", "replaying"]

# "toggle" is Run or Pause, and "proceed" is the banner's first button.
Request = Literal["toggle", "proceed", "close"]


class Window(Protocol):
    """No call waits for the window, except to open it and where a timeout is given."""

    def may_open(self) -> bool:
        """False without a display, and after --no-window."""

    def open(self) -> bool:
        """Returns whether the window is now on the screen."""

    def close(self) -> None: ...

    def show_model(self, model: Any) -> None: ...

    def show_snapshot(self, snapshot: Any, is_moving: bool) -> None: ...

    def show_solution(self, snapshots: list[Any], period: float, plays_at_once: bool) -> None:
        """Puts them on the timeline, which shows each for `period` seconds, in a loop."""

    def show_activity(self, activity: Activity) -> None: ...

    def take_requests(self, timeout: float) -> list[Request]:
        """Waits for the first one, but for no more seconds than that."""

    def look_from(self, direction: list[float]) -> None:
        """Turns the camera, unless the direction is zero, and fits the model into the view."""

    def save_picture(self, path: str) -> None: ...

    def write(self, text: str, is_error: bool) -> None:
        """To the console."""


def find_window() -> Window | None:
    """None outside the program."""
    if _MODULE not in sys.builtin_module_names:
        return None
    return cast(Window, importlib.import_module(_MODULE))
