"""Searching a box of parameters for the smallest value of a function."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pivotry._arrays import Array, ArrayLike, is_given, shaped
from pivotry._processing.evaluation import Evaluator, Function
from pivotry._processing.results_file import ResultsFile
from pivotry.errors import ModelError


class _Individual(NamedTuple):
    genes: Array
    value: Any


def _bounds(parameters: Mapping[str, Any]) -> tuple[Array, Array]:
    ranges = [shaped(limits, (2,), f"The range of {name!r}") for name, limits in parameters.items()]
    lower, upper = np.transpose(ranges)
    if np.any(lower > upper):
        raise ModelError(f"Every range must be (lower, upper), unlike in {parameters!r}.")
    return lower, upper


def _named(parameters: Mapping[str, Any], genes: Array) -> dict[str, float]:
    return dict(zip(parameters, genes.tolist(), strict=True))


def _rank(individual: _Individual) -> float:
    """The value to minimise. A run that gives NaN comes last."""
    size = individual.value if np.ndim(individual.value) == 0 else np.linalg.norm(individual.value)
    return np.inf if np.isnan(size) else float(size)


@dataclass
class _Breeder:
    """Selection, crossover and mutation.

    They draw from NumPy's global generator in Exudyn's order. Without crossover, a seed therefore
    gives the same run there and here.
    """

    lower: Array
    upper: Array
    crossover_probability: float
    crossover_amount: float
    is_normal: bool

    def survivors(self, pool: list[_Individual], count: int, distance: float) -> list[_Individual]:
        """The best individuals that keep a distance, relative to the box, from each other."""
        width = np.where(self.upper > self.lower, self.upper - self.lower, 1)
        chosen: list[_Individual] = []
        for candidate in sorted(pool, key=_rank):
            gaps = (np.abs(candidate.genes - other.genes) / width for other in chosen)
            if all(np.sqrt(np.mean(gap**2)) >= distance for gap in gaps):
                chosen.append(candidate)
            if len(chosen) == count:
                break
        return chosen

    def children(self, parents: list[Array], count: int, spread: float) -> list[Array]:
        """A generation, each within `spread` times the box of its parent."""
        reach = spread * (self.upper - self.lower) / 2
        children: list[Array] = []
        while len(children) < count:
            for parent in parents:
                crosses = self.crossover_probability > 0 and (
                    np.random.random() < self.crossover_probability
                )
                origins = self._crossed(parents) if crosses else [parent]
                children += [self._mutated(origin, reach) for origin in origins]
        return children[:count]

    def _crossed(self, parents: list[Array]) -> list[Array]:
        mother, father = (parents[np.random.randint(len(parents))] for _ in range(2))
        swapped = np.random.random(len(mother)) < self.crossover_amount
        return [np.where(swapped, father, mother), np.where(swapped, mother, father)]

    def _mutated(self, genes: Array, reach: Array) -> Array:
        low, high = np.maximum(genes - reach, self.lower), np.minimum(genes + reach, self.upper)
        if not self.is_normal:
            return np.random.uniform(low, high)
        child = np.full(len(genes), np.nan)
        for i in range(len(genes)):
            while not self.lower[i] <= child[i] <= self.upper[i]:
                child[i] = np.random.normal((low[i] + high[i]) / 2, (high[i] - low[i]) / 2)
        return child


def GeneticOptimization(
    objectiveFunction: Function,
    parameters: Mapping[str, Any],
    populationSize: int = 100,
    numberOfGenerations: int = 10,
    elitistRatio: float = 0.1,
    crossoverProbability: float = 0.25,
    crossoverAmount: float = 0.5,
    rangeReductionFactor: float = 0.7,
    distanceFactor: float = 0.1,
    childDistribution: str = "uniform",
    distanceFactorGenerations: int = -1,
    debugMode: bool = False,
    addComputationIndex: bool = False,
    useMultiProcessing: bool = False,
    showProgress: bool = True,
    clusterHostNames: Sequence[str] = (),
    parameterFunctionData: Mapping[str, Any] | None = None,
    **kwargs: Any,
) -> list[Any]:
    """Breeds parameters, each given as (lower, upper), in ever smaller steps from the best.

    It also takes initialPopulationSize, randomizerInitialization, numberOfThreads and resultsFile.
    Returns [best parameters, best value, {name: all values tried}, all the function's values].
    """
    elite = int(elitistRatio * populationSize)
    if elite < 1 or numberOfGenerations < 1:
        raise ModelError("elitistRatio * populationSize and numberOfGenerations must be 1 or more.")
    if childDistribution not in ("uniform", "normal"):
        raise ModelError(f'childDistribution is "uniform" or "normal", not {childDistribution!r}.')
    lower, upper = _bounds(parameters)
    breeder = _Breeder(
        lower, upper, crossoverProbability, crossoverAmount, childDistribution == "normal"
    )
    evaluate = Evaluator(
        objectiveFunction,
        ResultsFile(kwargs.get("resultsFile", ""), "genetic optimization", parameters),
        parallel=useMultiProcessing,
        workers=kwargs.get("numberOfThreads"),
        show_progress=showProgress,
        add_index=addComputationIndex,
        function_data=parameterFunctionData,
    )
    if "randomizerInitialization" in kwargs:
        np.random.seed(kwargs["randomizerInitialization"])

    first_size = kwargs.get("initialPopulationSize", populationSize)
    population = [np.random.uniform(lower, upper) for _ in range(first_size)]
    history: list[_Individual] = []
    survivors: list[_Individual] = []
    for generation in range(numberOfGenerations):
        if generation > 0:
            parents = [survivor.genes for survivor in survivors]
            population = breeder.children(parents, populationSize, rangeReductionFactor**generation)
        values = evaluate([_named(parameters, genes) for genes in population])
        newcomers = list(map(_Individual, population, values))
        history += newcomers
        keeps_distance = distanceFactorGenerations < 0 or generation < distanceFactorGenerations
        distance = distanceFactor if keeps_distance else 0
        survivors = breeder.survivors(survivors + newcomers, elite, distance)

    best = min(history, key=_rank)
    tried = dict(zip(parameters, np.transpose([each.genes for each in history]), strict=True))
    return [_named(parameters, best.genes), best.value, tried, [each.value for each in history]]


def Minimize(
    objectiveFunction: Function,
    parameters: Mapping[str, Any],
    initialGuess: ArrayLike = (),
    method: str = "Nelder-Mead",
    tol: float = 1e-4,
    options: Mapping[str, Any] | None = None,
    enforceBounds: bool = True,
    debugMode: bool = False,
    showProgress: bool = True,
    addComputationIndex: bool = False,
    storeFunctionValues: bool = True,
    **kwargs: Any,
) -> list[Any]:
    """SciPy's `minimize`, with the arguments and results of `GeneticOptimization`.

    It starts at the middle of the ranges by default. The history has each iteration and the end.
    """
    from scipy.optimize import minimize

    lower, upper = _bounds(parameters)
    results = ResultsFile(kwargs.get("resultsFile", ""), f"optimization by {method}", parameters)
    index = {"computationIndex": 0} if addComputationIndex else {}
    known: dict[bytes, Any] = {}
    tried: dict[str, list[float]] = {name: [] for name in parameters}
    values = []

    def objective(point: Array) -> Any:
        if point.tobytes() not in known:
            known[point.tobytes()] = objectiveFunction(_named(parameters, point) | index)
        return known[point.tobytes()]

    def record(point: Array, *_: Any) -> None:
        named = _named(parameters, point)
        for name, value in named.items():
            tried[name].append(value)
        if storeFunctionValues:
            values.append(objective(point))
            results.add(named, values[-1])

    is_bounded = enforceBounds or kwargs.get("useScipyBounds", False)
    optimum = minimize(
        objective,
        initialGuess if is_given(initialGuess) else (lower + upper) / 2,
        method=method,
        tol=tol,
        bounds=list(zip(lower, upper, strict=True)) if is_bounded else None,
        options=dict(options or {}),
        callback=record,
    )
    record(optimum.x)
    if showProgress or debugMode:
        print(f"Minimize reached {optimum.fun} in {len(known)} evaluations. {optimum.message}")
    return [_named(parameters, optimum.x), optimum.fun, tried, values]
