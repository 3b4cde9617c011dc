"""Entries left blank in a given vector or matrix, filled from an identity."""

from __future__ import annotations

from collections.abc import Sequence

from solver.exact import linear
from solver.exact.linear import Vector
from solver.exact.number import ZERO, Number, total
from solver.exact.reduction import row_reduce
from solver.pca.algebra.orthonormal import unit_line
from solver.pca.board import Board
from solver.pca.facts import Facts
from solver.pca.identities import sum_of_squares
from solver.pca.rule import Stuck, key, rule
from solver.pca.setting import Setting
from solver.pca.written import leaves, rounding_error
from solver.problem import Typed, Unknown
from solver.working.document import Step, step
from solver.working.lines import Chain, Line, equation, implies, together
from solver.working.pen import Pen
from solver.working.terms import Product, Symbol, Term, signed_sum, sqrt, term, times

_SMALLEST_DIVISOR = Number(1, 10)
"""Dividing by a smaller rounded loading would magnify its rounding too much."""


def _blanks(f: Facts, k: int) -> tuple[Sequence[Number | None], list[int]]:
    v = f.stated.partial[key("eigenvectors", k)]
    return v, [j for j, x in enumerate(v) if x is None]


def _filled(v: Sequence[Number | None], values: Sequence[Number]) -> Vector:
    rest = iter(values)
    return tuple(next(rest) if x is None else x for x in v)


def _written(f: Facts, k: int) -> list[Typed | Unknown]:
    return leaves(f.stated.written[key("eigenvectors", k)])


def _yield_to_matrix(f: Facts, k: int) -> None:
    """Where the stated entries are those of the matrix's own eigenvector, that settles the rest."""
    if not f.setting.mentions("data", "centered", "cross_products", "covariance", "correlation"):
        return
    if (axis := f.peek("axes", k)) and all(
        abs(x.value - y) <= rounding_error(x)
        for x, y in zip(_written(f, k), linear.unit(axis))
        if isinstance(x, Typed)
    ):
        raise Stuck


def _partners(s: Setting, k: int) -> list[int]:
    """The other eigenvectors that are stated, or that can be completed before this one."""
    earlier = [i for i in range(k) if s.unknowns("eigenvectors", i)]
    return [i for i in range(s.size) if s.states("eigenvectors", i) or i in earlier]


def _conditions(f: Facts, k: int) -> list[int]:
    """Partners that each say something new of the blanks, those with large entries there first."""
    blanks, known = (
        _blanks(f, k)[1],
        {i: f.peek("eigenvectors", i) for i in _partners(f.setting, k)},
    )
    rows = {i: tuple(q[j] for j in blanks) for i, q in known.items() if q}
    chosen: list[int] = []
    for i in sorted(rows, key=lambda i: -linear.dot(rows[i], rows[i])):
        if len(row_reduce(tuple(rows[j] for j in (*chosen, i))).pivots) > len(chosen):
            chosen.append(i)
    return sorted(chosen)


def _solutions(f: Facts, k: int, partners: Sequence[int]) -> tuple[Vector, list[Vector]]:
    """The blanks that make qₖ orthogonal to these: one solution, and the ways it may vary."""
    v, blanks = _blanks(f, k)
    rows = [
        (*(q[j] for j in blanks), total(x * y for x, y in zip(v, q) if x is not None))
        for q in f.vectors("eigenvectors", partners)
    ]
    *free, particular = row_reduce(tuple(rows)).null_space()
    return particular[:-1], [w[:-1] for w in free]


@rule(
    "eigenvectors",
    "",
    "eigenvectors",
    lambda s, k: bool(s.unknowns("eigenvectors", k) and _partners(s, k)),
)
def by_orthogonality(f: Facts, k: int) -> Vector:
    _yield_to_matrix(f, k)
    (v, blanks), partners = _blanks(f, k), _conditions(f, k)
    if not partners or len(blanks) - len(partners) > 1:
        raise Stuck
    if (
        len(blanks) == 1
        and abs(f.vector("eigenvectors", partners[0])[blanks[0]]) < _SMALLEST_DIVISOR
    ):
        raise Stuck
    start, free = _solutions(f, k, partners)
    if not free:
        return _filled(v, start)
    return _on_sphere(f, k, _filled(v, start), _filled([x and ZERO for x in v], free[0]))[0]


def _on_sphere(f: Facts, k: int, start: Vector, way: Vector) -> list[Vector]:
    """The unit vectors on a line: first that with the stated signs, else with the larger blank."""
    middle = linear.subtract(
        start, linear.scale(way, linear.dot(start, way) / linear.dot(way, way))
    )
    if (room := 1 - linear.dot(middle, middle)) < 0:
        raise Stuck("too_long")
    reach = linear.scale(way, (room / linear.dot(way, way)).sqrt())
    blanks, written = _blanks(f, k)[1], _written(f, k)

    def preference(q: Vector) -> tuple[bool, list[Number]]:
        fits = all(q[j] < 0 for j in blanks if written[j] == Unknown(negative=True))
        return fits, [q[j] for j in blanks]

    return sorted([linear.add(middle, reach), linear.subtract(middle, reach)], key=preference)[::-1]


def _cells(b: Board, k: int, pen: Pen) -> list[Term]:
    """The vector's entries: the stated ones as numbers, the blanks as letters."""
    q, blanks = b.facts.vector("eigenvectors", k), _blanks(b.facts, k)[1]
    letter = b.letters["eigenvectors_entry"]
    return [letter.at(x, j, k) if j in blanks else pen.wide.operand(x) for j, x in enumerate(q)]


def _found(b: Board, k: int) -> Line:
    unknowns = [x for x in _cells(b, k, b.pen) if isinstance(x, Symbol)]
    return together([b.pen.chain(x, *b.pen.result(x.number)) for x in unknowns])


def _whole(b: Board, k: int) -> Chain:
    return unit_line(b, k)


@by_orthogonality.explained
def explain_orthogonality(b: Board, ks: Sequence[int]) -> Step:
    def completed(k: int) -> Step:
        partners, blanks = _conditions(b.facts, k), _blanks(b.facts, k)[1]
        by_length = len(blanks) > len(partners)

        def equations(pen: Pen) -> list[Chain]:
            cells = _cells(b, k, pen)
            lefts = [
                signed_sum([_weighted(pen.wide.operand(x), cell) for x, cell in zip(q, cells)])
                for q in b.facts.vectors("eigenvectors", partners)
            ]
            lines = [equation(left, term(0), pen.digits) for left in lefts]
            squares = signed_sum([cell**2 for cell in cells])
            return [*lines, equation(squares, term(1), pen.digits)] if by_length else lines

        return step(
            "completion/orthogonality",
            k=k,
            partners=partners,
            by_length=by_length,
            equations=b.pen.guarded(equations),
            found=_found(b, k),
            vector=_whole(b, k),
        )

    return step("parts", parts=[*map(completed, ks)])


def _weighted(coefficient: Term, cell: Term) -> Term:
    return (
        times(coefficient, cell)
        if isinstance(cell, Symbol)
        else Product((coefficient, cell), "brackets")
    )


def blank_sign(f: Facts, k: int) -> tuple[int, str]:
    """The sign of the one blank, and what decides it."""
    (j,) = _blanks(f, k)[1]
    if _written(f, k)[j] == Unknown(negative=True):
        return -1, "stated"
    partners = _conditions(f, k)
    if partners and (sign := _solutions(f, k, partners)[0][0].sign()):
        return sign, "orthogonal"
    return 1, "open"


@rule("eigenvectors", "", "eigenvectors", lambda s, k: s.unknowns("eigenvectors", k) == 1)
def by_unit_length(f: Facts, k: int) -> Vector:
    _yield_to_matrix(f, k)
    v = _blanks(f, k)[0]
    if (square := 1 - total(x * x for x in v if x is not None)) < 0:
        slack = total(
            2 * abs(x.value) * rounding_error(x) for x in _written(f, k) if isinstance(x, Typed)
        )
        if -square > slack:
            raise Stuck("too_long")
        square = ZERO
    return _filled(v, [square.sqrt() * blank_sign(f, k)[0]])


@by_unit_length.explained
def explain_unit_length(b: Board, ks: Sequence[int]) -> Step:
    def completed(k: int) -> Step:
        known = [x for x in _blanks(b.facts, k)[0] if x is not None]
        blank = next(x for x in _cells(b, k, b.pen) if isinstance(x, Symbol))
        sign, reason = blank_sign(b.facts, k)

        def solve(pen: Pen) -> Line:
            squares = signed_sum([cell**2 for cell in _cells(b, k, pen)])
            rest = term(1) - sum_of_squares(known, pen.wide.operand)
            roots = [sqrt(rest), sqrt(pen.wide.wide.operand(rest.number))]
            forms = (x if sign > 0 else -x for x in roots)
            result = pen.chain(blank, *forms, *b.pen.result(blank.number))
            return implies(equation(squares, term(1), pen.digits), result)

        line = b.pen.guarded(solve) if blank.number else None
        return step("completion/unit_length", k=k, line=line, reason=reason, vector=_whole(b, k))

    return step("parts", parts=[*map(completed, ks)])
