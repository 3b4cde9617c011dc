"""Seeded problems of every size and kind, and NumPy's opinion of their solutions."""

import json
from fractions import Fraction

import numpy as np

KINDS = ("small", "integer", "decimal", "fraction", "dependent", "scales", "planted", "matrix")


def _cell(rng, kind, j):
    if kind == "decimal":
        return f"{rng.uniform(-5, 30):.{1 + j % 2}f}"
    if kind == "fraction":
        return f"{rng.randint(-9, 9)}/{rng.choice([1, 2, 3, 4])}"
    if kind == "scales":
        return f"{rng.randint(-99, 99)}e{(3, -3, 0)[j % 3]}"
    return str(rng.randint(-2, 2) if kind == "small" else rng.randint(-3, 15))


def _planted(rng, p):
    """A whole-number matrix with repeated and zero eigenvalues, behind a reflection."""
    v = np.array([rng.choice([-2, -1, 0, 1, 1, 2]) for _ in range(p - 1)] + [1])
    reflection = int(v @ v) * np.eye(p, dtype=int) - 2 * np.outer(v, v)
    values = [3] + [rng.choice([0, 1, 1, 3]) for _ in range(p - 1)]
    matrix = reflection @ np.diag(values) @ reflection
    return matrix // np.gcd.reduce(matrix.ravel())


def random_problem(rng, p, kind):
    if kind == "planted":
        return {"covariance": _planted(rng, p).tolist()}
    if kind == "matrix":
        x = np.array([[rng.choice([-2, -1, 0, 0, 1, 3]) for _ in range(p)] for _ in range(p)])
        return {"covariance": (x.T @ x + np.eye(p, dtype=int)).tolist()}
    n = rng.choice([2, 3, 3, 4, 4, 5, 6, 7, 9, 14, 25])
    rows = [[_cell(rng, kind, j) for j in range(p)] for _ in range(n)]
    if kind == "dependent" and p > 1:
        rows = [[*row[:-1], str(2 * int(row[0]) - (p > 2) * int(row[-2]))] for row in rows]
    if len({tuple(map(Fraction, row)) for row in rows}) == 1:
        return random_problem(rng, p, kind)
    return {"data": rows}


def floats(rows):
    return np.array([[float(Fraction(x)) for x in row] for row in rows])


def random_options(rng, problem):
    rows = floats(problem.get("data") or problem["covariance"])
    spread = np.ptp(rows, axis=0) if "data" in problem else np.diag(rows)
    return {
        "divisor": rng.choice(["n-1", "n"]),
        "standardize": bool(spread.all()) and rng.random() < 0.3,
        "signs": rng.choice(["first", "first", "largest", "rotation"]),
        "detail": rng.choice(["standard", "standard", "brief", "full"]),
        "digits": rng.choice([4, 4, 4, 2, 3, 6]),
        "shortcut": rng.random() < 0.2,
        "keep": rng.choice([None, None, None, 1, "90%", "kaiser"]),
    }


def values(x):
    return np.array([values(part) for part in x]) if isinstance(x, list) else x["value"]


def results(solution):
    return json.loads(solution.render("json"))["results"]


def assert_agrees_with_numpy(solution, problem, options):
    found = results(solution)
    if "data" in problem:
        rows = floats(problem["data"])
        rows -= rows.mean(axis=0)
        matrix = rows.T @ rows / (len(rows) - (options.get("divisor") != "n"))
    else:
        rows, matrix = None, floats(problem["covariance"])
    if options.get("standardize"):
        sds = np.sqrt(np.diag(matrix))
        rows, matrix = rows if rows is None else rows / sds, matrix / np.outer(sds, sds)
    expected, vectors = np.linalg.eigvalsh(matrix)[::-1], values(found["eigenvectors"])
    close = {"rtol": 1e-9, "atol": 1e-11 * expected[0]}
    np.testing.assert_allclose(values(found["eigenvalues"]), expected, **close)
    np.testing.assert_allclose(vectors @ matrix, expected[:, None] * vectors, **close)
    np.testing.assert_allclose(vectors @ vectors.T, np.eye(len(matrix)), atol=1e-12)
    np.testing.assert_allclose(values(found["proportions"]), expected / expected.sum(), atol=1e-11)
    if rows is not None:
        scale = np.abs(rows).max()
        np.testing.assert_allclose(values(found["scores"]), rows @ vectors.T, atol=1e-11 * scale)
