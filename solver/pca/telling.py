"""Stating quantities: the givens at the top of a solution, and the answer at its foot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from solver.errors import InputError
from solver.exact.number import Number
from solver.exact.table import Table
from solver.pca.algebra.orthonormal import unit_line
from solver.pca.board import LARGEST_MATRIX, Board, present
from solver.pca.rule import key
from solver.pca.shares import share_forms
from solver.problem import QUANTITIES, Ask, Key, Symbolic, Typed
from solver.working.document import Block, Inline, Phrase, Step, phrase, step
from solver.working.lines import Claim, together
from solver.working.pen import Pen, closed_form, numeral
from solver.working.terms import Term, grid, point, polynomial, text, vector


def quantity(name: str, component: int | None = None) -> Phrase:
    """ "the eigenvalues", or "the eigenvalue of PC2"."""
    if component is None:
        return phrase("quantity.whole", name=name)
    return phrase("quantity.of_component", name=name, k=component)


def as_typed(pen: Pen, entry: Any) -> Term:
    if isinstance(entry, Symbolic):
        return entry.term
    if not isinstance(entry, Typed):
        return text("?")
    if entry.places is None:
        return closed_form(entry.value) or pen.decimal(entry.value)
    if entry.text.endswith("%"):
        return numeral(entry.value, max(entry.places - 2, 0), "%")
    return numeral(entry.value, max(entry.places, 0))


def _indices(b: Board, ask: Ask) -> list[tuple[str, int | None]]:
    """Each axis of the quantity, with the index that is asked for or None for all."""
    axes, at = QUANTITIES[ask.name].axes, (*ask.at, None, None)
    if ask.name == "reconstruction" and b.facts.setting.has_observation:
        return [("variable", at[0] if at[1] is None else at[1])]
    return list(zip(axes, at))


def asked(b: Board, ask: Ask) -> Phrase:
    """What one `ask` wants, in words."""
    indices = _indices(b, ask)
    i = dict(indices).get("observation")
    return phrase(
        "quantity.asked",
        name=ask.name,
        k=dict(indices).get("component"),
        row=None if i is None else b.row_name(i),
        variables=[b.variable(j) for axis, j in indices if axis == "variable" and j is not None],
    )


def item(label: Inline, **content: Any) -> Step:
    """A label with one of: a `value` in the sentence, `pairs` of them, or a displayed `block`."""
    return step(
        "item",
        **{"label": label, "value": None, "pairs": [], "block": None, "cut": None, **content},
    )


def _claim(name: Term | None, value: Term) -> Claim:
    return Claim((value,), ()) if name is None else Claim((name, value), ("=",))


def given(b: Board, name: str) -> Step:
    """One given quantity, repeated as it was read."""
    written, label = b.facts.stated.written, phrase("quantity.label", name=name)
    if QUANTITIES[name].per_component:
        parts = {k: written[Key(name, k)] for k in range(b.p) if Key(name, k) in written}
        if len(QUANTITIES[name].axes) == 1:
            return item(label, pairs=[_given_pair(b, name, k, x) for k, x in parts.items()])
        return _given_columns(b, name, label, parts)
    value: Any = written[Key(name)]
    if isinstance(value, Table):
        # The question shows its whole table, however little of it is asked about.
        whole = Board(b.problem, b.facts)
        whole.options, whole.letters = replace(b.options, ask=()), b.letters
        return step("question/table", **whole.values_table(name))
    if isinstance(value, tuple) and isinstance(value[0], tuple):
        return item(label, block=_given_rows(b, name, value))
    if name == "polynomial" and all(isinstance(x, Typed) for x in value):
        coefficients = [as_typed(b.pen, x) for x in value]
        return item(label, value=polynomial(coefficients, b.letters["eigenvalues"]))
    letter = None if name == "polynomial" else b.letters.get(name)
    return item(label, value=_claim(letter, _given_value(b.pen, name, value)))


def _given_value(pen: Pen, name: str, value: Any) -> Term:
    if isinstance(value, tuple):
        return point(as_typed(pen, x) for x in value)
    if name == "angle" and isinstance(value, Typed) and value.places is not None:
        return numeral(value.value, value.places, "°")
    return as_typed(pen, value)


def _given_pair(b: Board, name: str, k: int, x: Any) -> tuple[int | None, Claim | Term]:
    """λ₁ = 4 where the quantity has a letter, else the number and its component."""
    letter, value = b.letters.get(name), as_typed(b.pen, x)
    return (None, _claim(letter.at(None, k), value)) if letter else (k, value)


def _given_rows(b: Board, name: str, rows: Sequence[Sequence[Any]]) -> Block:
    cells = [[as_typed(b.pen, x) for x in row] for row in rows]
    is_square = QUANTITIES[name].axes[0] == "variable"
    if is_square and b.p <= LARGEST_MATRIX:
        return _claim(b.letters.get(name), grid(cells))
    columns: list[tuple[Inline, Sequence[Inline]]] = [
        (
            b.variable(j)
            if is_square or name == "data"
            else b.letters[f"{name}_entry"].at(None, j),
            x,
        )
        for j, x in enumerate(zip(*cells))
    ]
    return b.variable_table(columns) if is_square else b.row_table(range(len(cells)), columns)


def _given_columns(b: Board, name: str, label: Phrase, parts: Mapping[int, Any]) -> Step:
    """A vector, or a column of scores, for each component."""
    letter = b.letters.get(name)
    if name == "eigenvectors" and (directions := b.facts.stated.assumed.get("directions")):
        parts = {**parts, **{k: tuple(map(Typed, v)) for k, v in directions.items()}}
        letter, label = b.letters["axes"], phrase("quantity.directions")
    cells = {k: [as_typed(b.pen, x) for x in v] for k, v in parts.items()}
    if name == "eigenvectors" and letter and b.p <= 4:
        claims = [_claim(letter.at(None, k), vector(v)) for k, v in cells.items()]
        return item(label, block=together(claims))
    longest = max(map(len, cells.values()))
    columns: list[tuple[Inline, Sequence[Inline]]] = [
        (b.component(k), [*v, *[""] * (longest - len(v))]) for k, v in cells.items()
    ]
    table = b.row_table(range(longest), columns) if name == "scores" else b.variable_table(columns)
    return item(label, block=table)


def _forms(b: Board, name: str, x: Number) -> list[Term]:
    if name in ("proportions", "cumulative"):
        return share_forms(b.pen, x)
    pen = b.data_pen if name in ("means", "centered") else b.pen
    return [pen.degrees(x)] if name == "angle" else pen.result(x)


def answer(b: Board, ask: Ask, ks: Sequence[int]) -> Step:
    """What was found for one `ask`. `ks` are the components that it was found for."""
    name, at = ask.name, [i for axis, i in _indices(b, ask) if axis != "component"]
    label = (
        asked(b, ask) if any(i is not None for i in ask.at) else phrase("quantity.label", name=name)
    )
    values = {k: b.facts[key(name, k)] for k in ks}
    if name == "scores" and at[0] is not None and at[0] >= min(map(len, values.values())):
        raise InputError(f"The givens have no score for item {at[0] + 1}.", "ask")
    for i in at if None not in at else ():
        values = {k: x[i] for k, x in values.items()}
    if None not in at:
        return _numbers(b, name, label, values, named=not at)
    if QUANTITIES[name].per_component:
        return item(label, **_columns(b, name, values))
    if QUANTITIES[name].axes[0] == "variable" and (row := present(at)):
        return item(label, value=point(b.pen.column(values[0][row[0]])))
    return item(label, **_whole(b, name, values[0], at))


def _numbers(b: Board, name: str, label: Phrase, values: dict[int, Number], named: bool) -> Step:
    has_letter = named and name in b.letters
    lines = {
        k: b.pen.chain(b.symbol(name, k) if has_letter else None, *_forms(b, name, x))
        for k, x in values.items()
    }
    if len(lines) > 6:
        cells = [_forms(b, name, x)[-1] for x in values.values()]
        heading = phrase("quantity.singular", name=name)
        return item(label, block=b.component_table(values, [(heading, cells)]))
    if not QUANTITIES[name].per_component or (label.key == "quantity.asked" and len(lines) == 1):
        return item(label, value=next(iter(lines.values())))
    if has_letter:
        return item(label, block=together([*lines.values()]))
    return item(label, pairs=[*lines.items()])


def _columns(b: Board, name: str, values: dict[int, Sequence[Number]]) -> dict[str, Block | Phrase]:
    if name == "eigenvectors" and b.p <= 4:
        return {"block": together([unit_line(b, k) for k in values])}
    if name != "scores":
        return {"block": b.vector_table(name, [*values])}
    n = min(map(len, values.values()))
    rows = b.rows(n, name)
    columns: list[tuple[Inline, Sequence[Inline]]] = [
        (b.component(k), b.pen.decimal_column([column[i] for i in present(rows)]))
        for k, column in values.items()
    ]
    return {"block": b.row_table(rows, columns), "cut": b.cut(rows, n)}


def _whole(b: Board, name: str, value: Any, at: Sequence[int | None]) -> dict[str, Any]:
    if isinstance(value, Table):
        shown = b.values_table(name)
        return {"block": shown["table"], "cut": shown["cut"]}
    if name == "polynomial":
        return {
            "value": polynomial(
                [b.pen.wide.coefficient(c) for c in value], b.letters["eigenvalues"]
            )
        }
    if len(at) == 2:
        return {"block": b.square(name)}
    if name in b.letters:
        return {"block": b.vector_line(name, None)}
    return {"block": b.by_variable(name)}
