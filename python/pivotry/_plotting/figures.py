"""Opening, showing and saving figures, with or without a display."""

import io
from pathlib import Path
from typing import Any

from pivotry._tools.paths import write_whole
from pivotry._tools.workspace import UIWindowSuppressed


def pyplot() -> Any:
    """Matplotlib's pyplot, on a backend that works here."""
    import matplotlib.pyplot as plt

    if plt.get_fignums():
        return plt
    try:
        plt.switch_backend(plt.get_backend())
    except ImportError:
        # The configured backend needs a display or a toolkit that is missing.
        plt.switch_backend("agg")
    return plt


def literal(name: str) -> str:
    """Matplotlib reads a formula between dollars, and hides a label that begins with _."""
    escaped = name.replace("$", r"\$")
    return f" {escaped}" if name.startswith("_") else escaped


def save(figure: Any, file_name: str) -> None:
    """As `savefig`, but an earlier file stays unless the new one is complete."""
    ending = Path(file_name).suffix[1:]
    if not ending:
        ending = figure.canvas.get_default_filetype()
        file_name = f"{file_name.rstrip('.')}.{ending}"
    content = io.BytesIO()
    figure.savefig(content, format=ending)
    write_whole(file_name, content.getvalue())


def show(figure: Any) -> None:
    """Opens the figure's window if it can have one. It does not wait."""
    if figure.canvas.required_interactive_framework and not UIWindowSuppressed("Plots"):
        pyplot().show(block=False)
