"""CreateBeam, against beam theory."""

import math
import subprocess
import sys

import numpy as np
import pytest

import pivotry
from pivotry import OutputVariableType as Out
from pivotry._system import storage
from pivotry._system.script_writer import script_of
from pivotry.utilities import (
    InertiaCuboid,
    LoadMassProportional,
    MarkerBodyMass,
    ObjectRigidBody,
    SensorBody,
)

EI, GA, MASS = 175, 2.1e7 / 2.6 * 5 / 6, 0.785
BAR = {"EA": 2.1e7, "GA": GA, "GJ": 113.6, "EI": EI, "massPerLength": MASS}


def new_system():
    return pivotry.SystemContainer().AddSystem()


def line(count, end=(1, 0, 0)):
    return np.linspace([0, 0, 0], end, count + 1)


def cantilever(points, **values):
    mbs = new_system()
    beam = mbs.CreateBeam(name="bar", points=points, **values)
    mbs.CreateGenericJoint(bodyNumbers=[mbs.CreateGround(), beam["bodyNumber"]], position=points[0])
    return mbs, beam


def solve_statics(mbs):
    mbs.Assemble()
    settings = pivotry.SimulationSettings()
    settings.solutionSettings.writeSolutionToFile = False
    mbs.SolveStatic(settings)


def solve_dynamics(mbs, end_time, steps):
    mbs.Assemble()
    settings = pivotry.SimulationSettings()
    settings.solutionSettings.writeSolutionToFile = False
    settings.solutionSettings.sensorsWritePeriod = end_time / 10
    settings.timeIntegration.endTime = end_time
    settings.timeIntegration.numberOfSteps = steps
    mbs.SolveDynamic(settings)


def bend(count):
    angles = np.linspace(0, math.pi / 4, count + 1)
    return [[100 * math.sin(b), 100 * (1 - math.cos(b)), 0] for b in angles]


@pytest.mark.parametrize("end", [(1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1), (0.6, 0, 0.8)])
def test_each_point_has_a_rigid_node_with_x_along_the_beam(end):
    mbs, beam = cantilever(line(4, end), **BAR)
    solve_statics(mbs)
    assert len(beam["nodeNumbers"]) == 5
    for node, point in zip(beam["nodeNumbers"], line(4, end), strict=True):
        assert mbs.GetNodeOutput(node, Out.Position) == pytest.approx(point, abs=1e-12)
        assert mbs.GetNodeOutput(node, Out.RotationMatrix)[::3] == pytest.approx(end, abs=1e-12)
    assert mbs.GetObjectParameter(beam["bodyNumber"], "nodeNumbers") == beam["nodeNumbers"]


def test_a_force_on_the_last_node_gives_the_elastica():
    mbs, beam = cantilever(line(16), **BAR)
    tip = beam["nodeNumbers"][-1]
    mbs.CreateForce(bodyNumber=tip, loadVector=[0, 10 * EI, 0])
    solve_statics(mbs)
    expected = [-0.55499560, 0.81060902, 0]
    assert mbs.GetNodeOutput(tip, Out.Displacement) == pytest.approx(expected, abs=2e-4)


def test_a_curved_beam_gives_the_published_bend_by_its_length():
    values = {"EA": 1e7, "GA": 5e6 * 5 / 6, "GJ": 5e6 / 6, "EI": 1e7 / 12, "massPerLength": 1}
    mbs, beam = cantilever(bend(32), **values)
    tip = [25 * math.pi, 0, 0]
    mbs.CreateForce(bodyNumber=beam["bodyNumber"], localPosition=tip, loadVector=[0, 0, 600])
    solve_statics(mbs)
    moved = mbs.GetObjectOutputBody(beam["bodyNumber"], Out.Displacement, tip)
    assert moved == pytest.approx([-23.56058, -13.60463, 53.47548], abs=0.03)


def test_a_joint_that_is_placed_in_the_world_finds_its_section_on_a_curve(recwarn):
    mbs = new_system()
    body = mbs.CreateBeam(points=bend(5), **BAR)["bodyNumber"]
    point = [99 * math.sin(0.4), 100 - 99 * math.cos(0.4), 0.5]
    joint = mbs.CreateGenericJoint(bodyNumbers=[mbs.CreateGround(), body], position=point)
    marker = mbs.GetObjectParameter(joint, "markerNumbers")[1]
    assert mbs.GetMarkerParameter(marker, "localPosition") == pytest.approx([40, 1, 0.5], abs=0.01)
    solve_statics(mbs)
    assert mbs.GetMarkerOutput(marker, Out.Position) == pytest.approx(point, abs=1e-9)
    assert mbs.GetMarkerOutput(marker, Out.Displacement) == pytest.approx([0, 0, 0], abs=1e-9)
    assert not recwarn


def test_two_stiffnesses_follow_the_y_axis():
    for y_axis, expected in ((None, [1 / 3, 1 / 6]), ([1, 0, 1], [1 / 6, 1 / 3])):
        mbs, beam = cantilever(line(2), **BAR | {"EI": [2, 1], "GA": 1e9}, yAxis=y_axis)
        mbs.CreateForce(bodyNumber=beam["nodeNumbers"][-1], loadVector=[0, 1e-4, 1e-4])
        solve_statics(mbs)
        tip = mbs.GetNodeOutput(beam["nodeNumbers"][-1], Out.Position)
        assert tip[1:] == pytest.approx(1e-4 * np.array(expected), rel=1e-6)


def test_a_load_on_its_mass_is_distributed_and_shows_in_its_sections():
    section = {"section": "rectangle", "height": 0.01, "width": 0.01}
    mbs, beam = cantilever(line(4), **section, youngsModulus=210e9, density=7850)
    body = beam["bodyNumber"]
    mass = mbs.AddMarker(MarkerBodyMass(bodyNumber=body))
    mbs.AddLoad(LoadMassProportional(markerNumber=mass, loadVector=[0, -1, 0]))
    sensor = mbs.AddSensor(
        SensorBody(bodyNumber=body, localPosition=[0.4, 0, 0], outputVariableType=Out.TorqueLocal)
    )
    solve_statics(mbs)
    sag = MASS / (8 * EI) + MASS / (2 * GA)
    assert mbs.GetObjectOutputBody(body, Out.Position, [1, 0, 0])[1] == pytest.approx(-sag, 1e-5)
    assert mbs.GetSensorValues(sensor) == pytest.approx([0, 0, -MASS * 0.18], abs=1e-6)
    assert mbs.GetObjectOutputBody(body, Out.ForceLocal)[1] == pytest.approx(-MASS, 1e-6)
    assert mbs.GetObjectOutput(body, Out.PeakStress) == pytest.approx(3e6 * MASS, 1e-5)


def test_a_rigid_body_may_share_a_node():
    mbs, beam = cantilever(line(3), **BAR | {"massPerLength": 1e-4})
    tip = beam["nodeNumbers"][-1]
    inertia = InertiaCuboid(1e6, [0.01] * 3)
    weight = mbs.AddObject(ObjectRigidBody(nodeNumber=tip, mass=1, inertia=inertia.GetInertia6D()))
    mass = mbs.AddMarker(MarkerBodyMass(bodyNumber=weight))
    mbs.AddLoad(LoadMassProportional(markerNumber=mass, loadVector=[0, -1, 0]))
    solve_dynamics(mbs, math.pi / math.sqrt(3 * EI), 200)  # Half a period.
    assert mbs.GetNodeOutput(tip, Out.Position)[1] == pytest.approx(-2 / (3 * EI), 1e-3)


def test_it_flies_as_a_rigid_body_from_its_start_velocities():
    mbs = new_system()
    start = {"initialVelocity": [0, 2, 0], "initialAngularVelocity": [0, 0, 1e-3]}
    beam = mbs.CreateBeam(points=line(5), gravity=[0, -9.81, 0], **BAR, **start)
    solve_dynamics(mbs, 1, 100)
    middle = mbs.GetObjectOutputBody(beam["bodyNumber"], Out.Position, [0.5, 0, 0])
    assert middle == pytest.approx([0.5, 2.0005 - 9.81 / 2, 0], abs=1e-9)
    assert mbs.GetObjectOutput(beam["bodyNumber"], Out.PotentialEnergy) < 1e-15
    kinetic = mbs.GetObjectOutput(beam["bodyNumber"], Out.KineticEnergy)
    assert kinetic == pytest.approx(MASS / 2 * (2.0005 - 9.81) ** 2, 1e-6)


def test_it_is_saved_loaded_changed_and_written_as_a_script(tmp_path):
    mbs, beam = cantilever(line(3), gravity=[0, 0, -0.1], **BAR)
    mbs.AddSensor(
        SensorBody(
            bodyNumber=beam["bodyNumber"], localPosition=[1, 0, 0], outputVariableType=Out.Position
        )
    )
    mbs.Save(tmp_path / "bar.pivotry")
    loaded = pivotry.Load(tmp_path / "bar.pivotry")
    body = loaded.GetObjectNumber("bar")
    loaded.SetObjectParameter(body, "EI", 2 * EI)
    solve_statics(loaded)
    tip = loaded.GetObjectParameter(body, "nodeNumbers")[-1]
    sag = 0.1 * MASS * (1 / (16 * EI) + 1 / (2 * GA))
    assert loaded.GetNodeOutput(tip, Out.Position)[2] == pytest.approx(-sag, 1e-6)

    model = storage.read(tmp_path / "bar.pivotry", trust=False)
    (tmp_path / "bar.py").write_text(script_of(model))
    script = (tmp_path / "bar.py").read_text()
    assert "furtherNodes=[" in script
    subprocess.run([sys.executable, "bar.py"], cwd=tmp_path, check=True, capture_output=True)


@pytest.mark.parametrize(
    ("changes", "parts"),
    [
        ({"points": [[0, 0, 0], [1, 0, 0], [1, 0, 0]]}, ["points 1 and 2", "must have a length"]),
        ({"points": [[0, 0, 0]]}, ["at least two"]),
        ({"points": [[0, 0], [1, 0]]}, ["three finite numbers"]),
        ({"EA": 0}, ["EA", "positive"]),
        ({"EI": [1, -1]}, ["EI", "positive"]),
        ({"GA": [1, 2, 3]}, ["GA"]),
        ({"GJ": None}, ["lacks GJ"]),
        ({"diameter": 0.1}, ["no use for diameter"]),
        ({"section": "circle", "diameter": 0.1}, ["no use for EA"]),
        ({"yAxis": [2, 0, 0]}, ["yAxis", "across"]),
    ],
)
def test_bad_input_names_the_beam_and_adds_nothing(changes, parts):
    mbs = new_system()
    with pytest.raises(pivotry.errors.ModelError) as raised:
        mbs.CreateBeam(name="boom", **{"points": line(2)} | BAR | changes)
    for part in ["boom", *parts]:
        assert part in str(raised.value)
    assert mbs.systemData.NumberOfNodes() == 0
