"""The coordinates of the nodes that a beam makes for itself, and the eigenvalues of beams."""

import numpy as np
import pytest

import pivotry
from pivotry import itemInterface, items
from small_models import new_system, settings_for

Output = pivotry.OutputVariableType
Configuration = pivotry.ConfigurationType
SECTION = {"EA": 1e6, "GA": 1e6, "GJ": 1, "EI": 1, "massPerLength": 1}
CANTILEVER_ROOTS = np.array([1.8751040687, 4.6940911330, 7.8547574382])
SLOPE_SQUARES = np.array([4.648, 32.417, 77.299])  # ∫ w'² / ∫ w², for the same modes.


def on_one_node(count, node=None, **values):
    mbs = new_system()
    number = mbs.AddNode(node or itemInterface.NodeRigidBodyRxyz())
    beam = items.Beam(node=number, elements=count, stiffnessFrom="values", **SECTION | values)
    return mbs, mbs.AddObject(beam)


def clamp(mbs, beam):
    mbs.CreateGenericJoint(bodyNumbers=[mbs.CreateGround(), beam], position=[0, 0, 0])


def tip_of(mbs, beam, configuration=Configuration.Current):
    return mbs.GetObjectOutputBody(beam, Output.Position, [1, 0, 0], configuration)


def test_they_follow_the_scripts_own_and_count_from_the_reference():
    node = itemInterface.NodeRigidBodyRxyz(
        initialCoordinates=[0, 0, 0, 0, 0, np.pi / 2], initialVelocities=[0, 0, 0, 0, 0, 2]
    )
    mbs, beam = on_one_node(2, node)
    point = mbs.CreateMassPoint(mass=1, initialDisplacement=[7, 8, 9])
    mbs.Assemble()
    data = mbs.systemData
    assert data.GetObjectLTGODE2(point) == [6, 7, 8]
    assert data.GetObjectLTGODE2(beam) == [*range(6), *range(9, 21)]
    assert data.GetODE2Coordinates()[15:] == pytest.approx([-1, 1, 0, 0, 0, np.pi / 2])
    assert data.GetODE2Coordinates_t()[15:] == pytest.approx([-2, 0, 0, 0, 0, 2])
    assert tip_of(mbs, beam, Configuration.Reference) == pytest.approx([1, 0, 0])
    assert tip_of(mbs, beam, Configuration.Initial) == pytest.approx([0, 1, 0])

    coordinates = data.GetODE2Coordinates()
    coordinates[17] = 0.1
    data.SetODE2Coordinates(coordinates)
    assert tip_of(mbs, beam) == pytest.approx([0, 1, 0.1])


def swinging():
    """Its markers lie between its points, so it has two inner nodes."""
    mbs = new_system()
    points = np.linspace([0, 0, 0], [1, 0, 0], 5)
    beam = mbs.CreateBeam(points=points, gravity=[0, -5, 0], damping=1e-3, **SECTION)["bodyNumber"]
    clamp(mbs, beam)
    for station in (0.4, 0.9):
        mbs.CreateForce(bodyNumber=beam, localPosition=[station, 0, 0], loadVector=[0, 0, 1])
    mbs.Assemble()
    return mbs, beam


def test_a_run_goes_on_from_updated_values_or_from_a_state_that_is_set():
    whole, beam = swinging()
    assert whole.systemData.ODE2Size() == 5 * 7 + 2 * 6
    whole.SolveDynamic(settings_for(0.4, 2000))

    halves, _ = swinging()
    halves.SolveDynamic(settings_for(0.2, 1000), updateInitialValues=True)
    state = halves.systemData.GetSystemState()
    other, _ = swinging()
    other.systemData.SetSystemState(state, Configuration.Initial)
    for mbs in (halves, other):
        mbs.SolveDynamic(settings_for(0.2, 1000))
        assert tip_of(mbs, beam) == pytest.approx(tip_of(whole, beam), abs=1e-6)
    halves.Assemble()
    assert not halves.systemData.GetODE2Coordinates().any()


def test_an_equilibrium_is_a_start_at_rest_until_the_beam_is_divided_anew():
    mbs, beam = on_one_node(8)
    clamp(mbs, beam)
    mbs.CreateTorque(bodyNumber=beam, localPosition=[1, 0, 0], loadVector=[0, 0, 1.5 * np.pi])
    mbs.Assemble()
    settings = settings_for()
    settings.staticSolver.numberOfLoadSteps = 2  # Each turns by less than half a turn.
    mbs.SolveStatic(settings, updateInitialValues=True)
    assert mbs.systemData.GetODE2Coordinates()[-1] == pytest.approx(1.5 * np.pi)
    mbs.SolveDynamic(settings_for(0.01, 10))
    assert tip_of(mbs, beam) == pytest.approx(np.array([-1, 1, 0]) / (1.5 * np.pi), abs=1e-8)

    mbs.SetObjectParameter(beam, "elements", 4)
    with pytest.raises(pivotry.ModelError, match="Call Assemble"):
        mbs.systemData.GetODE2Coordinates()
    mbs.SolveDynamic(settings_for(1e-9, 1))
    assert mbs.systemData.ODE2Size() == 30
    assert tip_of(mbs, beam) == pytest.approx([1, 0, 0], abs=1e-8)


def test_the_linearized_mass_is_the_beams_and_it_has_six_rigid_motions():
    mbs, _ = on_one_node(5, massPerLength=3)
    mass, stiffness, _ = mbs.ComputeLinearizedSystem()
    sideways = np.tile([0, 1, 0, 0, 0, 0], 6)
    assert sideways @ mass @ sideways == pytest.approx(3)
    assert abs(stiffness @ sideways).max() < 1e-6
    assert mbs.ComputeSystemDegreeOfFreedom()["degreeOfFreedom"] == 36
    assert np.count_nonzero(mbs.ComputeODE2Eigenvalues()[0] < 1e-4) == 6


# The elements' own error in the third frequency is 2.3e-4 with 20, and 9e-6 with 60.
@pytest.mark.parametrize(("count", "tolerance"), [(20, 3e-4), (60, 3e-5)])
@pytest.mark.parametrize("has_own_nodes", [False, True])
def test_a_slender_cantilever_has_its_lowest_frequencies(count, tolerance, has_own_nodes):
    gyration = 0.03 / count  # The least that a beam's sections have.
    stiff = {"EA": 1e9, "GA": 1e9, "inertiaPerLength": [1e-9, gyration**2, gyration**2]}
    rayleigh = CANTILEVER_ROOTS**2 / np.sqrt(1 + gyration**2 * SLOPE_SQUARES)
    if has_own_nodes:
        node = itemInterface.NodeRigidBodyRxyz(referenceCoordinates=[0, 0, 0, 0.3, 0.4, 2.5])
        mbs, beam = on_one_node(count, node, **stiff)
    else:
        mbs = new_system()
        points = np.linspace([0, 0, 0], [0.48, 0.6, 0.64], count + 1)
        beam = mbs.CreateBeam(points=points, **SECTION | stiff)["bodyNumber"]
    clamp(mbs, beam)
    values, vectors = mbs.ComputeODE2Eigenvalues()
    assert len(values) == 6 * count
    assert values[-1] > 1e11 * values[0]
    assert np.sqrt(values[:6]) == pytest.approx(np.repeat(rayleigh, 2), rel=tolerance)
    mass = mbs.ComputeLinearizedSystem()[0]
    assert vectors[:, :6].T @ mass @ vectors[:, :6] == pytest.approx(np.eye(6), abs=1e-6)
