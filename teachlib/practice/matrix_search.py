"""Follow a student's matrices along whichever way through the ties they take."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..algorithms.linkage import merge_until_one, merged_row
from ..algorithms.shrinking_matrix import Cell, ShrinkingMatrix
from .answers import agrees, as_square, names_of
from .conventions import as_plain, with_new_cluster, written
from .feedback import Unreadable
from .linkage_question import Way
from .mentions import Members, RowNames, find, joined, single_members
from .tie_search import MOST_WAYS, Choose, TieSearch

MOST_CELLS = 60_000  # the ways that are tried, times the cells of the first matrix


class Given:
    """One of the student's matrices, which should have `size` rows."""

    def __init__(self, answer: Any, size: int, names: Sequence[str]) -> None:
        self.answer, self.size, self.problem = answer, size, ""
        try:
            self.square = as_square(answer, size)
        except Unreadable as problem:
            self.problem = str(problem)
        labels = [] if self.problem else names_of(answer)
        only_counts = labels == [str(row + 1) for row in range(size)]
        self.labels = [] if only_counts else list(map(RowNames(names).cluster, labels))

    def order(self, members: Members) -> list[Any]:
        """The clusters' ids down its side. Empty unless its labels name each cluster once."""
        ids = [find(label, members) for label in self.labels]
        return ids if set(ids) == set(members) else []


@dataclass(frozen=True)
class Paper:
    """A run just before one of its merges, with the clusters in the student's order."""

    matrix: ShrinkingMatrix
    members: Members
    order: list[int]

    def names(self, order: list[int]) -> list[str]:
        """The names of these clusters, one of which may be the next to be made."""
        names = {cluster.id: cluster.name for cluster in self.matrix.clusters}
        merged = [name for id, name in names.items() if id not in order]
        return [names.get(id) or ",".join(merged) for id in order]


@dataclass(frozen=True)
class Progress:
    way: Way
    right: int  # how many matrices fit
    paper: Paper  # as it is after those
    ran_out: bool = False

    def expected(self, given: Given, cell: Cell, kept: int | None = None) -> tuple[Any, np.ndarray]:
        """The order and the numbers that `given` should have, if the clusters of `cell` merge.

        With `kept`, the new cluster just has that old row's distances.
        """
        matrix, ids = self.paper.matrix, list(self.paper.members)
        a, b, new = ids[cell[0]], ids[cell[1]], ids[-1] + 1
        order = with_new_cluster(self.paper.order, (a, b), new, self.way.place)
        labelled = given.order(joined(self.paper.members, a, b)) if given.labels else []
        if labelled and self.way.place == "labelled":
            order = labelled
        new_row = merged_row(self.way.method, matrix, *cell) if kept is None else matrix[kept]
        place = order.index(new)
        rows = np.searchsorted(ids, order)
        rows[place] = cell[0]
        lines = matrix.lines[rows]
        square = matrix.square[lines][:, lines]
        square[place] = square[:, place] = new_row[rows]
        np.fill_diagonal(square, 0)
        if labelled and labelled != order:
            square[:] = np.nan  # its own labels say that it is in another order
        return order, written(square, self.way.heights)


class Mismatch(Exception):
    """No nearest pair gives the student's next matrix."""


def follow_matrices(
    given: list[Given], way: Way, carried: bool = False, most_ways: int = MOST_WAYS
) -> Progress:
    """With `carried`, each matrix is worked from the one before as the student rounded it."""
    n = len(way.distances)

    def attempt(choose: Choose) -> Progress:
        progress: Any = None

        def fitting_pair(matrix: ShrinkingMatrix) -> Cell:
            nonlocal progress
            progress = progress or Progress(way, 0, Paper(matrix, single_members(n), [*range(n)]))
            if progress.right == len(given):
                raise Mismatch
            if carried and progress.right:
                _write_in(progress, given[progress.right - 1])
            cell, order = _fitting_pair(progress, given[progress.right], choose)
            members = joined(progress.paper.members, *(matrix.clusters[i].id for i in cell))
            progress = Progress(way, progress.right + 1, Paper(matrix, members, order))
            return cell

        with suppress(Mismatch):
            list(merge_until_one(way.distances, way.method, fitting_pair))
        return progress

    search = TieSearch(attempt, most_ways=min(most_ways, 1 + MOST_CELLS // n**2))
    best = search.best(lambda progress: progress.right, perfect=len(given))
    return replace(best, ran_out=search.ran_out)


def _fitting_pair(progress: Progress, given: Given, choose: Choose) -> tuple[Cell, list[int]]:
    tied = [] if given.problem else list(progress.paper.matrix.nearest_pairs())
    for cell in tied:
        order, square = progress.expected(given, cell)
        # A later pair may fit too, but it is looked for only if this one leads nowhere.
        if agrees(given.square, square).all() and (cell == tied[-1] or choose([True, False])):
            return cell, order
    raise Mismatch


def _write_in(progress: Progress, given: Given) -> None:
    """Overwrite the run's distances with the student's own."""
    matrix = progress.paper.matrix
    rows = np.argsort(progress.paper.order)
    square = as_plain(given.square[np.ix_(rows, rows)], progress.way.heights)
    square = np.minimum(square, square.T)
    np.fill_diagonal(square, np.inf)
    matrix.square[np.ix_(matrix.lines, matrix.lines)] = square
    matrix.smallest[:] = square.min(axis=1)  # a bound, which `nearest_pair` brings up to date
