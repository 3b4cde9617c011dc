"""Every rule, in order of preference. A rule is added by writing it in one of these modules."""

from __future__ import annotations

from types import ModuleType

from solver.pca import (
    assembling,
    backwards,
    centering,
    completion,
    counting,
    covariance,
    direction,
    eigenvalues,
    eigenvectors,
    keeping,
    loadings,
    matrix_completion,
    missing_entries,
    reconstruction,
    scores,
    shares,
    standardizing,
    undivided,
)
from solver.pca.methods import angle, lagrange, svd
from solver.pca.rule import Rule

_MODULES = (
    # What is stated in part is completed before anything is derived in its place.
    completion,
    matrix_completion,
    centering,
    covariance,
    standardizing,
    angle,
    lagrange,
    svd,
    eigenvalues,
    eigenvectors,
    scores,
    shares,
    loadings,
    backwards,
    assembling,
    missing_entries,
    counting,
    undivided,
    keeping,
    reconstruction,
    direction,
)


def _rules_of(module: ModuleType) -> list[Rule]:
    """In the order in which they are written."""
    found = (x if isinstance(x, tuple) else (x,) for x in vars(module).values())
    return [x for group in found for x in group if isinstance(x, Rule)]


RULES = tuple(dict.fromkeys(rule for module in _MODULES for rule in _rules_of(module)))
