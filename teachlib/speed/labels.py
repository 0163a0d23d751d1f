"""The labels of one merge after another."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np


class LatestLabels:
    """Keeps the labels last asked for. The next merge's differ only by joining two groups."""

    def __init__(self, group_labels: Callable[[int, Sequence[Any]], np.ndarray]) -> None:
        self.group_labels = group_labels
        self.latest: tuple[int, np.ndarray] = (-1, np.empty(0))  # merges done, and the labels

    def after(self, n: int, merged: Sequence[Any], merges: int) -> np.ndarray:
        done, labels = self.latest
        if merges == done + 1:
            first, second = merged[done].parts
            earlier, later = sorted((labels.item(first.first_row), labels.item(second.first_row)))
            renumbered = np.arange(-1, n - merges)  # the groups after the later one move down
            renumbered[:later] += 1
            renumbered[later] = earlier
            labels = renumbered.take(labels)
        elif merges != done:
            labels = self.group_labels(n, merged[:merges])
        self.latest = (merges, labels)
        return labels.copy()
