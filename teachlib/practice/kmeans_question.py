"""Run the real k-means as a student might: through its ties in any way, and perhaps with a slip."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ..algorithms.kmeans import Restarted, assign_and_update, update
from ..algorithms.metrics import measure
from ..algorithms.ties import all_smallest
from ..inputs.points import Points
from .answers import same_groups
from .tie_search import Choose, TieSearch

MOST_PASSES = 300


@dataclass(frozen=True)
class Pass:
    centres: np.ndarray  # those that the rows were assigned to
    labels: np.ndarray
    moved: np.ndarray  # the centres after the update


@dataclass(frozen=True)
class KMeansQuestion:
    points: Points
    start: np.ndarray
    mistake: str | None = None  # the slip with which it is worked

    def runs(self, preferred: list[np.ndarray], passes: int | None = None) -> TieSearch[list[Pass]]:
        """Each run that the ties allow, first those that agree with the `preferred` labels."""
        return TieSearch(partial(self._run, preferred, passes or MOST_PASSES))

    def _run(self, preferred: list[np.ndarray], passes: int, choose: Choose) -> list[Pass]:
        run: list[Pass] = []

        def assign(x: np.ndarray, centres: np.ndarray) -> np.ndarray:
            wished = preferred[min(len(run), len(preferred) - 1)] if preferred else None
            metric = "manhattan" if self.mistake == "wrong metric" else "euclidean"
            return _any_nearest(all_smallest(measure(x, centres, metric)), wished, choose)

        steps = assign_and_update(self.points, self.start, 0, passes, assign, self._update)
        for step in steps:
            if step.phase == "assign":
                # The centres stay where they are, unless an update follows.
                moved = next(steps, step).centres
                run.append(Pass(step.centres, step.labels, moved))
                if self._ends(run):
                    break
        return run

    def _ends(self, run: list[Pass]) -> bool:
        *earlier, last = run
        if earlier and same_groups(last.labels, earlier[-1].labels):
            return True
        # A slip can bring the same centres round again, and their ties would never run out.
        return bool(self.mistake) and any(np.array_equal(last.centres, p.centres) for p in earlier)

    def _update(self, x: np.ndarray, labels: np.ndarray, k: int) -> tuple[np.ndarray, Restarted]:
        if self.mistake == "not updated":
            return self.start, ()
        means, restarted = update(x, labels, k)
        return (np.trunc(means) if self.mistake == "truncated" else means), restarted


def _any_nearest(near: np.ndarray, wished: np.ndarray | None, choose: Choose) -> np.ndarray:
    """Labels from a table that marks each row's nearest centres, with `choose` settling ties."""
    labels, tied = near.argmax(axis=1), np.flatnonzero(near.sum(axis=1) > 1)
    likeliest = _renumbered(wished, near) if len(tied) and wished is not None else labels
    for row in tied:
        options = np.flatnonzero(near[row]).tolist()
        labels[row] = choose(sorted(options, key=lambda centre: centre != likeliest[row]))
    return labels


def _renumbered(labels: np.ndarray, near: np.ndarray) -> np.ndarray:
    """A student's labels as numbers of the centres that they fit best."""
    votes = np.zeros((labels.max() + 1, near.shape[1]))
    np.add.at(votes, labels, near)
    return votes.argmax(axis=1)[labels]
