"""Heavy jobs, each in a process of its own.

A thread cannot be stopped, and FLINT holds the interpreter's lock while it works, so in the
server's process one long calculation would stall every other request.
"""

from __future__ import annotations

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from threading import Semaphore
from typing import Any, TypeVar, cast

from solver.errors import InputError
from solver.web import limits

T = TypeVar("T")


class Busy(InputError):
    """Nothing is wrong with the request, but its turn did not come."""

    def __init__(self) -> None:
        super().__init__("The server is busy with other large problems. Try again in a minute.")


class Slots:
    """A few jobs run, a few more wait, and the rest are refused at once."""

    def __init__(self) -> None:
        self._running = Semaphore(limits.HEAVY_RUNNING)
        self._admitted = Semaphore(limits.HEAVY_RUNNING + limits.HEAVY_WAITING)

    def run(self, job: Callable[[], T]) -> T:
        if not self._admitted.acquire(blocking=False):
            raise Busy
        try:
            if not self._running.acquire(timeout=limits.SECONDS):
                raise Busy
            try:
                return _apart(job)
            finally:
                self._running.release()
        finally:
            self._admitted.release()


def _apart(job: Callable[[], T]) -> T:
    # Only this module writes what either side unpickles; a user's text is a string inside it.
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps(job),
            capture_output=True,
            timeout=limits.SECONDS,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise InputError(
            f"This takes longer than the {limits.SECONDS} seconds that the page allows. "
            "Try fewer variables or digits, or the pca-solver command, which has no time limit."
        ) from None
    if done.returncode:
        raise RuntimeError(f"A job failed:\n{done.stderr.decode(errors='replace')}")
    result = pickle.loads(done.stdout)
    if isinstance(result, InputError):
        raise result
    return cast(T, result)


def _main() -> None:
    # If the server is killed, nobody else is left to stop this process.
    faulthandler.dump_traceback_later(2 * limits.SECONDS, exit=True)
    job: Callable[[], Any] = pickle.load(sys.stdin.buffer)
    try:
        result = job()
    except InputError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
