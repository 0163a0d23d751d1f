"""Write CSV files that open cleanly in Excel."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any


def as_text(cell: Any) -> Any:
    """A spreadsheet runs text that starts with = + - or @. An apostrophe keeps it text."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if risky else cell


def write_csv(path: Path, rows: Iterable[Sequence[Any]]) -> None:
    # Without the byte order mark, Excel would not know that the file is UTF-8.
    with open(path, "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([as_text(cell) for cell in row] for row in rows)
