"""Rotations, transformations and inertias, against SciPy, differences and closed forms."""

import copy
from math import pi

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import expm
from scipy.spatial.transform import Rotation

from pivotry import lieGroupBasics as lie
from pivotry import lieGroupIntegration
from pivotry import rigidBodyUtilities as rigid
from pivotry._containers import Vector3DList
from pivotry._transformation import HT
from pivotry.errors import ArgumentError, ModelError

TURNS = [np.array(v) for v in ([0.3, -0.5, 0.8], [-2.0, 1.5, 1.8], [1e-9, 0, 2e-9], [0, 0.05, 0])]
RATE = np.array([0.7, 0.2, -1.1])
SHIFT = np.array([1.0, -2.0, 3.0])


def close(actual, expected, tolerance=1e-12):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


def derivative(function, point, rate):
    return (function(point + 1e-6 * rate) - function(point - 1e-6 * rate)) / 2e-6


@pytest.mark.parametrize("turn", TURNS)
def test_conversions_agree_with_scipy(turn):
    rotation = Rotation.from_rotvec(turn)
    matrix, parameters = rotation.as_matrix(), np.roll(rotation.as_quat(), 1)
    close(rigid.RotationVector2RotationMatrix(turn), matrix)
    close(rigid.RotationMatrix2RotationVector(matrix), turn)
    close(rigid.RotationMatrix2EulerParameters(matrix), parameters)
    close(rigid.EulerParameters2RotationMatrix(parameters), matrix)
    close(rigid.RotationMatrix2RotXYZ(matrix), rotation.as_euler("XYZ"))
    close(
        rigid.RotXYZ2EulerParameters(turn), np.roll(Rotation.from_euler("XYZ", turn).as_quat(), 1)
    )
    for flip in (False, True):
        angles = rigid.RotationMatrix2RotZYZ(matrix, flip)
        close(Rotation.from_euler("ZYZ", angles).as_matrix(), matrix)


@pytest.mark.parametrize("pitch", [pi / 2, -pi / 2, pi / 2 - 1e-10])
def test_angles_at_gimbal_lock_give_the_matrix_back(pitch):
    matrix = Rotation.from_euler("XYZ", [0.3, pitch, 0.5]).as_matrix()
    close(rigid.RotXYZ2RotationMatrix(rigid.RotationMatrix2RotXYZ(matrix)), matrix)


def test_g_matrices_give_the_angular_velocity():
    angles = TURNS[0]
    matrix = rigid.RotXYZ2RotationMatrix(angles)
    omega = rigid.Skew2Vec(derivative(rigid.RotXYZ2RotationMatrix, angles, RATE) @ matrix.T)
    close(rigid.RotXYZ2G(angles) @ RATE, omega, 1e-8)
    close(rigid.RotXYZ2GLocal(angles) @ RATE, matrix.T @ omega, 1e-8)
    close(rigid.AngularVelocity2RotXYZ_t(omega, angles), RATE, 1e-8)
    close(rigid.RotXYZ2G_t(angles, RATE), derivative(rigid.RotXYZ2G, angles, RATE), 1e-8)
    close(rigid.RotXYZ2GLocal_t(angles, RATE), derivative(rigid.RotXYZ2GLocal, angles, RATE), 1e-8)
    parameters = rigid.RotXYZ2EulerParameters(angles)
    rates = derivative(rigid.RotXYZ2EulerParameters, angles, RATE)
    close(rigid.AngularVelocity2EulerParameters_t(omega, parameters), rates, 1e-8)
    close(rigid.EulerParameters2GLocal(parameters) @ rates, matrix.T @ omega, 1e-8)


def test_the_basis_takes_its_first_normal_from_x_unless_that_is_the_axis():
    close(rigid.ComputeOrthonormalBasis([2, 0, 0]), np.eye(3))
    close(rigid.ComputeOrthonormalBasisVectors([0, 3, 0]), [[0, 1, 0], [1, 0, 0], [0, 0, -1]])
    with pytest.raises(ArgumentError, match="parallel"):
        rigid.GramSchmidt([1, 0, 0], [2, 0, 0])


def test_a_pluecker_matrix_moves_a_twist_to_the_parent_frame():
    rotation = Rotation.from_rotvec(TURNS[0]).as_matrix()
    matrix = rigid.RotationTranslation2T66(rotation, SHIFT)
    omega = rotation @ RATE
    close(matrix @ [*RATE, 0, 0, 0], [*omega, *np.cross(SHIFT, omega)])
    close(rigid.HT2T66Inverse(rigid.T66toHT(matrix)), np.linalg.inv(matrix))


def test_two_half_boxes_make_the_whole():
    half = rigid.InertiaCuboid(5, [1, 2, 3])
    whole = half.Translated([0.5, 0, 0]) + half.Translated([1.5, 0, 0])
    assert whole.Mass() == 60
    close(whole.COM(), [1, 0, 0])
    close(whole.InertiaCOM(), np.diag([65, 65, 40]))
    close(whole.GetInertia6D(), [65, 125, 100, 0, 0, 0])


def test_inertias_of_round_solids():
    close(rigid.InertiaSphere(density=3 / pi, radius=1).Inertia(), 1.6 * np.eye(3))
    close(rigid.InertiaHollowSphere(3, 2).Inertia(), 8 * np.eye(3))
    tube = rigid.InertiaCylinder(1 / pi, 2, 2, axis=0, innerRadius=1)
    close(tube.Inertia(), np.diag([15, 9.5, 9.5]))
    close(tube.Rotated(rigid.RotationMatrixZ(pi / 2)).Inertia(), np.diag([9.5, 15, 9.5]))
    with pytest.raises(ArgumentError, match="not both"):
        rigid.InertiaSphere(1, 1, 1)


def test_the_graphics_of_an_inertia_follow_it():
    box = rigid.InertiaCuboid(1, [2, 4, 6]).Rotated(rigid.RotationMatrixZ(pi / 2)).Translated(SHIFT)
    points = np.reshape(box.GetGraphics([1, 0, 0, 1])["points"], (-1, 3))
    close(points.max(axis=0) - SHIFT, [2, 1, 3], 1e-6)


def test_ht_acts_as_its_matrix():
    first, second = HT(rotationVector=TURNS[0], translation=SHIFT), HT(Rxyz=RATE, translation=RATE)
    matrix = np.array(first)
    close((first * second).HT44(), matrix @ second.HT44())
    close(first * RATE, (matrix @ [*RATE, 1])[:3])
    close(first.Relative(second).HT44(), np.linalg.solve(matrix, second.HT44()))
    half = first.Relative(first.InterpolateSE3(second, 0.5))
    close((first * half * half).HT44(), second.HT44())
    close(HT().SetCoordinatesEP(first.GetCoordinatesEP()).HT44(), matrix)


def test_ht_refuses_bad_input_and_copies_are_independent():
    original = HT(translation=SHIFT)
    duplicate = copy.copy(original)
    duplicate[0, 3] = 9
    with pytest.raises(ModelError, match="last row"):
        original[3, 0] = 1
    with pytest.raises(ModelError, match="length 1"):
        original.Set(eulerParameters=[1, 1, 0, 0])
    assert original == HT(translation=SHIFT) != duplicate


def test_a_vector_list_checks_its_entries():
    vectors = Vector3DList([[1, 2, 3]])
    with pytest.raises(ArgumentError, match="3 numbers"):
        vectors.Append([1, 2])
    close(vectors.GetPythonObject(), [[1, 2, 3]])


@pytest.mark.parametrize("turn", TURNS)
def test_screw_motions_and_their_tangents(turn):
    motion, rate = np.r_[SHIFT, turn], np.r_[RATE[::-1], RATE]
    generator = np.block([[rigid.Skew(turn), SHIFT[:, None]], [np.zeros(4)]])
    close(lie.ExpSE3(motion), expm(generator))
    close(lie.LogSE3(expm(generator)), generator)
    velocity = np.linalg.solve(expm(generator), derivative(lie.ExpSE3, motion, rate))
    close(lie.TExpSE3(motion) @ rate, [*velocity[:3, 3], *rigid.Skew2Vec(velocity)], 1e-8)
    close(lie.TExpSO3Inv(turn) @ rigid.Skew2Vec(velocity), RATE, 1e-8)


def test_composition_is_the_product_of_the_matrices():
    motion = np.r_[RATE, TURNS[1]]
    moved = lie.CompositionRuleSemiDirectProductR3AndR3RotVec(np.r_[SHIFT, TURNS[0]], motion)
    expected = HT(rotationVector=TURNS[0], translation=SHIFT) @ lie.ExpSE3(motion)
    close(HT().SetCoordinatesRotationVector(moved).HT44(), expected)


def test_a_free_top_keeps_its_angular_momentum():
    moments = np.array([1.0, 2.0, 3.0])
    run = lieGroupIntegration.RK_SolveEulersEOMWithProposedApproach(
        lambda v, w: np.cross(moments * w, w) / moments, np.zeros(3), RATE, 1, 50, "RK4"
    )
    momentum = lie.ExpSO3(run["rotationVector"][-1]) @ (moments * run["angularVelocity"][-1])
    close(momentum, moments * RATE, 1e-7)


@pytest.mark.parametrize("axis", [[1, 1, 1], [1, 0, 0], [-1, 2, 0.5], [3, 2, -1]])
@pytest.mark.parametrize("sign", [1, -1])
def test_round_off_does_not_choose_the_way_of_a_half_turn(axis, sign):
    unit = np.array(axis) / np.linalg.norm(axis)
    half_turn = HT().SetRotationAxis(sign * unit, pi)
    close(half_turn.GetRotationVector(), pi * unit)
    halfway = HT().InterpolateSE3(half_turn, 0.5)
    close(halfway.rotation, Rotation.from_rotvec(pi / 2 * unit).as_matrix())
    almost = sign * (pi - 1e-9) * unit
    close(HT(rotationVector=almost).GetRotationVector(), almost)
