"""Keeps Matplotlib's windows alive while Python waits for ours."""

import contextlib
import sys


def serve_figures() -> bool:
    """Lets them draw and react. Returns whether there are any."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    if pyplot is None or helpers is None:
        return False
    for manager in helpers.Gcf.get_all_fig_managers():
        with contextlib.suppress(Exception):  # Its window may have just been closed.
            manager.canvas.flush_events()
    return bool(pyplot.get_fignums())
