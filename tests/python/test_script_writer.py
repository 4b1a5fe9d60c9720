"""A script that is written from a model builds that model again."""

import json
import textwrap
from pathlib import Path

import pytest
from numpy.testing import assert_allclose

import _pivotry
import pivotry
from pivotry._system import importing, tables
from pivotry._system.code.capture import run_code
from pivotry._system.script_writer import script_of
from pivotry.errors import ModelError
from small_models import settings_for
from test_storage import crane

EXAMPLES = sorted((Path(__file__).parents[2] / "assets/examples").glob("*.pivotry"))
SOLVING = "mbs.Assemble()"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def model_of(**sections):
    Path("given.pivotry").write_text(json.dumps({"format": 1} | sections))
    return importing.read("given.pivotry")[0]


def built_by(script):
    return run_code(script.rpartition(SOLVING)[0], None, "a script")["mbs"]


def content(model):
    """As its file has it, in any order."""
    model.save("content.pivotry")
    sections = json.loads(Path("content.pivotry").read_text())
    items = {item.pop("name"): item for item in sections.pop("items", [])}
    for item in items.values():
        item.get("script", {}).pop("auxiliary", None)
        item["script"] = item.get("script") or None
    return sections | {"items": items}


def assert_round_trip(model):
    mbs = built_by(script_of(model))
    mbs.session.flush()  # The model need not be one that can be solved.
    assert content(mbs.session.draft.edit.result()) == content(model)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_built_again_and_moves_alike(path):
    loaded = pivotry.Load(path)
    loaded.SetSetting("timeIntegration.endTime", 0.01)
    model = loaded.GetModel()
    rebuilt = run_code(script_of(model), None, "a script")["mbs"]
    assert content(rebuilt.GetModel()) == content(model)
    loaded.SolveDynamic()
    assert rebuilt.systemData.GetTime() == 0.01
    assert_allclose(*(mbs.systemData.GetODE2Coordinates() for mbs in (rebuilt, loaded)), atol=1e-12)


def test_a_shape_that_carries_a_marker_gets_a_variable():
    parts = [
        {"type": "Ground", "name": "ground"},
        {"type": "ShapeBox", "name": "block", "body": "ground"},
        {"type": "MarkerShape", "name": "corner", "shape": "block", "place": [1, -1, 1]},
    ]
    assert_round_trip(model_of(items=parts))


def other_value(row):
    """One that is not its default."""
    width = len(row.components)
    if row.kind == "reference":
        return f"a {row.targets[0]}"
    if row.kind == "references":
        return [f"a {row.targets[0]}"] * 2
    if row.kind == "flag":
        return not row.default
    if row.kind == "choice":
        return max(row.choices, key=lambda choice: choice != row.default)
    if row.kind == "integer":
        return 2 if row.default == 1 else 1
    if row.kind in ("text", "file", "subroutine"):
        return "it's a name"
    if row.kind == "switches":
        return [1 - flag for flag in row.default]
    if row.kind in ("table", "list"):
        return [[first] * width for first in (0, 1)]
    entries = ["t*half"] * width if row.kind == "function" else ["half", *[0.75] * (width - 1)]
    return entries[0] if width == 1 else entries


@pytest.mark.parametrize("engine_type", tables.engine_types())
def test_every_parameter_of_every_type_is_written(engine_type):
    values = {key: other_value(row) for key, row in tables.rows_of(engine_type).items()}
    values.pop("pitch", None)  # A screw has that or its lead.
    others = [
        {"type": "NodeRigidBody", "name": "a node"},
        {"type": "RigidBody", "name": "a body", "node": "a node"},
        {"type": "ShapeBox", "name": "a shape", "body": "a body"},
        {"type": "MarkerBodyRigid", "name": "a marker", "body": "a body"},
        {"type": "JointRevolute", "name": "a joint", "marker0": "a marker", "marker1": "a marker"},
        {"type": "LoadForceVector", "name": "a load", "marker": "a marker"},
    ]
    item = {"type": engine_type, "name": "it"} | values
    assert_round_trip(model_of(parameters={"half": 0.5}, items=[item, *others]))


def test_every_setting_is_written():
    groups = {
        group: {row.name: other_value(row) for row in _pivotry.settings_table(group)}
        for group in ("solver", "view", "camera")
    }
    assert_round_trip(model_of(parameters={"half": 0.5}, **groups))


def test_the_script_is_as_a_person_would_write_it():
    model = model_of(
        description="A ball falls.",
        parameters={"w": "2*g", "g": "9.81 m/s^2"},
        solver={"timeIntegration.endTime": 2},
        items=[
            {"type": "MassPoint", "name": "the ball", "node": "node0", "mass": 2},
            {"type": "NodePoint", "name": "node0", "referencePosition": [0, 0, 0]},
            {"type": "MarkerBodyPosition", "name": "top", "body": "the ball"},
            {"type": "Force", "name": "pull", "marker": "top", "loadVector": [0, "-w", 0]},
            {"type": "SensorBody", "name": "height", "body": "the ball"},
        ],
    )
    assert script_of(model) == textwrap.dedent('''\
        """A ball falls."""

        import pivotry
        from pivotry import items

        SC = pivotry.SystemContainer()
        mbs = SC.AddSystem()
        mbs.SetDescription(__doc__)

        # Named parameters, for expressions
        mbs.SetParameter("g", "9.81 m/s^2")
        mbs.SetParameter("w", "2*g")

        node_0 = mbs.AddNode(items.NodePoint())
        the_ball = mbs.AddObject(items.MassPoint(name="the ball", node=node_0, mass=2))

        top = mbs.AddMarker(items.MarkerBodyPosition(name="top", body=the_ball))
        pull = mbs.AddLoad(items.LoadForceVector(name="pull", marker=top, loadVector=[0, "-w", 0]))

        height = mbs.AddSensor(items.SensorBody(name="height", body=the_ball))

        # The solver
        mbs.SetSetting("timeIntegration.endTime", 2)

        mbs.Assemble()
        mbs.SolveDynamic(mbs.GetSimulationSettings())

        print("height:", mbs.GetSensorValues(height))
    ''')


def test_a_script_runs_flat_out_though_the_window_would_pace_its_model():
    mbs = pivotry.Load(EXAMPLES[0])
    assert not mbs.GetSimulationSettings().timeIntegration.realtime.active


def test_awkward_names_and_texts_stay_data():
    names = ["mbs", "items", "class", "print", "1st", "a b", "a-b", "PART/2", "Größe²", '"); x("']
    items = [{"type": "Ground", "name": name} for name in names]
    description = 'It ends in """ + 1/0 + """ \\n.\n\n\tÄ ' + 40 * "long  " + '\\"'
    parameters = {"mm": "2*cm", "cm": "3 mm"}
    assert_round_trip(model_of(description=description, parameters=parameters, items=items))


def test_joints_may_refer_to_each_other():
    ends = {"type": "JointRevolute", "marker0": "m", "marker1": "m"}
    joints = [ends | {"name": "a", "master": "b"}, ends | {"name": "b", "master": "a"}]
    ground = [
        {"type": "Ground", "name": "g"},
        {"type": "MarkerBodyRigid", "name": "m", "body": "g"},
    ]
    assert_round_trip(model_of(items=joints + ground))


@pytest.mark.parametrize("is_from_file", [False, True])
def test_a_model_with_functions_and_exudyns_items_moves_alike(is_from_file):
    original = crane()
    original.Save("crane.pivotry")
    model = importing.read("crane.pivotry")[0] if is_from_file else original.GetModel()
    rebuilt = built_by(script_of(model))
    assert content(rebuilt.GetModel())["items"] == content(model)["items"]
    for mbs in (original, rebuilt):
        mbs.SolveDynamic(settings_for())
    for sensor in range(original.systemData.NumberOfSensors()):
        assert_allclose(*(mbs.GetSensorValues(sensor) for mbs in (rebuilt, original)), atol=1e-10)


def test_code_is_copied_only_if_the_model_uses_it_and_is_never_run():
    code = ["raise SystemExit", "def goes_on(mbs, t):", "    return True"]
    assert "raise" not in script_of(model_of(python=code))
    using = {"stepFunctions.after": {"python": "goes_on"}}
    assert "SetPostStepUserFunction(goes_on)" in script_of(model_of(python=code, solver=using))
    with pytest.raises(ModelError, match="not valid Python"):
        script_of(model_of(python=["def"], solver=using))
    with pytest.raises(ModelError, match="not the name of a function"):
        script_of(model_of(python=code, solver={"stepFunctions.after": {"python": "f()"}}))


def test_a_function_that_cannot_be_saved_is_explained():
    mbs = crane()
    mbs.SetPostStepUserFunction(eval("lambda mbs, t: True"))
    with pytest.raises(ModelError, match=r"cannot be written.*has not kept the source"):
        script_of(mbs.GetModel())
