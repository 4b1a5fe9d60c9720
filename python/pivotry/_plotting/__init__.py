"""The Matplotlib figures behind `plot`."""
