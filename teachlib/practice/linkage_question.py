"""The ways in which a question on distances or linkage can be worked, rightly or with a slip."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from ..algorithms.linkage import require_usable
from ..algorithms.metrics import PointDistances, as_distances
from ..inputs.distances import Distances
from ..inputs.points import Data, Points, read_points
from .answers import agrees, as_matrix, as_table, earlier_answers
from .conventions import (
    Convention,
    Conventions,
    as_plain,
    divisors_of,
    heights_of,
    scaled_tables,
    written,
)
from .feedback import Feedback, Unreadable, wrong
from .slips import RULES, distance_slips


@dataclass(frozen=True)
class Way:
    distances: Distances
    method: str
    divisor: str = ""
    heights: str = "plain"
    place: str = ""
    follows: bool = False  # it starts from the student's own earlier numbers
    mistake: str | None = None

    @property
    def conventions(self) -> tuple[str, ...]:
        return self.divisor, self.heights, self.place


class LinkageQuestion:
    def __init__(
        self,
        data: Data,
        method: str,
        metric: str,
        scale: str | None,
        convention: Convention = None,
        after: Any = None,
        places: Sequence[str] = (),
    ) -> None:
        self.data = data if isinstance(data, Distances) and not scale else read_points(data)
        self.method, self.metric, self.scale = method, metric, scale
        self.after, self.places = after, places
        self.tables = [] if isinstance(self.data, Distances) else [*scaled_tables(self.data, scale)]
        self.exact = [
            Way(PointDistances(table, metric), method, divisor) for divisor, table in self.tables
        ] or [Way(as_distances(self.data, metric), method)]
        self.distances = self.exact[0].distances
        require_usable(self.distances, method)
        self.conventions = Conventions(convention, divisors_of(scale), heights_of(method), places)

    def right_ways(self) -> Iterator[Way]:
        """The course's own way first. The others are worked out only if they are asked for."""
        return (way for way in self._in_any_convention() if not way.mistake)

    def slips(self) -> Iterator[Way]:
        yield from (way for way in self._in_any_convention() if way.mistake)
        for rule, mistake in RULES.items():
            if rule != self.method:
                for start in self.exact:
                    yield from self._written_out(replace(start, method=rule, mistake=mistake))
        for mistake, distances in distance_slips(self.data, self.metric, self.scale):
            yield from self._written_out(Way(distances, self.method, mistake=mistake))

    def right(self, way: Way) -> Feedback:
        follows = "It follows from your earlier answer." if way.follows else ""
        return Feedback(1, f"{self.conventions.recognised(way.conventions)} {follows}".strip())

    def wrong(self, score: float, where: str, slip: Way) -> Feedback:
        if slip.mistake == self.conventions.broken(slip.conventions):
            where = self.conventions.asked(slip.conventions)
        return wrong(score, where, slip.mistake)

    def _in_any_convention(self) -> Iterator[Way]:
        for start in self.starts():
            for way in self._written_out(start):
                yield replace(way, mistake=self.conventions.broken(way.conventions))

    def _written_out(self, start: Way) -> Iterator[Way]:
        for heights, place in product(heights_of(start.method), self.places or [""]):
            yield replace(start, heights=heights, place=place)

    def starts(self) -> Iterator[Way]:
        """The exact distances, then those from each earlier answer that is itself right."""
        yield from self.exact
        starts = list(self.exact)
        for answer in earlier_answers(self.after):
            for start in self._from_table(answer) or self._from_matrix(answer, starts):
                starts.append(start)
                yield start

    def _from_table(self, answer: Any) -> list[Way]:
        for divisor, table in self.tables if self.scale else []:
            with suppress(Unreadable, ValueError):  # rounding may leave a distance undefined
                values = as_table(answer, table)
                if agrees(values, table.values).all():
                    own = PointDistances(Points(values, table.index, table.columns), self.metric)
                    return [Way(own, self.method, divisor, follows=True)]
        return []

    def _from_matrix(self, answer: Any, starts: list[Way]) -> list[Way]:
        try:
            square = as_matrix(answer, self.distances.names)
        except Unreadable:
            return []
        for start, heights in product(starts, heights_of(self.method)):
            if agrees(square, written(start.distances.values, heights)).all():
                own = Distances(np.tril(as_plain(square, heights), -1), self.distances.names)
                return [replace(start, distances=own, follows=True)]
        return []
