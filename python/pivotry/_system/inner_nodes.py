"""The nodes that a beam makes for itself. Each has the coordinates of a RigidRotVecLG."""

import dataclasses
from typing import Any, NamedTuple

import numpy as np

import _pivotry
from pivotry._system.entry import Array, Entry
from pivotry._system.node_start import Form, NodeStart
from pivotry._system.store import Store
from pivotry.rigidBodyUtilities import RotationMatrix2RotationVector


class InnerNodes(NamedTuple):
    """Those of one body, in the engine's order."""

    starts: list[NodeStart]
    is_set: bool = False  #: A script has chosen these starts, in place of the model's.

    def set_to(self, coordinates: Array, velocities: Array) -> "InnerNodes":
        count = len(self.starts)
        rows = zip(
            self.starts, np.split(coordinates, count), np.split(velocities, count), strict=True
        )
        starts = [
            dataclasses.replace(start, coordinates=own.copy(), velocities=rates.copy())
            for start, own, rates in rows
        ]
        return InnerNodes(starts, is_set=True)


def inner_nodes_of(system: _pivotry.System, store: Store) -> dict[Entry, InnerNodes]:
    """By body, as the model starts them."""
    told = system.inner_nodes()
    by_id = {entry.id: entry for entry in store} if told else {}
    bodies: dict[Entry, InnerNodes] = {}
    for body, leader, numbers in told:
        start = _start(numbers, store.moving_start(by_id[leader]))
        bodies.setdefault(by_id[body], InnerNodes([])).starts.append(start)
    return bodies


def _start(numbers: Any, leader: NodeStart) -> NodeStart:
    """Its reference is where it would start if the script's node before it were at its own."""
    total, velocities = np.reshape(numbers, (2, 6))
    start = NodeStart(Form.ROTATION_VECTOR, total, np.zeros(6), velocities)
    if not leader.coordinates.any():
        return start
    way_back = leader.pose_at(leader.reference).then(leader.pose_at(leader.total).inverse())
    position, rotation = way_back.then(start.pose_at(total))
    reference = np.hstack([position, RotationMatrix2RotationVector(rotation)])
    return dataclasses.replace(start, reference=reference, coordinates=total - reference)
