"""The verdict on each quantity, in the order of the calculation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from solver.exact import linear
from solver.exact.number import Number
from solver.marking import eigenspaces
from solver.marking.answers import Answer, answers_to, first_misses, times
from solver.marking.explaining import Explanation, Guess, Part, Search
from solver.marking.fitting import Fit, fit, signs_for
from solver.marking.marked import Verdict
from solver.marking.mistakes import MISTAKES
from solver.marking.replay import Held, Reach, Replays, Work
from solver.pca.eigenvectors import SIGNED
from solver.pca.facts import Facts
from solver.pca.givens import leaves
from solver.problem import Givens, Key, Typed

_THOROUGH, _BRIEF = Reach(1500), Reach(60)

_MOST_BELIEFS = 4
_RANK: Sequence[Verdict] = ("correct", "follows", "mistake", "unexplained")


@dataclass
class Finding:
    """What was found out about one quantity."""

    name: str
    read_as: str
    """The fact that it was taken for: `covariance` may mean the correlation matrix."""
    verdict: Verdict
    parts: list[Part]
    fits: list[Fit]
    """For each part, how it came about or, failing that, what came nearest."""
    right: list[Any | None]
    """For each part, the true value in the student's form; None where the shapes differ."""
    explanations: list[Explanation] = field(default_factory=list)
    drift: bool = False
    stuck: str | None = None
    """Why it cannot be worked out from the student's earlier values, if so."""
    is_right: list[bool] = field(default_factory=list)
    signs: list[int] = field(default_factory=list)
    """For each part, −1 where the student's component is the reverse of the solution's."""


class Judge:
    """Goes through the quantities, and keeps what the student has written so far."""

    def __init__(self, facts: Facts, answers: Givens) -> None:
        self.answers, self.truth = answers, eigenspaces.as_chosen(facts, answers)
        entries = (x for written in answers.values() for x in leaves(written))
        places = {x.places for x in entries if isinstance(x, Typed) and x.places}
        self.replays = Replays(facts, answers, sorted(x for x in places if x > 1))
        self.variants = [x for m in MISTAKES.values() for x in m.variants(facts, answers)]
        self.sound = Work()
        """The work that is right."""
        self.work = Work()
        """All the work, right or not."""
        self.beliefs: list[Guess] = [()]
        """The mistakes that the student may still be making, the likeliest first."""
        self.findings: list[Finding] = []

    def judge(self, name: str) -> Finding:
        answers = [self._with_slack(x) for x in answers_to(name, self.answers)]
        readings = [name]
        if name == "covariance" and self.truth.options.standardize:
            readings = [x for x in (name, "correlation") if self.truth.get(x) is not None]
        elif name == "covariance":
            readings = ["matrix"]
        findings = [self._without_mistakes(name, x, answers) for x in readings]
        if all(x.verdict == "unexplained" for x, _ in findings):
            for finding, reached in findings:
                self._explain(finding, reached)
        best = min((x for x, _ in findings), key=_merit)
        if best.read_as == "matrix":
            scaled = any("standardized_unasked" in x.names for x in best.explanations)
            best.read_as = "correlation" if scaled else name
        self._remember(best)
        return best

    def _with_slack(self, answer: Answer) -> Answer:
        """A free direction is known only through the student's digits, so it is a little off."""
        k = answer.fact.component or 0
        if answer.fact.name not in SIGNED or not eigenspaces.is_open(self.truth, k):
            return answer
        group = eigenspaces.equals(self.truth, k)
        written = [x for name in SIGNED for x in answers_to(name, self.answers)]
        unit = max(x.unit for x in written if x.fact.component in group)
        own = (x for x in written if x.fact.name == answer.fact.name)
        size = max(abs(figure.x) for x in own for figure in x.figures)
        return replace(answer, slack=unit * max(size, 1.0) * (1 + group.index(k)))

    def _true(self, answer: Answer, target: Key) -> Fit:
        k = target.component or 0
        value = self.truth.get(target.name, k) if k < self.truth.size else None
        if value is None or not answer.has_shape_of(value):
            return Fit()
        signs = signs_for(target, self.truth, self.sound)
        if target.name in SIGNED and k in self.sound.anchors:
            signs = (
                linear.dot(self.sound.anchors[k], self.truth.vector("eigenvectors", k)).sign(),
            )
        forms = list(zip(answer.forms(value, signs), (*signs, 1, 1)))
        form, sign = min(forms, key=lambda pair: answer.gap(answer.sample(pair[0])))
        return Fit(value=form, sign=sign or 1, gap=answer.gap(answer.sample(form)))

    def _without_mistakes(
        self, name: str, read_as: str, answers: Sequence[Answer]
    ) -> tuple[Finding, set[str]]:
        finding = Finding(name, read_as, "correct", [], [], [])
        sound, work = self.sound, replace(self.work, variants=self.beliefs[0])
        before = work
        reached = set[str]()
        for answer in answers:
            target = Key(read_as, answer.fact.component)
            true = self._true(answer, target)
            reach = _THOROUGH if finding.verdict != "unexplained" else _BRIEF
            verdict, found, tried = self._part(answer, target, true, sound, work, reach)
            finding.verdict = max(finding.verdict, verdict, key=_RANK.index)
            finding.drift |= verdict == "correct" and found is not true
            finding.is_right.append(verdict == "correct")
            expected, values = found.value, _likeliest([true, *tried])
            if verdict == "unexplained":
                expected = found.value = min(
                    values, key=lambda x: len(first_misses(answer, x)), default=None
                )
                reached = reached or set[str]().union(*(x.reached for x in tried))
                plainest = tried[-1].first if tried else None
                finding.stuck = finding.stuck or (plainest and plainest.stuck)
            elif verdict == "follows" and not all(finding.is_right[:-1]):
                # It may follow only from another component of this answer, and then it is wrong.
                expected = fit(self.replays, answer, target, before, _BRIEF).value
            plain = None if verdict == "unexplained" else found
            finding.parts.append(Part(answer, target, work, expected, plain, values))
            finding.fits.append(found)
            finding.right.append(true.value)
            finding.signs.append(true.sign)
            work = self._holding(work, answer, target, found, plain is not None)
            if verdict == "correct":
                sound = self._holding(sound, answer, target, found, True)
        finding.drift &= finding.verdict == "correct"
        return finding, reached

    def _part(
        self, answer: Answer, target: Key, true: Fit, sound: Work, work: Work, reach: Reach
    ) -> tuple[Verdict, Fit, list[Fit]]:
        """The verdict on one component, how it came about, and the searches that failed."""
        if true.value is not None and answer.matches(true.value):
            return "correct", true, []
        starts = [sound]
        if work.held.keys() != sound.held.keys() or work.variants:
            starts += [replace(work, variants=belief) for belief in self.beliefs]
        tried: list[Fit] = []
        # What follows from an error is rarely also right, so neither is pursued far at first.
        for far in dict.fromkeys((_BRIEF, reach) if starts[1:] else (reach,)):
            tried = []
            for start in starts:
                found = fit(self.replays, answer, target, start, far)
                if found.run:
                    return "correct" if start is sound else "follows", found, []
                tried.append(found)
        return "unexplained", Fit(sign=true.sign), [tried[0], *tried[:0:-1]]

    def _explain(self, finding: Finding, reached: set[str]) -> None:

        search = Search(self.replays, self.variants, finding.parts)
        finding.explanations = search.explanations(reached)
        if finding.explanations:
            finding.verdict, finding.fits = "mistake", list(finding.explanations[0].fits)

    def _holding(self, work: Work, answer: Answer, target: Key, found: Fit, fits: bool) -> Work:
        """The work with one more written value."""
        if found.value is None:
            return work
        written = self.replays.shared(answer.over(found.value), False)
        unrounded = found.value if fits and found.gap > answer.noise else None
        if unrounded is not None:
            unrounded = self.replays.shared(unrounded, True)
        source = found.run or self.truth
        anchors, k = work.anchors, target.component or 0
        if target.name in SIGNED and k not in anchors and (v := source.get("eigenvectors", k)):
            v = written if target.name == "eigenvectors" else times(v, Number(found.sign))
            anchors = {**anchors, k: v}
        held = {**work.held, target: Held(written, unrounded, answer, source.size)}
        return replace(work, held=held, anchors=anchors)

    def _remember(self, finding: Finding) -> None:
        self.findings.append(finding)
        for part, found, is_right in zip(finding.parts, finding.fits, finding.is_right):
            target = Key(finding.read_as, part.target.component)
            fits = finding.verdict == "mistake" or part.plain is not None
            self.work = self._holding(self.work, part.answer, target, found, fits)
            if is_right and part.plain:
                self.sound = self._holding(self.sound, part.answer, target, part.plain, True)
        if finding.explanations:
            lasting = [_lasting(x.variants, finding.name) for x in finding.explanations]
            grown = [(*old, *new) for old in self.beliefs for new in lasting]
            self.beliefs = list(dict.fromkeys([*grown[: _MOST_BELIEFS - 1], ()]))


def _lasting(variants: Guess, name: str) -> Guess:
    """A mistake in a vector that is written down lives on in that vector alone."""
    return tuple(x for x in variants if set(x.changes) != {name})


def _merit(finding: Finding) -> tuple[int, int, float]:
    size = min((len(x.names) for x in finding.explanations), default=0)
    true = finding.right[0]
    answer = finding.parts[0].answer
    return (
        _RANK.index(finding.verdict),
        size,
        0.0 if true is None else answer.gap(answer.sample(true)),
    )


def _likeliest(fits: Sequence[Fit]) -> list[Any]:
    """The first few values of each search, from the last search back, and the true value."""
    values = [value for x in reversed(fits) for value in list(x.samples.values())[:12]]
    true = [x.value for x in fits[:1] if x.value is not None]
    return true + values if len(fits) < 3 else values + true
