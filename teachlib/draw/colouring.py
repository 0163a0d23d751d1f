"""A look for every cluster of a tree, such that neighbours differ in colour at every step.

A merged cluster keeps the look of its larger part, so a look belongs to a whole line of
clusters. A line is known by the id of its last cluster.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from ..algorithms.clusters import Cluster
from .dendrogram import leaf_order
from .looks import ALONE, COLOURS

# How much it matters that two clusters which are on show together differ in colour.
NEXT_IN_TREE, NEAR_IN_PICTURE, ANYWHERE = 10_000, 100, 1
NEAREST = 3  # so many clusters count as near one in the picture


def inherited_looks(
    rows: Sequence[Cluster], merged: Sequence[Cluster], places: np.ndarray | None, rows_too: bool
) -> list[int]:
    """Looks by cluster id. `places` are the rows' pixels. Single rows get one if `rows_too`."""
    line = list(range(len(rows) + len(merged)))
    for cluster in reversed(merged):
        larger = max(cluster.parts, key=lambda part: part.size)
        line[larger.id] = line[cluster.id]

    rivals: dict[int, dict[int, int]] = defaultdict(dict)
    for one, other, weight in _meetings(rows, merged, places, rows_too):
        a, b = line[one], line[other]
        if weight > rivals[a].get(b, 0):
            rivals[a][b] = rivals[b][a] = weight

    # From the top of the tree down, so that the last few clusters differ most.
    looks: dict[int, int] = {}
    first = 0 if rows_too else len(rows)
    downwards = [part.id for cluster in reversed(merged) for part in cluster.parts]
    roots = sorted(set(range(len(line))) - set(downwards), reverse=True)
    for last in [*roots, *downwards]:
        if last >= first and line[last] == last:
            taken = [(looks[b], weight) for b, weight in rivals[last].items() if b in looks]
            looks[last] = _least_like(taken)
    return [looks[line[i]] if i >= first else ALONE for i in range(len(line))]


def _least_like(taken: list[tuple[int, int]]) -> int:
    """A free look, in the colour that the rivals' (look, weight) pairs object to least."""
    objections: Counter[int] = Counter()
    for look, weight in taken:
        objections[look % len(COLOURS)] += weight
    colour = min(range(len(COLOURS)), key=lambda colour: objections[colour])
    used = {look for look, _ in taken}
    return next(look for look in count(colour, len(COLOURS)) if look not in used)


def _meetings(
    rows: Sequence[Cluster], merged: Sequence[Cluster], places: np.ndarray | None, rows_too: bool
) -> Iterator[tuple[int, int, int]]:
    """As each cluster appears: its id, that of each other one on show, and their weight."""
    leaf = {row: place for place, row in enumerate(leaf_order(rows, merged))}
    middles = [] if places is None else places.tolist()
    on_show: dict[int, int] = {}  # by id, the place of any one of its leaves
    for cluster in [*rows, *merged] if rows_too else merged:
        for part in cluster.parts:
            on_show.pop(part.id, None)
        if middles and cluster.parts:
            a, b = cluster.parts
            pairs = zip(middles[a.id], middles[b.id], strict=True)
            middles.append([(a.size * p + b.size * q) / cluster.size for p, q in pairs])
        weights = dict.fromkeys(on_show, ANYWHERE)
        if middles:
            near = sorted(on_show, key=lambda other: math.dist(middles[other], middles[cluster.id]))
            weights |= dict.fromkeys(near[:NEAREST], NEAR_IN_PICTURE)
        on_show[cluster.id] = leaf[cluster.first_row]
        in_order = sorted(on_show, key=on_show.__getitem__)
        at = in_order.index(cluster.id)
        weights |= dict.fromkeys(in_order[:at][-1:] + in_order[at + 1 : at + 2], NEXT_IN_TREE)
        for other, weight in weights.items():
            yield cluster.id, other, weight
