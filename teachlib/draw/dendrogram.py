"""The dendrogram: where its branches go, and its panel in a frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..algorithms.clusters import Cluster, Lineage
from ..words import say
from . import svg
from .labels import MOST_NAMED, worth_naming
from .looks import look
from .plane import BOTTOM, TOP

Branch = list[tuple[float, float]]  # corners, as (place among the leaves, height)


@dataclass(frozen=True)
class Layout:
    leaves: list[int]  # the rows, in an order in which no branches cross
    branches: list[Branch]  # one for each merge


def lay_out(lineage: Lineage) -> Layout:
    n, first = lineage.n, lineage.first_rows.__getitem__
    used = {part for pair in lineage.pairs for part in pair}
    waiting = sorted(set(range(len(lineage.sizes))) - used, key=first, reverse=True)
    leaves = []
    while waiting:
        if (cluster := waiting.pop()) < n:
            leaves.append(cluster)
        else:
            waiting += sorted(lineage.pairs[cluster - n], key=first, reverse=True)
    tops = {row: (float(place), 0.0) for place, row in enumerate(leaves)}
    branches = []
    for t, ((a, b), height) in enumerate(zip(lineage.pairs, lineage.heights, strict=True)):
        branches.append([tops[a], (tops[a][0], height), (tops[b][0], height), tops[b]])
        tops[n + t] = ((tops[a][0] + tops[b][0]) / 2, height)
    return Layout(leaves, branches)


@lru_cache(maxsize=1)  # each panel of a frame asks in turn
def owners(lineage: Lineage, merges: int) -> list[int]:
    """For each cluster id, the cluster that it is part of after so many merges."""
    owner = list(range(lineage.n + merges))
    for t in reversed(range(merges)):
        row, column = lineage.pairs[t]
        owner[row] = owner[column] = owner[lineage.n + t]
    return owner


def cut_height(heights: Sequence[float], merges: int) -> float | None:
    """A height between the merges done and those to come, or None if they overlap."""
    below = max(heights[:merges], default=0.0)
    above = min(heights[merges:], default=1.08 * below)
    return (below + above) / 2 if below <= above else None


class TreePanel:
    """Upright as in textbooks, or on its side when the names need the room."""

    def __init__(self, lineage: Lineage, width: int, language: str) -> None:
        self.lineage, self.width, self.language = lineage, width, language
        n, layout = lineage.n, lay_out(lineage)
        names = [svg.shortened(lineage.names[row]) for row in layout.leaves]
        widest = max(map(svg.ems, names))
        named = worth_naming(lineage.names)
        self.upright = not named or n * (14 * widest + 4) < width - 70
        low, high = min([0, *lineage.heights]), 1.12 * max([0, *lineage.heights]) or 1
        title = say(language, "height")
        if self.upright:
            self.up = svg.Scale(low, high, BOTTOM, TOP)
            self.along = svg.Scale(-0.6, n - 0.4, svg.left_margin(self.up), width - 6)
            self.background = svg.left_axis(self.up, self.along.start, title)
            if not named:
                middle = (self.along.start + width) / 2
                self.background += svg.text(
                    middle, BOTTOM + 16, say(language, "row_axis"), 15, "middle"
                )
            else:
                for place, name in enumerate(names):
                    self.background += svg.text(self.along(place), BOTTOM + 14, name, 15, "middle")
        else:
            size = min(15, (BOTTOM - TOP) / n - 0.6)
            self.up = svg.Scale(low, high, size * widest + 10, width - 14)
            self.along = svg.Scale(-0.5, n - 0.3, TOP, BOTTOM)
            self.background = svg.bottom_axis(self.up, BOTTOM, title)
            for place, name in enumerate(names):
                self.background += svg.text(self.up.start - 4, self.along(place), name, size, "end")
        self.corners = [[self._pixel(*corner) for corner in branch] for branch in layout.branches]
        self.paths = [svg.through(corners) for corners in self.corners]

    def _pixel(self, place: float, height: float) -> tuple[float, float]:
        along, up = self.along(place), self.up(height)
        return (along, up) if self.upright else (up, along)

    def draw(self, merges: int, looks: list[int], newest: bool, cut: bool) -> svg.Panel:
        """The first so many merges. `newest` stresses the last; `cut` shows the rest in grey."""
        n, owner = self.lineage.n, owners(self.lineage, merges)
        groups: dict[int, list[str]] = {}
        for t in range(merges):
            groups.setdefault(owner[n + t], []).append(self.paths[t])
        width = 2.5 if n <= MOST_NAMED else 1.3
        parts = [svg.stroke("".join(p), look(looks[c]).colour, width) for c, p in groups.items()]
        if newest and merges:
            parts.append(
                svg.stroke(self.paths[merges - 1], look(looks[owner[-1]]).colour, width + 3)
            )
        if cut:
            parts.append(svg.stroke("".join(self.paths[merges:]), more='opacity=".45"'))
            if (height := cut_height(self.lineage.heights, merges)) is not None:
                line = svg.through([self._pixel(-0.5, height), self._pixel(n - 0.5, height)])
                parts.append(svg.stroke(line, width=2, more='stroke-dasharray="7 4"'))
        elif n <= 12:
            parts += [self._tag(cluster) for cluster in groups]
        return svg.Panel(self.width, say(self.language, "tree"), self.background + "".join(parts))

    def _tag(self, cluster: int) -> str:
        _, (x1, y1), (x2, y2), _ = self.corners[cluster - self.lineage.n]
        label = Cluster(cluster, self.lineage).label
        if self.upright:
            return svg.text((x1 + x2) / 2, y1 - 12, label, 15, "middle", bold=True)
        return svg.text(x1 + 5, (y1 + y2) / 2, label, 14, bold=True)
