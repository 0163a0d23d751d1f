"""The distance matrix: a type of its own, so that it is never mistaken for points."""

from collections.abc import Iterable
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import pandas as pd

from ..words import numbers
from .metrics import DotProducts, Rows, measure, refuse_undefined
from .points import Data, Points, frozen, read_points
from .triangles import complete_square

MAX_ROWS = 10_000
SHOWN_ROWS = 32


class Distances:
    """The distances between named rows, from a square matrix or a typed triangle.

    >>> Distances([[7], [2, 5]], names="ABC")
       A  B  C
    A  0
    B  7  0
    C  2  5  0
    """

    metric: str | None = None  # known only for distances that were computed from points

    def __init__(self, rows: Any, names: Iterable[Any] | None = None) -> None:
        if not isinstance(rows, list | tuple | np.ndarray | pd.DataFrame):
            raise ValueError("Distances takes a square table, or a triangle as a list of rows.")
        refuse_too_many(len(rows))
        square, self.names = complete_square(rows, names)
        self._square = frozen(square)

    @property
    def values(self) -> np.ndarray:
        """The square matrix. It is read-only: work on `values.copy()`."""
        return self._square

    def block(self, rows: Rows, columns: Rows) -> np.ndarray:
        """A rectangle of the matrix, as a new array."""
        return self._square[rows][:, columns].copy()

    def __len__(self) -> int:
        return len(self.names)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype=dtype, copy=copy)

    def _triangle(self) -> tuple[pd.DataFrame, str]:
        shown = slice(0, SHOWN_ROWS)
        corner, names = self.block(shown, shown), list(self.names[shown])
        cells = np.where(np.tri(len(names)), np.reshape(numbers(corner.ravel()), corner.shape), "")
        note = f"The first {SHOWN_ROWS} of {len(self)} rows." if len(self) > SHOWN_ROWS else ""
        return pd.DataFrame(cells, index=names, columns=names), note

    def __repr__(self) -> str:
        table, note = self._triangle()
        lines = [*table.to_string().splitlines(), note]
        return "\n".join(line.rstrip() for line in lines).rstrip()

    def _repr_html_(self) -> str:
        table, note = self._triangle()
        # These classes keep Jupyter from reading a name such as $x$ as a formula.
        return table.to_html(border=0, classes="tex2jax_ignore mathjax_ignore") + escape(note)


class Measured(Distances):
    """Distances between points, worked out a block at a time as they are needed."""

    metric: str

    def __init__(self, points: Points, metric: str) -> None:
        refuse_undefined(points, metric)
        self.points, self.metric, self.names = points, metric, points.names
        wide = len(points.columns) >= 12 and len(points) > 200 and metric.endswith("euclidean")
        self._squared = DotProducts(points.values) if wide else None

    @cached_property
    def values(self) -> np.ndarray:
        return frozen(measure(self.points.values, self.points.values, self.metric))

    def block(self, rows: Rows, columns: Rows) -> np.ndarray:
        if not self._squared:
            return measure(self.points.values[rows], self.points.values[columns], self.metric)
        table = self._squared(rows, columns)
        return np.sqrt(table, out=table) if self.metric == "euclidean" else table


def distance_matrix(data: Data, metric: str = "euclidean", *, as_points: bool = False) -> Distances:
    """The distance between every two rows of `data`.

    `metric` is "euclidean", "sqeuclidean", "manhattan", "chebyshev", "cosine" or "correlation".
    `as_points=True` accepts a table that would be refused for looking like a distance matrix.
    """
    points = read_points(data, allow_square=as_points)
    refuse_too_many(len(points))
    return Measured(points, metric)


def as_distances(data: Data, metric: str) -> Distances:
    """Distances as they are, or the distances between points."""
    if not isinstance(data, Distances):
        return Measured(read_points(data), metric)
    if metric not in ("euclidean", data.metric):
        raise ValueError(f"These are distances already, so metric={metric!r} cannot apply.")
    return data


def refuse_too_many(rows: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(
            f"{rows:,} rows are too many for a full distance matrix (the limit is {MAX_ROWS:,}). "
            "Take a sample, such as table.sample(2000), or use k-means."
        )
