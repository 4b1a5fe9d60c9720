"""Builds and solves random mechanisms with whichever module `exudyn` is, and prints JSON.

mechanisms.py FIRST_SEED COUNT
"""

import json
import sys
import warnings

import exudyn as exu
import numpy as np
from exudyn import itemInterface as items
from exudyn.rigidBodyUtilities import InertiaCuboid, RotationMatrixZ, RotXYZ2RotationMatrix

Output = exu.OutputVariableType
NODE_TYPES = (
    exu.NodeType.RotationEulerParameters,
    exu.NodeType.RotationRxyz,
    exu.NodeType.RotationRotationVector,
)
END_TIME = 0.25
STEPS = 2500


class Mechanism:
    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.container = exu.SystemContainer()
        self.mbs = self.container.AddSystem()
        self.bodies = [self.mbs.CreateGround()]
        self.places = [np.zeros(3)]
        self.reactions = []  # Pairs of an object and an output variable.
        self.depth = np.array([1, 1, 1])

    def number(self, low, high):
        return float(self.random.uniform(low, high))

    def vector(self, size):
        return self.random.uniform(-size, size, 3) * self.depth

    def rotation(self):
        return RotXYZ2RotationMatrix(self.random.uniform(-0.6, 0.6, 3))

    def choose(self, options):
        return options[self.random.integers(len(options))]

    def any_two(self):
        return [self.bodies[i] for i in self.random.choice(len(self.bodies), 2, replace=False)]

    def grow(self):
        """The parent of a new body, the body's place, and the place of the joint between them."""
        parent = self.random.integers(len(self.bodies))
        self.places.append(self.places[parent] + self.vector(0.6))
        middle = (self.places[parent] + self.places[-1]) / 2 + self.vector(0.1)
        return self.bodies[parent], self.places[-1], middle

    def inertia(self):
        return InertiaCuboid(self.number(500, 2000), self.random.uniform(0.1, 0.3, 3))

    def add_line_springs(self):
        ends = {"localPosition0": self.vector(0.1), "localPosition1": self.vector(0.1)}
        law = {"stiffness": self.number(50, 500), "damping": self.number(0, 5)}
        spring = self.mbs.CreateSpringDamper(bodyNumbers=self.any_two(), **ends, **law)
        law = {"stiffness": abs(self.vector(50)), "damping": abs(self.vector(3))}
        cartesian = self.mbs.CreateCartesianSpringDamper(bodyNumbers=self.any_two(), **ends, **law)
        self.reactions += [(spring, Output.Force), (cartesian, Output.Force)]

    def add_force(self):
        frequency = self.number(5, 20)
        self.mbs.CreateForce(
            bodyNumber=self.choose(self.bodies[1:]),
            loadVector=self.vector(20),
            localPosition=self.vector(0.1),
            bodyFixed=bool(self.random.integers(2)),
            loadVectorUserFunction=lambda mbs, t, load: np.cos(frequency * t) * np.array(load),
        )

    def solve(self):
        settings = exu.SimulationSettings()
        timing = settings.timeIntegration
        timing.endTime, timing.numberOfSteps = END_TIME, STEPS
        timing.generalizedAlpha.spectralRadius = 0.6
        timing.newton.useModifiedNewton = True
        settings.solutionSettings.writeSolutionToFile = False
        mbs = self.mbs
        mbs.Assemble()
        mbs.SolveDynamic(settings)

        def of_bodies(variable):
            return np.hstack([mbs.GetObjectOutputBody(b, variable) for b in self.bodies[1:]])

        return {
            "coordinates": mbs.systemData.GetODE2Coordinates(),
            "positions": of_bodies(Output.Position),
            "velocities": np.hstack(
                [mbs.systemData.GetODE2Coordinates_t(), of_bodies(Output.Velocity)]
            ),
            "forces": np.hstack([mbs.GetObjectOutput(*reaction) for reaction in self.reactions]),
        }


class Spatial(Mechanism):
    def build(self):
        for _ in range(self.random.integers(2, 7)):
            parent, place, middle = self.grow()
            body = self.mbs.CreateRigidBody(
                inertia=self.inertia().Translated(self.vector(0.05)),
                referencePosition=place,
                referenceRotationMatrix=self.rotation(),
                nodeType=self.choose(NODE_TYPES),
                gravity=[0, -3, -9.81],
            )
            self.bodies.append(body)
            self.join([parent, body], middle)
        self.add_line_springs()
        self.add_force()
        self.mbs.CreateTorque(bodyNumber=self.bodies[-1], loadVector=self.vector(1), bodyFixed=True)
        self.close_loop()

    def join(self, bodies, position):
        mbs, axis = self.mbs, self.vector(1)
        where = {"bodyNumbers": bodies, "position": position}
        kind = self.choose(("revolute", "prismatic", "spherical", "generic", "bushing"))
        if kind == "spherical":
            self.reactions.append((mbs.CreateSphericalJoint(**where), Output.Force))
            return
        if kind == "revolute":
            joint = mbs.CreateRevoluteJoint(**where, axis=axis)
            mbs.CreateTorsionalSpringDamper(
                **where, axis=axis, stiffness=2, damping=0.1, offset=0.2
            )
        elif kind == "prismatic":
            joint = mbs.CreatePrismaticJoint(**where, axis=axis)
        elif kind == "generic":
            locked = [int(flag) for flag in self.random.random(6) < 0.6]
            joint = mbs.CreateGenericJoint(
                **where, constrainedAxes=locked, rotationMatrixAxes=self.rotation()
            )
        else:
            joint = mbs.CreateRigidBodySpringDamper(
                bodyNumbers=bodies,
                stiffness=np.diag(self.random.uniform(1, 2, 6) * np.repeat([100, 5], 3)),
                damping=np.diag(np.repeat([2, 0.05], 3)),
                rotationMatrixJoint=self.rotation(),
                useIntrinsicFormulation=bool(self.random.integers(2)),
            )
        self.reactions += [(joint, Output.ForceLocal), (joint, Output.TorqueLocal)]

    def close_loop(self):
        """Two rods and a point mass between them take no freedom away, so nothing can lock."""
        bodies = self.any_two()
        knot = self.mbs.CreateMassPoint(
            referencePosition=self.vector(1.5), mass=1, gravity=[0, 0, -9]
        )
        for body in bodies:
            rod = self.mbs.CreateDistanceConstraint(
                bodyNumbers=[body, knot], localPosition0=self.vector(0.1)
            )
            self.reactions.append((rod, Output.Force))


class Planar(Mechanism):
    def build(self):
        self.depth = np.array([1, 1, 0])
        for _ in range(self.random.integers(2, 7)):
            parent, place, middle = self.grow()
            body = self.mbs.CreateRigidBody(
                inertia=self.inertia(),
                referencePosition=place,
                referenceRotationMatrix=RotationMatrixZ(self.number(-3, 3)),
                create2D=True,
                gravity=[0, -9.81, 0],
            )
            self.bodies.append(body)
            self.join([parent, body], middle)
        self.add_line_springs()
        self.add_force()

    def join(self, bodies, position):
        mbs, markers, rotations = self.mbs, [], []
        for body in bodies:
            origin, rotation = (
                mbs.GetObjectOutputBody(
                    body, variable, configuration=exu.ConfigurationType.Reference
                )
                for variable in (Output.Position, Output.RotationMatrix)
            )
            rotations.append(rotation.reshape(3, 3))
            local = rotations[-1].T @ (position - origin)
            markers.append(
                mbs.AddMarker(items.MarkerBodyRigid(bodyNumber=body, localPosition=local))
            )
        if self.random.integers(2):
            joint = mbs.AddObject(items.RevoluteJoint2D(markerNumbers=markers))
            self.reactions.append((joint, Output.Force))
            return
        axis, normal, _ = RotationMatrixZ(self.number(-3, 3)).T
        slot = items.PrismaticJoint2D(
            markerNumbers=markers,
            axisMarker0=rotations[0].T @ axis,
            normalMarker1=rotations[1].T @ normal,
            constrainRotation=bool(self.random.integers(2)),
        )
        self.reactions.append((mbs.AddObject(slot), Output.ForceLocal))


class DriveTrain(Mechanism):
    """Masses and rotors with one coordinate each, joined by springs and gears."""

    def build(self):
        mbs = self.mbs
        markers = [self.coordinate_of(mbs.AddNode(items.NodePointGround()))]
        for _ in range(self.random.integers(2, 7)):
            node = mbs.AddNode(items.Node1D(referenceCoordinates=[self.number(-1, 1)]))
            make, size = self.choose((items.Mass1D, items.Rotor1D)), self.number(0.5, 2)
            self.bodies.append(mbs.AddObject(make("", size, node)))
            ends = [self.choose(markers), self.coordinate_of(node)]
            markers.append(ends[1])
            if self.random.random() < 0.3:
                link = items.CoordinateConstraint(markerNumbers=ends, factor1=self.number(0.5, 3))
            else:
                law = {"stiffness": self.number(50, 500), "damping": self.number(0, 5)}
                link = items.CoordinateSpringDamper(markerNumbers=ends, offset=0.1, **law)
            self.reactions.append((mbs.AddObject(link), Output.Force))
            mbs.AddLoad(items.LoadCoordinate(markerNumber=ends[1], load=self.number(-10, 10)))

    def coordinate_of(self, node):
        return self.mbs.AddMarker(items.MarkerNodeCoordinate(nodeNumber=node, coordinate=0))


FAMILIES = (Spatial, Spatial, Planar, Spatial, DriveTrain)


def main(first_seed, count):
    warnings.simplefilter("ignore")
    exu.config.printToConsole = False
    results = {}
    for seed in range(first_seed, first_seed + count):
        mechanism = FAMILIES[seed % len(FAMILIES)](seed)
        mechanism.build()
        solved = {key: values.tolist() for key, values in mechanism.solve().items()}
        results[f"{type(mechanism).__name__} {seed}"] = solved
    print(json.dumps(results))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
