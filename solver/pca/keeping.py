"""How many components to keep, and the variance that is lost."""

from __future__ import annotations

from collections.abc import Sequence

from solver.exact.number import ONE, Number, total
from solver.pca.board import Board, present
from solver.pca.facts import Facts
from solver.pca.rule import Stuck, rule
from solver.pca.shares import share_forms
from solver.working.document import Step, step
from solver.working.lines import Chain, Relation, compare
from solver.working.pen import Pen
from solver.working.terms import (
    Term,
    over,
    plain_sum,
    term,
)


def _amount(f: Facts) -> Number:
    assert f.options.keep
    return Number(f.options.keep.amount)


@rule("components_kept", "", "keep", lambda s, k: s.keep == "count")
def chosen_count(f: Facts, k: int) -> Number:
    return _amount(f)


@rule("components_kept", "cumulative[0]", "keep", lambda s, k: s.keep == "share")
def enough_for_share(f: Facts, k: int) -> Number:
    for i in range(f.size):
        if f.number("cumulative", i) >= _amount(f):
            return Number(i + 1)
    # Rounded shares may add up to a little under 100%.
    return f.number("p")


def _average(f: Facts) -> Number:
    return ONE if f.options.standardize else f.number("total_variance") / f.number("p")


@rule("components_kept", "eigenvalues[0]", "keep", lambda s, k: s.keep == "kaiser")
def above_average(f: Facts, k: int) -> Number:
    for i in range(f.size):
        if f.number("eigenvalues", i) <= _average(f):
            return Number(max(i, 1))
    return f.number("p")


@rule("components_kept", "", "keep", lambda s, k: not s.keep and s.mentions("observation_scores"))
def all_with_scores(f: Facts, k: int) -> Number:
    usable = [f.can("observation_scores", i) and f.can("eigenvectors", i) for i in range(f.size)]
    if not usable[0]:
        raise Stuck
    return Number([*usable, False].index(False))


@rule("components_kept", "p eigenvectors[0]", "keep", lambda s, k: not s.keep)
def all_that_are_known(f: Facts, k: int) -> Number:
    return Number([*(f.can("eigenvectors", i) for i in range(f.size)), False].index(False))


def _compared(b: Board, x: Number, relation: Relation, bound: Number, percent: bool) -> Chain:
    def work(pen: Pen) -> Chain:
        write = pen.percent if percent else pen.decimal
        return compare(write(x, pen.guard), relation, write(bound, pen.guard))

    return b.pen.guarded(work)


@enough_for_share.explained
def explain_share(b: Board, ks: Sequence[int]) -> Step:
    kept, bound = b.facts.count("components_kept"), _amount(b.facts)
    before, after = (b.facts.get("cumulative", i) for i in (kept - 2, kept - 1))
    reached = after is not None and after >= bound
    return step(
        "keep/share",
        bound=b.pen.percent(bound),
        short=_compared(b, before, "<", bound, True) if before is not None else None,
        enough=_compared(b, after, "≥", bound, True) if after and reached else None,
        kept=kept,
        loss=_loss(b),
    )


@above_average.explained
def explain_kaiser(b: Board, ks: Sequence[int]) -> Step:
    f, kept = b.facts, b.facts.count("components_kept")
    average, last, after = (
        _average(f),
        f.number("eigenvalues", kept - 1),
        f.get("eigenvalues", kept),
    )
    line = None
    if not b.options.standardize:
        whole, p = f.number("total_variance"), term(b.p)
        line = b.pen.line(None, lambda pen: [over(pen.operand(whole), p)], average)
    return step(
        "keep/kaiser",
        average=line,
        above=_compared(b, last, ">", average, False) if last > average else None,
        below=_compared(b, after, "≤", average, False) if after is not None else None,
        kept=kept,
        loss=_loss(b),
    )


@chosen_count.explained
def explain_count(b: Board, ks: Sequence[int]) -> Step | None:
    loss = _loss(b)
    return loss and step("keep/count", kept=b.facts.count("components_kept"), loss=loss)


def _loss(b: Board) -> Step | None:
    """The reduced data and the variance that is dropped, in a whole solution."""
    f, kept = b.facts, b.facts.count("components_kept")
    if b.options.ask or not all(
        b.shows("proportions", k) and b.shows("eigenvalues", k) for k in range(b.p)
    ):
        return None
    if kept >= b.p:
        return step("keep/nothing_lost")
    dropped = [b.symbol("eigenvalues", k) for k in range(kept, b.p)]
    lost = total(x.number for x in dropped)

    def work(pen: Pen) -> list[Term]:
        return (
            [plain_sum([pen.rounded(x.number) for x in dropped])] if 1 < len(dropped) <= 8 else []
        )

    facts: dict[str, object] = {"table": None, "cut": None}
    if b.shows("scores"):
        rows = b.rows(len(f.scores(0)))
        columns = [
            (b.component(k), b.pen.decimal_column([f.scores(k)[i] for i in present(rows)]))
            for k in range(kept)
        ]
        facts = {"table": b.row_table(rows, columns), "cut": b.cut(rows, len(f.scores(0)))}
    return step(
        "keep/loss",
        kept=kept,
        p=b.p,
        line=b.pen.line(plain_sum(dropped) if len(dropped) <= 8 else None, work, lost),
        share=share_forms(b.pen, total(f.numbers("proportions", range(kept, b.p))))[-1],
        **facts,
    )
