"""Spheres, whole and cut."""

import math
from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import (
    Array,
    GraphicsData,
    colors_of,
    outlined,
    points_of,
    required,
    rows,
)
from pivotry._graphics.geometry import vector
from pivotry._graphics.lathe import arc, lathed, lathed_edges
from pivotry._graphics.merging import merged
from pivotry._graphics.solids import Hint, solid
from pivotry.errors import ModelError

_POLE = math.pi / 2


def Sphere(
    point: Any = (0, 0, 0),
    radius: float = 0.1,
    color: Any = BLACK,
    nTiles: int = -1,
    addEdges: bool | int = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
    majorAngleMin: float = -_POLE,
    majorAngleMax: float = _POLE,
    innerRadius: float | None = None,
) -> GraphicsData:
    """A sphere, or its part between two latitudes, which `innerRadius` makes hollow.

    `nTiles` is the number of segments from pole to pole.
    """
    is_whole = majorAngleMin <= -_POLE and majorAngleMax >= _POLE
    if is_whole and addFaces and not addEdges:
        return Spheres([point], radius, color, nTiles)
    tiles = _tiles_around(nTiles)
    if is_whole:
        data = solid(Hint("sphere", tiles), point, 2 * radius, color)
    else:
        contour = arc(radius, majorAngleMin, majorAngleMax, tiles // 2)
        if innerRadius:
            lowest, highest = np.arcsin(np.clip(contour[[0, -1], 0] / innerRadius, -1, 1))
            inside = arc(innerRadius, highest, lowest, tiles // 2)
            contour = np.concatenate([contour, inside, contour[:1]])
        data = lathed(contour, tiles, is_smooth=not innerRadius).placed(point, (0, 0, 1), color)
    middle = tiles // 4 if is_whole or not innerRadius else tiles // 2
    edges = lathed_edges(len(data["points"]), tiles, [middle], 4) if addEdges else None
    return outlined(data, edges, edgeColor, addFaces)


def Spheres(points: Any, radii: Any = 0.1, colors: Any = BLACK, nTiles: int = -1) -> GraphicsData:
    """Many spheres, with one radius and colour for all or one for each."""
    return {
        "type": "Spheres",
        "points": rows(points, 3, "the centres of spheres"),
        "radii": vector(radii).reshape(-1),
        "colors": rows(colors, 4, "a colour (red, green, blue, opacity)"),
        "resolution": nTiles,
    }


def SpheresToTriangleList(graphicsData: GraphicsData) -> GraphicsData:
    """Turns the type 'Spheres' into triangles, and returns any other as it is."""
    if graphicsData["type"] != "Spheres":
        return graphicsData
    hint = Hint("sphere", _tiles_around(graphicsData.get("resolution", -1)))
    spheres = zip(*spheres_of(graphicsData), strict=True)
    return merged([solid(hint, centre, 2 * radius, color) for centre, radius, color in spheres])


def spheres_of(data: GraphicsData) -> tuple[Array, Array, Array]:
    """The centres, radii and colours of the type 'Spheres'."""
    centres = points_of(data)
    radii = abs(vector(required(data, "radii")).reshape(-1))
    if len(radii) not in (1, len(centres)):
        raise ModelError(
            f"Graphics data has {len(radii)} radii for {len(centres)} spheres. "
            "Give one radius, or one for each."
        )
    return centres, np.resize(radii, len(centres)), colors_of(data, len(centres))


def _tiles_around(tiles_in_half: int) -> int:
    return 2 * (8 if tiles_in_half < 0 else max(2, int(tiles_in_half)))
