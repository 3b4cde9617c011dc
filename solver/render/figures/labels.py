"""Finding room for labels, so that none covers another, a point or an arrow."""

from __future__ import annotations

import math

from solver.render.figures.axes import LEFT, RIGHT, TOP
from solver.render.figures.marks import Color, Drawing, text_width
from solver.working.figures import Point

Box = tuple[float, float, float, float]
_TURNS = [math.radians(a) for a in (0, 180, 90, -90, 40, -40, 140, -140, 65, -65, 115, -115)]
_OUTWARD_TURNS = sorted((math.radians(a) for a in range(-180, 180, 20)), key=abs)
_GAPS = (4.5, 9, 14, 20, 28, 38)


class Room:
    """What is taken of a plotting area: a row of bits for each page unit of its height."""

    def __init__(self, height: float) -> None:
        self._floor = TOP + height
        self._rows = [0] * (int(self._floor) + 2)
        self._labels: list[tuple[str, Point, int, Color]] = []
        self._leaders: list[tuple[Point, Point, Color]] = []

    def take(self, box: Box) -> None:
        bits = _bits(box)
        for y in range(max(int(box[1]), 0), min(int(box[3]) + 1, len(self._rows))):
            self._rows[y] |= bits

    def take_dot(self, center: Point, radius: float) -> None:
        x, y = center
        self.take((x - radius, y - radius, x + radius, y + radius))

    def take_line(self, start: Point, end: Point) -> None:
        rows = self._rows
        for x, y in _along(start, end):
            rows[int(y)] |= 7 << int(x - 1)

    def is_free(self, box: Box) -> bool:
        if box[0] < LEFT + 1 or box[2] > RIGHT - 1 or box[1] < TOP + 1 or box[3] > self._floor - 1:
            return False
        bits = _bits(box)
        return not any(map(bits.__and__, self._rows[int(box[1]) : int(box[3]) + 1]))

    def label(
        self,
        words: str,
        at: Point,
        size: int,
        color: Color,
        tail: Point | None = None,
        reach: float = 40,
    ) -> bool:
        """Put the words near a point, or ahead of the arrow from `tail`, if there is room."""
        dx, dy = text_width(words, size) / 2 + 1, size / 2
        turns, ahead = _TURNS, 0.0
        if tail:
            turns, ahead = _OUTWARD_TURNS, math.atan2(at[1] - tail[1], at[0] - tail[0])
        for gap in (gap for gap in _GAPS if gap <= reach):
            for turn in turns:
                cos, sin = math.cos(ahead + turn), math.sin(ahead + turn)
                near = (at[0] + gap * cos, at[1] + gap * sin)
                # The box touches `near` with the side or corner that faces the point.
                x, y = near[0] + dx * _clamp(2 * cos), near[1] + dy * _clamp(2 * sin)
                box = (x - dx, y - dy, x + dx, y + dy)
                if not self.is_free(box):
                    continue
                if gap > _GAPS[0]:
                    if self._crosses_label(at, near):
                        continue
                    self.take_line(at, near)
                    self._leaders.append((at, near, color))
                self.take(box)
                self._labels.append((words, (x, y), size, color))
                return True
        return False

    def _crosses_label(self, start: Point, end: Point) -> bool:
        line = _along(start, end)[::3]
        for words, (x, y), size, _ in self._labels:
            if abs(y - end[1]) < _GAPS[-1] + size:
                dx = text_width(words, size) / 2
                if any(abs(b - y) < size / 2 and abs(a - x) < dx for a, b in line):
                    return True
        return False

    def copy(self) -> Room:
        other = Room(self._floor - TOP)
        other._rows, other._labels = self._rows.copy(), self._labels.copy()
        other._leaders = self._leaders.copy()
        return other

    def write_on(self, page: Drawing) -> None:
        for start, end, color in self._leaders:
            page.path([start, end], color, 0.5, opacity=0.7)
        for label in self._labels:
            page.write(*label)


def _along(start: Point, end: Point) -> list[Point]:
    steps = int(math.dist(start, end) / 2) + 1
    dx, dy = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
    x, y = start
    return [(x + i * dx, y + i * dy) for i in range(steps + 1)]


def _bits(box: Box) -> int:
    return (2 << int(box[2])) - (1 << max(int(box[0]), 0))


def _clamp(x: float) -> float:
    return max(-1, min(1, x))
