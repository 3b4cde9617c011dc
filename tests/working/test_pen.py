import random
from fractions import Fraction

import pytest

from solver.errors import FalseLine
from solver.exact.number import Number
from solver.working.pen import Pen, closed_form, numeral
from solver.working.plain import PLAIN
from solver.working.terms import dot_product, split_sign
from tests.support.oracles import as_ball, half_away, is_near, random_pair, root

PEN, DECIMALS = Pen(), Pen(decimals=True)


def shown(terms):
    return list(map(PLAIN.write, terms))


@pytest.mark.parametrize(
    ("pen", "x", "expected"),
    [
        (PEN, Number(0), ["0"]),
        (PEN, Number(-2), ["−2"]),
        (PEN, Number(181, 100), ["181/100", "1.81"]),
        (DECIMALS, Number(181, 100), ["1.81"]),
        (PEN, Number(-2, 3), ["−2/3", "−0.6667"]),
        (PEN, (5 + root(13)) / 2, ["(5 + √13)/2", "4.3028"]),
        (PEN, root(13) - 3, ["√13 − 3", "0.6056"]),
        (PEN, -1 - root(2), ["−(1 + √2)", "−2.4142"]),
        (PEN, 1 / root(2), ["1/√2", "0.7071"]),
        (PEN, 1 + 11 / root(322), ["1 + 11/√322", "1.6130"]),
        (PEN, 2 / (26 + 6 * root(13)).sqrt(), ["2/√(26 + 6√13)", "0.2898"]),
        (PEN, Number(123456789, 987654323), ["0.1250"]),
        (PEN, as_ball(-root(2) / 10**5), ["−0.00001414"]),
        (PEN, as_ball(root(2) / 10**12), ["1.414×10⁻¹²"]),
        (PEN, as_ball(root(2) * 10**40), ["1.4142×10⁴⁰"]),
        (PEN, as_ball(root(2)) ** 2 - 2, ["0"]),
    ],
)
def test_a_result_is_written_as_a_person_would(pen, x, expected):
    assert shown(pen.result(x)) == expected


def test_written_forms_have_the_value_that_mpmath_finds():
    rng = random.Random(1)
    for _ in range(300):
        (x, expected), places = random_pair(rng, rng.randint(0, 3)), rng.randint(0, 6)
        form, written = closed_form(x), numeral(x, places)
        assert form is None or (is_near(form.number, expected) and not form.is_rounded)
        assert written.printed.fraction == Fraction(half_away(expected, places), 10**places)
        assert written.is_rounded != is_near(written.printed, expected)


def test_a_rounded_decimal_keeps_its_zeros_and_an_exact_one_has_none():
    nearly = Number(199999, 10**5)
    assert shown(map(PEN.decimal, (nearly, Number(2), Number(-15, 10**5)))) == [
        *("2.0000", "2", "−0.0002")
    ]
    assert shown(map(PEN.percent, (Number(1, 2), Number(2, 3)))) == ["50%", "66.67%"]
    assert shown(DECIMALS.column([Number(1), Number(-5, 4)])) == ["1.00", "−1.25"]


def test_what_one_pen_wrote_does_not_change_what_another_writes():
    x = Number(1, 16)
    pens = [PEN, DECIMALS, Pen(2), PEN] * 2
    assert shown(pen.result(x)[0] for pen in pens) == ["1/16", "0.0625", "1/16", "1/16"] * 2
    assert shown(pen.decimal(x) for pen in pens) == ["0.0625", "0.0625", "0.06", "0.0625"] * 2


def test_a_line_carries_the_fewest_guard_digits_that_serve():
    rng = random.Random(2)
    for _ in range(60):
        factor, (x, real) = rng.randint(2, 999), random_pair(rng, 1)
        if x.fraction is not None or abs(real) < 0.01:
            continue

        def work(pen, factor=factor, x=x):
            return [dot_product([pen.number(Number(factor))], [pen.rounded(x)])]

        line = PEN.line(None, work, x * factor)
        operand = split_sign(line.terms[0].factors[1])[1]
        serves = [
            half_away(Fraction(half_away(real, k), 10**k) * factor, 4)
            == half_away(real * factor, 4)
            for k in range(4, operand.places + 1)
        ]
        assert serves[-1] and not any(serves[:-1])


def test_a_tie_is_worked_with_exact_operands():
    third, factor = Number(1, 3), Number(45, 10**5)

    def write(pen):
        return pen.chain(pen.rounded(third) * numeral(factor, 5), pen.decimal(third * factor))

    assert PLAIN.line(PEN.guarded(write)) == "(1/3)·0.00045 ≈ 0.0002"


def test_no_number_of_guard_digits_saves_a_false_line():
    with pytest.raises(FalseLine):
        PEN.line(None, lambda pen: [pen.rounded(root(2)) * 2], root(7))
