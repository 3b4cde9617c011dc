"""Running many like tasks, on the other cores too once that pays."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Task = TypeVar("Task")
Result = TypeVar("Result")
Progress: TypeAlias = Callable[[int, int], None]
"""Is told how many tasks are done, and of how many."""

_START = 0.6
"""About the seconds that a new process takes to do its first task."""
_SAMPLE = 0.15
"""Seconds of work from which the time for the rest is estimated."""
_CHUNK = 0.1
"""Seconds of work that are sent at a time."""


def run(
    work: Callable[[Task], Result], tasks: Sequence[Task], progress: Progress | None = None
) -> list[Result]:
    """The results in order, the same however many processes shared the work."""
    results: dict[int, Result] = {}

    def finish(i: int, result: Result) -> None:
        results[i] = result
        if progress:
            progress(len(results), len(tasks))

    started = time.perf_counter()
    for i, task in enumerate(tasks):
        finish(i, work(task))
        if not i:
            # The first task pays for imports and templates.
            started = time.perf_counter()
        elif (spent := time.perf_counter() - started) > _SAMPLE:
            each, rest = spent / i, range(i + 1, len(tasks))
            if (helpers := min(int(each * len(rest) / (2 * _START)), len(rest) - 1)) > 0:
                size = max(int(_CHUNK / each), 1)
                chunks = [rest[j : j + size] for j in range(0, len(rest), size)]
                _share(work, tasks, chunks, helpers, finish)
                break
    return [results[i] for i in range(len(tasks))]


def _share(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    chunks: list[range],
    wanted: int,
    finish: Callable[[int, Result], None],
) -> None:
    """This process works from the front, while the helpers start and work from the back."""
    # Unlike multiprocessing's, loky's processes do not run the user's script or notebook again.
    import loky

    helpers = min(wanted, loky.cpu_count() - 1)
    pool = loky.ProcessPoolExecutor(helpers) if helpers else None
    sent: dict[Future[list[Result]], range] = {}
    try:
        while chunks or sent:
            while pool and len(chunks) > 1 and len(sent) < 2 * helpers:
                chunk = chunks.pop()
                sent[pool.submit(_each, work, [tasks[i] for i in chunk])] = chunk
            # At the end, a helper's last chunk is done here sooner than waited for.
            for i in chunks.pop(0) if chunks else sent.popitem()[1]:
                finish(i, work(tasks[i]))
            for future in [x for x in sent if x.done()]:
                for i, result in zip(sent.pop(future), future.result()):
                    finish(i, result)
    finally:
        if pool:
            pool.shutdown(kill_workers=True)


def _each(work: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    return [work(task) for task in tasks]
