"""Exudyn's solver objects. They run whole solves and give matrices, but no parts of a step."""

from __future__ import annotations

import dataclasses
import sys
import time
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from pivotry._settings.groups import store_of
from pivotry._system import linear
from pivotry._system.entry import Array
from pivotry._system.solving import Solve
from pivotry.enums import DynamicSolverType
from pivotry.errors import ModelError, NotSupportedError, SolverError, UserFunctionError

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

IMPLICIT_TYPES = (DynamicSolverType.GeneralizedAlpha, DynamicSolverType.TrapezoidalIndex2)


@dataclasses.dataclass
class SolverOutputData:
    finishedSuccessfully: bool = False
    initializationSuccessful: bool = False
    simulationStoppedByUser: bool = False
    simulationStoppedByUserFunction: bool = False
    verboseMode: int = 0
    writeToSolutionFile: bool = False


class SolverIterationData:
    """It follows the run, so a step function can read it."""

    def __init__(self, mbs: MainSystem | None = None, settings: Any = None) -> None:
        self._mbs = mbs
        self.startTime = self.endTime = 0.0
        self.numberOfSteps = 0
        if settings is not None:
            values = store_of(settings)
            self.startTime = values.get("timeIntegration.startTime")
            self.endTime = values.get("timeIntegration.endTime")
            self.numberOfSteps = values.get("timeIntegration.numberOfSteps")

    @property
    def currentTime(self) -> float:
        return 0.0 if self._mbs is None else self._mbs.systemData.GetTime()

    @property
    def currentStepSize(self) -> float:
        """The planned one."""
        return (self.endTime - self.startTime) / max(self.numberOfSteps, 1)

    @property
    def currentStepIndex(self) -> int:
        return 0 if self._mbs is None else self._count(0) + 1

    @property
    def newtonStepsCount(self) -> int:
        return self._count(1)

    @property
    def rejectedAutomaticStepSizeSteps(self) -> int:
        return self._count(2)

    def __repr__(self) -> str:
        names = [name for name in dir(self) if not name.startswith("_")]
        values = ", ".join(f"{name}={getattr(self, name):.10g}" for name in names)
        return f"SolverIterationData({values})"

    def _count(self, which: int) -> int:
        return 0 if self._mbs is None else self._mbs.session.current().statistics()[which]


class _Solver:
    _name: ClassVar[str]

    def __init__(self) -> None:
        self.it = SolverIterationData()
        self.output = SolverOutputData()
        self.timer = SimpleNamespace(total=0.0)
        self._error = ""
        self._mbs: MainSystem | None = None
        self._linearized: linear.Linearized | None = None
        self._mass = self._jacobian = np.zeros((0, 0))

    def solve(self, mbs: MainSystem, settings: Any, method: DynamicSolverType | None) -> None:
        self._mbs, self._error = mbs, ""
        self.it = SolverIterationData(mbs, settings)
        self.output = SolverOutputData(initializationSuccessful=True)
        started = time.monotonic()
        try:
            run = Solve(mbs, settings, self.IsStaticSolver(), method).run()
        except SolverError as error:
            self._error = str(error)
            raise
        finally:
            self.timer.total = time.monotonic() - started
        self.output.finishedSuccessfully = True
        self.output.simulationStoppedByUserFunction = run.was_stopped()

    def SolveSystem(self, mainSystem: MainSystem, simulationSettings: Any) -> bool:
        """From the initial state. If the solver fails, it says why and returns False."""
        try:
            self.solve(mainSystem, simulationSettings, self._method(simulationSettings))
        except UserFunctionError:
            raise
        except SolverError as error:
            print(f"pivotry: error: {error}", file=sys.stderr)
        return self.output.finishedSuccessfully

    SolveSteps = SolveSystem

    def InitializeSolver(self, mainSystem: MainSystem, simulationSettings: Any) -> bool:
        self._mbs, self._linearized = mainSystem, None
        self.it = SolverIterationData(mainSystem, simulationSettings)
        return True

    InitializeSolverInitialConditions = InitializeSolver

    def FinalizeSolver(self, mainSystem: MainSystem, simulationSettings: Any) -> None:
        """Each solve has already closed its files."""

    def IsStaticSolver(self) -> bool:
        return isinstance(self, MainSolverStatic)

    def GetSolverName(self) -> str:
        return self._name

    def GetErrorString(self) -> str:
        return self._error

    def GetODE2size(self) -> int:
        return self._system().systemData.ODE2Size()

    def GetODE1size(self) -> int:
        return 0

    def GetAEsize(self) -> int:
        return self._system().systemData.AEsize()

    def GetDataSize(self) -> int:
        return self._system().systemData.DataSize()

    def ComputeMassMatrix(self, mainSystem: MainSystem, scalarFactor: float = 1.0) -> None:
        self._mass = scalarFactor * self._matrices().mass

    def ComputeJacobianODE2RHS(
        self,
        mainSystem: MainSystem,
        scalarFactor_ODE2: float = 1.0,
        scalarFactor_ODE2_t: float = 0.0,
        scalarFactor_ODE1: float = 1.0,
        computeLoadsJacobian: int = 0,
    ) -> None:
        if computeLoadsJacobian:
            raise NotSupportedError("computeLoadsJacobian")
        system = self._matrices()
        slopes = -scalarFactor_ODE2 * system.stiffness - scalarFactor_ODE2_t * system.damping
        self._jacobian = np.pad(slopes, (0, self.GetAEsize()))

    def GetSystemMassMatrix(self) -> Array:
        return self._mass.copy()

    def GetSystemJacobian(self) -> Array:
        return self._jacobian.copy()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not name[0].isupper():
            raise AttributeError(f"Pivotry's solvers have no '{name}'.")
        raise NotSupportedError(f"The solver's {name}")

    def _method(self, settings: Any) -> DynamicSolverType | None:
        return None

    def _system(self) -> MainSystem:
        if self._mbs is None:
            raise ModelError("The solver has no system yet. Call InitializeSolver first.")
        return self._mbs

    def _matrices(self) -> linear.Linearized:
        if self._linearized is None:
            self._linearized = linear.linearize(self._system().session)
        return self._linearized


class MainSolverStatic(_Solver):
    _name = "nonlinear static solver"


class MainSolverImplicitSecondOrder(_Solver):
    _name = "implicit second order time integration"

    def _method(self, settings: Any) -> DynamicSolverType | None:
        is_implicit = settings.timeIntegration.solverType in IMPLICIT_TYPES
        return None if is_implicit else DynamicSolverType.GeneralizedAlpha


class MainSolverExplicit(_Solver):
    _name = "explicit time integration"

    def _method(self, settings: Any) -> DynamicSolverType | None:
        is_implicit = settings.timeIntegration.solverType in IMPLICIT_TYPES
        return DynamicSolverType.DOPRI5 if is_implicit else None
