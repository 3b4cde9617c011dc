"""What each figure shows, in the problem's own units. The renderer lays it out."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Scatter:
    """Two variables to equal scale: the points, both principal axes and the covariance ellipse."""

    names: tuple[str, str]
    points: tuple[Point, ...]
    """Empty where only a matrix is given."""
    center: Point
    directions: tuple[Point, Point]
    """The unit eigenvectors."""
    radii: tuple[float, float]
    """The ellipse's semi-axes, the standard deviations of the components. The second may be 0."""
    labels: tuple[str, ...] = ()


@dataclass(frozen=True)
class Scree:
    """Each component's share of the variance as a bar, and the cumulative share as a line."""

    proportions: tuple[float, ...]
    kept: int | None = None


@dataclass(frozen=True)
class Biplot:
    """The first two scores to equal scale, with an arrow for each variable's two loadings."""

    points: tuple[Point, ...]
    labels: tuple[str, ...]
    """Empty where the rows have no names."""
    arrows: tuple[Point, ...]
    """Entries of the unit eigenvectors. All are stretched by one factor to fill the picture."""
    names: tuple[str, ...]
    proportions: tuple[float, float]


@dataclass(frozen=True)
class VarianceCurve:
    """The variance along a direction against its angle, from −90° to 90°."""

    largest: float
    smallest: float
    angle: float
    """Where the variance is largest, in degrees."""


Figure: TypeAlias = Scatter | Scree | Biplot | VarianceCurve
