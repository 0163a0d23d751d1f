"""Measure the distance from each of some points to each of some others."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.spatial.distance import cdist

from .points import Points, require_one_of

METRICS = ("euclidean", "sqeuclidean", "manhattan", "chebyshev", "cosine", "correlation")
Rows = slice | np.ndarray
BLOCK_CELLS = 130_000  # a block of this many distances stays in the processor's cache


def measure(these: np.ndarray, those: np.ndarray, metric: str = "euclidean") -> np.ndarray:
    """A row for each of `these` points, with its distance to each of `those`."""
    table = cdist(these, those, "cityblock" if metric == "manhattan" else metric)
    if metric in ("cosine", "correlation"):
        table[table < 1e-12] = 0  # what rounding leaves of 1 - 1
    return table


class DotProducts:
    """Squared distances as |a|² + |b|² - 2 a·b, which is much quicker with many columns.

    That loses digits for points close together, so those are measured again the plain way.
    """

    def __init__(self, x: np.ndarray) -> None:
        self.x, near_zero = x, x - x[len(x) // 2]
        self.squares, ones = np.einsum("ij,ij->i", near_zero, near_zero), np.ones(len(x))
        self.left = np.column_stack([near_zero, self.squares, ones])
        self.right = np.column_stack([-2 * near_zero, ones, self.squares])

    def __call__(self, rows: Rows, columns: Rows) -> np.ndarray:
        table = self.left[rows] @ self.right[columns].T
        close = np.flatnonzero(table <= 1e-3 * self.squares[columns])
        if len(close) > table.size / 20:
            return measure(self.x[rows], self.x[columns], "sqeuclidean")
        i, j = np.divmod(close, table.shape[1])
        table[i, j] = ((self.x[rows][i] - self.x[columns][j]) ** 2).sum(axis=1)
        return table


def refuse_undefined(points: Points, metric: str) -> None:
    """Cosine needs a direction, and correlation needs a row that varies."""
    require_one_of("metric", metric, METRICS)
    x = points.values
    if metric == "cosine":
        undefined, why = ~x.any(axis=1), "is all zeros"
    elif metric == "correlation":
        if x.shape[1] < 3:
            raise ValueError("Correlation needs at least three columns. Choose another metric.")
        undefined = np.ptp(x, axis=1) <= 4 * np.spacing(np.abs(x).max(axis=1))
        why = "is the same in every column"
    else:
        return
    if undefined.any():
        raise ValueError(
            f'Row "{points.names[undefined.argmax()]}" {why}, so its {metric} distance is '
            "undefined. Leave the row out, or choose another metric."
        )


def in_blocks(work: Callable[[slice], None], rows: int, width: int) -> None:
    """Call `work` on successive slices of `rows` rows, on several cores when there are many."""
    step = max(64, BLOCK_CELLS // width)
    blocks = [slice(top, min(top + step, rows)) for top in range(0, rows, step)]
    if len(blocks) < 4:
        for block in blocks:
            work(block)
        return
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        list(pool.map(work, blocks))
