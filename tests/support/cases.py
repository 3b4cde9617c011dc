"""The published cases in tests/cases."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.tools import require

_FOLDER = Path(__file__).parents[1] / "cases"


def cases(name):
    """Parameters for a test, from "solutions", "questions" or "mistakes"."""
    found = json.loads((_FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    return [pytest.param(case, id=case["name"]) for case in found]


def problem_file(case, folder):
    """Write the case's problem into a folder, beside the table that it names."""
    if case["problem"].get("table") == "usarrests.csv":
        usarrests(folder)
    path = folder / "problem.json"
    path.write_text(json.dumps(case["problem"]), encoding="utf-8")
    return path


def usarrests(folder, states=False):
    """Have R write its USArrests table into a folder, with the states' names if asked."""
    script = f"write.csv(USArrests, 'usarrests.csv', row.names = {str(states).upper()})"
    subprocess.run([require("Rscript"), "-e", script], cwd=folder, check=True)
    return folder / "usarrests.csv"
