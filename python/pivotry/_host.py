"""What the program around a script hears of its systems. By itself, Python has no window."""

import sys
from typing import Any


class Host:
    #: Whether a solve keeps snapshots in `mbs.solutionFrames`, for a viewer to replay.
    keeps_frames = False

    def system_added(self, mbs: Any) -> None:
        """The system is still empty."""

    def assembled(self, mbs: Any) -> None:
        """After `mbs.Assemble()`."""

    def solve_begins(self, mbs: Any, is_dynamic: bool) -> None:
        """The system has the solve's settings, and stands at its start."""

    def solve_ends(self, mbs: Any) -> None:
        """Also after a failure."""

    def tick(self, mbs: Any) -> bool:
        """About 60 times a second in a solve. It may block, and False stops the solve."""
        return True

    def wait_for_user(self) -> None:
        """Returns at once if there is nobody to ask."""

    def view_solution(self, mbs: Any, **options: Any) -> None:
        print("pivotry: note: to see the solution, use 'pivotry run SCRIPT'.", file=sys.stderr)


current = Host()
