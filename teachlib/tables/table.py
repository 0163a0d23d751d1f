"""`read_table`: a file's table, and a note of what was read and what was left out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..words import listing
from .decimals import read_numbers
from .grid import Grid, Source, naming, read_grid, tell
from .layout import Layout
from .roles import Roles, row_label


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
    roles = Roles(Layout(grid, header), names, columns, keep_totals)
    index = _row_names(roles)
    values = _measurements(roles, index, decimal)
    table = pd.DataFrame(values, index, roles.called(roles.measurements), copy=False)
    for j in roles.groups:
        table[roles.titles[j]] = pd.Categorical([word or None for word in roles.texts[j]])
    return table, _note(roles, blanks=int(np.isnan(values).sum()))


def _row_names(roles: Roles) -> pd.Index:
    rows, column = roles.rows, roles.name_column
    if column is None:
        return pd.RangeIndex(len(rows))
    words = roles.texts[column] if column in roles.texts else roles.layout.column(rows, column)
    names = [word or f"row {row + 1}" for word, row in zip(words, rows, strict=True)]
    return pd.Index(names, name=roles.layout.titles[column] or None)


def _measurements(roles: Roles, index: pd.Index, decimal: str | None) -> np.ndarray:
    def where(i: int, j: int) -> str:
        named = "" if roles.name_column is None else f' ("{index[i]}")'
        return f'Row {roles.rows[i] + 1}{named}, column "{roles.titles[roles.measurements[j]]}",'

    layout, down, across = roles.layout, _as_slice(roles.rows), _as_slice(roles.measurements)
    cells, kinds, plain = (a[down][:, across] for a in (layout.cells, layout.kinds, layout.plain))
    return read_numbers(cells, kinds, plain, layout.grid.delimiter, decimal, where)


def _note(roles: Roles, blanks: int) -> str:
    layout, called = roles.layout, roles.called
    lists = {
        "Measurements": called(roles.measurements),
        "Row names from": called([] if roles.name_column is None else [roles.name_column]),
        "Text, kept as known groups": called(roles.groups),
        "Left out as serial numbers or codes (see columns=)": called(roles.serials),
        "Left out as not chosen": called(roles.unchosen),
        "Left out as empty": called(roles.empty),
        "Left out as totals (see keep_totals=)": [row_label(layout, r) for r in roles.total_rows],
        "Left out as titles or notes": [f'"{_short(layout.text(r))}"' for r in layout.others()],
    }
    lines = [f"{len(roles.rows):,} rows" + ("." if layout.heading else ", with no header.")]
    lines += [layout.grid.note, f"Blank cells, kept as missing: {blanks:,}." if blanks else ""]
    lines += [f"{what}: {listing(items, most=20)}" for what, items in lists.items() if items]
    return "\n  ".join(filter(None, lines))


def _as_slice(positions: Any) -> Any:
    """Consecutive positions as a slice, which NumPy takes without copying."""
    return slice(positions[0], positions[-1] + 1) if (np.diff(positions) == 1).all() else positions


def _short(words: str) -> str:
    return words if len(words) <= 30 else words[:29] + "…"
