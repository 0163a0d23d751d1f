"""The clusters after so many merges: their points, their dendrogram and their members."""

from collections.abc import Sequence

import numpy as np

from ..algorithms.clusters import Cluster, owners, single_rows
from ..inputs.points import Points
from ..words import listing, say
from . import svg
from .dendrogram import TreePanel
from .looks import inherited_looks, markers
from .plane import Plane
from .scene import View

MOST_ROWS = 500
MOST_LISTED = 8


def refuse_too_many_to_draw(n: int) -> None:
    if n > MOST_ROWS:
        raise ValueError(
            f"{n:,} rows are too many to draw cell by cell (the limit is {MOST_ROWS}). Watch a "
            "sample, such as table.sample(100), or see the result with plot_tree(linkage(table))."
        )


class Forest:
    """With `whole_tree`, all of it shows, and the merges done are those below a cut."""

    def __init__(
        self,
        names: Sequence[str],
        merged: Sequence[Cluster],
        points: Points | None,
        widths: tuple[int, int],
        view: View,
        whole_tree: bool = False,
    ) -> None:
        self.n, self.language, self.whole_tree = len(names), view.language, whole_tree
        if points and len(points) != self.n:
            raise ValueError(f"data has {len(points)} rows, but the steps cluster {self.n}.")
        self.merged, self.clusters = merged, [*single_rows(names), *merged]
        self.looks = inherited_looks(self.n, merged, rows_too=whole_tree)
        self.plane = Plane(points, view.columns, widths[0], view.language) if points else None
        self.tree = TreePanel(names, merged, widths[1], view.language)
        self.links: list[np.ndarray] = []  # for each merge, the two ends of its line
        self.keeps_links = True
        self._lines: list[str] = []
        self._entries: dict[int, str] = {}

    def panels(self, merges: int, newest: bool, more: str = "") -> list[svg.Panel]:
        tree = self.tree.draw(merges, self.looks, newest, self.whole_tree)
        if not self.plane:
            return [tree]
        self._lines = self._lines or [svg.through(self.plane.pixels(ends)) for ends in self.links]
        body = svg.stroke(
            "".join(self._lines[:merges]) if self.keeps_links else "", more='opacity=".5"'
        )
        if newest and merges:
            body += svg.stroke(self._lines[merges - 1], svg.ACCENT, 5, 'stroke-linecap="round"')
        owner = owners(self.n, self.merged[:merges])[: self.n]
        body += self.plane.dots(np.array(self.looks)[owner])
        if newest and merges and self.keeps_links:
            body += self.plane.rings(self.links[merges - 1])
        return [self.plane.panel(body + more), tree]

    def key(self, merges: int) -> str:
        """The merged clusters and their members, newest first."""
        live = sorted(set(owners(self.n, self.merged[:merges])[self.n :]), reverse=True)
        entries = [self._entry(cluster) for cluster in live[:MOST_LISTED]]
        return " ".join(entries) + (" …" if len(live) > MOST_LISTED else "")

    def _entry(self, cluster: int) -> str:
        if cluster not in self._entries:
            rows = self.clusters[cluster].rows()
            names = [svg.shortened(row.label) for row in rows[:6]]
            label, members = self.clusters[cluster].label, listing(names, self.language, most=5)
            words = f"{label} = {members}"
            if len(rows) > 5:
                words = say(
                    "{label} = {members} ({n} rows)",
                    self.language,
                    label=label,
                    members=members,
                    n=len(rows),
                )
            marker = markers(["M8 8"], self.looks[cluster], 6)
            entry = f'<span><svg viewBox="0 0 16 16">{marker}</svg>{svg.plain(words)}</span>'
            self._entries[cluster] = entry
        return self._entries[cluster]
