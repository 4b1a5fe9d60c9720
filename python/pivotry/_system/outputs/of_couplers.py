"""A coupler's outputs. Each has one number for each joint, except Power."""

from _pivotry import Probe
from pivotry._system.entry import Entry
from pivotry._system.outputs.readings import Reading
from pivotry.errors import ModelError, SolverError

#: Exudyn's names for them.
ENGINE_NAMES = {
    "Force": "JointEffort",
    "ForceLocal": "JointEffort",
    "Torque": "JointEffort",
    "TorqueLocal": "JointEffort",
    "Position": "JointPosition",
    "Displacement": "JointPosition",
    "Velocity": "JointVelocity",
}


def reading(coupler: Entry, variable: str, start_failure: str) -> Reading:
    if coupler.kind.engine_type == "Spline":
        raise ModelError("a spline is only data, and has no outputs. Read those of a coupler.")
    if coupler.kind.engine_type == "StartVelocity":
        raise ModelError("it acts only at the start, and has no outputs. Read those of a body.")
    if start_failure:
        raise SolverError(start_failure)
    return Reading(Probe.output(coupler.id, ENGINE_NAMES.get(variable, variable)))
