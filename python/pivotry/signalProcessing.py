"""Smoothing, differentiating, transforming and interpolating sampled signals."""

import warnings

import numpy as np

import pivotry as exudyn  # noqa: F401
from pivotry._arrays import Array, ArrayLike, is_given
from pivotry._tools.predicates import IsListOrArray  # noqa: F401
from pivotry.errors import ModelError, PivotryWarning


def _differences(values: Array, step: float, derivative: int, central: bool) -> Array:
    if derivative == 0:
        return values.copy()
    if derivative == 2:
        return np.pad(np.diff(values, 2), 1, mode="edge") / step**2
    if derivative != 1:
        raise ModelError("A derivative above the second needs a filterWindow.")
    # As in Exudyn, the signal counts as constant beyond its ends.
    slopes = np.pad(np.diff(values), 1) / step
    return (slopes[:-1] + slopes[1:]) / 2 if central else slopes[1:]


def FilterSignal(
    signal: ArrayLike,
    samplingRate: float = -1,
    filterWindow: int = 5,
    polyOrder: int = 3,
    derivative: int = 0,
    centralDifferentiate: bool = True,
) -> Array:
    """The signal or a derivative, through a Savitzky-Golay filter unless filterWindow is 0.

    `samplingRate` is the time between two samples.
    """
    values = np.asarray(signal, dtype=float)
    if derivative > 0 and samplingRate <= 0:
        raise ModelError("A derivative needs the samplingRate: the time between two samples.")
    if filterWindow == 0:
        return _differences(values, samplingRate, derivative, centralDifferentiate)
    from scipy.signal import savgol_filter

    return savgol_filter(values, filterWindow, polyOrder, deriv=derivative, delta=abs(samplingRate))


def FilterSensorOutput(
    signal: ArrayLike,
    filterWindow: int = 5,
    polyOrder: int = 3,
    derivative: int = 0,
    centralDifferentiate: bool = True,
) -> Array:
    """`FilterSignal` for each column of a sensor's data after the first, which is the time."""
    time, *columns = np.asarray(signal, dtype=float).T
    step = time[1] - time[0]
    filtered = [
        FilterSignal(column, step, filterWindow, polyOrder, derivative, centralDifferentiate)
        for column in columns
    ]
    return np.column_stack([time, *filtered])


def ComputeFFT(time: ArrayLike, data: ArrayLike) -> list[Array]:
    """[frequency, amplitude, phase] of evenly spaced samples. At 0 Hz it gives twice the mean."""
    spectrum = np.fft.rfft(data)
    frequency = np.fft.rfftfreq(len(data), (time[-1] - time[0]) / (len(time) - 1))
    return [frequency, 2 * np.abs(spectrum) / len(data), np.angle(spectrum)]


def _column(table: ArrayLike, index: int, name: str) -> Array:
    array = np.asarray(table)
    if array.ndim == 1:
        return array
    if index < 0:
        raise ModelError(f"{name} has several columns, so {name}Index must choose one.")
    return array[:, index]


def GetInterpolatedSignalValue(
    time: float,
    dataArray: ArrayLike,
    timeArray: ArrayLike = (),
    dataArrayIndex: int = -1,
    timeArrayIndex: int = -1,
    rangeWarning: bool = True,
    tolerance: float = 1e-6,
) -> float:
    """Interpolates linearly. Without a timeArray, the times are a column of dataArray."""
    values = _column(dataArray, dataArrayIndex, "dataArray")
    times = _column(timeArray if is_given(timeArray) else dataArray, timeArrayIndex, "timeArray")
    if rangeWarning and not times[0] - tolerance <= time <= times[-1] + tolerance:
        warnings.warn("A time is outside the signal: using its end.", PivotryWarning, stacklevel=2)
    # User functions call this at every step, so only the two neighbours go to NumPy.
    after = min(max(int(np.searchsorted(times, time)), 1), len(times) - 1)
    near = slice(after - 1, after + 1)
    return float(np.interp(time, times[near], values[near]))
