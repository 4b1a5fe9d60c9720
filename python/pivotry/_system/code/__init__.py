"""Writes Python text: that of a model's functions, and whole scripts."""
