"""Exudyn's springs and dampers."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

import numpy as np

from pivotry._system.entry import Entry, Native
from pivotry._system.frames import is_identity
from pivotry._system.kinds.exudyn_kind import GLYPH, ZERO_3
from pivotry._system.kinds.pairs import MARKERS, TURNS, PairKind, rest_if_rigid
from pivotry.errors import NotSupportedError

if TYPE_CHECKING:
    from pivotry._system.store import Store

_LAW = {"stiffness": 0.0, "damping": 0.0}
_SWITCH_AND_FUNCTION = {"activeConnector": True, "springForceUserFunction": 0}
_ZERO_6_BY_6 = np.zeros((6, 6)).tolist()

#: The names of the rows of a MatrixSpringDamper's matrices end in these.
MATRIX_ROWS = ("X", "Y", "Z", "Rx", "Ry", "Rz")


class _Spring(PairKind):
    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        rest_if_rigid(native, entry, store)


class ObjectConnectorSpringDamper(_Spring):
    engine_type = "SpringDamper"
    aliases = ("SpringDamper",)
    parameters = (
        MARKERS
        | {"referenceLength": 0.0}
        | _LAW
        | {"force": 0.0, "velocityOffset": 0.0}
        | _SWITCH_AND_FUNCTION
    )


class ObjectConnectorCartesianSpringDamper(_Spring):
    engine_type = "CartesianSpringDamper"
    aliases = ("CartesianSpringDamper",)
    parameters = MARKERS | {
        "stiffness": ZERO_3,
        "damping": ZERO_3,
        "offset": ZERO_3,
        "springForceUserFunction": 0,
        "activeConnector": True,
    }


class ObjectConnectorCoordinateSpringDamper(PairKind):
    engine_type = "CoordinateSpringDamper"
    aliases = ("CoordinateSpringDamper",)
    parameters = MARKERS | _LAW | {"offset": 0.0} | _SWITCH_AND_FUNCTION

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        if all(store.moving_node(marker) is None for marker in store.markers_of(entry)):
            native.values["active"] = False


class ObjectConnectorTorsionalSpringDamper(_Spring):
    engine_type = "TorsionalSpringDamper"
    aliases = ("TorsionalSpringDamper",)
    parameters = (
        MARKERS
        | {"nodeNumber": -1}
        | _LAW
        | TURNS
        | {"offset": 0.0, "velocityOffset": 0.0, "torque": 0.0}
        | {"activeConnector": True, "springTorqueUserFunction": 0}
    )
    converted = frozenset({"aboutAxis", "countsTurns"})

    # Exudyn needs a data node to count whole turns.
    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        super().complete(native, entry, store)
        native.values |= {"aboutAxis": True, "countsTurns": entry.values["nodeNumber"] != -1}


class ObjectConnectorLinearSpringDamper(_Spring):
    engine_type = "LinearSpringDamper"
    aliases = ("LinearSpringDamper",)
    parameters = (
        MARKERS
        | _LAW
        | {"axisMarker0": [1.0, 0.0, 0.0], "offset": 0.0, "velocityOffset": 0.0, "force": 0.0}
        | _SWITCH_AND_FUNCTION
    )
    looks = GLYPH | {"drawAsCylinder": False}
    converted = frozenset({"axis"})

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        super().complete(native, entry, store)
        native.values["axis"] = entry.values["axisMarker0"]


class ObjectConnectorRigidBodySpringDamper(_Spring):
    engine_type = "MatrixSpringDamper"
    aliases = ("RigidBodySpringDamper",)
    parameters = (
        MARKERS
        | {"nodeNumber": -1, "stiffness": _ZERO_6_BY_6, "damping": _ZERO_6_BY_6}
        | TURNS
        | {"offset": [0.0] * 6, "useIntrinsicFormulation": False, "activeConnector": True}
        | {"springForceTorqueUserFunction": 0, "postNewtonStepUserFunction": 0}
    )
    converted = frozenset(key + row for key in _LAW for row in MATRIX_ROWS)

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        if entry.values["postNewtonStepUserFunction"]:
            raise NotSupportedError(
                "postNewtonStepUserFunction", "Set the data node in a post-step function."
            )
        super().complete(native, entry, store)
        for key in _LAW:
            for row, numbers in zip(MATRIX_ROWS, entry.values[key], strict=True):
                native.values[key + row] = numbers

    # Its function is told how the markers are turned.
    def is_remembered(self, entry: Entry) -> bool:
        is_turned = not all(is_identity(entry.values[key]) for key in TURNS)
        return is_turned and bool(entry.values["springForceTorqueUserFunction"])


class ObjectConnectorGravity(_Spring):
    engine_type = "MutualGravity"
    aliases = ("ConnectorGravity",)
    parameters = MARKERS | {
        "gravitationalConstant": 6.6743e-11,
        "mass0": 0.0,
        "mass1": 0.0,
        "minDistanceRegularization": 0.0,
        "activeConnector": True,
    }
    looks: ClassVar = GLYPH | {"show": False}
