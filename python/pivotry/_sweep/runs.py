"""The two ways to solve a study's open cases. Each records the results in the ledger."""

import queue
import uuid
from collections import Counter, deque
from concurrent.futures import BrokenExecutor, Executor, Future

import _pivotry
from pivotry._studio.script import summarize
from pivotry._sweep import task
from pivotry.errors import ModelError

_PATIENCE = 0.05

# Enough to keep a large cluster busy. Each holds a copy of the model.
_MOST_TASKS_AT_ONCE = 2000
_MOST_BYTES_AT_ONCE = 500_000_000

# A cluster may lose even a finished task, if its worker dies while the result is being fetched.
_MOST_ATTEMPTS = 3


class LocalRun:
    """On the engine's own threads."""

    def __init__(self, ledger: _pivotry.Ledger, jobs: int | None, time_limit: float) -> None:
        self._run = _pivotry.StudyRun(ledger, jobs or 0, time_limit)

    def advance(self) -> bool:
        """Waits a moment, and returns whether there is more to wait for."""
        return not self._run.wait_for_end(round(1000 * _PATIENCE))

    def end(self) -> None:
        self._run.cancel()
        while self.advance():
            pass


class ExecutorRun:
    """On an executor, which it never shuts down."""

    def __init__(
        self,
        study: _pivotry.Study,
        ledger: _pivotry.Ledger,
        executor: Executor,
        jobs: int | None,
        time_limit: float,
    ) -> None:
        self._study = study
        self._ledger = ledger
        self._executor = executor
        self._time_limit = time_limit
        if changed := study.changed_file():
            raise ModelError(f"'{changed}' has changed since the Sweep was made. Make a new one.")
        self._subroutines = {
            name: task.Subroutine.read(path) for name, path in study.subroutines().items()
        }
        self._most_tasks = jobs or _MOST_TASKS_AT_ONCE
        self._job_size = 0
        self._waiting = deque(ledger.reopen_cases())
        self._submitted: dict[Future[str | None], int] = {}
        self._losses: Counter[int] = Counter()
        self._done: queue.SimpleQueue[Future[str | None]] = queue.SimpleQueue()
        self._name = uuid.uuid4().hex
        self._stop = task.stops[self._name] = _pivotry.Stop()

    def advance(self) -> bool:
        """Waits a moment, and returns whether there is more to wait for."""
        while self._waiting and self._has_room():
            self._submit(self._waiting.popleft())
        if self._submitted:
            try:
                self._record(self._done.get(timeout=_PATIENCE))
            except queue.Empty:
                return True
        return bool(self._waiting or self._submitted)

    def end(self) -> None:
        while not self._done.empty():
            self._record(self._done.get())
        running = [future for future in self._submitted if not future.cancel()]
        self._stop.request()

        def forget_stop(_: object = None) -> None:
            if all(future.done() for future in running):
                task.stops.pop(self._name, None)

        forget_stop()
        for future in running:
            future.add_done_callback(forget_stop)

    def _has_room(self) -> bool:
        count = len(self._submitted)
        return count < self._most_tasks and count * self._job_size < _MOST_BYTES_AT_ONCE

    def _submit(self, index: int) -> None:
        try:
            job = self._study.job(index)
        except ModelError as error:
            self._ledger.record(index, _pivotry.failed_result(str(error)))
            return
        try:
            future = self._executor.submit(
                task.solve_case, task.Task(self._name, job, self._subroutines, self._time_limit)
            )
        except Exception as error:
            self._lose(index, f"the executor refused it with {summarize(error)}")
            return
        self._submitted[future] = index
        self._job_size = len(job)
        future.add_done_callback(self._done.put)

    def _record(self, future: "Future[str | None]") -> None:
        index = self._submitted.pop(future)
        if future.cancelled():
            self._lose(index, "the executor cancelled it.")
        elif (error := future.exception()) is not None:
            self._losses[index] += 1
            if self._losses[index] < _MOST_ATTEMPTS and not isinstance(error, BrokenExecutor):
                self._waiting.append(index)
            else:
                self._lose(index, f"the executor lost it with {summarize(error)}")
        elif (result := future.result()) is not None:
            self._ledger.record(index, result)

    def _lose(self, index: int, reason: str) -> None:
        self._ledger.record(index, _pivotry.lost_result(reason))
