"""The values of one tree of settings, by dotted names."""

import copy
from typing import Any, ClassVar

from pivotry._settings import simulation_tree, visualization_tree
from pivotry._settings.engine_rows import checked_for_row, engine_rows
from pivotry._settings.schema import Schema, prefixes_of


class Store:
    schema: ClassVar[Schema]
    engine_groups: ClassVar[tuple[str, ...]]

    #: A script's names for those engine settings whose own names mean something else in Exudyn.
    engine_names: ClassVar[dict[str, str]] = {}

    def __init__(self) -> None:
        self.assigned: dict[str, Any] = {}  # What the script has set, the latest last.
        self.defaults: dict[str, Any] = {}  # Where they are not the schema's.
        self.loaded: dict[str, Any] | None = None  # The engine settings of a loaded model.

    def copy(self) -> "Store":
        result = type(self)()
        result.assigned = dict(self.assigned)
        result.defaults = dict(self.defaults)
        result.loaded = self.loaded
        return result

    def own_rows(self) -> dict[str, Any]:
        """The engine's settings that Exudyn has under no name."""
        rows = engine_rows(self.engine_groups)
        own = {name: row for name, row in rows.items() if not self.is_exudyns(name)}
        return own | {name: rows[in_engine] for name, in_engine in self.engine_names.items()}

    def is_exudyns(self, name: str) -> bool:
        return self.schema.present_name(name) in self.schema.fields

    def is_value(self, name: str) -> bool:
        if f"{name}." in self.schema.groups:
            return False
        return self.is_exudyns(name) or name in self.own_rows()

    def is_group(self, name: str) -> bool:
        prefix = f"{name}."
        if prefix in self.schema.groups:
            return True
        return any(prefix in prefixes_of(own) for own in self.own_rows())

    def enter(self, group: str) -> None:
        """Called when the script reaches for a group."""

    def get(self, name: str) -> Any:
        name = self.schema.aliases.get(name, name)
        if name in self.assigned:
            value = self.assigned[name]
        elif name in self.defaults:
            value = self.defaults[name]
        elif name in self.schema.fields:
            value = self.schema.fields[name].default
        else:
            value = self.own_rows()[name].default
        return copy.deepcopy(value) if isinstance(value, list) else value

    def checked(self, name: str, value: Any) -> Any:
        if self.is_exudyns(name):
            return self.schema.fields[self.schema.present_name(name)].checked(name, value)
        return checked_for_row(name, self.own_rows()[name], value)

    def set(self, name: str, value: Any) -> None:
        stored = self.checked(name, value)
        name = self.schema.present_name(name)
        self.assigned.pop(name, None)
        self.assigned[name] = stored

    def own_assigned(self) -> dict[str, Any]:
        return {name: self.get(name) for name in self.assigned if name not in self.schema.fields}

    def is_assigned_last(self, name: str, rivals: tuple[str, ...]) -> bool:
        order = [other for other in self.assigned if other == name or other in rivals]
        return order[-1:] == [name]


class SimulationStore(Store):
    schema = Schema(simulation_tree.TREE, simulation_tree.RENAMED)
    engine_groups = ("solver",)
    engine_names: ClassVar[dict[str, str]] = {
        f"{solver}.newton.{kind}Correction": f"{solver}.newton.{kind}Tolerance"
        for solver, kind in (
            ("timeIntegration", "relative"),
            ("timeIntegration", "absolute"),
            ("staticSolver", "relative"),
        )
    }

    def __init__(self) -> None:
        super().__init__()
        self.defaults["staticSolver.findStable"] = False

    def enter(self, group: str) -> None:
        # A script for Exudyn 1.11 reads its solution from where that version wrote it.
        if group == "solutionSettings":
            self.defaults["solution.file.name"] = "coordinatesSolution"


class VisualizationStore(Store):
    schema = Schema(visualization_tree.TREE, visualization_tree.RENAMED)
    engine_groups = ("view", "camera")
