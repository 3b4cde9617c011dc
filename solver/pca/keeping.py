"""How many components to keep, and the variance that is lost."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from solver.exact.number import ONE, Number
from solver.exact.sums import total
from solver.pca.board import Board, present
from solver.pca.facts import Facts
from solver.pca.rule import Stuck, key, rule
from solver.pca.setting import Setting
from solver.pca.shares import share_forms
from solver.pca.written import SIGNED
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


def _measure(f: Facts) -> str:
    """Kaiser's rule needs only the shares: one above 1/p is an eigenvalue above the average."""
    return "proportions" if f.peek("eigenvalues") is None else "eigenvalues"


def _whole(f: Facts) -> Number:
    return ONE if _measure(f) == "proportions" else f.number("total_variance")


def _average(f: Facts) -> Number:
    if f.options.standardize and _measure(f) == "eigenvalues":
        return ONE
    return _whole(f) / f.number("p")


def _remainder(f: Facts, count: int) -> Number:
    """What the first components leave to all the others together."""
    return _whole(f) - total(f.numbers(_measure(f), range(count)))


def _count_above_average(f: Facts, k: int) -> Number:
    for i in range(f.size):
        if f.peek(_measure(f), i) is None and i and _remainder(f, i) <= _average(f):
            return Number(i)
        if f.number(_measure(f), i) <= _average(f):
            return Number(max(i, 1))
    return f.number("p")


def _by_kaiser(s: Setting, k: int) -> bool:
    return s.keep == "kaiser"


above_average = rule("components_kept", "eigenvalues[0]", "keep", _by_kaiser)(_count_above_average)
above_average_share = rule("components_kept", "p proportions[0]", "keep", _by_kaiser)(
    _count_above_average
)


def _leading_count(usable: Iterable[bool]) -> Number:
    if not (count := [*usable, False].index(False)):
        raise Stuck
    return Number(count)


def _has_vector(f: Facts, k: int) -> bool:
    """Beside stated loadings, a vector that only follows by a right angle was not meant."""
    if f.can("eigenvectors", k) and not f.can("analyzed") and f.setting.mentions("eigenvectors"):
        matrices = ("covariance", "correlation", "cross_products")
        return f.setting.mentions(*matrices) or any(key(x, k) in f.stated.written for x in SIGNED)
    return f.can("eigenvectors", k)


@rule("components_kept", "", "keep", lambda s, k: not s.keep and s.mentions("observation_scores"))
def all_with_scores(f: Facts, k: int) -> Number:
    return _leading_count(
        f.can("observation_scores", i) and _has_vector(f, i) for i in range(f.size)
    )


@rule("components_kept", "p eigenvectors[0]", "keep", lambda s, k: not s.keep)
def all_that_are_known(f: Facts, k: int) -> Number:
    return _leading_count(_has_vector(f, i) for i in range(f.size))


@all_with_scores.explained
@all_that_are_known.explained
def explain_default(b: Board, ks: Sequence[int]) -> Step | None:
    kept = b.facts.count("components_kept")
    if not b.asks("components_kept"):
        return None
    return step("keep/default", kept=kept, is_all=kept == b.p)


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
@above_average_share.explained
def explain_kaiser(b: Board, ks: Sequence[int]) -> Step:
    f, kept, name = b.facts, b.facts.count("components_kept"), _measure(b.facts)
    average, last, after = _average(f), f.number(name, kept - 1), f.get(name, kept)
    by_share, passes = name == "proportions", last > average
    line = rest = None
    if by_share:
        line = b.pen.chain(over(term(1), term(b.p)), b.pen.percent(average))
    elif not b.options.standardize:
        line = b.pen.line(None, lambda pen: [over(pen.operand(_whole(f)), term(b.p))], average)
    if after is None and kept < b.p:
        rest = _compared(b, _remainder(f, kept), "≤", average, by_share)
    return step(
        "keep/kaiser",
        average=line,
        by_share=by_share,
        above=_compared(b, last, ">", average, by_share) if passes else None,
        below=_compared(b, after, "≤", average, by_share) if passes and after is not None else None,
        rest=rest if passes else None,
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
            [plain_sum([pen.rounded(x.number) for x in dropped])]
            if lost and 1 < len(dropped) <= 8
            else []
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
        splits_tie=lost and f.number("eigenvalues", kept - 1) == dropped[0].number,
        is_nothing=not any(x.number for x in dropped),
        line=b.pen.line(plain_sum(dropped) if len(dropped) <= 8 else None, work, lost),
        share=share_forms(b.pen, total(f.numbers("proportions", range(kept, b.p))))[-1],
        **facts,
    )
