"""Simulates an hour in each way that a user can, and prints how the resident memory goes.

memory.py BUILD_FOLDER MODEL

The model moves steadily, so each sixth of a run stands for ten simulated minutes.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PARTS = 6

SCRIPT = """
import sys
import pivotry

mbs = pivotry.Load(sys.argv[1])
if "function" in sys.argv:
    mbs.SetPreStepUserFunction(lambda mbs, t: len(mbs.systemData.GetODE2Coordinates()) > 0)
for sensor in range(mbs.systemData.NumberOfSensors()):
    mbs.SetSensorParameter(sensor, "storeInternal", "stored" in sys.argv)
mbs.Assemble()
settings = pivotry.SimulationSettings()
settings.timeIntegration.endTime = 3600
settings.timeIntegration.numberOfSteps = 720_000
settings.solutionSettings.writeSolutionToFile = False
sys.exit(not mbs.SolveDynamic(settings))
"""


def resident_megabytes(process):
    pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGESIZE") / 2**20


def peaks_of(command, folder, environment):
    """The most memory that the command has in each part of its run."""
    samples = []
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            samples.append(resident_megabytes(run))
            time.sleep(0.02)
    if run.returncode != 0:
        raise subprocess.CalledProcessError(run.returncode, command)
    count = len(samples)
    return [max(samples[count * n // PARTS : count * (n + 1) // PARTS]) for n in range(PARTS)]


def main():
    build, model = (Path(argument).resolve() for argument in sys.argv[1:])
    run = [build / "pivotry", "run", model, "--end", "3600"]
    python = [sys.executable, "-c", SCRIPT, model]
    window = [build / "hour_in_window", model, "timeIntegration.endTime=3600"]
    ways = {
        "`pivotry run`": run,
        "`pivotry run --csv`": [*run, "--csv", "hour.csv"],
        "Python": python,
        "Python, with a step function": [*python, "function"],
        "Python, storing its sensors": [*python, "stored"],
        "The window, recording up to 32 MB": [*window, "solutionSettings.recordingLimit=32"],
        "The window, recording up to 512 MB": window,
    }
    print("| Run | First 10 minutes, MB | To 20 | 30 | 40 | 50 | 60 |")
    print("|---" * (PARTS + 1) + "|")
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"PYTHONPATH": str(build / "python"), "XDG_CONFIG_HOME": folder}
        for name, command in ways.items():
            first, *later = peaks_of(command, folder, environment)
            ratios = " | ".join(f"{peak / first:.2f}" for peak in later)
            print(f"| {name} | {first:.0f} | {ratios} |", flush=True)


if __name__ == "__main__":
    main()
