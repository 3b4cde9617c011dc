"""Terms as LaTeX. Words inside a formula come out shielded, for each format to escape."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from solver.working.lines import Claim, Line
from solver.working.printer import Level, Printer, level
from solver.working.shield import shield
from solver.working.terms import Call, Formula, Fraction, Grid, Numeral, Symbol, Term

_GREEK_NAMES = {
    **{
        c: "\\" + unicodedata.name(c).split()[-1].lower().replace("lamda", "lambda")
        for c in "αβγδζηθικλμνξπρστυχψω"
    },
    **{
        c: "\\" + unicodedata.name(c).split()[-1].title().replace("Lamda", "Lambda")
        for c in "ΓΔΘΛΞΠΣΥΦΨΩ"
    },
    **{"ε": r"\varepsilon", "ϵ": r"\epsilon", "φ": r"\varphi", "ϕ": r"\phi", "ς": r"\varsigma"},
    **{"ϑ": r"\vartheta", "ϱ": r"\varrho", "ϖ": r"\varpi", "µ": r"\mu", "ℓ": r"\ell", "ο": "o"},
}
GREEK = _GREEK_NAMES | {c: rf"\mathrm{{{x}}}" for c, x in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX")}
SIGNS = {
    "±": r"\pm",
    "×": r"\times",
    "≈": r"\approx",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "←": r"\leftarrow",
    "↔": r"\leftrightarrow",
}
_SPELLED = SIGNS | {",": r",\qquad ", "⟹": r"\quad\Longrightarrow\quad "}
_UNITS = {"": "", "%": r"\%{}", "°": r"^{\circ}"}
_TALL = re.compile(r"\\(?:d?frac|begin|sum)")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")
_ENDS_IN_NUMBER = re.compile(r"(?<![_^\d])\d+$")
_PARTING = r"[=<>,&;:|]|\\(?:approx|[lg]eq?|neq?|q?quad|[lr]Vert|\w*arrow|to|implies|in|[|\\])"
_STARTS = re.compile(rf"(?:^|[{{(\[]|\\begin\{{\w+\}}|{_PARTING})$")
_ENDS = re.compile(rf"$|[-+}})\].]|\\(?:right|end|pm|text)|{_PARTING}")
_SHORT_SUBSCRIPT = re.compile(r"[0-9,]+|[^\W_]{1,2}|[a-z0-9],[a-z0-9]|[a-z][-+][0-9]")


def is_tall(latex: str) -> bool:
    return "\\" in latex and _TALL.search(latex) is not None


def words(text: str) -> str:
    return rf"\text{{{shield(text)}}}"


def _letters(name: str) -> str:
    if name.isascii():
        return name
    return " ".join(GREEK.get(c, c if c.isascii() else words(c)) for c in name)


@lru_cache(maxsize=1024)
def _symbol(name: str, subscript: str, style: str) -> str:
    if style == "text" or not name.isalpha():
        latex = words(name)
    elif "bold" in style:
        latex = rf"\{'mathbf' if name.isascii() else 'boldsymbol'}{{{_letters(name)}}}"
    else:
        latex = _letters(name) if len(name) == 1 else rf"\mathit{{{_letters(name)}}}"
    if style.endswith(("bar", "hat")):
        latex = rf"\{style[-3:]}{{{latex}}}"
    if not subscript:
        return latex
    short = _SHORT_SUBSCRIPT.fullmatch(subscript)
    return f"{latex}_{{{_letters(subscript) if short else words(subscript)}}}"


class Latex(Printer):
    dot = r" \cdot "
    thin = ""
    weakest_factor = Level.FRACTION

    def spell(self, sign: str) -> str:
        return "\\" + sign if sign.isalpha() else _SPELLED.get(sign, sign)

    def bracket(self, text: str) -> str:
        return rf"\left({text}\right)" if is_tall(text) else f"({text})"

    def needs_dot(self, left: Term, right: Term, written: str) -> bool:
        return written.startswith(r"\frac")

    def _between(self, left: Term, left_wrapped: bool, right: Term, right_wrapped: bool) -> str:
        lead = super()._between(left, left_wrapped, right, right_wrapped)
        if lead or left_wrapped or right_wrapped or isinstance(left, Numeral):
            return lead
        # A space ends a command such as \lambda; a thin one keeps a root's bar off what follows.
        return r"\," if isinstance(left, Call) and left.function == "sqrt" else " "

    def numeral(self, x: Numeral) -> str:
        if not x.exponent:
            return x.digits + _UNITS[x.unit]
        size = rf"{x.digits} \times 10^{{{x.exponent}}}"
        return size + "{}" * (x.unit == "°") + _UNITS[x.unit]

    def symbol(self, x: Symbol) -> str:
        return _symbol(x.name, x.subscript, x.style)

    def formula(self, x: Formula) -> str:
        latex, *rest = x.latex.split("#")
        for argument, after in zip(x.arguments, rest, strict=True):
            latex += self.between(latex, argument, after) + after
        return latex.rstrip()

    def between(self, before: str, x: Term | Claim | Line, after: str) -> str:
        """A term to stand inside written LaTeX, with the brackets or dot that it needs there."""
        strength = level(x) if isinstance(x, Term) else None
        return _placed(before, self.line(x), strength, after)

    def fraction(self, x: Fraction, signed: bool) -> str:
        return rf"\frac{{{self._storey(x.top)}}}{{{self._storey(x.bottom)}}}"

    def _storey(self, x: Term) -> str:
        """A simple fraction inside another takes a slash, and so stays large enough to read."""
        if isinstance(x, Fraction) and min(level(x.top), level(x.bottom)) >= Level.POWER:
            return f"{self.write(x.top)}/{self.write(x.bottom)}"
        return self.write(x)

    def raised(self, base: str, exponent: int) -> str:
        return f"{base}^{{{exponent}}}"

    def call(self, x: Call) -> str:
        if x.function == "transpose":
            return self.at_least(x.inner, Level.ATOM) + r"^{\mathsf{T}}"
        inner = self.write(x.inner)
        if x.function == "sqrt":
            return rf"\sqrt{{{inner}}}"
        if x.function == "norm":
            left, right = (r"\left", r"\right") if is_tall(inner) else ("", "")
            return rf"{left}\lVert {inner}{right}\rVert"
        name = r"\det" if x.function == "det" else r"\operatorname{tr}"
        return name + (inner if isinstance(x.inner, Grid) else self.bracket(inner))

    def matrix(self, x: Grid) -> str:
        name = "vmatrix" if x.style == "bars" else "pmatrix"
        return rf"\begin{{{name}}}{self.cells(x)}\end{{{name}}}"

    def cells(self, x: Grid) -> str:
        rows = [" & ".join(map(self.write, row)) for row in x.rows]
        if not any(map(is_tall, rows)):
            return r" \\ ".join(rows)
        # Roots are too small to read in a text-size fraction.
        if any(r"\sqrt" in row for row in rows):
            return r" \\[3ex] ".join(rows).replace(r"\frac", r"\dfrac")
        return r" \\[0.8ex] ".join(rows)


@lru_cache(maxsize=1024)
def _placed(before: str, latex: str, strength: Level | None, after: str) -> str:
    spaced = before.endswith(" ")
    before, after = before.rstrip()[-24:], after.lstrip()
    if before.endswith(("_", "^")):
        return f"{{{latex}}}"
    if strength:
        if _needs_brackets(before, strength, latex, after):
            latex = LATEX.bracket(latex)
        elif after.startswith("_") and "_" in latex:
            latex = f"{{{latex}}}"
        elif _ENDS_IN_NUMBER.search(before) and re.match(r"\d|\\frac", latex):
            latex = LATEX.dot + latex
    apart = not spaced and latex[:1].isalpha() and before[-1:].isalpha()
    return " " * apart + latex + " " * bool(_ENDS_IN_COMMAND.search(latex))


def _needs_brackets(before: str, strength: Level, latex: str, after: str) -> bool:
    if after.startswith("^") or before.endswith("/"):
        return strength < (Level.ATOM if after.startswith("^") else Level.POWER)
    starts, ends = _STARTS.search(before), _ENDS.match(after)
    if latex.startswith("-") and not starts:
        return True
    return strength == Level.SUM and not ((starts or before.endswith("+")) and ends)


LATEX = Latex()
