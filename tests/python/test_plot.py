"""What the plotting functions draw, read back from their figures."""

from unittest.mock import Mock

import matplotlib
import numpy as np
import pytest
from numpy.testing import assert_allclose

from pivotry import plot, processing
from pivotry.enums import OutputVariableType
from pivotry.errors import ModelError

DATA = np.array([[0.0, 3, 4, 0], [1, 6, 8, 0]])


@pytest.fixture(autouse=True)
def without_windows():
    matplotlib.use("agg")
    yield
    plot.PlotSensor(None, closeAll=True)


@pytest.fixture
def mbs():
    system = Mock()
    system.GetSensor.return_value = {
        "name": "tip",
        "sensorType": "Body",
        "outputVariableType": OutputVariableType.Position,
        "storeInternal": True,
        "writeToFile": False,
    }
    system.GetSensorStoredData.return_value = DATA
    return system


def test_components_with_offsets_and_factors(mbs):
    axes = plot.PlotSensor(mbs, 0, [1, plot.componentNorm], offsets=[1, 0], factors=2)[2]
    assert_allclose([line.get_ydata() for line in axes.lines], [[10, 18], [10, 20]])
    assert [line.get_label() for line in axes.lines] == ["tip, PositionY", "tip, PositionNorm"]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("time (s)", "Position")


def test_a_file_and_an_array_against_a_component(tmp_path):
    path, picture = tmp_path / "force.txt", tmp_path / "pictures" / "force.svg"
    np.savetxt(path, DATA, delimiter=",", header="sensor output file\nOutputVariableType = Force")
    axes = plot.PlotSensor(
        None,
        [str(path), DATA],
        1,
        componentsX=0,
        offsets=[0, DATA],
        fileName=str(picture),
        markerStyles=["o ", "x"],
        markerDensity=5,
        logScaleY=True,
    )[2]
    assert_allclose([line.get_xydata() for line in axes.lines], [DATA[:, 1:3], 2 * DATA[:, 1:3]])
    assert axes.lines[0].get_label() == "force, ForceY"
    assert "<svg" in picture.read_text()


def test_subplots_share_a_figure_and_defaults_last(mbs, monkeypatch):
    monkeypatch.setattr(plot.PlotSensorDefaults(), "xLabel", "t")
    figure = plot.PlotSensor(mbs, 0, subPlot=[2, 1, 1], sizeInches=[3, 2])[1]
    plot.PlotSensor(mbs, 0, subPlot=[2, 1, 2], newFigure=False, xLabel="s")
    assert [axes.get_xlabel() for axes in figure.axes] == ["t", "s"]
    assert_allclose(figure.get_size_inches(), [6, 2])


def test_errors_name_the_sensor(mbs):
    with pytest.raises(ModelError, match="tip has 3 components"):
        plot.PlotSensor(mbs, 0, 3)
    mbs.GetSensor.return_value["storeInternal"] = False
    with pytest.raises(ModelError, match=r"tip .* storeInternal=True"):
        plot.PlotSensor(mbs, 0)


def test_a_spectrum_is_cut_to_its_range():
    plt = plot.PlotFFT([1, 2, 3, 4], [5, 6, 7, 8], freqStart=2, freqEnd=3)
    assert_allclose(plt.gca().lines[0].get_xydata(), [[2, 6], [3, 7]])


def test_figures_of_studies():
    _, (axes,) = processing.PlotOptimizationResults2D({"a": [1, 2]}, [3, 4])
    assert_allclose(axes.collections[0].get_offsets(), [[1, 3], [2, 4]])
    _, grid = processing.PlotSensitivityResults([5], {"a": [[4], [6]]}, [[1]], fVar=[0.1])
    assert_allclose(grid[0, 0].lines[0].get_xydata(), [[-10, 4], [10, 6]])
