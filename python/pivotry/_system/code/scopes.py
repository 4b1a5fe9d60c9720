"""Moves a definition to the top of a module, with other names for what it takes from outside."""

import ast
import builtins
import copy
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Use(NamedTuple):
    """Of a name from outside."""

    path: list[str]  #: The name, and then the attributes that are taken of it.
    is_assigned: bool  #: The whole path is.
    is_deferred: bool  #: It is not needed until a function is called.
    hiding: frozenset[str]  #: The local names at that place.


def as_statement(node: ast.FunctionDef | ast.Lambda, name: str) -> ast.FunctionDef:
    """A copy without decorators."""
    statement = ast.parse(f"def {name}(): pass").body[0]
    assert isinstance(statement, ast.FunctionDef)
    node = copy.deepcopy(node)
    statement.args = node.args
    if isinstance(node, ast.Lambda):
        statement.body = [ast.Return(node.body)]
    else:
        statement.body, statement.returns = node.body, node.returns
    return statement


def variable_keys(node: ast.AST) -> list[Any] | None:
    """The keys with which it uses anything's `variables`. None if they cannot be told."""
    keys: list[Any] = []
    uses = 0
    for part in ast.walk(node):
        uses += isinstance(part, ast.Attribute) and part.attr == "variables"
        match part:
            case (
                ast.Subscript(ast.Attribute(attr="variables"), ast.Constant(key))
                | ast.Compare(ast.Constant(key), [_], [ast.Attribute(attr="variables")])
                | ast.Call(ast.Attribute(ast.Attribute(attr="variables")), [ast.Constant(key), *_])
            ):
                keys.append(key)
    return keys if len(keys) == uses else None


class Mover(ast.NodeTransformer):
    """Changes the tree that it visits. `resolve` gives the path that takes the place of a use."""

    def __init__(self, resolve: Callable[[Use], list[str]]) -> None:
        self._resolve = resolve
        self._enclosing: frozenset[str] = frozenset()  # The locals of functions.
        self._of_class: frozenset[str] = frozenset()  # Functions within a class do not see these.
        self._is_deferred = False

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.visit_Attribute(node)

    def visit_Attribute(self, node: ast.Attribute | ast.Name) -> Any:
        base: ast.expr = node
        path: list[str] = []
        while isinstance(base, ast.Attribute):
            path.insert(0, base.attr)
            base = base.value
        if not isinstance(base, ast.Name):
            return self.generic_visit(node)
        if base.id in self._enclosing | self._of_class:
            return node
        name, *attributes = self._resolved([base.id, *path], not isinstance(node.ctx, ast.Load))
        result: ast.Name | ast.Attribute = ast.Name(name, ast.Load())
        for attribute in attributes:
            result = ast.Attribute(result, attribute, ast.Load())
        result.ctx = node.ctx
        return result

    def visit_Global(self, node: ast.Global | ast.Nonlocal) -> list[ast.stmt]:
        inner = [name for name in node.names if name in self._enclosing]
        outer = [self._resolved([name], False)[0] for name in node.names if name not in inner]
        return [*[ast.Nonlocal(inner)] * bool(inner), *[ast.Global(outer)] * bool(outer)]

    visit_Nonlocal = visit_Global

    def visit_arg(self, node: ast.arg) -> ast.arg:
        node.annotation = _inert(node.annotation)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AnnAssign:
        node.target = self.visit(node.target)
        node.annotation = _inert(node.annotation)
        node.value = node.value and self.visit(node.value)
        return node

    def visit_FunctionDef(self, node: Any) -> Any:
        self._visit_fields(node, "decorator_list", "args")
        if hasattr(node, "returns"):
            node.returns = _inert(node.returns)
        arguments = {each.arg for each in ast.iter_child_nodes(node.args) if hasattr(each, "arg")}
        body = node.body if isinstance(node.body, list) else [node.body]
        outside = self._enclosing, self._of_class, self._is_deferred
        self._enclosing = (self._enclosing | arguments | _bound_in(body)) - _global_in(body)
        self._of_class, self._is_deferred = frozenset(), True
        self._visit_fields(node, "body")
        self._enclosing, self._of_class, self._is_deferred = outside
        return node

    visit_Lambda = visit_AsyncFunctionDef = visit_FunctionDef

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.ClassDef:
        self._visit_fields(node, "decorator_list", "bases", "keywords")
        outside, self._of_class = self._of_class, frozenset(_bound_in(node.body))
        self._visit_fields(node, "body")
        self._of_class = outside
        return node

    def visit_ListComp(self, node: Any) -> Any:
        first = node.generators[0]
        iterated, first.iter = self.visit(first.iter), ast.Constant(None)
        outside = self._enclosing, self._of_class
        self._enclosing |= _bound_in([each.target for each in node.generators])
        self._of_class = frozenset()
        self.generic_visit(node)
        self._enclosing, self._of_class = outside
        first.iter = iterated
        return node

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def _visit_fields(self, node: ast.AST, *fields: str) -> None:
        for field in fields:
            if hasattr(node, field):
                holder = ast.Module(getattr(node, field), [])
                self.generic_visit(holder)
                setattr(node, field, holder.body)

    def _resolved(self, path: list[str], is_assigned: bool) -> list[str]:
        hiding = self._enclosing | self._of_class
        return self._resolve(Use(path, is_assigned, self._is_deferred, hiding))


def _inert(annotation: Any) -> Any:
    """In quotes, if it would need more than Python's own names."""
    names = [node.id for node in ast.walk(annotation or ast.Pass()) if isinstance(node, ast.Name)]
    is_plain = all(hasattr(builtins, name) for name in names)
    return annotation if is_plain else ast.Constant(ast.unparse(annotation))


def _in_scope(nodes: list[Any]) -> Iterator[ast.AST]:
    """These and what they hold, but nothing within a scope of its own."""
    for node in nodes:
        yield node
        if isinstance(node, _COMPREHENSIONS):
            yield from (each.target for each in ast.walk(node) if isinstance(each, ast.NamedExpr))
        elif not isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            yield from _in_scope(list(ast.iter_child_nodes(node)))


def _bound_in(body: list[Any]) -> set[str]:
    bound, declared = set(), set()
    for node in _in_scope(body):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bound.add(node.id)
        elif isinstance(node, ast.alias):
            bound.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Global | ast.Nonlocal):
            declared.update(node.names)
        elif name := getattr(node, "name", None) or getattr(node, "rest", None):
            bound.add(name)  # Of a definition, an exception or a pattern.
    return bound - declared


def _global_in(body: list[Any]) -> set[str]:
    return {name for node in _in_scope(body) if isinstance(node, ast.Global) for name in node.names}
