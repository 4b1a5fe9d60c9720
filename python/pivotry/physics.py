"""Friction laws and equivalent stress."""

from math import exp
from typing import Any

import numpy as np

from pivotry._arrays import ArrayLike


def StribeckFunction(
    vel: float,
    muDynamic: float,
    muStaticOffset: float,
    muViscous: float = 0,
    expVel: float = 1e-3,
    regVel: float = 1e-3,
) -> float:
    """Friction that rises linearly to its static value at regVel, and then decays to muDynamic."""
    excess = abs(vel) - regVel
    if excess <= 0:
        return (muDynamic + muStaticOffset) * vel / regVel
    return np.sign(vel) * (muDynamic + muStaticOffset * exp(-excess / expVel) + muViscous * excess)


def RegularizedFrictionStep(x: float, x0: float, h0: float, x1: float, h1: float) -> float:
    """h0 up to x0, h1 from x1 on, and a cubic with level ends between them."""
    if x <= x0:
        return h0
    if x >= x1:
        return h1
    fraction = (x - x0) / (x1 - x0)
    return h0 + (h1 - h0) * fraction**2 * (3 - 2 * fraction)


def RegularizedFriction(
    vel: float,
    muDynamic: float,
    muStaticOffset: float,
    velStatic: float,
    velDynamic: float,
    muViscous: float = 0,
) -> float:
    """Friction with its static peak at velStatic, and muDynamic and viscosity from velDynamic."""
    speed, peak = abs(vel), muDynamic + muStaticOffset
    if speed < velStatic:
        return RegularizedFrictionStep(vel, -velStatic, -peak, velStatic, peak)
    dry = RegularizedFrictionStep(speed, velStatic, peak, velDynamic, muDynamic)
    return np.sign(vel) * (dry + muViscous * max(speed - velDynamic, 0))


def VonMisesStress(stress6D: ArrayLike) -> Any:
    """The equivalent stress of [xx, yy, zz, yz, xz, xy], or of each such row."""
    xx, yy, zz, yz, xz, xy = np.transpose(stress6D)
    normal = (xx - yy) ** 2 + (yy - zz) ** 2 + (zz - xx) ** 2
    return np.sqrt(normal / 2 + 3 * (yz**2 + xz**2 + xy**2))


def UFvonMisesStress(
    mbs: Any, t: float, sensorNumbers: ArrayLike, factors: ArrayLike, configuration: Any
) -> list[float]:
    """A sensor's user function: the largest equivalent stress among its sensors."""
    return [max(VonMisesStress(mbs.GetSensorValues(s, configuration)) for s in sensorNumbers)]
