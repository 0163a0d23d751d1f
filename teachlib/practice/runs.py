"""Every run of k-means that the ties allow, done rightly or with one of the usual slips."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from ..algorithms.centres import ClusterMeans, restart_empty
from ..algorithms.metrics import measure
from ..algorithms.points import Points
from ..algorithms.ties import all_smallest
from .answers import by_first_row

MOST_PASSES = 300


@dataclass(frozen=True)
class Pass:
    centres: np.ndarray  # those that the rows were assigned to
    labels: np.ndarray
    moved: np.ndarray  # the centres after the update


@dataclass(frozen=True)
class Way:
    """k-means as someone might carry it out, rightly or with a slip."""

    points: Points
    start: np.ndarray
    mistake: str | None = None

    def runs(self, preferred: list[np.ndarray], passes: int | None = None) -> Iterator[list[Pass]]:
        """Each run that the ties allow, first those that agree with the `preferred` labels."""
        waiting: list[Iterator[list[Pass]]] = [iter([[]])]
        while waiting:
            if (run := next(waiting[-1], None)) is None:
                waiting.pop()
            elif len(run) == (passes or MOST_PASSES) or (
                len(run) > 1 and same_groups(run[-1].labels, run[-2].labels)
            ):
                yield run
            else:
                waiting.append(self._one_more(run, preferred))

    def _one_more(self, run: list[Pass], preferred: list[np.ndarray]) -> Iterator[list[Pass]]:
        x, centres = self.points.values, run[-1].moved if run else self.start
        table = measure(x, centres, "manhattan" if self.mistake == "wrong metric" else "euclidean")
        near = all_smallest(table)
        labels, tied = near.argmax(axis=1), np.flatnonzero(near.sum(axis=1) > 1)
        options = [np.flatnonzero(near[row]).tolist() for row in tied]
        if len(tied) and preferred:
            wished = _renumbered(preferred[min(len(run), len(preferred) - 1)], near)
            firsts = wished[tied].tolist()
            options = [
                sorted(o, key=first.__ne__) for o, first in zip(options, firsts, strict=True)
            ]
        for choice in product(*options):
            labels = labels.copy()
            labels[tied] = choice
            moved, sizes = ClusterMeans(x, len(centres))(labels)
            restart_empty(x, moved, labels, sizes)
            slipped = {"not updated": centres, "truncated": np.trunc(moved)}
            yield [*run, Pass(centres, labels, slipped.get(self.mistake or "", moved))]


def _renumbered(labels: np.ndarray, near: np.ndarray) -> np.ndarray:
    """A student's labels as numbers of the centres that they fit best."""
    votes = np.zeros((labels.max() + 1, near.shape[1]))
    np.add.at(votes, labels, near)
    return votes.argmax(axis=1)[labels]


def same_groups(labels: np.ndarray, others: np.ndarray) -> bool:
    return np.array_equal(by_first_row(labels), by_first_row(others))
