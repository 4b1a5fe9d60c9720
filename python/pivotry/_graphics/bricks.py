"""Blocks with six faces, and flat quadrilaterals."""

from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import Array, GraphicsData, outlined, rows, triangle_list
from pivotry._graphics.geometry import axes_along, loop, normalized, vector, vertex_normals
from pivotry._graphics.solids import (
    BOX_CORNERS,
    BOX_FACES,
    HINTS,
    Hint,
    flat_shaded,
    unit_mesh,
)
from pivotry.errors import ModelError

_BOX_EDGES = np.concatenate([loop(4), loop(4, 4), [(i, i + 4) for i in range(4)]])


def Brick(
    centerPoint: Any = (0, 0, 0),
    size: Any = (0.1, 0.1, 0.1),
    color: Any = BLACK,
    addNormals: bool = False,
    addEdges: bool = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
    roundness: float = 0,
    nTiles: int = 12,
) -> GraphicsData:
    """A box. `roundness` blends it into the ellipsoid within it, which it becomes at 1."""
    if roundness > 0:
        ball = unit_mesh("sphere", 4 * max(2, round(nTiles / 2)))
        on_box = 0.5 * ball.points / abs(ball.points).max(axis=1, keepdims=True)
        points = (on_box + roundness * (ball.points - on_box)) * vector(size) + vector(centerPoint)
        normals = vertex_normals(points, ball.triangles)
        return triangle_list(points, ball.triangles.copy(), color, normals)
    corners = BOX_CORNERS * vector(size) + vector(centerPoint)
    return Cuboid(corners, color, (1,) * 6, addNormals, addEdges, edgeColor, addFaces)


def BrickXYZ(
    xMin: float,
    yMin: float,
    zMin: float,
    xMax: float,
    yMax: float,
    zMax: float,
    color: Any = BLACK,
    addNormals: bool = False,
    addEdges: bool = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
) -> GraphicsData:
    """A box between two corners."""
    corners = np.where(BOX_CORNERS < 0, [xMin, yMin, zMin], [xMax, yMax, zMax])
    return Cuboid(corners, color, (1,) * 6, addNormals, addEdges, edgeColor, addFaces)


def Cuboid(
    pList: Any,
    color: Any = BLACK,
    faces: Any = (1, 1, 1, 1, 1, 1),
    addNormals: bool = False,
    addEdges: bool = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
) -> GraphicsData:
    """A block from four corners around its bottom and the four above them.

    `faces` switches its bottom, its top and its four sides.
    """
    corners = _corners(pList, 8, "Cuboid")
    triangles = BOX_FACES[np.array(faces, dtype=bool)].reshape(-1, 3)
    edges = _BOX_EDGES
    if addNormals and all(faces):
        mesh = flat_shaded(corners, triangles)
        data = triangle_list(mesh.points, mesh.triangles, color, mesh.normals)
        data[HINTS] = (Hint("flat-shaded box", 0),)
        edges = np.unique(triangles, return_index=True)[1][edges]
    else:
        normals = vertex_normals(corners, triangles) if addNormals else None
        data = triangle_list(corners, triangles, color, normals)
        data[HINTS] = (Hint("box", 0),)
    return outlined(data, edges if addEdges else None, edgeColor, addFaces)


def Quad(pList: Any, color: Any = BLACK, **kwargs: Any) -> GraphicsData:
    """A quadrilateral. With `alternatingColor` it has `nTiles` by `nTilesY` chequered tiles."""
    corners = _corners(pList, 4, "Quad")
    along = max(1, int(kwargs.get("nTiles", 10 if "alternatingColor" in kwargs else 1)))
    across = max(1, int(kwargs.get("nTilesY", along)))
    column, row = np.divmod(np.arange(along * across), across)
    u = ((column[:, np.newaxis] + [0, 1, 1, 0]) / along).ravel()
    v = ((row[:, np.newaxis] + [0, 0, 1, 1]) / across).ravel()
    points = np.column_stack([(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v]) @ corners

    triangles = np.arange(len(points)).reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    normal = normalized(np.cross(corners[2] - corners[0], corners[3] - corners[1]))
    data = triangle_list(points, triangles, color, np.tile(normal, (len(points), 1)))
    if "alternatingColor" in kwargs:
        data["colors"][((column + row) % 2 == 1).repeat(4)] = kwargs["alternatingColor"]
    return data


def CheckerBoard(
    point: Any = (0, 0, 0),
    normal: Any = (0, 0, 1),
    size: float = 1,
    color: Any = (0.7, 0.7, 0.7, 1.0),
    alternatingColor: Any = (0.85, 0.85, 0.85, 1.0),
    nTiles: int = 10,
    **kwargs: Any,
) -> GraphicsData:
    """A chequered floor. It also takes `size2`, `nTiles2` and `materialIndex`."""
    extent = [size, kwargs.get("size2", size), 0]
    corners = (BOX_CORNERS[:4] * extent) @ axes_along(normal) + vector(point)
    across = kwargs.get("nTiles2", nTiles)
    data = Quad(corners, color, alternatingColor=alternatingColor, nTiles=nTiles, nTilesY=across)
    if kwargs.get("materialIndex") is not None:
        data["colors"][:, 3] = kwargs["materialIndex"]
    return data


def _corners(points: Any, count: int, function: str) -> Array:
    corners = rows(points, 3, f"the pList of {function}")
    if len(corners) != count:
        raise ModelError(f"{function} needs {count} points in pList, but has {len(corners)}.")
    return corners
