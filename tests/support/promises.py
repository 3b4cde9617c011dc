"""What each level promises of a generated problem, checked with none of the generator's code."""

from fractions import Fraction
from math import isqrt

import sympy
from sympy.polys.matrices import DomainMatrix

X = sympy.Symbol("x")
KINDS = [("easy", False), ("medium", False), ("hard", False), ("medium", True), ("hard", True)]
"""Each level, plain and standardized."""


def means(rows):
    return [Fraction(sum(column), len(rows)) for column in zip(*rows)]


def centered(rows):
    center = means(rows)
    return sorted(tuple(x - mean for x, mean in zip(row, center)) for row in rows)


def span(rows):
    return max(max(column) - min(column) for column in zip(*rows))


def covariance(problem):
    if "covariance" in problem:
        return [[Fraction(x) for x in row] for row in problem["covariance"]]
    columns = list(zip(*centered(problem["data"])))
    divisor = len(problem["data"]) - (problem.get("divisor") != "n")
    return [[sum(x * y for x, y in zip(u, v)) / divisor for v in columns] for u in columns]


def spectrum(problem):
    """The rational eigenvalues, largest first, and the radicand of each pair of surds."""
    matrix = covariance(problem)
    if problem.get("standardize"):
        matrix = [[x / row[i] for x in row] for i, row in enumerate(matrix)]
    entries = [[(x.numerator, x.denominator) for x in row] for row in matrix]
    polynomial = sympy.Poly(DomainMatrix.from_list(entries, sympy.QQ).charpoly(), X)
    rationals, radicands = [], []
    for factor, times in polynomial.factor_list()[1]:
        assert factor.degree() <= 2, "an eigenvalue has no short exact form"
        c = [int(x) for x in factor.clear_denoms()[1].all_coeffs()]
        if len(c) == 2:
            rationals += [Fraction(-c[1], c[0])] * times
        else:
            powers = sympy.factorint(c[1] ** 2 - 4 * c[0] * c[2])
            radicands += [sympy.prod(prime for prime, k in powers.items() if k % 2)] * times
    return sorted(rationals, reverse=True), radicands


def is_whole(values):
    return all(x.denominator == 1 for x in values)


def check(problem, variables, level, special=None, observations=None):
    matrix = covariance(problem)
    rationals, radicands = spectrum(problem)
    variances = [row[i] for i, row in enumerate(matrix)]
    entries = [x for row in matrix for x in row]
    assert len(matrix) == variables
    assert all(variances)
    if rows := problem.get("data"):
        assert len(rows) == (observations or len(rows))
        assert all(type(x) is int for row in rows for x in row)
        assert all(means(rows))
        assert level != "easy" or is_whole(means(rows))

    assert bool(radicands) == (level == "hard")
    assert all(radicand < 100 for radicand in radicands)
    if level == "easy":
        assert is_whole(entries + rationals)
    if problem.get("standardize"):
        surd_deviations = sum(isqrt(int(x)) ** 2 != x for x in variances)
        assert surd_deviations == (level == "hard" and variables == 2)
    elif level == "medium":
        assert not is_whole(entries)

    two_equal = special == "repeated" and variables == 2
    diagonal = sum(map(bool, entries)) == variables
    assert diagonal == (special == "uncorrelated" or two_equal)
    if not two_equal or problem.get("standardize"):
        assert len(set(variances)) == variables
    assert min(rationals, default=0) >= 0
    assert rationals.count(0) == (variables - 1 if special == "rank-one" else 0)
    if special != "rank-one" and not (diagonal and problem.get("standardize")):
        assert len(rationals) - len(set(rationals)) == (special == "repeated")


def check_run(problems, *promise, **more):
    for problem in problems:
        check(problem, *promise, **more)
    keys = {str(centered(x["data"]) if "data" in x else x) for x in problems}
    assert len(keys) == len(problems)
