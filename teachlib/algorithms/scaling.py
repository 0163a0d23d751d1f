"""Put columns on a common footing, so that no unit of measurement decides the distances."""

import warnings
from collections.abc import Callable

import numpy as np

from ..inputs.arguments import require_one_of
from ..inputs.points import Data, read_points, shaped_like

# Each scaling is (x - shift) / spread, with one shift and one spread per column.
SCALINGS: dict[str, Callable[[np.ndarray], tuple[np.ndarray | float, np.ndarray]]] = {
    "max": lambda x: (0.0, np.abs(x).max(axis=0)),
    "minmax": lambda x: (x.min(axis=0), np.ptp(x, axis=0)),
    "zscore": lambda x: (x.mean(axis=0), x.std(axis=0)),
}


def scale(data: Data, method: str = "zscore") -> Data:
    """Scale each column by "max", "minmax" or "zscore". Returns the type it was given."""
    require_one_of("scaling", method, SCALINGS)
    points = read_points(data)
    x = points.values
    # Rounding can leave a constant column a tiny spread, which dividing would blow up.
    constant = np.ptp(x, axis=0) <= 4 * np.spacing(np.abs(x).max(axis=0))
    if constant.any():
        names = ", ".join(f'"{points.columns[j]}"' for j in np.flatnonzero(constant))
        warnings.warn(f"The same in every row, so scaled to zeros: column {names}.", stacklevel=2)
    shift, spread = SCALINGS[method](x)
    return shaped_like(data, np.divide(x - shift, spread, out=np.zeros_like(x), where=~constant))
