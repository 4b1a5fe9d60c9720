"""Joins triangle lists."""

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import (
    GraphicsData,
    colors_of,
    edges_of,
    outlined,
    points_of,
    triangle_list,
    triangles_of,
)
from pivotry._graphics.solids import HINTS, hints_of


def merged(parts: list[GraphicsData]) -> GraphicsData:
    """One triangle list of all. It has normals if they all have, and the first edge colour."""
    points, colors = [np.empty((0, 3))], [np.empty((0, 4))]
    triangles, edges = [np.empty((0, 3), dtype=int)], []
    hints = []
    point_count = triangle_count = 0
    for part in parts:
        hints += hints_of(part, point_count, triangle_count)
        points.append(points_of(part))
        colors.append(colors_of(part, len(points[-1])))
        triangles.append(triangles_of(part) + point_count)
        if "edges" in part or "edges3" in part:
            edges.append(edges_of(part) + point_count)
        point_count += len(points[-1])
        triangle_count += len(triangles[-1])

    data = triangle_list(np.concatenate(points), np.concatenate(triangles), np.concatenate(colors))
    if parts and all("normals" in part for part in parts):
        data["normals"] = np.concatenate([points_of(part, "normals") for part in parts])
    if hints:
        data[HINTS] = tuple(hints)
    edge_color = next((part["edgeColor"] for part in parts if "edgeColor" in part), BLACK)
    return outlined(data, np.concatenate(edges) if edges else None, edge_color, has_faces=True)
