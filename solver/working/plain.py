"""Terms as one line of text: Unicode for people, and ASCII that sympy reads."""

from __future__ import annotations

import re

from solver.working.latex import LATEX
from solver.working.printer import Level, Printer, is_trigonometric, level
from solver.working.shield import clean, unshield
from solver.working.terms import (
    Call,
    Formula,
    Fraction,
    Grid,
    Numeral,
    Power,
    Product,
    Sum,
    Symbol,
    Term,
)
from solver.working.unicode import subscript, superscript, unicode

_SPELLED = {"-": "−", ",": ",   ", "⟹": "  ⟹  "}
_MARKS = {"bar": "\u0304", "hat": "\u0302"}
_LOOKS_LIKE_MATH = re.compile(r"^[\d.\s-]+$|[+−*/=^<>·]|\s-|-\s|^-")


class Plain(Printer):
    minus = "−"
    dot = "·"
    thin = " "
    weakest_factor = Level.PRODUCT

    def spell(self, sign: str) -> str:
        return _SPELLED.get(sign, sign)

    def needs_dot(self, left: Term, right: Term, written: str) -> bool:
        # With no bar over it, √2x could be √(2x).
        while isinstance(left, Product):
            left = left.factors[-1]
        return level(left) == Level.ROOT or isinstance(left, Formula) or "/" in written

    def _between(self, left: Term, left_wrapped: bool, right: Term, right_wrapped: bool) -> str:
        lead = super()._between(left, left_wrapped, right, right_wrapped)
        open_root = level(left) == Level.ROOT and not left_wrapped
        return self.dot if open_root else lead

    def numeral(self, x: Numeral) -> str:
        size = f"{x.digits}×{self.raised('10', x.exponent)}" if x.exponent else x.digits
        return size + x.unit

    def symbol(self, x: Symbol) -> str:
        name = clean(x.name) + _MARKS.get(x.style[-3:], "")
        if x.style == "text" and _LOOKS_LIKE_MATH.search(name):
            name = f"“{name}”"
        return name + subscript(clean(x.subscript))

    def formula(self, x: Formula) -> str:
        return unshield(unicode(LATEX.formula(x)))

    def fraction(self, x: Fraction, signed: bool) -> str:
        loose = level(x.top) < Level.PRODUCT or is_trigonometric(x.top)
        if level(x.top) == Level.NEGATIVE and signed:
            loose = any(level(part) < Level.POWER for part in x.top.parts)
        under = level(x.bottom) < Level.POWER or is_trigonometric(x.bottom)
        return f"{self.operand(x.top, loose, signed)}/{self.operand(x.bottom, under)}"

    def raised(self, base: str, exponent: int) -> str:
        return base + superscript(str(exponent))

    def call(self, x: Call) -> str:
        if x.function == "transpose":
            return self.at_least(x.inner, Level.ATOM) + "ᵀ"
        if x.function == "sqrt":
            is_decimal = isinstance(x.inner, Numeral) and "." in x.inner.digits
            return "√" + self.operand(x.inner, is_decimal or level(x.inner) < Level.ATOM)
        inner = self.write(x.inner)
        if x.function == "norm":
            return f"‖{inner}‖"
        return x.function + (inner if isinstance(x.inner, Grid) else self.bracket(inner))

    def matrix(self, x: Grid) -> str:
        cells = "; ".join(", ".join(map(self.write, row)) for row in x.rows)
        return f"det[{cells}]" if x.style == "bars" else f"[{cells}]"


PLAIN = Plain()


def sympy_text(x: Term) -> str:
    """A closed form, or an expression in letters, in Python's syntax."""
    match x:
        case Numeral():
            return f"{x.digits}e{x.exponent}" if x.exponent else x.digits
        case Symbol():
            return x.name + x.subscript.replace(",", "_")
        case Call():
            return f"{x.function}({sympy_text(x.inner)})"
        case Power():
            return f"{_sympy_operand(x.base, Level.ROOT)}**{x.exponent}"
        case Fraction():
            return (
                f"{_sympy_operand(x.top, Level.NEGATIVE)}/{_sympy_operand(x.bottom, Level.POWER)}"
            )
        case Product():
            return "*".join(_sympy_operand(factor, Level.PRODUCT) for factor in x.factors)
        case Sum():
            signed = (f" {sign} {_sympy_operand(part, Level.FRACTION)}" for sign, part in x.terms)
            text = "".join(signed)
            return text[3:] if text.startswith(" +") else "-" + text[3:]
    return "-" + _sympy_operand(next(iter(x.parts)), Level.FRACTION)


def _sympy_operand(x: Term, least: Level) -> str:
    return sympy_text(x) if level(x) >= least else f"({sympy_text(x)})"
