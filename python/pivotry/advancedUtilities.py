"""Type tests, functions of time, and small operations on arrays."""

# ruff: noqa: F401

import copy
from enum import Enum
from math import cos, pi, sin

import numpy as np

import pivotry as exudyn
from pivotry._symbolic.user_function import ConvertFunctionToSymbolic, CreateSymbolicUserFunction
from pivotry._tools.derivatives import ItemODE2Coordinates, NumericalJacobian
from pivotry._tools.energies import CreateLoadEnergySensor, LoadPotentialEnergy, SystemEnergy
from pivotry._tools.lists import (
    ConvertDictToScipySparse,
    ConvertScipySparseToDict,
    FillInSubMatrix,
    IndexFromValue,
    RoundMatrix,
)
from pivotry._tools.predicates import (
    ExpectedType,
    IsEmptyList,
    IsInteger,
    IsIntVector,
    IsListOrArray,
    IsNone,
    IsNotNone,
    IsReal,
    IsSquareMatrix,
    IsValidBool,
    IsValidInt,
    IsValidMarkerIndex,
    IsValidNodeIndex,
    IsValidObjectIndex,
    IsValidPRealInt,
    IsValidRealInt,
    IsValidURealInt,
    IsVector,
    RaiseTypeError,
    specialExudynTypes,
)
from pivotry._tools.profiles import (
    FrequencySweep,
    SmoothStep,
    SmoothStepDerivative,
    SweepCos,
    SweepSin,
)
from pivotry._tools.workspace import FindNodeIndex, FindObjectIndex, PlotLineCode
from pivotry._unsupported import unsupported as _unsupported

CloseTCPIPconnection = _unsupported("CloseTCPIPconnection")
CreateTCPIPconnection = _unsupported("CreateTCPIPconnection")
LoadDictFromHDF5 = _unsupported("LoadDictFromHDF5")
SaveDictToHDF5 = _unsupported("SaveDictToHDF5")
TCPIPdata = _unsupported("TCPIPdata")
TCPIPsendReceive = _unsupported("TCPIPsendReceive")
