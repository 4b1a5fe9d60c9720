"""Carries out the studio's jobs: scripts, typed commands, and completions of names."""

import ast
import contextlib
import functools
import io
import linecache
import os
import rlcompleter
import signal
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from types import FrameType, ModuleType
from typing import Any

import pivotry
from pivotry import _host
from pivotry._studio import alias, models, script
from pivotry._studio.streams import ConsoleStream
from pivotry._studio.window import Window, find_window
from pivotry._studio.window_host import WindowHost
from pivotry.errors import PivotryError

_PRELUDE = """
import numpy as np
import pivotry
import pivotry as exu
from pivotry.utilities import *
SC = pivotry.SystemContainer()
mbs = SC.AddSystem()
"""


@dataclass
class Outcome:
    model: Any = None
    is_other_model: bool = False
    failure: str = ""


class _StudioHost(WindowHost):
    """The studio's window is open from the start, and no script closes it."""

    def close(self) -> None:
        pass


class Console:
    def __init__(self, window: Window) -> None:
        self._host = _StudioHost(window)
        self._streams = (
            ConsoleStream(window, sys.stdout, is_error=False),
            ConsoleStream(window, sys.stderr, is_error=True),
        )
        self._is_interruptible = False
        self._command_count = 0
        self._names: dict[str, Any] = {}
        self._system: Any = None  # The one that follows the window's model.
        self._search_path: list[str] = []
        self._script_folder: str | None = None

    def start(self, interrupt_signal: int) -> None:
        sys.stdout, sys.stderr = self._streams
        sys.stdin = io.StringIO()  # input() fails, and does not wait unseen.
        signal.signal(interrupt_signal, self._interrupt)
        alias.install()
        self._search_path = list(sys.path)
        _host.current = self._host
        self._host.open()
        sys.modules["__main__"] = ModuleType("__main__")
        self._use_names_of(sys.modules["__main__"])

    def run_script(self, path: str, arguments: list[str]) -> Outcome:
        """A script that fails or is stopped still leaves what it has built."""
        self._forget_last_script()
        self._script_folder = os.path.dirname(os.path.realpath(path))
        module = script.new_main_module(path, arguments)
        self._host.begin_script()
        outcome = Outcome(failure=self._execute_script(module))
        system = self._host.system
        try:
            outcome.model = self._host.final_model()
        except PivotryError as error:
            if system is None:  # That is no fault: it may only define functions, or was stopped.
                print(f"Note: {error}")
            else:
                outcome.failure = outcome.failure or str(error)
        self._use_names_of(module, system)
        return outcome

    def run_command(self, source: str, model: Any, snapshot: Any) -> Outcome:
        """A command that fails gives no model, and so changes nothing."""
        self._host.shows_models = False
        self._host.keeps_frames = True
        self._system.SetModel(model, snapshot)
        self._host.choose(self._system)
        named_before = self._names.get("mbs")
        try:
            with self._interruptible():
                self._execute_command(source)
        except SystemExit:
            print("Close the window to leave Pivotry.", file=sys.stderr)
            return Outcome()
        except BaseException as error:
            script.print_error(error)
            return Outcome()
        named = self._names.get("mbs")
        if named is named_before or not isinstance(named, type(self._system)):
            return Outcome(self._system.GetModel())
        outcome = Outcome(named.GetModel(), is_other_model=named is not self._system)
        self._follow(named)
        return outcome

    def load_code(self, model: Any, path: str) -> Any:
        with self._interruptible():
            return models.with_code_loaded(model, path)

    def complete(self, start: str) -> list[str]:
        completer = rlcompleter.Completer(self._names)
        with contextlib.suppress(Exception), self._interruptible():
            matches = completer.attr_matches if "." in start else completer.global_matches
            return sorted(matches(start))
        return []

    def _execute_script(self, module: ModuleType) -> str:
        """Returns why it failed, or nothing."""
        try:
            with self._interruptible(echoes=True):
                self._host.keeps_frames = script.views_solution(str(module.__file__))
                script.execute(module)
        except KeyboardInterrupt:
            print("The script was stopped.", file=sys.stderr)
        except SystemExit as request:
            if request.code not in (None, 0):
                return f"The script ended with sys.exit({request.code!r})."
        except BaseException as error:
            with self._interruptible(echoes=True):
                script.print_error(error)
            return f"The script failed with {script.summarize(error)}\n{script.format_error(error)}"
        return ""

    def _execute_command(self, source: str) -> None:
        source = textwrap.dedent(source) + "\n"
        self._command_count += 1
        name = f"<command {self._command_count}>"
        # There tracebacks find the lines, and so does saving a function that was typed.
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        tree = compile(source, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        assert isinstance(tree, ast.Module)
        statements = tree.body
        is_shown = bool(statements) and isinstance(statements[-1], ast.Expr)
        quiet = statements[:-1] if is_shown else statements
        exec(compile(ast.Module(quiet, type_ignores=[]), name, "exec"), self._names)
        if is_shown:
            exec(compile(ast.Interactive(statements[-1:]), name, "single"), self._names)

    def _use_names_of(self, module: ModuleType, system: Any = None) -> None:
        defaults: dict[str, Any] = {}
        exec(_PRELUDE, defaults)
        self._names = vars(module)
        for name, value in defaults.items():
            self._names.setdefault(name, value)
        self._follow(system if isinstance(system, pivotry.MainSystem) else defaults["mbs"])

    def _follow(self, system: Any) -> None:
        self._system = system
        self._names["mbs"] = system
        self._names["SC"] = system.GetSystemContainer()

    def _forget_last_script(self) -> None:
        """Its own modules may have been edited since, so they are read anew."""
        sys.path[:] = self._search_path
        linecache.checkcache()
        for name, module in list(sys.modules.items()):
            file = getattr(module, "__dict__", {}).get("__file__")
            if isinstance(file, str) and os.path.dirname(file) == self._script_folder:
                del sys.modules[name]

    @contextlib.contextmanager
    def _interruptible(self, echoes: bool = False) -> Iterator[None]:
        for stream in self._streams:
            stream.echoes = echoes
        self._is_interruptible = True
        try:
            yield
        finally:
            self._is_interruptible = False
            for stream in self._streams:
                stream.echoes = False

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        if self._is_interruptible:
            raise KeyboardInterrupt


@functools.cache
def the_console() -> Console:
    window = find_window()
    assert window is not None, "only the program has a console"
    return Console(window)
