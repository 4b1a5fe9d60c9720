"""Calling a script's function for many sets of parameters, in turn or in worker processes."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pivotry._processing.results_file import ResultsFile

ParameterSet = dict[str, Any]
Function = Callable[[ParameterSet], Any]


@dataclass
class Evaluator:
    """The function of a study, and how to call it."""

    function: Function
    results: ResultsFile
    parallel: bool = False
    workers: int | None = None
    show_progress: bool = False
    add_index: bool = False
    function_data: Mapping[str, Any] | None = None

    def arguments(self, parameters: ParameterSet, index: int) -> ParameterSet:
        """What the function receives for the set with this number."""
        arguments = dict(parameters)
        if self.add_index:
            arguments["computationIndex"] = index
        if self.function_data:
            arguments["functionData"] = self.function_data
        return arguments

    def __call__(self, sets: Sequence[ParameterSet]) -> list[Any]:
        """The function's values, in the order of the sets."""
        arguments = [self.arguments(parameters, index) for index, parameters in enumerate(sets)]
        values = []
        for parameters, value in zip(sets, self._values(arguments), strict=True):
            values.append(value)
            self.results.add(parameters, value)
            if self.show_progress and sys.stdout.isatty():
                end = "\n" if len(values) == len(sets) else ""
                print(f"\rEvaluated {len(values)} of {len(sets)}", end=end, flush=True)
        return values

    def _values(self, arguments: Iterable[ParameterSet]) -> Iterator[Any]:
        if not self.parallel:
            yield from map(self.function, arguments)
            return
        from concurrent.futures import ProcessPoolExecutor

        # Unlike multiprocessing.Pool, this reports a worker that dies and does not wait for it.
        with ProcessPoolExecutor(self.workers) as pool:
            yield from pool.map(self.function, arguments)


def ProcessParameterList(
    parameterFunction: Function,
    parameterList: Sequence[ParameterSet],
    useMultiProcessing: bool,
    clusterHostNames: Sequence[str] = (),
    **kwargs: Any,
) -> list[Any]:
    """The function's value for each set. Work meant for a cluster or MPI runs on this machine."""
    columns = {
        name: [each[name] for each in parameterList] for name in next(iter(parameterList), {})
    }
    evaluate = Evaluator(
        parameterFunction,
        ResultsFile(kwargs.get("resultsFile", ""), "parameter variation", columns),
        parallel=useMultiProcessing,
        workers=kwargs.get("numberOfThreads"),
        show_progress=kwargs.get("showProgress", False),
    )
    return evaluate(parameterList)
