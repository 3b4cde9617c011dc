"""LaTeX as MathML, which is also the tree that plain text and Typst are written from."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

    from math_core import LatexToMathML

# math-core prints the space asked for after a row, as in \\[2ex], instead of leaving it.
_ROW_SPACE = re.compile(r"\\\\\s*\[[-\d.]+\s*[a-z]{2}\]")
_ENTITY = re.compile(r"&[A-Z]\w+;|&nbsp;")


@cache
def _converter() -> LatexToMathML:
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False)


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str:
    """Raises ValueError, with the reason, for LaTeX that is not understood."""
    from math_core import LatexError

    try:
        source = _ROW_SPACE.sub(r"\\\\", latex)
        return _converter().convert_with_local_state(source, displaystyle=display)
    except LatexError as error:
        raise ValueError(str(error).partition(": ")[2] or str(error)) from None


def tree(latex: str, display: bool = False) -> Element:
    from html import unescape
    from xml.etree.ElementTree import fromstring

    return fromstring(_ENTITY.sub(lambda found: unescape(found[0]), mathml(latex, display)))
