"""The Check step of a whole solution."""

from __future__ import annotations

from itertools import combinations

from solver.errors import FalseLine
from solver.pca import identities
from solver.pca.board import Board
from solver.pca.identities import Identity
from solver.working.document import Step, step
from solver.working.lines import Line, together


def check_step(b: Board) -> Step:
    """Every check for two or three variables, and the first of each kind for more."""
    few = range(b.p if b.p <= (4 if b.full else 3) else 1)
    pairs = list(combinations(few, 2)) or [(0, 1)][: b.p - 1]
    values = [identities.trace(b), *([identities.determinant(b)] if b.p <= 4 else [])]
    vectors = [identities.unit_length(b, k) for k in few]
    vectors += [identities.orthogonality(b, *pair) for pair in pairs]
    scores: list[Identity] = []
    scored = few if b.p <= 2 or b.full else range(1)
    if b.shows("scores") and not b.brief:
        scores += [identities.score_sum(b, k) for k in scored]
        scores += [identities.score_covariance(b, k, k) for k in scored]
        scores += [identities.score_covariance(b, *pair) for pair in pairs[: len(scored)]]
    return step(
        "check",
        values=_lines(b, values),
        by_determinant=len(values) > 1,
        vectors=None if b.brief else _lines(b, vectors),
        scores=_lines(b, scores),
        some_vectors=len(few) < b.p,
        some_scores=len(scored) < b.p,
    )


def _lines(b: Board, checks: list[Identity]) -> Line | None:
    for check in checks:
        if not check.left.number.agrees(check.expected):
            raise FalseLine(f"the check {check.key} fails")
    return together([check.line(b.pen) for check in checks]) if checks else None
