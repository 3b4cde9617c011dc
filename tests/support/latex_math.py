"""Finds the math in a LaTeX document and parses it, with no help from the solver.

A term is a tuple that starts with its kind: ("number", value, places), ("symbol", name),
("sum", [(sign, term)]), ("product", [terms]), ("fraction", top, bottom), ("power", base, exponent),
("call", function, term), ("apply", name, term), ("grid", rows), ("brackets", term), and
("opaque",) for notation that is not arithmetic.
"""

import re
from dataclasses import dataclass, field
from fractions import Fraction

RELATIONS = {"=": "=", "<": "<", ">": ">", r"\approx": "≈", r"\le": "≤", r"\leq": "≤"}
RELATIONS |= {r"\ge": "≥", r"\geq": "≥", r"\ne": "≠", r"\neq": "≠", r"\xrightarrow": "→"}
RELATIONS |= {r"\leftarrow": "←", r"\gets": "←", r"\leftrightarrow": "↔"}
OPAQUE = ("opaque",)
_SEPARATORS = {",", ";", r"\Longrightarrow", r"\implies", r"\Rightarrow"}
_SIGNS = {"+": "+", "-": "-", r"\pm": "±"}
_TIMES = {r"\cdot", r"\times"}
_CLOSING = {"{": "}", "(": ")", "[": "]", r"\lVert": r"\rVert", r"\lvert": r"\rvert"}
_FUNCTIONS = {r"\det", r"\sin", r"\cos", r"\tan", r"\arctan", r"\arccos", r"\operatorname{tr}"}
_STYLES = {r"\mathbf": "bold", r"\boldsymbol": "bold", r"\bm": "bold", r"\bar": "bar"}
_STYLES |= {r"\overline": "bar", r"\hat": "hat", r"\widehat": "hat"}
_GREEK = re.compile(
    r"\\(var)?(alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho"
    r"|sigma|tau|upsilon|phi|chi|psi|omega|ell)",
    re.IGNORECASE,
)
_BRACED = r"\{(?:\\.|[^{}\\]|\{(?:\\.|[^{}\\])*\})*\}"
_TOKEN = re.compile(
    rf"\\(?:begin|end|text|textrm|textit|mathrm|mathit|operatorname){_BRACED}"
    r"|\\\\|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|\S"
)
_LOOKS_ONLY = re.compile(
    r"(?<!\\)(?:\\(?:left|right|[bB]igg?[lr]?|q?quad|(?:display|text|script)style|allowbreak|nobreak"
    r"|mathrel|mathbin|mathopen|mathclose|boxed|strut)(?![a-zA-Z])"
    rf"|\\[,;:! ]|\\(?:[hv]?phantom|hspace\*?){_BRACED}|\\renewcommand{_BRACED}{_BRACED})"
    r"|\{\}|~"
)
_ALIGNMENT = re.compile(r"\\(?:begin|end)\{(?:aligned|gathered|split)\}(?:\[[tbc]\])?")
_FITTED = re.compile(r"\\pcafit\{\$((?:\\.|[^$\\])*)\$\}")
_COLUMNS = re.compile(
    rf"\\underset{_BRACED}\{{\\left(.)\\begin\{{matrix\}}(.*?)\\end\{{matrix\}}\\right(.)\}}",
    re.DOTALL,
)
_MATH = re.compile(
    r"\\begin\{(?P<env>(?:align|gather|equation|multline|flalign)\*?)\}(?P<a>.*?)\\end\{(?P=env)\}"
    r"|\\\[(?P<b>.*?)\\\]|\\\((?P<c>.*?)\\\)|\$(?P<d>(?:\\.|[^$\\])+)\$"
    r"|\\begin\{(?P<table>tabular|longtable)\}(?P<cells>.*?)\\end\{(?P=table)\}|\\.",
    re.DOTALL,
)


@dataclass
class Chain:
    """Terms with a relation between each two. A row reduction's arrows have their operations."""

    terms: list = field(default_factory=list)
    texts: list = field(default_factory=list)
    relations: list = field(default_factory=list)
    operations: dict = field(default_factory=dict)

    def text(self, first=0, last=None):
        last = len(self.relations) if last is None else last
        links = (f" {self.relations[i]} {self.texts[i + 1]}" for i in range(first, last))
        return self.texts[first] + "".join(links)


@dataclass
class Table:
    """Rows of cells, each its source and the chains in it."""

    rows: list

    def has_sums(self):
        return any(map(is_sum_row, self.rows[1:]))


def is_sum_row(row):
    return row[0][0].lower() in ("sum", "total")


def contents(document):
    """The chains and tables of a document, in order. A table follows the chains in its cells."""
    body = document.partition(r"\begin{document}")[2] or document
    body = re.sub(r"(\\.)|%.*", lambda match: match[1] or "", body)
    body = re.sub(r"\\begin\{tikzpicture\}.*?\\end\{tikzpicture\}", "", body, flags=re.DOTALL)
    body = _FITTED.sub(r"\1", body).replace(r"$\pcabreak$", " ")
    found = []
    for match in _MATH.finditer(body):
        if match["table"]:
            table = _table(match["cells"])
            found += [chain for row in table.rows for _, chains in row for chain in chains]
            found.append(table)
            _carry_on(table, found)
        elif math := match["a"] or match["b"] or match["c"] or match["d"]:
            _add_chains(_tokens(math), found)
    return found


def _carry_on(table, found):
    """A long table is printed in parts under one header, and only the last has the sums."""
    before = next((x for x in found[-2::-1] if isinstance(x, Table)), None)
    if before and [text for text, _ in before.rows[0]] == [text for text, _ in table.rows[0]]:
        table.rows[1:1] = [] if before.has_sums() else before.rows[1:]


def _table(source):
    source = re.sub(rf"^(\[\w\])?{_BRACED}", "", source.strip())
    source = re.sub(
        r"\\(top|mid|bottom)rule|\\hline|\\addlinespace|\\end(first)?head|\\end(last)?foot",
        "",
        source,
    )
    rows, start = [[]], 0
    for match in re.finditer(r"\$(?:\\.|[^$\\])+\$|\\\(.*?\\\)|(&|\\\\|\Z)|\\.", source, re.DOTALL):
        if match[1] is not None:
            cell, start = source[start : match.start()].strip(), match.end()
            rows[-1].append((cell, contents(cell)))
            if match[1] != "&":
                rows.append([])
    return Table([row for row in rows if any(cell for cell, _ in row)])


def _rejoined(math):
    """With each matrix whole that was printed in runs of columns."""
    whole, end, runs = "", 0, []
    for match in _COLUMNS.finditer(math):
        if match[1] != ".":
            whole, runs = whole + math[end : match.start()], []
        runs.append(match[2].split("\\\\"))
        end = match.end()
        if match[3] != ".":
            kind = "vmatrix" if match[3] == "|" else "pmatrix"
            cells = "\\\\".join(map("&".join, zip(*runs)))
            whole += rf"\begin{{{kind}}}{cells}\end{{{kind}}}"
    return whole + math[end:]


def _tokens(math):
    math = _rejoined(math)
    math = re.sub(r"\\\\\*?(\[[^\]]*\])?", r"\\\\ ", math)
    math = re.sub(r"(?<=\d)(\\,|\{,\})(?=\d{3})", "", math)
    math = _LOOKS_ONLY.sub(" ", _ALIGNMENT.sub(" ", math))
    return _TOKEN.findall(re.sub(r"\\[dt]frac", r"\\frac", math).rstrip(". \n"))


def _depth(token):
    opens = token in _CLOSING or token.startswith(r"\begin{")
    return opens - (token in _CLOSING.values() or token.startswith(r"\end{"))


def _split(tokens, marks):
    """Pairs of a mark outside all brackets (None at the start) and the tokens after it."""
    pieces, depth = [(None, [])], 0
    for token in tokens:
        depth += _depth(token)
        if depth == 0 and token in marks:
            pieces.append((token, []))
        else:
            pieces[-1][1].append(token)
    return pieces


def _one_line(tokens):
    """Without the breaks of an alignment. Those of a matrix stay."""
    line, depth = [], 0
    for token in tokens:
        depth += _depth(token) * (token[-1] in "{}")
        if depth or token not in ("&", "\\\\"):
            line.append(token)
    return line


def _add_chains(tokens, found):
    for _, piece in _split(_one_line(tokens), _SEPARATORS):
        (_, first), *links = _split(piece, RELATIONS)
        if first:
            found.append(Chain([parse(first)], [" ".join(first)]))
        elif not found or not isinstance(found[-1], Chain):
            found.append(Chain([OPAQUE], [""]))
        chain = found[-1]
        for mark, rest in links:
            if RELATIONS[mark] == "→":
                parser = _Parser(rest)
                label = ["," if t == "\\\\" else t for t in parser.group() if "matrix}" not in t]
                _add_chains(label, chain.operations.setdefault(len(chain.relations), []))
                rest = parser.tokens
            chain.relations.append(RELATIONS[mark])
            chain.terms.append(parse(rest))
            chain.texts.append(" ".join(rest))


def parse(tokens):
    try:
        return _whole(tokens)
    except _Unreadable:
        return OPAQUE


class _Unreadable(Exception):
    pass


def _whole(tokens):
    parser = _Parser(tokens)
    term = parser.sum()
    if parser.tokens:
        raise _Unreadable
    return term


class _Parser:
    def __init__(self, tokens):
        self.tokens = list(tokens)

    @property
    def next(self):
        return self.tokens[0] if self.tokens else ""

    def take(self):
        if not self.tokens:
            raise _Unreadable
        return self.tokens.pop(0)

    def inside(self):
        """The tokens up to the bracket that closes the one just taken."""
        depth, inner = 1, []
        while depth := depth + _depth(token := self.take()):
            inner.append(token)
        return inner

    def group(self):
        """An argument: braces or, as TeX reads it, one character."""
        token = self.take()
        if token[0].isdigit() and len(token) > 1:
            self.tokens.insert(0, token[1:])
            return [token[0]]
        return self.inside() if token == "{" else [token]

    def sum(self):
        terms = [(_SIGNS[self.take()] if self.next in _SIGNS else "+", self.product())]
        while self.next in _SIGNS:
            terms.append((_SIGNS[self.take()], self.product()))
        return terms[0][1] if len(terms) == 1 and terms[0][0] == "+" else ("sum", terms)

    def product(self, until=()):
        factors = [self.factor()]
        while self.next and self.next not in _SIGNS and self.next not in until:
            if self.next == "/":
                self.take()
                factors = [("fraction", ("product", factors), self.factor())]
                continue
            if self.next in _TIMES:
                self.take()
            elif self.next[0].isdigit():
                raise _Unreadable
            factors.append(self.factor())
        return factors[0] if len(factors) == 1 else ("product", factors)

    def factor(self):
        if self.next == "-":
            return "sum", [(self.take(), self.factor())]
        term = self.atom()
        while self.next == "^":
            self.take()
            raised = self.group()
            if raised[-1] in (r"\top", "T", r"\intercal") or raised[0] == r"\mathsf":
                term = "call", "transpose", term
            elif raised == ["1", "/", "2"]:
                term = "call", "sqrt", term
            elif raised != [r"\circ"]:
                term = "power", term, _whole(raised)
        return term

    def atom(self):
        token = self.take()
        if token[0].isdigit():
            return self.number(token)
        if token == r"\frac":
            return "fraction", _whole(self.group()), _whole(self.group())
        if token == r"\sqrt":
            return "call", "sqrt", _whole(self.group())
        if token in _FUNCTIONS:
            return self.call(token.removeprefix(r"\operatorname").strip("\\{}"))
        if token.endswith("matrix}"):
            rows = [_split(row, "&") for _, row in _split(self.inside(), {"\\\\"}) if row]
            grid = "grid", [[_whole(cell) for _, cell in row] for row in rows]
            return ("call", "det", grid) if "vmatrix" in token else grid
        if token in (r"\lVert", r"\lvert"):
            return "call", "norm", _whole(self.inside())
        if token == "{":
            return self.subscripted(_whole(self.inside()))
        if token in "([":
            entries = [_whole(entry) for _, entry in _split(self.inside(), ",")]
            return ("grid", [[x] for x in entries]) if entries[1:] else ("brackets", entries[0])
        symbol = self.subscripted(("symbol", self.name(token)))
        if self.next == "(" and (token in "fgV" or token.startswith(r"\operatorname")):
            return "apply", symbol[1], self.atom()
        return symbol

    def number(self, digits):
        value, places = Fraction(digits), len(digits.partition(".")[2])
        shift = 0
        if self.tokens[:3] == [r"\times", "10", "^"]:
            del self.tokens[:3]
            shift = int("".join(self.group()))
        if self.next == r"\%":
            self.take()
            shift -= 2
        return "number", value * Fraction(10) ** shift, places - shift

    def call(self, function):
        exponent = None
        if self.next == "^":
            self.take()
            exponent = _whole(self.group())
        inner = self.atom() if self.next == "(" else self.product(until={*_FUNCTIONS, *_TIMES})
        return (
            ("power", ("call", function, inner), exponent)
            if exponent
            else ("call", function, inner)
        )

    def name(self, token):
        if token in _STYLES:
            parser = _Parser(self.group())
            return f"{_STYLES[token]} {parser.name(parser.take())}"
        if token.isalnum() or _GREEK.fullmatch(token):
            return token.lstrip("\\")
        if token.endswith("}") and _depth(token) == 0 and token != "}":
            return token
        raise _Unreadable

    def subscripted(self, term):
        if self.next != "_" or term[0] != "symbol":
            return term
        self.take()
        return "symbol", f"{term[1]}_{''.join(self.group())}"


def walk(term):
    """A term and all the terms inside it."""
    yield term
    match term:
        case ("sum", terms):
            parts = [x for _, x in terms]
        case ("product", parts):
            pass
        case ("grid", rows):
            parts = [cell for row in rows for cell in row]
        case _:
            parts = [x for x in term[1:] if isinstance(x, tuple)]
    for part in parts:
        yield from walk(part)


def letters_in(*terms):
    return {x[1] for term in terms for x in walk(term) if x[0] == "symbol"} - {"I", "bold 0"}


def numeral(term):
    match term:
        case ("number", *_):
            return term
        case ("sum", [("-", ("number", *_) as number)]):
            return number
    return None


def cells_of(term):
    return [cell for row in term[1] for cell in row] if term[0] == "grid" else [term]
