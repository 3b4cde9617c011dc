"""A solved problem: which facts are wanted, and the document that derives them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from solver.errors import InputError
from solver.exact import linear
from solver.exact.lazy import lazy
from solver.exact.table import Table, side_by_side
from solver.pca import question
from solver.pca.board import Board
from solver.pca.checks import check_step
from solver.pca.facts import Facts
from solver.pca.givens import state
from solver.pca.interpretation import interpretation
from solver.pca.methods.choice import require_applicable, wanted_by_default
from solver.pca.outline import numbered, working
from solver.pca.results import Lazy, result
from solver.pca.rule import Stuck, key
from solver.pca.rulebook import RULES
from solver.pca.telling import answer, quantity
from solver.pca.validity import require_solvable, too_few_givens
from solver.pca.written import has_letters
from solver.problem import QUANTITIES, Ask, Key, Problem
from solver.working.document import Document, Sheet, Step, phrase

_ROOTS = {"data", "centered", "standardized", "cross_products", "covariance", "correlation"}
_EXTRAS = {"n", "p", "observation", "centered_observation", "direction", "components_kept"}
_IMPOSSIBLE = {
    "too_long": ("The stated loadings are too large for a vector of length 1.", "eigenvectors"),
    "open_entries": (
        "The givens do not determine the entries marked ? in the matrix. For each, also give one "
        "of: total_variance, determinant, an eigenvalue or eigenvector, a variance or correlation, "
        "or direction and direction_variance.",
        "covariance",
    ),
    "no_completion": (
        "No real values of the entries marked ? in the matrix fit the other givens and signs.",
        "covariance",
    ),
    "no_real_pair": (
        "No two real eigenvalues fit the others, the total variance and the determinant.",
        "determinant",
    ),
    "over_total": (
        "The stated entries already exceed their total, so no value fits the one marked ?.",
        "total_variance",
    ),
    "complex_roots": (
        "The polynomial has complex roots, so no covariance matrix has it.",
        "polynomial",
    ),
}


def facts_of(problem: Problem) -> Facts:
    if has_letters(problem.givens):
        raise InputError("A matrix in letters can be solved, but this needs numbers.", "covariance")
    facts = Facts(state(problem), RULES)
    if facts.setting.gaps:
        # Blanks are filled before anything that waits on the matrix can be taken to be stuck.
        facts.get("matrix")
    require_solvable(problem, facts)
    require_applicable(facts)
    return facts


class Solved:
    """The values are found at once. The working is only written when something reads it."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.facts = problem, facts_of(problem)
        self.undefined: dict[str, str] = {}
        """Quantities that this problem does not have, each with the reason."""
        asks = self.facts.options.ask
        wanted = {ask: self._find(ask, bool(asks)) for ask in asks or self._everything()}
        self.found = {ask: ks for ask, ks in wanted.items() if ks}
        """What is answered, with the components that it was found for."""
        if not self.found and not self.undefined:
            raise too_few_givens(self.facts, "anything more", [Key("proportions", 0)])

    @lazy
    def is_plain(self) -> bool:
        """Whether all follows from one table or matrix, so that the checks must come out."""
        names = {fact.name for fact in self.problem.givens} - _EXTRAS
        if "standardized" in names or not self.facts.can("eigenvalues"):
            return False
        if (
            names == {"centered"}
            and not self.facts.setting.gaps
            and any(self.facts.table("centered").sums)
        ):
            return False
        return len(names) == 1 and names <= _ROOTS and not self.facts.setting.gaps

    def _everything(self) -> list[Ask]:
        f, options = self.facts, self.facts.options
        names = {"eigenvalues", "eigenvectors", "scores", "proportions"}
        names |= {"observation_scores", "direction_variance"}
        names |= {fact.name for fact, _ in f.setting.gaps}
        names.add("correlation" if options.standardize else "covariance")
        if f.size > 2:
            names.add("cumulative")
        if f.size > 2 or options.standardize or options.detail == "full":
            names |= {"component_correlations"} if options.detail != "brief" else set()
        if options.keep or f.setting.mentions("components_kept", "observation_scores"):
            names |= {"components_kept", "reconstruction", "reconstruction_error"}
            kept = f.get("components_kept")
            if kept == f.size and not f.setting.mentions("observation_scores"):
                names -= {"reconstruction", "reconstruction_error"}
        names = wanted_by_default(f.setting, names)
        return [Ask(name) for name in QUANTITIES if name in names]

    def _find(self, ask: Ask, is_required: bool) -> list[int]:
        axes, f = QUANTITIES[ask.name].axes, self.facts
        k = dict(zip(axes, ask.at)).get("component")
        ks = [k] if k is not None else range(f.size if "component" in axes else 1)
        found = [k for k in ks if self._attempt(key(ask.name, k), self.undefined)]
        if is_required and ask.name == "angle" and f.size != 2:
            self.undefined["angle"] = "not_two_variables"
        if is_required and not found and ask.name not in self.undefined:
            what = ask.name if k is None else f"{ask.name}[PC{k + 1}]"
            raise too_few_givens(f, what, [key(ask.name, k) for k in ks])
        return found

    def _attempt(self, fact: Key, undefined: dict[str, str]) -> bool:
        try:
            self.facts[fact]
        except Stuck as stuck:
            if stuck.reason in _IMPOSSIBLE:
                raise InputError(*_IMPOSSIBLE[stuck.reason]) from None
            if stuck.reason != "unknown":
                undefined.setdefault(fact.name, stuck.reason)
            return False
        return True

    @property
    def names(self) -> list[str]:
        return [name for name in QUANTITIES if self.facts.can(name)]

    def in_sympy(self, name: str) -> Any | None:
        from solver.exact.to_sympy import to_sympy

        return to_sympy(result(self.facts, name))

    @lazy
    def board(self) -> Board:
        targets = [key(ask.name, k) for ask, ks in self.found.items() for k in ks]
        return Board(self.problem, self.facts, self.facts.ancestors(targets))

    @lazy
    def notes(self) -> list[Step]:
        b = self.board
        return [*self.warnings, *self.problem.notes, *question.assumptions(b)]

    @lazy
    def warnings(self) -> list[Step]:
        return question.warnings(self.board)

    def givens(self) -> Step:
        """The problem's givens alone: no answer, and nothing derived."""
        return replace(question.givens_step(self.board), symbols=self.board.letters)

    def steps(self) -> list[Step]:
        """The numbered steps. They need `board.letters` as their symbols."""
        b, steps = self.board, working(self.board)
        if self.is_plain and not b.options.ask and b.p > 1:
            steps.append(numbered("reading", parts=[interpretation(b)], gives=[]))
            steps.append(numbered("check", parts=[check_step(b)], gives=[]))
        return steps

    def answer(self) -> Step:
        b = self.board
        found = self.found
        if not b.options.ask:
            found = {ask: b.leading(ks) for ask, ks in found.items() if self._is_headline(ask, ks)}  # type: ignore[misc]
        partial = [
            quantity(ask.name)
            for ask, ks in found.items()
            if not ask.at
            and QUANTITIES[ask.name].per_component
            and ask.name not in self.undefined
            and len(self.found[ask]) < b.p
        ]
        facts = {
            "items": [answer(b, ask, ks) for ask, ks in found.items()],
            "partial": partial,
            "rounded": self._rests_on_rounded_loadings(),
            "hidden": any(len(ks) < len(self.found[ask]) for ask, ks in found.items()),
            "undefined": self._undefined_notes(self.undefined)
            if b.options.ask or not found
            else [],
        }
        return Step("answer", facts, "answer", b.letters)

    def _rests_on_rounded_loadings(self) -> bool:
        stated = (
            v
            for fact, v in self.facts.stated.values.items()
            if fact.name == "eigenvectors" and fact in self.board.shown
        )
        return not self.warnings and any(linear.dot(v, v) != 1 for v in stated)

    def _is_headline(self, ask: Ask, ks: Sequence[int]) -> bool:
        f, name = self.facts, ask.name
        if all(f.setting.states(name, k) for k in ks):
            return False
        if name in ("covariance", "correlation"):
            return f.size <= 5
        if name == "reconstruction":
            return f.setting.has_observation
        return name not in ("scores", "component_correlations", "cumulative") or (
            not self.is_plain and name != "component_correlations"
        )

    def _undefined_notes(self, undefined: dict[str, str]) -> list[Step]:
        return [
            Step(
                "undefined",
                {
                    "quantity": quantity(name),
                    "reason": phrase(f"stuck.{reason}"),
                    "in_part": result(self.facts, name) is not None,
                },
                symbols=self.board.letters,
            )
            for name, reason in undefined.items()
        ]

    @lazy
    def _blocks(self) -> tuple[Step, ...]:
        b = self.board
        opening = [question.givens_step(b), question.task_step(b)]
        others = self.notes[len(self.warnings) :]
        blocks = (*self.warnings, *opening, *others, *self.steps(), self.answer())
        return tuple(Step(x.key, x.facts, x.role, b.letters) for x in blocks)

    @property
    def document(self) -> Document:
        """Not kept: it refers to this object, and such a cycle is slow to be freed."""
        return Document(
            question.title(self.board),
            self._blocks,
            digits=self.board.options.digits,
            data=Lazy(self._data),
            sheet=self._sheet(),
        )

    def _data(self) -> dict[str, Any]:
        asks, f = self.facts.options.ask, self.facts
        names = [name for name in QUANTITIES if not asks or any(ask.name == name for ask in asks)]
        undefined = dict(self.undefined)
        for name in names if not asks else ():
            for k in range(f.size if QUANTITIES[name].per_component else 1):
                self._attempt(key(name, k), undefined)
        results = {name: value for name in names if (value := result(f, name)) is not None}
        notes = [replace(note, symbols=self.board.letters) for note in self.notes]
        return {
            "variables": list(self.problem.variables),
            "results": results,
            "notes": [*notes, *self._undefined_notes(undefined)],
        }

    def _sheet(self) -> Sheet | None:
        scores = result(self.facts, "scores")
        if not isinstance(scores, Table):
            return None
        kept = self.facts.get("components_kept") if self.facts.options.keep else None
        if kept and int(kept) < scores.width:
            scores = side_by_side([self.facts.scores(k) for k in range(int(kept))])
        header = tuple(f"PC{k + 1}" for k in range(scores.width))
        labels = self.problem.labels or None
        return Sheet(("item", *header) if labels else header, scores, labels)
