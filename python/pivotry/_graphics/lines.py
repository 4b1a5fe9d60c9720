"""Lines, circles and text."""

from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import (
    DEFAULT_COLOR,
    Array,
    GraphicsData,
    colors_for,
    colors_of,
    points_of,
    required,
    rows,
)
from pivotry._graphics.geometry import FULL_TURN, axes_along, vector
from pivotry.errors import ModelError

_CIRCLE_SEGMENTS = 48
_CURVE_SEGMENTS = 8


def Lines(pList: Any, color: Any = BLACK, shape: str = "linear") -> GraphicsData:
    """A line through points. If it is 'quadratic', every second point is the middle of a curve."""
    points = rows(pList, 3, "the pList of Lines")
    if shape == "linear":
        return {"type": "Line", "color": vector(color), "data": points}
    if shape != "quadratic" or len(points) % 2 == 0:
        raise ModelError(
            f"Lines has the shape {shape!r} and {len(points)} points, but must be 'linear', "
            "or 'quadratic' with an odd number of points."
        )
    nodes = np.stack([points[:-1:2], points[2::2], points[1::2]], axis=1).reshape(-1, 3)
    colors = colors_for(color, len(nodes))
    return {"type": "Lines", "shape": shape, "points": nodes, "colors": colors}


def Circle(point: Any = (0, 0, 0), radius: float = 1, color: Any = BLACK) -> GraphicsData:
    """A circle parallel to the xy plane."""
    return {"type": "Circle", "color": vector(color), "radius": radius, "position": vector(point)}


def Text(
    point: Any = (0, 0, 0),
    text: str = "",
    color: Any = BLACK,
    fontSize: float = 0.0,
    offset: Any = (0.0, 0.0),
) -> GraphicsData:
    """A label. It may be put among a body's graphics, but the studio does not draw it."""
    return {
        "type": "Text",
        "color": vector(color),
        "text": text,
        "position": vector(point),
        "fontSize": fontSize,
        "offset": list(offset),
    }


def GraphicsDataRectangle(
    xMin: float, yMin: float, xMax: float, yMax: float, color: Any = BLACK
) -> GraphicsData:
    """The outline of a rectangle in the xy plane."""
    corners = [(xMin, yMin, 0), (xMax, yMin, 0), (xMax, yMax, 0), (xMin, yMax, 0)]
    return Lines([*corners, corners[0]], color)


def GraphicsDataOrthoCubeLines(
    xMin: float, yMin: float, zMin: float, xMax: float, yMax: float, zMax: float, color: Any = BLACK
) -> GraphicsData:
    """The edges of a box, as one line."""
    around = [(xMin, yMin), (xMax, yMin), (xMax, yMax), (xMin, yMax), (xMin, yMin)]
    points = [(x, y, zMin) for x, y in around]
    for x, y in around:
        points += [(x, y, zMax), (x, y, zMin), (x, y, zMax)]
    return Lines(points[:-2], color)


def segments_of(data: GraphicsData) -> tuple[Array, Array]:
    """Rows of two ends, and their colours, for the types 'Line', 'Lines' and 'Circle'."""
    if data["type"] == "Lines":
        return _separate_segments(data)
    points = points_of(data, "data") if data["type"] == "Line" else _circle_points(data)
    segments = np.hstack([points[:-1], points[1:]])
    return segments, colors_for(data.get("color", DEFAULT_COLOR), len(segments))


def _circle_points(data: GraphicsData) -> Array:
    angles = np.linspace(0, FULL_TURN, _CIRCLE_SEGMENTS + 1)
    plane = axes_along(data.get("normal", (0, 0, 1)))[:2]
    outward = np.column_stack([np.cos(angles), np.sin(angles)]) @ plane
    return points_of(data, "position") + required(data, "radius") * outward


def _separate_segments(data: GraphicsData) -> tuple[Array, Array]:
    points = points_of(data)
    colors = colors_of(data, len(points))
    if data.get("shape") != "quadratic":
        return rows(points, 6, "the 'points' of 'Lines'"), colors[::2]
    curves = rows(points, 9, "the 'points' of quadratic 'Lines'").reshape(-1, 3, 3)
    s = np.linspace(0, 1, _CURVE_SEGMENTS + 1)
    along = np.column_stack([(1 - s) * (1 - 2 * s), s * (2 * s - 1), 4 * s * (1 - s)]) @ curves
    segments = np.concatenate([along[:, :-1], along[:, 1:]], axis=2).reshape(-1, 6)
    return segments, colors[::3].repeat(_CURVE_SEGMENTS, axis=0)
