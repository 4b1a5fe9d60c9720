"""Exudyn's joints and constraints. Each joins two bodies (`bodyNumbers`) or markers.

Further keywords are the joint's parameters in docs/joints.md, such as `control` and `limits`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pivotry._system.creators import ends
from pivotry._system.creators.shared import (
    NO_ITEMS,
    USUAL_COLOR,
    ZERO,
    add,
    creator,
    derived_name,
    glyph,
)
from pivotry._system.frames import IDENTITY
from pivotry._system.kinds import fields
from pivotry.enums import MarkerIndex, ObjectIndex
from pivotry.errors import ArgumentError

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem


@creator
def CreateRevoluteJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    axis: Any = (),
    useGlobalFrame: bool = True,
    show: bool = True,
    axisRadius: float = 0.1,
    axisLength: float = 0.4,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a hinge. Further keywords, such as `control` and `limits`, are in docs/joints.md."""
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    markers = place.frame_markers(place.with_z_along(axis))
    looks = {"Vshow": show, "VaxisRadius": axisRadius, "VaxisLength": axisLength, "Vcolor": color}
    return add(
        mbs, "object", "JointRevoluteZ", name=name, markerNumbers=markers, **looks, **further
    )


@creator
def CreatePrismaticJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    axis: Any = (),
    useGlobalFrame: bool = True,
    show: bool = True,
    axisRadius: float = 0.1,
    axisLength: float = 0.4,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a slider. Further keywords, such as `control` and `limits`, are in docs/joints.md."""
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    markers = place.frame_markers(place.with_x_along(axis))
    looks = {"Vshow": show, "VaxisRadius": axisRadius, "VaxisLength": axisLength, "Vcolor": color}
    return add(
        mbs, "object", "JointPrismaticX", name=name, markerNumbers=markers, **looks, **further
    )


@creator
def CreateSphericalJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    constrainedAxes: Any = (1, 1, 1),
    useGlobalFrame: bool = True,
    show: bool = True,
    jointRadius: float = 0.1,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a ball joint, which holds two points together along the chosen axes of the world."""
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    return add(
        mbs,
        "object",
        "JointSpherical",
        name=name,
        markerNumbers=place.frame_markers(IDENTITY) if place.can_turn() else place.point_markers(),
        constrainedAxes=constrainedAxes,
        Vshow=show,
        VjointRadius=jointRadius,
        Vcolor=color,
        **further,
    )


@creator
def CreateGenericJoint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = (),
    rotationMatrixAxes: Any = IDENTITY,
    constrainedAxes: Any = (1, 1, 1, 1, 1, 1),
    useGlobalFrame: bool = True,
    offsetUserFunction: Any = 0,
    offsetUserFunction_t: Any = 0,
    show: bool = True,
    axesRadius: float = 0.1,
    axesLength: float = 0.4,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a joint that locks any of the three travels and three turns in its own axes."""
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    return add(
        mbs,
        "object",
        "JointGeneric",
        name=name,
        markerNumbers=place.frame_markers(
            place.rotation_W(rotationMatrixAxes, "rotationMatrixAxes")
        ),
        constrainedAxes=constrainedAxes,
        offsetUserFunction=offsetUserFunction,
        offsetUserFunction_t=offsetUserFunction_t,
        Vshow=show,
        VaxesRadius=axesRadius,
        VaxesLength=axesLength,
        Vcolor=color,
        **further,
    )


@creator
def CreateDistanceConstraint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    localPosition0: Any = ZERO,
    localPosition1: Any = ZERO,
    distance: Any = None,
    show: bool = True,
    drawSize: float = -1.0,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a rod between two points. By default it has their distance at the reference."""
    markers = ends.point_markers(mbs, name, itemNumbers, localPosition0, localPosition1)
    return add(
        mbs,
        "object",
        "ConnectorDistance",
        name=name,
        markerNumbers=markers,
        distance=ends.distance_between(mbs, markers) if distance is None else distance,
        **glyph(show, drawSize, color),
        **further,
    )


def _coordinate_marker(mbs: MainSystem, number: Any, coordinate: Any, name: str) -> Any:
    if isinstance(number, MarkerIndex):
        return number
    node = None if number is None else mbs.session.store.moving_node(ends.item_of(mbs, number))
    if node is None:
        ground = add(mbs, "node", "PointGround", Vshow=False)
        return add(mbs, "marker", "NodeCoordinate", name=name, nodeNumber=ground, coordinate=0)
    if node.kind.list_name != "node":
        raise ArgumentError(f"'{node.name}' has two nodes. Give the number of one of them.")
    values = {"nodeNumber": node.number, "coordinate": coordinate}
    return add(mbs, "marker", "NodeCoordinate", name=name, **values)


@creator
def CreateCoordinateConstraint(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    coordinates: Any = NO_ITEMS,
    offset: Any = 0.0,
    factor1: Any = 1.0,
    velocityLevel: bool = False,
    offsetUserFunction: Any = 0,
    offsetUserFunction_t: Any = 0,
    show: bool = True,
    drawSize: float = -1.0,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Holds factor1 q1 - q0 at the offset. None stands for the ground."""
    for key, pair in (("bodyNumbers", itemNumbers), ("coordinates", coordinates)):
        if not hasattr(pair, "__len__") or len(pair) != 2:
            raise fields.refusal(key, pair, "a list of two")
    markers = [
        _coordinate_marker(mbs, number, coordinates[side], derived_name(f"Marker{side}", name))
        for side, number in enumerate(itemNumbers)
    ]
    return add(
        mbs,
        "object",
        "ConnectorCoordinate",
        name=name,
        markerNumbers=markers,
        offset=offset,
        factor1=factor1,
        velocityLevel=velocityLevel,
        offsetUserFunction=offsetUserFunction,
        offsetUserFunction_t=offsetUserFunction_t,
        **glyph(show, drawSize, color),
        **further,
    )
