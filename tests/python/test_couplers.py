"""Couplers from a script: their motion against closed forms, and the calls that reach them."""

import copy
import itertools
import math

import numpy as np
import pytest

import pivotry
from coupled_models import (
    TURN,
    Output,
    Z,
    add_body,
    add_slider,
    add_spring,
    add_wheel,
    efforts,
    gear_pair,
    is_geared,
    positions,
    run,
    speeds,
)
from pivotry import itemInterface as items
from small_models import new_system, settings_for

LINE = [[-1, -3], [0, 0], [1, 3], [2, 6]]


def geared_by_subroutine(id, time, par, npar, disp, ndisp, iflag):
    return 3 * disp[0] - disp[1]


@pytest.mark.parametrize(
    "law",
    [
        {"scales": [3, -1]},
        {"scales": np.array([3, -1]), "freedoms": "R:R"},
        {"scales": [-1 / 3], "freedoms": ["r", "R"]},
        {"phi": "q2 - 3*q1"},
        {"phi": lambda q1, q2: q2 - 3 * q1},
        {"phi": lambda a, b, time: b - 3 * a},
        {"phi": lambda q1, q2, q3, t: q2 - 3 * q1},
        {"phi": lambda mbs, t, q, k=3: q[1] - k * q[0]},
        {"table": LINE},
        {"table": np.array(LINE)},
        {"table": np.array(LINE).T},
        {"ratio": 3},
        {"ratio": "3"},
        {"ratio": lambda v1: 3},
    ],
)
def test_each_form_gears_two_wheels(law):
    assert is_geared(*gear_pair(**law))


def test_efforts_are_outputs_of_the_coupler_of_its_joints_and_of_sensors():
    mbs, gears = gear_pair(scales=[3, -1])
    output = mbs.GetObjectNumber("output")
    watched = [(gears, Output.Force), (gears, Output.JointVelocity), (output, Output.CouplerEffort)]
    sensors = [
        mbs.AddSensor(items.SensorObject(objectNumber=o, outputVariableType=v, storeInternal=True))
        for o, v in watched
    ]
    mbs.Assemble()
    assert efforts(mbs, gears) == pytest.approx([-1.8, 0.6])
    within_steps = []

    def watch(mbs, t, load):
        within_steps.append(mbs.GetObjectOutput(output, Output.CouplerEffort))
        return load

    mbs.SetLoadParameter(0, "loadVectorUserFunction", watch)
    run(mbs)
    last_rows = [mbs.GetSensorStoredData(sensor)[-1, 1:] for sensor in sensors]
    assert np.hstack(last_rows) == pytest.approx([-1.8, 0.6, 0.1, 0.3, 0.6])
    assert np.median(within_steps) == pytest.approx(0.6)
    assert mbs.GetObjectOutput(gears, Output.Power) == pytest.approx(0, abs=1e-12)
    with pytest.raises(pivotry.ModelError, match=r"gears.*no output Rotation.*JointEffort"):
        mbs.GetObjectOutput(gears, Output.Rotation)


@pytest.mark.parametrize(("torque", "acceleration"), [(1, 0), (5, 1.5)])
def test_friction_holds_through_a_coupler(torque, acceleration):
    mbs = new_system()
    joints = [add_wheel(mbs, torque=torque), add_wheel(mbs, friction=2)]
    gears = mbs.CreateCoupler(joints=joints, scales=[1, -1])
    run(mbs)
    assert speeds(mbs, gears) == pytest.approx([acceleration] * 2, abs=1e-9)


def open_clutch(**keywords):
    mbs = new_system()
    joints = [add_wheel(mbs, 1, speed=10), add_wheel(mbs, 3)]
    return mbs, mbs.CreateCoupler(joints=joints, scales=[1, -1], zeroAtStart=True, **keywords)


def assert_engaged_after_a_second(mbs, clutch):
    assert speeds(mbs, clutch) == pytest.approx([2.5, 2.5])
    assert positions(mbs, clutch) == pytest.approx([12.5, 2.5])


def test_a_clutch_engages_at_its_time():
    mbs, clutch = open_clutch(engageTime=1)
    run(mbs, 2, 200)
    assert_engaged_after_a_second(mbs, clutch)


def test_a_step_function_engages_a_clutch():
    mbs, clutch = open_clutch(activeConnector=False)

    def switch(mbs, t):
        mbs.SetObjectParameter(clutch, "activeConnector", t > 1.005)
        return True

    mbs.SetPreStepUserFunction(switch)
    run(mbs, 2, 200)
    assert_engaged_after_a_second(mbs, clutch)


@pytest.mark.filterwarnings("ignore::pivotry.PivotryWarning")
def test_a_clutch_engages_between_solves():
    mbs, clutch = open_clutch(active=False)
    run(mbs, updateInitialValues=True)
    mbs.SetObjectParameter(clutch, "activeConnector", True)
    mbs.SolveDynamic(settings_for())
    assert_engaged_after_a_second(mbs, clutch)


def test_coupled_sliders_swing_and_do_not_drift():
    mbs = new_system()
    joints = [add_slider(mbs, 0.1, coordinate=0.02), add_slider(mbs, 0.1)]
    add_spring(mbs, joints[0], 20)
    lever = mbs.CreateCoupler(joints=joints, scales=[1, 1])
    run(mbs, 1, 5000)
    assert positions(mbs, joints[0]) == pytest.approx(0.02 * math.cos(10), rel=1e-4)
    run(mbs, 1000, 50_000)
    assert sum(positions(mbs, lever)) == pytest.approx(0, abs=1e-12)


def test_a_differential_shares_its_torque():
    mbs = new_system()
    joints = [add_wheel(mbs, 1), add_wheel(mbs, 2), add_wheel(mbs, 4, torque=10)]
    differential = mbs.CreateCoupler(joints=joints, scales=[0.5, 0.5, -1])
    run(mbs)
    assert speeds(mbs, differential) == pytest.approx([2, 1, 1.5])


def product(id, time, par, npar, disp, ndisp, iflag):
    return disp[2] - disp[0] * disp[1]


def product_gradient(id, time, par, npar, disp, ndisp, iflag):
    return [-disp[1], -disp[0], 1]


@pytest.mark.parametrize(
    "law",
    [
        {"phi": "q3 - q1*q2"},
        {"phi": lambda x, y, z: z - x * y},
        {"subroutine": (product, product_gradient, lambda *inputs: [0, 0, 0])},
    ],
)
def test_a_product_needs_its_mixed_derivative(law):
    mbs = new_system()
    joints = [add_slider(mbs, speed=speed, coordinate=1) for speed in (1, 1, 2)]
    coupler = mbs.CreateCoupler(joints=joints, **law)
    run(mbs, 1, 1000)
    assert positions(mbs, coupler) == pytest.approx([1.782942, 1.782942, 3.178882], rel=1e-5)


@pytest.mark.parametrize("phi", ["q2 - q1 - sin(t)", lambda q1, q2, t: q2 - q1 - math.sin(t)])
def test_a_law_may_depend_on_time(phi):
    mbs = new_system()
    joints = [add_wheel(mbs, mode="passive"), add_wheel(mbs, speed=1)]
    coupler = mbs.CreateCoupler(joints=joints, phi=phi)
    run(mbs, 1, 1000)
    assert speeds(mbs, coupler)[1] == pytest.approx(math.cos(1), rel=1e-4)
    assert efforts(mbs, coupler)[1] == pytest.approx(-math.sin(1), rel=1e-4)


@pytest.mark.parametrize("ratio", ["1 + 0.1*v1", lambda q1, q2, v1, v2, t: 1 + 0.1 * v1])
def test_a_ratio_may_depend_on_speed(ratio):
    mbs = new_system()
    drive = mbs.CreateCoupler(joints=[add_wheel(mbs, torque=1), add_wheel(mbs)], ratio=ratio)
    run(mbs, 125 / 3, 10_000)
    assert speeds(mbs, drive) == pytest.approx([10, 20], rel=1e-4)


def test_a_slider_a_hinge_and_a_coupler_make_a_screw():
    mbs = new_system()
    joints = [add_slider(mbs, 1, force=-9.81), add_wheel(mbs, 1e-4)]
    thread = mbs.CreateCoupler(joints=joints, scales=[1, -0.02 / TURN])
    run(mbs, 1, 4000)
    assert positions(mbs, thread) == pytest.approx([-0.451258, -141.767], rel=1e-5)
    mbs.SetObjectParameter(joints[1], "mode", "passive")
    run(mbs)
    assert efforts(mbs, joints[1]) == pytest.approx(0.0312262, rel=1e-5)


@pytest.mark.parametrize("is_generic", [False, True])
def test_a_cylindrical_joint_gives_the_freedom_that_is_named(is_generic):
    mbs = new_system()
    ends = add_body(mbs, 1e-4, gravity=[0, 0, -9.81])
    if is_generic:
        joint = mbs.CreateGenericJoint(constrainedAxes=[1, 1, 0, 1, 1, 0], **ends)
    else:
        joint = mbs.CreateCylindricalJoint(axis=Z, **ends)
    thread = mbs.CreateCoupler(joints=[joint, joint], freedoms="TR", scales=[1, -0.02 / TURN])
    run(mbs, 1, 4000)
    assert positions(mbs, thread) == pytest.approx([-0.451258, -141.767], rel=1e-5)


def test_a_generic_hinge_can_be_coupled_and_keeps_its_multipliers():
    mbs = new_system()
    first = add_wheel(mbs, torque=1.9)
    second = mbs.CreateGenericJoint(constrainedAxes=[1, 1, 1, 1, 1, 0], **add_body(mbs, 2))
    mbs.Assemble()
    assert is_geared(mbs, mbs.CreateCoupler(joints=[first, second], scales=[3, -1]))
    assert len(mbs.systemData.GetAECoordinates()) == 2 + 5 + 6 + 1
    assert mbs.ComputeSystemDegreeOfFreedom()["redundantConstraints"] == 0


def test_whole_turns_last_from_one_solve_to_the_next():
    mbs = new_system()
    joints = [add_wheel(mbs, speed=20), add_wheel(mbs, speed=14)]
    gears = mbs.CreateCoupler(joints=joints, scales=[0.7, -1])
    run(mbs, 1, 400, updateInitialValues=True)
    mbs.SolveDynamic(settings_for(1, 400))
    assert positions(mbs, gears) == pytest.approx([40, 28])


@pytest.mark.parametrize("assembles_again", [False, True])
@pytest.mark.parametrize("start", [None, 2])
def test_a_state_that_was_read_is_set_again_with_its_turns(start, assembles_again):
    mbs = new_system()
    joints = [add_wheel(mbs, speed=10, coordinate=start), add_wheel(mbs, speed=25)]
    gears = mbs.CreateCoupler(joints=joints, scales=[2.5, -1])
    data, initial = mbs.systemData, pivotry.ConfigurationType.Initial
    at_start = (start or 0) * np.array([1, 2.5])
    run(mbs, 1, 400)
    first, halfway = data.GetSystemState(initial), data.GetSystemState()
    if assembles_again:
        mbs.Assemble()

    data.SetSystemState(halfway, initial)
    mbs.SolveDynamic(settings_for(1, 400))
    assert positions(mbs, gears) - at_start == pytest.approx([20, 50])
    data.SetSystemState(halfway)
    assert positions(mbs, gears) - at_start == pytest.approx([10, 25])
    data.SetSystemState(first, initial)
    mbs.SolveDynamic(settings_for(1, 400))
    assert positions(mbs, gears) - at_start == pytest.approx([10, 25])


def test_a_joint_is_posed_from_the_start_that_the_script_has_set():
    mbs = new_system()
    joints = [add_wheel(mbs, speed=1), add_wheel(mbs, speed=2), add_wheel(mbs, speed=5)]
    gears = mbs.CreateCoupler(joints=joints[:2], scales=[2, -1])
    mbs.Assemble()
    start = mbs.systemData.GetSystemState()
    for angle in (1, 10):
        mbs.systemData.SetSystemState(start, pivotry.ConfigurationType.Initial)
        mbs.SetObjectParameter(joints[0], "coordinate", angle)
        mbs.SolveDynamic(settings_for())
        assert positions(mbs, gears) == pytest.approx([angle + 1, 2 * angle + 2])
        assert positions(mbs, joints[2]) == pytest.approx(5)


@pytest.mark.parametrize("law", [{"scales": [3, -1]}, {"subroutine": geared_by_subroutine}])
def test_the_joint_that_was_posed_last_leads(law):
    mbs, gears = gear_pair(**law)
    mbs.Assemble()
    sim = pivotry.Sim(mbs)
    sim.setJointPosition(sim.getObject("output"), 5)
    sim.setJointPosition(sim.getObject("input"), -2)
    assert positions(mbs, gears) == pytest.approx([-2, -6])
    mbs.SolveDynamic(settings_for())
    assert positions(mbs, gears) == pytest.approx([-1.95, -5.85])
    assert mbs.GetObjectParameter(sim.getObject("output"), "coordinate") == pytest.approx(-6)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_poses_on_the_way_leave_the_initial_speeds_alone(order):
    mbs = new_system()
    joints = [add_slider(mbs, speed=speed) for speed in (1, 1, 2)]
    product = mbs.CreateCoupler(joints=joints, phi="q3 - q1*q2")
    mbs.Assemble()
    for index in order:
        mbs.SetObjectParameter(joints[index], "coordinate", 1)
    mbs.SolveDynamic(settings_for(1, 500))
    assert positions(mbs, product) == pytest.approx([1.782942, 1.782942, 3.178882], abs=1e-5)


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_three_joints_are_posed_one_after_another(order):
    mbs = new_system()
    joints, wanted = [add_wheel(mbs) for _ in range(3)], [8, -2, 3]
    differential = mbs.CreateCoupler(joints=joints, scales=[1, 1, -2])
    mbs.Assemble()
    for count, index in enumerate(order):
        mbs.SetObjectParameter(joints[index], "coordinate", wanted[index])
        if count > 0:
            assert positions(mbs, differential) == pytest.approx(wanted)
    mbs.SolveDynamic(settings_for())
    assert positions(mbs, differential) == pytest.approx(wanted)


@pytest.mark.parametrize("is_assembled", [False, True])
@pytest.mark.parametrize("law", [{"scales": [3, -1]}, {"subroutine": geared_by_subroutine}])
def test_posing_one_joint_moves_the_other(law, is_assembled):
    mbs, gears = gear_pair(**law)
    if is_assembled:
        mbs.Assemble()
    mbs.SetObjectParameter(mbs.GetObjectNumber("input"), "coordinate", 5)
    assert positions(mbs, gears) == pytest.approx([5, 15])
    sim = pivotry.Sim(mbs)
    sim.setJointPosition(sim.getObject("input"), -4)
    assert sim.getJointPosition(sim.getObject("output")) == pytest.approx(-12)


@pytest.mark.parametrize("law", [{"phi": "q2 - 3*q1 - 1"}, {"subroutine": geared_by_subroutine}])
def test_a_solve_keeps_the_zero_with_which_the_joints_were_posed(law):
    mbs, gears = gear_pair(zeroAtStart=True, **law)
    mbs.Assemble()
    mbs.SetObjectParameter(mbs.GetObjectNumber("input"), "coordinate", 5)
    assert positions(mbs, gears) == pytest.approx([5, 15])
    mbs.SolveDynamic(settings_for())
    assert positions(mbs, gears) == pytest.approx([5.05, 15.15])


def test_a_coupler_that_cannot_start_has_no_outputs():
    mbs, gears = gear_pair(subroutine="absent.so")
    mbs.Assemble()
    with pytest.raises(pivotry.SolverError, match=r"gears.*absent\.so"):
        efforts(mbs, gears)


def test_a_start_that_misses_the_law_is_assembled_with_a_warning():
    mbs, gears = gear_pair(phi="q2 - 3*q1 - 0.1")
    with pytest.warns(pivotry.PivotryWarning, match="gears"):
        run(mbs)
    assert positions(mbs, gears) @ [-3, 1] == pytest.approx(0.1)


@pytest.mark.parametrize(
    "law", [{"scales": [3, -1]}, {"subroutine": geared_by_subroutine}, {"ratio": 3}]
)
def test_statics_and_linear_analysis_count_the_coupler(law):
    mbs, gears = gear_pair(**law)
    add_spring(mbs, mbs.GetObjectNumber("output"), 19)
    mbs.Assemble()
    counts = mbs.ComputeSystemDegreeOfFreedom()
    assert (counts["degreeOfFreedom"], counts["redundantConstraints"]) == (1, 0)
    assert mbs.ComputeODE2Eigenvalues()[0] == pytest.approx([9], rel=1e-6)
    mbs.SolveStatic(settings_for())
    assert positions(mbs, gears) == pytest.approx([1 / 90, 1 / 30])
    assert efforts(mbs, gears) == pytest.approx([-1.9, 1.9 / 3])


@pytest.mark.parametrize("keywords", [{"active": False}, {"engageTime": 1}])
def test_a_coupler_that_is_open_takes_no_freedom(keywords):
    counts = gear_pair(scales=[3, -1], **keywords)[0].ComputeSystemDegreeOfFreedom()
    assert (counts["degreeOfFreedom"], counts["redundantConstraints"]) == (2, 0)


def test_the_multiplier_is_that_of_the_law_as_it_was_written(tmp_path):
    mbs, gears = gear_pair(scales=[6, -2])
    settings = settings_for()
    settings.solution.file.write = True
    settings.solution.file.name = str(tmp_path / "solution.txt")
    mbs.SolveDynamic(settings)
    (place,) = mbs.systemData.GetObjectLTGAE(gears)
    assert mbs.systemData.GetAECoordinates()[place] == pytest.approx(0.3)
    assert np.loadtxt(tmp_path / "solution.txt", delimiter=",")[-1, -1] == pytest.approx(0.3)
    assert mbs.systemData.GetObjectLTGODE2(gears) == list(range(14))


def test_parameters_are_read_and_changed():
    mbs, gears = gear_pair(scales=[1, -1])
    first, second = mbs.GetObjectParameter(gears, "joints")
    assert list(mbs.GetObjectParameter(gears, "scales")) == [1, -1]
    mbs.SetObjectParameter(gears, "scales", [3, -1])
    assert is_geared(mbs, gears)
    mbs.SetObjectParameter(gears, "joints", [second, first])
    mbs.SetObjectParameter(gears, "phi", "q1 - 3*q2")
    run(mbs)
    assert positions(mbs, gears) == pytest.approx([0.15, 0.05])
    assert mbs.GetObject(gears)["form"] == "expression"


def test_a_step_function_replaces_a_python_law():
    mbs, gears = gear_pair(ratio=lambda t: 3)

    def shift(mbs, t):
        mbs.SetObjectParameter(gears, "ratio", lambda t: 3)
        return True

    mbs.SetPreStepUserFunction(shift)
    assert is_geared(mbs, gears)


def test_a_coupler_is_copied_and_deleted():
    mbs, gears = gear_pair(phi="q2 - 3*q1")
    assert is_geared(copy.deepcopy(mbs), gears)
    described = mbs.GetObject(gears)
    mbs.DeleteObject(gears)
    run(mbs)
    assert speeds(mbs, mbs.GetObjectNumber("input")) == pytest.approx(1.9)
    assert is_geared(mbs, mbs.AddObject(described))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "no law.*scales, phi, table, subroutine, ratio"),
        ({"scales": [1, 1], "phi": "q1"}, "scales and phi"),
        ({"scales": []}, "law is empty"),
        ({"scales": [1, 1], "par": [1]}, "par is only for the subroutine form"),
        ({"scales": [1, 1], "freedoms": "RX"}, "freedoms.*R or T"),
        ({"scales": [1, 1], "freedoms": "RRR"}, "freedoms.*each of the joints"),
        ({"scales": [1, 1], "zeroAtstart": True}, "Did you mean 'zeroAtStart'"),
        ({"scales": [1, 2, 3, 4]}, "scales"),
        ({"phi": "q1 - q4"}, "q4"),
        ({"phi": lambda x: x}, r"phi takes \(x\).*q1, q2, t"),
        ({"subroutine": 3}, "file's name, or functions"),
        ({"subroutine": "a.so", "usrsub_dll_name": "b.so"}, "only one of them"),
        ({"subroutine": "a.so", "par": "USER(1,"}, "closing bracket"),
        ({"subroutine": "a.so", "par": range(31)}, "30"),
    ],
)
def test_bad_input_names_the_coupler(keywords, message):
    with pytest.raises(pivotry.ModelError, match=f"gears.*{message}"):
        run(gear_pair(**keywords)[0])


def test_what_cannot_be_coupled_is_refused_and_nothing_is_added():
    mbs = new_system()
    hinge = add_wheel(mbs)
    ball = mbs.CreateSphericalJoint(name="ball", **add_body(mbs))
    weld = mbs.CreateGenericJoint(name="weld", **add_body(mbs))
    count = mbs.systemData.NumberOfObjects()
    for joints, message in [
        ([hinge, ball], "'ball'.*cannot be coupled.*revolute"),
        ([hinge, weld], "'weld'.*GenericJoint serves too"),
        ([hinge, 1], "ObjectRigidBody, cannot be coupled"),
        ([hinge], "two or three"),
        ([hinge, 99], "no object 99"),
    ]:
        with pytest.raises(pivotry.ModelError, match=message):
            mbs.CreateCoupler(joints=joints, scales=[1, 1])
    assert mbs.systemData.NumberOfObjects() == count
