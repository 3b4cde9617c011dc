"""Gauss-Jordan elimination, in the order that a person would do it."""

from __future__ import annotations

from dataclasses import dataclass

from solver.exact import linear
from solver.exact.linear import Matrix, Vector
from solver.exact.number import ONE, ZERO, Number


@dataclass(frozen=True)
class RowOperation:
    """Add factor × source to target; if they are one row, scale it; with no factor, swap them."""

    target: int
    source: int
    factor: Number | None = None

    def apply(self, matrix: Matrix) -> Matrix:
        rows, target, source = list(matrix), self.target, self.source
        if self.factor is None:
            rows[target], rows[source] = rows[source], rows[target]
        elif target == source:
            rows[target] = linear.scale(rows[target], self.factor)
        else:
            rows[target] = linear.add(rows[target], linear.scale(rows[source], self.factor))
        return tuple(rows)


@dataclass(frozen=True)
class Echelon:
    """A reduced row echelon form, with the operations that led to it, grouped as they are shown."""

    matrix: Matrix
    pivots: tuple[int, ...]
    stages: tuple[tuple[RowOperation, ...], ...] = ()

    @property
    def free(self) -> list[int]:
        return [j for j in range(len(self.matrix[0])) if j not in self.pivots]

    def null_space(self) -> list[Vector]:
        """One solution for each free unknown, with that unknown 1 and the other free ones 0."""
        rows = dict(zip(self.pivots, self.matrix))
        width = range(len(self.matrix[0]))
        return [
            tuple(-rows[i][j] if i in rows else ONE if i == j else ZERO for i in width)
            for j in self.free
        ]


def row_reduce(matrix: Matrix) -> Echelon:
    stages: list[tuple[RowOperation, ...]] = []
    pivots: list[int] = []

    def carry_out(*operations: RowOperation) -> None:
        nonlocal matrix
        for operation in operations:
            matrix = operation.apply(matrix)
        if operations:
            stages.append(operations)

    for j in range(len(matrix[0])):
        top = len(pivots)
        candidates = [i for i in range(top, len(matrix)) if matrix[i][j]]
        if not candidates:
            continue
        best = min(candidates, key=lambda i: _awkwardness(matrix[i], j))
        if best != top:
            carry_out(RowOperation(top, best))
        if matrix[top][j] != 1:
            carry_out(RowOperation(top, top, 1 / matrix[top][j]))
        carry_out(*(RowOperation(i, top, -r[j]) for i, r in enumerate(matrix) if i != top and r[j]))
        pivots.append(j)
    return Echelon(matrix, tuple(pivots), tuple(stages))


def _awkwardness(row: Vector, j: int) -> tuple[bool, bool]:
    """A pivot is best if dividing its row by it brings in no root, and then no fraction."""
    if row[j].top is None:
        return True, True
    return False, not all((x / row[j]).is_integer for x in row if x.top is not None)
