"""CoppeliaSim's joint calls, on bodies whose motion has a closed form."""

from math import cos, inf, pi, sin

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

import pivotry
from pivotry.errors import ItemIndexError, ModelError
from pivotry.itemInterface import GenericJoint
from pivotry.utilities import InertiaSphere
from small_models import new_system, settings_for, solve

POSITION = pivotry.OutputVariableType.Position
MASS = 5.0
INERTIA = 2.0


@pytest.fixture
def mbs():
    return new_system()


@pytest.fixture
def sim(mbs):
    return pivotry.Sim(mbs)


def ball_on(mbs, kind="Revolute", **keywords):
    """A ball at the origin, and its joint to the ground."""
    ground = mbs.CreateGround()
    ball = mbs.CreateRigidBody(inertia=InertiaSphere(mass=MASS, radius=1))
    if kind != "Spherical":
        keywords.setdefault("axis", [0, 0, 1])
    create = getattr(mbs, f"Create{kind}Joint")
    return ball, create(bodyNumbers=[ground, ball], position=[0, 0, 0], **keywords)


def test_joints_are_found_by_name_and_tell_their_type(mbs, sim):
    hinge = ball_on(mbs, name="elbow")[1]
    assert sim.getObject("elbow") == sim.getObject("/arm/elbow") == hinge
    assert sim.getObject("/knee", {"noError": True}) == -1
    with pytest.raises(ItemIndexError, match="Did you mean 'elbow'"):
        sim.getObject("/elbw")
    others = [ball_on(mbs, "Prismatic"), ball_on(mbs, "Spherical"), ball_on(mbs, "Screw", lead=1)]
    assert [sim.getJointType(joint) for _, joint in others] == [11, 12, 10]


def test_a_position_moves_the_child_before_assembly_and_is_clamped(mbs, sim):
    ball, hinge = ball_on(mbs, limits=[-0.5, "90 deg"])
    sim.setJointPosition(hinge, 0.3)
    assert sim.getJointPosition(hinge) == pytest.approx(0.3)
    sim.setJointPosition(hinge, 7)
    assert_allclose(mbs.GetObjectOutputBody(ball, POSITION, [1, 0, 0]), [0, 1, 0], atol=1e-12)
    solve(mbs)
    assert sim.getJointPosition(hinge) == pytest.approx(pi / 2)
    assert sim.getJointVelocity(hinge) == pytest.approx(0, abs=1e-12)


def test_the_interval_is_a_minimum_and_a_range(mbs, sim):
    hinge = ball_on(mbs)[1]
    assert sim.getJointInterval(hinge) == (False, [-inf, inf])
    sim.setJointInterval(hinge, False, [1, 2])
    sim.setJointPosition(hinge, 10)
    assert sim.getJointPosition(hinge) == pytest.approx(3)
    assert sim.getJointInterval(hinge) == (False, [1, 2])
    sim.setJointInterval(hinge, True, [1, 2])
    sim.setJointPosition(hinge, 10)
    assert sim.getJointPosition(hinge) == pytest.approx(10 - 4 * pi)


def test_the_matrix_is_that_of_the_joint_in_its_own_axes(mbs, sim):
    screw = ball_on(mbs, "Screw", axis=[1, 1, 0], pitch=0.1)[1]
    sim.setJointPosition(screw, 0.5)
    c, s = cos(0.5), sin(0.5)
    assert_allclose(sim.getJointMatrix(screw), [c, -s, 0, 0, s, c, 0, 0, 0, 0, 1, 0.05], atol=1e-12)


@pytest.mark.parametrize("angles", [[0.3, -0.8, 2.0], [0.4, pi / 2, 0.2]])
def test_a_spherical_joint_takes_a_matrix_without_its_translation(mbs, sim, angles):
    ball, joint = ball_on(mbs, "Spherical")
    rotation = Rotation.from_euler("XYZ", angles).as_matrix()
    sim.setJointMode(joint, sim.jointmode_passive)
    sim.setSphericalJointMatrix(joint, np.c_[rotation, [7, 8, 9]].ravel())
    assert_allclose(sim.getJointMatrix(joint), np.c_[rotation, np.zeros(3)].ravel(), atol=1e-9)
    assert_allclose(mbs.GetObjectOutputBody(ball, POSITION, [1, 0, 0]), rotation[:, 0], atol=1e-9)


def test_the_target_force_is_the_effort_under_force_control(mbs, sim):
    slider = ball_on(mbs, "Prismatic", control="force")[1]
    sim.setJointTargetForce(slider, -10)
    solve(mbs)
    assert sim.getJointPosition(slider) == pytest.approx(-10 / MASS / 2)
    assert sim.getJointForce(slider) == sim.getJointTargetForce(slider) == -10


@pytest.mark.parametrize("call", ["setJointTargetForce", "setJointMaxForce"])
def test_it_is_the_cap_otherwise(mbs, sim, call):
    hinge = ball_on(mbs, control="velocity")[1]
    sim.setJointTargetVelocity(hinge, 3)
    getattr(sim, call)(hinge, 4)
    solve(mbs)
    assert sim.getJointVelocity(hinge) == pytest.approx(4 / INERTIA)
    assert sim.getJointForce(hinge) == pytest.approx(4)
    assert (sim.getJointTargetVelocity(hinge), sim.getJointTargetForce(hinge)) == (3, 4)


def test_a_target_position_starts_position_control_but_keeps_a_spring(mbs, sim):
    hinge = ball_on(mbs, pid=[2, 0, 0])[1]
    sprung = ball_on(mbs, control="spring", stiffness=INERTIA)[1]
    for joint in (hinge, sprung):
        sim.setJointTargetPosition(joint, 0.5)
    solve(mbs, steps=1000)
    assert sim.getJointPosition(hinge) == pytest.approx(0.5 * (1 - np.exp(-2)), rel=1e-5)
    assert sim.getJointPosition(sprung) == pytest.approx(0.5 * (1 - cos(1)), rel=1e-5)


def test_a_dependency_has_its_offset_first_and_is_freed_by_minus_one(mbs, sim):
    master = ball_on(mbs, control="velocity", target=1)[1]
    follower = ball_on(mbs, "Prismatic")[1]
    sim.setJointDependency(follower, master, 0.25, -3)
    assert sim.getJointMode(follower) == sim.jointmode_dependent
    assert sim.getJointDependency(follower) == (master, 0.25, -3)
    solve(mbs)
    assert sim.getJointPosition(follower) == pytest.approx(0.25 - 3)
    with pytest.raises(ModelError, match="cycle"):
        sim.setJointDependency(master, follower, 0, 1)
    sim.setJointDependency(follower, -1, 0, 1)
    assert sim.getJointMode(follower) == sim.jointmode_dynamic == sim.jointmode_force
    solve(mbs)
    assert sim.getJointVelocity(follower) == pytest.approx(0, abs=1e-12)


def test_a_passive_joint_holds_its_load(mbs, sim):
    ball, slider = ball_on(mbs, "Prismatic")
    mbs.CreateForce(bodyNumber=ball, loadVector=[0, 0, -7])
    sim.setJointMode(slider, sim.jointmode_kinematic)
    sim.setJointPosition(slider, 0.2)
    solve(mbs)
    assert (sim.getJointPosition(slider), sim.getJointForce(slider)) == pytest.approx((0.2, 7))


def test_a_step_function_steers_a_motor(mbs, sim):
    hinge = ball_on(mbs, control="velocity", target=2)[1]

    def reverse_at_one(mbs, t):
        if sim.getJointPosition(hinge) > 1 - 1e-9:
            sim.setJointTargetVelocity(hinge, -1)
        return True

    mbs.SetPreStepUserFunction(reverse_at_one)
    solve(mbs)
    assert sim.getJointPosition(hinge) == pytest.approx(0.5)


def test_a_step_function_poses_a_passive_joint(mbs, sim):
    hinge = ball_on(mbs, mode="passive")[1]
    seen = []

    def pose(mbs, t):
        sim.setJointPosition(hinge, 10 * t)
        seen.append(sim.getJointPosition(hinge))
        return True

    mbs.SetPreStepUserFunction(pose)
    solve(mbs, steps=10)
    assert_allclose(seen, range(1, 11))
    assert (sim.getJointPosition(hinge), sim.getJointVelocity(hinge)) == pytest.approx((10, 0))


def test_a_step_function_locks_a_joint_where_it_is(mbs, sim):
    slider = ball_on(mbs, "Prismatic", control="force", target=2 * MASS)[1]

    def lock(mbs, t):
        if t > 0.499:
            sim.setJointMode(slider, sim.jointmode_passive)
        return True

    mbs.SetPostStepUserFunction(lock)
    solve(mbs)
    assert (sim.getJointPosition(slider), sim.getJointVelocity(slider)) == pytest.approx((0.25, 0))


def test_calls_between_solves_act_on_the_run_that_goes_on(mbs, sim):
    hinge = ball_on(mbs, control="velocity", target=4)[1]
    mbs.Assemble()
    mbs.SolveDynamic(settings_for(), updateInitialValues=True)
    sim.setJointTargetVelocity(hinge, 3)
    mbs.SolveDynamic(settings_for(), updateInitialValues=True)
    assert sim.getJointPosition(hinge) == pytest.approx(7)
    sim.setJointPosition(hinge, -1)
    assert sim.getJointPosition(hinge) == pytest.approx(-1)
    mbs.SolveDynamic(settings_for(), updateInitialValues=True)
    assert sim.getJointPosition(hinge) == pytest.approx(2)


def test_bad_calls_name_the_joint_and_change_nothing(mbs, sim):
    ball, socket = ball_on(mbs, "Spherical", name="socket")
    slider = ball_on(mbs, "Prismatic", name="slider")[1]
    generic = mbs.AddObject(GenericJoint("weld", mbs.GetObjectParameter(slider, "markerNumbers")))
    refusals = {
        "socket: a spherical joint has no single": lambda: sim.setJointPosition(socket, 1),
        "socket: a spherical.*no motor": lambda: sim.setJointTargetVelocity(socket, 1),
        "socket: .*must be a rotation": lambda: sim.setSphericalJointMatrix(socket, [1] * 12),
        "socket: matrix .*12 numbers": lambda: sim.setSphericalJointMatrix(socket, [0] * 9),
        "socket.*mode is": lambda: sim.setJointMode(socket, sim.jointmode_dependent),
        "slider: it is not a spherical": lambda: sim.setSphericalJointMatrix(slider, [0] * 12),
        "slider: only a revolute": lambda: sim.setJointInterval(slider, True, [0, 1]),
        "slider: .*range of at least 0": lambda: sim.setJointInterval(slider, False, [0, -1]),
        "slider: position is nan": lambda: sim.setJointPosition(slider, np.nan),
        "slider.*maxEffort": lambda: sim.setJointMaxForce(slider, -1),
        "weld: this call needs a revolute": lambda: sim.getJointPosition(generic),
        "jointMode is 2": lambda: sim.setJointMode(slider, 2),
        "Give a joint's number": lambda: sim.getJointPosition(ball),
        "there is no object 99": lambda: sim.getJointPosition(99),
    }
    for message, call in refusals.items():
        with pytest.raises(ModelError, match=message):
            call()
    assert sim.getJointMode(socket) == sim.jointmode_dynamic
    assert (sim.getJointMaxForce(slider), sim.getJointInterval(slider)[1]) == (inf, [-inf, inf])
