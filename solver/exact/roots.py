"""Factors and real roots of polynomials, and the eigenvalues of symmetric matrices."""

from __future__ import annotations

from functools import lru_cache, partial
from typing import Any

from flint import arb, fmpq, fmpq_mat, fmpz_poly

from solver.exact import linear, polynomials, surds
from solver.exact.linear import Matrix, Vector
from solver.exact.number import Number

_MOST_GENERATORS = 2
"""Each independent root among the coefficients doubles the degree of what has to be factored."""


class ComplexRoots(ArithmeticError):
    """Not every root is real, so this is not the polynomial of a symmetric matrix."""


@lru_cache(maxsize=64)
def factors(f: Vector) -> tuple[tuple[Vector, int], ...]:
    """Monic factors with their multiplicities, lowest degree first.

    They are irreducible if f is rational. With a surd or two, they are what its norm reveals.
    """
    if (rational := polynomials.to_flint(f)) is not None:
        found = [(_monic(g), power) for g, power in rational.factor()[1]]
    else:
        found = _factors_with_surds(polynomials.monic(f))
    return tuple(sorted(found, key=lambda pair: len(pair[0])))


def _monic(g: Any) -> Vector:
    return polynomials.from_flint(g / g.leading_coefficient())


def _norm(f: Vector) -> Any | None:
    """The rational polynomial that is f times its conjugates."""
    for _ in range(_MOST_GENERATORS):
        if any(c.surd is None or c.under for c in f):
            return None
        d = surds.generator([d for c in f for d in c.surd or {}])
        conjugate = [Number.from_surd(surds.conjugate(c.surd or {}, d), c.bottom) for c in f]
        f = polynomials.multiply(f, conjugate)
        if (rational := polynomials.to_flint(f)) is not None:
            return rational
    return None


def _factors_with_surds(f: Vector) -> list[tuple[Vector, int]]:
    norm = _norm(f) if len(f) > 3 else None
    if norm is None:
        return [(f, 1)]
    found: dict[Vector, int] = {}
    for g, _ in norm.factor()[1]:
        while len(common := polynomials.gcd(f, _monic(g))) > 1:
            found[common] = found.get(common, 0) + 1
            f = polynomials.divide(f, common)[0]
    return list(found.items())


def discriminant(f: Vector) -> Number:
    a, b, c = f
    return b * b - 4 * a * c


def factor_roots(f: Vector) -> Vector | None:
    """The roots of one of the `factors`, largest first; None where only its matrix can tell."""
    if len(f) == 2:
        return (-f[1],)
    if len(f) == 3:
        if (square := discriminant(f)) < 0:
            raise ComplexRoots
        gap = square.sqrt()
        return (gap - f[1]) / 2, (-gap - f[1]) / 2
    rational = polynomials.to_flint(f)
    return None if rational is None else _isolated(tuple(map(int, rational.numer().coeffs())))


@lru_cache(maxsize=64)
def _isolated(coefficients: tuple[int, ...]) -> Vector:
    """The roots of an irreducible polynomial, given from its constant term up."""
    balls = lru_cache(lambda bits: _root_balls(fmpz_poly(list(coefficients))))
    roots = []
    for rank in range(len(coefficients) - 1):
        recipe = partial(lambda rank, bits: balls(bits)[rank], rank)
        roots.append(Number.from_recipe(recipe, (coefficients[::-1], rank)))
    roots[0].ball()
    return tuple(reversed(roots))


def _root_balls(f: Any) -> list[Any]:
    """Arb's enclosures of all roots, upward and with repeats, at the working precision."""
    roots = [z for z, multiplicity in f.complex_roots() for _ in range(multiplicity)]
    if not all(z.imag.is_zero() for z in roots):
        raise ComplexRoots
    return sorted((z.real for z in roots), key=lambda x: x.mid())


def real_roots(f: Vector) -> Vector | None:
    """All roots with their repeats, largest first; None where only the matrix can tell."""
    found: list[Number] = []
    for factor, power in factors(f):
        if (roots := factor_roots(factor)) is None:
            return None
        found += roots * power
    return tuple(sorted(found, reverse=True))


@lru_cache(maxsize=64)
def eigenvalues(matrix: Matrix) -> Vector:
    """With their repeats, largest first."""
    groups = linear.blocks(matrix)
    if len(groups) > 1:
        parts = (eigenvalues(linear.submatrix(matrix, group, group)) for group in groups)
        return tuple(sorted((x for part in parts for x in part), reverse=True))
    f = polynomials.characteristic(matrix)
    return real_roots(f) or _by_perturbation(matrix, f)


def _by_perturbation(matrix: Matrix, f: Vector) -> Vector:
    """By Weyl's inequality, from the eigenvalues of a rational matrix close to this one."""
    if not linear.is_symmetric(matrix):
        raise ComplexRoots
    balls = lru_cache(partial(_weyl_balls, matrix))
    known = [x for factor, _ in factors(f) for x in factor_roots(factor) or ()]
    found = []
    for rank in reversed(range(len(matrix))):
        x = Number.from_recipe(partial(lambda rank, bits: balls(bits)[rank], rank))
        # One object for equal eigenvalues, and an exact one where there is any.
        x = next((y for y in (*known, x.rounded(3)) if x == y), x)
        known.append(x)
        found.append(x)
    return tuple(found)


def _weyl_balls(matrix: Matrix, bits: int) -> list[Any]:
    p = len(matrix)
    balls = [[matrix[min(i, j)][max(i, j)].ball(bits) for j in range(p)] for i in range(p)]
    error = arb(0, sum((x.rad() for row in balls for x in row), arb(0)).upper())
    middles = [[x.mid().man_exp() for x in row] for row in balls]
    nearby = fmpq_mat([[m * fmpq(2) ** int(e) for m, e in row] for row in middles])
    return [root + error for root in _root_balls(nearby.charpoly().numer())]
