"""The long, regular middle of a big text file, whose numbers pandas reads many times faster.

Titles, headers, totals and footnotes are at the ends, which are split cell by cell as usual.
So is the whole file, if anything in the middle is not as the first rows promise.
"""

import io
import re

import numpy as np
import pandas as pd

from .cells import PARSED, is_number

END = 20_000  # characters at each end of the file
# No leading zero and at most 15 digits before the point: a number, whose spelling is no code.
ORDINARY = re.compile(r"(-?(0|[1-9]\d{0,14})(\.\d+)?([eE][+-]?\d+)?|NA|)")


def cut_in_three(text: str, delimiter: str) -> tuple[str, str, str] | None:
    start, stop = text.find("\n", END) + 1, text.rfind("\n", 0, -END) + 1
    if delimiter not in ",\t|" or not 0 < start < stop:
        return None
    head, tail = text[:start], text[stop:]
    inside_quotes = head.count('"') % 2 or tail.count('"') % 2
    return None if inside_quotes else (head, text[start:stop], tail)


def read_middle(
    middle: str, delimiter: str, above: list[list[str]]
) -> tuple[np.ndarray, ...] | None:
    """The middle's cells and their values, if its columns are like those of the rows `above`."""
    sample = above[len(above) // 2 :]
    if len(set(map(len, sample))) != 1 or any("," in c and is_number(c) for r in sample for c in r):
        return None
    ordinary = [all(map(ORDINARY.fullmatch, column)) for column in zip(*sample, strict=True)]
    numbers = np.flatnonzero(ordinary).tolist()
    try:
        table = pd.read_csv(
            io.BytesIO(middle.encode()),
            sep=delimiter,
            header=None,
            dtype={j: float if plain else object for j, plain in enumerate(ordinary)},
            na_values={j: ["", "NA"] for j in numbers},
            keep_default_na=False,
            skip_blank_lines=False,
        )
    except ValueError:
        return None
    if table.shape[1] != len(ordinary):
        return None
    cells, values = np.empty(table.shape, dtype=object), np.full(table.shape, np.nan)
    values[:, numbers] = table[numbers].to_numpy()
    cells.fill(PARSED)
    cells[np.isnan(values)] = ""
    for j in np.flatnonzero(np.logical_not(ordinary)):
        cells[:, j] = table[j].fillna("").to_numpy()
    return None if np.isinf(values).any() else (cells, values)
