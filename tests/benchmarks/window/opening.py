"""Times how long the real window takes to open, and how busy it is while paused.

opening.py PROGRAM MODEL
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 1366, 768


class Screen:
    """An X server of its own, whose pixels lie in a file."""

    def __init__(self, folder):
        options = ["-displayfd", "1", "-fbdir", folder, "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
        self.server = subprocess.Popen(["Xvfb", *options], stdout=subprocess.PIPE, text=True)
        display = f":{self.server.stdout.readline().strip()}"
        self.environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        self.environment |= {
            "XDG_CONFIG_HOME": folder,
            "XDG_STATE_HOME": folder,
            "XDG_RUNTIME_DIR": folder,
        }
        dump = np.memmap(Path(folder) / "Xvfb_screen0", mode="r")
        self.pixels = dump[-4 * WIDTH * HEIGHT :].reshape(HEIGHT, WIDTH, 4)[::3, ::3]

    def shows_window(self):
        return self.pixels[..., :3].any()

    def shows_arrows(self):
        blue, green, red = (self.pixels[..., channel] for channel in range(3))
        return np.count_nonzero((red > 120) & (green < 60) & (blue < 60)) > 20


def wait_for(condition):
    deadline = time.perf_counter() + 30
    while not condition():
        if time.perf_counter() > deadline:
            raise TimeoutError("The screen did not change.")
        time.sleep(0.01)
    return time.perf_counter()


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def time_opening(screen, program):
    wait_for(lambda: not screen.shows_window())
    began = time.perf_counter()
    with subprocess.Popen([program], env=screen.environment) as process:
        try:
            return wait_for(screen.shows_window) - began, wait_for(screen.shows_arrows) - began
        finally:
            process.kill()


def time_pause(screen, program, model, seconds):
    with subprocess.Popen([program, model], env=screen.environment) as process:
        try:
            time.sleep(3)
            before = processor_seconds(process)
            time.sleep(seconds)
            return processor_seconds(process) - before
        finally:
            process.kill()


def main():
    program, model = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        screen = Screen(folder)
        try:
            windows, frames = zip(*(time_opening(screen, program) for _ in range(5)), strict=True)
            print(f"The window is up after {statistics.median(windows):.2f} s,", end=" ")
            print(f"and shows its example after {statistics.median(frames):.2f} s.")
            busy = time_pause(screen, program, model, 5)
            print(f"Paused for 5 s, it uses {busy:.2f} s of the processor.")
        finally:
            screen.server.terminate()
            screen.server.wait()


if __name__ == "__main__":
    main()
