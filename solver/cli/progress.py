"""A progress bar on a terminal, for work that takes over a second."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Timer
from typing import Any

_DELAY = 1.0


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[str, int, int], None]]:
    """Yields `update(label, done, total)`. Quick work never loads the library that draws."""
    state: dict[str, Any] = {"description": label, "completed": 0, "total": total}
    bars, lock = [], Lock()

    def show() -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

        columns = (SpinnerColumn(), "{task.description}", BarColumn(), TimeElapsedColumn())
        bar = Progress(
            *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
        )
        with lock:
            bars.append((bar, bar.add_task(**state)))
            bar.start()

    def update(label: str, done: int, total: int) -> None:
        with lock:
            state.update(description=label, completed=done, total=total)
            for bar, task in bars:
                bar.update(task, **state)

    timer = Timer(_DELAY, show)
    if sys.stderr.isatty():
        timer.start()
    try:
        yield update
    finally:
        timer.cancel()
        if timer.is_alive():
            timer.join()
        for bar, _ in bars:
            bar.stop()
