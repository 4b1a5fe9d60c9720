"""Spells names, numbers and calls as a person would write them."""

import json
import keyword
import math
import re
import unicodedata
from collections.abc import Container, Sequence

WIDTH = 100
INDENT = "    "


def identifier(text: str) -> str:
    """Such as `upper_arm` for "upper arm"."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", text))
    name = "".join(letter for letter in "_".join(words) if f"_{letter}".isidentifier())
    if not name.isidentifier() or name.startswith("__"):  # Such names are Python's own.
        name = f"item_{name}".rstrip("_")
    return f"{name}_" if keyword.iskeyword(name) else name


def free_name(wish: str, taken: Container[str]) -> str:
    name, count = wish, 1
    while name in taken:
        count += 1
        name = f"{wish}_{count}"
    return name


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if text.isprintable() else repr(text)


def number(value: float) -> str:
    """Reads back to the last bit."""
    return repr(value) if math.isfinite(value) else f'float("{value}")'


def bracketed(opening: str, parts: Sequence[str], closing: str, margin: int = 24) -> str:
    """On one line if that fits after `margin` other columns, and else in filled, indented lines."""
    line = f"{opening}{', '.join(parts)}{closing}"
    if not parts or (margin + len(line) <= WIDTH and "\n" not in line):
        return line
    lines = [""]
    for part in parts:
        is_block = "\n" in part or "\n" in lines[-1]
        if lines[-1] and (is_block or len(lines[-1]) + len(part) > WIDTH - 4 * len(INDENT)):
            lines.append("")
        lines[-1] += f" {part}," if lines[-1] else f"{part},"
    body = "\n".join(lines).replace("\n", "\n" + INDENT)
    return f"{opening}\n{INDENT}{body}\n{closing}"
