"""Exudyn's trees of settings, and their translation to the engine's."""

from pivotry._settings.groups import SimulationSettings, VisualizationSettings
from pivotry._settings.solver import settings_from, solver_assignments
from pivotry._settings.view import view_assignments, view_from

__all__ = [
    "SimulationSettings",
    "VisualizationSettings",
    "settings_from",
    "solver_assignments",
    "view_assignments",
    "view_from",
]
