"""Symbolic values against Python's own arithmetic, and symbolic functions in runs."""

import math
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

import _pivotry
import pivotry
from pivotry import itemInterface as items
from pivotry import symbolic as sym
from pivotry.errors import ModelError, PivotryWarning
from pivotry.utilities import CreateSymbolicUserFunction, InertiaCuboid
from small_models import add_free_coordinate, new_system, solve

UNARY = "sin cos tan asin acos atan sinh cosh tanh asinh atanh exp floor ceil"
LAWS = {name: (getattr(sym, name), getattr(math, name)) for name in UNARY.split()} | {
    "acosh": (lambda x: sym.acosh(2 + x), lambda x: math.acosh(2 + x)),
    "log, sqrt": (lambda x: sym.log(sym.sqrt(1 + x)), lambda x: math.log1p(x) / 2),
    "abs, sign": (lambda x: sym.abs(x) + sym.sign(x), lambda x: abs(x) + np.sign(x)),
    "mod": (lambda x: sym.mod(10 * x, 2.6), lambda x: math.fmod(10 * x, 2.6)),
    "round": (lambda x: sym.round(4 * x), lambda x: round(4 * x)),
    "atan2": (lambda x: sym.atan2(x, x - 1), lambda x: math.atan2(x, x - 1)),
    "min, max": (lambda x: sym.min(x, 0) + sym.max(2 * x, 0), lambda x: min(x, 0) + max(2 * x, 0)),
    "isfinite": (lambda x: sym.isfinite(sym.sqrt(x)), lambda x: x > 0),
    "if": (
        lambda x: sym.IfThenElse(sym.Not(x < 0), sym.sqrt(x), x * (x != 1)),
        lambda x: math.sqrt(x) if x >= 0 else x,
    ),
    "brackets": 2 * (lambda x: 1 - (x - 2) / (3 / x) - (-x) ** 2 - -(x**2) + (2**x) ** 3 * -2,),
}


@pytest.fixture(autouse=True)
def no_variables():
    sym.variables.Reset()


@pytest.mark.parametrize("x", [-0.7, 0.3])
@pytest.mark.parametrize(("law", "plain"), LAWS.values(), ids=LAWS)
def test_a_law_its_slope_and_its_expression_in_the_engine(law, plain, x):
    variable = sym.Real("x", 0)
    recorded = law(variable)
    variable.SetValue(x)
    assert recorded.Evaluate() == pytest.approx(float(plain(x)), rel=1e-14)
    slope = (float(plain(x + 1e-6)) - float(plain(x - 1e-6))) / 2e-6
    assert recorded.Diff(variable) == pytest.approx(slope, rel=1e-8)
    function = CreateSymbolicUserFunction(
        None, lambda mbs, t, load: law(load), "loadUserFunction", None, "LoadCoordinate"
    )
    (text,) = function.expressions(["t", "x"])
    assert _pivotry.evaluate(text, {"x": x}) == pytest.approx(float(plain(x)), rel=1e-14)


def test_halves_round_away_from_zero():
    assert [sym.round(x).Evaluate() for x in (2.5, -0.5)] == [3, -1]


def test_vectors_and_matrices_follow_their_variables():
    numbers, start = np.arange(6.0).reshape(2, 3), np.array([1.0, -2.0, 2.0])
    matrix, vector = sym.Matrix("m", np.zeros((2, 3))), sym.Vector("v", [0, 0, 0])
    image = matrix * (2 * vector - vector.MultComponents(vector))
    length = vector.NormL2()
    matrix.SetMatrix(numbers)
    vector.SetVector(start)
    assert_allclose(image.Evaluate(), numbers @ (2 * start - start**2))
    assert (length.Evaluate(), (vector * vector).Evaluate()) == (3, 9)
    with pytest.raises(ModelError, match="sizes do not fit"):
        matrix * matrix


def test_without_recording_only_values_remain():
    a = sym.Real("a", 2)
    recorded = a * 3 + 1
    sym.SetRecording(False)
    frozen = a * 3 + 1
    sym.SetRecording(True)
    a.SetValue(5)
    assert (str(recorded), recorded.Evaluate(), frozen.Evaluate()) == ("((a * 3) + 1)", 16, 7)


def pushed_mass(function):
    mbs = new_system()
    node, marker = add_free_coordinate(mbs)
    load = mbs.AddLoad(items.LoadCoordinate(markerNumber=marker, load=6))
    traced = CreateSymbolicUserFunction(mbs, function, "loadUserFunction", load)
    mbs.SetLoadParameter(load, "loadUserFunction", traced)
    return mbs, node


def python_calls_in(run):
    calls = []
    sys.setprofile(lambda frame, event, argument: calls.append(event) if event == "call" else None)
    try:
        run()
    finally:
        sys.setprofile(None)
    return len(calls)


def test_a_symbolic_load_is_an_expression_and_calls_no_python(tmp_path):
    traces = []

    def ramp(mbs, t, load):
        traces.append(t)
        return load * t

    mbs, _ = pushed_mass(ramp)
    assert solve(mbs) == pytest.approx([1], abs=1e-4)
    assert len(traces) == 1
    assert python_calls_in(lambda: solve(mbs, steps=100_000)) < 20_000
    mbs.Save(tmp_path / "ramp.pivotry")
    assert '"loadUserFunction": "load * t"' in (tmp_path / "ramp.pivotry").read_text()


def test_a_variable_may_be_set_between_solves_and_by_a_step_function():
    sym.variables.Add("gain", 1)
    mbs, node = pushed_mass(lambda mbs, t, load: sym.variables["gain"] * load)
    assert solve(mbs) == pytest.approx([3])
    sym.variables.Set("gain", 2)
    assert solve(mbs) == pytest.approx([6])

    def switch_off(mbs, t):
        sym.variables.Set("gain", 2 * (t < 0.5))
        return True

    mbs.SetPreStepUserFunction(switch_off)
    solve(mbs, steps=1000)
    velocity = mbs.GetNodeOutput(node, pivotry.OutputVariableType.Coordinates_t)
    assert velocity == pytest.approx(6, abs=0.02)


@pytest.mark.parametrize("when", ["Pre", "Post"])
def test_a_symbolic_step_function_stops_the_run(when):
    mbs, _ = pushed_mass(lambda mbs, t, load: load)
    name = f"{when.lower()}StepUserFunction"
    stop = CreateSymbolicUserFunction(mbs, lambda mbs, t: t < 0.495, name, None, "MainSystem")
    getattr(mbs, f"Set{when}StepUserFunction")(stop)
    assert solve(mbs) == pytest.approx([3 * 0.5**2])
    assert list(mbs.GetModel().settings("solver").values()).count("t < 0.495") == 1


def test_a_function_too_large_for_an_expression_runs_in_python_and_says_so():
    def doubling(mbs, t, load):
        for _ in range(20):
            load = (load + load) / 2
        return load

    mbs, _ = pushed_mass(doubling)
    with pytest.warns(PivotryWarning, match="doubling is too large"):
        assert solve(mbs) == pytest.approx([3])


@pytest.mark.parametrize(
    "function", [lambda m, t, f: f if t < 1 else 0, lambda m, t, f: math.sin(t)]
)
def test_what_python_would_work_out_only_once_is_refused(function):
    with pytest.raises(ModelError, match=r"cannot be made symbolic.*IfThenElse"):
        pushed_mass(function)


def test_a_function_that_repeats_the_linear_law_changes_nothing():
    def cartesian(mbs, t, item, x, v, k, d, offset):
        return k.MultComponents(x) + d.MultComponents(v)

    def along_line(mbs, t, item, x, v, k, d, force):
        return k * x + d * v + force

    def final_coordinates(has_functions):
        mbs = new_system()
        ends = [mbs.CreateGround(), mbs.CreateMassPoint(referencePosition=[1, 0, 0], mass=1)]
        springs = {
            cartesian: mbs.CreateCartesianSpringDamper(
                bodyNumbers=ends, stiffness=[3, 4, 5], damping=[1, 0, 0], offset=[0.5, 0.2, 0]
            ),
            along_line: mbs.CreateSpringDamper(
                bodyNumbers=ends, stiffness=2, damping=1, force=0.3, velocityOffset=0.4
            ),
        }
        for law, spring in springs.items() if has_functions else ():
            traced = CreateSymbolicUserFunction(mbs, law, "springForceUserFunction", spring)
            mbs.SetObjectParameter(spring, "springForceUserFunction", traced)
        return solve(mbs)

    assert_allclose(final_coordinates(True), final_coordinates(False), atol=1e-8)


def scalar_law(mbs, t, item, x, v, k, d, offset):
    return k * (x - offset) + 20 * x * x * x + d * v + t


def cartesian_law(mbs, t, item, x, v, k, d, offset):
    return [k[i] * x[i] + d[i] * v[i] + offset[i] * t + x[0] * x[1] for i in range(3)]


def bushing_law(mbs, t, item, x, angles, v, w, k, d, first, second, offset):
    six = [*x, *angles]
    return [20 * (six[i] - offset[i]) + (v[i] if i < 3 else w[i - 3]) for i in range(6)]


def moving_offsets(mbs, t, item, scales):
    return [scales[i] * t * t for i in range(6)]


SPRING = {"stiffness": 10, "damping": 0.5}
CONNECTORS = {
    "SpringDamper": ("springForceUserFunction", scalar_law, SPRING | {"force": 0.3}),
    "LinearSpringDamper": ("springForceUserFunction", scalar_law, SPRING | {"offset": 0.2}),
    "TorsionalSpringDamper": ("springTorqueUserFunction", scalar_law, SPRING | {"offset": 0.2}),
    "CartesianSpringDamper": (
        "springForceUserFunction",
        cartesian_law,
        {"stiffness": [5, 6, 7], "damping": [1, 0, 2], "offset": [0.1, 0.2, 0.3]},
    ),
    "RigidBodySpringDamper": ("springForceTorqueUserFunction", bushing_law, {"offset": [0.1] * 6}),
    "GenericJoint": (
        "offsetUserFunction",
        moving_offsets,
        {"offsetUserFunctionParameters": [0.1, 0.2, 0, 0, 0, 0.3]},
    ),
}


@pytest.mark.parametrize("connector", CONNECTORS)
def test_a_connector_moves_alike_with_its_function_traced_or_called(connector):
    key, function, keywords = CONNECTORS[connector]

    def final_coordinates(is_symbolic):
        mbs = new_system()
        ground = mbs.CreateGround(referencePosition=[-0.5 * (connector != "GenericJoint"), 0, 0])
        body = mbs.CreateRigidBody(inertia=InertiaCuboid(1, [1, 2, 3]))
        markers = [mbs.AddMarker(items.MarkerBodyRigid(bodyNumber=each)) for each in (ground, body)]
        item = mbs.AddObject(getattr(items, connector)(markerNumbers=markers, **keywords))
        traced = CreateSymbolicUserFunction(mbs, function, key, item)
        mbs.SetObjectParameter(item, key, traced if is_symbolic else function)
        return solve(mbs)

    called = final_coordinates(False)
    assert abs(called).max() > 0.01
    assert_allclose(final_coordinates(True), called, atol=1e-7)


def test_a_symbolic_function_prints_its_expressions():
    def scalar(mbs, t, load):
        return load * sym.sin(t)

    def vector(mbs, t, load):
        return [t, 0, load[1] * 2]

    traced = CreateSymbolicUserFunction(None, scalar, "loadUserFunction", None, "LoadCoordinate")
    assert str(traced) == "(load * sin(t))"
    role = "loadVectorUserFunction"
    traced = CreateSymbolicUserFunction(None, vector, role, None, "LoadForceVector")
    assert str(traced) == "[t,0,(load[1] * 2)]"
