"""Rules for exam questions, which start in the middle and often work backwards."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from solver.exact import polynomials
from solver.exact.linear import Vector
from solver.exact.number import ONE, ZERO, Number
from solver.pca.board import Board
from solver.pca.facts import Facts
from solver.pca.identities import Write, sum_of, sum_of_squares
from solver.pca.rule import Rule, Stage, Stuck, When, rule
from solver.pca.shares import share_forms
from solver.working.document import Block, Step, step
from solver.working.lines import Chain
from solver.working.pen import Pen
from solver.working.terms import Numeral, Product, Symbol, Term, over, polynomial, term

Formula = Callable[[Facts, int, Write], Term]


def by_formula(
    gives: str, needs: str, stage: Stage, when: When = lambda s, k: True
) -> Callable[[Formula], Rule]:
    """A rule that is one line of arithmetic, worded by `backwards/NAME`.

    The formula is a term, so the line that is shown is the one that was evaluated.
    """

    def decorate(formula: Formula) -> Rule:
        def compute(f: Facts, k: int) -> Number:
            try:
                return formula(f, k, lambda x: Symbol("x", worth=x)).number
            except ZeroDivisionError:
                raise Stuck from None

        def line(b: Board, k: int) -> Chain:
            x, is_share = b.facts.number(gives, k), gives == "proportions"
            forms = share_forms(b.pen, x) if is_share else b.pen.wide.result(x)

            def work(pen: Pen) -> Chain:
                arithmetic: Term | None = formula(b.facts, k, pen.wide.operand)
                if isinstance(arithmetic, Numeral):
                    arithmetic = None
                return pen.chain(None if is_share else b.name(gives, k), arithmetic, *forms)

            return b.pen.guarded(work)

        def explain(b: Board, ks: Sequence[int]) -> Step:
            lines: list[Block] = [line(b, k) for k in ks]
            if gives == "proportions":
                lines = [step("shares/listed", lines=[*zip(ks, lines)])]
            return step(f"backwards/{formula.__name__}", lines=lines, rule=b.options.divisor)

        compute.__name__ = formula.__name__
        return Rule(gives, needs, stage, when, compute, explain)

    return decorate


def _is_stated(name: str) -> When:
    return lambda s, k: s.states(name, k)


@by_formula("total_variance", "p", "total", lambda s, k: s.standardize)
def total_of_standardized(f: Facts, k: int, w: Write) -> Term:
    return w(f.number("p"))


@by_formula("total_variance", "variances", "total", lambda s, k: not s.standardize)
def total_of_variances(f: Facts, k: int, w: Write) -> Term:
    return sum_of(f.vector("variances"), w)


@by_formula("total_variance", "polynomial", "total", _is_stated("polynomial"))
def total_from_polynomial(f: Facts, k: int, w: Write) -> Term:
    leading, second = f.vector("polynomial")[:2]
    return over(w(-second * leading.sign()), w(abs(leading)))


@by_formula("eigenvalues", "component_sds", "eigenvalues")
def square_of_sd(f: Facts, k: int, w: Write) -> Term:
    return w(f.number("component_sds", k)) ** 2


@by_formula("score_sums_of_squares", "singular_values", "eigenvalues")
def square_of_singular_value(f: Facts, k: int, w: Write) -> Term:
    return w(f.number("singular_values", k)) ** 2


@by_formula("score_sums_of_squares", "scores n", "eigenvalues", _is_stated("scores"))
def squares_of_scores(f: Facts, k: int, w: Write) -> Term:
    if len(f.scores(k)) != f.count("n"):
        raise Stuck
    return sum_of_squares(f.scores(k), w)


@by_formula("eigenvalues", "score_sums_of_squares divisor", "eigenvalues")
def variance_of_scores(f: Facts, k: int, w: Write) -> Term:
    return over(w(f.number("score_sums_of_squares", k)), w(f.number("divisor")))


@by_formula("eigenvalues", "scaled_eigenvectors", "eigenvalues")
def length_of_scaled(f: Facts, k: int, w: Write) -> Term:
    return sum_of_squares(f.vector("scaled_eigenvectors", k), w)


@by_formula("eigenvalues", "component_correlations", "eigenvalues", lambda s, k: s.standardize)
def squared_correlations(f: Facts, k: int, w: Write) -> Term:
    return sum_of_squares(f.vector("component_correlations", k), w)


@by_formula("proportions", "cumulative cumulative[before]", "shares", _is_stated("cumulative"))
def step_in_cumulative(f: Facts, k: int, w: Write) -> Term:
    now = w(f.number("cumulative", k))
    return now - w(f.number("cumulative", k - 1)) if k else now


@by_formula("total_variance", "p eigenvalues[*]", "total")
def total_of_eigenvalues(f: Facts, k: int, w: Write) -> Term:
    return sum_of(f.numbers("eigenvalues"), w)


@by_formula("eigenvalues", "p total_variance eigenvalues[others]", "eigenvalues")
def rest_of_total(f: Facts, k: int, w: Write) -> Term:
    whole, others = w(f.number("total_variance")), f.numbers("eigenvalues", f.others(k))
    return whole - sum_of(others, w) if others else whole


@by_formula("proportions", "p score_sums_of_squares[*]", "shares")
def share_of_squares(f: Facts, k: int, w: Write) -> Term:
    squares = f.numbers("score_sums_of_squares")
    return w(squares[k]) / sum_of(squares, w)


@by_formula("eigenvalues", "proportions total_variance", "eigenvalues")
def share_times_total(f: Facts, k: int, w: Write) -> Term:
    return Product((w(f.number("proportions", k)), w(f.number("total_variance"))))


@by_formula("proportions", "p proportions[others]", "shares", lambda s, k: s.size > 1)
def rest_of_shares(f: Facts, k: int, w: Write) -> Term:
    return term(1) - sum_of(f.numbers("proportions", f.others(k)), w)


def _total_from_share(j: int) -> Rule:
    @by_formula(
        "total_variance", f"eigenvalues[{j}] proportions[{j}]", "total", lambda s, k: j < s.size
    )
    def total_from_share(f: Facts, k: int, w: Write) -> Term:
        return over(w(f.number("eigenvalues", j)), w(f.number("proportions", j)))

    return total_from_share


totals_from_shares = tuple(map(_total_from_share, range(10)))


@by_formula("determinant", "p eigenvalues[*]", "total")
def product_of_eigenvalues(f: Facts, k: int, w: Write) -> Term:
    return Product(tuple(map(w, f.numbers("eigenvalues"))))


@by_formula(
    "eigenvalues", "p determinant eigenvalues[others]", "eigenvalues", lambda s, k: s.size > 1
)
def rest_of_determinant(f: Facts, k: int, w: Write) -> Term:
    others = f.numbers("eigenvalues", f.others(k))
    return over(
        w(f.number("determinant")), Product((*map(w, others),)) if others[1:] else w(*others)
    )


@by_formula("eigenvalues", "n p", "eigenvalues", lambda s, k: s.rank is not None and k >= s.rank)
def beyond_rank(f: Facts, k: int, w: Write) -> Term:
    return w(ZERO)


@rule("polynomial", "p total_variance determinant", "eigenvalues", lambda s, k: s.size == 2)
def from_trace_and_determinant(f: Facts, k: int) -> Vector:
    return ONE, -f.number("total_variance"), f.number("determinant")


@rule("polynomial", "p eigenvalues[*]", "eigenvalues")
def from_roots(f: Facts, k: int) -> Vector:
    result: Vector = (ONE,)
    for root in f.numbers("eigenvalues"):
        result = polynomials.multiply(result, (ONE, -root))
    return result


def _polynomial(b: Board, coefficients: Vector) -> Term:
    return polynomial([b.pen.wide.number(c) for c in coefficients], b.letters["eigenvalues"])


@from_trace_and_determinant.explained
def explain_from_trace(b: Board, ks: Sequence[int]) -> Step:
    return step("backwards/from_trace", polynomial=_polynomial(b, b.facts.vector("polynomial")))


@from_roots.explained
def explain_from_roots(b: Board, ks: Sequence[int]) -> Step:
    factors = Product(tuple(_polynomial(b, (ONE, -x)) for x in b.facts.numbers("eigenvalues")))
    expanded = _polynomial(b, b.facts.vector("polynomial"))
    return step(
        "backwards/from_roots", line=b.pen.chain(None if factors.is_rounded else factors, expanded)
    )
