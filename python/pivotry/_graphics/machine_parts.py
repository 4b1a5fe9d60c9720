"""The looks of gears, racks and bearings, without their fillets and chamfers."""

import math
from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import Array, GraphicsData
from pivotry._graphics.extrusions import NO_ROTATION, SolidExtrusion, circle, with_holes
from pivotry._graphics.geometry import FULL_TURN, loop, vector
from pivotry._graphics.lathe import tile_count
from pivotry._graphics.round_parts import SolidOfRevolution

_FLANK_POINTS = 6


def InvoluteGear(
    involuteGear: Any,
    width: float,
    centerPoint: Any = (0, 0, 0),
    rotationMatrix: Any = NO_ROTATION,
    helixAngleDeg: float = 0,
    radius: float = 0,
    relativeAngleOffset: float = 0,
    color: Any = BLACK,
    nTilesCylinder: int = 32,
    smoothNormals: bool = False,
    addEdges: bool | int = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
) -> GraphicsData:
    """A gear about z. `radius` is that of its bore or, for an internal gear, of its rim."""
    gear, tiles = involuteGear, tile_count(nTilesCylinder)
    teeth = _teeth(gear, relativeAngleOffset)
    if gear.isInternalGear:
        rim = radius if radius > gear.outerRadius else gear.outerRadius + 2 * gear.module
        outline = with_holes(circle((0, 0), rim, tiles), [teeth])
    else:
        outline = with_holes(teeth, [circle((0, 0), radius, tiles)] if radius > 0 else [])
    twist = width * math.tan(math.radians(helixAngleDeg)) / gear.pitchRadius
    rotation = vector(rotationMatrix)
    return SolidExtrusion(
        *outline,
        width,
        rotation @ _turn(-twist / 2),
        vector(centerPoint) - rotation[:, 2] * width / 2,
        _turn(twist),
        color=color,
        smoothNormals=smoothNormals,
        addEdges=addEdges,
        edgeColor=edgeColor,
        addFaces=addFaces,
    )


def ToothedRack(
    module: float,
    nTeeth: float,
    width: float,
    toothHeight: float,
    rackBaseHeight: float,
    pressureAngleDeg: float = 20,
    centerPoint: Any = (0, 0, 0),
    rotationMatrix: Any = NO_ROTATION,
    color: Any = BLACK,
    nTilesCylinder: int = 32,
    addEdges: bool | int = False,
    edgeColor: Any = BLACK,
    addFaces: bool = True,
) -> GraphicsData:
    """A rack that runs along x from `centerPoint`, with its teeth towards y."""
    pitch = math.pi * module
    length = nTeeth * pitch
    slant = min(toothHeight * math.tan(math.radians(pressureAngleDeg)), pitch / 2)
    corners = pitch * np.array([1, 1, 3, 3]) / 4 + slant * np.array([-1, 1, -1, 1]) / 2
    x = (pitch * np.arange(math.ceil(nTeeth))[:, np.newaxis] + corners).ravel()
    y = rackBaseHeight + toothHeight * np.resize([0, 1, 1, 0], len(x))
    profile = np.column_stack([x, y])[x < length][::-1]
    base = [(0, rackBaseHeight), (0, 0), (length, 0), (length, np.interp(length, x, y))]
    vertices = np.concatenate([base, profile])
    rotation = vector(rotationMatrix)
    return SolidExtrusion(
        vertices,
        loop(len(vertices)),
        width,
        rotation,
        vector(centerPoint) - rotation[:, 2] * width / 2,
        color=color,
        addEdges=addEdges,
        edgeColor=edgeColor,
        addFaces=addFaces,
    )


def BallBearingRings(
    axis: Any,
    outsideDiameter: float,
    boreDiameter: float,
    width: float,
    radiusCage: float,
    innerRingShoulderRadius: float,
    outerRingShoulderRadius: float,
    widthCage: float,
    heightCage: float,
    innerEdgeChamfer: float,
    outerEdgeChamfer: float,
    innerGrooveRadius: float,
    outerGrooveRadius: float,
    innerGrooveTorusRadius: float,
    outerGrooveTorusRadius: float,
    nTilesRings: int = 32,
    nTilesGrooves: int = 12,
    colorCage: Any = (0.6, 0.5, 0.5, 0.4),
    colorInnerRing: Any = (0.5, 0.5, 0.5, 0.5),
    colorOuterRing: Any = (0.5, 0.5, 0.5, 0.5),
    **kwargs: Any,
) -> dict[str, GraphicsData]:
    """The two grooved rings and the cage of a bearing, each about the origin."""
    along = np.linspace(-width / 2, width / 2, 2 * nTilesGrooves + 1)
    inner_groove = innerGrooveTorusRadius - _half_chords(innerGrooveRadius, along)
    outer_groove = outerGrooveTorusRadius + _half_chords(outerGrooveRadius, along)
    inner_race = np.column_stack([along, np.fmin(inner_groove, innerRingShoulderRadius)])
    outer_race = np.column_stack([along, np.fmax(outer_groove, outerRingShoulderRadius)])

    def ring(inside: Array, outside: Array, color: Any) -> GraphicsData:
        contour = np.concatenate([outside, inside[::-1], outside[:1]])
        return SolidOfRevolution((0, 0, 0), axis, contour, color, nTilesRings)

    cage = [_band(widthCage, radiusCage + side * heightCage / 2) for side in (-1, 1)]
    return {
        "innerRingGraphics": ring(_band(width, boreDiameter / 2), inner_race, colorInnerRing),
        "outerRingGraphics": ring(outer_race, _band(width, outsideDiameter / 2), colorOuterRing),
        "cageGraphics": ring(cage[0], cage[1], colorCage),
    }


def _band(width: float, radius: float) -> Array:
    return np.array([(-width / 2, radius), (width / 2, radius)])


def _half_chords(radius: float, offsets: Array) -> Array:
    """Of a circle, at these distances from its centre. NaN beyond it."""
    return np.sqrt(np.where(abs(offsets) <= radius, radius**2 - offsets**2, np.nan))


def _turn(angle: float) -> Array:
    cosine, sine = math.cos(angle), math.sin(angle)
    return np.array([(cosine, -sine, 0), (sine, cosine, 0), (0, 0, 1)])


def _teeth(gear: Any, offset: float) -> Array:
    """The anticlockwise outline. Without an offset, a tooth lies on the x axis."""

    def involute(radius: Any) -> Any:
        pressure_angle = np.arccos(np.minimum(gear.baseRadius / radius, 1))
        return np.tan(pressure_angle) - pressure_angle

    flank = np.linspace(max(gear.baseRadius, gear.rootRadius), gear.outerRadius, _FLANK_POINTS)
    radii = np.concatenate([[gear.rootRadius], flank])
    pitch = FULL_TURN / gear.nTeeth
    half_angles = gear.angleTooth / 2 + involute(gear.pitchRadius) - involute(radii)
    half_angles = half_angles.clip(0.01 * pitch, 0.49 * pitch)
    middles = pitch * (np.arange(gear.nTeeth) - offset + (0.5 if gear.isInternalGear else 0))
    angles = (middles[:, np.newaxis] + np.concatenate([-half_angles, half_angles[::-1]])).ravel()
    distances = np.tile(np.concatenate([radii, radii[::-1]]), gear.nTeeth)
    return np.column_stack([distances * np.cos(angles), distances * np.sin(angles)])
