"""Turn whatever table the caller has into checked points, or say what is wrong with it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

Data = Any  # a DataFrame, a Series, an array or nested lists
LARGEST = 1e100  # beyond this, or below its inverse, squared distances leave float64's range


@dataclass(frozen=True, eq=False, repr=False)
class Points:
    """A private, read-only float64 copy of the measurements: one row per point."""

    values: np.ndarray
    index: Sequence[Any]
    columns: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.index))


def read_points(data: Data, allow_square: bool = False) -> Points:
    """Check `data` and copy its measurements. Categorical columns are left aside."""
    if isinstance(data, Points):
        return data
    if isinstance(data, np.ndarray) and _plain_numbers(data):
        values = np.array(data, dtype=float, order="C")
        points = Points(values, range(len(data)), tuple(map(str, range(data.shape[1]))))
    else:
        points = _from_table(as_table(data))
    _refuse_unusable_cells(points)
    if not allow_square and _looks_like_distances(points.values):
        raise ValueError(
            "This table looks like a distance matrix, not like points. Use Distances(table). "
            "If its rows really are points, use distance_matrix(table, as_points=True)."
        )
    frozen(points.values)
    return points


def as_table(data: Data) -> pd.DataFrame:
    """`data` as a DataFrame; one dimension means one column."""
    if isinstance(data, pd.DataFrame):
        return data
    if not isinstance(data, list | tuple | range | np.ndarray | pd.Series):
        raise ValueError(
            f"This needs points (a DataFrame, an array or nested lists), not {type(data).__name__}."
            + (" To read a file, use read_table(path)." if isinstance(data, str | PathLike) else "")
        )
    if isinstance(data, np.ndarray) and data.ndim not in (1, 2):
        raise ValueError(f"Data must have one or two dimensions, not {data.ndim}.")
    if isinstance(data, list | tuple):
        shapes = [np.shape(row) for row in data]
        for row, shape in enumerate(shapes):
            if shape != shapes[0]:
                raise ValueError(
                    f"Row {row} is not as long as row 0. Every point needs the same columns. "
                    "If this is a triangle of distances, use Distances(rows)."
                )
    return pd.DataFrame(data)


def measured(table: pd.DataFrame) -> list[int]:
    """The positions of the columns that are measurements rather than known groups."""
    return [j for j, kind in enumerate(table.dtypes) if not isinstance(kind, pd.CategoricalDtype)]


def read_labels(labels: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's group as 0, 1, 2, ..., and the sorted labels those numbers stand for."""
    if np.ndim(labels) != 1 or len(labels) != rows:
        raise ValueError(f"Give one label for each of the {rows} rows.")
    codes, distinct = pd.factorize(np.asarray(labels), sort=True)
    if codes.min() < 0:
        raise ValueError(f"Row {codes.argmin()} has no label. Fill it in, or leave the row out.")
    return codes, distinct


def frozen(array: np.ndarray) -> np.ndarray:
    """Make `array` read-only, so that a step which holds it stays true."""
    array.flags.writeable = False
    return array


def require_one_of(what: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"Unknown {what} {value!r}. Choose from: {', '.join(choices)}.")


def require_whole(what: str, value: Any, least: int = 1) -> None:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < least:
        raise ValueError(f"{what} must be a whole number, at least {least}; it is {value!r}.")


def _plain_numbers(array: np.ndarray) -> bool:
    return array.ndim == 2 and array.dtype.kind in "iuf" and not np.ma.isMaskedArray(array)


def _from_table(table: pd.DataFrame) -> Points:
    keep = measured(table)
    if len(keep) < table.shape[1]:
        table = table.iloc[:, keep]
    for j, kind in enumerate(table.dtypes):
        if kind.kind in "iuf":
            continue
        found = pd.api.types.infer_dtype(table.iloc[:, j].dropna().astype(object))
        if found not in ("integer", "floating", "mixed-integer-float", "decimal", "empty"):
            raise ValueError(
                f'Column "{table.columns[j]}" does not hold only numbers. If it names the rows, '
                'use table.set_index(...); if it holds known groups, use .astype("category").'
            )
    if any(kind.kind == "O" for kind in table.dtypes):
        table = table.apply(pd.to_numeric)
    values = np.array(table.to_numpy(dtype=float, na_value=np.nan), order="C")
    return Points(values, table.index, tuple(map(str, table.columns)))


def _refuse_unusable_cells(points: Points) -> None:
    values = points.values
    if values.size == 0:
        raise ValueError("The data is empty: it needs at least one row and one column of numbers.")
    size = max(values.max(), -values.min())
    if not np.isfinite(size):
        i, j = np.argwhere(~np.isfinite(values))[0]
        where = f'in column "{points.columns[j]}"'
        if np.isinf(values[i, j]):
            raise ValueError(f'Row "{points.names[i]}" has an infinite value {where}. Correct it.')
        raise ValueError(
            f'Row "{points.names[i]}" has no value {where}. '
            "Fill it in, or leave the row out with `table.dropna()`."
        )
    if size > LARGEST or 0 < size < 1 / LARGEST:
        raise ValueError(f"Numbers of size {size:.0e} cannot be squared safely. Change the unit.")


def _looks_like_distances(values: np.ndarray) -> bool:
    if values.shape[0] != values.shape[1] or len(values) < 3:
        return False
    noise = 1e-6 * values.max()
    if values.min() < -noise or values.diagonal().max() > noise:
        return False
    lower, upper = np.tril(values, -1), np.tril(values.T, -1)
    return bool(not lower.any() or not upper.any() or np.abs(lower - upper).max() <= noise)
