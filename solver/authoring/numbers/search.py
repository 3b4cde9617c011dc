"""Search in rounds, from the nicest numbers outward, for problems that differ from each other."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from math import isqrt
from typing import NamedTuple

from solver.authoring.numbers import targets
from solver.authoring.numbers.chance import Chance
from solver.authoring.numbers.correlations import draw_standardized, with_deviations
from solver.authoring.numbers.design import Design, Vector
from solver.authoring.numbers.matrices import STAGES, Stage, draw_covariance
from solver.authoring.numbers.obstructions import column_sums, has_rational_data
from solver.authoring.numbers.points import find_points
from solver.authoring.numbers.request import OBSERVATIONS, Request

_SEARCH_COST = 12
"""A failed search for data counts as this many failed draws."""
_DRAWS_PER_REPEAT = 25
"""Eigenvalues already used are passed over until this many draws have failed, for each use."""
_EFFORT = {2: 400, 3: 1500, 4: 4000}


class Found(NamedTuple):
    design: Design
    rows: list[Vector]
    """Each column starts at zero. Empty for the forms that show no data."""


class _Round(NamedTuple):
    n: int | None
    stage: Stage
    draw: Callable[[], Design | None]


def sizes(request: Request) -> Sequence[int | None]:
    """The numbers of observations to try, in order."""
    if request.form != "data":
        return [None]
    if request.n:
        return [request.n]
    # Small, but with room to spare; and an odd divisor would force even variances.
    roomy = max(5, request.p + 2)
    usual = roomy + request.divisor_for(roomy) % 2
    return sorted(OBSERVATIONS[request.p - 2 :], key=lambda n: (abs(n - usual), n))


def possible_sums(request: Request, design: Design, n: int) -> Sequence[Vector]:
    """The column sums, modulo n, that data could have. Empty only if there can be no such data."""
    divisor = request.divisor_for(n)
    sums = column_sums(design.matrix, design.over, n, divisor)
    if request.level == "easy":
        sums = tuple(s for s in sums if not any(s))
    return sums if sums and has_rational_data(design.matrix, design.over, n, divisor) else ()


def candidates(request: Request, n: int | None) -> list[Design]:
    """The matrices that fit the given numbers, less those that n observations cannot have."""
    if request.covariance:
        designs: Sequence[Design] = [targets.given_covariance(request)]
    else:
        designs = targets.with_eigenvalues(request, n)
        if request.standardize:
            return list(designs)
    return [
        design
        for design in designs
        if (design.over == 1 or request.level != "easy")
        and (n is None or possible_sums(request, design, n))
    ]


def _draw_free(chance: Chance, request: Request, n: int | None, stage: Stage) -> Design | None:
    draw = draw_standardized if request.standardize else draw_covariance
    design = draw(chance, request, n, stage)
    if design is None:
        return None
    two_equal = (request.special, request.p) == ("repeated", 2)
    if design.has_equal_variances and not (two_equal and not request.standardize):
        return None
    diagonal = two_equal or request.special == "uncorrelated"
    if not diagonal and design.loners >= (1 if stage.natural else request.p):
        return None
    if request.level == ("medium" if design.over == 1 else "easy") and not request.standardize:
        return None
    return design


def _free_rounds(chance: Chance, request: Request) -> Iterator[_Round]:
    narrow = [stage for stage in STAGES if stage.span == STAGES[0].span]
    for stages in (narrow, STAGES[len(narrow) :]):
        for n in sizes(request):
            for stage in stages:
                yield _Round(n, stage, partial(_draw_free, chance, request, n, stage))


def _blemish(request: Request, design: Design) -> tuple[bool, bool, bool]:
    """What counts against a matrix with the given eigenvalues, worst first."""
    if request.standardize or request.covariance:
        return False, design.loners > 0, False
    fractions = design.over > 1
    return design.has_equal_variances, design.loners > 0, fractions != (request.level == "medium")


def _draw_given(
    chance: Chance, request: Request, designs: list[Design], n: int | None, stage: Stage
) -> Design | None:
    design = chance.pick_early(designs)
    if request.standardize and not request.covariance:
        return with_deviations(chance, design, request, n, stage)
    return design


def _given_rounds(chance: Chance, request: Request) -> Iterator[_Round]:
    groups: dict[tuple[bool, ...], dict[int | None, list[Design]]] = {}
    for n in sizes(request):
        for design in sorted(candidates(request, n), key=lambda design: design.over):
            groups.setdefault(_blemish(request, design), {}).setdefault(n, []).append(design)
    stages = [stage._replace(patience=1000) for stage in STAGES[1:]]
    # No column of at most 12 values spans more than 5 standard deviations.
    given = request.eigenvalues or [x for row in request.covariance or () for x in row]
    widest = 7 * isqrt(int(max(given)) + 1)
    if request.standardize and not request.covariance:
        bands = [stages[:2], stages[3:]]
    else:
        wide = [stages[1]._replace(span=span) for span in (30, widest) if 20 < span <= widest]
        bands = [stages[:2], wide]
    for band in bands:
        for _, by_size in sorted(groups.items()):
            for stage in band:
                for n, designs in by_size.items():
                    yield _Round(n, stage, partial(_draw_given, chance, request, designs, n, stage))


def _rows(chance: Chance, request: Request, design: Design, round: _Round) -> list[Vector] | None:
    """Data with this covariance. None if it is plain that there are none; empty if none is found."""
    n, stage, _ = round
    assert n
    divisor = request.divisor_for(n)
    largest = max(row[i] for i, row in enumerate(design.matrix))
    # A column varies most when its values lie at the two ends of the span.
    if largest * divisor * n > design.over * (n * n // 4) * stage.span**2:
        return None
    if not (sums := possible_sums(request, design, n)):
        return None
    rows = find_points(
        chance,
        design,
        chance.pick_early(sums),
        n,
        divisor,
        span=stage.span,
        natural=stage.natural and not (request.special == "rank-one" and n > 6),
        effort=_EFFORT[request.p] * (10 if stage.span > 100 else 1),
    )
    if not rows:
        return []
    least = [min(column) for column in zip(*rows)]
    return sorted(tuple([x - low for x, low in zip(row, least)]) for row in rows)


def search(chance: Chance, request: Request) -> Iterator[Found]:
    """Problems until every round is used up. How many are taken changes none of them."""
    given = bool(request.eigenvalues or request.covariance)
    seen: set[Hashable] = set()
    uses: Counter[Hashable] = Counter()
    for round in (_given_rounds if given else _free_rounds)(chance, request):
        misses = 0
        uses.clear()
        while misses < round.stage.patience:
            misses += 1
            design = round.draw()
            if design is None:
                continue
            if not given and min(uses[design.eigenvalues], 4) * _DRAWS_PER_REPEAT > misses:
                continue
            if not request.covariance:
                design = design.rearranged(chance)
            rows = _rows(chance, request, design, round) if round.n else []
            if rows is None:
                continue
            key = design.eigenvalues if request.form == "eigenvalues" else tuple(rows) or design
            if round.n and (not rows or key in seen):
                misses += _SEARCH_COST
            elif key not in seen:
                seen.add(key)
                uses[design.eigenvalues] += 1
                misses = 0
                yield Found(design, rows)
