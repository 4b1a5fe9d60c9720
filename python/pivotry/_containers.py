"""Exudyn's lists of vectors and matrices of one size."""

from collections.abc import Iterable
from typing import Any, ClassVar

from pivotry._arrays import Array, ArrayLike, shaped


class _ArrayList(list[Array]):
    """A list that checks the shape of its entries."""

    shape: ClassVar[tuple[int, ...]]

    def __init__(self, listOfArrays: Iterable[ArrayLike] = ()) -> None:
        super().__init__(map(self._checked, listOfArrays))

    def _checked(self, entry: ArrayLike) -> Array:
        return shaped(entry, self.shape, f"An entry of a {type(self).__name__}")

    def __setitem__(self, index: Any, entry: ArrayLike) -> None:
        super().__setitem__(index, self._checked(entry))

    def Append(self, pyArray: ArrayLike) -> None:
        """Adds a copy of the array at the end."""
        self.append(self._checked(pyArray))

    def GetPythonObject(self) -> list[Array]:
        """A plain list of copies."""
        return [entry.copy() for entry in self]


class Vector2DList(_ArrayList):
    """Vectors of 2 numbers."""

    shape = (2,)


class Vector3DList(_ArrayList):
    """Vectors of 3 numbers."""

    shape = (3,)


class Vector6DList(_ArrayList):
    """Vectors of 6 numbers."""

    shape = (6,)


class Matrix3DList(_ArrayList):
    """3 x 3 matrices."""

    shape = (3, 3)


class Matrix6DList(_ArrayList):
    """6 x 6 matrices."""

    shape = (6, 6)
