"""The looks of bodies, as GraphicsData dictionaries for their `graphicsData`.

In a model, boxes, spheres and cylinders become shapes whose sizes can be edited, and the rest
become meshes and lines. Text is accepted, but not drawn.
"""

from pivotry._graphics.assemblies import Arrow, Basis, Frame, RigidLink
from pivotry._graphics.bricks import Brick, BrickXYZ, CheckerBoard, Cuboid, Quad
from pivotry._graphics.colors import color, colorList, material
from pivotry._graphics.editing import (
    AddEdgesAndSmoothenNormals,
    BoundingBox,
    BoundingBoxSingle,
    FromPointsAndTrigs,
    InconsistentTriangles,
    InvertTriangles,
    MergeTriangleLists,
    Move,
    ToPointsAndTrigs,
    Transform,
    Triangles6ToTriangles,
)
from pivotry._graphics.extrusions import LinkedCylinders, SolidExtrusion
from pivotry._graphics.lines import Circle, Lines, Text
from pivotry._graphics.machine_parts import BallBearingRings, InvoluteGear, ToothedRack
from pivotry._graphics.mesh_files import (
    ExportSTL,
    FromPyMeshlabFile,
    FromSTLfile,
    FromSTLfileASCII,
    NGsolveMesh2PointsAndTrigs,
)
from pivotry._graphics.round_parts import Cylinder, SolidOfRevolution, Torus, Tube
from pivotry._graphics.spheres import Sphere, Spheres, SpheresToTriangleList

__all__ = [
    "AddEdgesAndSmoothenNormals",
    "Arrow",
    "BallBearingRings",
    "Basis",
    "BoundingBox",
    "BoundingBoxSingle",
    "Brick",
    "BrickXYZ",
    "CheckerBoard",
    "Circle",
    "Cuboid",
    "Cylinder",
    "ExportSTL",
    "Frame",
    "FromPointsAndTrigs",
    "FromPyMeshlabFile",
    "FromSTLfile",
    "FromSTLfileASCII",
    "InconsistentTriangles",
    "InvertTriangles",
    "InvoluteGear",
    "Lines",
    "LinkedCylinders",
    "MergeTriangleLists",
    "Move",
    "NGsolveMesh2PointsAndTrigs",
    "Quad",
    "RigidLink",
    "SolidExtrusion",
    "SolidOfRevolution",
    "Sphere",
    "Spheres",
    "SpheresToTriangleList",
    "Text",
    "ToPointsAndTrigs",
    "ToothedRack",
    "Torus",
    "Transform",
    "Triangles6ToTriangles",
    "Tube",
    "color",
    "colorList",
    "graphicsDataNormalsFactor",
    "graphicsDataSwitchTriangleOrder",
    "material",
]

# Scripts may set these. The studio lights both sides of a triangle, so they have no effect.
graphicsDataNormalsFactor = 1.0
graphicsDataSwitchTriangleOrder = False
