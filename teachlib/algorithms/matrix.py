"""The distance matrix as it shrinks on paper: two rows go, and a new one is written last.

Each row remembers its smallest cell. Rows only lose cells, so that number can be out of
date but never too large, and a row is scanned again only when it seems to be the winner.
This makes a whole run take about n² operations instead of n³.
"""

from collections.abc import Iterator

import numpy as np

from .clusters import Cluster, Lineage, Pair
from .distances import Distances
from .ledger import Ledger
from .points import Points
from .ties import first_smallest, reach

ZERO = np.zeros(1)


class ShrinkingMatrix:
    """Rows and columns are positions in the matrix as it is now; `ids` says whose they are."""

    def __init__(self, distances: Distances, method: str, points: Points | None) -> None:
        self.distances, self.method, self.points = distances, method, points
        n = len(distances)
        self.lineage = Lineage(distances.names)
        self.ids, self.sizes = np.arange(n), np.ones(n)
        self._ledger = Ledger(distances)
        self._smallest, nearest = self._ledger.write_first_rows()
        self._nearest: list[int] = nearest.tolist()  # by id: whose column that smallest cell is in
        self._gone_after = np.full(2 * n, n)  # by id: the number of the merge that used it up
        self._rivals: list[tuple[float, np.ndarray]] = []  # per merge: the rows that may tie

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, row: int) -> np.ndarray:
        """The distances from one cluster to all of them."""
        cluster = self.ids.item(row)
        left = self._ledger.across(cluster, self.ids[:row])
        return np.concatenate((left, ZERO, self._ledger.down(cluster, self.ids[row + 1 :])))

    def nearest_pair(self) -> tuple[int, int]:
        """The row and column of the first smallest cell of the lower triangle."""
        while True:
            lowest = int(self._smallest.argmin())
            if self._rescan_if_stale(lowest):
                continue
            limit = reach(self._smallest.item(lowest))
            rivals = self._smallest <= limit
            row = int(rivals.argmax())
            if row == lowest or not self._rescan_if_stale(row):
                self._rivals.append((limit, np.packbits(rivals)))
                return row, self.position(self._nearest[self.ids.item(row)])

    def replace(self, row: int, column: int, new_row: np.ndarray, height: float) -> None:
        """Delete two clusters, where column < row, and write their union last."""
        a, b = self.ids.item(row), self.ids.item(column)
        merged = self.lineage.join(a, b, height)
        self._gone_after[a] = self._gone_after[b] = len(self.lineage.pairs)

        def close_up(values: np.ndarray, last: float) -> np.ndarray:
            values[column : row - 1] = values[column + 1 : row]
            values[row - 1 : -2] = values[row + 1 :]
            values[-2] = last
            return values[:-1]

        self.ids = close_up(self.ids, merged)
        self.sizes = close_up(self.sizes, self.lineage.sizes[merged])
        self._smallest = close_up(self._smallest, np.inf)
        cells = close_up(new_row, 0)[:-1]
        self._ledger.write(merged, self.ids[:-1], cells)
        self._nearest.append(merged)
        self._remember(len(cells), cells)

    def position(self, cluster: int) -> int:
        return int(self.ids.searchsorted(cluster))

    def _rescan_if_stale(self, row: int) -> bool:
        cluster = self.ids.item(row)
        stale = self._gone_after.item(self._nearest[cluster]) < self.lineage.n
        if stale:
            self._remember(row, self._ledger.across(cluster, self.ids[:row]))
        return bool(stale)

    def _remember(self, row: int, cells: np.ndarray) -> None:
        column = first_smallest(cells) if row else row  # the top row has no cells
        self._smallest[row] = cells[column] if row else np.inf
        self._nearest[self.ids.item(row)] = self.ids.item(column)

    # The past: everything below stays true however far the run has moved on.

    def ids_after(self, merges: int) -> np.ndarray:
        return np.flatnonzero(self._gone_after[: self.lineage.n + merges] > merges)

    def cells(self, cluster: int, earlier: np.ndarray) -> np.ndarray:
        """A cluster's distances to earlier clusters that were there when it was made."""
        return self._ledger.across(cluster, earlier)

    def square_after(self, merges: int) -> np.ndarray:
        ids = self.ids_after(merges)
        square = np.zeros((len(ids), len(ids)))
        for row, cluster in enumerate(ids.tolist()):
            square[row, :row] = square[:row, row] = self.cells(cluster, ids[:row])
        return square

    def nearest_pairs_after(self, merges: int) -> Iterator[Pair]:
        """Every pair that tied for nearest after so many merges, in reading order."""
        ids = self.ids_after(merges)
        limit, rivals = self._rivals[merges]
        for row in np.flatnonzero(np.unpackbits(rivals)):
            cluster, earlier = ids.item(row), ids[:row]
            for other in earlier[self.cells(cluster, earlier) <= reach(limit)]:
                yield Cluster(cluster, self.lineage), Cluster(int(other), self.lineage)
