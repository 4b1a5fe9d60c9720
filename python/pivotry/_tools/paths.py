"""Where output files go."""

import os
from pathlib import Path

import _pivotry
from pivotry._console_output import output_path


def OutputFilePath(fileName: str, callerInfo: str = "") -> str:
    """The file's path inside `config.outputDirectory`."""
    return str(output_path(fileName)) if fileName else ""


def CreateDirectoryForFile(fileName: str) -> str:
    """Makes the file's folder if there is none, and returns the name."""
    os.makedirs(os.path.dirname(fileName) or ".", exist_ok=True)
    return fileName


def write_whole(file_name: str | os.PathLike[str], content: bytes) -> None:
    """Makes the folder if need be. An earlier file stays unless the new one is complete."""
    _pivotry.write_file(Path(CreateDirectoryForFile(os.fspath(file_name))), content)
