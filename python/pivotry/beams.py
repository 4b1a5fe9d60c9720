"""Builds planar cables of many elements. For beams in space, see `mbs.CreateBeam`."""

import copy
from collections.abc import Sequence
from math import cos, pi, sin
from typing import Any

import numpy as np

import pivotry as exudyn
import pivotry.itemInterface as eii
from pivotry._arrays import ArrayLike, shaped
from pivotry._unsupported import unsupported
from pivotry.errors import ArgumentError

CreateReevingCurve = unsupported("beams.CreateReevingCurve")
GenerateAleSlidingJoint = unsupported("beams.GenerateAleSlidingJoint")
GenerateSlidingJoint = unsupported("beams.GenerateSlidingJoint")
GenerateStraightLineANCFCable = unsupported("beams.GenerateStraightLineANCFCable")

# Scripts count on getting the modules and functions too.
__all__ = [
    "CreateReevingCurve",
    "GenerateAleSlidingJoint",
    "GenerateBeamElementsAlongLine",
    "GenerateCircularArcANCFCable2D",
    "GenerateSlidingJoint",
    "GenerateStraightBeam",
    "GenerateStraightLineANCFCable",
    "GenerateStraightLineANCFCable2D",
    "PointsAndSlopes2ANCFCable2D",
    "copy",
    "cos",
    "eii",
    "exudyn",
    "np",
    "pi",
    "sin",
]

_NO_LOAD = (0, 0, 0)
_FREE = (0, 0, 0, 0)
_Held = ArrayLike | None


class _Cable:
    """The items that have been added for it."""

    def __init__(self, mbs: Any, template: Any, gravity: ArrayLike) -> None:
        if not isinstance(template, eii.ObjectANCFCable2D):
            raise ArgumentError(
                f"The template is {type(template).__name__}, but must be a Cable2D. For a beam in "
                "space, use mbs.CreateBeam."
            )
        self._mbs = mbs
        self._template: Any = template
        self._gravity = shaped(gravity, (3,), "the load on each kg").tolist()
        self.nodes: list[Any] = []
        self.elements: list[Any] = []
        self.loads: list[Any] = []
        self.constraints: list[Any] = []

    def add_nodes(self, rows: ArrayLike, first: Any = None, last: Any = None) -> None:
        """Each row is a position and a slope. At either end, a given node takes its place."""
        coordinates = np.asarray(rows, dtype=float)
        given = {0: first, len(coordinates) - 1: last}
        for index, row in enumerate(coordinates):
            node = given.get(index)
            if node is None or node == -1:
                node = self._mbs.AddNode(eii.NodePoint2DSlope1(referenceCoordinates=row))
            self.nodes.append(node)

    def add_element(self, length: float, curvature: float | None = None) -> None:
        """The next one, between the next two nodes."""
        index = len(self.elements)
        self._template.length = float(length)
        self._template.nodeNumbers = self.nodes[index : index + 2]
        curved = {} if curvature is None else {"referenceCurvature": curvature}
        self.elements.append(self._mbs.AddObject(dict(self._template) | curved))
        if any(self._gravity):
            marker = self._mbs.AddMarker(eii.MarkerBodyMass(bodyNumber=self.elements[-1]))
            load = eii.LoadMassProportional(markerNumber=marker, loadVector=self._gravity)
            self.loads.append(self._mbs.AddLoad(load))

    def add_ground(self, position: ArrayLike) -> Any:
        node = self._mbs.AddNode(eii.NodePointGround(referenceCoordinates=position))
        return self._mbs.AddMarker(eii.MarkerNodeCoordinate(nodeNumber=node, coordinate=0))

    def hold(self, node: Any, flags: _Held, ground: Any, draw_size: float = -1) -> None:
        for coordinate in _held_coordinates(flags):
            own = self._mbs.AddMarker(
                eii.MarkerNodeCoordinate(nodeNumber=node, coordinate=coordinate)
            )
            looks = eii.VObjectConnectorCoordinate(drawSize=draw_size)
            tie = eii.ObjectConnectorCoordinate(markerNumbers=[ground, own], visualization=looks)
            self.constraints.append(self._mbs.AddObject(tie))

    def hold_ends(self, first: _Held, last: _Held, draw_size: float = -1) -> None:
        """To one ground node, if anything is held."""
        if _held_coordinates(first) or _held_coordinates(last):
            ground = self.add_ground([0, 0, 0])
            self.hold(self.nodes[0], first, ground, draw_size)
            self.hold(self.nodes[-1], last, ground, draw_size)

    def lists(self, positions: list[Any]) -> list[list[Any]]:
        return [self.nodes, self.elements, self.loads, positions, self.constraints]


def _held_coordinates(flags: _Held) -> list[int]:
    if flags is None:
        return []
    return np.flatnonzero(shaped(flags, (4,), "the list of a node's fixed coordinates")).tolist()


def _checked_count(count: Any) -> int:
    if not (count >= 1 and count == int(count)):
        raise ArgumentError(f"numberOfElements is {count}, but must be a whole number, at least 1.")
    return int(count)


def GenerateStraightBeam(
    mbs: Any,
    positionOfNode0: ArrayLike,
    positionOfNode1: ArrayLike,
    numberOfElements: int,
    beamTemplate: Any,
    gravity: ArrayLike = _NO_LOAD,
    fixedConstraintsNode0: _Held = None,
    fixedConstraintsNode1: _Held = None,
    nodeNumber0: Any = -1,
    nodeNumber1: Any = -1,
) -> list[list[Any]]:
    """Copies of a Cable2D along a line. Returns [nodes, elements, loads, positions, constraints].

    The four flags of an end say which of x, y and the slope's x and y are fixed. A node number
    replaces the new node at that end. The template keeps the last element's length and nodes.
    """
    count = _checked_count(numberOfElements)
    start, end = (
        shaped(positionOfNode0, (3,), "its start"),
        shaped(positionOfNode1, (3,), "its end"),
    )
    if start[2] != end[2]:
        raise ArgumentError("The cable's ends differ in z, but it is planar. Give both z = 0.")
    length = float(np.linalg.norm(end - start))
    if not length > 0:
        raise ArgumentError(f"The cable begins and ends at {start.tolist()}. Move its ends apart.")
    positions = np.linspace(start, end, count + 1)
    slopes = np.tile((end - start)[:2] / length, (count + 1, 1))
    cable = _Cable(mbs, beamTemplate, gravity)
    cable.add_nodes(np.hstack([positions[:, :2], slopes]), nodeNumber0, nodeNumber1)
    for _ in range(count):
        cable.add_element(length / count)
    for side, flags in ((0, fixedConstraintsNode0), (-1, fixedConstraintsNode1)):
        if flags is not None:
            cable.hold(cable.nodes[side], flags, cable.add_ground(positions[side]))
    return cable.lists(positions.tolist())


def GenerateStraightLineANCFCable2D(
    mbs: Any,
    positionOfNode0: ArrayLike,
    positionOfNode1: ArrayLike,
    numberOfElements: int,
    cableTemplate: Any,
    massProportionalLoad: ArrayLike = _NO_LOAD,
    fixedConstraintsNode0: _Held = _FREE,
    fixedConstraintsNode1: _Held = _FREE,
    nodeNumber0: Any = -1,
    nodeNumber1: Any = -1,
) -> list[list[Any]]:
    """GenerateStraightBeam, with other names for its arguments."""
    line = (positionOfNode0, positionOfNode1, numberOfElements)
    ends = (fixedConstraintsNode0, fixedConstraintsNode1, nodeNumber0, nodeNumber1)
    return GenerateStraightBeam(mbs, *line, cableTemplate, massProportionalLoad, *ends)


def GenerateBeamElementsAlongLine(
    mbs: Any,
    positionStart: ArrayLike,
    positionEnd: ArrayLike,
    numberOfElements: int,
    beamTemplate: Any = None,
    gravity: ArrayLike = _NO_LOAD,
    groundConstraintsStart: _Held = None,
    groundConstraintsEnd: _Held = None,
    nodeNumberStart: Any = None,
    nodeNumberEnd: Any = None,
    EI: Any = None,
    EA: Any = None,
    GA: Any = None,
) -> dict[str, list[Any]]:
    """GenerateStraightBeam, with its lists by name. As in Exudyn, EI, EA and GA have no effect."""
    line = (positionStart, positionEnd, numberOfElements)
    ends = (groundConstraintsStart, groundConstraintsEnd, nodeNumberStart, nodeNumberEnd)
    lists = GenerateStraightBeam(mbs, *line, beamTemplate, gravity, *ends)
    keys = ("nodes", "elements", "loads", "nodePositions", "constraintObjects")
    return dict(zip(keys, lists, strict=True))


def GenerateCircularArcANCFCable2D(
    mbs: Any,
    positionOfNode0: ArrayLike,
    radius: float,
    startAngle: float,
    arcAngle: float,
    numberOfElements: int,
    cableTemplate: Any,
    massProportionalLoad: ArrayLike = _NO_LOAD,
    fixedConstraintsNode0: _Held = _FREE,
    fixedConstraintsNode1: _Held = _FREE,
    nodeNumber0: Any = -1,
    nodeNumber1: Any = -1,
    setCurvedReferenceConfiguration: bool = True,
    verboseMode: bool = False,
) -> list[list[Any]]:
    """As GenerateStraightBeam, along an arc that sets out at startAngle and turns left by arcAngle.

    With setCurvedReferenceConfiguration it rests in that shape. Otherwise it is bent into it.
    """
    count = _checked_count(numberOfElements)
    if not (radius > 0 and arcAngle):
        raise ArgumentError("The arc has no length. Give it a positive radius and an arcAngle.")
    curvature = float(np.sign(arcAngle)) / radius
    angles = np.linspace(startAngle, startAngle + arcAngle, count + 1)
    spokes = np.column_stack([np.sin(angles), -np.cos(angles), np.zeros(count + 1)]) / curvature
    positions = shaped(positionOfNode0, (3,), "positionOfNode0") + (spokes - spokes[0])
    rows = np.column_stack([positions[:, :2], np.cos(angles), np.sin(angles)])
    if verboseMode:
        exudyn.Print(f"The arc's nodes, as x, y and slope:\n{rows}")
    cable = _Cable(mbs, cableTemplate, massProportionalLoad)
    cable.add_nodes(rows, nodeNumber0, nodeNumber1)
    for _ in range(count):
        length = radius * abs(arcAngle) / count
        cable.add_element(length, curvature if setCurvedReferenceConfiguration else None)
    cable.hold_ends(fixedConstraintsNode0, fixedConstraintsNode1)
    return cable.lists(positions.tolist())


def PointsAndSlopes2ANCFCable2D(
    mbs: Any,
    ancfPointsSlopes: ArrayLike,
    elementLengths: Sequence[float],
    cableTemplate: Any,
    massProportionalLoad: ArrayLike = _NO_LOAD,
    fixedConstraintsNode0: _Held = _FREE,
    fixedConstraintsNode1: _Held = _FREE,
    firstNodeIsLastNode: bool = True,
    elementCurvatures: Sequence[float] = (),
    graphicsSizeConstraints: float = -1,
) -> list[list[Any]]:
    """As GenerateStraightBeam, through rows of x, y and a slope. Positions come in a flat list.

    With firstNodeIsLastNode, the first node stands for the last row too, and closes the loop.
    """
    rows = np.asarray(ancfPointsSlopes, dtype=float)
    count = len(rows) - 1
    if rows.shape[1:] != (4,) or not 0 < count <= len(elementLengths):
        raise ArgumentError(
            "ancfPointsSlopes needs rows of four numbers, and elementLengths one number for each "
            f"element, of which there are {count}."
        )
    if 0 < len(elementCurvatures) < count:
        raise ArgumentError(f"elementCurvatures must have {count} numbers, or none.")
    if firstNodeIsLastNode and _held_coordinates(fixedConstraintsNode1):
        raise ArgumentError("A closed loop has no last node to fix. Use fixedConstraintsNode0.")
    cable = _Cable(mbs, cableTemplate, massProportionalLoad)
    cable.add_nodes(rows[:-1] if firstNodeIsLastNode else rows)
    cable.nodes += cable.nodes[:1] if firstNodeIsLastNode else []
    for index, length in enumerate(elementLengths[:count]):
        cable.add_element(length, elementCurvatures[index] if len(elementCurvatures) else None)
    cable.hold_ends(fixedConstraintsNode0, fixedConstraintsNode1, graphicsSizeConstraints)
    return cable.lists([number for x, y in rows[:, :2].tolist() for number in (x, y, 0.0)])
