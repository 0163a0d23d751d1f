"""The check of the shrinking matrices, along whichever way through the ties they take."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from ..algorithms.distances import Distances
from ..algorithms.linkage import linkage_steps, replay
from ..algorithms.merge import Merge
from ..algorithms.points import Data
from .answers import agrees, as_matrix, items
from .feedback import RIGHT, Feedback, Unreadable, check, wrong
from .slips import linkage_slips, right_distances
from .values import first_wrong_cell

MOST_PATHS = 200  # ways through the ties that are followed at once


@check
def check_matrices(
    answer: Any,
    data: Data,
    method: str = "single",
    metric: str = "euclidean",
    scale: str | None = None,
    count: int | None = None,
) -> Feedback:
    """A list of the matrices after each merge, down to 2 by 2, or after the first `count`."""
    distances = right_distances(data, metric, scale)
    count = len(distances) - 2 if count is None else count
    given = items(answer, "a list of matrices")
    if len(given) == count + 1 == len(distances) - 1 and np.size(given[-1]) == 1:
        given.pop()  # the 1-by-1 matrix at the very end
    t, merge = _matrices_right(given[:count], distances, method)
    if t == len(given) == count:
        return RIGHT
    if t == min(len(given), count):
        told = f"Right so far, but there should be {count} matrices, and you give {len(given)}."
        return Feedback(min(t / count, 0.9), told, "wrong number of matrices")
    right = merge.matrix
    try:
        square = as_matrix(given[t], right.names)
    except Unreadable as problem:
        return Feedback(t / count, f"After merge {t + 1}: {problem}", "wrong form")
    slips = linkage_slips(data, method, metric, scale)
    mistake = next(
        (m for m, other, rule in slips if _matrices_right(given, other, rule)[0] > t), None
    )
    order = np.argsort([merge.run.lineage.first_rows[c] for c in merge.run.ids_after(t + 1)])
    if agrees(square, right.values[np.ix_(order, order)]).all():
        mistake = "row order"
    share, cell = first_wrong_cell(square, right.values, right.names)
    where = f"In the matrix after merge {t + 1}, the first wrong cell is {cell}."
    return wrong((t + share) / count, where, mistake, "Compare it with the two old rows.")


def _matrices_right(given: list[Any], distances: Distances, method: str) -> tuple[int, Merge]:
    """How many matrices fit some way through the ties, and the merge at which that ends."""
    options = list(_with_ties(next(linkage_steps(distances, method))))
    for t, matrix in enumerate(given[: len(distances) - 2]):
        fitting = []
        for merge in options:
            with suppress(Unreadable):
                if agrees(as_matrix(matrix, merge.matrix.names), merge.matrix.values).all():
                    fitting.append(merge)
        if not fitting:
            return t, options[0]
        following = map(_next_merge, fitting)
        options = list(islice((m for merge in following for m in _with_ties(merge)), MOST_PATHS))
    return min(len(given), len(distances) - 2), options[0]


def _next_merge(merge: Merge) -> Merge:
    path = merge.run.lineage.pairs[: merge.number]
    return next(islice(replay(merge.run, path), merge.number, None))


def _with_ties(merge: Merge) -> Iterator[Merge]:
    """A merge, and each of those that could have been made in its place."""
    yield merge
    before = merge.run.lineage.pairs[: merge.number - 1]
    for row, column in islice(merge.each_tie(), MOST_PATHS):
        yield next(islice(replay(merge.run, [*before, (row.id, column.id)]), len(before), None))
