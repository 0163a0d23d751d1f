"""Frames of hierarchical clustering: the points, the shrinking matrix and the growing tree."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ..algorithms.clusters import Cluster
from ..algorithms.linkage import replay
from ..algorithms.matrix import ShrinkingMatrix
from ..algorithms.merge import Merge
from ..algorithms.points import Points
from ..words import listing, say
from .forest import Forest, refuse_too_many_to_draw
from .frame import Frame, Scene, Shot
from .looks import ALONE
from .triangle import Cell, Triangle, cell_table

MOST_TIES_DRAWN = 8


class MergeScene(Scene):
    """One frame per merge. With `ask`, a question comes before each."""

    poster = 0.8

    def __init__(
        self,
        run: ShrinkingMatrix,
        points: Points | None,
        columns: Sequence[Any] | None,
        language: str,
        ask: bool = False,
        cuts: bool = False,
    ) -> None:
        n = run.lineage.n
        refuse_too_many_to_draw(n)
        self.points, self.columns, self.language = points, columns, language
        self.ask, self.cuts = ask, cuts
        self.latest: Merge | None = None
        self.names = (*run.distances.names, *(points.columns if points else ()))
        self.expected = 2 * (n - 1) if ask else n
        self.widths = (
            (0, 560, 440) if not points else (290, 430, 280) if n <= 12 else (370, 350, 280)
        )
        self._plan(run)

    def _plan(self, run: ShrinkingMatrix) -> None:
        """Leaves and colours are chosen from the finished tree, so that they never jump."""
        if len(run) > 1:
            *_, last = replay(run, list(run.lineage.pairs))
            run = last.run
        self.run, lineage, n = run, run.lineage, run.lineage.n
        sides = self.widths[0], self.widths[2]
        self.forest = Forest(lineage, self.points, self.columns, sides, self.language, self.cuts)
        if self.points:
            self.forest.links = [self._link(self.points.values, *pair) for pair in lineage.pairs]
            self.forest.keeps_links = run.method == "single"
        self.labels = [Cluster(cluster, lineage).label for cluster in range(2 * n - 1)]
        earlier = [
            np.arange(c) if c < n else run.ids_after(c - n + 1)[:-1] for c in range(2 * n - 1)
        ]
        rows = [(ids, run.cells(cluster, ids)) for cluster, ids in enumerate(earlier)]
        self.cells = cell_table(self.labels, rows)
        self.table = np.full((len(rows), len(rows)), np.nan)
        for cluster, (ids, values) in enumerate(rows):
            self.table[cluster, ids] = values
        self.largest = np.nanmax(self.table)

    def _link(self, x: np.ndarray, row: int, column: int) -> np.ndarray:
        """The two ends of the line that stands for a merge's distance."""
        a, b = (np.array(self.run.lineage.rows_of(cluster)) for cluster in (row, column))
        if self.run.method not in ("single", "complete"):
            return np.array([x[a].mean(axis=0), x[b].mean(axis=0)])
        gaps = self.run.distances.block(a, b)
        i, j = divmod(gaps.argmin() if self.run.method == "single" else gaps.argmax(), len(b))
        return x[[a[i], b[j]]]

    def shots(self, step: Any) -> list[Shot]:
        if not isinstance(step, Merge) or step.run.distances is not self.run.distances:
            raise ValueError("These steps are not all merges of the same run.")
        if self.run.lineage.pairs[step.number - 1] != (step.row.id, step.column.id):
            self._plan(step.run)  # the run took another way through a tie
        before, self.latest = self.latest, step
        if self.cuts:
            counts = [step.number] if before else [0, 1]
            return [Shot(step if t else None, partial(self._cut, t)) for t in counts]
        shots = [Shot(step, partial(self._merge, step))]
        if self.ask or (before is None and step.number == 1):
            shots.insert(0, Shot(before, partial(self._before, step)))
        return shots

    def _frame(
        self,
        merges: int,
        ids: np.ndarray,
        caption: str,
        chosen: Cell | None = None,
        ties: Sequence[Cell] = (),
        question: dict[str, Any] | None = None,
    ) -> Frame:
        clusters = ids.tolist()
        looks = [self.forest.looks[cluster] for cluster in clusters]
        for old in chosen or ():
            looks[old] = ALONE
        labels = [self.labels[cluster] for cluster in clusters]
        values = self.table.take(ids, axis=0).take(ids, axis=1)
        triangle = Triangle(values, labels, looks, self.largest, self.widths[1], self.language)
        panels = self.forest.panels(merges, newest=chosen is not None)
        panels.insert(-1, triangle.draw(chosen, ties, merging=True))
        pointing = {"grid": triangle.grid, "ids": clusters, "question": question}
        return Frame(panels, caption, self.forest.key(merges), pointing)

    def _before(self, merge: Merge) -> Frame:
        merges, ids = merge.number - 1, self.run.ids_after(merge.number - 1)
        if not self.ask:
            return self._frame(merges, ids, say(self.language, "before_merging", n=len(ids)))
        right = [
            f"{row.id},{column.id}" for row, column in [(merge.row, merge.column), *merge.ties]
        ]
        return self._frame(merges, ids, say(self.language, "ask_merge"), question={"right": right})

    def _merge(self, merge: Merge) -> Frame:
        ids = np.append(self.run.ids_after(merge.number - 1), merge.merged.id)
        pairs = [(merge.row, merge.column), *islice(merge.each_tie(), MOST_TIES_DRAWN)]
        place = ids.tolist().index
        chosen, *ties = ((place(a.id), place(b.id)) for a, b in pairs)
        caption = merge.describe(self.language, brief=True)
        return self._frame(merge.number, ids, caption, chosen, ties)

    def _cut(self, merges: int) -> Frame:
        ids = self.run.ids_after(merges)
        sizes = sorted((self.run.lineage.sizes[cluster] for cluster in ids), reverse=True)
        listed = listing(self.language, list(map(str, sizes)), most=12, joint="comma")
        return self._frame(merges, ids, say(self.language, "cut", k=len(ids), sizes=listed))
