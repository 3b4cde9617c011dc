"""One real number type for every rule.

A `Number` is exact while it can be written a/√b, where a and b are sums of surds (so rationals,
quadratic eigenvalues and their unit vectors are). Any other is a ball: a recipe that Arb evaluates
to proven digits at whatever precision a question about it needs.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import reduce
from math import isqrt
from threading import RLock
from typing import Any

from flint import arb, ctx, fmpq

from solver.exact import surds
from solver.exact.lazy import lazy
from solver.exact.surds import Ball, Rational, Surd

START_BITS = 128
CAP_BITS = 2048
"""A ball that still holds zero (or a rounding tie) at this precision is taken to be exactly it."""
_FIXED_BITS = 80
_SPARE_BITS = 64
_FIXED_UNIT = arb(2) ** -_FIXED_BITS
_MOST_SURDS = 8
_MOST_BITS = 2**17

# Arb's precision is one global for all threads.
_precision_lock = RLock()


def at_precision(bits: int, compute: Callable[[], Any]) -> Any:
    with _precision_lock:
        before, ctx.prec = ctx.prec, bits
        try:
            return compute()
        finally:
            ctx.prec = before


def precisions(start: int = START_BITS) -> Iterator[int]:
    """Ever more bits, for a loop that ends as soon as its answer is proven."""
    while start <= _MOST_BITS:
        yield start
        start *= 2
    raise ArithmeticError("no proven digits at the highest precision")


class Number:
    """An immutable real number with arithmetic, `sqrt`, `sign` and `rounded`."""

    rational: Rational | None = None
    under: Surd | None = None
    """The b of a/√b, with whole coefficients; None where there is no such root."""
    root_of: tuple[tuple[int, ...], int] | None = None
    """For a ball that is a root of a polynomial: its coefficients, and the root's rank upward."""
    is_ball = False
    _recipe: Callable[[int], Ball] | None = None
    _ball: Ball = None
    _bits = 0

    def __init__(self, top: int | Fraction | Rational = 0, bottom: int = 1) -> None:
        self.rational = fmpq(top.numerator, top.denominator * bottom)

    @staticmethod
    def from_surd(surd: Surd, under: Surd | None = None) -> Number:
        if not surd or (not under and len(surd) == 1 and 1 in surd):
            return _rational(surd[1]) if surd else ZERO
        number = _new(Number)
        number.__dict__.update(surd=surd, under=under)
        return number

    @staticmethod
    def from_recipe(recipe: Callable[[int], Ball]) -> Number:
        """The number that `recipe(bits)` encloses ever more tightly. It runs at that precision."""
        number = _new(Number)
        number.__dict__.update(surd=None, is_ball=True, _recipe=recipe)
        return number

    @lazy
    def surd(self) -> Surd | None:
        """The a of a/√b; None for a ball."""
        return {1: self.rational} if self.rational else {}

    @lazy
    def memo(self) -> dict[Any, Any]:
        """For whatever others work out from this number, such as its written forms."""
        return {}

    @lazy
    def _fixed(self) -> int | None:
        """The number times 2^_FIXED_BITS, to within 2. It settles most signs and roundings."""
        if self.surd is not None:
            # Whole numbers are quicker than balls. The spare bits swamp the terms' errors.
            top = surds.fixed(self.surd, _FIXED_BITS + _SPARE_BITS)
            if not self.under:
                return top >> _SPARE_BITS
            square = surds.fixed(self.under, 2 * (_FIXED_BITS + _SPARE_BITS))
            if (
                square >> 2 * _FIXED_BITS + _SPARE_BITS > 0
                and abs(top) < (root := isqrt(square)) << 16
            ):
                return (top << _FIXED_BITS) // root
        ball = self.ball()
        if not ball.rad() < _FIXED_UNIT:
            return None
        mantissa, exponent = ball.mid().man_exp()
        shift = int(exponent) + _FIXED_BITS
        return int(mantissa) << shift if shift >= 0 else int(mantissa) >> -shift

    @property
    def fraction(self) -> Fraction | None:
        q = self.rational
        return None if q is None else Fraction(int(q.p), int(q.q))

    @lazy
    def is_integer(self) -> bool:
        q = self.rational
        return q is not None and bool(q.q == 1)

    def ball(self, bits: int = START_BITS) -> Ball:
        """An interval that holds the number, computed with at least this many bits."""
        if self._bits < bits:
            with _precision_lock:
                if self._bits < bits:
                    self._ball = at_precision(bits, lambda: self._enclose(bits))
                    self._bits = bits
        return self._ball

    def as_ball(self) -> Number:
        return Number.from_recipe(self.ball)

    def _enclose(self, bits: int) -> Ball:
        if self.rational is not None:
            return arb(self.rational)
        if self.surd is None:
            assert self._recipe
            return self._recipe(bits)
        top = surds.ball(self.surd)
        return top / surds.ball(self.under).sqrt() if self.under else top

    def __add__(self, other: Number | int) -> Number:
        if isinstance(other, int):
            other = Number(other)
        elif not isinstance(other, Number):
            return NotImplemented
        if self.rational is not None and other.rational is not None:
            return _rational(self.rational + other.rational)
        x, y = self.surd, other.surd
        if x == {}:
            return other
        if y == {}:
            return self
        if x and y and self.under == other.under and len(x) + len(y) <= 2 * _MOST_SURDS:
            return Number.from_surd(surds.add(x, y), self.under)
        return _combine(operator.add, self, other)

    def __neg__(self) -> Number:
        return self._opposite if self.rational is None else _rational(-self.rational)

    @lazy
    def _opposite(self) -> Number:
        """Kept, so that a negated number's digits are also found only once."""
        if self.surd is None:
            other = Number.from_recipe(lambda bits: -self.ball(bits))
        else:
            other = Number.from_surd({d: -c for d, c in self.surd.items()}, self.under)
        other.__dict__["_opposite"] = self
        return other

    def __sub__(self, other: Number | int) -> Number:
        return ZERO if other is self else self + -other

    def __rsub__(self, other: int) -> Number:
        return -self + other

    def __mul__(self, other: Number | int) -> Number:
        if isinstance(other, int):
            other = Number(other)
        elif not isinstance(other, Number):
            return NotImplemented
        if self.rational is not None:
            return other._times(self.rational)
        if other.rational is not None:
            return self._times(other.rational)
        x, y = self.surd, other.surd
        if not (x and y) or len(x) * len(y) > _MOST_SURDS**2:
            return _combine(operator.mul, self, other)
        top = surds.multiply(x, y)
        if not (self.under and other.under):
            return Number.from_surd(top, self.under or other.under)
        if self.under == other.under:
            return Number.from_surd(top) / Number.from_surd(self.under)
        return (
            Number.from_surd(top) / Number.from_surd(surds.multiply(self.under, other.under)).sqrt()
        )

    def _times(self, q: Rational) -> Number:
        if self.rational is not None:
            return _rational(self.rational * q)
        if q == 1 or q == -1 or not q:
            return self if q == 1 else -self if q else ZERO
        if self.surd is None:
            return Number.from_recipe(lambda bits: self.ball(bits) * q)
        return Number.from_surd(surds.scale(self.surd, q), self.under)

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: Number | int) -> Number:
        if isinstance(other, int):
            return self._times(fmpq(1, other))
        if not isinstance(other, Number):
            return NotImplemented
        if other.rational is not None:
            return self._times(1 / other.rational)
        if not other:
            raise ZeroDivisionError("division by zero")
        return ONE if other is self else self * other._reciprocal

    @lazy
    def _reciprocal(self) -> Number:
        if self.under and self.surd == self.under:
            return Number.from_surd({1: fmpq(1)}, self.under)
        if self.surd and (top := surds.inverse(self.surd)):
            return Number.from_surd(surds.multiply(top, self.under or {1: fmpq(1)}), self.under)
        return Number.from_recipe(lambda bits: 1 / self.ball(bits))

    def __rtruediv__(self, other: int) -> Number:
        return Number(other) / self

    def __pow__(self, exponent: int) -> Number:
        if self.rational is not None:
            return _rational(self.rational**exponent)
        if exponent < 0:
            return 1 / self**-exponent
        if exponent < 2:
            return self if exponent else ONE
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __abs__(self) -> Number:
        return -self if self.sign() < 0 else self

    def sqrt(self) -> Number:
        return self._root

    @lazy
    def _root(self) -> Number:
        sign = self.sign()
        if sign < 0:
            raise ValueError("the square root of a negative number")
        if sign == 0:
            return ZERO
        if self.surd is None or self.under:
            return Number.from_recipe(lambda bits: self.ball(bits).sqrt())
        if (q := self.rational) is not None:
            return Number.from_surd(surds.root(q))
        if plain := surds.denest(self.surd):
            return Number.from_surd(plain)
        # √x = x/√x, with the square part of x's content moved out so that equal roots look alike.
        content = surds.content(self.surd)
        ((d, outside),) = surds.root(content).items()
        under = surds.scale(self.surd, d / content)
        return Number.from_surd(surds.scale(under, outside), under)

    def sign(self) -> int:
        if (q := self.rational) is not None:
            return 1 if q > 0 else -1 if q else 0
        if (fixed := self._fixed) is not None and abs(fixed) > 2:
            return 1 if fixed > 0 else -1
        if self.surd and len(self.surd) == 1:
            return 1 if next(iter(self.surd.values())) > 0 else -1
        for bits in precisions():
            ball = self.ball(bits)
            if ball > 0 or ball < 0:
                return 1 if ball > 0 else -1
            if ball.is_zero() or (bits >= CAP_BITS and ball.is_finite()):
                break
        return 0

    def rounded(self, places: int) -> Number:
        """Rounded half away from zero."""
        return _rational(self.scaled(places) / _TEN**places)

    def scaled(self, places: int) -> int:
        """The number times 10^places, rounded half away from zero to a whole number."""
        if (q := self.rational) is not None:
            top, bottom = int(q.p) * 10 ** max(places, 0), int(q.q) * 10 ** max(-places, 0)
            size: int = (2 * abs(top) + bottom) // (2 * bottom)
            return -size if top < 0 else size
        if (fixed := self._fixed) is not None and places >= 0:
            power: int = 10**places
            middle, error = abs(fixed) * power + (1 << _FIXED_BITS - 1), 2 * power
            if (whole := middle - error >> _FIXED_BITS) == middle + error >> _FIXED_BITS:
                return -whole if fixed < 0 else whole
        for bits in precisions():
            low, high = self._rounding_bounds(_TEN**places, bits)
            if low == high or (bits >= CAP_BITS and high - low == 1):
                break
        return -high if self.ball(bits) < 0 else high

    def is_decimal(self, places: int) -> bool:
        """Whether these places write it exactly."""
        if self.rational is not None:
            return bool((self.rational * _TEN**places).q == 1)
        if (fixed := self._fixed) is not None and places >= 0:
            error = 2 * 10**places
            if (fixed * 10**places + error) % (1 << _FIXED_BITS) > 2 * error:
                return False
        return self == self.rounded(places)

    def _rounding_bounds(self, shift: Rational, bits: int) -> tuple[int, int]:
        ball = self.ball(bits)
        if not ball.is_finite():
            return 0, 2

        def bounds() -> tuple[int, int]:
            x = abs(ball) * shift + _HALF
            return int(x.lower().floor().unique_fmpz()), int(x.upper().floor().unique_fmpz())

        found: tuple[int, int] = at_precision(bits, bounds)
        return found

    def agrees(self, other: Number) -> bool:
        """Equality for checking working: exact for exact numbers, else overlap of their balls."""
        if self.rational is not None and other.rational is not None:
            return bool(self.rational == other.rational)
        if self is other or (self.surd, self.under) == (other.surd, other.under) != (None, None):
            return True
        if self.surd is not None and other.surd is not None and self.under == other.under:
            return self == other
        if self._fixed is not None and other._fixed is not None and abs(self._fixed) >> 40:
            return abs(self._fixed - other._fixed) <= 4
        return bool(self.ball().overlaps(other.ball()))

    def __float__(self) -> float:
        if (q := self.rational) is not None and max(q.p.bit_length(), q.q.bit_length()) < 1000:
            return int(q.p) / int(q.q)
        if (fixed := self._fixed) and 66 < fixed.bit_length() < 1000:
            return fixed / (1 << _FIXED_BITS)
        if not self:
            return 0.0
        return next(float(b) for b in map(self.ball, precisions()) if b.rel_accuracy_bits() > 70)

    def __int__(self) -> int:
        if not self.is_integer:
            raise ValueError("not a whole number")
        return self.scaled(0)

    def __bool__(self) -> bool:
        return self.sign() != 0 if self.rational is None else bool(self.rational)

    def _compare(self, other: Number | int) -> int:
        if isinstance(other, int):
            other = Number(other)
        if self.rational is None or other.rational is None:
            x, y = self._fixed, other._fixed
            if x is not None and y is not None and abs(x - y) > 4:
                return 1 if x > y else -1
        return (self - other).sign()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Number):
            return self._compare(other) == 0 if isinstance(other, int) else NotImplemented
        if self.rational is not None and other.rational is not None:
            return bool(self.rational == other.rational)
        return self._compare(other) == 0

    @lazy
    def _hash(self) -> int:
        return hash(float(self))

    def __hash__(self) -> int:
        return self._hash

    def __lt__(self, other: Number | int) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: Number | int) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: Number | int) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: Number | int) -> bool:
        return self._compare(other) >= 0

    def __repr__(self) -> str:
        q = self.rational
        return f"Number({float(self) if q is None else q})"

    def __deepcopy__(self, memo: object) -> Number:
        return self


def _rational(q: Rational) -> Number:
    number = _new(Number)
    number.rational = q
    return number


_new = object.__new__
_HALF, _TEN = fmpq(1, 2), fmpq(10)
ZERO = Number(0)
ONE = Number(1)


def _combine(operation: Callable[[Ball, Ball], Ball], x: Number, y: Number) -> Number:
    return Number.from_recipe(lambda bits: operation(x.ball(bits), y.ball(bits)))


def total(numbers: Iterable[Number]) -> Number:
    """A sum whose recipe stays shallow however many balls it adds."""
    plain, exact, balls = fmpq(0), ZERO, []
    for number in numbers:
        if number.rational is not None:
            plain += number.rational
        elif number.surd is not None and (grown := exact + number).surd is not None:
            exact = grown
        else:
            balls.append(number)
    exact += _rational(plain)
    if not balls:
        return exact
    return exact + (
        balls[0]
        if len(balls) == 1
        else Number.from_recipe(lambda bits: sum((x.ball(bits) for x in balls), arb(0)))
    )


def product(numbers: Iterable[Number]) -> Number:
    return reduce(operator.mul, numbers, ONE)


def degrees(y: Number, x: Number) -> Number:
    """The angle of the point (x, y) in degrees, exact at the multiples of 7.5."""
    if not y:
        return Number(180 if x < 0 else 0)
    angle = Number.from_recipe(lambda bits: arb.atan2(y.ball(bits), x.ball(bits)) * 180 / arb.pi())
    nearest = Number(15 * round(float(angle) / 7.5), 2)
    return nearest if angle == nearest else angle


def sine(angle: Number) -> Number:
    """The sine of an angle in degrees."""
    return Number.from_recipe(lambda bits: (angle.ball(bits) / 180).sin_pi())


def cosine(angle: Number) -> Number:
    return sine(90 - angle)
