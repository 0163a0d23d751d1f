"""Measure the distance from each of some points to each of some others."""

from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

from ..inputs.arguments import require_one_of
from ..inputs.distances import Distances, Rows, refuse_other_metric, refuse_too_many
from ..inputs.points import Data, Points, frozen, read_points, refuse_undefined
from ..speed.dot_products import DotProducts

METRICS = ("euclidean", "sqeuclidean", "manhattan", "chebyshev", "cosine", "correlation")


def measure(these: np.ndarray, those: np.ndarray, metric: str = "euclidean") -> np.ndarray:
    """A row for each of `these` points, with its distance to each of `those`."""
    table = cdist(these, those, "cityblock" if metric == "manhattan" else metric)
    if metric in ("cosine", "correlation"):
        table[table < 1e-12] = 0  # what rounding leaves of 1 - 1
    return table


class PointDistances(Distances):
    """Distances between points, worked out a block at a time as they are needed."""

    metric: str

    def __init__(self, points: Points, metric: str) -> None:
        require_one_of("metric", metric, METRICS)
        refuse_undefined(points, metric)
        self.points, self.metric, self.names = points, metric, points.names
        wide = DotProducts.pays(points.values, metric)
        self._shortcut = DotProducts(measure, points.values, metric) if wide else None

    @cached_property
    def values(self) -> np.ndarray:
        return frozen(measure(self.points.values, self.points.values, self.metric))

    def block(self, rows: Rows, columns: Rows) -> np.ndarray:
        if self._shortcut:
            return self._shortcut.block(rows, columns)
        return measure(self.points.values[rows], self.points.values[columns], self.metric)


def distance_matrix(data: Data, metric: str = "euclidean", *, as_points: bool = False) -> Distances:
    """The distance between every two rows of `data`.

    `metric` is "euclidean", "sqeuclidean", "manhattan", "chebyshev", "cosine" or "correlation".
    `as_points=True` accepts a table that would be refused for looking like a distance matrix.
    """
    points = read_points(data, allow_square=as_points)
    refuse_too_many(len(points))
    return PointDistances(points, metric)


def as_distances(data: Data, metric: str) -> Distances:
    """Distances as they are, or the distances between points."""
    if isinstance(data, Distances):
        refuse_other_metric(data, metric)
        return data
    return PointDistances(read_points(data), metric)
