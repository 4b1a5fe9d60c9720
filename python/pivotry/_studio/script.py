"""Runs a script as `__main__`, with `exudyn` standing for Pivotry."""

import io
import os
import sys
import tokenize
import traceback
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from types import ModuleType, TracebackType

from pivotry import _host
from pivotry._studio import alias
from pivotry._studio.window import find_window
from pivotry._studio.window_host import WindowHost
from pivotry.errors import PivotryError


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
        text = file.read()
    return b"SolutionViewer" in text or b"AnimateSolution" in text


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


def format_error(error: BaseException) -> str:
    report = traceback.TracebackException(type(error), error, users_part(error.__traceback__))
    while report.stack and os.path.dirname(report.stack[-1].filename) == os.path.dirname(__file__):
        report.stack.pop()  # Such as the handler that raised a KeyboardInterrupt.
    return "".join(report.format())


def print_error(error: BaseException) -> None:
    sys.stderr.write(format_error(error))


def summarize(error: BaseException) -> str:
    first_line = str(error).partition("\n")[0]
    return f"{type(error).__name__}: {first_line}" if first_line else f"{type(error).__name__}."


def explain(error: BaseException, trace: TracebackType | None) -> str:
    """What the program tells the user of an exception that has reached it."""
    if isinstance(error, PivotryError):
        return str(error)
    return f"Python raised {summarize(error)}\n{format_error(error.with_traceback(trace))}"
