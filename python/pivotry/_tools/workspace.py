"""Conveniences for interactive work."""

import importlib
import sys
from collections.abc import Mapping
from types import ModuleType
from typing import Any

import pivotry
from pivotry._special import special
from pivotry.enums import ItemIndex, NodeIndex, ObjectIndex

_LINE_CODES = [color + style for style in ("-", ":", "--", "-.") for color in "rgbkcmy"]


def PlotLineCode(index: int) -> str:
    """One of 28 Matplotlib formats such as "r-", and dotted black after them."""
    return _LINE_CODES[index] if index < len(_LINE_CODES) else "k:"


def SmartRound2String(x: float, prec: int = 3) -> str:
    """The number with `prec` significant digits."""
    return format(x, f".{prec}g")


def ClearWorkspace() -> None:
    """Forgets the script's variables, `variables` and `sys`, except for the renderer's state.

    Modules, functions, classes, the constants of `utilities` and private names stay.
    """
    script = vars(sys.modules["__main__"])
    utilities = vars(importlib.import_module("pivotry.utilities"))
    for name, value in list(script.items()):
        is_code = callable(value) or isinstance(value, ModuleType)
        is_ours = name in utilities and utilities[name] is value
        if not (name.startswith("_") or is_code or is_ours):
            del script[name]
    pivotry.variables.clear()
    for key in set(pivotry.sys) - {"renderState"}:
        del pivotry.sys[key]


def _print_variables(number: int, kind: type[ItemIndex], variables: Mapping[str, Any]) -> None:
    names = [name for name, value in variables.items() if type(value) is kind and value == number]
    print(f"{kind.__name__} {int(number)} is held by: {', '.join(names) or 'no variable'}")


def FindObjectIndex(i: int, globalVariables: Mapping[str, Any]) -> None:
    """Prints the names of the variables that hold this object number."""
    _print_variables(i, ObjectIndex, globalVariables)


def FindNodeIndex(i: int, globalVariables: Mapping[str, Any]) -> None:
    """Prints the names of the variables that hold this node number."""
    _print_variables(i, NodeIndex, globalVariables)


def UIWindowSuppressed(kind: str, callerInfo: str = "") -> bool:
    """Whether the script has turned off "Renderer", "SolutionViewer", "Plots" or "Dialogs"."""
    return bool(getattr(special.userInterface, f"suppress{kind}"))
