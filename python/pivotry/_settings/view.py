"""Translates between Exudyn's visualization settings and the engine's."""

import math
from collections.abc import Callable
from typing import Any

from pivotry._settings.groups import VisualizationSettings, store_of
from pivotry._settings.store import Store

_TOP = "general.backgroundColor"
_BOTTOM = "general.backgroundColorBottom"
_HAS_GRADIENT = "general.useGradientBackground"

# Gives the engine's value for Exudyn's, or None if the engine has none.
_Conversion = Callable[[Any], Any]


def _positive(value: float) -> float | None:
    return value if 0 < value < math.inf else None


def _size(value: float) -> float | str | None:
    return "auto" if value == -1 else _positive(value)


def _color(value: list[float]) -> list[float] | None:
    return value if all(0 <= channel <= 1 for channel in value) else None


def _between(lowest: float, highest: float) -> _Conversion:
    return lambda value: value if lowest <= value <= highest else None


# Engine settings that a script sets under the same name, or under one that is an alias of it.
_SHARED: dict[str, _Conversion] = {
    "loads.show": bool,
    "loads.fixedLoadSize": bool,
    "loads.defaultSize": _size,
    "loads.loadSizeFactor": _positive,
    "loads.drawSimplified": bool,
    "loads.defaultRadius": _positive,
    "loads.defaultColor": _color,
    "loads.showNumbers": bool,
    "loads.drawWithUserFunction": bool,
    "bodies.show": bool,
    "connectors.show": bool,
    "connectors.defaultSize": _size,
    "markers.show": bool,
    "markers.defaultSize": _size,
    "sensors.traces.showPositionTrace": bool,
    "sensors.traces.showFuture": bool,
    "sensors.traces.timeSpan": _between(0, math.inf),
    "general.drawCoordinateSystem": bool,
    "general.axesTiling": _between(3, 1000),
    _TOP: _color,
    _BOTTOM: _color,
    "general.textSize": _between(6, 100),
    "general.showComputationInfo": bool,
    "general.useMultiThreadedRendering": bool,
    "openGL.lineWidth": _between(1, 10),
    "openGL.advanced.initialMaxSceneSize": _positive,
}

# Exudyn's amounts, of which the engine knows only whether they are above a threshold.
_SWITCHES = {
    "openGL.shadows": ("openGL.light0.shadow", 0),
    "openGL.antialiasing": ("openGL.multiSampling", 1),
}


def view_assignments(visualizationSettings: VisualizationSettings) -> dict[str, Any]:
    """The engine's view and camera settings for what the script has set."""
    store = store_of(visualizationSettings, VisualizationSettings)
    result = store.own_assigned()
    for name, convert in _SHARED.items():
        if store.schema.present_name(name) in store.assigned:
            result[name] = convert(store.get(name))
    for name, (source, threshold) in _SWITCHES.items():
        if store.is_assigned_last(source, (name,)):
            result[name] = store.get(source) > threshold
    result |= _background(store)
    return {name: value for name, value in result.items() if value is not None}


def view_from(values: dict[str, Any]) -> VisualizationSettings:
    """Settings that read as a model's own. None of them counts as set by the script."""
    settings = VisualizationSettings()
    store = store_of(settings, VisualizationSettings)
    store.defaults[_HAS_GRADIENT] = True
    for name, value in values.items():
        is_automatic_size = name in _SHARED and value == "auto"
        store.defaults[store.schema.present_name(name)] = -1.0 if is_automatic_size else value
    return settings


def _background(store: Store) -> dict[str, Any]:
    """The engine always draws a gradient, so a plain background has one colour at both ends."""
    if _HAS_GRADIENT in store.assigned:
        top, bottom = _TOP, _BOTTOM if store.get(_HAS_GRADIENT) else _TOP
        return {_TOP: _stored_color(store, top), _BOTTOM: _stored_color(store, bottom)}
    if _TOP in store.assigned and _BOTTOM not in store.assigned and not store.get(_HAS_GRADIENT):
        return {_BOTTOM: _stored_color(store, _TOP)}
    return {}


def _stored_color(store: Store, name: str) -> Any:
    return _color(store.get(name)) if name in store.assigned else store.get(name)
