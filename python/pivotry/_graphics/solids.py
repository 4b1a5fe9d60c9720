"""Boxes, spheres and cylinders within triangle lists, which become editable shapes.

Each is a unit mesh under a linear map. A hint only says which mesh it is and where in the list it
lies. Its size and pose are read back from the points, so they stay true whatever a script does to
those. If they no longer make such a solid, the hint is void and the triangles are drawn.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from pivotry._graphics.data import Array, GraphicsData, triangle_list
from pivotry._graphics.geometry import area_vectors, normalized, vector, vertex_normals
from pivotry._graphics.lathe import Mesh, arc, lathed

HINTS = "_solids"

BOX_CORNERS = 0.5 * np.array(
    [(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
)

# Two triangles each for -z, +z, -y, +x, +y and -x.
BOX_FACES = np.array(
    [
        [[0, 2, 1], [0, 3, 2]],
        [[6, 4, 5], [6, 7, 4]],
        [[0, 1, 4], [1, 5, 4]],
        [[1, 2, 5], [2, 6, 5]],
        [[2, 3, 6], [3, 7, 6]],
        [[3, 0, 7], [0, 4, 7]],
    ]
)

# A cylinder with fewer sides is meant as a prism, such as a nut.
_FEWEST_ROUND_TILES = 8

_TOLERANCE = 1e-7


class Hint(NamedTuple):
    kind: str  # "box", "flat-shaded box", "sphere" or "cylinder"
    tiles: int
    first_point: int = 0
    first_triangle: int = 0


class Solid(NamedTuple):
    kind: str
    centre: Array
    rotation: Array  # A cylinder lies along its third column.
    size: Array
    color: Array
    triangles: slice


def flat_shaded(points: Array, triangles: Array) -> Mesh:
    """With points of its own for each triangle, which carry its normal."""
    normals = normalized(area_vectors(points, triangles)).repeat(3, axis=0)
    return Mesh(points[triangles.ravel()], np.arange(triangles.size).reshape(-1, 3), normals)


@cache
def unit_mesh(kind: str, tiles: int) -> Mesh:
    """It is centred on the origin, and fits the unit cube. Callers must not change it."""
    if kind == "sphere":
        mesh = lathed(arc(0.5, -math.pi / 2, math.pi / 2, tiles // 2), tiles, is_smooth=True)
        return mesh._replace(normals=2 * mesh.points)
    if kind == "cylinder":
        return lathed([(-0.5, 0), (-0.5, 0.5), (0.5, 0.5), (0.5, 0)], tiles)
    triangles = BOX_FACES.reshape(-1, 3)
    if kind == "box":
        return Mesh(BOX_CORNERS, triangles, vertex_normals(BOX_CORNERS, triangles))
    return flat_shaded(BOX_CORNERS, triangles)


def solid(
    hint: Hint, centre: Any, size: Any, color: Any, axes: Array | None = None
) -> GraphicsData:
    """The triangle list of a solid whose extent along the rows of `axes` is `size`."""
    mesh = unit_mesh(hint.kind, hint.tiles)
    points, normals = mesh.points * size, mesh.normals.copy()
    if axes is not None:
        points, normals = points @ axes, normals @ axes
    data = triangle_list(points + vector(centre), mesh.triangles.copy(), color, normals)
    if hint.kind != "cylinder" or hint.tiles >= _FEWEST_ROUND_TILES:
        data[HINTS] = (hint,)
    return data


def hints_of(data: GraphicsData, first_point: int = 0, first_triangle: int = 0) -> list[Hint]:
    """As they are once so many points and triangles have been put before those of `data`."""
    return [
        Hint(kind, tiles, first_point + point, first_triangle + triangle)
        for kind, tiles, point, triangle in data.get(HINTS, ())
    ]


def recognized(hint: Hint, points: Array, triangles: Array, colors: Array) -> Solid | None:
    """The solid that the hint points at, if it is still whole, undistorted and of one colour."""
    mesh = unit_mesh(hint.kind, hint.tiles)
    own_points = slice(hint.first_point, hint.first_point + len(mesh.points))
    own_triangles = slice(hint.first_triangle, hint.first_triangle + len(mesh.triangles))
    corners = np.sort(triangles[own_triangles]) - hint.first_point
    if not np.array_equal(corners, np.sort(mesh.triangles)) or own_points.stop > len(points):
        return None
    points, colors = points[own_points], colors[own_points]
    if (colors != colors[0]).any():
        return None

    fit = _fitting_matrix(hint.kind, hint.tiles) @ (points - points[0])
    edges, centre = fit[:3], fit[3] + points[0]
    size = np.linalg.norm(edges, axis=1)
    misfit = abs(mesh.points @ edges + centre - points).max()
    if not misfit < _TOLERANCE * size.max() < size.min():
        return None
    axes = edges / size[:, np.newaxis]
    equal_sizes = size[: {"sphere": 3, "cylinder": 2}.get(hint.kind, 1)]
    if max(abs(axes @ axes.T - np.eye(3)).max(), np.ptp(equal_sizes) / size[0]) > _TOLERANCE:
        return None
    if np.linalg.det(axes) < 0:
        axes[0] *= -1  # Each of these solids is its own mirror image.
    return Solid(hint.kind, centre, axes.T, size, colors[0], own_triangles)


@cache
def _fitting_matrix(kind: str, tiles: int) -> Array:
    """Gives the affine map from the unit mesh that fits given points best."""
    points = unit_mesh(kind, tiles).points
    return np.linalg.pinv(np.column_stack([points, np.ones(len(points))]))
