"""A file that is there stays whole, and a name stays text."""

import ast
import contextlib
import io
import os
import resource
import warnings
from pathlib import Path

import pytest

import pivotry
from pivotry import graphics, itemInterface, plot
from pivotry._system.code.capture import run_code
from pivotry._system.script_writer import script_of
from pivotry.errors import ModelError
from small_models import add_free_coordinate, new_system, settings_for, solve

NAMES = [
    *("class", "None", "print", "mbs", "pivotry", "__builtins__", "__debug__", "1st", "node1"),
    *('"""', "'''", '"); raise SystemExit("', "ends in \\", "# a comment", "{x} %s", "a\u2028b"),
    *("größe", "\ufb01le", "file", "\u202eevil", "$x^$", "_hidden", r"\$a$"),
]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextlib.contextmanager
def little_room():
    earlier = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, earlier[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, earlier)


def watched(names, **keywords):
    mbs = new_system()
    node, _ = add_free_coordinate(mbs)
    variable = pivotry.OutputVariableType.Coordinates
    for name in names:
        mbs.AddSensor(
            itemInterface.SensorNode(
                name=name, nodeNumber=node, outputVariableType=variable, **keywords
            )
        )
    return mbs


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.pivotry", lambda name: watched(["s"]).Save(name)),
        ("a.stl", lambda name: graphics.ExportSTL(graphics.Brick(size=[1, 1, 1]), name)),
        ("a.txt", lambda name: plot.FileStripSpaces(name, name)),
        ("a.svg", lambda name: plot.PlotSensor(None, name, fileName=name)),
    ],
)
def test_a_disk_that_fills_up_leaves_the_old_file(name, write):
    old = "0, 1\n" * 50
    Path(name).write_text(old)
    plot.PlotSensor(None, name)  # Matplotlib writes its list of fonts first.
    with little_room(), pytest.raises(ModelError, match=f"{name}' cannot be written"):
        write(name)
    assert Path(name).read_text() == old
    assert os.listdir() == [name]


def test_a_sensors_file_that_runs_out_of_room_is_named():
    mbs = watched(["s"], fileName="/dev/full")
    mbs.Assemble()
    with pytest.raises(ModelError, match="'/dev/full' cannot be written: No space left"):
        mbs.SolveDynamic(settings_for())


def test_names_stay_text_in_a_script(capsys):
    mbs = watched(NAMES)
    mbs.SetDescription("\n".join(NAMES) + '\r\0"')
    mbs.Assemble()
    script = script_of(mbs.GetModel())
    assert not any(isinstance(node, ast.Raise) for node in ast.walk(ast.parse(script)))
    made = run_code(script, None, "a script")
    assert [made["mbs"].GetSensorNumber(name) for name in NAMES] == list(range(len(NAMES)))
    assert made["__doc__"] == "\n".join(NAMES) + '\r\0"'
    assert not isinstance(made["__builtins__"], int)
    printed = capsys.readouterr().out
    assert all(f"{name}: " in printed for name in NAMES)


def test_names_stay_text_in_a_legend():
    import matplotlib

    names = ["$x^$", "_hidden", r"\$a$"]
    mbs = watched(names, storeInternal=True)
    solve(mbs)
    _, figure, _, _ = mbs.PlotSensor([0, 1, 2])
    drawn = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.simplefilter("error")
        figure.savefig(drawn, format="svg")
    assert all(f"{name}, Coordinates0<" in drawn.getvalue() for name in names)
