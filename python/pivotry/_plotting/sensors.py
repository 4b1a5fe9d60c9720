"""PlotSensor and its defaults."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from pivotry._arrays import Array, ArrayLike, is_given
from pivotry._plotting.figures import pyplot, save, show
from pivotry._plotting.sources import Table, load_table
from pivotry._tools.paths import OutputFilePath
from pivotry._tools.workspace import PlotLineCode
from pivotry.errors import ModelError

listMarkerStylesFilled = list("x+*.dDsXPv^<>ophH")
#: A space after a marker draws it hollow.
listMarkerStyles = [f"{marker} " for marker in listMarkerStylesFilled]


@dataclass
class _Style:
    xLabel: str = "time (s)"
    yLabel: str | None = None
    fontSize: float = 16
    colors: Any = field(default_factory=list)
    lineStyles: Any = field(default_factory=list)
    lineWidths: Any = field(default_factory=list)
    markerStyles: Any = field(default_factory=list)
    markerSizes: Any = field(default_factory=list)
    markerDensity: float | None = 0.08
    majorTicksX: int = 10
    majorTicksY: int = 10
    sizeInches: Any = field(default_factory=lambda: [6.4, 4.8])


_DEFAULTS = _Style()


def PlotSensorDefaults() -> _Style:
    """What PlotSensor takes for the arguments left out. Changes to it last."""
    return _DEFAULTS


def _as_list(value: Any) -> list[Any]:
    """A list as it is, and a single value or a table as a list of one."""
    if isinstance(value, list | tuple | range) or np.ndim(value) == 1:
        return list(value)
    return [value]


def _for_curve(values: Any, curve: int, name: str, default: Any) -> Any:
    """One curve's entry of an argument that has none, one for all, or one for each."""
    entries = _as_list(values)
    if len(entries) <= 1:
        return entries[0] if entries else default
    if curve >= len(entries):
        raise ModelError(f"PlotSensor has more curves than the {len(entries)} entries of {name}.")
    return entries[curve]


def _points(table: Table, x: int, y: int, offset: Any, factor: float) -> tuple[Array, Array]:
    if np.ndim(offset) == 0:
        return table.component(x), factor * (table.component(y) + offset)
    if np.shape(offset) != table.rows.shape:
        raise ModelError(f"An array of offsets must have its data's shape, {table.rows.shape}.")
    rows = table.rows.astype(float)
    rows[:, 1:] += np.asarray(offset)[:, 1:]
    shifted = replace(table, rows=rows)
    return shifted.component(x), factor * shifted.component(y)


def _line_style(style: _Style, curve: int, code: str, points: int) -> dict[str, Any]:
    keywords = {
        "color": _for_curve(style.colors, curve, "colors", code[0]),
        "linestyle": _for_curve(style.lineStyles, curve, "lineStyles", code[1:]),
        "linewidth": _for_curve(style.lineWidths, curve, "lineWidths", 1),
    }
    marker = _for_curve(style.markerStyles, curve, "markerStyles", "")
    if marker.strip():
        keywords["marker"] = marker.strip()
        keywords["markersize"] = _for_curve(style.markerSizes, curve, "markerSizes", 6)
        keywords["fillstyle"] = "none" if marker.endswith(" ") else "full"
        # An integer is a number of markers, and a float their distance relative to the diagonal.
        spacing = style.markerDensity or None
        keywords["markevery"] = max(points // spacing, 1) if isinstance(spacing, int) else spacing
    return keywords


def _axes(style: _Style, new_figure: bool, name: str, sub_plot: ArrayLike) -> Any:
    plt = pyplot()
    columns, rows, position = sub_plot if is_given(sub_plot) else (1, 1, 1)
    if new_figure or not plt.get_fignums():
        size = columns * style.sizeInches[0], rows * style.sizeInches[1]
        plt.figure(name or None, clear=True).set_size_inches(size)
    elif name:
        plt.figure(name)
    return plt.subplot(rows, columns, position) if is_given(sub_plot) else plt.gca()


def _scale_axis(
    axes: Any, name: str, ticks: int, limits: ArrayLike, options: dict[str, Any]
) -> None:
    from matplotlib.ticker import AutoMinorLocator, MaxNLocator

    axis = getattr(axes, f"{name}axis")
    if options.get(f"logScale{name.upper()}"):
        axes.set(**{f"{name}scale": "log"})
    elif axis.get_scale() == "linear":
        axis.set_major_locator(MaxNLocator(ticks))
        if options.get(f"minorTicks{name.upper()}on", options.get("minorTicksOn")):
            axis.set_minor_locator(AutoMinorLocator())
    if is_given(limits):
        axes.set(**{f"{name}lim": limits})


def _annotate(axes: Any, style: _Style, tables: list[Table], title: str, legend: Any) -> None:
    quantities = ", ".join(dict.fromkeys(table.quantity for table in tables if table.quantity))
    axes.set_xlabel(style.xLabel, fontsize=style.fontSize)
    axes.set_ylabel(quantities if style.yLabel is None else style.yLabel, fontsize=style.fontSize)
    if title:
        axes.set_title(title, fontsize=style.fontSize)
    axes.tick_params(labelsize=style.fontSize)
    axes.grid(True)
    if axes.get_legend_handles_labels()[0]:
        given = legend if isinstance(legend, dict) else {"loc": legend}
        axes.legend(**({"fontsize": style.fontSize} | given))


def PlotSensor(
    mbs: Any,
    sensorNumbers: Any = (),
    components: Any = 0,
    xLabel: str | None = None,
    yLabel: str | None = None,
    labels: Any = (),
    colorCodeOffset: int = 0,
    newFigure: bool = True,
    closeAll: bool = False,
    componentsX: Any = (),
    title: str = "",
    figureName: str = "",
    fontSize: float | None = None,
    colors: Any = None,
    lineStyles: Any = None,
    lineWidths: Any = None,
    markerStyles: Any = None,
    markerSizes: Any = None,
    markerDensity: float | None = None,
    rangeX: ArrayLike = (),
    rangeY: ArrayLike = (),
    majorTicksX: int | None = None,
    majorTicksY: int | None = None,
    offsets: Any = (),
    factors: Any = (),
    subPlot: ArrayLike = (),
    sizeInches: ArrayLike = None,
    fileName: str = "",
    useXYZcomponents: bool = True,
    legendArgs: Any = None,
    **kwargs: Any,
) -> list[Any]:
    """Draws factor * (component + offset) of sensors, files or arrays, against time by default.

    Arguments in the plural take one value for all curves, or one for each. `subPlot` is
    [columns, rows, position]. It also takes logScaleX/Y, minorTicksXon/Yon, fileCommentChar and
    fileDelimiterChar. Returns [pyplot, figure, axes, the last curve's lines] without waiting.
    """
    chosen = {k: v for k, v in locals().items() if k in vars(_DEFAULTS) and v is not None}
    style = replace(_DEFAULTS, **chosen)
    plt = pyplot()
    if closeAll:
        plt.close("all")
    file_format = kwargs.get("fileCommentChar", "#"), kwargs.get("fileDelimiterChar", ",")
    tables = [load_table(mbs, source, *file_format) for source in _as_list(sensorNumbers)]
    if not tables:
        return [plt, None, None, None]

    curves = []
    for i in range(max(len(tables), len(_as_list(components)))):
        table = _for_curve(tables, i, "sensorNumbers", None)
        component = _for_curve(components, i, "components", 0)
        x, y = _points(
            table,
            _for_curve(componentsX, i, "componentsX", -1),
            component,
            _for_curve(offsets, i, "offsets", 0),
            _for_curve(factors, i, "factors", 1),
        )
        look = _line_style(style, i, PlotLineCode(i + colorCodeOffset), len(x))
        look["label"] = _for_curve(labels, i, "labels", table.label(component, useXYZcomponents))
        curves.append((x, y, look))

    axes = _axes(style, newFigure, figureName, subPlot)
    lines = [axes.plot(x, y, **look) for x, y, look in curves]
    _scale_axis(axes, "x", style.majorTicksX, rangeX, kwargs)
    _scale_axis(axes, "y", style.majorTicksY, rangeY, kwargs)
    _annotate(axes, style, tables, title, legendArgs)
    # Laying out at drawing time costs nothing when nobody looks at the figure.
    axes.figure.set_layout_engine("tight")
    if fileName:
        save(axes.figure, OutputFilePath(fileName))
    show(axes.figure)
    return [plt, axes.figure, axes, lines[-1]]
