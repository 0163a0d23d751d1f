"""Frames of a student's own generator. Each step is copied, and drawn as given, right or wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..algorithms.centres import squared_gaps
from ..algorithms.clusters import Cluster, Lineage
from ..algorithms.points import Points
from ..words import listing, number, say
from . import svg
from .dendrogram import owners
from .forest import Forest, refuse_too_many_to_draw
from .frame import Frame, Scene, Shot
from .kmeans_scene import KMeansScene, drawable


@dataclass(frozen=True)
class OwnPass:
    centres: np.ndarray
    labels: np.ndarray
    inertia: float


class OwnKMeansScene(KMeansScene):
    """For steps that are (centres, labels). Before the first pass, labels may be None."""

    def shots(self, step: Any) -> list[Shot]:
        x, where = self.points.values, f"Step {len(self.steps) + 1}"
        try:
            centres, labels = step
            centres = np.array(centres, dtype=float)
            labels = np.full(len(x), -1.0) if labels is None else np.array(labels, dtype=float)
        except (TypeError, ValueError):
            raise ValueError(f"{where} is not a pair of numeric (centres, labels).") from None
        centres = centres[:, None] if centres.ndim == 1 and x.shape[1] == 1 else centres
        if centres.shape[1:] != x.shape[1:] or not len(centres):
            raise ValueError(f"{where}: centres has shape {centres.shape}, not (k, {x.shape[1]}).")
        if labels.shape != (len(x),) or not (np.abs(labels) < 1e9).all() or (labels % 1).any():
            raise ValueError(f"{where}: labels must be {len(x)} whole numbers, one for each row.")
        labels = labels.astype(int)
        known = labels.min() >= 0 and labels.max() < len(centres)
        inertia = squared_gaps(x, centres, labels).sum() if known else np.nan
        t = self.keep(OwnPass(centres, labels, inertia))
        return [Shot((centres, labels), lambda: Frame(self.panels(t), self._caption(t)))]

    def _caption(self, t: int) -> str:
        step, tell = self.steps[t], partial(say, self.language)
        sizes = [str((step.labels == j).sum()) for j in range(len(step.centres))]
        listed = listing(self.language, sizes, joint="comma")
        parts = [
            tell("own_start" if step.labels.max() < 0 else "own_step", number=t + 1, sizes=listed)
        ]
        parts += [tell("own_lost", cluster=j) for j in np.flatnonzero(~drawable(step.centres))[:3]]
        if step.labels.max() >= len(step.centres):
            parts.append(tell("own_stray", label=step.labels.max()))
        if np.isfinite(step.inertia):
            parts.append(tell("inertia", inertia=number(step.inertia, 6)))
        return tell("space").join(parts)


class OwnMergeScene(Scene):
    """For steps that are (i, j, height), where i and j are any row of each cluster."""

    poster = 0.8

    def __init__(
        self,
        steps: list[Any],
        names: tuple[str, ...],
        points: Points | None,
        columns: Sequence[Any] | None,
        language: str,
    ) -> None:
        refuse_too_many_to_draw(len(names))
        self.language, self.expected = language, len(steps) + 1
        self.names = (*names, *(points.columns if points else ()))
        lineage, ends = Lineage(names), []
        self.told: list[tuple[tuple[int, int, float], int, str, bool]] = []
        for count, step in enumerate(steps, 1):
            i, j, height = _checked(step, count, len(names))
            owner = owners(lineage, len(lineage.pairs))
            if joins := owner[i] != owner[j]:
                lineage.join(owner[i], owner[j], height)
                ends.append([i, j])
            row, column = (Cluster(owner[r] if joins else r, lineage).label for r in (i, j))
            said = {"number": count, "row": row, "column": column, "height": number(height)}
            caption = say(language, "own_merge" if joins else "own_same", **said)
            self.told.append(((i, j, height), len(lineage.pairs), caption, joins))
        self.forest = Forest(lineage, points, columns, (540, 460 if points else 1000), language)
        self.forest.links = [points.values[pair] for pair in ends] if points else []
        self.shown = 0

    def shots(self, step: Any) -> list[Shot]:
        told, self.shown = self.told[self.shown], self.shown + 1
        shots = [Shot(told[0], partial(self._frame, *told))]
        if self.shown == 1:
            caption = say(self.language, "before_merging", n=self.forest.lineage.n)
            shots.insert(0, Shot(None, lambda: Frame(self.forest.panels(0, False), caption)))
        return shots

    def _frame(self, step: tuple[int, int, float], merges: int, caption: str, joins: bool) -> Frame:
        stray, plane = "", self.forest.plane
        if plane and not joins:
            ends = plane.points.values[list(step[:2])]
            line = svg.through(plane.pixels(ends))
            stray = svg.stroke(line, svg.ACCENT, 4, 'stroke-dasharray="6 4"') + plane.rings(ends)
        return Frame(self.forest.panels(merges, joins, stray), caption, self.forest.key(merges))


def _checked(step: Any, count: int, n: int) -> tuple[int, int, float]:
    try:
        i, j, height = map(float, step)
    except (TypeError, ValueError):
        raise ValueError(f"Step {count} is not three numbers (i, j, height): {step!r}.") from None
    if i not in range(n) or j not in range(n):
        raise ValueError(f"Step {count} joins rows {i:g} and {j:g}, but the rows are 0 to {n - 1}.")
    if not abs(height) < 1e300:
        raise ValueError(f"Step {count} has height {height}, which cannot be drawn.")
    return int(i), int(j), height
