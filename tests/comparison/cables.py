"""Solves models with planar cables with whichever module `exudyn` is, and prints JSON."""

import functools
import json
import warnings

import exudyn as exu
import numpy as np
from exudyn import beams
from exudyn import itemInterface as items

Output = exu.OutputVariableType
GRAVITY = [0, -9.81, 0]
CLAMPED = [1, 1, 0, 1]
PINNED = [1, 1, 0, 0]
SOFT = {"massPerLength": 2, "bendingStiffness": 3, "axialStiffness": 4e3}


class Model:
    def __init__(self):
        self.container = exu.SystemContainer()
        self.mbs = self.container.AddSystem()
        self.nodes, self.elements = [], []

    def line(self, count, held, end=(1, 0, 0), **values):
        template = items.Cable2D(**SOFT | values)
        self.nodes, self.elements, *_ = beams.GenerateStraightLineANCFCable2D(
            self.mbs, [0, 0, 0], list(end), count, template, GRAVITY, held
        )

    def marker(self, kind, element, position):
        return self.mbs.AddMarker(kind(bodyNumber=self.elements[element], localPosition=position))

    def on_ground(self, position):
        ground = self.mbs.CreateGround()
        return self.mbs.AddMarker(items.MarkerBodyRigid(bodyNumber=ground, localPosition=position))

    def solve(self, end_time):
        """Statically, if there is no end time."""
        settings = exu.SimulationSettings()
        settings.solution.file.write = False
        self.mbs.Assemble()
        if end_time is None:
            settings.staticSolver.numberOfLoadSteps = 20
            settings.staticSolver.newton.relativeTolerance = 1e-10
            self.mbs.SolveStatic(settings)
        else:
            settings.timeIntegration.endTime = end_time
            settings.timeIntegration.numberOfSteps = round(end_time / 1e-4)
            settings.timeIntegration.newton.relativeTolerance = 1e-10
            self.mbs.SolveDynamic(settings)
        return {
            "coordinates": self.mbs.systemData.GetODE2Coordinates().tolist(),
            "positions": self.read(Output.Position, Output.Director1, Output.Rotation),
            "velocities": self.read(Output.Velocity, Output.AngularVelocity),
            "forces": self.read(Output.ForceLocal, Output.TorqueLocal),
        }

    def read(self, *outputs):
        read = self.mbs.GetObjectOutputBody
        values = [read(e, each, [0.03, 0.01, 0]) for e in self.elements for each in outputs]
        return np.hstack(values).tolist()


def cantilever(model, integration):
    model.line(8, CLAMPED, useReducedOrderIntegration=integration)
    tip = model.mbs.AddMarker(items.MarkerNodeRigid(nodeNumber=model.nodes[-1]))
    model.mbs.AddLoad(items.Torque(markerNumber=tip, loadVector=[0, 0, 4]))
    model.mbs.AddLoad(items.Force(markerNumber=tip, loadVector=[-1, 2, 0], bodyFixed=True))


def loads_within_elements(model):
    model.line(4, CLAMPED, referenceCurvature=0.8, referenceAxialStrain=0.02)
    off_axis = model.marker(items.MarkerBodyPosition, 3, [0.1, 0.05, 0])
    model.mbs.AddLoad(items.Force(markerNumber=off_axis, loadVector=[6, 3, 0]))
    frame = model.marker(items.MarkerBodyRigid, 1, [0.2, 0, 0])
    model.mbs.AddLoad(items.Torque(markerNumber=frame, loadVector=[0, 0, -2]))
    slope = model.mbs.AddMarker(items.MarkerNodeCoordinate(nodeNumber=model.nodes[2], coordinate=2))
    model.mbs.AddLoad(items.LoadCoordinate(markerNumber=slope, load=0.7))


def arc(model):
    template = items.Cable2D(**SOFT, strainIsRelativeToReference=0.9)
    model.nodes, model.elements, *_ = beams.GenerateCircularArcANCFCable2D(
        model.mbs, [0, 0, 0], 0.5, 0, 2, 6, template, GRAVITY, CLAMPED, [0] * 4, -1, -1, False
    )


def damped_pendulum(model):
    model.line(8, PINNED, bendingStiffness=0.05, bendingDamping=2e-3, axialDamping=3)


def rope(model):
    model.line(6, PINNED, (0.6, -0.8, 0), bendingStiffness=0, useReducedOrderIntegration=2)


def nonlinear_material(model):
    def force(mbs, t, item, x, strain, rate, rest, stiffness, damping, curvature, *others):
        return stiffness * (strain - rest) * (1 + 50 * strain**2 + x) + damping * rate + curvature

    def moment(mbs, t, item, x, curvature, rate, rest, stiffness, damping, strain, *others):
        return stiffness * np.arctan(curvature - rest) * (1 + t + strain) + damping * rate

    functions = {"axialForceUserFunction": force, "bendingMomentUserFunction": moment}
    model.line(3, CLAMPED, axialDamping=2, bendingDamping=0.01, **functions)


def with_body_and_spring(model):
    mbs = model.mbs
    model.line(5, [0] * 4, bendingDamping=0.02, axialDamping=1)
    root = model.marker(items.MarkerBodyRigid, 0, [0.05, 0, 0])
    ends = [model.on_ground([0.05, 0, 0]), root]
    mbs.AddObject(items.GenericJoint(markerNumbers=ends, constrainedAxes=[1, 1, 0, 0, 0, 1]))
    node = mbs.AddNode(items.Rigid2D(referenceCoordinates=[1.1, 0, 0]))
    body = mbs.AddObject(items.RigidBody2D(mass=0.5, inertia=0.01, nodeNumber=node))
    mbs.CreateForce(bodyNumber=body, loadVector=[0, -5, 0])
    pin = mbs.AddMarker(items.MarkerBodyPosition(bodyNumber=body, localPosition=[-0.1, 0, 0]))
    tip = mbs.AddMarker(items.MarkerNodePosition(nodeNumber=model.nodes[-1]))
    mbs.AddObject(items.RevoluteJoint2D(markerNumbers=[tip, pin]))
    ends = [
        model.on_ground([0.5, 0.5, 0]),
        model.marker(items.MarkerBodyPosition, 2, [0.1, 0.02, 0]),
    ]
    mbs.AddObject(
        items.SpringDamper(markerNumbers=ends, referenceLength=0.45, stiffness=80, damping=1)
    )


# Each with its end time.
MODELS = {
    **{f"cantilever {n}": (functools.partial(cantilever, integration=n), None) for n in range(3)},
    "loads within elements, at rest": (loads_within_elements, None),
    "arc": (arc, None),
    "damped pendulum": (damped_pendulum, 0.5),
    "rope": (rope, 0.2),
    "nonlinear material": (nonlinear_material, 0.1),
    "body and spring": (with_body_and_spring, 0.3),
}


def main():
    warnings.simplefilter("ignore")
    exu.config.printToConsole = False
    results = {}
    for name, (build, end_time) in MODELS.items():
        model = Model()
        build(model)
        results[name] = model.solve(end_time)
    print(json.dumps(results))


if __name__ == "__main__":
    main()
