"""Matrices as R prints them, which wraps a wide one into blocks of columns."""

from __future__ import annotations

import re
from collections.abc import Sequence

from solver.errors import InputError
from solver.reading import limits
from solver.reading.grids import Grid, Row
from solver.reading.messages import quote

_INDEX = re.compile(r"\[,?[0-9]+,?\]")
_VALUE = re.compile(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|NA|NaN|-?Inf|\?-?")


def is_printed(text: str) -> bool:
    return bool(re.search(r"(?m)^ *\[1,\] |^ *\[,1\]", text[:2000]))


def unwrapped(text: str) -> Grid:
    limits.check_typed(text)
    names, labels, rows = blocks([line for line in text.splitlines() if not line.startswith(">")])
    header = [] if all(map(_INDEX.fullmatch, names)) else names
    if all(map(_INDEX.fullmatch, labels)):
        return Grid([Row(i, row) for i, row in enumerate(rows, 1)], " ", header)
    labeled = [Row(i, [label, *row]) for i, (label, row) in enumerate(zip(labels, rows), 1)]
    return Grid(labeled, " ", ["", *header] if header else [])


def blocks(lines: Sequence[str], blank: str = "") -> tuple[list[str], list[str], list[list[str]]]:
    """Column names, row names and cells. With `blank`, a gap under a heading stands for that."""
    names: list[str] = []
    labels: list[str] = []
    rows: list[list[str]] = []
    heads: list[re.Match[str]] = []
    at = count = 0
    for line in filter(str.strip, lines):
        words = list(re.finditer(r"\S+", line.replace("−", "-")))
        values = 0
        while values < len(words) and _VALUE.fullmatch(words[-1 - values][0]):
            values += 1
        if not values and not (blank and heads and line[0] != " "):
            heads, at, count = words, 0, count + 1
            names += [word[0] for word in words]
            continue
        values = min(values, len(heads)) if heads else values
        label, cells = words[: len(words) - values], words[len(words) - values :]
        name = " ".join(word[0] for word in label)
        if count <= 1:
            labels.append(name)
            rows.append([])
        elif at >= len(labels) or labels[at] != name:
            raise InputError(f"The row {quote(line)} does not continue a row of the block above.")
        rows[at] += _under(cells, heads, blank, line)
        at += 1
    if not rows or (names and any(len(row) != len(names) for row in rows)):
        raise InputError("R's output is incomplete: not every row has a number in every column.")
    return names, labels, rows


def _under(
    cells: list[re.Match[str]], heads: list[re.Match[str]], blank: str, line: str
) -> list[str]:
    if len(cells) == len(heads) or not heads:
        return [cell[0] for cell in cells]
    found = [blank] * len(heads)
    for cell in cells:
        columns = [
            j for j, h in enumerate(heads) if h.start() < cell.end() and cell.start() < h.end()
        ]
        if not blank or len(columns) != 1 or found[columns[0]] != blank:
            raise InputError(
                f"The row {quote(line)} has {len(cells)} numbers under {len(heads)} headings. "
                "Paste R's output with its spacing intact."
            )
        found[columns[0]] = cell[0]
    return found
