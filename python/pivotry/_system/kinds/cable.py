"""The planar cable element. It has no frame of its own, so its sections lie in the world's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from pivotry._system.entry import Array, Entry, Native, Values
from pivotry._system.frames import Pose, padded
from pivotry._system.kinds import fields
from pivotry._system.kinds.exudyn_kind import USUAL_COLOR, ExudynKind
from pivotry._system.kinds.kind import Kind
from pivotry._system.kinds.native import NativeKind
from pivotry._system.node_start import Form
from pivotry.errors import ModelError
from pivotry.rigidBodyUtilities import RotationMatrixZ

if TYPE_CHECKING:
    from pivotry._system.store import Store

_ENDS = ("node0", "node1")
_SAMPLES = 9
_SLIDES = 20


def _reference_shape(cable: Entry, store: Store) -> Array:
    """Its two nodes' reference coordinates, in rows."""
    rows = []
    for number in cable.kind.get(cable, "nodeNumbers"):
        node = store.at("node", number)
        start = store.start_of(node)
        if start is None or start.form != Form.SLOPE_2D:
            raise ModelError(f"its node '{node.name}' has no slope. Use a NodePoint2DSlope1.")
        rows.append(start.reference)
    return np.array(rows)


class _ReferenceCurve:
    def __init__(self, cable: Entry, store: Store) -> None:
        self.length = float(store.numbers(cable.kind.get(cable, "length")))
        if not self.length > 0:
            raise ModelError(f"{cable.name}: length is {self.length:g}, but must be positive.")
        self._vectors = _reference_shape(cable, store).reshape(4, 2)
        self._vectors[1::2] *= self.length

    def frame_at(self, station: float) -> Pose:
        """That in which the points of a section have their (s, y, z) as coordinates."""
        x = min(max(station / self.length, 0.0), 1.0)
        rise, steepness = x * x * (3 - 2 * x), 6 * x * (1 - x)
        position = [1 - rise, x * (1 - x) ** 2, rise, x * x * (x - 1)] @ self._vectors
        slope = [-steepness, (1 - x) * (1 - 3 * x), steepness, x * (3 * x - 2)] @ self._vectors
        section = Pose(padded(position), RotationMatrixZ(np.arctan2(slope[1], slope[0])))
        return section.then(Pose(padded(-x * self.length)))

    def frame_near(self, point: Array) -> Pose:
        """The nearest of a few sections is slid until its plane holds the point."""

        def local(station: float) -> Array:
            return self.frame_at(station).inverse().then(Pose(point)).position

        samples = np.linspace(0, self.length, _SAMPLES)
        station = samples[np.argmin([np.linalg.norm(local(s) - padded(s)) for s in samples])]
        for _ in range(_SLIDES):
            station = local(station)[0]
        return self.frame_at(station)


class _Cable(Kind):
    def frame_at(self, entry: Entry, store: Store, point: Array) -> Pose:
        return _ReferenceCurve(entry, store).frame_at(point[0])

    def frame_near(self, entry: Entry, store: Store, point: Array) -> Pose:
        return _ReferenceCurve(entry, store).frame_near(point)


class CableKind(_Cable, NativeKind):
    """The engine's own, as a file gives it."""

    def assigned(self, key: str, value: Any) -> Values:
        if key == "nodeNumbers":
            return dict(zip(_ENDS, fields.conform(key, [-1, -1], value), strict=True))
        return super().assigned(key, value)

    def get(self, entry: Entry, key: str) -> Any:
        if key == "nodeNumbers":
            return [self.present_row(entry, end) for end in _ENDS]
        return super().get(entry, key)


class ObjectANCFCable2D(_Cable, ExudynKind):
    list_name = "object"
    engine_type = "ANCFCable2D"
    aliases = ("Cable2D",)
    parameters: ClassVar = {
        "length": 0.0,
        "massPerLength": 0.0,
        "bendingStiffness": 0.0,
        "axialStiffness": 0.0,
        "bendingDamping": 0.0,
        "axialDamping": 0.0,
        "referenceAxialStrain": 0.0,
        "referenceCurvature": 0.0,
        "strainIsRelativeToReference": 0.0,
        "nodeNumbers": [-1, -1],
        "useReducedOrderIntegration": 0,
        "axialForceUserFunction": 0,
        "bendingMomentUserFunction": 0,
    }
    looks: ClassVar = {"show": True, "drawHeight": 0.0, "color": USUAL_COLOR}
    converted = frozenset({*_ENDS, "referenceShape", "drawSize"})

    def complete(self, native: Native, entry: Entry, store: Store) -> None:
        native.values |= dict(zip(_ENDS, entry.values["nodeNumbers"], strict=True))
        if entry.values["VdrawHeight"] > 0:
            native.values["drawSize"] = entry.values["VdrawHeight"]
        if entry.values["strainIsRelativeToReference"]:  # The engine's nodes know only their start.
            native.values["referenceShape"] = _reference_shape(entry, store).tolist()

    def is_remembered(self, entry: Entry) -> bool:
        return bool(entry.values["strainIsRelativeToReference"])
