import copy
import pickle

import numpy as np
import pytest

from pivotry._settings import (
    SimulationSettings,
    VisualizationSettings,
    settings_from,
    solver_assignments,
    view_assignments,
    view_from,
)
from pivotry._settings.engine_rows import engine_rows
from pivotry.enums import DynamicSolverType
from pivotry.errors import ModelError, NotSupportedError, PivotryWarning

METHOD = "timeIntegration.method"
STEP = "timeIntegration.stepSize"
LOADED = {
    "timeIntegration.endTime": 10.0,
    METHOD: "auto",
    STEP: "auto",
    "timeIntegration.maximumStepSize": 0.01,
    "timeIntegration.newton.relativeTolerance": 1e-3,
    "timeIntegration.generalizedAlpha.spectralRadius": "rho / 2",
    "staticSolver.findStable": True,
}


def test_old_and_new_spellings_share_a_value():
    settings = SimulationSettings()
    settings.solutionSettings.sensorsWritePeriod = 0.25
    settings.staticSolver.newton.residualMode = 1
    assert settings.solution.sensors.writePeriod == 0.25
    assert settings.staticSolver.newton.newtonResidualMode == 1
    assert settings.timeIntegration.newton.newtonResidualMode == 0


def test_every_old_name_leads_to_a_setting():
    for settings in SimulationSettings(), VisualizationSettings():
        schema = settings._store.schema
        assert set(schema.aliases.values()) <= set(schema.fields)


def test_the_old_spelling_brings_the_old_solution_file():
    settings = SimulationSettings()
    assert settings.solution.file.name == "solution/coordinatesSolution"
    settings.solutionSettings.solutionWritePeriod = 0.1
    assert settings.solution.file.name == "coordinatesSolution"
    settings.solution.file.name = "mine.txt"
    assert settings.solutionSettings.coordinatesSolutionFileName == "mine.txt"


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda settings: pickle.loads(pickle.dumps(settings))]
)
def test_a_copy_has_values_of_its_own(clone):
    settings = SimulationSettings()
    settings.timeIntegration.endTime = 3
    other = clone(settings)
    assert type(other) is SimulationSettings
    assert other.timeIntegration.endTime == 3
    other.timeIntegration.endTime = 4
    assert settings.timeIntegration.endTime == 3


def test_a_dictionary_sets_only_what_differs_and_all_or_nothing():
    view = VisualizationSettings()
    values = view.GetDictionary()
    values["loads"]["show"] = False
    view.SetDictionary(values)
    assert view_assignments(view) == {"loads.show": False}
    with pytest.raises(ModelError):
        view.loads.SetDictionary({"show": True, "defaultSize": 0})
    assert "loads.show = False" in repr(view)


def test_a_mistyped_name_gets_a_suggestion():
    settings = SimulationSettings()
    with pytest.raises(AttributeError, match=r"Did you mean timeIntegration\.endTime"):
        settings.timeIntegration.endtime = 2
    with pytest.raises(AttributeError, match=r"Did you mean timeIntegration\.numberOfSteps"):
        settings.numberOfSteps = 2


@pytest.mark.parametrize(
    ("group", "name", "value"),
    [
        ("loads", "defaultSize", 0),
        ("loads", "defaultSize", -2),
        ("loads", "defaultColor", [1, 0, 0]),
        ("loads", "show", "yes"),
        ("general", "axesTiling", 2),
        ("general", "axesTiling", 4.5),
        ("general", "upAxis", "x"),
        ("openGL", "initialMaxSceneSize", 0),
        ("contour", "outputVariable", 1),
    ],
)
def test_a_bad_value_is_refused_by_name(group, name, value):
    with pytest.raises(ModelError, match=name):
        setattr(getattr(VisualizationSettings(), group), name, value)


def test_the_default_run_is_exudyns():
    values = solver_assignments(SimulationSettings())
    assert values[METHOD] == "generalizedAlpha"
    assert values[STEP] == 0.01
    assert values["timeIntegration.generalizedAlpha.spectralRadius"] == 0.9
    assert values["staticSolver.findStable"] is False
    assert set(values) <= set(engine_rows(("solver",)))


@pytest.mark.parametrize(
    ("solver_type", "method", "step"),
    [
        ("TrapezoidalIndex2", "trapezoidal", 0.25),
        ("RK44", "rungeKutta4", 0.25),
        ("RK67", "dormandPrince", 0.25),
        ("ODE23", "dormandPrince", "auto"),
    ],
)
def test_solver_types(solver_type, method, step):
    settings = SimulationSettings()
    settings.timeIntegration.startTime = 1
    settings.timeIntegration.endTime = 3
    settings.timeIntegration.numberOfSteps = np.int64(8)
    values = solver_assignments(settings, DynamicSolverType[solver_type])
    assert (values[METHOD], values[STEP]) == (method, step)
    assert values["timeIntegration.maximumStepSize"] == 0.25
    assert settings.timeIntegration.solverType == DynamicSolverType.GeneralizedAlpha


def test_loose_newton_settings_are_tightened():
    settings = SimulationSettings()
    settings.timeIntegration.newton.absoluteTolerance = 1
    settings.timeIntegration.newton.maxIterations = 3
    values = solver_assignments(settings)
    assert values["timeIntegration.newton.absoluteTolerance"] == 1e-8
    assert values["timeIntegration.newton.maxIterations"] == 25


@pytest.mark.parametrize(
    ("solver", "kind"),
    [
        ("timeIntegration", "relative"),
        ("timeIntegration", "absolute"),
        ("staticSolver", "relative"),
    ],
)
def test_a_newton_tolerance_by_its_own_name_is_taken_as_it_is(solver, kind):
    settings = SimulationSettings()
    newton = getattr(settings, solver).newton
    setattr(newton, f"{kind}Correction", 0.01)
    setattr(newton, f"{kind}Tolerance", 1e-9)
    values = solver_assignments(copy.copy(settings))
    assert values[f"{solver}.newton.{kind}Tolerance"] == 0.01
    assert f"{solver}.newton.{kind}Correction" not in values
    with pytest.raises(TypeError, match=f"{solver}.newton.{kind}Correction"):
        setattr(newton, f"{kind}Correction", [1])


def test_a_loaded_newton_tolerance_reads_by_its_own_name():
    settings = settings_from(LOADED)
    assert settings.timeIntegration.newton.relativeCorrection == 1e-3
    settings.timeIntegration.newton.relativeCorrection = 0.1
    assert solver_assignments(settings)["timeIntegration.newton.relativeTolerance"] == 0.1


def test_what_is_lacking_is_said():
    settings = SimulationSettings()
    settings.timeIntegration.generalizedAlpha.useNewmark = True
    settings.timeIntegration.generalizedAlpha.newmarkGamma = 0.6
    with pytest.warns(PivotryWarning, match="newmarkGamma"):
        assert solver_assignments(settings)[METHOD] == "trapezoidal"
    settings.solution.restart.continueIfAvailable = True
    with pytest.raises(NotSupportedError, match="restart"):
        solver_assignments(settings)


def test_of_two_ways_to_set_the_step_the_later_counts():
    settings = SimulationSettings()
    settings.timeIntegration.numberOfSteps = 10
    settings.timeIntegration.stepSize = "auto"
    assert solver_assignments(settings)[STEP] == "auto"
    settings.timeIntegration.numberOfSteps = 20
    assert solver_assignments(settings)[STEP] == 0.05


def test_a_loaded_model_keeps_its_settings_until_they_are_set():
    settings = settings_from(LOADED)
    assert solver_assignments(settings) == LOADED
    assert solver_assignments(settings, DynamicSolverType.RK44)[STEP] == 0.01
    settings.timeIntegration.endTime = 2
    assert solver_assignments(settings) == LOADED | {"timeIntegration.endTime": 2}
    settings.timeIntegration.numberOfSteps = 8
    assert solver_assignments(settings)[STEP] == 0.25


def test_the_view_gets_only_what_was_set_and_fits():
    view = VisualizationSettings()
    assert view_assignments(view) == {}
    view.loads.defaultSize = -1
    view.loads.drawAppliedValue = False
    view.grid.show = False
    view.openGL.lineWidth = 0.5
    view.openGL.initialMaxSceneSize = 4
    view.general.backgroundColor = np.array([0, 0, 0, 1])
    assert view_assignments(view) == {
        "loads.defaultSize": "auto",
        "loads.drawAppliedValue": False,
        "grid.show": False,
        "openGL.advanced.initialMaxSceneSize": 4,
        "general.backgroundColor": [0, 0, 0, 1],
        "general.backgroundColorBottom": [0, 0, 0, 1],
    }


def test_a_loaded_view_reads_as_the_model():
    view = view_from({"loads.defaultSize": "auto", "general.textSize": 20, "grid.show": False})
    assert view.loads.defaultSize == -1
    assert view.view0.window.globalFontSize == 20
    assert view.grid.show is False
    assert view_assignments(view) == {}


def test_zero_takes_a_function_away():
    interactive = VisualizationSettings().interactive
    interactive.keyPressUserFunction = print
    interactive.keyPressUserFunction = 0
    assert interactive.keyPressUserFunction is None
    with pytest.raises(ModelError, match="keyPressUserFunction"):
        interactive.keyPressUserFunction = 1
