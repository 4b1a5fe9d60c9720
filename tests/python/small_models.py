"""Systems that several test files start from."""

import pivotry
from pivotry import itemInterface as exudyn_items


def new_system():
    return pivotry.SystemContainer().AddSystem()


def add_free_coordinate(mbs, mass=1.0):
    """Returns the node, and a marker on its one coordinate."""
    node = mbs.AddNode(exudyn_items.Node1D())
    mbs.AddObject(exudyn_items.Mass1D(mass=mass, nodeNumber=node))
    return node, mbs.AddMarker(exudyn_items.MarkerNodeCoordinate(nodeNumber=node, coordinate=0))


def settings_for(end_time=1.0, steps=100):
    settings = pivotry.SimulationSettings()
    settings.timeIntegration.endTime = end_time
    settings.timeIntegration.numberOfSteps = steps
    settings.solution.file.write = False
    return settings


def solve(mbs, end_time=1.0, steps=100):
    """Returns the coordinates at the end."""
    mbs.Assemble()
    mbs.SolveDynamic(settings_for(end_time, steps))
    return mbs.systemData.GetODE2Coordinates()
