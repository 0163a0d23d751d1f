"""Get a grid of cells out of a file. Everything after this is the same for every format."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from clevercsv import Detector

from .limits import EMPTY, MAX_BYTES, MAX_CELLS, RESAVE, TOO_LARGE
from .spacing import joined_words, plain_spaces, without_extra_tabs
from .text import decode
from .workbook import read_workbook

Source = str | PathLike[str] | BinaryIO


@dataclass
class Grid:
    cells: np.ndarray  # text, with "" for a blank; row i is the file's row i + 1
    lengths: np.ndarray  # how many cells each row had before it was padded
    delimiter: str = ""
    note: str = ""


def name_of(source: Source) -> str:
    name = source if isinstance(source, str | PathLike) else getattr(source, "name", None)
    return Path(name).name if isinstance(name, str | PathLike) else "the file"


def tell(source: Source, note: str) -> None:
    """Print what was read, even on a console that cannot show every name in it."""
    code = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(f"Read {name_of(source)}: {note}".encode(code, "backslashreplace").decode(code))


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Put the file's name in front of whatever is wrong with it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"Cannot read {name_of(source)}. {error}") from None


def read_grid(
    source: Source,
    sheet: str | int | None = None,
    encoding: str | None = None,
    delimiter: str | None = None,
) -> Grid:
    data = _read_bytes(source)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # xlsx and ods; xls
        rows, note = read_workbook(data, sheet)
        return Grid(*_padded(rows), note=note)
    if sheet is not None:
        raise ValueError("It is a text file, which has no sheets. Leave out sheet=.")
    text, encoding = _decode(data, encoding)
    delimiter = _find_delimiter(text) if delimiter is None else delimiter
    if len(delimiter) != 1:
        raise ValueError(f"delimiter must be one character, not {delimiter!r}.")
    note = "" if encoding in ("ascii", "utf_8") else f"Decoded as {encoding} (see encoding=)."
    return Grid(*_padded(_split(text, delimiter)), delimiter, note)


def _read_bytes(source: Source) -> bytes:
    if isinstance(source, str | PathLike):
        with open(Path(source).expanduser(), "rb") as file:
            return _read_bytes(file)
    if not hasattr(source, "read") or isinstance(source, io.TextIOBase):
        raise ValueError('Give a path, or a file opened with open(path, "rb").')
    if len(data := source.read(MAX_BYTES + 1)) > MAX_BYTES:
        raise ValueError(TOO_LARGE)
    return data


def _decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    if encoding:
        try:
            text = data.decode(encoding)
        except (LookupError, UnicodeError):
            raise ValueError(f"It is not {encoding} text. Try another encoding=.") from None
    else:
        text, encoding = decode(data)
    if "\0" in text:
        raise ValueError("It is not a table, or its encoding is unusual: name it with encoding=.")
    text = text.lstrip("\ufeff")
    if not text or text.isspace():
        raise ValueError(EMPTY)
    if re.match(r"\s*<(!doctype|!--|\?xml|html|head|meta|table|body|style|div)", text, re.I):
        raise ValueError(f"It is a web page, whatever its name says. {RESAVE}")
    return text, encoding


def _find_delimiter(text: str) -> str:
    sample = "\n".join(text[:12_000].splitlines()[:60])
    dialect = Detector().detect(sample, delimiters=[",", ";", "\t", " ", "|", "，"])
    if dialect is None:
        raise ValueError('It is unclear what separates the cells. Say, as in delimiter=",".')
    return dialect.delimiter or "\t"


def _split(text: str, delimiter: str) -> list[list[str]]:
    if text.count(delimiter) + text.count("\n") > MAX_CELLS * (4 if delimiter == " " else 1):
        raise ValueError(TOO_LARGE)
    lines: Any = io.StringIO(text, newline=None)
    if delimiter == " ":
        lines = [plain_spaces(line) for line in lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        rows = list(reader)
    except csv.Error:
        raise ValueError(f"A quotation mark is out of place, by line {reader.line_num}.") from None
    if delimiter == " ":
        return joined_words(rows, lines)
    return without_extra_tabs(rows) if delimiter == "\t" else rows


def _padded(rows: list[list[str]]) -> tuple[np.ndarray, np.ndarray]:
    lengths = np.array([len(row) for row in rows], dtype=int)
    if not (width := lengths.max(initial=0)):
        raise ValueError(EMPTY)
    if width * len(rows) > MAX_CELLS:
        raise ValueError(TOO_LARGE)
    for i in np.flatnonzero(lengths < width):
        rows[i] += [""] * (width - lengths[i])
    return np.array(rows, dtype=object), lengths
