"""Finds printed lines that are true, but say nothing or look wrong."""

import re

from tests.support.intervals import agree, evaluate
from tests.support.latex_math import Chain, cells_of, contents, letters_in, numeral

_UGLY = {
    "a denominator of 1": r"\\frac \{.*\} \{ 1 \}",
    "a coefficient of 1 or 0": r"(?<![\d.])(?<![_^] )[01] (\\(lambda|sqrt|mathbf|bar)|[a-zA-Z]\b)",
    "two signs in a row": r"(\+|-|\\pm|\\cdot|\\times) [-+]",
    "a negative zero": r"(^|[(&{=≈]|\\\\|matrix\}) ?- 0(\.0+)?(?![\d.])(?! \(| \\cdot)",
    "a first power": r"(?<!10 )\^ (1|\{ 1 \})(?![\d.])",
    "doubled brackets": r"\( \( [^()]* \) \)",
}


def blemishes(document):
    """Lines that are true but say nothing or look wrong, each with the reason."""
    found = []
    for chain in contents(document):
        if isinstance(chain, Chain):
            found += [f"{reason}: {chain.text()}" for reason in _faults(chain)]
    return found


def _faults(chain):
    for reason, pattern in _UGLY.items():
        if any(re.search(pattern, text) for text in chain.texts):
            yield reason
    if chain.relations and any(_is_imaginary(term) for term in chain.terms):
        yield "an imaginary number"
    for i, relation in enumerate(chain.relations):
        left, right = chain.terms[i : i + 2]
        if relation in "=≈" and chain.texts[i] == chain.texts[i + 1]:
            yield "a term repeated"
        elif relation == "≈" and _same_numerals(left, right):
            yield "≈ between equal numbers"


def _same_numerals(left, right):
    numerals = all(map(numeral, cells_of(left) + cells_of(right)))
    return numerals and left[0] == right[0] and agree(evaluate(left, {}), evaluate(right, {}))


def _is_imaginary(term):
    return "i" in letters_in(term) and term != ("symbol", "i")
