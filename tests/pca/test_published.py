import json

import pytest
import sympy

import solver
from tests.support.cases import cases, problem_file
from tests.support.line_reader import assert_true


def matches(published, found, sign=1):
    """Exactly for integers, fractions and surds; to the last place shown for decimals."""
    if isinstance(published, list):
        pairs = list(zip(published, found))
        return len(pairs) == len(published) and all(matches(*pair, sign) for pair in pairs)
    if published == "?":
        return True
    if isinstance(found, int):
        return int(published) == found
    text, value = published.replace("−", "-"), sign * found["value"]
    if text.endswith("%"):
        text, value = text[:-1], value * 100
    if "." in text:
        return abs(float(text) - value) <= 0.5000001 * 10 ** -len(text.split(".")[1])
    return sympy.simplify(sympy.sympify(text) - sign * sympy.sympify(found["exact"])) == 0


@pytest.mark.parametrize("case", cases("solutions") + cases("questions"))
def test_published_results(case, tmp_path):
    solution = solver.solve(problem_file(case, tmp_path))
    results = json.loads(solution.render("json"))["results"]
    signs = (1,) if case.get("signed") else (1, -1)
    for name, published in case["published"].items():
        found = results[name]
        if name == "scores":
            published, found = ([*map(list, zip(*rows))] for rows in (published, found))
        if name in ("scores", "eigenvectors"):
            assert len(found) >= len(published)
            assert all(any(matches(*pair, s) for s in signs) for pair in zip(published, found))
        else:
            assert matches(published, found), name
    assert_true(solution.render("latex"))


@pytest.mark.parametrize("case", cases("questions"))
def test_only_the_faulty_sources_conflict(case):
    told = any("conflict" in note for note in solver.solve(case["problem"]).notes)
    assert told == (case["name"] in ("missing-loading", "share-from-squared-scores"))
