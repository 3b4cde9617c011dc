"""Numbers as decimal digits."""

from __future__ import annotations

import math
from decimal import Decimal
from functools import lru_cache

from solver.exact.number import Number
from solver.exact.precision import precisions

LEAST_SIGNIFICANT = 2
"""A value that is small for its places gets more of them, until this many digits show."""


def as_decimal(x: Number, places: int) -> Decimal:
    """x rounded half away from zero, with its trailing zeros. Never minus zero."""
    sign, digits, _ = Decimal(x.scaled(places)).as_tuple()
    return Decimal((sign, digits, -places))


def magnitude(x: Number) -> int:
    """The k with 10^k ≤ |x| < 10^(k+1), for a non-zero x."""
    ball = next(b for b in map(x.ball, precisions()) if b.rel_accuracy_bits() > 60)
    mantissa, exponent = abs(ball).mid().man_exp()
    estimate = math.log10(int(mantissa)) + int(exponent) * math.log10(2)
    nearest = round(estimate)
    if abs(estimate - nearest) > 1e-9:
        return math.floor(estimate)
    return nearest if abs(x) >= Number(10) ** nearest else nearest - 1


def places_to_show(x: Number, places: int) -> int:
    """`places`, or more for a non-zero value that would otherwise round to nothing."""
    if x.scaled(places) or not x:
        return places
    return max(places, LEAST_SIGNIFICANT, min(places, 4)) - 1 - magnitude(x)


def terminating_places(x: Number) -> int | None:
    """How many decimal places write x exactly, or None if no number of them does."""
    return None if x.top is None else _places_for(x.bottom)


@lru_cache(maxsize=1024)
def _places_for(bottom: int) -> int | None:
    twos = (bottom & -bottom).bit_length() - 1
    fives = round(math.log(bottom >> twos, 5))
    return max(twos, fives) if bottom == 2**twos * 5**fives else None


def decimal_text(x: Number, places: int) -> str:
    """A result as plain decimal text, for JSON and CSV."""
    return format(as_decimal(x, places_to_show(x, places)), "f")
