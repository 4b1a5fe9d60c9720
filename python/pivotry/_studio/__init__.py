"""Runs scripts and console commands for the `pivotry` program, and shows them in its window."""
