"""The matrix panel: a lower triangle in numbers, or as a heat map when digits get too small."""

import base64
import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image

from ..words import number, numbers, say
from . import svg
from .looks import ALONE, COLOURS, markers
from .placing import MOST_NAMED

TOP, ROOM = 34, svg.HEIGHT - 40
MOST_IN_NUMBERS = 13  # twelve rows and the new one
SHADES = 15  # with one more for a blank, a cell takes four bits
OPACITIES = bytes([0, *np.linspace(18, 255, SHADES).astype(int)])  # shade 0 is "no cell"
Cell = tuple[int, int]


@dataclass
class MatrixPanel:
    """`values` has NaN wherever there is no cell; `largest` gets the strongest shade."""

    values: np.ndarray
    labels: Sequence[str]
    looks: Sequence[int]
    largest: float
    width: int
    language: str

    def __post_init__(self) -> None:
        m = len(self.values)
        self.texts: dict[Cell, str] = {}
        self.names = [svg.shortened(name) for name in self.labels] if m <= MOST_NAMED + 1 else []
        self.h = min(52, ROOM / m)
        if m <= MOST_IN_NUMBERS:
            cells = [(i, j) for i, j in np.argwhere(~np.isnan(self.values)).tolist()]
            for names_at_left, digits in ((True, 3), (False, 3), (False, 2)):
                texts = numbers((self.values[cell] for cell in cells), digits)
                self._fit(min(17, 10 + 40 / m), names_at_left)
                widest = max(map(svg.ems, texts), default=1)
                self.digits = min(21, 0.6 * self.h, (self.w - 3) / widest)
                if self.digits >= (15 if names_at_left else 8.5):
                    self.texts = dict(zip(cells, texts, strict=True))
                    return
        self._fit(name_size=min(15, 0.88 * self.h), names_at_left=False)

    def _fit(self, name_size: float, names_at_left: bool) -> None:
        """Make the cells as wide as they can be, with each name to the right of its row."""
        self.size, self.names_at_left = name_size, names_at_left
        widths = [name_size * svg.ems(name) + 20 for name in self.names] or [0] * len(self.values)
        self.left = max(widths) + 2 if names_at_left else 6
        room = self.width - 4 - self.left
        fits = [(room - width) / i for i, width in enumerate(widths) if i]
        self.w = min([72, *fits])

    @property
    def grid(self) -> list[float]:
        """Where the cells are, for the player to know which one the pointer is over."""
        return [round(value, 3) for value in (self.left, TOP, self.w, self.h)]

    def cell(self, row: int, column: int, columns: int = 1, rows: int = 1) -> str:
        x, y = self.left + column * self.w, TOP + row * self.h
        return svg.box(x, y, columns * self.w, rows * self.h)

    def draw(
        self, chosen: Cell | None = None, ties: Sequence[Cell] = (), merging: bool = False
    ) -> svg.Panel:
        """With `merging`, the chosen cell's two rows are struck out and the last row is new."""
        m, old = len(self.values), chosen if chosen and merging else ()
        parts = [self._numbers() if self.texts or m == 1 else self._heat()]
        if old:
            lines = "".join(self.cell(i, 0, i) + self.cell(i + 1, i, 1, m - 2 - i) for i in old)
            if self.texts:
                parts.append(f'<path d="{lines}" fill="{COLOURS[1]}" opacity=".25"/>')
            else:
                parts.append(svg.stroke(lines, COLOURS[1], 1.5))
            parts.append(svg.stroke(self.cell(m - 1, 0, m - 1), COLOURS[2], 2.5))
        dashed = "".join(self.cell(*tie) for tie in ties)
        parts.append(svg.stroke(dashed, svg.ACCENT, 2, 'stroke-dasharray="5 3"'))
        if chosen:
            parts.append(svg.stroke(self.cell(*chosen), svg.ACCENT, 4))
        parts += [self._name(row, struck=row in old) for row in range(len(self.names))]
        parts.append('<path class="tl-cursor" fill="none" stroke="currentColor" stroke-width="2"/>')
        body = f'<g class="tl-matrix">{"".join(parts)}</g>'
        return svg.Panel(self.width, say("Distance matrix", self.language), body)

    def _name(self, row: int, struck: bool) -> str:
        y, name, look = TOP + (row + 0.5) * self.h, self.names[row], self.looks[row]
        x, radius = self.left + row * self.w + 5, min(6, 0.36 * self.size)
        words = svg.text(x, y, name, self.size)
        if self.names_at_left and row:
            words += svg.text(self.left - 6, y, name, self.size, "end")
        if struck:
            words = f'<g text-decoration="line-through">{words}</g>'
        if look == ALONE:
            return words
        return words + markers([f"M{x + self.size * svg.ems(name) + 8:.1f} {y:.1f}"], look, radius)

    def _numbers(self) -> str:
        parts = [svg.stroke("".join(self.cell(*cell) for cell in self.texts), more='opacity=".25"')]
        for (row, column), words in self.texts.items():
            x, y = self.left + (column + 0.5) * self.w, TOP + (row + 0.5) * self.h
            parts.append(svg.text(x, y, words, self.digits, "middle"))
        return "".join(parts)

    def _heat(self) -> str:
        m, x = len(self.values), self.width - 150
        shades = np.fmax(1 + self.values * ((SHADES - 0.5) / (self.largest or 1)), 0)  # NaN to 0
        return (
            _image(shades, self.left, TOP, m * self.w, m * self.h)
            + _colour_bar(x)
            + svg.text(x, TOP + 27, "0", 13)
            + svg.text(x + 130, TOP + 27, number(self.largest, 3), 13, "end")
        )


@cache
def _colour_bar(x: float) -> str:
    return _image(np.arange(1, SHADES + 1)[None], x, TOP + 4, 130, 12)


def _image(shades: np.ndarray, x: float, y: float, width: float, height: float) -> str:
    """One pixel per cell: far smaller, and quicker to show, than a rectangle per cell."""
    picture, file = Image.fromarray(shades.astype(np.uint8)), io.BytesIO()
    picture.putpalette([30, 120, 200] * len(OPACITIES))
    picture.save(file, "png", transparency=OPACITIES, bits=4, compress_type=zlib.Z_RLE)
    return (
        f'<image x="{x:.1f}" y="{y}" width="{width:.1f}" height="{height:.1f}" '
        'preserveAspectRatio="none" style="image-rendering: pixelated" '
        f'href="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"/>'
    )


def cell_table(labels: Sequence[str], rows: Sequence[tuple[np.ndarray, np.ndarray]]) -> dict:
    """Every cell as text, once, for the player to show on hover.

    `rows` has, for each cluster, the ids of the columns in its row and their values.
    """
    lines = []
    for cluster, (columns, values) in enumerate(rows):
        line = np.full(cluster, "", dtype=object)
        line[columns] = ("%.6g " * len(values) % tuple(values.tolist())).split()
        lines.append(" ".join(line))
    return {"labels": list(labels), "rows": lines}
