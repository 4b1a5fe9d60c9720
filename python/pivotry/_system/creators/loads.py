"""Forces and torques."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pivotry._system.creators import ends
from pivotry._system.creators.shared import ZERO, add, creator
from pivotry.enums import LoadIndex

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem


@creator
def CreateForce(
    mbs: MainSystem,
    name: str = "",
    itemNumber: Any = None,
    loadVector: Any = ZERO,
    localPosition: Any = ZERO,
    bodyFixed: bool = False,
    loadVectorUserFunction: Any = 0,
    show: bool = True,
    **further: Any,
) -> LoadIndex:
    """Adds a force on a point of a body (`bodyNumber`), on a node or on a marker.

    The function is `f(mbs, t, loadVector)`, or three expressions in quotes.
    """
    make_marker = ends.frame_marker if bodyFixed else ends.point_marker
    return add(
        mbs,
        "load",
        "ForceVector",
        name=name,
        markerNumber=make_marker(mbs, ends.item_of(mbs, itemNumber), localPosition),
        loadVector=loadVector,
        bodyFixed=bodyFixed,
        loadVectorUserFunction=loadVectorUserFunction,
        Vshow=show,
        **further,
    )


@creator
def CreateTorque(
    mbs: MainSystem,
    name: str = "",
    itemNumber: Any = None,
    loadVector: Any = ZERO,
    localPosition: Any = ZERO,
    bodyFixed: bool = False,
    loadVectorUserFunction: Any = 0,
    show: bool = True,
    **further: Any,
) -> LoadIndex:
    """Adds a torque on a body (`bodyNumber`), a node or a marker. It is drawn at the point."""
    return add(
        mbs,
        "load",
        "TorqueVector",
        name=name,
        markerNumber=ends.frame_marker(mbs, ends.item_of(mbs, itemNumber), localPosition),
        loadVector=loadVector,
        bodyFixed=bodyFixed,
        loadVectorUserFunction=loadVectorUserFunction,
        Vshow=show,
        **further,
    )
