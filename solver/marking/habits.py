"""How a student may have rounded the steps that were not written down."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from solver.exact.number import Number
from solver.exact.table import Column, NumberTable, Table

PLACES = (2, 3, 4, 5, 6)
Mode: TypeAlias = Literal["away", "even", "toward", "cut"]
"""Where a tie goes, or that the digits are cut."""
TIES: tuple[Mode, ...] = ("away", "even", "toward")

STAGES = (
    ("means", "centered", "variances", "sds", "standardized", "cross_products"),
    ("covariance", "correlation", "total_variance"),
    ("determinant", "polynomial"),
    ("eigenvalues", "component_sds"),
    (
        "eigenvectors",
        "scores",
        "score_sums_of_squares",
        "proportions",
        "centered_observation",
        "observation_scores",
        "reconstruction",
    ),
)
"""A student keeps exact values up to one of these stages, and rounds from there on."""
STAGE_OF = {name: stage for stage, names in enumerate(STAGES) for name in names}
OPTIONAL = {
    "variances": False,
    "cross_products": False,
    "total_variance": False,
    "determinant": False,
    "polynomial": True,
    "covariance": True,
}
"""Steps that may be passed through unrounded even so, and whether they are usually rounded."""
_LONGEST_ROUNDED = 60


def numbers_in(value: Any) -> list[Number]:
    """Every number of a value that is short enough to be worked by hand."""
    if isinstance(value, Number):
        return [value]
    if value is None or len(value) > _LONGEST_ROUNDED:
        return []
    return [x for part in value for x in numbers_in(part)]


def each(function: Callable[[Number], Number], value: Any) -> Any:
    if isinstance(value, Number):
        return function(value)
    parts = tuple(each(function, part) for part in value)
    return NumberTable(parts) if isinstance(value, Table) else parts


def is_lazy(value: Any) -> bool:
    return value is None or isinstance(value, Table | Column)


def is_tie(x: Number, places: int) -> bool:
    q = x.rational
    return q is not None and (q * 10**places).q == 2


def ends_by(x: Number, places: int) -> bool:
    q = x.rational
    return q is not None and (q * 10**places).q == 1


def shortened(places: int, mode: Mode, x: Number) -> Number:
    whole = x.scaled(places)
    if mode == "cut":
        is_over = abs(whole) > abs(x) * 10**places
    else:
        is_over = mode != "away" and is_tie(x, places) and (mode == "toward" or whole % 2 == 1)
    return Number(whole - is_over * x.sign(), 10**places)
