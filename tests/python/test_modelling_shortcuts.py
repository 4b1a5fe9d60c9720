"""The helpers that add nodes, bodies, markers and joints to a system."""

from math import pi

import numpy as np
import pytest
from numpy.testing import assert_allclose

import pivotry
from pivotry import utilities as u
from pivotry.errors import ArgumentError

POSE = {"position": [1, 2, 3], "rotationMatrix": u.RotXYZ2RotationMatrix([0.3, -0.4, 0.5])}
Output = pivotry.OutputVariableType


@pytest.fixture
def mbs():
    return pivotry.SystemContainer().AddSystem()


@pytest.mark.parametrize("kind", ["EulerParameters", "Rxyz", "RotationVector"])
def test_every_rigid_node_has_the_pose_and_spin_asked_for(mbs, kind):
    node, _ = u.AddRigidBody(
        mbs, u.InertiaSphere(1, 1), f"NodeType.Rotation{kind}", angularVelocity=[4, 5, 6], **POSE
    )
    mbs.Assemble()
    rotation = np.reshape(mbs.GetNodeOutput(node, Output.RotationMatrix), (3, 3))
    assert_allclose(rotation, POSE["rotationMatrix"], atol=1e-12)
    assert_allclose(mbs.GetNodeOutput(node, Output.AngularVelocity), [4, 5, 6])


def moved_by_gravity(mbs, body):
    settings = pivotry.SimulationSettings()
    settings.solutionSettings.writeSolutionToFile = False
    mbs.Assemble()
    mbs.SolveDynamic(settings)
    return mbs.GetObjectOutputBody(body, Output.Displacement, [0, 0, 0])


def test_a_slider_falls_along_its_axis(mbs):
    ground = mbs.AddObject(u.ObjectGround())
    _, body = u.AddRigidBody(mbs, u.InertiaSphere(2, 1), gravity=[0, 0, -10], **POSE)
    u.AddPrismaticJoint(mbs, ground, body, [1, 2, 3], [0, 1, 1])
    assert_allclose(moved_by_gravity(mbs, body), [0, -2.5, -2.5], atol=1e-6)


def test_a_hinge_along_gravity_carries_its_body(mbs):
    ground = mbs.AddObject(u.ObjectGround())
    _, body = u.AddRigidBody(mbs, u.InertiaSphere(2, 1), gravity=[0, 10, 0], **POSE)
    u.AddRevoluteJoint(mbs, ground, body, [0, 0, 0], [0, 1, 0])
    assert_allclose(moved_by_gravity(mbs, body), 0, atol=1e-6)


def test_joint_arguments_line_up_with_the_given_marker(mbs):
    ground = mbs.AddObject(u.ObjectGround())
    _, body = u.AddRigidBody(mbs, u.InertiaSphere(2, 1), **POSE)
    marker = mbs.AddMarker(u.MarkerBodyRigid(bodyNumber=body, localPosition=[1, 0, 0]))
    turn, rotation = u.RotationMatrixX(pi / 2), POSE["rotationMatrix"]
    keywords = u.GetJointArgs(mbs, markerNumber1=marker, rotationMarker1=turn, bodyNumber0=ground)
    assert_allclose(keywords["rotationMarker0"], rotation @ turn, atol=1e-12)
    position = mbs.GetMarker(keywords["markerNumbers"][0])["localPosition"]
    assert_allclose(position, POSE["position"] + rotation[:, 0])
    with pytest.raises(ArgumentError, match="bodyNumber1"):
        u.GetJointArgs(mbs, markerNumber0=marker, bodyNumber0=ground)
