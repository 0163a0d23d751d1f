"""Checks of a number, a choice, some rows, a scaled table and a distance matrix."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..inputs.points import Data, read_points
from .answers import agrees, as_matrix, as_numbers, rows_in
from .feedback import HINTS, RIGHT, Feedback, Unreadable, check, wrong
from .slips import distance_slips, right_distances, scaled, scaling_slips


@check
def check_number(answer: Any, right: Any, hints: Mapping[str, Any] | None = None) -> Feedback:
    """A number, or a list of numbers. `hints` maps a hint to the wrong answer that earns it."""
    shape = np.shape(right)
    given = as_numbers(answer, shape, f"numbers in the shape {shape}" if shape else "one number")
    if (good := agrees(given, right)).all():
        return RIGHT
    for hint, value in (hints or {}).items():
        if agrees(given, value).all():
            return Feedback(float(good.mean()), HINTS.get(hint, hint), hint)
    where = f"The first wrong number is at position {good.argmin()}." if good.size > 1 else ""
    return wrong(float(good.mean()), where, None, "Work it through again, keeping three digits.")


@check
def check_choice(answer: Any, right: str, hints: Mapping[str, str] | None = None) -> Feedback:
    """One of several lettered options. `hints` has a reply for each letter, the right one too."""
    if not isinstance(answer, str):
        raise Unreadable('The answer should be a letter in quotation marks, such as "a".')
    letter = answer.strip(" ().").lower()
    if letter == right.lower():
        return Feedback(1, (hints or {}).get(letter, ""))
    return Feedback(0, (hints or {}).get(letter, "Read the options again."), "wrong choice")


@check
def check_rows(answer: Any, data: Data, *right: Any) -> Feedback:
    """Some rows, by position or name and in any order. Give each of the `right` answers."""
    names = right_distances(data, "euclidean", None).names
    accepted = [sorted(rows_in(rows, names)) for rows in right]
    if sorted(rows_in(answer, names)) in accepted:
        return RIGHT
    shifted = sorted(rows_in(answer, names, shift=1)) in accepted
    if not shifted and not set(rows_in(answer, names)) <= set(range(len(names))):
        raise Unreadable("The answer should give each row by its position or its exact name.")
    return wrong(0, "", "counted from 1" if shifted else None, "Those are not the right rows.")


@check
def check_scaled(answer: Any, data: Data, method: str) -> Feedback:
    """The table of `data`, scaled by `method`."""
    points = read_points(data)
    right = scaled(points, method).values
    given = as_numbers(
        answer, right.shape, "a table of {} rows and {} columns".format(*right.shape)
    )
    if (good := agrees(given, right)).all():
        return RIGHT
    i, j = np.argwhere(~good)[0]
    slips = (m for m, slip in scaling_slips(points, method) if agrees(given, slip.values).all())
    where = f'The first wrong cell is in row "{points.names[i]}", column "{points.columns[j]}".'
    return wrong(float(good.mean()), where, next(slips, None), "Work that column out again.")


@check
def check_distances(
    answer: Any, data: Data, metric: str = "euclidean", scale: str | None = None
) -> Feedback:
    """The distance matrix of `data`, square or as a triangle; for two rows, just the number."""
    right = right_distances(data, metric, scale)
    given = as_matrix(answer, right.names)
    if agrees(given, right.values).all():
        return RIGHT
    slips = distance_slips(data, metric, scale)
    mistake = next((m for m, slip in slips if agrees(given, slip.values).all()), None)
    score, cell = first_wrong_cell(given, right.values, right.names)
    where = f"The first wrong cell is {cell}." if len(right) > 2 else ""
    return wrong(score, where, mistake, "Work that distance out again.")


def first_wrong_cell(given: np.ndarray, right: np.ndarray, names: Any) -> tuple[float, str]:
    """The share of right cells in a matrix that has a wrong one, and which is the first."""
    good = agrees(given, right)
    good &= good.T
    i, j = np.argwhere(np.tril(~good))[0]
    return float(good[np.tril_indices(len(good), -1)].mean()), f'"{names[i]}" to "{names[j]}"'
