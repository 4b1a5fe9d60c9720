"""Expressions that are recorded from Python's operators, and their translation for the engine."""

from pivotry._symbolic.graph import revision

__all__ = ["revision"]
