"""The clusters after so many merges: their points, their dendrogram and their members."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..algorithms.clusters import Cluster, Lineage
from ..algorithms.points import Points
from ..words import listing, say
from . import svg
from .dendrogram import TreePanel, owners
from .looks import inherited_looks, markers
from .plane import Plane

MOST_ROWS = 500
MOST_LISTED = 8


def refuse_too_many_to_draw(n: int) -> None:
    if n > MOST_ROWS:
        raise ValueError(
            f"{n:,} rows are too many to draw cell by cell (the limit is {MOST_ROWS}). Watch a "
            "sample, such as table.sample(100), or see the result with plot_tree(linkage(table))."
        )


class Forest:
    """With `cuts`, the whole tree shows, and the merges done are those below a cut."""

    def __init__(
        self,
        lineage: Lineage,
        points: Points | None,
        columns: Sequence[Any] | None,
        widths: tuple[int, int],
        language: str,
        cuts: bool = False,
    ) -> None:
        if points and len(points) != lineage.n:
            raise ValueError(f"data has {len(points)} rows, but the steps cluster {lineage.n}.")
        self.lineage, self.language, self.cuts = lineage, language, cuts
        self.looks = inherited_looks(lineage, rows_too=cuts)
        self.plane = Plane(points, columns, widths[0], language) if points else None
        self.tree = TreePanel(lineage, widths[1], language)
        self.links: list[np.ndarray] = []  # for each merge, the two ends of its line
        self.keeps_links = True
        self._lines: list[str] = []
        self._entries: dict[int, str] = {}

    def panels(self, merges: int, newest: bool, more: str = "") -> list[svg.Panel]:
        tree = self.tree.draw(merges, self.looks, newest, self.cuts)
        if not self.plane:
            return [tree]
        self._lines = self._lines or [svg.through(self.plane.pixels(ends)) for ends in self.links]
        body = svg.stroke(
            "".join(self._lines[:merges]) if self.keeps_links else "", more='opacity=".5"'
        )
        if newest and merges:
            body += svg.stroke(self._lines[merges - 1], svg.ACCENT, 5, 'stroke-linecap="round"')
        owner = owners(self.lineage, merges)[: self.lineage.n]
        body += self.plane.dots(np.array(self.looks)[owner])
        if newest and merges and self.keeps_links:
            body += self.plane.rings(self.links[merges - 1])
        return [self.plane.panel(body + more), tree]

    def key(self, merges: int) -> str:
        """The merged clusters and their members, newest first."""
        live = sorted(set(owners(self.lineage, merges)[self.lineage.n :]), reverse=True)
        entries = [self._entry(cluster) for cluster in live[:MOST_LISTED]]
        return " ".join(entries) + (" …" if len(live) > MOST_LISTED else "")

    def _entry(self, cluster: int) -> str:
        if cluster not in self._entries:
            rows = self.lineage.rows_of(cluster)
            names = [svg.shortened(self.lineage.names[row]) for row in rows[:6]]
            words = say(
                self.language,
                "members_counted" if len(names) > 5 else "members",
                label=Cluster(cluster, self.lineage).label,
                members=listing(self.language, names, most=5, joint="comma"),
                n=len(rows),
            )
            marker = markers(["M8 8"], self.looks[cluster], 6)
            entry = f'<span><svg viewBox="0 0 16 16">{marker}</svg>{svg.plain(words)}</span>'
            self._entries[cluster] = entry
        return self._entries[cluster]
