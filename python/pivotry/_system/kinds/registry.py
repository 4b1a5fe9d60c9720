"""Every kind of item, by name."""

import difflib
import functools

from pivotry._system import tables
from pivotry._system.kinds import (
    bodies,
    cable,
    connectors,
    friction_spring,
    joints,
    loads,
    markers,
    nodes,
    sensors,
)
from pivotry._system.kinds.beam import BeamKind
from pivotry._system.kinds.couplers import CouplerKind
from pivotry._system.kinds.exudyn_kind import ExudynKind
from pivotry._system.kinds.kind import Kind
from pivotry._system.kinds.native import NativeKind
from pivotry.errors import ModelError, NotSupportedError

#: Exudyn's types that Pivotry lacks, each with its short name.
LACKING = {
    "NodePointSlope1": "",
    "NodePointSlope12": "",
    "NodePointSlope23": "",
    "NodeGenericODE2": "",
    "NodeGenericODE1": "",
    "NodeGenericAE": "",
    "ObjectGenericODE2": "",
    "ObjectGenericODE1": "",
    "ObjectKinematicTree": "KinematicTree",
    "ObjectFFRF": "",
    "ObjectFFRFreducedOrder": "CMSobject",
    "ObjectANCFCable": "Cable",
    "ObjectALEANCFCable2D": "ALECable2D",
    "ObjectANCFBeam": "ANCFBeam",
    "ObjectBeamGeometricallyExact2D": "Beam2D",
    "ObjectBeamGeometricallyExact": "Beam3D",
    "ObjectANCFThinPlate": "",
    "ObjectConnectorHydraulicActuatorSimple": "HydraulicActuatorSimple",
    "ObjectConnectorReevingSystemSprings": "ReevingSystemSprings",
    "ObjectConnectorCoordinateVector": "CoordinateVectorConstraint",
    "ObjectConnectorRollingDiscPenalty": "RollingDiscPenalty",
    "ObjectContactConvexRoll": "",
    "ObjectContactCoordinate": "",
    "ObjectContactCircleCable2D": "",
    "ObjectContactFrictionCircleCable2D": "",
    "ObjectContactSphereSphere": "",
    "ObjectContactSphereTorus": "",
    "ObjectContactSphereTriangle": "",
    "ObjectContactCurveCircles": "CamFollowerContactPlanar",
    "ObjectJointRollingDisc": "RollingDiscJoint",
    "ObjectJointSliding": "SlidingJoint",
    "ObjectJointSliding2D": "SlidingJoint2D",
    "ObjectJointALEMoving2D": "ALEMovingJoint2D",
    "MarkerNodeCoordinates": "",
    "MarkerNodeODE1Coordinate": "",
    "MarkerBodiesRelativeTranslationCoordinate": "",
    "MarkerBodiesRelativeRotationCoordinate": "",
    "MarkerSuperElementPosition": "",
    "MarkerSuperElementRigid": "",
    "MarkerKinematicTreeRigid": "",
    "MarkerObjectODE2Coordinates": "",
    "MarkerBodyCable2DShape": "",
    "MarkerBodyCable2DCoordinates": "",
    "MarkerBodyBeamShape": "",
    "SensorSuperElement": "",
    "SensorKinematicTree": "",
}


@functools.cache
def exudyn_kinds() -> dict[str, ExudynKind]:
    kinds = {}
    modules = (nodes, bodies, cable, markers, connectors, friction_spring, joints, loads, sensors)
    for module in modules:
        for name, member in vars(module).items():
            is_own = isinstance(member, type) and member.__module__ == module.__name__
            if is_own and issubclass(member, ExudynKind) and not name.startswith("_"):
                kinds[name] = member()
    return kinds


@functools.cache
def native_kinds() -> dict[str, NativeKind]:
    special = {"Coupler": CouplerKind, "Beam": BeamKind, "ANCFCable2D": cable.CableKind}
    return {name: special.get(name, NativeKind)(name) for name in tables.engine_types()}


def kind_named(list_name: str, type_name: str) -> Kind:
    """By the type in a dictionary. Exudyn's types come before the engine's of the same name."""
    name = list_name.capitalize() + type_name
    if name in LACKING:
        raise NotSupportedError(name)
    for kind in (exudyn_kinds().get(name), native_kinds().get(name), native_kinds().get(type_name)):
        if kind is not None and kind.list_name == list_name:
            return kind
    known = [kind.type_name for kind in exudyn_kinds().values() if kind.list_name == list_name]
    near = difflib.get_close_matches(type_name, known, n=1)
    remedy = f"Did you mean '{near[0]}'?" if near else f"Use one of: {', '.join(known)}."
    raise ModelError(f"'{type_name}' is not a type of {list_name}. {remedy}")
