"""Euclidean distances between points with many columns."""

from collections.abc import Callable

import numpy as np

from ..inputs.distances import Rows


class DotProducts:
    """Squared distances as |a|² + |b|² - 2 a·b, which is one matrix product.

    That loses digits for points close together, so those are measured again the plain way.
    """

    @staticmethod
    def pays(x: np.ndarray, metric: str) -> bool:
        return x.shape[1] >= 12 and len(x) > 200 and metric in ("euclidean", "sqeuclidean")

    def __init__(self, measure: Callable[..., np.ndarray], x: np.ndarray, metric: str) -> None:
        self.measure, self.x, self.metric = measure, x, metric
        near_zero, ones = x - x[len(x) // 2], np.ones(len(x))
        self.squares = np.einsum("ij,ij->i", near_zero, near_zero)
        self.left = np.column_stack([near_zero, self.squares, ones])
        self.right = np.column_stack([-2 * near_zero, ones, self.squares])

    def block(self, rows: Rows, columns: Rows) -> np.ndarray:
        these, those = self.x[rows], self.x[columns]
        table = self.left[rows] @ self.right[columns].T
        close = np.flatnonzero(table <= 1e-3 * self.squares[columns])
        if len(close) > table.size / 20:
            return self.measure(these, those, self.metric)
        i, j = np.divmod(close, table.shape[1])
        table[i, j] = ((these[i] - those[j]) ** 2).sum(axis=1)
        return np.sqrt(table, out=table) if self.metric == "euclidean" else table
