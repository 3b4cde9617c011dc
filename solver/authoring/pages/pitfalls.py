"""A lesson's common errors, each on an example whose numbers it really changes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from solver.exact import linear
from solver.exact.number import Number
from solver.exact.sums import total
from solver.marking import Slip, slips
from solver.pca.board import LARGEST_MATRIX, Board
from solver.pca.facts import Facts
from solver.pca.solution import Solved
from solver.pca.written import has_letters
from solver.problem import Problem
from solver.working.document import Step, Tabulation, phrase
from solver.working.lines import together
from solver.working.terms import Term, point

_MOST_SCORES = 8
_MOST_EXAMPLES = 12
"""Errors are looked for in the first examples only."""

Shown = dict[str, Any] | None
Show = Callable[[Board, Facts], Shown]


@dataclass
class _Example:
    number: int
    board: Board
    slips: list[Slip]


def _differ(b: Board, right: Sequence[Number], wrong: Sequence[Number]) -> bool:
    """As printed."""
    places = b.options.digits
    return [x.scaled(places) for x in right] != [x.scaled(places) for x in wrong]


def _row(b: Board, numbers: Sequence[Number]) -> Term:
    """Surds are compared more easily as decimals."""
    is_plain = all(x.rational is not None for x in numbers)
    return point(map(b.pen.alike(numbers) if is_plain else b.pen.decimal, numbers))


def _all(facts: Facts, name: str) -> list[Any] | None:
    found = [facts.get(name, k) for k in range(facts.size)]
    return None if any(x is None for x in found) else found


def _side_by_side(b: Board, wrong: Facts) -> Shown:
    """The matrix, the eigenvalues and the first eigenvector, with the mistake and without."""
    columns = []
    for facts in (wrong, b.facts):
        matrix, values, q = facts.get("matrix"), _all(facts, "eigenvalues"), _first_vector(facts)
        if not (matrix and values and q and b.facts.can("centered")):
            return None
        columns.append((sum(matrix, ()), values, q))
    if not _differ(b, columns[0][0], columns[1][0]):
        return None
    cells = [
        (b.pen.matrix(facts.matrix()), _row(b, values), _row(b, q))
        for facts, (_, values, q) in zip((wrong, b.facts), columns)
    ]
    names = (
        b.letters["matrix"],
        phrase("quantity.label", name="eigenvalues"),
        b.letters["eigenvectors"].at(None, 0),
    )
    header = ("", phrase("course.mistaken_heading"), phrase("course.right_heading"))
    return {
        "table": Tabulation(header, tuple(zip(names, *cells))),
        "same_values": not _differ(b, columns[0][1], columns[1][1]),
        "same_vector": not _differ(b, columns[0][2], columns[1][2]),
    }


def _sign_of_product(b: Board, wrong: Facts) -> Shown:
    shown = _side_by_side(b, wrong)
    return shown if shown and not shown["same_vector"] else None


def _divisor(b: Board, wrong: Facts) -> Shown:
    shown, divisor = _side_by_side(b, wrong), wrong.get("divisor")
    if not shown or divisor is None or divisor == b.facts.get("divisor"):
        return None
    return shown | {"used": int(divisor), "due": b.facts.count("divisor")}


def _first_vector(facts: Facts) -> Any:
    is_tied = facts.get("eigenvalues", 1) is not None and facts.get("eigenvalues", 0) is not None
    if is_tied and facts.number("eigenvalues", 0) == facts.number("eigenvalues", 1):
        return None
    return facts.get("eigenvectors", 0)


def _scores(b: Board, wrong: Facts) -> Shown:
    ours, theirs = b.facts.get("scores", 0), wrong.get("scores", 0)
    if ours is None or theirs is None or len(ours) > _MOST_SCORES or not _differ(b, ours, theirs):
        return None
    return {"right": _row(b, [*ours]), "wrong": _row(b, [*theirs])}


def _uncentered(b: Board, wrong: Facts) -> Shown:
    if not (shown := _scores(b, wrong)):
        return None
    theirs = [*wrong.scores(0)]
    shown["standardized"] = b.options.standardize
    return shown | {
        "sum": _about(b, total(theirs)),
        "shift": _about(b, total(theirs) / len(theirs)),
    }


def _about(b: Board, x: Number) -> Term:
    return b.pen.number(x) if x.rational is not None else b.pen.decimal(x)


def _unnormalized(b: Board, wrong: Facts) -> Shown:
    q, v = _first_vector(b.facts), wrong.get("eigenvectors", 0)
    shown = _scores(b, wrong) or {"right": None, "wrong": None}
    value = b.facts.get("eigenvalues", 0)
    if not (q and v and value) or linear.dot(q, v) < 0 or not _differ(b, q, v):
        return None
    square = linear.dot(v, v)
    return shown | {
        "wrong_vector": b.pen.vector(v),
        "length": b.pen.number(square.sqrt()),
        "variance": _about(b, square * value),
        "eigenvalue": _about(b, value),
    }


def _shares(b: Board, wrong: Facts) -> Shown:
    ours, theirs = b.facts.get("proportions", 0), wrong.get("proportions", 0)
    if ours is None or theirs is None or not _differ(b, [ours], [theirs]):
        return None
    return {"right": b.pen.percent(ours), "wrong": b.pen.percent(theirs)}


def _reversed(b: Board) -> Shown:
    """No mistake in the arithmetic, but in reading it."""
    q, scores = _first_vector(b.facts), b.facts.get("scores", 0)
    if not q:
        return None
    listed = [*scores] if scores is not None and len(scores) <= _MOST_SCORES else []
    name = b.symbol("eigenvectors", 0)
    signed = ((name, q), (-name, linear.scale(q, -1)))
    return {
        "vectors": together([b.pen.chain(x, _row(b, v)) for x, v in signed]),
        "scores": _row(b, listed) if listed else None,
        "reversed": _row(b, linear.scale(listed, -1)) if listed else None,
    }


_SHOWN: dict[str, Show] = {
    "cross_product_sign": _sign_of_product,
    "wrong_divisor": _divisor,
    "not_normalized": _unnormalized,
    "uncentered_scores": _uncentered,
    "share_of_sds": _shares,
}


def pitfalls(problems: Sequence[tuple[int, Problem]]) -> list[Step]:
    """Each on the example that has served least so far, of those that show it."""
    examples = [
        _Example(number, solved.board, slips(problem))
        for number, problem in problems[:_MOST_EXAMPLES]
        if not has_letters(problem.givens)
        and 1 < (solved := Solved(problem)).facts.size <= LARGEST_MATRIX
        and solved.is_plain
    ]
    used: Counter[int] = Counter()
    found = []
    for name in (*_SHOWN, "sign_meaning"):
        order = sorted(examples, key=lambda x: used[x.number])
        if name == "cross_product_sign":
            # A minus sign is what gets lost.
            order.sort(key=lambda x: min(sum(x.board.facts.matrix(), ())) >= 0)
        for example in order:
            if facts := _shown(name, example):
                used[example.number] += 1
                facts |= {"number": example.number, "divisor": example.board.options.divisor}
                found.append(Step(f"course/errors/{name}", facts, symbols=example.board.letters))
                break
    return found


def _shown(name: str, example: _Example) -> Shown:
    if name not in _SHOWN:
        return _reversed(example.board)
    made = (slip.facts for slip in example.slips if slip.name == name)
    return next(filter(None, (_SHOWN[name](example.board, facts) for facts in made)), None)
