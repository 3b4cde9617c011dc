"""Reads a printed LaTeX document as a suspicious student would, and finds the lines that are false.

It shares no code with the solver. A letter gets its value from the line that defines it, and every
other use is checked against that. An equation is checked against the solution stated after it.
"""

import math
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from tests.support import intervals
from tests.support.intervals import Either, Nonsense, Unknown, entries, evaluate, is_number, iv
from tests.support.latex_math import OPAQUE, Chain, Table, contents, is_sum_row, walk

_REUSED = re.compile(r"(bold )?[vwb](_\d+)?|theta|alpha")
"""Letters for rough work, which take a new value for each eigenvector."""
_ZERO_VECTOR = ("symbol", "bold 0")


@dataclass
class Reading:
    false: list[str] = field(default_factory=list)
    checked: int = 0
    skipped: list[str] = field(default_factory=list)
    """Links that could not be checked, such as general formulas."""
    defined: int = 0
    """Links that only give a letter its value."""


def read(document, digits=4):
    """Check every link. `digits` is how closely ≈ must give a whole number or an exact form."""
    reader = _Reader(contents(document), digits)
    for item in reader.items:
        (reader.table if isinstance(item, Table) else reader.chain)(item)
    reader.settle()
    return reader.reading


def assert_true(document, digits=4):
    reading = read(document, digits)
    assert not reading.false, "False lines:\n" + "\n".join(reading.false)
    assert reading.checked, "nothing in the document could be checked"
    return reading


def _names(*terms):
    return {x[1] for term in terms for x in walk(term) if x[0] == "symbol"} - {"I", "bold 0"}


def _numeral(term):
    match term:
        case ("number", *_):
            return term
        case ("sum", [("-", ("number", *_) as number)]):
            return number
    return None


def _cells(term):
    return [cell for row in term[1] for cell in row] if term[0] == "grid" else [term]


def _attempt(test, *arguments):
    """True, False, or None for what cannot be told."""
    try:
        return bool(test(*arguments))
    except Unknown:
        return None
    except Nonsense:
        return False


class _Reader:
    def __init__(self, items, digits):
        self.items, self.digits, self.reading = items, digits, Reading()
        self.letters = {}
        self.history = []
        """The letters after each definition."""
        self.waiting = []
        starts = (item.terms[0] for item in items if isinstance(item, Chain) and item.relations)
        numbered = (re.fullmatch(r"(\w+)_\d+", x[1]) for x in starts if x[0] == "symbol")
        self.unknowns = {match[1] for match in numbered if match and match[1] not in "sn"}
        """Letters such as λ, whose values are stated as λ₁, λ₂ and so on."""

    def record(self, verdict, text):
        if verdict is None:
            self.reading.skipped.append(text)
            return
        self.reading.checked += 1
        if not verdict:
            self.reading.false.append(text)

    def holds(self, left, relation, right, letters):
        x = evaluate(left, letters)
        if right == _ZERO_VECTOR:
            right = ("grid", [[("number", 0, 0)]] * intervals.shape(x)[0])
        y = evaluate(right, letters)
        if relation == "≈":
            turned = _numeral(left) and not _numeral(right)
            return self.near(left, right, letters) or (turned and self.near(right, left, letters))
        if relation == "=":
            return intervals.agree(x, y)
        if not (is_number(x) and is_number(y)) or relation in "←↔":
            raise Unknown
        return intervals.ordered(x, relation, y)

    def places(self, cell):
        return (_numeral(cell) or (0, 0, 0))[2] or self.digits

    def near(self, left, right, letters):
        x, y = intervals.alike(evaluate(left, letters), evaluate(right, letters))
        cells = _cells(right)
        if not all(map(_numeral, cells)):
            # Rounded operands stand for the numbers that they were rounded from.
            blurred = [evaluate(side, letters, self.digits) for side in (left, right)]
            if any(a.delta > intervals.TINY for a in entries(blurred[1])):
                return intervals.agree(*blurred)
        places = [self.places(cell) for cell in cells] * len(entries(y))
        return all(map(intervals.rounds_to, entries(x), entries(y), places))

    def chain(self, chain):
        terms = chain.terms
        defines = self.define(chain)
        for i, relation in enumerate(chain.relations):
            text = chain.text(i, i + 1)
            if relation == "→":
                verdict = _attempt(self.reduces, terms[i], chain.operations[i], terms[i + 1])
                self.record(verdict, text)
            elif i == 0 and defines and _numeral(terms[1]):
                self.reading.defined += 1
            else:
                self.link(terms[i], relation, terms[i + 1], text, len(terms) > 2)
        if len(terms) > 2 and set(chain.relations) <= {"=", "≈"} and not defines:
            self.across(chain)

    def across(self, chain):
        """A formula that cannot be read must not hide a difference between its neighbors."""
        readable = [i for i, term in enumerate(chain.terms) if self.value(term) is not None]
        for i, j in pairwise(readable):
            if j > i + 1:
                relation = "≈" if "≈" in chain.relations[i:j] else "="
                self.link(chain.terms[i], relation, chain.terms[j], chain.text(i, j), False)

    def value(self, term):
        try:
            return evaluate(term, self.letters)
        except (Unknown, Nonsense):
            return None

    def link(self, left, relation, right, text, inside):
        names = _names(left, right)
        free = names - set(self.letters)
        verdict = _attempt(self.holds, left, relation, right, self.letters)
        if verdict or (verdict is False and not any(map(_REUSED.fullmatch, names))):
            return self.record(verdict, text)
        expansion = free and free <= _names(left) & _names(right) and relation in "=≈"
        if expansion and not any(name.startswith("bold") or name[0].isupper() for name in free):
            trial = {name: iv.mpf(zlib.crc32(name.encode())) / 10**9 + 1 for name in free}
            verdict = _attempt(self.holds, left, relation, right, self.letters | trial)
            # Two terms alone may be an equation, but a longer chain works a term out.
            if verdict or (verdict is False and inside and free <= self.unknowns):
                return self.record(verdict, text)
        self.waiting.append((left, relation, right, text, verdict, len(self.history)))

    def define(self, chain):
        """Bind the letter that starts a chain, unless it has a value that must stay."""
        first, rest = chain.terms[0], chain.terms[1:]
        if not rest or not set(chain.relations) <= {"=", "≈"}:
            return False
        match first:
            case ("apply", name, ("brackets", ("symbol", letter))) if letter not in self.letters:
                bodies = [
                    x for x in rest if x != OPAQUE and _names(x) - {*self.letters} == {letter}
                ]
                if bodies and f"{name}()" not in self.letters:
                    self.letters[f"{name}()"] = letter, bodies[-1]
            case ("symbol", name) if name not in self.unknowns:
                if name in self.letters and not _REUSED.fullmatch(name):
                    return False
                if (value := self.stated(chain)) is not None and not isinstance(value, Either):
                    self.bind(name, value, chain.text())
                    return True
        return False

    def stated(self, chain):
        """The value that a chain gives its first term: exact if possible, else from a decimal."""
        exact = [*chain.relations, "≈"].index("≈")
        for term in chain.terms[exact:0:-1]:
            if not _names(term) and (value := self.value(term)) is not None:
                return value
        for term in chain.terms[:0:-1]:
            if (value := self.value(term)) is None or any(map(_REUSED.fullmatch, _names(term))):
                continue
            if exact == len(chain.relations):
                return value
            if not all(map(_numeral, _cells(term))):
                return evaluate(term, self.letters, self.digits)
            places = iter([self.places(cell) for cell in _cells(term)])
            return intervals.each(lambda x, p=places: intervals.widened(x, next(p)), value)
        return None

    def bind(self, name, value, text):
        self.letters[name] = value
        for entry, x in _entry_names(name, value):
            if entry in self.letters and not _REUSED.fullmatch(entry):
                self.record(intervals.agree(self.letters[entry], x), f"{entry} in {text}")
            else:
                self.letters[entry] = x
        self.history.append(dict(self.letters))

    def settle(self):
        """Check each equation against the values that came after it."""
        for left, relation, right, text, verdict, since in self.waiting:
            unknowns = _names(left, right) & self.unknowns
            if unknowns:
                found = _attempt(self.has_roots, left, relation, right, unknowns)
                self.record(verdict if found is None else found, text)
                continue
            for letters in self.history[since:]:
                found = _attempt(self.holds, left, relation, right, letters)
                verdict = verdict if found is None else found
                if verdict:
                    break
            self.record(verdict, text)

    def has_roots(self, left, relation, right, unknowns):
        """Whether as many of λ₁, λ₂, … solve an equation in λ as its degree calls for."""
        name = min(unknowns)
        roots = [x for key, x in self.letters.items() if re.fullmatch(rf"{name}_\d+", key)]
        if not roots or relation not in "=≈" or any(map(_REUSED.fullmatch, _names(left, right))):
            raise Unknown
        blur = self.digits if relation == "≈" else None

        def gap(x):
            sides = (evaluate(side, self.letters | {name: x}, blur) for side in (left, right))
            gaps = intervals.pairwise(iv.fsub, *sides)
            if isinstance(gaps, list):
                raise Unknown
            return math.prod(entries(gaps))

        large, larger = (abs(gap(iv.mpf(10) ** k)).b for k in (1000, 1001))
        degree = round(math.log10(float((larger / large).b))) if large and larger else 1
        solved = sum(0 in gap(root) for root in roots)
        return solved >= max(1, min(degree, len(roots)))

    def reduces(self, before, operations, after):
        rows = [[row] for row in evaluate(before, self.letters, self.digits)]
        for operation in operations:
            target, result = operation.terms
            i = int(target[1].partition("_")[2]) - 1
            if operation.relations == ["↔"]:
                j = int(result[1].partition("_")[2]) - 1
                rows[i], rows[j] = rows[j], rows[i]
            else:
                named = {f"R_{k}": row for k, row in enumerate(rows, 1)}
                rows[i] = evaluate(result, self.letters | named, self.digits)
        return intervals.agree([row for (row,) in rows], evaluate(after, self.letters, self.digits))

    def table(self, table):
        header, *rows = table.rows
        headings = [chains[0].terms[0] if len(chains) == 1 else OPAQUE for _, chains in header]
        columns = defaultdict(list)
        for row in rows:
            values = [self.cell(*cell) for cell in row]
            if is_sum_row(row):
                for j, total in enumerate(values[1:], 1):
                    if total is not None:
                        known = None not in columns[j]
                        verdict = intervals.agree(sum(columns[j]), total) if known else None
                        self.record(verdict, f"sum of column {header[j][0]}: {row[j][0]}")
                continue
            for j in range(len(header)):
                columns[j].append(values[j] if len(values) == len(header) else None)
            self.table_row(headings, values, row)

    def cell(self, source, chains):
        chains = chains or contents(f"${source}$" if re.fullmatch(r"-?[\d.]+", source) else "")
        if len(chains) != 1 or _names(chains[0].terms[-1]):
            return None
        try:
            value = evaluate(chains[0].terms[-1], {}, self.digits)
        except (Unknown, Nonsense):
            return None
        return value if is_number(value) else None

    def table_row(self, headings, values, row):
        """A column headed by a formula in the other headings, such as z₁z₂, must hold its value."""
        cells = [(h, x, text) for h, x, (text, _) in zip(headings, values, row) if x is not None]
        letters = self.letters | {h[1]: x for h, x, _ in cells if h[0] == "symbol"}
        for heading, x, text in cells:
            if heading[0] != "symbol" and _names(heading) - set(self.letters):
                verdict = _attempt(lambda h=heading, x=x: intervals.agree(evaluate(h, letters), x))
                if verdict is not None:
                    self.record(verdict, f"{text} in the row {' & '.join(c for c, _ in row)}")


def _entry_names(name, value):
    """s₁₂ for an entry of S, and v₂ for an entry of the vector v."""
    if not isinstance(value, list) or "_" in name:
        return
    if name.startswith("bold") and intervals.shape(value)[1] == 1:
        yield from ((f"{name[5:]}_{i}", x) for i, (x,) in enumerate(value, 1))
    elif name[0].isupper():
        for i, row in enumerate(value, 1):
            for j, x in enumerate(row, 1):
                yield f"{name.lower()}_{i}{',' * (max(i, j) > 9)}{j}", x


_UGLY = {
    "a denominator of 1": r"\\frac \{.*\} \{ 1 \}",
    "a coefficient of 1 or 0": r"(?<![\d.])(?<![_^] )[01] (\\(lambda|sqrt|mathbf|bar)|[a-zA-Z]\b)",
    "two signs in a row": r"(\+|-|\\pm|\\cdot|\\times) [-+]",
    "a negative zero": r"(^|[(&{=≈]|\\\\|matrix\}) ?- 0(\.0+)?(?![\d.])(?! \(| \\cdot)",
    "a first power": r"(?<!10 )\^ (1|\{ 1 \})(?![\d.])",
    "doubled brackets": r"\( \( [^()]* \) \)",
}


def blemishes(document):
    """Lines that are true but say nothing or look wrong, each with the reason."""
    found = []
    for chain in contents(document):
        if isinstance(chain, Chain):
            found += [f"{reason}: {chain.text()}" for reason in _faults(chain)]
    return found


def _faults(chain):
    for reason, pattern in _UGLY.items():
        if any(re.search(pattern, text) for text in chain.texts):
            yield reason
    if chain.relations and any(_is_imaginary(term) for term in chain.terms):
        yield "an imaginary number"
    for i, relation in enumerate(chain.relations):
        left, right = chain.terms[i : i + 2]
        if relation in "=≈" and chain.texts[i] == chain.texts[i + 1]:
            yield "a term repeated"
        elif relation == "≈" and _same_numerals(left, right):
            yield "≈ between equal numbers"


def _same_numerals(left, right):
    numerals = all(map(_numeral, _cells(left) + _cells(right)))
    return numerals and _attempt(intervals.agree, evaluate(left, {}), evaluate(right, {}))


def _is_imaginary(term):
    return "i" in _names(term) and term != ("symbol", "i")
