"""Solids that a plane outline sweeps."""

import math
from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import Array, GraphicsData, outlined, triangle_list
from pivotry._graphics.geometry import FULL_TURN, axes_along, loop, vector, vertex_normals
from pivotry._graphics.lathe import tile_count
from pivotry._graphics.outlines import filled, outline_of

NO_ROTATION = np.eye(3)


def SolidExtrusion(
    vertices: Any,
    segments: Any,
    height: float,
    rot: Any = NO_ROTATION,
    pOff: Any = (0, 0, 0),
    relRot: Any = NO_ROTATION,
    relOff: Any = (0, 0, 0),
    color: Any = BLACK,
    smoothNormals: bool = False,
    addEdges: bool | int = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
) -> GraphicsData:
    """Extrudes an outline along z. The inside lies to the left of its segments.

    `relRot` and `relOff` move the top face, and `rot` and `pOff` the whole. `addEdges` draws the
    outline on both faces and, if it is 2, the edges between them too.
    """
    plane, outline, cap = filled(*outline_of(vertices, segments))
    count = len(plane)
    if np.linalg.det(plane[outline]).sum() < 0:
        outline = outline[:, ::-1]
    bottom = np.column_stack([plane, np.zeros(count)])
    top = bottom @ vector(relRot).T + vector(relOff) + (0, 0, height)
    points = np.concatenate([bottom, top]) @ vector(rot).T + vector(pOff)

    start, end = outline.T
    walls = np.column_stack([start, end, end + count, start, end + count, start + count])
    triangles = np.concatenate([cap[:, ::-1], cap + count, walls.reshape(-1, 3)])
    normals = vertex_normals(points, triangles) if smoothNormals else None
    edges = [outline, outline + count]
    if addEdges == 2:
        edges.append(np.column_stack([start, start + count]))
    data = triangle_list(points, triangles, color, normals)
    return outlined(data, np.concatenate(edges) if addEdges else None, edgeColor, addFaces)


def LinkedCylinders(
    point0: Any,
    point1: Any,
    axisCylinder: Any,
    radius0: float,
    radius1: float,
    radiusInner0: float = 0,
    radiusInner1: float = 0,
    nTiles: int = 32,
    color: Any = BLACK,
    addEdges: bool | int = 0,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
    smoothNormals: bool = True,
    **kwargs: Any,
) -> GraphicsData:
    """A plate around two circles and their outer tangents, with a bore in each if wanted."""
    tiles = tile_count(nTiles)
    axes = axes_along(axisCylinder)
    second = axes[:2] @ (vector(point1) - vector(point0))
    distance, heading = math.hypot(*second), math.atan2(second[1], second[0])
    if distance <= abs(radius0 - radius1):
        rim = (
            circle((0, 0), radius0, tiles) if radius0 >= radius1 else circle(second, radius1, tiles)
        )
    else:
        touch = math.acos((radius0 - radius1) / distance)
        near = _arc_points(radius0, heading + touch, FULL_TURN - 2 * touch, tiles)
        far = _arc_points(radius1, heading - touch, 2 * touch, tiles) + second
        rim = np.concatenate([near, far])
    bores = [((0, 0), radiusInner0), (second, radiusInner1)]
    holes = [circle(centre, radius, tiles) for centre, radius in bores if radius > 0]
    return SolidExtrusion(
        *with_holes(rim, holes),
        math.hypot(*axisCylinder),
        axes.T,
        point0,
        color=color,
        smoothNormals=smoothNormals,
        addEdges=addEdges,
        edgeColor=edgeColor,
        addFaces=addFaces,
        **kwargs,
    )


def circle(centre: Any, radius: float, tiles: int) -> Array:
    """Its points, anticlockwise."""
    return _arc_points(radius, 0, FULL_TURN, tiles)[:-1] + centre


def with_holes(rim: Array, holes: list[Array]) -> tuple[Array, Array]:
    """The vertices and segments of a rim and its holes, which are all given anticlockwise."""
    vertices, segments = rim, loop(len(rim))
    for hole in holes:
        segments = np.concatenate([segments, loop(len(hole), len(vertices))[:, ::-1]])
        vertices = np.concatenate([vertices, hole])
    return vertices, segments


def _arc_points(radius: float, start: float, sweep: float, tiles_in_turn: int) -> Array:
    angles = start + np.linspace(0, sweep, math.ceil(sweep / FULL_TURN * tiles_in_turn) + 1)
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])
