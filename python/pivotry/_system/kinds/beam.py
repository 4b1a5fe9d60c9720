"""The engine's beam, whose points are known by their length along it."""

from __future__ import annotations

import functools
import json
from typing import TYPE_CHECKING, Any

import numpy as np

import _pivotry
from pivotry._system.entry import Array, Entry, Values
from pivotry._system.frames import Pose
from pivotry._system.kinds import fields
from pivotry._system.kinds.native import NativeKind

if TYPE_CHECKING:
    from pivotry._system.store import Store

_ONE_OR_TWO = ("GA", "EI")


def pose_of(numbers: Any) -> Pose:
    return Pose(np.array(numbers[:3]), np.reshape(numbers[3:], (3, 3)))


def rest_shape(name: str, values: Values) -> _pivotry.StartShape:
    """In the frame of its node. The values are those of its shape, as plain numbers."""
    return _compiled_shape(name, json.dumps(values))


@functools.lru_cache(maxsize=16)
def _compiled_shape(name: str, values: str) -> _pivotry.StartShape:
    edit = _pivotry.Edit()
    beam = edit.add("Beam", name)
    node = edit.add("NodeRigidBody", edit.free_name("node"))
    edit.replace(beam, "Beam", name, json.loads(values) | {"node": node}, "")
    return _pivotry.StartShape(edit.result())


class BeamKind(NativeKind):
    def assigned(self, key: str, value: Any) -> Values:
        if key in _ONE_OR_TWO and np.ndim(value) == 0:
            value = [value.item() if isinstance(value, np.ndarray | np.generic) else value] * 2
        if key == "points" and isinstance(value, list | tuple):
            value = [point.tolist() if isinstance(point, np.ndarray) else point for point in value]
        return super().assigned(key, value)

    def get(self, entry: Entry, key: str) -> Any:
        if key == "nodeNumbers":
            return [super().get(entry, "node"), *super().get(entry, "furtherNodes")]
        return super().get(entry, key)

    def frame_at(self, entry: Entry, store: Store, point: Array) -> Pose:
        return pose_of(self._rest_shape(entry, store).frame_at(point[0]))

    def frame_near(self, entry: Entry, store: Store, point: Array) -> Pose:
        shape = self._rest_shape(entry, store)
        return pose_of(shape.frame_at(shape.station_near(point.tolist())))

    def _rest_shape(self, entry: Entry, store: Store) -> _pivotry.StartShape:
        def plain(value: Any) -> Any:
            is_rows = isinstance(value, list) and value and isinstance(value[0], list)
            if is_rows and any(map(fields.has_expression, value)):
                return [plain(row) for row in value]
            return store.numbers(value).tolist()

        given = {key: entry.values.get(key) for key in ("length", "bend", "elements", "points")}
        values = {key: plain(value) for key, value in given.items() if value is not None}
        return rest_shape(entry.name, values | {"shape": self.get(entry, "shape")})
