"""Frames of hierarchical clustering: the points, the shrinking matrix and the growing tree."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from ..algorithms.linkage import rerun
from ..algorithms.merge import Merge
from ..inputs.points import Points
from ..words import listing, say
from .forest import Forest, refuse_too_many_to_draw
from .frame import Frame
from .looks import ALONE
from .matrix_panel import Cell, MatrixPanel, cell_table
from .scene import Scene, UndrawnFrame, View

MOST_TIES_DRAWN = 8


class MergeScene(Scene):
    """One frame per merge. With `ask`, a question comes before each."""

    still_at = 0.8
    whole_tree = False  # whether the merges still to come show too

    def __init__(self, first: Merge, points: Points | None, view: View) -> None:
        self.distances, self.points, self.view = first.distances, points, view
        n = len(self.distances)
        refuse_too_many_to_draw(n)
        self.latest: Merge | None = None
        self.names = (*self.distances.names, *(points.columns if points else ()))
        self.expected_frames = 2 * (n - 1) if view.ask else n
        self.widths = (
            (0, 560, 440) if not points else (290, 430, 280) if n <= 12 else (370, 350, 280)
        )
        self._plan(first)

    def _plan(self, known: Merge) -> None:
        """Leaves and colours are chosen from the finished tree, so that they never jump."""
        merges, sides = list(rerun(known)), (self.widths[0], self.widths[2])
        merged = [merge.merged for merge in merges]
        names = self.distances.names
        self.forest = Forest(names, merged, self.points, sides, self.view, self.whole_tree)
        if self.points:
            self.forest.links = [_link(merge, self.points.values) for merge in merges]
            self.forest.keeps_links = known.method == "single"
        self.labels = [cluster.label for cluster in self.forest.clusters]

        # Every cell that the matrix ever has, by the ids of its two clusters.
        square = self.distances.values
        rows = [(np.arange(row), square[row, :row]) for row in range(len(square))]
        self.ids_after = [np.arange(len(square))]
        for merge in merges:
            working = merge.working()
            others = np.array([other.id for other in working.others], dtype=int)
            rows.append((others, working.to_merged))
            self.ids_after.append(np.append(others, merge.merged.id))
        self.cells = cell_table(self.labels, rows)
        self.table = np.full((len(rows), len(rows)), np.nan)
        for cluster, (ids, values) in enumerate(rows):
            self.table[cluster, ids] = values
        self.largest = np.nanmax(self.table)

    def frames_for(self, step: Any) -> list[UndrawnFrame]:
        if not isinstance(step, Merge) or step.distances is not self.distances:
            raise ValueError("These steps are not all merges of the same run.")
        if self.forest.merged[step.number - 1].parts != (step.row, step.column):
            self._plan(step)  # the run took another way through a tie
        before, self.latest = self.latest, step
        frames = [UndrawnFrame(step, partial(self._merge, step))]
        if self.view.ask or (before is None and step.number == 1):
            frames.insert(0, UndrawnFrame(before, partial(self._before, step)))
        return frames

    def follow(self, step: Merge, pick: str) -> Iterable[Merge]:
        row, column = (self.forest.clusters[int(part)] for part in pick.split(","))
        merges = rerun(step, instead=(row, column))
        earlier = list(islice(merges, step.number - 1))
        self.latest = earlier[-1] if earlier else None
        return merges

    def frame(
        self,
        merges: int,
        ids: np.ndarray,
        caption: str,
        chosen: Cell | None = None,
        ties: Sequence[Cell] = (),
        question: dict[str, Any] | None = None,
    ) -> Frame:
        """The picture after so many merges, with a matrix of the clusters `ids`."""
        clusters = ids.tolist()
        looks = [self.forest.looks[cluster] for cluster in clusters]
        for old in chosen or ():
            looks[old] = ALONE
        labels = [self.labels[cluster] for cluster in clusters]
        values = self.table.take(ids, axis=0).take(ids, axis=1)
        matrix = MatrixPanel(
            values, labels, looks, self.largest, self.widths[1], self.view.language
        )
        panels = self.forest.panels(merges, newest=chosen is not None)
        panels.insert(-1, matrix.draw(chosen, ties, merging=True))
        pointing = {"grid": matrix.grid, "ids": clusters, "question": question}
        return Frame(panels, caption, self.forest.key(merges), pointing)

    def _before(self, merge: Merge) -> Frame:
        done, language = merge.number - 1, self.view.language
        ids = self.ids_after[done]
        if not self.view.ask:
            return self.frame(
                done,
                ids,
                say(
                    "{n} rows, each a cluster of its own. Nothing has merged yet.",
                    language,
                    n=len(ids),
                ),
            )
        nearest = [(merge.row, merge.column), *merge.ties]
        right = [f"{row.id},{column.id}" for row, column in nearest]
        return self.frame(
            done,
            ids,
            say("Which two clusters merge next? Click their cell in the matrix.", language),
            question={"right": right},
        )

    def _merge(self, merge: Merge) -> Frame:
        ids = np.append(self.ids_after[merge.number - 1], merge.merged.id)
        pairs = [(merge.row, merge.column), *merge.first_ties(MOST_TIES_DRAWN)]
        place = ids.tolist().index
        chosen, *ties = ((place(a.id), place(b.id)) for a, b in pairs)
        caption = merge.describe(self.view.language, brief=True)
        return self.frame(merge.number, ids, caption, chosen, ties)


class CutScene(MergeScene):
    """The finished tree, with one frame for each place where it can be cut."""

    whole_tree = True

    def frames_for(self, step: Merge) -> list[UndrawnFrame]:
        frames = [UndrawnFrame(step, partial(self._cut, step.number))]
        if step.number == 1:
            frames.insert(0, UndrawnFrame(None, partial(self._cut, 0)))
        return frames

    def _cut(self, merges: int) -> Frame:
        ids, language = self.ids_after[merges], self.view.language
        sizes = sorted((self.forest.clusters[cluster].size for cluster in ids), reverse=True)
        listed = listing([str(size) for size in sizes], language, most=12)
        return self.frame(
            merges,
            ids,
            say("Cut into {k} groups, of sizes {sizes}.", language, k=len(ids), sizes=listed),
        )


def _link(merge: Merge, x: np.ndarray) -> np.ndarray:
    """The two ends of the line that stands for a merge's distance."""
    a, b = (np.array([row.id for row in part.rows()]) for part in (merge.row, merge.column))
    if merge.method not in ("single", "complete"):
        return np.array([x[a].mean(axis=0), x[b].mean(axis=0)])
    gaps = merge.distances.block(a, b)
    i, j = divmod(gaps.argmin() if merge.method == "single" else gaps.argmax(), len(b))
    return x[[a[i], b[j]]]
