"""Finding eigenvectors by hand: one row, row reduction, a cross product, or a right angle."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, groupby

from solver.exact import eigenvectors, linear, roots
from solver.exact.linear import Vector
from solver.exact.reduction import Echelon, row_reduce
from solver.exact.sums import total
from solver.pca.algebra.orthonormal import exact_unit, gram_schmidt_step, normalizing, unit_line
from solver.pca.algebra.verification import verified_step
from solver.pca.board import Board
from solver.pca.rule import key
from solver.pca.written import SIGNED
from solver.problem import QUANTITIES
from solver.working.document import Step, step
from solver.working.lines import Chain, Line, Reduction, equation, implies, reduction, together
from solver.working.pen import Pen
from solver.working.terms import (
    Product,
    Symbol,
    combination,
    grid,
    over,
    signed_sum,
    term,
    times,
    vector,
)
from solver.working.values import column

_LARGEST_REDUCED = 5
_EIGENVALUE_SOURCES = tuple(
    name
    for name in QUANTITIES
    if QUANTITIES[name].axes in ((), ("component",), ("power",)) and name not in ("n", "p")
)


def row_choices(p: int) -> list[tuple[int, ...]]:
    return list(combinations(range(p), p - 1))


def simplest(v: Vector) -> Vector:
    """The multiple that a person would reach: one entry rational, and no fractions."""
    if any(x.surd is None or x.under for x in v):
        return v
    pivot = next(x for x in (v if len(v) == 2 else reversed(v)) if x)
    return linear.tidy(linear.scale(v, 1 / pivot))


def eigenvectors_step(b: Board, solved: Sequence[int], perpendicular: Sequence[int]) -> Step:
    ks = [*solved, *perpendicular]
    if solved and len(linear.blocks(b.facts.matrix())) == b.p and _are_axes(b, ks):
        parts = [_along_axes(b, ks)]
    else:
        parts = _solved(b, solved) + [_right_angle(b, k) for k in perpendicular]
    return step("eigenvectors/all", parts=parts, signs=signs_step(b, ks))


def signs_step(b: Board, ks: Sequence[int]) -> Step:
    written = b.facts.stated.written
    stated = [k for k in ks if any(key(name, k) in written for name in SIGNED)]
    free = [k for k in ks if k not in stated]
    return step(
        "eigenvectors/signs",
        rule=b.options.signs,
        flipped=[k for k in free if k in b.options.flip],
        stated=stated,
        free=free,
        is_some=len(free) < b.p and b.facts.setting.mentions(*SIGNED),
        p=b.p,
    )


def _are_axes(b: Board, ks: Sequence[int]) -> bool:
    return all(sum(map(bool, v)) == 1 for v in b.facts.vectors("eigenvectors", ks))


def _along_axes(b: Board, ks: Sequence[int]) -> Step:
    vectors, spectrum = b.facts.vectors("eigenvectors", ks), linear.diagonal(b.facts.matrix())
    lines = [b.pen.chain(b.symbol("eigenvectors", k), b.pen.vector(v)) for k, v in zip(ks, vectors)]
    return step(
        "eigenvectors/axes",
        pairs=[(k, b.variable([*map(bool, v)].index(True))) for k, v in zip(ks, vectors)][:6],
        vectors=together(lines) if b.p <= 6 else b.vector_table("eigenvectors", b.leading(ks)),
        all_equal=b.p > 1 and len(set(spectrum)) == 1,
        some_equal=len(set(spectrum)) < b.p,
    )


def _solved(b: Board, ks: Sequence[int]) -> list[Step]:
    parts, numerical = list[Step](), list[int]()
    for _, same in groupby(ks, lambda k: b.facts.number("eigenvalues", k)):
        group = list(same)
        if part := _by_hand(b, group):
            # A method is explained the first time that it is used.
            is_new = all(earlier.key != part.key for earlier in parts)
            parts.append(replace(part, facts={**part.facts, "first": is_new}))
        else:
            numerical += group
    return [*parts, verified_step(b, numerical)] if numerical else parts


def _by_hand(b: Board, group: list[int]) -> Step | None:
    k, matrix = group[0], b.facts.matrix()
    value = b.facts.number("eigenvalues", k)
    # A stated eigenvalue may be rounded or wrong, and then has no null space.
    is_root = not b.facts.setting.mentions(*_EIGENVALUE_SOURCES) or value in roots.eigenvalues(
        matrix
    )
    if b.p == 2:
        return _one_row(b, k, is_root)
    if not is_root:
        return _cross_product(b, k, is_root) if b.p == 3 else _nearest(b, group)
    if b.p > 6:
        return None
    shifted = linear.shift(matrix, value)
    short = b.p <= _LARGEST_REDUCED and b.pen.is_short(value, *(x for r in shifted for x in r))
    echelon = row_reduce(shifted) if short else None
    work = _reduction(b, k, echelon) if echelon else None
    if b.p == 3:
        is_simple = any(any(linear.cross(shifted[i], shifted[j])) for i, j in row_choices(3))
    else:
        is_simple = len(eigenvectors.basis(matrix, value)) == 1
    if not is_simple:
        return gram_schmidt_step(b, group, work)
    if echelon and work and exact_unit(b.pen, b.facts.vector("axes", k)):
        return _one_free(b, k, echelon, work)
    return _cross_product(b, k, is_root) if b.p == 3 else None


def _nearest(b: Board, ks: list[int]) -> Step:
    return step("eigenvectors/inexact", k=ks[0], lines=[unit_line(b, k) for k in ks])


def _unknowns(b: Board, v: Vector) -> list[Symbol]:
    return [b.letters["axes_entry"].at(x, j) for j, x in enumerate(v)]


def _one_row(b: Board, k: int, is_root: bool) -> Step:
    (a, c), value, v = b.facts.matrix()[0], b.symbol("eigenvalues", k), b.facts.vector("axes", k)
    pen, ratio = b.pen, v[1] / v[0]
    is_exact = (
        pen.is_short(a, c, value.number) and pen.wide.is_short(ratio) and bool(exact_unit(pen, v))
    )
    if not is_exact:
        v = linear.scale(v, 1 / abs(v[0]))
    last, finer = normalizing(b, k, v)
    first, second = _unknowns(b, v)

    def solve(q: Pen) -> Line:
        write = q.alike((a, c), guard=True)
        row = signed_sum([(write(a) - value) * first, times(write(c), second)])
        root = value if is_exact else q.operand(value.number)
        slope = over(root - write(a) if c > 0 else write(a) - root, write(abs(c)))
        slope = slope if a else over(root if c > 0 else -root, write(abs(c)))
        if is_exact:
            solved = q.chain(second, slope * first, combination([q.wide.number(ratio)], [first]))
        else:
            solved = q.chain(second / first, slope, finer.decimal(ratio))
        return implies(equation(row, term(0), pen.digits), solved)

    return step(
        "eigenvectors/one_row",
        k=k,
        is_root=is_root,
        system=b.shifted(k),
        line=(pen if is_exact else finer).guarded(solve),
        choice=pen.chain(first, pen.wide.number(v[0])),
        clears=is_exact and abs(v[0]) != 1,
        normalizing=last,
    )


def _reduction(b: Board, k: int, echelon: Echelon) -> Step | None:
    """The row reduction and the equations that it leaves, unless its numbers grow too long."""
    shifted = linear.shift(b.facts.matrix(), b.facts.number("eigenvalues", k))
    rows: Reduction = reduction(shifted, echelon.stages, b.pen.wide.number)
    if any(x.is_rounded for labels, m in rows.stages for x in (m, *(t for _, _, t in labels))):
        return None
    solution = [total(entries) for entries in zip(*echelon.null_space())]
    unknowns = _unknowns(b, tuple(solution))
    free = [unknowns[j] for j in echelon.free]
    equations = [
        equation(unknowns[i], combination([b.pen.wide.number(-row[j]) for j in echelon.free], free))
        for i, row in zip(echelon.pivots, echelon.matrix)
    ]
    start = b.pen.chain(b.shifted(k), rows.start)
    return step(
        "eigenvectors/reduce",
        eigenvalue=b.pen.chain(
            b.symbol("eigenvalues", k), b.pen.number(b.facts.number("eigenvalues", k))
        ),
        system=b.shifted(k),
        rows=start if b.brief or not rows.stages else rows,
        free=free,
        equations=together(equations),
    )


def _one_free(b: Board, k: int, echelon: Echelon, work: Step) -> Step:
    v = b.facts.vector("axes", k)
    free = _unknowns(b, v)[echelon.free[0]]
    return step(
        "eigenvectors/one_free",
        reduction=work,
        choice=b.pen.chain(free, b.pen.wide.number(free.number)),
        normalizing=normalizing(b, k, v)[0],
    )


def _cross_product(b: Board, k: int, is_root: bool) -> Step:
    value, axis = b.symbol("eigenvalues", k), b.facts.vector("axes", k)
    shifted = linear.shift(b.facts.matrix(), value.number)
    products = {(i, j): linear.cross(shifted[i], shifted[j]) for i, j in row_choices(3)}
    sizes = {rows: linear.dot(v, v) for rows, v in products.items()}
    # Rows that are nearly parallel would need many more digits.
    least = max(sizes.values()) / 100 if is_root else 0
    i, j = next(rows for rows, size in sizes.items() if size > least)
    i, j = (i, j) if linear.dot(products[i, j], axis) > 0 else (j, i)
    v = linear.cross(shifted[i], shifted[j])
    # Surds are only multiplied out while they are few. Else all of it is in decimals.
    is_exact = b.pen.is_short(*(x for row in shifted for x in row), *v) and bool(
        exact_unit(b.pen, v)
    )
    simplifies = is_exact and is_root and v != axis and bool(exact_unit(b.pen, axis))
    last, finer = normalizing(b, k, axis if simplifies else v, simplifies, is_exact)

    def multiply(q: Pen) -> list[Chain]:
        write = q.operand if is_exact else q.rounded
        r, s = ([write(x) for x in shifted[row]] for row in (i, j))
        entries = [
            Product((r[m], s[n])) - Product((r[n], s[m])) for m, n in ((1, 2), (2, 0), (0, 1))
        ]
        return [
            q.chain(b.shifted(k), grid(map(write, row) for row in shifted)),
            replace(q, digits=max(q.digits, b.pen.digits)).chain(
                None if simplifies else b.letters["axes"].at(column(v)),
                vector(entries),
                finer.wide.vector(v) if is_exact else vector(map(finer.decimal, v)),
            ),
        ]

    matrix, product = finer.guarded(multiply)
    return step(
        "eigenvectors/cross_product",
        k=k,
        is_exact=is_exact,
        simplifies=simplifies,
        is_root=is_root,
        system=b.shifted(k),
        rows=(i + 1, j + 1),
        matrix=matrix,
        product=product,
        normalizing=last,
    )


def _right_angle(b: Board, k: int) -> Step:
    others = b.facts.vectors("eigenvectors", b.facts.others(k))
    v = b.facts.vector("axes", k)
    if b.p == 2:
        return step(
            "eigenvectors/right_angle",
            k=k,
            line=unit_line(b, k),
            rescaled=linear.dot(*others, *others) != 1,
        )
    unknowns = _unknowns(b, v)

    def orthogonality(pen: Pen) -> list[Chain]:
        rows = (combination([pen.operand(x) for x in q], unknowns) for q in others)
        return [equation(row, term(0), pen.digits) for row in rows]

    equations = b.pen.guarded(orthogonality)
    return step(
        "eigenvectors/last", k=k, p=b.p, equations=equations, normalizing=normalizing(b, k, v)[0]
    )
