"""The borders between the regions that k-means centres rule."""

import numpy as np

from . import svg
from .plane import Plane


def boundaries(plane: Plane, centres: np.ndarray) -> str:
    """The path of the lines on which a point is equally near its two nearest centres."""
    origin = np.array([plane.x.low, plane.y.low])
    size = np.array([plane.x.high, plane.y.high]) - origin
    flat, lines = plane.flat(centres) - origin, []
    for i, j in zip(*np.tril_indices(len(flat), -1), strict=True):
        # The line is middle + s * along. Each other centre, and each edge, limits s on one side.
        middle, along = (flat[i] + flat[j]) / 2, (flat[i] - flat[j])[::-1] * (1, -1)
        others = np.delete(flat, [i, j], axis=0)
        normals = np.vstack([others - flat[i], np.eye(2), -np.eye(2)])
        through = np.vstack([(others + flat[i]) / 2, size, size, (0, 0), (0, 0)])
        slack, speed = ((through - middle) * normals).sum(axis=1), normals @ along
        if not along.any() or (slack[speed == 0] < 0).any():
            continue
        low, high = (
            (slack[speed < 0] / speed[speed < 0]).max(),
            (slack[speed > 0] / speed[speed > 0]).min(),
        )
        if low < high:
            ends = origin + middle + np.outer([low, high], along)
            lines.append(svg.through([(plane.x(x), plane.y(y)) for x, y in ends]))
    return "".join(lines)
