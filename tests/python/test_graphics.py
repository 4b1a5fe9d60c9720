"""The functions of pivotry.graphics, against closed forms."""

import math
import struct
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pivotry import graphics
from pivotry import graphicsDataUtilities as utilities
from pivotry.errors import ArgumentError, ModelError, NotSupportedError

PI = math.pi
ORIGIN = [0, 0, 0]
CYCLE = np.eye(3)[[1, 2, 0]]
WEDGE_POINTS = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]
WEDGE_TRIANGLES = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]


def corners_of(data):
    points, triangles = graphics.ToPointsAndTrigs(data)
    return np.array(points)[np.array(triangles)]


def volume_of(data):
    """Also checks that the surface is closed."""
    corners = corners_of(data)
    rounded = [list(map(tuple, triangle)) for triangle in corners.round(9).tolist()]
    sides = Counter((triangle[i - 1], triangle[i]) for triangle in rounded for i in range(3))
    assert all(sides[end, start] == count for (start, end), count in sides.items())
    return np.linalg.det(corners).sum() / 6


def cylinder(**options):
    return graphics.Cylinder([1, 2, 3], [0, 3, 4], 2, nTiles=128, **options)


def slotted_plate():
    """Points below the slot draw a plain Delaunay triangulation across it."""
    vertices = [(0, 0), (10, 0), (10, 1), (5, 1), (1, 1), (1, 1.1), (10, 1.1), (10, 1.2), (0, 1.2)]
    return graphics.SolidExtrusion(vertices, utilities.SegmentsFromPoints(vertices), 2, CYCLE)


def washer():
    rim, outer = utilities.CirclePointsAndSegments(radius=2, invert=True, nTiles=128)
    bore, inner = utilities.CirclePointsAndSegments(radius=1, pointIndexOffset=128, nTiles=128)
    return graphics.SolidExtrusion(rim + bore, outer + inner, 3)


SOLIDS = {
    "brick": (lambda: graphics.Brick([1, 2, 3], [1, 2, 3], addNormals=True), 6),
    "brick between corners": (lambda: graphics.BrickXYZ(-1, 0, 1, 1, 3, 5), 24),
    "ellipsoid": (lambda: graphics.Brick(size=[2, 4, 6], roundness=1, nTiles=48), 8 * PI),
    "sphere": (lambda: graphics.Sphere([1, 0, 0], 3, nTiles=48), 36 * PI),
    "cut shell": (
        lambda: graphics.Sphere(
            ORIGIN, 2, nTiles=48, majorAngleMin=0, majorAngleMax=PI / 6, innerRadius=1.5
        ),
        PI * (2**2 - 1.5**2),
    ),
    "cylinder": (cylinder, 20 * PI),
    "pipe": (lambda: cylinder(radiusInner=1), 15 * PI),
    "segment": (lambda: cylinder(angleRange=[1, 3]), 10 * (2 - math.sin(2))),
    "cake": (lambda: cylinder(angleRange=[1, 6], cutPlain=False), 50),
    "cone": (
        lambda: graphics.SolidOfRevolution(ORIGIN, [5, 0, 0], [[0, 0], [0, 1], [3, 0]], nTiles=128),
        PI,
    ),
    "torus": (lambda: graphics.Torus(ORIGIN, [1, 1, 0], 2, 1, [0] * 4, 96, 96), 4 * PI**2),
    "arrow": (lambda: graphics.Arrow(ORIGIN, [0, 9, 0], 1, headStretch=3, nTiles=128), 11 * PI),
    "slotted plate": (slotted_plate, 2 * (12 - 0.9)),
    "washer": (washer, 9 * PI),
    "linked cylinders": (
        lambda: graphics.LinkedCylinders(ORIGIN, [3, 0, 4], [0, 2, 0], 1, 1, 0.5, nTiles=128),
        2 * (10 + 0.75 * PI),
    ),
    "rack": (lambda: graphics.ToothedRack(1, 3, 2, 2, 1), 3 * PI * 2 * (1 + 2 / 2)),
}


@pytest.mark.parametrize("name", SOLIDS)
def test_a_solid_is_closed_and_has_its_volume(name):
    make, volume = SOLIDS[name]
    data = make()
    assert volume_of(data) == pytest.approx(volume, rel=3e-3)
    assert "normals" not in data or graphics.InconsistentTriangles(data) == 0


def test_a_tube_keeps_its_radius_about_its_points():
    tube = graphics.Tube([ORIGIN, [0, 0, 2], [2, 0, 4]], [[0, 0, 1], [1, 0, 1], [1, 0, 0]], 0.5)
    last = tube["points"][-16:] - [2, 0, 4]
    assert_allclose(np.linalg.norm(last, axis=1), 0.5)
    assert_allclose(last[:, 0], 0, atol=1e-15)
    assert graphics.InconsistentTriangles(tube) == 0


def test_a_gear_fills_about_its_pitch_circle():
    gear = SimpleNamespace(module=1, nTeeth=40, isInternalGear=False, angleTooth=PI / 40)
    gear.rootRadius, gear.pitchRadius, gear.outerRadius = 19, 20, 21
    gear.baseRadius = 20 * math.cos(math.radians(20))
    data = graphics.InvoluteGear(gear, 2, radius=5)
    assert volume_of(data) == pytest.approx(2 * PI * (20**2 - 5**2), rel=0.01)
    assert_allclose(graphics.BoundingBox(data), [[-21, -21, -1], [21, 21, 1]], rtol=1e-3)


def test_the_rings_of_a_bearing_leave_room_for_its_balls():
    rings = graphics.BallBearingRings(
        [0, 0, 1], 8, 5, 1, 3.25, 3, 3.5, 0.8, 0.2, 0, 0, 0.4, 0.4, 3.25, 3.25
    )
    for name in ("innerRingGraphics", "outerRingGraphics"):
        x, y, z = rings[name]["points"].T
        assert np.hypot(np.hypot(x, y) - 3.25, z).min() == pytest.approx(0.4)
        assert volume_of(rings[name]) > 0


def test_moving_leaves_the_original_and_takes_every_type_along():
    parts = [graphics.Brick(size=[2, 4, 6]), graphics.Sphere([5, 0, 0], 1)]
    parts += [graphics.Circle(radius=4), graphics.Lines([ORIGIN, [0, -7, 0]])]
    parts += [graphics.Text([0, 0, 8])]
    moved = [graphics.Transform(part, [1, 0, 0], CYCLE, scale=2) for part in parts]
    assert_allclose(graphics.BoundingBox(parts), [[-4, -7, -3], [6, 4, 8]])
    assert_allclose(graphics.BoundingBox(moved), [[-13, -6, -8], [9, 16, 12]])
    assert graphics.BoundingBox([]) == [None, None]


def test_merging_takes_flat_lists_written_by_hand():
    wedge = {
        "type": "TriangleList",
        "points": np.ravel(WEDGE_POINTS).tolist(),
        "triangles": np.ravel(WEDGE_TRIANGLES).tolist(),
    }
    both = graphics.MergeTriangleLists(wedge, graphics.Brick([9, 0, 0], [1, 1, 2], addEdges=True))
    assert volume_of(both) == pytest.approx(3)
    assert volume_of(graphics.InvertTriangles(both)) == pytest.approx(-3)
    assert both["points"][both["edges"], 0].min() == 8.5


def test_edges_are_found_where_faces_meet_sharply():
    assert len(graphics.AddEdgesAndSmoothenNormals(graphics.Brick())["edges"]) == 12
    assert len(graphics.AddEdgesAndSmoothenNormals(graphics.Cylinder(nTiles=20))["edges"]) == 40


@pytest.fixture(params=["text", "binary"])
def wedge_file(request, tmp_path):
    path = tmp_path / "wedge.stl"
    wedge = graphics.FromPointsAndTrigs(WEDGE_POINTS, WEDGE_TRIANGLES)
    if request.param == "text":
        graphics.ExportSTL(wedge, str(path), invertNormals=False, invertTriangles=False)
    else:
        facets = [struct.pack("<12fH", *ORIGIN, *each.ravel(), 0) for each in corners_of(wedge)]
        path.write_bytes(b"solid".ljust(80) + struct.pack("<I", 4) + b"".join(facets))
    return path


def test_an_stl_file_gives_its_mass_properties(wedge_file):
    """For edges a, b and c along the axes, Ixx = 3m(b² + c²)/80 and Ixy = mab/80."""
    data, body = graphics.FromSTLfile(wedge_file, density=10, scale=2, Aoff=CYCLE, pOff=[1, 0, 0])
    assert (body["volume"], body["mass"]) == pytest.approx((8, 80))
    assert_allclose(body["COM"], [2, 1.5, 0.5])
    assert_allclose(body["inertia"], [[120, 24, 8], [24, 60, 12], [8, 12, 156]])
    assert_allclose([body["minPos"], body["maxPos"]], [[1, 0, 0], [5, 6, 2]])
    assert volume_of(data) == pytest.approx(-8)


def test_an_stl_file_that_is_cut_short_is_refused(wedge_file):
    wedge_file.write_bytes(wedge_file.read_bytes()[:-40])
    with pytest.raises(ModelError, match=r"wedge\.stl .* cut short"):
        graphics.FromSTLfile(wedge_file)


def test_refining_shares_points_and_shrinking_moves_each_face():
    points, triangles = graphics.ToPointsAndTrigs(graphics.Brick(size=[2, 3, 4]))
    refined = utilities.RefineMesh(points, triangles)
    assert (len(refined[0]), len(refined[1])) == (8 + 18, 4 * 12)
    shrunk = graphics.FromPointsAndTrigs(*utilities.ShrinkMeshNormalToSurface(*refined, 0.5))
    assert volume_of(shrunk) == pytest.approx(1 * 2 * 3)


def test_normals_and_areas_of_triangles():
    assert utilities.ComputeTriangleArea(*WEDGE_POINTS[1:]) == pytest.approx(3.5)
    assert_allclose(utilities.ComputeTriangleNormal(*WEDGE_POINTS[1:]), np.array([6, 3, 2]) / 7)
    x, y = np.array([(0, 0), (1, 0), (0, 1), (0.5, 0.5), (0, 0.5), (0.5, 0)]).T
    normals = utilities.Compute6NodeTrigsNormals(np.column_stack([x, y, x * y]))
    assert_allclose(normals / normals[:, 2:], np.column_stack([-y, -x, np.ones(6)]), atol=1e-15)


def test_a_triangular_mesh_leaves_out_the_notch():
    vertices = np.array([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)])
    mesh = utilities.ComputeTriangularMesh(vertices, utilities.SegmentsFromPoints(vertices))
    corners = vertices[mesh.simplices]
    assert np.linalg.det(corners[:, 1:] - corners[:, :1]).sum() / 2 == pytest.approx(3)


def test_the_older_names_lead_to_the_same():
    assert utilities.GraphicsDataOrthoCubePoint is graphics.Brick
    assert utilities.color4list[2] == graphics.color.blue == [0, 0, 1, 1]
    assert graphics.material.chrome[3] == graphics.material.indexChrome == 1004


def test_mistakes_are_named():
    with pytest.raises(ModelError, match="8 points"):
        graphics.Cuboid(WEDGE_POINTS)
    with pytest.raises(ModelError, match="rows of 4"):
        graphics.Brick(color=[1, 0, 0])
    with pytest.raises(ArgumentError, match="TriangleList"):
        graphics.MergeTriangleLists(graphics.Brick(), graphics.Circle())
    with pytest.raises(NotSupportedError, match="STL"):
        graphics.FromPyMeshlabFile("robot.dae")
