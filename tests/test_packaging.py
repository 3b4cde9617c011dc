import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_subpackage_is_listed_for_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "solver").rglob("*.py")}
    expected = {".".join(folder.parts) for folder in folders} | {"solver.templates"}
    assert set(settings["tool"]["setuptools"]["packages"]) >= expected
