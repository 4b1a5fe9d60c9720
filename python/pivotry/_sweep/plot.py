"""Draws one result of a study with Matplotlib."""

from typing import Any

import numpy as np
from matplotlib import pyplot
from matplotlib.axes import Axes
from numpy.typing import NDArray

import _pivotry
from pivotry._plotting.figures import literal

_LONGEST_LEGEND = 12


def plot_curves(
    cases: _pivotry.Cases,
    given: NDArray[np.float64],
    along: int,
    values: NDArray[Any],
    heading: str,
    axes: Axes | None,
) -> Axes:
    """`given` has a row for each case, and a column for each variable."""
    axes = axes or pyplot.subplots(layout="constrained")[1]
    variables = cases.variables
    curves = cases.curves_along(along)
    for curve in curves:
        others = [
            f"{variable.name} = {given[curve[0], column]:g} {variable.unit}".rstrip()
            for column, variable in enumerate(variables)
            if column != along
        ]
        axes.plot(given[curve, along], values[curve], "o-", markersize=4, label=", ".join(others))
    if not curves:
        axes.plot(given[:, along], values, "o", markersize=4)
    if 1 < len(curves) <= _LONGEST_LEGEND:
        axes.legend()
    if cases.spans_decades(along):
        axes.set_xscale("log")
    name, unit = variables[along].name, variables[along].unit
    axes.set_xlabel(f"{name} [{unit}]" if unit else name)
    axes.set_ylabel(literal(heading))
    axes.grid(True)
    return axes
