"""The cells of a CSV file or a workbook, as plain text. Nothing is taken for a number."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

MOST_BYTES = 50_000_000
RESAVE = 'In your spreadsheet, save it again as "CSV UTF-8".'
ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]
Rows = list[list[str]]


def decode(data: bytes) -> str:
    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=1, language_threshold=1).best()
    return "\0" if best is None else str(best).lstrip("\ufeff")


def readings(path: Path) -> Iterator[tuple[str, Rows]]:
    """Each visible sheet of a workbook with its name, or a text file split at each separator.

    The caller knows what headings to expect, and takes the reading that has them.
    """
    if path.stat().st_size > MOST_BYTES:
        raise ValueError("It is over the limit of 50 MB.")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # xlsx and ods; xls
        yield from _visible_sheets(data)
        return
    if "\0" in (text := decode(data)):
        raise ValueError(f"It is not a table, or its encoding is unusual. {RESAVE}")
    for separator in ",;\t，| ":
        lines = io.StringIO(text, newline=None)
        try:
            yield (
                "",
                list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)),
            )
        except csv.Error:
            continue  # the quotation marks do not fit this separator


def _visible_sheets(data: bytes) -> Iterator[tuple[str, Rows]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    from ...tables.workbook import read_workbook

    read_workbook(data, 0)
    for sheet in CalamineWorkbook.from_filelike(io.BytesIO(data)).sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            yield sheet.name, read_workbook(data, sheet.name)[0]
