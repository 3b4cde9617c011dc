import random

import pytest
import sympy

from solver.exact import surds
from tests.support.oracles import mp


def value(x, bottom=1):
    return mp.fsum(c * mp.sqrt(d) for d, c in x.items()) / bottom


def random_surd(rng, size=9):
    radicands = rng.sample([1, 2, 3, 5, 6, 10, 15], rng.randint(1, 3))
    return {d: rng.choice([-1, 1]) * rng.randint(1, size) for d in radicands}


def test_squares_leave_a_radicand():
    for n in (*range(1, 400), 2999**2 * 7, 2**61 * 3**7):
        outside, inside = surds.split_square(n)
        assert outside**2 * inside == n
        assert max(sympy.factorint(inside).values(), default=1) == 1


def test_a_huge_radicand_is_not_factored():
    p, q = sympy.nextprime(10**60), sympy.nextprime(10**61)
    assert surds.split_square(12 * p * q) == (2, 3 * p * q)
    assert surds.split_square(12 * p * p) == (2 * p, 3)


def test_arithmetic_agrees_with_mpmath_and_keeps_no_zero_term():
    rng = random.Random(1)
    for _ in range(200):
        x, y = random_surd(rng, 2), random_surd(rng, 2)
        added, multiplied = surds.add(x, 2, y, -1), surds.multiply(x, y)
        assert abs(value(added) - 2 * value(x) + value(y)) < 1e-100
        assert abs(value(multiplied) - value(x) * value(y)) < 1e-100
        assert abs(value(*surds.inverse(x)) * value(x) - 1) < 1e-100
        assert all(added.values()) and all(multiplied.values())


@pytest.mark.parametrize("size", [9, 2**63, 2**64, 10**50])
def test_fixed_point_values_keep_to_their_stated_error(size):
    rng = random.Random(size)
    for x in (random_surd(rng, size) for _ in range(50)):
        assert abs(surds.fixed(x, 144) - value(x) * 2**144) < 2 * len(x)


@pytest.mark.parametrize(
    ("x", "bottom"), [({1: 3, 2: 2}, 1), ({1: 5, 6: -2}, 1), ({1: 2, 3: 1}, 4), ({1: 7, 5: -3}, 6)]
)
def test_a_nested_root_comes_apart_where_it_can(x, bottom):
    assert abs(value(*surds.denest(x, bottom)) - mp.sqrt(value(x, bottom))) < 1e-100


@pytest.mark.parametrize("x", [{1: 2, 2: 1}, {1: 1, 2: 1}, {1: -1, 2: 1}, {2: 1, 3: 1}, {2: 1}])
def test_other_nested_roots_stay(x):
    assert surds.denest(x, 1) is None
