"""Exudyn's enumerations, with its numbers, and the types of item numbers."""

import enum
from typing import Any, ClassVar


class _Enumeration(enum.IntEnum):
    def __str__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


class AccessFunctionType(_Enumeration):
    _None = 0
    SuperElement = 1 << 3
    KinematicTree = 1 << 4
    TranslationalVelocity_qt = 1 << 5
    AngularVelocity_qt = 1 << 6
    Coordinate_q = 1 << 7
    DisplacementLineIntegral_q = 1 << 9
    DisplacementSurfaceIntegral_q = 1 << 10
    DisplacementVolumeIntegral_q = 1 << 11
    DisplacementMassIntegral_q = 1 << 12
    DisplacementSurfaceNormalIntegral_q = 1 << 13
    OwnMarkersOnly = 1 << 29
    JacobianTtimesVector_q = 1 << 30


class ConfigurationType(_Enumeration):
    _None = 0
    Initial = 1
    Current = 2
    Reference = 3
    StartOfStep = 4
    Visualization = 5
    EndOfEnumList = 6


class ContactTypeIndex(_Enumeration):
    IndexSpheresMarkerBased = 0
    IndexANCFCable2D = 1
    IndexTrigsRigidBodyBased = 2
    IndexEndOfEnumList = 3


class CrossSectionType(_Enumeration):
    Polygon = 1
    Circular = 2


class DynamicSolverType(_Enumeration):
    GeneralizedAlpha = 1
    TrapezoidalIndex2 = 2
    ExplicitEuler = 3
    ExplicitMidpoint = 4
    RK33 = 5
    RK44 = 6
    RK67 = 7
    ODE23 = 8
    DOPRI5 = 9
    DVERK6 = 10
    VelocityVerlet = 11


class ItemType(_Enumeration):
    _None = 0
    Node = 1
    Object = 2
    Marker = 3
    Load = 4
    Sensor = 5


class JointType(_Enumeration):
    _None = 0
    RevoluteX = 1
    RevoluteY = 2
    RevoluteZ = 3
    PrismaticX = 4
    PrismaticY = 5
    PrismaticZ = 6


class KeyCode(_Enumeration):
    SPACE = 32
    ENTER = 257
    TAB = 258
    BACKSPACE = 259
    RIGHT = 262
    LEFT = 263
    DOWN = 264
    UP = 265
    F1 = 291
    F2 = 292
    F3 = 293
    F4 = 294
    F5 = 295
    F6 = 296
    F7 = 297
    F8 = 298
    F9 = 299
    F10 = 300


class LinearSolverType(_Enumeration):
    _None = 0
    EXUdense = 1
    EigenSparse = 2
    EigenSparseSymmetric = 4
    EigenDense = 8


class MarkerType(_Enumeration):
    _None = 0
    Body = 1 << 0
    Node = 1 << 1
    Object = 1 << 2
    SuperElement = 1 << 3
    KinematicTree = 1 << 4
    Position = 1 << 5
    Orientation = 1 << 6
    Coordinate = 1 << 7
    Coordinates = 1 << 8
    BodyLine = 1 << 9
    BodySurface = 1 << 10
    BodyVolume = 1 << 11
    BodyMass = 1 << 12
    BodySurfaceNormal = 1 << 13
    MultiNodal = 1 << 14
    ReducedCoordinates = 1 << 15
    ODE1 = 1 << 16
    JacobianDerivativeNonZero = 1 << 17
    JacobianDerivativeAvailable = 1 << 18
    HasPostNewton = 1 << 19
    Beam2DShape = 1 << 20
    Beam3DShape = 1 << 21


class NodeType(_Enumeration):
    _None = 0
    Ground = 1 << 0
    Position2D = 1 << 1
    Orientation2D = 1 << 2
    Point2DSlope1 = 1 << 3
    Position = 1 << 4
    Orientation = 1 << 5
    RigidBody = 1 << 6
    RotationEulerParameters = 1 << 7
    RotationRxyz = 1 << 8
    RotationRotationVector = 1 << 9
    LieGroupWithDirectUpdate = 1 << 10
    GenericODE2 = 1 << 12
    GenericODE1 = 1 << 13
    GenericAE = 1 << 14
    GenericData = 1 << 15
    PointSlope1 = 1 << 16
    PointSlope12 = 1 << 17
    PointSlope23 = 1 << 18


class ObjectType(_Enumeration):
    _None = 0
    Ground = 1 << 1
    Constraint = 1 << 2
    Connector = 1 << 3
    Body = 1 << 4
    SingleNoded = 1 << 5
    MultiNoded = 1 << 6
    FiniteElement = 1 << 7
    SuperElement = 1 << 8
    EndOfEnumList = 1 << 10


class OutputVariableType(_Enumeration):
    _None = 0
    Distance = 1 << 0
    Position = 1 << 1
    Displacement = 1 << 2
    DisplacementLocal = 1 << 3
    Velocity = 1 << 4
    VelocityLocal = 1 << 5
    Acceleration = 1 << 6
    AccelerationLocal = 1 << 7
    RotationMatrix = 1 << 8
    AngularVelocity = 1 << 9
    AngularVelocityLocal = 1 << 10
    AngularAcceleration = 1 << 11
    AngularAccelerationLocal = 1 << 12
    Rotation = 1 << 13
    CoordinatesTotal = 1 << 14
    Coordinates = 1 << 15
    Coordinates_t = 1 << 16
    Coordinates_tt = 1 << 17
    SlidingCoordinate = 1 << 18
    Director1 = 1 << 19
    Director2 = 1 << 20
    Director3 = 1 << 21
    Force = 1 << 22
    ForceLocal = 1 << 23
    Torque = 1 << 24
    TorqueLocal = 1 << 25
    StrainLocal = 1 << 28
    StressLocal = 1 << 29
    CurvatureLocal = 1 << 30
    ConstraintEquation = 1 << 31
    KineticEnergy = 1 << 32
    PotentialEnergy = 1 << 33
    HomogeneousTransformation = 1 << 34
    HomogeneousTransformationLocal = 1 << 35
    # Pivotry's own.
    JointPosition = 1 << 40
    JointVelocity = 1 << 41
    JointAcceleration = 1 << 42
    JointEffort = 1 << 43
    MotorPower = 1 << 44
    FrictionEffort = 1 << 45
    LimitEffort = 1 << 46
    Power = 1 << 47
    Tension = 1 << 48
    Angle = 1 << 49
    CouplerEffort = 1 << 50
    Stress = 1 << 51
    PeakTension = 1 << 52
    PeakBendingMoment = 1 << 53
    PeakStress = 1 << 54


class ItemIndex(int):
    """An item's number, which knows the list that it counts in."""

    itemType: ClassVar[ItemType] = ItemType._None

    def __new__(cls, number: Any = -1) -> "ItemIndex":
        return super().__new__(cls, number)

    def GetIndex(self) -> int:
        return int(self)

    def GetTypeString(self) -> str:
        return type(self).__name__


class NodeIndex(ItemIndex):
    itemType = ItemType.Node


class ObjectIndex(ItemIndex):
    itemType = ItemType.Object


class MarkerIndex(ItemIndex):
    itemType = ItemType.Marker


class LoadIndex(ItemIndex):
    itemType = ItemType.Load


class SensorIndex(ItemIndex):
    itemType = ItemType.Sensor


def InvalidIndex() -> int:
    return -1
