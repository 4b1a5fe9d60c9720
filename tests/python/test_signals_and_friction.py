"""Filters, spectra and friction laws, against closed forms."""

from math import pi, sqrt
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pivotry import physics, signalProcessing
from pivotry.errors import ModelError

TIMES = np.arange(200) / 100


def test_smoothing_takes_out_what_alternates():
    # The five-point filter (-3, 12, 17, 12, -3) / 35 keeps a cubic, and -13/35 of (-1)^k.
    ripple = (-1.0) ** np.arange(200)
    smooth = signalProcessing.FilterSignal(TIMES**3 + ripple)
    assert_allclose(smooth[2:-2], (TIMES**3 - 13 / 35 * ripple)[2:-2], atol=1e-12)


@pytest.mark.parametrize(("is_central", "lead"), [(True, 0), (False, 0.01)])
def test_plain_differences_of_a_parabola(is_central, lead):
    slope = signalProcessing.FilterSignal(TIMES**2, 0.01, 0, 3, 1, is_central)
    assert_allclose(slope[1:-1], 2 * TIMES[1:-1] + lead)


def test_a_derivative_needs_a_step_and_a_high_one_a_window():
    with pytest.raises(ModelError, match="needs the samplingRate"):
        signalProcessing.FilterSignal(TIMES, derivative=1)
    with pytest.raises(ModelError, match="needs a filterWindow"):
        signalProcessing.FilterSignal(TIMES, 0.01, filterWindow=0, derivative=3)


def test_a_spectrum_separates_two_tones():
    signal = 2 * np.sin(2 * pi * 3 * TIMES) + 0.5 * np.cos(2 * pi * 20 * TIMES)
    frequency, amplitude, phase = signalProcessing.ComputeFFT(TIMES, signal)
    peaks = amplitude > 1e-9
    assert_allclose(frequency[peaks], [3, 20])
    assert_allclose(amplitude[peaks], [2, 0.5])
    assert_allclose(phase[peaks], [-pi / 2, 0], atol=1e-12)


def test_interpolation_in_the_columns_of_a_table():
    table = np.array([[0, 5, 0], [1, 7, 10], [4, 1, 40]])
    interpolate = signalProcessing.GetInterpolatedSignalValue
    assert interpolate(2, table, dataArrayIndex=1, timeArrayIndex=0) == pytest.approx(5)
    with pytest.raises(ModelError, match="dataArrayIndex must choose"):
        interpolate(2, table, timeArrayIndex=0)


@pytest.mark.parametrize(
    "law",
    [
        lambda v: physics.StribeckFunction(v, 0.2, 0.1, 0.05, expVel=0.05, regVel=0.5),
        lambda v: physics.RegularizedFriction(v, 0.2, 0.1, 0.5, 1, 0.05),
    ],
)
def test_friction_is_odd_and_continuous_with_a_static_peak_and_a_viscous_slope(law):
    speeds = np.linspace(-2, 2, 4001)
    friction = np.array([law(speed) for speed in speeds])
    assert_allclose(friction, -friction[::-1], atol=1e-12)
    assert abs(np.diff(friction)).max() < 3e-3
    assert law(0.5) == pytest.approx(0.3) == friction.max()
    assert law(11) - law(10) == pytest.approx(0.05)


def test_the_stress_sensor_gives_the_largest_of_its_sensors():
    stresses = [[3, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 2]]
    mbs = SimpleNamespace(GetSensorValues=lambda number, configuration: stresses[number])
    assert physics.UFvonMisesStress(mbs, 0, [0, 1], [], None) == pytest.approx([2 * sqrt(3)])
