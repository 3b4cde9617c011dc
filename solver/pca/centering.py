"""Means and centered data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from solver.exact import linear
from solver.exact.linear import Vector
from solver.exact.number import Number
from solver.exact.table import Table
from solver.pca.board import Board, present
from solver.pca.facts import Facts
from solver.pca.rule import Stuck, rule
from solver.working.document import Inline, Step, phrase, step
from solver.working.lines import Chain, together
from solver.working.pen import Pen
from solver.working.terms import Term, over, plain_sum, signed_sum, term

LONGEST_SUM = {"brief": 0, "standard": 12, "full": 30}
"""The most terms that are written out."""


@rule("divisor", "n", "covariance")
def chosen_divisor(f: Facts, k: int) -> Number:
    divisor = f.number("n") - (f.options.divisor == "n-1")
    if divisor < 1:
        raise Stuck("one_observation")
    return divisor


@rule("means", "data", "center")
def means(f: Facts, k: int) -> Vector:
    data = f.table("data")
    return linear.scale(data.sums, Number(1, len(data)))


@means.explained
def explain_means(b: Board, ks: Sequence[int]) -> Step:
    data, pen = b.facts.table("data"), b.data_pen
    if len(b.variables) <= 6:
        return step("center/means", n=len(data), work=together([_mean(b, j) for j in b.variables]))
    sums = [data.sums[j] for j in b.variables]
    values = [b.facts.vector("means")[j] for j in b.variables]
    columns = [
        (phrase("table.sum"), replace(pen, slack=12).column(sums)),
        (phrase("table.mean"), pen.column(values)),
    ]
    return step("center/means", n=len(data), work=b.variable_table(columns, b.variables))


def _mean(b: Board, j: int) -> Chain:
    data, name = b.facts.table("data"), b.entry("means", j)
    n, written_out = term(len(data)), len(data) <= LONGEST_SUM[b.options.detail]

    def work(pen: Pen) -> list[Term]:
        write = pen.wide.operand
        quotient = [over(write(data.sums[j]), n)] if data.sums[j] or not written_out else []
        if not written_out:
            return quotient
        return [over(plain_sum([write(row[j]) for row in data]), n), *quotient]

    return b.data_pen.line(name, work, name.number)


@rule("centered", "data means", "center")
def centered(f: Facts, k: int) -> Table:
    return f.table("data").minus(f.vector("means"))


@centered.explained
def explain_centered(b: Board, ks: Sequence[int]) -> Step:
    table, center = b.facts.table("centered"), b.facts.vector("means")
    if not any(center[j] for j in b.variables):
        return step("center/already", count=len(b.variables), is_stated=not b.found_by(means))
    rows, variables = b.rows(len(table), "centered"), b.leading_variables()
    return step(
        "center/subtract",
        table=b.row_table(rows, [_centered_column(b, j, present(rows)) for j in variables]),
        cut=b.cut(rows, len(table), variables),
    )


def _centered_column(b: Board, j: int, rows: list[int]) -> tuple[Inline, Sequence[Inline]]:
    pen, data, table = b.data_pen, b.facts.table("data"), b.facts.table("centered")
    mean, z = b.facts.vector("means")[j], b.letters["centered_entry"]
    cells = pen.column([table[i][j] for i in rows])
    if b.p > 3 or not pen.is_short(mean, *(data[i][j] for i in rows)):
        return z.at(None, j), cells
    x = b.letters["data_entry"].at(None, j)
    formula = signed_sum([x, pen.number(-mean)]) if mean else x
    heading = pen.chain(z.at(formula.value, j), formula)
    if not mean or not (b.full or len(rows) == 1):
        return heading, cells
    differences = (pen.number(data[i][j]) - pen.number(mean) for i in rows)
    return heading, [pen.chain(*pair) for pair in zip(differences, cells)]


@rule("data", "centered means", "center")
def uncentered(f: Facts, k: int) -> Table:
    return f.table("centered").minus(linear.scale(f.vector("means"), -1))


@uncentered.explained
def explain_uncentered(b: Board, ks: Sequence[int]) -> Step:
    return step("center/add_back", **b.values_table("data"))
