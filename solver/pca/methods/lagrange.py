"""The components as constrained maxima: Lagrange multipliers lead to the eigenvalue equation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from solver.exact import linear
from solver.exact.linear import Matrix, Vector
from solver.exact.number import ZERO, Number
from solver.pca import eigenvalues, eigenvectors
from solver.pca.algebra.orthonormal import dot_name, unit_line
from solver.pca.board import Board
from solver.pca.direction import form_name
from solver.pca.facts import Facts
from solver.pca.identities import unnested
from solver.pca.methods.choice import by
from solver.pca.rule import rule
from solver.working.document import Step, step
from solver.working.lines import Chain, equation
from solver.working.pen import Pen
from solver.working.terms import Formula, Term, combination, plain_sum, point, vector
from solver.working.values import column

_MOST_WRITTEN_OUT = 4


@rule("stationary", "matrix", "lagrange", by("lagrange"))
def stationary_points(f: Facts, k: int) -> Matrix:
    """The matrix whose unit eigenvectors are where qᵀSq is stationary at unit length."""
    return f.matrix()


@rule("polynomial", "stationary", "eigenvalues", by("lagrange"))
def solvable_where(f: Facts, k: int) -> Vector:
    f.matrix("stationary")
    return eigenvalues.characteristic_polynomial.compute(f, k)  # type: ignore[no-any-return]


solvable_where.explained(eigenvalues.explain_polynomial)


def _unknowns(b: Board) -> list[Term]:
    """The entries of q as free letters, so that each line in them must be an identity."""
    return [b.letters["axes_entry"].at(None, j) for j in range(b.p)]


def _values(b: Board) -> Vector:
    return tuple(x.number for x in _unknowns(b))


def _variance(b: Board) -> Term:
    s, v, write = b.facts.matrix(), _unknowns(b), b.pen.wide.number
    pairs = list(combinations(range(b.p), 2))
    return combination(
        [*(write(s[j][j]) for j in range(b.p)), *(write(2 * s[i][j]) for i, j in pairs)],
        [*(x**2 for x in v), *(v[i] * v[j] for i, j in pairs)],
    )


def _lagrangian(b: Board, first: Vector | None = None) -> Chain:
    """With PC1's vector, the Lagrangian that also holds q at right angles to it."""
    v, x, multiplier = _values(b), b.letters["eigenvalues"], b.letters["multiplier"]
    worth = linear.dot(v, linear.apply(b.facts.matrix(), v)) - x.number * (linear.dot(v, v) - 1)
    right = _variance(b) - x * (plain_sum([y**2 for y in _unknowns(b)]) - 1)
    if first:
        worth -= multiplier.number * linear.dot(first, v)
        right -= multiplier * combination([*map(unnested(b.pen, first), first)], _unknowns(b))
    name = b.letters["lagrangian"].at(worth)
    return b.pen.chain(name.at(worth, 1) if first else name, right)


def _partial(b: Board, j: int) -> Chain:
    row, v, x = b.facts.matrix()[j], _unknowns(b), b.letters["eigenvalues"]
    worth = 2 * (linear.dot(row, _values(b)) - x.number * v[j].number)
    name = Formula(r"\frac{\partial #}{\partial #}", (b.letters["lagrangian"], v[j]), worth)
    coefficients = [b.pen.wide.number(2 * s) for s in (*row, Number(-1))]
    return b.pen.chain(name, combination(coefficients, [*v, x * v[j]]))


def _system(b: Board) -> Chain:
    """Sq = λq in this problem's numbers, checked at PC1."""
    q, value = b.facts.vector("eigenvectors", 0), b.facts.number("eigenvalues", 0)
    unknowns = vector(b.letters["axes_entry"].at(x, j) for j, x in enumerate(q))
    right = b.letters["eigenvalues"].at(value) * unknowns
    return b.pen.guarded(
        lambda pen: equation(pen.matrix(b.facts.matrix(), guard=True) * unknowns, right, pen.digits)
    )


@stationary_points.explained
def explain_stationary_points(b: Board, ks: Sequence[int]) -> Step:
    if b.p > _MOST_WRITTEN_OUT:
        example = [_partial(b, 0)] if b.p <= 10 else []
        return step("methods/lagrange/first", unknowns=None, partials=example)
    q = b.letters["eigenvectors"].at(column(_values(b)))
    return step(
        "methods/lagrange/first",
        unknowns=point(_unknowns(b)),
        variance=b.pen.chain(form_name(b.symbol("matrix"), q), _variance(b)),
        lagrangian=_lagrangian(b),
        partials=[_partial(b, j) for j in range(b.p)],
        system=_system(b),
    )


@rule("eigenvectors", "axes", "second", lambda s, k: s.method == "lagrange" and k > 0)
def orthogonal_maximum(f: Facts, k: int) -> Vector:
    f.vector("eigenvectors", 0)
    return linear.unit(f.vector("axes", k))


def _constraint(b: Board, first: Vector, other: Vector) -> Chain:
    """q₁ · q = 0 in numbers, checked at a later component."""
    unknowns = [b.letters["axes_entry"].at(x, j) for j, x in enumerate(other)]
    name = dot_name(b.symbol("eigenvectors", 0), b.letters["eigenvectors"].at(column(other)))

    def write(pen: Pen) -> Chain:
        left = combination([*map(unnested(pen, first), first)], unknowns)
        return pen.chain(name, left, pen.number(ZERO))

    return b.pen.guarded(write)


@orthogonal_maximum.explained
def explain_orthogonal_maximum(b: Board, ks: Sequence[int]) -> Step:
    f, is_small = b.facts, b.p <= _MOST_WRITTEN_OUT
    first = f.vector("eigenvectors", 0)
    # The vectors that share PC1's eigenvalue were found along with it, unless they are axes.
    tied = [k for k in ks if f.number("eigenvalues", k) == f.number("eigenvalues", 0)]
    tied = tied if is_small and len(linear.blocks(f.matrix())) < b.p else []
    rest = [k for k in ks if k not in tied]
    found = eigenvectors.explain_eigenvectors(b, rest) if rest else None
    # The rule for signs was told with PC1.
    if found and not set(b.options.flip) & set(rest):
        found = replace(found, facts={**found.facts, "signs": None})
    return step(
        "methods/lagrange/second",
        constraint=_constraint(b, first, f.vector("eigenvectors", ks[0])) if is_small else None,
        lagrangian=_lagrangian(b, first) if is_small else None,
        later=max(ks) > 1,
        tied=[unit_line(b, k) for k in tied],
        found=found,
    )
