"""Moves, converts and measures GraphicsData. Nothing here changes its argument."""

import math
from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import (
    Array,
    GraphicsData,
    colors_of,
    entries_of,
    outlined,
    points_of,
    rows,
    triangle_list,
    triangles_of,
)
from pivotry._graphics.geometry import area_vectors, normalized, vector, welded
from pivotry._graphics.lines import segments_of
from pivotry._graphics.merging import merged
from pivotry._graphics.spheres import SpheresToTriangleList, spheres_of
from pivotry.errors import ArgumentError, ModelError

# Where each type keeps its points.
_POINT_KEYS = {
    "TriangleList": "points",
    "Spheres": "points",
    "Lines": "points",
    "Line": "data",
    "Circle": "position",
    "Text": "position",
}


def type_of(data: GraphicsData) -> str:
    if data["type"] not in _POINT_KEYS:
        raise ModelError(
            f"Graphics data has the type {data['type']!r}, but must have one of "
            f"{', '.join(map(repr, _POINT_KEYS))}."
        )
    return str(data["type"])


def as_triangle_list(data: Any, function: str) -> GraphicsData:
    if not isinstance(data, dict) or data.get("type") not in ("TriangleList", "Spheres"):
        raise ArgumentError(f"{function} needs one graphics data of the type 'TriangleList'.")
    return SpheresToTriangleList(data)


def FromPointsAndTrigs(
    points: Any, triangles: Any, color: Any = BLACK, normals: Any = None
) -> GraphicsData:
    """A triangle list, with one colour or one for each point. Rows of six are curved triangles."""
    is_curved = np.ndim(triangles) == 2 and np.shape(triangles)[1] == 6
    flat = rows(() if is_curved else triangles, 3, "triangles", int)
    data = triangle_list(rows(points, 3, "points"), flat, color)
    if is_curved:
        data["triangles6"] = rows(triangles, 6, "triangles", int)
    if normals is not None:
        data["normals"] = rows(normals, 3, "normals")
    return data


def ToPointsAndTrigs(g: GraphicsData) -> list[list[Array]]:
    """[points, triangles], each a list of arrays of three."""
    data = as_triangle_list(g, "ToPointsAndTrigs")
    return [list(points_of(data)), list(triangles_of(data))]


def Triangles6ToTriangles(graphicsData: GraphicsData) -> GraphicsData:
    """With four flat triangles for each curved one, and two straight edges for each curved one."""
    return merged([graphicsData]) if "triangles6" in graphicsData else graphicsData


def MergeTriangleLists(g1: GraphicsData, g2: GraphicsData) -> GraphicsData:
    """One triangle list of both, whose edges have the colour of those of the first."""
    return merged([as_triangle_list(part, "MergeTriangleLists") for part in (g1, g2)])


def Move(g: GraphicsData, pOff: Any, Aoff: Any = None) -> GraphicsData:
    """A copy in which each point p lies at pOff + Aoff p."""
    return Transform(g, pOff, Aoff)


def Transform(
    graphicsData: GraphicsData,
    translation: Any = None,
    rotation: Any = None,
    scale: float = 1,
    normalizeNormals: bool = False,
    invertNormals: bool = False,
    invertTriangles: bool = False,
    warn: bool = True,
) -> GraphicsData:
    """A copy in which each point p lies at translation + scale · rotation p."""
    turn = np.eye(3) if rotation is None else vector(rotation)
    matrix = scale * turn
    data = _copy(graphicsData)
    if type_of(data) == "Spheres":
        squares = matrix.T @ matrix
        if abs(squares - squares[0, 0] * np.eye(3)).max() > 1e-9 * squares[0, 0]:
            data = SpheresToTriangleList(data)  # They become ellipsoids.
        else:
            data["radii"] = vector(data["radii"]) * math.sqrt(squares[0, 0])
    elif data["type"] == "Circle":
        data["radius"] *= float(np.linalg.norm(matrix[:, 0]))
        data["normal"] = turn @ vector(data.get("normal", (0, 0, 1)))

    key = _POINT_KEYS[data["type"]]
    points = points_of(data, key) @ matrix.T + (0 if translation is None else vector(translation))
    data[key] = points[0] if key == "position" else points
    if "normals" in data:
        normals = points_of(data, "normals") @ turn.T
        data["normals"] = normalized(normals) if normalizeNormals else normals
    if (invertTriangles or invertNormals) and data["type"] in ("TriangleList", "Spheres"):
        return InvertTriangles(data, invertTriangles, invertNormals)
    return data


def InvertTriangles(
    graphicsData: GraphicsData, invertTriangles: bool = True, invertNormals: bool = True
) -> GraphicsData:
    """A copy whose triangles, or normals, or both, face the other way."""
    data = merged([as_triangle_list(graphicsData, "InvertTriangles")])
    if invertTriangles:
        data["triangles"] = data["triangles"][:, [1, 0, 2]]
    if invertNormals and "normals" in data:
        data["normals"] *= -1
    return data


def InconsistentTriangles(graphicsData: GraphicsData) -> int:
    """The number of corners whose normal points against that of their triangle."""
    data = as_triangle_list(graphicsData, "InconsistentTriangles")
    triangles = triangles_of(data)
    facing = area_vectors(points_of(data), triangles)
    return int((np.einsum("tcx,tx->tc", points_of(data, "normals")[triangles], facing) < 0).sum())


def AddEdgesAndSmoothenNormals(
    graphicsData: GraphicsData,
    edgeColor: Any = BLACK,
    edgeAngle: float = math.pi / 4,
    addEdges: bool = True,
    smoothNormals: bool = True,
    roundDigits: int = 5,
    triangleColor: Any = (),
) -> GraphicsData:
    """A copy with an edge wherever faces meet at more than `edgeAngle`, and smooth elsewhere.

    Points that agree to `roundDigits` of the mesh's size count as one.
    """
    source = as_triangle_list(graphicsData, "AddEdgesAndSmoothenNormals")
    points, triangles = points_of(source), triangles_of(source)
    corners = triangles.ravel()
    places = welded(points, roundDigits)[1][corners]
    facing = normalized(area_vectors(points, triangles)).repeat(3, axis=0)

    # The side that starts at each corner, and the pairs of those that lie on each other.
    following = np.arange(len(corners)).reshape(-1, 3)[:, [1, 2, 0]].ravel()
    keys = np.sort(np.column_stack([places, places[following]])) @ (len(points), 1)
    order = np.argsort(keys, kind="stable")
    is_pair = keys[order[:-1]] == keys[order[1:]]
    first, second = order[:-1][is_pair], order[1:][is_pair]
    is_sharp = (facing[first] * facing[second]).sum(axis=1) < math.cos(edgeAngle)
    sides = np.concatenate([first[is_sharp], np.setdiff1d(order, [first, second])])

    normals = facing
    if smoothNormals:
        sums = np.zeros_like(points)
        np.add.at(sums, places, facing)
        is_on_edge = np.isin(places, [places[sides], places[following[sides]]])
        normals = np.where(is_on_edge[:, np.newaxis], facing, normalized(sums)[places])
    colors = triangleColor if len(triangleColor) > 0 else colors_of(source, len(points))[corners]
    data = triangle_list(points[corners], np.arange(len(corners)).reshape(-1, 3), colors, normals)
    edges = np.column_stack([sides, following[sides]]) if addEdges else None
    return outlined(data, edges, edgeColor, has_faces=True)


def BoundingBox(graphicsData: Any) -> list[Any]:
    """[least, greatest] coordinates of one GraphicsData or a list, or [None, None] if empty."""
    points = np.concatenate([np.empty((0, 3)), *map(_extreme_points, entries_of(graphicsData))])
    return [points.min(axis=0), points.max(axis=0)] if len(points) > 0 else [None, None]


def BoundingBoxSingle(graphicsData: GraphicsData) -> list[Any]:
    """The bounding box of one GraphicsData."""
    return BoundingBox(graphicsData)


def _extreme_points(data: GraphicsData) -> Array:
    if type_of(data) == "Spheres":
        centres, radii, _ = spheres_of(data)
        return np.concatenate([centres - radii[:, np.newaxis], centres + radii[:, np.newaxis]])
    if data["type"] == "Circle":
        return segments_of(data)[0][:, :3]
    return points_of(data, _POINT_KEYS[data["type"]])


def _copy(data: Any) -> GraphicsData:
    if not isinstance(data, dict) or "type" not in data:
        raise ArgumentError("Only one graphics data can be moved at a time. Loop over the list.")
    return {
        key: value.copy() if isinstance(value, list | np.ndarray) else value
        for key, value in data.items()
    }
