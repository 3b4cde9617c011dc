"""The smaller of ZᵀZ and ZZᵀ, posed as a problem of its own so that the usual algebra solves it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from solver.exact import linear
from solver.exact.linear import Vector
from solver.pca import eigenvalues, eigenvectors
from solver.pca.algebra import spectra
from solver.pca.board import Board, labeled_table
from solver.pca.facts import Facts
from solver.pca.givens import state
from solver.pca.rule import Compute, Rule, key
from solver.problem import Keep, Key, Problem, Typed
from solver.working.document import Inline, Step, Tabulation, phrase
from solver.working.pen import Pen
from solver.working.terms import Symbol


def is_wide(f: Facts) -> bool:
    """Whether variables outnumber observations, so that ZZᵀ is the smaller matrix."""
    return len(f.table("analyzed")) < f.size


def gram_letter(b: Board) -> Symbol:
    """ZᵀZ of centered data already has a name, as the sums of squares and products."""
    is_named = b.shows("cross_products") and not (b.options.standardize or is_wide(b.facts))
    return b.letters["cross_products" if is_named else "gram"]


def gram_pen(b: Board) -> Pen:
    """Whole data that were centered in decimals may be whole again here."""
    is_whole = all(x.is_integer for row in b.facts.matrix("gram") for x in row)
    return b.pen if is_whole else b.data_pen


def axis_of(f: Facts, k: int) -> Vector:
    """The axis that every method gives component k, without showing the covariance matrix."""
    axis: Vector | None = f.peek("axes", k)
    assert axis, "a symmetric matrix has all of its eigenvectors"
    return axis


class _ItemBoard(Board):
    """The rows and columns of ZZᵀ stand for observations."""

    def variable_table(
        self, columns: Sequence[tuple[Inline, Sequence[Inline]]], variables: Iterable[int] = ()
    ) -> Tabulation:
        names = map(self.variable, variables or range(self.p))
        return labeled_table(phrase("table.item"), names, columns)


def _facing_scores(main: Facts, rule: Rule, f: Facts, k: int) -> Vector:
    """An eigenvector of ZZᵀ with the sign of the scores."""
    u: Vector = rule.compute(f, k)
    scores = linear.apply(main.table("analyzed"), axis_of(main, k))
    return linear.scale(u, linear.dot(u, scores).sign() or 1)


def _borrowed(main: Facts) -> dict[Rule, Compute]:
    axes = (eigenvectors.null_vector, eigenvectors.at_right_angles)
    if is_wide(main):
        return {rule: partial(_facing_scores, main, rule) for rule in axes}
    # ZᵀZ is a multiple of the covariance matrix, so its eigenpairs are not computed twice.
    return {
        eigenvalues.roots_of_polynomial: lambda f, k: main.vector("squares"),
        **dict.fromkeys(axes, lambda f, k: axis_of(main, k)),
    }


def gram_board(b: Board, ks: Sequence[int] = ()) -> Board:
    """A board for the Gram matrix, its eigenvalues, and its eigenvectors for these components."""
    matrix, wide = b.facts.matrix("gram"), is_wide(b.facts)
    kept = b.facts.get("components_kept") if b.options.keep else None
    keep = kept and Keep("count", min(int(kept), len(matrix)))
    problem = Problem(
        {Key("covariance"): tuple(tuple(map(Typed, row)) for row in matrix)},
        replace(b.options, method="eigen", standardize=False, ask=(), keep=keep or None),
        variables=tuple(map(b.row_name, range(len(matrix)))) if wide else b.problem.variables,
        decimals=gram_pen(b).decimals,
    )
    facts = Facts(state(problem), b.facts.rules).fork(rules=_borrowed(b.facts))
    targets = [key("matrix"), key("spectrum"), *(key("eigenvectors", k) for k in ks)]
    for fact in targets:
        facts[fact]
    board = (_ItemBoard if wide else Board)(problem, facts, facts.ancestors(targets))
    board.letters = {
        **b.letters,
        "matrix": gram_letter(b),
        "eigenvalues": b.letters["multiplier"],
        "eigenvectors": b.letters["left_vectors" if wide else "eigenvectors"],
        "orthogonal": b.letters["spare_vector"],
    }
    return board


def eigenvalue_steps(b: Board) -> list[Step]:
    return spectra.bare_eigenvalue_steps(gram_board(b))


def eigenvector_step(b: Board, ks: Sequence[int], signs: Step | None) -> Step:
    board = gram_board(b, ks)
    found = eigenvectors.explain_eigenvectors(board, ks)
    assert found
    return replace(found, facts={**found.facts, "signs": signs}, symbols=board.letters)
