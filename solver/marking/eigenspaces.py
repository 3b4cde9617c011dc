"""A repeated eigenvalue leaves a choice of basis. These follow the one that the student chose."""

from __future__ import annotations

from solver.exact import eigenvectors, linear, roots
from solver.exact.linear import Matrix, Vector
from solver.exact.number import ZERO, Number
from solver.pca.facts import Facts
from solver.pca.givens import leaves, plain
from solver.pca.rule import Stuck, key
from solver.problem import Givens


def equals(f: Facts, k: int) -> list[int]:
    """The components that share component k's eigenvalue, k among them."""
    spectrum = roots.eigenvalues(f.matrix())
    return [j for j, x in enumerate(spectrum) if x is spectrum[k] or x.agrees(spectrum[k])]


def _space(f: Facts, k: int) -> Matrix:
    if len(equals(f, k)) < 2:
        raise Stuck
    return eigenvectors.orthogonal_basis(f.matrix(), roots.eigenvalues(f.matrix())[k])


def _written(answers: Givens, f: Facts, name: str, k: int, count: int) -> Vector | None:
    values = leaves(plain(answers.get(key(name, k), ())))
    whole = len(values) == count and all(isinstance(x, Number) for x in values)
    return tuple(values) if whole else None


def _intended(answers: Givens, f: Facts, k: int) -> Vector:
    """A multiple of the vector that the student took for component k, as nearly as is shown."""
    for name in ("eigenvectors", "scaled_eigenvectors"):
        if v := _written(answers, f, name, k, f.size):
            return v
    if v := _written(answers, f, "component_correlations", k, f.size):
        return v if f.options.standardize else tuple(x * s for x, s in zip(v, f.vector("sds")))
    rows = f.table("analyzed")
    if scores := _written(answers, f, "scores", k, len(rows)):
        # Zᵀt = ZᵀZq, which is a multiple of q.
        return linear.apply(linear.transpose(rows), scores)
    raise Stuck


def _nonzero(v: Vector) -> Vector:
    if not any(v):
        raise Stuck
    return v


def _nearest(answers: Givens, f: Facts, k: int) -> Vector:
    """The student's vector, projected onto the eigenspace."""
    space, v, found = _space(f, k), _intended(answers, f, k), (ZERO,) * f.size
    for w in space:
        found = linear.add(found, linear.scale(w, linear.dot(v, w) / linear.dot(w, w)))
    return _nonzero(found)


def independent_vector(answers: Givens, f: Facts, k: int) -> Vector:
    """A vector of the eigenspace, taken with no regard to the earlier ones."""
    rank = equals(f, k).index(k)
    if not rank:
        raise Stuck
    if answers:
        return _nearest(answers, f, k)
    return eigenvectors.basis(f.matrix(), roots.eigenvalues(f.matrix())[k])[rank]


def chosen_vector(answers: Givens, f: Facts, k: int) -> Vector:
    """The right vector nearest to the student's: in the eigenspace, orthogonal to earlier ones."""
    group = equals(f, k)
    earlier = [_known(answers, f, j) for j in group if j < k]
    basis = [v for v in earlier if v is not None]
    return _nonzero(eigenvectors.gram_schmidt([*basis, _nearest(answers, f, k)])[-1])


def _known(answers: Givens, f: Facts, k: int) -> Vector | None:
    try:
        return chosen_vector(answers, f, k)
    except Stuck:
        return None
