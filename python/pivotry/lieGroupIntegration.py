"""Explicit steps for one rotation vector v and its local angular velocity w.

`ODE2RHS(v, w)` gives the angular acceleration. Exudyn's functions that replace parts of its own
solver are not supported.
"""

from collections.abc import Callable

import numpy as np

import pivotry as exu  # noqa: F401
from pivotry import lieGroupBasics as elg
from pivotry._arrays import Array
from pivotry._unsupported import unsupported as _unsupported
from pivotry.errors import ModelError

ExplicitRKApplyCoordinateConstraints = _unsupported("ExplicitRKApplyCoordinateConstraints")
ExplicitRKComputeSystemAcceleration = _unsupported("ExplicitRKComputeSystemAcceleration")
LieGroupComputeKstage = _unsupported("LieGroupComputeKstage")
LieGroupExplicitRKInitialize = _unsupported("LieGroupExplicitRKInitialize")
LieGroupUpdateStageSystemCoordinates = _unsupported("LieGroupUpdateStageSystemCoordinates")
UserFunctionNewtonLieGroupRK4 = _unsupported("UserFunctionNewtonLieGroupRK4")

_Acceleration = Callable[[Array, Array], Array]


def ComputeStepWithRK1FromAcceleration(v0_t: Array, v0: Array, w0: Array, h: float) -> list[Array]:
    """[v, w] after a semi-implicit Euler step with the angular acceleration v0_t."""
    w = w0 + h * np.asarray(v0_t)
    return [elg.CompositionRuleForRotationVectors(v0, h * w), w]


def ComputeStepWithRK1(ODE2RHS: _Acceleration, v0: Array, w0: Array, h: float) -> list[Array]:
    """[v, w] after a semi-implicit Euler step."""
    return ComputeStepWithRK1FromAcceleration(ODE2RHS(v0, w0), v0, w0, h)


def ComputeStepWithRK4(ODE2RHS: _Acceleration, v0: Array, w0: Array, h: float) -> list[Array]:
    """[v, w] after a Runge-Kutta-Munthe-Kaas step of fourth order."""

    def advanced(change: Array) -> list[Array]:
        return [elg.CompositionRuleForRotationVectors(v0, change[0]), w0 + change[1]]

    def stage(change: Array) -> Array:
        v, w = advanced(change)
        return h * np.array([elg.TExpSO3Inv(change[0]) @ w, ODE2RHS(v, w)])

    k1 = stage(np.zeros((2, 3)))
    k2 = stage(k1 / 2)
    k3 = stage(k2 / 2)
    k4 = stage(k3)
    return advanced((k1 + 2 * k2 + 2 * k3 + k4) / 6)


def RK_SolveEulersEOMWithProposedApproach(
    ODE2RHS: _Acceleration, v0: Array, w0: Array, tEnd: float, numberOfSteps: int, solver: str
) -> dict[str, Array]:
    """The "time", "rotationVector" and "angularVelocity" of a run with "RK1" or "RK4"."""
    steps = {"RK1": ComputeStepWithRK1, "RK4": ComputeStepWithRK4}
    if solver not in steps:
        raise ModelError(f'The solver must be "RK1" or "RK4", but it is {solver!r}.')
    states = np.empty((numberOfSteps + 1, 2, 3))
    states[0] = v0, w0
    for i in range(numberOfSteps):
        states[i + 1] = steps[solver](ODE2RHS, states[i, 0], states[i, 1], tEnd / numberOfSteps)
    return {
        "time": np.linspace(0, tEnd, numberOfSteps + 1),
        "rotationVector": states[:, 0],
        "angularVelocity": states[:, 1],
    }
