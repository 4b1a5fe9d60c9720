"""Functions of time for driving a model."""

from math import cos, pi, sin


def _sweep_phase(t: float, t1: float, f0: float, f1: float) -> float:
    return pi * (f0 + FrequencySweep(t, t1, f0, f1)) * t


def FrequencySweep(t: float, t1: float, f0: float, f1: float) -> float:
    """The frequency that rises linearly from f0 at time 0 to f1 at time t1."""
    return f0 + (f1 - f0) * t / t1


def SweepSin(t: float, t1: float, f0: float, f1: float) -> float:
    """A sine of the frequency `FrequencySweep`."""
    return sin(_sweep_phase(t, t1, f0, f1))


def SweepCos(t: float, t1: float, f0: float, f1: float) -> float:
    """A cosine of the frequency `FrequencySweep`."""
    return cos(_sweep_phase(t, t1, f0, f1))


def SmoothStep(x: float, x0: float, x1: float, value0: float, value1: float) -> float:
    """value0 up to x0, value1 from x1 on, and half a cosine wave between them."""
    if x <= x0:
        return value0
    if x >= x1:
        return value1
    return value0 + (value1 - value0) * (1 - cos(pi * (x - x0) / (x1 - x0))) / 2


def SmoothStepDerivative(x: float, x0: float, x1: float, value0: float, value1: float) -> float:
    """The derivative of `SmoothStep` by x."""
    if x <= x0 or x >= x1:
        return 0.0
    rate = pi / (x1 - x0)
    return (value1 - value0) * rate * sin(rate * (x - x0)) / 2
