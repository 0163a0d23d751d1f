"""Seeded choices. Handed-out homework and exams depend on them: never change what they give."""

import hashlib
from collections.abc import Sequence
from itertools import count
from typing import Any

import pandas as pd


class Draws:
    """Whole numbers from SHA-256, which is the same on every machine and in every release."""

    def __init__(self, *key: Any) -> None:
        self.key, self.counter = "\n".join(map(str, key)), count()

    def below(self, limit: int) -> int:
        digest = hashlib.sha256(f"{self.key}\n{next(self.counter)}".encode()).digest()
        return int.from_bytes(digest, "big") % limit

    def sample(self, items: Sequence[Any], size: int) -> list[Any]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(size)]

    def pick(self, items: Sequence[Any]) -> Any:
        return items[self.below(len(items))]

    def on_grid(self, n: int, side: int) -> list[tuple[int, int]]:
        """`n` different points, whose two coordinates are whole numbers below `side`."""
        return [divmod(cell, side) for cell in self.sample(range(side * side), n)]

    def grid_points(self, n: int) -> pd.DataFrame:
        return pd.DataFrame(self.on_grid(n, 13), index=list("ABCDEFGHIJ"[:n]), columns=["x", "y"])
