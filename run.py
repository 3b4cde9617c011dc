"""Set up and run pca-solver from a clone, with nothing but Python 3.11 or newer.

    python run.py solve "(4,11), (8,4), (13,5), (7,14)" -o output/pca.html
    python run.py test [pytest's arguments]

Anything but `test` is passed to the pca-solver command. The first run makes .venv and installs the
project there; later runs install again only if pyproject.toml has changed.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)


def set_up(command, advice):
    # Standard input and output belong to the user's command, which may be in a pipe.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(advice)


def install(extras):
    """Install the project with these extras, unless that was done from this file in this folder."""
    state = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    record = VENV / "installed.txt"
    done = record.read_text().split() if record.exists() and PYTHON.exists() else []
    if state in done and set(extras) <= set(done):
        return
    print("Installing pca-solver and its libraries into .venv ...", file=sys.stderr)
    set_up(
        [sys.executable, "-m", "venv", str(VENV)],
        "Could not make .venv. On Debian or Ubuntu, install the package python3-venv first.",
    )
    target = f".[{','.join(extras)}]" if extras else "."
    set_up(
        [str(PYTHON), "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target],
        "Could not install pca-solver: see pip's message above. If .venv is damaged, delete it.",
    )
    record.write_text(" ".join([state, *extras]))


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"pca-solver needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install(["test"])
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install([])
    return subprocess.call([str(SCRIPTS / "pca-solver"), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
