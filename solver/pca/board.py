"""What an explanation writes with: the facts, the course's letters, a pen, and what is wanted."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from solver.exact import linear
from solver.exact.lazy import lazy
from solver.exact.linear import Matrix
from solver.exact.number import Number
from solver.exact.rounding import terminating_places
from solver.pca.facts import Facts
from solver.pca.letters import letters
from solver.pca.rule import Rule, key
from solver.problem import QUANTITIES, Ask, Key, Problem
from solver.working.document import Inline, Phrase, Tabulation, phrase
from solver.working.lines import Chain
from solver.working.pen import Pen
from solver.working.terms import Formula, Symbol, Term, text, vector
from solver.working.values import column

LARGEST_MATRIX = 5
"""A wider matrix is set as a table, which can be split across the page."""
_ALL_ROWS = {"brief": 12, "standard": 20, "full": 60}
_FIRST_ROWS, _LAST_ROWS = 5, 3
_MOST_COMPONENTS = 10
_BEFORE_COMPONENTS = ("means", "centered", "variances", "sds", "standardized")
_MATRICES = ("cross_products", "covariance", "correlation")


class Board:
    def __init__(self, problem: Problem, facts: Facts, shown: Iterable[Key] = ()) -> None:
        self.problem, self.facts, self.options = problem, facts, facts.options
        self.shown = dict.fromkeys(shown)
        """The facts that the solution works out or uses."""
        self.p = facts.size
        self.kept: dict[tuple[str, int], Chain] = {}
        """Lines that the answer repeats."""
        self.pen = Pen(self.options.digits, problem.decimals)
        self.brief, self.full = (self.options.detail == word for word in ("brief", "full"))
        self.letters: Mapping[str, Symbol] = letters(self.options, facts.setting)

    @lazy
    def data_pen(self) -> Pen:
        """Whole data with a mean of 8.5 are centered in decimals, as anyone would."""
        means = self.facts.get("means") or ()
        places = [terminating_places(x) for x in means]
        tidy = any(places) and all(k is not None and k <= 2 for k in places)
        return replace(self.pen, decimals=self.pen.decimals or tidy)

    def shows(self, name: str, k: int = 0) -> bool:
        return key(name, k) in self.shown

    def found_by(self, rule: Rule) -> bool:
        sources = self.facts.sources
        return any(sources[fact].rule is rule for fact in self.shown if fact in sources)

    def relies_on(self, name: str) -> bool:
        """Whether a rule that is shown needs this fact, though it may never read its value."""
        sources = self.facts.sources
        rules = {sources[fact].rule for fact in self.shown if fact in sources}
        return self.shows(name) or any(name in rule.needs.split() for rule in rules)

    def asks(self, name: str) -> bool:
        return any(ask.name == name for ask in self.options.ask)

    def symbol(self, name: str, k: int = 0) -> Symbol:
        """The letter of a fact, with its value: λ₁, q₂, S."""
        fact, letter = key(name, k), self.letters[name]
        value = self.facts[fact]
        if isinstance(value, tuple) and isinstance(value[0], Number):
            value = column(value)
        return letter.at(value) if fact.component is None else letter.at(value, k)

    def name(self, name: str, k: int = 0) -> Term | None:
        """How a number or vector is referred to in a line; None if only words will do."""
        letter, value = self.letters, self.facts[key(name, k)]
        if name in letter and name != "polynomial":
            return self.symbol(name, k)
        eigenvalue = letter["eigenvalues"].at(None, k)
        formulas: dict[str, tuple[str, tuple[Term, ...]]] = {
            "n": ("n", ()),
            "p": ("p", ()),
            "determinant": (r"\det(#)", (letter["matrix"],)),
            "component_sds": (r"\sqrt{#}", (eigenvalue,)),
            "proportions": (r"\frac{#}{#}", (eigenvalue, letter["total_variance"])),
            "score_sums_of_squares": (r"\sum #", (letter["scores"].at(None, k) ** 2,)),
        }
        return Formula(*formulas[name], value) if name in formulas else None

    def entry(self, name: str, *indices: int, k: int = 0) -> Symbol:
        """The letter of one entry of a vector or matrix, with its value: x̄₁, s₁₂."""
        value = self.facts[key(name, k)]
        for i in indices:
            value = value[i]
        return self.letters[f"{name}_entry"].at(value, *indices)

    def shifted(self, k: int) -> Term:
        """S − λₖI."""
        identity = Symbol("I", worth=linear.identity(self.p))
        return self.symbol("matrix") - self.symbol("eigenvalues", k) * identity

    def sum_over_rows(self, body: Term, worth: Number) -> Term:
        return Formula(r"\sum #", (body,), worth)

    def variable(self, j: int) -> Inline:
        """A variable's name, or x₁."""
        names = self.problem.variables
        return names[j] if names else self.letters["data_entry"].at(None, j)

    def row_name(self, i: int) -> str:
        return self.problem.labels[i] if self.problem.labels else str(i + 1)

    @staticmethod
    def component(k: int) -> Symbol:
        return text(f"PC{k + 1}")

    @lazy
    def _sources_of_asks(self) -> dict[Ask, set[str]]:
        """The names of the facts that each `ask` is found from, its own included."""
        found = {}
        for ask in self.options.ask:
            own = [fact for fact in self.shown if fact.name == ask.name]
            found[ask] = {ask.name, *(fact.name for fact in self.facts.ancestors(own))}
        return found

    def _asks_resting_on(self, name: str) -> list[Ask]:
        return [ask for ask, names in self._sources_of_asks.items() if name in names]

    def _variables_of(self, ask: Ask) -> Sequence[int]:
        """Those that one `ask` needs: all of them, unless it is confined to some."""
        at = (*ask.at, None, None)
        indices = [i for i, axis in zip(at, QUANTITIES[ask.name].axes) if axis == "variable"]
        if ask.name not in _BEFORE_COMPONENTS + _MATRICES or None in indices:
            return range(self.p)
        return present(indices)

    @lazy
    def variables(self) -> Sequence[int]:
        """The variables that the first steps work on."""
        needed = {j for ask in self.options.ask for j in self._variables_of(ask)}
        return sorted(needed) or range(self.p)

    def cells(self, name: str) -> list[tuple[int, int]] | None:
        """The entries (i ≤ j) of a matrix that the answer needs; None if it needs the whole."""
        cells: set[tuple[int, int]] = set()
        for ask in self._asks_resting_on(name):
            variables = self._variables_of(ask)
            diagonal = {(j, j) for j in variables}
            if ask.name in _MATRICES and len(ask.at) == 2 and None not in ask.at:
                cells.add((min(variables), max(variables)))
                cells |= diagonal if ask.name == "correlation" != name else set()
            elif ask.name in ("variances", "sds", "standardized", "total_variance"):
                cells |= diagonal
            else:
                return None
        spreads = self.facts.ancestors([key("sds")] if self.shows("sds") else [])
        if cells and key(name) in spreads:
            cells |= {(j, j) for j in self.variables}
        return sorted(cells, key=lambda cell: (cell[0] != cell[1], cell)) or None

    @staticmethod
    def _row_of(ask: Ask) -> int | None:
        return dict(zip(QUANTITIES[ask.name].axes, ask.at)).get("observation")

    def rows(self, n: int, name: str | None = None) -> list[int | None]:
        """The rows of a table to show, with None where some are left out."""
        asked = [self._row_of(ask) for ask in self._asks_resting_on(name)] if name else []
        own = [self._row_of(ask) for ask in self.options.ask if ask.name == name]
        # Sums over all rows are shown with the rows that they add, so these can still be few.
        asked = own if None in asked or self.shows("cross_products") else asked
        if asked and None not in asked:
            return [*sorted({i for i in asked if i is not None and i < n})]
        if n <= _ALL_ROWS[self.options.detail]:
            return [*range(n)]
        return [*range(_FIRST_ROWS), None, *range(n - _LAST_ROWS, n)]

    def leading(self, components: Sequence[int]) -> Sequence[int]:
        """The components that a table has room for. Any that are asked for are shown."""
        if self.full or self.options.ask or len(components) <= _MOST_COMPONENTS:
            return components
        kept = self.facts.get("components_kept") if self.options.keep else None
        return components[: max(_MOST_COMPONENTS // 2 + 1, int(kept or 0))]

    def leading_variables(self) -> Sequence[int]:
        """The variables that a table of rows has room for."""
        many = len(self.variables) > _MOST_COMPONENTS and not self.full
        return self.variables[: _MOST_COMPONENTS // 2 + 1] if many else self.variables

    def cut(self, rows: Sequence[int | None], n: int, variables: Sequence[int] = ()) -> Phrase:
        """The sentence that tells what a table leaves out, if anything."""
        return phrase(
            "table.cut",
            rows=(_FIRST_ROWS, _LAST_ROWS, n) if None in rows else None,
            columns=(len(variables), self.p) if 0 < len(variables) < len(self.variables) else None,
        )

    def values_table(self, name: str) -> dict[str, Tabulation | Phrase]:
        """A fact with a row per observation, as the facts `table` and `cut` of a step."""
        table, variables = self.facts.table(name), self.leading_variables()
        rows = self.rows(len(table), name)
        pen = replace(self.pen, slack=12) if name == "data" else self.data_pen
        shown = [table[i] for i in present(rows)]
        letter = self.letters[f"{name}_entry"]
        is_short = name == "data" or is_uniform(pen, [row[j] for row in shown for j in variables])
        write = pen.column if is_short else pen.decimal_column
        columns = [
            (
                self.variable(j) if name == "data" else letter.at(None, j),
                write([row[j] for row in shown]),
            )
            for j in variables
        ]
        return {
            "table": self.row_table(rows, columns),
            "cut": self.cut(rows, len(table), variables),
        }

    def by_variable(self, name: str) -> Tabulation:
        values = [self.facts.vector(name)[j] for j in self.variables]
        heading = phrase("quantity.singular", name=name)
        return self.variable_table([(heading, self.pen.column(values))], self.variables)

    def row_table(
        self,
        rows: Sequence[int | None],
        columns: Sequence[tuple[Inline, Sequence[Inline]]],
        footer: Sequence[Inline] = (),
    ) -> Tabulation:
        """Columns, each a heading and a cell for every row shown, beside the rows' names."""
        cells = zip(*(body for _, body in columns))
        return Tabulation(
            (phrase("table.item"), *(heading for heading, _ in columns)),
            tuple(None if i is None else (self.row_name(i), *next(cells)) for i in rows),
            ((phrase("table.sum"), *footer),) if footer else (),
        )

    def variable_table(
        self, columns: Sequence[tuple[Inline, Sequence[Inline]]], variables: Iterable[int] = ()
    ) -> Tabulation:
        names = map(self.variable, variables or range(self.p))
        return labeled_table(phrase("table.variable"), names, columns)

    def component_table(
        self, components: Iterable[int], columns: Sequence[tuple[Inline, Sequence[Inline]]]
    ) -> Tabulation:
        return labeled_table(phrase("table.component"), map(self.component, components), columns)

    def square(self, name: str, *working: Term) -> Chain | Tabulation:
        """A p by p fact: a line while it fits, else a table."""
        matrix: Matrix = self.facts.matrix(name)
        if self.p <= LARGEST_MATRIX:
            return self.pen.chain(self.symbol(name), *working, self.pen.matrix(matrix))
        cells = self.pen.column([x for row in linear.transpose(matrix) for x in row])
        return self.variable_table(
            [(self.variable(j), cells[j * self.p : (j + 1) * self.p]) for j in range(self.p)]
        )

    def vector_line(
        self,
        name: str,
        work: Callable[[Callable[[Number], Term]], Sequence[Term]] | None,
        k: int = 0,
    ) -> Chain:
        """A vector fact, with the arithmetic of each entry that `work` writes, and its value."""
        v, pen = self.facts.vector(name, k), self.data_pen
        results = pen.vector(v), vector(map(pen.decimal, v))
        return pen.guarded(
            lambda q: q.chain(self.symbol(name, k), work and vector(work(q.wide.operand)), *results)
        )

    def vector_table(self, name: str, components: Sequence[int]) -> Tabulation:
        pen, vectors = self.pen, self.facts.vectors(name, components)
        return self.variable_table(
            [(self.component(k), pen.decimal_column(v)) for k, v in zip(components, vectors)]
        )


def labeled_table(
    corner: Inline, names: Iterable[Inline], columns: Sequence[tuple[Inline, Sequence[Inline]]]
) -> Tabulation:
    return Tabulation(
        (corner, *(heading for heading, _ in columns)),
        tuple(zip(names, *(body for _, body in columns), strict=True)),
    )


def is_uniform(pen: Pen, numbers: Sequence[Number]) -> bool:
    """Whether all can be written exactly without setting a fraction such as 1/3 beside 0.2."""
    if not pen.is_short(*numbers):
        return False
    places = [terminating_places(x) for x in numbers if pen.decimals and x.rational is not None]
    return not (any(places) and None in places)


def present(rows: Iterable[int | None]) -> list[int]:
    return [i for i in rows if i is not None]
