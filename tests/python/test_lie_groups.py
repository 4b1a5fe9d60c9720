"""The class HT and the Lie group helpers, against SciPy, differences and closed forms."""

from math import pi

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import expm
from scipy.spatial.transform import Rotation, Slerp

from pivotry import lieGroupBasics as lie
from pivotry import lieGroupIntegration as steps
from pivotry._transformation import HT
from pivotry.errors import ArgumentError, ModelError

TURN = np.array([0.3, -0.5, 0.8])
OTHER_TURN = np.array([-0.9, 0.2, 0.4])
SHIFT = np.array([1.0, -2.0, 3.0])
ROTATION = Rotation.from_rotvec(TURN)


def close(actual, expected, tolerance=1e-12):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


def euler_parameters(rotation):
    return np.roll(rotation.as_quat(), 1)


def generator(shift, turn):
    return np.block([[np.cross(np.eye(3), turn), np.c_[shift]], [np.zeros(4)]])


FORMS = {
    "EP": euler_parameters,
    "Rxyz": lambda rotation: rotation.as_euler("XYZ"),
    "RotationVector": Rotation.as_rotvec,
}


@pytest.mark.parametrize("form", FORMS)
def test_ht_converts_the_coordinates_of_each_node(form):
    coordinates = np.r_[SHIFT, FORMS[form](ROTATION)]
    frame = getattr(HT(), f"SetCoordinates{form}")(coordinates)
    close(frame.rotation, ROTATION.as_matrix())
    close(frame.translation, SHIFT)
    close(getattr(frame, f"GetCoordinates{form}")(), coordinates)


@pytest.mark.parametrize("axis", "XYZ")
def test_a_pure_rotation_drops_the_translation(axis):
    frame = getattr(HT(translation=SHIFT), f"SetRotation{axis}")(0.7)
    close(frame.rotation, Rotation.from_euler(axis, 0.7).as_matrix())
    close(frame.translation, 0)


def test_axis_and_angle():
    frame = HT().SetRotationAxis([0, 3, 4], 2.5)
    close(frame.RotationAxis(), [0, 0.6, 0.8])
    assert frame.RotationAngle() == pytest.approx(2.5)
    assert not frame.HasNoRotation()
    assert frame.SetIdentity().HasNoRotation()
    with pytest.raises(ModelError, match="no axis"):
        frame.RotationAxis()
    with pytest.raises(ModelError, match="must not be zero"):
        frame.SetRotationAxis([0, 0, 0], 1)
    with pytest.raises(ArgumentError, match="only one of"):
        HT(Rxyz=TURN, rotationVector=TURN)


def test_ht_as_a_screw_and_its_inverse():
    frame = HT().SetExpSE3(np.r_[SHIFT, TURN])
    close(frame.HT44(), expm(generator(SHIFT, TURN)))
    close(frame.LogSE3(), np.r_[SHIFT, TURN])
    close(frame.RotateVectorTransposed(SHIFT), ROTATION.inv().apply(SHIFT))
    frame.Invert()
    close(frame.HT44(), expm(-generator(SHIFT, TURN)))


def test_interpolation_goes_straight_and_turns_about_one_axis():
    end = HT(rotationVector=OTHER_TURN, translation=SHIFT)
    between = HT(rotationVector=TURN).InterpolateSO3(end, 0.3)
    close(between.translation, 0.3 * SHIFT)
    expected = Slerp([0, 1], Rotation.from_rotvec([TURN, OTHER_TURN]))(0.3)
    close(between.rotation, expected.as_matrix())


@pytest.mark.parametrize("product", ["Direct", "SemiDirect"])
@pytest.mark.parametrize(
    ("group", "form"), [("S3", "EP"), ("R3RotVec", "RotationVector"), ("R3RotXYZAngles", "Rxyz")]
)
def test_composition_rules(product, group, form):
    compose = getattr(lie, f"CompositionRule{product}ProductR3And{group}")
    step = np.array([0.2, 0.1, -0.4])
    moved = compose(np.r_[SHIFT, FORMS[form](ROTATION)], np.r_[step, OTHER_TURN])
    screwed = ROTATION.apply(expm(generator(step, OTHER_TURN))[:3, 3])
    close(moved[:3], SHIFT + (step if product == "Direct" else screwed))
    close(moved[3:], FORMS[form](ROTATION * Rotation.from_rotvec(OTHER_TURN)))


def test_the_direct_product_and_its_tangent():
    motion = np.r_[SHIFT, TURN]
    matrix = lie.ExpR3xSO3(motion)
    close(lie.R3xSO3Matrix2Translation(matrix @ matrix), 2 * SHIFT)
    close(lie.R3xSO3Matrix2RotationMatrix(matrix @ matrix), (ROTATION * ROTATION).as_matrix())
    before, after = (Rotation.from_rotvec(TURN + h * OTHER_TURN) for h in (-1e-6, 1e-6))
    velocity = np.r_[SHIFT, (before.inv() * after).as_rotvec() / 2e-6]
    close(lie.TExpR3xSO3(motion) @ np.r_[SHIFT, OTHER_TURN], velocity, 1e-8)
    close(lie.TExpR3xSO3Inv(motion) @ velocity, np.r_[SHIFT, OTHER_TURN], 1e-8)


def test_the_small_functions():
    close([lie.Sinc(0), lie.Sinc(pi / 2), lie.Cot(pi / 4)], [1, 2 / pi, 1])
    close(lie.ExpS3(TURN), euler_parameters(ROTATION))
    close(lie.LogSO3(ROTATION.as_matrix()), np.cross(np.eye(3), TURN))


@pytest.mark.parametrize(("solver", "order"), [("RK1", 1), ("RK4", 4)])
def test_steps_converge_at_their_order_on_a_symmetric_top(solver, order):
    moments, spin = np.array([1.0, 1.0, 2.0]), np.array([0.6, 0.0, 1.0])
    exact = Rotation.from_rotvec(moments * spin) * Rotation.from_rotvec([0, 0, -1])

    def error(count):
        run = steps.RK_SolveEulersEOMWithProposedApproach(
            lambda v, w: np.cross(moments * w, w) / moments, np.zeros(3), spin, 1, count, solver
        )
        return (exact.inv() * Rotation.from_rotvec(run["rotationVector"][-1])).magnitude()

    assert np.log2(error(20) / error(40)) == pytest.approx(order, abs=0.1)
