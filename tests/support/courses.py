"""Small courses for tests, and PCA in plain floats to judge them by."""

from pathlib import Path

import numpy as np

import solver
from solver import render

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
ATHLETES = "(4, 11), (8, 4), (13, 5), (7, 14)"


def questions(*items, **keys):
    """The questions of the first variant of a course."""
    return solver.build({"seed": 1, "questions": list(items), **keys}).course.variants[0].questions


def only_part(**question):
    (found,) = questions(question)
    return found.parts[0]


def generated(count, seed=1, **request):
    return [problem["data"] for problem in solver.generate(count=count, seed=seed, **request)]


def text(blocks):
    return " ".join(render.render_blocks(blocks, width=1000).replace("−", "-").split())


def pca(data, ddof=1):
    """Each eigenvector has its first non-zero entry positive."""
    x = np.array(data, dtype=float)
    centered = x - x.mean(axis=0)
    covariance = centered.T @ centered / (len(x) - ddof)
    values, columns = np.linalg.eigh(covariance)
    vectors = np.array([v * np.sign(v[np.abs(v) > 1e-9][0]) for v in columns.T[::-1]])
    return {
        "covariance": covariance,
        "eigenvalues": values[::-1],
        "eigenvectors": vectors,
        "scores": centered @ vectors.T,
        "proportions": values[::-1] / values.sum(),
    }
