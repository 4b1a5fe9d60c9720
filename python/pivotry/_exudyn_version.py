"""The release of Exudyn whose interface Pivotry follows."""

import re
import sys

from pivotry.errors import ModelError, NotSupportedError

EXUDYN_VERSION = "1.13.6"


def GetVersionString(addDetails: bool = False) -> str:
    """The version of Exudyn whose interface Pivotry follows."""
    if not addDetails:
        return EXUDYN_VERSION
    python = ".".join(map(str, sys.version_info[:3]))
    return f"{EXUDYN_VERSION}; Python{python}; Pivotry on {sys.platform} FLOAT64"


def RequireVersion(requiredVersionString: str) -> None:
    """Raises if the script needs a later Exudyn than the one whose interface is followed."""
    if _version_numbers(requiredVersionString) > _version_numbers(EXUDYN_VERSION):
        raise NotSupportedError(
            f"The interface of Exudyn {requiredVersionString}",
            f"It follows that of {EXUDYN_VERSION}.",
        )


def _version_numbers(version: str) -> tuple[int, ...]:
    match = re.match(r"\d+(\.\d+)*", version)
    if match is None:
        raise ModelError(f"'{version}' is not a version. Write one like '1.11.0'.")
    return tuple(int(number) for number in match.group().split("."))
