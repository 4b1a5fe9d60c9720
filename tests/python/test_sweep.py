"""pivotry.Sweep, on this machine's cores and on executors."""

import contextlib
import math
import multiprocessing
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

import pivotry
from pivotry.utilities import SensorBody

GEARS = Path(__file__).parents[2] / "assets/subroutines"
GRID = {"m": [1, 2, 4], "k": "50:200:4"}
END = "timeIntegration.endTime"


def oscillator(function=None):
    """The mass m on the spring k, pushed from rest by 2 N."""
    mbs = pivotry.SystemContainer().AddSystem()
    mbs.SetParameter("m", "1 kg")
    mbs.SetParameter("k", 100)
    ground = mbs.CreateGround()
    mass = mbs.CreateMassPoint(name="mass", physicsMass="m")
    mbs.CreateCartesianSpringDamper(bodyNumbers=[ground, mass], stiffness=["k", "k", "k"])
    mbs.CreateForce(bodyNumber=mass, loadVector=[2, 0, 0], loadVectorUserFunction=function or 0)
    position = pivotry.OutputVariableType.Position
    mbs.AddSensor(SensorBody(name="tip", bodyNumber=mass, outputVariableType=position))
    mbs.SetSetting(END, 1)
    mbs.SetSetting("timeIntegration.relativeTolerance", 1e-9)
    mbs.SetSetting("timeIntegration.absoluteTolerance", 1e-12)
    return mbs


def travel(m, k, t=1):
    return 2 / k * (1 - np.cos(np.sqrt(k / m) * t))


def csv_of(results, folder):
    results.SaveCsv(folder / "out.csv")
    return (folder / "out.csv").read_text()


def test_a_grid_gives_the_closed_form_and_leaves_the_model_alone():
    mbs = oscillator()
    results = pivotry.Sweep(mbs, GRID).Run()
    assert list(results["m"]) == [1] * 4 + [2] * 4 + [4] * 4
    assert list(results["k"]) == [50, 100, 150, 200] * 3
    assert results["tip.x final"] == pytest.approx(travel(results["m"], results["k"]), abs=1e-9)
    assert results[-1]["tip.x final [m]"] == pytest.approx(travel(4, 200), abs=1e-9)
    assert results.isComplete and not results.failures
    assert (mbs.GetParameter("m"), mbs.GetParameter("k")) == (1, 100)


def test_a_file_and_a_table_of_cases(tmp_path):
    oscillator().Save(tmp_path / "model.pivotry")
    (tmp_path / "cases.csv").write_text("m [g];k\n500;20\n2000;80\n")
    listed = [{"m": "500 g", "k": np.int64(20)}, {"k": 80, "m": 2}]
    for cases in (tmp_path / "cases.csv", listed):
        results = pivotry.Sweep(tmp_path / "model.pivotry", cases=cases, endTime="300 ms").Run()
        expected = [travel(0.5, 20, 0.3), travel(2, 80, 0.3)]
        assert results["tip.x final"] == pytest.approx(expected, abs=1e-9)


def test_statics_and_settings():
    results = pivotry.Sweep(oscillator(), {"m": [1]}, settings={"k": 8}, static=True).Run()
    assert results["tip.x final"] == pytest.approx([2 / 8])
    settings = pivotry.SimulationSettings()
    settings.timeIntegration.endTime = 0.2
    settings.timeIntegration.numberOfSteps = 2000
    results = pivotry.Sweep(oscillator(), {"m": [1]}, simulationSettings=settings).Run()
    assert results["tip.x final"] == pytest.approx([travel(1, 100, 0.2)], rel=1e-5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "no case"),
        ({"vary": {"mm": [1]}}, "Choose 'm' or 'k'"),
        ({"vary": {"m": []}}, "list of values"),
        ({"vary": {"m": 3}}, "list of values"),
        ({"vary": {"m": [None]}}, "neither a number"),
        ({"vary": {"m": [math.nan]}}, "finite"),
        ({"vary": {"m": [1]}, "cases": [{"m": 1}]}, "twice"),
        ({"cases": [{"m": 1}, {"k": 1}]}, "case 2 has k"),
        ({"vary": GRID, "jobs": 0}, "jobs"),
        ({"vary": GRID, "endTime": -1}, "endTime"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(arguments, message):
    with pytest.raises(pivotry.ModelError, match=message):
        pivotry.Sweep(oscillator(), **arguments)


def test_a_failed_case_has_its_reason():
    with pytest.warns(pivotry.PivotryWarning, match="1 of 2 cases failed"):
        results = pivotry.Sweep(oscillator(), {"m": [-1, 1]}).Run()
    assert list(results["status"]) == ["failed", "ok"]
    assert "'mass'" in results.failures[0]
    assert results["tip.x final"] == pytest.approx([math.nan, travel(1, 100)], nan_ok=True)


def test_a_case_can_be_loaded_and_solved_again():
    results = pivotry.Sweep(oscillator(), GRID).Run()
    mbs = results.Load(6)
    assert (mbs.GetParameter("m"), mbs.GetParameter("k")) == (2, 150)
    mbs.Assemble()
    mbs.SolveDynamic(mbs.GetSimulationSettings())
    assert mbs.GetSensorValues(0)[0] == pytest.approx(travel(2, 150), abs=1e-9)


def test_the_plot_has_a_curve_for_each_value_of_the_other_parameter():
    axes = pivotry.Sweep(oscillator(), GRID).Run().Plot("tip.x final")
    assert [line.get_label() for line in axes.lines] == ["m = 1 kg", "m = 2 kg", "m = 4 kg"]
    k, x = axes.lines[1].get_data()
    assert x == pytest.approx(travel(2, k), abs=1e-9)
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("k", "tip.x final [m]")


@pytest.mark.parametrize("uses_executor", [False, True])
def test_cancelling_stops_an_endless_case_and_the_journal_keeps_the_others(tmp_path, uses_executor):
    def start(executor):
        journal = tmp_path / "journal"
        return pivotry.Sweep(oscillator(), {END: [1, 2, 1e6]}, journal=journal, executor=executor)

    with ThreadPoolExecutor(3) as pool:
        sweep = start(pool if uses_executor else None)
        results = sweep.Run(progress=lambda now: now.finished == 2 and sweep.Cancel())
    assert list(results["status"]) == ["ok", "ok", "pending"] and not results.isComplete

    heard = []
    again = start(None)
    resumed = again.Run(progress=lambda now: (heard.append(now), again.Cancel()))
    assert heard == [pivotry.SweepProgress(finished=2, failed=0, total=3)]
    assert csv_of(resumed, tmp_path) == csv_of(results, tmp_path)


def test_ctrl_c_keeps_what_is_done():
    sweep = pivotry.Sweep(oscillator(), {END: [1, 1e6]})
    with pytest.raises(KeyboardInterrupt):
        sweep.Run(progress=lambda now: now.finished and signal.raise_signal(signal.SIGINT))
    assert list(sweep.Results()["status"]) == ["ok", "pending"]


masses_seen = []


def moody_force(mbs, t, load):
    m = mbs.GetParameter("m")
    masses_seen.append(m)
    if masses_seen[0] != m:
        raise RuntimeError("another case has run here")
    if m == 2:
        raise ValueError("too heavy")
    if m == 3:
        print("Farewell", flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    while m == 5:
        time.sleep(1)
    return load


@pytest.mark.filterwarnings("ignore::pivotry.PivotryWarning")
def test_code_starts_fresh_in_each_case_and_may_raise_or_crash():
    results = pivotry.Sweep(oscillator(moody_force), {"m": "1:4:4"}, jobs=1).Run()
    assert results["tip.x final"][[0, 3]] == pytest.approx(travel(np.array([1, 4]), 100), abs=1e-9)
    assert "ValueError: too heavy" in results.failures[1]
    assert "Killed" in results.failures[2] and "Farewell" in results.failures[2]


@pytest.mark.filterwarnings("ignore::pivotry.PivotryWarning")
def test_code_that_hangs_runs_out_of_time():
    results = pivotry.Sweep(oscillator(moody_force), {"m": [5]}, timeLimit=1).Run()
    assert "time limit of 1 s" in results.failures[0]


def test_a_files_code_needs_trust(tmp_path):
    oscillator(moody_force).Save(tmp_path / "model.pivotry")
    with pytest.raises(pivotry.ModelError, match="trust=True"):
        pivotry.Sweep(tmp_path / "model.pivotry", {"m": [1]})
    results = pivotry.Sweep(tmp_path / "model.pivotry", {"m": [1]}, trust=True).Run()
    assert results["tip.x final"] == pytest.approx([travel(1, 100)], abs=1e-9)


class VanishingFolder(ThreadPoolExecutor):
    """Its workers do not see the files that the study was made from."""

    def __init__(self, folder):
        super().__init__(1)
        self.folder = folder

    def submit(self, *arguments):
        shutil.rmtree(self.folder, ignore_errors=True)
        return super().submit(*arguments)


def test_the_model_and_its_library_travel_with_the_task(tmp_path):
    shutil.copy(GEARS / "gears.pivotry", tmp_path)
    library = ["-shared", "-fPIC", GEARS / "gears.c", "-o", tmp_path / "gears.so", "-lm"]
    subprocess.run(["gcc", "-I", GEARS.parents[1] / "include", *library], check=True)
    with VanishingFolder(tmp_path) as pool:
        arguments = {"endTime": 0.5, "executor": pool, "trust": True}
        results = pivotry.Sweep(tmp_path / "gears.pivotry", {"torque": [1, 2]}, **arguments).Run()
    q1 = results["input angle final"]
    assert 1 < q1[0] < q1[1]
    assert results["output angle final"] == pytest.approx(q1 + 0.3 * np.sin(q1), abs=1e-6)


def test_a_subroutine_that_changes_is_never_mixed_in(tmp_path):
    for name in ("gears.pivotry", "gears.py"):
        shutil.copy(GEARS / name, tmp_path)
    sweep = pivotry.Sweep(tmp_path / "gears.pivotry", {"torque": [1]}, trust=True)
    (tmp_path / "gears.py").write_text("# Soon")
    with pytest.warns(pivotry.PivotryWarning, match="gears.py' has changed"):
        sweep.Run()
    with ThreadPoolExecutor() as sweep.executor, pytest.raises(pivotry.ModelError, match="changed"):
        sweep.Run()


def test_a_pool_whose_worker_dies_loses_cases_and_another_makes_up_for_them(tmp_path):
    def kill_worker(now):
        if now.finished and not killed:
            killed.append(pool.submit(os.getpid).result())
            os.kill(killed[0], signal.SIGKILL)

    killed = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        sweep = pivotry.Sweep(oscillator(), GRID, executor=pool, jobs=1)
        with pytest.warns(pivotry.PivotryWarning, match="BrokenProcessPool"):
            broken = sweep.Run(progress=kill_worker)
    assert list(broken.failures) == list(range(1, 12))

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as sweep.executor:
        mended = sweep.Run()
    assert csv_of(mended, tmp_path) == csv_of(pivotry.Sweep(oscillator(), GRID).Run(), tmp_path)


class ForgetfulPool(ThreadPoolExecutor):
    """Loses so many results, one after the other."""

    def __init__(self, losses):
        super().__init__(1)
        self.losses = losses

    def submit(self, function, *arguments):
        def lose():
            raise ConnectionError("the worker is gone")

        self.losses -= 1
        return super().submit(lose) if self.losses >= 0 else super().submit(function, *arguments)


def test_a_case_that_the_executor_loses_is_tried_three_times():
    with ForgetfulPool(2) as pool:
        results = pivotry.Sweep(oscillator(), {"m": [2]}, executor=pool).Run()
    assert results[0]["status"] == "ok"
    with ForgetfulPool(3) as pool, pytest.warns(pivotry.PivotryWarning):
        results = pivotry.Sweep(oscillator(), {"m": [2]}, executor=pool).Run()
    assert "the worker is gone" in results[0]["reason"]


def test_a_dask_cluster_gives_the_same_table_though_a_worker_is_killed_half_way(tmp_path):
    class Killer(WorkerPlugin):
        """Kills the first worker that begins its sixth case, and no other."""

        begun = 0

        def transition(self, key, start, finish, **details):
            self.begun += finish == "executing"
            if self.begun == 6:
                with contextlib.suppress(FileExistsError):
                    (tmp_path / "killed").touch(exist_ok=False)
                    os.kill(os.getpid(), signal.SIGKILL)

    study = {"vary": {"m": "1:4:6", "k": "50:200:4"}, "stepSize": 1e-4}
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=tmp_path,
        ) as cluster,
        Client(cluster) as client,
    ):
        # Dask has renamed it since Debian's release.
        register = getattr(client, "register_plugin", None) or client.register_worker_plugin
        register(Killer())
        results = pivotry.Sweep(oscillator(), **study, executor=client.get_executor()).Run()
    assert (tmp_path / "killed").exists()
    assert not results.failures
    assert results["tip.x final"] == pytest.approx(travel(results["m"], results["k"]), abs=1e-6)
    assert csv_of(results, tmp_path) == csv_of(pivotry.Sweep(oscillator(), **study).Run(), tmp_path)
