"""Parameter studies and optimisers, on functions whose answers are known."""

import os

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pivotry import processing
from pivotry.errors import ModelError
from pivotry.plot import ParseOutputFileHeader

BOX = {"a": (0, 4), "b": (-1, 1)}


def bowl(p):
    return (p["a"] - 1) ** 2 + 3 * (p["b"] - 0.5) ** 2


def process_and_index(p):
    return os.getpid(), p["computationIndex"] + p["functionData"]["first"]


def test_a_variation_covers_the_grid_and_writes_it(tmp_path):
    path = tmp_path / "study" / "results.txt"
    grid = {"a": (1, 3, 2), "b": [0.5, 1.5]}
    tried, values = processing.ParameterVariation(bowl, grid, resultsFile=str(path))
    assert_allclose([tried["a"], tried["b"]], [[1, 1, 3, 3], [0.5, 1.5, 0.5, 1.5]])
    assert values == [0, 3, 4, 7]
    assert_allclose(np.loadtxt(path, delimiter=",")[:, 1:].T, [values, tried["a"], tried["b"]])
    header = ParseOutputFileHeader(path.read_text().splitlines())
    assert header["columns"] == ["globalIndex", "value", "a", "b"]
    assert header["variableRanges"] == list(grid.values())


def test_whole_steps_between_integers_stay_integers():
    assert processing.ParameterVariation(lambda p: type(p["n"]), {"n": (2, 6, 3)})[1] == [int] * 3
    values = processing.ParameterVariation(lambda p: p["n"], {"n": (1, 4, 3)}, useLogSpace=True)[1]
    assert values == pytest.approx([1, 2, 4])


def test_workers_give_their_results_in_order():
    _, values = processing.ParameterVariation(
        process_and_index,
        {"a": (0, 1, 5)},
        addComputationIndex=True,
        parameterFunctionData={"first": 10},
        useMultiProcessing=True,
        numberOfThreads=2,
    )
    processes, indices = zip(*values, strict=True)
    assert indices == (10, 11, 12, 13, 14)
    assert os.getpid() not in processes


@pytest.mark.parametrize("distribution", ["uniform", "normal"])
def test_breeding_finds_the_minimum_inside_the_box(distribution):
    best, value, tried, values = processing.GeneticOptimization(
        bowl, BOX, 40, 12, childDistribution=distribution, randomizerInitialization=1
    )
    assert best == pytest.approx({"a": 1, "b": 0.5}, abs=0.05)
    assert value == min(values) and len(values) == 40 * 12
    assert np.abs(tried["b"]).max() <= 1


def test_breeding_needs_a_survivor():
    with pytest.raises(ModelError, match="elitistRatio"):
        processing.GeneticOptimization(bowl, BOX, populationSize=5)


def test_minimize_stops_at_a_bound():
    best, value, _, _ = processing.Minimize(bowl, BOX | {"a": (2, 4)}, tol=1e-8, method="L-BFGS-B")
    assert best == pytest.approx({"a": 2, "b": 0.5}, abs=1e-4)
    assert value == pytest.approx(1)


def test_sensitivities_are_the_gradient():
    parameters = {"a": (3, 0.1, 2), "b": (2, 1e-7)}
    _, centre, results, slopes = processing.ComputeSensitivities(bowl, parameters)
    assert_allclose(centre, [10.75])
    assert results["a"].shape == (4, 1)
    assert_allclose(slopes, [[4], [9]], rtol=1e-6)


def test_the_reference_of_sensitivities_has_no_index():
    seen = []

    def note(parameters):
        seen.append(parameters)
        return parameters["a"]

    sets, *_ = processing.ComputeSensitivities(note, {"a": (2, 0.5, 1)}, addComputationIndex=True)
    expected = [{"a": 2}, {"a": 1, "computationIndex": 1}, {"a": 3, "computationIndex": 2}]
    assert seen == sets == expected
