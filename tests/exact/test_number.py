import math
import operator
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
import sympy
from flint import fmpq

from solver.exact import linear
from solver.exact.angles import cosine, degrees, sine
from solver.exact.number import ONE, ZERO, Number
from solver.exact.sums import product, total
from solver.exact.to_sympy import to_sympy
from tests.support.oracles import as_ball, half_away, is_near, mp, random_pair, root

OPERATIONS = [getattr(operator, name) for name in ("add", "sub", "mul", "truediv")]
COMPARISONS = [getattr(operator, name) for name in ("lt", "le", "eq", "ne", "ge", "gt")]


def test_fractions_behave_as_pythons_do():
    rng = random.Random(1)
    for _ in range(300):
        a, b = (Fraction(rng.randint(-9, 9), rng.choice([-4, -1, 1, 2, 3, 10**30])) for _ in "ab")
        x, y, k = Number(a), Number(b), rng.choice([-3, -1, 1, 2])
        for operation in OPERATIONS if a and b else OPERATIONS[:3]:
            assert operation(x, y).fraction == operation(a, b)
            assert operation(x, k).fraction == operation(a, k)
            assert operation(k, y).fraction == operation(k, b)
        assert [f(x, y) for f in COMPARISONS] == [f(a, b) for f in COMPARISONS]
        assert (float(x), bool(x), x.is_integer) == (float(a), bool(a), a.denominator == 1)
        assert not a or (x**k).fraction == a**k


@pytest.mark.parametrize("x", [Number(6, -4), Number(Fraction(-3), 2), Number(fmpq(-3, 2))])
def test_a_fraction_is_held_in_lowest_terms(x):
    assert (x.top, x.bottom, x.rational) == (-3, 2, fmpq(-3, 2))
    assert type(x.top) is type(x.bottom) is int


def test_expressions_with_roots_agree_with_mpmath():
    rng = random.Random(2)
    for _ in range(400):
        x, expected = random_pair(rng, rng.randint(1, 4))
        places = rng.randint(-1, 25)
        assert is_near(x, expected)
        assert x.scaled(places) == half_away(expected, places)
        assert x.sign() == mp.sign(mp.chop(expected, 1e-100))
        assert float(x) == pytest.approx(float(mp.chop(expected, 1e-100)), rel=3e-16, abs=0)


def test_sums_and_dot_products_agree_with_mpmath():
    rng = random.Random(3)
    for _ in range(150):
        (u, a), (v, b) = (zip(*(random_pair(rng, rng.randint(0, 2)) for _ in "xyz")) for _ in "uv")
        assert is_near(total(u), mp.fsum(a))
        assert is_near(product(u), mp.fprod(a))
        assert is_near(linear.dot(u, v), mp.fdot(a, b))
        if any(u) and any(v):
            cosine_between = mp.fdot(a, b) / mp.norm(a) / mp.norm(b)
            assert is_near(linear.dot(linear.unit(u), linear.unit(v)), cosine_between)


def test_exact_numbers_reach_sympy_unchanged():
    rng = random.Random(4)
    for _ in range(40):
        x, expected = random_pair(rng, 2)
        assert abs(mp.mpf(str(sympy.N(to_sympy(x), 40))) - expected) < 1e-25


def test_a_unit_vector_stays_exact():
    q = linear.unit((Number(2), 3 + root(13)))
    assert linear.dot(q, q).fraction == 1
    assert linear.dot(q, (q[1], -q[0])).fraction == 0
    assert (q[1] / q[0]).surd == {1: 3, 13: 1}


ZEROS = {
    "surds": lambda: (root(2) + root(3)) ** 2 - 5 - 2 * root(6),
    "denested": lambda: (3 + 2 * root(2)).sqrt() - 1 - root(2),
    "nested": lambda: (2 + root(2)).sqrt() * (2 - root(2)).sqrt() - root(2),
    "a large square left in": lambda: root(3001**2 * 3011) - 3001 * root(3011),
    "a ball": lambda: as_ball(root(2)) ** 2 - 2,
    "a sine": lambda: sine(Number(30)) - Number(1, 2),
}


@pytest.mark.parametrize("make", ZEROS.values(), ids=ZEROS)
def test_a_zero_in_disguise_is_zero(make):
    x = make()
    assert (x.sign(), bool(x), float(x), x.scaled(30)) == (0, False, 0, 0)
    assert x == 0 and x.agrees(ZERO) and x.sqrt() == 0 and hash(x + 1) == hash(ONE)
    with pytest.raises(ZeroDivisionError):
        ONE / x


@pytest.mark.parametrize("hide", [lambda x: x, as_ball])
def test_a_hair_from_zero_is_not_zero(hide):
    hair = hide(root(10**120 + 1) - 10**60)
    assert (hair.sign(), (-hair).sign()) == (1, -1)
    assert float(hair) == pytest.approx(5e-61, rel=1e-15, abs=0)
    assert hair + 1 > 1 and hair + root(2) != root(2)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("make", [lambda: ZERO, *ZEROS.values()], ids=["plain", *ZEROS])
def test_a_tie_rounds_away_from_zero(make, sign):
    tie, hair = make() + Number(15 * sign, 10**5), root(2) / 10**70 * sign
    assert [x.scaled(4) for x in (tie - hair, tie, tie + hair)] == [sign, 2 * sign, 2 * sign]
    assert tie.is_decimal(5) and not tie.is_decimal(4) and not (tie + hair).is_decimal(5)
    assert (tie * 10**6).rounded(-2) == 200 * sign


def test_different_numbers_do_not_agree():
    for x in (ONE, root(2), (2 + root(2)).sqrt(), as_ball(root(3)), root(2) / 10**40):
        assert x.agrees(as_ball(x)) and as_ball(x).agrees(x)
        assert not x.agrees(x * Number(10**10 + 1, 10**10))
        assert not as_ball(x).agrees(x * Number(10**10 + 1, 10**10))
        assert not x.agrees(-x)


def test_what_has_no_value_is_refused():
    with pytest.raises(ValueError, match="negative"):
        (1 - root(2)).sqrt()
    with pytest.raises(ValueError, match="whole"):
        int(Number(1, 2))
    for divide in (lambda: Number(1, 0), lambda: root(2) / 0, lambda: ZERO**-1):
        with pytest.raises(ZeroDivisionError):
            divide()


def test_floats_at_the_ends_of_their_range():
    assert float(Number(10**400 + 1, 10**399)) == 10
    assert float(Number(10**400)) == math.inf
    assert float(root(2) * 10**305) == pytest.approx(math.sqrt(2) * 1e305)


def test_angles():
    assert degrees(ONE, root(3)).fraction == 30
    assert degrees(root(2) - 1, ONE).fraction == Fraction(45, 2)
    assert degrees(ZERO, -ONE).fraction == 180
    assert is_near(degrees(Number(-2), ONE), mp.degrees(mp.atan2(-2, 1)))
    assert is_near(cosine(Number(10)), mp.cos(mp.radians(10)))


def test_an_exact_number_can_go_to_another_process():
    x = (2 + root(2)).sqrt() / 3
    assert pickle.loads(pickle.dumps(x)) == x


def test_threads_that_share_a_ball_each_get_their_own_precision():
    x, places = as_ball(root(2)) + root(3), [5, 90, 30, 60] * 10
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(x.scaled, places))
    assert found == [half_away(mp.sqrt(2) + mp.sqrt(3), k) for k in places]
