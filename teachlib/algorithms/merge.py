"""One step of hierarchical clustering."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from ..words import listing, number, say
from .clusters import Cluster, Pair
from .distances import Distances
from .matrix import ShrinkingMatrix

NAMED = 3  # a caption works out at most so many new distances, and names at most so many ties


@dataclass(frozen=True, slots=True)
class Merge:
    """Two clusters, the `row` and `column` of the smallest cell, joined at `height`."""

    number: int  # the first merge is number 1
    row: Cluster
    column: Cluster
    height: float
    run: ShrinkingMatrix = field(repr=False, compare=False)

    @classmethod
    def latest(cls, run: ShrinkingMatrix) -> "Merge":
        lineage = run.lineage
        row, column = lineage.pairs[-1]
        pair = Cluster(row, lineage), Cluster(column, lineage)
        return cls(len(lineage.pairs), *pair, lineage.heights[-1], run)

    @property
    def merged(self) -> Cluster:
        """The cluster that this merge makes."""
        return Cluster(self.run.lineage.n + self.number - 1, self.run.lineage)

    @property
    def labels(self) -> np.ndarray:
        """Each row's group after the merge, numbered from 0 by first row."""
        return self.run.lineage.labels_after(self.number)

    @property
    def matrix(self) -> Distances:
        """The distances between the clusters that are left after the merge."""
        names = [Cluster(i, self.run.lineage).name for i in self.run.ids_after(self.number)]
        return Distances(self.run.square_after(self.number), names)

    @property
    def ties(self) -> list[Pair]:
        """The other pairs that were just as near."""
        return list(self.each_tie())

    def each_tie(self) -> Iterator[Pair]:
        pairs = self.run.nearest_pairs_after(self.number - 1)
        return (pair for pair in pairs if pair != (self.row, self.column))

    def describe(self, language: str = "en", brief: bool = False) -> str:
        """The merge in words, with its arithmetic. `brief` calls clusters G6, G7, ..."""

        def called(cluster: Cluster, short: bool = brief) -> str:
            name = cluster.label if short else cluster.name
            return say(language, "numbered", name=name) if name.isdigit() else name

        names = {"row": called(self.row), "column": called(self.column)}
        made = {"merged": called(self.merged), "label": self.merged.label, "number": self.number}
        parts = [say(language, "merge", **names, **made, height=number(self.height))]
        others = self.run.ids_after(self.number)[:-1]
        shown = others.tolist() if len(others) <= NAMED else [others.item(0)]
        sums = [
            say(language, "new_cell", other=called(other, True), sum=self._arithmetic(other))
            for other in (Cluster(cluster, self.run.lineage) for cluster in shown)
        ]
        if sums:
            parts.append(say(language, "new_row", sums=listing(language, sums), **made))
        if ties := list(islice(self.each_tie(), NAMED + 1)):
            pairs = [
                say(language, "pair", row=called(a, True), column=called(b, True))
                for a, b in ties[:NAMED]
            ]
            which = "many_ties" if len(ties) > NAMED else "ties"
            parts.append(say(language, which, pairs=listing(language, pairs)))
        return say(language, "space").join(parts)

    def _arithmetic(self, other: Cluster) -> str:
        def gap(cluster: Cluster) -> str:
            earlier, later = sorted((cluster.id, other.id))
            return number(self.run.cells(later, np.array([earlier]))[0])

        p, q, r = len(self.row), len(self.column), len(other)
        a, b, h = gap(self.row), gap(self.column), number(self.height)
        formula = {
            "single": f"min({a}, {b})",
            "complete": f"max({a}, {b})",
            "average": f"({p}×{a} + {q}×{b}) / {p + q}",
            "centroid": f"√(({p}×{a}² + {q}×{b}²) / {p + q} − {p * q}×{h}² / {p + q}²)",
            "ward": f"√(({p + r}×{a}² + {q + r}×{b}² − {r}×{h}²) / {p + q + r})",
        }[self.run.method]
        return f"{formula} = {gap(self.merged)}"
