"""The vocabulary shared by givens, `ask`, a student's answers, JSON and Python."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Axis: TypeAlias = Literal["observation", "variable", "component", "power"]


class Key(NamedTuple):
    """One fact: a whole quantity or, for one that is per component, one component's part."""

    name: str
    component: int | None = None
    """Zero is PC1."""


@dataclass(frozen=True)
class Quantity:
    name: str
    axes: tuple[Axis, ...] = ()
    """Its shape as users write it, outermost first."""
    is_count: bool = False

    @property
    def per_component(self) -> bool:
        """If so it is held as a fact per component: scores as one column each."""
        return "component" in self.axes


_ROWS: tuple[Axis, ...] = ("observation", "variable")
_SQUARE: tuple[Axis, ...] = ("variable", "variable")
_VECTORS: tuple[Axis, ...] = ("component", "variable")

QUANTITIES = {
    quantity.name: quantity
    for quantity in (
        Quantity("n", is_count=True),
        Quantity("p", is_count=True),
        Quantity("data", _ROWS),
        Quantity("means", ("variable",)),
        Quantity("centered", _ROWS),
        Quantity("variances", ("variable",)),
        Quantity("sds", ("variable",)),
        Quantity("standardized", _ROWS),
        Quantity("cross_products", _SQUARE),
        Quantity("covariance", _SQUARE),
        Quantity("correlation", _SQUARE),
        Quantity("total_variance"),
        Quantity("determinant"),
        Quantity("polynomial", ("power",)),
        Quantity("eigenvalues", ("component",)),
        Quantity("component_sds", ("component",)),
        Quantity("singular_values", ("component",)),
        Quantity("eigenvectors", _VECTORS),
        Quantity("scaled_eigenvectors", _VECTORS),
        Quantity("component_correlations", _VECTORS),
        Quantity("scores", ("observation", "component")),
        Quantity("score_sums_of_squares", ("component",)),
        Quantity("proportions", ("component",)),
        Quantity("cumulative", ("component",)),
        Quantity("components_kept", is_count=True),
        Quantity("observation", ("variable",)),
        Quantity("centered_observation", ("variable",)),
        Quantity("observation_scores", ("component",)),
        # One row, with no outer list, where the problem has an `observation`.
        Quantity("reconstruction", _ROWS),
        Quantity("reconstruction_error"),
        Quantity("direction", ("variable",)),
        Quantity("direction_variance"),
        Quantity("angle"),
    )
}
"""In the order of the calculation."""
