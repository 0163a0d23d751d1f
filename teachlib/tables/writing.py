"""Write CSV files that open cleanly in Excel."""

import csv
import io
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files import write_whole

if TYPE_CHECKING:  # grading writes its sheet here, and need not wait for pandas
    import pandas as pd


def as_text(cell: Any) -> Any:
    """A spreadsheet runs text that starts with = + - or @. An apostrophe keeps it text."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if risky else cell


def write_csv(path: Path, rows: Iterable[Sequence[Any]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel would not know that the file is UTF-8.
    write_whole(path, "\ufeff" + text.getvalue())


def save_table(table: "pd.DataFrame", path: str | PathLike[str], overwrite: bool = False) -> None:
    """Save a table, with its row names, as a CSV file."""
    if Path(path).suffix.lower() != ".csv":
        raise ValueError(f'The table is saved as CSV: give "{path}" the ending .csv.')
    if Path(path).exists() and not overwrite:
        raise ValueError(f'"{path}" exists already. Choose another name, or give overwrite=True.')
    rows = table.astype(object).where(table.notna(), "").itertuples(name=None)
    write_csv(Path(path), [[table.index.name or "name", *table.columns], *rows])
