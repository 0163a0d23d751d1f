"""k-means: send each row to its nearest centre, move each centre to its rows' mean, repeat."""

import warnings
from collections import deque
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from .centres import ClusterMeans, NearestCentre, restart_empty
from .kmeans_step import KMeansStep
from .points import Data, Points, read_points, require_whole
from .starts import RANDOM_STARTS, first_centres
from .ties import reach


def assign_and_update(
    points: Points, centres: np.ndarray, seed: int, max_passes: int
) -> Iterator[KMeansStep]:
    """Alternate the two steps until an assign step changes nothing."""
    x, step = points.values, partial(KMeansStep, points, seed)
    nearest_centre, cluster_means = NearestCentre(x, centres), ClusterMeans(x, len(centres))
    labels = np.full(len(x), -1)
    yield step("start", 0, centres, labels)

    for passes in range(1, max_passes + 1):
        before, labels = labels, nearest_centre(centres)
        moved = labels != before
        changed, example = int(np.count_nonzero(moved)), int(moved.argmax())
        yield step("assign", passes, centres, labels, example, changed)
        if changed == 0:
            return

        centres, sizes = cluster_means(labels)
        restarted = restart_empty(x, centres, labels, sizes)
        capped = passes == max_passes
        yield step("update", passes, centres, labels, example, 0, restarted, capped)


def kmeans_steps(
    data: Data, k: int, init: Any = "k-means++", seed: int = 0, max_passes: int = 300
) -> Iterator[KMeansStep]:
    """Yield the start, then assign, update, assign, ... until no row changes cluster.

    `init` is "k-means++", "random", "farthest", "hierarchy", or k starting centres.
    """
    points = read_points(data)
    require_whole("k", k)
    require_whole("seed", seed, least=0)
    require_whole("max_passes", max_passes)
    _refuse_too_few_rows(points.values, k)
    return assign_and_update(points, first_centres(points, k, init, seed), seed, max_passes)


def kmeans(
    data: Data,
    k: int,
    init: Any = "k-means++",
    seed: int = 0,
    max_passes: int = 300,
    restarts: int = 10,
) -> KMeansStep:
    """The last step of the best of several runs. `kmeans_steps` replays it from its `.seed`."""
    points = read_points(data)
    require_whole("restarts", restarts)
    require_whole("seed", seed, least=0)
    by_chance = isinstance(init, str) and init in RANDOM_STARTS
    seeds = range(seed * restarts, (seed + 1) * restarts) if by_chance else [seed]
    ends = (deque(kmeans_steps(points, k, init, s, max_passes), maxlen=1)[0] for s in seeds)
    best = next(ends)
    for end in ends:
        if reach(end.inertia) < best.inertia:
            best = end
    if best.capped:
        warnings.warn(f"k-means had not converged after max_passes = {max_passes}.", stacklevel=2)
    return best


def _refuse_too_few_rows(x: np.ndarray, k: int) -> None:
    sample = x[:: max(1, len(x) // (4 * k))]  # nearly always settles it without sorting every row
    if len(set(map(tuple, sample.tolist()))) < k and (distinct := len(np.unique(x, axis=0))) < k:
        raise ValueError(f"k = {k} is more than the {distinct} distinct rows. Choose a smaller k.")
