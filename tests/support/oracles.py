"""Numbers beside what mpmath makes of the same arithmetic, and rounding by `decimal`."""

import operator
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import mpmath

from solver.exact.number import Number

mp = mpmath.mp.clone()
mp.dps = 150


def root(n):
    return Number(n).sqrt()


def numbers(rows):
    return tuple(tuple(x if isinstance(x, Number) else Number(x) for x in row) for row in rows)


def as_ball(x):
    """The same value, with its exact form forgotten."""
    return Number.from_recipe(x.ball)


def real(x):
    """The first 100 places of a number."""
    return mp.mpf(x.scaled(100)) / 10**100


def is_near(x, expected):
    return abs(real(x) - expected) <= mp.mpf(10) ** -80 * (1 + abs(expected))


def half_away(x, places):
    """A `Fraction` or mpmath number times 10^places, rounded. Places past 100 do not count."""
    wide = Context(prec=400)
    value = wide.divide(*x.as_integer_ratio()) if isinstance(x, Fraction) else Decimal(str(x))
    value = value.quantize(Decimal("1e-100"), context=wide)
    return int(value.scaleb(places, wide).to_integral_value(ROUND_HALF_UP))


def random_pair(rng, depth):
    """A random expression in fractions and roots, as a `Number` and as mpmath's."""
    if not depth:
        top, bottom, d = rng.randint(-12, 12), rng.randint(1, 6), rng.choice([1, 1, 2, 3, 8, 13])
        return Number(top, bottom) * root(d), mp.mpf(top) / bottom * mp.sqrt(d)
    x, a = random_pair(rng, depth - 1)
    if rng.random() < 0.25 and abs(a) > 1e-30:
        return abs(x).sqrt(), mp.sqrt(abs(a))
    y, b = random_pair(rng, rng.randrange(depth))
    operations = [operator.add, operator.sub, operator.mul] + [operator.truediv] * (abs(b) > 1e-30)
    operation = rng.choice(operations)
    return operation(x, y), operation(a, b)
