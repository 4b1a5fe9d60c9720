"""Flexible beams and cables."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pivotry._arrays import shaped
from pivotry._system.creators.bodies import add_weight
from pivotry._system.creators.shared import USUAL_COLOR, ZERO, add, creator, derived_name
from pivotry._system.entry import Array, Values
from pivotry._system.frames import Pose, unit
from pivotry._system.kinds import fields
from pivotry._system.kinds.beam import pose_of, rest_shape
from pivotry._system.kinds.exudyn_kind import to_color
from pivotry.enums import NodeType
from pivotry.errors import ArgumentError
from pivotry.rigidBodyUtilities import GetRigidBodyNode

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

# Of the sine of the angle between the beam and the y axis that is given for it.
_LEAST_SINE = 1e-6

_OF_MATERIAL = ("youngsModulus", "poissonsRatio", "density", "bendingFactor")
_OF_SECTION = {
    "rectangle": ("height", "width"),
    "circle": ("diameter",),
    "tube": ("diameter", "wall"),
}


def _checked_points(points: Any) -> Array:
    try:
        array = np.array(points, dtype=float)
    except (TypeError, ValueError):
        array = np.zeros(0)
    if array.ndim != 2 or array.shape[1] != 3 or not np.isfinite(array).all():
        raise fields.refusal("points", points, "a list of points, each of three finite numbers")
    return array


def _sections(name: str, points: Array) -> list[Pose]:
    shape = rest_shape(name, {"shape": "points", "points": points.tolist()})
    return [pose_of(numbers) for numbers in shape.sections()]


def _first_frame(name: str, points: Array, y_axis: Any) -> Pose:
    first = _sections(name, points)[0]
    if y_axis is None:
        return first
    x = first.rotation[:, 0]
    z = np.cross(x, unit(shaped(y_axis, (3,), "yAxis"), "yAxis"))
    if np.linalg.norm(z) < _LEAST_SINE:
        raise fields.refusal("yAxis", y_axis, "a direction across the beam at its first point")
    z /= np.linalg.norm(z)
    return Pose(first.position, np.column_stack([x, np.cross(z, x), z]))


def _material(stiffnesses: Values, section: str | None, further: Values) -> Values:
    """Nothing that the beam needs is left to a default, and nothing that is given goes unused."""
    given = {key: value for key, value in stiffnesses.items() if value is not None}
    of_any_section = {*_OF_MATERIAL, *(key for keys in _OF_SECTION.values() for key in keys)}
    if section is None:
        values = given | {"stiffnessFrom": "values"}
        missing = [key for key in stiffnesses if key not in given]
        unused = [key for key in further if key in of_any_section]
    elif section in _OF_SECTION:
        values = {"section": section}
        sizes = _OF_SECTION[section]
        missing = [key for key in (*sizes, "youngsModulus", "density") if key not in further]
        unused = [*given, *(further.keys() & of_any_section - {*sizes, *_OF_MATERIAL})]
        unused += sorted(further.keys() & {"inertiaPerLength", "drawSize"})
    else:
        raise fields.refusal("section", section, "'rectangle', 'circle' or 'tube'")
    if missing or unused:
        fault = (
            f"it has no use for {', '.join(unused)}" if unused else f"it lacks {', '.join(missing)}"
        )
        raise ArgumentError(
            f"{fault}. Give either EA, GA, GJ, EI and massPerLength, or a section with its sizes, "
            "youngsModulus and density."
        )
    return values | further


@creator
def CreateBeam(
    mbs: MainSystem,
    name: str = "",
    points: Any = None,
    EA: Any = None,
    GA: Any = None,
    GJ: Any = None,
    EI: Any = None,
    massPerLength: Any = None,
    gravity: Any = ZERO,
    section: str | None = None,
    damping: Any = 0.0,
    yAxis: Any = None,
    initialVelocity: Any = ZERO,
    initialAngularVelocity: Any = ZERO,
    nodeType: NodeType = NodeType.RotationEulerParameters,
    color: Any = USUAL_COLOR,
    show: bool = True,
    **further: Any,
) -> dict[str, Any]:
    """Adds a flexible beam that rests through these points, with one element between each two.

    Give EA, GA, GJ, EI and massPerLength. GA and EI are one value, or two: along and about the
    section's y and z. Or give a section, 'rectangle' (height, width), 'circle' (diameter) or 'tube'
    (diameter, wall), with youngsModulus, density and perhaps poissonsRatio. `yAxis` turns the
    sections. It starts as a rigid body whose first point has `initialVelocity`.

    Returns "bodyNumber" and "nodeNumbers", one rigid node for each point with its x axis along the
    beam. A `localPosition` on the body is (length along it, y, z). See docs/beams.md.
    """
    stiffnesses = {"EA": EA, "GA": GA, "GJ": GJ, "EI": EI, "massPerLength": massPerLength}
    values = _material(stiffnesses, section, further)
    label = name or "CreateBeam"
    points_W = _checked_points(points)
    first = _first_frame(label, points_W, yAxis)
    points_N = (points_W - first.position) @ first.rotation
    velocity = shaped(initialVelocity, (3,), "initialVelocity")
    spin = shaped(initialAngularVelocity, (3,), "initialAngularVelocity")

    nodes = []
    for index, section_N in enumerate(_sections(label, points_N)):
        rotation = first.rotation @ section_N.rotation
        own_velocity = velocity + np.cross(spin, points_W[index] - first.position)
        node = GetRigidBodyNode(nodeType, points_W[index], own_velocity, rotation, (), spin)
        node.name = derived_name(f"Node{index}", name)
        nodes.append(mbs.items.add("node", node))
    if color[0] >= 0:
        values["color"] = to_color(color)
    shape = {"shape": "points", "points": points_N, "node": nodes[0], "furtherNodes": nodes[1:]}
    body = add(mbs, "object", "Beam", name=name, damping=damping, show=show, **shape, **values)
    return {"bodyNumber": body, "nodeNumbers": nodes} | add_weight(mbs, body, gravity)
