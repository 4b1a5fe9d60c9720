"""The program of a worker process. It finds the package that it lies in, whatever the path is."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    from pivotry._sweep.worker import serve

    serve()
