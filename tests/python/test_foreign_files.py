"""Files as Windows saves them, in a folder with accents, under a German locale."""

import locale
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

import pivotry
from pivotry.utilities import LoadSolutionFile

SEEDS = Path(__file__).parents[1] / "fuzz" / "seeds"
MODELS = ["wheels.pivotry", "joints.adm", "forces.acf", "forces.xml", "arm.urdf", "corner.obj"]


@contextmanager
def german_locale(folder: Path) -> Iterator[None]:
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    earlier = locale.setlocale(locale.LC_ALL)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOCPATH", str(folder))
        locale.setlocale(locale.LC_ALL, "de_DE.UTF-8")
        try:
            assert locale.str(0.5) == "0,5"
            yield
        finally:
            locale.setlocale(locale.LC_ALL, earlier)


def results_in(folder: Path, encoding: str, line_end: str) -> list[object]:
    folder.mkdir()
    for seed in SEEDS.iterdir():
        (folder / seed.name).write_text(seed.read_text("utf-8"), encoding, newline=line_end)
    results: list[object] = []
    solution = folder / "Lösung.txt"
    for name in MODELS:
        mbs = pivotry.Load(folder / name)
        mbs.Save(folder / "Kopie ä.PIVOTRY")
        mbs.Assemble()
        settings = pivotry.SimulationSettings()
        settings.timeIntegration.endTime = 0.05
        settings.solutionSettings.coordinatesSolutionFileName = str(solution)
        mbs.SolveDynamic(settings)
        solution.write_text(solution.read_text("utf-8"), encoding, newline=line_end)
        rows = LoadSolutionFile(str(solution), verbose=False)["data"]
        results += [(folder / "Kopie ä.PIVOTRY").read_bytes(), rows.tolist()]
    return results


@pytest.mark.filterwarnings("ignore::pivotry.errors.PivotryWarning")
def test_they_load_solve_and_save_as_clean_ones(tmp_path: Path) -> None:
    clean = results_in(tmp_path / "plain", "utf-8", "\n")
    with german_locale(tmp_path):
        assert results_in(tmp_path / "Meine Entwürfe", "utf-8-sig", "\r\n") == clean
