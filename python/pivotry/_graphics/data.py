"""Writes and reads the arrays of GraphicsData dictionaries.

Ours hold one row for each point, colour or triangle. Those of scripts may also be flat.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pivotry.errors import ArgumentError, ModelError

Array = NDArray[Any]
GraphicsData = dict[str, Any]

DEFAULT_COLOR = (-1.0, -1.0, -1.0, -1.0)

# The flat triangles of a curved one, whose nodes are its corners and then the middles 01, 12, 20.
_QUARTERS = np.array([[0, 3, 5], [3, 1, 4], [5, 4, 2], [3, 4, 5]])

# The straight halves of a curved edge, whose nodes are its ends and then its middle.
_HALVES = np.array([[0, 2], [2, 1]])


def rows(values: Any, columns: int, name: str, dtype: type = float) -> Array:
    """A new array of `values`, which may be flat or nested."""
    try:
        return np.array(values, dtype=dtype).reshape(-1, columns)
    except (TypeError, ValueError):
        raise ModelError(f"Graphics data: {name} must be rows of {columns} numbers.") from None


def colors_for(color: Any, count: int) -> Array:
    """A row for each of `count` points, from one colour or from one for each."""
    colors = rows(color, 4, "a colour (red, green, blue, opacity)")
    if len(colors) == 1:
        return colors.repeat(count, axis=0)
    if len(colors) != count:
        raise ModelError(
            f"Graphics data has {len(colors)} colours for {count} points. "
            "Give one colour, or one for each point."
        )
    return colors


def triangle_list(
    points: Array, triangles: Array, color: Any, normals: Array | None = None
) -> GraphicsData:
    data = {
        "type": "TriangleList",
        "points": points,
        "triangles": triangles,
        "colors": colors_for(color, len(points)),
    }
    if normals is not None:
        data["normals"] = normals
    return data


def outlined(data: GraphicsData, edges: Any, edge_color: Any, has_faces: bool) -> GraphicsData:
    """Adds `edges`, unless they are None, to a new triangle list, and may remove its faces."""
    if edges is not None:
        data["edges"] = rows(edges, 2, "edges", int)
        data["edgeColor"] = np.array(edge_color, dtype=float)
    if not has_faces:
        data["triangles"] = np.empty((0, 3), dtype=int)
    return data


def entries_of(graphics: Any) -> Iterator[GraphicsData]:
    """The dictionaries of one GraphicsData or of nested lists of them."""
    if isinstance(graphics, list | tuple):
        for entry in graphics:
            yield from entries_of(entry)
    elif isinstance(graphics, dict) and "type" in graphics:
        yield graphics
    else:
        raise ArgumentError(
            f"Graphics data must be a dictionary with a 'type', but is {graphics!r:.60}. "
            "Make it with a function of pivotry.graphics."
        )


def required(data: GraphicsData, key: str) -> Any:
    if key not in data:
        raise ModelError(f"Graphics data of the type {data['type']!r} needs the key {key!r}.")
    return data[key]


def points_of(data: GraphicsData, key: str = "points") -> Array:
    return rows(required(data, key), 3, repr(key))


def colors_of(data: GraphicsData, count: int) -> Array:
    colors = data.get("colors", ())
    return colors_for(colors if len(colors) > 0 else DEFAULT_COLOR, count)


def triangles_of(data: GraphicsData) -> Array:
    """The flat triangles, and then four for each curved one."""
    return _flattened(data, ("triangles", 3), ("triangles6", 6), _QUARTERS)


def edges_of(data: GraphicsData) -> Array:
    """The straight edges, and then two for each curved one."""
    return _flattened(data, ("edges", 2), ("edges3", 3), _HALVES)


def _flattened(
    data: GraphicsData, flat: tuple[str, int], curved: tuple[str, int], parts: Array
) -> Array:
    indices = _indices(data, *flat)
    if curved[0] not in data:
        return indices
    return np.concatenate([indices, _indices(data, *curved)[:, parts].reshape(-1, flat[1])])


def _indices(data: GraphicsData, key: str, columns: int) -> Array:
    indices = rows(data.get(key, ()), columns, repr(key), int)
    count = np.size(required(data, "points")) // 3
    is_bad = (indices < 0) | (indices >= count)
    if is_bad.any():
        raise ModelError(
            f"Graphics data: {key!r} has the index {indices[is_bad][0]}, but there are {count} "
            "points, which are counted from 0."
        )
    return indices
