"""Frames of a distance matrix, one for each cell: the pair, its path and its arithmetic."""

from functools import partial
from typing import Any

import numpy as np

from ..algorithms.metrics import PointDistances
from ..words import number, say
from . import svg
from .forest import refuse_too_many_to_draw
from .frame import Frame
from .looks import ALONE
from .matrix_panel import MatrixPanel, cell_table
from .plane import Plane
from .scene import Scene, UndrawnFrame, View


class PairScene(Scene):
    """For steps that are (row, column), in the reading order of the lower triangle."""

    still_at = 0.0

    def __init__(self, distances: PointDistances, view: View) -> None:
        n, points = len(distances), distances.points
        refuse_too_many_to_draw(n)
        self.distances, self.view, language = distances, view, view.language
        self.names, self.expected_frames = (*points.names, *points.columns), n * (n - 1) // 2
        self.plane = Plane(points, view.columns, 500, language)
        square = distances.values
        lower = np.where(np.tri(n, k=-1), square, np.nan)
        self.matrix = MatrixPanel(lower, points.names, [ALONE] * n, square.max(), 500, language)
        self.cells = cell_table(points.names, [(np.arange(i), square[i, :i]) for i in range(n)])

    def frames_for(self, step: Any) -> list[UndrawnFrame]:
        return [UndrawnFrame(step, partial(self._frame, *step))]

    def _frame(self, row: int, column: int) -> Frame:
        n, ends = len(self.distances), self.distances.points.values[[row, column]]
        (x1, y1), (x2, y2) = path = self.plane.pixels(ends)
        if self.distances.metric == "manhattan":
            path = [(x1, y1), (x2, y1), (x2, y2)]
        body = svg.stroke(svg.through(path), svg.ACCENT, 4, 'class="tl-path"')
        body += self.plane.dots(np.zeros(n, dtype=int)) + self.plane.rings(ends)
        names, value = self.distances.names, number(self.distances.values[row, column])
        working = self._working(np.abs(ends[0] - ends[1])) + value
        caption = say(
            "{row} to {column}: {value}",
            self.view.language,
            row=names[row],
            column=names[column],
            value=working,
        )
        panels = [self.plane.panel(body), self.matrix.draw(chosen=(row, column))]
        pointing = {"grid": self.matrix.grid, "ids": list(range(n)), "follows": True}
        return Frame(
            panels,
            caption,
            say("Point at a cell of the matrix to see its pair.", self.view.language),
            pointing,
        )

    def _working(self, gaps: np.ndarray) -> str:
        terms = [number(gap) for gap in gaps[:6]]
        rest = ["…"] if len(gaps) > 6 else []
        squares = " + ".join([f"{term}²" for term in terms] + rest)
        return {
            "euclidean": f"√({squares}) = ",
            "sqeuclidean": f"{squares} = ",
            "manhattan": f"{' + '.join(terms + rest)} = ",
            "chebyshev": f"max({', '.join(terms + rest)}) = ",
        }.get(self.distances.metric, "")
