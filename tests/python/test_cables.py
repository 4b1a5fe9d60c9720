"""Exudyn's planar cable, against beam theory and geometry."""

import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import pivotry
from pivotry import beams, symbolic
from pivotry import itemInterface as items
from pivotry._system import storage
from pivotry._system.script_writer import script_of
from pivotry.advancedUtilities import CreateSymbolicUserFunction, SystemEnergy
from small_models import new_system, settings_for

Output = pivotry.OutputVariableType
Configuration = pivotry.ConfigurationType
CLAMPED = [1, 1, 0, 1]
PLAIN = {"massPerLength": 1, "bendingStiffness": 1, "axialStiffness": 1e6}
CANTILEVER_ROOTS = np.array([1.8751040687, 4.6940911330, 7.8547574382])


def straight(count, held=CLAMPED, gravity=(0, 0, 0), **values):
    mbs = new_system()
    template = items.Cable2D(**PLAIN | values)
    nodes, elements, *_ = beams.GenerateStraightLineANCFCable2D(
        mbs, [0, 0, 0], [1, 0, 0], count, template, gravity, held
    )
    return mbs, nodes, elements


def add_torque(mbs, node, torque):
    marker = mbs.AddMarker(items.MarkerNodeRigid(nodeNumber=node))
    mbs.AddLoad(items.Torque(markerNumber=marker, loadVector=[0, 0, torque]))


def solve_statics(mbs, **keywords):
    mbs.Assemble()
    mbs.SolveStatic(settings_for(), **keywords)


def test_a_script_with_the_older_names_meets_the_published_tip():
    names = {}
    exec("from pivotry.utilities import *", names)
    mbs = new_system()
    template = names["Cable2D"](
        physicsMassPerLength=78,
        physicsBendingStiffness=1.725e6,
        physicsAxialStiffness=2.07e9,
        visualization=names["VCable2D"](drawHeight=0.1),
    )
    nodes, elements, loads, positions, constraints = names["GenerateStraightLineANCFCable2D"](
        mbs, [0, 0, 0], [2, 0, 0], 128, template, fixedConstraintsNode0=CLAMPED
    )
    assert (len(nodes), len(elements), loads, len(constraints)) == (129, 128, [], 3)
    assert positions[64] == [1, 0, 0]
    assert mbs.GetObjectParameter(elements[0], "physicsLength") == 2 / 128
    tip = mbs.AddMarker(items.MarkerNodePosition(nodeNumber=nodes[-1]))
    mbs.AddLoad(items.Force(markerNumber=tip, loadVector=[0, -1293750, 0]))
    solve_statics(mbs)
    published = [-0.508537304326, -1.207239854550]
    assert mbs.systemData.GetODE2Coordinates()[-4:-2] == pytest.approx(published, abs=1e-9)


def parabola():
    """r = (s, s²/2), which a cubic holds exactly. It turns at 2 rad/s about the origin."""
    mbs = new_system()
    nodes = [
        mbs.AddNode(
            items.Point2DS1(
                referenceCoordinates=[s, 0, 1, 0],
                initialCoordinates=[0, s * s / 2, 0, s],
                initialVelocities=[-s * s, 2 * s, -2 * s, 2],
            )
        )
        for s in (0, 1)
    ]
    values = {"bendingStiffness": 3, "axialStiffness": 50, "referenceCurvature": 0.2}
    element = mbs.AddObject(items.Cable2D(length=1, massPerLength=6, nodeNumbers=nodes, **values))
    return mbs, nodes, element


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        (Output.Position, [0.75 - 0.06, 0.28125 + 0.08, 0]),
        (Output.Displacement, [-0.06, 0.28125 - 0.02, 0]),
        (Output.Velocity, [-2 * 0.36125, 2 * 0.69, 0]),
        (Output.AngularVelocity, [0, 0, 2]),
        (Output.Rotation, math.atan(0.75)),
        (Output.Director1, [1, 0.75, 0]),
        (Output.CurvatureLocal, 0.64),
        (Output.StrainLocal, 0.25 - 0.1 * 0.64),
        (Output.ForceLocal, 50 * 0.25),
        (Output.TorqueLocal, 3 * 0.44),
        (Output.KineticEnergy, 6 * 2 * (1 / 3 + 1 / 20)),
    ],
)
def test_outputs_and_sensors_off_the_axis_follow_from_the_curve(output, expected):
    mbs, _, element = parabola()
    place = [0.75, 0.1, 0]
    sensor = items.SensorBody(bodyNumber=element, localPosition=place, outputVariableType=output)
    number = mbs.AddSensor(sensor)
    mbs.Assemble()
    for value in (mbs.GetObjectOutputBody(element, output, place), mbs.GetSensorValues(number)):
        assert np.shape(value) == np.shape(expected)
        assert value == pytest.approx(expected, abs=1e-13)


def test_a_slope_node_and_its_markers_turn_with_the_slope():
    mbs, nodes, element = parabola()
    frame = mbs.AddMarker(items.MarkerNodeRigid(nodeNumber=nodes[1]))
    slope = mbs.AddMarker(items.MarkerNodeCoordinate(nodeNumber=nodes[1], coordinate=2))
    mass = mbs.AddMarker(items.MarkerBodyMass(bodyNumber=element))
    mbs.Assemble()
    assert mbs.GetNodeOutput(nodes[1], Output.CoordinatesTotal) == pytest.approx([1, 0.5, 1, 1])
    assert mbs.GetNodeOutput(nodes[1], Output.Rotation) == pytest.approx([0, 0, math.pi / 4])
    assert mbs.GetMarkerOutput(frame, Output.Rotation) == pytest.approx([0, 0, math.pi / 4])
    assert mbs.GetMarkerOutput(frame, Output.AngularVelocity) == pytest.approx([0, 0, 2])
    assert mbs.GetMarkerOutput(slope, Output.Coordinates_t) == pytest.approx([-2])
    assert mbs.GetMarkerOutput(mass, Output.Position) == pytest.approx([1 / 2, 1 / 6, 0])


def test_markers_have_no_coordinates_and_follow_those_that_are_set():
    mbs, _, elements = straight(2, held=None)
    marker = mbs.AddMarker(
        items.MarkerBodyRigid(bodyNumber=elements[1], localPosition=[0.2, 0.1, 0])
    )
    mbs.Assemble()
    assert (mbs.systemData.ODE2Size(), mbs.systemData.AEsize()) == (12, 0)
    assert mbs.systemData.GetObjectLTGODE2(elements[1]) == list(range(4, 12))
    mbs.systemData.SetODE2Coordinates(np.ravel([[-s, s, -1, 1] for s in (0, 0.5, 1)]))
    assert mbs.GetMarkerOutput(marker, Output.Position) == pytest.approx([-0.1, 0.7, 0])


def test_it_falls_freely_and_its_energies_sum_to_zero():
    mbs, nodes, elements = straight(3, held=None, gravity=[0, -10, 0])
    mbs.Assemble()
    mbs.SolveDynamic(settings_for(0.5, 50))
    assert mbs.GetNodeOutput(nodes[1], Output.Coordinates_tt) == pytest.approx(
        [0, -10, 0, 0], abs=1e-7
    )
    acceleration = mbs.GetObjectOutputBody(elements[1], Output.Acceleration, [0.1, 0, 0])
    assert acceleration == pytest.approx([0, -10, 0], abs=1e-7)
    assert SystemEnergy(mbs).ComputeSystemEnergies() == pytest.approx([12.5, 0, -12.5, 0], abs=1e-9)


def test_one_element_has_the_textbook_matrices():
    mbs, *_ = straight(1, held=None, bendingDamping=0.1)
    mass, stiffness, damping = (m[1::2, 1::2] for m in mbs.ComputeLinearizedSystem())
    masses = [[156, 22, 54, -13], [22, 4, 13, -3], [54, 13, 156, -22], [-13, -3, -22, 4]]
    bending = [[12, 6, -12, 6], [6, 4, -6, 2], [-12, -6, 12, -6], [6, 2, -6, 4]]
    assert 420 * mass == pytest.approx(np.array(masses))
    assert stiffness == pytest.approx(np.array(bending))
    assert 10 * damping == pytest.approx(np.array(bending))


def test_a_clamp_and_a_spring_on_markers_count_in_the_eigenvalues():
    mbs, _, elements = straight(32, held=None, axialStiffness=1e10)
    ground = mbs.CreateGround()
    mbs.CreateGenericJoint(bodyNumbers=[ground, elements[0]], position=[0, 0, 0])
    values, _ = mbs.ComputeODE2Eigenvalues(numberOfEigenvalues=3)
    assert np.sqrt(values) == pytest.approx(CANTILEVER_ROOTS**2, rel=4e-6)
    assert mbs.ComputeSystemDegreeOfFreedom()["degreeOfFreedom"] == 4 * 33 - 3

    mbs, _, elements = straight(1, held=None, bendingStiffness=0)
    ends = {"localPosition0": [0.5, 0, 0], "localPosition1": [0.5, 0, 0]}
    bodies = [mbs.CreateGround(), elements[0]]
    mbs.CreateCartesianSpringDamper(bodyNumbers=bodies, stiffness=[0, 64, 0], **ends)
    shape = np.array([4, 1, 4, -1])
    assert mbs.ComputeLinearizedSystem()[1][1::2, 1::2] == pytest.approx(np.outer(shape, shape))


def test_a_spring_may_join_two_points_of_one_element():
    mbs, nodes, elements = straight(1, axialStiffness=100, bendingStiffness=100)
    ends = {"localPosition0": [0, 0, 0], "localPosition1": [1, 0, 0]}
    mbs.CreateSpringDamper(bodyNumbers=elements * 2, stiffness=100, referenceLength=1.2, **ends)
    solve_statics(mbs)
    assert mbs.GetNodeOutput(nodes[1], Output.Position) == pytest.approx([1.1, 0, 0])


def softening(mbs, t, item, share, curvature, rate, rest, stiffness, damping, *strain):
    return stiffness * symbolic.atan(curvature - rest)


@pytest.mark.parametrize("is_symbolic", [False, True])
def test_functions_replace_the_laws(is_symbolic):
    mbs, nodes, elements = straight(8, bendingStiffness=2, referenceCurvature=0.3)
    for element in elements:
        key, function = "bendingMomentUserFunction", softening
        if is_symbolic:
            function = CreateSymbolicUserFunction(mbs, softening, key, element)
        mbs.SetObjectParameter(element, key, function)
        mbs.SetObjectParameter(element, "axialForceUserFunction", lambda *a: a[7] * (a[4] - 0.1))
    add_torque(mbs, nodes[-1], 2 * math.atan(0.5))
    solve_statics(mbs)
    slope = mbs.GetNodeOutput(nodes[-1], Output.CoordinatesTotal)[2:]
    assert slope == pytest.approx([1.1 * math.cos(0.8), 1.1 * math.sin(0.8)], abs=1e-3)
    moment = mbs.GetObjectOutputBody(elements[3], Output.TorqueLocal, [1 / 16, 0, 0])
    assert moment == pytest.approx(2 * math.atan(0.5), rel=1e-3)


def quarter_circle(**values):
    mbs = new_system()
    template = items.Cable2D(**PLAIN | values)
    arc = (2, 0, math.pi / 2, 16)
    nodes, *_ = beams.GenerateCircularArcANCFCable2D(
        mbs,
        [0, 0, 0],
        *arc,
        template,
        [0, 0, 0],
        CLAMPED,
        setCurvedReferenceConfiguration=not values,
    )
    return mbs, nodes[-1]


@pytest.mark.parametrize(
    ("values", "tip"),
    [
        ({}, [2, 2, 0]),
        ({"strainIsRelativeToReference": 1}, [2, 2, 0]),
        ({"strainIsRelativeToReference": 0}, [math.pi, 0, 0]),
    ],
)
def test_an_arc_rests_as_it_is_made_or_else_straightens(values, tip):
    mbs, node = quarter_circle(**values)
    solve_statics(mbs)
    assert mbs.GetNodeOutput(node, Output.Position) == pytest.approx(tip, abs=1e-5)


def test_the_reference_stays_free_of_stress_from_any_start_and_in_a_file(tmp_path):
    mbs, node = quarter_circle(strainIsRelativeToReference=1)
    add_torque(mbs, node, -0.5)
    solve_statics(mbs, updateInitialValues=True)
    assert mbs.GetNodeOutput(node, Output.Position) == pytest.approx([math.pi, 0, 0], abs=1e-3)
    mbs.SetLoadParameter(0, "loadVector", [0, 0, 0])
    mbs.Save(tmp_path / "arc.pivotry")
    loaded = pivotry.Load(tmp_path / "arc.pivotry")
    assert loaded.GetObject(3)["objectType"] == "ANCFCable2D"
    for system in (mbs, loaded):
        system.SolveStatic(settings_for())
        assert system.GetNodeOutput(node, Output.Position) == pytest.approx([2, 2, 0], abs=1e-9)


def test_a_model_becomes_a_script_and_a_file(tmp_path):
    mbs, nodes, elements = straight(4, held=None, gravity=[0, -10, 0])
    output = Output.Position
    mbs.AddSensor(items.SensorNode(nodeNumber=nodes[-1], outputVariableType=output, name="tip"))
    mbs.AddSensor(items.SensorBody(bodyNumber=elements[0], outputVariableType=Output.StrainLocal))
    mbs.SetSetting("timeIntegration.endTime", 1)
    mbs.Assemble()
    (tmp_path / "cable.py").write_text(script_of(storage.export(mbs)))
    printed = subprocess.check_output([sys.executable, "cable.py"], cwd=tmp_path, text=True)
    tip = printed.split("tip: [")[1].split("]")[0]
    assert np.array(tip.split(), dtype=float) == pytest.approx([1, -5, 0], abs=1e-7)

    mbs.Save(tmp_path / "cable.pivotry")
    loaded = pivotry.Load(tmp_path / "cable.pivotry")
    assert loaded.GetObjectParameter(2, "nodeNumbers") == [2, 3]
    assert loaded.GetObjectParameter(2, "physicsLength") == 0.25
    loaded.SolveDynamic(settings_for())
    displacement = loaded.GetObjectOutputBody(2, Output.Displacement, [0.1, 0, 0])
    assert displacement == pytest.approx([0, -5, 0], abs=1e-7)
    assert loaded.systemData.GetODE2Coordinates()[4:8] == pytest.approx([0, -5, 0, 0], abs=1e-7)


def test_points_and_slopes_close_a_ring_that_has_the_frequency_of_one():
    angles = np.linspace(0, 2 * math.pi, 33)
    rows = np.column_stack([np.cos(angles), np.sin(angles), -np.sin(angles), np.cos(angles)])
    mbs = new_system()
    template = items.Cable2D(**PLAIN, strainIsRelativeToReference=1, useReducedOrderIntegration=2)
    nodes, *_ = beams.PointsAndSlopes2ANCFCable2D(mbs, rows, np.diff(angles), template)
    assert nodes[-1] == nodes[0]
    values, _ = mbs.ComputeODE2Eigenvalues(numberOfEigenvalues=5)
    assert values == pytest.approx([0, 0, 0, 36 / 5, 36 / 5], abs=2e-3)


def test_a_line_goes_on_from_a_given_node():
    mbs, nodes, _ = straight(2)
    more = beams.GenerateBeamElementsAlongLine(
        mbs, [1, 0, 0], [2, 0, 0], 2, items.Cable2D(**PLAIN), nodeNumberStart=nodes[-1]
    )
    add_torque(mbs, more["nodes"][-1], 1e-4)
    solve_statics(mbs)
    assert mbs.GetNodeOutput(more["nodes"][-1], Output.Position)[1] == pytest.approx(2e-4)


def test_mistakes_are_named():
    mbs = new_system()
    nodes = [mbs.AddNode(items.Point2DS1(referenceCoordinates=[x, 0, 1, 0])) for x in (0, 1)]
    element = mbs.AddObject(items.Cable2D(name="wire", length=1, nodeNumbers=nodes, **PLAIN))
    for key, value in (
        ("length", 0),
        ("physicsAxialStiffness", -1),
        ("useReducedOrderIntegration", 3),
    ):
        with pytest.raises(pivotry.ModelError, match=r"wire.*must be"):
            mbs.SetObjectParameter(element, key, value)
    with pytest.raises(pivotry.ArgumentError, match="must be a Cable2D"):
        beams.GenerateStraightBeam(mbs, [0, 0, 0], [1, 0, 0], 2, items.MassPoint())
    with pytest.raises(pivotry.ArgumentError, match="Move its ends apart"):
        beams.GenerateStraightBeam(mbs, [1, 0, 0], [1, 0, 0], 2, items.Cable2D(**PLAIN))
    with pytest.raises(pivotry.NotSupportedError, match="GenerateSlidingJoint"):
        beams.GenerateSlidingJoint(mbs, [element], 0)
    mbs.SetObjectParameter(element, "nodeNumbers", [nodes[0], mbs.AddNode(items.Point2D())])
    with pytest.raises(pivotry.ModelError, match=r"wire.*has no slope"):
        mbs.Assemble()


@pytest.mark.filterwarnings("ignore:.*too f(ast|ar)")
def test_a_loose_newton_tolerance_saves_iterations_and_keeps_the_pendulum_on_its_path():
    reference = np.loadtxt(
        Path(__file__).parents[1] / "data" / "flexible_pendulum.csv", delimiter=",", skiprows=1
    )
    mbs = new_system()
    template = items.Cable2D(
        massPerLength=9.972,
        bendingStiffness=7e7 * 1.215e-8,
        axialStiffness=7e7 * 0.0018,
        useReducedOrderIntegration=2,
    )
    nodes, *_ = beams.GenerateStraightLineANCFCable2D(
        mbs, [0, 0, 0], [1.2, 0, 0], 5, template, [0, -9.81, 0], [1, 1, 0, 0]
    )
    sensor = mbs.AddSensor(
        items.SensorNode(
            nodeNumber=nodes[-1],
            outputVariableType=Output.Position,
            storeInternal=True,
            writeToFile=False,
        )
    )
    settings = settings_for(steps=200)

    def iterations_in_a_step():
        mbs.Assemble()
        mbs.SolveDynamic(settings)
        assert abs(mbs.GetSensorStoredData(sensor)[:, 1:3] - reference[:, 1:3]).max() < 5e-3
        return mbs.sys["dynamicSolver"].it.newtonStepsCount / 200

    settings.timeIntegration.newton.relativeTolerance = 0.01
    assert iterations_in_a_step() > 2
    settings.timeIntegration.newton.relativeCorrection = 0.01
    assert iterations_in_a_step() < 1.5
