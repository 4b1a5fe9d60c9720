"""Multibody dynamics, with Exudyn's names for what Exudyn has. See docs/python.md."""

# ruff: noqa: F401, F403, F405

import importlib
from typing import TYPE_CHECKING, Any

from _pivotry import version as __version__
from pivotry import _unsupported, symbolic
from pivotry._console_output import *
from pivotry._containers import Matrix3DList, Matrix6DList, Vector2DList, Vector3DList, Vector6DList
from pivotry._exudyn_version import GetVersionString, RequireVersion
from pivotry._settings import SimulationSettings, VisualizationSettings
from pivotry._special import InfoStat, experimental, special
from pivotry._system.container import (
    DoRendererIdleTasks,
    IsRendererActive,
    Load,
    StartRenderer,
    StopRenderer,
    SystemContainer,
)
from pivotry._system.main_system import MainSystem
from pivotry._system.solver_objects import (
    MainSolverExplicit,
    MainSolverImplicitSecondOrder,
    MainSolverStatic,
)
from pivotry._system.system_data import SystemData
from pivotry._system.table_files import ReadTable
from pivotry._transformation import HT
from pivotry.enums import *
from pivotry.errors import *
from pivotry.sim import Sim
from pivotry.solver import *

if TYPE_CHECKING:  # They are loaded on first use, so that other scripts start sooner.
    from pivotry._sweep.sweep import Sweep, SweepProgress, SweepResults

#: Shared by all of a script's systems: `variables` is the script's, and `sys` the program's.
variables: dict[Any, Any] = {}
sys: dict[Any, Any] = {}

ExudynError = PivotryError
ExudynValueError = ModelError
ExudynTypeError = ArgumentError
ExudynIndexError = ItemIndexError
NotImplementedFeatureError = NotSupportedError

_LACKING = ("BeamSection", "BeamSectionGeometry", "GeneralContact", "MatrixContainer")

_unsupported.install()


def __getattr__(name: str) -> Any:
    """Scripts use submodules such as `graphics` without importing them."""
    if name in _LACKING:
        return _unsupported.unsupported(name)
    if name in ("Sweep", "SweepProgress", "SweepResults"):
        return getattr(importlib.import_module("pivotry._sweep.sweep"), name)
    try:
        return importlib.import_module(f"{__name__}.{name}")
    except ModuleNotFoundError as error:
        if error.name != f"{__name__}.{name}":
            raise
    raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
