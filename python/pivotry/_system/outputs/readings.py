"""A probe of the engine, and the form in which a script gets its numbers."""

import weakref
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from _pivotry import Probe


class Reading(NamedTuple):
    probe: Probe
    is_scalar_if_single: bool = True
    shape: tuple[int, ...] = ()

    #: The functions behind the probe, which refers to them weakly.
    functions: tuple[Callable[[], Any], ...] = ()


def computed(function: Callable[[], Any]) -> Reading:
    return Reading(Probe.function(weakref.ref(function)), functions=(function,))


def joined(parts: list[Reading]) -> Reading:
    functions = tuple(function for part in parts for function in part.functions)
    return Reading(Probe.joined([part.probe for part in parts]), False, functions=functions)


def transformation(rotation: Probe, position: Probe) -> Reading:
    picked = np.eye(13, 12)[[0, 1, 2, 9, 3, 4, 5, 10, 6, 7, 8, 11, 12, 12, 12, 12]]
    both = Probe.joined([rotation, position])
    return Reading(both.mapped(picked.ravel(), np.eye(16)[15]), shape=(4, 4))


def shifted(probe: Probe, shift: Any) -> Probe:
    return probe.mapped(np.eye(len(shift)).ravel(), shift)


def scaled(probe: Probe, matrix: Any) -> Probe:
    rows = np.atleast_2d(matrix)
    return probe.mapped(rows.ravel(), np.zeros(len(rows)))
