import pytest

from solver.errors import FalseLine
from solver.exact.number import Number
from solver.exact.reduction import row_reduce
from solver.working.lines import Chain, Claim, TooFewDigits, chain, compare, equation, reduction
from solver.working.pen import Pen, numeral
from solver.working.plain import PLAIN
from solver.working.terms import Call, Numeral, Symbol, grid, sqrt, term, vector
from solver.working.values import Either
from tests.support.oracles import numbers, root

one, two, three = map(term, (1, 2, 3))
x = Symbol("x")
matrix = grid([[one, two], [two, three]])
THIRD = Number(1, 3)

TRUE = {
    "1 + 2 = 3": lambda: chain(one + two, None, three, three),
    "√8 = 2√2 ≈ 2.8284": lambda: chain(sqrt(8), 2 * sqrt(2), numeral(root(8), 4)),
    "(x + 1)² = x² + 2x + 1": lambda: chain((x + 1) ** 2, x**2 + 2 * x + 1),
    "x² = 2": lambda: equation(x.at(root(2)) ** 2, two),
    "x = 2 ± 1": lambda: chain(x.at(Either(Number(3), Number(1))), two.plus_minus(one)),
    "det[1, 2; 2, 3] = −1": lambda: chain(Call("det", matrix), -one),
    "3·0.33333 ≈ 1": lambda: chain(3 * numeral(THIRD, 5), one),
    "1 < √2 ≈ 1.41": lambda: compare(one, "<", sqrt(2), "=", numeral(root(2), 2)),
}
FALSE = {
    "a sum": lambda: chain(one + one, three),
    "a later link": lambda: chain(one + two, three, two),
    "a sign": lambda: chain(one - (two + three), one - two + three),
    "the fortieth place": lambda: chain(sqrt(2), sqrt(2) + one / 10**40),
    "no identity": lambda: chain((x + 1) ** 2, x**2 + 1),
    "no solution": lambda: equation(x.at(Number(3)) ** 2, two),
    "one of two roots": lambda: chain(x.at(Either(Number(3), Number(2))), two.plus_minus(one)),
    "one entry": lambda: chain(matrix, grid([[one, two], [two, two]])),
    "a shape": lambda: chain(vector([one, two]), grid([[one, two]])),
    "another number's digits": lambda: chain(sqrt(2), numeral(root(3), 4)),
    "an unmarked rounding": lambda: chain(sqrt(2), Numeral("1.4142")),
    "= for ≈": lambda: Chain((sqrt(2), numeral(root(2), 4)), ("=",)),
    "rounded arithmetic": lambda: chain(numeral(THIRD, 8) + 1, numeral(THIRD * 5, 4)),
    "a rounded entry": lambda: chain(2 * vector([numeral(THIRD, 8), one]), vector([one, two])),
    "an order": lambda: compare(two, "<", sqrt(2)),
    "a strict order": lambda: compare(sqrt(4), "<", two),
    "a link after an order": lambda: compare(one, "<", two, "=", three),
}


@pytest.mark.parametrize("written", TRUE)
def test_a_true_line_is_made(written):
    assert PLAIN.line(TRUE[written]()) == written


@pytest.mark.parametrize("make", FALSE.values(), ids=FALSE)
def test_a_false_line_refuses_to_exist(make):
    with pytest.raises(FalseLine):
        make()


def test_rounded_operands_must_give_the_result_on_a_calculator():
    result = numeral(THIRD * 200, 2)
    with pytest.raises(TooFewDigits):
        chain(200 * numeral(THIRD, 4), result)
    assert PLAIN.line(chain(200 * numeral(THIRD, 5), result)) == "200·0.33333 ≈ 66.67"


def test_an_order_must_show_in_the_digits():
    with pytest.raises(TooFewDigits):
        compare(numeral(THIRD, 2), "<", numeral(THIRD + Number(1, 1000), 2))


def test_only_a_claim_may_be_false():
    assert PLAIN.line(Claim((one + one, three), ("=",))) == "1 + 1 = 3"


def test_a_reduction_shows_what_its_operations_give():
    start = numbers([[2, 4], [3, 6]])
    written = reduction(start, row_reduce(start).stages, Pen().number)
    assert [(*map(PLAIN.operation, labels), PLAIN.write(m)) for labels, m in written.stages] == [
        ("R₁ ← (1/2)R₁", "[1, 2; 3, 6]"),
        ("R₂ ← R₂ − 3R₁", "[1, 2; 0, 0]"),
    ]
