"""Exudyn's item classes, with their short names and their V classes.

Each also takes the further parameters of the engine's type, such as a joint's `control`.
"""

import copy

import numpy as np

import pivotry as exudyn
from pivotry._system.item_classes import exudyn_classes
from pivotry._system.kinds.registry import LACKING, exudyn_kinds
from pivotry._tools.lists import DiagonalMatrix
from pivotry._unsupported import unsupported


def _all_classes() -> dict[str, object]:
    classes: dict[str, object] = {}
    for kind in exudyn_kinds().values():
        classes |= exudyn_classes(kind)
    for full_name, short_name in LACKING.items():
        for name in filter(None, (full_name, short_name)):
            classes[name] = classes["V" + name] = unsupported(full_name)
    return classes


_classes = _all_classes()
globals().update(_classes)
IIDiagMatrix = DiagonalMatrix

# Scripts count on getting these modules with the classes.
__all__ = [*_classes, "IIDiagMatrix", "copy", "exudyn", "np"]
