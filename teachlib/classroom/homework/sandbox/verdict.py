"""From what a check cell did to the points that it gives."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any

import numpy as np

from ....practice.feedback import Feedback, Marks
from .shell import is_cell
from .steps import Outcome

MOST_COMMENT = 2000


@contextmanager
def gathering_marks() -> Iterator[list[Marks]]:
    """A cell may call `.marks` several times, and each call counts."""
    gathered, marks = [], Feedback.marks

    def gather(feedback: Feedback, points: float) -> Marks:
        gathered.append(marks(feedback, points))
        return gathered[-1]

    Feedback.marks = gather  # type: ignore[method-assign, assignment]
    try:
        yield gathered
    finally:
        Feedback.marks = marks  # type: ignore[method-assign]


def verdict(last: Any, gathered: list[Marks], points: float) -> Outcome:
    """As in nbgrader, a number on the last line is the mark, and passed asserts earn it all."""
    feedbacks = [marks.feedback for marks in gathered]
    offered = sum(marks.points for marks in gathered)
    if isinstance(last, Feedback):
        feedbacks.append(last)
        share = last.score
    elif isinstance(last, bool | np.bool_):
        share = float(last)
    elif isinstance(last, Real) and not isinstance(last, Marks):
        share = float(last) / points if points else 1
    elif offered:
        share = sum(marks.feedback.score * marks.points for marks in gathered) / offered
    else:
        share = 1
    overall = Feedback(min(share, 1) if share > 0 else 0, "")
    failed = next((feedback for feedback in feedbacks if not feedback.passed), overall)
    return Outcome(
        points=float(overall.marks(points)),
        comment="\n".join(map(repr, feedbacks or [overall]))[:MOST_COMMENT],
        mistake=failed.mistake or ("" if overall.passed else "wrong value"),
        hint=failed.message[:MOST_COMMENT],
    )


def is_our_fault(error: BaseException) -> bool:
    """Whether one of teachlib's own checks crashed, rather than code from a notebook."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    last_cell = max((i for i, frame in enumerate(frames) if is_cell(frame)), default=0)
    modules = [frame.f_globals.get("__name__", "") for frame in frames[last_cell:]]
    return isinstance(error, Exception) and any(m.startswith("teachlib.practice") for m in modules)
