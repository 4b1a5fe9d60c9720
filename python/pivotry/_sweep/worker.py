"""The other end of the engine's WorkerProcess, which solves cases that have users' code.

It forks for each job. So every case finds the code's variables fresh, a crash ends only that case,
and Python starts only once.
"""

import contextlib
import os
import select
import signal
import socket
import sys
from typing import NoReturn

import _pivotry
from pivotry._studio import models, script
from pivotry.errors import PivotryError

_SOCKET = 3
_LONGEST_LAST_WORDS = 400


def serve() -> None:
    with socket.socket(fileno=_SOCKET) as study, study.makefile("rb") as jobs:
        with contextlib.suppress(ConnectionError):
            for job in jobs:
                if job.endswith(b"\n"):
                    study.sendall(_solve_in_child(job.decode()).encode() + b"\n")
        _end_all()


def _end_all() -> NoReturn:
    """The study has gone, and nothing may outlive it."""
    if os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _solve_in_child(job: str) -> str:
    answers, childs_answers = os.pipe()
    output, childs_output = os.pipe()
    child = os.fork()
    if child == 0:
        os.close(_SOCKET)
        os.dup2(childs_output, sys.stdout.fileno())
        os.dup2(childs_output, sys.stderr.fileno())
        _answer(job, childs_answers)
    os.close(childs_answers)
    os.close(childs_output)
    answer, printed = _listen(answers, output)
    os.close(answers)
    os.close(output)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if answer.endswith(b"\n"):
        return answer.decode().rstrip()
    return _pivotry.lost_result(_describe_death(status, printed))


def _answer(job: str, answers: int) -> NoReturn:
    try:
        result = _solve(job)
        sys.stdout.flush()
        with open(answers, "w", encoding="utf-8") as stream:
            print(result, file=stream)
    finally:
        os._exit(1)


def _solve(line: str) -> str:
    try:
        models.prepare_for_subroutines()
        job = _pivotry.Job(line)
        job.model = models.with_code_loaded(job.model, job.origin)
        return job.solve_here()
    except PivotryError as error:
        return _pivotry.failed_result(str(error))
    except BaseException as error:
        return _pivotry.lost_result(f"its code raised {script.summarize(error)}")


def _listen(answers: int, output: int) -> tuple[bytes, bytes]:
    """The child's answer, and the last that it has printed. What it prints is passed on."""
    answer = printed = b""
    watched = [_SOCKET, output, answers]
    while not answer.endswith(b"\n"):
        ready = select.select(watched, [], [])[0]
        if _SOCKET in ready:
            _end_all()
        if output in ready:
            chunk = os.read(output, 65536)
            printed = (printed + chunk)[-_LONGEST_LAST_WORDS:]
            with contextlib.suppress(OSError):
                os.write(sys.stderr.fileno(), chunk)
            if not chunk:
                watched.remove(output)
        elif chunk := os.read(answers, 65536):
            answer += chunk
        else:
            break
    return answer, printed


def _describe_death(status: int, printed: bytes) -> str:
    how = f"exited with status {status}" if status >= 0 else f"died ({signal.strsignal(-status)})"
    last_line = printed.decode(errors="replace").strip().rpartition("\n")[2]
    return f"its process {how}." + (f" It last printed: {last_line}" if last_line else "")
