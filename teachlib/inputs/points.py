"""Turn whatever table the caller has into checked points, or say what is wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from ..words.advice import advice

Data = Any  # a DataFrame, a Series, an array or nested lists
LARGEST = 1e100  # beyond this, or below its inverse, squared distances leave float64's range


@dataclass(frozen=True, eq=False, repr=False)
class Points:
    """A private, read-only float64 copy of the measurements: one row per point."""

    values: np.ndarray
    index: Sequence[Any]  # a plain range, if the data had no index of its own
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
        if not isinstance(data, pd.DataFrame | pd.Series):
            points = replace(points, index=range(len(points)))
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


def measurement_columns(table: pd.DataFrame) -> list[int]:
    """The positions of the columns that are measurements rather than known groups."""
    return [j for j, kind in enumerate(table.dtypes) if not isinstance(kind, pd.CategoricalDtype)]


def frozen(array: np.ndarray) -> np.ndarray:
    """Make `array` read-only, so that a step which holds it stays true."""
    array.flags.writeable = False
    return array


def shaped_like(data: Data, values: np.ndarray) -> Data:
    """New `values` for the measurements of `data`, in the type that `data` has."""
    if isinstance(data, pd.DataFrame):
        table = data.copy()
        for position, column in zip(measurement_columns(data), values.T, strict=True):
            table.isetitem(position, column)
        return table
    if isinstance(data, pd.Series):
        return pd.Series(values[:, 0], index=data.index, name=data.name)
    if isinstance(data, Points):
        return replace(data, values=values)
    values = values.reshape(np.shape(data))
    return values if isinstance(data, np.ndarray) else values.tolist()


def refuse_undefined(points: Points, metric: str) -> None:
    """Cosine needs a direction, and correlation needs a row that varies."""
    x = points.values
    if metric == "cosine":
        undefined, why = ~x.any(axis=1), "is all zeros"
    elif metric == "correlation":
        if x.shape[1] < 3:
            raise ValueError("Correlation needs at least three columns. Choose another metric.")
        undefined = np.ptp(x, axis=1) <= 4 * np.spacing(np.abs(x).max(axis=1))
        why = "is the same in every column"
    else:
        return
    if undefined.any():
        raise ValueError(
            f'Row "{points.names[undefined.argmax()]}" {why}, so its {metric} distance is '
            "undefined. Leave the row out, or choose another metric."
        )


def _plain_numbers(array: np.ndarray) -> bool:
    return array.ndim == 2 and array.dtype.kind in "iuf" and not np.ma.isMaskedArray(array)


def _from_table(table: pd.DataFrame) -> Points:
    keep = measurement_columns(table)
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
            + advice(
                in_python="Fill it in, or leave the row out with `table.dropna()`.",
                in_command="Fill it in, or leave the row out.",
            )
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
