"""What the sums of squares and products determine when n, and so their divisor, is unknown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from solver.exact import linear
from solver.exact.linear import Matrix, Vector
from solver.exact.number import Number
from solver.pca import eigenvectors
from solver.pca.algebra import spectra
from solver.pca.assembling import entrywise
from solver.pca.board import Board
from solver.pca.facts import Facts
from solver.pca.givens import state
from solver.pca.identities import Write
from solver.pca.rule import Stuck, key, rule
from solver.pca.setting import Setting
from solver.problem import Key, Problem, Typed
from solver.working.document import Step, step
from solver.working.terms import Product, Term, over, sqrt


def _lacks_divisor(s: Setting, k: int) -> bool:
    return s.states("cross_products") and not s.states("n")


@rule("correlation", "cross_products", "standardize", _lacks_divisor)
def correlation_of_sums(f: Facts, k: int) -> Matrix:
    sums = f.matrix("cross_products")
    if min(linear.diagonal(sums)) <= 0:
        raise Stuck("constant_variable")
    roots = [x.sqrt() for x in linear.diagonal(sums)]
    return tuple(tuple(x / a / c for x, c in zip(row, roots)) for row, a in zip(sums, roots))


@correlation_of_sums.explained
def explain_correlation(b: Board, ks: Sequence[int]) -> Step:
    sums = b.facts.matrix("cross_products")

    def entry(i: int, j: int, w: Write) -> Term:
        return over(w(sums[i][j]), sqrt(Product((w(sums[i][i]), w(sums[j][j])))))

    return entrywise(b, "correlation", "correlation_of_sums", entry, diagonal=False)


def _posed(f: Facts) -> Problem:
    rows = tuple(tuple(map(Typed, row)) for row in f.matrix("cross_products"))
    return Problem({Key("covariance"): rows}, replace(f.options, method="eigen", ask=(), keep=None))


@rule(
    "sums_problem",
    "cross_products",
    "eigenvalues",
    lambda s, k: _lacks_divisor(s, k) and not s.standardize,
)
def sums_problem(f: Facts, k: int) -> Facts:
    return Facts(state(_posed(f)), f.rules)


def _inner(f: Facts) -> Facts:
    inner: Facts = f[key("sums_problem")]
    return inner


@rule("score_sums_of_squares", "sums_problem", "eigenvalues")
def eigenvalue_of_sums(f: Facts, k: int) -> Number:
    return _inner(f).number("eigenvalues", k)


@rule("eigenvectors", "sums_problem", "eigenvectors")
def eigenvector_of_sums(f: Facts, k: int) -> Vector:
    return _inner(f).vector("eigenvectors", k)


def _board(b: Board, ks: Sequence[int] = ()) -> Board:
    inner, targets = _inner(b.facts), [key("spectrum"), *(key("eigenvectors", k) for k in ks)]
    inner.vector("spectrum")
    problem = replace(_posed(b.facts), variables=b.problem.variables, decimals=b.pen.decimals)
    board = Board(problem, inner, inner.ancestors(targets))
    own = {"matrix": b.letters["cross_products"], "eigenvalues": b.letters["multiplier"]}
    board.letters = {**b.letters, **own}
    return board


@sums_problem.explained
def explain_eigenvalues(b: Board, ks: Sequence[int]) -> Step:
    board = _board(b)
    parts = spectra.bare_eigenvalue_steps(board)
    return step("backwards/sums_problem", parts=parts, rule=b.options.divisor)


@eigenvector_of_sums.explained
def explain_eigenvectors(b: Board, ks: Sequence[int]) -> Step:
    inner = _inner(b.facts)
    # The second of two is found from the first.
    needed = inner.ancestors(key("eigenvectors", k) for k in ks)
    ks = [k for k in range(b.p) if key("eigenvectors", k) in needed]
    board = _board(b, ks)
    found = eigenvectors.explain_eigenvectors(board, ks)
    assert found
    b.kept.update(board.kept)
    return replace(found, symbols=board.letters)
