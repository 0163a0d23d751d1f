"""Checks of k-means from given centres. A row that ties may join any of its nearest centres."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..algorithms.points import Data, read_points
from ..algorithms.starts import first_centres
from .answers import agrees, as_labels, as_numbers, items, share_of_groups
from .feedback import RIGHT, Feedback, Unreadable, check, wrong
from .runs import Pass, Way, same_groups

MOST_RUNS = 256


def _matching(given: np.ndarray, right: np.ndarray) -> float:
    """The share of centres that are right, in whatever order they are given."""
    fits = np.asarray(agrees(given[:, None], right[None]).all(axis=2))
    return float(fits[linear_sum_assignment(fits, maximize=True)].mean())


def _ways(data: Data, start: Any) -> list[Way]:
    points = read_points(data)
    centres = first_centres(points, len(start), start, 0)
    return [
        Way(points, centres, slip) for slip in (None, "not updated", "truncated", "wrong metric")
    ]


def _judge_end(
    ways: list[Way],
    preferred: list[np.ndarray],
    passes: int | None,
    fit: Callable[[Pass], float],
    told: str,
) -> Feedback:
    def runs(way: Way) -> Iterator[list[Pass]]:
        return islice(way.runs(preferred, passes), MOST_RUNS)

    if any(fit(run[-1]) == 1 for run in runs(ways[0])):
        return RIGHT
    right = next(runs(ways[0]))
    slips = (way.mistake for way in ways[1:] if any(fit(run[-1]) == 1 for run in runs(way)))
    early = passes is None and any(fit(step) == 1 for step in right)
    mistake = next(slips, "stopped early" if early else None)
    return wrong(fit(right[-1]), told, mistake, "Work through the last assign and update again.")


@check
def check_labels(answer: Any, data: Data, start: Any, passes: int | None = None) -> Feedback:
    """The clusters after so many passes from the centres `start`; by default, at the end."""
    ways = _ways(data, start)
    given = as_labels(answer, ways[0].points.names)

    def fit(step: Pass) -> float:
        return share_of_groups(given, step.labels)

    return _judge_end(ways, [given], passes, fit, "Those are not the clusters.")


@check
def check_centres(answer: Any, data: Data, start: Any, passes: int | None = None) -> Feedback:
    """The centres after so many updates from the centres `start`; by default, at the end."""
    ways = _ways(data, start)
    given = _centres(answer, ways[0])
    told = "Not every centre is the mean of its rows."
    return _judge_end(ways, [], passes, lambda step: _matching(given, step.moved), told)


def _centres(answer: Any, way: Way) -> np.ndarray:
    return as_numbers(answer, way.start.shape, "{} centres of {} numbers".format(*way.start.shape))


@check
def check_passes(answer: Any, data: Data, start: Any) -> Feedback:
    """Every pass as (centres, labels), up to and including the one that changes nothing.

    The centres may be those before each pass's update, or those after it.
    """
    ways, what = _ways(data, start), "a list of passes, each (centres, labels)"
    steps = [items(step, what) for step in items(answer, what)]
    if any(len(step) != 2 for step in steps):
        raise Unreadable(f"The answer should be {what}.")
    given = [(_centres(c, ways[0]), as_labels(labels, ways[0].points.names)) for c, labels in steps]

    right, needed, part = _progress(given, ways[0])
    if right == needed == 2 * len(given):
        return RIGHT
    if right == 2 * len(given):
        return wrong(right / needed, "Right so far.", "stopped early")
    if right == needed:
        return Feedback(
            0.9, f"Pass {needed // 2} changes nothing, so stop there.", "too many passes"
        )
    mistake = next((way.mistake for way in ways[1:] if _progress(given, way)[0] > right), None)
    where = f"The first mistake is in the {part} of pass {right // 2 + 1}."
    return wrong(right / needed, where, mistake, "Work that part out again.")


def _progress(given: list[tuple[np.ndarray, np.ndarray]], way: Way) -> tuple[int, int, str]:
    """How many half-passes are right before the first that is not, of how many, and its kind."""
    tries = []
    for run in islice(way.runs([labels for _, labels in given]), MOST_RUNS):
        for after_update in (False, True):
            parts = []
            for (centres, labels), step in zip(given, run, strict=False):
                fits = _matching(centres, step.moved if after_update else step.centres) == 1
                parts += [fits, same_groups(labels, step.labels)][:: -1 if after_update else 1]
            right = [*parts, False].index(False)
            tries.append(
                (right, 2 * len(run), "centres" if right % 2 == after_update else "labels")
            )
    return max(tries, key=lambda tried: (tried[0], -abs(tried[1] - 2 * len(given))))
