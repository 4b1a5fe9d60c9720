"""`python3 -m pivotry SCRIPT.py [ARGS]` is `pivotry run` for a script, without the window."""

import os
import sys
from types import TracebackType

from pivotry._studio import script


def _print_without_launcher(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    while trace is not None and trace.tb_frame.f_code is not script.execute.__code__:
        trace = trace.tb_next
    trace = script.users_part(trace)
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0].startswith("-"):
        print("Usage: python3 -m pivotry SCRIPT.py [ARGS]", file=sys.stderr)
        return 0 if arguments[:1] in (["-h"], ["--help"]) else 2
    path, *rest = arguments
    if not os.path.isfile(path):
        print(f"{path}: error: there is no such script.", file=sys.stderr)
        return 2
    script.prepare(path)
    sys.excepthook = _print_without_launcher
    script.execute(script.new_main_module(path, rest[1:] if rest[:1] == ["--"] else rest))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
