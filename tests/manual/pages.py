"""Reads the manual's pages: their fenced blocks, their prose and their headings."""

import re
import textwrap
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("tests/**/*.md")])

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    place: str  # FILE:LINE
    language: str
    text: str
    lead: str  # The paragraph that introduces it, on one line.


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks_of(page):
    text = page.read_text(encoding="utf-8")
    blocks = []
    end_of_last = 0
    for fence in FENCE.finditer(text):
        line = text.count("\n", 0, fence.start()) + 1
        paragraph = text[end_of_last : fence.start()].strip().split("\n\n")[-1]
        lead = " ".join(paragraph.split())
        blocks.append(Block(f"{name_of(page)}:{line}", fence[2], textwrap.dedent(fence[3]), lead))
        end_of_last = fence.end()
    return blocks


def prose_of(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def code_spans_of(page):
    return re.findall(r"`([^`]+)`", prose_of(page))


def links_of(page):
    """The targets of its links and pictures."""
    return re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`]+`", "", prose_of(page)))


def anchors_of(page):
    """As GitHub makes them of the headings. One that repeats gets a number."""
    seen = Counter()
    anchors = set()
    for heading in re.findall(r"^#+ (.+)$", prose_of(page), re.MULTILINE):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        anchors.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
        seen[anchor] += 1
    return anchors
