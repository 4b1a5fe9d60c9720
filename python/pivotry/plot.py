"""Plots of sensors, files and spectra. None of them waits, or needs a display."""

# ruff: noqa: F401

import copy
import os

import numpy as np

import pivotry as exudyn
from pivotry._plotting.results import PlotFFT
from pivotry._plotting.sensors import (
    PlotSensor,
    PlotSensorDefaults,
    listMarkerStyles,
    listMarkerStylesFilled,
)
from pivotry._plotting.sources import DataArrayFromSensorList, FileStripSpaces, componentNorm
from pivotry._tools.file_headers import ParseOutputFileHeader
from pivotry._tools.predicates import IsEmptyList, IsListOrArray
from pivotry._tools.workspace import PlotLineCode
from pivotry._unsupported import unsupported as _unsupported

LoadImage = _unsupported("LoadImage")
PlotImage = _unsupported("PlotImage")
PlotWindowGeometries = _unsupported("PlotWindowGeometries")
StorePlotWindowGeometry = _unsupported("StorePlotWindowGeometry")
