"""Mass, centre of mass and inertia tensor of a body, and those of simple solids."""

from __future__ import annotations

import copy
from math import pi
from typing import Any

import numpy as np

from pivotry._arrays import Array, ArrayLike, shaped
from pivotry._rigid.homogeneous import HomogeneousTransformation, HTtranslate
from pivotry.errors import ArgumentError, ModelError

# A point mass is drawn as a ball of this density, and a rod as a bar this slender.
_POINT_DENSITY = 2000
_ROD_THICKNESS_PER_LENGTH = 0.01


def InertiaTensor2Inertia6D(inertiaTensor: ArrayLike) -> list[float]:
    """The list [Jxx, Jyy, Jzz, Jyz, Jxz, Jxy]."""
    j = shaped(inertiaTensor, (3, 3), "inertiaTensor")
    return [j[0, 0], j[1, 1], j[2, 2], j[1, 2], j[0, 2], j[0, 1]]


def Inertia6D2InertiaTensor(inertia6D: ArrayLike) -> Array:
    """The tensor of [Jxx, Jyy, Jzz, Jyz, Jxz, Jxy]."""
    xx, yy, zz, yz, xz, xy = shaped(inertia6D, (6,), "inertia6D")
    return np.array([[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]])


def _point_inertia(mass: float, position: Array) -> Array:
    return mass * (np.dot(position, position) * np.eye(3) - np.outer(position, position))


def _ball_volume(radius: float) -> float:
    return 4 / 3 * pi * radius**3


class RigidBodyInertia:
    """The mass, the centre of mass `com`, and the `inertiaTensor` about the reference point."""

    def __init__(
        self,
        mass: float = 0,
        inertiaTensor: ArrayLike = ((0, 0, 0), (0, 0, 0), (0, 0, 0)),
        com: ArrayLike = (0, 0, 0),
        inertiaTensorAtCOM: bool = False,
    ) -> None:
        self.mass = mass
        self.com = shaped(com, (3,), "com")
        self.inertiaTensor = shaped(inertiaTensor, (3, 3), "inertiaTensor")
        if inertiaTensorAtCOM:
            self.inertiaTensor += _point_inertia(mass, self.com)
        #: The kind of solid and its dimensions, for drawing.
        self.data: dict[str, Any] = {"type": "RigidBodyInertia"}

    def __add__(self, otherBodyInertia: RigidBodyInertia) -> RigidBodyInertia:
        """The two bodies as one. Both must be given in the same frame."""
        other = otherBodyInertia
        mass = self.mass + other.mass
        moment = self.mass * np.asarray(self.com) + other.mass * np.asarray(other.com)
        com = moment / mass if mass != 0 else np.zeros(3)
        return RigidBodyInertia(mass, np.add(self.inertiaTensor, other.inertiaTensor), com)

    def __repr__(self) -> str:
        return (
            f"mass = {self.mass}\nCOM = {self.com}\n"
            f"inertiaTensorAtOrigin = \n{self.inertiaTensor}\n"
            f"inertiaTensorAtCOM = \n{self.InertiaCOM()}"
        )

    def SetWithCOMinertia(self, mass: float, inertiaTensorCOM: ArrayLike, com: ArrayLike) -> None:
        """Replaces all three, from a tensor about the centre of mass."""
        new = RigidBodyInertia(mass, inertiaTensorCOM, com, inertiaTensorAtCOM=True)
        self.mass, self.inertiaTensor, self.com = new.mass, new.inertiaTensor, new.com

    def Mass(self) -> float:
        """The mass."""
        return self.mass

    def COM(self) -> Array:
        """The centre of mass, from the reference point."""
        return self.com

    def Inertia(self) -> Array:
        """The tensor about the reference point."""
        return self.inertiaTensor

    def InertiaCOM(self) -> Array:
        """The tensor about the centre of mass."""
        return self.inertiaTensor - _point_inertia(self.mass, self.com)

    def GetInertia6D(self) -> list[float]:
        """[Jxx, Jyy, Jzz, Jyz, Jxz, Jxy] about the reference point."""
        return InertiaTensor2Inertia6D(self.inertiaTensor)

    def Transformed(self, HT: ArrayLike) -> RigidBodyInertia:
        """The body after a rigid motion, about the same reference point as before."""
        motion = shaped(HT, (4, 4), "HT")
        rotation = motion[:3, :3]
        moved = RigidBodyInertia(
            self.mass,
            rotation @ self.InertiaCOM() @ rotation.T,
            rotation @ self.com + motion[:3, 3],
            inertiaTensorAtCOM=True,
        )
        moved.data = copy.deepcopy(self.data)
        moved.data["HT"] = motion @ self.data.get("HT", np.eye(4))
        return moved

    def Translated(self, vec: ArrayLike) -> RigidBodyInertia:
        """The body moved by `vec`, about the same reference point as before."""
        return self.Transformed(HTtranslate(vec))

    def Rotated(self, rot: ArrayLike) -> RigidBodyInertia:
        """The body turned about its reference point."""
        return self.Transformed(HomogeneousTransformation(rot, np.zeros(3)))

    def GetTypeName(self) -> str:
        """The name of the class that first made this inertia."""
        return self.data["type"]

    def GetSpecialData(self) -> dict[str, Any]:
        """The dimensions of the solid."""
        return self.data

    def GetGraphics(
        self, color: ArrayLike, nTiles: int | None = None, roundness: float | None = None
    ) -> dict[str, Any] | None:
        """Graphics of the solid, or None if its shape is unknown."""
        import pivotry.graphics as graphics

        shape = _centred_graphics(self.data, color, nTiles or 16, roundness or 0.0)
        if shape is None or ("HT" not in self.data and not np.any(self.com)):
            return shape
        return graphics.Move(shape, self.com, self.data.get("HT", np.eye(4))[:3, :3])


def _centred_graphics(
    data: dict[str, Any], color: ArrayLike, tiles: int, roundness: float
) -> dict[str, Any] | None:
    import pivotry.graphics as graphics

    match data["type"]:
        case "InertiaCuboid":
            return graphics.Brick(size=data["sideLengths"], color=color, roundness=roundness)
        case "InertiaRodX":
            thickness = _ROD_THICKNESS_PER_LENGTH * data["length"]
            size = [data["length"], thickness, thickness]
            return graphics.Brick(size=size, color=color, roundness=roundness)
        case "InertiaMassPoint":
            radius = (data["mass"] / _POINT_DENSITY / _ball_volume(1)) ** (1 / 3)
            return graphics.Sphere(radius=radius, color=color, nTiles=tiles)
        case "InertiaSphere" | "InertiaHollowSphere":
            return graphics.Sphere(radius=data["radius"], color=color, nTiles=tiles)
        case "InertiaCylinder":
            axis = data["length"] * np.eye(3)[data["axis"]]
            return graphics.Cylinder(
                pAxis=-axis / 2,
                vAxis=axis,
                radius=data["outerRadius"],
                radiusInner=data["innerRadius"] or None,
                color=color,
                nTiles=2 * tiles,
            )
    return None


class InertiaCuboid(RigidBodyInertia):
    """A solid box, about its centre."""

    def __init__(self, density: float, sideLengths: ArrayLike) -> None:
        x, y, z = shaped(sideLengths, (3,), "sideLengths").tolist()
        mass = density * x * y * z
        super().__init__(mass, mass / 12 * np.diag([y * y + z * z, x * x + z * z, x * x + y * y]))
        self.data = {"type": "InertiaCuboid", "density": density, "sideLengths": sideLengths}


class InertiaRodX(RigidBodyInertia):
    """A thin rod along x, about its centre."""

    def __init__(self, mass: float, length: float) -> None:
        super().__init__(mass, mass * length**2 / 12 * np.diag([0, 1, 1]))
        self.data = {"type": "InertiaRodX", "mass": mass, "length": length}


class InertiaMassPoint(RigidBodyInertia):
    """A point mass, to be translated and added to another inertia."""

    def __init__(self, mass: float) -> None:
        super().__init__(mass)
        self.data = {"type": "InertiaMassPoint", "mass": mass}


class InertiaSphere(RigidBodyInertia):
    """A solid ball of a given mass or density, about its centre."""

    def __init__(
        self, mass: float | None = None, radius: float | None = None, density: float | None = None
    ) -> None:
        if radius is None:
            raise ArgumentError("InertiaSphere needs a radius.")
        volume = _ball_volume(radius)
        if mass is None and density is not None:
            mass = density * volume
        elif mass is not None and density is None:
            density = mass / volume if volume != 0 else 0.0
        else:
            raise ArgumentError("InertiaSphere needs a mass or a density, and not both.")
        super().__init__(mass, 2 / 5 * mass * radius**2 * np.eye(3))
        self.data = {
            "type": "InertiaSphere",
            "mass": mass,
            "radius": radius,
            "density": density,
            "volume": volume,
        }


class InertiaHollowSphere(RigidBodyInertia):
    """A thin spherical shell, about its centre."""

    def __init__(self, mass: float, radius: float) -> None:
        super().__init__(mass, 2 / 3 * mass * radius**2 * np.eye(3))
        self.data = {"type": "InertiaHollowSphere", "mass": mass, "radius": radius}


class InertiaCylinder(RigidBodyInertia):
    """A cylinder or a tube along axis 0, 1 or 2, about its centre."""

    def __init__(
        self, density: float, length: float, outerRadius: float, axis: int, innerRadius: float = 0
    ) -> None:
        if axis not in (0, 1, 2):
            raise ModelError(f"The axis of InertiaCylinder must be 0, 1 or 2, but it is {axis!r}.")
        mass = density * length * pi * (outerRadius**2 - innerRadius**2)
        axial = mass * (outerRadius**2 + innerRadius**2) / 2
        moments = np.full(3, axial / 2 + mass * length**2 / 12)
        moments[axis] = axial
        super().__init__(mass, np.diag(moments))
        self.data = {
            "type": "InertiaCylinder",
            "density": density,
            "length": length,
            "axis": axis,
            "outerRadius": outerRadius,
            "innerRadius": innerRadius,
        }
