"""A system's compiled form and present state, and the way in which edits reach them."""

import itertools
import math
import warnings
from typing import Any

import numpy as np

import _pivotry
from pivotry import _symbolic
from pivotry._system import posed_partners
from pivotry._system.draft import Draft
from pivotry._system.entry import Array, Entry, Values, is_same
from pivotry._system.guest import Guest
from pivotry._system.inner_nodes import InnerNodes, inner_nodes_of
from pivotry._system.joint_start import JointStart, Turns
from pivotry._system.layout import Layout, initial_data
from pivotry._system.store import Store, naming
from pivotry.enums import ConfigurationType
from pivotry.errors import ModelError, NotSupportedError, PivotryWarning

_owners = itertools.count(1)

_LOAD_VALUES = ("loadVector", "load")


class Session:
    def __init__(self, mbs: Any) -> None:
        self.store = Store()
        self.owner = next(_owners)
        self.draft = Draft(self.store, mbs, self.owner)

        #: Of the last assembly, which clears it.
        self.cache: dict[Any, Any] = {}

        #: The present values of the data nodes, and the present coordinates if a script set them.
        self.data: dict[Entry, Array] = {}
        self.posed: list[Array] | None = None

        self.joint_start = JointStart()
        self.initial_time = 0.0

        #: The window's instant, at which the next assembly stands, unless the items change first.
        self.shown: _pivotry.Snapshot | None = None

        #: Within a step function: the end of its step.
        self.announced_time: float | None = None

        #: Why the start could not be assembled, while the state is the one that was given.
        self.start_failure = ""
        self.is_static = False
        self.is_solving = False
        self.needs_assembly = True

        self._run: _pivotry.Run | None = None
        self._layout: Layout | None = None
        self._inner_starts: dict[Entry, InnerNodes] = {}  # They last as long as Entry.start.
        self._system: _pivotry.System | None = None
        self._is_system_current = False
        self._awaits_pose = False  # It stands at its start, but the engine has not assembled that.
        self._takes_snapshot = False
        self._settings: Values = {}
        self._known_to_run: set[Entry] = set()  # Changes that the draft may hear of later.
        self._pending_loads: dict[Entry, Any] = {}
        self._guest: Guest | None = None
        self._windows_parameters: tuple[int, dict[str, float]] | None = None  # By the revision.
        self._symbolic_revision = _symbolic.revision()

    @property
    def layout(self) -> Layout:
        self.current()
        assert self._layout is not None
        return self._layout

    @property
    def is_running(self) -> bool:
        """Whether this is called from within a run, its own or the window's."""
        return self.is_solving or _pivotry.calling_owner() == self.owner

    @property
    def is_watched(self) -> bool:
        """Whether the window will see what the engine is reading out."""
        return self._takes_snapshot or self._run is None or self._run.is_guest()

    def snapshot(self) -> _pivotry.Snapshot:
        run = self.current()
        self._takes_snapshot = True
        try:
            return run.snapshot()
        finally:
            self._takes_snapshot = False

    def current(self) -> _pivotry.Run:
        """The present state, with every edit so far."""
        is_behind = self.needs_assembly or self._awaits_pose or self.store.changed
        if is_behind or self._pending_loads or self._guest:
            self.catch_up()
        assert self._run is not None
        return self._run

    def run_for(self, configuration: ConfigurationType) -> _pivotry.Run:
        run = self.current()
        if configuration == ConfigurationType.StartOfStep and not self._knows_step_start(run):
            raise NotSupportedError(
                "StartOfStep after a step", "Read the value in a pre-step function, and keep it."
            )
        if configuration not in (ConfigurationType.Initial, ConfigurationType.Reference):
            return run
        if configuration not in self.cache:
            system = self._system if self.is_running else self.compile()
            assert system is not None
            other = _pivotry.Run(system, self.layout.for_engine(), 0)
            other.pose(self.initial_time, tuple(self.orders(configuration)), self._turns())
            self.cache[configuration] = other
        return self.cache[configuration]

    def orders(self, configuration: ConfigurationType) -> list[Array]:
        """The coordinates and their two derivatives, at the reference or at the start."""
        layout = self.layout
        zeros = np.zeros(layout.size)
        if configuration == ConfigurationType.Reference:
            return [zeros, zeros, zeros]
        return [layout.joined("coordinates"), layout.joined("velocities"), zeros]

    def restructure(self) -> None:
        """To be called before items are added or removed."""
        if self.is_running:
            raise NotSupportedError(
                "Adding or deleting an item during a run",
                "Add it beforehand, and switch it with activeConnector.",
            )
        self.end_guest()
        self.shown = None
        self.needs_assembly = True

    def set_values(self, entry: Entry, changes: Values) -> None:
        """Checks the values, and changes nothing if one is refused."""
        run = self._run
        guest = self._guest_of(run) if run is not None and run.is_guest() else None
        if guest is not None:
            guest.remember(entry)
        key = next(iter(changes))
        if key in _LOAD_VALUES and entry.kind.list_name == "load" and not self.needs_assembly:
            self._set_load(entry, changes, guest is not None)
            return
        if key == "coordinate" and entry.kind.list_name == "object":
            pose = {key: _different_from(changes[key], entry.values.get(key))}
            if self.is_running:
                self._change(entry, pose, guest)
            else:
                self._pose_joint(entry, pose)
        elif guest or not all(is_same(entry.values.get(k), v) for k, v in changes.items()):
            self._change(entry, changes, guest)

    def assemble(self) -> None:
        """Back to the start that the nodes' own values give."""
        self.restructure()
        for node in self.store.lists["node"]:
            if node.start is not None:
                node.start = None
                self.store.touch(node)
        self._inner_starts.clear()
        self.joint_start.reset()
        self.initial_time = 0.0
        self.stand_ready()

    def stand_ready(self) -> None:
        """Subroutines begin anew with each assembly, so theirs waits until a state is asked for."""
        if any(each.values["form"] == "subroutine" for each in self.store.couplers()):
            self.stand_at_start(self.initial_time, is_static=False)
            self._awaits_pose = True
        else:
            self.catch_up()

    def catch_up(self) -> None:
        run = self._run
        if run is not None and run.is_guest():
            self._catch_up_as_guest(run)
        elif self.needs_assembly or self._awaits_pose or run is None:
            shown = None if self.store.changed else self.shown
            run = self.stand_at_start(self.initial_time, is_static=False)
            if shown is None:
                self._pose_joints()
            else:
                run.show(shown)
        elif run.is_busy():
            run.request_tick()
        else:
            self._send_loads(run)
            if self.store.changed:
                self.start_failure = ""
                moves = _moves_constraint(self.store.changed)
                # The engine may call the functions that are being replaced once more.
                replaced = [dict(entry.targets) for entry in self.store.changed]
                self.flush()
                run.retune(self.draft.edit.result(), moves)
                del replaced
                if not self.is_solving:
                    self.cache = {}

    def note_symbolic_values(self) -> None:
        """A symbolic function holds the values that its variables had when it was translated."""
        if self.draft.symbolic_users and self._symbolic_revision != _symbolic.revision():
            self._symbolic_revision = _symbolic.revision()
            for entry in self.draft.symbolic_users:
                self._note_change(entry, self._guest if self.is_running else None)

    def note_known_change(self, entry: Entry) -> None:
        """For a change that makes no difference to the present run."""
        self._known_to_run.add(entry)

    def outdate_system(self) -> None:
        self._is_system_current = False

    def flush(self) -> None:
        self.store.changed |= dict.fromkeys(self._known_to_run)
        self._known_to_run.clear()
        if self.store.changed:
            self._is_system_current = False
            self.draft.flush()

    def configure(self, settings: Values) -> None:
        """Sets some of the engine's settings, where they differ from what was last asked for."""
        for name, value in settings.items():
            if name not in self._settings or not is_same(self._settings[name], value):
                self.draft.edit.set_setting(name, value)
                self._settings[name] = value
                self._is_system_current = False

    def compile(self) -> _pivotry.System:
        self.flush()
        if self._system is None or not self._is_system_current or self.needs_assembly:
            self._system = _pivotry.System(self.draft.edit.result(), self._system)
            self._is_system_current = True
        return self._system

    def stand_at_start(self, time: float, is_static: bool) -> _pivotry.Run:
        system = self.compile()
        if self.needs_assembly or self._layout is None:
            self._layout = Layout(self.store)
            self.cache = {}
        self._lay_out_inner_nodes(self._layout, system)
        if is_static != self.is_static:
            self.is_static, self.cache = is_static, {}
        self._run = _pivotry.Run(system, self._layout.for_engine(), self.owner)
        self.needs_assembly = self._awaits_pose = False
        self._pending_loads.clear()
        self.posed = self.shown = None
        self.start_failure = ""
        self.data = {node: initial_data(node).copy() for node in self._layout.data_nodes}
        self._run.rewind(time, is_static, self._turns())
        return self._run

    def pose(self, orders: list[Array], time: float) -> None:
        """Sets the present coordinates and their derivatives."""
        run = self.current()
        if not self.is_running:
            run.pose(time, tuple(orders), run.turns() | self.joint_start.turns_at(orders[0]))
            self.posed = orders
        elif run.is_busy():
            raise NotSupportedError("Setting coordinates within a step", "Use a step function.")
        else:
            run.move(tuple(orders))

    def note_read(self, coordinates: Array, configuration: ConfigurationType) -> None:
        """Only Pivotry's joints and couplers care about whole turns."""
        start = self.joint_start
        if self._system is None or not self._system.moves_joints:
            return
        if configuration == ConfigurationType.Initial:
            start.remember(coordinates, start.turns, start.poses)
        else:
            start.remember(coordinates, self.current().turns(), poses=False)

    def set_initial(self, coordinates: Array, velocities: Array) -> None:
        """The present state stays as it is."""
        layout = self.layout
        for node, span in layout.coordinates.items():
            part = slice(span.start, span.stop)
            node.start = (coordinates[part].copy(), velocities[part].copy())
            layout.starts[node] = self.store.moving_start(node)
            self._known_to_run.add(node)
        for body, span in layout.inner_coordinates.items():
            nodes = layout.inner[body].set_to(coordinates[span], velocities[span])
            layout.inner[body] = self._inner_starts[body] = nodes
        self.cache.pop(ConfigurationType.Initial, None)

    def adopt_as_initial(self) -> None:
        """Statics know no velocities, so after those the initial ones stay."""
        run, layout = self.current(), self.layout
        places = layout.all_places()
        coordinates, rates = (
            run.read(_pivotry.Probe.coordinates(places, k), False) for k in (0, 1)
        )
        self.set_initial(coordinates, layout.joined("velocities") if self.is_static else rates)
        for node, values in self.data.items():
            node.start = (values.copy(), np.zeros(0))
        self.joint_start.adopt(turns := run.turns())
        self.initial_time = run.time()
        for spring, node in self.twist_keepers().items():
            if spring.id in turns:
                node.start = (np.array([turns[spring.id]]), np.zeros(0))

    def twist_keepers(self) -> dict[Entry, Entry]:
        """Each torsion spring that keeps its angle in a data node, and that node."""
        return {
            entry: self.store.referred(entry, "nodeNumber")
            for entry in self.store.lists["object"]
            if entry.kind.engine_type == "TorsionalSpringDamper"
            and entry.values.get("nodeNumber", -1) != -1
        }

    def follow(self, model: _pivotry.Model) -> None:
        """Takes another model as the draft. The items must already agree with it."""
        self.draft.edit = _pivotry.Edit(model)
        self.store.parameters = self.draft.edit.parameter_numbers()
        self.store.changed.clear()
        self._known_to_run.clear()
        self._settings.clear()
        self._inner_starts.clear()
        self.joint_start.reset()
        self.needs_assembly = True

    def parameters(self) -> dict[str, float]:
        """The named ones. While the window runs the model, they are as the user has edited them."""
        if self._run is None or not self._run.is_guest():
            return self.store.parameters
        model = self._run.model()
        if self._windows_parameters is None or self._windows_parameters[0] != model.revision:
            self._windows_parameters = model.revision, _pivotry.Edit(model).parameter_numbers()
        return self._windows_parameters[1]

    def set_parameter(self, name: str, text: str) -> None:
        self.restructure()
        trial = _pivotry.Edit(self.draft.edit.result())
        trial.set_parameter(name, text)
        self.store.parameters = trial.parameter_numbers()
        self.draft.edit = trial
        for entry in self.store:  # What Python has worked out from an expression may change.
            self.store.touch(entry)

    def end_guest(self) -> None:
        if self._guest is not None:
            self._guest.restore()
            self._guest = None
            self._pending_loads.clear()

    def _lay_out_inner_nodes(self, layout: Layout, system: _pivotry.System) -> None:
        """A beam that has been divided anew starts as the model has it."""
        bodies = inner_nodes_of(system, self.store)
        for body, nodes in self._inner_starts.items():
            if body in bodies and len(bodies[body].starts) == len(nodes.starts):
                bodies[body] = nodes
        if bodies or layout.inner:
            layout.take_inner_nodes(bodies)
            self.cache = {}

    def _change(self, entry: Entry, changes: Values, guest: Guest | None = None) -> None:
        earlier, entry.values = entry.values, entry.values | changes
        try:
            self.draft.check(entry, changes)
        except ModelError:
            entry.values = earlier
            raise
        self._note_change(entry, guest)

    def _pose_joint(self, joint: Entry, changes: Values) -> None:
        keeps_pose = self._starts_as_posed()
        partners = posed_partners.partners_of(joint, self.store)
        if partners and self._stands_at_start():
            before = posed_partners.positions_in(self.current(), partners)
            self._change(joint, changes)
            for partner, values in posed_partners.new_coordinates(self.current(), before).items():
                self._change(partner, values)
        else:
            self._change(joint, changes)
        if keeps_pose:
            self.adopt_as_initial()
        else:
            self.joint_start.poses = True

    def _stands_at_start(self) -> bool:
        if self.needs_assembly:
            return False
        return self.current().statistics()[0] == 0 and not self.start_failure

    def _starts_as_posed(self) -> bool:
        """Whether the next solve begins at the pose that is about to be set, and not anew."""
        if self.joint_start.is_adopted:
            return True
        # Otherwise a coupler would forget the zero that Assemble() has given it.
        if not any(each.values.get("zeroAtStart") for each in self.store.couplers()):
            return False
        has_own_start = any(node.start is not None for node in self.store.lists["node"])
        return not has_own_start and self._stands_at_start()

    def _knows_step_start(self, run: _pivotry.Run) -> bool:
        is_announced = self.announced_time is not None and self.announced_time > run.time()
        return run.is_busy() or is_announced or run.statistics()[0] == 0

    def _note_change(self, entry: Entry, guest: Guest | None) -> None:
        if guest is not None:
            guest.changed[entry] = None
        else:
            self.store.touch(entry)
            self.needs_assembly |= entry.kind.list_name == "node" and not self.is_running
        if self._run is not None and self.is_running and self._run.is_busy():
            self._run.request_tick()

    def _set_load(self, entry: Entry, changes: Values, is_guest: bool) -> None:
        """A load's value is part of the state, so nothing has to be compiled."""
        ((key, value),) = changes.items()
        with naming(entry.name):
            numbers = self.store.numbers(value).tolist()
            parts = numbers if isinstance(numbers, list) else [numbers]
            if len(parts) != (1 if key == "load" else 3) or not math.isfinite(sum(parts)):
                raise ModelError(f"{key} is {numbers}, but must be finite, and of the load's size.")
        entry.values = entry.values | changes
        if not is_guest:
            self._known_to_run.add(entry)
        self._pending_loads[entry] = numbers
        if is_guest or not self._awaits_pose:
            self.catch_up()

    def _send_loads(self, run: _pivotry.Run) -> None:
        for entry, numbers in self._pending_loads.items():
            run.set_load(entry.id, numbers)
        self._pending_loads.clear()

    def _guest_of(self, run: _pivotry.Run) -> Guest:
        if self._guest is None or self._guest.run_number != run.number():
            self.end_guest()
            self._guest = Guest(run.number())
        return self._guest

    def _catch_up_as_guest(self, run: _pivotry.Run) -> None:
        guest = self._guest_of(run)
        if run.is_busy():
            if guest.changed or self._pending_loads:
                message = "In the window, what a function sets within a step needs a step function."
                warnings.warn(message, PivotryWarning, stacklevel=1)
            return
        self._send_loads(run)
        if guest.changed:
            model = guest.changed_model(run.model(), self.draft)
            run.retune(model, _moves_constraint(guest.changed))
            guest.changed.clear()

    def _turns(self) -> Turns:
        turns = dict(self.joint_start.turns)
        for spring, node in self.twist_keepers().items():
            if len(initial_data(node)):
                turns[spring.id] = initial_data(node)[0]
        return turns

    def _pose_joints(self) -> None:
        """Exudyn shows the start as it was given. Only Pivotry's joints and couplers move it."""
        assert self._run is not None
        assert self._system is not None
        if self._system.moves_joints:
            self._run.assemble(self.joint_start.poses)
            self.start_failure = self._run.failure()
            if self.start_failure:  # A solve will report it.
                self._run.rewind(self.initial_time, False, self._turns())
                _pivotry.take_function_error()


def _different_from(coordinate: Any, earlier: Any) -> Any:
    """The engine poses a joint whose coordinate has changed, and this one may have moved since."""
    if coordinate is None or isinstance(coordinate, str) or not is_same(coordinate, earlier):
        return coordinate
    return np.nextafter(coordinate, 0 if np.any(coordinate) else 1).tolist()


def _moves_constraint(changed: dict[Entry, None]) -> bool:
    moving_types = ("CoordinateConstraint", "JointDistance", "JointGeneric", "Ground")
    return any(e.kind.engine_type in moving_types or e.kind.list_name == "marker" for e in changed)
