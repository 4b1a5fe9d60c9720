"""A class for each of the engine's item types, with the parameters of docs/reference.md."""

from pivotry._system.item_classes import native_class
from pivotry._system.kinds.registry import native_kinds

globals().update({name: native_class(kind) for name, kind in native_kinds().items()})
__all__ = list(native_kinds())
