"""Read an answer in whatever form a student gave it, and compare it fairly."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..inputs.triangles import lower_triangle, mirror_empty_half
from .feedback import Unreadable, is_blank

MOST_ITEMS = 100_000


def items(answer: Any, what: str) -> list[Any]:
    """The answer as a list, less any lines at its end that are still blank."""
    if isinstance(answer, pd.DataFrame):
        answer = answer.to_numpy(dtype=object)
    try:
        if isinstance(answer, str):
            raise TypeError
        found = list(islice(answer.values() if isinstance(answer, dict) else answer, MOST_ITEMS))
    except TypeError:
        raise Unreadable(f"The answer should be {what}.") from None
    while found and is_blank(found[-1]):
        found.pop()
    return found


def as_numbers(answer: Any, shape: tuple[int, ...], what: str) -> np.ndarray:
    if isinstance(answer, pd.DataFrame):
        answer = answer.select_dtypes(exclude="category")
    try:
        if np.asarray(answer).dtype.kind in "USc":
            raise Unreadable(f"The answer should be {what}, made of numbers and not of text.")
        values = np.array(answer, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise Unreadable(f"The answer should be {what}, with every number filled in.") from None
    if np.squeeze(values).shape != tuple(size for size in shape if size != 1):
        raise Unreadable(f"The answer should be {what}, but its shape is {values.shape}.")
    return values.reshape(shape)


def as_matrix(answer: Any, names: Sequence[str]) -> np.ndarray:
    """A square from a square or a lower triangle, as given: its mistakes are for the check."""
    n = len(names)
    what = f"a {n}-by-{n} matrix of distances, or its lower triangle"
    given = names_of(answer)
    if hasattr(answer, "__array__"):
        answer = np.asarray(answer).tolist()
    if n == 2 and not isinstance(answer, Iterable):
        answer = [[answer]]
    rows = [row for row in items(answer, what) if not isinstance(row, list | tuple) or row]
    lengths = [len(row) if isinstance(row, list | tuple | np.ndarray) else 0 for row in rows]
    if lengths not in ([n] * n, list(range(1, n)), list(range(1, n + 1))):
        raise Unreadable(f"The answer should be {what}.")
    square = lower_triangle([as_numbers(row, (len(row),), what) for row in rows], n)
    square = mirror_empty_half(square, empty=np.nan_to_num(square, posinf=0) == 0)  # 0, NaN or inf
    np.fill_diagonal(square, np.nan_to_num(square.diagonal(), posinf=0))
    if len(set(given)) == n and set(given) == set(names):
        order = [given.index(name) for name in names]
        square = square[np.ix_(order, order)]
    return square


def names_of(answer: Any) -> list[str]:
    if isinstance(answer, pd.DataFrame):
        return [] if isinstance(answer.index, pd.RangeIndex) else list(map(str, answer.index))
    names = list(getattr(answer, "names", []))
    return [] if names == list(map(str, range(len(names)))) else names


def agrees(given: Any, right: Any) -> np.ndarray:
    """Which numbers are right, or right as sensibly rounded: to two digits and a decimal."""
    given, right = np.broadcast_arrays(np.asarray(given, float), np.asarray(right, float))
    size = np.maximum(np.abs(right), min(0.1, np.abs(right).max(initial=0)))
    with np.errstate(invalid="ignore", over="ignore"):
        error = np.abs(given - right)
        good = error <= 1e-6 * size + 1e-12
        for decimals in range(10):
            unit = 10.0**-decimals
            rounded = np.abs(given - given.round(decimals)) <= 1e-12 * size
            fine_enough = size >= (10 * unit if decimals else 1000)
            # With three digits, the last may be off because of rounding along the way.
            slack = np.where((size >= 100 * unit) & (decimals > 1), 0.95, 0.5000001)
            good |= rounded & fine_enough & (error <= slack * unit)
    return good


def rows_in(answer: Any, names: Sequence[str], shift: int = 0) -> list[int]:
    """Row positions from a position, a name, "a,b", or a list of these. -1 is no row at all."""
    if hasattr(answer, "members"):
        return list(answer.members)
    if isinstance(answer, str):
        if answer.strip() in names or "," not in answer:
            return [names.index(answer.strip()) if answer.strip() in names else -1]
        answer = answer.split(",")
    if isinstance(answer, Iterable) and np.shape(getattr(answer, "shape", [0])) != (0,):
        return [row for part in answer for row in rows_in(part, names, shift)]
    number = as_numbers(answer, (), "a row's position or name").item()
    return [int(number) - shift if number % 1 == 0 else -1]


def as_labels(answer: Any, names: Sequence[str], shift: int = 0) -> np.ndarray:
    """Groups numbered from 0 by first row, from one label per row or from lists of members."""
    n = len(names)
    what = f"{n} labels, one for each row, or a list of groups that has every row once"
    parts = items(answer, what)
    if len(parts) == n and all(np.isscalar(part) for part in parts):
        return by_first_row(parts)
    if any(not isinstance(part, Iterable) for part in parts):
        raise Unreadable(f"The answer should be {what}.")
    if any(isinstance(row, list) for part in parts for row in part):
        raise Unreadable("A group holds a list within a list. Did you use append for extend?")
    groups = [rows_in(part, names, shift) for part in parts]
    if sorted(row for group in groups for row in group) != list(range(n)):
        raise Unreadable(f"The answer should be {what}.")
    labels = np.empty(n, dtype=int)
    for label, group in enumerate(groups):
        labels[group] = label
    return by_first_row(labels)


def by_first_row(labels: Any) -> np.ndarray:
    return pd.factorize(np.asarray(labels), use_na_sentinel=False)[0]


def same_groups(labels: np.ndarray, others: np.ndarray) -> bool:
    return np.array_equal(by_first_row(labels), by_first_row(others))


def share_of_groups(given: np.ndarray, right: np.ndarray) -> float:
    """How many of the right groups the answer has exactly, as a fraction."""
    ours, theirs = ({tuple(np.flatnonzero(x == g)) for g in set(x)} for x in (right, given))
    return len(ours & theirs) / max(len(ours), len(theirs))
