"""Named colours and materials, and what the special values in a colour mean."""

from types import SimpleNamespace

import numpy as np

from pivotry._graphics.data import Array

BLACK = (0.0, 0.0, 0.0, 1.0)

color = SimpleNamespace(
    red=[1.0, 0.0, 0.0, 1.0],
    green=[0.0, 1.0, 0.0, 1.0],
    blue=[0.0, 0.0, 1.0, 1.0],
    cyan=[0.0, 1.0, 1.0, 1.0],
    magenta=[1.0, 0.0, 1.0, 1.0],
    yellow=[1.0, 1.0, 0.0, 1.0],
    orange=[1.0, 0.5, 0.0, 1.0],
    pink=[1.0, 0.0, 0.5, 1.0],
    lawngreen=[0.5, 1.0, 0.0, 1.0],
    violet=[0.5, 0.0, 1.0, 1.0],
    springgreen=[0.0, 1.0, 0.5, 1.0],
    dodgerblue=[0.0, 0.5, 1.0, 1.0],
    lightred=[0.9, 0.4, 0.4, 1.0],
    lightgreen=[0.4, 0.9, 0.4, 1.0],
    steelblue=[0.4, 0.4, 0.9, 1.0],
    brown=[0.65, 0.2, 0.2, 1.0],
    black=[0.0, 0.0, 0.0, 1.0],
    darkgrey=[0.2, 0.2, 0.2, 1.0],
    darkgrey2=[0.35, 0.35, 0.35, 1.0],
    grey=[0.5, 0.5, 0.5, 1.0],
    lightgrey=[0.7, 0.7, 0.7, 1.0],
    lightgrey2=[0.85, 0.85, 0.85, 1.0],
    white=[1.0, 1.0, 1.0, 1.0],
    default=[-1.0, -1.0, -1.0, -1.0],
    defaultBody=[0.4, 0.4, 0.9, 1.0],
    defaultJoint=[0.6, 0.6, 0.8, 1.0],
    defaultFFRF=[0.0, 1.0, 0.0, 1.0],
)

colorList = [
    *(color.red, color.green, color.blue, color.cyan, color.magenta, color.yellow),
    *(color.orange, color.pink, color.lawngreen, color.violet, color.springgreen),
    *(color.dodgerblue, color.grey, color.darkgrey, color.lightgrey, color.brown),
]

# A colour names a material by holding its index in place of the opacity.
_FIRST_MATERIAL = 1000

# In the order of their indices: the colour, or -1 for the body's, and the opacity.
_MATERIAL_LOOKS = {
    "default": (-1.0, -1.0, -1.0, 1.0),
    "matt": (0.3, 0.7, 0.3, 1.0),
    "steel": (0.6, 0.6, 0.62, 1.0),
    "plastic": (0.9, 0.2, 0.2, 1.0),
    "chrome": (0.75, 0.75, 0.78, 1.0),
    "shiny": (0.9, 0.6, 0.2, 1.0),
    "transparent": (0.75, 0.75, 0.75, 0.3),
    "glass": (0.8, 0.85, 0.9, 0.2),
    "mirror": (0.8, 0.8, 0.8, 1.0),
    "emission": (0.9, 0.9, 0.7, 1.0),
}


def _materials() -> SimpleNamespace:
    materials = SimpleNamespace(indexBase=_FIRST_MATERIAL)
    for index, name in enumerate(_MATERIAL_LOOKS, _FIRST_MATERIAL):
        setattr(materials, name, [-1, -1, -1, index])
        setattr(materials, "index" + name.capitalize(), index)
    return materials


material = _materials()


def decoded(colors: Array) -> Array:
    """Rows of colours as plain RGBA from 0 to 1, or all -1 where they mean the body's colour."""
    result = np.array(colors, dtype=float)
    has_material = result[:, 3] >= _FIRST_MATERIAL
    if has_material.any():
        known = np.array(list(_MATERIAL_LOOKS.values()))
        indices = result[has_material, 3].astype(int) - _FIRST_MATERIAL
        looks = known[np.where(indices < len(known), indices, 0)]  # A script may add materials.
        own = result[has_material, :3]
        result[has_material, :3] = np.where(own[:, :1] == -1, looks[:, :3], own)
        result[has_material, 3] = looks[:, 3]
    is_default = result[:, 0] == -1
    result[result[:, 3] < 0, 3] = 1
    result = np.nan_to_num(result).clip(0, 1)
    result[is_default] = -1
    return result
