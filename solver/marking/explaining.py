"""The smallest sets of known mistakes that give a wrong answer, and are no accident."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import prod
from typing import Any, TypeAlias

from solver.marking.answers import Answer, Figure, at, first_misses
from solver.marking.fitting import Fit, fit
from solver.marking.mistakes import MISTAKES, Variant
from solver.marking.replay import Reach, Replays, Work
from solver.marking.routes import LARGEST_BY_HAND
from solver.problem import Key

Guess: TypeAlias = tuple[Variant, ...]

_CHANCE = {1: 0.04, 2: 0.01}
"""For one mistake and for two: the most often that a slip of this size would fit by accident."""
_EXACT_HIT = 10
"""How much more it says that a mistake gives a number exactly than that it rounds to it."""
_ROUTES, _PLAIN, _DRIFT = Reach(16, False), Reach(1, False), Reach(250)
_SHOWS_IN = {
    "spectrum": "eigenvalues",
    "axes": "eigenvectors",
    "analyzed": "scores",
    "divisor": "matrix",
}
_MOST_EFFORT = 60_000
"""The most work that goes into guessing at one answer. Only many variables come near it."""
_MOST_REFINED = 8
_NEAR = 0.3
"""Rounding is tried on a mistake that leaves at most this much of the error."""


@dataclass(frozen=True, eq=False)
class Part:
    """One component of a wrong item, or all of an item that has none."""

    answer: Answer
    target: Key
    work: Work
    """The student's work before it."""
    expected: Any | None
    """The nearest value without a new mistake; None if no value has the answer's shape."""
    plain: Fit | None
    """How it follows from that work, if it does."""
    tried: Sequence[Any] = ()
    """The likeliest values that the work gives."""

    @property
    def misses(self) -> list[Figure]:
        if self.expected is None:
            return list(self.answer.figures)
        return first_misses(self.answer, self.expected)


@dataclass(frozen=True)
class Explanation:
    variants: Guess
    fits: tuple[Fit, ...]
    """One for each part."""

    @property
    def names(self) -> tuple[str, ...]:
        made = {x.name for x in self.variants}
        return tuple(name for name in MISTAKES if name in made)


class Search:
    def __init__(
        self, replays: Replays, variants: Sequence[Variant], parts: Sequence[Part]
    ) -> None:
        self.replays, self.variants, self.parts = replays, variants, parts
        self.limit = replays.effort + _MOST_EFFORT
        self.lead = next(part for part in parts if part.plain is None)
        """Guesses are screened on the first part that is wrong."""
        self.screened: dict[Guess, Fit] = {}
        self.unchanged = self._fit(self.lead, (), _ROUTES).samples.keys()

    def explanations(self, reached: set[str]) -> list[Explanation]:
        believed = {x.name for x in self.lead.work.variants}
        self.variants = [x for x in self.variants if x.name not in believed]
        possible = [x for x in self.variants if _can_act(x, reached)]
        singles = self._best([(x,) for x in possible if not x.is_rare], _ROUTES, 1)
        if singles or self._evidence(self.parts) * _CHANCE[2] < 1:
            return singles
        rare = self._best([(x,) for x in possible if x.is_rare], _PLAIN, 2)
        return rare or self._best(self._pairs(), _PLAIN, 2)

    def _fit(self, part: Part, guess: Guess, reach: Reach) -> Fit:

        work = replace(part.work, variants=(*part.work.variants, *guess))
        return fit(self.replays, part.answer, part.target, work, reach)

    def _pairs(self) -> Iterator[Guess]:
        singles = {guess[0]: found for guess, found in self.screened.items()}
        active = {x for x, found in singles.items() if self._matters(found) or not found.samples}
        usable = [x for x in self.variants if not x.is_rare]
        pairs = [
            (x, y)
            for x, y in combinations(usable, 2)
            if x.name != y.name
            and any(a in active and _can_act(b, singles[a].reached) for a, b in ((x, y), (y, x)))
        ]
        usual = [x for x in pairs if all(MISTAKES[v.name].is_convention for v in x)]
        yield from usual
        if self.replays.facts.size <= LARGEST_BY_HAND + 1:
            yield from (x for x in pairs if not all(MISTAKES[v.name].is_convention for v in x))

    def _best(self, guesses: Iterable[Guess], reach: Reach, order: int) -> list[Explanation]:
        fits = {}
        for guess in guesses:
            if self.replays.effort > self.limit:
                break
            fits[guess] = self.screened[guess] = self._fit(self.lead, guess, reach)
        near = sorted((x for x in fits if self._is_near(fits[x])), key=lambda x: fits[x].gap)
        hits = [x for x in fits if fits[x].run]
        if self._evidence(self.parts) * _CHANCE[order] < 1:
            near = []
        found: dict[Guess, Explanation] = {}
        for guess in [*hits, *[x for x in near if x not in hits][:_MOST_REFINED]]:
            whole = self._whole(guess, fits[guess])
            if whole and self._chance(whole, order) <= _CHANCE[order]:
                found[guess] = whole
        ranked = [found[x] for x in fits if x in found]
        return sorted(ranked, key=self._remoteness)

    def _remoteness(self, found: Explanation) -> tuple[bool, bool]:
        """A mistake in the step itself comes before one in a step that was not written."""
        made_in = {_SHOWS_IN.get(name, name) for x in found.variants for name in x.changes}
        return any(x.is_fitted for x in found.variants), self.lead.target.name not in made_in

    def _matters(self, found: Fit) -> bool:
        return not found.samples.keys() <= self.unchanged

    def _is_near(self, found: Fit) -> bool:
        answer, expected = self.lead.answer, self.lead.expected
        error = answer.gap(answer.sample(expected)) if expected is not None else found.gap / _NEAR
        return self._matters(found) and found.gap <= _NEAR * error + answer.unit

    def _whole(self, guess: Guess, screened: Fit) -> Explanation | None:
        """The guess, if it gives every part. A mistake in one component need not recur."""
        fits = []
        for part in sorted(self.parts, key=lambda part: part is not self.lead):
            if part is self.lead:
                found = screened if screened.run else self._fit(part, guess, _DRIFT)
            else:
                found = self._other(part, guess)
            if not found.run and found is not part.plain:
                return None
            fits.append((part, found))
        by_part = {id(part): found for part, found in fits}
        return Explanation(guess, tuple(by_part[id(part)] for part in self.parts))

    def _other(self, part: Part, guess: Guess) -> Fit:
        local = [x for x in guess if MISTAKES[x.name].per_component]
        if part.plain and len(local) == len(guess):
            return part.plain
        options = [
            [x, *(y for y in self.variants if y.name == x.name and y is not x), None]
            if x in local
            else [x]
            for x in guess
        ]
        guesses = [tuple(x for x in choice if x) for choice in product(*options)]
        tried = []
        for other in guesses:
            tried.append((other, self._fit(part, other, _ROUTES)))
            if tried[-1][1].run:
                return tried[-1][1]
        return self._fit(part, min(tried, key=lambda pair: pair[1].gap)[0], _DRIFT)

    def _evidence(self, parts: Iterable[Part], fitted: bool = False) -> float:
        """How many different answers are about as wrong as this one."""
        counts = [sorted(_cells(part)) for part in parts]
        return prod(min(x, 1e9) for part in counts for x in (part[:-1] if fitted else part)[-4:])

    def _chance(self, found: Explanation, order: int) -> float:
        """How often a slip as large as this error would fit one of the guesses tried."""
        fitted = any(x.is_fitted for x in found.variants)
        lead = found.fits[self.parts.index(self.lead)]
        tried = {x for fit in (*self.screened.values(), lead) for x in fit.samples}
        evidence = self._evidence(self.parts, fitted)
        answer = self.lead.answer
        if order == 1 and lead.gap <= answer.noise and not fitted:
            evidence *= _EXACT_HIT

        return max(sum(map(self._is_rival, tried)), 1) / evidence

    def _is_rival(self, sample: Sequence[float]) -> bool:
        """Whether a slip in the same entries, of up to twice the size, could have given this."""
        answer, expected = self.lead.answer, self.lead.expected
        if expected is None:
            return True
        return all(
            abs(x - right) <= 2 * abs(figure.x - right) + figure.unit
            for x, right, figure in zip(sample, answer.sample(expected), answer.figures)
        )


def _can_act(variant: Variant, reached: set[str]) -> bool:
    return variant.base is not None or not reached.isdisjoint(variant.changes)


def _cells(part: Part) -> Iterator[float]:
    """For each wrong entry, how many values lie within twice its error of the right one."""
    wrong = {tuple(sorted(x.place)) if _is_square(part) else x.place: x for x in part.misses}
    for figure in wrong.values():
        right = 0.0 if part.expected is None else float(at(part.expected, figure.place))
        # A whole number's neighbors are whole, but a fraction or surd has many.
        unit = figure.unit or (1.0 if figure.x.is_integer() else abs(figure.x) / 100)
        yield max(4 * abs(figure.x - right) / unit, 2.0)


def _is_square(part: Part) -> bool:
    """Whether an entry's mirror image is the same number, and so no more evidence."""
    return part.answer.fact.name in ("cross_products", "covariance", "correlation")
