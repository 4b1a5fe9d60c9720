"""Opening and showing figures, with or without a display."""

from typing import Any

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


def show(figure: Any) -> None:
    """Opens the figure's window if it can have one. It does not wait."""
    if figure.canvas.required_interactive_framework and not UIWindowSuppressed("Plots"):
        pyplot().show(block=False)
