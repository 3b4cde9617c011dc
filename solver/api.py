"""The Python interface."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from solver import render
from solver.pca.results import result
from solver.pca.solution import Solved
from solver.problem import QUANTITIES
from solver.reading import read_problem
from solver.working.document import Document


class Output:
    """Anything that can be shown or saved: a solution, a report, course material."""

    def __init__(self, templates: Path | None, sources: Sequence[Path]) -> None:
        self.templates, self.sources = templates, tuple(sources)

    @property
    def document(self) -> Document:
        raise NotImplementedError

    def render(self, format: str = "text", *, fragment: bool = False, width: int = 80) -> str:
        """As text, markdown, latex, html, json or csv. A fragment is the body alone."""
        return render.render(
            self.document, format, fragment=fragment, templates=self.templates, width=width
        )

    def save(self, *paths: str | PathLike[str], fragment: bool = False) -> None:
        """The suffix picks the format. A file is written whole or not at all, not over an input."""
        render.save(
            self.document,
            map(Path, paths),
            fragment=fragment,
            templates=self.templates,
            protected=self.sources,
        )

    def __str__(self) -> str:
        return self.render()

    def _repr_markdown_(self) -> str:
        """Jupyter typesets the math in this with its own MathJax."""
        return self.render("markdown")


class Solution(Output):
    """A worked solution. Each quantity is an attribute, in sympy numbers and lists of them."""

    def __init__(self, solved: Solved) -> None:
        super().__init__(solved.problem.templates, solved.problem.sources)
        self.solved = solved

    @property
    def document(self) -> Document:
        return self.solved.document

    @property
    def notes(self) -> list[str]:
        return [
            " ".join(render.render_blocks([note], templates=self.templates).split())
            for note in self.document.data["notes"]
        ]

    def __getattr__(self, name: str) -> Any:
        if name not in QUANTITIES:
            raise AttributeError(f"A solution has no attribute {name!r}.")
        if (value := result(self.solved.facts, name)) is None:
            raise AttributeError(f"This problem's givens do not define {name}.")
        from solver.exact.to_sympy import to_sympy

        vars(self)[name] = to_sympy(value)
        return vars(self)[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(name for name in QUANTITIES if self.solved.facts.can(name))]

    def __repr__(self) -> str:
        return f"<Solution: {', '.join(ask.name for ask in self.solved.found)}>"


def solve(problem: object = None, /, **keys: object) -> Solution:
    """Solve points, an array, a data frame, a file or text. Keywords are givens and options.

    >>> solve(covariance=[[4, 2], [2, 4]]).eigenvalues
    [6, 2]
    """
    return Solution(Solved(read_problem(problem, keys)))
