"""Standard streams that write to the window's console."""

import contextlib
import io
import os
from typing import TextIO

from pivotry._studio.window import Window


class ConsoleStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, window: Window, terminal: TextIO | None, is_error: bool) -> None:
        self.echoes = False  # Whether the text goes to the terminal too.
        self._window = window
        self._terminal = terminal
        self._is_error = is_error
        self._process = os.getpid()

    def writable(self) -> bool:
        return True

    def reconfigure(self, **options: object) -> None:
        """It has no buffer and takes any text, so there is nothing to choose."""

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        has_window = os.getpid() == self._process  # A forked child has none.
        if has_window:
            self._window.write(text.encode(errors="backslashreplace").decode(), self._is_error)
        if self._terminal is not None and (self.echoes or not has_window):
            with contextlib.suppress(OSError, UnicodeError):
                self._terminal.write(text)
                self._terminal.flush()
        return len(text)
