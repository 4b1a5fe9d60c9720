"""Writes Python functions as text that stands alone, and runs such text.

Whatever a function takes from outside, be it a global or the variable of a closure, becomes a
global of the text, with the value that it has now. The text finds its system as `mbs`.
"""

import ast
import builtins
import collections
import copy
import functools
import itertools
import linecache
import sys
from collections.abc import Callable, Sequence
from types import CellType, FunctionType, ModuleType
from typing import Any, NamedTuple

from pivotry._system.code import scopes, sources
from pivotry._system.code.scopes import Use
from pivotry._system.code.sources import Unsavable
from pivotry._system.code.values import Lessons, ValueWriter, own_name
from pivotry.errors import ModelError

_UNBOUND = object()
_text_numbers = itertools.count(1)


def capture(functions: Sequence[Callable[..., Any]], mbs: Any) -> tuple[str, list[str]]:
    """The text, and the name in it of each function."""
    lessons = Lessons()
    while True:
        count = lessons.count()
        writer = _CodeWriter(mbs, lessons)
        names = [writer.write(function) for function in functions]
        if lessons.count() == count:
            return str(writer.module), names


def run_code(text: str, mbs: Any, label: str) -> dict[str, Any]:
    """Returns the names that the text has defined."""
    filename = f"<code {next(_text_numbers)} of {label}>"
    # There tracebacks find the lines, and so does a later capture.
    linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
    module = ModuleType(filename)
    vars(module).update(mbs=mbs, __file__=filename)
    sys.modules[filename] = module  # A dataclass looks for its module.
    try:
        exec(compile(text, filename, "exec", dont_inherit=True), vars(module))
    finally:
        del sys.modules[filename]
    return vars(module)


class _Variable(NamedTuple):
    key: tuple[int, str]  #: The id of its cell or of its module's names, and its name.
    value: Any


class _Surroundings(NamedTuple):
    """Where a definition finds the names that are not its own."""

    names: dict[str, Any]
    cells: dict[str, CellType]

    @classmethod
    def of(cls, *functions: FunctionType) -> "_Surroundings":
        cells: dict[str, CellType] = {}
        for each in functions:
            cells.update(zip(each.__code__.co_freevars, each.__closure__ or (), strict=True))
        return cls(functions[0].__globals__, cells)

    def find(self, name: str) -> _Variable:
        if name not in self.cells:
            return _Variable((id(self.names), name), self.names.get(name, _UNBOUND))
        try:
            return _Variable((id(self.cells[name]), name), self.cells[name].cell_contents)
        except ValueError:
            return _Variable((id(self.cells[name]), name), _UNBOUND)


class _CodeWriter(ValueWriter):
    def __init__(self, mbs: Any, lessons: Lessons) -> None:
        super().__init__(mbs, lessons)
        self._names: dict[tuple[int, str], str] = {}  # Of variables, here.
        self._unchanging: dict[tuple[str, int], str] = {}  # By their name there and their value.
        self._unwritten: dict[str, Any] = {}
        self._namespaces: dict[str, dict[str, Any]] = {}
        self._wanted_keys: dict[Any, None] = {}  # Of mbs.variables.
        self._written_keys: set[Any] = set()
        self._variables = collections.ChainMap(mbs.variables)

    def write(self, function: Callable[..., Any]) -> str:
        try:
            name = self.spell(function, "user_function")
            if not name.isidentifier():
                wish = "routines" if isinstance(function, tuple) else name.rpartition(".")[2]
                spelling, name = name, self.module.new_name(wish)
                self.module.add(name, f"{name} = {spelling}")
                self.remember(function, name)
            self._write_what_is_used()
        except Unsavable as error:
            raise _refusal(function, error) from None
        except RecursionError:
            too_deep = Unsavable("its data are nested too deeply", "Use flat lists or arrays.")
            raise _refusal(function, too_deep) from None
        except Exception as error:  # Looking at the user's objects runs their code.
            reason = f"looking at what it uses raised {type(error).__name__}: {error}"
            raise _refusal(function, Unsavable(reason, "Give it plain data.")) from error
        return name

    def known(self, value: Any) -> str | None:
        if any(value is variables for variables in self._variables.maps):
            self._wanted_keys |= dict.fromkeys(value)
            return "mbs.variables"
        return super().known(value)

    def define_function(self, function: FunctionType, name: str) -> None:
        source = sources.source_of_function(function.__code__)
        assert not isinstance(source.node, ast.ClassDef)
        statement = scopes.as_statement(source.node, name)
        arguments = statement.args
        written = arguments.defaults, arguments.kw_defaults
        arguments.defaults, arguments.kw_defaults = [], []
        self._move(statement, _Surroundings.of(function))

        # Defaults were worked out when it was defined, as in `lambda t, k=k: ...`.
        defaults = function.__defaults__ or ()
        with_default = [*arguments.posonlyargs, *arguments.args][::-1][: len(defaults)][::-1]
        for argument, value in zip(with_default, defaults, strict=True):
            arguments.defaults.append(self._default(value, f"{name}_{argument.arg}"))
        for argument, node in zip(arguments.kwonlyargs, written[1], strict=True):
            value = (function.__kwdefaults__ or {}).get(argument.arg)
            arguments.kw_defaults.append(node and self._default(value, f"{name}_{argument.arg}"))
        self.module.define(name, source.text_of(statement))
        self.set_attributes(name, _without_specials(vars(function)))

    def define_class(self, kind: type, name: str) -> None:
        methods = _written_methods(kind)
        module = sys.modules.get(kind.__module__)
        if methods:
            surroundings, code = _Surroundings.of(*methods), methods[0].__code__
            source = sources.source_of_class(kind.__name__, code.co_filename, code.co_firstlineno)
        else:
            names = self._namespaces.get(kind.__module__) or getattr(module, "__dict__", {})
            surroundings = _Surroundings(names, {})
            source = sources.source_of_class(kind.__name__, names.get("__file__", ""), None)
        for method in methods:
            sources.source_of_function(method.__code__)  # It refuses a file that has changed.
        statement = copy.deepcopy(source.node)
        assert isinstance(statement, ast.ClassDef)
        statement.name = name
        self._move(statement, surroundings)
        self.module.define(name, source.text_of(statement))
        self.set_attributes(name, _changed_attributes(kind, statement))

    def _default(self, value: Any, wish: str) -> ast.expr:
        return ast.parse(self.spell(value, wish), mode="eval").body

    def _move(self, statement: ast.stmt, surroundings: _Surroundings) -> None:
        self._namespaces[surroundings.names.get("__name__", "")] = surroundings.names
        self._adopt_system(surroundings.names)
        keys = scopes.variable_keys(statement)
        self._wanted_keys |= dict.fromkeys(self._variables if keys is None else keys)
        scopes.Mover(functools.partial(self._resolve, surroundings)).visit(statement)

    def _adopt_system(self, names: dict[str, Any]) -> None:
        """A file's code may have been run for another system of the same model."""
        system = names.get("mbs")
        is_of_file = names.get("__name__", "").startswith("<code ")
        if is_of_file and isinstance(system, type(self.mbs)) and self.known(system) is None:
            self.remember(system, "mbs")
            self._variables.maps.append(system.variables)

    def _resolve(self, surroundings: _Surroundings, use: Use) -> list[str]:
        written, *attributes = use.path
        variable = surroundings.find(written)
        if variable.value is _UNBOUND and written in ("eval", "exec", "globals"):
            raise Unsavable(f"it calls {written}, and so may use any name", "Name what it uses.")
        is_pythons = hasattr(builtins, written) or written == "__class__"
        if written == "__class__" or (is_pythons and self._is_builtin(variable, use)):
            return use.path
        while attributes and _is_users_module(variable.value):
            if use.is_assigned and len(attributes) == 1:
                remedy = "Keep that value in mbs.variables."
                raise Unsavable(f"it assigns to {'.'.join(use.path)}, of another module", remedy)
            variable = _Surroundings(vars(variable.value), {}).find(attributes.pop(0))
        if use.is_assigned and not attributes:
            self.lessons.rebound.add(variable.key)
        if not use.is_deferred and variable.value is _UNBOUND:
            remedy = "Define the class at the top level of the script."
            raise Unsavable(f"a class needs {written}, which no longer exists", remedy)
        self._look_into_library(variable.value, attributes)
        name = self._name_of(variable)
        if name in use.hiding:
            self.lessons.hidden.add(name)
        if not use.is_deferred and name in self._unwritten:
            self.assign(name, self._unwritten.pop(name))
        return [name, *attributes]

    def _is_builtin(self, variable: _Variable, use: Use) -> bool:
        is_rebound = use.is_assigned or variable.key in self.lessons.rebound
        return variable.value is _UNBOUND and not is_rebound

    def _name_of(self, variable: _Variable) -> str:
        (_, written), value = variable
        if variable.key in self._names:
            return self._names[variable.key]
        is_unchanging = variable.key not in self.lessons.rebound and value is not _UNBOUND
        if is_unchanging and isinstance(value, ModuleType) and sources.is_library(value):
            name = self.module.module(value.__name__, written)
        elif is_unchanging and self.known(value) == written:
            name = written
        elif is_unchanging and (written, id(value)) in self._unchanging:
            name = self._unchanging[written, id(value)]
        else:
            name = self.module.new_name(written)
            if value is not _UNBOUND:
                self._unwritten[name] = value
        if is_unchanging:
            self._unchanging[written, id(value)] = name
        self._names[variable.key] = name
        return name

    def _look_into_library(self, value: Any, attributes: list[str]) -> None:
        """Imports the submodules on the way, and refuses what a script keeps in a module."""
        for attribute in attributes:
            if not isinstance(value, ModuleType) or value.__name__ in ("numpy", "os"):
                return
            if attribute == "variables" and value.__name__.startswith("pivotry"):
                reason = f"it uses {value.__name__}.variables, which is not part of the model"
                raise Unsavable(reason, "Use mbs.variables, with Python functions.")
            path, value = f"{value.__name__}.{attribute}", vars(value).get(attribute)
            if isinstance(value, ModuleType) and value.__name__ == path:
                self.module.submodule(path)

    def _write_what_is_used(self) -> None:
        while True:
            keys = [key for key in self._wanted_keys if key not in self._written_keys]
            if not keys and not self._unwritten:
                return
            while self._unwritten:
                name = next(iter(self._unwritten))
                self.assign(name, self._unwritten.pop(name))
            self._written_keys.update(keys)
            for key in (key for key in keys if key in self._variables):
                place = f"mbs.variables[{self.spell(key, 'key')}]"
                self.module.add("", f"{place} = {self.spell(self._variables[key], str(key))}")


def _refusal(function: Callable[..., Any], error: Unsavable) -> ModelError:
    name = own_name(function) or getattr(function, "__name__", type(function).__name__)
    return ModelError(f"{name} cannot be written as text: {error.reason}. {error.remedy}")


def _is_users_module(value: Any) -> bool:
    return isinstance(value, ModuleType) and not sources.is_library(value)


def _without_specials(attributes: Any) -> dict[str, Any]:
    return {key: value for key, value in attributes.items() if not key.startswith("__")}


def _written_methods(kind: type) -> list[FunctionType]:
    """Those in its own source, unlike what a dataclass or a decorator has added."""
    members = [getattr(each, "fget", None) or each for each in vars(kind).values()]
    functions = [getattr(each, "__func__", each) for each in members]
    return [
        each
        for each in functions
        if isinstance(each, FunctionType)
        and each.__code__.co_qualname == f"{kind.__qualname__}.{each.__name__}"
    ]


def _changed_attributes(kind: type, statement: ast.ClassDef) -> dict[str, Any]:
    """The data of a class that its source may not give."""
    if type(kind).__name__ == "EnumType" or issubclass(kind, tuple):
        return {}
    constants = {}
    for each in statement.body:
        match each:
            case ast.Assign([ast.Name(key)], ast.Constant(value)) | ast.AnnAssign(
                ast.Name(key), _, ast.Constant(value)
            ):
                constants[key] = value
    return {
        key: value
        for key, value in _without_specials(vars(kind)).items()
        if not (hasattr(value, "__get__") or isinstance(value, type) or key == "_abc_impl")
        if key not in constants or repr(value) != repr(constants[key])
    }
