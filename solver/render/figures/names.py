"""Naming points and arrows: by name where that fits, else by a number with a key, else not."""

from __future__ import annotations

import math
from collections.abc import Sequence

from solver.render.figures.labels import Room
from solver.render.figures.marks import (
    SMALL_SIZE,
    TEXT_SIZE,
    Color,
    Drawing,
    Say,
    all_shortened,
    text_width,
)
from solver.working.figures import Point

MOST = 60
"""More points than this are a cloud, and get no names."""
_FEW = 15
_LONGEST = 140
_SHORTEST_ARROW = 10
_TRIES = 4


def of_arrows(
    page: Drawing, room: Room, center: Point, tips: list[Point], names: Sequence[str], say: Say
) -> Room:
    order = sorted(range(len(tips)), key=lambda i: -math.dist(center, tips[i]))
    # A name far from its arrow's tip is easily taken for another's, so smaller type comes first.
    attempts = [(TEXT_SIZE, 5), (SMALL_SIZE, 10), (SMALL_SIZE, 20)]
    for size, reach in attempts if len(tips) <= _FEW else ():
        trial = room.copy()
        if all(
            text_width(names[i], size) < _LONGEST
            and trial.label(" ".join(names[i].split()), tips[i], size, "second", center, reach)
            for i in order
        ):
            return trial
    visible = [i for i in order if math.dist(center, tips[i]) >= _SHORTEST_ARROW]
    shown = [i for i in visible if room.label(str(i + 1), tips[i], SMALL_SIZE, "second", center)]
    if len(shown) < len(tips):
        page.note(say("arrows_unnumbered", len(tips) - len(shown)))
    _key(page, names, shown, "second")
    return room


def of_points(
    page: Drawing, room: Room, points: list[Point], names: Sequence[str], say: Say
) -> Room:
    if len(names) > MOST:
        page.note(say("points_unnamed", len(names), len(names)))
    if not 0 < len(names) <= MOST:
        return room
    size = TEXT_SIZE if len(names) <= _FEW else SMALL_SIZE
    short = all_shortened(names, size, _LONGEST)
    crowding = [sum([abs(a - x) < 45 and abs(b - y) < 20 for a, b in points]) for x, y in points]
    wanted: set[int] = set()
    for tries_left in reversed(range(_TRIES)):
        # Numbers take their places first. A name that finds no room becomes a number.
        trial, numbered, failed = room.copy(), set(), set()
        for i in sorted(range(len(names)), key=lambda i: (i not in wanted, -crowding[i])):
            if i in wanted or not trial.label(short[i], points[i], size, "ink"):
                numbered.add(i)
                if not trial.label(str(i + 1), points[i], size, "ink"):
                    failed.add(i)
        is_mostly_numbers = len(numbered) > len(names) / 2
        if len(wanted) == len(names) or not (failed or is_mostly_numbers):
            break
        wanted = set(range(len(names))) if is_mostly_numbers or tries_left == 1 else numbered
    if failed:
        page.note(say("points_unnamed", len(failed), len(names)))
    _key(page, names, list(numbered - failed), "ink")
    return trial


def _key(page: Drawing, names: Sequence[str], numbered: list[int], color: Color) -> None:
    if not numbered:
        return
    columns = 2 if len(numbered) <= 32 else 3
    short = all_shortened(
        [names[i] for i in sorted(numbered)], SMALL_SIZE, page.width / columns - 24
    )
    longest = max(text_width(name, SMALL_SIZE) for name in short)
    columns = max(columns, min(5, int(page.width / (longest + 24))))
    rows, width = math.ceil(len(numbered) / columns), page.width / columns
    left = (page.width - math.ceil(len(numbered) / rows) * width + width - longest - 20) / 2
    for k, (i, name) in enumerate(zip(sorted(numbered), short)):
        x, y = left + k // rows * width + 14, page.height + 9 + k % rows * 12
        page.write(str(i + 1), (x, y), SMALL_SIZE, color, "end")
        page.write(name, (x + 4, y), SMALL_SIZE, anchor="start")
    page.height += rows * 12 + 6
