"""Figures of spectra and of parameter studies."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pivotry._arrays import ArrayLike
from pivotry._plotting.figures import pyplot, show


def PlotFFT(
    frequency: ArrayLike,
    data: ArrayLike,
    xLabel: str = "frequency",
    yLabel: str = "magnitude",
    label: str = "",
    freqStart: float = 0,
    freqEnd: float = -1,
    logScaleX: bool = True,
    logScaleY: bool = True,
    majorGrid: bool = True,
    minorGrid: bool = True,
) -> Any:
    """Draws a spectrum from `ComputeFFT` into the current figure, and returns pyplot."""
    plt = pyplot()
    frequency = np.asarray(frequency)
    shown = (frequency >= freqStart) & (frequency <= (np.inf if freqEnd == -1 else freqEnd))
    axes = plt.gca()
    axes.plot(frequency[shown], np.asarray(data)[shown], label=label)
    axes.set(xlabel=xLabel, ylabel=yLabel)
    _set_scales(axes, logScaleX, logScaleY)
    if majorGrid:
        axes.grid(True, which="major", linestyle="-")
    if minorGrid:
        axes.minorticks_on()
        axes.grid(True, which="minor", linestyle=":")
    if label:
        axes.legend()
    show(axes.figure)
    return plt


def _set_scales(axes: Any, log_x: bool, log_y: bool) -> None:
    axes.set(xscale="log" if log_x else "linear", yscale="log" if log_y else "linear")


def PlotOptimizationResults2D(
    parameterList: Mapping[str, ArrayLike],
    valueList: ArrayLike,
    xLogScale: bool = False,
    yLogScale: bool = False,
) -> list[list[Any]]:
    """The values against each parameter, coloured by their order. Returns [figures, axes]."""
    all_axes = []
    for name, tried in parameterList.items():
        figure, axes = pyplot().subplots(layout="tight")
        axes.scatter(tried, valueList, c=np.arange(len(valueList)), marker=".")
        axes.set(xlabel=name, ylabel="value")
        _set_scales(axes, xLogScale, yLogScale)
        axes.grid(True)
        show(figure)
        all_axes.append(axes)
    return [[axes.figure for axes in all_axes], all_axes]


def PlotSensitivityResults(
    valRef: ArrayLike,
    valuesSorted: Mapping[str, ArrayLike],
    sensitivity: ArrayLike,
    fVar: ArrayLike = None,
    strYAxis: Sequence[str] | None = None,
) -> list[Any]:
    """A row of plots for each result of `ComputeSensitivities`, and a column for each parameter.

    `fVar` has the parameters' relative steps. Returns [figure, axes].
    """
    reference = np.ravel(valRef)
    steps = np.broadcast_to(1e-3 if fVar is None else fVar, len(valuesSorted))
    figure, grid = pyplot().subplots(len(reference), len(steps), squeeze=False, layout="tight")
    for column, (name, results) in enumerate(valuesSorted.items()):
        each_way = len(results) // 2
        offsets = [k for k in range(-each_way, each_way + 1) if k != 0] or [1]
        percent = 100 * steps[column] * np.array(offsets)
        for row, axes in enumerate(grid[:, column]):
            slope = f"sensitivity {sensitivity[column][row]:.3g}"
            axes.plot(percent, np.asarray(results)[:, row], "o", label=slope)
            axes.plot(0, reference[row], "kx")
            axes.set(xlabel=f"change of {name} (%)", ylabel=strYAxis[row] if strYAxis else "")
            axes.grid(True)
            axes.legend()
    show(figure)
    return [figure, grid]
