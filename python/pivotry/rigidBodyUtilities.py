"""Rotations, transformations and inertias of rigid bodies."""

# ruff: noqa: F401

import copy
from math import cos, sin

import numpy as np

import pivotry as exu
import pivotry.graphics as graphics
from pivotry._rigid.angles import (
    AngularVelocity2RotXYZ_t,
    RotationMatrix2RotXYZ,
    RotationMatrix2RotZYZ,
    RotXYZ2EulerParameters,
    RotXYZ2G,
    RotXYZ2G_t,
    RotXYZ2GLocal,
    RotXYZ2GLocal_t,
    RotXYZ2RotationMatrix,
)
from pivotry._rigid.building import (
    AddPrismaticJoint,
    AddRevoluteJoint,
    AddRigidBody,
    GetRigidBodyNode,
    StrNodeType2NodeType,
)
from pivotry._rigid.homogeneous import (
    HT0,
    HomogeneousTransformation,
    HT2rotationMatrix,
    HT2translation,
    HTrotateX,
    HTrotateY,
    HTrotateZ,
    HTtranslate,
    HTtranslateX,
    HTtranslateY,
    HTtranslateZ,
    InverseHT,
)
from pivotry._rigid.inertia import (
    Inertia6D2InertiaTensor,
    InertiaCuboid,
    InertiaCylinder,
    InertiaHollowSphere,
    InertiaMassPoint,
    InertiaRodX,
    InertiaSphere,
    InertiaTensor2Inertia6D,
    RigidBodyInertia,
)
from pivotry._rigid.pluecker import (
    HT2T66Inverse,
    InverseT66toRotationTranslation,
    RotationTranslation2T66,
    RotationTranslation2T66Inverse,
    RotationX2T66,
    RotationY2T66,
    RotationZ2T66,
    T66Inverse,
    T66toHT,
    T66toRotationTranslation,
    Translation2T66,
    TranslationX2T66,
    TranslationY2T66,
    TranslationZ2T66,
)
from pivotry._rigid.rotations import (
    AngularVelocity2EulerParameters_t,
    ComputeRotationAxisFromRotationVector,
    EulerParameters2G,
    EulerParameters2GLocal,
    EulerParameters2RotationMatrix,
    RotationMatrix2D,
    RotationMatrix2EulerParameters,
    RotationMatrix2RotationVector,
    RotationMatrixX,
    RotationMatrixY,
    RotationMatrixZ,
    RotationVector2G,
    RotationVector2GLocal,
    RotationVector2RotationMatrix,
    eulerParameters0,
)
from pivotry._rigid.vectors import (
    ComputeOrthonormalBasis,
    ComputeOrthonormalBasisVectors,
    ComputeSkewMatrix,
    GramSchmidt,
    Skew,
    Skew2Vec,
)
from pivotry._tools.lists import NormL2
from pivotry._tools.predicates import (
    ExpectedType,
    IsSquareMatrix,
    IsValidBool,
    IsValidObjectIndex,
    IsValidRealInt,
    IsVector,
    RaiseTypeError,
)
from pivotry._unsupported import unsupported as _unsupported

HT = HomogeneousTransformation
TreeLink = _unsupported("TreeLink")
