"""The check of a list of merges. At a tie it follows the student's own choice."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..algorithms.clusters import Cluster, Pair
from ..algorithms.linkage import linkage_steps
from ..algorithms.merge import Merge
from ..inputs.distances import Distances
from ..inputs.points import Data
from .answers import agrees, as_numbers, items, rows_in
from .feedback import NOT_TRIED, RIGHT, Feedback, Unreadable, check, wrong
from .slips import linkage_slips, right_distances
from .tie_search import Choose, TieSearch

Claim = tuple[Any, Any, float]


@check
def check_merges(
    answer: Any,
    data: Data,
    method: str = "single",
    metric: str = "euclidean",
    scale: str | None = None,
    count: int | None = None,
) -> Feedback:
    """All the merges, or the first `count`, each as (cluster, cluster, height).

    A cluster is any of its rows, by position or name; a list of all of them; or "G6".
    """
    distances = right_distances(data, metric, scale)
    count = len(distances) - 1 if count is None else count
    claims = [_claim(step) for step in items(getattr(answer, "merges", answer), "a list of merges")]
    if not claims:
        return NOT_TRIED
    marks, merge = _follow(claims[:count], distances, method)
    score, t = sum(marks) / count, _right_so_far(marks)
    if t == len(claims) == count:
        return RIGHT
    if t == min(len(claims), count):
        told = f"Right so far, but there should be {count} merges, and you give {len(claims)}."
        return Feedback(min(score, 0.9), told, "wrong number of merges")
    mistake, (a, b, height) = _slip(claims, t, data, method, metric, scale), claims[t]
    if marks[t]:
        again = "Work out their distance again from the members of both."
        return wrong(
            score, f"Merge {t + 1} has the right pair, but not the right height.", mistake, again
        )
    if rows_in(a, distances.names) == rows_in(b, distances.names) != [-1]:
        mistake = "diagonal"
    elif merge.height == 0 < height:
        mistake = mistake or "zero skipped"
    general = "Look for the smallest cell of the matrix as it is by then."
    return wrong(score, f"Merge {t + 1} is not between two nearest clusters.", mistake, general)


def _slip(
    claims: list[Claim], right: int, data: Data, method: str, metric: str, scale: str | None
) -> str | None:
    """The mistake that explains the most merges, if that is more than the `right` ones."""
    shifted, _ = _follow(claims, right_distances(data, metric, scale), method, shift=1)
    explained = {"counted from 1": _right_so_far(shifted)}
    for slip, distances, rule in linkage_slips(data, method, metric, scale):
        marks, _ = _follow(claims, distances, rule)
        explained[slip] = max(explained.get(slip, 0), _right_so_far(marks))
    best = max(explained, key=explained.__getitem__)
    return best if explained[best] > right else None


def _claim(step: Any) -> Claim:
    if hasattr(step, "height") and hasattr(step, "column"):
        return step.row, step.column, step.height
    parts = items(step, "a list of merges, each (cluster, cluster, height)")
    if len(parts) < 3:
        raise Unreadable("Each merge should have three parts: (cluster, cluster, height).")
    return parts[0], parts[1], as_numbers(parts[2], (), "a height").item()


def _right_so_far(marks: list[float]) -> int:
    return next((t for t, mark in enumerate(marks) if mark < 1), len(marks))


def _follow(
    claims: list[Claim], distances: Distances, method: str, shift: int = 0
) -> tuple[list[float], Merge]:
    """Half a mark for each pair and half for each height, up to the first wrong pair."""
    means = partial(_means, names=distances.names, shift=shift)

    def attempt(choose: Choose) -> tuple[list[float], Merge]:
        marks: list[float] = []

        def claimed(pair: Pair) -> bool:
            a, b, _ = claims[len(marks)]
            return any(means(a, p) and means(b, q) for p, q in (pair, pair[::-1]))

        def choose_claimed(tied: list[Pair]) -> Pair:
            return choose(list(filter(claimed, tied)) or tied[:1])

        steps = linkage_steps(distances, method, choose=choose_claimed)
        for (_, _, height), merge in zip(claims, steps, strict=False):
            if not claimed((merge.row, merge.column)):
                return [*marks, 0], merge
            marks.append(1 if agrees(height, merge.height) else 0.5)
        return marks, merge

    return TieSearch(attempt).best(lambda outcome: sum(outcome[0]), perfect=len(claims))


def _means(said: Any, cluster: Cluster, names: Sequence[str], shift: int) -> bool:
    if isinstance(said, str) and said not in names and re.fullmatch(r"[Gg]\d+", said):
        return int(said[1:]) == cluster.id + 1
    rows = rows_in(said, names, shift)
    if len(rows) == 1 and not isinstance(said, list | tuple | set):
        return rows[0] in cluster.members or rows[0] == cluster.id  # any of its rows, or its id
    return tuple(sorted(rows)) == cluster.members
