"""Times the flexible pendulum of docs/accuracy.md, on Exudyn and on Pivotry alike.

`pendulum.py KIND` finds the quickest settings that keep the tip within the tolerance, and prints
them as JSON. `pendulum.py KIND --settings JSON` prints the seconds of a solve, and its error.
"""

import argparse
import itertools
import json
import math
import statistics
import sys
import time
import warnings
from pathlib import Path

sys.exudynFast = True  # Its build without range checks. It must be asked for before the import.

import exudyn  # noqa: E402
import numpy as np  # noqa: E402
from exudyn import beams, utilities  # noqa: E402

IS_PIVOTRY = hasattr(exudyn, "Load")
REFERENCE = np.loadtxt(
    Path(__file__).resolve().parents[1] / "data" / "flexible_pendulum.csv",
    delimiter=",",
    skiprows=1,
)
TOLERANCE = 5e-3
LENGTH, MASS, EA, EI = 1.2, 9.972, 7e7 * 0.0018, 7e7 * 1.215e-8
GA, GRAVITY = EA / 2.6 * 5 / 6, [0, -9.81, 0]

ELEMENT_COUNTS = (4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32, 40, 48, 64)
STEP_COUNTS = (100, 200, 300, 400, 600, 1000)
RADII = (0.6, 0.8, 0.9)
NEWTON_TOLERANCES = (1e-1, 1e-2, 1e-3, 1e-4, 1e-6)


def cable(mbs, settings):
    template = utilities.Cable2D(
        massPerLength=MASS,
        bendingStiffness=EI,
        axialStiffness=EA,
        useReducedOrderIntegration=settings["quadrature"],
    )
    nodes, *_ = beams.GenerateStraightLineANCFCable2D(
        mbs, [0, 0, 0], [LENGTH, 0, 0], settings["elements"], template, GRAVITY, [1, 1, 0, 0]
    )
    return nodes[-1]


def exudyns_beam(mbs, points):
    section = exudyn.BeamSection()
    section.stiffnessMatrix = np.diag([EA, GA, GA, EI, EI, EI])
    section.inertia = MASS * EI / EA * np.diag([2, 1, 1])
    section.massPerLength = MASS
    nodes = [
        mbs.AddNode(utilities.NodeRigidBodyEP(referenceCoordinates=[*point, 1, 0, 0, 0]))
        for point in points
    ]
    for pair in itertools.pairwise(nodes):
        element = mbs.AddObject(
            utilities.ObjectBeamGeometricallyExact(
                nodeNumbers=list(pair), length=points[1][0], sectionData=section
            )
        )
        mass = mbs.AddMarker(utilities.MarkerBodyMass(bodyNumber=element))
        mbs.AddLoad(utilities.Gravity(markerNumber=mass, loadVector=GRAVITY))
    return nodes


def beam(mbs, settings):
    """Each program's geometrically exact beam in space."""
    points = np.linspace([0, 0, 0], [LENGTH, 0, 0], settings["elements"] + 1)
    if IS_PIVOTRY:
        values = {"EA": EA, "GA": GA, "GJ": EI, "EI": EI, "massPerLength": MASS}
        nodes = mbs.CreateBeam(points=points, gravity=GRAVITY, **values)["nodeNumbers"]
    else:
        nodes = exudyns_beam(mbs, points)
    markers = [
        mbs.AddMarker(utilities.MarkerBodyRigid(bodyNumber=mbs.CreateGround())),
        mbs.AddMarker(utilities.MarkerNodeRigid(nodeNumber=nodes[0])),
    ]
    mbs.AddObject(utilities.ObjectJointRevoluteZ(markerNumbers=markers))
    return nodes[-1]


def simulation_settings(settings):
    simulation = exudyn.SimulationSettings()
    simulation.solutionSettings.writeSolutionToFile = False
    simulation.solutionSettings.sensorsWritePeriod = 0.01
    integration = simulation.timeIntegration
    integration.endTime, integration.numberOfSteps = 1, settings["steps"]
    integration.generalizedAlpha.spectralRadius = settings["radius"]
    integration.adaptiveStep = False
    integration.newton.useModifiedNewton = settings["modified"]
    integration.newton.relativeTolerance = settings["newton"]
    integration.newton.absoluteTolerance = 0.01 * settings["newton"]
    if IS_PIVOTRY:  # Exudyn's tolerances are of forces, and Pivotry never loosens its own by them.
        integration.newton.relativeCorrection = settings["newton"]
    if settings["sparse"]:
        simulation.linearSolverType = exudyn.LinearSolverType.EigenSparse
    return simulation


def solve(build, settings, repeats=1):
    """Returns the median seconds of a solve, and the tip's largest error."""
    container = exudyn.SystemContainer()
    mbs = container.AddSystem()
    tip = utilities.SensorNode(
        nodeNumber=build(mbs, settings),
        outputVariableType=exudyn.OutputVariableType.Position,
        storeInternal=True,
        writeToFile=False,
    )
    sensor, simulation, seconds = mbs.AddSensor(tip), simulation_settings(settings), []
    for _ in range(repeats):
        mbs.Assemble()
        began = time.perf_counter()
        try:
            mbs.SolveDynamic(simulation, showCausingItems=False)
        except Exception:  # The two programs raise different ones when a step fails.
            return math.inf, math.inf
        seconds.append(time.perf_counter() - began)
    path = mbs.GetSensorStoredData(sensor)
    if len(path) != len(REFERENCE):
        return math.inf, math.inf
    return statistics.median(seconds), abs(path[:, 1:3] - REFERENCE[:, 1:3]).max()


def coarsest(build, options):
    """The fewest elements for each count of steps. Errors that only cancel do not count."""

    def meets(elements, steps):
        settings = options | {"elements": elements, "steps": steps}
        return solve(build, settings)[1] <= TOLERANCE

    counts = list(itertools.dropwhile(lambda count: not meets(count, 1000), ELEMENT_COUNTS))
    for steps in STEP_COUNTS[:4]:
        for elements, more in itertools.islice(itertools.pairwise(counts), 3):
            if meets(elements, steps) and meets(more, steps):
                yield options | {"elements": elements, "steps": steps}
                break


def quickest(build):
    usual = {"modified": True, "newton": 1e-6, "sparse": True}
    candidates = [
        settings
        for quadrature in ((0, 1, 2) if build is cable else (0,))
        for radius in RADII
        for settings in coarsest(build, usual | {"quadrature": quadrature, "radius": radius})
    ]
    candidates.sort(key=lambda settings: solve(build, settings, 3)[0])
    meshes = [candidates[0] | {"radius": radius} for radius in RADII] + candidates[1:3]
    solvers = itertools.product((True, False), NEWTON_TOLERANCES, (True, False))
    tuned = [
        settings | {"modified": modified, "newton": newton, "sparse": sparse}
        for (modified, newton, sparse), settings in itertools.product(solvers, meshes)
    ]
    results = [(solve(build, settings, 3), settings) for settings in tuned]
    return min((each for each in results if each[0][1] <= TOLERANCE), key=lambda each: each[0])[1]


def main():
    builders = {"beam": beam, "cable": cable}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=builders)
    parser.add_argument("--settings", type=json.loads)
    options = parser.parse_args()
    warnings.simplefilter("ignore")  # Of long steps, whose error is measured here.
    if options.settings is None:
        print(json.dumps(quickest(builders[options.kind])))
    else:
        seconds, error = solve(builders[options.kind], options.settings, 9)
        print(json.dumps({"seconds": seconds, "result": [error]}))


if __name__ == "__main__":
    main()
