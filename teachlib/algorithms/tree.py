"""A finished hierarchical clustering, and the groups that cutting it gives."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
import pandas as pd

from .clusters import Lineage
from .merge import Merge
from .points import require_whole
from .ties import reach


@dataclass(frozen=True, eq=False)
class Tree:
    """All the merges of a run, in order."""

    merges: tuple[Merge, ...]
    lineage: Lineage

    def cut(self, k: int | None = None, *, height: float | None = None) -> np.ndarray:
        """Each row's group once `k` groups are left, or before the first merge above `height`."""
        n = self.lineage.n
        if (k is None) == (height is None):
            raise ValueError("Give either the number of groups, cut(3), or cut(height=2.5).")
        if k is not None:
            require_whole("k", k)
            if k > n:
                raise ValueError(f"{n} rows cannot be cut into k = {k} groups.")
            return self.lineage.labels_after(n - k)
        if not isinstance(height, Real) or not height >= 0:
            raise ValueError(f"height must be a number, at least 0; it is {height!r}.")
        above = (t for t, merge in enumerate(self.merges) if merge.height > reach(float(height)))
        return self.lineage.labels_after(next(above, n - 1))

    def schedule(self) -> pd.DataFrame:
        """One line per merge: who joined, at what height, and whether another pair tied."""
        lines = [
            (
                m.row.label,
                m.column.label,
                m.height,
                m.merged.label,
                len(m.merged),
                any(m.each_tie()),
            )
            for m in self.merges
        ]
        columns = ["row", "column", "height", "becomes", "size", "tied"]
        steps = pd.RangeIndex(1, len(lines) + 1, name="merge")
        return pd.DataFrame(lines, index=steps, columns=columns)

    def to_scipy(self) -> np.ndarray:
        """The linkage matrix that `scipy.cluster.hierarchy` works with."""
        lines = [(*sorted((m.row.id, m.column.id)), m.height, len(m.merged)) for m in self.merges]
        return np.array(lines, dtype=float).reshape(-1, 4)

    def __repr__(self) -> str:
        return f"Tree({self.lineage.n} rows, {len(self.merges)} merges)"
