"""The check of a cut, which may come from any way through the ties."""

from itertools import islice
from typing import Any

import numpy as np

from ..algorithms.clusters import Pair
from ..algorithms.distances import Distances
from ..algorithms.linkage import linkage, linkage_steps
from ..algorithms.points import Data
from .answers import as_labels, share_of_groups
from .feedback import RIGHT, Feedback, Unreadable, check, wrong
from .slips import linkage_slips, right_distances

MOST_PATHS = 200  # ways through the ties that are tried before giving up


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
        return bool(len({labels[c.lineage.first_rows[c.id]] for c in pair}) == 1)

    def choose(pairs: list[Pair]) -> Pair:
        options = list(filter(inside, pairs)) or pairs[:1]
        if len(taken) >= len(plan):
            plans.extend([*taken, other] for other in range(1, len(options)))
        taken.append(plan[len(taken)] if len(taken) < len(plan) else 0)
        return options[taken[-1]]

    plans: list[list[int]] = [[]]  # which option to take at each tie
    taken: list[int] = []
    for _ in range(1 if method == "single" else MOST_PATHS):  # single linkage has no dead ends
        plan = plans.pop()
        taken.clear()
        merges = islice(
            linkage_steps(distances, method, choose=choose), len(labels) - labels.max() - 1
        )
        if all(inside((merge.row, merge.column)) for merge in merges):
            return True
        if not plans:
            break
    return False
