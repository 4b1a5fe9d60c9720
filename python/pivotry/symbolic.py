"""Numbers, vectors and matrices that record what is computed with them.

The functions take numbers or Reals, and give a Real. As in C, `mod` has the sign of its first
argument, and `round` takes halves away from zero.
"""

from collections.abc import Callable
from typing import Any

from pivotry._symbolic import graph
from pivotry._symbolic.arrays import Matrix, Vector
from pivotry._symbolic.real import Real, call
from pivotry._symbolic.user_function import UserFunction
from pivotry._symbolic.variable_set import VariableSet

__all__ = [
    "GetRecording",
    "IfThenElse",
    "Matrix",
    "Not",
    "Real",
    "SetRecording",
    "UserFunction",
    "VariableSet",
    "Vector",
    "abs",
    "acos",
    "acosh",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "ceil",
    "cos",
    "cosh",
    "exp",
    "floor",
    "isfinite",
    "log",
    "max",
    "min",
    "mod",
    "pow",
    "round",
    "sign",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "variables",
]

variables = VariableSet()


def SetRecording(flag: bool) -> None:
    """While it is off, operators give only their present value."""
    graph.state.is_recording = bool(flag)


def GetRecording() -> bool:
    return graph.state.is_recording


def IfThenElse(condition: Any, ifTrue: Any, ifFalse: Any) -> Real:
    return call("IfThenElse", condition, ifTrue, ifFalse)


def _unary(name: str) -> Callable[[Any], Real]:
    def function(x: Any) -> Real:
        return call(name, x)

    function.__name__ = function.__qualname__ = name
    return function


def _binary(name: str) -> Callable[[Any, Any], Real]:
    def function(a: Any, b: Any) -> Real:
        return call(name, a, b)

    function.__name__ = function.__qualname__ = name
    return function


abs = _unary("abs")
acos = _unary("acos")
acosh = _unary("acosh")
asin = _unary("asin")
asinh = _unary("asinh")
atan = _unary("atan")
atanh = _unary("atanh")
ceil = _unary("ceil")
cos = _unary("cos")
cosh = _unary("cosh")
exp = _unary("exp")
floor = _unary("floor")
isfinite = _unary("isfinite")
log = _unary("log")
round = _unary("round")
sign = _unary("sign")
sin = _unary("sin")
sinh = _unary("sinh")
sqrt = _unary("sqrt")
tan = _unary("tan")
tanh = _unary("tanh")
Not = _unary("Not")

atan2 = _binary("atan2")
max = _binary("max")
min = _binary("min")
mod = _binary("mod")
pow = _binary("pow")
