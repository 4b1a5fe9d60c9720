"""The value and the partial derivatives of each operation, with C's results outside its domain."""

import dataclasses
import math
import operator
from collections.abc import Callable

import numpy as np


@dataclasses.dataclass(frozen=True)
class Operation:
    value: Callable[..., float]
    # One for each operand, a function of them all. None: constant between its jumps.
    partials: tuple[Callable[..., float], ...] | None = None


def _total(function: Callable[..., float], fallback: np.ufunc) -> Callable[..., float]:
    """The function, which gives an infinity or a NaN where Python's would raise."""

    def evaluate(*operands: float) -> float:
        try:
            return function(*operands)
        except (ArithmeticError, ValueError):
            with np.errstate(all="ignore"):
                return float(fallback(*operands))

    return evaluate


_divide = _total(operator.truediv, np.divide)
_power = _total(math.pow, np.power)
_sqrt = _total(math.sqrt, np.sqrt)
_log = _total(math.log, np.log)
_exp = _total(math.exp, np.exp)
_sin = _total(math.sin, np.sin)
_cos = _total(math.cos, np.cos)
_sinh = _total(math.sinh, np.sinh)
_cosh = _total(math.cosh, np.cosh)
_remainder = _total(math.fmod, np.fmod)


def _round(x: float) -> float:
    """Halves go away from zero."""
    fraction, whole = math.modf(x)
    return whole + math.copysign(1, x) if abs(fraction) >= 0.5 else whole


def _inverse_square(x: float) -> float:
    return _divide(1, x * x)


OPERATIONS: dict[str, Operation] = {
    "+": Operation(operator.add, (lambda a, b: 1, lambda a, b: 1)),
    "-": Operation(operator.sub, (lambda a, b: 1, lambda a, b: -1)),
    "*": Operation(operator.mul, (lambda a, b: b, lambda a, b: a)),
    "/": Operation(_divide, (lambda a, b: _divide(1, b), lambda a, b: _divide(-a, b * b))),
    "negate": Operation(operator.neg, (lambda a: -1,)),
    "<": Operation(operator.lt),
    "<=": Operation(operator.le),
    ">": Operation(operator.gt),
    ">=": Operation(operator.ge),
    "==": Operation(operator.eq),
    "!=": Operation(operator.ne),
    "Not": Operation(operator.not_),
    "IfThenElse": Operation(
        lambda condition, a, b: a if condition else b,
        (lambda c, a, b: 0, lambda c, a, b: c != 0, lambda c, a, b: c == 0),
    ),
    "isfinite": Operation(math.isfinite),
    "sign": Operation(lambda a: (a > 0) - (a < 0)),
    "round": Operation(_round),
    "floor": Operation(_total(math.floor, np.floor)),
    "ceil": Operation(_total(math.ceil, np.ceil)),
    "abs": Operation(abs, (lambda a: _divide(a, abs(a)),)),
    "min": Operation(min, (lambda a, b: a <= b, lambda a, b: b < a)),
    "max": Operation(max, (lambda a, b: a >= b, lambda a, b: b > a)),
    "mod": Operation(_remainder, (lambda a, b: 1, lambda a, b: _divide(_remainder(a, b) - a, b))),
    "pow": Operation(
        _power, (lambda a, b: b * _power(a, b - 1), lambda a, b: _power(a, b) * _log(a))
    ),
    "sqrt": Operation(_sqrt, (lambda a: _divide(0.5, _sqrt(a)),)),
    "exp": Operation(_exp, (_exp,)),
    "log": Operation(_log, (lambda a: _divide(1, a),)),
    "sin": Operation(_sin, (_cos,)),
    "cos": Operation(_cos, (lambda a: -_sin(a),)),
    "tan": Operation(_total(math.tan, np.tan), (lambda a: _inverse_square(_cos(a)),)),
    "asin": Operation(_total(math.asin, np.arcsin), (lambda a: _power(1 - a * a, -0.5),)),
    "acos": Operation(_total(math.acos, np.arccos), (lambda a: -_power(1 - a * a, -0.5),)),
    "atan": Operation(math.atan, (lambda a: 1 / (1 + a * a),)),
    "atan2": Operation(
        math.atan2,
        (lambda y, x: _divide(x, x * x + y * y), lambda y, x: _divide(-y, x * x + y * y)),
    ),
    "sinh": Operation(_sinh, (_cosh,)),
    "cosh": Operation(_cosh, (_sinh,)),
    "tanh": Operation(math.tanh, (lambda a: _inverse_square(_cosh(a)),)),
    "asinh": Operation(math.asinh, (lambda a: _power(a * a + 1, -0.5),)),
    "acosh": Operation(_total(math.acosh, np.arccosh), (lambda a: _power(a * a - 1, -0.5),)),
    "atanh": Operation(_total(math.atanh, np.arctanh), (lambda a: _divide(1, 1 - a * a),)),
}


def compute(operation: str, operands: list[float]) -> float:
    return float(OPERATIONS[operation].value(*operands))
