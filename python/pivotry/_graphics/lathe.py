"""Surfaces that a contour of (height, radius) sweeps about z.

Angles run from y towards x. A contour that rises faces away from the axis.
"""

from typing import Any, NamedTuple

import numpy as np

from pivotry._graphics.data import Array, GraphicsData, rows, triangle_list
from pivotry._graphics.geometry import (
    FULL_TURN,
    axes_along,
    grid_triangles,
    loop,
    vector,
    vertex_normals,
)


class Mesh(NamedTuple):
    points: Array
    triangles: Array
    normals: Array

    def placed(self, origin: Any, axis: Any, color: Any) -> GraphicsData:
        """As a triangle list, with its z along `axis`."""
        axes = axes_along(axis)
        points = self.points @ axes + vector(origin)
        return triangle_list(points, self.triangles.copy(), color, self.normals @ axes)


def tile_count(tiles: float) -> int:
    """No fewer than it takes to enclose anything."""
    return max(3, int(tiles))


def arc(radius: float, start: float, end: float, tiles: int) -> Array:
    """A contour about (0, 0). Its angle is 0 furthest from the axis, and grows upwards."""
    angles = np.linspace(start, end, tiles + 1)
    return radius * np.column_stack([np.sin(angles), np.cos(angles)])


def lathed(contour: Any, tiles: int, is_smooth: bool = False) -> Mesh:
    """Its points come in rings of `tiles`. Unless it is smooth, each inner ring comes twice."""
    contour = rows(contour, 2, "a contour")
    if not is_smooth:
        contour = contour.repeat(2, axis=0)[1:-1]
    heights = contour[:, 0]
    radii = np.where(abs(contour[:, 1]) > 1e-14 * abs(contour).max(initial=0), contour[:, 1], 0)
    angles = np.linspace(0, FULL_TURN, tiles, endpoint=False)
    x, y = np.outer(radii, np.sin(angles)), np.outer(radii, np.cos(angles))
    points = np.column_stack([x.ravel(), y.ravel(), heights.repeat(tiles)])

    triangles = grid_triangles(len(contour), tiles, is_closed=True)
    corners = points[triangles]
    has_area = (corners != corners[:, [1, 2, 0]]).any(axis=2).all(axis=1)
    triangles = triangles[has_area]
    return Mesh(points, triangles, vertex_normals(points, triangles))


def lathed_edges(point_count: int, tiles: int, rings: Any, meridians: int) -> Array:
    """Edges around the given rings, and along so many meridians."""
    edges = [loop(tiles, ring * tiles) for ring in rings]
    for column in np.arange(meridians) * tiles // max(meridians, 1):
        along = np.arange(column, point_count, tiles)
        edges.append(np.column_stack([along[:-1], along[1:]]))
    return np.concatenate(edges)


def paint_half(data: GraphicsData, tiles: int, color: Any) -> None:
    """Gives half of a lathed surface another colour, unless that is None, to show its turning."""
    if color is not None:
        data["colors"].reshape(-1, tiles, 4)[:, tiles // 2 :] = color
