"""Hierarchical clustering: join the two nearest clusters, again and again."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .clusters import Pair
from .distances import Measured, as_distances, refuse_too_many
from .matrix import ShrinkingMatrix
from .merge import Merge
from .points import Data, require_one_of
from .tree import Tree

METHODS = ("single", "complete", "average", "centroid", "ward")
Chooser = Callable[[list[Pair]], Pair]


def merge_until_one(matrix: ShrinkingMatrix, choose: Chooser | None = None) -> Iterator[Merge]:
    """Join the two nearest clusters until one is left."""
    while len(matrix) > 1:
        row, column = matrix.nearest_pair()
        if choose:
            row, column = settle_tie(matrix, choose)
        a, b, sizes = matrix[row], matrix[column], matrix.sizes
        height = float(a[column])
        new_row = update(matrix.method, a, b, height, sizes[row], sizes[column], sizes)
        matrix.replace(row, column, new_row, height)
        yield Merge.latest(matrix)


def update(
    method: str, a: np.ndarray, b: np.ndarray, h: float, p: float, q: float, r: np.ndarray
) -> np.ndarray:
    """The Lance-Williams rule: the merged cluster's row, from the two old rows `a` and `b`.

    The two clusters were `h` apart and had `p` and `q` members; `r` is every cluster's size.
    """
    match method:
        case "single":
            return np.minimum(a, b)
        case "complete":
            return np.maximum(a, b)
        case "average":
            return (p * a + q * b) / (p + q)
        case "centroid":
            return np.sqrt((p * a**2 + q * b**2) / (p + q) - p * q * h**2 / (p + q) ** 2)
        case _:  # "ward"
            return np.sqrt(((p + r) * a**2 + (q + r) * b**2 - r * h**2) / (p + q + r))


def linkage_steps(
    data: Data, method: str = "single", metric: str = "euclidean", choose: Chooser | None = None
) -> Iterator[Merge]:
    """Yield the n - 1 merges of points or `Distances`, one at a time.

    `method` is "single", "complete", "average", "centroid" or "ward". At a tie the first pair
    wins, unless you give `choose`: it gets the list of tied pairs and returns one of them.
    """
    return merge_until_one(_first_matrix(data, method, metric), choose)


def linkage(
    data: Data, method: str = "single", metric: str = "euclidean", choose: Chooser | None = None
) -> Tree:
    """Run `linkage_steps` to the end, and return the tree."""
    matrix = _first_matrix(data, method, metric)
    return Tree(tuple(merge_until_one(matrix, choose)), matrix.lineage)


def settle_tie(matrix: ShrinkingMatrix, choose: Chooser) -> tuple[int, int]:
    """The row and column of the nearest pair that `choose` prefers."""
    pairs = list(matrix.nearest_pairs_after(len(matrix.lineage.pairs)))
    pair = choose(pairs.copy()) if len(pairs) > 1 else pairs[0]
    if not isinstance(pair, tuple | list) or not {tuple(pair), tuple(pair)[::-1]} & set(pairs):
        raise ValueError(f"choose must return one of the tied pairs it is given, not {pair!r}.")
    column, row = sorted(matrix.position(cluster.id) for cluster in pair)
    return row, column


def replay(run: ShrinkingMatrix, path: Sequence[tuple[int, int]]) -> Iterator[Merge]:
    """The same clustering again, through its ties by `path`: the ids of the first merges."""
    matrix = ShrinkingMatrix(run.distances, run.method, run.points)

    def follow(pairs: list[Pair]) -> Pair:
        wanted = set(path[len(matrix.lineage.pairs)])
        return next(pair for pair in pairs if {pair[0].id, pair[1].id} == wanted)

    for _, merge in zip(path, merge_until_one(matrix, follow), strict=False):
        yield merge
    yield from merge_until_one(matrix)


def _first_matrix(data: Data, method: str, metric: str) -> ShrinkingMatrix:
    require_one_of("method", method, METHODS)
    distances = as_distances(data, metric)
    refuse_too_many(len(distances))
    if method in ("centroid", "ward") and distances.metric not in (None, "euclidean"):
        raise ValueError(
            f'Method "{method}" works with cluster means, so it needs Euclidean distance, not '
            f'"{distances.metric}". Use metric="euclidean", or method="average".'
        )
    points = distances.points if isinstance(distances, Measured) and distances is not data else None
    return ShrinkingMatrix(distances, method, points)
