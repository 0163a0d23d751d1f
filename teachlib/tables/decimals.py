"""Read a block of number columns, settling whether "." or "," is the decimal mark."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .cells import PLAIN, SPELLED, TEXT, Stored, parse

Refusal = Callable[[int, int, str], ValueError]


def read_numbers(
    cells: np.ndarray,
    kinds: np.ndarray,
    plain: np.ndarray,
    delimiter: str,
    decimal: str | None,
    where: Callable[[int, int], str],
) -> np.ndarray:
    """The values of a block of number columns. `where` names a cell for an error message."""

    def refuse(i: int, j: int, problem: str) -> ValueError:
        return ValueError(f'{where(i, j)} holds "{cells[i, j][:40]}", {problem}')

    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    for i, j in np.argwhere(kinds == TEXT)[:1].tolist():
        raise refuse(i, j, "which is not a number. Correct it, or leave it blank.")
    numeric, spelled = kinds >= SPELLED, kinds == SPELLED
    if not spelled.any() and delimiter != ";" and decimal != ",":
        return plain
    _refuse_mixed_percentages(cells, kinds, plain, refuse)
    dot, comma = plain.copy(), plain.copy()
    dot[spelled] = [parse(cell, ".") for cell in cells[spelled]]
    comma[numeric] = [parse(cell, ",") for cell in cells[numeric]]
    for_dot, for_comma = ((numeric & np.isnan(other)).sum(axis=0) for other in (comma, dot))
    for j in range(cells.shape[1]):
        mark = decimal or _mark_of(j, for_dot, for_comma)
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


def _refuse_mixed_percentages(
    cells: np.ndarray, kinds: np.ndarray, plain: np.ndarray, refuse: Refusal
) -> None:
    spelled = kinds == SPELLED
    percent = np.zeros(cells.shape, dtype=bool)
    percent[spelled] = ["%" in cell or "％" in cell for cell in cells[spelled]]
    unmarked = (kinds == PLAIN) & (plain != 0) & percent.any(axis=0)
    for i, j in np.argwhere(unmarked)[:1].tolist():
        if not isinstance(cells[i, j], Stored):
            raise refuse(i, j, "but others in the column have a % sign. Write them all one way.")


def _mark_of(column: int, for_dot: np.ndarray, for_comma: np.ndarray) -> str | None:
    """Each column's own spellings settle its mark; failing that, the others' do, if they agree."""
    mark = _settled(for_dot[column], for_comma[column])
    if mark or (for_dot.any() and for_comma.any()):
        return mark
    return _settled(for_dot.sum(), for_comma.sum())


def _settled(for_dot: Any, for_comma: Any) -> str | None:
    return "," if for_comma > for_dot else "." if for_dot else None
