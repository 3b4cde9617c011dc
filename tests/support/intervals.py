"""What a parsed term is worth, in mpmath's interval arithmetic.

An exact number is an interval some 300 digits narrow, and one known only as a rounded decimal is
half a unit wide on each side. So one test, overlap, serves for both.
"""

from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations

from mpmath.ctx_iv import MPIntervalContext

iv = MPIntervalContext()
iv.dps = 300
TINY = iv.mpf(10) ** -200


class Unknown(Exception):
    """The term holds a letter with no value, or is not arithmetic."""


class Nonsense(Exception):
    """The term divides by zero, takes the root of a negative number or mixes shapes."""


@dataclass
class Either:
    """The two values of a term with ±."""

    plus: object
    minus: object


@dataclass
class Identity:
    """A multiple of I, whose size the matrix beside it decides."""

    factor: object


def entries(x):
    if isinstance(x, list):
        return [a for row in x for a in row]
    if isinstance(x, Identity):
        raise Unknown
    return [x.plus, x.minus] if isinstance(x, Either) else [x]


def shape(x):
    return (len(x), len(x[0])) if isinstance(x, list) else (1, 1)


def is_number(x):
    return isinstance(x, iv.mpf)


def each(function, x):
    if isinstance(x, list):
        return [[function(a) for a in row] for row in x]
    if isinstance(x, Identity):
        return Identity(function(x.factor))
    return Either(function(x.plus), function(x.minus)) if isinstance(x, Either) else function(x)


def alike(x, y):
    """Both values in one shape."""
    if isinstance(y, Identity) and isinstance(x, list):
        size = range(len(x))
        y = [[y.factor * (i == j) for j in size] for i in size]
    elif isinstance(x, Identity) and isinstance(y, list):
        y, x = alike(y, x)
    elif isinstance(x, Either) != isinstance(y, Either):
        x, y = (z if isinstance(z, Either) else Either(z, z) for z in (x, y))
    if shape(x) != shape(y):
        raise Nonsense
    return x, y


def pairwise(function, x, y):
    x, y = alike(x, y)
    found = iter([function(a, b) for a, b in zip(entries(x), entries(y))])
    return each(lambda _: next(found), x)


def multiply(x, y):
    if is_number(x):
        return each(lambda b: x * b, y)
    if is_number(y) or isinstance(y, Identity):
        return multiply(getattr(y, "factor", y), x)
    if not isinstance(x, list):
        return multiply(x.factor, y) if isinstance(x, Identity) else pairwise(iv.fmul, x, y)
    if shape(x) == shape(y) and shape(x)[1] == 1:
        x = transpose(x)
    if shape(x)[1] != shape(y)[0]:
        raise Nonsense
    product = [[sum(a * b for a, b in zip(row, column)) for column in zip(*y)] for row in x]
    return product[0][0] if shape(product) == (1, 1) else product


def transpose(x):
    return [list(column) for column in zip(*x)] if isinstance(x, list) else x


def determinant(matrix):
    size = len(matrix)
    if size > 8:
        raise Unknown
    minors = {(): iv.mpf(1)}
    for k, row in enumerate(matrix):
        minors = {
            kept: sum(
                (-1) ** (k + i) * row[j] * minors[kept[:i] + kept[i + 1 :]]
                for i, j in enumerate(kept)
            )
            for kept in combinations(range(size), k + 1)
        }
    return minors[tuple(range(size))]


def _root(x):
    if x.b < 0:
        raise Nonsense
    return iv.sqrt(iv.mpf([max(x.a, 0), x.b]))


def _reciprocal(x):
    if 0 in x:
        raise Nonsense if x.delta < TINY else Unknown
    return 1 / x


_DEGREE = iv.pi / 180
_OF_NUMBER = {
    "sqrt": _root,
    "sin": lambda x: iv.sin(x * _DEGREE),
    "cos": lambda x: iv.cos(x * _DEGREE),
    "tan": lambda x: iv.sin(x * _DEGREE) * _reciprocal(iv.cos(x * _DEGREE)),
    "arctan": lambda x: iv.atan2(x, 1) / _DEGREE,
    "arccos": lambda x: iv.atan2(_root(1 - x**2), x) / _DEGREE,
}
_OF_MATRIX = {
    "transpose": transpose,
    "norm": lambda x: _root(sum(a**2 for a in entries(x))),
    "det": determinant,
    "tr": lambda x: sum(row[i] for i, row in enumerate(x)),
}


@cache
def half_unit(places):
    return iv.mpf(10) ** -places / 2


def widened(x, places):
    return x + iv.mpf([-1, 1]) * half_unit(places)


def may_be_rounded(places, digits):
    """A rounded number has at least the document's digits, unless it is in powers of ten."""
    return places >= digits or places < 0


def evaluate(term, letters, blur=None):
    """With `blur`, the document's digits, a decimal stands for all that round to it."""

    def value(x):
        return evaluate(x, letters, blur)

    match term:
        case ("number", number, places):
            x = iv.mpf(number.numerator) / number.denominator
            return widened(x, places) if blur is not None and may_be_rounded(places, blur) else x
        case ("symbol", name) if name in letters:
            return letters[name]
        case ("symbol", "I"):
            return Identity(iv.mpf(1))
        case ("brackets", inner):
            return value(inner)
        case ("sum", terms):
            signed = [_signed(sign, value(x)) for sign, x in terms]
            return reduce(lambda x, y: pairwise(iv.fadd, x, y), signed)
        case ("product", factors):
            return reduce(multiply, map(value, factors))
        case ("fraction", top, bottom):
            return multiply(value(top), each(_reciprocal, value(bottom)))
        case ("power", base, ("number", exponent, _)) if exponent.denominator == 1:
            x = value(base)
            if isinstance(x, list):
                return reduce(multiply, [x] * int(exponent))
            return each(lambda a: a ** int(exponent), x)
        case ("call", function, inner) if function in _OF_NUMBER:
            return each(_OF_NUMBER[function], value(inner))
        case ("call", function, inner):
            x = value(inner)
            result = _OF_MATRIX[function](x if isinstance(x, list) else [[x]])
            return result[0][0] if isinstance(result, list) and shape(result) == (1, 1) else result
        case ("apply", name, argument) if f"{name}()" in letters:
            letter, body = letters[f"{name}()"]
            return evaluate(body, {**letters, letter: value(argument)}, blur)
        case ("grid", rows):
            return [[value(cell) for cell in row] for row in rows]
    raise Unknown


def _signed(sign, x):
    if sign == "±":
        return Either(x, -x)
    return x if sign == "+" else each(iv.fneg, x)


def agree(x, y):
    """Whether two values can be equal."""
    return all(0 in gap for gap in entries(pairwise(iv.fsub, x, y)))


def rounds_to(x, shown, places):
    """Whether x, rounded half away from zero, can be the number that `shown` rounds to."""
    unit = 2 * half_unit(places)
    size = int((abs(shown) / unit + 0.5 + TINY).b)
    x = (-x if shown.b < 0 else x) / unit - size
    # Within TINY of a half is a tie, and a tie goes away from zero.
    return x.b > (-0.5 - TINY if size else -0.5 + TINY).a and x.a < (0.5 - TINY).a


def ordered(x, relation, y):
    gap = y - x
    room = TINY * (abs(x) + abs(y))
    below, above = gap.b > room.b, -gap.a > room.b
    return {"<": below, ">": above, "≤": gap.b >= 0, "≥": gap.a <= 0, "≠": below or above}[relation]
