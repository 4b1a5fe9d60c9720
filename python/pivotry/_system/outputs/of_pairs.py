"""Exudyn's output variables of joints and connectors, with its signs and in its axes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from _pivotry import Probe
from pivotry._system import tables
from pivotry._system.frames import unit
from pivotry._system.outputs import multipliers
from pivotry._system.outputs.pair import Pair, component
from pivotry._system.outputs.readings import Reading, computed, scaled, shifted, transformation
from pivotry.errors import NotSupportedError
from pivotry.lieGroupBasics import TExpSO3Inv
from pivotry.rigidBodyUtilities import RotationMatrix2RotationVector, RotationVector2RotationMatrix

_Maker = Callable[[Pair], Probe | Reading]


def _local_difference(variable: str) -> _Maker:
    return lambda pair: pair.in_axes_of(0, pair.difference(variable))


_OF_POINTS: dict[str, _Maker] = {
    "Displacement": lambda pair: pair.difference("Position"),
    "Velocity": lambda pair: pair.difference("Velocity"),
    "Force": Pair.force_W,
}

_OF_FRAMES: dict[str, _Maker] = _OF_POINTS | {
    "DisplacementLocal": _local_difference("Position"),
    "VelocityLocal": _local_difference("Velocity"),
    "AngularVelocity": lambda pair: pair.difference("AngularVelocity"),
    "AngularVelocityLocal": _local_difference("AngularVelocity"),
    "Torque": Pair.torque_W,
    "ForceLocal": lambda pair: pair.in_axes_of(0, pair.force_W()),
    "TorqueLocal": lambda pair: pair.in_axes_of(0, pair.torque_W()),
    "HomogeneousTransformationLocal": lambda pair: transformation(
        pair.relative_rotation(), pair.in_axes_of(0, pair.difference("Position"))
    ),
}

_OF_JOINT: dict[str, _Maker] = _OF_FRAMES | {
    "Position": lambda pair: pair.frame(0, "Position"),
    "Velocity": lambda pair: pair.frame(0, "Velocity"),
    "HomogeneousTransformation": lambda pair: transformation(
        pair.frame(0, "RotationMatrix"), pair.frame(0, "Position")
    ),
}


def _tension(pair: Pair) -> Probe:
    return pair.output("Tension")


def _from_offset(convert: Callable[[Any], Any]) -> _Maker:
    def make(pair: Pair) -> Reading:
        apart = pair.difference("Position")
        entry = pair.entry
        return computed(
            lambda: convert(pair.now(apart) - pair.store.numbers(entry.kind.get(entry, "offset")))
        )

    return make


def _along_axis(make_local: _Maker) -> _Maker:
    def make(pair: Pair) -> Probe:
        local = make_local(pair)
        assert isinstance(local, Probe)
        return scaled(local, unit(pair.store.numbers(pair.values.get("axis", [1, 0, 0])), "axis"))

    return make


def _twist(pair: Pair) -> Probe:
    if pair.values.get("countsTurns", True):
        return pair.output("Angle")
    return component(pair.output("Rotation"), 2)


def _potential(pair: Pair) -> Probe:
    """Exudyn counts the work of a preload from zero, and the engine from the offset."""
    functions = tables.keys_of_kind(pair.type, "function")
    if any(pair.values.get(key) for key in functions):
        raise NotSupportedError("PotentialEnergy with a user function", "Integrate its Power.")
    preloads = {"LinearSpringDamper": "force", "TorsionalSpringDamper": "torque"}
    if pair.type not in preloads or pair.values.get("active") is False:
        return pair.output("PotentialEnergy")
    keys = (preloads[pair.type], "offset")
    preload, offset = (pair.store.numbers(pair.values.get(key) or 0) for key in keys)
    return shifted(pair.output("PotentialEnergy"), [preload * offset])


def _factors(pair: Pair) -> Any:
    return pair.store.numbers([pair.values.get(key, 1) for key in ("factor0", "factor1")])


def _geared(variable: str) -> _Maker:
    def make(pair: Pair) -> Probe:
        both = Probe.joined([pair.coordinate(side, variable) for side in (0, 1)])
        return scaled(both, _factors(pair) * [-1, 1])

    return make


def _violation(pair: Pair) -> Reading:
    if pair.values.get("offsetUserFunction"):
        raise NotSupportedError("ConstraintEquation of a driven constraint", "Read Displacement.")
    level = "Velocity" if pair.values.get("velocityLevel") else "Position"
    both, entry = Probe.joined([pair.coordinate(side, level) for side in (0, 1)]), pair.entry

    def violation() -> float:
        first, second = pair.now(both)
        factor, offset = (
            pair.store.numbers(entry.kind.get(entry, k)) for k in ("factor1", "offset")
        )
        return float(factor * second - first - offset)

    return computed(violation)


def _of_intrinsic_spring(pair: Pair, variable: str) -> Reading:
    """It measures the screw between its frames, and acts in the axes halfway along that."""
    relative = pair.relative_rotation()
    vectors_W = [pair.difference(name) for name in ("Position", "Velocity", "AngularVelocity")]
    if variable in ("ForceLocal", "TorqueLocal"):
        vectors_W += [pair.force_W(), pair.torque_W()]
    in_first = Probe.joined([pair.in_axes_of(0, vector) for vector in vectors_W])

    def value() -> Any:
        turn = RotationMatrix2RotationVector(pair.now(relative).reshape(3, 3))
        apart, *others = pair.now(in_first).reshape(-1, 3)
        travel = TExpSO3Inv(turn).T @ apart
        halfway = RotationVector2RotationMatrix(turn / 2)
        local = dict(zip(_INTRINSIC[2:], np.array(others) @ halfway, strict=False))
        if variable == "TorqueLocal":
            return local[variable] + np.cross(travel, local["ForceLocal"]) / 2
        return (local | {"Rotation": turn, "DisplacementLocal": travel})[variable]

    return computed(value)


_INTRINSIC = (
    "Rotation",
    "DisplacementLocal",
    "VelocityLocal",
    "AngularVelocityLocal",
    "ForceLocal",
    "TorqueLocal",
)

_WITH_MULTIPLIERS = _OF_JOINT | {"TorqueLocal": multipliers.rotation_multipliers}

#: By the engine's type. What is not listed is the engine's own output of that name.
_MAKERS: dict[str, dict[str, _Maker]] = {
    "SpringDamper": _OF_POINTS | {"ForceLocal": _tension},
    "MutualGravity": _OF_POINTS,
    "JointDistance": _OF_POINTS | {"Force": _tension},
    "CartesianSpringDamper": _OF_POINTS
    | {"Displacement": _from_offset(np.asarray), "Distance": _from_offset(np.linalg.norm)},
    "LinearSpringDamper": _OF_FRAMES
    | {
        name: _along_axis(_OF_FRAMES[name])
        for name in ("DisplacementLocal", "VelocityLocal", "ForceLocal")
    },
    "TorsionalSpringDamper": _OF_FRAMES
    | {
        "Rotation": _twist,
        "AngularVelocityLocal": lambda pair: component(pair.output("AngularVelocity"), 2),
        "TorqueLocal": lambda pair: component(pair.in_axes_of(0, pair.torque_W()), 2),
    },
    "CoordinateSpringDamper": {
        "Displacement": _geared("Position"),
        "Velocity": _geared("Velocity"),
        "Force": lambda pair: scaled(pair.output("Force"), -1 / _factors(pair)[1]),
    },
    "CoordinateConstraint": {
        "Force": multipliers.coordinate_multiplier,
        "ConstraintEquation": _violation,
    },
    "JointRevolute": _WITH_MULTIPLIERS,
    "JointPrismaticX": _WITH_MULTIPLIERS,
    "JointGeneric": _WITH_MULTIPLIERS,
    "JointPrismatic2D": _OF_JOINT
    | {
        "Distance": lambda pair: Probe.product(
            pair.axis(0, unit(pair.entry.values.get("axisMarker0", [1, 0, 0]), "axisMarker0")),
            pair.difference("Position"),
        ),
        "Rotation": lambda pair: computed(_planar_angle(pair)),
    },
}


_LOCAL_WRENCH = {"ForceLocal": 3, "TorqueLocal": 3}

#: The outputs that Exudyn reads from its multipliers, and their sizes.
_FROM_MULTIPLIERS = {
    "JointRevolute": _LOCAL_WRENCH,
    "JointPrismaticX": _LOCAL_WRENCH,
    "JointGeneric": _LOCAL_WRENCH,
    "JointPrismatic2D": {"ForceLocal": 3},
    "JointSpherical": {"Force": 3},
    "JointCoincident": {"Force": 3},
    "JointRevolute2D": {"Force": 3},
    "JointDistance": {"Force": 1},
    "CoordinateConstraint": {"Force": 1},
}


def _planar_angle(pair: Pair) -> Callable[[], float]:
    x_axis = pair.in_axes_of(0, pair.axis(1, [1, 0, 0]))
    return lambda: float(np.arctan2(*pair.now(x_axis)[1::-1]))


def reading(pair: Pair, variable: str) -> Reading:
    if pair.values.get("intrinsic") and variable in _INTRINSIC:
        return _of_intrinsic_spring(pair, variable)
    is_joint = tables.engine_types()[pair.type].category == "joint"
    if variable == "PotentialEnergy" and not is_joint:
        return Reading(_potential(pair))
    makers = _MAKERS.get(pair.type, _OF_JOINT if is_joint else _OF_FRAMES)
    made = makers[variable](pair) if variable in makers else pair.output(variable)
    result = made if isinstance(made, Reading) else Reading(made)
    size = _FROM_MULTIPLIERS.get(pair.type, {}).get(variable)
    return result if size is None else pair.as_multiplier(result, size)
