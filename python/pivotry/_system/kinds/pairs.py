"""What Exudyn's joints and connectors, which act between two markers, have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pivotry._system import tables
from pivotry._system.entry import Entry, Native, Values
from pivotry._system.frames import angles_of, is_identity
from pivotry._system.kinds.exudyn_kind import EYE_3, GLYPH, ExudynKind
from pivotry.errors import ModelError

if TYPE_CHECKING:
    from pivotry._system.store import Store

MARKERS: Values = {"markerNumbers": [-1, -1]}
TURNS: Values = {"rotationMarker0": EYE_3, "rotationMarker1": EYE_3}


class PairKind(ExudynKind):
    list_name = "object"
    looks = GLYPH

    def translate(self, entry: Entry, store: Store) -> Native:
        native = super().translate(entry, store)
        for side in (0, 1):
            key = f"rotationMarker{side}"
            if key in entry.values:
                turn_marker(native, side, entry.values[key], key, store)
        return native


def turn_marker(native: Native, side: int, rotation: Any, key: str, store: Store) -> None:
    """The engine's joints have no axes of their own, so this one gets a turned marker."""
    if is_identity(rotation):
        return
    marker = store.at("marker", native.values[f"marker{side}"])
    copy = marker.kind.translate(marker, store)
    if copy.type not in ("MarkerBodyRigid", "MarkerNodeRigid"):
        raise ModelError(
            f"its marker '{marker.name}' has no orientation. Use a MarkerBodyRigid or a "
            "MarkerNodeRigid."
        )
    turned = marker.kind.local_pose(marker, store).rotation @ np.asarray(rotation)
    copy.values |= {"localRotation": angles_of(turned, key), "show": False}
    native.values[f"marker{side}"] = copy


def rest_if_rigid(native: Native, entry: Entry, store: Store) -> None:
    """Exudyn lets a spring join two points of a rigid body or the ground, where it does nothing."""
    first, second = (store.moving_node(marker) for marker in store.markers_of(entry))
    carriers = [store.carrier_of(marker) for marker in store.markers_of(entry)]
    is_flexible = any(c and c.kind.engine_type in tables.FLEXIBLE_TYPES for c in carriers)
    if first is second and not is_flexible:
        native.values["active"] = False
