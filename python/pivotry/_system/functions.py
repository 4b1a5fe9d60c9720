"""How Exudyn calls its user functions, in terms of the arguments that the engine gives them."""

import contextlib
import inspect
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from pivotry._system import tables
from pivotry._system.entry import Values
from pivotry._system.kinds.connectors import MATRIX_ROWS
from pivotry._system.kinds.friction_spring import FRICTION_KEYS
from pivotry.errors import UserFunctionError


@dataclass(frozen=True)
class Slot:
    """The engine's argument `first`, plus `shift`. With a list, so many of them as a list."""

    first: int
    shift: float | list[float] = 0.0


class Call(NamedTuple):
    arguments: list[Any]  #: After `mbs`. Each is a Slot or a constant.
    subtracted: Any = ()  #: The engine adds a preload to the result, and Exudyn does not.


TIME = Slot(0)


def _three(first: int) -> Slot:
    return Slot(first, [0.0] * 3)


def _scalar_spring(item: int, values: Values) -> Call:
    law = [Slot(1, values["offset"]), Slot(2), Slot(3), Slot(4), values["offset"]]
    if FRICTION_KEYS[0] in values:
        law += [values[key] for key in ("velocityOffset", *FRICTION_KEYS)]
    return Call([TIME, item, *law], values.get("force", values.get("torque")))


def _spring_damper(item: int, values: Values) -> Call:
    motion = [Slot(1), Slot(2, -values["velocityOffset"])]
    return Call([TIME, item, *motion, Slot(3), Slot(4), values["force"]], values["force"])


def _cartesian(item: int, values: Values) -> Call:
    motion = [_three(1), _three(4)]
    law = [values["stiffness"], values["damping"], values["offset"]]
    return Call([TIME, item, *motion, *law], values["force"])


def _matrix_spring(item: int, values: Values) -> Call:
    motion = [_three(first) for first in (1, 4, 7, 10)]
    laws = [[values[key + row] for row in MATRIX_ROWS] for key in ("stiffness", "damping")]
    turns = [values.get(f"rotationMarker{side}", np.eye(3).tolist()) for side in (0, 1)]
    return Call([TIME, item, *motion, *laws, *turns, values["offset"]])


_CALLS: dict[str, Callable[[int, Values], Call]] = {
    "loadVectorUserFunction": lambda item, values: Call([TIME, _three(1)]),
    "loadUserFunction": lambda item, values: Call([TIME, Slot(1)]),
    "ANCFCable2D": lambda item, values: Call([TIME, item, *map(Slot, range(1, 10))]),
    "SpringDamper": _spring_damper,
    "CartesianSpringDamper": _cartesian,
    "CoordinateSpringDamper": _scalar_spring,
    "TorsionalSpringDamper": _scalar_spring,
    "LinearSpringDamper": _scalar_spring,
    "MatrixSpringDamper": _matrix_spring,
    "CoordinateConstraint": lambda item, values: Call([TIME, item, Slot(1)]),
    "JointGeneric": lambda item, values: Call([TIME, item, Slot(1, [0.0] * 6)]),
}


@dataclass(frozen=True)
class Convention:
    """Gives the Call for the numbers of an item. It must not refer to the system."""

    engine_type: str
    key: str
    item: int
    constants: Values

    #: A function that Exudyn does not know may ask for the item's number after its arguments.
    wants_item: bool = False

    #: Of a function that chooses its own, after any `mbs`.
    slots: tuple[Slot, ...] | None = None

    def __call__(self, values: Values) -> Call:
        if self.slots is not None:
            return Call(list(self.slots))
        make = _CALLS.get(self.key) or _CALLS.get(self.engine_type)
        if make is not None:
            return make(self.item, values | self.constants)
        count = len(self._variables())
        return Call([*(Slot(first) for first in range(count)), *[self.item] * self.wants_item])

    def expressions(self, function: Any, values: Values) -> list[str]:
        """A symbolic function in the engine's language."""
        call = self(values)
        texts = function.expressions([self._spelled(argument) for argument in call.arguments])
        subtracted = np.zeros(len(texts)) + (0 if call.subtracted == () else call.subtracted)
        return [_shifted(text, -less) for text, less in zip(texts, subtracted, strict=True)]

    def _variables(self) -> list[str]:
        return tables.rows_of(self.engine_type)[self.key].variables

    def _spelled(self, argument: Any) -> Any:
        if not isinstance(argument, Slot):
            return argument
        names = self._variables()[argument.first :]
        if isinstance(argument.shift, list):
            return [_shifted(name, by) for name, by in zip(names, argument.shift, strict=False)]
        return _shifted(names[0], argument.shift)


def coupler_slots(key: str, names: list[str], joint_count: int) -> tuple[Slot, ...]:
    """`q` and `v` are lists, with one number for each joint."""
    variables = tables.rows_of("Coupler")[key].variables
    return tuple(
        Slot(variables.index(name + "1"), [0.0] * joint_count)
        if name in ("q", "v")
        else Slot(variables.index(name))
        for name in names
        if name != "mbs"
    )


def _shifted(text: str, shift: float) -> str:
    return f"(({text}) + ({float(shift)!r}))" if shift else text


def count_arguments(function: Callable[..., Any]) -> int | None:
    """How many it must be given. None if it does not tell, or takes any number."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    if any(each.kind == each.VAR_POSITIONAL for each in parameters):
        return None
    return sum(each.default is each.empty and each.kind != each.VAR_KEYWORD for each in parameters)


def explain(key: str, error: BaseException) -> str:
    """The message of a run that this exception has stopped. The engine adds the item's name."""
    package = str(Path(__file__).parent)
    trace = error.__traceback__
    while trace is not None and trace.tb_frame.f_code.co_filename.startswith(package):
        trace = trace.tb_next
    lines = traceback.format_exception(type(error), error, trace)
    return f"{key} raised {type(error).__name__}.\n{''.join(lines).rstrip()}"


@contextlib.contextmanager
def blaming(item: str, key: str) -> Iterator[None]:
    """For a user function that is called from here, and not by the engine."""
    try:
        yield
    except UserFunctionError:
        raise
    except Exception as error:
        raise UserFunctionError(f"{item}: {explain(key, error)}") from error
