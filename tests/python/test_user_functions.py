"""Python functions in loads, springs, constraints, joints, sensors and steps."""

import math
import os
import signal
import threading

import numpy as np
import pytest

import pivotry
from pivotry import itemInterface as items
from pivotry.rigidBodyUtilities import InertiaCuboid
from small_models import add_free_coordinate, new_system, settings_for, solve

Output = pivotry.OutputVariableType
CUBE = InertiaCuboid(6, [1, 1, 1])  # Its moments are 1.


def ground_coordinate(mbs):
    node = mbs.AddNode(items.NodePointGround())
    return mbs.AddMarker(items.MarkerNodeCoordinate(nodeNumber=node, coordinate=0))


def pushed_mass(function):
    mbs = new_system()
    body = mbs.CreateMassPoint(mass=1)
    mbs.CreateForce("push", body, loadVector=[6, 0, 0], loadVectorUserFunction=function)
    return mbs


@pytest.mark.parametrize("function", [lambda mbs, t, load: [load[0] * t, 0, 0], ["6*t", "0", "0"]])
def test_a_load_is_evaluated_at_the_end_of_each_step(function):
    mbs = pushed_mass(function)
    assert solve(mbs)[0] == pytest.approx(1, abs=1e-4)
    assert mbs.systemData.GetODE2Coordinates_t()[0] == pytest.approx(3, abs=1e-5)
    assert mbs.GetLoadValues(0) == pytest.approx([6, 0, 0])


def test_a_load_may_read_the_state_that_it_acts_on():
    mbs = pushed_mass(lambda mbs, t, load: load - 4 * mbs.GetNodeOutput(0, Output.Position))
    assert solve(mbs, steps=2000)[0] == pytest.approx(1.5 * (1 - math.cos(2)), abs=1e-6)


def test_a_load_may_read_the_start_of_its_step():
    seen = {}

    def note(mbs, t, load):
        velocity = mbs.GetNodeOutput(0, Output.Velocity, pivotry.ConfigurationType.StartOfStep)
        seen.setdefault(t, velocity[0])
        return load

    solve(pushed_mass(note), steps=4)
    assert seen == pytest.approx({0: 0, 0.25: 0, 0.5: 1.5, 0.75: 3, 1: 4.5})


def test_statics_scale_a_constant_load_but_give_a_function_the_time():
    mbs = pushed_mass(lambda mbs, t, load: [10 * t * t, 0, 0])
    mbs.CreateForce(bodyNumber=0, loadVector=[0, 10, 0])
    mbs.CreateCartesianSpringDamper(bodyNumbers=[mbs.CreateGround(), 0], stiffness=[100] * 3)
    watch = {"outputVariableType": Output.Position, "storeInternal": True}
    sensor = mbs.AddSensor(items.SensorNode(nodeNumber=0, **watch))
    settings = settings_for()
    settings.staticSolver.numberOfLoadSteps, settings.staticSolver.loadStepDuration = 4, 2
    mbs.SolveStatic(settings)
    rows = mbs.GetSensorStoredData(sensor)[1:]
    assert rows[:, 1] == pytest.approx([0.025, 0.1, 0.225, 0.4])
    assert rows[:, 2] == pytest.approx([0.025, 0.05, 0.075, 0.1])


LAW = {"stiffness": 7, "damping": 8}


@pytest.mark.parametrize(
    ("make", "keywords", "size", "expected"),
    [
        (
            items.SpringDamper,
            LAW | {"referenceLength": 1, "velocityOffset": 0.5, "force": 9},
            1,
            [2, 1.5, 7, 8, 9],
        ),
        (items.LinearSpringDamper, LAW | {"offset": 1, "force": 9}, 1, [3, 2, 7, 8, 1]),
        (
            items.CartesianSpringDamper,
            {"stiffness": [7] * 3, "offset": [1, 0, 0]},
            3,
            [2, 0, 0, 2, 0, 0, 7, 7, 7, 0, 0, 0, 1, 0, 0],
        ),
    ],
)
def test_a_spring_function_gets_exudyns_arguments_and_replaces_the_whole_law(
    make, keywords, size, expected
):
    calls = []

    def function(mbs, t, item, *arguments):
        calls.append((item, np.hstack(arguments)))
        return 12 if size == 1 else [12, 0, 0]

    mbs = new_system()
    body = mbs.CreateRigidBody(inertia=CUBE, referencePosition=[3, 0, 0], initialVelocity=[2, 0, 0])
    ends = [mbs.AddMarker(items.MarkerBodyRigid(bodyNumber=b)) for b in (mbs.CreateGround(), body)]
    spring = mbs.AddObject(make(markerNumbers=ends, springForceUserFunction=function, **keywords))
    assert solve(mbs)[0] == pytest.approx(2 - 12 / 6 / 2)
    assert calls[0][0] == spring
    assert calls[0][1] == pytest.approx(expected)


def test_a_constraint_follows_its_offset_function():
    mbs = new_system()
    ends = [ground_coordinate(mbs), add_free_coordinate(mbs, mass=2)[1]]
    drive = items.CoordinateConstraint(
        markerNumbers=ends, offset=3, offsetUserFunction=lambda mbs, t, item, offset: offset * t**3
    )
    constraint = mbs.AddObject(drive)
    assert solve(mbs) == pytest.approx([3])
    assert mbs.GetObjectOutput(constraint, Output.Force) == pytest.approx(-2 * 18, rel=1e-5)


@pytest.mark.parametrize("target", [lambda mbs, t: t * t, lambda t: t * t, "t^2"])
def test_a_joint_follows_its_target(target):
    mbs = new_system()
    bodies = [mbs.CreateGround(), mbs.CreateRigidBody(inertia=CUBE)]
    joint = mbs.CreateRevoluteJoint(
        "", bodies, [0, 0, 0], [0, 1, 0], control="motion", target=target
    )
    solve(mbs, end_time=3, steps=300)
    assert mbs.GetObjectOutput(joint, Output.JointPosition) == pytest.approx(9)
    assert mbs.GetObjectOutput(joint, Output.JointEffort) == pytest.approx(2, rel=1e-4)


def test_a_sensor_function_combines_other_sensors():
    mbs = pushed_mass(0)
    speed = mbs.AddSensor(items.SensorNode(nodeNumber=0, outputVariableType=Output.Velocity))

    def energy(mbs, t, sensors, factors, configuration):
        return [factors[0] * mbs.GetSensorValues(sensors[0], configuration)[0] ** 2]

    combined = {"sensorNumbers": [speed], "factors": [0.5], "sensorUserFunction": energy}
    sensor = mbs.AddSensor(items.SensorUserFunction(**combined, storeInternal=True))
    solve(mbs)
    times, values = mbs.GetSensorStoredData(sensor).T
    assert len(times) == 101
    assert values == pytest.approx(18 * times**2)


def test_a_sensor_function_is_called_once_for_each_row():
    mbs = pushed_mass(0)
    times = []

    def count(mbs, t, sensors, factors, configuration):
        times.append(t)
        return [1 / (t < 0.7)]

    mbs.AddSensor(items.SensorUserFunction("odd", sensorUserFunction=count, storeInternal=True))
    with pytest.raises(pivotry.UserFunctionError, match="odd") as caught:
        solve(mbs, steps=4)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert times == [0, 0.25, 0.5, 0.75]


def test_step_functions_come_before_and_after_each_step():
    mbs = pushed_mass(0)
    events = []

    def note(mbs, t):
        events.append((t, mbs.systemData.GetTime(), mbs.GetNodeOutput(0, Output.Velocity)[0]))
        return True

    mbs.SetPreStepUserFunction(note)
    mbs.SetPostStepUserFunction(note)
    solve(mbs, steps=2)
    assert np.array(events) == pytest.approx(
        np.array([(0, 0, 0), (0.5, 0.5, 0), (0.5, 0.5, 3), (1, 1, 3), (1, 1, 6)])
    )


def test_a_step_function_ends_the_run_by_returning_false():
    mbs = pushed_mass(0)
    mbs.SetPostStepUserFunction(lambda mbs, t: t < 0.295)
    assert solve(mbs)[0] == pytest.approx(3 * 0.3**2)


def test_a_step_function_sets_loads_and_parameters():
    mbs = pushed_mass(0)
    spring = mbs.CreateCartesianSpringDamper(
        bodyNumbers=[mbs.CreateGround(), 0], stiffness=[0, 4, 0]
    )

    def control(mbs, t):
        mbs.SetLoadParameter(0, "loadVector", [6 * t, 0, 0])
        mbs.SetObjectParameter(spring, "offset", [0, t, 0])
        return True

    mbs.SetLoadParameter(0, "loadVector", [0, 0, 0])
    mbs.SetPreStepUserFunction(control)
    assert solve(mbs, steps=1000)[:2] == pytest.approx([1, 1 - math.sin(2) / 2], abs=1e-5)


def test_a_step_function_releases_a_joint():
    mbs = pushed_mass(0)
    rod = mbs.CreateDistanceConstraint(
        bodyNumbers=[mbs.CreateGround(referencePosition=[-1, 0, 0]), 0]
    )

    def release(mbs, t):
        mbs.SetObjectParameter(rod, "activeConnector", t < 0.505)
        return True

    mbs.SetPreStepUserFunction(release)
    assert solve(mbs)[0] == pytest.approx(3 * 0.5**2)


def test_a_step_function_sets_velocities():
    mbs = pushed_mass(0)

    def bounce(mbs, t):
        if math.isclose(t, 0.5):
            mbs.systemData.SetODE2Coordinates_t(-mbs.systemData.GetODE2Coordinates_t())
        return True

    mbs.SetPostStepUserFunction(bounce)
    assert solve(mbs)[0] == pytest.approx(0, abs=1e-12)


def test_an_exception_stops_the_run_and_names_the_item_and_the_line():
    def faulty(mbs, t, load):
        return [1 / (t < 0.505), 0, 0]

    mbs = pushed_mass(faulty)
    with pytest.raises(
        pivotry.UserFunctionError, match=r"(?s)push.*in faulty.*ZeroDivisionError"
    ) as caught:
        solve(mbs)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    assert mbs.systemData.GetTime() == pytest.approx(0.5)
    mbs.SetLoadParameter(0, "loadVectorUserFunction", 0)
    assert solve(mbs)[0] == pytest.approx(3)


@pytest.mark.parametrize("result", [None, [1, 2], "abc", [math.nan, 0, 0]])
def test_a_wrong_result_names_the_item(result):
    with pytest.raises(pivotry.SolverError, match="push"):
        solve(pushed_mass(lambda mbs, t, load: result))


@pytest.mark.parametrize("function", [0, lambda mbs, t, load: load])
def test_ctrl_c_stops_a_solve(function):
    mbs = pushed_mass(function)
    mbs.Assemble()
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        mbs.SolveDynamic(settings_for(1e6, 1e10))
    assert solve(mbs)[0] == pytest.approx(3)


def test_a_timeout_ends_a_solve_and_says_so(monkeypatch):
    monkeypatch.setattr(pivotry.special.solver, "timeout", 0)
    mbs = pushed_mass(0)
    with pytest.warns(pivotry.PivotryWarning, match="timeout"):
        mbs.SolveDynamic(settings_for(1e6, 1e10))
    assert 0 < mbs.systemData.GetTime() < 1e6
