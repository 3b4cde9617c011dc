"""Sums of rational multiples of square roots, as dictionaries from radicand to coefficient.

`{1: 5/2, 13: 1/2}` is (5 + √13)/2. No coefficient is zero, and no radicand but 1 is a square.
"""

from __future__ import annotations

from functools import lru_cache
from math import gcd, isqrt, prod
from typing import Any, TypeAlias

from flint import arb, fmpq

Rational: TypeAlias = Any  # flint.fmpq
Ball: TypeAlias = Any  # flint.arb
Surd: TypeAlias = dict[int, Rational]

# Squares leave a radicand by trial division alone: factoring a large one could take years.
_TRIAL_BOUND = 3000


@lru_cache(maxsize=1)
def _small_primes() -> int:
    """The product of the primes under the trial bound, so that one gcd tries them all."""
    sieve = bytearray([1]) * _TRIAL_BOUND
    for i in range(2, isqrt(_TRIAL_BOUND) + 1):
        sieve[i * i :: i] = bytes(len(sieve[i * i :: i]))
    return prod(i for i in range(2, _TRIAL_BOUND) if sieve[i])


@lru_cache(maxsize=4096)
def split_square(n: int) -> tuple[int, int]:
    """Whole numbers (a, d) with n = a²d, for a positive n."""
    outside, inside = 1, 1
    primes = gcd(n, _small_primes())
    while primes > 1:
        n //= primes
        twice = gcd(n, primes)
        n //= twice
        outside *= twice
        inside *= primes // twice
        primes = gcd(n, twice)
    root = isqrt(n)
    return (outside * root, inside) if root * root == n else (outside, inside * n)


def root(q: Rational) -> Surd:
    """The square root of a positive rational."""
    a, d = split_square(int(q.p))
    b, e = split_square(int(q.q))
    return {d * e: fmpq(a, b * e)}


def add(x: Surd, y: Surd) -> Surd:
    total = dict(x)
    for d, c in y.items():
        c += total.pop(d, 0)
        if c:
            total[d] = c
    return total


def scale(x: Surd, q: Rational) -> Surd:
    return {d: c * q for d, c in x.items()} if q else {}


def multiply(x: Surd, y: Surd) -> Surd:
    total: Surd = {}
    for d, a in x.items():
        for e, b in y.items():
            if d == 1 or e == 1:
                inside, c = d * e, a * b
            else:
                outside, inside = _root_product(d, e)
                c = a * b * outside
            total[inside] = total[inside] + c if inside in total else c
    return {d: c for d, c in total.items() if c}


def _root_product(d: int, e: int) -> tuple[int, int]:
    """√d·√e as (outside, inside)."""
    common = gcd(d, e)
    inside = (d // common) * (e // common)
    # Trial division may have left a large square in either radicand.
    if inside > _TRIAL_BOUND**2 and (whole := isqrt(inside)) ** 2 == inside:
        return common * whole, 1
    return common, inside


def conjugate(x: Surd, d: int) -> Surd:
    """Change the sign of √d and of its multiples; d is one of `generators`."""
    return {e: -c if e % d == 0 else c for e, c in x.items()}


def generator(radicands: list[int]) -> int:
    """A factor that each radicand either holds whole or shares nothing with; 1 if rational."""
    d = max(radicands, default=1)
    for e in radicands:
        if (common := gcd(d, e)) > 1:
            d = common
    return d


def inverse(x: Surd) -> Surd | None:
    """1/x by multiplying with conjugates, or None where that takes too many."""
    top: Surd = {1: fmpq(1)}
    for _ in range(4):
        if len(x) == 1:
            ((d, c),) = x.items()
            return multiply(top, {d: 1 / (c * d)})
        other = conjugate(x, generator(list(x)))
        top, x = multiply(top, other), multiply(x, other)
    return None


def denest(x: Surd) -> Surd | None:
    """√(a + b√d) as a sum of two plain roots, where a² − b²d is a square. x is positive."""
    if len(x) != 2 or 1 not in x:
        return None
    d = max(x)
    a, b = x[1], x[d]
    norm = a * a - b * b * d
    if norm <= 0 or 1 not in (middle := root(norm)):
        return None
    larger, smaller = root((a + middle[1]) / 2), root((a - middle[1]) / 2)
    return add(larger, scale(smaller, 1 if b > 0 else -1))


def content(x: Surd) -> Rational:
    """The largest positive rational that leaves whole coefficients when divided out."""
    common = fmpq(0)
    for c in x.values():
        common = common.gcd(c)
    return common


def fixed(x: Surd, bits: int) -> int:
    """x times 2^bits, with an error of less than 1 for each term."""
    total = 0
    for d, c in x.items():
        top = int(c.p)
        size = isqrt(top * top * d << 2 * bits) // int(c.q)
        total += size if top > 0 else -size
    return total


def ball(x: Surd) -> Ball:
    return sum((arb(c) if d == 1 else arb(d).sqrt() * c for d, c in x.items()), arb(0))
