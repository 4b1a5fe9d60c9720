"""The base of Exudyn's item types."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from pivotry._system import tables
from pivotry._system.entry import Entry, Native, Values
from pivotry._system.frames import Pose
from pivotry._system.kinds import fields
from pivotry._system.kinds.kind import ENGINE_NAMES, RENAMED, Kind

if TYPE_CHECKING:
    from pivotry._system.store import Store

ZERO_2 = [0.0, 0.0]
ZERO_3 = [0.0, 0.0, 0.0]
EYE_3 = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
USUAL_COLOR = [-1.0, -1.0, -1.0, -1.0]
GLYPH = {"show": True, "drawSize": -1.0, "color": USUAL_COLOR}


class ExudynKind(Kind):
    """A parameter goes to the engine's row of the same name, unless the type converts it itself.

    The rows of the engine's table that Exudyn lacks are further keywords.
    """

    aliases: ClassVar[tuple[str, ...]] = ()

    #: Exudyn's parameters and their defaults, in its order.
    parameters: ClassVar[Values] = {}
    looks: ClassVar[Values] = {"show": True}

    #: Parameters that the type converts, and rows of the engine's table that it fills.
    converted: ClassVar[frozenset[str]] = frozenset()

    #: A 4 by 4 matrix that stands for a position and a rotation, and the keys of those.
    transformation: ClassVar[tuple[str, str, str] | None] = None

    def __init__(self) -> None:
        self.name = type(self).__name__
        self.all_defaults = self.parameters | {"V" + key: v for key, v in self.looks.items()}
        self._conformed_defaults = {
            key: fields.conform(key, default, default) for key, default in self.all_defaults.items()
        }

    @functools.cached_property
    def passed(self) -> dict[str, str]:
        """The parameters that go to the engine as they are, and their rows."""
        rows = tables.rows_of(self.engine_type)
        names = {key: ENGINE_NAMES.get(key, key) for key in self.all_defaults}
        return {key: row for key, row in names.items() if row in rows and key not in self.converted}

    @functools.cached_property
    def further_keywords(self) -> list[str]:
        taken = {*self.all_defaults, *self.passed.values(), *self.converted, "marker0", "marker1"}
        taken |= {ENGINE_NAMES.get(key, key) for key in self.all_defaults}
        return [key for key in tables.rows_of(self.engine_type) if key not in taken]

    def defaults(self) -> Values:
        return dict(self._conformed_defaults)

    def assigned(self, key: str, value: Any) -> Values:
        key = RENAMED.get(key, key)
        if key in self.passed and "UserFunction" not in key and fields.has_expression(value):
            return {key: value}
        if self.transformation is not None and key == self.transformation[0]:
            pose = Pose.of_transformation(fields.conform(key, np.eye(4).tolist(), value))
            return dict(zip(self.transformation[1:], pose, strict=True))
        if key in self.all_defaults:
            return {key: fields.conform(key, self.all_defaults[key], value)}
        if key in self.further_keywords:
            return self.row_value(key, value)
        raise self.unknown(key, [*self.all_defaults, *self.further_keywords])

    def get(self, entry: Entry, key: str) -> Any:
        key = RENAMED.get(key, key)
        if self.transformation is not None and key == self.transformation[0]:
            return Pose(*(entry.values[part] for part in self.transformation[1:])).transformation()
        if key in self.all_defaults:
            return fields.present(key, entry.values[key])
        if key in self.further_keywords:
            return self.present_row(entry, key)
        raise self.unknown(key, [*self.all_defaults, *self.further_keywords])

    def knows(self, key: str) -> bool:
        whole = self.transformation[:1] if self.transformation is not None else ()
        key = RENAMED.get(key, key)
        return key in self.all_defaults or key in ("name", *whole, *self.further_keywords)

    def keys(self, entry: Entry) -> Iterable[str]:
        return entry.values

    def translate(self, entry: Entry, store: Store) -> Native:
        given = entry.values
        values = {row: given[key] for key, row in self.passed.items()}
        if len(given) > len(self.all_defaults):
            values |= {key: given[key] for key in self.further_keywords if key in given}
        if "markerNumbers" in given:
            values["marker0"], values["marker1"] = given["markerNumbers"]
        if "color" in values and values["color"][0] < 0:
            del values["color"]
        elif "color" in values:
            values["color"] = to_color(values["color"])
        if "drawSize" in values and not values["drawSize"] > 0:
            del values["drawSize"]
        for key in tables.keys_of_kind(self.engine_type, "function") & self.passed.keys():
            values[key] = values[key] or None
        native = Native(self.engine_type, values)
        self.complete(native, entry, store)
        return native

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        """Adds what the type converts. It may also choose another of the engine's types."""


def to_color(given: Any) -> list[float]:
    """Beyond 1, Exudyn's alpha names a material."""
    return [min(max(float(part), 0.0), 1.0) for part in given]
