"""The two halves of a k-means pass, each doing only the work that the last pass left undone."""

import numpy as np
from scipy.sparse import csc_array

from .metrics import in_blocks, measure
from .ties import TOLERANCE, first_largest, reach

FEW_ROWS = 1000  # below this, starting afresh is quicker than keeping track


class NearestCentre:
    """Finds each row's nearest centre, skipping rows whose answer cannot have changed.

    A row's lead is how much nearer its own centre is than the runner-up. Moving the centres
    shrinks it by at most its own centre's move plus the largest other move, and while any is left
    the row stays where it is. The idea is Hamerly's (2010).
    """

    def __init__(self, x: np.ndarray, centres: np.ndarray) -> None:
        self.x, self.centres = x, centres
        self.labels, self.lead = np.zeros(len(x), dtype=np.intp), np.zeros(len(x))

    def __call__(self, centres: np.ndarray) -> np.ndarray:
        if len(self.x) < FEW_ROWS:
            return nearest(measure(centres, self.x, "sqeuclidean"))
        moves = np.linalg.norm(centres - self.centres, axis=1)
        others = np.full(len(moves), moves.max())
        others[moves.argmax()] = np.sort(moves)[:-1].max(initial=0)
        self.lead -= (moves + others).take(self.labels)
        self.centres, self.labels = centres, self.labels.copy()
        unsure = np.flatnonzero(self.lead <= 0)
        in_blocks(lambda part: self._look_again(unsure[part]), len(unsure), len(centres))
        return self.labels

    def _look_again(self, rows: np.ndarray) -> None:
        table = measure(self.centres, self.x.take(rows, axis=0), "sqeuclidean")
        self.labels[rows] = labels = nearest(table)
        own = labels * len(rows) + np.arange(len(rows))
        to_own = table.take(own)
        table.ravel()[own] = np.inf
        self.lead[rows] = np.sqrt(table.min(axis=0)) * (1 - 10 * TOLERANCE) - np.sqrt(to_own)


class ClusterMeans:
    """Keeps each cluster's sum, and corrects it for the rows that changed cluster."""

    def __init__(self, x: np.ndarray, k: int) -> None:
        self.x, self.k = x, k
        self.labels = np.full(len(x), -1)
        self.sums, self.sizes = np.zeros((k, x.shape[1])), np.zeros(k, dtype=np.intp)

    def __call__(self, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The means, with zeros for a cluster that has no rows, and the sizes."""
        if len(labels) < FEW_ROWS or not self._correct(labels):
            self.sums, self.sizes = totals(self.x, labels, self.k)
        self.labels = labels
        return self.sums / np.maximum(self.sizes, 1)[:, None], self.sizes

    def _correct(self, labels: np.ndarray) -> bool:
        moved = np.flatnonzero(labels != self.labels)
        if len(moved) > len(labels) // 5:
            return False
        rows = self.x.take(moved, axis=0)
        gained, came = totals(rows, labels[moved], self.k)
        lost, went = totals(rows, self.labels[moved], self.k)
        self.sums, self.sizes = self.sums + gained - lost, self.sizes + came - went
        # Taking away nearly all of a sum leaves mostly rounding error: then add up afresh.
        return bool((np.abs(lost) <= 10 * np.abs(self.sums)).all())


def nearest(table: np.ndarray) -> np.ndarray:
    """For each column of a centres-by-rows table of squared distances, the first nearest centre."""
    k = len(table)
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    # Equal to argmax(axis=0) of the ties, which NumPy does several times more slowly.
    return k - ((table <= table.min(axis=0) * reach(1.0) ** 2) * countdown).max(axis=0).astype(
        np.intp
    )


def totals(x: np.ndarray, labels: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's column sums, and its number of rows."""
    n, d = x.shape
    if x.size < 20_000:
        cells = (labels[:, None] * d + np.arange(d)).ravel()
        sums = np.bincount(cells, x.ravel(), k * d).reshape(k, d)
    else:
        sums = csc_array((np.ones(n), labels, np.arange(n + 1)), shape=(k, n)) @ x
    return sums, np.bincount(labels, minlength=k)


def squared_gaps(x: np.ndarray, centres: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Each row's squared distance from its own centre."""
    gaps = centres.take(labels, axis=0)
    gaps -= x
    return np.einsum("ij,ij->i", gaps, gaps)


def restart_empty(
    x: np.ndarray, centres: np.ndarray, labels: np.ndarray, sizes: np.ndarray
) -> tuple[tuple[int, int], ...]:
    """Move each centre with no rows to the worst-served row. Returns (cluster, row) pairs."""
    if sizes.all():
        return ()
    gaps, restarted = squared_gaps(x, centres, labels), []
    for cluster in np.flatnonzero(sizes == 0).tolist():
        row = first_largest(gaps)
        centres[cluster] = x[row]
        gaps[(x == x[row]).all(axis=1)] = 0
        restarted.append((cluster, row))
    return tuple(restarted)
