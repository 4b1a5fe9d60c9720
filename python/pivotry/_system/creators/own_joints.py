"""The joints that Exudyn lacks. Their further keywords are in docs/joints.md."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pivotry._arrays import is_given
from pivotry._system.creators import ends
from pivotry._system.creators.shared import NO_ITEMS, add, creator
from pivotry._system.entry import Array, Values
from pivotry._system.frames import IDENTITY
from pivotry.enums import MarkerIndex, ObjectIndex
from pivotry.errors import ArgumentError, ModelError

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

_Z = (0.0, 0.0, 1.0)
_LARGEST_COSINE = 1e-6


def _add_joint(mbs: MainSystem, engine_type: str, markers: list[Any], values: Values) -> Any:
    if values.get("color") is not None and values["color"][0] < 0:
        del values["color"]
    return add(mbs, "object", engine_type, markerNumbers=markers, **values)


@creator
def CreateScrewJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    axis: Any = (),
    useGlobalFrame: bool = True,
    lead: Any = None,
    pitch: Any = None,
    **further: Any,
) -> ObjectIndex:
    """Adds a screw, with a `lead` in metres per turn or a `pitch` in metres per radian."""
    if (lead is None) == (pitch is None):
        raise ArgumentError("give either lead, in metres per turn, or pitch, in metres per radian.")
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    thread = {"pitch": pitch} if lead is None else {"lead": lead}
    markers = place.frame_markers(place.with_z_along(axis))
    return _add_joint(mbs, "JointScrew", markers, {"name": name} | thread | further)


@creator
def CreateCylindricalJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    axis: Any = (),
    useGlobalFrame: bool = True,
    **further: Any,
) -> ObjectIndex:
    """Adds a joint that slides along an axis and turns about it."""
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    markers = place.frame_markers(place.with_z_along(axis))
    return _add_joint(mbs, "JointCylindrical", markers, {"name": name} | further)


@creator
def CreatePlanarJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    axis: Any = _Z,
    useGlobalFrame: bool = True,
    **further: Any,
) -> ObjectIndex:
    """Adds a joint that slides in the plane at right angles to the axis, and turns about that."""
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    markers = place.frame_markers(_least_turned(place.direction_W(axis)))
    return _add_joint(mbs, "JointPlanar", markers, {"name": name} | further)


@creator
def CreateUniversalJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    axis: Any = _Z,
    useGlobalFrame: bool = True,
    axis0: Any = (),
    axis1: Any = (),
    **further: Any,
) -> ObjectIndex:
    """Adds a Cardan joint, which passes on turning about `axis`.

    Or give the pins of its cross: `axis0` in the first body, and `axis1` in the second.
    """
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    axes_W = _least_turned(place.direction_W(axis))
    if is_given(axis0) or is_given(axis1):
        first, second = place.direction_W(axis0), place.direction_W(axis1)
        if abs(first @ second) > _LARGEST_COSINE:
            raise ModelError("axis0 and axis1 are the pins of a cross. Put them at right angles.")
        axes_W = np.column_stack([first, second, np.cross(first, second)])
    return _add_joint(mbs, "JointUniversal", place.frame_markers(axes_W), {"name": name} | further)


@creator
def CreateFixedJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    axis: Any = _Z,
    useGlobalFrame: bool = True,
    **further: Any,
) -> ObjectIndex:
    """Welds two bodies together. It reports its reaction at `position`, or at the second body."""
    if not is_given(position) and not any(isinstance(each, MarkerIndex) for each in itemNumbers):
        position = mbs.session.store.reference_pose(ends.items_of(mbs, itemNumbers)[1]).position
        useGlobalFrame = True
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    markers = place.frame_markers(_least_turned(place.direction_W(axis)))
    return _add_joint(mbs, "JointFixed", markers, {"name": name} | further)


def _least_turned(z_axis: Array) -> Array:
    """The world's axes, turned the shortest way to this z axis."""
    if z_axis[2] < -1 + _LARGEST_COSINE:
        return _least_turned(-z_axis) @ np.diag([1.0, -1.0, -1.0])
    skew = np.outer(z_axis, _Z) - np.outer(_Z, z_axis)
    return IDENTITY + skew + skew @ skew / (1 + z_axis[2])
