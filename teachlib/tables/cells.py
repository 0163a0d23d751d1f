"""What a cell holds: a blank, a mark for "missing", text, or a number however it is spelled."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

BLANK, MISSING, TEXT, SPELLED, PLAIN = range(5)  # the last two are numbers
MISSING_MARKS = {"na", "n/a", "n.a.", "nan", "null", "none", "#n/a", "?", "/", "无", "缺失"}
NARROW = {0xFF01 + i: 0x21 + i for i in range(94)} | {0x2212: "-", 0x2013: "-", 0xFFE5: "¥"}
NUMBER = {
    mark: re.compile(
        rf"([+-]?)[$€£¥]?\s?([+-]?)([1-9]\d{{0,2}}(?:[{other}\s'’]\d{{3}})+|\d+|(?=[{mark}]\d))"
        rf"(?:[{mark}](\d*))?([eE][+-]?\d{{1,3}})?\s?(%?)[$€£¥]?"
    )
    for mark, other in (".,", ",.")
}


class Stored(str):
    """A number that a workbook stored as a number, so that its "." is a decimal point."""


def parse(cell: str, mark: str) -> float:
    """The number in `cell` if its decimal mark is `mark`, or NaN if it cannot be read so."""
    if isinstance(cell, Stored):
        return float(cell)
    if not (found := NUMBER[mark].fullmatch(cell.translate(NARROW).strip())):
        return np.nan
    before, after, whole, fraction, exponent, percent = found.groups("")
    power = int(exponent[1:] or 0) - 2 * bool(percent)
    digits = re.sub(r"\D", "", whole)
    return float(f"{before or after}0{digits}.{fraction}e{power}")


def is_number(cell: str) -> bool:
    cell = cell.translate(NARROW).strip()
    return any(pattern.fullmatch(cell) for pattern in NUMBER.values())


def tidy(cell: str) -> str:
    """Mend spacing: "北  京" is "北京", and "New   York" is "New York"."""
    words = " ".join(cell.split())
    return (
        words if words.isascii() else re.sub(r"(?<=[\u2e80-\u9fff]) (?=[\u2e80-\u9fff])", "", words)
    )


def classify(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's kind, and the value of each PLAIN one: a number as Python would write it."""
    kinds = np.full(cells.shape, PLAIN, dtype=np.int8)
    values = np.full(cells.shape, np.nan)
    for j in range(cells.shape[1]):
        for top in range(0, len(cells), 500):  # in short runs, as one odd cell slows its whole run
            run = slice(top, top + 500)
            if _all_words(texts := cells[run, j].tolist()):
                kinds[run, j] = TEXT
            else:
                values[run, j] = _floats(texts)
    odd = ~np.isfinite(values) & (kinds != TEXT)
    kinds[odd] = [_kind(cell) for cell in cells[odd]]
    values[odd] = np.nan
    return kinds, values


def _all_words(run: list[str]) -> bool:
    lettered = all(run) and run[0][0].isalpha() and "".join([cell[0] for cell in run]).isalpha()
    return lettered and MISSING_MARKS.isdisjoint(map(str.strip, map(str.lower, run)))


def _floats(run: list[str]) -> np.ndarray:
    def one(cell: str) -> float:
        try:
            plain = cell and not cell[0].isalpha() and "_" not in cell  # Python reads 1_2 as 12
            return float(cell) if plain else np.nan
        except ValueError:
            return np.nan

    try:
        return np.fromiter(map(one if "_" in "".join(run) else float, run), float, len(run))
    except ValueError:
        return np.fromiter(map(one, run), float, len(run))


def _kind(cell: str) -> int:
    if not (cell := cell.strip()):
        return BLANK
    if cell.lower() in MISSING_MARKS or not cell.strip("-–—－.…"):
        return MISSING
    return SPELLED if not cell[0].isalpha() and is_number(cell) else TEXT


def read_numbers(
    cells: np.ndarray,
    kinds: np.ndarray,
    plain: np.ndarray,
    delimiter: str,
    decimal: str | None,
    where: Callable[[int, int], str],
) -> np.ndarray:
    """The values of a block of number columns. `where` names a cell for an error message.

    Each column's own spellings settle its decimal mark; failing that, the other columns' do.
    """

    def refuse(i: int, j: int, problem: str) -> ValueError:
        return ValueError(f'{where(i, j)} holds "{cells[i, j][:40]}", {problem}')

    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    for i, j in np.argwhere(kinds == TEXT)[:1].tolist():
        raise refuse(i, j, "which is not a number. Correct it, or leave it blank.")
    numeric, spelled = kinds >= SPELLED, kinds == SPELLED
    if not spelled.any() and delimiter != ";" and decimal != ",":
        return plain
    percent = np.zeros(cells.shape, dtype=bool)
    percent[spelled] = ["%" in cell or "％" in cell for cell in cells[spelled]]
    unmarked = (kinds == PLAIN) & (plain != 0) & percent.any(axis=0)
    for i, j in np.argwhere(unmarked)[:1].tolist():
        if not isinstance(cells[i, j], Stored):
            raise refuse(i, j, "but others in the column have a % sign. Write them all one way.")
    dot, comma = plain.copy(), plain.copy()
    dot[spelled] = [parse(cell, ".") for cell in cells[spelled]]
    comma[numeric] = [parse(cell, ",") for cell in cells[numeric]]
    for_dot, for_comma = ((numeric & np.isnan(other)).sum(axis=0) for other in (comma, dot))
    for j in range(cells.shape[1]):
        mark = decimal or _settled(for_dot[j], for_comma[j])
        if not mark and not (for_dot.any() and for_comma.any()):
            mark = _settled(for_dot.sum(), for_comma.sum())
        for i in np.flatnonzero(numeric[:, j] & (dot[:, j] != comma[:, j]) & (not mark)).tolist():
            # Only between semicolons is 1.234 in doubt, and between commas 1,234 is not.
            if delimiter == ";" or for_comma.any() or (spelled[i, j] and delimiter != ","):
                either = f"{dot[i, j]:g} or {comma[i, j]:g}"
                raise refuse(
                    i, j, f'which is ambiguous: {either}. Give decimal="." or decimal=",".'
                )
        if mark == ",":
            dot[:, j] = comma[:, j]
        for i in np.flatnonzero(numeric[:, j] & ~np.isfinite(dot[:, j]))[:1].tolist():
            raise refuse(
                i, j, f'which is no number if the decimal mark is "{mark or "."}". Correct it.'
            )
    return dot


def _settled(for_dot: Any, for_comma: Any) -> str | None:
    return "," if for_comma > for_dot else "." if for_dot else None
