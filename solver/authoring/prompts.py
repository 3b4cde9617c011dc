"""What a student reads: the givens, the conventions and the task. Nothing here is derived."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from solver.authoring.cells import SHARES
from solver.authoring.model import Blank, Style
from solver.exact.number import Number
from solver.pca import completion, question
from solver.pca.eigenvectors import SIGNED
from solver.pca.rule import key
from solver.pca.solution import Solved
from solver.working.document import Phrase, Prose, Step, phrase, step


def conventions(solveds: Sequence[Solved]) -> Step:
    """What the parts take for granted, said once for them all."""
    boards = [solved.board for solved in solveds]
    b, facts = boards[0], boards[0].facts
    assumed, setting = facts.stated.assumed, facts.setting
    is_raw = setting.mentions("data", "centered", "cross_products", "covariance")
    size_assumed = assumed.keys() & {"complete_list", "two_variables"}
    return Step(
        "course/conventions",
        {
            "standardize": b.options.standardize and not setting.mentions("correlation"),
            "is_raw": is_raw,
            "divisor": b.options.divisor if any(x.shows("divisor") for x in boards) else None,
            "p": b.p if size_assumed else None,
            "all_scores": "all_scores" in assumed and any(x.relies_on("n") for x in boards),
            "loadings": [*dict.fromkeys(x for solved in solveds for x in _open_signs(solved))],
        },
    )


def _open_signs(solved: Solved) -> Iterator[tuple[int, bool]]:
    """Each component with a missing loading whose sign must be told, and whether it is negative."""
    facts = solved.facts
    for fact in solved.board.shown:
        if fact in facts.sources and facts.sources[fact].rule is completion.by_unit_length:
            sign, reason = completion.blank_sign(facts, k := fact.component or 0)
            blank = facts[fact][facts.stated.partial[fact].index(None)]
            if blank and reason != "orthogonal":
                yield k, sign < 0


def sign_rule(solved: Solved) -> Phrase | None:
    facts, options = solved.facts, solved.facts.options
    ks = sorted({k for ask, ks in solved.found.items() if ask.name in SIGNED for k in ks})
    free = [k for k in ks if not any(key(name, k) in facts.stated.written for name in SIGNED)]
    if not free:
        return None
    return phrase(
        "course.sign_rule",
        rule=options.signs
        if facts.size - 1 in free
        else options.signs.replace("rotation", "first"),
        flipped=[k for k in options.flip if k in free],
        only=free if len(free) < len(ks) else [],
    )


def prompt(solved: Solved, style: Style, text: str | None, blanks: Sequence[Blank] = ()) -> Step:
    """The teacher's text or the standard task, then whatever is needed to answer it one way."""
    b, names = solved.board, {ask.name for ask in solved.found}
    keep = b.options.keep if b.shows("components_kept") else None
    write = b.pen.percent if keep and keep.rule == "share" else b.pen.number
    return step(
        "course/prompt",
        **{**question.task_step(b).facts, "divisor": None, "standardize": False},
        text=Prose(text, markdown=True) if text else None,
        style=style,
        points=None,
        sign_rule=sign_rule(solved) if style != "statements" else None,
        keep_rule=keep and (keep.rule, write(Number(keep.amount))),
        places=max((blank.places for blank in blanks), default=0),
        several=len(blanks) > 1,
        shares=not names.isdisjoint(SHARES),
        in_degrees="angle" in names,
        monic="polynomial" in names,
    )
