"""Runs a script as `__main__`, with `exudyn` standing for Pivotry."""

import io
import os
import sys
import tokenize
import traceback
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from types import ModuleType, TracebackType
from typing import Any

from pivotry import _host
from pivotry._studio import alias
from pivotry._studio.window import find_window
from pivotry._studio.window_host import WindowHost, note
from pivotry.errors import ModelError


def prepare(path: str) -> None:
    """For `pivotry run`, which leaves the running itself to the interpreter."""
    alias.install()
    window = find_window()
    host = WindowHost(window)
    host.keeps_frames = window is not None and window.may_open() and views_solution(path)
    _host.current = host


def views_solution(path: str) -> bool:
    """Recording slows a solve, so it is done only for a script that may replay it."""
    with io.open_code(path) as file:
        return b"SolutionViewer" in file.read()


def new_main_module(path: str, arguments: Sequence[str] = ()) -> ModuleType:
    """Sets the interpreter up as Python does for a script."""
    alias.install()
    module = ModuleType("__main__")
    module.__file__ = os.path.abspath(path)
    module.__loader__ = SourceFileLoader("__main__", module.__file__)
    sys.modules["__main__"] = module
    sys.argv = [path, *arguments]
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    return module


def execute(module: ModuleType) -> None:
    assert module.__file__ is not None
    with tokenize.open(module.__file__) as file:
        code = compile(file.read(), module.__file__, "exec", dont_inherit=True)
    exec(code, vars(module))


def users_part(trace: TracebackType | None) -> TracebackType | None:
    """The traceback without the frames that started the user's code."""
    while trace is not None and trace.tb_frame.f_globals.get("__package__") == __package__:
        trace = trace.tb_next
    return trace


def print_error(error: BaseException) -> None:
    traceback.print_exception(type(error), error, users_part(error.__traceback__))


def model_left_by(host: WindowHost) -> Any:
    if host.system is None:
        raise ModelError("the script made no model. It needs SystemContainer().AddSystem().")
    return host.system.GetModel()


class _SolveReached(BaseException):
    """No `except Exception` of the script catches this."""


class _ModelTaker(WindowHost):
    def __init__(self) -> None:
        super().__init__()
        self.model: Any = None

    def solve_begins(self, mbs: Any, is_dynamic: bool) -> None:
        if not is_dynamic:
            super().solve_begins(mbs, is_dynamic)
            return
        if self.model is None:
            self.model = mbs.GetModel()
            note("the script was stopped at its first dynamic solve, and its model taken there.")
        raise _SolveReached


def model_of(path: str) -> Any:
    """The script's model when its first dynamic solve begins, or else at its end."""
    taker = _ModelTaker()
    _host.current = taker
    sys.stdout = sys.stderr  # The standard output is the command's, and may be JSON.
    os.environ.setdefault("MPLBACKEND", "agg")
    try:
        execute(new_main_module(path))
    except _SolveReached:
        pass
    except SystemExit as request:
        if taker.model is None and request.code not in (None, 0):
            raise ModelError(f"the script ended with sys.exit({request.code!r}).") from None
    except Exception as error:
        if taker.model is None:
            print_error(error)
            raise ModelError(f"the script failed with {type(error).__name__}.") from None
    return model_left_by(taker) if taker.model is None else taker.model
