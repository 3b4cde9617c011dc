"""Step-by-step worked solutions for principal component analysis, in exact arithmetic."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from solver.errors import InputError

if TYPE_CHECKING:
    from solver.api import Solution, solve

__all__ = ["InputError", "Solution", "solve"]


def __getattr__(name: str) -> Any:
    """The interface is imported on first use, so that `pca-solver --help` stays quick."""
    if name not in __all__:
        raise AttributeError(f"module 'solver' has no attribute {name!r}")
    return getattr(import_module("solver.api"), name)


def __dir__() -> list[str]:
    return __all__
