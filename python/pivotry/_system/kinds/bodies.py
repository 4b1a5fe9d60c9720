"""Exudyn's bodies. Its inertias are about the node, and the engine's about the centre of mass."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

import numpy as np

from pivotry._system.entry import Entry, Native
from pivotry._system.frames import Pose, angles_of, is_identity
from pivotry._system.kinds.exudyn_kind import EYE_3, ZERO_2, ZERO_3, ExudynKind, to_color

if TYPE_CHECKING:
    from pivotry._system.store import Store

_PLACEMENT = {"referencePosition": ZERO_3, "referenceRotation": EYE_3}

# What is left of an inertia below this share of it is round-off.
_ROUND_OFF = 1e-13


class _Body(ExudynKind):
    list_name = "object"
    looks: ClassVar = {"show": True, "graphicsDataUserFunction": 0, "graphicsData": []}


class _PlacedBody(_Body):
    converted = frozenset({"referenceRotation"})

    def local_pose(self, entry: Entry, store: Store) -> Pose:
        position = store.numbers(entry.values["referencePosition"])
        return Pose(position, entry.values["referenceRotation"])

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        rotation = entry.values["referenceRotation"]
        native.values["referenceRotation"] = angles_of(rotation, "referenceRotation")


class ObjectGround(_PlacedBody):
    engine_type = "Ground"
    parameters = _PLACEMENT
    transformation = ("referenceHT", "referencePosition", "referenceRotation")


class ObjectMassPoint(_Body):
    engine_type = "MassPoint"
    aliases = ("MassPoint",)
    parameters: ClassVar = {"mass": 0.0, "nodeNumber": -1}

    # Exudyn draws the node, and the engine the body.
    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        color = store.referred(entry, "nodeNumber").values.get("Vcolor")
        if color is not None and color[0] >= 0:
            native.values.setdefault("color", to_color(color))


class ObjectMassPoint2D(ObjectMassPoint):
    aliases = ("MassPoint2D",)


class ObjectMass1D(_PlacedBody):
    engine_type = "Slider"
    aliases = ("Mass1D",)
    parameters: ClassVar = {"mass": 0.0, "nodeNumber": -1} | _PLACEMENT

    # Where its place in space does not matter, it needs no constraint to guide it.
    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        pose = self.local_pose(entry, store)
        is_placed = pose.position.any() or not is_identity(pose.rotation)
        if is_placed or entry.values["VgraphicsData"] or entry in store.carrying_bodies():
            super().complete(native, entry, store)
        else:
            native.type = "Mass1D"
            native.values = {key: native.values[key] for key in ("mass", "node")}


class ObjectRotationalMass1D(_PlacedBody):
    engine_type = "Rotor"
    aliases = ("Rotor1D",)
    parameters: ClassVar = {"inertia": 0.0, "nodeNumber": -1} | _PLACEMENT


class ObjectRigidBody(_Body):
    engine_type = "RigidBody"
    aliases = ("RigidBody",)
    parameters: ClassVar = {
        "mass": 0.0,
        "inertia": [0.0] * 6,
        "centerOfMass": ZERO_3,
        "nodeNumber": -1,
    }
    converted = frozenset({"inertia", "inertiaProducts"})

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        xx, yy, zz, yz, xz, xy = entry.values["inertia"]
        about_node = np.array([[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]])
        centre = store.numbers(entry.values["centerOfMass"])
        shift = centre @ centre * np.eye(3) - np.outer(centre, centre)
        inertia = about_node - store.numbers(entry.values["mass"]) * shift
        if centre.any():
            inertia[abs(inertia) < _ROUND_OFF * abs(about_node).max()] = 0
        native.values["inertia"] = inertia.diagonal().tolist()
        native.values["inertiaProducts"] = [inertia[0, 1], inertia[0, 2], inertia[1, 2]]


class ObjectRigidBody2D(_Body):
    engine_type = "RigidBody2D"
    aliases = ("RigidBody2D",)
    parameters: ClassVar = {"mass": 0.0, "inertia": 0.0, "centerOfMass": ZERO_2, "nodeNumber": -1}
    converted = frozenset({"inertia"})

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        about_node = entry.values["inertia"]
        centre = store.numbers(entry.values["centerOfMass"])
        inertia = about_node - float(store.numbers(entry.values["mass"]) * (centre @ centre))
        native.values["inertia"] = 0 if abs(inertia) < _ROUND_OFF * about_node else inertia
