"""Checked conversion of what scripts pass into NumPy arrays."""

from typing import Any, TypeAlias

import numpy as np

from pivotry.errors import ArgumentError

Array: TypeAlias = "np.ndarray[Any, Any]"
#: A list, a tuple, an array, or anything else that NumPy can read.
ArrayLike: TypeAlias = Any


def shaped(value: ArrayLike, shape: tuple[int, ...], name: str) -> Array:
    """A copy of `value` as floats of this shape. A row or a column passes for a vector."""
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError):
        array = np.empty(0)
    if len(shape) == 1 and array.size == shape[0]:
        return array.reshape(shape)
    if array.shape != shape:
        size = " x ".join(map(str, shape))
        raise ArgumentError(f"{name} must be {size} numbers, but it is {value!r}.")
    return array


def is_given(value: ArrayLike) -> bool:
    """False for None and the empty list, which both leave an optional array out."""
    return value is not None and np.size(value) > 0
