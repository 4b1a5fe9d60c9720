"""Tools for plain lists of points and triangles."""

from typing import Any

import numpy as np

from pivotry._graphics.data import Array, rows
from pivotry._graphics.geometry import area_vectors, normalized, vector

_ONE_TRIANGLE = np.array([[0, 1, 2]])


def SwitchTripletOrder(vector: Any) -> list[Any]:
    """A copy with the second and the third element exchanged."""
    switched = list(vector)
    switched[1], switched[2] = switched[2], switched[1]
    return switched


def ComputeTriangleNormal(p0: Any, p1: Any, p2: Any) -> Array:
    """The unit normal, or zero if the triangle has no area."""
    return normalized(area_vectors(vector([p0, p1, p2]), _ONE_TRIANGLE))[0]


def ComputeTriangleArea(p0: Any, p1: Any, p2: Any) -> float:
    return float(np.linalg.norm(area_vectors(vector([p0, p1, p2]), _ONE_TRIANGLE)))


def Compute6NodeTrigsNormals(elementNodes: Any) -> Array:
    """The unit normal at each node of a quadratic triangle.

    The nodes are the corners, and then the middles of the sides opposite those.
    """
    nodes = rows(elementNodes, 3, "elementNodes")
    normals = []
    for weights in np.concatenate([np.eye(3), (1 - np.eye(3)) / 2]):
        # The derivatives of the position by the three barycentric coordinates.
        slopes = (4 * weights - 1)[:, np.newaxis] * nodes[:3]
        slopes += 4 * weights[[1, 2, 0], np.newaxis] * nodes[[5, 3, 4]]
        slopes += 4 * weights[[2, 0, 1], np.newaxis] * nodes[[4, 5, 3]]
        normals.append(np.cross(slopes[1] - slopes[0], slopes[2] - slopes[0]))
    return normalized(np.array(normals))


def RefineMesh(points: Any, triangles: Any) -> list[list[Array]]:
    """[points, triangles] with each triangle split into four. Neighbours share the new points."""
    refined = list(rows(points, 3, "points"))
    middles: dict[frozenset[int], int] = {}

    def middle(start: int, end: int) -> int:
        index = middles.setdefault(frozenset((start, end)), len(refined))
        if index == len(refined):
            refined.append((refined[start] + refined[end]) / 2)
        return index

    quarters = []
    for a, b, c in rows(triangles, 3, "triangles", int).tolist():
        ca, ab, bc = middle(c, a), middle(a, b), middle(b, c)
        quarters += [(a, ab, ca), (b, bc, ab), (c, ca, bc), (ca, ab, bc)]
    return [refined, list(np.array(quarters))]


def ShrinkMeshNormalToSurface(points: Any, triangles: Any, distance: float) -> list[Any]:
    """[points, triangles] with each triangle pushed inwards by `distance`.

    Along each axis, a point follows the triangle that moves furthest. That is exact for boxes.
    """
    original = rows(points, 3, "points")
    indices = rows(triangles, 3, "triangles", int)
    shifts = np.zeros_like(original)
    for corners, normal in zip(indices, normalized(area_vectors(original, indices)), strict=True):
        shift = -distance * normal
        shifts[corners] = np.where(abs(shift) > abs(shifts[corners]), shift, shifts[corners])
    return [list(original + shifts), triangles]
