"""Turns GraphicsData into the engine's shapes."""

import math
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK, decoded
from pivotry._graphics.data import (
    Array,
    GraphicsData,
    colors_for,
    colors_of,
    edges_of,
    entries_of,
    points_of,
    triangles_of,
)
from pivotry._graphics.editing import type_of
from pivotry._graphics.geometry import signed_volumes, welded
from pivotry._graphics.lines import segments_of
from pivotry._graphics.solids import Solid, hints_of, recognized, unit_mesh
from pivotry._graphics.spheres import spheres_of
from pivotry.errors import PivotryWarning

Shape = tuple[str, dict[str, Any]]

# Beyond this, colours that are alike share a shape.
MOST_COLORS = 32

# A larger cloud of spheres becomes a mesh, and not an item for each.
MOST_SPHERES = 256

# Digits relative to a shape's size. Those of a solid only hide round-off; those of a mesh are as
# many as are drawn, which keeps files short.
_SOLID_DIGITS = 12
_MESH_DIGITS = 7


def shapes_of(graphics_data_list: Any) -> list[Shape]:
    """The type and the parameters, without `body`, of each shape that draws these graphics.

    Boxes, spheres and cylinders come first, and then a mesh and a set of lines for each colour.
    Text is left out, as is whatever has no extent. Lists of rows are flat.
    """
    collector = _Collector()
    for data in entries_of(graphics_data_list):
        collector.add(data)
    meshes = [_mesh(corners, color) for corners, color in _by_color(collector.faces)]
    lines = [_lines(ends, color) for ends, color in _by_color(collector.segments)]
    return collector.solids + [shape for shape in meshes + lines if shape is not None]


class _Collector:
    def __init__(self) -> None:
        self.solids: list[Shape] = []
        # Rows of three corners or of two ends, and a colour for each row.
        self.faces: list[tuple[Array, Array]] = []
        self.segments: list[tuple[Array, Array]] = []

    def add(self, data: GraphicsData) -> None:
        kind = type_of(data)
        if kind == "TriangleList":
            self._add_triangle_list(data)
        elif kind == "Spheres":
            self._add_spheres(*spheres_of(data))
        elif kind != "Text":
            self.segments.append(_finite(*segments_of(data)))

    def _add_triangle_list(self, data: GraphicsData) -> None:
        points, triangles = points_of(data), triangles_of(data)
        colors = colors_of(data, len(points))
        is_left = np.ones(len(triangles), dtype=bool)
        for hint in hints_of(data):
            if solid := recognized(hint, points, triangles, colors):
                self.solids.append(_solid(solid))
                is_left[solid.triangles] = False
        if is_left.any():
            triangles = triangles[is_left]
            corners, colors = _finite(points[triangles], colors[triangles.min(axis=1)])
            self.faces.append((_facing_outwards(corners), colors))
        if "edges" in data or "edges3" in data:
            ends = points[edges_of(data)].reshape(-1, 6)
            self.segments.append(_finite(ends, colors_for(data.get("edgeColor", BLACK), len(ends))))

    def _add_spheres(self, centres: Array, radii: Array, colors: Array) -> None:
        spheres, colors = _finite(np.column_stack([centres, radii]), colors)
        if len(spheres) > MOST_SPHERES:
            ball = unit_mesh("sphere", 12)
            offsets = np.multiply.outer(2 * spheres[:, 3], ball.points[ball.triangles])
            corners = offsets + spheres[:, np.newaxis, np.newaxis, :3]
            self.faces.append((corners.reshape(-1, 3, 3), colors.repeat(len(ball.triangles), 0)))
            return
        for (*centre, radius), color in zip(spheres.tolist(), decoded(colors), strict=True):
            if radius > 0:
                parameters = {"radius": radius, "localPosition": centre, **_look(color)}
                self.solids.append(("ShapeSphere", parameters))


def _finite(elements: Array, colors: Array) -> tuple[Array, Array]:
    is_finite = np.isfinite(elements).all(axis=tuple(range(1, elements.ndim)))
    if not is_finite.all():
        message = "Graphics data has coordinates that are not finite. Those parts are not drawn."
        warnings.warn(message, PivotryWarning, stacklevel=2)
    return elements[is_finite], colors[is_finite]


def _facing_outwards(corners: Array) -> Array:
    """STL files are turned inside out as they are read, and would then have no valid mass."""
    if len(corners) > 0 and signed_volumes(corners - corners[0, 0]).sum() < 0:
        return corners[:, ::-1]
    return corners


def _look(color: Array) -> dict[str, Any]:
    return {} if color[0] < 0 else {"useBodyColor": False, "color": color.tolist()}


def _rounded(values: Array, size: float, digits: int) -> Any:
    decimals = digits - math.ceil(math.log10(size))
    return (np.round(values, min(decimals, 300)) + 0.0).tolist()  # Adding 0 turns -0 into 0.


def _solid(solid: Solid) -> Shape:
    largest = solid.size.max()
    size = _rounded(solid.size, largest, _SOLID_DIGITS)
    look = _look(decoded(solid.color[np.newaxis])[0])
    common = {"localPosition": _rounded(solid.centre, largest, _SOLID_DIGITS), **look}
    if solid.kind == "sphere":
        return "ShapeSphere", {"radius": size[0] / 2, **common}
    if solid.kind != "cylinder":
        return "ShapeBox", {"size": size, "localRotation": _angles(solid.rotation), **common}
    bar = {"radius": size[0] / 2, "length": size[2], **common}
    direction = abs(solid.rotation[:, 2])
    if np.count_nonzero(direction > 1e-10) == 1:
        return "ShapeCylinder", {**bar, "axis": "xyz"[direction.argmax()]}
    return "ShapeCylinder", {**bar, "axis": "z", "localRotation": _angles(solid.rotation)}


def _angles(rotation: Array) -> list[float]:
    """Those of Rx Ry Rz. The last follows from the first, so they hold at the poles too."""
    cosine = math.hypot(rotation[1, 2], rotation[2, 2])
    about_x = math.atan2(-rotation[1, 2], rotation[2, 2]) if cosine > 1e-10 else 0
    about_y = math.atan2(rotation[0, 2], cosine)
    second_row = math.cos(about_x) * rotation[1] + math.sin(about_x) * rotation[2]
    about_z = math.atan2(second_row[0], second_row[1])
    return [round(angle, _SOLID_DIGITS) + 0.0 for angle in (about_x, about_y, about_z)]


def _by_color(parts: list[tuple[Array, Array]]) -> Iterator[tuple[Array, Array]]:
    """The elements of each colour, and that colour."""
    if not parts:
        return
    elements = np.concatenate([part[0] for part in parts])
    colors = decoded(np.concatenate([part[1] for part in parts]))
    for levels in (4095, 15, 7, 3, 2, 1):
        steps = np.rint(colors * levels).astype(np.int64) + levels
        _, groups = np.unique(steps @ (2 * levels + 1) ** np.arange(4), return_inverse=True)
        if groups.max(initial=0) < MOST_COLORS:
            break
    for group in range(groups.max(initial=-1) + 1):
        is_member = groups == group
        yield elements[is_member], colors[is_member].mean(axis=0).round(4)


def _mesh(corners: Array, color: Array) -> Shape | None:
    points = corners.reshape(-1, 3)
    distinct, places = welded(points, _MESH_DIGITS)
    triangles = places.reshape(-1, 3)
    triangles = triangles[(triangles != triangles[:, [1, 2, 0]]).all(axis=1)]
    if len(triangles) == 0:
        return None
    coordinates = _rounded(points[distinct].ravel(), np.ptp(points, axis=0).max(), _MESH_DIGITS + 1)
    parameters = {"points": coordinates, "triangles": triangles.ravel().tolist()}
    return "ShapeMesh", {**parameters, **_look(color)}


def _lines(segments: Array, color: Array) -> Shape | None:
    segments = segments[(segments[:, :3] != segments[:, 3:]).any(axis=1)]
    if len(segments) == 0:
        return None
    size = np.ptp(segments.reshape(-1, 3), axis=0).max()
    return "ShapeLines", {
        "segments": _rounded(segments.ravel(), size, _MESH_DIGITS),
        **_look(color),
    }
