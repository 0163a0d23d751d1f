"""The rows of one sheet of an xlsx, xls or ods workbook, as text."""

import io
import re
import zipfile
import zlib
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from .cells import Stored, is_number
from .limits import MAX_CELLS, MAX_UNPACKED, RESAVE, TOO_LARGE


def read_workbook(data: bytes, sheet: str | int | None) -> tuple[list[list[str]], str]:
    try:
        if data.startswith(b"PK"):
            _refuse_huge_sheets(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = book.sheet_names
        if sheet is not None and sheet not in names and sheet not in range(len(names)):
            raise ValueError(f"It has no sheet {sheet!r}. Its sheets are: {', '.join(names)}.")
        tried = names if sheet is None else [names[sheet] if isinstance(sheet, int) else sheet]
        for name in tried:
            values = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            rows = [[_as_text(value) for value in row] for row in values]
            if sum(any(map(is_number, row)) for row in rows[:200]) > 1 or name == tried[-1]:
                others = ", ".join(other for other in names if other != name)
                return rows, f'Sheet "{name}", not: {others} (see sheet=).' if others else ""
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError):
        pass
    raise ValueError(f"The workbook may be protected with a password, or damaged. {RESAVE}")


def _refuse_huge_sheets(book: zipfile.ZipFile) -> None:
    """A small file can hold a huge sheet: one stray cell in the far corner is enough."""
    if sum(part.file_size for part in book.infolist()) > MAX_UNPACKED:
        raise ValueError(TOO_LARGE)
    for part in (name for name in book.namelist() if name.startswith("xl/worksheets/sheet")):
        with book.open(part) as file:
            if corner := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4000)):
                columns = sum((letter - 64) * 26**i for i, letter in enumerate(corner[1][::-1]))
                if columns * int(corner[2]) > MAX_CELLS:
                    raise ValueError(TOO_LARGE)


def _as_text(value: Any) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Stored(repr(value).removesuffix(".0"))
    return str(value)
