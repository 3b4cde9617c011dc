"""How much room things take: columns on a terminal, and estimated ems on a page."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from solver.render.page import Math, Notation, Spans, Styled
from solver.working.latex import LATEX
from solver.working.shield import unshield


def columns(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


@lru_cache(maxsize=1024)
def _columns(c: str) -> int:
    if unicodedata.category(c) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(c) in "WF" else 1


# The widths of Computer Modern, rounded up.
_LETTERS = {
    **dict.fromkeys("iljf.,:;'!|[] ", 0.32),
    **dict.fromkeys("tr()-sI", 0.4),
    **dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZw&<>=+#@%m", 0.8),
    **dict.fromkeys("MW—", 1.03),
    **dict.fromkeys("0123456789aeocgz", 0.5),
}
_MARKS = {
    **dict.fromkeys(("=", "<", ">", r"\approx", r"\le", r"\ge", r"\ne"), 1.34),
    **dict.fromkeys((r"\times", r"\pm", "+", r"\cdots", r"\dots", r"\ldots"), 1.23),
    **dict.fromkeys((r"\leftarrow", r"\leftrightarrow", r"\det", r"\sum"), 1.6),
    **dict.fromkeys((r"\sin", r"\cos", r"\tan", r"\xrightarrow"), 1.6),
    **dict.fromkeys(("(", ")", "[", "]", ",", r"\left", r"\right"), 0.42),
    **dict.fromkeys((r"\mathbf", r"\boldsymbol", r"\bigl", r"\bigr", r"\operatorname"), 0.1),
    **dict.fromkeys((r"\mathrm", r"\mathit", r"\mathsf", r"\bar", r"\hat", r"\displaystyle"), 0),
    **{"-": 0.78, " - ": 1.23, ".": 0.28, r"\,": 0.17, r"\cdot": 0.73, r"\%": 0.84},
    **{r"\quad": 1, r"\qquad": 2, r"\Longrightarrow": 2.2, r"\sqrt": 1, " ": 0},
}
_TOKEN = re.compile(
    r"\\(?:text|begin|end)\{[^{}]*\}|\\\\(?:\[[^\]]*\])?|\\[A-Za-z]+|\\.|\d+| - |.", re.DOTALL
)
_ENDS = ("}", "&", "\\\\", r"\end")
SCRIPT = 0.78


def text_width(text: str) -> float:
    return sum(_LETTERS.get(c) or (0.56 if c.isascii() else 0.6 * _columns(c)) for c in text)


@lru_cache(maxsize=8192)
def math_width(latex: str) -> float:
    return _run(iter(_TOKEN.findall(latex)))[0]


def _run(tokens: Iterator[str]) -> tuple[float, str]:
    """The width up to the end of a group or cell, and the token that ended it."""
    width = 0.0
    for token in tokens:
        if token in _MARKS:
            width += _MARKS[token]
        elif token.startswith(_ENDS):
            return width, token
        else:
            width += _token(token, tokens)
    return width, ""


def _argument(tokens: Iterator[str]) -> float:
    token = next((x for x in tokens if x != " "), "")
    return _MARKS.get(token) or _token(token, tokens)


def _token(token: str, tokens: Iterator[str]) -> float:
    if token.isdigit():
        return 0.5 * len(token)
    if token == "{":
        return _run(tokens)[0]
    if token in ("^", "_"):
        return SCRIPT * _argument(tokens) + 0.05
    if token.endswith("frac") or token == r"\underset":
        return max(_argument(tokens), _argument(tokens)) + 0.25
    if token.startswith(r"\text{"):
        return text_width(unshield(token[6:-1]))
    if token.startswith(r"\begin{"):
        return _matrix(tokens)
    return 0.8 if token.isupper() else 0.6


def _matrix(tokens: Iterator[str]) -> float:
    widths: dict[int, float] = {}
    j, end = 0, "&"
    while end.startswith(("&", "\\\\")):
        width, end = _run(tokens)
        widths[j] = max(widths.get(j, 0), width)
        j = j + 1 if end == "&" else 0
    return sum(widths.values()) + len(widths) + 0.9


def math_height(latex: str) -> float:
    """In lines of text."""
    matrices = re.findall(r"\\begin\{.*?\\end\{", latex)
    rows = (
        (x.count("\\\\") + 1) * (2.2 if r"\dfrac" in x else 1.3 if r"\frac" in x else 1)
        for x in matrices
    )
    return max([2.1 if re.search(r"\\d?frac|\\sum", latex) else 1.1, *rows])


def latex_of(x: Math) -> str:
    return x.latex if isinstance(x, Notation) else LATEX.line(x)


def spans_width(spans: Spans) -> float:
    return sum(
        text_width(x)
        if isinstance(x, str)
        else 1.15 * spans_width(x.spans)
        if isinstance(x, Styled)
        else math_width(latex_of(x))
        for x in spans
    )
