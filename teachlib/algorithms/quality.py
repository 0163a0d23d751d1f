"""How good is a clustering, and how many clusters are there?"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from .centres import totals
from .distances import MAX_ROWS, Measured, as_distances
from .kmeans import kmeans
from .metrics import in_blocks
from .points import Data, Points, read_labels, read_points, require_whole

LONG_RUN = 100_000  # rows × the sum of the ks, above which choose_k shows its progress


def silhouette(data: Data, labels: Any, metric: str = "euclidean") -> np.ndarray:
    """For each row (b - a) / max(a, b), from -1 (misplaced) to 1 (well inside its cluster).

    a is the mean distance to the rest of its own cluster, b to the nearest other cluster.
    """
    distances = as_distances(data, metric)
    n = len(distances)
    codes, distinct = read_labels(labels, n)
    if not 2 <= len(distinct) < n:
        raise ValueError(
            f"The silhouette of {n} rows needs from 2 to {n - 1} clusters, not {len(distinct)}."
        )
    sizes, a, b = np.bincount(codes), np.empty(n), np.empty(n)

    def mean_distances(rows: slice) -> None:
        sums, _ = totals(distances.block(slice(None), rows), codes, len(sizes))
        own = codes[rows], np.arange(sums.shape[1])
        a[rows] = sums[own] / np.maximum(sizes[codes[rows]] - 1, 1)
        sums[own] = np.inf
        b[rows] = (sums / sizes[:, None]).min(axis=0)

    in_blocks(mean_distances, n, n)
    defined = (sizes[codes] > 1) & (np.maximum(a, b) > 0)
    return np.divide(b - a, np.maximum(a, b), out=np.zeros(n), where=defined)


def choose_k(
    data: Data, ks: Iterable[int] = range(1, 9), seed: int = 0, references: int = 10
) -> pd.DataFrame:
    """Run k-means for each k: its inertia, mean silhouette, gap statistic and the gap's error.

    The gap compares the data with `references` tables drawn evenly from the box around it.
    Above 10,000 rows, the silhouette is that of a sample of 10,000.
    """
    points = read_points(data)
    if not isinstance(ks, Iterable) or not (ks := list(ks)):
        raise ValueError("ks must list the numbers of clusters to try, such as range(1, 9).")
    for k in ks:
        require_whole("k", k)
    require_whole("references", references, least=2)
    x, rng, lines = points.values, np.random.default_rng(seed), []
    sample = rng.permutation(len(x))[:MAX_ROWS]
    sampled = Measured(Points(x[sample], range(len(sample)), points.columns), "euclidean")
    for k in tqdm(ks, desc="Trying each k", leave=False, disable=len(x) * sum(ks) < LONG_RUN):
        best = kmeans(points, k, seed=seed)
        labels = best.labels[sample]
        defined = 2 <= len(set(labels)) < len(labels)
        score = silhouette(sampled, labels).mean() if defined else np.nan
        lines.append((best.inertia, score, *_gap(x, k, best.inertia, seed, references)))
    columns = ["inertia", "silhouette", "gap", "gap_error"]
    return pd.DataFrame(lines, index=pd.Index(ks, name="k"), columns=columns)


def _gap(x: np.ndarray, k: int, inertia: float, seed: int, references: int) -> tuple[float, float]:
    """Tibshirani, Walther and Hastie's gap (2001), and its standard error."""
    if inertia == 0:
        return np.nan, np.nan
    rng = np.random.default_rng([seed, 1])  # the same reference tables for every k
    noise = (rng.uniform(x.min(axis=0), x.max(axis=0), x.shape) for _ in range(references))
    logs = np.log([kmeans(table, k, seed=seed, restarts=3).inertia for table in noise])
    return logs.mean() - np.log(inertia), logs.std() * np.sqrt(1 + 1 / references)
