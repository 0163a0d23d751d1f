"""The dendrogram: where its branches go, and its panel in a frame."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from ..algorithms.clusters import Cluster, owners, single_rows
from ..words import say
from . import svg
from .looks import look
from .placing import MOST_NAMED, worth_naming
from .plane import BOTTOM, TOP

Branch = list[tuple[float, float]]  # corners, as (place among the leaves, height)


@dataclass(frozen=True)
class Layout:
    leaves: list[int]  # the rows, in an order in which no branches cross
    branches: list[Branch]  # one for each merge


def lay_out(names: Sequence[str], merged: Sequence[Cluster]) -> Layout:
    """Of two parts, the one with the earlier first row goes on the left."""
    first_row = attrgetter("first_row")
    used = {part.id for cluster in merged for part in cluster.parts}
    roots = [cluster for cluster in [*single_rows(names), *merged] if cluster.id not in used]
    leaves, waiting = [], sorted(roots, key=first_row, reverse=True)
    while waiting:
        cluster = waiting.pop()
        waiting += sorted(cluster.parts, key=first_row, reverse=True)
        if not cluster.parts:
            leaves.append(cluster.id)
    tops = {row: (float(place), 0.0) for place, row in enumerate(leaves)}
    branches = []
    for cluster in merged:
        a, b = (tops[part.id] for part in cluster.parts)
        branches.append([a, (a[0], cluster.height), (b[0], cluster.height), b])
        tops[cluster.id] = ((a[0] + b[0]) / 2, cluster.height)
    return Layout(leaves, branches)


def cut_height(heights: Sequence[float], merges: int) -> float | None:
    """A height between the merges done and those to come, or None if they overlap."""
    below = max(heights[:merges], default=0.0)
    above = min(heights[merges:], default=1.08 * below)
    return (below + above) / 2 if below <= above else None


class TreePanel:
    """Upright as in textbooks, or on its side when the names need the room."""

    def __init__(
        self, names: Sequence[str], merged: Sequence[Cluster], width: int, language: str
    ) -> None:
        self.n, self.merged, self.width, self.language = len(names), merged, width, language
        self.heights = [cluster.height for cluster in merged]
        layout, named = lay_out(names, merged), worth_naming(names)
        leaves = [svg.shortened(names[row]) for row in layout.leaves]
        widest = max(map(svg.ems, leaves))
        self.upright = not named or self.n * (14 * widest + 4) < width - 70
        low, high = min([0, *self.heights]), 1.12 * max([0, *self.heights]) or 1
        title = say("merge height (distance)", language)
        if self.upright:
            self.background = self._upright_axes(leaves if named else [], low, high, title)
        else:
            self.background = self._sideways_axes(leaves, low, high, title)
        self.corners = [[self._pixel(*corner) for corner in branch] for branch in layout.branches]
        self.paths = [svg.through(corners) for corners in self.corners]

    def _upright_axes(self, leaves: list[str], low: float, high: float, title: str) -> str:
        self.up = svg.Scale(low, high, BOTTOM, TOP)
        self.along = svg.Scale(-0.6, self.n - 0.4, svg.left_margin(self.up), self.width - 6)
        axes = svg.left_axis(self.up, self.along.start, title)
        if not leaves:
            middle = (self.along.start + self.width) / 2
            axes += svg.text(middle, BOTTOM + 16, say("rows", self.language), 15, "middle")
        for place, name in enumerate(leaves):
            axes += svg.text(self.along(place), BOTTOM + 14, name, 15, "middle")
        return axes

    def _sideways_axes(self, leaves: list[str], low: float, high: float, title: str) -> str:
        size = min(15, (BOTTOM - TOP) / self.n - 0.6)
        self.up = svg.Scale(low, high, size * max(map(svg.ems, leaves)) + 10, self.width - 14)
        self.along = svg.Scale(-0.5, self.n - 0.3, TOP, BOTTOM)
        axes = svg.bottom_axis(self.up, BOTTOM, title)
        for place, name in enumerate(leaves):
            axes += svg.text(self.up.start - 4, self.along(place), name, size, "end")
        return axes

    def _pixel(self, place: float, height: float) -> tuple[float, float]:
        along, up = self.along(place), self.up(height)
        return (along, up) if self.upright else (up, along)

    def draw(self, merges: int, looks: list[int], newest: bool, cut: bool) -> svg.Panel:
        """The first so many merges. `newest` stresses the last; `cut` shows the rest in grey."""
        n, owner = self.n, owners(self.n, self.merged[:merges])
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
            if (height := cut_height(self.heights, merges)) is not None:
                line = svg.through([self._pixel(-0.5, height), self._pixel(n - 0.5, height)])
                parts.append(svg.stroke(line, width=2, more='stroke-dasharray="7 4"'))
        elif n <= 12:
            parts += [self._tag(cluster) for cluster in groups]
        return svg.Panel(
            self.width, say("Dendrogram", self.language), self.background + "".join(parts)
        )

    def _tag(self, cluster: int) -> str:
        _, (x1, y1), (x2, y2), _ = self.corners[cluster - self.n]
        label = self.merged[cluster - self.n].label
        if self.upright:
            return svg.text((x1 + x2) / 2, y1 - 12, label, 15, "middle", bold=True)
        return svg.text(x1 + 5, (y1 + y2) / 2, label, 14, bold=True)
