"""A table as data: which columns are variables, which labels the rows, and every cell's value."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress

from solver.errors import InputError
from solver.exact.table import Table
from solver.reading import cells as cell_text
from solver.reading import limits
from solver.reading.cells import Kind, Mark
from solver.reading.columns import Column, exact_table, values_of
from solver.reading.frames import Frame, gather, is_index, row_name, turned
from solver.reading.grids import Cell, Grid
from solver.reading.headers import text_of
from solver.reading.messages import listing, quote
from solver.reading.names import find, split_names
from solver.reading.notes import note, note_of_many
from solver.working.document import Step

_NEARLY_NUMBER = re.compile(r"[<>≤≥~≈]? ?[-+−]?[0-9]*[.,]?[0-9]+ ?[*†?]*|[-+]?[iI]nf|#[A-Z/0]+[!?]")


@dataclass(frozen=True)
class Layout:
    """The options that say how to read a table. None leaves it to the reader."""

    columns: Sequence[str] = ()
    variables_in: str | None = None
    drop_missing: bool = False
    header: str | None = None
    decimal: Mark | None = None
    variables: Sequence[str] = ()


@dataclass
class Data:
    table: Table
    variables: tuple[str, ...]
    labels: Sequence[str]
    decimals: bool
    notes: list[Step] = field(default_factory=list)


def read_data(grid: Grid, layout: Layout) -> Data:
    frame = gather(turned(grid) if layout.variables_in == "rows" else grid, layout.header)
    return _Reading(frame, layout, grid.delimiter).data()


class _Reading:
    def __init__(self, frame: Frame, layout: Layout, delimiter: str) -> None:
        self.frame, self.layout, self.delimiter = frame, layout, delimiter
        self.notes = frame.notes
        self.kinds: dict[int, list[Kind]] = {}

    def data(self) -> Data:
        columns, label = self.choose()
        labels = [text_of(cell) for cell in label] if label else []
        kept = self.complete_rows(columns, labels)
        mark = self.mark(columns)
        values = [values_of(self.numbers(column, kept, mark)) for column in columns]
        if kept is not None:
            labels = list(compress(labels or map(str, range(1, len(kept) + 1)), kept))
        table = exact_table(values)
        named = any(column.name for column in columns)
        names = tuple(c.name or f"x{j}" for j, c in enumerate(columns, 1)) if named else ()
        if len(values) > 2 and len(table) > 4:
            if list(values[0].cells) in (list(range(k, len(table) + k)) for k in (0, 1)):
                self.notes += [] if self.layout.columns else [note("counter", name=columns[0].name)]
        return Data(table, names, labels, any(column.decimals for column in values), self.notes)

    def kinds_of(self, column: Column) -> list[Kind]:
        if column.position not in self.kinds:
            self.kinds[column.position] = list(map(cell_text.kind, column))
        return self.kinds[column.position]

    def is_numeric(self, column: Column) -> bool:
        """A column that is half numbers is one of numbers with faults, which must be reported."""
        if column.is_plain:
            return True
        kinds = self.kinds_of(column)
        words = sum(
            kind == "text" and not _NEARLY_NUMBER.fullmatch(text_of(cell))
            for cell, kind in zip(column, kinds)
        )
        return kinds.count("number") >= max(1, words)

    def choose(self) -> tuple[list[Column], Column | None]:
        """The variables, and the column that labels the rows."""
        columns, header = self.frame.columns, self.frame.has_header
        if not self.layout.columns:
            plain = sum(
                column.is_plain and not is_index(column, True, header) for column in columns
            )
            limits.check_variables(plain, _TOO_WIDE)
        indexes = [c for c in columns if len(columns) > 1 and is_index(c, c is columns[0], header)]
        numeric = [c for c in columns if c not in indexes and self.is_numeric(c)]
        if not header and len(self.layout.variables) == len(numeric):
            for column, name in zip(numeric, self.layout.variables):
                column.name = name
        chosen = self.named(numeric) if self.layout.columns else numeric
        if not chosen:
            raise InputError("The table has no column of numbers.")
        limits.check_variables(len(chosen), _TOO_WIDE)
        repeated = Counter(column.name for column in chosen if column.name).most_common(1)
        if repeated and repeated[0][1] > 1:
            raise InputError(f"Two columns are named {quote(repeated[0][0])}. Rename one.")
        others = [c for c in columns if c not in chosen and c not in numeric]
        label = self.label(others, indexes)
        if label:
            self.notes.append(note("labels", name=label.name, position=columns.index(label) + 1))
        left = [self.title(column) for column in others if column is not label]
        self.notes += note_of_many("left-out", left)
        unchosen = [self.title(column) for column in numeric if column not in chosen]
        self.notes += note_of_many("not-chosen", unchosen)
        return chosen, label

    def label(self, others: list[Column], indexes: list[Column]) -> Column | None:
        """Names are better labels than numbers, but a column of categories is no label at all."""
        for column in sorted(others, key=lambda column: column.is_plain):
            cells = [text_of(cell) for cell in column]
            distinct = len(set(cells))
            leading = column is self.frame.columns[0] and 2 * distinct > len(cells)
            if column in indexes or leading or (distinct == len(cells) and all(cells)):
                return column
        return None

    def named(self, numeric: list[Column]) -> list[Column]:
        columns = self.frame.columns
        if not any(column.name for column in columns):
            columns = numeric
        names = [column.name for column in columns]
        wanted = split_names(self.layout.columns, names)
        chosen = [columns[find(name, names, len(names), "column", "columns")] for name in wanted]
        if len(set(map(id, chosen))) < len(chosen):
            raise InputError(f"A column is chosen twice in {listing(wanted)}.", "columns")
        return chosen

    def title(self, column: Column) -> str:
        return column.name or f"#{column.position + 1}"

    def place(self, column: Column, i: int) -> str:
        name = quote(column.name) if column.name else column.position + 1
        if self.layout.variables_in == "rows":
            return f"Row {name}, observation {i + 1}"
        return f"{row_name(i, self.frame.lines[i])}, column {name}"

    def complete_rows(self, columns: list[Column], labels: list[str]) -> list[bool] | None:
        """Which rows to keep, or None for all of them."""
        faults = (
            (i, column, cell)
            for column in columns
            if not column.is_plain
            for i, (cell, kind) in enumerate(zip(column, self.kinds_of(column)))
            if kind != "number"
        )
        kept = [True] * len(self.frame.lines)
        for i, column, cell in faults:
            if text_of(cell) in ("...", "..", "…", "⋮"):
                raise InputError(f'{self.place(column, i)}: "..." stands for rows left out.')
            if not self.layout.drop_missing:
                shown = text_of(cell) if isinstance(cell, str) else "?"
                cause = f"{quote(shown)} is not a number" if shown else "the cell is empty"
                raise InputError(
                    f"{self.place(column, i)}: {cause}. "
                    "Correct it, or leave out such rows with --drop-missing."
                )
            kept[i] = False
        if all(kept):
            return None
        if not any(kept):
            raise InputError("Every row has a missing value, so --drop-missing leaves none.")
        dropped = [(labels and labels[i]) or str(i + 1) for i, keep in enumerate(kept) if not keep]
        self.notes += note_of_many("dropped", dropped)
        return kept

    def mark(self, columns: list[Column]) -> Mark:
        def texts() -> Iterator[str]:
            return (cell for column in columns for cell in column if isinstance(cell, str))

        if self.layout.decimal:
            return self.layout.decimal
        if self.delimiter != ";" and not any(
            "," in cell for c in columns if not c.is_plain for cell in c if isinstance(cell, str)
        ):
            return "point"
        mark, example = cell_text.decimal_mark(texts(), self.delimiter)
        if example:
            reading = str(cell_text.cleaned(example, mark)[0])
            self.notes.append(note("commas", mark=mark, example=example, reading=reading))
        return mark

    def numbers(self, column: Column, kept: list[bool] | None, mark: Mark) -> list[Cell]:
        if column.is_plain and (mark == "point" or not self.delimiter):
            return list(column if kept is None else compress(column, kept))
        numbers: list[Cell] = []
        units: dict[str, int] = {}
        for i, cell in enumerate(column):
            if kept is None or kept[i]:
                try:
                    cell, unit = (
                        cell_text.cleaned(cell, mark) if isinstance(cell, str) else (cell, "")
                    )
                    if isinstance(cell, str) and (len(cell) > 80 or "e" in cell.lower()):
                        values_of([cell])
                except InputError as error:
                    raise InputError(f"{self.place(column, i)}: {error}") from None
                units.setdefault(unit, i)
                numbers.append(cell)
        if len(units) > 1:
            first, second = (quote(unit) if unit else "no unit" for unit in list(units)[:2])
            raise InputError(
                f"{self.place(column, list(units.values())[1])}: the cell has {second} where "
                f"those above have {first}. Write the whole column in one unit."
            )
        if unit := next(iter(units)):
            self.notes.append(note("unit", name=self.title(column), unit=unit))
        return numbers


_TOO_WIDE = " Choose some with --columns or, if each row is a variable, add --variables-in rows."
