import pathlib

import pytest

from pivotry import RequireVersion
from pivotry import _console_output as output
from pivotry.errors import ModelError, NotSupportedError


@pytest.fixture(autouse=True)
def default_config():
    yield
    output.SetWriteToFile("", False)
    output.config.SetDictionary(output.config.GetDefaults())


def test_print_goes_where_it_is_told(tmp_path, capsys):
    output.config.outputDirectory = str(tmp_path)
    output.Print("a", 1, sep="-")
    output.SetWriteToFile("logs/out.txt")
    output.SetWriteToConsole(False)
    output.Print("b", end="!")
    assert output.config.printToFile
    assert capsys.readouterr().out == "a-1\n"
    assert (tmp_path / "logs/out.txt").read_text() == "b!"


def test_an_absolute_name_contradicts_an_output_directory(tmp_path):
    assert output.output_path("a/b.txt") == pathlib.Path("a/b.txt")
    assert output.output_path(tmp_path) == tmp_path
    output.config.outputDirectory = "results"
    with pytest.raises(ModelError, match="outputDirectory"):
        output.output_path(tmp_path)


def test_versions_are_compared_by_their_numbers():
    assert [int(part) for part in output.config.Version().split(".")][:2] == [1, 13]
    RequireVersion("1.9.200.dev1")
    with pytest.raises(NotSupportedError, match=r"1\.100"):
        RequireVersion("1.100.0")
