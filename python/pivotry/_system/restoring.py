"""Makes a model's items Exudyn's again, by what a script has noted on them."""

import json
from typing import Any

import numpy as np

from pivotry._system import tables
from pivotry._system.entry import Entry, Native, Values
from pivotry._system.kinds.exudyn_kind import ExudynKind
from pivotry._system.kinds.registry import exudyn_kinds
from pivotry._system.store import Store
from pivotry.errors import PivotryError


def saved_in(script_data: str) -> Values:
    return json.loads(script_data) if script_data else {}


def restore_exudyns_kinds(store: Store, script_data: dict[int, str]) -> None:
    """By id. An item that has been edited into something else since stays the engine's."""
    for entry in list(store):
        saved = saved_in(script_data.get(entry.id, ""))
        kind = exudyn_kinds().get(str(saved.pop("type", "")))
        saved.pop("name", None)
        if kind is not None and kind.list_name == entry.kind.list_name:
            _restore(entry, kind, saved, store)


def _restore(entry: Entry, kind: ExudynKind, saved: Values, store: Store) -> None:
    try:
        candidate = Entry(kind, entry.name, _values_of(kind, saved, entry), entry.number)
        native = kind.translate(candidate, store)
        if not _is_alike(native, entry, store):  # The kind may make a law of its own.
            candidate.values |= {k: v for k, v in entry.values.items() if "UserFunction" in k}
            native = kind.translate(candidate, store)
        if not _is_alike(native, entry, store):
            return
    except PivotryError:
        return
    turned_markers = {
        key: store.at("marker", entry.values[key])
        for key, value in native.values.items()
        if isinstance(value, Native)
    }
    entry.kind, entry.values = kind, candidate.values
    for key, marker in turned_markers.items():
        entry.auxiliary_ids[key] = marker.id
        store.remove(marker)


def _values_of(kind: ExudynKind, saved: Values, entry: Entry) -> Values:
    """What goes to the engine as it is comes back from there, since it may have been edited."""
    values = kind.defaults()
    for key, value in saved.items():
        values |= kind.assigned(key, value)
    rows = tables.rows_of(entry.kind.engine_type)
    for key, name in kind.passed.items():
        is_told = name in entry.values or (name in rows and rows[name].kind == "flag")
        if is_told and "UserFunction" not in key:
            values |= kind.assigned(key, entry.values.get(name, rows[name].default))
    values |= {key: entry.values[key] for key in kind.further_keywords if key in entry.values}
    is_turned = "rotationMarker0" in values or "normalMarker1" in values
    if "markerNumbers" in values and not is_turned:
        values["markerNumbers"] = [entry.values.get(key, -1) for key in ("marker0", "marker1")]
    return values


def _is_alike(native: Native, entry: Entry, store: Store) -> bool:
    if native.type != entry.kind.engine_type:
        return False
    for key, row in tables.rows_of(native.type).items():
        expected, held = native.values.get(key), entry.values.get(key)
        if isinstance(expected, Native):
            marker = store.at("marker", held)
            if not _is_alike(expected, marker, store) or store.users_of({marker}) != [entry]:
                return False
        elif not _agree(expected, held, row.default):
            return False
    return True


def _agree(first: Any, second: Any, default: Any) -> bool:
    first, second = (default if value is None else value for value in (first, second))
    try:
        return bool(np.allclose(first, second, rtol=1e-12, atol=1e-12))
    except (TypeError, ValueError):
        return bool(first is second or np.array_equal(first, second))
