"""A system as a model of the engine, for files and for the window, and back again."""

import os
import re
import traceback
from typing import TYPE_CHECKING, Any

import _pivotry
from pivotry._settings import view_assignments
from pivotry._system import importing, routines, steps, tables
from pivotry._system.code.capture import capture, run_code
from pivotry._system.draft import AUXILIARY, Binding, CodeName
from pivotry._system.entry import Entry, Values
from pivotry._system.kinds import fields
from pivotry._system.kinds.registry import exudyn_kinds, native_kinds
from pivotry._system.restoring import restore_exudyns_kinds, saved_in
from pivotry._system.store import naming
from pivotry.errors import ModelError

if TYPE_CHECKING:
    from pivotry._system.main_system import MainSystem

_Item = tuple[int, str, str, Values, str]


def export(mbs: "MainSystem") -> _pivotry.Model:
    """With its shapes, its view and the source of its functions."""
    session = mbs.session
    if not session.is_running:
        session.end_guest()
    session.flush()
    session.configure(mbs.steps.assignments())
    _name_functions(mbs)
    if _uses_parameters(session.draft.edit.result()) and not session.draft.remembers_all:
        session.draft.remembers_all = True
        for entry in session.store:
            session.note_known_change(entry)
    session.flush()
    session.draft.draw()
    view = _guessed_view(mbs) | view_assignments(mbs.GetSystemContainer().visualizationSettings)
    session.configure(view | mbs.steps.assignments())
    session.outdate_system()
    session.compile()
    return session.draft.edit.result()


def _uses_parameters(model: _pivotry.Model) -> bool:
    """Whether its code may tell Exudyn's items from the engine's. Their loads are alike."""
    return bool(re.search(r"\.(Get|Set|Modify)(Node|Object|Marker)(Parameter)?\b", model.code))


def _guessed_view(mbs: "MainSystem") -> Values:
    """Exudyn has no up, but a script with gravity along -z means z."""
    store = mbs.session.store
    loads = [e for e in store.lists["load"] if e.kind is exudyn_kinds()["LoadMassProportional"]]
    if not loads:
        return {}
    x, y, z = store.numbers(loads[0].values["loadVector"])
    return {"general.upAxis": "z"} if -z > max(abs(x), abs(y)) else {}


def _name_functions(mbs: "MainSystem") -> None:
    """A model's own text stays as it is for as long as it has all the functions."""
    draft = mbs.session.draft
    of_steps = {key: each for key, each in mbs.steps.functions.items() if callable(each)}
    functions = [binding.function for binding in draft.bindings.values()] + list(of_steps.values())

    def is_named(function: Any) -> bool:
        return bool(draft.code_names.get(id(function), CodeName()).name)

    has_unloaded_code = bool(draft.edit.result().owners_of_unloaded_python())
    if not functions and draft.code_names and not has_unloaded_code:
        draft.edit.set_code("")
        draft.code_names = {}
    if not functions or (mbs.follows_model and all(map(is_named, functions))):
        return
    try:
        if has_unloaded_code:
            raise ModelError("The model has other code, which is not loaded. Trust it first.")
        text, captured = capture(functions, mbs)
        names = [CodeName(name, "", each) for name, each in zip(captured, functions, strict=True)]
        draft.edit.set_code(text)
    except ModelError as error:
        names = [CodeName("", str(error), each) for each in functions]
    earlier = draft.code_names
    draft.code_names = {id(name.function): name for name in names}

    def is_renamed(function: Any) -> bool:
        return earlier.get(id(function)) != draft.code_names[id(function)]

    for (entry, key), binding in list(draft.bindings.items()):
        if is_renamed(binding.function):
            code = draft.make_code(binding.code.callable(), binding.convention)
            draft.bindings[entry, key] = binding._replace(code=code)
            mbs.session.note_known_change(entry)
    for setting, function in of_steps.items():
        if is_renamed(function):
            mbs.steps.rebind(setting)


def follow(mbs: "MainSystem", model: _pivotry.Model) -> None:
    """Makes the system's items those of the model. Any that the model still has alike are kept."""
    session = mbs.session
    session.restructure()
    store, before = session.store, session.draft.edit.result()
    kept = {
        entry.id: entry
        for entry in store
        if entry not in store.changed
        and all(before.has_alike(model, item) for item in _ids_of(entry))
    }
    owned = {item for entry in kept.values() for item in _ids_of(entry)[1:]}
    for entry in store:
        if entry.id not in kept:
            session.draft.forget(entry)

    # What was added for another item comes last, so that the script's own keep their numbers.
    items = [item for item in model.items() if item[0] not in owned]
    items.sort(key=lambda item: item[4] == AUXILIARY)
    earlier = {name: list(entries) for name, entries in store.lists.items()}
    store.refill([kept.get(item[0]) or _blank_entry(item) for item in items])
    by_id = {entry.id: entry for entry in store}
    session.follow(model)
    session.draft.remembers_all = _uses_parameters(model)
    for item in items:
        entry = by_id[item[0]]
        if item[0] in kept:
            _renumber(entry, earlier, by_id)
        else:
            _take_values(mbs, entry, item[3], by_id)
    restore_exudyns_kinds(store, {item[0]: item[4] for item in items if item[0] not in kept})
    store.changed.clear()
    for entry in store:
        entry.native = entry.kind.translate(entry, store)
    _take_step_functions(mbs, model)
    mbs.follows_model = True


def _ids_of(entry: Entry) -> list[int]:
    return [entry.id, *entry.auxiliary_ids.values(), *entry.shape_ids]


def _blank_entry(item: _Item) -> Entry:
    identity, engine_type, name, _, script_data = item
    kind = native_kinds()[engine_type]
    own_name = str(saved_in(script_data).get("name", name))
    is_derived = name.startswith(own_name + " ")
    return Entry(
        kind, own_name if is_derived else name, kind.defaults(), id=identity, engine_name=name
    )


def _renumber(entry: Entry, earlier: dict[str, list[Entry]], by_id: dict[int, Entry]) -> None:
    def renumbered(list_name: str, number: int) -> int:
        entries = earlier[fields.list_of(number, list_name)]
        target = by_id.get(entries[number].id) if number >= 0 else None
        return type(number)(-1 if target is None else target.number)

    for key, list_name in entry.kind.references(entry):
        held = entry.values[key]
        if isinstance(held, list):
            entry.values[key] = [renumbered(list_name, number) for number in held]
        else:
            entry.values[key] = renumbered(list_name, held)


def _take_values(mbs: "MainSystem", entry: Entry, values: Values, by_id: dict[int, Entry]) -> None:
    draft = mbs.session.draft
    engine_type = entry.kind.engine_type
    for key, value in values.items():
        if key in tables.keys_of_kind(engine_type, "reference"):
            value = by_id[value].number
        elif key in tables.keys_of_kind(engine_type, "references"):
            targets = [by_id[each] for each in value]
            value = [target.number for target in targets]
            if tables.list_referred_to(engine_type, key) == tables.ANY_LIST:
                value = [fields.INDEX_OF_LIST[t.kind.list_name](t.number) for t in targets]
        elif isinstance(value, _pivotry.Function):
            code, entry.targets[key] = value, value.callable()
            value = code.callable().function
            convention = draft.convention(entry, engine_type, key, value)
            draft.bindings[entry, key] = Binding(value, convention, code)
            draft.code_names.setdefault(id(value), CodeName(code.name, code.why_nameless, value))
        entry.values[key] = value


def _take_step_functions(mbs: "MainSystem", model: _pivotry.Model) -> None:
    settings = model.settings("solver")
    for setting in (steps.BEFORE, steps.AFTER):
        code = settings.get(setting)
        mbs.steps.keep(setting, code)
        if isinstance(code, _pivotry.Function):
            function = mbs.steps.functions[setting]
            name = CodeName(code.name, code.why_nameless, function)
            mbs.session.draft.code_names.setdefault(id(function), name)


def is_python_code(value: Any) -> bool:
    return isinstance(value, _pivotry.Code) and not isinstance(value, _pivotry.SubroutineFile)


def load_code(mbs: "MainSystem", model: _pivotry.Model, label: str) -> None:
    """Runs the model's Python text, and puts its functions where the model names them."""
    try:
        defined = run_code(model.code, mbs, label)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename.endswith(f" of {label}>")]
        what = type(error).__name__ + (f" in line {lines[-1]}" if lines else "")
        raise ModelError(f"its Python code raised {what}: {error}") from error

    def function_for(owner: str, code: _pivotry.Code, is_subroutine: bool = False) -> Any:
        function = defined.get(code.name)
        if not callable(function) and not (is_subroutine and isinstance(function, tuple)):
            raise ModelError(f"{owner}: the model's code has no function '{code.name}'. Define it.")
        mbs.session.draft.code_names[id(function)] = CodeName(code.name, "", function)
        return function

    for entry in mbs.session.store:
        for key, value in entry.values.items():
            if is_python_code(value):
                entry.values[key] = function_for(entry.name, value, key == "subroutine")
                if key == "subroutine":
                    with naming(entry.name):
                        routines.conform(entry.values[key])
                mbs.session.store.touch(entry)
    for setting, value in mbs.steps.functions.items():
        if isinstance(value, _pivotry.Code):
            mbs.steps.set(setting, function_for(setting, value))


def with_code_loaded(model: _pivotry.Model, label: str) -> _pivotry.Model:
    from pivotry._system.container import SystemContainer  # It imports this module.

    if not model.owners_of_unloaded_python():
        return model
    mbs = SystemContainer().add_unannounced()
    follow(mbs, model)
    load_code(mbs, model, label)
    exported = export(mbs)
    mbs.session.stand_ready()
    return exported


def read(path: str | os.PathLike[str], trust: bool) -> _pivotry.Model:
    return with_trust(importing.read(os.fspath(path))[0], trust)


def with_trust(model: _pivotry.Model, trust: bool) -> _pivotry.Model:
    if trust:
        return model.with_subroutines_trusted()
    refuse_untrusted(model)
    return model


def refuse_untrusted(model: _pivotry.Model) -> None:
    owners = model.owners_of_unloaded_python()
    facts = [f"has Python code, for {', '.join(owners)}"] if owners else []
    files = [f"the subroutine '{file}' for {item}" for item, file in model.untrusted_subroutines()]
    facts += [f"names {', '.join(files)}"] if files else []
    if facts:
        raise ModelError(
            f"it {' and '.join(facts)}, which can do whatever a program can. "
            "Read that code, and then load the file with trust=True."
        )
