"""The system's coordinates in Exudyn's layout, and going on from them."""

import math

import numpy as np
import pytest

import pivotry
from pivotry import itemInterface as items
from pivotry.rigidBodyUtilities import InertiaCuboid
from small_models import add_free_coordinate, new_system, settings_for, solve

Output = pivotry.OutputVariableType
Configuration = pivotry.ConfigurationType
NodeType = pivotry.NodeType
CUBE = InertiaCuboid(6, [1, 1, 1])  # Its moments are 1.


@pytest.mark.parametrize(
    ("keywords", "coordinates", "rates"),
    [
        ({"create2D": True}, [8], [8]),
        ({"nodeType": NodeType.RotationRxyz}, [0, 0, 0, 8], [0, 0, 0, 8]),
        ({"nodeType": NodeType.RotationRotationVector}, [0, 0, 0, 8], [0, 0, 0, 8]),
        ({}, [0, math.cos(4) - 1, 0, 0, math.sin(4)], [0, -4 * math.sin(4), 0, 0, 4 * math.cos(4)]),
    ],
)
def test_coordinates_count_from_the_reference_and_never_jump(keywords, coordinates, rates):
    mbs = new_system()
    start = {"initialVelocity": [1, 2, 0], "initialAngularVelocity": [0, 0, 8]}
    mbs.CreateRigidBody(inertia=CUBE, referencePosition=[5, 5, 0], **start, **keywords)
    assert solve(mbs) == pytest.approx([1, 2, *coordinates], abs=1e-12)
    assert mbs.systemData.GetODE2Coordinates_t() == pytest.approx([1, 2, *rates], abs=1e-12)
    assert mbs.GetNodeOutput(0, Output.Position) == pytest.approx([6, 7, 0])


def test_coordinates_are_those_of_the_node_and_not_of_the_centre_of_mass():
    mbs = new_system()
    start = {"initialAngularVelocity": [0, 0, math.pi], "initialVelocity": [0, -math.pi, 0]}
    mbs.CreateRigidBody(inertia=CUBE.Translated([1, 0, 0]), **start)
    assert solve(mbs)[:3] == pytest.approx([2, 0, 0], abs=1e-12)


def test_index_lists_follow_the_order_of_the_items():
    mbs = new_system()
    point, rigid = mbs.CreateMassPoint(mass=1, create2D=True), mbs.CreateRigidBody(inertia=CUBE)
    add_free_coordinate(mbs)
    ball = mbs.CreateSphericalJoint(bodyNumbers=[rigid, point], position=[0, 0, 0])
    mbs.Assemble()
    data = mbs.systemData
    assert (data.ODE2Size(), data.AEsize()) == (10, 4)
    assert data.GetObjectLTGODE2(ball) == [*range(2, 9), 0, 1]
    assert (data.GetObjectLTGAE(rigid), data.GetObjectLTGAE(ball)) == ([0], [1, 2, 3])
    assert mbs.GetNodeODE2Index(2) == 9


def test_each_configuration_is_kept_apart():
    mbs = new_system()
    mbs.CreateMassPoint(
        referencePosition=[1, 0, 0], initialDisplacement=[2, 0, 0], mass=1, gravity=[8, 0, 0]
    )
    solve(mbs)
    configurations = (Configuration.Reference, Configuration.Initial, Configuration.Current)
    places = [mbs.GetNodeOutput(0, Output.Position, each)[0] for each in configurations]
    assert places == pytest.approx([1, 3, 7])
    coordinates = [mbs.GetNodeOutput(0, Output.Coordinates, each)[0] for each in configurations]
    assert coordinates == pytest.approx([1, 2, 6])


def test_a_solve_starts_from_the_initial_state_that_was_set():
    mbs = new_system()
    mbs.CreateRigidBody(inertia=CUBE, create2D=True)
    mbs.Assemble()
    mbs.systemData.SetODE2Coordinates([1, 2, 7], Configuration.Initial)
    mbs.systemData.SetODE2Coordinates_t([1, 1, 1], Configuration.Initial)
    mbs.SolveDynamic(settings_for())
    assert mbs.systemData.GetODE2Coordinates() == pytest.approx([2, 3, 8])
    mbs.Assemble()
    assert mbs.systemData.GetODE2Coordinates() == pytest.approx([0, 0, 0])


def test_a_run_goes_on_from_statics_and_from_another_run():
    mbs = new_system()
    hinge = {"position": [0, 0, 0], "axis": [0, 0, 1]}
    hinge["bodyNumbers"] = [mbs.CreateGround(), mbs.CreateRigidBody(inertia=CUBE)]
    mbs.CreateRevoluteJoint(**hinge)
    spring = mbs.CreateTorsionalSpringDamper(**hinge, stiffness=1)
    torque = mbs.CreateTorque(bodyNumber=1, loadVector=[0, 0, 10])
    settings = settings_for(0.5, 2000)
    settings.staticSolver.numberOfLoadSteps = 20
    mbs.SolveStatic(settings, updateInitialValues=True)
    mbs.SetLoadParameter(torque, "loadVector", [0, 0, 0])
    for _ in range(2):
        mbs.SolveDynamic(settings, updateInitialValues=True)
    assert mbs.GetObjectOutput(spring, Output.Rotation) == pytest.approx(10 * math.cos(1), abs=1e-6)


def test_a_load_on_an_euler_angle_turns_the_body():
    mbs = new_system()
    mbs.CreateRigidBody(inertia=CUBE, nodeType=NodeType.RotationRxyz)
    marker = mbs.AddMarker(items.MarkerNodeCoordinate(nodeNumber=0, coordinate=5))
    mbs.AddLoad(items.LoadCoordinate(markerNumber=marker, load=10))
    assert solve(mbs)[3:] == pytest.approx([0, 0, 5], abs=1e-9)


def test_a_sensor_writes_what_it_stores(tmp_path):
    mbs = new_system()
    body = mbs.CreateMassPoint(mass=1, gravity=[0, 2, 0])
    path = tmp_path / "new folder" / "height.txt"
    watch = {"outputVariableType": Output.Position, "storeInternal": True, "fileName": str(path)}
    sensor = mbs.AddSensor(items.SensorBody(bodyNumber=body, **watch))
    settings = settings_for()
    settings.solutionSettings.sensorsWritePeriod = 0.25
    mbs.SolveDynamic(settings)
    expected = np.array([[t, 0, t * t, 0] for t in (0, 0.25, 0.5, 0.75, 1)])
    assert mbs.GetSensorStoredData(sensor) == pytest.approx(expected)
    assert np.loadtxt(path, delimiter=",") == pytest.approx(expected)


def test_appended_runs_can_leave_out_the_start_that_they_share(tmp_path):
    mbs = new_system()
    body = mbs.CreateMassPoint(mass=1, gravity=[0, 2, 0])
    watch = {"outputVariableType": Output.Position, "storeInternal": True}
    sensor = mbs.AddSensor(items.SensorBody(bodyNumber=body, **watch))
    settings = settings_for(steps=4)
    file = settings.solution.file
    file.write, file.name = True, str(tmp_path / "both.txt")
    mbs.SolveDynamic(settings, updateInitialValues=True)
    settings.timeIntegration.startTime, settings.timeIntegration.endTime = 1, 2
    file.append = settings.solution.sensors.append = True
    file.writeInitialValues = False
    mbs.SolveDynamic(settings)
    expected = np.array([[t, 0, t * t, 0] for t in np.linspace(0, 2, 9)])
    assert mbs.GetSensorStoredData(sensor) == pytest.approx(expected)
    assert np.loadtxt(file.name, delimiter=",")[:, :4] == pytest.approx(expected)


def test_the_viewer_replays_the_file_that_it_is_given(tmp_path, monkeypatch):
    monkeypatch.setattr(pivotry._host.current, "keeps_frames", True)
    mbs = new_system()
    mbs.CreateMassPoint(mass=1, gravity=[2, 0, 0])
    settings = settings_for(steps=4)
    settings.solution.file.write, settings.solution.file.name = True, str(tmp_path / "first.txt")
    mbs.SolveDynamic(settings)
    solve(mbs, end_time=3)
    mbs.SolutionViewer(pivotry.utilities.LoadSolutionFile(tmp_path / "first.txt"))
    assert [frame.time for frame in mbs.solutionFrames] == [0, 0.25, 0.5, 0.75, 1]
    assert mbs.systemData.GetODE2Coordinates() == pytest.approx([9, 0, 0])


@pytest.mark.parametrize("solver_type", list(pivotry.DynamicSolverType))
def test_every_solver_type_follows_an_oscillator(solver_type):
    mbs = new_system()
    body = mbs.CreateMassPoint(mass=1, initialDisplacement=[1, 0, 0])
    mbs.CreateCartesianSpringDamper(bodyNumbers=[mbs.CreateGround(), body], stiffness=[4] * 3)
    mbs.SolveDynamic(settings_for(steps=2000), solverType=solver_type)
    is_first_order = solver_type == pivotry.DynamicSolverType.ExplicitEuler
    tolerance = 1e-3 if is_first_order else 1e-6
    assert mbs.systemData.GetODE2Coordinates()[0] == pytest.approx(math.cos(2), abs=tolerance)
    assert pivotry.SolverSuccess(mbs.sys["dynamicSolver"]) == [True, ""]


def test_the_solvers_progress_can_be_printed():
    mbs = new_system()
    mbs.CreateMassPoint(mass=1)
    solve(mbs, end_time=2, steps=8)
    assert "currentStepSize=0.25, currentTime=2, endTime=2" in str(mbs.sys["dynamicSolver"].it)
