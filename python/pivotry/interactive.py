"""Playing back a solution. Exudyn's Tk dialogs are not supported."""

# ruff: noqa: F401

import copy
from math import pi, sin
from typing import Any

import numpy as np

import pivotry as exudyn
from pivotry._unsupported import not_shown as _not_shown
from pivotry._unsupported import unsupported as _unsupported

AnimateModes = _unsupported("interactive.AnimateModes")
ConfigureDialogColumns = _unsupported("interactive.ConfigureDialogColumns")
ConvertImages2Video = _unsupported("interactive.ConvertImages2Video")
InteractiveDialog = _unsupported("interactive.InteractiveDialog")
InteractiveImages2Video = _unsupported("interactive.InteractiveImages2Video")
ShowImage = _not_shown("ShowImage")


def SolutionViewer(mainSystem: Any, *args: Any, **kwargs: Any) -> None:
    """The same as `mainSystem.SolutionViewer(...)`."""
    mainSystem.SolutionViewer(*args, **kwargs)
