"""The one tie rule: values within a relative 1e-9 are equal, and the first of them wins.

On paper 0.2 - 0.1 equals 0.3 - 0.2. In floating point they differ in the last digit,
and without this rule that digit, and so the unit of measurement, would pick the winner.
"""

import numpy as np

TIE_FACTOR = 1 + 1e-9  # anything up to smallest * TIE_FACTOR ties with the smallest


def all_smallest(values: np.ndarray) -> np.ndarray:
    """True for each value that ties with the smallest of its row."""
    return values <= values.min(axis=-1, keepdims=True) * TIE_FACTOR


def first_smallest(values: np.ndarray) -> int:
    """The position of the first value that ties with the smallest."""
    return int(all_smallest(values).argmax())


def first_largest(values: np.ndarray) -> int:
    """The position of the first value that ties with the largest."""
    return int((values * TIE_FACTOR >= values.max()).argmax())
