"""Runs the manual's examples, page by page and in order, in a folder that holds docs/examples.

A YAML, CSV or text block whose first line is `# NAME` is saved under that name. In a console
block, what follows a command must appear in its output. Python blocks are run, as doctests if they
have prompts.
"""

import contextlib
import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from solver.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FILE_NAME = re.compile(r"# ([\w./-]+\.\w+)\n")


def squeezed(text):
    return " ".join(text.replace("┃", " ").split())


def run(command, capsys):
    words = shlex.split(command, comments=True)
    if words[:2] == ["python", "run.py"]:
        words = words[1:]
    if words[0] not in ("pca-solver", "run.py") or words[1] in ("serve", "test"):
        return None
    with pytest.raises(SystemExit) as stop:
        main(words[1:])
    output = "".join(capsys.readouterr())
    assert stop.value.code in ((0, 1) if words[1] == "check" else (0,)), output
    return squeezed(output)


def run_session(text, capsys):
    output = None
    for line in filter(str.strip, text.replace("\\\n", " ").splitlines()):
        if line.startswith("$ "):
            output = run(line[2:], capsys)
        elif output is not None and line.strip() != "…":
            assert squeezed(line) in output


def run_python(text, names):
    if ">>>" not in text:
        exec(text, names)
        return
    test = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, capsys):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    names = {}
    fences = [x for x in MarkdownIt().parse(page.read_text("utf-8")) if x.type == "fence"]
    with contextlib.chdir(tmp_path):
        for fence in fences:
            kind, text = fence.info, fence.content
            if named := FILE_NAME.match(text):
                Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
                Path(named[1]).write_text(text[named.end() :], "utf-8")
            elif kind == "console":
                run_session(text, capsys)
            elif kind == "sh":
                run_session(re.sub(r"(?m)^(?=\w)", "$ ", text), capsys)
            elif kind in ("python", "pycon"):
                run_python(text, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
