import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy

from solver.errors import InputError
from solver.exact.number import Number
from solver.problem import Key
from solver.reading import read_problem
from solver.working.terms import Symbol
from tests.support.reading import data, facts, notes

ROWS = [[0.1, 2], [3, -4.5], [1, 1]]
COLUMNS = {"x": [0.1, 3, 1.0], "y": [2.0, -4.5, 1]}
EXACT = ((Number(1, 10), Number(2)), (Number(3), Number(-9, 2)), (Number(1), Number(1)))


@pytest.mark.parametrize(
    "source",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        zip(*COLUMNS.values()),
        [[Fraction(1, 10), "2"], [Decimal(3), "-9/2"], [np.int64(1), np.float32(1)]],
        ["0.1, 2", "3, -4.5", "1, 1"],
        np.array(ROWS),
        np.array(ROWS, dtype=np.float32),
        np.array(ROWS, dtype=object),
        list(np.array(ROWS)),
        pd.DataFrame(ROWS),
        sympy.Matrix(ROWS),
        sympy.Matrix([[sympy.Rational(1, 10), 2], [3, sympy.Rational(-9, 2)], [1, 1]]),
    ],
    ids=lambda source: type(source).__name__,
)
def test_python_values_are_read_exactly(source):
    problem = read_problem(source)
    assert (problem.givens[Key("data")][:], problem.variables) == (EXACT, ())


@pytest.mark.parametrize(
    "source",
    [
        COLUMNS,
        [["x", "y"], *ROWS],
        [dict(zip("xy", row)) for row in ROWS],
        pd.DataFrame(COLUMNS),
        pd.DataFrame(COLUMNS, dtype="float32"),
        pd.DataFrame(COLUMNS, index=[0.5, 0.5, -1]),
        pd.DataFrame(COLUMNS | {"kind": ["a", "a", "b"], "ok": [True, False, True]}),
        pl.DataFrame(COLUMNS, strict=False),
        pl.DataFrame(COLUMNS, strict=False).cast(pl.Float32),
    ],
    ids=lambda source: type(source).__name__,
)
def test_named_columns(source):
    problem = read_problem(source)
    assert (problem.givens[Key("data")][:], problem.variables) == (EXACT, ("x", "y"))


def test_long_named_columns():
    problem = read_problem({"x": np.arange(30_000), "y": [0.5] * 30_000})
    assert (problem.variables, data(problem)[-1]) == (("x", "y"), [29_999, 0.5])


def test_a_frames_index_labels_the_rows():
    assert list(read_problem(pd.DataFrame(COLUMNS, index=[*"abc"])).labels) == [*"abc"]


def test_a_printed_frame_even_wrapped():
    frame = pd.DataFrame(
        {f"long name {j}": [j, 0.5, -j] for j in range(9)}, index=["a b", "c", "d"]
    )
    problem = read_problem(frame.to_string(line_width=60))
    assert (data(problem), problem.variables) == (frame.to_numpy().tolist(), tuple(frame.columns))


@pytest.mark.parametrize(
    "source",
    [
        [[1, 2], [3, None], [5, 7]],
        np.array([[1, 2], [3, np.nan], [5, 7]]),
        np.ma.masked_equal([[1, 2], [3, 0], [5, 7]], 0),
        pd.DataFrame({"x": [1, 3, 5], "y": pd.array([2, None, 7], dtype="Int64")}),
        pl.DataFrame({"x": [1, 3, 5], "y": [2, None, 7]}),
    ],
    ids=lambda source: type(source).__name__,
)
def test_missing_values(source):
    with pytest.raises(InputError, match="Row 2"):
        read_problem(source)
    problem = read_problem(source, {"drop_missing": True})
    assert (data(problem), notes(problem)["dropped"]["names"]) == ([[1, 2], [5, 7]], ["2"])


def test_matrices_as_givens():
    frame = pd.DataFrame([[4, 2], [2, 3]], index=[*"ab"], columns=[*"ab"])
    problem = read_problem(None, {"covariance": frame, "means": pd.Series({"b": 1, "a": 5})})
    assert facts(problem.givens) == {"means": [1, 5], "covariance": [[3, 2], [2, 4]]}
    assert problem.variables == ("b", "a")
    rho, root = sympy.Symbol("rho"), 1 / sympy.sqrt(2)
    problem = read_problem(None, {"correlation": sympy.Matrix([[root, rho], [rho, 1]])})
    assert facts(problem.givens)["correlation"][0] == [pytest.approx(0.5**0.5), Symbol("ρ")]


def test_an_array_of_vectors_needs_vectors_in():
    with pytest.raises(InputError, match="vectors_in"):
        read_problem(None, {"eigenvectors": np.array([[0.6, -0.8], [0.8, 0.6]])})


LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    "source",
    [[], [[]], {1, 2}, object(), True, [[1, 2], [3]], [[1j, 2], [3, 4j]], np.zeros((2, 2, 2)),
     [[10**5000, 1], [1, 2]], LOOP, iter(int, 1)],
    ids=lambda source: type(source).__name__,
)  # fmt: skip
def test_other_values_are_refused(source):
    with pytest.raises(InputError):
        read_problem(source)


def test_typed_numbers_import_no_heavy_library():
    script = (
        "import sys; from solver.reading import read_problem\n"
        "read_problem('(1, √2), (3, 4.5)'); read_problem('x,y\\n1,2\\n3,5')\n"
        "print(*{'sympy', 'numpy', 'pandas', 'yaml', 'charset_normalizer'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
