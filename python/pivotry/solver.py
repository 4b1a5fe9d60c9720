"""Static and dynamic solves, and linear analysis. They are also methods of a system."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pivotry._settings import SimulationSettings
from pivotry._settings.groups import store_of
from pivotry._system.kinds.fields import refusal
from pivotry._system.linear import (
    ComputeLinearizedSystem,
    ComputeODE2Eigenvalues,
    ComputeSystemDegreeOfFreedom,
)
from pivotry._system.solver_objects import (
    IMPLICIT_TYPES,
    MainSolverExplicit,
    MainSolverImplicitSecondOrder,
    MainSolverStatic,
)
from pivotry.enums import DynamicSolverType

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

__all__ = [
    "ComputeLinearizedSystem",
    "ComputeODE2Eigenvalues",
    "ComputeSystemDegreeOfFreedom",
    "SolveDynamic",
    "SolveStatic",
    "SolverSuccess",
]


def _settings_for(mbs: MainSystem, given: Any) -> SimulationSettings:
    if given is None:
        has_own = mbs.follows_model and mbs.session.draft.edit.result().settings("solver")
        return mbs.GetSimulationSettings() if has_own else SimulationSettings()
    if not isinstance(given, SimulationSettings):
        raise refusal("simulationSettings", given, "a SimulationSettings()")
    return given


def SolveDynamic(
    mbs: MainSystem,
    simulationSettings: Any = None,
    solverType: DynamicSolverType | None = None,
    updateInitialValues: bool = False,
    storeSolver: bool = True,
    showHints: bool = False,
    showCausingItems: bool = True,
    autoAssemble: bool = True,
) -> bool:
    """Integrates from the initial state, and raises SolverError if it cannot.

    With `updateInitialValues`, the next solve goes on from where this one ends.
    """
    settings = _settings_for(mbs, simulationSettings)
    method = solverType or store_of(settings).get("timeIntegration.solverType")
    is_implicit = method in IMPLICIT_TYPES
    solver = MainSolverImplicitSecondOrder() if is_implicit else MainSolverExplicit()
    if storeSolver:
        mbs.sys |= {"dynamicSolver": solver, "simulationSettings": settings}
    solver.solve(mbs, settings, solverType)
    if updateInitialValues:
        mbs.session.adopt_as_initial()
    return True


def SolveStatic(
    mbs: MainSystem,
    simulationSettings: Any = None,
    updateInitialValues: bool = False,
    storeSolver: bool = True,
    showHints: bool = False,
    showCausingItems: bool = True,
    autoAssemble: bool = True,
) -> bool:
    """Finds an equilibrium near the initial state, and raises SolverError if it cannot."""
    settings = _settings_for(mbs, simulationSettings)
    solver = MainSolverStatic()
    if storeSolver:
        mbs.sys |= {"staticSolver": solver, "simulationSettings": settings}
    solver.solve(mbs, settings, None)
    if updateInitialValues:
        mbs.session.adopt_as_initial()
    return True


def SolverSuccess(solverStructure: Any) -> list[Any]:
    """[whether its last solve succeeded, why not]"""
    return [solverStructure.output.finishedSuccessfully, solverStructure.GetErrorString()]
