"""Step-by-step worked solutions for principal component analysis, in exact arithmetic."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from solver.errors import InputError

if TYPE_CHECKING:
    from solver.api.authoring import Material, build, generate
    from solver.api.checking import Report, check
    from solver.api.solving import Solution, solve

__all__ = ["InputError", "Material", "Report", "Solution", "build", "check", "generate", "solve"]
_MODULES = {
    "solving": ("Solution", "solve"),
    "checking": ("Report", "check"),
    "authoring": ("Material", "build", "generate"),
}


def __getattr__(name: str) -> Any:
    """The interface is imported on first use, so that `pca-solver --help` stays quick."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"solver.api.{module}"), name)
    raise AttributeError(f"module 'solver' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
