"""Springs and dampers. Each joins two bodies (`bodyNumbers`), nodes or markers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pivotry._arrays import shaped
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
from pivotry.enums import ObjectIndex

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

_ZERO_6 = (0.0,) * 6
_ZERO_6_BY_6 = (_ZERO_6,) * 6


@creator
def CreateSpringDamper(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    localPosition0: Any = ZERO,
    localPosition1: Any = ZERO,
    referenceLength: Any = None,
    stiffness: Any = 0.0,
    damping: Any = 0.0,
    force: Any = 0.0,
    velocityOffset: Any = 0.0,
    springForceUserFunction: Any = 0,
    show: bool = True,
    drawSize: float = -1,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a spring along the line between two points. By default it is slack at the reference."""
    markers = ends.point_markers(mbs, name, itemNumbers, localPosition0, localPosition1)
    if referenceLength is None:
        referenceLength = ends.distance_between(mbs, markers)
    return add(
        mbs,
        "object",
        "ConnectorSpringDamper",
        name=name,
        markerNumbers=markers,
        referenceLength=referenceLength,
        stiffness=stiffness,
        damping=damping,
        force=force,
        velocityOffset=velocityOffset,
        springForceUserFunction=springForceUserFunction,
        **glyph(show, drawSize, color),
        **further,
    )


@creator
def CreateCartesianSpringDamper(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    localPosition0: Any = ZERO,
    localPosition1: Any = ZERO,
    stiffness: Any = ZERO,
    damping: Any = ZERO,
    offset: Any = ZERO,
    springForceUserFunction: Any = 0,
    show: bool = True,
    drawSize: float = -1,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a spring along each of the world's axes between two points."""
    return add(
        mbs,
        "object",
        "ConnectorCartesianSpringDamper",
        name=name,
        markerNumbers=ends.point_markers(mbs, name, itemNumbers, localPosition0, localPosition1),
        stiffness=stiffness,
        damping=damping,
        offset=offset,
        springForceUserFunction=springForceUserFunction,
        **glyph(show, drawSize, color),
        **further,
    )


@creator
def CreateRigidBodySpringDamper(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    localPosition0: Any = ZERO,
    localPosition1: Any = ZERO,
    stiffness: Any = _ZERO_6_BY_6,
    damping: Any = _ZERO_6_BY_6,
    offset: Any = _ZERO_6,
    rotationMatrixJoint: Any = IDENTITY,
    useGlobalFrame: bool = True,
    useIntrinsicFormulation: bool = True,
    springForceTorqueUserFunction: Any = 0,
    postNewtonStepUserFunction: Any = 0,
    show: bool = True,
    drawSize: float = -1,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a 6 by 6 stiffness and damping between two frames with the joint's axes."""
    items = ends.items_of(mbs, itemNumbers)
    rotations = [mbs.session.store.reference_pose(item).rotation for item in items]
    axes_W = shaped(rotationMatrixJoint, (3, 3), "rotationMatrixJoint")
    if not useGlobalFrame:
        axes_W = rotations[0] @ axes_W
    markers = [
        ends.frame_marker(
            mbs, items[side], place, rotations[side].T @ axes_W, derived_name(f"Marker{side}", name)
        )
        for side, place in enumerate((localPosition0, localPosition1))
    ]
    return add(
        mbs,
        "object",
        "ConnectorRigidBodySpringDamper",
        name=name,
        markerNumbers=markers,
        stiffness=stiffness,
        damping=damping,
        offset=offset,
        useIntrinsicFormulation=useIntrinsicFormulation,
        springForceTorqueUserFunction=springForceTorqueUserFunction,
        postNewtonStepUserFunction=postNewtonStepUserFunction,
        **glyph(show, drawSize, color),
        **further,
    )


@creator
def CreateTorsionalSpringDamper(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = ZERO,
    axis: Any = ZERO,
    stiffness: Any = 0.0,
    damping: Any = 0.0,
    offset: Any = 0.0,
    velocityOffset: Any = 0.0,
    torque: Any = 0.0,
    useGlobalFrame: bool = True,
    springTorqueUserFunction: Any = 0,
    unlimitedRotations: bool = True,
    show: bool = True,
    drawSize: float = -1,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a spring against turning about an axis. With `unlimitedRotations` it counts turns."""
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    markers = place.frame_markers(place.with_z_along(axis))
    node = -1
    if unlimitedRotations:
        node = add(mbs, "node", "GenericData", initialCoordinates=[0], numberOfDataCoordinates=1)
    return add(
        mbs,
        "object",
        "ConnectorTorsionalSpringDamper",
        name=name,
        markerNumbers=markers,
        nodeNumber=node,
        stiffness=stiffness,
        damping=damping,
        offset=offset,
        velocityOffset=velocityOffset,
        torque=torque,
        springTorqueUserFunction=springTorqueUserFunction,
        **glyph(show, drawSize, color),
        **further,
    )


@creator
def CreateLinearSpringDamper(
    mbs: MainSystem,
    name: str = "",
    itemNumbers: Any = NO_ITEMS,
    position: Any = ZERO,
    axis: Any = (1.0, 0.0, 0.0),
    stiffness: Any = 0.0,
    damping: Any = 0.0,
    offset: Any = 0.0,
    velocityOffset: Any = 0.0,
    force: Any = 0.0,
    useGlobalFrame: bool = True,
    springForceUserFunction: Any = 0,
    show: bool = True,
    drawSize: float = -1,
    color: Any = USUAL_COLOR,
    **further: Any,
) -> ObjectIndex:
    """Adds a spring along an axis that turns with the first body."""
    place = ends.Place(mbs, name, itemNumbers, position, useGlobalFrame)
    return add(
        mbs,
        "object",
        "ConnectorLinearSpringDamper",
        name=name,
        markerNumbers=place.frame_markers(),
        axisMarker0=np.transpose(place.poses[0].rotation) @ place.direction_W(axis),
        stiffness=stiffness,
        damping=damping,
        offset=offset,
        velocityOffset=velocityOffset,
        force=force,
        springForceUserFunction=springForceUserFunction,
        **glyph(show, drawSize, color),
        **further,
    )
