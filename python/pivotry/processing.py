"""Parameter studies, sensitivities and optimisation, on one core or on all of them."""

# ruff: noqa: F401

import os
import sys
import time
from copy import deepcopy

import numpy as np

import pivotry as exudyn
from pivotry._plotting.results import PlotOptimizationResults2D, PlotSensitivityResults
from pivotry._studies.evaluation import ProcessParameterList
from pivotry._studies.optimization import GeneticOptimization, Minimize
from pivotry._studies.results_file import GetVersionPlatformString
from pivotry._studies.variation import (
    ComputeSensitivities,
    ParameterVariation,
    SingleIndex2SubIndices,
)
from pivotry._tools.predicates import IsEmptyList, IsInteger
from pivotry._unsupported import unsupported as _unsupported

AddComputationIndexAndFunctionData = _unsupported("AddComputationIndexAndFunctionData")
WriteToFile = _unsupported("WriteToFile")
