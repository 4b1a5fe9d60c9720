"""Translates between Exudyn's simulation settings and the engine's."""

import warnings
from typing import Any

from pivotry._settings.groups import SimulationSettings, store_of
from pivotry._settings.store import Store
from pivotry.enums import DynamicSolverType
from pivotry.errors import ArgumentError, NotSupportedError, PivotryWarning

_METHOD = "timeIntegration.method"
_STEP = "timeIntegration.stepSize"
_LONGEST_STEP = "timeIntegration.maximumStepSize"
_END = "timeIntegration.endTime"
_START = "timeIntegration.startTime"
_STEP_COUNT = "timeIntegration.numberOfSteps"
_SOLVER_TYPE = "timeIntegration.solverType"
_IS_AUTOMATIC = "timeIntegration.automaticStepSize"
_USES_NEWMARK = "timeIntegration.generalizedAlpha.useNewmark"

# Dormand-Prince stands in for the types that are not listed.
_METHODS = {
    DynamicSolverType.GeneralizedAlpha: "generalizedAlpha",
    DynamicSolverType.TrapezoidalIndex2: "trapezoidal",
    DynamicSolverType.ExplicitEuler: "explicitEuler",
    DynamicSolverType.ExplicitMidpoint: "explicitMidpoint",
    DynamicSolverType.RK33: "rungeKutta3",
    DynamicSolverType.RK44: "rungeKutta4",
    DynamicSolverType.DOPRI5: "dormandPrince",
}
_ADAPTIVE_TYPES = (DynamicSolverType.DOPRI5, DynamicSolverType.ODE23)
_FIXED_STEP_METHODS = ("explicitEuler", "explicitMidpoint", "rungeKutta3", "rungeKutta4")

# Engine settings that a script sets under the same name, or under one that is an alias of it.
_COPIED = (
    _END,
    "timeIntegration.simulateInRealtime",
    "timeIntegration.realtimeFactor",
    "timeIntegration.generalizedAlpha.spectralRadius",
    "solutionSettings.sensorsWritePeriod",
    "staticSolver.numberOfLoadSteps",
    "staticSolver.loadStepStart",
    "staticSolver.loadStepDuration",
    "staticSolver.useLoadFactor",
    "staticSolver.loadStepGeometric",
    "staticSolver.loadStepGeometricRange",
    "staticSolver.adaptiveStep",
    "staticSolver.findStable",
    "parallel.numberOfThreads",
)

# Exudyn's Newton tolerances bound residual forces, and ours bound corrections of position. So a
# loose one would spoil the result, and one near round-off could never be met. A script that means
# ours says so by the names of SimulationStore.engine_names.
_CLAMPED: dict[str, tuple[float, float]] = {
    "timeIntegration.relativeTolerance": (1e-14, 0.1),
    "timeIntegration.absoluteTolerance": (0.0, float("inf")),
    "timeIntegration.newton.relativeTolerance": (1e-12, 1e-6),
    "timeIntegration.newton.absoluteTolerance": (1e-14, 1e-8),
    "timeIntegration.newton.maxIterations": (25, 1000),
    "staticSolver.newton.relativeTolerance": (1e-12, 1e-6),
    "staticSolver.newton.maxIterations": (25, 10000),
}

# Engine settings that follow from others, and the settings by which a script changes them.
_SOURCES = {
    _METHOD: (_SOLVER_TYPE, _USES_NEWMARK),
    _STEP: (_STEP_COUNT, _IS_AUTOMATIC),
    _LONGEST_STEP: (_STEP_COUNT,),
}


def solver_assignments(
    settings: SimulationSettings, solver_type: DynamicSolverType | None = None
) -> dict[str, Any]:
    """The engine settings that give this run. `solver_type` overrides that of the settings."""
    store = store_of(settings, SimulationSettings)
    if solver_type is not None:
        if not isinstance(solver_type, DynamicSolverType):
            raise ArgumentError(f"solverType must be a DynamicSolverType, not {solver_type!r}.")
        store = store.copy()
        store.set(_SOLVER_TYPE, solver_type)
    _refuse_unsupported(store)

    result = _translated(store)
    if store.loaded is not None:
        changed = {name: value for name, value in result.items() if _is_changed(store, name)}
        result = store.loaded | changed
    for name, value in store.own_assigned().items():
        if store.is_assigned_last(name, _SOURCES.get(name, ())):
            result[store.engine_names.get(name, name)] = value
    inherits_automatic_step = _is_automatic(result.get(_STEP)) and _STEP not in store.assigned
    if inherits_automatic_step and result.get(_METHOD) in _FIXED_STEP_METHODS:
        result[_STEP] = _step_size(store)
    return result


def settings_from(values: dict[str, Any]) -> SimulationSettings:
    """Settings that read as a model's own, and leave each as it is until the script sets it."""
    settings = SimulationSettings()
    store = store_of(settings, SimulationSettings)
    store.loaded = dict(values)
    store.defaults["solution.file.write"] = False  # A model's file does not ask for one.
    for name, value in values.items():
        store.defaults[store.schema.present_name(name)] = value
    for name, in_engine in store.engine_names.items():
        if in_engine in values:
            store.defaults[name] = values[in_engine]

    for solver_type, method in _METHODS.items():
        if values.get(_METHOD) == method:
            store.defaults[_SOLVER_TYPE] = solver_type
    is_automatic = _is_automatic(values.get(_STEP, "auto"))
    store.defaults[_IS_AUTOMATIC] = is_automatic
    step, end = values.get(_LONGEST_STEP if is_automatic else _STEP), values.get(_END)
    if isinstance(step, int | float) and isinstance(end, int | float):
        store.defaults[_STEP_COUNT] = float(max(round(end / step), 1))
    return settings


def _is_automatic(step: Any) -> bool:
    return step in ("auto", -1)


def _is_changed(store: Store, name: str) -> bool:
    sources = _SOURCES.get(name, (store.schema.present_name(name),))
    return any(source in store.assigned for source in sources)


def _translated(store: Store) -> dict[str, Any]:
    result = {name: store.get(name) for name in _COPIED}
    for name, (lowest, highest) in _CLAMPED.items():
        value = store.get(name)
        result[name] = value if isinstance(value, str) else min(max(value, lowest), highest)
    is_adaptive = store.get(_SOLVER_TYPE) in _ADAPTIVE_TYPES and store.get(_IS_AUTOMATIC)
    result[_METHOD] = _method(store)
    result[_LONGEST_STEP] = _step_size(store)
    result[_STEP] = "auto" if is_adaptive else result[_LONGEST_STEP]
    return result


def _method(store: Store) -> str:
    solver_type = store.get(_SOLVER_TYPE)
    if solver_type != DynamicSolverType.GeneralizedAlpha or not store.get(_USES_NEWMARK):
        return _METHODS.get(solver_type, "dormandPrince")
    beta = store.get("timeIntegration.generalizedAlpha.newmarkBeta")
    gamma = store.get("timeIntegration.generalizedAlpha.newmarkGamma")
    if (beta, gamma) != (0.25, 0.5):
        warnings.warn(
            f"newmarkBeta = {beta} and newmarkGamma = {gamma} are replaced by the trapezoidal "
            "rule's 0.25 and 0.5. For numerical damping, use spectralRadius without useNewmark.",
            PivotryWarning,
            stacklevel=2,
        )
    return "trapezoidal"


def _step_size(store: Store) -> float | str:
    start, end, count = store.get(_START), store.get(_END), store.get(_STEP_COUNT)
    if isinstance(end, str):
        return f"(({end}) - {start!r}) / {count!r}"
    # A run that ends where it starts takes no step, so that any size will do.
    return float((end - start if end > start else 1.0) / count)


def _refuse_unsupported(store: Store) -> None:
    if store.get("solution.restart.continueIfAvailable"):
        raise NotSupportedError(
            "Going on from a restart file (solution.restart.continueIfAvailable)",
            "Set the initial state through systemData instead.",
        )
    if not store.get("staticSolver.newton.active"):
        raise NotSupportedError(
            "Linear statics (staticSolver.newton.active = False)",
            "Leave it on: a linear model has the same solution either way.",
        )
