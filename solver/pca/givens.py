"""From what was written to what is known: values, the problem's size, and what is implied."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from solver.exact import linear
from solver.exact.number import ZERO, Number, total
from solver.exact.table import NumberTable, Table
from solver.pca.setting import Setting
from solver.problem import (
    QUANTITIES,
    Givens,
    Key,
    Options,
    Problem,
    Symbolic,
    Typed,
    Unknown,
    Written,
)

_ROWS = ("data", "centered", "standardized")
_LISTS = ("eigenvalues", "component_sds", "singular_values", "score_sums_of_squares")


def leaves(x: Any) -> list[Any]:
    """The entries of a number, vector or matrix, row by row."""
    return [leaf for part in x for leaf in leaves(part)] if isinstance(x, tuple) else [x]


def has_letters(written: Givens) -> bool:
    return any(isinstance(x, Symbolic) for given in written.values() for x in leaves(given))


def plain(written: Written) -> Any:
    """The values alone, with None for an unknown."""
    if isinstance(written, tuple):
        return tuple(map(plain, written))
    if isinstance(written, Typed):
        return written.value
    return written if isinstance(written, Table) else None


def rounding_error(entry: Any) -> Number:
    """How far a stated decimal may lie from the truth. A whole number is taken as exact."""
    if not isinstance(entry, Typed) or not entry.places:
        return ZERO
    return Number(10) ** -entry.places / 2


@dataclass(frozen=True)
class Stated:
    written: Givens
    options: Options
    setting: Setting
    values: Mapping[Key, Any]
    """Facts known whole, with n and p where the shapes of the givens tell them."""
    partial: Mapping[Key, Any]
    """Vectors and matrices with None for each unknown entry."""
    assumed: Mapping[str, Any] = field(default_factory=dict)
    """What was taken for granted, which the solution must say: a fact for each `assumed/KEY`."""

    def keep_entries(self, fact: Key, derived: Any) -> Any:
        """A derived fact with its stated entries put back, unless they are its own digits."""
        if fact not in self.partial or isinstance(derived, Table):
            return derived
        return _overlay(self.written[fact], derived)

    def restate(self, written: Givens) -> Stated:
        """The same problem from other givens, of the same size."""
        sizes = {k: v for k, v in self.values.items() if k.name in ("n", "p")}
        return _collect(written, self.options, self.setting.size, sizes, self.assumed)


def _overlay(written: Any, derived: Any) -> Any:
    if isinstance(written, tuple):
        return tuple(map(_overlay, written, derived))
    if isinstance(written, Typed) and abs(written.value - derived) > rounding_error(written):
        return written.value
    return derived


def state(problem: Problem) -> Stated:
    assumed: dict[str, Any] = {}
    written = _largest_first(dict(problem.givens), assumed)
    _normalize_directions(written, assumed)
    chosen = problem.options.standardize
    # Only with the variables' own spreads is there a covariance matrix to prefer.
    if chosen is None or not (chosen or {Key("sds"), Key("variances")} & set(written)):
        chosen = _implies_standardizing(written, assumed)
    options = replace(problem.options, standardize=chosen)
    mentioned = 1 + max((k.component or 0 for k in written), default=0)
    p = _variable_count(written) or len(problem.variables)
    p = p or _complete_list(written, options, mentioned, assumed)
    n = _row_count(written, assumed)
    sizes = {Key(name): Number(count) for name, count in (("p", p), ("n", n)) if count}
    return _collect(written, options, p or mentioned, sizes, assumed)


def _collect(
    written: Givens,
    options: Options,
    size: int,
    sizes: Mapping[Key, Number],
    assumed: Mapping[str, Any],
) -> Stated:
    values, partial, gaps = dict[Key, Any](sizes), {}, set()
    for fact, given in written.items():
        value = plain(given)
        unknown = sum(x is None for x in leaves(value))
        if not unknown:
            is_rows = fact.name in _ROWS and not isinstance(value, Table)
            values[fact] = NumberTable(value) if is_rows else value
        elif unknown < len(leaves(value)):
            partial[fact] = value
            gaps.add((fact, unknown))
    keep = options.keep.rule if options.keep else None
    n = int(values.get(Key("n"), size + 1))
    setting = Setting(
        size,
        frozenset(values),
        frozenset(gaps),
        bool(options.standardize),
        options.method,
        keep,
        n - 1 if n <= size else None,
    )
    return Stated(written, options, setting, values, partial, assumed)


def _variable_count(written: Givens) -> int:
    if isinstance(p := written.get(Key("p")), Typed):
        return int(p.value)
    for fact, given in written.items():
        axes = QUANTITIES[fact.name].axes
        if isinstance(given, Table):
            return given.width
        if isinstance(given, tuple) and ("variable" in axes or "power" in axes):
            last = given[0] if isinstance(given[0], tuple) else given
            return len(last) - ("power" in axes)
    return 0


def _row_count(written: Givens, assumed: dict[str, Any]) -> int:
    if isinstance(n := written.get(Key("n")), Typed):
        return int(n.value)
    for name in _ROWS:
        if isinstance(rows := written.get(Key(name)), tuple | Table):
            return len(rows)
    # Scores add to zero, so a column that does so is taken to be all of them.
    column = leaves(written.get(Key("scores", 0)))
    if len(column) > 1 and _adds_to(column, ZERO):
        assumed["all_scores"] = len(column)
        return len(column)
    return 0


def _adds_to(entries: list[Any], target: Number, power: int = 1) -> bool:
    if not all(isinstance(x, Typed) for x in entries):
        return False
    slack = total(
        (abs(x.value) + rounding_error(x)) ** power - abs(x.value) ** power for x in entries
    )
    return abs(total(x.value**power for x in entries) - target) <= slack


def _listed(written: Givens, name: str, count: int) -> list[Any]:
    """A quantity's entries for the first components; empty if any is not even marked unknown."""
    entries = [written.get(Key(name, k)) for k in range(count)]
    return [] if None in entries else entries


def _complete_list(written: Givens, options: Options, count: int, assumed: dict[str, Any]) -> int:
    """p as the length of a list of components, unless the givens suggest that there are more."""
    name = next((n for n in (*_LISTS, "proportions") if _listed(written, n, count)), None)
    if Key("determinant") in written and Key("total_variance") in written and count <= 2:
        assumed["two_variables"] = 2
        return 2
    if name is None or count < 2:
        return 0
    entries, power = _listed(written, name, count), 2 if name == "component_sds" else 1
    stated_total = written.get(Key("total_variance"))
    if any(isinstance(x, Unknown) for x in entries):
        complete = True
    elif (
        shares := _listed(written, "proportions", count)
        or _listed(written, "cumulative", count)[-1:]
    ):
        complete = _adds_to(shares, Number(1))
    elif any(k.name in ("proportions", "cumulative") for k in written):
        complete = False
    elif isinstance(stated_total, Typed):
        complete = name in _LISTS[:2] and _adds_to(entries, stated_total.value, power)
    else:
        is_variance = options.standardize and name in _LISTS[:2]
        complete = not is_variance or _adds_to(entries, Number(count), power)
    if complete:
        assumed["complete_list"] = count
    return count if complete else 0


def _implies_standardizing(written: Givens, assumed: dict[str, Any]) -> bool:
    names = {fact.name for fact in written}
    if names & {"data", "centered", "covariance", "cross_products"}:
        return "standardized" in names
    if names & {"correlation", "standardized"}:
        return True
    # Standard deviations beside loadings and a point have no use but to scale it, as in R's
    # prcomp, unless the eigenvalues show that they are the variances that were analyzed.
    points = {"observation", "centered_observation", "observation_scores"}
    if not ("sds" in names and "eigenvectors" in names and names & points):
        return False
    p = len(leaves(written[Key("sds")]))
    for name, power in (("eigenvalues", 1), ("component_sds", 2)):
        if (listed := _listed(written, name, p)) and not _adds_to(listed, Number(p), power):
            return False
    assumed["standardized"] = True
    return True


def _largest_first(written: dict[Key, Written], assumed: dict[str, Any]) -> dict[Key, Written]:
    """PC1 is the component of largest variance, in whatever order the components were listed."""
    for name in _LISTS:
        entries = _listed(written, name, sum(fact.name == name for fact in written))
        if entries and all(isinstance(x, Typed) for x in entries):
            order = sorted(range(len(entries)), key=lambda k: -entries[k].value)
            if order != sorted(order):
                assumed["reordered"] = [k + 1 for k in order]
            rank = {old: new for new, old in enumerate(order)}
            return {
                Key(f.name, rank[f.component])
                if f.component in rank and f.name != "cumulative"
                else f: x
                for f, x in written.items()
            }
    return written


def _normalize_directions(written: dict[Key, Written], assumed: dict[str, Any]) -> None:
    """An eigenvector such as (1, 1) can only be meant as a direction; decimals stand as stated."""
    for fact, given in written.items():
        entries = leaves(given) if fact.name == "eigenvectors" else [None]
        if all(isinstance(x, Typed) and not x.places for x in entries):
            v = plain(given)
            if any(v) and linear.dot(v, v) != 1:
                written[fact] = tuple(map(Typed, linear.unit(v)))
                assumed.setdefault("directions", {})[fact.component] = v
