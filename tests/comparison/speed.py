"""Times Pivotry beside Exudyn and MuJoCo, and prints the table of docs/performance.md.

`./dev bench` calls this. It fails if results disagree, and never for a time.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
AGREEMENT = 1e-5

# The slider's place after 5 s, from an independent solution in minimal coordinates.
EXACT_SLIDER = 0.2407195737
WANTED_ERROR = 2e-6

PENDULUM_TOLERANCE = 5e-3
FINE_PENDULUM = {"elements": 32, "steps": 1000, "quadrature": 2, "radius": 0.8}
FINE_PENDULUM |= {"modified": True, "newton": 1e-4, "sparse": True}


class Timing(NamedTuple):
    seconds: float
    result: list


def parse_json(printed):
    return Timing(**json.loads(printed.splitlines()[-1]))


def parse_limit(printed):
    numbers = [float(number) for number in re.findall(r"-?\d+\.\d+", printed)]
    return Timing(numbers[0], numbers[-3:])


class Contestant(NamedTuple):
    name: str
    command: list
    parse: object = parse_json
    agreement: float = AGREEMENT  # How near to Pivotry's its result must be.


def distance(first, second):
    return max(abs(a - b) for a, b in zip(first.result, second.result, strict=True))


class Bench:
    def __init__(self, options, folder):
        self.options = options
        self.folder = folder
        self.all_agree = True

    def pivotry(self, arguments, name="Pivotry"):
        script = [self.options.pivotry, "run", "--no-window", HERE / "speed_models.py", "--"]
        return Contestant(name, script + arguments.split())

    def exudyn(self, arguments):
        script = [self.options.peers_python, "-W", "ignore", HERE / "speed_models.py"]
        return Contestant("Exudyn", script + arguments.split())

    def mujoco(self, links, integrator):
        command = [self.options.peers_python, HERE / "mujoco_chain.py", str(links), integrator]
        return Contestant(
            f"MuJoCo {integrator}", command, agreement=1e-3
        )  # Its methods are others.

    def limit(self, links):
        return Contestant("the limit", [self.options.limit, str(links), "1000"], parse_limit)

    def race(self, contestants, rounds):
        """They take turns, each in a new process, so that all meet the same load on the machine."""
        timings = [[] for _ in contestants]
        for _ in range(rounds):
            for contestant, own in zip(contestants, timings, strict=True):
                printed = subprocess.check_output(contestant.command, cwd=self.folder, text=True)
                own.append(contestant.parse(printed))
        return [Timing(statistics.median(t.seconds for t in own), own[0].result) for own in timings]

    def compare(self, model, ours, rivals, rounds=None):
        """`rivals` are pairs of a contestant and the share of its speed that is aimed at."""
        contestants = [ours] + [rival for rival, _ in rivals]
        own, *others = self.race(contestants, rounds or self.options.rounds)
        for (rival, aim), other in zip(rivals, others, strict=True):
            apart = distance(own, other)
            note = verdict(other.seconds / own.seconds >= aim) if aim else ""
            if not apart <= rival.agreement:
                self.all_agree = False
                note += " THE RESULTS DISAGREE"
            print(
                f"{model:28}{own.seconds:9.3g}  {rival.name:14}{other.seconds:9.3g}"
                f"{other.seconds / own.seconds:8.2f}{aim or '':>6}{apart:9.0e}  {note}",
                flush=True,
            )
        return own, others

    def compare_chains(self):
        for links, integrator in ((10, "RK4"), (100, "Euler"), (1000, None)):
            rivals = [(self.exudyn(f"chain {links}"), 10)]
            if self.options.limit:
                rivals.append((self.limit(links), 0.5))
            if integrator:
                rivals.append((self.mujoco(links, integrator), 1))
            rounds = {10: 3 * self.options.rounds, 1000: min(3, self.options.rounds)}.get(links)
            self.compare(f"chain of {links}", self.pivotry(f"chain {links}"), rivals, rounds)

    def compare_others(self):
        self.compare("net of 40 x 40", self.pivotry("net 40"), [(self.exudyn("net 40"), 5)])
        crank = "slider_crank 30000"
        self.compare("slider-crank, 30,000 steps", self.pivotry(crank), [(self.exudyn(crank), 10)])
        own, (other,) = self.compare(
            "slider-crank, error 2e-6",
            self.pivotry("slider_crank_adaptive 8"),
            [(self.exudyn("slider_crank 20000"), 30)],
        )
        errors = [abs(timing.result[0] - EXACT_SLIDER) for timing in (own, other)]
        self.all_agree &= errors[0] <= WANTED_ERROR
        print(f"{'':4}errors: Pivotry {errors[0]:.1e} m, Exudyn {errors[1]:.1e} m")
        python_load = self.exudyn("python_load 200000")
        self.compare("load in Python", self.pivotry("python_load 200000"), [(python_load, 1.5)])
        expression = self.pivotry("expression_load 200000")
        self.compare("load as an expression", expression, [(python_load, 5)])

    def pendulum(self, is_ours, kind, settings=None):
        """Without settings, the program first searches for its quickest."""
        script = HERE / "pendulum.py"
        if is_ours:
            command = [self.options.pivotry, "run", "--no-window", script, "--", kind]
        else:
            command = [self.options.peers_python, script, kind]
        name = f"{'Pivotry' if is_ours else 'Exudyn'} {kind}"
        if settings is None:
            printed = subprocess.check_output(command, cwd=self.folder, text=True)
            settings = json.loads(printed.splitlines()[-1])
            print(f"{'':4}{name}: {', '.join(f'{key} {v}' for key, v in settings.items())}")
        command += ["--settings", json.dumps(settings)]
        return Contestant(name, command, agreement=PENDULUM_TOLERANCE)

    def compare_pendulums(self):
        """Each result is an error, so two that are both within the tolerance agree."""
        ours = {kind: self.pendulum(True, kind) for kind in ("beam", "cable")}
        theirs = {kind: self.pendulum(False, kind) for kind in ("beam", "cable")}
        fine = {kind: self.pendulum(True, kind, FINE_PENDULUM) for kind in ("beam", "cable")}
        fine_cable = self.pendulum(False, "cable", FINE_PENDULUM)
        for model, contestant, rivals in (
            ("flexible pendulum, beam", ours["beam"], theirs.values()),
            ("flexible pendulum, cable", ours["cable"], [theirs["cable"]]),
            ("32 elements, beam", fine["beam"], [fine_cable]),
            ("32 elements, cable", fine["cable"], [fine_cable]),
        ):
            own, others = self.compare(model, contestant, [(rival, 5) for rival in rivals])
            errors = [timing.result[0] for timing in (own, *others)]
            self.all_agree &= max(errors) <= PENDULUM_TOLERANCE
            print(f"{'':4}errors: {', '.join(f'{error:.1e}' for error in errors)} m")

    def compare_threads(self):
        for side in (60, 80):
            self.compare(
                f"net of {side} x {side}, 2 threads",
                self.pivotry(f"net {side} --threads 2"),
                [(self.pivotry(f"net {side}", "1 thread")._replace(agreement=0), None)],
                min(3, self.options.rounds),
            )

    def measure_large_chain(self):
        chains = [self.pivotry("chain 1000"), self.pivotry("chain 10000 --save chain.pivotry")]
        small, large = self.race(chains, min(3, self.options.rounds))
        growth = large.seconds / (10 * small.seconds)
        command = [self.options.pivotry, "run", "chain.pivotry"]
        first_step, _ = self.run_whole([*command, "--end", "0.001"])
        _, megabytes = self.run_whole(command)
        print("\nA chain of 10,000 links:")
        for what, value, bound in (
            ("time for a link, against 1,000 links", growth, 1.5),
            ("seconds to read the file, take one step and end", first_step, 2),
            ("MB of memory at the peak of a whole run", megabytes, 200),
        ):
            print(f"  {what:50}{value:8.2f}, aim under {bound:<5}{verdict(value < bound)}")

    def run_whole(self, command):
        """Returns the process's seconds and its peak of memory."""
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise subprocess.CalledProcessError(status, command)
        return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def verdict(is_met):
    return "met" if is_met else "missed"


PARTS = {
    "chains": Bench.compare_chains,
    "others": Bench.compare_others,
    "pendulums": Bench.compare_pendulums,
    "threads": Bench.compare_threads,
    "large": Bench.measure_large_chain,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers_python", help="an interpreter that has Exudyn and MuJoCo")
    parser.add_argument("pivotry", help="the program")
    parser.add_argument("--limit", help="the program that can solve only the chain")
    parser.add_argument("--rounds", type=int, default=5, help="each time is the median of so many")
    parser.add_argument("--only", choices=PARTS, help="one part of the table")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, folder)
        print(f"{'':28}{'Pivotry':>9}  {'against':14}{'s':>9}{'speed':>8}{'aim':>6}{'m apart':>9}")
        for name in [options.only] if options.only else PARTS:
            PARTS[name](bench)
    return 0 if bench.all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
