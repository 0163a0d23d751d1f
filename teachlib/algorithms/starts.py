"""Ways to choose the first centres of k-means."""

from typing import Any

import numpy as np

from .centres import squared_gaps, totals
from .linkage import linkage
from .metrics import measure
from .points import Data, Points, as_table, read_labels, read_points, require_one_of
from .ties import first_largest, first_smallest

RANDOM_STARTS = ("k-means++", "random", "farthest")
STARTS = (*RANDOM_STARTS, "hierarchy")


def spread_out(x: np.ndarray, k: int, init: str, rng: np.random.Generator) -> list[int]:
    """Pick k different rows: the first by chance, each next by its distance from those so far."""
    rows = [int(rng.integers(len(x)))]
    gaps = np.full(len(x), np.inf)
    while len(rows) < k:
        gaps = np.minimum(gaps, measure(x[rows[-1:]], x, "sqeuclidean")[0])
        if init == "farthest":
            rows.append(first_largest(gaps))
        else:
            # k-means++ favours far rows; "random" gives every unused place the same chance.
            chances = np.cumsum(gaps if init == "k-means++" else gaps > 0)
            rows.append(int(chances.searchsorted(rng.random() * chances[-1], side="right")))
    return rows


def central_members(data: Data, labels: Any) -> np.ndarray:
    """For each cluster, in order of label, the position of its member nearest its mean."""
    x = read_points(data).values
    codes, distinct = read_labels(labels, len(x))
    sums, sizes = totals(x, codes, len(distinct))
    gaps = np.sqrt(squared_gaps(x, sums / sizes[:, None], codes))
    groups = np.split(np.argsort(codes, kind="stable"), np.cumsum(sizes)[:-1])
    return np.array([rows[first_smallest(gaps[rows])] for rows in groups])


def first_centres(points: Points, k: int, init: Any, seed: int) -> np.ndarray:
    x = points.values
    if not isinstance(init, str):
        return _given_centres(points, k, init)
    require_one_of("init", init, STARTS)
    if init == "hierarchy":
        return x[central_members(points, linkage(points, "single").cut(k))]
    return x[spread_out(x, k, init, np.random.default_rng(seed))]


def _given_centres(points: Points, k: int, init: Any) -> np.ndarray:
    try:
        table = init if isinstance(init, np.ndarray) else as_table(init)
        given = read_points(table, allow_square=True)
    except ValueError as error:
        raise ValueError(f"The starting centres (init) cannot be used. {error}") from None
    if given.values.shape != (k, len(points.columns)):
        raise ValueError(
            f"init must hold k = {k} centres of {len(points.columns)} numbers each, "
            f"but its shape is {given.values.shape}."
        )
    if given.columns != points.columns and sorted(given.columns) == sorted(points.columns):
        return given.values[:, [given.columns.index(name) for name in points.columns]]
    return given.values
