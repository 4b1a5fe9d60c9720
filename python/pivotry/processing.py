"""Parameter studies, sensitivities and optimisation, on one core or on all of them."""

# ruff: noqa: F401

import os
import sys
import time
from copy import deepcopy

import numpy as np

import pivotry as exudyn
from pivotry._plotting.results import PlotOptimizationResults2D, PlotSensitivityResults
from pivotry._processing.evaluation import ProcessParameterList
from pivotry._processing.optimization import GeneticOptimization, Minimize
from pivotry._processing.results_file import GetVersionPlatformString
from pivotry._processing.variation import (
    ComputeSensitivities,
    ParameterVariation,
    SingleIndex2SubIndices,
)
from pivotry._tools.predicates import IsEmptyList, IsInteger
from pivotry._unsupported import unsupported as _unsupported

AddComputationIndexAndFunctionData = _unsupported("AddComputationIndexAndFunctionData")
WriteToFile = _unsupported("WriteToFile")
