"""Runs the same scripts on Exudyn and on Pivotry. `./dev compare` calls this.

It fails if the results of a random mechanism or of a cable differ.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

# As shares of the largest value of each kind. Both programs integrate to second order, with errors
# of their own, and forces that come from constraints are the least exact.
TOLERANCES = {"coordinates": 1e-5, "positions": 1e-5, "velocities": 1e-4, "forces": 1e-3}


def run_on_both(options, script, arguments):
    script = str(Path(script).resolve())
    commands = (
        [options.exudyn_python, "-W", "ignore", script],
        [options.pivotry, "run", "--no-window", script, "--"],
    )
    with tempfile.TemporaryDirectory() as folder:
        for command in commands:
            printed = subprocess.check_output([*command, *arguments], cwd=folder, text=True)
            yield json.loads(printed.splitlines()[-1])


def difference(theirs, ours):
    return abs(np.subtract(theirs, ours)).max() / max(np.abs(theirs).max(), 1e-3)


def compare(options, script, arguments, what):
    theirs, ours = run_on_both(options, Path(__file__).with_name(script), arguments)
    agree = True
    print(f"{len(theirs)} {what}, and the largest relative difference from Exudyn:")
    for kind, tolerance in TOLERANCES.items():
        differences = {name: difference(theirs[name][kind], ours[name][kind]) for name in theirs}
        worst = max(differences, key=differences.get)
        print(f"  {kind:12} {differences[worst]:.1e} in {worst}, of {tolerance:.0e} allowed")
        for name, size in differences.items():
            if not size <= tolerance:
                agree = False
                print(f"    {name} differs by {size:.1e}")
    return agree


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exudyn_python", help="an interpreter that has Exudyn")
    parser.add_argument("pivotry", help="the program")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    seeds = [str(options.seed), str(options.count)]
    mechanisms_agree = compare(options, "mechanisms.py", seeds, "random mechanisms")
    cables_agree = compare(options, "cables.py", [], "models with planar cables")
    return 0 if mechanisms_agree and cables_agree else 1


if __name__ == "__main__":
    sys.exit(main())
