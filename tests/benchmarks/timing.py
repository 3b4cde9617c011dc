"""Timing calls and commands in turn, so that all meet the same load on the machine."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import mean, median
from typing import NamedTuple

# A child's peak memory counts that of the process that started it, so a small one does.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=[
    (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
_, status, used = os.wait4(pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start,
      used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Timing(NamedTuple):
    seconds: float | None
    megabytes: float | None = None
    remark: str = ""
    """Why there is no time."""


class _OutOfTime(BaseException):
    """Not an `Exception`, which a peer might catch and carry on from."""


@contextmanager
def _limited(seconds):
    def stop(*_):
        raise _OutOfTime

    signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


class Clock:
    def __init__(self, cpu):
        self.cpu = cpu
        self.now = time.process_time if cpu else time.perf_counter

    def calls(self, contenders, rounds, batch, limit=10):
        """The mean time of each `name: (draw, work)`, where `work` gets a new `draw()` each call.

        A first round is not counted. One that fails or takes `limit` seconds is not called again.
        """
        times, stopped = {name: [] for name in contenders}, {}
        for _ in range(rounds + 1):
            for name, (draw, work) in contenders.items():
                if name in stopped:
                    continue
                try:
                    times[name].append(mean(self._call(work, draw(), limit) for _ in range(batch)))
                except _OutOfTime:
                    stopped[name] = Timing(None, None, f"stopped after {limit} s")
                except Exception as error:
                    stopped[name] = Timing(None, None, f"fails: {str(error)[:40]}")
        return {name: stopped.get(name) or Timing(mean(x[1:])) for name, x in times.items()}

    def _call(self, work, problem, limit):
        with _limited(limit):
            start = self.now()
            work(problem)
            return self.now() - start

    def commands(self, contenders, rounds, folder):
        """The median time and the peak memory of each `name: arguments`, run in the folder.

        An argument that is a function is called for its value each time.
        """
        runs = {name: [] for name in contenders}
        for _ in range(rounds):
            for name, arguments in contenders.items():
                runs[name].append(self._command(arguments, folder))
        return {
            name: Timing(median(x.seconds for x in found), max(x.megabytes for x in found))
            for name, found in runs.items()
        }

    def _command(self, arguments, folder):
        arguments = [str(x() if callable(x) else x) for x in arguments]
        launch = [sys.executable, "-S", "-c", _LAUNCHER, *arguments]
        done = subprocess.run(launch, cwd=folder, capture_output=True, text=True, check=True)
        status, wall, cpu, peak = map(float, done.stdout.split())
        # `check` ends with 1 when it finds an error.
        if status not in ((0, 1) if "check" in arguments else (0,)) or "Traceback" in done.stderr:
            sys.exit(f"{' '.join(arguments)} failed:\n{done.stderr}")
        return Timing(
            cpu if self.cpu else wall, peak / (1e6 if sys.platform == "darwin" else 976.6)
        )
