"""Constants, vector arithmetic on lists, quadrature, solution files and modelling shortcuts."""

# ruff: noqa: F401

import math

from pivotry._tools.lists import (
    DiagonalMatrix,
    Normalize,
    NormL2,
    ScalarMult,
    Tilde2Vec,
    VAdd,
    Vec2Tilde,
    VMult,
    VSub,
    VSum,
    eye2D,
    eye3D,
)
from pivotry._tools.modelling import (
    AddSensorRecorder,
    GetJointArgs,
    GetOtherMarker,
    HighlightItem,
    ShowOnlyObjects,
    UFsensorRecord,
)
from pivotry._tools.paths import CreateDirectoryForFile, OutputFilePath
from pivotry._tools.quadrature import (
    GaussIntegrate,
    LobattoIntegrate,
    gaussIntegrationPoints,
    gaussIntegrationWeights,
    lobattoIntegrationPoints,
    lobattoIntegrationWeights,
)
from pivotry._tools.solution_files import (
    AnimateSolution,
    LoadSolutionFile,
    RecoverSolutionFile,
    SetSolutionState,
)
from pivotry._tools.workspace import ClearWorkspace, SmartRound2String, UIWindowSuppressed
from pivotry._unsupported import unsupported as _unsupported

pi = math.pi
sqrt2 = math.sqrt(2)
g = 9.81

# Pivotry writes solution files as text only.
BinaryReadArrayIndex = _unsupported("BinaryReadArrayIndex")
BinaryReadIndex = _unsupported("BinaryReadIndex")
BinaryReadReal = _unsupported("BinaryReadReal")
BinaryReadRealVector = _unsupported("BinaryReadRealVector")
BinaryReadString = _unsupported("BinaryReadString")
LoadBinarySolutionFile = _unsupported("LoadBinarySolutionFile")
NumpyInt8ArrayToString = _unsupported("NumpyInt8ArrayToString")
