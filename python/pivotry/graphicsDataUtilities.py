"""Tools for meshes and outlines, and the older names of what is now in `graphics`."""

import copy
from math import cos, pi, sin

import numpy as np

from pivotry import graphics
from pivotry._graphics.lines import GraphicsDataOrthoCubeLines, GraphicsDataRectangle
from pivotry._graphics.mesh_tools import (
    Compute6NodeTrigsNormals,
    ComputeTriangleArea,
    ComputeTriangleNormal,
    RefineMesh,
    ShrinkMeshNormalToSurface,
    SwitchTripletOrder,
)
from pivotry._graphics.outlines import (
    CirclePointsAndSegments,
    ComputeTriangularMesh,
    SegmentsFromPoints,
)

__all__ = [
    "AddEdgesAndSmoothenNormals",
    "CirclePointsAndSegments",
    "Compute6NodeTrigsNormals",
    "ComputeTriangleArea",
    "ComputeTriangleNormal",
    "ComputeTriangularMesh",
    "ExportGraphicsData2STL",
    "GraphicsData2PointsAndTrigs",
    "GraphicsDataArrow",
    "GraphicsDataBasis",
    "GraphicsDataCheckerBoard",
    "GraphicsDataCircle",
    "GraphicsDataCube",
    "GraphicsDataCylinder",
    "GraphicsDataFrame",
    "GraphicsDataFromPointsAndTrigs",
    "GraphicsDataFromSTLfile",
    "GraphicsDataFromSTLfileTxt",
    "GraphicsDataLine",
    "GraphicsDataOrthoCube",
    "GraphicsDataOrthoCubeLines",
    "GraphicsDataOrthoCubePoint",
    "GraphicsDataQuad",
    "GraphicsDataRectangle",
    "GraphicsDataRigidLink",
    "GraphicsDataSolidExtrusion",
    "GraphicsDataSolidOfRevolution",
    "GraphicsDataSphere",
    "GraphicsDataText",
    "MergeGraphicsDataTriangleList",
    "MoveGraphicsData",
    "RefineMesh",
    "SegmentsFromPoints",
    "ShrinkMeshNormalToSurface",
    "SwitchTripletOrder",
    "color4black",
    "color4blue",
    "color4brown",
    "color4cyan",
    "color4darkgrey",
    "color4darkgrey2",
    "color4default",
    "color4dodgerblue",
    "color4green",
    "color4grey",
    "color4lawngreen",
    "color4lightgreen",
    "color4lightgrey",
    "color4lightgrey2",
    "color4lightred",
    "color4list",
    "color4listSize",
    "color4magenta",
    "color4orange",
    "color4pink",
    "color4red",
    "color4springgreen",
    "color4steelblue",
    "color4violet",
    "color4white",
    "color4yellow",
    "copy",
    "cos",
    "np",
    "pi",
    "sin",
]

AddEdgesAndSmoothenNormals = graphics.AddEdgesAndSmoothenNormals
ExportGraphicsData2STL = graphics.ExportSTL
GraphicsData2PointsAndTrigs = graphics.ToPointsAndTrigs
GraphicsDataArrow = graphics.Arrow
GraphicsDataBasis = graphics.Basis
GraphicsDataCheckerBoard = graphics.CheckerBoard
GraphicsDataCircle = graphics.Circle
GraphicsDataCube = graphics.Cuboid
GraphicsDataCylinder = graphics.Cylinder
GraphicsDataFrame = graphics.Frame
GraphicsDataFromPointsAndTrigs = graphics.FromPointsAndTrigs
GraphicsDataFromSTLfile = graphics.FromSTLfile
GraphicsDataFromSTLfileTxt = graphics.FromSTLfileASCII
GraphicsDataLine = graphics.Lines
GraphicsDataOrthoCube = graphics.BrickXYZ
GraphicsDataOrthoCubePoint = graphics.Brick
GraphicsDataQuad = graphics.Quad
GraphicsDataRigidLink = graphics.RigidLink
GraphicsDataSolidExtrusion = graphics.SolidExtrusion
GraphicsDataSolidOfRevolution = graphics.SolidOfRevolution
GraphicsDataSphere = graphics.Sphere
GraphicsDataText = graphics.Text
MergeGraphicsDataTriangleList = graphics.MergeTriangleLists
MoveGraphicsData = graphics.Move

color4black = graphics.color.black
color4blue = graphics.color.blue
color4brown = graphics.color.brown
color4cyan = graphics.color.cyan
color4darkgrey = graphics.color.darkgrey
color4darkgrey2 = graphics.color.darkgrey2
color4default = graphics.color.default
color4dodgerblue = graphics.color.dodgerblue
color4green = graphics.color.green
color4grey = graphics.color.grey
color4lawngreen = graphics.color.lawngreen
color4lightgreen = graphics.color.lightgreen
color4lightgrey = graphics.color.lightgrey
color4lightgrey2 = graphics.color.lightgrey2
color4lightred = graphics.color.lightred
color4list = graphics.colorList
color4magenta = graphics.color.magenta
color4orange = graphics.color.orange
color4pink = graphics.color.pink
color4red = graphics.color.red
color4springgreen = graphics.color.springgreen
color4steelblue = graphics.color.steelblue
color4violet = graphics.color.violet
color4white = graphics.color.white
color4yellow = graphics.color.yellow
color4listSize = len(color4list)
