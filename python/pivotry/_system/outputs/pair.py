"""The motion and the forces of a joint or a connector, as probes that can be combined."""

from typing import Any

import numpy as np

from _pivotry import Probe
from pivotry._system.entry import Entry
from pivotry._system.outputs.readings import Reading, scaled
from pivotry._system.session import Session
from pivotry.enums import ConfigurationType

_ORIGIN = (0.0, 0.0, 0.0)


def negated(probe: Probe, size: int = 3) -> Probe:
    return scaled(probe, -np.eye(size))


def component(probe: Probe, axis: int) -> Probe:
    return scaled(probe, np.eye(3)[axis])


class Pair:
    """Exudyn reports the force on the first marker, and the engine that on the second."""

    def __init__(
        self,
        entry: Entry,
        session: Session,
        configuration: ConfigurationType = ConfigurationType.Current,
    ) -> None:
        self.entry = entry
        is_generic = entry.kind.engine_type == "JointGeneric"  # Also if a coupler has changed it.
        self.type = "JointGeneric" if is_generic else entry.translated.type
        self.values = entry.translated.values
        self.store = session.store
        self._session = session
        self._configuration = configuration

        # A slot's markers are swapped in the engine, and its frames are not Exudyn's.
        is_slot = self.type == "JointPrismatic2D" and "normalMarker1" in entry.values
        self._is_swapped = is_slot and not entry.values["constrainRotation"]
        self._markers = [marker.id for marker in self.store.markers_of(entry)]
        if not is_slot:
            for side in (0, 1):
                self._markers[side] = entry.auxiliary_ids.get(f"marker{side}", self._markers[side])

    def now(self, probe: Probe) -> Any:
        return self._session.run_for(self._configuration).read(probe, True)

    def as_multiplier(self, reading: Reading, size: int) -> Reading:
        """Exudyn's static solver gives its multipliers the other sign."""
        if not self._session.is_static:
            return reading
        return reading._replace(probe=negated(reading.probe, size))

    def output(self, name: str) -> Probe:
        """One of the engine's own."""
        return Probe.output(self.entry.id, name)

    def coordinate(self, side: int, variable: str) -> Probe:
        return Probe.output(self._markers[side], variable)

    def frame(self, side: int, variable: str) -> Probe:
        return Probe.frame(self._markers[side], _ORIGIN, variable)

    def difference(self, variable: str) -> Probe:
        """The second marker's less the first's, in world axes."""
        both = Probe.joined([self.frame(1, variable), self.frame(0, variable)])
        return scaled(both, np.hstack([np.eye(3), -np.eye(3)]))

    def in_axes_of(self, side: int, vector_W: Probe) -> Probe:
        return Probe.product(self.frame(side, "RotationMatrix"), vector_W)

    def axis(self, side: int, direction: Any) -> Probe:
        """A direction in one marker's frame, in world axes."""
        return scaled(self.frame(side, "RotationMatrix"), np.kron(np.eye(3), direction))

    def relative_rotation(self) -> Probe:
        """R0ᵀ R1, row by row."""
        return Probe.joined([self.in_axes_of(1, self.axis(0, row)) for row in np.eye(3)])

    def force_W(self) -> Probe:
        return self.output("Force") if self._is_swapped else negated(self.output("Force"))

    def torque_W(self) -> Probe:
        """About the second marker."""
        return negated(self.output("Torque"))
