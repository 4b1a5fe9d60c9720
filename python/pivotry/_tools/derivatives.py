"""Numerical derivatives by a system's coordinates."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from pivotry._arrays import Array, ArrayLike
from pivotry.enums import NodeIndex


def ItemODE2Coordinates(mbs: Any, itemIndex: int) -> list[int]:
    """The global indices of the coordinates of a node or an object."""
    if isinstance(itemIndex, NodeIndex):
        return list(mbs.systemData.GetNodeLTGODE2(itemIndex))
    return list(mbs.systemData.GetObjectLTGODE2(itemIndex))


def NumericalJacobian(
    mbs: Any,
    function: Callable[[], ArrayLike],
    coordinates: Iterable[int],
    velocities: bool = False,
    epsilon: float = 1e-6,
) -> Array:
    """Central differences of `function()` by these coordinates, or by their rates."""
    data = mbs.systemData
    state = np.array(data.GetODE2Coordinates_t() if velocities else data.GetODE2Coordinates())
    set_state = data.SetODE2Coordinates_t if velocities else data.SetODE2Coordinates

    def value(index: int, shift: float) -> Array:
        shifted = state.copy()
        shifted[index] += shift
        set_state(shifted)
        return np.array(function(), dtype=float).ravel()

    try:
        differences = [value(i, epsilon) - value(i, -epsilon) for i in coordinates]
    finally:
        set_state(state)
    return np.column_stack(differences) / (2 * epsilon)
