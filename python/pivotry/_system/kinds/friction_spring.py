"""Exudyn's coordinate spring with gearing, friction and stops. Its law becomes an expression."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pivotry._system.entry import Entry, Native, Values
from pivotry._system.kinds import connectors
from pivotry._system.kinds.pairs import MARKERS
from pivotry.errors import NotSupportedError

if TYPE_CHECKING:
    from pivotry._system.store import Store

#: What its user function is given after the motion and the spring's own values.
FRICTION_KEYS = (
    "dynamicFrictionForce",
    "staticFrictionOffsetForce",
    "exponentialDecayStatic",
    "viscousFrictionFactor",
    "frictionProportionalZone",
)
_STOP_KEYS = ("limitStopsUpper", "limitStopsLower", "limitStopsStiffness", "limitStopsDamping")


def _friction(values: Values) -> str:
    """Linear in the zone around rest, and Stribeck's curve beyond it."""
    dynamic, peak, decay, viscous, zone = (values[key] for key in FRICTION_KEYS)
    if not zone > 0 or (values["useLimitStops"] and (dynamic or peak)):
        raise NotSupportedError(
            "Friction that sticks by a bristle",
            "Set frictionProportionalZone, or use joint friction.",
        )
    slip = f"max(abs(v) - {zone!r}, 0)"
    sliding = f"{dynamic!r} + {peak!r}*exp(-{slip}/{decay!r}) + {viscous!r}*{slip}"
    return f"max(-1, min(1, v/{zone!r}))*({sliding})"


def _stops(values: Values, offset: float) -> str:
    upper, lower, stiffness, damping = (values[key] for key in _STOP_KEYS)
    beyond = f"(max(x - {upper - offset!r}, 0) + min(x - {lower - offset!r}, 0))"
    return f"if({beyond} != 0, {stiffness!r}*{beyond} + {damping!r}*v, 0)"


class ObjectConnectorCoordinateSpringDamperExt(connectors.ObjectConnectorCoordinateSpringDamper):
    aliases = ("CoordinateSpringDamperExt",)
    parameters = (
        MARKERS
        | {"nodeNumber": -1}
        | dict.fromkeys(("stiffness", "damping", "offset", "velocityOffset"), 0.0)
        | {"factor0": 1.0, "factor1": 1.0}
        | dict.fromkeys((*FRICTION_KEYS[:2], "stickingStiffness", "stickingDamping"), 0.0)
        | {"exponentialDecayStatic": 0.001}
        | dict.fromkeys((*FRICTION_KEYS[3:], *_STOP_KEYS), 0.0)
        | {"useLimitStops": False, "activeConnector": True, "springForceUserFunction": 0}
    )
    converted = frozenset({"factor1"})

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        super().complete(native, entry, store)
        values = entry.values
        native.values["factor1"] = values["factor1"]
        terms = []
        if any(values[key] for key in (*FRICTION_KEYS[:2], "viscousFrictionFactor")):
            terms.append(_friction(values))
        if values["useLimitStops"]:
            terms.append(_stops(values, float(store.numbers(values["offset"]))))
        if terms and not values["springForceUserFunction"]:
            spring = f"stiffness*x + damping*(v - ({values['velocityOffset']}))"
            native.values["springForceUserFunction"] = " + ".join([spring, *terms])

    def is_remembered(self, entry: Entry) -> bool:
        return True
