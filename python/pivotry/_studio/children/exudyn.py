"""Installs the alias in a spawned child, which inherits `sys.path` but not `sys.meta_path`."""

import sys

import pivotry
from pivotry._studio import alias

alias.install()
sys.modules[__name__] = pivotry
