"""Arrows, frames and links, which are put together from round parts."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import GraphicsData
from pivotry._graphics.geometry import normalized, vector
from pivotry._graphics.lathe import Mesh, lathed, tile_count
from pivotry._graphics.lines import Text
from pivotry._graphics.merging import merged
from pivotry._graphics.round_parts import Cylinder
from pivotry._graphics.spheres import Sphere, SpheresToTriangleList

_AXIS_COLORS = ((1.0, 0.0, 0.0, 1.0), (0.0, 1.0, 0.0, 1.0), (0.0, 0.0, 1.0, 1.0))
_NO_ROTATION = np.eye(3)
_NO_TRANSFORMATION = np.eye(4)


def Arrow(
    pAxis: Any,
    vAxis: Any,
    radius: float,
    color: Any = BLACK,
    headFactor: float = 2,
    headStretch: float = 4,
    nTiles: int = 12,
) -> GraphicsData:
    """An arrow whose head is `headFactor` radii wide, and `headStretch` times that long."""
    return merged(_arrow_parts(pAxis, vAxis, radius, color, headFactor, headStretch, nTiles))


def Basis(
    origin: Any = (0, 0, 0),
    rotationMatrix: Any = _NO_ROTATION,
    length: float = 1,
    colors: Any = _AXIS_COLORS,
    headFactor: float = 2,
    headStretch: float = 4,
    nTiles: int = 12,
    **kwargs: Any,
) -> Any:
    """Three arrows of the given `radius`. With `labels`, a list of them and of three texts."""
    radius = kwargs.get("radius", 0.01 * length)
    axes = length * vector(rotationMatrix).T
    parts = []
    for axis, color in zip(axes, colors, strict=True):
        parts += _arrow_parts(origin, axis, radius, color, headFactor, headStretch, nTiles)
    if kwargs.get("labels") is None:
        return merged(parts)
    tips = zip(vector(origin) + axes, kwargs["labels"], strict=True)
    return [merged(parts), *(Text(tip, label) for tip, label in tips)]


def Frame(
    HT: Any = _NO_TRANSFORMATION,
    length: float = 1,
    colors: Any = _AXIS_COLORS,
    headFactor: float = 2,
    headStretch: float = 4,
    nTiles: int = 12,
    **kwargs: Any,
) -> Any:
    """The basis of a homogeneous transformation."""
    pose = vector(HT)
    origin, rotation = pose[:3, 3], pose[:3, :3]
    return Basis(origin, rotation, length, colors, headFactor, headStretch, nTiles, **kwargs)


def RigidLink(
    p0: Any,
    p1: Any,
    axis0: Any = (0, 0, 0),
    axis1: Any = (0, 0, 0),
    radius: Any = (0.1, 0.1),
    thickness: float = 0.05,
    width: Any = (0.05, 0.05),
    color: Any = BLACK,
    nTiles: int = 16,
) -> GraphicsData:
    """A rod with a hub at each end, or a ball where the axis is zero."""
    parts = [Cylinder(p0, vector(p1) - vector(p0), thickness / 2, color, nTiles)]
    for end, (centre, axis) in enumerate([(p0, axis0), (p1, axis1)]):
        if any(axis):
            span = width[end] * normalized(vector(axis))
            parts.append(Cylinder(vector(centre) - span / 2, span, radius[end], color, nTiles))
        else:
            parts.append(SpheresToTriangleList(Sphere(centre, radius[end], color, nTiles // 2)))
    return merged(parts)


def _arrow_parts(
    tail: Any, axis: Any, radius: float, color: Any, widening: float, stretch: float, tiles: int
) -> list[GraphicsData]:
    length = math.hypot(*axis)
    head_length = min(length, stretch * widening * radius)
    shaft = vector(axis) * (1 - head_length / length if length > 0 else 0)
    head = _cone(float(widening * radius), float(head_length), tile_count(tiles))
    return [
        Cylinder(tail, shaft, radius, color, tiles),
        head.placed(vector(tail) + shaft, axis, color),
    ]


@lru_cache(maxsize=64)
def _cone(radius: float, height: float, tiles: int) -> Mesh:
    return lathed([(0, 0), (0, radius), (height, 0)], tiles)
