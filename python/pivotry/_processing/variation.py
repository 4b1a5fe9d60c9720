"""Studies over a grid of parameters, and over one parameter at a time."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from pivotry._arrays import Array
from pivotry._processing.evaluation import Evaluator, Function
from pivotry._processing.results_file import ResultsFile
from pivotry.errors import ModelError

_DEFAULT_RELATIVE_STEP = 1e-3


def SingleIndex2SubIndices(i: int, subIndexRanges: Sequence[int]) -> list[int]:
    """The position of entry i in a grid of this size, whose last index runs fastest."""
    return [int(index) for index in np.unravel_index(i, subIndexRanges)]


def _grid_line(name: str, given: Any, logarithmic: bool) -> tuple[list[Any], Array]:
    """A parameter's values, as the function gets them and as the study returns them."""
    if isinstance(given, list | np.ndarray):
        return list(given), np.array(given)
    if not isinstance(given, tuple) or len(given) != 3:
        raise ModelError(f"{name!r} must be a list or (begin, end, count), but it is {given!r}.")
    begin, end, count = given
    values = np.geomspace(begin, end, count) if logarithmic else np.linspace(begin, end, count)
    has_integer_ends = all(isinstance(limit, int | np.integer) for limit in (begin, end))
    if has_integer_ends and not logarithmic and (end - begin) % max(count - 1, 1) == 0:
        return [round(value) for value in values.tolist()], values
    return values.tolist(), values


def ParameterVariation(
    parameterFunction: Function,
    parameters: Mapping[str, Any],
    useLogSpace: bool = False,
    debugMode: bool = False,
    addComputationIndex: bool = False,
    useMultiProcessing: bool = False,
    showProgress: bool = True,
    parameterFunctionData: Mapping[str, Any] | None = None,
    clusterHostNames: Sequence[str] = (),
    numberOfThreads: int | None = None,
    resultsFile: str = "",
    **kwargs: Any,
) -> list[Any]:
    """Evaluates every combination of parameters, each a list or a tuple (begin, end, count).

    Returns [{name: its value in each evaluation}, the function's values].
    """
    lines = {name: _grid_line(name, given, useLogSpace) for name, given in parameters.items()}
    grid = itertools.product(*(passed for passed, _ in lines.values()))
    sets = [dict(zip(lines, point, strict=True)) for point in grid]
    evaluate = Evaluator(
        parameterFunction,
        ResultsFile(resultsFile, "parameter variation", parameters),
        parallel=useMultiProcessing,
        workers=numberOfThreads,
        show_progress=showProgress,
        add_index=addComputationIndex,
        function_data=parameterFunctionData,
    )
    columns = {
        name: np.array([each[name] for each in sets], dtype=returned.dtype)
        for name, (_, returned) in lines.items()
    }
    if addComputationIndex:
        columns["computationIndex"] = np.arange(len(sets))
    return [columns, evaluate(sets)]


def _neighbours(name: str, given: Any) -> tuple[float, list[float]]:
    """The reference value of a parameter, and the values to try around it."""
    entries = list(given) if np.ndim(given) > 0 else [given]
    reference, step, count = entries + [_DEFAULT_RELATIVE_STEP, 0][len(entries) - 1 :]
    if reference * step == 0:
        raise ModelError(f"The steps of {name!r} are relative, so it and its step must not be 0.")
    offsets = [k for k in range(-count, count + 1) if k != 0] or [1]
    return reference, [reference * (1 + k * step) for k in offsets]


def ComputeSensitivities(
    parameterFunction: Function,
    parameters: Mapping[str, Any],
    scaledByReference: bool = False,
    debugMode: bool = False,
    addComputationIndex: bool = False,
    useMultiProcessing: bool = False,
    showProgress: bool = True,
    parameterFunctionData: Mapping[str, Any] | None = None,
    **kwargs: Any,
) -> list[Any]:
    """Varies one parameter at a time, each given as (value, relative step, steps each way).

    A plain number takes one forward step. Returns [the sets, the reference result,
    {name: results}, the derivatives from the nearest steps, with a row for each parameter].
    """
    reference, tried = {}, {}
    for name, given in parameters.items():
        reference[name], tried[name] = _neighbours(name, given)
    sets = [reference] + [reference | {name: value} for name in tried for value in tried[name]]
    if addComputationIndex:  # Scripts tell the reference run by its having no index.
        sets[1:] = [each | {"computationIndex": index} for index, each in enumerate(sets[1:], 1)]
    evaluate = Evaluator(
        parameterFunction,
        ResultsFile(kwargs.get("resultsFile", ""), "parameter variation", parameters),
        parallel=useMultiProcessing,
        workers=kwargs.get("numberOfThreads"),
        show_progress=showProgress,
        function_data=parameterFunctionData,
    )
    values = iter(evaluate(sets))
    centre = next(values)
    if np.ndim(centre) == 0:
        centre = np.array([centre], dtype=float)

    results, slopes = {}, []
    for name, points in tried.items():
        results[name] = np.array([np.ravel(next(values)) for _ in points], dtype=float)
        above = len(points) // 2
        if above == 0:
            slope = (results[name][0] - centre) / (points[0] - reference[name])
        else:
            rise = results[name][above] - results[name][above - 1]
            slope = rise / (points[above] - points[above - 1])
        slopes.append(slope * reference[name] if scaledByReference else slope)
    passed = [evaluate.arguments(each, index) for index, each in enumerate(sets)]
    return [passed, centre, results, np.array(slopes)]
