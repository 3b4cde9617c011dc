"""The other two senses of "loading": an eigenvector times √λ, and a correlation."""

from __future__ import annotations

from collections.abc import Sequence

from solver.exact import linear
from solver.exact.linear import Vector
from solver.pca.board import Board
from solver.pca.eigenvalues import root_of_eigenvalue
from solver.pca.facts import Facts
from solver.pca.rule import Stuck, rule
from solver.pca.standardizing import reciprocal_sds
from solver.working.document import Step, step
from solver.working.lines import Chain
from solver.working.pen import Pen
from solver.working.terms import over, sqrt, times


@rule("scaled_eigenvectors", "eigenvectors eigenvalues", "correlations")
def scaled_eigenvectors(f: Facts, k: int) -> Vector:
    return linear.scale(f.vector("eigenvectors", k), root_of_eigenvalue(f, k))


def _example(b: Board, name: str, k: int, j: int, by_sd: bool) -> Chain:
    """One variable's entry, worked out."""
    value, q = b.facts.number("eigenvalues", k), b.facts.vector("eigenvectors", k)[j]

    def work(pen: Pen) -> Chain:
        product = times(pen.rounded(q), sqrt(pen.rounded(value)))
        quotient = over(product, pen.rounded(b.facts.vector("sds")[j])) if by_sd else product
        return pen.chain(quotient, b.pen.decimal(b.facts.vector(name, k)[j]))

    return b.pen.guarded(work)


def _explain(b: Board, name: str, ks: Sequence[int], by_sd: bool = False) -> Step:
    shown = b.leading(ks)
    asked = [ask.at[1] for ask in b.options.ask if ask.name == name and ask.at[1:]]
    first = next((j for j, x in enumerate(b.facts.vector("eigenvectors", shown[0])) if x), 0)
    j = next((j for j in asked if j is not None), first)
    return step(
        f"correlations/{name}",
        by_sd=by_sd,
        variable=b.variable(j),
        k=shown[0],
        example=_example(b, name, shown[0], j, by_sd),
        table=b.vector_table(name, shown),
        hidden=len(ks) - len(shown),
        idle=not b.options.ask and b.facts.get("eigenvalues", b.p - 1) == 0,
    )


@scaled_eigenvectors.explained
def explain_scaled(b: Board, ks: Sequence[int]) -> Step:
    return _explain(b, "scaled_eigenvectors", ks)


def _correlations(f: Facts, k: int) -> Vector:
    if not (spread := root_of_eigenvalue(f, k)):
        raise Stuck("constant_component")
    return linear.scale(f.vector("eigenvectors", k), spread)


@rule(
    "component_correlations", "eigenvectors eigenvalues", "correlations", lambda s, k: s.standardize
)
def standardized_correlations(f: Facts, k: int) -> Vector:
    return _correlations(f, k)


@rule(
    "component_correlations",
    "eigenvectors eigenvalues sds",
    "correlations",
    lambda s, k: not s.standardize,
)
def correlations(f: Facts, k: int) -> Vector:
    return tuple(x * s for x, s in zip(_correlations(f, k), reciprocal_sds(f)))


@standardized_correlations.explained
@correlations.explained
def explain_correlations(b: Board, ks: Sequence[int]) -> Step:
    return _explain(b, "component_correlations", ks, by_sd=not b.options.standardize)
