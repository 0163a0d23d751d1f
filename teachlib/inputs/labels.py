"""Check a grouping of the rows."""

from typing import Any

import numpy as np
import pandas as pd


def read_labels(labels: Any, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's group as 0, 1, 2, ..., and the sorted labels those numbers stand for."""
    if np.ndim(labels) != 1 or len(labels) != rows:
        raise ValueError(f"Give one label for each of the {rows} rows.")
    codes, distinct = pd.factorize(np.asarray(labels), sort=True)
    if codes.min() < 0:
        raise ValueError(f"Row {codes.argmin()} has no label. Fill it in, or leave the row out.")
    return codes, distinct


def refuse_undefined_silhouette(rows: int, clusters: int) -> None:
    if not 2 <= clusters < rows:
        raise ValueError(
            f"The silhouette of {rows} rows needs from 2 to {rows - 1} clusters, not {clusters}."
        )


def read_own_labels(labels: Any, rows: int, where: str) -> np.ndarray:
    """A copy of the labels that a student's generator gave, whether right or wrong."""
    refusal = ValueError(f"{where}: labels must be {rows} whole numbers, one for each row.")
    try:
        values = np.array(labels, dtype=float)
    except (TypeError, ValueError):
        raise refusal from None
    if values.shape != (rows,) or not (np.abs(values) < 1e9).all() or (values % 1).any():
        raise refusal
    return values.astype(int)
