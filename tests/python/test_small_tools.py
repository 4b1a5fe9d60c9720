"""Quadrature, profiles, friction laws, signals and solution files."""

from math import e, pi, sqrt
from unittest.mock import Mock

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from pivotry import advancedUtilities as advanced
from pivotry import basicUtilities as basic
from pivotry import machines, physics, signalProcessing
from pivotry.enums import NodeIndex, ObjectIndex
from pivotry.errors import ModelError, PivotryWarning

SOLUTION = """#Pivotry solution file
#number of written coordinates [nODE2, nVel2, nAcc2, nODE1, nVel1, nAlgebraic, nData] = [2,2,0,0,0,1,0]
0,1,2,3,4,5
0.5,6,7,8,9,10
"""  # noqa: E501


@pytest.mark.parametrize(
    ("rule", "degree"),
    [(basic.GaussIntegrate, d) for d in (1, 3, 5, 7, 9)]
    + [(basic.LobattoIntegrate, d) for d in (1, 3, 5)],
)
def test_quadrature_is_exact_to_its_degree(rule, degree):
    exact = (3 ** (degree + 1) - 1) / (degree + 1)
    assert rule(lambda x: x**degree, degree, 1, 3) == pytest.approx(exact, rel=1e-14)


def test_profiles():
    assert [advanced.SmoothStep(x, 1, 3, 2, 6) for x in (0, 2, 4)] == pytest.approx([2, 4, 6])
    assert advanced.SmoothStepDerivative(2, 1, 3, 2, 6) == pytest.approx(pi)
    # From 0 to 1 Hz in half a second is a quarter of a cycle.
    assert advanced.SweepSin(0.5, 0.5, 0, 1) == pytest.approx(1)


def test_item_numbers_are_not_plain_integers():
    assert advanced.IsValidObjectIndex(3) and advanced.IsValidObjectIndex(ObjectIndex(3))
    assert not advanced.IsValidObjectIndex(NodeIndex(3))
    assert advanced.IsVector([1, 2.0], 2) and not advanced.IsVector([1, "2"])


def test_an_index_is_found_despite_round_off():
    times = 1 + 0.1 * np.arange(30)
    for is_even in (False, True):
        assert advanced.IndexFromValue(times, 2.8, assumeConstantSampleRate=is_even) == 18
    with pytest.raises(ModelError, match="no entry"):
        advanced.IndexFromValue(times, 2.85)


def test_friction_laws_and_stress():
    assert physics.StribeckFunction(-3, 1, 0.5, expVel=2, regVel=1) == pytest.approx(-1 - 0.5 / e)
    friction = [physics.RegularizedFriction(v, 1, 0.5, 1, 3, 0.1) for v in (0, 1, 2, -5)]
    assert friction == pytest.approx([0, 1.5, 1.25, -1.2])
    assert_allclose(physics.VonMisesStress([[2, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 0]]), [2, sqrt(3)])


@pytest.mark.parametrize("angle", [0, 1e-2, 0.35, -0.35, 1.5])
def test_the_involute_is_inverted(angle):
    assert machines.InvInvolute(machines.Involute(angle)) == pytest.approx(angle, rel=1e-9)


def test_signals():
    t = np.arange(100) / 100
    cubic = np.column_stack([t, t**3])
    slope = signalProcessing.FilterSensorOutput(cubic, derivative=1)
    assert_allclose(slope[:, 1], 3 * t**2, atol=1e-10)
    curvature = signalProcessing.FilterSignal(t**3, 0.01, filterWindow=0, derivative=2)
    assert_allclose(curvature[1:-1], 6 * t[1:-1])
    spectrum = signalProcessing.ComputeFFT(t, 3 * np.cos(2 * pi * 5 * t + 0.4))
    assert [part[5] for part in spectrum] == pytest.approx([5, 3, 0.4])
    assert signalProcessing.GetInterpolatedSignalValue(0.123, 2 * t, t) == pytest.approx(0.246)
    with pytest.warns(PivotryWarning, match="outside"):
        assert signalProcessing.GetInterpolatedSignalValue(5, 2 * t, t) == 1.98


def test_a_row_of_a_solution_file_becomes_the_state(tmp_path):
    (tmp_path / "solution.txt").write_text(SOLUTION)
    solution = basic.LoadSolutionFile(tmp_path / "solution.txt", verbose=False)
    assert (solution["nRows"], solution["nColumns"]) == (2, 5)
    mbs = Mock()
    basic.SetSolutionState(mbs, solution, 1)
    assert {name: args[0].tolist() for name, args, _ in mbs.systemData.mock_calls} == {
        "SetODE2Coordinates": [6, 7],
        "SetODE2Coordinates_t": [8, 9],
        "SetAECoordinates": [10],
    }


def test_an_interrupted_solution_file_is_reported_and_recovered(tmp_path):
    broken, mended = tmp_path / "broken.txt", tmp_path / "new" / "mended.txt"
    broken.write_text(SOLUTION + "1,11,1")
    with pytest.raises(ModelError, match="safeMode"):
        basic.LoadSolutionFile(broken)
    with pytest.warns(PivotryWarning, match="1 incomplete"):
        assert_array_equal(basic.LoadSolutionFile(broken, safeMode=True)["data"][:, 0], [0, 0.5])
    basic.RecoverSolutionFile(broken, mended)
    assert mended.read_text() == SOLUTION
