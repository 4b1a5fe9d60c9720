"""The involute function. Gear outlines and ball bearings are not supported."""

from math import atan, atan2, copysign, cos, pi, radians, sin, sqrt, tan  # noqa: F401

import numpy as np

import pivotry as exu  # noqa: F401
from pivotry._unsupported import unsupported as _unsupported

CreateBallBearing = _unsupported("machines.CreateBallBearing")
GetBallBearingData = _unsupported("machines.GetBallBearingData")
InvoluteGear = _unsupported("machines.InvoluteGear")


def Involute(x: float) -> float:
    """tan(x) - x."""
    return np.tan(x) - x


def ApproxInvolute(x: float) -> float:
    """The start of the involute's series, which is the more accurate below 0.02."""
    return x**3 / 3 + 2 * x**5 / 15 + 17 * x**7 / 315


def InvInvolute(y: float, warn: bool = True) -> float:
    """The angle whose involute is y. It always converges, so `warn` has no effect."""
    target = abs(y)
    # Both estimates are too large, and from above Newton's method descends to the root.
    angle = min((3 * target) ** (1 / 3), atan(target + pi / 2))
    while angle > 0:
        involute = ApproxInvolute(angle) if angle < 0.02 else tan(angle) - angle
        better = angle - (involute - target) / tan(angle) ** 2
        if not better < angle * (1 - 1e-15):
            break
        angle = better
    return copysign(angle, y)
