"""One case as an executor gets it: with all that it needs, so no file system has to be shared."""

import json
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import _pivotry

#: By the names of runs. A task that is solved in its run's own process can be stopped half-way.
stops: dict[str, _pivotry.Stop] = {}

_pivotry.set_worker_command(
    [sys.executable or "python3", "-P", str(Path(__file__).with_name("start_worker.py"))]
)


@dataclass(frozen=True)
class Subroutine:
    path: Path
    files: dict[str, bytes]  #: Its own and those that belong to it, by their names.

    @classmethod
    def read(cls, path: Path) -> "Subroutine":
        files = _pivotry.files_of_subroutine(path)
        return cls(path, {file.name: file.read_bytes() for file in files})

    def is_here(self) -> bool:
        try:
            return self == Subroutine.read(self.path)
        except OSError:
            return False

    def write_to(self, folder: Path) -> Path:
        folder.mkdir()
        for name, content in self.files.items():
            (folder / name).write_bytes(content)
        return folder / self.path.name


@dataclass(frozen=True)
class Task:
    run: str
    job: str
    subroutines: dict[str, Subroutine]  #: By the names that the model gives them.
    time_limit: float


def solve_case(task: Task) -> str | None:
    """Returns the result as text, or None if its run has been cancelled."""
    stop = stops.get(task.run) or _pivotry.Stop()
    missing = {name: each for name, each in task.subroutines.items() if not each.is_here()}
    if not missing:
        return _pivotry.solve_job(task.job, stop, task.time_limit)
    with tempfile.TemporaryDirectory(prefix="pivotry-") as scratch:
        job = json.loads(task.job)
        copies: dict[Path, Path] = {}
        for name, each in missing.items():
            if each.path not in copies:
                copies[each.path] = each.write_to(Path(scratch, str(len(copies))))
            job["subroutines"][name] = str(copies[each.path])
        return _pivotry.solve_job(json.dumps(job), stop, task.time_limit)
