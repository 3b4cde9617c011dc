"""Reading the result: the components in terms of the variables, and the figures."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from solver.exact.number import Number
from solver.exact.table import Table, side_by_side
from solver.pca.board import Board
from solver.working.document import Inline, Step, step
from solver.working.figures import Biplot, Point, Scatter, Scree
from solver.working.lines import Chain, together
from solver.working.terms import Formula, combination, text

_MOST_POINTS = 1000
_MOST_LABELS = 60
_MOST_NAMED = 5


def interpretation(b: Board) -> Step:
    values = b.facts.numbers("eigenvalues")
    count = b.facts.count("components_kept") if b.options.keep else min(b.p, 3)
    ks = [k for k in range(count) if values[k] > 0]
    is_valid = values[-1] >= 0
    figures: list[Step | None] = [_scatter(b)] if b.p == 2 and is_valid else []
    if b.p > 2:
        figures.append(_scree(b))
        figures += [_biplot(b)] if b.shows("scores") and values[1] > 0 else []
    return step(
        "reading_result",
        combinations=together([_combination(b, k) for k in ks]),
        count=len(ks),
        standardized=b.options.standardize,
        some=len(ks) < sum(x > 0 for x in values),
        remarks=[_two_variables(b)]
        if b.p == 2
        else [_character(b, k) for k in ks[:3] if k == values.index(values[k])],
        figures=[figure for figure in figures if figure],
    )


def _combination(b: Board, k: int) -> Chain:
    names = b.problem.variables
    letter = b.letters["analyzed_entry"]
    variables = [
        Formula("#(#)", (letter, text(names[j])), letter.at(None, j).value)
        if names
        else letter.at(None, j)
        for j in range(b.p)
    ]
    weights = [b.pen.decimal(x) for x in b.facts.vector("eigenvectors", k)]
    right = combination(weights, variables)
    return b.pen.chain(text(f"PC{k + 1}", right.value), right)


def _two_variables(b: Board) -> Step:
    (a, c), (_, d) = b.facts.matrix()
    share = b.facts.get("proportions", 0)
    x, y = map(abs, b.facts.vector("eigenvectors", 0))
    return step(
        "reading_result/two",
        share=share and b.pen.percent(share),
        level=None if share is None or share > 1 else _level(share),
        leans=None if x == y else b.variable(int(y > x)),
        other=b.variable(int(y <= x)),
        slightly=abs(a - d) < abs(c) / 2,
        sign=c.sign(),
        standardized=b.options.standardize,
    )


def _level(share: Number) -> str:
    if share == 1 or 2 * share == 1:
        return "all" if share == 1 else "half"
    return "nearly all" if 20 * share >= 19 else "most" if 3 * share >= 2 else "over half"


def _character(b: Board, k: int) -> Step:
    """The variables whose weights are at least half the largest, by their signs."""
    q, values = [*map(float, b.facts.vector("eigenvectors", k))], b.facts.numbers("eigenvalues")
    largest = max(map(abs, q))
    heavy = sorted(
        (j for j in range(b.p) if abs(q[j]) >= largest * 0.499999), key=lambda j: -abs(q[j])
    )
    named = sorted(heavy[:_MOST_NAMED])
    share = b.facts.get("proportions", k)
    return step(
        "reading_result/component",
        k=k,
        share=share and b.pen.percent(share),
        tied=values.count(values[k]) - 1,
        up=[b.variable(j) for j in named if q[j] > 0],
        down=[b.variable(j) for j in named if q[j] < 0],
        more=len(heavy) - len(named),
        one_sign=len({q[j] > 0 for j in heavy}) == 1,
        everything=len(heavy) == b.p,
        alone=sum(map(bool, q)) == 1,
    )


def _sample(b: Board, table: Table) -> tuple[tuple[Point, ...], tuple[str, ...], int]:
    """Evenly spaced rows as points, their labels if they are few, and the spacing."""
    stride = -(-len(table) // _MOST_POINTS)
    points = tuple((x, y) for x, y in (table.every(stride) if stride > 1 else table).floats())
    return points, tuple(b.problem.labels) if len(table) <= _MOST_LABELS else (), stride


def _names(b: Board, letter: str) -> tuple[str, ...]:
    digits = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
    plain = (b.letters[letter].name + str(j + 1).translate(digits) for j in range(b.p))
    return b.problem.variables or tuple(plain)


def _scatter(b: Board) -> Step:
    f, standardized = b.facts, b.options.standardize
    name = "standardized" if standardized else "data" if f.can("data") else "centered"
    table = f.get(name)
    points, labels, stride = _sample(b, table) if table else ((), (), 1)
    center = [*map(float, f.vector("means"))] if name == "data" else [0.0, 0.0]
    (a, c), (d, e) = ([*map(float, q)] for q in f.vectors("eigenvectors"))
    long, short = (float(x.sqrt()) for x in f.numbers("eigenvalues"))
    first, second = _names(b, "data_entry" if name == "data" or not table else f"{name}_entry")
    figure = Scatter(
        (first, second), points, (center[0], center[1]), ((a, c), (d, e)), (long, short), labels
    )
    shape = (
        "line" if not short else "circle" if len(set(f.numbers("eigenvalues"))) == 1 else "ellipse"
    )
    return step(
        "figure/scatter",
        figure=figure,
        points=bool(points),
        stride=stride,
        shape=shape,
        standardized=standardized,
    )


def _scree(b: Board) -> Step | None:
    if b.facts.get("proportions") is None:
        return None
    shares = b.facts.numbers("proportions")
    kept = b.facts.count("components_kept") if b.options.keep else None
    cumulative = b.facts.numbers("cumulative")
    drops = [high - low for high, low in pairwise(shares)]
    steepest = drops.index(max(drops))
    return step(
        "figure/scree",
        figure=Scree(tuple(map(float, shares)), kept),
        steepest=steepest if drops.count(drops[steepest]) == 1 else None,
        flat=not drops[steepest],
        two=b.pen.percent(cumulative[1]),
        enough=next((k + 1 for k, x in enumerate(cumulative) if 10 * x >= 9), b.p),
    )


def _biplot(b: Board) -> Step:
    f = b.facts
    points, labels, stride = _sample(b, side_by_side([f.scores(0), f.scores(1)]))
    first, second = ([*map(float, q)] for q in f.vectors("eigenvectors", (0, 1)))
    one, two = map(float, f.numbers("proportions", (0, 1)))
    figure = Biplot(points, labels, tuple(zip(first, second)), _names(b, "data_entry"), (one, two))
    return step(
        "figure/biplot",
        figure=figure,
        stride=stride,
        share=b.pen.percent(f.number("cumulative", 1)),
        along=[_nearest(b, weights) for weights in (first, second)],
    )


def _nearest(b: Board, weights: Sequence[float]) -> Inline | None:
    """The variable whose arrow reaches farthest along an axis, if one alone does."""
    order = sorted(range(b.p), key=lambda j: -abs(weights[j]))
    return b.variable(order[0]) if abs(weights[order[0]]) - abs(weights[order[1]]) > 1e-9 else None
