"""How numbers are written: exactly while that is short enough to help, else as decimals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from solver.exact import surds
from solver.exact.number import Number
from solver.exact.rounding import as_decimal, magnitude, places_to_show, terminating_places
from solver.exact.surds import Surd
from solver.working.lines import Chain, TooFewDigits, chain
from solver.working.terms import (
    Grid,
    Numeral,
    Term,
    grid,
    signed_sum,
    split_sign,
    sqrt,
    term,
    times,
    vector,
)

T = TypeVar("T")
Unit = Literal["", "%", "°"]

_ATTEMPTS = (
    *((guard, 0, False) for guard in range(5)),
    (4, 6, True),
    *((guard, 0, False) for guard in (5, 6, 7, 8, 10, 12, 16)),
    *((guard, 120, True) for guard in (4, 20, 24, 32, 48, 64, 128, 256, 512)),
)
"""Guard digits, slack and insistence, in the order that a line of working tries them."""
_MOST_ZEROS = 6
_LONGEST_NUMERAL = 24


def closed_form(x: Number) -> Term | None:
    """x as a person writes it, (5 + √13)/2 or 1/√2; None for a ball or a monster."""
    if x.surd is None or _digit_count(x) > 120:
        return None
    if not x.surd:
        return term(0)
    content = surds.content(x.surd)
    negative = all(c < 0 for c in x.surd.values())
    top = surds.scale(x.surd, (-1 if negative else 1) * content.q)
    body = _over_root(top, int(content.q), x.under) if x.under else _over(top, int(content.q))
    return -body if negative else body


def _whole_surd(x: Surd) -> Term:
    """Whole coefficients, a positive term first: √13 − 3, not −3 + √13."""
    order = sorted(x, key=lambda d: (x[d] < 0, d))
    parts = [(term(int(x[d].p)), d) for d in order]
    return signed_sum([c if d == 1 else times(c, sqrt(d)) for c, d in parts])


def _over(top: Surd, bottom: int) -> Term:
    if bottom == 1:
        return _whole_surd(top)
    if len(top) == 1:
        ((d, c),) = top.items()
        if d > 1 and bottom % d == 0:
            return term(int(c.p)) / times(term(bottom // d), sqrt(d))
    return _whole_surd(top) / bottom


def _over_root(top: Surd, bottom: int, under: Surd) -> Term:
    quotient = (Number.from_surd(top) / Number.from_surd(under)).rational
    if quotient is not None:
        factor = abs(quotient) / bottom
        root = times(term(int(factor.p)), sqrt(_whole_surd(under)))
        root = root if factor.q == 1 else root / int(factor.q)
        return root if quotient > 0 else -root
    return _whole_surd(top) / times(term(bottom), sqrt(_whole_surd(under)))


def _digit_count(x: Number) -> int:
    """Roughly how many digits the closed form of an exact number takes."""
    assert x.surd is not None
    bottom = surds.content(x.surd).q
    wholes = [bottom, *x.surd, *((c * bottom).p for c in x.surd.values())]
    wholes += [*(x.under or {}), *(c.p for c in (x.under or {}).values())]
    return sum(w.bit_length() * 3 // 10 + 1 for w in wholes if abs(w) > 1)


def numeral(x: Number, places: int, unit: Unit = "") -> Term:
    """x at these places, marked as rounded unless that is all of it."""
    shown = x * 100 if unit == "%" else x
    decimal = as_decimal(shown, places)
    needed = terminating_places(shown)
    origin = None if needed is not None and needed <= places else x
    digits, exponent = format(decimal.copy_abs(), "f"), 0
    if decimal and decimal.adjusted() < -_MOST_ZEROS:
        exponent = decimal.adjusted()
        figures = digits.lstrip("0.")
        digits = f"{figures[0]}.{figures[1:]}".rstrip(".")
    elif len(digits) > _LONGEST_NUMERAL + places:
        return _large_numeral(x, places)
    if decimal < 0:
        return -Numeral(digits, exponent, unit, None if origin is None else -origin)
    return Numeral(digits, exponent, unit, origin)


def _large_numeral(x: Number, places: int) -> Term:
    exponent = magnitude(x)
    mantissa = abs(x) / 10**exponent
    origin = None if mantissa.rounded(places) == mantissa else abs(x)
    size = Numeral(format(as_decimal(mantissa, places), "f"), exponent, "", origin)
    return -size if x < 0 else size


@dataclass(frozen=True)
class Pen:
    """A problem's way of writing numbers.

    Results have `digits` places. An operand has `guard` more, and `guarded` finds how many.
    """

    digits: int = 4
    decimals: bool = False
    """The problem was typed in decimals, so 1.81 is not written 181/100."""
    guard: int = 0
    slack: int = 0
    """Digits by which an exact form may be longer than usual, as it may be in mid-calculation."""
    insist: bool = False
    """Write even a calculator's operands exactly: the way out of a rounding tie."""

    def exact(self, x: Number) -> Term | None:
        """The exact form, if there is one short enough to help."""
        if x.surd is None:
            return None
        places = terminating_places(x)
        if places == 0 and x.rational.p.bit_length() < 70:  # type: ignore[union-attr]
            return term(int(x))
        longest = max(self.digits + 2 + self.guard, 6) + self.slack // 2
        if self.decimals and places is not None and 0 < places <= longest:
            return numeral(x, places)
        if _digit_count(x) <= self._budget(x):
            return closed_form(x)
        return numeral(x, places) if places and places <= longest else None

    def _budget(self, x: Number) -> int:
        if self.decimals:
            return self.slack // 2 + (2 if x.rational is not None else 9 if x.under else 5)
        return self.slack + (7 if x.rational is not None else 16 if x.under else 12)

    def is_short(self, *numbers: Number) -> bool:
        return all(self.exact(x) is not None for x in numbers)

    def decimal(self, x: Number, extra: int = 0) -> Term:
        """x as a decimal with `extra` more places than a result. No zeros pad an exact one."""
        return self._decimal(x, self.digits, extra, "")

    def percent(self, x: Number, extra: int = 0) -> Term:
        return self._decimal(x, max(self.digits - 2, 0), extra, "%")

    def degrees(self, x: Number, extra: int = 0) -> Term:
        return self._decimal(x, self.digits, extra, "°")

    def _decimal(self, x: Number, digits: int, extra: int, unit: Unit) -> Term:
        shown = x * 100 if unit == "%" else x
        if x.rational is None and (near := shown.rounded(digits + extra)) == shown:
            shown, x = near, near / 100 if unit == "%" else near
        places = places_to_show(shown, digits) + extra
        needed = terminating_places(shown)
        return numeral(x, places if needed is None else min(places, needed), unit)

    def number(self, x: Number) -> Term:
        """One form of a result: exact if short, else its decimal."""
        return self.exact(x) or self.decimal(x)

    def result(self, x: Number) -> list[Term]:
        """The end of a chain: the exact form if short, then the decimal if that adds anything."""
        exact = self.exact(x)
        if exact is None:
            return [self.decimal(x)]
        return [exact] if isinstance(split_sign(exact)[1], Numeral) else [exact, self.decimal(x)]

    def operand(self, x: Number) -> Term:
        """A number to calculate with: exact if short, else a decimal with guard digits."""
        return self.exact(x) or self.decimal(x, self.guard)

    def rounded(self, x: Number) -> Term:
        """An operand for a calculator: a decimal with guard digits, even where a surd is short."""
        return self.operand(x) if self.insist else self.decimal(x, self.guard)

    def alike(self, numbers: Iterable[Number], guard: bool = False) -> Callable[[Number], Term]:
        """One manner for numbers that stand together: all exact, or else all decimals."""
        if self.is_short(*numbers):
            return self.operand
        return self.rounded if guard else self.decimal

    def vector(self, v: Sequence[Number], guard: bool = False) -> Grid:
        return vector(map(self.alike(v, guard), v))

    def matrix(self, rows: Sequence[Sequence[Number]], guard: bool = False) -> Grid:
        write = self.alike((x for row in rows for x in row), guard)
        return grid(map(write, row) for row in rows)

    def column(self, numbers: Sequence[Number]) -> list[Term]:
        """Results to stand in a table, with their decimal points in line."""
        needed = [terminating_places(x) for x in numbers]
        if not self.is_short(*numbers):
            return self.decimal_column(numbers)
        if self.decimals and None not in needed:
            return [numeral(x, max(k or 0 for k in needed)) for x in numbers]
        return [self.number(x) for x in numbers]

    def decimal_column(self, numbers: Sequence[Number]) -> list[Term]:
        needed = (terminating_places(x) for x in numbers)
        places = max(self.digits if k is None else min(k, self.digits) for k in needed)
        return [self._padded(x, places) for x in numbers]

    def _padded(self, x: Number, places: int) -> Term:
        written = self.decimal(x)
        if written.is_rounded or not x or (terminating_places(written.number) or 0) > places:
            return written
        return numeral(written.number, places)

    @property
    def wide(self) -> Pen:
        return replace(self, slack=6)

    @property
    def finer(self) -> Pen:
        """The pen for an earlier line, whose results are this pen's operands."""
        return Pen(self.digits + self.guard, self.decimals)

    def chain(self, *terms: Term | None) -> Chain:
        return chain(*terms, places=self.digits)

    def guarded(self, write: Callable[[Pen], T]) -> T:
        """What `write` makes with the fewest guard digits that keep all of its lines true."""
        for attempt in _ATTEMPTS:
            guard, slack, insist = attempt
            try:
                return write(Pen(self.digits, self.decimals, guard, self.slack + slack, insist))
            except (TooFewDigits, ZeroDivisionError, ValueError):
                # Rounding can also zero a divisor, or take a radicand below zero.
                if attempt is _ATTEMPTS[-1]:
                    raise
        raise AssertionError("unreachable")

    def line(self, left: Term | None, work: Callable[[Pen], Sequence[Term]], x: Number) -> Chain:
        """Name, working, exact result, decimal: the usual line."""
        return self.guarded(lambda pen: pen.chain(left, *work(pen), *self.result(x)))
