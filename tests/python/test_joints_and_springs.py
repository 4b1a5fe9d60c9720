"""Joints and connectors: what they do, and their outputs with Exudyn's signs and axes."""

import math

import numpy as np
import pytest

import pivotry
from pivotry import itemInterface as items
from pivotry.rigidBodyUtilities import InertiaCuboid
from small_models import add_free_coordinate, new_system, settings_for, solve

Output = pivotry.OutputVariableType
CUBE = InertiaCuboid(6, [1, 1, 1])  # Its moments are 1.
ORIGIN = {"position": [0, 0, 0]}


def ground_and_cube(**keywords):
    mbs = new_system()
    return mbs, [mbs.CreateGround(), mbs.CreateRigidBody(inertia=CUBE, **keywords)]


def push(mbs, force, torque):
    mbs.CreateForce(bodyNumber=1, loadVector=force)
    mbs.CreateTorque(bodyNumber=1, loadVector=torque)


def test_a_joint_reports_the_load_on_its_first_body():
    mbs, bodies = ground_and_cube()
    weld = mbs.CreateGenericJoint(bodyNumbers=bodies, **ORIGIN)
    push(mbs, [1, 2, 3], [4, 5, 6])
    solve(mbs)
    assert mbs.GetObjectOutput(weld, Output.Force) == pytest.approx([1, 2, 3])
    assert mbs.GetObjectOutput(weld, Output.Torque) == pytest.approx([4, 5, 6])
    assert mbs.GetObjectOutput(weld, Output.ForceLocal) == pytest.approx([1, 2, 3])
    # Exudyn gives its multipliers here, two of which count the other way.
    assert mbs.GetObjectOutput(weld, Output.TorqueLocal) == pytest.approx([4, -5, -6])
    assert mbs.systemData.GetAECoordinates() == pytest.approx([0, 1, 2, 3, 4, -5, -6])

    mbs.SolveStatic(settings_for())
    assert mbs.GetObjectOutput(weld, Output.Force) == pytest.approx([1, 2, 3])
    assert mbs.GetObjectOutput(weld, Output.ForceLocal) == pytest.approx([-1, -2, -3])


def test_a_spring_reports_its_tension():
    mbs, bodies = ground_and_cube(referencePosition=[3, 4, 0], initialVelocity=[3, 4, 0])
    spring = mbs.CreateSpringDamper(bodyNumbers=bodies, referenceLength=4, stiffness=10, damping=1)
    mbs.Assemble()
    assert mbs.GetObjectOutput(spring, Output.Distance) == pytest.approx(5)
    assert mbs.GetObjectOutput(spring, Output.ForceLocal) == pytest.approx(15)
    assert mbs.GetObjectOutput(spring, Output.Force) == pytest.approx([9, 12, 0])


def test_an_output_that_an_item_lacks_is_an_error():
    mbs, bodies = ground_and_cube(referencePosition=[1, 0, 0])
    spring = mbs.CreateSpringDamper("coil", bodies)
    with pytest.raises(pivotry.ModelError, match=r"coil.*no output StressLocal"):
        mbs.GetObjectOutput(spring, Output.StressLocal)


def test_a_motor_runs_into_its_limit_and_the_joint_can_then_be_posed():
    mbs, bodies = ground_and_cube()
    motor = {"control": "velocity", "target": 1.0, "maxEffort": 10, "limits": [-0.5, 0.5]}
    joint = mbs.CreateRevoluteJoint(bodyNumbers=bodies, axis=[0, 1, 0], **ORIGIN, **motor)
    solve(mbs)
    assert mbs.GetObjectOutput(joint, Output.JointPosition) == pytest.approx(0.5)
    assert mbs.GetObjectOutput(joint, Output.JointEffort) == pytest.approx(10)
    mbs.SetObjectParameter(joint, "mode", "passive")
    mbs.SetObjectParameter(joint, "coordinate", 0.3)
    assert mbs.GetObjectOutputBody(bodies[1], Output.Rotation) == pytest.approx([0, 0.3, 0])


@pytest.mark.parametrize("thread", [{"lead": 0.2 * math.pi}, {"pitch": 0.1}])
def test_a_screw_turns_as_it_falls(thread):
    mbs, bodies = ground_and_cube(gravity=[0, -10, 0])
    screw = mbs.CreateScrewJoint(bodyNumbers=bodies, axis=[0, 1, 0], **ORIGIN, **thread)
    solve(mbs)
    acceleration = -60 * 0.1 / (1 + 6 * 0.1**2)
    assert mbs.GetObjectOutput(screw, Output.JointPosition) == pytest.approx(acceleration / 2)


@pytest.mark.parametrize(
    ("create", "free"),
    [
        ("CreateRevoluteJoint", [0, 0, 0, 1, 0, 0]),
        ("CreatePrismaticJoint", [1, 0, 0, 0, 0, 0]),
        ("CreateCylindricalJoint", [1, 0, 0, 1, 0, 0]),
        ("CreatePlanarJoint", [0, 1, 1, 1, 0, 0]),
        ("CreateUniversalJoint", [0, 0, 0, 0, 1, 1]),
        ("CreateFixedJoint", [0, 0, 0, 0, 0, 0]),
    ],
)
def test_a_joint_about_x_leaves_its_own_motions_free(create, free):
    mbs, bodies = ground_and_cube()
    getattr(mbs, create)(bodyNumbers=bodies, axis=[1, 0, 0], **ORIGIN)
    push(mbs, [6, 6, 6], [1, 1, 1])
    solve(mbs, end_time=1e-4, steps=2)
    variables = (Output.Acceleration, Output.AngularAcceleration)
    accelerations = np.hstack([mbs.GetObjectOutputBody(bodies[1], each) for each in variables])
    assert accelerations == pytest.approx(free, abs=1e-6)
    assert mbs.ComputeSystemDegreeOfFreedom()["degreeOfFreedom"] == sum(free)


@pytest.mark.parametrize(
    ("keywords", "force"),
    [
        ({"dynamicFrictionForce": 3, "frictionProportionalZone": 8}, 1.5),
        (
            {"dynamicFrictionForce": 3, "staticFrictionOffsetForce": 2, "exponentialDecayStatic": 3}
            | {"viscousFrictionFactor": 5, "frictionProportionalZone": 1},
            3 + 2 / math.e + 15,
        ),
        ({"useLimitStops": True, "limitStopsUpper": 1.5, "limitStopsStiffness": 100}, 50),
    ],
)
def test_a_geared_spring_adds_friction_and_stops(keywords, force):
    mbs = new_system()
    (_, first), (node, second) = add_free_coordinate(mbs), add_free_coordinate(mbs)
    mbs.SetNodeParameter(node, "initialCoordinates", [1])
    mbs.SetNodeParameter(node, "initialVelocities", [2])
    law = {"factor1": 2, "stiffness": 10, "offset": 0.5} | keywords
    spring = mbs.AddObject(items.CoordinateSpringDamperExt(markerNumbers=[first, second], **law))
    assert mbs.GetObjectOutput(spring, Output.Force) == pytest.approx(15 + force)


@pytest.mark.parametrize(
    "node_type", ["RotationEulerParameters", "RotationRxyz", "RotationRotationVector"]
)
def test_eigenvalues_do_not_depend_on_the_node_type(node_type):
    turned = pivotry.rigidBodyUtilities.RotXYZ2RotationMatrix([0.5, 0.6, 0.7])
    mbs, bodies = ground_and_cube(
        nodeType=pivotry.NodeType[node_type], referenceRotationMatrix=turned
    )
    hinge = {"bodyNumbers": bodies, "position": [1, 0, 0], "axis": [0, 0, 1]}
    mbs.CreateRevoluteJoint(**hinge)
    mbs.CreateTorsionalSpringDamper(**hinge, stiffness=7 * 25, damping=7 * 6)
    assert mbs.ComputeODE2Eigenvalues()[0] == pytest.approx([25])
    assert mbs.ComputeODE2Eigenvalues(convert2Frequencies=True)[0] == pytest.approx([2.5 / math.pi])
    roots, _ = mbs.ComputeODE2Eigenvalues(computeComplexEigenvalues=True, useAbsoluteValues=False)
    assert roots == pytest.approx([-3 - 4j, -3 + 4j])


def test_the_linearized_system_is_in_exudyns_coordinates():
    mbs = new_system()
    bodies = [mbs.CreateMassPoint(mass=mass, create2D=True) for mass in (2, 3)]
    mbs.CreateCartesianSpringDamper(bodyNumbers=bodies, stiffness=[5, 7, 0], damping=[1, 0, 0])
    mass, stiffness, damping = mbs.ComputeLinearizedSystem()
    between = [[1, -1], [-1, 1]]
    assert mass == pytest.approx(np.diag([2, 2, 3, 3]))
    assert stiffness == pytest.approx(np.kron(between, np.diag([5, 7])))
    assert damping == pytest.approx(np.kron(between, np.diag([1, 0])))


def test_redundant_constraints_are_counted_unless_they_are_switched_off():
    mbs, bodies = ground_and_cube()
    for height in (0, 1):
        joint = mbs.CreateRevoluteJoint(bodyNumbers=bodies, position=[0, 0, height], axis=[0, 0, 1])
    for is_active, redundant in ((True, 5), (False, 0)):
        mbs.SetObjectParameter(joint, "activeConnector", is_active)
        counts = mbs.ComputeSystemDegreeOfFreedom()
        assert (counts["degreeOfFreedom"], counts["redundantConstraints"]) == (1, redundant)
