"""The check of a cut, which may come from any way through the ties."""

from itertools import islice
from typing import Any

import numpy as np

from ..algorithms.clusters import Pair
from ..algorithms.linkage import linkage, linkage_steps
from ..inputs.distances import Distances
from ..inputs.points import Data
from .answers import as_labels, share_of_groups
from .feedback import RIGHT, Feedback, Unreadable, check, wrong
from .slips import linkage_slips, right_distances
from .tie_search import Choose, TieSearch


@check
def check_groups(
    answer: Any,
    data: Data,
    k: int,
    method: str = "single",
    metric: str = "euclidean",
    scale: str | None = None,
) -> Feedback:
    """The tree cut into `k` groups: one label per row, or a list of each group's rows."""
    distances = right_distances(data, metric, scale)
    right = linkage(distances, method).cut(k)
    try:
        given = as_labels(answer, distances.names)
    except Unreadable:
        as_labels(answer, distances.names, shift=1)  # if this fails too, the form is wrong
        return wrong(0, "", "counted from 1")
    if (groups := given.max() + 1) != k:
        return Feedback(0, f"There should be {k} groups, and you give {groups}.", "wrong k")
    if _can_reach(given, distances, method):
        return RIGHT
    slips = linkage_slips(data, method, metric, scale)
    mistake = next((m for m, other, rule in slips if _can_reach(given, other, rule)), None)
    general = f"Undo the last {k - 1} merges, and see which rows still hang together."
    return wrong(share_of_groups(given, right), "Those are not the groups.", mistake, general)


def _can_reach(labels: np.ndarray, distances: Distances, method: str) -> bool:
    """Is there a way through the ties whose merges all stay inside these groups?"""

    def inside(pair: Pair) -> bool:
        return bool(labels[pair[0].first_row] == labels[pair[1].first_row])

    def stays_inside(choose: Choose) -> bool:
        def choose_inside(tied: list[Pair]) -> Pair:
            options = list(filter(inside, tied)) or tied[:1]
            return options[0] if method == "single" else choose(options)  # it has no dead ends

        steps = linkage_steps(distances, method, choose=choose_inside)
        merges = islice(steps, len(labels) - labels.max() - 1)
        return all(inside((merge.row, merge.column)) for merge in merges)

    return any(TieSearch(stays_inside))
