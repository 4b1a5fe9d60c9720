"""The ground, point masses and rigid bodies."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pivotry._arrays import shaped
from pivotry._system.creators.shared import USUAL_COLOR, ZERO, add, creator, derived_name, glyph
from pivotry._system.entry import Values
from pivotry._system.frames import IDENTITY, Pose, angles_of, is_identity
from pivotry._system.kinds import fields
from pivotry._system.solving import warn_the_script
from pivotry.enums import NodeType, ObjectIndex
from pivotry.errors import ArgumentError, ModelError
from pivotry.rigidBodyUtilities import GetRigidBodyNode, RigidBodyInertia

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

_PLANAR_ROUND_OFF = 1e-12


def _pose(keys: tuple[str, str, str], position: Any, rotation: Any, transformation: Any) -> Pose:
    if transformation is not None:
        if position is not None or rotation is not None:
            raise ArgumentError(f"give either {keys[2]}, or {keys[0]} and {keys[1]}.")
        return Pose.of_transformation(shaped(transformation, (4, 4), keys[2]))
    rotation = IDENTITY if rotation is None else shaped(rotation, (3, 3), keys[1])
    angles_of(rotation, keys[1])  # It checks the matrix.
    return Pose(shaped(ZERO if position is None else position, (3,), keys[0]), rotation)


_REFERENCE = ("referencePosition", "referenceRotationMatrix", "referenceHT")
_INITIAL = ("initialDisplacement", "initialRotationMatrix", "initialHT")


def _in_plane(vector: Any, key: str) -> Any:
    numbers = shaped(vector, (3,), key)
    if abs(numbers[2]) > _PLANAR_ROUND_OFF:
        raise ModelError(f"{key} is {numbers.tolist()}, but with create2D its z must be 0.")
    return numbers[:2]


def _planar_angle(rotation: Any, key: str) -> float:
    if abs(rotation[:, 2] - [0, 0, 1]).max() > _PLANAR_ROUND_OFF:
        raise ModelError(f"with create2D, {key} must be a rotation about z.")
    return float(np.arctan2(rotation[1, 0], rotation[0, 0]))


def add_weight(mbs: MainSystem, body: Any, gravity: Any) -> Values:
    """Returns the numbers of the marker and the load, unless there is no gravity."""
    if not fields.has_expression(gravity) and not shaped(gravity, (3,), "gravity").any():
        return {}
    marker = add(mbs, "marker", "BodyMass", bodyNumber=body)
    load = add(mbs, "load", "MassProportional", markerNumber=marker, loadVector=gravity)
    return {"markerBodyMass": marker, "loadNumber": load}


def _finish(mbs: MainSystem, node: Any, body: Any, gravity: Any, returnDict: bool) -> Any:
    numbers = {"nodeNumber": node, "bodyNumber": body} | add_weight(mbs, body, gravity)
    return numbers if returnDict else body


@creator
def CreateGround(
    mbs: MainSystem,
    name: str = "",
    referencePosition: Any = None,
    referenceRotationMatrix: Any = None,
    graphicsDataList: Any = (),
    graphicsDataUserFunction: Any = 0,
    show: bool = True,
    referenceHT: Any = None,
) -> ObjectIndex:
    """Adds a body that never moves."""
    pose = _pose(_REFERENCE, referencePosition, referenceRotationMatrix, referenceHT)
    return add(
        mbs,
        "object",
        "Ground",
        name=name,
        referencePosition=pose.position,
        referenceRotation=pose.rotation,
        VgraphicsData=graphicsDataList,
        VgraphicsDataUserFunction=graphicsDataUserFunction,
        Vshow=show,
    )


@creator
def CreateMassPoint(
    mbs: MainSystem,
    name: str = "",
    referencePosition: Any = ZERO,
    initialDisplacement: Any = ZERO,
    initialVelocity: Any = ZERO,
    mass: Any = 0,
    gravity: Any = ZERO,
    graphicsDataList: Any = (),
    drawSize: float = -1,
    color: Any = USUAL_COLOR,
    show: bool = True,
    create2D: bool = False,
    returnDict: bool = False,
    **further: Any,
) -> Any:
    """Adds a point mass with its node and its weight. Returns its number, or all their numbers."""
    convert = _in_plane if create2D else lambda vector, key: shaped(vector, (3,), key)
    suffix = "2D" if create2D else ""
    node = add(
        mbs,
        "node",
        "Point" + suffix,
        name=derived_name("Node", name),
        referenceCoordinates=convert(referencePosition, "referencePosition"),
        initialCoordinates=convert(initialDisplacement, "initialDisplacement"),
        initialVelocities=convert(initialVelocity, "initialVelocity"),
        **glyph(show, drawSize, color),
    )
    values = {"mass": mass, "nodeNumber": node, "VgraphicsData": graphicsDataList, "Vshow": show}
    body = add(mbs, "object", "MassPoint" + suffix, name=name, **values, **further)
    return _finish(mbs, node, body, gravity, returnDict)


def _spatial_node(nodeType: Any, reference: Pose, initial: Pose, *velocities: Any) -> Values:
    def node_at(pose: Pose) -> Values:
        item = GetRigidBodyNode(
            nodeType, pose.position, velocities[0], pose.rotation, (), velocities[1]
        )
        return {"nodeType": item.kind.type_name} | item.values()

    node = node_at(reference)
    if initial.position.any() or not is_identity(initial.rotation):
        moved = Pose(reference.position + initial.position, reference.rotation @ initial.rotation)
        start = node_at(moved)
        node["initialCoordinates"] = start["referenceCoordinates"] - node["referenceCoordinates"]
        if not np.allclose(node["initialVelocities"], start["initialVelocities"]):
            warn_the_script(
                "As in Exudyn, initialAngularVelocity is converted with the reference rotation "
                "alone, so the body starts with another. Use referenceRotationMatrix to avoid this."
            )
    return node


def _planar_node(reference: Pose, initial: Pose, velocity: Any, angular_velocity: Any) -> Values:
    def coordinates(pose: Pose, keys: tuple[str, ...]) -> list[float]:
        return [*_in_plane(pose.position, keys[0]), _planar_angle(pose.rotation, keys[1])]

    spin = shaped(angular_velocity, (3,), "initialAngularVelocity")
    if spin[:2].any():
        raise ModelError("with create2D, initialAngularVelocity must be along z.")
    return {
        "nodeType": "RigidBody2D",
        "referenceCoordinates": coordinates(reference, _REFERENCE),
        "initialCoordinates": coordinates(initial, _INITIAL),
        "initialVelocities": [*_in_plane(velocity, "initialVelocity"), spin[2]],
    }


@creator
def CreateRigidBody(
    mbs: MainSystem,
    name: str = "",
    referencePosition: Any = None,
    referenceRotationMatrix: Any = None,
    initialVelocity: Any = ZERO,
    initialAngularVelocity: Any = ZERO,
    initialDisplacement: Any = None,
    initialRotationMatrix: Any = None,
    inertia: RigidBodyInertia | None = None,
    gravity: Any = ZERO,
    nodeType: NodeType = NodeType.RotationEulerParameters,
    graphicsDataList: Any = (),
    graphicsDataUserFunction: Any = 0,
    drawSize: float = -1,
    color: Any = USUAL_COLOR,
    show: bool = True,
    create2D: bool = False,
    returnDict: bool = False,
    referenceHT: Any = None,
    initialHT: Any = None,
) -> Any:
    """Adds a rigid body with its node and its weight. Returns its number, or all their numbers.

    The velocities are in world axes. The body starts turned by the reference rotation times the
    initial one.
    """
    if not isinstance(inertia, RigidBodyInertia):
        raise fields.refusal("inertia", inertia, "a RigidBodyInertia, such as InertiaCuboid(...)")
    reference = _pose(_REFERENCE, referencePosition, referenceRotationMatrix, referenceHT)
    initial = _pose(_INITIAL, initialDisplacement, initialRotationMatrix, initialHT)
    if initialHT is not None:
        initial = Pose(reference.rotation @ initial.position, initial.rotation)
    start = (reference, initial, initialVelocity, initialAngularVelocity)
    node_values = _planar_node(*start) if create2D else _spatial_node(nodeType, *start)
    node_values |= {"name": derived_name("Node", name)} | glyph(show, drawSize, color)
    node = mbs.items.add("node", node_values)

    moments: Any = inertia.GetInertia6D()
    centre = inertia.com
    if create2D:
        moments, centre = moments[2], _in_plane(centre, "the centre of mass")
    body = add(
        mbs,
        "object",
        "RigidBody2D" if create2D else "RigidBody",
        name=name,
        mass=inertia.mass,
        inertia=moments,
        centerOfMass=centre,
        nodeNumber=node,
        VgraphicsData=graphicsDataList,
        VgraphicsDataUserFunction=graphicsDataUserFunction,
        Vshow=show,
    )
    return _finish(mbs, node, body, gravity, returnDict)
