"""The markers at the ends of a new joint, connector or load."""

from typing import TYPE_CHECKING, Any

import numpy as np

from pivotry._arrays import is_given, shaped
from pivotry._system.creators.shared import ZERO, add, derived_name
from pivotry._system.entry import Array, Entry
from pivotry._system.frames import IDENTITY, Pose, is_identity, unit
from pivotry._system.kinds import fields
from pivotry.enums import MarkerIndex, NodeIndex
from pivotry.errors import ArgumentError
from pivotry.rigidBodyUtilities import ComputeOrthonormalBasis

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

# A point or an axis that is off by less than this share is off by round-off.
_ROUND_OFF = 1e-13


def item_of(mbs: "MainSystem", number: Any) -> Entry:
    """A plain number is a body's."""
    if number is None:
        raise ArgumentError("a body is missing. Give the numbers of bodies, nodes or markers.")
    lists = {NodeIndex: "node", MarkerIndex: "marker"}
    return mbs.session.store.at(lists.get(type(number), "object"), number)


def items_of(mbs: "MainSystem", numbers: Any) -> list[Entry]:
    if not hasattr(numbers, "__len__") or len(numbers) != 2:
        raise fields.refusal("bodyNumbers", numbers, "a list of two bodies, nodes or markers")
    return [item_of(mbs, number) for number in numbers]


def _refuse_offset(item: Entry, position: Any) -> None:
    if np.any(position):
        raise ArgumentError(
            f"'{item.name}' is a {item.kind.list_name}, so its point cannot be chosen. "
            "Give its body, or leave the position out."
        )


def point_marker(mbs: "MainSystem", item: Entry, position: Any = ZERO, name: str = "") -> Any:
    """`position` is in the item's frame."""
    if item.kind.list_name == "object":
        values = {"bodyNumber": item.number, "localPosition": position}
        return add(mbs, "marker", "BodyPosition", name=name, **values)
    _refuse_offset(item, position)
    if item.kind.list_name == "marker":
        return MarkerIndex(item.number)
    return add(mbs, "marker", "NodePosition", name=name, nodeNumber=item.number)


def frame_marker(
    mbs: "MainSystem", item: Entry, position: Any = ZERO, rotation: Any = IDENTITY, name: str = ""
) -> Any:
    """The pose is in the item's frame. A marker that must be turned is copied."""
    store = mbs.session.store
    if item.kind.list_name != "object":
        _refuse_offset(item, position)
    if item.kind.list_name == "marker":
        if is_identity(rotation):
            return MarkerIndex(item.number)
        position, own_rotation = item.kind.local_pose(item, store)
        carrier = store.carrier_of(item)
        assert carrier is not None
        item, rotation = carrier, own_rotation @ rotation
    values = {"name": name, "localPosition": position, "localRotationMatrix": rotation}
    if item.kind.list_name == "node":
        return add(mbs, "marker", "NodeRigid", nodeNumber=item.number, **values)
    return add(mbs, "marker", "BodyRigid", bodyNumber=item.number, **values)


def point_markers(mbs: "MainSystem", name: str, numbers: Any, *positions: Any) -> list[Any]:
    return [
        point_marker(mbs, item, positions[side], derived_name(f"Marker{side}", name))
        for side, item in enumerate(items_of(mbs, numbers))
    ]


def distance_between(mbs: "MainSystem", markers: list[Any]) -> float:
    store = mbs.session.store
    first, second = (store.reference_pose(store.at("marker", each)).position for each in markers)
    return float(np.linalg.norm(second - first))


class Place:
    """Where a joint is, in the reference configuration. Given locally, it is in the first item."""

    def __init__(
        self, mbs: "MainSystem", name: str, numbers: Any, position: Any, is_global: bool
    ) -> None:
        self._mbs = mbs
        self._name = name
        self._items = items_of(mbs, numbers)
        self.poses = [mbs.session.store.reference_pose(item) for item in self._items]
        self._frame = Pose(np.zeros(3)) if is_global else self.poses[0]
        self._positions = self._local_positions(position)

    def direction_W(self, axis: Any) -> Array:
        return self._frame.rotation @ unit(shaped(axis, (3,), "axis"), "axis")

    def rotation_W(self, rotation: Any, key: str) -> Array:
        return self._frame.rotation @ shaped(rotation, (3, 3), key)

    def with_x_along(self, axis: Any) -> Array:
        return ComputeOrthonormalBasis(self.direction_W(axis))

    def with_z_along(self, axis: Any) -> Array:
        x, y, z = self.with_x_along(axis).T
        return np.column_stack([-z, y, x])

    def can_turn(self) -> bool:
        """Whether both are bodies with axes, so that a ball joint can have a coordinate."""
        types = ("Ground", "RigidBody", "RigidBody2D", "Beam")
        return all(item.kind.engine_type in types for item in self._items)

    def point_markers(self) -> list[Any]:
        return [
            point_marker(self._mbs, item, self._positions[side], self._marker_name(side))
            for side, item in enumerate(self._items)
        ]

    def frame_markers(self, *rotations_W: Array) -> list[Any]:
        """With one rotation for both, one for each, or none for the items' own axes."""
        markers = []
        for side, item in enumerate(self._items):
            rotation = IDENTITY
            if rotations_W:
                rotation = self.poses[side].rotation.T @ rotations_W[side % len(rotations_W)]
            if abs(rotation - IDENTITY).max() < _ROUND_OFF:
                rotation = IDENTITY
            position, name = self._positions[side], self._marker_name(side)
            markers.append(frame_marker(self._mbs, item, position, rotation, name))
        return markers

    def _marker_name(self, side: int) -> str:
        return derived_name(f"Marker{side}", self._name)

    def _local_positions(self, position: Any) -> list[Array]:
        is_marker = [item.kind.list_name == "marker" for item in self._items]
        if any(is_marker):
            _refuse_offset(self._items[is_marker.index(True)], position)
            point_W = self.poses[is_marker.index(True)].position
        elif is_given(position):
            point_W = self._frame.then(Pose(shaped(position, (3,), "position"))).position
        else:
            raise ArgumentError("position is missing. Give the point where the bodies are joined.")
        store = self._mbs.session.store
        self.poses = [store.reference_frame_near(item, point_W) for item in self._items]
        positions = []
        for pose, is_fixed in zip(self.poses, is_marker, strict=True):
            local = pose.rotation.T @ (point_W - pose.position)
            is_at_origin = is_fixed or abs(local).max() <= _ROUND_OFF * abs(point_W).max()
            positions.append(np.zeros(3) if is_at_origin else local)
        return positions
