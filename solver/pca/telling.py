"""Stating quantities: the givens at the top of a solution, and the answer at its foot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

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


def asked(b: Board, ask: Ask) -> Phrase:
    """What one `ask` wants, in words."""
    at = dict(zip(QUANTITIES[ask.name].axes, ask.at))
    indices = [i for i, axis in zip(ask.at, QUANTITIES[ask.name].axes) if axis == "variable"]
    k, i = at.get("component"), at.get("observation")
    return phrase(
        "quantity.asked",
        name=ask.name,
        k=k,
        row=None if i is None else b.row_name(i),
        variables=[b.variable(j) for j in present(indices)],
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
    written, axes, pen = b.facts.stated.written, QUANTITIES[name].axes, b.pen
    label, letter = phrase("quantity.label", name=name), b.letters.get(name)
    if QUANTITIES[name].per_component:
        parts: dict[int, Any] = {
            k: written[Key(name, k)] for k in range(b.p) if Key(name, k) in written
        }
        return _given_components(b, name, label, parts)
    value: Any = written[Key(name)]
    if isinstance(value, Table):
        return step("question/table", **b.values_table(name))
    if name == "polynomial" and all(isinstance(x, Typed) for x in value):
        return item(
            label, value=polynomial([as_typed(pen, x) for x in value], b.letters["eigenvalues"])
        )
    if not isinstance(value, tuple):
        return item(
            label,
            value=_claim(
                letter,
                numeral(value.value, value.places or 0, "°")
                if name == "angle" and isinstance(value, Typed) and value.places is not None
                else as_typed(pen, value),
            ),
        )
    if not isinstance(value[0], tuple):
        return item(label, value=_claim(letter, point(as_typed(pen, x) for x in value)))
    cells = [[as_typed(pen, x) for x in row] for row in value]
    if axes[0] == "variable" and b.p <= LARGEST_MATRIX:
        return item(label, block=_claim(letter, grid(cells)))
    is_raw = axes[0] == "variable" or name == "data"
    columns: list[tuple[Inline, Sequence[Inline]]] = [
        (b.variable(j) if is_raw else b.letters[f"{name}_entry"].at(None, j), column)
        for j, column in enumerate(zip(*cells))
    ]
    table = (
        b.variable_table(columns)
        if axes[0] == "variable"
        else b.row_table(range(len(cells)), columns)
    )
    return item(label, block=table)


def _given_components(b: Board, name: str, label: Phrase, parts: dict[int, Any]) -> Step:
    pen, letter, axes = b.pen, b.letters.get(name), QUANTITIES[name].axes
    if len(axes) == 1:
        if letter:
            return item(
                label,
                pairs=[
                    (None, _claim(letter.at(None, k), as_typed(pen, x))) for k, x in parts.items()
                ],
            )
        return item(label, pairs=[(k, as_typed(pen, x)) for k, x in parts.items()])
    for k, v in (
        b.facts.stated.assumed.get("directions", {}).items() if name == "eigenvectors" else ()
    ):
        parts[k] = tuple(map(Typed, v))
        letter, label = b.letters["axes"], phrase("quantity.directions")
    cells = {k: [as_typed(pen, x) for x in v] for k, v in parts.items()}
    if name == "eigenvectors" and letter and b.p <= 4:
        return item(
            label, block=together([_claim(letter.at(None, k), vector(v)) for k, v in cells.items()])
        )
    longest = max(map(len, cells.values()))
    columns: list[tuple[Inline, Sequence[Inline]]] = [
        (b.component(k), [*v, *[""] * (longest - len(v))]) for k, v in cells.items()
    ]
    return item(
        label,
        block=b.row_table(range(longest), columns)
        if name == "scores"
        else b.variable_table(columns),
    )


def _forms(b: Board, name: str, x: Number) -> list[Term]:
    if name in ("proportions", "cumulative"):
        return share_forms(b.pen, x)
    pen = b.data_pen if name in ("means", "centered") else b.pen
    return [pen.degrees(x)] if name == "angle" else pen.result(x)


def answer(b: Board, ask: Ask, ks: Sequence[int]) -> Step:
    """What was found for one `ask`. `ks` are the components that it was found for."""
    name, axes = ask.name, QUANTITIES[ask.name].axes
    at = [i for i, axis in zip((*ask.at, None, None), axes) if axis != "component"]
    label = (
        asked(b, ask) if any(i is not None for i in ask.at) else phrase("quantity.label", name=name)
    )
    values = {k: b.facts[key(name, k)] for k in ks}
    if name == "reconstruction" and b.facts.setting.has_observation:
        at = at[:1] if at[1] is None else at[1:]
    for i in at if None not in at else ():
        values = {k: x[i] for k, x in values.items()}
    if None not in at:
        return _numbers(b, name, label, values, named=not at)
    if QUANTITIES[name].per_component:
        return item(label, **_columns(b, name, values))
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
