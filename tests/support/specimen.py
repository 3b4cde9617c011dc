"""Hand-built documents that hold every kind of block, with wording of their own."""

from solver.exact.number import Number
from solver.exact.reduction import row_reduce
from solver.working.document import (
    Document,
    Listing,
    PageBreak,
    Prose,
    Room,
    Step,
    Tabulation,
    phrase,
    step,
)
from solver.working.figures import Scatter, Scree
from solver.working.lines import Claim, chain, implies, reduction, together
from solver.working.pen import Pen
from solver.working.terms import Call, Symbol, grid, plain_sum, signed_sum, sqrt, term, text

NAMES = ("cost_$ & 50% <b>", "α", "рост", "身高", "=1+1", "{{7*7}}", r"\input{x} ^~#*a* [b](c) --")
PEN = Pen()
WORDING = {
    "wording/specimen/part.md": "# {{ title }}\n\n{{ lead }}\n",
    "wording/specimen/plain.md": "{{ lead }}\n",
    "wording/specimen/roots.md": (
        "# Find the eigenvalues\n\nThe variances of the {{ 2|words }} *components* are the roots "
        "of $\\det(S - {{ sym.root }} I) = 0$, the **larger** being ${{ sym.root }}_1$, "
        "and $\\frac{1}{n-1}\\sum_{i=1}^{n} (x_i - \\bar x)^2$ is one.\n\n{{ roots }}\n\n"
        "- It holds that {{ small }}.\n- Use `--digits` for more.\n\n"
        "$$\\lVert \\mathbf v \\rVert = \\sqrt{v_1^2 + v_2^2}$$\n"
    ),
    "phrases/specimen.md": "{% macro square(x) %}sum of ${{ x }}^2${% endmacro %}",
}


def write_wording(folder, more=None):
    for name, source in (WORDING | (more or {})).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    return folder


def part(title, lead, *blocks, role="step"):
    return Step("specimen/part", {"title": title, "lead": lead, "blocks": blocks}, role)


def matrix(size):
    cells = range(1, size + 1)
    return grid([PEN.decimal(Number(i * j - 40, 97)) for j in cells] for i in cells)


def ordinary(kind="article"):
    root = Symbol("λ")
    large, small = ((5 + sign * Number(13).sqrt()) / 2 for sign in (1, -1))
    roots = [chain(root.at(x, i), *PEN.result(x)) for i, x in enumerate((large, small))]
    rows = [[Number(x) for x in row] for row in ((2, 1, -1), (1, 3, 2), (3, 4, 1))]
    halves = PEN.matrix([[Number(1, 2), Number(-1, 3)], [Number(-1, 3), Number(4)]])
    unit = [x / (large * large + 1).sqrt() for x in (Number(1), large)]
    bars = grid([[term(1) - root, term(1)], [term(1), term(4) - root]], bars=True)
    expanded = (term(1) - root) * (term(4) - root) - term(1) ** 2
    z = Symbol("z", "1")
    table = Tabulation(
        ("item", z, z**2, phrase("specimen.square", x=z)),
        (("1", term(-1) / 3, term(1) / 9, term(2)), None, ("9", -term(12), term(144), sqrt(2) / 2)),
        (("sum", term(0), term(8), term(2)),),
    )
    scatter = Scatter(
        ("x", "y"), ((1, 2), (-1, 0), (0, -2)), (0, 0), ((0.29, 0.96), (0.96, -0.29)), (2.1, 0.8)
    )
    teacher = (
        "## A teacher's part\n\nIt costs $5 or $10, see [the notes](https://example.org/a_b#c%20d)."
        "\n\n> A quotation with $x^2$.\n\n| a | b |\n|---|--:|\n| $\\alpha$ | 2 |\n\n"
        "$$\\begin{aligned} a &= b \\\\ &= \\begin{cases} 1 & x > 0 \\\\ 0 & \\text{else}"
        "\\end{cases} \\end{aligned}$$\n\n3. third\n4. fourth"
    )
    blocks = (
        Prose("Two variables are measured on three items."),
        Step("specimen/plain", {"lead": "This matrix is no valid covariance matrix."}, "note"),
        part("Form the matrix", "Add up the squares.", table, Claim((Symbol("S"), halves), ("=",))),
        Step(
            "specimen/roots",
            {"roots": together(roots), "small": roots[1]},
            "step",
            {"root": root},
        ),
        part(
            "Reduce",
            "Each operation is named.",
            chain(bars, expanded, root**2 - 5 * root + 3),
            reduction(rows, row_reduce(rows).stages, PEN.number),
            implies(*roots),
            Claim(
                (Call("transpose", Symbol("q", "1", "bold")), Call("transpose", PEN.vector(unit))),
                ("=",),
            ),
            part("A part of a step", "With a figure.", scatter, role="plain"),
            step("specimen/plain", lead="The shares.", figure=Scree((0.86, 0.14))),
        ),
        part("Answer", "The eigenvalues are these.", *roots, role="answer"),
        PageBreak(),
        Prose(teacher, markdown=True),
        Listing(((Prose("Find the means."), Room(3)), (Prose("Then this:"), roots[0])), "a"),
    )
    return Document("PCA of three observations", blocks, kind)


def named(names=NAMES):
    """Each name in a title, a sentence, a table and a formula."""
    table = Tabulation(("name", *names), tuple((x, *[term(1)] * len(names)) for x in names))
    lines = [Claim((Symbol("x"), term(2) * text(x)), ("=",)) for x in names]
    return Document(" ".join(names), (*(part(x, x, line) for x, line in zip(names, lines)), table))


def oversized(size=50, kind="article"):
    x = Symbol("x", style="bar")
    values = [PEN.decimal(Number(i * 37 % 101 - 40, 8)) for i in range(40)]
    long = plain_sum(values)
    squares = plain_sum([value**2 for value in values])
    names = [f"worst concave points number {j}" for j in range(14)]
    combination = signed_sum([value * text(name) for value, name in zip(values, names)])
    wide = Tabulation(
        ("state", *names, "a_name_" * 12),
        tuple((f"North Carolina {i}", *values[i % 9 : i % 9 + 15]) for i in range(60)),
    )
    lines = (
        chain(x.at(long.number / 40), long / 40, PEN.number(long.number / 40)),
        Claim((Symbol("s"), sqrt(squares / 39), long / sqrt(squares)), ("=", "≈")),
        Claim((text("PC1"), combination), ("=",)),
        together([Claim((x.at(None, i), value), ("=",)) for i, value in enumerate(values)]),
        Claim((Symbol("S"), term(1) / 3 * matrix(size)), ("=",)),
        Claim((Symbol("R"), matrix(9)), ("≈",)),
        wide,
        Tabulation(("item", "sum", "why"), (("1", long, "Some words that go on. " * 9),)),
    )
    inline = step("specimen/plain", lead=["As", Claim((x, long / 40), ("=",)), "x" * 120])
    answer = part("Answer", "All of it.", lines[2], lines[5], wide, role="answer")
    return Document("Too long", (part("Long lines", "They break.", inline, *lines), answer), kind)
