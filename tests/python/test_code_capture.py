"""Functions that are written as text, and run again from that alone, do what they did."""

import importlib
import textwrap
import traceback

import pytest

from pivotry._system.code.capture import capture, run_code
from pivotry.errors import ModelError
from pivotry.itemInterface import LoadCoordinate
from small_models import add_free_coordinate, new_system


def defined_by(script, mbs=None):
    return run_code(textwrap.dedent(script), mbs or new_system(), "a script")


def text_of(script):
    names = defined_by(script)
    return capture([names["f"]], names["mbs"])[0]


def copies(functions, mbs, other=None):
    text, names = capture(functions, mbs)
    defined = run_code(text, other or new_system(), "a copy")
    return [defined[name] for name in names]


# Each defines `f`, which is then called three times with the argument 2.
SCRIPTS = {
    "constants, imports and helpers": """
        import math, numpy as np
        from math import cos as cosine, pi
        from numpy import sqrt, linalg
        from pivotry.utilities import *
        gain, nothing, huge = 0.1 + 0.2, None, -math.inf
        def helper(x): return cosine(pi * x) + RotationMatrixZ(x)[0, 1] + linalg.norm([3, 4])
        def f(x): return gain * helper(x) + math.exp(x) + sqrt(x) + np.pi, nothing, huge
    """,
    "a submodule": """
        import scipy.special
        def f(x): return scipy.special.gamma(x + 3)
    """,
    "arrays": """
        import numpy as np
        a, b, c = np.linspace(0, 1, 300).reshape(3, 100), np.arange(3), np.zeros((0, 3))
        d, e, g = np.array([True, False]), np.float32(0.1), np.array([1 + 2j])
        def f(x): return a.tolist(), b[b[x]], b.dtype, c.shape, (~d).tolist(), e, g[0]
    """,
    "recursion": """
        def even(n): return n == 0 or odd(n - 1)
        def odd(n): return n != 0 and even(n - 1)
        def f(x): return (x * f(x - 1) if x else 1) + even(x)
    """,
    "lambdas of one line": """
        g, f, h = (lambda x: x + 1), (lambda x: g(x) * h(x)(1)), (lambda x: lambda y: x - y)
    """,
    "the inner lambda": "f = (lambda k: lambda x: k * x)(7)",
    "defaults": """
        terms = [lambda x, k=k, *, scale=[k]: scale[0] * x**k for k in range(4)]
        def f(x, calls=[]):
            calls.append(x)
            return sum(term(x) for term in terms), len(calls)
    """,
    "closures with one name for two things": """
        k = 100
        def times(k): return lambda x: k * x
        double, triple = times(2), times(3)
        def f(x): return double(x), triple(x), k, f"{k}", [k for k in range(k - 98)]
    """,
    "a shared cell": """
        def counter():
            count = 10
            def add(x):
                nonlocal count
                count += x
            def read(): return count
            return add, read
        add, read = counter()
        def f(x):
            add(x)
            return read()
    """,
    "assigned globals": """
        total = start = 5
        def f(x):
            global total, last
            total += x
            last = x
            return total, start, last
    """,
    "one list under two names": """
        log = [1]
        places = {"log": log}
        places["all"] = places
        def f(x):
            log.append(x)
            return list(places["all"]["log"])
    """,
    "a name that hides a builtin": """
        def make(abs): return lambda x: abs * x
        g = make(3)
        def f(x): return g(abs(-x))
    """,
    "a local that would hide a new name": """
        k = 1
        def make(k):
            def g(k_2): return k - k_2
            return g
        g = make(10)
        def f(x): return k + g(x)
    """,
    "partial": """
        from functools import partial
        def power(base, x, shift): return base**x + shift
        f = partial(power, 3, shift=0.5)
    """,
    "decorators": """
        import functools
        def doubled(inner):
            @functools.wraps(inner)
            def wrapper(x): return 2 * inner(x)
            return wrapper
        @functools.cache
        def slow(x): return x + 0.5
        @doubled
        def f(x): return slow(x)
    """,
    "attributes of a function": """
        def f(x):
            f.calls += 1
            return f.calls
        f.calls = 4
    """,
    "annotations": """
        import numpy as np
        def f(x: np.ndarray) -> np.ndarray:
            y: np.ndarray = x
            return y
    """,
    "a method of an object": """
        scale = 2
        class Base:
            gain = 3 * scale
            def law(self, x): return self.gain * x
        class Controller(Base):
            def __init__(self): self.sum = 1
            @property
            def half(self): return self.sum / scale
            def law(self, x):
                self.sum += x
                return super().law(x) + self.half
        scale = 4
        f = Controller().law
    """,
    "dataclasses and enumerations": """
        import enum, pivotry
        from dataclasses import dataclass
        class Phase(enum.Enum):
            UP = 1
            DOWN = 2
        @dataclass(frozen=True)
        class Gains:
            p: float
            phase: Phase = Phase.UP
        gains, output = Gains(3, Phase.DOWN), pivotry.OutputVariableType.Force
        def f(x): return gains.p * x, gains.phase.name, Gains(1).phase is Phase.UP, output
    """,
    "objects of libraries": """
        import collections, types, numpy as np, pivotry
        from scipy.interpolate import CubicSpline
        spline = CubicSpline([0, 1, 3, 4], [0, 1, 27, 64])
        box = types.SimpleNamespace(last=collections.deque([1], 2), noise=np.random.default_rng(1))
        settings = pivotry.SimulationSettings()
        settings.timeIntegration.endTime = 7
        def f(x):
            box.last.append(x)
            end = settings.timeIntegration.endTime
            return float(spline(x)), list(box.last), box.noise.random(), end
    """,
    "text over several lines": '''
        def make():
            def f(x):
                return """a
                b""" * x
            return f
        f = make()
    ''',
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_a_copy_and_its_copy_give_the_same_results(script):
    names = defined_by(script)
    second_system = new_system()
    (first,) = copies([names["f"]], names["mbs"], second_system)
    (second,) = copies([first], second_system)
    expected = [names["f"](2) for _ in range(3)]
    assert [first(2) for _ in range(3)] == expected
    assert [second(2) for _ in range(3)] == expected


def test_the_text_reads_as_the_script_did_and_has_only_what_is_used():
    text = text_of("""
        import numpy as np
        from math import sin, cos
        unused = 1
        def f(mbs, t, load):
            # It swells.
            return [amplitude * sin(t), 0, np.pi]
        amplitude = 2.5
    """)
    assert text == textwrap.dedent("""\
        import numpy as np
        from math import sin

        amplitude = 2.5


        def f(mbs, t, load):
            # It swells.
            return [amplitude * sin(t), 0, np.pi]
    """)


def test_only_the_variables_that_are_named_are_taken():
    mbs, other = new_system(), new_system()
    mbs.variables.update(gain=3, shift=[1], file=open, unused=5)

    def function(system):
        return system.variables["gain"] + system.variables.get("shift")[0]

    (copy,) = copies([function], mbs, other)
    assert copy(other) == 4
    assert set(other.variables) == {"gain", "shift"}


def test_all_variables_are_taken_if_the_key_is_computed():
    mbs, other = new_system(), new_system()
    mbs.variables.update(k1=1, k2=2)
    (copy,) = copies([lambda i: mbs.variables[f"k{i}"]], mbs, other)
    other.variables["k1"] = 9
    assert [copy(1), copy(2)] == [9, 2]


def test_an_item_is_found_by_its_name_when_its_number_has_changed():
    mbs, other = new_system(), new_system()
    load = mbs.AddLoad(LoadCoordinate("push", add_free_coordinate(mbs)[1], 3))
    marker = add_free_coordinate(other)[1]
    other.AddLoad(LoadCoordinate("pull", marker, -1))
    other.AddLoad(LoadCoordinate("push", marker, 4))
    (copy,) = copies([lambda: mbs.GetLoadParameter(load, "load")], mbs, other)
    assert copy() == 4


@pytest.fixture
def helpers(tmp_path, monkeypatch):
    """A module of the user's own."""
    (tmp_path / f"{tmp_path.name}.py").write_text("k = 3\ndef law(x):\n    return k * x\n")
    monkeypatch.syspath_prepend(tmp_path)
    return importlib.import_module(tmp_path.name)


def test_a_module_beside_the_script_is_copied_and_not_imported(helpers):
    def function(x):
        k = helpers.k + 1
        return helpers.law(x) + k

    assert "import" not in capture([function], new_system())[0]
    assert copies([function], new_system())[0](2) == 10


def test_a_file_that_was_edited_since_is_refused(helpers):
    with open(helpers.__file__, "w") as file:
        file.write("k = 3\ndef law(x):\n    return k + x\n")
    with pytest.raises(
        ModelError, match=r"law cannot be written.*has changed.*Run the script again"
    ):
        capture([helpers.law], new_system())


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("import threading\nlock = threading.Lock()\ndef f(): lock", "lock is of the type lock"),
        ("g = eval('lambda: 1')\ndef f(): g()", "has not kept the source of <lambda>"),
        ("def f(): eval('k')", "it calls eval"),
        ("import numpy\na = numpy.ones(2_000_000)\ndef f(): a", "more than 1,000,000 entries"),
        ("import pivotry\nx = pivotry.symbolic.Real('x', 1)\ndef f(): x", "Use mbs.variables"),
        ("other = mbs.GetSystemContainer().AddSystem()\ndef f(): other", "not part of this model"),
    ],
)
def test_what_cannot_be_written_is_named(script, message):
    with pytest.raises(ModelError, match=f"f cannot be written as text: .*{message}"):
        text_of(script)


def test_a_traceback_shows_the_lines_of_the_text():
    with pytest.raises(ZeroDivisionError) as raised:
        defined_by("def f(x):\n    return 1 / x")["f"](0)
    assert "return 1 / x" in "".join(traceback.format_exception(raised.value))
