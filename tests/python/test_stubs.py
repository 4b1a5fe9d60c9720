"""The type stubs say what the modules have."""

import ast
from pathlib import Path

import pytest

import _pivotry
from pivotry._system.stubs import stubs


@pytest.mark.parametrize("name", ["itemInterface", "items"])
def test_the_stubs_of_the_item_classes_are_current(name):
    ((path, text),) = [(path, text) for path, text in stubs().items() if path.stem == name]
    assert path.read_text(encoding="utf-8") == text, "Run ./dev generate"


def declared(body):
    nodes = [getattr(node, "target", node) for node in body]
    names = {getattr(node, "name", None) or getattr(node, "id", "_") for node in nodes}
    return {name for name in names if not name.startswith("_")}


def public(owner):
    return {name for name in vars(owner) if not name.startswith("_")}


def test_the_stub_of_the_engine_has_all_its_names_and_no_others():
    tree = ast.parse((Path(__file__).parents[2] / "python/_pivotry.pyi").read_text())
    assert declared(tree.body) == public(_pivotry)
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            assert declared(node.body) == public(getattr(_pivotry, node.name)), node.name
