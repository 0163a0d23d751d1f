"""The cells of a CSV file or a workbook, as plain text. Nothing is taken for a number."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from ...tables.limits import MAX_BYTES
from ...tables.text import decode

RESAVE = 'In your spreadsheet, save it again as "CSV UTF-8".'
Rows = list[list[str]]


def readings(path: Path) -> Iterator[tuple[str, Rows]]:
    """Each visible sheet of a workbook with its name, or a text file split at each separator.

    The caller knows what headings to expect, and takes the reading that has them.
    """
    if path.stat().st_size > MAX_BYTES:
        raise ValueError("It is over the limit of 50 MB.")
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # xlsx and ods; xls
        yield from _visible_sheets(data)
        return
    if "\0" in (text := decode(data)[0]):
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

    read_workbook(data, 0)  # which refuses one that is huge, damaged or locked
    for sheet in CalamineWorkbook.from_filelike(io.BytesIO(data)).sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            yield sheet.name, read_workbook(data, sheet.name)[0]
