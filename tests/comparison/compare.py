"""Runs the same scripts on Exudyn and on Pivotry. `./dev bench` calls this.

It fails if a random mechanism's results differ. The speeds are only reported.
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

SPEED_CASES = ("chain 10", "chain 100", "chain 1000", "net 40", "slider_crank 20000", "python_load")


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


def compare_mechanisms(options):
    script = Path(__file__).with_name("mechanisms.py")
    theirs, ours = run_on_both(options, script, [str(options.seed), str(options.count)])
    agree = True
    print(f"{len(theirs)} random mechanisms, and the largest relative difference from Exudyn:")
    for kind, tolerance in TOLERANCES.items():
        differences = {name: difference(theirs[name][kind], ours[name][kind]) for name in theirs}
        worst = max(differences, key=differences.get)
        print(f"  {kind:12} {differences[worst]:.1e} in {worst}, of {tolerance:.0e} allowed")
        for name, size in differences.items():
            if not size <= tolerance:
                agree = False
                print(f"    {name} differs by {size:.1e}")
    return agree


def compare_speed(options):
    print(f"{'':20}{'Exudyn':>10}{'Pivotry':>10}{'ratio':>8}  difference of the results")
    for case in SPEED_CASES:
        theirs, ours = run_on_both(options, options.speed_script, case.split())
        seconds = f"{theirs['seconds']:9.3f}s{ours['seconds']:9.3f}s"
        apart = abs(np.subtract(theirs["result"], ours["result"])).max()
        print(f"{case:20}{seconds}{theirs['seconds'] / ours['seconds']:8.1f}  {apart:.0e}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exudyn_python", help="an interpreter that has Exudyn")
    parser.add_argument("pivotry", help="the program")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--speed-script", help="the path of speed.py")
    options = parser.parse_args()
    agree = compare_mechanisms(options)
    if options.speed_script:
        compare_speed(options)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
