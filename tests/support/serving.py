"""The real `pca-solver serve`, on a free loopback port, for tests and benchmarks."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(prelude=""):
    """Yields its address, such as http://127.0.0.1:40123. `prelude` is Python to run first."""
    program = f"{prelude}\nfrom solver.cli import main\nmain(['serve', '--port', '0'])"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline().decode())[0]
        finally:
            server.terminate()
