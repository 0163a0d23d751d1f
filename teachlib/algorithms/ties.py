"""The one tie rule: values within a relative 1e-9 are equal, and the first of them wins.

On paper 0.2 - 0.1 equals 0.3 - 0.2. In floating point they differ in the last digit,
and without this rule that digit, and so the unit of measurement, would pick the winner.
"""

from typing import TypeVar

import numpy as np

TOLERANCE = 1e-9
Value = TypeVar("Value", float, np.ndarray)


def reach(value: Value) -> Value:
    """The largest number that still counts as equal to `value`, which is not negative."""
    return value * (1 + TOLERANCE)


def all_smallest(values: np.ndarray) -> np.ndarray:
    """True for each value that ties with the smallest of its row."""
    return values <= reach(values.min(axis=-1, keepdims=True))


def first_smallest(values: np.ndarray) -> int:
    """The position of the first value that ties with the smallest."""
    lowest = values.argmin()
    return int((values[: lowest + 1] <= reach(values[lowest])).argmax())


def first_largest(values: np.ndarray) -> int:
    """The position of the first value that ties with the largest."""
    return int((reach(values) >= values.max()).argmax())
