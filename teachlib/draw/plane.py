"""The points panel: two columns of the data, with axes, markers and names."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs.points import Points
from ..words import say
from . import svg
from .looks import markers
from .placing import place_names, worth_naming

MOST_DRAWN = 2000
TOP, BOTTOM = 32, svg.HEIGHT - 46


def pick_columns(points: Points, columns: Sequence[Any] | None) -> list[int]:
    """The positions of the one or two columns to draw, given by name or by position."""
    if columns is None:
        return list(range(len(points.columns)))[:2]
    known = {position: position for position in range(len(points.columns))}
    found = [
        points.columns.index(str(c)) if str(c) in points.columns else known.get(c)
        for c in ([] if isinstance(columns, str) else columns)
    ]
    if len(found) != 2 or None in found:
        raise ValueError(f"columns must be two of: {', '.join(points.columns)}; not {columns!r}.")
    return [position for position in found if position is not None]


def column_title(points: Points, position: int, language: str) -> str:
    name = points.columns[position]
    return say("column {name}", language, name=name) if name == str(position) else name


def drawn_rows(n: int, most: int) -> np.ndarray:
    return np.arange(n) if n <= most else np.sort(np.random.default_rng(0).permutation(n)[:most])


class Plane:
    """Maps rows to pixels, with room for the points and for any `others`, such as centres."""

    def __init__(
        self,
        points: Points,
        columns: Sequence[Any] | None,
        width: int,
        language: str,
        others: np.ndarray | None = None,
    ) -> None:
        self.points, self.width, self.language = points, width, language
        self.shown = pick_columns(points, columns)
        flat = self.flat(points.values if others is None else np.vstack([points.values, others]))
        low, high = flat.min(axis=0), flat.max(axis=0)
        middle, span = (low + high) / 2, 1.22 * (high - low)
        span[span == 0] = span.max() or 1
        span = np.maximum(span, 1e-9 * np.abs(middle))
        # Distances look true only if both axes share a scale. That is given up when it would
        # flatten the picture, or when hidden columns make them untrue anyway.
        room = np.array([width - 70, BOTTOM - TOP])
        if len(points.columns) == 2 and span.max() < 8 * span.min():
            span = room * (span / room).max()
        self.y = svg.Scale(middle[1] - span[1] / 2, middle[1] + span[1] / 2, BOTTOM, TOP)
        left = svg.left_margin(self.y)
        across = span[0] * max(0.86, (width - 14 - left) / room[0])
        self.x = svg.Scale(middle[0] - across / 2, middle[0] + across / 2, left, width - 14)
        self.rows = drawn_rows(len(points), MOST_DRAWN)
        self.radius = 8 if len(points) <= 12 else 5 if len(points) <= 250 else 3
        self.moves = self.moves_to(points.values[self.rows])

    def flat(self, values: np.ndarray) -> np.ndarray:
        """The shown columns of `values`; one column is drawn along a line."""
        return np.pad(values[:, self.shown], ((0, 0), (0, 2 - len(self.shown))))

    def pixels(self, values: np.ndarray) -> list[tuple[float, float]]:
        across = self.x(values[:, self.shown[0]])
        up = self.y(values[:, self.shown[1]] if len(self.shown) == 2 else np.zeros(len(values)))
        return list(zip(across.tolist(), up.tolist(), strict=True))

    def moves_to(self, values: np.ndarray) -> list[str]:
        return [f"M{x:.0f} {y:.0f}" for x, y in self.pixels(values)]

    def holds(self, values: np.ndarray) -> bool:
        x, y = self.x, self.y
        return all(x.start <= a <= x.end and y.end <= b <= y.start for a, b in self.pixels(values))

    def moved_to(self, row: np.ndarray, x: float, y: float) -> np.ndarray:
        """A copy of `row` whose shown columns put it at the pixel (x, y), or at the edge."""
        x, y = min(max(x, self.x.start), self.x.end), min(max(y, TOP), BOTTOM)
        moved = row.copy()
        moved[self.shown] = [self.x.value_at(x), self.y.value_at(y)][: len(self.shown)]
        return moved

    def dots(self, looks: np.ndarray) -> str:
        """The markers, given the number of each row's look."""
        groups = defaultdict(list)
        for number, move in zip(looks[self.rows].tolist(), self.moves, strict=True):
            groups[number].append(move)
        return "".join(markers(moves, number, self.radius) for number, moves in groups.items())

    def rings(self, values: np.ndarray) -> str:
        r = self.radius + 3.5
        moves = self.moves_to(values)
        return svg.stroke("".join(f"{m}m{-r} 0a{r} {r} 0 1 0 0-.01z" for m in moves), width=1.5)

    def panel(self, body: str, above: str = "") -> svg.Panel:
        return svg.Panel(self.width, self.title, self.axes + body + self.names + above)

    @cached_property
    def title(self) -> str:
        n, d = self.points.values.shape
        notes = [say("2 of {d} columns", self.language, d=d)] if d > 2 else []
        if n > MOST_DRAWN:
            notes.append(
                say(
                    "a sample of {shown} of {n} rows",
                    self.language,
                    shown=f"{MOST_DRAWN:,}",
                    n=f"{n:,}",
                )
            )
        return say("Points", self.language) + (f" ({'; '.join(notes)})" if notes else "")

    @cached_property
    def axes(self) -> str:
        titles = [
            svg.shortened(column_title(self.points, j, self.language), 14) for j in self.shown
        ]
        axes = svg.bottom_axis(self.x, BOTTOM, titles[0])
        if len(titles) == 2:
            axes += svg.left_axis(self.y, self.x.start, titles[1])
        return axes

    @cached_property
    def names(self) -> str:
        if not worth_naming(self.points.index):
            return ""
        pixels = np.array(self.pixels(self.points.values))
        names = [svg.shortened(name) for name in self.points.names]
        size, clear = (16, 15) if len(names) <= 12 else (11.5, 6)
        bounds, parts = (self.x.start + 1, TOP - 4, self.width, BOTTOM - 1), []
        for row, (x, y), end in place_names(pixels, names, size, bounds, clear):
            parts.append(svg.text(x, y, names[row], size, "middle"))
            if end is not None:
                line = svg.through([tuple(pixels[row]), tuple(end)])
                parts.append(svg.stroke(line, width=0.7, more='opacity=".4"'))
        halo = f'style="stroke: {svg.PAPER}" stroke-width="2.5" paint-order="stroke"'
        return f"<g {halo}>{''.join(parts)}</g>"
