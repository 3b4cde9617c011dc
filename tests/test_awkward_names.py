"""Users' names and statements come out as that text in every format of a real solution."""

import csv
import html
import io
import json
import re

import docx
import pytest

import solver
from tests.support.tools import compile_latex, pdf_text

LATIN = ["cost_$ & 50% <b>", "α", "=1+1", "{{7*7}}"]
NAMES = [*LATIN, "рост", "身高"]
STATEMENT = r"**Not bold**, $x$, \input{none} and <i>."


def solution(names):
    rows = [
        [name, *((i * 5 + j * j + i * i * j) % 13 for j in range(len(names)))]
        for i, name in enumerate(names)
    ]
    table = io.StringIO()
    csv.writer(table).writerows([["who", *names], *rows])
    return solver.solve(table.getvalue(), given="data", title=names[0], statement=STATEMENT)


def assert_holds(text, names):
    squeezed = "".join(text.split())
    for name in [*names, STATEMENT]:
        assert "".join(name.split()) in squeezed


def test_text_html_and_json():
    solved = solution(NAMES)
    assert_holds(solved.render(width=200), NAMES)
    page = solved.render("html")
    assert "<b>" not in page
    assert_holds(html.unescape(re.sub("<[^>]*>", "", page)), NAMES)
    assert json.loads(solved.render("json"))["variables"] == NAMES


@pytest.mark.parametrize(("names", "engine"), [(LATIN, "pdflatex"), (NAMES, "xelatex")])
def test_latex(names, engine, tmp_path):
    source = solution(names).render("latex")
    assert ("xelatex" in source[:400].lower()) == (engine == "xelatex")
    compiled = compile_latex(source, tmp_path, engine)
    assert not compiled.missing_characters
    assert_holds(pdf_text(compiled.pdf).replace("𝛼", "α"), names)


def test_pdf_and_word(tmp_path):
    solution(NAMES[:-1]).save(tmp_path / "a.pdf")
    solution(NAMES).save(tmp_path / "a.docx")
    assert_holds(pdf_text(tmp_path / "a.pdf"), NAMES[:-1])
    assert_holds(" ".join(x.text for x in docx.Document(tmp_path / "a.docx").paragraphs), NAMES)


def test_the_scores_run_no_formula():
    labels = [row[0] for row in csv.reader(io.StringIO(solution(NAMES).render("csv")))][1:]
    assert labels == [name if name != "=1+1" else "'=1+1" for name in NAMES]
