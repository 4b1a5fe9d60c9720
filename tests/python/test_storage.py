"""Saving a script's model, with its functions, and loading it under the trust rule."""

import json
import threading
from math import cos, pi

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pivotry
from pivotry import graphics
from pivotry import itemInterface as items
from pivotry.errors import ModelError, UserFunctionError
from pivotry.utilities import CreateSymbolicUserFunction, InertiaCuboid, RotationMatrixX
from small_models import add_free_coordinate, new_system, settings_for, solve

OUTPUT = pivotry.OutputVariableType


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.pivotry"


def crane():
    """It has each sort of function, and items of which the engine's own would tell too little."""
    mbs = new_system()
    ground = mbs.CreateGround()
    arm = mbs.CreateRigidBody(
        name="arm",
        inertia=InertiaCuboid(100, [1, 0.1, 0.2]),
        referencePosition=[0.5, 0, 0],
        gravity=[0, 0, -9.81],
        nodeType=pivotry.NodeType.RotationRxyz,
        graphicsDataList=[graphics.Brick(size=[1, 0.1, 0.2], color=graphics.color.red)],
    )
    hinge = mbs.CreateRevoluteJoint(
        bodyNumbers=[ground, arm],
        position=[0, 0, 0],
        axis=[0, 1, 0],
        control="spring",
        stiffness=50,
        target=lambda t: 0.3 * t,
    )
    node = mbs.AddNode(
        items.NodePoint(referenceCoordinates=[1, 0, -1], initialCoordinates=[0, 0.1, 0])
    )
    hook = mbs.AddObject(items.MassPoint(mass=0.5, nodeNumber=node))
    tip = mbs.AddMarker(items.MarkerBodyRigid(bodyNumber=arm, localPosition=[0.5, 0, 0]))
    eye = mbs.AddMarker(items.MarkerBodyPosition(bodyNumber=hook))
    base = mbs.AddMarker(items.MarkerBodyRigid(bodyNumber=ground, localPosition=[1, 0, 0]))
    wind = mbs.AddLoad(items.Force(markerNumber=eye))
    sim, weights = pivotry.Sim(mbs), np.array([1.0, 2.0, 3.0])
    mbs.variables["gust"] = 4

    def rope(mbs, t, item, stretch, rate, k, d, force):
        return k * stretch * (1 + stretch**2) + d * rate

    def stay(mbs, t, item, x, angles, v, w, k, d, turn0, turn1, offset):
        return [*(np.array(turn0) @ x), *(weights * angles)]

    def blow(mbs, t):
        strength = mbs.variables["gust"] * sim.getJointPosition(hinge)
        mbs.SetLoadParameter(wind, "loadVector", strength * weights)
        return True

    def height(mbs, t, sensors, factors, configuration):
        return [factors[0] * mbs.GetSensorValues(sensors[0])[2]]

    mbs.AddObject(items.SpringDamper("rope", [tip, eye], 1, 30, 1, springForceUserFunction=rope))
    turned = {"rotationMarker0": RotationMatrixX(0.4), "rotationMarker1": RotationMatrixX(0.4)}
    mbs.AddObject(
        items.RigidBodySpringDamper("", [base, tip], springForceTorqueUserFunction=stay, **turned)
    )
    mbs.CreateTorque(bodyNumber=arm, loadVectorUserFunction=lambda m, t, v: [0, cos(pi * t), 0])
    mbs.SetPreStepUserFunction(blow)
    place = mbs.AddSensor(items.SensorNode(nodeNumber=node, outputVariableType=OUTPUT.Displacement))
    mbs.AddSensor(items.SensorBody(bodyNumber=arm, outputVariableType=OUTPUT.RotationMatrix))
    mbs.AddSensor(
        items.SensorUserFunction(sensorNumbers=[place], factors=[2], sensorUserFunction=height)
    )
    mbs.Assemble()
    return mbs


def test_a_loaded_model_moves_as_the_script_s_did_and_is_saved_alike(path):
    original = crane()
    original.Save(path)
    text = path.read_text()
    loaded = pivotry.Load(path, trust=True)
    loaded.Save(path)
    assert path.read_text() == text
    assert_allclose(solve(loaded), solve(original), atol=1e-10)
    for sensor in range(3):
        assert_allclose(*(mbs.GetSensorValues(sensor) for mbs in (loaded, original)), atol=1e-10)


def test_exudyns_items_come_back_with_their_numbers(path):
    original = crane()
    original.Save(path)
    loaded = pivotry.Load(path, trust=True)
    assert loaded.GetNode(0)["nodeType"] == "RigidBodyRxyz"
    assert_allclose(loaded.GetNodeParameter(1, "initialCoordinates"), [0, 0.1, 0])
    assert loaded.GetSensorParameter(0, "outputVariableType") == OUTPUT.Displacement
    for name in ("arm", "rope"):
        assert loaded.GetObjectNumber(name) == original.GetObjectNumber(name)


def test_an_item_that_was_edited_in_the_file_is_taken_as_edited(path):
    crane().Save(path)
    sections = json.loads(path.read_text())
    (node,) = (item for item in sections["items"] if item["type"] == "NodePoint")
    node["referencePosition"] = [2, 0, -1]
    path.write_text(json.dumps(sections))
    assert_allclose(pivotry.Load(path, trust=True).GetNodeOutput(1, OUTPUT.Position), [2, 0, -1])


def test_an_item_stays_exudyns_when_others_are_deleted_in_the_file(path):
    mbs = new_system()
    mbs.AddNode(items.NodePointGround("unused"))
    node = mbs.AddNode(items.NodeRigidBodyRxyz(initialCoordinates=[1, 0, 0, 0, 0, 0]))
    mbs.AddObject(items.RigidBody(mass=1, inertia=[1, 1, 1, 0, 0, 0], nodeNumber=node))
    mbs.AddSensor(items.SensorNode(nodeNumber=node, outputVariableType=OUTPUT.Coordinates))
    mbs.Save(path)
    sections = json.loads(path.read_text())
    del sections["items"][0]
    path.write_text(json.dumps(sections))
    assert_allclose(pivotry.Load(path).GetSensorValues(0), [1, 0, 0, 0, 0, 0])


def test_a_function_may_be_added_by_another_system_that_follows_the_model(path):
    expected, follower = crane(), new_system()
    expected.Save(path)
    follower.SetModel(pivotry.Load(path, trust=True).GetModel())
    for mbs in (expected, follower):
        mbs.SetLoadParameter(0, "loadVectorUserFunction", lambda mbs, t, load: [0, 0, -t])
    follower.Save(path)
    assert_allclose(solve(pivotry.Load(path, trust=True)), solve(expected), atol=1e-10)


@pytest.mark.parametrize("has_function", [False, True])
def test_a_spring_with_friction_keeps_its_parameters(path, has_function):
    def law(mbs, t, item, x, v, k, d, offset, rate_offset, friction, *others):
        return friction

    mbs = new_system()
    markers = [add_free_coordinate(mbs)[1] for _ in range(2)]
    spring = items.CoordinateSpringDamperExt(
        markerNumbers=markers, dynamicFrictionForce=1, frictionProportionalZone=1
    )
    spring.springForceUserFunction = law if has_function else 0
    mbs.AddObject(spring)
    mbs.AddLoad(items.LoadCoordinate(markerNumber=markers[0], load=1))
    mbs.Save(path)
    loaded = pivotry.Load(path, trust=True)
    for each in (mbs, loaded):
        each.SetObjectParameter(2, "dynamicFrictionForce", 2)
    assert_allclose(solve(loaded), solve(mbs))


def test_code_that_uses_exudyns_parameters_finds_them_again(path):
    def with_stiffening():
        mbs = crane()
        arm, stay = mbs.GetObjectNumber("arm"), mbs.GetObjectNumber("object5")
        mbs.SetObjectParameter(stay, "springForceTorqueUserFunction", 0)

        def stiffen(mbs, t):
            moments = mbs.GetObjectParameter(arm, "physicsInertia")
            mbs.SetObjectParameter(stay, "stiffness", 100 * t * np.diag(moments))
            return True

        mbs.SetPostStepUserFunction(stiffen)
        return mbs

    with_stiffening().Save(path)
    text = path.read_text()
    pivotry.Load(path, trust=True).Save(path)
    assert path.read_text() == text
    assert_allclose(solve(pivotry.Load(path, trust=True)), solve(with_stiffening()), atol=1e-10)


def pushed_mass(function):
    mbs = new_system()
    marker = add_free_coordinate(mbs)[1]
    mbs.AddLoad(items.LoadCoordinate("push", marker, 6, function))
    return mbs


def test_the_settings_of_the_last_solve_are_saved(path):
    mbs = pushed_mass(lambda mbs, t, load: load * t)
    solve(mbs, end_time=2, steps=400)
    mbs.Save(path)
    loaded = pivotry.Load(path, trust=True)
    loaded.SolveDynamic()
    assert loaded.systemData.GetODE2Coordinates() == pytest.approx([8], abs=1e-4)


def test_a_function_may_be_replaced_after_loading(path):
    crane().Save(path)
    expected, loaded = crane(), pivotry.Load(path, trust=True)
    for mbs in (expected, loaded):
        mbs.SetLoadParameter(2, "loadVectorUserFunction", lambda mbs, t, load: [0, t, 0])
    loaded.Save(path)
    assert "cos" not in path.read_text()
    assert_allclose(solve(pivotry.Load(path, trust=True)), solve(expected), atol=1e-10)


def test_a_model_that_has_lost_its_functions_needs_no_trust_and_has_no_code(path):
    mbs = pushed_mass(lambda mbs, t, load: load * t)
    mbs.Save(path)
    mbs.SetLoadParameter(0, "loadUserFunction", "load*t")
    mbs.Save(path)
    assert "python" not in json.loads(path.read_text())
    assert solve(pivotry.Load(path)) == pytest.approx([1], abs=1e-4)


def with_code(path, lines):
    pushed_mass(lambda mbs, t, load: load).Save(path)
    sections = json.loads(path.read_text())
    sections["items"][-1]["loadUserFunction"] = {"python": "push"}
    path.write_text(json.dumps(sections | {"python": lines}))


def test_nothing_runs_before_trust(path):
    witness = path.with_name("witness")
    with_code(path, [f"open({str(witness)!r}, 'w').close()", "push = lambda mbs, t, load: 2"])
    with pytest.raises(ModelError, match=r"model\.pivotry: .*code, for push.*trust=True"):
        pivotry.Load(path)
    assert not witness.exists()
    assert solve(pivotry.Load(path, trust=True)) == pytest.approx([1])
    assert witness.exists()


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["def push(:"], "its Python code raised SyntaxError"),
        (["", "1 / 0"], "its Python code raised ZeroDivisionError in line 2"),
        (["push = 1"], "push: the model's code has no function 'push'"),
    ],
)
def test_faulty_code_is_bad_input(path, lines, message):
    with_code(path, lines)
    with pytest.raises(ModelError, match=message):
        pivotry.Load(path, trust=True)


def test_an_exception_in_loaded_code_shows_its_line(path):
    with_code(path, ["def push(mbs, t, load):", "    return load / (t < 0.5)"])
    with pytest.raises(UserFunctionError, match=r"(?s)push.*return load / \(t < 0.5\)"):
        pivotry.Load(path, trust=True).SolveDynamic(settings_for())


def test_a_function_that_cannot_be_saved_still_runs_and_leaves_the_file_alone(path):
    lock = threading.Lock()

    def guarded(mbs, t, load):
        with lock:
            return load

    mbs = pushed_mass(guarded)
    path.write_text("earlier")
    with pytest.raises(ModelError, match=r"push.*guarded cannot be written as text: lock is"):
        mbs.Save(path)
    assert path.read_text() == "earlier"
    assert solve(mbs) == pytest.approx([3])


def test_a_step_function_that_sets_a_symbolic_variable_is_not_saved_without_its_effect(path):
    gain = pivotry.symbolic.Real("gain", 1)
    traced = CreateSymbolicUserFunction(
        None, lambda mbs, t, load: gain * load, "loadUserFunction", None, "LoadCoordinate"
    )
    mbs = pushed_mass(traced)
    mbs.SetPreStepUserFunction(lambda mbs, t: gain.SetValue(t) or True)
    with pytest.raises(ModelError, match="no longer follows its variables"):
        mbs.Save(path)


def test_a_marker_on_a_shape_follows_its_size_in_a_script(path):
    parts = [
        {"type": "Ground", "name": "ground"},
        {"type": "ShapeBox", "name": "block", "body": "ground", "size": [2, 4, 6]},
        {"type": "MarkerShape", "name": "corner", "shape": "block", "place": [1, -1, 1]},
    ]
    path.write_text(json.dumps({"format": 1, "items": parts}))
    mbs = pivotry.Load(path)
    mbs.SetShapeParameter(mbs.GetShapeNumber("block"), "size", [8, 4, 6])
    mbs.Assemble()
    position = mbs.GetMarkerOutput(mbs.GetMarkerNumber("corner"), OUTPUT.Position)
    assert_allclose(position, [4, -2, 3], atol=1e-12)
