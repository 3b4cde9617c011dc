"""Figures: laid out once in page units, then drawn by `figures/figure.svg` or `figure.tex`."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from jinja2 import Environment

from solver.render.figures import planes, variances
from solver.render.figures.marks import Drawing, Say
from solver.working.figures import Biplot, Figure, Scatter, Scree, VarianceCurve

__all__ = ["alt_text", "draw", "lay_out"]

_TEMPLATES = {"svg": "figures/figure.svg", "tikz": "figures/figure.tex"}
_LAYOUTS: dict[type, Callable[[Any, Say], Drawing]] = {
    Scatter: planes.scatter,
    Biplot: planes.biplot,
    Scree: variances.scree,
    VarianceCurve: variances.curve,
}
_MATH = {"−": "-", "°": r"^\circ", "θ": r"\theta", "×": r"\times", "…": r"\ldots"}
_PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_SYMBOL = re.compile(f"([{''.join(_MATH)}]|[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")


def draw(
    figure: Figure,
    target: Literal["svg", "tikz"],
    env: Environment,
    escape: Callable[[str], str],
    standalone: bool = False,
) -> str:
    """An <svg> element or a tikzpicture. A standalone SVG is a file with fixed colors."""
    template = _plain(env).get_template(_TEMPLATES[target])
    text = escape if target == "svg" else lambda words: _typeset(words, escape)
    return template.render(
        drawing=lay_out(figure, env), alt=alt_text(figure, env), text=text, standalone=standalone
    )


def lay_out(figure: Figure, env: Environment) -> Drawing:
    return _LAYOUTS[type(figure)](figure, _words(env))


def alt_text(figure: Figure, env: Environment) -> str:
    """What the figure shows, as plain text that is not yet escaped."""
    return _words(env)(f"about_{type(figure).__name__.lower()}", figure)


def _words(env: Environment) -> Say:
    macros = _plain(env).get_template("figures/words.txt").module
    return lambda name, *facts: " ".join(getattr(macros, name)(*facts).split())


@lru_cache(maxsize=16)
def _plain(env: Environment) -> Environment:
    """The layout's loader and sandbox with Jinja's usual syntax, so all formats share the words."""
    return env.overlay(
        block_start_string="{%",
        block_end_string="%}",
        variable_start_string="{{",
        variable_end_string="}}",
        comment_start_string="{#",
        comment_end_string="#}",
        trim_blocks=True,
        lstrip_blocks=True,
        autoescape=False,
        finalize=None,
    )


def _typeset(words: str, escape: Callable[[str], str]) -> str:
    """The symbols of ticks and titles as TeX's own math, and all else as text."""
    return "".join(
        f"${_MATH.get(part) or '^{' + part.translate(_PLAIN) + '}'}$" if i % 2 else escape(part)
        for i, part in enumerate(_SYMBOL.split(words))
    )
