"""The slips that students make in average, centroid and Ward linkage, and what they give."""

import numpy as np

from ...algorithms.clusters import Cluster
from ...algorithms.merge import Merge
from ...algorithms.tree import Tree
from .merge_working import RISES, SQUARES, Cells, heights
from .page import fill
from .parts import Hints

NO_SIZES = fill("Multiply the squared distance between the means by p×q/(p + q), from the sizes.")


def new_row_hints(first: Merge, cells: Cells) -> Hints:
    """For the first merge, which joins two single rows."""
    working = first.working()
    right = cells.of(working.to_merged)
    hints = {}
    if cells in (SQUARES, RISES):
        averaged = fill("You averaged the two old cells. Measure from the new cluster's mean.")
        hints[averaged] = (cells.of(working.to_row) + cells.of(working.to_column)) / 2
    if cells == RISES:
        hints[NO_SIZES] = right * 3 / 2
        hints[fill("The factor is 1/2 only for two single objects. Here it is 2×1/3.")] = (
            right * 3 / 4
        )
        whole = fill("That is the new cluster's whole sum of squares. Δ is only the rise in it.")
        hints[whole] = right + cells.of(first.height)
    return hints


def height_hints(tree: Tree, cells: Cells) -> Hints:
    first, n = tree.merges[0], len(tree.names)
    shares = [(_halved(merge.row, n), _halved(merge.column, n)) for merge in tree.merges]
    if first.method == "average":
        told = fill(
            "You took the plain mean of the two old distances. When the merged parts differ in "
            "size, weight each distance by its part's size."
        )
        return {told: [a @ first.distances.values @ b for a, b in shares]}
    if cells == SQUARES and first.points:
        told = fill("You took the midpoint of two old means. Use the mean of all the members.")
        return {told: [np.sum(((a - b) @ first.points.values) ** 2) for a, b in shares]}
    if cells == RISES:
        rises = np.array(heights(tree, cells))
        factors = np.array([m.row.size * m.column.size / m.merged.size for m in tree.merges])
        running = fill("These are running totals. Give the rise that each merge alone causes.")
        return {
            NO_SIZES: np.where(factors == 0.5, rises, rises / factors),
            fill("The factor is 1/2 only for two single objects. Otherwise it is p×q/(p + q)."): (
                rises / factors / 2
            ),
            running: rises.cumsum(),
        }
    return {}


def _halved(cluster: Cluster, n: int) -> np.ndarray:
    """Each row's weight in a cluster if every merge counts its two parts equally."""
    if not cluster.parts:
        return np.eye(n)[cluster.id]
    return np.mean([_halved(part, n) for part in cluster.parts], axis=0)
