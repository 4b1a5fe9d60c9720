"""Cylinders, tubes and other solids of revolution."""

import math
from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import Array, GraphicsData, outlined, rows, triangle_list
from pivotry._graphics.geometry import (
    FULL_TURN,
    axes_along,
    grid_triangles,
    loop,
    normalized,
    vector,
)
from pivotry._graphics.lathe import Mesh, arc, lathed, lathed_edges, paint_half, tile_count
from pivotry._graphics.solids import Hint, flat_shaded, solid
from pivotry.errors import ModelError


def Cylinder(
    pAxis: Any = (0, 0, 0),
    vAxis: Any = (0, 0, 1),
    radius: float = 0.1,
    color: Any = BLACK,
    nTiles: int = 16,
    radiusInner: float | None = None,
    angleRange: Any = (0, FULL_TURN),
    lastFace: bool = True,
    cutPlain: bool = True,
    addEdges: bool | int = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
    **kwargs: Any,
) -> GraphicsData:
    """A cylinder from `pAxis` along `vAxis`. `alternatingColor` paints half of it.

    With a smaller `angleRange` it is cut by a plane or, without `cutPlain`, like a cake.
    `lastFace` closes that cut. A number for `addEdges` adds so many lines along the mantle.
    """
    tiles = tile_count(nTiles)
    length = math.hypot(*vAxis)
    if not radiusInner and angleRange[1] - angleRange[0] < FULL_TURN * (1 - 1e-9):
        outline = arc(radius, angleRange[0], angleRange[1], tiles)
        mesh, rim = _sector(outline, length, cutPlain, lastFace)
        data = mesh.placed(pAxis, vAxis, color)
        return outlined(data, rim if addEdges else None, edgeColor, addFaces)

    if radiusInner:
        wall = [(0, radiusInner), (0, radius), (length, radius), (length, radiusInner)]
        data = lathed([*wall, wall[0]], tiles).placed(pAxis, vAxis, color)
    else:
        centre = vector(pAxis) + vector(vAxis) / 2
        size = (2 * radius, 2 * radius, length)
        data = solid(Hint("cylinder", tiles), centre, size, color, axes_along(vAxis))
    paint_half(data, tiles, kwargs.get("alternatingColor"))
    edges = None
    if addEdges:
        rims = [2, 3, 6, 7] if radiusInner else [2, 3]
        edges = lathed_edges(len(data["points"]), tiles, rims, _meridians(addEdges))
    return outlined(data, edges, edgeColor, addFaces)


def SolidOfRevolution(
    pAxis: Any,
    vAxis: Any,
    contour: Any,
    color: Any = BLACK,
    nTiles: int = 16,
    smoothContour: bool = False,
    addEdges: bool | int = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
    smoothingAngle: float = FULL_TURN,
    **kwargs: Any,
) -> GraphicsData:
    """Turns a contour of (distance along the axis, radius) about the axis.

    `alternatingColor` paints half of it. The studio shades it by the crease angle of its mesh,
    and not by `smoothingAngle`.
    """
    tiles = tile_count(nTiles)
    if len(contour) < 2:
        raise ModelError("SolidOfRevolution needs at least two points in its contour.")
    data = lathed(contour, tiles, smoothContour).placed(pAxis, vAxis, color)
    paint_half(data, tiles, kwargs.get("alternatingColor"))
    edges = None
    if addEdges:
        last = len(data["points"]) // tiles - 1
        rings = [0, last] if smoothContour else [*range(0, last, 2), last]
        edges = lathed_edges(len(data["points"]), tiles, rings, _meridians(addEdges))
    return outlined(data, edges, edgeColor, addFaces)


def Torus(
    point: Any,
    axis: Any,
    radiusMajor: float = 0.5,
    radiusMinor: float = 0.1,
    color: Any = BLACK,
    nTilesMajor: int = 24,
    nTilesMinor: int = 12,
    minorAngleStart: float = 0,
    minorAngleEnd: float = FULL_TURN,
    smoothNormals: bool = True,
    invert: bool = False,
) -> GraphicsData:
    """A ring. The minor angle is 0 at its outer equator."""
    contour = arc(radiusMinor, minorAngleStart, minorAngleEnd, tile_count(nTilesMinor))
    contour[:, 1] += radiusMajor
    mesh = lathed(contour[::-1] if invert else contour, tile_count(nTilesMajor), smoothNormals)
    return mesh.placed(point, axis, color)


def Tube(
    points: Any, axes: Any, radius: float = 0.1, color: Any = BLACK, nTiles: int = 16
) -> GraphicsData:
    """An open tube through `points`, where it has the directions `axes`."""
    centres = rows(points, 3, "the points of Tube")
    tangents = normalized(rows(axes, 3, "the axes of Tube"))
    if len(centres) < 2 or len(tangents) != len(centres):
        raise ModelError(
            f"Tube has {len(centres)} points and {len(tangents)} axes, but needs at least two "
            "points, and an axis for each."
        )
    tiles = tile_count(nTiles)
    circle = arc(1, 0, FULL_TURN, tiles)[:-1]
    side = axes_along(tangents[0])[0]
    rings = []
    for tangent in tangents:
        side = normalized(side - (side @ tangent) * tangent)  # Carried along without twist.
        if not side.any():
            side = axes_along(tangent)[0]
        rings.append(circle @ [side, np.cross(tangent, side)])
    normals = np.concatenate(rings)
    triangles = grid_triangles(len(centres), tiles, is_closed=True)
    return triangle_list(centres.repeat(tiles, 0) + radius * normals, triangles, color, normals)


def _meridians(add_edges: bool | int) -> int:
    return 0 if add_edges is True else int(add_edges)


def _sector(
    outline: Array, length: float, is_cut_plain: bool, is_closed: bool
) -> tuple[Mesh, Array]:
    """The prism over a clockwise arc, and its rims."""
    arc_count = len(outline)
    if not is_cut_plain:
        outline = np.concatenate([outline, [(0, 0)]])
    count = len(outline)
    points = np.column_stack([np.tile(outline, (2, 1)), np.repeat([0, length], count)])
    walls = grid_triangles(2, count, is_closed=True)
    if not is_closed:
        walls = walls[: 2 * (arc_count - 1)]
    fan = np.column_stack([np.full(count - 2, count - 1), loop(count)[:-2]])
    triangles = np.concatenate([walls, fan, fan[:, ::-1] + count])
    rims = np.concatenate([loop(count), loop(count, count)])
    return flat_shaded(points, triangles), np.unique(triangles, return_index=True)[1][rims]
