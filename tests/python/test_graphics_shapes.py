"""How graphics data becomes the engine's shapes."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from pivotry import graphics
from pivotry._graphics.shapes import MOST_COLORS, MOST_SPHERES, shapes_of
from pivotry.errors import ArgumentError, ModelError, PivotryWarning

ORIGIN = [0, 0, 0]
RED = graphics.color.red
OF_BODY = graphics.color.default


def types_of(*data):
    return [name.removeprefix("Shape") for name, _ in shapes_of(data)]


def only_shape(data):
    ((_, parameters),) = shapes_of([data])
    return parameters


def rotation_of(angles):
    return Rotation.from_euler("XYZ", angles).as_matrix()


def corners_of(mesh):
    return np.reshape(mesh["points"], (-1, 3))[np.reshape(mesh["triangles"], (-1, 3))]


def test_plain_solids_keep_the_numbers_that_were_typed():
    brick = graphics.Brick([0.1, 0.2, 0.3], [0.7, 0.01, 3], RED)
    bar = graphics.Cylinder([0.1, 0, 0], [0, -0.6, 0], 0.03, OF_BODY)
    box = {"size": [0.7, 0.01, 3], "localPosition": [0.1, 0.2, 0.3], "localRotation": ORIGIN}
    assert shapes_of([brick, bar, graphics.Sphere([1, 2, 3], 0.2, OF_BODY)]) == [
        ("ShapeBox", {**box, "useBodyColor": False, "color": RED}),
        (
            "ShapeCylinder",
            {"radius": 0.03, "length": 0.6, "axis": "y", "localPosition": [0.1, -0.3, 0]},
        ),
        ("ShapeSphere", {"radius": 0.2, "localPosition": [1, 2, 3]}),
    ]


@pytest.mark.parametrize("angles", [(0.3, -1, 2.5), (0.4, math.pi / 2, 1), (3, -math.pi / 2, 0)])
def test_solids_survive_merging_and_moving(angles):
    rotation = rotation_of(angles)
    parts = graphics.Cylinder(ORIGIN, [3, 0, 4], 1), graphics.Brick([1, 0, 0], [1, 2, 3])
    moved = graphics.Transform(graphics.MergeTriangleLists(*parts), [0, 0, 7], rotation, scale=2)
    (_, bar), (_, box) = shapes_of([moved])
    assert (bar["radius"], bar["length"], box["size"]) == (2, 10, [2, 4, 6])
    assert_allclose(rotation_of(bar["localRotation"])[:, 2], rotation @ [0.6, 0, 0.8], atol=1e-9)
    assert_allclose(rotation_of(box["localRotation"]), rotation, atol=1e-9)
    assert_allclose(box["localPosition"], rotation @ [2, 0, 0] + [0, 0, 7], atol=1e-9)


def test_assemblies_fall_into_their_parts():
    link = graphics.RigidLink(ORIGIN, [1, 0, 0], axis0=[0, 0, 1])
    assert types_of(link) == ["Cylinder", "Cylinder", "Sphere"]
    assert types_of(graphics.Basis(labels="xyz")) == 3 * ["Cylinder"] + 3 * ["Mesh"]
    assert types_of(graphics.Brick(addEdges=True, addNormals=True)) == ["Box", "Lines"]
    assert types_of(graphics.Brick(addEdges=True, addFaces=False)) == ["Lines"]


def test_what_is_no_longer_that_solid_becomes_a_mesh():
    dented, opened = graphics.Brick(), graphics.Brick()
    dented["points"][0] *= 0.9
    opened["triangles"] = opened["triangles"][2:]
    sheared = graphics.Move(graphics.Brick(), ORIGIN, [[1, 0.1, 0], [0, 1, 0], [0, 0, 1]])
    squashed = [
        graphics.Move(part, ORIGIN, np.diag([1, 2, 1]))
        for part in (graphics.Cylinder(), graphics.Sphere())
    ]
    for data in [dented, opened, sheared, *squashed, graphics.Cylinder(nTiles=6)]:
        assert types_of(data) == ["Mesh"]


def test_a_mesh_shares_its_points_and_faces_outwards():
    prism = graphics.InvertTriangles(graphics.Cylinder(ORIGIN, [0, 0, 3], 1, nTiles=4))
    mesh = only_shape(prism)
    assert len(mesh["points"]) == 3 * (4 + 4 + 2)
    assert np.linalg.det(corners_of(mesh)).sum() / 6 == pytest.approx(6)


def test_sizes_of_zero_or_less_make_no_invalid_shape():
    assert types_of(graphics.Sphere(radius=0), graphics.Brick(size=ORIGIN)) == []
    assert types_of(graphics.Cylinder(radius=0), graphics.Circle(radius=0)) == []
    assert types_of(graphics.Arrow(ORIGIN, ORIGIN, 0), graphics.Lines([ORIGIN])) == []
    assert types_of(graphics.Brick(size=[1, 1, 0]), graphics.Cylinder(vAxis=ORIGIN)) == ["Mesh"]
    assert only_shape(graphics.Brick(size=[-1, 2, 3]))["size"] == [1, 2, 3]
    with pytest.warns(PivotryWarning, match="not finite"):
        assert types_of(graphics.Brick([math.nan, 0, 0])) == []


def test_a_checker_board_is_a_mesh_for_each_colour():
    board = graphics.CheckerBoard([0, -1, 0], [0, 1, 0], 4, nTiles=4, size2=2, nTiles2=2)
    (_, dark), (_, light) = shapes_of([board])
    assert (dark["color"], light["color"]) == ([0.7, 0.7, 0.7, 1], [0.85, 0.85, 0.85, 1])
    for mesh, parity in ((dark, 1), (light, 0)):
        x, y, z = corners_of(mesh).mean(axis=1).T
        assert len(x) == 8
        assert_allclose(y, -1)
        assert set((np.floor(x) + np.floor(z) + 1) % 2) == {parity}


def test_the_number_of_shapes_is_bounded():
    random = np.random.default_rng(1)
    points, triangles = random.random((3000, 3)), np.arange(3000).reshape(-1, 3)
    speckled = shapes_of(graphics.FromPointsAndTrigs(points, triangles, random.random((3000, 4))))
    assert 1 < len(speckled) <= MOST_COLORS
    assert sum(len(mesh["triangles"]) for _, mesh in speckled) == 3000
    assert types_of(graphics.Spheres(points[: MOST_SPHERES + 1], 0.01)) == ["Mesh"]


def test_materials_give_colour_and_opacity():
    def color_of(color):
        return only_shape(graphics.Brick(color=color)).get("color")

    assert color_of(graphics.material.default) is None
    assert color_of([1, 0, 0, graphics.material.indexChrome]) == RED
    assert 0 < color_of(graphics.material.glass)[3] < 0.5
    assert color_of([1.2, 0, 0, -1]) == RED


def test_lines_of_one_colour_are_one_shape():
    polyline = {"type": "Line", "data": [0, 0, 0, 1, 0, 0, 1, 1, 0]}
    pair = {"type": "Lines", "points": [0, 0, 2, 0, 0, 3]}
    segments = [0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 2, 0, 0, 3]
    assert shapes_of([polyline, pair, graphics.Text()]) == [("ShapeLines", {"segments": segments})]


def test_curves_are_followed():
    x, y, _ = np.reshape(only_shape(graphics.Circle([1, 0, 0], 2))["segments"], (-1, 3)).T
    assert_allclose(np.hypot(x - 1, y), 2, rtol=1e-6)
    parabola = graphics.Lines([(x, x * x, 0) for x in range(5)], shape="quadratic")
    x, y, _ = np.reshape(only_shape(parabola)["segments"], (-1, 3)).T
    assert len(set(x)) > 5
    assert_allclose(y, x * x)


def test_mistakes_are_named():
    with pytest.raises(ModelError, match="index 3, but there are 3 points"):
        shapes_of([graphics.FromPointsAndTrigs(np.eye(3), [[0, 1, 3]])])
    with pytest.raises(ModelError, match="'Polygon'"):
        shapes_of([{"type": "Polygon"}])
    with pytest.raises(ModelError, match="needs the key 'data'"):
        shapes_of([{"type": "Line"}])
    with pytest.raises(ArgumentError, match="dictionary"):
        shapes_of([3])
