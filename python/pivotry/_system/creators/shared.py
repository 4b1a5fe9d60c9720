"""What all `Create*` functions have in common."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from pivotry._system.entry import Values
from pivotry._system.kinds.kind import RENAMED
from pivotry._system.store import naming

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

ZERO = (0.0, 0.0, 0.0)
USUAL_COLOR = (-1.0, -1.0, -1.0, -1.0)
NO_ITEMS = (None, None)

_OTHER_NAMES = RENAMED | {
    "bodyNumber": "itemNumber",
    "bodyNumbers": "itemNumbers",
    "bodyOrNodeList": "itemNumbers",
    "bodyList": "itemNumbers",
}

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def _is_left_out(value: Any) -> bool:
    return value is None or (isinstance(value, list | tuple) and tuple(value) == NO_ITEMS)


def creator(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """It also takes the keywords of Exudyn 1.11, and adds nothing if it fails."""

    @functools.wraps(function)
    def create(*arguments: Any, **keywords: Any) -> _Result:
        for old in _OTHER_NAMES.keys() & keywords.keys():
            value = keywords.pop(old)
            if not _is_left_out(value):
                keywords[_OTHER_NAMES[old]] = value
        mbs = arguments[0] if arguments else keywords["mbs"]
        with naming(keywords.get("name") or function.__name__), mbs.items.all_or_nothing():
            return function(*arguments, **keywords)

    return create


def add(mbs: "MainSystem", list_name: str, type_name: str, **values: Any) -> Any:
    return mbs.items.add(list_name, {list_name + "Type": type_name} | values, is_strict=True)


def derived_name(prefix: str, name: str) -> str:
    return f"{prefix}:{name}" if name else ""


def glyph(show: bool, drawSize: float, color: Any) -> Values:
    return {"Vshow": show, "VdrawSize": drawSize, "Vcolor": color}
