"""The manual's snippets run as they are written, and what its pages name exists.

Each page's fenced blocks run in order, in a scratch folder with copies of assets/ and include/.

| The block                               | Is                                                    |
|-----------------------------------------|-------------------------------------------------------|
| Follows "Save it as `FILE`:"            | Written to FILE, which a later block must name        |
| Follows "It prints:"                    | Compared with the output of the block before it       |
| sh                                      | Run by bash. `pivotry FILE` checks FILE, in place of  |
|                                         | opening a window                                      |
| python                                  | Run as a script of its own                            |
| pycon                                   | Run with `mbs` as the model that its paragraph names  |
| json                                    | Items. They are added to the model that its paragraph |
|                                         | names, or replace those of their names, and that runs |

A block must succeed, and give no warning unless the page shows it. `is_beyond_a_test` says which
blocks do not run. Any other kind of block fails the test.
"""

import json
import math
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from pages import (
    PAGES,
    ROOT,
    anchors_of,
    blocks_of,
    code_spans_of,
    links_of,
    name_of,
    prose_of,
)

PROGRAM = os.environ.get("PIVOTRY_PROGRAM", ROOT / "build/pivotry")
COMMANDS = ["run", "sweep", "render", "check", "modes", "convert", "reference"]

# These build the project, install packages, or belong to ROS.
OUTSIDE_TOOLS = {"./dev", "cmake", "cpack", "git", "sudo", "apt", "pip", "xacro"}

NUMBER = r"-?\d+\.?\d*(?:e[-+]?\d+)?"

each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def is_beyond_a_test(block):
    """It uses an outside tool, runs tests or benchmarks, is part of a build, or needs a cluster."""
    if block.language == "sh":
        words = set(re.sub("#.*", "", block.text).split()) - {"build/pivotry"}
        return any(word in OUTSIDE_TOOLS or word.startswith("build/") for word in words)
    return block.language in ("cmake", "cpp") or "from distributed import" in block.text


def shows(shown, printed):
    """Blanks do not count, `...` stands for any part of a line, and numbers agree to 0.1%."""
    pattern, numbers = "", []
    for number, other in re.findall(rf"({NUMBER})|(\.\.\.|\w+|\S)", shown):
        if number:
            numbers.append(float(number))
            pattern += rf"\s*((?>{NUMBER}))"
        else:
            pattern += ".*" if other == "..." else r"\s*" + re.escape(other)
    match = re.fullmatch(pattern + r"\s*", printed)
    return match is not None and all(
        math.isclose(float(found), number, rel_tol=1e-3, abs_tol=1e-9)
        for found, number in zip(match.groups(), numbers, strict=True)
    )


class Reader:
    """Follows one page, as a user would at a terminal."""

    def __init__(self, scratch):
        self.scratch = scratch
        self.folder = scratch / "project"
        for name in ("assets", "include"):
            shutil.copytree(ROOT / name, self.folder / name)

    def follow(self, block):
        """Returns all that it prints."""
        if name := file_to_save(block):
            (self.folder / name).write_text(block.text, encoding="utf-8")
            return ""
        match block.language:
            case "sh":
                return self.run_commands(block, block.text)
            case "python":
                return self.run_script(block, block.text)
            case "pycon":
                start = f"import pivotry\nmbs = pivotry.Load('{self.model_of(block)}')\n"
                lines = re.findall(r"^(?:>>>|\.\.\.) (.*)", block.text, re.MULTILINE)
                return self.run_script(block, start + "\n".join(lines))
            case "json":
                return self.run_items(block)
        pytest.fail(f"{block.place}: nothing checks this block. See the top of {__file__}")

    def run_commands(self, block, commands):
        script = f"""
            pivotry() {{
              case $1 in
                {" | ".join(COMMANDS)} | --help | --version) ;;
                *) set -- check "$@" ;;
              esac
              '{PROGRAM}' "$@"
            }}
            trap 'pwd > "{self.scratch}/folder"' EXIT
            {commands}"""
        result = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", script.replace("build/pivotry ", "pivotry ")],
            cwd=self.folder,
            env={key: value for key, value in os.environ.items() if "DISPLAY" not in key},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert result.returncode == 0, f"{block.place}:\n{result.stdout}"
        self.folder = Path((self.scratch / "folder").read_text().strip())
        return result.stdout

    def run_script(self, block, script):
        (self.folder / "snippet.py").write_text(script, encoding="utf-8")
        return self.run_commands(block, "pivotry run snippet.py --no-window")

    def run_items(self, block):
        path = self.model_of(block)
        model = json.loads(path.read_text(encoding="utf-8"))
        items = model["items"] + json.loads(f"[{block.text}]")
        model["items"] = list({item["name"]: item for item in items}.values())
        changed = path.with_name("snippet.pivotry")
        changed.write_text(json.dumps(model), encoding="utf-8")
        return self.run_commands(block, f"pivotry run '{changed}' --trust --end 1")

    def model_of(self, block):
        named = re.search(r"`(\S+\.pivotry)`", block.lead)
        assert named, f"{block.place}: its paragraph must name the model that it is for"
        return self.folder / named[1]


def file_to_save(block):
    named = re.search(r"Save (?:it|this) as `(\S+)`:$", block.lead)
    return named and named[1]


def is_output(block):
    return block.lead.endswith("prints:")


@each_page
def test_its_snippets_run_and_print_what_it_shows(page, tmp_path):
    blocks = [block for block in blocks_of(page) if not is_beyond_a_test(block)]
    reader = Reader(tmp_path) if blocks else None
    for index, block in enumerate(blocks):
        later = blocks[index + 1 :]
        # A block with no language is a diagram, which only the architecture has.
        if is_output(block) or (not block.language and page.stem == "architecture"):
            continue
        printed = reader.follow(block)
        if later and is_output(later[0]):
            assert shows(later[0].text, printed), f"{later[0].place}: it prints\n{printed}"
        else:
            assert not re.search("warning:", printed, re.IGNORECASE), f"{block.place}:\n{printed}"
        if name := file_to_save(block):
            assert any(Path(name).name in user.text for user in later), f"{block.place}: unused"


def test_output_is_compared_by_its_words_and_numbers():
    assert shows("at 1.5 s: ...\n[0. 2]", "at 1.5001 s: 3 steps\n[1e-17  2.]\n")
    assert not shows("at 1.5 s", "at 1.51 s")
    assert not shows("at 1.5 s", "at 1.5 ms")
    assert not shows("at ...", "at 1.5 s\nwarning")


@each_page
def test_its_links_and_pictures_lead_somewhere(page):
    broken = []
    for link in links_of(page):
        if "://" in link:
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert not broken


def test_every_page_and_picture_has_a_link_to_it():
    targets = {
        (page.parent / link.partition("#")[0]).resolve()
        for page in PAGES
        for link in links_of(page)
    }
    assert not {path.resolve() for path in ROOT.glob("docs/**/*.*")} - targets


@each_page
def test_the_files_and_the_dev_commands_that_it_names_exist(page):
    folders = (
        r"(?:\.ci|app|assets|cmake|docs|engine|include|python|render|shaders|tests|ui)/[\w./-]*"
    )
    saved = {file_to_save(block) for block in blocks_of(page)}
    paths = {span for span in code_spans_of(page) if re.fullmatch(folders, span)} - saved
    assert not [path for path in paths if not (ROOT / path).exists()]

    commands = re.findall(r"^  ([a-z-]+)\)", (ROOT / "dev").read_text(), re.MULTILINE)
    named = re.findall(r"\./dev ([a-z-]+)", page.read_text(encoding="utf-8"))
    assert not set(named) - {"help", *commands}


def test_the_settings_that_the_manual_names_exist():
    reference = prose_of(ROOT / "docs/reference.md").split("\n## Items\n")[0]
    settings = re.findall(r"^\| `([\w.]+)`", reference, re.MULTILINE)
    groups = "|".join({setting.split(".")[0] for setting in settings})
    named = {
        found[0]
        for page in PAGES
        for span in code_spans_of(page)
        if (found := re.match(rf"({groups})\.\w\w\w[\w.]*", span))
    }
    assert len(named) > 20
    assert not [name for name in named if not any(f"{s}.".startswith(f"{name}.") for s in settings)]


def test_the_manual_names_every_command_and_option_and_no_others():
    def help_of(*command):
        return subprocess.check_output([PROGRAM, *command, "--help"], encoding="utf-8")

    def options_in(text):
        return set(re.findall(r"(?<![\w-])--[a-z][\w-]+", text))

    assert re.findall(r"^  ([a-z]+)  ", help_of(), re.MULTILINE) == COMMANDS
    offered = options_in(help_of() + "".join(map(help_of, COMMANDS)))
    spans = [span for page in PAGES for span in code_spans_of(page)]
    named = options_in(" ".join(span for span in spans if span.startswith(("--", "pivotry "))))
    assert named == offered
    assert all(any(span.startswith(f"pivotry {name}") for span in spans) for name in COMMANDS)
