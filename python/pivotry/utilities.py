"""Everything that a script usually needs, for `from pivotry.utilities import *`.

That is the union of what Exudyn 1.11 and 1.13 give, with the modules and mathematical functions
that scripts have come to expect from it.
"""

# ruff: noqa: F401, F403

from math import sqrt

import pivotry.itemInterface as eii
from pivotry._unsupported import not_shown as _not_shown
from pivotry._unsupported import unsupported as _unsupported
from pivotry.advancedUtilities import *
from pivotry.basicUtilities import *
from pivotry.beams import GenerateStraightBeam, GenerateStraightLineANCFCable2D
from pivotry.graphicsDataUtilities import *
from pivotry.itemInterface import *
from pivotry.rigidBodyUtilities import *

CreateDistanceSensor = _unsupported("CreateDistanceSensor")
CreateDistanceSensorGeometry = _unsupported("CreateDistanceSensorGeometry")
DrawSystemGraph = _not_shown("DrawSystemGraph")
GenerateAleSlidingJoint = _unsupported("GenerateAleSlidingJoint")
GenerateSlidingJoint = _unsupported("GenerateSlidingJoint")
InitializeFromRestartFile = _unsupported("InitializeFromRestartFile")
