"""Adding, reading, changing and deleting items."""

import copy
import pickle

import numpy as np
import pytest

import pivotry
import pivotry.items
from pivotry import itemInterface as items
from pivotry.rigidBodyUtilities import InertiaCuboid, RotationMatrixZ
from small_models import new_system, solve

Output = pivotry.OutputVariableType
BRICK = InertiaCuboid(1000, [0.4, 0.1, 0.2])


def counts(mbs):
    data = mbs.systemData
    return (
        data.NumberOfNodes(),
        data.NumberOfObjects(),
        data.NumberOfMarkers(),
        data.NumberOfLoads(),
    )


def test_a_weight_on_a_point_mass_falls_half_g_in_the_default_second(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mbs = new_system()
    node = mbs.AddNode(items.NodePoint(referenceCoordinates=[1, 0, 0]))
    body = mbs.AddObject(items.MassPoint(nodeNumber=node, physicsMass=2))
    marker = mbs.AddMarker(items.MarkerBodyMass(bodyNumber=body))
    mbs.AddLoad(items.LoadMassProportional(markerNumber=marker, loadVector=[0, 0, -9.81]))
    mbs.Assemble()
    mbs.SolveDynamic()
    assert mbs.GetNodeOutput(node, Output.Position) == pytest.approx([1, 0, -4.905], abs=1e-12)
    for name in ("solution/coordinatesSolution.txt", "coordinatesSolution.txt"):
        assert np.loadtxt(name, delimiter=",")[-1, [0, 3]] == pytest.approx([1, -4.905])


def test_a_force_keeps_its_name_and_stays_hidden(tmp_path):
    mbs = new_system()
    force = mbs.CreateForce(name="push", bodyNumber=mbs.CreateMassPoint(mass=1), show=False)
    mbs.Save(tmp_path / "model.pivotry")
    for system in (mbs, pivotry.Load(tmp_path / "model.pivotry")):
        assert system.GetLoadNumber("push") == force
        assert system.GetLoadParameter(force, "Vshow") is False


@pytest.mark.parametrize("spelling", ["mass", "physicsMass"])
def test_both_spellings_work_everywhere(spelling):
    mbs = new_system()
    nodes = [mbs.AddNode({"nodeType": "Point"}) for _ in range(2)]
    bodies = [
        mbs.AddObject(items.MassPoint(nodeNumber=nodes[0], **{spelling: 3})),
        mbs.AddObject({"objectType": "MassPoint", "nodeNumber": nodes[1], spelling: 3}),
        mbs.CreateMassPoint(**{spelling: 3}),
    ]
    for body in bodies:
        assert mbs.GetObjectParameter(body, spelling) == 3
        mbs.SetObjectParameter(body, spelling, 4)
        mbs.CreateForce(bodyNumber=body, loadVector=[8, 0, 0])
    assert solve(mbs)[::3] == pytest.approx([1, 1, 1])


@pytest.mark.parametrize("keyword", ["itemNumbers", "bodyNumbers", "bodyList", "bodyOrNodeList"])
def test_a_spring_takes_its_bodies_by_any_name_and_is_slack(keyword):
    mbs = new_system()
    ends = [mbs.CreateGround(), mbs.CreateMassPoint(mass=1, referencePosition=[3, 4, 0])]
    spring = mbs.CreateSpringDamper(stiffness=10, **{keyword: ends})
    assert mbs.GetObjectParameter(spring, "referenceLength") == pytest.approx(5)


def test_a_dictionary_can_be_changed_and_given_back():
    mbs = new_system()
    body = mbs.CreateRigidBody(inertia=BRICK)
    marker = mbs.AddMarker(items.MarkerBodyRigid(bodyNumber=body))
    mbs.ModifyObject(body, mbs.GetObject(body) | {"mass": 5, "name": "brick"})
    mbs.ModifyMarker(marker, mbs.GetMarker(marker) | {"localPosition": [1, 2, 3]})
    assert mbs.GetObjectParameter(mbs.GetObjectNumber("brick"), "mass") == 5
    assert mbs.GetMarkerOutput(marker, Output.Position) == pytest.approx([1, 2, 3])


def test_an_unknown_key_is_an_error_in_a_class_and_a_warning_in_a_dictionary():
    mbs = new_system()
    with pytest.raises(pivotry.ArgumentError, match="Did you mean 'stiffness'"):
        items.SpringDamper(stifness=1)
    with pytest.warns(pivotry.PivotryWarning, match="'bodyFixed'"):
        mbs.AddMarker({"markerType": "BodyPosition", "bodyNumber": 0, "bodyFixed": False})


def test_a_refused_value_names_the_item_and_changes_nothing():
    mbs = new_system()
    body = mbs.CreateMassPoint(name="bob", mass=2)
    with pytest.raises(pivotry.ModelError, match=r"bob.*mass"):
        mbs.SetObjectParameter(body, "mass", -1)
    assert mbs.GetObjectParameter(body, "mass") == 2


def test_a_create_function_that_fails_leaves_nothing_behind():
    mbs = new_system()
    bodies = [mbs.CreateGround(), mbs.CreateRigidBody(inertia=BRICK)]
    before = counts(mbs)
    with pytest.raises(pivotry.ModelError, match=r"hinge.*control"):
        mbs.CreateRevoluteJoint("hinge", bodies, [0, 0, 0], [0, 0, 1], control="fast")
    assert counts(mbs) == before


def test_the_number_of_another_list_is_refused():
    mbs = new_system()
    node = mbs.AddNode(items.NodePoint())
    with pytest.raises(pivotry.ArgumentError, match="ObjectIndex"):
        mbs.AddMarker(items.MarkerBodyPosition(bodyNumber=node))


def test_deleting_renumbers_what_is_left():
    mbs = new_system()
    first, _ = (
        mbs.CreateMassPoint(name, mass=1, gravity=[g, 0, 0]) for name, g in (("a", 2), ("b", 4))
    )
    solve(mbs)
    mbs.DeleteLoad(0)
    mbs.DeleteObject(first)
    assert counts(mbs) == (1, 1, 1, 1)
    assert mbs.GetObjectNumber("b") == 0
    assert solve(mbs) == pytest.approx([2, 0, 0])


def test_a_reference_to_a_deleted_item_is_reported():
    mbs = new_system()
    body = mbs.CreateMassPoint("bob", mass=1, gravity=[1, 0, 0])
    with pytest.warns(pivotry.PivotryWarning, match="marker0 refers to 'bob'"):
        mbs.DeleteObject(body)
    with pytest.raises(pivotry.ModelError, match="marker0"):
        mbs.Assemble()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_is_a_system_of_its_own(duplicate):
    mbs = new_system()
    mbs.SetParameter("g", 4)
    mbs.variables["note"] = 1
    bodies = [mbs.CreateGround(), mbs.CreateRigidBody(inertia=BRICK, gravity=["g", 0, 0])]
    mbs.CreateCylindricalJoint(bodyNumbers=bodies, position=[0, 0, 0], axis=[1, 0, 0])
    other = duplicate(mbs)
    mbs.SetParameter("g", 2)
    assert other.variables == {"note": 1}
    assert (solve(mbs)[0], solve(other)[0]) == pytest.approx((1, 2))


def test_a_joint_may_be_placed_by_a_marker_or_in_the_first_body():
    mbs = new_system()
    turned = {"referencePosition": [1, 0, 0], "referenceRotationMatrix": RotationMatrixZ(np.pi / 2)}
    body, ground = mbs.CreateRigidBody(inertia=BRICK, **turned), mbs.CreateGround()
    marker = mbs.AddMarker(items.MarkerBodyRigid(bodyNumber=body, localPosition=[2, 0, 0]))
    local = {"axis": [1, 0, 0], "useGlobalFrame": False}
    for joint in (
        mbs.CreateRevoluteJoint(bodyNumbers=[ground, marker], axis=[0, 1, 0]),
        mbs.CreateRevoluteJoint(bodyNumbers=[body, ground], position=[2, 0, 0], **local),
    ):
        for end in mbs.GetObjectParameter(joint, "markerNumbers"):
            frame = np.array(mbs.GetMarkerOutput(end, Output.HomogeneousTransformation))
            assert pytest.approx(np.array([[0, 1, 0], [1, 2, 0]]), abs=1e-14) == frame[:3, 2:].T


def test_what_would_change_the_physics_and_is_lacking_is_refused():
    mbs = new_system()
    for attempt in (
        lambda: items.ObjectALEANCFCable2D(),
        lambda: mbs.AddObject({"objectType": "GenericODE2"}),
        lambda: mbs.CreateRollingDisc(),
        lambda: mbs.SetPostNewtonUserFunction(lambda mbs, t: [0, 0]),
    ):
        with pytest.raises(pivotry.NotSupportedError, match="not supported"):
            attempt()


def test_a_mass_that_the_shapes_replace_is_not_taken_for_the_real_one():
    mbs = new_system()
    node = mbs.AddNode(pivotry.items.NodeRigidBody())
    body = mbs.AddObject(pivotry.items.RigidBody(name="bar", node=node, massFrom="shapes"))
    with pytest.warns(pivotry.PivotryWarning, match="bar: its mass comes from its shapes"):
        mbs.GetObjectParameter(body, "physicsMass")
    with pytest.warns(pivotry.PivotryWarning, match="'inertia' is not in use"):
        mbs.SetObjectParameter(body, "inertia", [1, 1, 1])
