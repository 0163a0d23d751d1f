"""Who joined whom: the family tree of clusters, from which members and labels follow."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

STRIDE = 100  # labels are kept after every so many merges, so that no request starts far back


class Lineage:
    """Clusters by id, as in SciPy: rows are 0 to n - 1, and merge t makes cluster n + t."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names, self.n = names, len(names)
        self.pairs: list[tuple[int, int]] = []
        self.heights: list[float] = []
        self.sizes = [1] * self.n
        self.first_rows = list(range(self.n))
        self._kept = [np.arange(self.n)]
        self._latest = (0, self._kept[0])

    def join(self, row: int, column: int, height: float) -> int:
        """Record a merge, and return the id of the cluster it makes."""
        self.pairs.append((row, column))
        self.heights.append(height)
        self.sizes.append(self.sizes[row] + self.sizes[column])
        self.first_rows.append(min(self.first_rows[row], self.first_rows[column]))
        return len(self.sizes) - 1

    def rows_of(self, cluster: int) -> list[int]:
        """The cluster's rows, in the order its name lists them."""
        rows, waiting = [], [cluster]
        while waiting:
            part = waiting.pop()
            if part < self.n:
                rows.append(part)
            else:
                waiting.extend(self.pairs[part - self.n][::-1])
        return rows

    def labels_after(self, merges: int) -> np.ndarray:
        """Each row's group after so many merges, numbered from 0 by first row."""
        done, labels = self._latest
        kept = min(merges // STRIDE, len(self._kept) - 1)
        if not kept * STRIDE <= done <= merges:
            done, labels = kept * STRIDE, self._kept[kept]
        for row, column in self.pairs[done:merges]:
            a, b = labels.item(self.first_rows[row]), labels.item(self.first_rows[column])
            rename = np.arange(-1, self.n - done - 1)  # the groups after the later one move down
            rename[: max(a, b)] += 1
            rename[max(a, b)] = min(a, b)
            done, labels = done + 1, rename.take(labels)
            if done == len(self._kept) * STRIDE:
                self._kept.append(labels)
        self._latest = (done, labels)
        return labels.copy()


@dataclass(frozen=True, slots=True)
class Cluster:
    """One row of the shrinking matrix: an original row, or several merged."""

    id: int
    lineage: Lineage = field(compare=False)

    @property
    def members(self) -> tuple[int, ...]:
        """The positions of its rows in the data, in rising order."""
        return tuple(sorted(self.lineage.rows_of(self.id)))

    @property
    def name(self) -> str:
        """The names of its rows: those of the merge's row, a comma, those of its column."""
        return ",".join(self.lineage.names[row] for row in self.lineage.rows_of(self.id))

    @property
    def label(self) -> str:
        """Its short name: a row's own, or G6, G7, ... as textbooks number merged clusters."""
        return self.lineage.names[self.id] if self.id < self.lineage.n else f"G{self.id + 1}"

    def __len__(self) -> int:
        return self.lineage.sizes[self.id]

    def __repr__(self) -> str:
        return f"Cluster({self.name})"


Pair = tuple[Cluster, Cluster]
