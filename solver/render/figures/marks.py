"""The primitives that both templates draw. A page unit is about a pixel on a phone; y runs down."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, takewhile
from typing import Literal, NamedTuple, TypeAlias

from solver.working.figures import Point

WIDTH = 400
TITLE_SIZE, TEXT_SIZE, SMALL_SIZE = 13, 12, 10

Say: TypeAlias = Callable[..., str]
"""Calls the macro of that name in `figures/words.txt`."""
Color: TypeAlias = Literal["ink", "muted", "first", "second"]
Anchor: TypeAlias = Literal["start", "middle", "end"]


class Path(NamedTuple):
    points: tuple[Point, ...]
    color: Color
    width: float = 1
    """Of the outline; 0 for none."""
    fill: float = 0
    """The opacity of the inside. A filled path is closed."""
    opacity: float = 1
    dashed: bool = False

    @property
    def pairs(self) -> list[str]:
        """The points as "x,y", which a template joins far quicker than it loops."""
        text = "%.1f,%.1f " * len(self.points) % tuple(chain(*self.points))
        return text.replace(".0,", ",").replace(".0 ", " ").split()


class Dots(NamedTuple):
    centers: tuple[Point, ...]
    radius: float
    color: Color
    opacity: float = 1


class Text(NamedTuple):
    words: str
    x: float
    y: float
    """Of the baseline."""
    size: int
    color: Color = "ink"
    anchor: Anchor = "middle"
    upright: bool = False
    """Turned to read upward."""


@dataclass
class Drawing:
    """Texts lie on top. Dots lie on the paths, unless they are a cloud that would hide them."""

    height: float
    width: float = WIDTH
    cloud: bool = False
    paths: list[Path] = field(default_factory=list)
    dots: list[Dots] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    @property
    def smallest_type(self) -> int:
        return min((text.size for text in self.texts), default=TEXT_SIZE)

    def path(
        self,
        points: Iterable[Point],
        color: Color,
        width: float = 1,
        fill: float = 0,
        opacity: float = 1,
        dashed: bool = False,
    ) -> None:
        self.paths.append(Path(tuple(points), color, width, fill, opacity, dashed))

    def scatter(
        self, centers: Iterable[Point], radius: float, color: Color, opacity: float = 1
    ) -> None:
        self.dots.append(Dots(_short(centers), radius, color, opacity))

    def write(
        self,
        words: str,
        at: Point,
        size: int = TEXT_SIZE,
        color: Color = "ink",
        anchor: Anchor = "middle",
        upright: bool = False,
    ) -> None:
        """Words whose height is centered on the point."""
        drop = 0.35 * size
        x, y = (at[0] + drop, at[1]) if upright else (at[0], at[1] + drop)
        self.texts.append(Text(words, round(x, 1), round(y, 1), size, color, anchor, upright))

    def arrow(self, tail: Point, tip: Point, color: Color, width: float) -> None:
        length = math.dist(tail, tip)
        if length < 1:
            return
        head = min(4 + 3 * width, 0.6 * length)
        dx, dy = (head * (b - a) / length for a, b in zip(tail, tip))
        x, y = tip[0] - dx, tip[1] - dy
        self.path([tail, (x + 0.2 * dx, y + 0.2 * dy)], color, width)
        wings = [(x - 0.36 * dy, y + 0.36 * dx), (x + 0.36 * dy, y - 0.36 * dx)]
        self.path([tip, *wings], color, 0, fill=1)

    def note(self, sentence: str) -> None:
        """A remark under the figure, which grows to hold it."""
        lines: list[str] = []
        for word in sentence.split():
            if lines and text_width(f"{lines[-1]} {word}", TEXT_SIZE) < self.width - 8:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        for line in lines:
            self.write(line, (self.width / 2, self.height + 8), TEXT_SIZE, "muted")
            self.height += 16


def _short(points: Iterable[Point]) -> tuple[Point, ...]:
    return tuple([(round(x, 1), round(y, 1)) for x, y in points])


_EMS = {
    **dict.fromkeys("abcdeghknopqsuvxyz", 0.57),
    **dict.fromkeys("0123456789", 0.6),
    **dict.fromkeys("fijlrtIJ .,:;'()[]/-", 0.34),
    **dict.fromkeys("mwMW%@…", 1.0),
}


@lru_cache(maxsize=1024)
def text_width(words: str, size: int) -> float:
    """A generous estimate, since the font is the reader's."""
    return size * sum(
        [_EMS.get(c) or (1.0 if unicodedata.east_asian_width(c) in "WF" else 0.72) for c in words]
    )


def shortened(words: str, size: int, room: float) -> str:
    """The words on one line, with the middle left out if need be: names often differ at the end."""
    words = short = " ".join(words.split())
    keep = min(len(words), int(room / size * 3))
    while keep > 1 and text_width(short, size) > room:
        keep -= 1
        short = f"{words[: keep - keep // 3].rstrip()}…{words[len(words) - keep // 3 :].lstrip()}"
    return short


def all_shortened(names: Sequence[str], size: int, room: float) -> list[str]:
    """Names that fit. Where some are too long, the words that all of them share go first."""
    if len(set(names)) > 1 and any(text_width(name, size) > room for name in names):
        words = [re.findall(r"[\W_]*[^\W_]+|.+", name) for name in names]
        start = _shared([w[:-1] for w in words])
        end = _shared([w[:start:-1] for w in words])
        # The last shared word stays, to give "…question 7" and not "…7".
        start = max(start - 1, 0)
        kept = ("".join(w[start : len(w) - end]).strip() for w in words)
        names = ["…" * (start > 0) + middle + "…" * (end > 0) for middle in kept]
    return [shortened(name, size, room) for name in names]


def _shared(lists: list[list[str]]) -> int:
    """How many first words all the lists have in common."""
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*lists))))
