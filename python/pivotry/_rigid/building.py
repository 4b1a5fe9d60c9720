"""Rigid nodes from a pose and a velocity, and the forerunners of the `Create*` functions."""

from typing import Any

import numpy as np

from pivotry._arrays import Array, ArrayLike, is_given, shaped
from pivotry._rigid import angles, rotations
from pivotry._rigid.inertia import RigidBodyInertia
from pivotry._rigid.vectors import ComputeOrthonormalBasis
from pivotry.enums import ConfigurationType, NodeType, OutputVariableType
from pivotry.errors import ArgumentError, ModelError


def StrNodeType2NodeType(sNodeType: str) -> NodeType:
    """The node type called "NodeType.RotationRxyz" or "RotationRxyz", and so on."""
    name = str(sNodeType).removeprefix("NodeType.")
    if name not in NodeType.__members__:
        known = ", ".join(NodeType.__members__)
        raise ModelError(f"There is no node type {sNodeType!r}. Use one of {known}.")
    return NodeType[name]


def GetRigidBodyNode(
    nodeType: NodeType | str,
    position: ArrayLike = (0, 0, 0),
    velocity: ArrayLike = (0, 0, 0),
    rotationMatrix: ArrayLike = (),
    rotationParameters: ArrayLike = (),
    angularVelocity: ArrayLike = (0, 0, 0),
) -> Any:
    """A node item with this reference pose and these global initial velocities."""
    from pivotry import itemInterface

    if is_given(rotationMatrix) and is_given(rotationParameters):
        raise ArgumentError("Give a rotationMatrix or rotationParameters, and not both.")
    matrix = rotationMatrix if is_given(rotationMatrix) else np.eye(3)
    omega = shaped(angularVelocity, (3,), "angularVelocity")

    def given_or(converted: Array) -> Array:
        if is_given(rotationParameters):
            return shaped(rotationParameters, converted.shape, "rotationParameters")
        return converted

    node: Any
    match StrNodeType2NodeType(str(nodeType)):
        case NodeType.RotationEulerParameters:
            node = itemInterface.NodeRigidBodyEP
            parameters = given_or(rotations.RotationMatrix2EulerParameters(matrix))
            rates = rotations.AngularVelocity2EulerParameters_t(omega, parameters)
        case NodeType.RotationRxyz:
            node = itemInterface.NodeRigidBodyRxyz
            parameters = given_or(angles.RotationMatrix2RotXYZ(matrix))
            rates = angles.AngularVelocity2RotXYZ_t(omega, parameters)
        case NodeType.RotationRotationVector | NodeType.LieGroupWithDirectUpdate:
            node = itemInterface.NodeRigidBodyRotVecLG
            parameters = given_or(rotations.RotationMatrix2RotationVector(matrix))
            # This node's velocity coordinates are the angular velocity in its own frame.
            rates = rotations.RotationVector2RotationMatrix(parameters).T @ omega
        case _:
            raise ModelError(
                f"{nodeType} is not a rigid node. "
                "Use RotationEulerParameters, RotationRxyz or RotationRotationVector."
            )
    return node(
        referenceCoordinates=np.concatenate([shaped(position, (3,), "position"), parameters]),
        initialVelocities=np.concatenate([shaped(velocity, (3,), "velocity"), rates]),
    )


def AddRigidBody(
    mainSys: Any,
    inertia: RigidBodyInertia,
    nodeType: NodeType | str = NodeType.RotationEulerParameters,
    position: ArrayLike = (0, 0, 0),
    velocity: ArrayLike = (0, 0, 0),
    rotationMatrix: ArrayLike = (),
    rotationParameters: ArrayLike = (),
    angularVelocity: ArrayLike = (0, 0, 0),
    gravity: ArrayLike = (0, 0, 0),
    graphicsDataList: Any = (),
) -> list[Any]:
    """Adds a node, a body and its weight. Returns [node number, body number]."""
    from pivotry import itemInterface as items

    acceleration = shaped(gravity, (3,), "gravity")
    node = mainSys.AddNode(
        GetRigidBodyNode(
            nodeType, position, velocity, rotationMatrix, rotationParameters, angularVelocity
        )
    )
    body = mainSys.AddObject(
        items.ObjectRigidBody(
            mass=inertia.mass,
            inertia=inertia.GetInertia6D(),
            centerOfMass=inertia.com,
            nodeNumber=node,
            visualization=items.VObjectRigidBody(graphicsData=list(graphicsDataList)),
        )
    )
    if acceleration.any():
        marker = mainSys.AddMarker(items.MarkerBodyMass(bodyNumber=body))
        mainSys.AddLoad(items.LoadMassProportional(markerNumber=marker, loadVector=acceleration))
    return [node, body]


def reference_pose(mbs: Any, body: int) -> tuple[Array, Array]:
    """The rotation and the position of a body in the reference configuration."""

    def output(variable: OutputVariableType) -> Array:
        return np.array(
            mbs.GetObjectOutputBody(body, variable, [0, 0, 0], ConfigurationType.Reference)
        )

    rotation = output(OutputVariableType.RotationMatrix).reshape(3, 3)
    return rotation, output(OutputVariableType.Position)


def _joint_markers(
    mbs: Any, bodies: list[int], point: ArrayLike, axis: ArrayLike, is_global: bool, column: int
) -> dict[str, Any]:
    """Adds a marker to each body. Returns a joint's keywords, with `axis` as its `column`."""
    from pivotry.itemInterface import MarkerBodyRigid

    point, axis = shaped(point, (3,), "point"), shaped(axis, (3,), "axis")
    if not axis.any():
        raise ModelError("The axis of a joint must not be zero.")
    poses = [reference_pose(mbs, body) for body in bodies]
    if not is_global:
        rotation, origin = poses[0]
        point, axis = origin + rotation @ point, rotation @ axis
    frame = ComputeOrthonormalBasis(axis)
    if column == 2:
        frame = np.column_stack([-frame[:, 2], frame[:, 1], frame[:, 0]])

    keywords: dict[str, Any] = {"markerNumbers": []}
    for side, (rotation, origin) in enumerate(poses):
        marker = MarkerBodyRigid(
            bodyNumber=bodies[side], localPosition=rotation.T @ (point - origin)
        )
        keywords["markerNumbers"].append(mbs.AddMarker(marker))
        keywords[f"rotationMarker{side}"] = rotation.T @ frame
    return keywords


def AddRevoluteJoint(
    mbs: Any,
    body0: int,
    body1: int,
    point: ArrayLike,
    axis: ArrayLike,
    useGlobalFrame: bool = True,
    showJoint: bool = True,
    axisRadius: float = 0.1,
    axisLength: float = 0.4,
) -> list[Any]:
    """Adds a hinge, given globally or in the frame of body0. Returns [joint, marker0, marker1]."""
    from pivotry.itemInterface import ObjectJointRevoluteZ, VObjectJointRevoluteZ

    keywords = _joint_markers(mbs, [body0, body1], point, axis, useGlobalFrame, column=2)
    look = VObjectJointRevoluteZ(show=showJoint, axisRadius=axisRadius, axisLength=axisLength)
    joint = mbs.AddObject(ObjectJointRevoluteZ(**keywords, visualization=look))
    return [joint, *keywords["markerNumbers"]]


def AddPrismaticJoint(
    mbs: Any,
    body0: int,
    body1: int,
    point: ArrayLike,
    axis: ArrayLike,
    useGlobalFrame: bool = True,
    showJoint: bool = True,
    axisRadius: float = 0.1,
    axisLength: float = 0.4,
) -> list[Any]:
    """Adds a slider, given globally or in the frame of body0. Returns [joint, marker0, marker1]."""
    from pivotry.itemInterface import ObjectJointPrismaticX, VObjectJointPrismaticX

    keywords = _joint_markers(mbs, [body0, body1], point, axis, useGlobalFrame, column=0)
    look = VObjectJointPrismaticX(show=showJoint, axisRadius=axisRadius, axisLength=axisLength)
    joint = mbs.AddObject(ObjectJointPrismaticX(**keywords, visualization=look))
    return [joint, *keywords["markerNumbers"]]
