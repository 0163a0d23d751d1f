"""One step of k-means."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..words import listing, number, point, say
from .centres import squared_gaps
from .metrics import measure
from .points import Points, frozen
from .ties import all_smallest


@dataclass(frozen=True, eq=False)
class KMeansStep:
    """The centres and labels after one phase: "start", "assign" or "update"."""

    points: Points
    seed: int
    phase: str
    passes: int  # how many assign steps there have been
    centres: np.ndarray
    labels: np.ndarray  # at the start, -1: no row has a centre yet
    example: int = 0  # a row that changed cluster in this pass, for the caption's arithmetic
    changed: int = 0  # how many rows changed cluster in this step
    restarted: tuple[tuple[int, int], ...] = ()  # (cluster, row) for each emptied cluster
    capped: bool = False  # the run ends here because it reached max_passes

    def __post_init__(self) -> None:
        frozen(self.centres)
        frozen(self.labels)

    @property
    def converged(self) -> bool:
        return self.phase == "assign" and self.changed == 0

    @cached_property
    def inertia(self) -> float:
        """The sum of squared distances from rows to their centres; infinite at the start."""
        if self.phase == "start":
            return np.inf
        return float(squared_gaps(self.points.values, self.centres, self.labels).sum())

    def describe(self, language: str = "en") -> str:
        """The step in words, with its arithmetic."""
        if self.phase == "start":
            places = listing(language, [point(centre) for centre in self.centres], most=4)
            return say(language, "start", k=len(self.centres), places=places)
        phase = "converged" if self.converged else self.phase
        parts = [say(language, phase, passes=self.passes, changed=self.changed, n=len(self.points))]
        if not self.converged:
            parts.append(self.why(self.example, language) if self.changed else self._mean(language))
        if self.phase == "assign" and len(tied := self.tied_rows()):
            names = listing(language, [self.points.names[row] for row in tied[:4]], 3, "comma")
            parts.append(say(language, "tied_rows", rows=names))
        for cluster, row in self.restarted:
            parts.append(say(language, "emptied", cluster=cluster, row=self.points.names[row]))
        parts.append(say(language, "inertia", inertia=number(self.inertia, 6)))
        if self.capped:
            parts.append(say(language, "capped", passes=self.passes))
        return say(language, "space").join(parts)

    def tied_rows(self) -> np.ndarray:
        """The rows that have more than one nearest centre."""
        near = all_smallest(measure(self.centres, self.points.values).T)
        return np.flatnonzero(near.sum(axis=1) > 1)

    def why(self, row: int, language: str = "en") -> str:
        """Why a row joins the centre it does."""
        gaps = measure(self.points.values[[row]], self.centres, "sqeuclidean")[0]
        return say(
            language,
            "joins",
            row=self.points.names[row],
            gaps=listing(language, [number(gap) for gap in gaps], most=8, joint="comma"),
            cluster=self.labels[row],
        )

    def _mean(self, language: str) -> str:
        cluster = self.labels[self.example]
        rows = self.points.values[self.labels == cluster]
        mean = f"{point(rows.sum(axis=0))} / {len(rows)} = {point(self.centres[cluster])}"
        return say(language, "mean", cluster=cluster, mean=mean)

    def __repr__(self) -> str:
        state = ", converged" if self.converged else ", not converged" if self.capped else ""
        return f"KMeansStep({self.phase}, pass {self.passes}, inertia {self.inertia:.6g}{state})"
