"""The name of Exudyn's compiled module, whose contents are those of the package itself."""

from pivotry import *  # noqa: F403
