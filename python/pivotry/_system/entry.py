"""One item of a script, and what it becomes in the engine."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from pivotry._system.kinds.kind import Kind

Array = NDArray[np.float64]
Values = dict[str, Any]


@dataclass
class Native:
    """An item in the engine's terms. A reference is an Entry, or a Native that is added for it."""

    type: str
    values: Values


@dataclass(eq=False)
class Entry:
    """An item as the script gave it. In its values, a reference is the other item's number."""

    kind: Kind
    name: str
    values: Values
    number: int = -1

    #: Of a node: coordinates and velocities that replace its initial ones until Assemble().
    start: tuple[Array, Array] | None = None

    # What the engine holds for it.
    id: int = 0
    engine_name: str = ""
    native: Native | None = None
    auxiliary_ids: dict[str, int] = field(default_factory=dict)
    shape_ids: list[int] = field(default_factory=list)

    #: The callables behind its functions. The engine refers to them weakly.
    targets: dict[str, Callable[..., Any]] = field(default_factory=dict)

    @property
    def translated(self) -> Native:
        assert self.native is not None
        return self.native


def is_same(first: Any, second: Any) -> bool:
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return bool(np.array_equal(first, second))
    try:
        return bool(first == second)
    except ValueError:  # Lists that hold arrays, such as graphics.
        return first is second
