"""The functions that the course asks students to write: inputs to try, and how to judge each.

Inputs run from small to large. Among them are duplicates, ties, integers and huge distances.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ..algorithms import kmeans
from ..algorithms.linkage import linkage, update
from ..algorithms.metrics import distance_matrix, measure
from ..algorithms.ties import all_smallest
from ..inputs.distances import Distances
from .answers import agrees, as_matrix, as_numbers
from .feedback import RIGHT, Feedback, wrong
from .groups import check_groups
from .merges import check_merges
from .passes import check_passes
from .slips import RULES
from .values import check_distances, check_number, check_rows, check_scaled, first_wrong_cell

Case = tuple[dict[str, Any], Callable[[Any], Feedback]]  # the arguments by name, and their judge
TABLES = [
    np.array(rows)
    for rows in (
        [[0.0, 0], [3, 4], [11, 10]],
        [[9.0, 1], [4, 2], [4, 2]],
        [[0.0, 1], [3, 2], [6, 1], [10, 3]],
        [[7, 8], [1, 1], [2, 4], [8, 5], [0, 2]],
        [[0.0, 9e5], [7e5, 0], [1e5, 8e5], [9e5, 1e5], [4e5, 3e5]],
        [[0.0, 0], [0, 1], [1, 0], [1, 1], [5, 5], [5, 6]],
        [[1.5, -2, 0], [4, 0.5, 3], [-3, 2, 1], [2, -1, 0.5], [6, 1, 2], [-4, 4, 0], [0, 0, 9]],
        [[0.0, 0], [1, 0.5], [2.5, 0], [4, 1], [5, 0], [7, 0.5], [9.5, 1], [14, 0], [15, 2]],
    )
]
# A search for the smallest also meets distances above the numbers people type for infinity.
SEARCHED = [*TABLES[:5], 1e45 * TABLES[3], *TABLES[5:]]


def distances(metric: str = "euclidean") -> Iterator[Case]:
    for table in TABLES:
        yield {"points": table}, partial(check_distances, data=table, metric=metric)


def scale(method: str = "zscore") -> Iterator[Case]:
    for table in TABLES:
        yield {"points": table}, partial(check_scaled, data=table, method=method)


def nearest_pair() -> Iterator[Case]:
    def judge(matrix: Distances, pair: Any) -> Feedback:
        i, j = as_numbers(pair, (2,), "two row positions")
        inside = {i, j} <= set(range(len(matrix)))
        height = matrix.values[int(i), int(j)] if inside else linkage(matrix).merges[0].height
        return check_merges([(i, j, height)], matrix, count=1)

    for matrix in map(distance_matrix, SEARCHED):
        yield {"matrix": matrix.values}, partial(judge, matrix)


def merge_once(method: str = "single") -> Iterator[Case]:
    def merged(square: np.ndarray, i: int, j: int, rule: str) -> np.ndarray:
        row = update(rule, square[i], square[j], square[i, j], 1, 1, np.ones(len(square)))
        grown = np.block([[square, row[:, None]], [row, 0]])
        return np.delete(np.delete(grown, [i, j], axis=0), [i, j], axis=1)

    def judge(square: np.ndarray, i: int, j: int, answer: Any) -> Feedback:
        right = merged(square, i, j, method)
        names = [str(row) for row in range(len(right))]
        if agrees(given := as_matrix(answer, names), right).all():
            return RIGHT
        slips = (m for rule, m in RULES.items() if agrees(given, merged(square, i, j, rule)).all())
        return wrong(
            0,
            f"The first wrong cell is {first_wrong_cell(given, right, names)[1]}.",
            next(slips, None),
        )

    for matrix in map(distance_matrix, TABLES):
        first = linkage(matrix).merges[0]
        for i, j in ((first.row.id, first.column.id), (first.column.id, first.row.id)):
            yield {"matrix": matrix.values, "i": i, "j": j}, partial(judge, matrix.values, i, j)


def merges(method: str = "single", metric: str = "euclidean") -> Iterator[Case]:
    for table in SEARCHED:
        yield {"points": table}, partial(check_merges, data=table, method=method, metric=metric)


def groups(method: str = "single", metric: str = "euclidean") -> Iterator[Case]:
    for table, k in zip(SEARCHED, [2, 2, 2, 2, 2, 2, 2, 3, 3], strict=True):
        yield (
            {"points": table, "k": k},
            partial(check_groups, data=table, k=k, method=method, metric=metric),
        )


def central_member() -> Iterator[Case]:
    def judge(table: np.ndarray, row: Any) -> Feedback:
        gaps = measure(table, table.mean(axis=0, keepdims=True))[:, 0]
        return check_rows(row, table, *np.flatnonzero(all_smallest(gaps)))

    for table in SEARCHED:
        yield {"points": table}, partial(judge, table)


def assign() -> Iterator[Case]:
    def judge(table: np.ndarray, centres: np.ndarray, answer: Any) -> Feedback:
        labels = as_numbers(answer, (len(table),), f"{len(table)} labels")

        def misplaced(labels: np.ndarray, metric: str = "euclidean") -> np.ndarray:
            near = all_smallest(measure(table, centres, metric))
            return np.flatnonzero(~(near & (labels[:, None] == range(len(centres)))).any(axis=1))

        if not len(rows := misplaced(labels)):
            return RIGHT
        slips = {
            "counted from 1": misplaced(labels - 1),
            "wrong metric": misplaced(labels, "manhattan"),
        }
        mistake = next((slip for slip, wrongly in slips.items() if not len(wrongly)), None)
        return wrong(0, f"Row {rows[0]} is not given its nearest centre.", mistake)

    slanted = np.array([[0.0, 0], [3, 3], [5, 0], [4, 4]])  # where the metrics disagree
    for table, centres in [
        (slanted, slanted[1:3]),
        *((t, t[:2]) for t in SEARCHED),
        (TABLES[-1], TABLES[-1][2:5]),
    ]:
        yield {"points": table, "centres": centres}, partial(judge, table, centres)


def means(empty: bool = False) -> Iterator[Case]:
    """With `empty`, one centre has no rows: it may go anywhere, but must stay a number."""

    def judge(table: np.ndarray, labels: np.ndarray, old: np.ndarray, answer: Any) -> Feedback:
        given = as_numbers(answer, old.shape, "one centre for each of the old ones")
        if not np.isfinite(given).all():
            return Feedback(
                0, "A centre is not a number. What is the mean of no rows?", "empty cluster"
            )
        right, _ = kmeans.update(table, labels, k=2)
        return check_number(
            given[:2], right, {"not updated": old[:2], "truncated": np.trunc(right)}
        )

    for table in TABLES:
        labels, old = np.arange(len(table)) % 2, table[: 2 + empty]
        yield (
            {"points": table, "labels": labels, "centres": old},
            partial(judge, table, labels, old),
        )


def inertia() -> Iterator[Case]:
    for table in TABLES:
        labels = np.arange(len(table)) % 2
        gaps = kmeans.squared_gaps(table, table[:2], labels)
        hints = {
            "not squared": np.sqrt(gaps).sum(),
            "That is the mean. Inertia is the sum.": gaps.mean(),
        }
        arguments = {"points": table, "labels": labels, "centres": table[:2]}
        yield arguments, partial(check_number, right=gaps.sum(), hints=hints)


def passes() -> Iterator[Case]:
    for table in SEARCHED:
        yield (
            {"points": table, "centres": table[:2]},
            partial(check_passes, data=table, start=table[:2]),
        )


TASKS: dict[str, Callable[..., Iterator[Case]]] = {
    "distances": distances,
    "scale": scale,
    "nearest_pair": nearest_pair,
    "merge_once": merge_once,
    "merges": merges,
    "groups": groups,
    "central_member": central_member,
    "assign": assign,
    "means": means,
    "inertia": inertia,
    "passes": passes,
}
