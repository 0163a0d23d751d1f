"""The two halves of a k-means pass, each doing only the work that the last pass left undone."""

from collections.abc import Callable
from functools import partial

import numpy as np

from .blocks import in_blocks

MANY_ROWS = 1000  # below this, starting afresh is quicker than keeping track
CAUTION = 1 - 1e-8  # wider than the tie rule, so that a row near a tie is always looked at
Totals = tuple[np.ndarray, np.ndarray]


class SkipSettledRows:
    """An assign step that skips the rows whose nearest centre cannot have changed.

    A row's lead is how much nearer its own centre is than the runner-up. Moving the centres
    shrinks it by at most its own centre's move plus the largest other move, and while any is left
    the row stays where it is. The idea is Hamerly's (2010).
    """

    def __init__(
        self, squared_distances: Callable, nearest: Callable, x: np.ndarray, centres: np.ndarray
    ) -> None:
        self.squared_distances, self.nearest, self.centres = squared_distances, nearest, centres
        self.labels, self.lead = np.zeros(len(x), dtype=np.intp), np.zeros(len(x))

    def __call__(self, x: np.ndarray, centres: np.ndarray) -> np.ndarray:
        moves = np.linalg.norm(centres - self.centres, axis=1)
        largest_other = np.full(len(moves), moves.max())
        largest_other[moves.argmax()] = np.sort(moves)[:-1].max(initial=0)
        self.lead -= (moves + largest_other).take(self.labels)
        self.centres, self.labels = centres, self.labels.copy()
        unsure = np.flatnonzero(self.lead <= 0)
        in_blocks(partial(self._look_again, x, unsure), rows=len(unsure), width=len(centres))
        return self.labels

    def _look_again(self, x: np.ndarray, unsure: np.ndarray, block: slice) -> None:
        rows = unsure[block]
        squared = self.squared_distances(x.take(rows, axis=0), self.centres)
        self.labels[rows] = labels = self.nearest(squared)
        own_cells = labels * len(rows) + np.arange(len(rows))
        to_own = squared.take(own_cells)
        squared.ravel()[own_cells] = np.inf
        self.lead[rows] = np.sqrt(squared.min(axis=0)) * CAUTION - np.sqrt(to_own)


class RunningTotals:
    """Keeps each cluster's sum and size, and corrects them for the rows that changed cluster."""

    def __init__(self, totals: Callable[[np.ndarray, np.ndarray, int], Totals]) -> None:
        self.totals = totals
        self.labels: np.ndarray | None = None
        self.sums = self.sizes = np.empty(0)

    def __call__(self, x: np.ndarray, labels: np.ndarray, k: int) -> Totals:
        before, self.labels = self.labels, labels
        if before is not None and len(moved := np.flatnonzero(labels != before)) < len(x) // 3:
            rows = x.take(moved, axis=0)
            gained, came = self.totals(rows, labels[moved], k)
            lost, went = self.totals(rows, before[moved], k)
            self.sums, self.sizes = self.sums + gained - lost, self.sizes + came - went
            # Taking away nearly all of a sum leaves mostly rounding error: then add up afresh.
            if (np.abs(lost) <= 1000 * np.abs(self.sums)).all():
                return self.sums, self.sizes
        self.sums, self.sizes = self.totals(x, labels, k)
        return self.sums, self.sizes
