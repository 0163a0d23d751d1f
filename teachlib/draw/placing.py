"""Place names beside points so that no name covers another name or a point."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..algorithms.metrics import measure
from .svg import ems

MOST_NAMED = 40  # more points than this go unnamed
Pixel = tuple[float, float]
TURNS = np.exp(1j * np.pi / 8 * np.array([0, 8, 4, 12, 2, 14, 6, 10, 1, 15, 7, 9, 3, 13, 5, 11]))


def worth_naming(names: Sequence[object]) -> bool:
    """Names help when there are few, and plain row numbers only when there are very few."""
    n = len(names)
    return n <= 12 or (n <= MOST_NAMED and not all(str(name).isdigit() for name in names))


def place_names(
    pixels: np.ndarray, names: Sequence[str], size: float, bounds: tuple[float, ...], clear: float
) -> Iterator[tuple[int, np.ndarray, np.ndarray | None]]:
    """Yield each row, the middle of its name, and where a line to a far-off name should end.

    `bounds` is (left, low, right, high). A name for which there is no room is left out.
    """
    middles, halves = pixels, np.full(pixels.shape, clear)
    rings = clear + 1 + size * np.array([0, 0.7, 1.4, 2.2, 3, 4, 5, 6.5, 8, 10])
    steps = (rings[:, None] * TURNS).ravel()
    offsets = np.column_stack([steps.real, steps.imag])
    # The point on a name's edge that faces its dot: the middle of a side, or a corner.
    facing = np.sign(offsets.round(6))
    crowding = (np.abs(pixels[:, None] - pixels).max(axis=2) < 3 * size).sum(axis=1)
    for row in np.argsort(-crowding, kind="stable").tolist():
        half = np.array([ems(names[row]) * size / 2 + 1, 0.62 * size])
        tries = pixels[row] + offsets + facing * half
        inside = ((tries - half >= bounds[:2]) & (tries + half <= bounds[2:])).all(axis=1)
        covers = (np.abs(tries[:, None] - middles) < half + halves).all(axis=2).any(axis=1)
        if (free := inside & ~covers).any():
            best = int(free.argmax())
            end = pixels[row] + offsets[best] if best >= len(TURNS) else None
            yield row, tries[best], end
            middles, halves = np.vstack([middles, tries[best]]), np.vstack([halves, half])
            if end is not None:  # keep later names off this line
                line = np.linspace(pixels[row], end, 6)
                middles, halves = np.vstack([middles, line]), np.vstack([halves, np.ones((6, 2))])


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
