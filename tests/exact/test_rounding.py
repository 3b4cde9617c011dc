from fractions import Fraction

import pytest

from solver.exact.number import Number
from solver.exact.rounding import as_decimal, decimal_text, magnitude, terminating_places
from tests.support.oracles import as_ball, half_away, root


def test_every_tie_and_its_neighbors_round_as_decimal_does():
    for top in range(-260, 261):
        for places in (-1, 0, 1, 2):
            x = Fraction(top, 40) * 10 ** (places < 0)
            assert Number(x).scaled(places) == half_away(x, places)


@pytest.mark.parametrize(
    ("x", "places", "expected"),
    [
        (Number(0), 4, "0.0000"),
        (Number(-5, 2), 0, "-3"),
        (Number(99995, 10**5), 4, "1.0000"),
        (Number(5, 10**5), 4, "0.0001"),
        (Number(-4, 10**5), 4, "-0.00004000"),
        (root(2) / 10**9, 2, "0.0000000014"),
        (Number(10**40 + 1, 2), 1, "5" + "0" * 39 + ".5"),
    ],
)
def test_decimal_text(x, places, expected):
    assert decimal_text(x, places) == expected


def test_there_is_no_minus_zero():
    assert str(as_decimal(Number(-1, 1000), 2)) == "0.00"


@pytest.mark.parametrize("k", [-400, -7, -1, 0, 1, 22, 400])
def test_magnitude_on_each_side_of_a_power_of_ten(k):
    power, hair = Number(10) ** k, root(2) / 10**50
    sizes = (power * (1 - hair), power, as_ball(-power), power * (1 + hair), power * root(99))
    assert list(map(magnitude, sizes)) == [k - 1, k, k, k, k]


def test_terminating_places():
    for bottom in (*range(1, 300), 5**90, 2**70 * 5**3, 5**90 + 2):
        expected = next((k for k in range(100) if 10**k % bottom == 0), None)
        assert terminating_places(Number(1, bottom)) == expected
    assert terminating_places(root(2)) is None
