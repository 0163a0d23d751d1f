"""Place names beside points so that no name covers another name or a point."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..algorithms.metrics import measure
from .svg import Pixel, ems

MOST_NAMED = 40  # more points than this go unnamed
ALONG = np.linspace(0, 1, 10)[:, None]  # places along a line
TURNS = np.exp(1j * np.pi / 8 * np.array([0, 8, 4, 12, 2, 14, 6, 10, 1, 15, 7, 9, 3, 13, 5, 11]))


def worth_naming(names: Sequence[object]) -> bool:
    """Names help when there are few, and plain row numbers only when there are very few."""
    n = len(names)
    return n <= 12 or (n <= MOST_NAMED and not all(str(name).isdigit() for name in names))


class NamePlacer:
    """Places one name after another, within `bounds`, which is (left, low, right, high)."""

    def __init__(
        self,
        pixels: np.ndarray,
        names: Sequence[str],
        size: float,
        bounds: tuple[float, ...],
        clear: float,
    ) -> None:
        self.pixels, self.names, self.size, self.bounds = pixels, names, size, bounds
        self.middles, self.halves = pixels, np.full(pixels.shape, clear)  # the boxes that are taken
        rings = clear + 1 + size * np.array([0, 0.7, 1.4, 2.2, 3, 4, 5, 6.5, 8, 10])
        steps = (rings[:, None] * TURNS).ravel()
        self.offsets = np.column_stack([steps.real, steps.imag])

    def most_crowded_first(self) -> list[int]:
        gaps = np.abs(self.pixels[:, None] - self.pixels).max(axis=2)
        return np.argsort(-(gaps < 3 * self.size).sum(axis=1), kind="stable").tolist()

    def place(self, row: int, far: bool) -> tuple[np.ndarray, np.ndarray | None] | None:
        """The middle of the row's name and, if that is `far` off, where a line to it should end."""
        offsets = self.offsets if far else self.offsets[: len(TURNS)]
        half = np.array([ems(self.names[row]) * self.size / 2 + 1, 0.62 * self.size])
        # The point on a name's edge that faces its dot is the middle of a side, or a corner.
        tries = self.pixels[row] + offsets + np.sign(offsets.round(6)) * half
        inside = ((tries - half >= self.bounds[:2]) & (tries + half <= self.bounds[2:])).all(axis=1)
        gaps = _gaps(tries, half, self.middles, self.halves)
        free = np.flatnonzero(inside & (gaps >= 0).all(axis=1)).tolist()
        for best in free:  # beside its point, and beside no other
            to_points = gaps[best, : len(self.pixels)]
            if best < len(TURNS) and np.count_nonzero(to_points < to_points[row] + 2) == 1:
                self._take(tries[[best]], half)
                return tries[best], None
        free = [best for best in free if best >= len(TURNS)] or (free if far else [])
        if not free:
            return None
        start = self.pixels[row]
        best = next((b for b in free if not self._crosses_a_name(start, offsets[b])), free[0])
        self._take(tries[[best]], half)
        self._take(start + ALONG * offsets[best], np.ones(2))  # keep later names off this line
        return tries[best], start + offsets[best]

    def _crosses_a_name(self, start: np.ndarray, offset: np.ndarray) -> bool:
        n = len(self.pixels)
        gaps = _gaps(start + ALONG * offset, np.zeros(2), self.middles[n:], self.halves[n:])
        return bool((gaps < 0).any())

    def _take(self, middles: np.ndarray, half: np.ndarray) -> None:
        self.middles = np.vstack([self.middles, middles])
        self.halves = np.vstack([self.halves, np.broadcast_to(half, middles.shape)])


def _gaps(
    boxes: np.ndarray, half: np.ndarray, others: np.ndarray, halves: np.ndarray
) -> np.ndarray:
    """How far each box, given by its middle, is from each other one; negative if they overlap."""
    across = np.abs(boxes[:, [0]] - others[:, 0]) - half[0] - halves[:, 0]
    up = np.abs(boxes[:, [1]] - others[:, 1]) - half[1] - halves[:, 1]
    return np.maximum(across, up)


def place_names(
    pixels: np.ndarray, names: Sequence[str], size: float, bounds: tuple[float, ...], clear: float
) -> Iterator[tuple[int, np.ndarray, np.ndarray | None]]:
    """Each row for whose name there is room, and its place."""
    placer = NamePlacer(pixels, names, size, bounds, clear)
    for row in placer.most_crowded_first():
        if place := placer.place(row, far=True):
            yield row, *place


def place_badges(rings: list[Pixel]) -> np.ndarray:
    """Where each centre's number goes, from its ring: clear of numbers, and if it can, of rings."""
    corners = np.array([(-14, -17), (14, -17), (-14, 17), (14, 17)])
    middles = np.reshape(rings, (-1, 2))
    badges = np.full(middles.shape, np.inf)
    for j, tries in enumerate(middles[:, None] + corners):
        # 22 pixels, the width of a number's badge, is all the room that it needs.
        room = [measure(tries, others).min(axis=1).clip(max=22) for others in (badges, middles)]
        badges[j] = tries[(100 * room[0] + room[1]).argmax()]
    return (badges - middles).round()
