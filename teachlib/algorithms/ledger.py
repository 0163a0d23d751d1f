"""Storage for a lower triangle that only ever gains rows.

A cluster's row holds its distances to the clusters written before it, and never changes.
So the matrix at any earlier step can still be read, and a whole run takes about n² cells.
"""

import numpy as np

from .distances import Distances
from .metrics import in_blocks
from .ties import reach

PAGE = 128  # after so many merges, new rows stop leaving room for clusters that are gone


class Ledger:
    """The cell in row r and column c < r is `cells[start[r] + place[page[r], c]]`."""

    def __init__(self, distances: Distances) -> None:
        n = self.n = len(distances)
        self.cells = np.empty(n * (n + 2 * min(n, PAGE)))
        self.start = np.zeros(2 * n, dtype=np.intp)
        self.start[: n + 1] = np.arange(n + 1) * np.arange(-1, n) // 2
        self.page = np.zeros(2 * n, dtype=np.intp)
        self.page[n:] = np.arange(n) // PAGE
        self.place = np.tile(np.arange(2 * n), (n // PAGE + 1, 1))
        self.distances = distances

    def write_first_rows(self) -> tuple[np.ndarray, np.ndarray]:
        """Write the rows of the data. Returns each one's smallest cell, and its column."""
        smallest, nearest = np.empty(self.n), np.empty(self.n, dtype=np.intp)

        def write(rows: slice) -> None:
            block = self.distances.block(rows, slice(0, rows.stop))
            corner = block[:, rows]
            corner[~np.tri(len(corner), k=-1, dtype=bool)] = np.inf
            smallest[rows] = block.min(axis=1)
            nearest[rows] = (block <= reach(smallest[rows, None])).argmax(axis=1)
            cells = [line[:row] for row, line in enumerate(block, rows.start)]
            begin, end = self.start[rows.start], self.start[rows.stop]
            np.concatenate(cells, out=self.cells[begin:end])
            # Fresh memory is slow at first touch: touch the merged rows' now, on several cores.
            self.cells[self.start[self.n] :][begin:end:512] = 0

        in_blocks(write, self.n, self.n)
        return smallest, nearest

    def write(self, cluster: int, earlier: np.ndarray, row: np.ndarray) -> None:
        """Add the row of a new cluster: its distances to all the `earlier` ones still there."""
        place = self.place[self.page[cluster]]
        if cluster > self.n and (cluster - self.n) % PAGE == 0:
            place[earlier] = np.arange(len(earlier))
            place[cluster:] -= cluster - len(earlier)
        start = self.start[cluster]
        self.cells[start:][place.take(earlier)] = row
        self.start[cluster + 1] = start + place[cluster]

    def across(self, cluster: int, earlier: np.ndarray) -> np.ndarray:
        """Read along a cluster's row."""
        if cluster >= self.n + PAGE:
            earlier = self.place[self.page[cluster]].take(earlier)
        return self.cells[self.start[cluster] :].take(earlier)

    def down(self, cluster: int, later: np.ndarray) -> np.ndarray:
        """Read down a cluster's column."""
        cells = self.start.take(later)
        split = later.searchsorted(self.n + PAGE)  # on the first page, a place is just the id
        cells[:split] += cluster
        if split < len(later):
            cells[split:] += self.place[:, cluster].take(self.page.take(later[split:]))
        return self.cells.take(cells)
