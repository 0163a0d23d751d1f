"""Decide what each column of a file's table is for, and which of its rows are totals."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from ..words import listing
from .cells import MISSING, TEXT, tidy
from .layout import Layout
from .vocabulary import CODE, COUNTER, REGION, STATISTIC, TOTAL


class Roles:
    """Rows and columns are positions in the grid."""

    def __init__(
        self, layout: Layout, names: str | None, columns: Sequence[str] | None, keep_totals: bool
    ) -> None:
        self.layout, self.titles, body = layout, _distinct(layout.titles), layout.body
        present = (layout.kinds[body] > MISSING).any(axis=0)
        filled = np.flatnonzero(present).tolist()
        self.empty = [j for j in np.flatnonzero(~present).tolist() if layout.titles[j]]
        texts = {j: layout.column(body, j) for j in filled if not layout.number_columns[j]}
        chosen = None if columns is None else _find(columns, self.titles)
        self.name_column = _name_column(texts) if names is None else _find(names, self.titles)[0]

        totals = _totals(layout, texts, self.name_column) & (not keep_totals)
        self.rows, self.total_rows = body[~totals], body[totals]
        self.texts = {j: words[~totals] for j, words in texts.items()}

        numbers = [j for j in filled if layout.number_columns[j] and j != self.name_column]
        self._sort_numbers(numbers, chosen)
        self.groups = [j for j in texts if j != self.name_column and j not in self.measurements]

    def _sort_numbers(self, numbers: list[int], chosen: list[int] | None) -> None:
        """Tell measurements from serial numbers, which may name the rows if nothing else does."""
        layout, rows = self.layout, self.rows
        self.serials = [
            j for j in numbers if j not in (chosen or []) and _is_serial(layout, rows, j)
        ]
        others = [j for j in numbers if j not in self.serials]
        self.measurements = others if chosen is None else chosen
        self.unchosen = [j for j in others if j not in self.measurements]
        if not self.measurements or not len(rows):
            raise ValueError("It has no measurements. Name the columns to use with columns=.")
        if self.name_column is None:
            unique = (j for j in self.serials if len(set(layout.column(rows, j))) == len(rows))
            self.name_column = next(unique, None)

    def called(self, columns: list[int]) -> list[str]:
        return [self.titles[j] for j in columns]


def row_label(layout: Layout, row: int) -> str:
    return tidy(layout.cells[row, (layout.kinds[row] == TEXT).argmax()])


def _distinct(titles: list[str]) -> list[str]:
    seen: dict[str, None] = {}
    for j, title in enumerate(titles, 1):
        title = title or f"column {j}"
        while title in seen:
            title += f" ({j})"
        seen[title] = None
    return list(seen)


def _find(wanted: str | Sequence[Any], titles: list[str]) -> list[int]:
    names = [tidy(str(name)) for name in ([wanted] if isinstance(wanted, str) else wanted)]
    for name in names:
        if name not in titles:
            raise ValueError(f'It has no column "{name}". It has: {listing(titles, most=30)}.')
    return [titles.index(name) for name in dict.fromkeys(names)]


def _name_column(texts: dict[Any, np.ndarray]) -> int | None:
    """The first column of text in which nearly every row has a value, and none repeats."""
    for j, words in texts.items():
        given = pd.Index(words[words != ""], dtype=object)
        if len(given) >= 0.7 * len(words) and all(map(TOTAL.fullmatch, given[given.duplicated()])):
            return int(j)
    return None


def _totals(layout: Layout, texts: dict[Any, np.ndarray], name_column: int | None) -> np.ndarray:
    """Which rows are called a total. Being the sum of the others is no proof of it."""
    rows = layout.body
    names = texts.get(name_column, np.full(len(rows), "", dtype=object)).copy()
    for i in np.flatnonzero((names == "") & (layout.kinds == TEXT).any(axis=1)[rows]):
        names[i] = row_label(layout, rows[i])
    totals, regions = (np.fromiter(map(w.fullmatch, names), bool) for w in (TOTAL, REGION))
    if name_column is None and totals.sum() > max(1, len(rows) // 4):
        return np.zeros(len(rows), dtype=bool)  # a grade called "average", say
    # "Max" and "SD" could be names, unless they end the table in company with their like.
    ending = list(takewhile(lambda n: STATISTIC.fullmatch(n) or TOTAL.fullmatch(n), names[::-1]))
    if len(ending) > 1:
        totals[-len(ending) :] = True
    # Regions are subtotals among provinces, but they are the data in a table of regions.
    subtotals = name_column is not None and (~totals & ~regions).sum() >= max(2, int(regions.sum()))
    return totals | (regions & subtotals)


def _is_serial(layout: Layout, rows: np.ndarray, column: int) -> bool:
    title = layout.titles[column]
    top = layout.cells[rows[:50], column]
    if CODE.fullmatch(title) or any(len(c) > 2 and c[0] == "0" and c.isdigit() for c in top):
        return True  # a code by its heading, or by a spelling such as 007
    if column != layout.number_columns.argmax():
        return False
    values = layout.plain[rows[layout.kinds[rows, column] > MISSING], column]
    if len(values) < 2 or (values != values.round()).any():
        return False
    steps = np.diff(values)
    if COUNTER.fullmatch(title):
        return bool((steps > 0).all())
    if layout.number_columns.sum() == 1:
        return False
    if layout.heading and not title:  # the row numbers that pandas and R write
        return len(set(values)) == len(values)
    return bool(values[0] in (0, 1) and (steps == 1).all() and len(values) >= (10 if title else 5))
