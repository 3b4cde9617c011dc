"""The Python interface, a module for each job. Only solving is loaded with the package."""

from solver.api.output import Output
from solver.api.solving import Solution, solve

__all__ = ["Output", "Solution", "solve"]
