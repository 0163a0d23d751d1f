"""Where a matrix's cells and names go at one width, and whether its numbers fit."""

from collections.abc import Sequence

from . import svg

ROOM = svg.HEIGHT - 14
SLANT = 30  # degrees, of names that are larger than their rows are high
Cell = tuple[int, int]


class MatrixGrid:
    """`spellings` offers the cells' numbers, and then the same with fewer digits."""

    def __init__(
        self, rows: int, names: Sequence[str], spellings: Sequence[list[str]], width: int
    ) -> None:
        self.rows, self.names, self.width = rows, names, width
        self.texts: list[str] = []  # none, if it must be a heat map
        zoom = 1.4 if width == svg.WIDE else 1
        tries = [(texts, False) for texts in spellings]
        for texts, names_at_left in [(texts, True) for texts in spellings[:1]] + tries:
            self._fit(zoom * min(18, 10 + 44 / rows), names_at_left, slanted=False)
            widest = max(map(svg.ems, texts), default=1)
            roomy, tight = 0.8 * self.w / widest, (self.w - 3) / widest
            self.digits = min(22 * zoom, 0.6 * self.h, max(roomy, min(tight, 13)))
            if self.digits >= (16 if names_at_left else 8.5):
                self.texts = texts
                return
        slanted = width == svg.WIDE and len(names) > 20
        size = 18 if slanted else min(15 * zoom, 0.9 * ROOM / rows)
        self._fit(size, names_at_left=False, slanted=slanted)

    def _fit(self, name_size: float, names_at_left: bool, slanted: bool) -> None:
        """Make the cells as large as they can be, with each name to the right of its row."""
        self.size, self.names_at_left, self.slanted = name_size, names_at_left, slanted
        widths = [name_size * svg.ems(name) + 22 for name in self.names] or [0]
        left = max(widths) - 12 if names_at_left else 6
        room, last = self.width - 4 - left, self.rows - 1
        fits = [(room - width) / i for i, width in enumerate(widths) if i]
        self.w = min([self.width / 6 + 30, room / max(last, 1), *fits])
        above = max(widths[:4]) / 2 if slanted else 0
        self.h = min((ROOM - above) / self.rows, max(0.9 * self.w, 52), 90)
        used = max(last * self.w, *(i * self.w + width for i, width in enumerate(widths)))
        self.left = left + (room - used) / 2
        self.top = (svg.HEIGHT + above - self.rows * self.h) / 2

    def corner(self, row: float, column: float) -> svg.Pixel:
        return self.left + column * self.w, self.top + row * self.h

    def middle(self, row: int, column: int) -> svg.Pixel:
        return self.corner(row + 0.5, column + 0.5)

    def box(self, row: int, column: int, columns: int = 1, rows: int = 1) -> str:
        return svg.box(*self.corner(row, column), columns * self.w, rows * self.h)
