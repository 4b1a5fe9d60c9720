"""Builds one model, solves it once, and prints the seconds of the solve and its result as JSON.

It runs on Exudyn and on Pivotry alike:  speed_models.py NAME SIZE
The tolerances are the loosest at which Exudyn keeps seven digits.
"""

import argparse
import itertools
import json
import math
import sys
import time

sys.exudynFast = True  # Its build without range checks. It must be asked for before the import.

import exudyn  # noqa: E402
import numpy as np  # noqa: E402
from exudyn.utilities import InertiaCuboid, RigidBodyInertia  # noqa: E402

DOWN = [0, 0, -9.81]
X, Y, Z = np.eye(3)


def fixed_steps(end_time, count, spectral_radius=0.8, newton_tolerance=1e-6):
    settings = exudyn.SimulationSettings()
    settings.solutionSettings.writeSolutionToFile = False
    integration = settings.timeIntegration
    integration.endTime, integration.numberOfSteps = end_time, count
    integration.generalizedAlpha.spectralRadius = spectral_radius
    integration.newton.useModifiedNewton = True
    integration.newton.relativeTolerance = newton_tolerance
    integration.newton.absoluteTolerance = 0.01 * newton_tolerance
    return settings


def sparse(settings):
    settings.linearSolverType = exudyn.LinearSolverType.EigenSparse
    return settings


def chain(mbs, link_count):
    """Bars of 0.4 x 0.1 x 0.1 m fall from level. Each hinge is at right angles to the last."""
    parent, links = mbs.CreateGround(), []
    for index, axis in zip(range(link_count), itertools.cycle([Y, Z])):
        link = mbs.CreateRigidBody(
            referencePosition=0.4 * (index + 0.5) * X,
            inertia=InertiaCuboid(1000, [0.4, 0.1, 0.1]),
            gravity=[0, -3, -9.81],
        )
        mbs.CreateRevoluteJoint(bodyNumbers=[parent, link], position=0.4 * index * X, axis=axis)
        links.append(parent := link)
    return links[:5][-1], sparse(fixed_steps(1, 1000))


def net(mbs, side):
    """Masses of 10 g, 5 cm apart, with springs to their neighbours. One edge is tied to a wall."""
    wall = mbs.CreateGround()
    knots = {}
    for row, column in itertools.product(range(side), repeat=2):
        knot = knots[row, column] = mbs.CreateMassPoint(
            physicsMass=0.01, referencePosition=0.05 * ((row + 1) * X + column * Y), gravity=DOWN
        )
        ties = [(knots[row - 1, column], 0 * Y) if row else (wall, 0.05 * column * Y)]
        if column:
            ties.append((knots[row, column - 1], 0 * Y))
        for neighbour, place in ties:
            mbs.CreateSpringDamper(
                bodyNumbers=[neighbour, knot], localPosition0=place, stiffness=2000, damping=0.5
            )
    return knots[side // 4, side // 2], sparse(fixed_steps(0.5, 500))


def slider_crank(mbs, step_count):
    """The spatial slider-crank of docs/accuracy.md, for 5 s."""
    pivot, pin, foot = 0.1 * Y + 0.12 * Z, 0.1 * Y + 0.2 * Z, 0.2 * X
    rod_x = (foot - pin) / np.linalg.norm(foot - pin)
    rod_y = (Z - 2 * Y) / math.sqrt(5)

    def body(mass, moments, centre, velocity, spin, axes=None):
        return mbs.CreateRigidBody(
            inertia=RigidBodyInertia(mass, np.diag(moments)),
            referencePosition=centre,
            referenceRotationMatrix=np.eye(3) if axes is None else np.transpose(axes),
            initialVelocity=velocity,
            initialAngularVelocity=spin,
            gravity=DOWN,
        )

    ground = mbs.CreateGround()
    crank = body(0.12, [1e-4, 1e-4, 1e-5], (pivot + pin) / 2, -0.24 * Y, 6 * X)
    rod_axes = [rod_x, rod_y, np.cross(rod_x, rod_y)]
    rod_motion = [0.12, -0.24, 0], [1.92, -0.96, 0.48]
    rod = body(0.5, [4e-4, 4e-3, 4e-3], (pin + foot) / 2, *rod_motion, rod_axes)
    slider = body(2, [1e-4] * 3, foot, 0.24 * X, 0 * X)
    mbs.CreateRevoluteJoint(bodyNumbers=[ground, crank], position=pivot, axis=X)
    mbs.CreateSphericalJoint(bodyNumbers=[crank, rod], position=pin)
    mbs.CreatePrismaticJoint(bodyNumbers=[ground, slider], position=foot, axis=X)
    mbs.CreateGenericJoint(
        bodyNumbers=[rod, slider],
        position=foot,
        rotationMatrixAxes=np.transpose([np.cross(rod_y, X), rod_y, X]),
        constrainedAxes=[1, 1, 1, 1, 0, 0],
    )
    return slider, fixed_steps(5, step_count, spectral_radius=0.9, newton_tolerance=1e-8)


def slider_crank_adaptive(mbs, digits):
    """Pivotry only, since Exudyn's explicit methods take no joints."""
    slider, settings = slider_crank(mbs, 50)
    settings.timeIntegration.solverType = exudyn.DynamicSolverType.DOPRI5
    settings.timeIntegration.relativeTolerance = 10.0**-digits
    return slider, settings


def shaken_mass(mbs, step_count, force):
    """1 kg on a spring and a damper, for 20 s."""
    mass = mbs.CreateMassPoint(physicsMass=1)
    mbs.CreateCartesianSpringDamper(
        bodyNumbers=[mbs.CreateGround(), mass], stiffness=[100, 100, 100], damping=[1, 1, 1]
    )
    mbs.CreateForce(bodyNumber=mass, loadVector=10 * X, loadVectorUserFunction=force)
    return mass, fixed_steps(20, step_count)


def python_load(mbs, step_count):
    sin = math.sin
    return shaken_mass(mbs, step_count, lambda _, t, stored: [stored[0] * sin(7 * t), 0, 0])


def expression_load(mbs, step_count):
    """Pivotry only."""
    return shaken_mass(mbs, step_count, ["loadX * sin(7 * t)", "0", "0"])


MODELS = (chain, net, slider_crank, slider_crank_adaptive, python_load, expression_load)


def main():
    builders = {build.__name__: build for build in MODELS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=builders)
    parser.add_argument("size", type=int)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--save", help="on Pivotry, write the model to this file afterwards")
    options = parser.parse_args()

    container = exudyn.SystemContainer()
    mbs = container.AddSystem()
    watched, settings = builders[options.name](mbs, options.size)
    settings.parallel.numberOfThreads = options.threads
    mbs.Assemble()
    began = time.perf_counter()
    mbs.SolveDynamic(settings, solverType=settings.timeIntegration.solverType)
    seconds = time.perf_counter() - began
    position = mbs.GetObjectOutputBody(watched, exudyn.OutputVariableType.Position)
    if options.save:
        mbs.Save(options.save)
    print(json.dumps({"seconds": seconds, "result": list(position)}))


if __name__ == "__main__":
    main()
