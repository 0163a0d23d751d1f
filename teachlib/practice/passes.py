"""Checks of k-means from given centres. A row that ties may join any of its nearest centres."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from ..algorithms.starts import first_centres
from ..inputs.points import Data, read_points
from .answers import agrees, as_labels, as_numbers, items, same_groups, share_of_groups
from .feedback import RIGHT, Feedback, Unreadable, check, wrong
from .kmeans_question import KMeansQuestion, Pass

SLIPS = ("not updated", "truncated", "wrong metric")


def _matching(given: np.ndarray, right: np.ndarray) -> float:
    """The share of centres that are right, in whatever order they are given."""
    fits = np.asarray(agrees(given[:, None], right[None]).all(axis=2))
    return float(fits[linear_sum_assignment(fits, maximize=True)].mean())


def _question(data: Data, start: Any) -> KMeansQuestion:
    points = read_points(data)
    return KMeansQuestion(points, first_centres(points, len(start), start, 0))


def _judge_end(
    question: KMeansQuestion,
    preferred: list[np.ndarray],
    passes: int | None,
    fit: Callable[[Pass], float],
    told: str,
) -> Feedback:
    def ends_so(mistake: str | None) -> bool:
        runs = replace(question, mistake=mistake).runs(preferred, passes)
        return any(fit(run[-1]) == 1 for run in runs)

    if ends_so(mistake=None):
        return RIGHT
    right = next(iter(question.runs(preferred, passes)))
    early = passes is None and any(fit(step) == 1 for step in right)
    mistake = next(filter(ends_so, SLIPS), "stopped early" if early else None)
    return wrong(fit(right[-1]), told, mistake, "Work through the last assign and update again.")


@check
def check_labels(answer: Any, data: Data, start: Any, passes: int | None = None) -> Feedback:
    """The clusters after so many passes from the centres `start`; by default, at the end."""
    question = _question(data, start)
    given = as_labels(answer, question.points.index)

    def fit(step: Pass) -> float:
        return share_of_groups(given, step.labels)

    return _judge_end(question, [given], passes, fit, "Those are not the clusters.")


@check
def check_centres(answer: Any, data: Data, start: Any, passes: int | None = None) -> Feedback:
    """The centres after so many updates from the centres `start`; by default, at the end."""
    question = _question(data, start)
    given = _centres(answer, question)
    told = "Not every centre is the mean of its rows."
    return _judge_end(question, [], passes, lambda step: _matching(given, step.moved), told)


def _centres(answer: Any, question: KMeansQuestion) -> np.ndarray:
    k, columns = question.start.shape
    return as_numbers(answer, (k, columns), f"{k} centres of {columns} numbers")


@check
def check_passes(answer: Any, data: Data, start: Any) -> Feedback:
    """Every pass as (centres, labels), up to and including the one that changes nothing.

    The centres may be those before each pass's update, or those after it.
    """
    question, what = _question(data, start), "a list of passes, each (centres, labels)"
    steps = [items(step, what) for step in items(answer, what)]
    if any(len(step) != 2 for step in steps):
        raise Unreadable(f"The answer should be {what}.")
    given = [
        (_centres(c, question), as_labels(labels, question.points.index)) for c, labels in steps
    ]

    right, needed, part = _progress(given, question)
    if right == needed == 2 * len(given):
        return RIGHT
    if right == 2 * len(given):
        return wrong(right / needed, "Right so far.", "stopped early")
    if right == needed:
        return Feedback(
            0.9, f"Pass {needed // 2} changes nothing, so stop there.", "too many passes"
        )
    slips = (m for m in SLIPS if _progress(given, replace(question, mistake=m))[0] > right)
    mistake = next(slips, None)
    where = f"The first mistake is in the {part} of pass {right // 2 + 1}."
    return wrong(right / needed, where, mistake, "Work that part out again.")


def _progress(
    given: list[tuple[np.ndarray, np.ndarray]], question: KMeansQuestion
) -> tuple[int, int, str]:
    """How many half-passes are right before the first that is not, of how many, and its kind."""
    tries = []
    for run in question.runs([labels for _, labels in given]):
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
