"""`read_table`: decide what each column is for, and say what was read and what was left out."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from ..words import listing
from .cells import MISSING, TEXT, read_numbers, tidy
from .grid import Grid, Source, naming, read_grid, tell
from .layout import Layout
from .vocabulary import CODE, COUNTER, REGION, STATISTIC, TOTAL


def read_table(
    source: Source,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    names: str | None = None,
    columns: Sequence[str] | None = None,
    keep_totals: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, text, xlsx, xls or ods file, and print a note of what was read.

    Each argument overrides one choice. `header` is the header's row, counted from 1 as a
    spreadsheet does, or 0 for none. `names` is the column that names the rows, `columns` lists
    the measurements, and `keep_totals` keeps rows such as "Total".
    """
    with naming(source):
        grid = read_grid(source, sheet, encoding, delimiter)
        table, notes = table_from(grid, decimal, header, names, columns, keep_totals)
    tell(source, notes)
    return table


def table_from(
    grid: Grid,
    decimal: str | None,
    header: int | None,
    names: str | None,
    columns: Sequence[str] | None,
    keep_totals: bool,
) -> tuple[pd.DataFrame, str]:
    layout = Layout(grid, header)
    rows, titles = layout.body, _distinct(layout.titles)
    kinds = layout.kinds[rows]
    present = (kinds > MISSING).any(axis=0)
    filled = np.flatnonzero(present).tolist()
    texts = {j: layout.column(rows, j) for j in filled if not layout.number_columns[j]}
    chosen = None if columns is None else _find(columns, titles)
    name_column = _find(names, titles)[0] if names is not None else _name_column(texts)
    totals = np.zeros(len(rows), dtype=bool) if keep_totals else _totals(layout, texts, name_column)
    rows, total_rows = rows[~totals], rows[totals]

    numbers = [j for j in filled if layout.number_columns[j] and j != name_column]
    serials = [j for j in numbers if j not in (chosen or []) and _is_serial(layout, rows, j)]
    measured = chosen if chosen is not None else [j for j in numbers if j not in serials]
    if not measured or not len(rows):
        raise ValueError("It has no measurements. Name the columns to use with columns=.")
    if name_column is None:
        name_column = next(
            (j for j in serials if len(set(layout.column(rows, j))) == len(rows)), None
        )
    index: Any = pd.RangeIndex(len(rows))
    if name_column is not None:
        words = (
            texts[name_column][~totals]
            if name_column in texts
            else layout.column(rows, name_column)
        )
        for i in np.flatnonzero(words == ""):
            words[i] = f"row {rows[i] + 1}"
        index = pd.Index(words.tolist(), name=layout.titles[name_column] or None)

    def where(i: int, j: int) -> str:
        named = "" if name_column is None else f' ("{index[i]}")'
        return f'Row {rows[i] + 1}{named}, column "{titles[measured[j]]}",'

    down, across = _as_slice(rows), _as_slice(measured)
    cells, kinds, plain = (a[down][:, across] for a in (grid.cells, layout.kinds, layout.plain))
    values = read_numbers(cells, kinds, plain, grid.delimiter, decimal, where)
    table = pd.DataFrame(values, index=index, columns=[titles[j] for j in measured], copy=False)
    groups = [j for j in texts if j != name_column and j not in measured]
    for j in groups:
        table[titles[j]] = pd.Categorical([word or None for word in texts[j][~totals]])

    def called(positions: Any) -> list[str]:
        return [titles[j] for j in positions]

    blanks = int(np.isnan(values).sum())
    lists = {
        "Measurements": called(measured),
        "Row names from": called([] if name_column is None else [name_column]),
        "Text, kept as known groups": called(groups),
        "Left out as serial numbers or codes (see columns=)": called(serials),
        "Left out as not chosen": called(j for j in numbers if j not in [*measured, *serials]),
        "Left out as empty": called(j for j in np.flatnonzero(~present) if layout.titles[j]),
        "Left out as totals (see keep_totals=)": [_label(layout, row) for row in total_rows],
        "Left out as titles or notes": [f'"{_short(layout.text(r))}"' for r in layout.others()],
    }
    lines = [f"{len(rows):,} rows" + ("." if layout.heading else ", with no header.")]
    lines += [grid.note, f"Blank cells, kept as missing: {blanks:,}." if blanks else ""]
    lines += [f"{what}: {listing(items, most=20)}" for what, items in lists.items() if items]
    return table, "\n  ".join(filter(None, lines))


def _as_slice(positions: Any) -> Any:
    """Consecutive positions as a slice, which NumPy takes without copying."""
    return slice(positions[0], positions[-1] + 1) if (np.diff(positions) == 1).all() else positions


def _short(words: str) -> str:
    return words if len(words) <= 30 else words[:29] + "…"


def _label(layout: Layout, row: int) -> str:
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
        names[i] = _label(layout, rows[i])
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
