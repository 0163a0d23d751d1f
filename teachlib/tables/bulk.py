"""The long, regular middle of a big text file, whose numbers pandas reads many times faster.

Titles, headers, totals and footnotes are at the ends, which are split cell by cell as usual.
So is the whole file, if anything in the middle is not as the first rows promise.
"""

import io
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from .cells import PARSED, is_number

END = 20_000  # characters at each end of the file
PIECE = 2_000_000  # characters that one core reads at a time
# No leading zero and at most 15 digits before the point: a number, whose spelling is no code.
ORDINARY = re.compile(r"(-?(0|[1-9]\d{0,14})(\.\d+)?([eE][+-]?\d+)?|NA|)")
Piece = tuple[np.ndarray, np.ndarray]  # some rows' cells, and the values of those that are PARSED


def cut_in_three(text: str, delimiter: str) -> tuple[str, Iterator[str], str] | None:
    """The head, the middle in pieces of whole lines, and the tail."""
    start, stop = text.find("\n", END) + 1, text.rfind("\n", 0, -END) + 1
    if delimiter not in ",\t|" or not 0 < start < stop:
        return None
    head, tail = text[:start], text[stop:]
    inside_quotes = head.count('"') % 2 or tail.count('"') % 2
    return None if inside_quotes else (head, _pieces(text, start, stop), tail)


def read_middle(middle: Iterator[str], delimiter: str, above: np.ndarray) -> list[Piece]:
    """Each piece, or none if their columns are not like those of the rows `above`."""
    sample = above[len(above) // 2 :]
    if any("," in cell and is_number(cell) for cell in sample.flat):
        return []
    ordinary = [all(map(ORDINARY.fullmatch, column)) for column in sample.T]
    try:
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(lambda text: _read(text, delimiter, ordinary), middle))
    except ValueError:  # which a piece that ends inside a quoted cell raises too
        return []


def _pieces(text: str, start: int, stop: int) -> Iterator[str]:
    while start < stop:
        end = text.find("\n", start + PIECE, stop) + 1 or stop
        yield text[start:end]
        start = end


def _read(text: str, delimiter: str, ordinary: list[bool]) -> Piece:
    numbers = np.flatnonzero(ordinary).tolist()
    table = pd.read_csv(
        io.BytesIO(text.encode()),
        sep=delimiter,
        header=None,
        dtype={j: float if plain else object for j, plain in enumerate(ordinary)},
        na_values={j: ["", "NA"] for j in numbers},
        keep_default_na=False,
        skip_blank_lines=False,
    )
    if table.shape[1] != len(ordinary):
        raise ValueError("These rows have other columns.")
    cells, values = np.empty(table.shape, dtype=object), np.full(table.shape, np.nan)
    values[:, numbers] = table[numbers].to_numpy()
    if np.isinf(values).any():
        raise ValueError("An infinity must be reported as it was spelled.")
    cells.fill(PARSED)
    cells[np.isnan(values)] = ""
    for j in np.flatnonzero(np.logical_not(ordinary)):
        cells[:, j] = table[j].fillna("").to_numpy()
    return cells, values
