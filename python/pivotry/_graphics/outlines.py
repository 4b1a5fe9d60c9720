"""Plane outlines of points and segments, and the triangles that fill them."""

from typing import Any

import numpy as np

from pivotry._graphics.data import Array, rows
from pivotry._graphics.geometry import FULL_TURN, loop, vector, welded
from pivotry._graphics.lathe import arc
from pivotry.errors import ModelError

_MOST_SPLITS = 10


def CirclePointsAndSegments(
    center: Any = (0, 0),
    radius: float = 0.1,
    invert: bool = False,
    pointIndexOffset: int = 0,
    nTiles: int = 16,
) -> list[Any]:
    """[points, segments] of a circle, which is a hole unless it is inverted."""
    points = arc(radius, 0, FULL_TURN, nTiles)[:-1] + vector(center)[:2]
    return [points.tolist(), SegmentsFromPoints(points, pointIndexOffset, invert).tolist()]


def SegmentsFromPoints(
    points: Any, pointIndexOffset: int = 0, invert: bool = False, closeCurve: bool = True
) -> Array:
    """Pairs of indices that lead from each point to the next."""
    segments = loop(len(points), pointIndexOffset)
    if not closeCurve:
        segments = segments[:-1]
    return segments[:, ::-1] if invert else segments


def ComputeTriangularMesh(vertices: Any, segments: Any) -> Any:
    """SciPy's Delaunay triangulation, of whose `simplices` only those inside the outline remain."""
    points, edges = outline_of(vertices, segments)
    triangulation = _delaunay(points)
    triangulation.simplices = _inside(triangulation.simplices, points, edges)
    return triangulation


def outline_of(vertices: Any, segments: Any) -> tuple[Array, Array]:
    points = rows([vertex[:2] for vertex in vertices], 2, "the vertices of an outline")
    edges = rows(segments, 2, "the segments of an outline", int)
    if len(edges) < 3 or edges.min() < 0 or edges.max() >= len(points):
        raise ModelError(
            f"An outline needs at least three segments between its {len(points)} vertices, "
            "which are counted from 0."
        )
    return points, edges


def filled(points: Array, segments: Array) -> tuple[Array, Array, Array]:
    """Points, segments and anticlockwise triangles of an outline, which may have holes.

    A segment that the triangles would cross is halved, until they follow it.
    """
    distinct, places = welded(points, 10)
    points, segments = points[distinct], places[segments]
    segments = segments[segments[:, 0] != segments[:, 1]]
    triangles = _delaunay(points).simplices
    for _ in range(_MOST_SPLITS):
        sides = triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)
        key = np.array([len(points), 1], dtype=np.int64)
        is_crossed = ~np.isin(np.sort(segments) @ key, np.sort(sides) @ key)
        if not is_crossed.any():
            break
        crossed = segments[is_crossed]
        middles = len(points) + np.arange(len(crossed))
        halves = np.column_stack([crossed[:, 0], middles, middles, crossed[:, 1]]).reshape(-1, 2)
        points = np.concatenate([points, points[crossed].mean(axis=1)])
        segments = np.concatenate([segments[~is_crossed], halves])
        triangles = _delaunay(points).simplices
    return points, segments, _inside(triangles, points, segments)


def _delaunay(points: Array) -> Any:
    from scipy.spatial import Delaunay, QhullError

    try:
        return Delaunay(points)
    except (QhullError, ValueError):
        raise ModelError("An outline must enclose an area, but its vertices do not.") from None


def _inside(triangles: Array, points: Array, segments: Array) -> Array:
    """Those from whose middle a ray along x crosses the outline an odd number of times."""
    x, y = points[triangles].mean(axis=1).T
    is_inside = np.zeros(len(triangles), dtype=bool)
    for (x0, y0), (x1, y1) in points[segments].tolist():
        if y0 != y1:
            is_inside ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return triangles[is_inside]
