"""Linear analysis at the initial state, in Exudyn's coordinates.

As in Exudyn, loads and constraint forces add no stiffness. `pivotry modes` includes them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pivotry._console_output import Print
from pivotry._system.entry import Array, Entry, Values
from pivotry._system.node_start import Form
from pivotry._system.session import Session
from pivotry.enums import ConfigurationType
from pivotry.errors import ArgumentError, SolverError
from pivotry.lieGroupBasics import TExpSO3Inv

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

_WIDE_SPECTRUM = 1e6


class Linearized(NamedTuple):
    """M q̈ + D q̇ + K q = 0, with C q̇ = 0."""

    mass: Array
    stiffness: Array
    damping: Array
    constraints: Array

    def projected(self, basis: Array) -> list[Array]:
        return [basis.T @ matrix @ basis for matrix in self[:3]]


def linearize(session: Session) -> Linearized:
    """Like a solve, it begins by putting the system at its initial state."""
    if not session.is_running:
        session.stand_at_start(session.initial_time, is_static=False)
    layout, size = session.layout, session.layout.size
    coordinates, rates, _ = session.orders(ConfigurationType.Initial)
    by_column = session.run_for(ConfigurationType.Initial).linearize(coordinates, rates)
    mass, stiffness, damping, constraints = (
        numbers.reshape(size, len(numbers) // max(size, 1)).T for numbers in by_column
    )
    unit_lengths, end = [], 0
    for start in layout.all_starts():
        first, end = end, end + len(start.reference)
        rotation = slice(first + 3, end)
        if start.form == Form.ROTATION_VECTOR:  # Its rates are not its coordinates' derivatives.
            stiffness[:, rotation] = stiffness[:, rotation] @ TExpSO3Inv(start.total[3:])
        elif start.form == Form.QUATERNION:
            unit_lengths.append(np.zeros(size))
            unit_lengths[-1][rotation] = 2 * start.total[3:]
    rows = np.vstack([np.zeros((0, size)), *unit_lengths, constraints[constraints.any(axis=1)]])
    return Linearized(mass, stiffness, damping, rows)


def _free_motions(constraints: Array, tolerance: float) -> Array:
    """An orthonormal basis of them, in columns."""
    if not len(constraints):
        return np.eye(constraints.shape[1])
    _, values, directions = np.linalg.svd(constraints)
    return directions[np.count_nonzero(values > tolerance * max(1, values[0])) :].T


def ComputeLinearizedSystem(
    mbs: MainSystem,
    simulationSettings: Any = None,
    projectIntoConstraintNullspace: bool = False,
    singularValuesTolerance: float = 1e-12,
    returnConstraintJacobian: bool = False,
    returnConstraintNullspace: bool = False,
    autoAssemble: bool = True,
) -> list[Array]:
    """[M, K, D]. Projected ones are followed, if asked, by Cᵀ and by the free motions in rows."""
    system = linearize(mbs.session)
    if not projectIntoConstraintNullspace or not len(system.constraints):
        return list(system[:3])
    basis = _free_motions(system.constraints, singularValuesTolerance)
    more = [system.constraints.T] * returnConstraintJacobian + [basis.T] * returnConstraintNullspace
    return system.projected(basis) + more


def _symmetric_modes(mass: Array, stiffness: Array) -> tuple[Array, Array]:
    """Each eigenvalue has an error of round-off times the largest, which swamps a beam's lowest.

    Those are the largest of the inverse problem, M x = μ (K + s M) x, with μ = 1 / (λ + s).
    """
    from scipy import linalg

    values, vectors = linalg.eigh(stiffness, mass)
    if not len(values) or not 0 < values[-1] > _WIDE_SPECTRUM * abs(values).min():
        return values, vectors
    shift = 100 * np.finfo(float).eps * values[-1] + 2 * max(0, -values[0])
    try:
        inverses, shapes = linalg.eigh(mass, stiffness + shift * mass)
    except np.linalg.LinAlgError:
        return values, vectors

    # Both are as good at the geometric mean. They meet in a gap near it, which splits no pair.
    middle = np.sqrt(shift * values[-1])
    count = np.argmax(
        np.diff(np.log(values.clip(middle / 10, middle * 10)), prepend=np.log(middle / 10))
    )
    inverses, shapes = inverses[::-1][:count], shapes[:, ::-1][:, :count]
    values[:count], vectors[:, :count] = 1 / inverses - shift, shapes / np.sqrt(inverses)
    return values, vectors


def _undamped_modes(mass: Array, stiffness: Array) -> tuple[Array, Array]:
    from scipy import linalg  # It is slow to import.

    if abs(stiffness - stiffness.T).max(initial=0) <= 1e-6 * abs(stiffness).max(initial=0):
        return _symmetric_modes((mass + mass.T) / 2, (stiffness + stiffness.T) / 2)
    values, vectors = linalg.eig(stiffness, mass)
    return np.real_if_close(values, 1e6), np.real_if_close(vectors, 1e6)


def _damped_modes(mass: Array, stiffness: Array, damping: Array) -> tuple[Any, Any]:
    size = len(mass)
    accelerations = -np.linalg.solve(mass, np.hstack([stiffness, damping]))
    return np.linalg.eig(np.vstack([np.eye(size, 2 * size, size), accelerations]))


def ComputeODE2Eigenvalues(
    mbs: MainSystem,
    simulationSettings: Any = None,
    useSparseSolver: bool = False,
    numberOfEigenvalues: int = 0,
    constrainedCoordinates: Any = (),
    convert2Frequencies: bool = False,
    useAbsoluteValues: bool = True,
    computeComplexEigenvalues: bool = False,
    ignoreAlgebraicEquations: bool = False,
    singularValuesTolerance: float = 1e-12,
    autoAssemble: bool = True,
) -> list[Array]:
    """[ascending eigenvalues, eigenvectors in columns]: ω² or hertz, or with damping the roots."""
    if computeComplexEigenvalues and convert2Frequencies:
        raise ArgumentError(
            "Complex eigenvalues are roots. Leave convert2Frequencies off for them."
        )
    system = linearize(mbs.session)
    size = len(system.mass)
    held = np.eye(size)[list(constrainedCoordinates)]
    if not ignoreAlgebraicEquations:
        held = np.vstack([system.constraints, held])
    basis = _free_motions(held, singularValuesTolerance)
    mass, stiffness, damping = system.projected(basis)
    try:
        if computeComplexEigenvalues:
            values, vectors = _damped_modes(mass, stiffness, damping)
        else:
            values, vectors = _undamped_modes(mass, stiffness)
    except np.linalg.LinAlgError:
        raise SolverError(
            "Some free motion has no mass, so the eigenvalues are not defined. Give every body a "
            "mass and an inertia, and keep the constraints of Euler parameters."
        ) from None
    if len(held):
        vectors = basis @ vectors[: len(mass)]
    if useAbsoluteValues:
        values = abs(values)
    order = np.argsort(values)[: numberOfEigenvalues or None]
    values = np.sqrt(values[order]) / (2 * np.pi) if convert2Frequencies else values[order]
    return [values, vectors[:, order]]


def _is_engaged_at_start(coupler: Values, session: Session) -> bool:
    first, last = coupler.get("engageTime"), coupler.get("releaseTime")
    has_engaged = first is None or session.store.numbers(first) <= session.initial_time
    return bool(
        has_engaged and (last is None or session.initial_time < session.store.numbers(last))
    )


def _idle_multipliers(entry: Entry, count: int, session: Session) -> int:
    """Exudyn keeps a multiplier for each axis that a joint could lock."""
    values = entry.translated.values
    if not values.get("active", True):
        return count
    if entry.kind.engine_type == "Coupler":
        return 0 if _is_engaged_at_start(values, session) else 1
    if entry.kind.engine_type == "JointGeneric":
        return count - int(np.count_nonzero(entry.kind.get(entry, "constrainedAxes")))
    if values.get("constrainedAxes") is not None:
        return count - int(np.count_nonzero(values["constrainedAxes"]))
    return 0 if values.get("constrainRotation", True) else 1


def ComputeSystemDegreeOfFreedom(
    mbs: MainSystem,
    simulationSettings: Any = None,
    threshold: float = 1e-12,
    verbose: bool = False,
    useSVD: bool = False,
    autoAssemble: bool = True,
) -> dict[str, int]:
    """Counts the free motions and the redundant constraints, by the rank of the Jacobian."""
    layout = mbs.session.layout
    constraints = linearize(mbs.session).constraints
    freedoms = _free_motions(constraints, threshold).shape[1]
    total = mbs.systemData.AEsize()
    spans = layout.multipliers.items()
    idle = sum(_idle_multipliers(entry, len(span), mbs.session) for entry, span in spans)
    redundant = max(total - idle, len(constraints)) - (layout.size - freedoms)
    if verbose:
        Print(f"{layout.size} coordinates and {total - idle} constraints, {redundant} redundant.")
        Print(f"Degrees of freedom: {freedoms}")
    return {
        "degreeOfFreedom": freedoms,
        "redundantConstraints": redundant,
        "nODE2": layout.size,
        "nODE1": 0,
        "nAE": total,
        "nPureAE": idle,
    }
