import random
from fractions import Fraction

import pytest
import sympy
from flint import fmpq_mat

from solver.exact import eigenvectors, linear, polynomials, roots
from solver.exact.number import Number
from solver.exact.reduction import row_reduce
from tests.support.oracles import as_ball, is_near, mp, numbers, real, root

HALF = Fraction(1, 2)
CUBIC = [[14, 4, 13], [4, 6, 5], [13, 5, 13]]


def twice(block):
    zeros = [0] * len(block)
    return [row + zeros for row in block] + [zeros + row for row in block]


def reflected(rows):
    """The same eigenvalues, with no blocks to be seen."""
    p = len(rows)
    mirror = sympy.eye(p) - sympy.ones(p, p) * sympy.Rational(2, p)
    return [
        [Fraction(str(x)) for x in row] for row in (mirror * sympy.Matrix(rows) * mirror).tolist()
    ]


def random_symmetric(rng, p):
    x = sympy.Matrix(p, p, lambda *_: rng.choice([-2, -1, 0, 0, 1, 3]))
    return [list(map(int, row)) for row in (x + x.T).tolist()]


MATRICES = {
    "surds": [[1, 1], [1, 4]],
    "an irreducible cubic": CUBIC,
    "repeated surds in blocks": twice([[1, 1], [1, 4]]),
    "repeated surds": reflected(twice([[1, 1], [1, 4]])),
    "repeated roots of a cubic": reflected(twice(CUBIC)),
    "equal correlations": [[1 if i == j else HALF for j in range(4)] for i in range(4)],
    "rank one": [[1, 2, 3], [2, 4, 6], [3, 6, 9]],
    "a surd entry": [[1, 1 / root(2), HALF], [1 / root(2), 1, HALF], [HALF, HALF, 1]],
    "many surds": [[1, root(2), root(3)], [root(2), root(7), root(5)], [root(3), root(5), 2]],
    "balls": [[as_ball(root(2)), 1, 0], [1, 3, 1], [0, 1, as_ball(root(5))]],
    "close": reflected([[1, 0, 0], [0, 1 + sympy.Rational(1, 10**20), 0], [0, 0, 2]]),
    "far apart": [[10**12, 1, 0], [1, 1, Fraction(1, 10**7)], [0, Fraction(1, 10**7), 0]],
    **{f"random {p} by {p}": random_symmetric(random.Random(p), p) for p in range(1, 8)},
}


@pytest.mark.parametrize("rows", MATRICES.values(), ids=MATRICES)
def test_eigenpairs_agree_with_mpmath(rows):
    matrix = numbers(rows)
    reals = mp.matrix([list(map(real, row)) for row in matrix])
    values = roots.eigenvalues(matrix)
    expected = sorted(mp.eigsy(reals, eigvals_only=True), reverse=True)
    assert all(is_near(x, y) for x, y in zip(values, expected, strict=True))
    basis = [v for x in dict.fromkeys(values) for v in eigenvectors.orthogonal_basis(matrix, x)]
    q = mp.matrix([list(map(real, linear.unit(v))) for v in basis]).T
    assert mp.mnorm(q.T * q - mp.eye(len(rows))) < 1e-80
    assert mp.mnorm(reals * q - q * mp.diag(expected)) < 1e-70
    assert is_near(polynomials.determinant(matrix), mp.fprod(expected))


def test_polynomials_and_row_reductions_agree_with_sympy():
    rng = random.Random(1)
    for p in (2, 3, 3, 4, 5):
        rows = random_symmetric(rng, p)
        found = polynomials.characteristic(numbers(rows))
        assert list(map(int, found)) == sympy.Matrix(rows).charpoly().all_coeffs()
        rows[-1] = [a - 2 * b for a, b in zip(rows[0], rows[-2])]
        echelon, (reduced, pivots) = row_reduce(numbers(rows)), sympy.Matrix(rows).rref()
        assert [[x.fraction for x in row] for row in echelon.matrix] == reduced.tolist()
        assert echelon.pivots == pivots


def test_roots_come_largest_first_with_their_repeats():
    x = sympy.Symbol("x")
    f = sympy.Poly((2 * x - 1) ** 2 * x * (x**2 - 2) * (x**3 - 3 * x + 1))
    found = roots.real_roots(polynomials.monic([Number(int(c)) for c in f.all_coeffs()]))
    expected = [mp.mpf(str(r.evalf(100))) for r in reversed(f.real_roots())]
    assert all(is_near(a, b) for a, b in zip(found, expected, strict=True))
    assert [r.is_ball for r in found].count(True) == 3


@pytest.mark.parametrize("f", [(1, 0, 1), (1, 0, 0, -2), (1, -1, 1, -1)])
def test_complex_roots_are_refused(f):
    with pytest.raises(roots.ComplexRoots):
        roots.real_roots(tuple(map(Number, f)))


def test_a_value_that_is_no_eigenvalue_has_no_vectors():
    assert eigenvectors.basis(numbers(CUBIC), Number(3)) == ()


def test_a_tidy_vector_has_no_fraction_and_no_common_factor():
    tidy = linear.tidy((Number(-4, 3), Number(0), (2 + 6 * root(5)) / 9))
    assert tidy == (-6, 0, 1 + 3 * root(5))


def test_the_polynomial_of_a_wide_correlation_matrix_is_flints():
    rng, p = random.Random(2), 18
    x = fmpq_mat([[rng.randint(-99, 99) for _ in range(p)] for _ in range(p - 2)])
    s = (x.transpose() * x).tolist()
    sds = [Number(s[i][i]).sqrt() for i in range(p)]
    r = tuple(tuple(Number(s[i][j]) / sds[i] / sds[j] for j in range(p)) for i in range(p))
    similar = fmpq_mat([[entry / row[i] for entry in row] for i, row in enumerate(s)])
    assert polynomials.to_flint(polynomials.characteristic(r)) == similar.charpoly()
