"""Whether some way of working, with or without mistakes, gives what the student wrote."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any

from solver.marking.answers import Answer
from solver.marking.replay import Reach, Replays, Run, Work
from solver.pca.eigenvectors import SIGNED
from solver.pca.facts import Facts
from solver.pca.rule import key
from solver.problem import Key

_MOST_EFFORT = 20_000
_SPREADS = 8
"""Once the runs with two unusual choices are in, an answer this many spreads away is given up."""


@dataclass
class Fit:
    """What a search through runs found."""

    run: Run | None = None
    """The run that gives the answer, if any does."""
    value: Any = None
    """The nearest result, in the form that the student wrote."""
    sign: int = 1
    gap: float = inf
    nearest: Run | None = None
    first: Run | None = None
    """The plainest run."""
    samples: dict[tuple[float, ...], Any] = field(default_factory=dict)
    """The distinct results, by their first entries."""
    reached: set[str] = field(default_factory=set)
    """The facts that the runs worked out, which are all that a mistake could change."""


def signs_for(fact: Key, f: Facts, work: Work) -> Sequence[int]:
    """A component may be reversed until the problem or the student has shown its sign."""
    k = fact.component or 0
    if fact.name not in SIGNED or k in work.anchors:
        return (1,)
    return (1,) if any(key(name, k) in f.stated.written for name in SIGNED) else (1, -1)


def fit(replays: Replays, answer: Answer, target: Key, work: Work, reach: Reach) -> Fit:
    """The runs stop at the first that matches, or when they have taken too much work."""
    found, signs = Fit(), signs_for(target, replays.facts, work)
    seen: set[tuple[int, bool]] = set()
    depth, limit = 0, replays.effort + _MOST_EFFORT
    for run in replays.runs(work, target, reach):
        found.first = found.first or run
        if len(run.picks) > max(depth, 2) and _is_hopeless(answer, found):
            break
        depth = len(run.picks)
        if depth < 2:
            found.reached.update(x.name for x in run.values if x not in work.held)
        if run.result is not None and (id(run.result), run.cut) not in seen:
            seen.add((id(run.result), run.cut))
            if _compare(replays, answer, run, signs, found):
                break
        if replays.effort > limit:
            break
    return found


def _forms(answer: Answer, signs: Sequence[int], result: Any) -> Iterator[tuple[Any, ...]]:
    if answer.has_shape_of(result):
        for i, form in enumerate(answer.forms(result, signs)):
            yield form, signs[min(i, len(signs) - 1)], answer.sample(form)


def _compare(replays: Replays, answer: Answer, run: Run, signs: Sequence[int], found: Fit) -> bool:
    forms = replays.once((answer, signs), run.result, lambda x: list(_forms(answer, signs, x)))
    if not forms:
        return False
    form, sign, sample = min(forms, key=lambda x: answer.gap(x[2]))
    gap = answer.gap(sample)
    found.samples.setdefault(sample, form)
    matches = gap <= answer.unit + answer.slack + answer.noise and answer.matches(form, run.cut)
    if matches or gap < found.gap:
        found.nearest, found.value, found.sign, found.gap = run, form, sign, gap
    found.run = run if matches else None
    return matches


def _is_hopeless(answer: Answer, found: Fit) -> bool:
    spread = max((max(x) - min(x) for x in zip(*found.samples)), default=0.0)
    return found.gap > _SPREADS * (spread + answer.unit)
