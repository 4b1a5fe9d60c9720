"""Installs the build into a scratch folder, moves that, and uses it away from the checkout."""

import math
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ["PIVOTRY_BUILD"])


def run(*command, cwd="/", **variables):
    environment = {"PATH": os.environ["PATH"], **variables}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "déjà vu")


def test_nothing_leads_back_to_the_checkout(prefix):
    for path in prefix.rglob("*"):
        assert path.exists(), f"{path} is a broken link"
        assert path.resolve().is_relative_to(prefix)
        if path.suffix == ".cmake":
            assert str(ROOT) not in path.read_text()


def test_program_solves_and_draws_the_examples(prefix, tmp_path):
    examples = sorted(path.name for path in (prefix / "share/pivotry/examples").iterdir())
    assert examples == sorted(path.name for path in (ROOT / "assets/examples").iterdir())

    program = prefix / "bin/pivotry"
    model = prefix / "share/pivotry/examples/four-bar.pivotry"
    assert "Finished at t = 0.1 s" in run(program, "run", model, "--end", "0.1")
    run(program, "render", model, "-o", tmp_path / "view.png", "--size", "64x48")
    assert (tmp_path / "view.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("by_program", [True, False])
def test_python_finds_the_installed_package(prefix, tmp_path, by_program):
    script = tmp_path / "where.py"
    script.write_text("import pivotry\npivotry.SystemContainer()\nprint(pivotry.__file__)")
    if by_program:
        printed = run(prefix / "bin/pivotry", "run", script)
    else:
        printed = run(sys.executable, script, PYTHONUSERBASE=prefix)
    assert Path(printed.strip()).is_relative_to(prefix)


def test_desktop_knows_the_file_type(prefix, tmp_path):
    share = prefix / "share"
    assert run("desktop-file-validate", share / "applications/pivotry.desktop") == ""
    assert "application/x-pivotry:*.pivotry" in (share / "mime/globs2").read_text()
    openers = (share / "applications/mimeinfo.cache").read_text()
    assert "application/x-pivotry=pivotry.desktop" in openers
    assert (share / "icons/hicolor/scalable/apps/pivotry.svg").is_file()


def test_example_subroutine_compiles_with_the_installed_headers(prefix, tmp_path):
    source = prefix / "share/pivotry/subroutines"
    run(
        "gcc",
        "-shared",
        "-fPIC",
        "-I",
        prefix / "include/pivotry",
        source / "gears.c",
        "-lm",
        "-o",
        tmp_path / "gears.so",
    )
    (tmp_path / "gears.pivotry").write_bytes((source / "gears.pivotry").read_bytes())
    printed = run(prefix / "bin/pivotry", "run", tmp_path / "gears.pivotry", "--trust")
    assert "Finished" in printed


def test_manuals_cmake_project_uses_the_engine(prefix, tmp_path):
    page = (ROOT / "docs/library.md").read_text()
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    (tmp_path / "CMakeLists.txt").write_text(blocks["cmake"])
    (tmp_path / "main.cpp").write_text(blocks["cpp"])
    run("cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=tmp_path)
    run("cmake", "--build", "build", cwd=tmp_path)

    lines = run(tmp_path / "build/bounce", cwd=tmp_path).splitlines()
    samples = [tuple(map(float, line.split())) for line in lines]
    assert samples[-1][0] == 1
    for time, height in samples:
        assert height == pytest.approx(-0.0981 * (1 - math.cos(10 * time)), abs=1e-5)
    run(prefix / "bin/pivotry", "check", tmp_path / "bounce.pivotry")
