"""Exudyn's Lagrange multipliers, from the engine's reactions.

Exudyn locks a rotation by keeping an axis of one frame at right angles to an axis of the other. So
its multipliers are the torque's components in an order and with signs that depend on those axes.
"""

from typing import Any

import numpy as np

from _pivotry import Probe
from pivotry._system.entry import Entry
from pivotry._system.outputs.pair import Pair, component, negated
from pivotry._system.outputs.readings import Reading, computed, joined, scaled, shifted
from pivotry._system.session import Session

_LOCKED_AXES = {
    "JointRevolute": (1, 1, 1, 1, 1, 0),
    "JointPrismaticX": (0, 1, 1, 1, 1, 1),
    "JointPrismatic": (1, 1, 0, 1, 1, 1),
    "JointScrew": (1, 1, 1, 1, 1, 0),
    "JointCylindrical": (1, 1, 0, 1, 1, 0),
    "JointUniversal": (1, 1, 1, 0, 0, 1),
    "JointPlanar": (0, 0, 1, 1, 1, 0),
    "JointFixed": (1, 1, 1, 1, 1, 1),
}

# From the torque on the first marker, in the axes of the second, by the rotations that are locked.
_FROM_TORQUE = {
    (0, 0, 0): [[0, 0, 0], [0, 0, 0], [0, 0, 0]],
    (1, 1, 1): [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
    (1, 1, 0): [[0, -1, 0], [1, 0, 0], [0, 0, 0]],
    (1, 0, 1): [[0, 0, 1], [0, 0, 0], [-1, 0, 0]],
    (0, 1, 1): [[0, 0, 0], [0, 0, -1], [0, 1, 0]],
}

# Where one rotation is locked: the axes of the first and of the second frame that stay square.
_SQUARE_AXES: dict[tuple[int, ...], tuple[int, int]] = {
    (1, 0, 0): (1, 2),
    (0, 1, 0): (0, 2),
    (0, 0, 1): (0, 1),
}


def locked_axes(pair: Pair) -> tuple[int, ...]:
    if pair.type in _LOCKED_AXES:
        return _LOCKED_AXES[pair.type]
    flags = pair.entry.kind.get(pair.entry, "constrainedAxes")
    return tuple(int(flag) for flag in flags)


def rotation_multipliers(pair: Pair) -> Reading:
    """Three numbers, which are 0 for free rotations."""
    locked = locked_axes(pair)[3:]
    torque_W = pair.torque_W()
    if locked in _FROM_TORQUE:
        return Reading(scaled(pair.in_axes_of(1, torque_W), _FROM_TORQUE[locked]))
    first, second = (pair.axis(side, np.eye(3)[_SQUARE_AXES[locked][side]]) for side in (0, 1))

    def multipliers() -> Any:
        return np.multiply(locked, np.cross(pair.now(second), pair.now(first)) @ pair.now(torque_W))

    return computed(multipliers)


def coordinate_multiplier(pair: Pair) -> Reading:
    force = pair.output("Force")

    def multiplier() -> float:
        factor = pair.store.numbers(pair.entry.kind.get(pair.entry, "factor1"))
        return float(-pair.now(force) / factor) if factor else np.nan

    factor = pair.values.get("factorValue1", 1)
    return Reading(negated(force, 1)) if factor == 1 else computed(multiplier)


def _of_spatial_joint(pair: Pair) -> Reading:
    locked = locked_axes(pair)
    force = pair.force_W() if all(locked[:3]) else pair.in_axes_of(0, pair.force_W())
    all_six = joined([Reading(force), rotation_multipliers(pair)])
    if pair.type == "JointGeneric":
        return all_six
    return all_six._replace(probe=scaled(all_six.probe, np.eye(6)[np.flatnonzero(locked)]))


def _of_slot(pair: Pair) -> Probe:
    axis = np.asarray(pair.entry.values.get("axisMarker0", [1.0, 0.0, 0.0]))
    normal = np.asarray(pair.entry.values.get("normalMarker1", [0.0, 1.0, 0.0]))
    across = Probe.product(pair.axis(1, normal / (normal @ normal)), pair.force_W())
    if not pair.values.get("constrainRotation", True):
        return scaled(across, [[1], [0]])
    quarter_turned = scaled(pair.force_W(), [[0, 1, 0], [-1, 0, 0], [0, 0, 0]])
    moment = Probe.product(pair.difference("Position"), quarter_turned)
    parts = Probe.joined([across, moment, component(pair.torque_W(), 2)])
    first, second = (pair.store.reference_pose(m) for m in pair.store.markers_of(pair.entry))
    sine = np.cross(first.rotation @ axis, second.rotation @ normal)[2] or 1.0
    return scaled(parts, [[1, 0, 0], [0, -1 / sine, -1 / sine]])


def multipliers_of(entry: Entry, count: int, session: Session) -> Reading:
    if entry.translated.type == "RigidBody":  # No force acts along its Euler parameters.
        return Reading(shifted(Probe.joined([]), [0.0]))
    if entry.translated.type == "Coupler":
        multiplier = Probe.coupler_multiplier(entry.id)
        return Reading(negated(multiplier, 1) if session.is_static else multiplier)
    pair = Pair(entry, session)
    return pair.as_multiplier(_of_pair(pair, count), count)


def _of_pair(pair: Pair, count: int) -> Reading:
    if pair.type == "CoordinateConstraint":
        return coordinate_multiplier(pair)
    if pair.type == "JointDistance":
        return Reading(pair.output("Tension"))
    if pair.type == "JointPrismatic2D":
        return Reading(_of_slot(pair))
    if pair.type in ("JointSpherical", "JointCoincident", "JointRevolute2D"):
        return Reading(scaled(pair.force_W(), np.eye(count, 3)))
    return _of_spatial_joint(pair)
