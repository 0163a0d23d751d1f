"""Try a student's function on several inputs, and show the smallest on which it fails."""

import copy
import inspect
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ..inputs.arguments import require_one_of
from .feedback import NOT_TRIED, RIGHT, Feedback, Unreadable, check
from .tasks import TASKS, Case
from .time_limit import NeverEnds, time_limit

MOST_STEPS = 500


@check
def check_function(
    answer: Any, task: str | Callable[..., Any], cases: Sequence[Sequence[Any]] = (), **options: Any
) -> Feedback:
    """A function or generator, for one of the course's tasks, such as "nearest_pair".

    For a task of your own, give a function that is right, and `cases`: tuples of arguments.
    """
    if not callable(answer):
        raise Unreadable("The answer should be the function itself: its name, with no brackets.")
    if isinstance(task, str):
        require_one_of("task", task, TASKS)
        trials = list(TASKS[task](**options))
    elif cases:
        trials = [_own_case(task, case) for case in sorted(cases, key=lambda case: len(repr(case)))]
    else:
        raise ValueError("Give the cases to try, as a list of tuples of arguments.")
    results = []
    for arguments, judge in trials:
        results.append(_try(answer, arguments, judge))
        if results[-1].mistake == "never ends":
            break
    if all(result is NOT_TRIED for result in results):
        return Feedback(
            0, "The function returns nothing so far. (To print is not to return.)", "not tried"
        )
    if (passed := sum(map(bool, results))) == len(trials):
        return Feedback(1, f"It passes all {passed} trials.")
    first = next(i for i, result in enumerate(results) if not result)
    shown = [f"{name} = {_written(value)}" for name, value in trials[first][0].items()]
    told = [f"It passes {passed} of {len(trials)} trials. The smallest that fails:", *shown]
    problem = results[first].message or "It returned nothing."
    return Feedback(passed / len(trials), "\n".join([*told, problem]), results[first].mistake)


def _written(value: Any) -> str:
    """Short and plain, with none of NumPy's wrapping."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        inside = ", ".join(map(_written, value[:12])) + ", ..." * (len(value) > 12)
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:200]


def _try(
    function: Callable[..., Any], arguments: dict[str, Any], judge: Callable[[Any], Feedback]
) -> Feedback:
    copies = copy.deepcopy(list(arguments.values()))
    expected = getattr(judge, "raises", ())
    try:
        result = _run(function, copies)
    except NeverEnds:
        return Feedback(0, "It does not seem to end. Check what stops the loop.", "never ends")
    except NotImplementedError:
        return NOT_TRIED
    except (Exception, SystemExit) as error:
        if isinstance(error, expected):
            return RIGHT
        return Feedback(0, f"It raised {type(error).__name__}: {str(error)[:300]}", "error")
    if result is None or result is ...:
        return NOT_TRIED
    for (name, before), after in zip(arguments.items(), copies, strict=True):
        if not _equal(before, after, tolerance=0):
            return Feedback(0, f"It changed its input, {name}. Work on a copy.", "changed input")
    try:
        feedback = judge(result)
    except Unreadable as problem:
        feedback = problem.feedback
    return replace(feedback, message=f"It gave {_written(result)}\n{feedback.message}")


def _run(function: Callable[..., Any], arguments: list[Any]) -> Any:
    """Call it quietly, with a time limit, copying each thing that it yields."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with time_limit(function):
            result = function(*arguments)
            if isinstance(result, Iterator):
                result = [_snapshot(step) for step in islice(result, MOST_STEPS)]
                if len(result) == MOST_STEPS:
                    raise NeverEnds
    return result


def _snapshot(step: Any) -> Any:
    return copy.deepcopy(step) if isinstance(step, tuple | list | np.ndarray) else step


def _own_case(right: Callable[..., Any], case: Sequence[Any]) -> Case:
    names = inspect.signature(right).bind(*case).arguments
    try:
        expected = _run(right, copy.deepcopy(list(case)))
    except ValueError:
        return dict(names), Refusal()
    return dict(names), partial(_compare, expected)


class Refusal:
    """The judge of an input that the right function refuses."""

    raises = ValueError

    def __call__(self, result: Any) -> Feedback:
        return Feedback(0, "It should have raised ValueError.", "not refused")


def _compare(expected: Any, result: Any) -> Feedback:
    if _equal(expected, result, tolerance=1e-6):
        return RIGHT
    return Feedback(0, "That is not right.", "wrong value")


def _equal(a: Any, b: Any, tolerance: float) -> bool:
    a, b = (np.asarray(x).tolist() if hasattr(x, "__array__") else x for x in (a, b))
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(partial(_equal, tolerance=tolerance), a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return bool(np.isclose(b, a, rtol=tolerance, atol=tolerance**2, equal_nan=True))
    return type(a) is type(b) and bool(a == b)
