"""What Pivotry lacks can be imported, and says so when it is used."""

import importlib

import pytest

import pivotry
from pivotry._unsupported import install, unsupported
from pivotry._unsupported_names import MODULES
from pivotry.errors import NotSupportedError, PivotryWarning

install()


def star_import(module):
    names = {}
    exec(f"from pivotry.{module} import *", names)
    return names


@pytest.mark.parametrize("module", MODULES)
def test_every_missing_module_gives_its_names(module):
    expected = f"{MODULES[module].names} {MODULES[module].utilities}".split()
    assert set(expected) <= set(star_import(module))


def test_a_placeholder_raises_when_it_or_a_subclass_is_called():
    class Derived(unsupported("FEM.FEMinterface")):
        def __init__(self):
            pass

    for placeholder in (Derived, star_import("FEM")["FEMinterface"]):
        with pytest.raises(NotSupportedError, match=r"FEM\.FEMinterface is not supported"):
            placeholder()


def test_a_display_only_warns():
    with pytest.warns(PivotryWarning, match="StartResultsMonitor"):
        star_import("misc.resultsMonitor")["StartResultsMonitor"]("solution.txt")


def test_other_names_are_still_missing():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("pivotry.robotics.nonsense")
    assert not hasattr(importlib.import_module("pivotry.FEM"), "nonsense")


def test_utilities_passes_on_what_scripts_expect():
    expected = "np exu exudyn eii graphics math copy sin cos sqrt pi g color4red NodePoint HT0"
    assert set(expected.split()) <= set(star_import("utilities"))


@pytest.mark.parametrize("module", ["exudynCPP", "exudynCPPfast"])
def test_the_compiled_modules_are_the_package(module):
    assert star_import(module)["SystemContainer"] is pivotry.SystemContainer


def test_exudyns_exceptions_are_caught_by_their_bases():
    assert issubclass(pivotry.ExudynArithmeticError, ArithmeticError)
    assert issubclass(pivotry.ExudynArithmeticError, pivotry.ExudynError)
    assert issubclass(pivotry.InternalError, RuntimeError)
    assert issubclass(pivotry.InternalError, pivotry.ExudynError)
