"""The opening of a solution: what is given, what is wanted, and what the reader must know first."""

from __future__ import annotations

from solver.exact.linear import Vector
from solver.exact.table import Table
from solver.pca.algebra.orthonormal import exact_unit
from solver.pca.board import Board
from solver.pca.conflicts import beyond_rounding, conflicts
from solver.pca.telling import asked, given
from solver.problem import QUANTITIES, Key
from solver.working.document import Inline, Prose, Step, phrase, step
from solver.working.lines import Chain
from solver.working.terms import Grid, point

_ASSUMED_SIZES = {
    **dict.fromkeys(("complete_list", "two_variables", "total_counts"), "p"),
    **dict.fromkeys(("all_scores", "listed_scores"), "n"),
}


def title(b: Board) -> Inline:
    names = {fact.name for fact in b.problem.givens}
    source = next((name for name in ("data", "covariance", "correlation") if name in names), None)
    if source in ("covariance", "correlation"):
        source = "correlation" if b.options.standardize else "covariance"
    n = b.facts.get("n")
    return b.problem.title or phrase("title.solution", source=source, n=n and int(n))


def givens_step(b: Board) -> Step:
    """The problem's own statement, and its givens as they were read."""
    written, statement = b.facts.stated.written, b.problem.statement
    names = [name for name in QUANTITIES if any(fact.name == name for fact in written)]
    data = written.get(Key("data"))
    points = _points(b, data) if isinstance(data, Table) else None
    letter = b.letters["data_entry"]
    legend = [(letter.at(None, j), name) for j, name in enumerate(b.problem.variables)]
    return step(
        "question/givens",
        statement=Prose(statement) if statement else None,
        n=len(data) if isinstance(data, Table) else None,
        p=b.p,
        points=points,
        legend=legend if len(legend) <= 13 else [],
        data=given(b, "data") if data is not None and not points else None,
        items=[given(b, name) for name in names if name != "data"],
    )


def _points(b: Board, data: Table) -> list[Grid] | None:
    if len(data) > 6 or not 1 < b.p <= 3 or b.problem.labels:
        return None
    pen = b.pen.wide.wide
    points = [point(map(pen.number, row)) for row in data]
    return None if any(x.is_rounded for x in points) else points


def task_step(b: Board) -> Step:
    options = b.options
    return step(
        "question/task",
        asks=[asked(b, ask) for ask in options.ask],
        found=[name for name in QUANTITIES if b.shows(name) and not b.facts.setting.states(name)],
        standardize=options.standardize
        and not b.facts.setting.mentions("correlation")
        and "standardized" not in b.facts.stated.assumed,
        from_data=any(map(b.shows, ("centered", "cross_products", "covariance"))),
        divisor=options.divisor if b.shows("divisor") else None,
        method=options.method,
    )


def warnings(b: Board) -> list[Step]:
    return [*_negative_eigenvalue(b), *conflicts(b)]


def _negative_eigenvalue(b: Board) -> list[Step]:
    if {fact.name for fact in b.problem.givens} == {"data"}:
        return []
    k = max((k for k in range(b.p) if b.facts.get("eigenvalues", k) is not None), default=None)
    if k is None or (smallest := b.facts.number("eigenvalues", k)) >= 0:
        return []
    # A matrix is what it is; other rounded givens may leave a zero eigenvalue just below zero.
    sources = {fact.name for fact in b.facts.ancestors([Key("eigenvalues", k)])}
    of_matrix = bool(sources & {"matrix", "sums_problem"}) and b.facts.setting.mentions(
        "covariance", "correlation", "cross_products"
    )
    if not of_matrix and not beyond_rounding(b.facts, Key("eigenvalues", k)):
        return []
    facts = {
        "eigenvalue": b.pen.number(smallest),
        "is_rounded": not b.pen.is_short(smallest),
        "standardized": b.options.standardize,
        "of_matrix": of_matrix,
    }
    return [Step("conflict/negative", facts, role="note")]


def assumptions(b: Board) -> list[Step]:
    """What was taken for granted, where the working relies on it."""
    notes = []
    for name, value in b.facts.stated.assumed.items():
        if name == "directions":
            value = [_made_unit(b, k, v) for k, v in sorted(value.items())]
        relied_on = _ASSUMED_SIZES.get(name)
        if relied_on is None or b.relies_on(relied_on):
            notes.append(Step(f"assumed/{name}", {"value": value}, role="note"))
    return notes


def _made_unit(b: Board, k: int, v: Vector) -> Chain:
    return b.pen.chain(b.symbol("eigenvectors", k), *exact_unit(b.pen, v))
