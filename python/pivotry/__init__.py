"""Pivotry."""
