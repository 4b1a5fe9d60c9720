"""The name of Exudyn's compiled module without range checks. It is the package itself too."""

from pivotry import *  # noqa: F403
