"""The check of the shrinking matrices, along whichever way through the ties they take."""

from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ..algorithms.linkage import merge_until_one, merged_row, require_usable
from ..algorithms.merge import Merge
from ..algorithms.shrinking_matrix import Cell, ShrinkingMatrix
from ..inputs.distances import Distances
from ..inputs.points import Data
from .answers import agrees, as_matrix, items
from .feedback import RIGHT, Feedback, Unreadable, check, wrong
from .slips import linkage_slips, right_distances
from .tie_search import Choose, TieSearch
from .values import first_wrong_cell

MOST_TIED = 200  # so many of the pairs that tie for a merge are tried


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
    require_usable(distances, method)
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
    order = np.argsort([cluster.first_row for cluster in [*merge.working().others, merge.merged]])
    if agrees(square, right.values[np.ix_(order, order)]).all():
        mistake = "row order"
    share, cell = first_wrong_cell(square, right.values, right.names)
    where = f"In the matrix after merge {t + 1}, the first wrong cell is {cell}."
    return wrong((t + share) / count, where, mistake, "Compare it with the two old rows.")


def _matrices_right(given: list[Any], distances: Distances, method: str) -> tuple[int, Merge]:
    """How many matrices fit some way through the ties, and the merge at which that ends."""
    given, n = given[: len(distances) - 2], len(distances)

    def fitting_pair(choose: Choose, matrix: ShrinkingMatrix) -> Cell:
        tied, done = list(islice(matrix.nearest_pairs(), MOST_TIED)), n - len(matrix.clusters)
        fitting = []
        for cell in tied if done < len(given) and len(tied) > 1 else []:
            if _fits(given[done], matrix.preview(*cell, merged_row(method, matrix, *cell))):
                fitting.append(cell)
        return choose(fitting or tied[:1])

    def attempt(choose: Choose) -> tuple[int, Merge]:
        merges = merge_until_one(distances, method, partial(fitting_pair, choose))
        for done, matrix in enumerate(given):
            merge = next(merges)
            if not _fits(matrix, merge.matrix):
                return done, merge
        return len(given), next(merges)

    return TieSearch(attempt).best(lambda outcome: outcome[0], perfect=len(given))


def _fits(answer: Any, right: Distances) -> bool:
    try:
        return bool(agrees(as_matrix(answer, right.names), right.values).all())
    except Unreadable:
        return False
