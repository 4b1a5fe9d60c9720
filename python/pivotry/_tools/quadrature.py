"""Gauss and Lobatto quadrature. Entry i of a table is exact for polynomials of degree 2 i + 1."""

from collections.abc import Callable
from math import sqrt
from typing import Any

from pivotry.errors import ModelError

_INNER4, _OUTER4 = (sqrt(3 / 7 + sign * 2 / 7 * sqrt(6 / 5)) for sign in (-1, 1))
_INNER5, _OUTER5 = (sqrt(5 + sign * 2 * sqrt(10 / 7)) / 3 for sign in (-1, 1))

gaussIntegrationPoints = [
    [0.0],
    [-sqrt(1 / 3), sqrt(1 / 3)],
    [-sqrt(3 / 5), 0.0, sqrt(3 / 5)],
    [-_OUTER4, -_INNER4, _INNER4, _OUTER4],
    [-_OUTER5, -_INNER5, 0.0, _INNER5, _OUTER5],
]
gaussIntegrationWeights = [
    [2.0],
    [1.0, 1.0],
    [5 / 9, 8 / 9, 5 / 9],
    [(18 + sign * sqrt(30)) / 36 for sign in (-1, 1, 1, -1)],
    [(322 + sign * 13 * sqrt(70)) / 900 if sign else 128 / 225 for sign in (-1, 1, 0, 1, -1)],
]
lobattoIntegrationPoints = [[-1.0, 1.0], [-1.0, 0.0, 1.0], [-1.0, -sqrt(1 / 5), sqrt(1 / 5), 1.0]]
lobattoIntegrationWeights = [[1.0, 1.0], [1 / 3, 4 / 3, 1 / 3], [1 / 6, 5 / 6, 5 / 6, 1 / 6]]

_Integrand = Callable[[float], Any]
_Table = list[list[float]]


def _integrate(
    function: _Integrand, order: int, a: float, b: float, points: _Table, weights: _Table
) -> Any:
    highest = 2 * len(points) - 1
    if not 1 <= order <= highest:
        raise ModelError(f"integrationOrder must be from 1 to {highest}, but it is {order}.")
    middle, half = (a + b) / 2, (b - a) / 2
    rule = zip(points[order // 2], weights[order // 2], strict=True)
    return sum(half * weight * function(middle + half * point) for point, weight in rule)


def GaussIntegrate(functionOfX: _Integrand, integrationOrder: int, a: float, b: float) -> Any:
    """The integral from a to b of a number or an array, exact up to this degree (9 at most)."""
    return _integrate(
        functionOfX, integrationOrder, a, b, gaussIntegrationPoints, gaussIntegrationWeights
    )


def LobattoIntegrate(functionOfX: _Integrand, integrationOrder: int, a: float, b: float) -> Any:
    """Like `GaussIntegrate`, with points at both ends, and up to degree 5."""
    return _integrate(
        functionOfX, integrationOrder, a, b, lobattoIntegrationPoints, lobattoIntegrationWeights
    )
