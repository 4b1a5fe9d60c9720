"""Meshes from and to files."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from pivotry._graphics.colors import BLACK
from pivotry._graphics.data import Array, GraphicsData, points_of, triangle_list, triangles_of
from pivotry._graphics.editing import as_triangle_list
from pivotry._graphics.geometry import area_vectors, normalized, signed_volumes, vector
from pivotry._graphics.solids import flat_shaded
from pivotry._tools.paths import write_whole
from pivotry.errors import ModelError, NotSupportedError

_HEADER_SIZE = 84
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attributes", "<u2")])
_VERTEX = re.compile(rb"^\s*vertex\s+(\S+)\s+(\S+)\s+(\S+)", re.IGNORECASE | re.MULTILINE)


def FromSTLfile(
    fileName: str,
    color: Any = BLACK,
    verbose: bool = False,
    density: float = 0.0,
    scale: float = 1.0,
    Aoff: Any = (),
    pOff: Any = (),
    invertNormals: bool = True,
    invertTriangles: bool = True,
) -> Any:
    """The triangles of a binary or text STL file: scaled, turned by `Aoff`, and moved by `pOff`.

    With a `density` it returns [graphics, properties], which are 'minPos', 'maxPos', 'volume',
    'mass', 'COM', and the 'inertia' about that. A file that is inside out has a negative volume.
    """
    points = scale * _read_stl(Path(fileName))
    if len(Aoff) > 0:
        points = points @ vector(Aoff).T
    if len(pOff) > 0:
        points = points + vector(pOff)
    mesh = flat_shaded(points, np.arange(len(points)).reshape(-1, 3))
    triangles = mesh.triangles[:, [0, 2, 1]] if invertTriangles else mesh.triangles
    data = triangle_list(points, triangles, color, -mesh.normals if invertNormals else mesh.normals)

    properties = {"minPos": points.min(axis=0), "maxPos": points.max(axis=0)}
    if density != 0:
        properties |= _mass_properties(points.reshape(-1, 3, 3), density, fileName)
    if verbose:
        print(f"{fileName}: {len(triangles)} triangles")
        for name, value in properties.items():
            print(f"  {name} = {np.asarray(value).tolist()}")
    return [data, properties] if density != 0 else data


def FromSTLfileASCII(
    fileName: str,
    color: Any = BLACK,
    verbose: bool = False,
    invertNormals: bool = True,
    invertTriangles: bool = True,
) -> Any:
    """The triangles of an STL file, as they are."""
    return FromSTLfile(
        fileName, color, verbose, invertNormals=invertNormals, invertTriangles=invertTriangles
    )


def ExportSTL(
    graphicsData: GraphicsData,
    fileName: str,
    solidName: str = "ExudynSolid",
    invertNormals: bool = True,
    invertTriangles: bool = True,
) -> None:
    """Writes a triangle list as a text STL file."""
    data = as_triangle_list(graphicsData, "ExportSTL")
    points, triangles = points_of(data), triangles_of(data)
    normals = normalized(area_vectors(points, triangles)) * (-1 if invertNormals else 1)
    facets = points[triangles[:, [0, 2, 1]] if invertTriangles else triangles]
    lines = [f"solid {solidName}"]
    for normal, corners in zip(normals.tolist(), facets.tolist(), strict=True):
        lines += ["facet normal {} {} {}".format(*normal), "outer loop"]
        lines += ["vertex {} {} {}".format(*corner) for corner in corners]
        lines += ["endloop", "endfacet"]
    write_whole(fileName, "\n".join([*lines, f"endsolid {solidName}\n"]).encode())


def FromPyMeshlabFile(
    fileName: str,
    defaultColor: Any = (0.4, 0.4, 0.9, 1.0),
    invertNormals: bool = False,
    invertTriangles: bool = False,
    normalizeNormals: bool = True,
    useDefaultColor: bool = False,
    verbose: bool = False,
) -> Any:
    """Of the formats that MeshLab reads, only STL is supported."""
    if Path(fileName).suffix.lower() != ".stl":
        raise NotSupportedError(f"The format of the mesh {fileName}", "Convert it to STL.")
    return FromSTLfileASCII(fileName, defaultColor, verbose, invertNormals, invertTriangles)


def NGsolveMesh2PointsAndTrigs(
    mesh: Any = None,
    ngMesh: Any = None,
    meshOrder: int = 2,
    scale: float = 1,
    addNormals: bool = True,
    verbose: bool = False,
    triangles6: bool = False,
) -> Any:
    """Not supported."""
    raise NotSupportedError(
        "graphics.NGsolveMesh2PointsAndTrigs", "Export the mesh as STL, and use FromSTLfile."
    )


def _read_stl(path: Path) -> Array:
    """Three points for each triangle."""
    content = path.read_bytes()
    # A binary file may begin with "solid" too, so its length tells it from text.
    count = int.from_bytes(content[_HEADER_SIZE - 4 : _HEADER_SIZE], "little")
    if count > 0 and len(content) >= _HEADER_SIZE + count * _FACET.itemsize:
        facets = np.frombuffer(content, _FACET, count, _HEADER_SIZE)
        return facets["corners"].astype(float).reshape(-1, 3)
    damaged = ModelError(f"{path} is no STL file, or is empty or cut short. Export it again.")
    try:
        points = np.array([[float(word) for word in row] for row in _VERTEX.findall(content)])
    except ValueError:
        raise damaged from None
    if len(points) == 0 or len(points) % 3 != 0 or b"endsolid" not in content.lower():
        raise damaged
    return points


def _mass_properties(corners: Array, density: float, name: str) -> dict[str, Any]:
    """Sums the tetrahedra between the triangles and an apex. One nearby loses no digits."""
    apex = corners.mean(axis=(0, 1))
    corners = corners - apex
    volumes = signed_volumes(corners)
    volume = volumes.sum()
    if volume == 0:
        raise ModelError(f"{name} encloses no volume, so it has no mass. Leave out the density.")
    sums = corners.sum(axis=1)
    centre = volumes @ sums / (4 * volume)
    squares = np.einsum("t,tci,tcj->ij", volumes, corners, corners)
    spread = (squares + np.einsum("t,ti,tj->ij", volumes, sums, sums)) / 20
    spread -= volume * np.outer(centre, centre)
    inertia = density * (np.trace(spread) * np.eye(3) - spread)
    return {"volume": volume, "mass": density * volume, "COM": apex + centre, "inertia": inertia}
