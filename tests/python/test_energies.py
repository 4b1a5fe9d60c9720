"""The energies of loads and of whole systems, against closed forms."""

import pytest
from numpy.testing import assert_allclose

from pivotry import itemInterface as items
from pivotry import items as own_items
from pivotry._system import tables
from pivotry.errors import NotSupportedError
from pivotry.utilities import (
    CreateLoadEnergySensor,
    InertiaSphere,
    LoadPotentialEnergy,
    SystemEnergy,
)
from small_models import add_free_coordinate, new_system, solve


def test_a_falling_body_gains_what_its_weight_loses():
    mbs = new_system()
    off_centre = InertiaSphere(mass=2, radius=1).Translated([0, 0.5, 0])
    mbs.CreateRigidBody(inertia=off_centre, referencePosition=[0, 7, 0], gravity=[0, -10, 0])
    sensor = CreateLoadEnergySensor(mbs, 0)
    solve(mbs)
    assert mbs.GetSensorValues(sensor) == pytest.approx(-100)
    assert_allclose(SystemEnergy(mbs).ComputeSystemEnergies(), [100, 0, -100, 0], atol=1e-9)


def test_the_sum_stays_zero_for_a_mass_that_is_pushed_against_a_spring():
    mbs = new_system()
    marker = add_free_coordinate(mbs)[1]
    ground = mbs.AddNode(items.NodePointGround())
    wall = mbs.AddMarker(items.MarkerNodeCoordinate(nodeNumber=ground, coordinate=0))
    mbs.AddObject(items.CoordinateSpringDamper(markerNumbers=[wall, marker], stiffness=4))
    mbs.AddLoad(items.LoadCoordinate(markerNumber=marker, load=3))
    sensor = SystemEnergy(mbs).AddSensor()
    (x,) = solve(mbs, steps=1000)
    rows = mbs.GetSensorStoredData(sensor)
    assert_allclose(rows[-1, 2:4], [2 * x**2, -3 * x])
    assert_allclose(rows[:, 4], 0, atol=1e-5)


def test_a_load_without_a_potential_is_listed_or_refused():
    mbs = new_system()
    torque = mbs.CreateTorque(name="drive", bodyNumber=mbs.CreateGround(), loadVector=[0, 0, 1])
    assert LoadPotentialEnergy(mbs, torque) is None
    assert [entry[0] for entry in SystemEnergy(mbs).unavailable] == [torque]
    with pytest.raises(NotSupportedError, match="potential of drive"):
        SystemEnergy(mbs, skipUnavailable=False)


@pytest.mark.parametrize(
    "engine_type", [name for name, each in tables.engine_types().items() if each.category == "load"]
)
def test_every_load_has_a_value_and_either_a_potential_or_a_place_among_those_without(engine_type):
    mbs = new_system()
    body = mbs.CreateRigidBody(inertia=InertiaSphere(mass=2, radius=1))
    marker = {
        "LoadCoordinate": items.MarkerNodeCoordinate(nodeNumber=0, coordinate=0),
        "LoadMassProportional": items.MarkerBodyMass(bodyNumber=body),
    }.get(engine_type, items.MarkerBodyRigid(bodyNumber=body))
    load = mbs.AddLoad(getattr(own_items, engine_type)(marker=mbs.AddMarker(marker)))
    solve(mbs)
    assert_allclose(mbs.GetLoadValues(load), 0)
    energy = SystemEnergy(mbs)
    assert [*energy.loads, *(entry[0] for entry in energy.unavailable)] == [load]
    assert_allclose(energy.ComputeSystemEnergies(), 0)
