"""Geometry on arrays of points and triangles."""

import math
from typing import Any

import numpy as np

from pivotry._graphics.data import Array

FULL_TURN = 2 * math.pi


def vector(values: Any) -> Array:
    return np.array(values, dtype=float)


def normalized(vectors: Array) -> Array:
    """Vectors of length 1, except for those of length 0."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def axes_along(direction: Any) -> Array:
    """The rows of a right-handed frame whose third is `direction`, and whose first is near x."""
    x, y, z = (float(part) for part in direction)
    length = math.hypot(x, y, z)
    if length == 0:
        return np.eye(3)
    x, y, z = x / length, y / length, z / length
    if abs(x) > 0.5 and abs(y) < 0.1 and abs(z) < 0.1:
        across = math.hypot(x, z)
        first = (-x * y / across, across, -z * y / across)
        return np.array([first, (-z / across, 0, x / across), (x, y, z)])
    across = math.hypot(y, z)
    first = (across, -x * y / across, -x * z / across)
    return np.array([first, (0, z / across, -y / across), (x, y, z)])


def area_vectors(points: Array, triangles: Array) -> Array:
    """The normal of each triangle, with its area as its length."""
    corners = points[triangles]
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2


def vertex_normals(points: Array, triangles: Array) -> Array:
    sums = np.zeros_like(points)
    np.add.at(sums, triangles, area_vectors(points, triangles)[:, np.newaxis])
    return normalized(sums)


def signed_volumes(corners: Array) -> Array:
    """Of the tetrahedra between the origin and triangles, given by their corners."""
    return np.einsum("ij,ij->i", corners[:, 0], np.cross(corners[:, 1], corners[:, 2])) / 6


def grid_triangles(row_count: int, column_count: int, is_closed: bool) -> Array:
    """Two for each cell of a grid of points that are stored row by row.

    They face where row × column points. A closed grid joins its last column to its first.
    """
    here = np.arange(row_count * column_count).reshape(row_count, column_count)
    beside = np.roll(here, -1, axis=1)
    corners = [here[:-1], here[1:], beside[1:], here[:-1], beside[1:], beside[:-1]]
    cells = np.stack(corners, axis=-1)
    return (cells if is_closed else cells[:, :-1]).reshape(-1, 3)


def loop(count: int, first: int = 0) -> Array:
    """The edges of a closed polygon of consecutive points."""
    indices = first + np.arange(count)
    return np.column_stack([indices, np.roll(indices, -1)])


def welded(points: Array, digits: int) -> tuple[Array, Array]:
    """Joins points that agree to `digits` of the size of the whole.

    Returns the index of each distinct point, and for each point its place among those.
    """
    size = np.ptp(points, axis=0).max() if len(points) > 0 else 0
    places = np.round(points / (size or 1), digits) + 0.0  # Adding 0 turns -0 into 0.
    _, distinct, inverse = np.unique(places, axis=0, return_index=True, return_inverse=True)
    return distinct, inverse.reshape(-1)
