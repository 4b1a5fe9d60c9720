"""Where each item's coordinates stand in Exudyn's vectors of the whole system."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np

from pivotry._system.entry import Array, Entry
from pivotry._system.inner_nodes import InnerNodes
from pivotry._system.node_start import Form, NodeStart
from pivotry._system.store import Store, naming

# How many multipliers Exudyn gives a joint, or would give one of Pivotry's own.
_EQUATION_COUNTS = {
    "JointRevolute": 5,
    "JointPrismatic": 5,
    "JointPrismaticX": 5,
    "JointScrew": 5,
    "JointCylindrical": 4,
    "JointUniversal": 4,
    "JointPlanar": 3,
    "JointFixed": 6,
    "JointGeneric": 6,
    "JointSpherical": 3,
    "JointCoincident": 3,
    "JointRevolute2D": 2,
    "JointPrismatic2D": 2,
    "JointDistance": 1,
    "CoordinateConstraint": 1,
    "Coupler": 1,
}


def _ranges(counts: dict[Entry, int], first: int = 0) -> dict[Entry, range]:
    ranges = {}
    for entry, count in counts.items():
        ranges[entry] = range(first, first + count)
        first += count
    return ranges


class Layout:
    """The script's nodes come first, and then those that its beams make for themselves."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.starts: dict[Entry, NodeStart] = {}
        self.data_nodes = [node for node in store.lists["node"] if is_data_node(node)]
        for node in store.lists["node"]:
            with naming(node.name):
                start = store.start_of(node)
            if start is not None:
                self.starts[node] = start
        self.places = {node: place for place, node in enumerate(self.starts)}
        self.coordinates = _ranges({n: len(start.reference) for n, start in self.starts.items()})
        self.data = _ranges({n: len(initial_data(n)) for n in self.data_nodes})
        self.take_inner_nodes({})

    def take_inner_nodes(self, bodies: dict[Entry, InnerNodes]) -> None:
        self.inner = bodies
        own_size = sum(map(len, self.coordinates.values()))
        sizes = {b: sum(len(s.reference) for s in nodes.starts) for b, nodes in bodies.items()}
        self.inner_coordinates = _ranges(sizes, own_size)
        self.size = own_size + sum(sizes.values())

    def all_starts(self) -> Iterator[NodeStart]:
        yield from self.starts.values()
        for nodes in self.inner.values():
            yield from nodes.starts

    def all_places(self) -> list[int]:
        return list(range(len(self.starts) + sum(len(n.starts) for n in self.inner.values())))

    @functools.cached_property
    def multipliers(self) -> dict[Entry, range]:
        """By object. A body has the one that keeps its Euler parameters at unit length."""
        counts = {}
        for entry in self._store.lists["object"]:
            if entry.kind.engine_type in _EQUATION_COUNTS:
                counts[entry] = _EQUATION_COUNTS[entry.kind.engine_type]
            elif entry.kind.engine_type == "RigidBody":
                node = self._store.referred(entry, "nodeNumber")
                is_held = node.values.get("addConstraintEquation", True)
                if is_held and node in self.starts and self.starts[node].form == Form.QUATERNION:
                    counts[entry] = 1
        return _ranges(counts)

    def for_engine(self) -> list[tuple[Any, ...]]:
        nodes: list[tuple[Any, ...]] = [
            (n.id, start.form, start.reference, start.total) for n, start in self.starts.items()
        ]
        for body, (starts, is_set) in self.inner.items():
            for place, start in enumerate(starts, 1):
                rates = start.velocities if is_set else None
                nodes.append((body.id, start.form, start.reference, start.total, place, rates))
        return nodes

    def joined(self, part: str) -> Array:
        """The nodes' "reference", "coordinates" or "velocities" at the start, as one vector."""
        return np.concatenate([np.zeros(0), *(getattr(s, part) for s in self.all_starts())])


def is_data_node(node: Entry) -> bool:
    return node.kind.engine_type == "NodeData"


def initial_data(node: Entry) -> Array:
    if node.start is not None:
        return node.start[0]
    return np.asarray(node.values.get("initialCoordinates", []), dtype=float)
