"""Any text that holds numbers as an array: brackets, named lists, or a small table."""

from __future__ import annotations

import re
from dataclasses import replace

from solver.errors import InputError
from solver.reading import cells, limits
from solver.reading.arrays import Array, Node, matrix
from solver.reading.cells import Mark
from solver.reading.grammar import parse
from solver.reading.grids import Cell, Grid, split_table
from solver.reading.headers import filled, text_of
from solver.reading.messages import quote
from solver.reading.printed import aligned, is_printed, unwrapped
from solver.reading.scalars import PLAIN, plain_number
from solver.reading.tokens import tidy

_OPENING = re.compile(r"[-+±√0-9./* ]*(?:[(\[{$\\]|[a-zA-Z.]+\()")
_NAME = r"[^\W\d](?:[^\n=:,;≈()]|\([^\n=:,;()]{0,30}\)){0,60}?|\\[^\n=:,;]{1,40}?|\"[^\"\n]+\""
_NAMED = re.compile(rf"[ \t$]*({_NAME})[ \t]*(?:<-|:?=|:|≈)")
_BOUNDARY = re.compile(
    r"[(\[{]|[)\]}]|\\begin|\\end|[,;\n]|(?<=[0-9)\]]) +(?:and )?(?=[^\W\d]\w* ?=)"
)
_LETTERED_POINT = re.compile(r"\b([A-Z][0-9]*) ?(?=\([^()]*,)")


def is_table(text: str) -> bool:
    """Whether text has the layout of a table, as opposed to brackets or named lists."""
    text = text.strip()
    if "\n" not in text:
        return False
    first, last = text[: text.index("\n")][:200], text[text.rindex("\n") + 1 :][:1000]
    if is_printed(text) or text.startswith(("\\begin{tabular}", "sep=")):
        return True
    if _NAMED.match(first) and (_NAMED.match(last) or re.search(r"[)\]}]\W*$|;$", last)):
        return False
    return not (_OPENING.match(tidy(first)) and re.search(r"[)\]}$]", last))


def table_of(text: str) -> Grid:
    return unwrapped(text) if is_printed(text) else aligned(text) or split_table(text)


def read_text(text: str, decimal: Mark | None = None) -> Node:
    laid_out, text = text, text.strip()
    if PLAIN.fullmatch(text):
        return plain_number(text)
    limits.check_typed(text)
    if re.match(r"\[1\] ", text):
        return parse(" ".join(re.sub(r"(?m)^ *\[[0-9]+\]", "", text).split()))
    if is_table(text):
        return small_table(table_of(laid_out), decimal)
    if decimal == "comma":
        text = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", text)
    if "=" not in text and len(_LETTERED_POINT.findall(text)) > 1:
        points = parse(_LETTERED_POINT.sub("", text))
        names = _LETTERED_POINT.findall(text)
        if isinstance(points, Array) and len(points.items) == len(names):
            return replace(points, style="matrix", names=names)
    if text[:1] == "{" and text[-1:] == "}" and _NAMED.match(text[1:].lstrip()):
        text = text[1:-1].strip()
    if not _NAMED.match(text):
        return parse(text)
    parts = named_parts(text)
    return Array([read_text(value, decimal) for value in parts.values()], names=list(parts))


def named_parts(text: str) -> dict[str, str]:
    """The values in "x = 4, 8, 13; y = 11, 4, 5", by name."""
    limits.check_typed(text)
    first = _NAMED.match(text)
    if first is None:
        return {}
    heads, depth = [(0, first)], 0
    for boundary in _BOUNDARY.finditer(text, first.end()):
        if boundary.start() < heads[-1][1].end():
            continue
        mark = boundary[0]
        depth += (mark in ("(", "[", "{", "\\begin")) - (mark in (")", "]", "}", "\\end"))
        head = None if depth or mark[0] not in ",;\n " else _NAMED.match(text, boundary.end())
        if head:
            heads.append((boundary.start(), head))
    parts: dict[str, str] = {}
    for (_, head), end in zip(heads, [*(start for start, _ in heads[1:]), len(text)]):
        name, value = head[1].strip('"'), text[head.end() : end].strip().rstrip(",;$")
        if name in parts:
            raise InputError(f"{quote(name)} is given twice. Give each a name of its own.")
        if _NAMED.match(value):
            raise InputError(f"{quote(name)} has more than one = sign. Give just its value.")
        parts[name] = value
    return parts


def small_table(grid: Grid, decimal: Mark | None = None) -> Array:
    """A matrix, or its triangle, laid out as a table, perhaps with names along the top and side."""
    rows: list[list[Cell]] = []
    for row in grid.rows:
        if filled(row.cells):
            rows.append(list(row.cells))
            limits.check_rows(len(rows))
            limits.check_columns(len(row.cells))
    header = list(grid.header or ())
    while grid.header is None and len(rows) > 1 and _is_heading(rows[0], rows[1:]):
        header = [text_of(cell) for cell in rows.pop(0)]
    while rows and not any(filled(row[:1]) for row in rows):
        rows, header = [row[1:] for row in rows], header[1:] if header[:1] == [""] else header
    labels: list[str] = []
    indexed = header[:1] == [""] and any(len(filled(row)) > len(filled(header)) for row in rows)
    if rows and (indexed or all(_is_label(row[0], header) for row in rows)):
        labels, rows = [text_of(row[0]) for row in rows], [row[1:] for row in rows]
    # An empty cell is a gap in a triangle only at either end of its row.
    rows = [_trimmed(row) for row in rows]
    width = max(map(len, rows), default=0)
    header = list(map(text_of, _trimmed(list(header))))
    if len(header) == width + 1 and not labels and all(len(row) == width for row in rows):
        raise InputError(f"There are {len(header)} names for {width} columns of numbers.")
    if (
        header
        and len(header) == width - 1
        and all(text_of(row[0]).isdigit() for row in rows if row)
    ):
        labels, rows, width = (
            [text_of(row[0]) for row in rows],
            [row[1:] for row in rows],
            width - 1,
        )
    texts = [cell for row in rows for cell in row if isinstance(cell, str)]
    mark = (
        decimal
        or cells.decimal_mark(filter(lambda x: "," in x or "." in x, texts), grid.delimiter)[0]
    )
    nodes = [[_cell(cell, mark, i, j) for j, cell in enumerate(row)] for i, row in enumerate(rows)]
    header = header if all(header) else []
    return matrix(nodes, labels, header[-width:] if len(header) >= width else ())


def _is_heading(row: list[Cell], below: list[list[Cell]]) -> bool:
    texts = [text_of(cell) for cell in filled(row)]
    if any(cells.kind(text) == "number" for text in texts) or "?" in texts:
        return not filled(row[:1]) and len(below) == len(texts) == len(below[-1]) - 1
    # A row of letters is a row of a symbolic matrix if the rest is too short without it.
    return not (
        all(map(_is_symbolic, texts))
        and len(below) + 1 == len(filled(below[-1]))
        and any(cells.kind(cell) == "text" for rest in below for cell in rest[1:])
    )


def _is_symbolic(text: str) -> bool:
    try:
        parse(text, single=True)
    except InputError:
        return False
    return True


def _is_label(cell: Cell, header: list[str]) -> bool:
    text = text_of(cell)
    if text and text in header:
        return True
    return cells.kind(cell) == "text" and (bool(header) or not _is_symbolic(text))


def _trimmed(row: list[Cell]) -> list[Cell]:
    held = [j for j, cell in enumerate(row) if filled([cell]) and cell not in ("-", ".")]
    return row[held[0] : held[-1] + 1] if held else []


def _cell(cell: Cell, mark: Mark, i: int, j: int) -> Node:
    if not isinstance(cell, str):
        return cell
    try:
        if not cell.strip():
            raise InputError("the cell is empty. Write ? for an unknown entry.")
        if cells.kind(cell) != "number":
            return parse(cell, single=True)
        number = cells.cleaned(cell, mark)[0]
        return plain_number(number) if isinstance(number, str) else number
    except InputError as error:
        raise InputError(f"Row {i + 1}, column {j + 1}: {error}") from None
