"""Solving for the blanks of a symmetric matrix: linear conditions, and at most one quadratic."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from solver.exact import eigenvectors, linear, polynomials
from solver.exact.linear import Vector
from solver.exact.number import ONE, ZERO, Number
from solver.exact.reduction import row_reduce
from solver.problem import Key
from solver.working.terms import Symbol, Term

Cell: TypeAlias = tuple[int, int]
"""An entry (i, j) with i ≤ j, or (EIGENVALUE, k) for an eigenvalue that is unknown too."""
EIGENVALUE = -1
Values: TypeAlias = Mapping[Cell, Number]
Write: TypeAlias = Callable[[Number], Term]
Entry: TypeAlias = Callable[[int, int], Term]


@dataclass(frozen=True)
class Condition:
    """An equation in the entries. It is a pair of terms, so what is shown is what was solved."""

    key: str
    facts: tuple[Key, ...]
    sides: Callable[[Entry, Write], tuple[Term, Term]]

    def gap(self, values: Values) -> Number:
        def write(x: Number) -> Term:
            return Symbol("x", worth=x)

        left, right = self.sides(lambda i, j: write(values.get(cell(i, j), ZERO)), write)
        return left.number - right.number

    def row(self, known: Values, unknowns: Sequence[Cell]) -> Vector:
        """For a linear one: the coefficient of each unknown, then the constant, summing to zero."""
        constant = self.gap(known)
        return (*(self.gap({**known, x: ONE}) - constant for x in unknowns), constant)


def cell(i: int, j: int) -> Cell:
    return min(i, j), max(i, j)


@dataclass(frozen=True)
class System:
    """Independent linear conditions. The eigenvalues among the unknowns come first."""

    unknowns: tuple[Cell, ...]
    rows: Mapping[Condition, Vector]

    @property
    def solved(self) -> dict[Cell, Vector]:
        """Each unknown that is not free, as coefficients of the unknowns and then a constant."""
        if not self.rows:
            return {}
        echelon = row_reduce(tuple(self.rows.values()))
        return {
            self.unknowns[i]: tuple(ZERO if j == i else -x for j, x in enumerate(row))
            for i, row in zip(echelon.pivots, echelon.matrix)
        }

    @property
    def fixed(self) -> dict[Cell, Number]:
        return {x: row[-1] for x, row in self.solved.items() if not any(row[:-1])}

    @property
    def free(self) -> list[Cell]:
        solved = self.solved
        return [x for x in self.unknowns if x not in solved and x[0] != EIGENVALUE]

    def at(self, t: Number) -> dict[Cell, Number]:
        """The entries, where the only free one is t."""
        (free,) = self.free
        j = self.unknowns.index(free)
        rest = {x: row[j] * t + row[-1] for x, row in self.solved.items() if x[0] != EIGENVALUE}
        return {free: t, **rest}

    def pruned(self, will_do: Callable[[System], bool]) -> System:
        """Without the conditions that are not needed, the later ones going first."""
        system = self
        for condition in reversed([*self.rows]):
            fewer = System(self.unknowns, {c: r for c, r in system.rows.items() if c != condition})
            system = fewer if will_do(fewer) else system
        return system


def independent(
    conditions: Sequence[Condition], known: Values, unknowns: Sequence[Cell], tolerance: Number
) -> System:
    """Rounded eigenvectors repeat each other only nearly, which must not pass for news."""
    rows: dict[Condition, Vector] = {}
    for condition in conditions:
        row = condition.row(known, unknowns)
        news = eigenvectors.gram_schmidt([r[:-1] for r in (*rows.values(), row)])[-1]
        size = linear.dot(news, news) * linear.dot(row[:-1], row[:-1])
        if size and linear.dot(news, row[:-1]) ** 2 > tolerance**2 * size:
            rows[condition] = row
    return System(tuple(unknowns), rows)


def polynomial_along(system: System, condition: Condition, known: Values, degree: int) -> Vector:
    """The condition as a monic polynomial in the free entry, by Lagrange's interpolation."""
    found: Vector = (ZERO,) * (degree + 1)
    for t in range(degree + 1):
        part: Vector = (condition.gap({**known, **system.at(Number(t))}),)
        for other in (x for x in range(degree + 1) if x != t):
            part = polynomials.multiply(part, (Number(1, t - other), Number(-other, t - other)))
        found = linear.add(found, part)
    return polynomials.monic(found)
