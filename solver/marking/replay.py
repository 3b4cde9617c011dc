"""Running the solver's rules as a student might have: on written values, rounding on the way.

Wherever the student's way is unknown (which row was solved, how many places were kept) a run makes
a choice. `Replays.runs` goes through the combinations, those with the fewest unusual choices first.
Most runs share most of their steps, so every step is remembered by the inputs that it read.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from itertools import takewhile
from typing import Any, TypeAlias, TypeVar

from solver.exact import linear
from solver.exact.linear import Vector
from solver.exact.number import ZERO, Number
from solver.exact.roots import ComplexRoots
from solver.marking import habits, routes
from solver.marking.answers import Answer, times
from solver.marking.eigenspaces import chosen_vector
from solver.marking.mistakes import MISTAKES
from solver.marking.variants import Variant, changed
from solver.pca.facts import Facts
from solver.pca.rule import Compute, Stuck
from solver.pca.written import leaves
from solver.problem import Givens, Key

T = TypeVar("T")
Picks: TypeAlias = dict[Hashable, int]
"""For each choice that is not the usual one, the index of its option."""
_UNKNOWN = Stuck()
_COSTLY = {"spectrum": 3, "axes": 3, "polynomial": 2, "determinant": 2}
"""The power of the number of variables that a step's work grows by. For the others it is 1."""


@dataclass(frozen=True)
class Held:
    """A value that the student wrote, and may have gone on with."""

    written: Any
    unrounded: Any | None
    """What it stands for, which a calculator may have kept; None if that is not known."""
    answer: Answer
    size: int
    """The number of components in the problem that it belongs to."""


@dataclass(frozen=True)
class Work:
    """What a run starts from."""

    held: Mapping[Key, Held] = field(default_factory=dict)
    anchors: Mapping[int, Vector] = field(default_factory=dict)
    """For each component whose sign the student has shown, a vector that points that way."""
    variants: tuple[Variant, ...] = ()
    """The mistakes that are made."""


@dataclass(frozen=True)
class Reach:
    """Which of a student's freedoms are tried."""

    runs: int
    rounding: bool = True
    depth: int = 2
    """Runs with more unusual choices than this are only made if the answer is within reach."""


class _Node:
    """A step's memory: the input that it reads next and where each value leads, or its result."""

    __slots__ = ("branches", "reads", "result")

    def __init__(self) -> None:
        self.reads: Key | None = None
        self.branches: dict[int, _Node] = {}
        self.result: Any = _Node


class Replays:
    """All the runs for one student, and what they remember."""

    def __init__(self, facts: Facts, answers: Givens, places: Sequence[int]) -> None:
        self.facts, self.answers = facts, answers
        self.written = {fact.name for fact in answers}
        self.fewest_places = min(places, default=habits.PLACES[0])
        cuts = sorted({x for x in places if x in habits.PLACES})[:2]
        self.habits = [None, *((x, False) for x in habits.PLACES), *((x, True) for x in cuts)]
        """The places to which unwritten steps may be taken, and whether by cutting."""
        self.effort = 0
        """The work done so far, in a unit that is the same on every machine."""
        self.steps: dict[Hashable, _Node] = {}
        self._known: dict[Hashable, Any] = {}
        self._routes: dict[tuple[Facts, Key], list[Compute]] = {}

    def runs(self, work: Work, target: Key, reach: Reach, like: Run | None = None) -> Iterator[Run]:
        """`like` is a run with fewer mistakes and no choices, to take the unchanged steps from."""
        waiting: deque[tuple[Picks, Run | None, frozenset[Hashable]]] = deque(
            [({}, None, frozenset())]
        )
        for _ in range(reach.runs):
            if not waiting:
                return
            picks, parent, settled = waiting.popleft()
            run = Run(self, work, target, reach.rounding, picks, like)
            yield run
            if len(waiting) + 1 >= reach.runs or (parent and run.repeats(parent)):
                continue
            # Only later choices are varied, so that each combination comes once.
            names = [name for name in run.asked if name not in settled]
            for i, name in reversed([*enumerate(names)]):
                fixed = settled.union(names[: i + 1])
                for j in range(1, run.asked[name]):
                    # Nothing is likelier than unwritten steps rounded like the written ones.
                    is_usual = name == "places" and self.habits[j] == (self.fewest_places, False)
                    (waiting.appendleft if is_usual else waiting.append)(
                        (picks | {name: j}, run, fixed)
                    )

    def routes(self, base: Facts, fact: Key) -> list[Compute]:
        if (base, fact) not in self._routes:
            found: list[Compute] = []
            if fact in base.plan:
                base.get(fact.name, fact.component or 0)
                rule = base.sources[fact].rule if fact in base.sources else base.plan[fact][0]
                found += routes.routes(fact, base, rule.compute, self.written)
                if fact.name == "axes" and base.size <= routes.LARGEST_BY_HAND:
                    found.append(partial(chosen_vector, self.answers))
            self._routes[base, fact] = found
        return self._routes[base, fact]

    def once(self, purpose: Hashable, value: Any, make: Callable[[Any], T]) -> T:
        """`make(value)`, remembered. The value is kept too, so that its id is never reused."""
        index = purpose, id(value)
        if index not in self._known:
            self._known[index] = make(value), value
        result: T = self._known[index][0]
        return result

    def shared(self, value: Any, settle: bool) -> Any:
        """One object for equal values, so that later steps know them again by its id."""
        if habits.is_lazy(value):
            return value
        value = habits.each(_calculated, value) if settle else value
        # A count must not be taken for a number that only comes within 38 digits of it.
        shape = (
            (len(value), isinstance(value[0], tuple))
            if isinstance(value, tuple)
            else value.is_integer
        )
        try:
            return self._known.setdefault((shape, *map(float, leaves(value))), value)
        except OverflowError:
            return value


def _calculated(x: Number) -> Number:
    """As a calculator with some 38 digits holds it. Surds would make each later step slow."""
    if x.top is not None:
        return x
    ball = x.ball()
    if ball.contains(0):
        return ZERO
    mantissa, exponent = map(int, ball.mid().man_exp())
    return Number(mantissa << max(exponent, 0), 1 << max(-exponent, 0))


class Run(Facts):
    """One way in which the student may have reached the target."""

    def __init__(
        self,
        replays: Replays,
        work: Work,
        target: Key,
        rounding: bool,
        picks: Picks,
        like: Run | None,
    ) -> None:
        self.base = next((x.base for x in work.variants if x.base), replays.facts)
        vars(self).update(vars(self.base), values={}, sources={}, _reading=[], _blocked={})
        self.replays, self.work, self.target = replays, work, target
        self.rounding, self.picks = rounding, picks
        self.asked: dict[Hashable, int] = {}
        """Each choice that came up, with its number of options."""
        self.cut = False
        """Whether digits were cut on the way, so that the answer has to be cut as well."""
        self._traces: list[dict[Key, int]] = []
        self._begun: set[Key] = set()
        if like and like.base is self.base:
            changes = {
                name for x in work.variants if x not in like.work.variants for name in x.changes
            }
            self.values = dict(takewhile(lambda x: x[0].name not in changes, like.values.items()))
        self.result: Any | None = None
        self.stuck: str | None = None
        try:
            self.result = self[target]
        except Stuck as stuck:
            self.stuck = stuck.reason

    def repeats(self, parent: Run) -> bool:
        """Whether its last choice changed nothing, so that to go on would repeat other runs."""
        same = self.result is parent.result and self.result is not None and self.cut == parent.cut
        # A route may also have brought a new choice in, or an old one forward into its inputs.
        return same and [*self.asked] == [name for name in parent.asked if name in self.asked]

    def _choose(self, name: Hashable, options: Sequence[T]) -> T:
        if len(options) > 1:
            self.asked[name] = len(options)
            return options[min(self.picks.get(name, 0), len(options) - 1)]
        return options[0]

    def __getitem__(self, fact: Key) -> Any:
        value = self._read(fact)
        if self._traces:
            self._traces[-1].setdefault(fact, self._mark(value))
        if isinstance(value, Stuck):
            raise Stuck(value.reason)
        return value

    @staticmethod
    def _mark(value: Any) -> int:
        return hash(value.reason) if isinstance(value, Stuck) else id(value)

    def _read(self, fact: Key) -> Any:
        value = self.values.get(fact, _UNKNOWN)
        # A step that comes round to itself is stuck. Values are kept in the order of completion.
        if value is _UNKNOWN and fact not in self._begun:
            self._begun.add(fact)
            value = self.values[fact] = self._find(fact)
        return value

    def _find(self, fact: Key) -> Any:
        held = self.work.held.get(fact)
        if not held or held.size != self.size or fact == self.target:
            value = self._derived(fact)
            if not self.rounding or fact == self.target or fact in self.stated.values:
                return value
            return value if isinstance(value, Stuck) else self._rounded(fact, value)
        if held.unrounded is None:
            return held.written
        if not self._choose("unrounded", (False, True)):
            return self._choose(("carry", fact.name), (held.written, held.unrounded))
        # A calculator that kept everything: whatever has the written digits will do.
        self.rounding = False
        value = self._derived(fact)
        if isinstance(value, Stuck) or not self.replays.once(
            held.answer, value, held.answer.matches
        ):
            return held.unrounded
        return value

    def _derived(self, fact: Key) -> Any:
        if fact in self.stated.values:
            return self.stated.values[fact]
        if not (ways := self.replays.routes(self.base, fact)):
            return _UNKNOWN
        value = self._step(fact, self._way(fact, ways))
        # A choice of route comes after the choices in the steps that it reads.
        for name in (fact, "normalizing") if fact.name == "eigenvectors" else (fact,):
            if name in self.asked:
                self.asked[name] = self.asked.pop(name)
        if isinstance(value, Stuck):
            return value
        if fact.name == "eigenvectors" and (anchor := self.work.anchors.get(fact.component or 0)):
            value = self.replays.once(id(anchor), value, partial(self._turned, anchor))
        return value

    def _turned(self, anchor: Vector, v: Vector) -> Any:
        self.replays.once("kept", anchor, len)
        against = len(v) == len(anchor) and linear.dot(v, anchor) < 0
        return self.replays.shared(times(v, Number(-1)), False) if against else v

    def _way(self, fact: Key, ways: Sequence[Compute]) -> Compute:
        way = self._choose(fact, ways)
        by_hand = self.rounding and self.size <= routes.LARGEST_BY_HAND and self.can("matrix")
        if fact.name != "eigenvectors" or not by_hand:
            return way
        # The solution's own rounding is only tried at the places that the student works to.
        places = max(self.replays.fewest_places, habits.PLACES[0])
        pivots = (None, *range(self.size))
        rounded = [routes.normalizing(j, places, both) for both in (True, False) for j in pivots]
        return self._choose("normalizing", [way, *rounded])

    def _step(self, fact: Key, way: Compute) -> Any:
        variants = [
            x for x in self.work.variants if fact.name in x.changes and self._is_made(x, fact)
        ]
        index = self.base, fact, way, *variants
        if (node := self.replays.steps.get(index)) is None:
            node = self.replays.steps[index] = _Node()
        root = node
        while node and node.reads:
            node = node.branches.get(self._mark(self._read(node.reads)))
        if node and node.result is not _Node:
            return node.result
        compute = reduce(changed, (x.changes[fact.name] for x in variants), way)
        result, trace = self._compute(fact, compute)
        for read, mark in trace.items():
            root.reads = read
            root = root.branches.setdefault(mark, _Node())
        root.result = result
        return result

    def _is_made(self, variant: Variant, fact: Key) -> bool:
        # Most variants are made for one number of variables, which transposed data do not have.
        if self.size != self.replays.facts.size and not variant.base and fact.name != "divisor":
            return False
        local = MISTAKES[variant.name].per_component
        return not local or (fact.component or 0) == (self.target.component or 0)

    def _compute(self, fact: Key, compute: Compute) -> tuple[Any, dict[Key, int]]:
        self.replays.effort += self.size ** _COSTLY.get(fact.name, 1)
        self._traces.append({})
        try:
            value = self.stated.keep_entries(fact, compute(self, fact.component or 0))
            settle = self.size <= routes.LARGEST_BY_HAND or fact.name == "eigenvectors"
            result = self.replays.shared(value, settle)
        except Stuck as stuck:
            result = Stuck(stuck.reason)
        except ComplexRoots:
            result = Stuck("complex_roots")
        return result, self._traces.pop()

    def _rounded(self, fact: Key, value: Any) -> Any:
        once = self.replays.once
        if fact.name == "spectrum" and self.size == 2:
            return self._with_rounded_root(value)
        if fact.name not in habits.STAGE_OF or once("short", value, habits.is_short):
            return value
        if not (habit := self._choose("places", self.replays.habits)):
            return value
        places, cut = habit
        if self._choose("start", range(len(habits.STAGES))) > habits.STAGE_OF[fact.name]:
            return value
        usual = habits.OPTIONAL.get(fact.name)
        if usual is not None and not self._choose(("rounds", fact.name), (usual, not usual)):
            return value
        breaks = once(("ties", places), value, partial(habits.tie_breaks, places))
        down = None if cut else self._choose(("ties", fact), breaks)
        self.cut |= cut
        shorten = partial(habits.shortened, places, down)
        return once(
            (places, down), value, lambda x: self.replays.shared(habits.each(shorten, x), False)
        )

    def _with_rounded_root(self, spectrum: Vector) -> Any:
        """Only where the halves of a rounded root show in the answer: 4.305, but never 4.31."""
        fewer = [x for x in habits.PLACES if x < self.replays.fewest_places][-2:]
        if self.target.name != "eigenvalues" or not (places := self._choose("root", [0, *fewer])):
            return spectrum
        rounded = partial(routes.with_rounded_root, places=places)
        return self.replays.once(("root", places), spectrum, rounded)
