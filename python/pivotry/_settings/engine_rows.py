"""The engine's own settings, which a script may set beside Exudyn's."""

import importlib
import numbers
from typing import Any

from pivotry._settings.schema import Field
from pivotry.errors import ArgumentError, ModelError


def engine_rows(groups: tuple[str, ...]) -> dict[str, Any]:
    """The rows of the engine's tables by name. The system sets the step functions."""
    engine = importlib.import_module("_pivotry")
    rows = (row for group in groups for row in engine.settings_table(group))
    return {row.name: row for row in rows if not row.name.startswith("stepFunctions.")}


def checked_for_row(name: str, row: Any, value: Any) -> Any:
    """Checks the kind of a value. Its range is checked when the engine gets it."""
    if row.choices:
        if not isinstance(value, str) or value not in row.choices:
            raise ModelError(f"{name} must be one of {', '.join(row.choices)}, not {value!r}.")
        return value
    if isinstance(row.default, bool):
        return Field(row.default).checked(name, value)
    if isinstance(row.default, str | numbers.Real):
        return _number_or_expression(name, value)
    length = len(row.default)
    if isinstance(value, str) or not hasattr(value, "__len__") or len(value) != length:
        raise ArgumentError(f"{name} must be a list of {length} numbers, not {value!r}.")
    return [_number_or_expression(name, entry) for entry in value]


def _number_or_expression(name: str, value: Any) -> Any:
    return value if isinstance(value, str) else Field(0.0).checked(name, value)
