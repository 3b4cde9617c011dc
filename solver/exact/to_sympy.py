"""Results as sympy numbers. Only the Python interface pays for importing sympy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import sympy

from solver.exact.number import Number
from solver.exact.rounding import as_decimal, magnitude
from solver.exact.surds import Surd

FLOAT_DIGITS = 30
_HIGHEST_ROOT_DEGREE = 6
"""sympy takes seconds to evaluate a `CRootOf` of much higher degree."""
_LONGEST_RADICAND = 10**24
"""sympy tries to factor what is under a root, which for a longer number is slow."""


def to_sympy(x: Any) -> Any:
    """A number as an exact expression or else a `Float` of proven digits; a sequence as a list."""
    if isinstance(x, Sequence):
        return [to_sympy(part) for part in x]
    if not isinstance(x, Number):
        return x
    if x.surd is not None:
        top = _surd(x.surd, x.bottom)
        return top / sympy.sqrt(_surd(x.under)) if x.under else top
    if x.root_of and len(x.root_of[0]) <= _HIGHEST_ROOT_DEGREE + 1:
        coefficients, rank = x.root_of
        return sympy.CRootOf(sympy.Poly(coefficients, sympy.Symbol("x")), rank)
    if not x:
        return sympy.Integer(0)
    return sympy.Float(str(as_decimal(x, FLOAT_DIGITS - 1 - magnitude(x))), FLOAT_DIGITS)


def _surd(x: Surd, bottom: int = 1) -> Any:
    return sympy.Add(
        *(
            sympy.Rational(c, bottom) * sympy.sqrt(d, evaluate=d < _LONGEST_RADICAND)
            for d, c in x.items()
        )
    )
