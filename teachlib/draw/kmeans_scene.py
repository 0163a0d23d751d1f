"""Frames of k-means: points, centres with their trails and boundaries, and the inertia."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..algorithms.kmeans import KMeansStep, squared_gaps
from ..algorithms.ties import all_smallest, first_largest
from ..inputs.points import Points
from ..words import number, say, sentences
from ..words.captions import why_it_joins
from . import svg
from .boundaries import boundaries
from .frame import Frame
from .looks import COLOURS, look, markers
from .placing import Pixel, place_badges
from .plane import BOTTOM, TOP, Plane
from .scene import Scene, UndrawnFrame, View

MOST_CENTRES = 84
WIDTHS = 640, 360


class KMeansScene(Scene):
    """One frame per step. With `ask`, a question comes before each assign step."""

    def __init__(self, points: Points, view: View, hint: str = "") -> None:
        self.points, self.view, self.hint = points, view, hint
        self.names = (*points.columns, *(points.names if len(points) <= 10_000 else ()))
        self.plane = Plane(points, view.columns, WIDTHS[0], view.language)
        self.steps: list[Any] = []

    def frames_for(self, step: Any) -> list[UndrawnFrame]:
        if not isinstance(step, KMeansStep) or step.points is not self.points:
            raise ValueError("These steps are not all from the same run of k-means.")
        t = self.keep(step)
        if not (self.view.ask and t and step.phase == "assign"):
            return [UndrawnFrame(step, partial(self._frame, t))]
        # Ask about the row that is farthest from its centre, among those that change cluster.
        moved = (step.labels != self.steps[t - 1].labels) | step.converged
        row = first_largest(squared_gaps(self.points.values, step.centres, step.labels) * moved)
        question = UndrawnFrame(self.steps[t - 1], partial(self._question, t, row))
        return [question, UndrawnFrame(step, partial(self._answer, t, row))]

    def keep(self, step: Any) -> int:
        if len(step.centres) > MOST_CENTRES:
            raise ValueError(
                f"More than {MOST_CENTRES} centres cannot be told apart in a player. "
                "Watch a smaller k, or see the result with plot_points."
            )
        self.steps.append(step)
        return len(self.steps) - 1

    def _frame(self, t: int) -> Frame:
        return Frame(self.panels(t), self.steps[t].describe(self.view.language), self.hint)

    def _question(self, t: int, row: int) -> Frame:
        gaps = self.steps[t].squared_distances_of(row)
        right = np.flatnonzero(all_smallest(np.sqrt(gaps)))
        wrong = [
            say(
                "Not centre {cluster}: its squared distance is {gap}, and another is nearer.",
                self.view.language,
                cluster=j,
                gap=number(g),
            )
            for j, g in enumerate(gaps)
        ]
        caption = say(
            "Which centre will the point in the yellow box, row {row}, join? Click that centre.",
            self.view.language,
            row=self.points.names[row],
        )
        question = {"right": [str(j) for j in right], "wrong": wrong}
        return Frame(self.panels(t - 1, row), caption, pointing={"question": question})

    def _answer(self, t: int, row: int) -> Frame:
        step = self.steps[t]
        caption = replace(step, example=row).describe(self.view.language)
        if step.converged:
            caption = sentences(
                [caption, why_it_joins(step, row, self.view.language)], self.view.language
            )
        return Frame(self.panels(t, row), caption)

    def plane_at(self, t: int) -> Plane:
        """The usual plane, or a wider one while a centre is outside it."""
        centres = self.steps[t].centres
        centres = centres[drawable(centres)]
        if self.plane.holds(centres):
            return self.plane
        return Plane(self.points, self.view.columns, WIDTHS[0], self.view.language, centres)

    def panels(self, t: int, marked: int | None = None) -> list[svg.Panel]:
        step, plane = self.steps[t], self.plane_at(t)
        usable = np.flatnonzero(drawable(step.centres))
        body = ""
        # Boundaries are true only when no column is hidden, and would give a question away.
        if len(self.points.columns) == len(plane.shown) and not (
            self.view.ask and step.phase != "assign"
        ):
            lines = boundaries(plane, step.centres[usable])
            body += svg.stroke(
                lines, more='opacity=".5" stroke-dasharray="6 4" class="tl-boundary"'
            )
        body += plane.dots(step.labels)
        for j in usable:
            trail = np.array([s.centres[j] for s in self.steps[: t + 1] if j < len(s.centres)])
            line = svg.through(plane.pixels(trail[drawable(trail)]))
            body += svg.stroke(line, width=2, more='opacity=".75" stroke-linejoin="round"')
        rings = plane.pixels(step.centres[usable])
        above = "".join(map(_centre, usable.tolist(), rings, place_badges(rings)))
        if marked is not None:
            above = _mark(*plane.pixels(self.points.values[[marked]])[0]) + above
        return [plane.panel(body, above), self._inertia_panel(t)]

    def _inertia_panel(self, t: int) -> svg.Panel:
        known = [(s, step.inertia) for s, step in enumerate(self.steps[: t + 1])]
        known = [(s, inertia) for s, inertia in known if np.isfinite(inertia)]
        up = svg.Scale(0, 1.1 * max((inertia for _, inertia in known), default=0) or 1, BOTTOM, TOP)
        along = svg.Scale(0, 10 * (t // 10 + 1), svg.left_margin(up), WIDTHS[1] - 14)
        body = svg.bottom_axis(along, BOTTOM, say("step", self.view.language))
        body += svg.left_axis(up, along.start, say("sum of squared distances", self.view.language))
        title = say("Inertia", self.view.language)
        if known:
            pixels = [(along(s), up(inertia)) for s, inertia in known]
            body += svg.stroke(svg.through(pixels), COLOURS[0], 2.5)
            body += markers([svg.through([pixel]) for pixel in pixels], 0, 4 if t < 40 else 2)
            title += f": {number(known[-1][1], 6)}"
        return svg.Panel(WIDTHS[1], title, body)


def drawable(centres: np.ndarray) -> np.ndarray:
    return (np.abs(centres) < 1e150).all(axis=1)  # false for NaN too


def _centre(j: int, ring: Pixel, badge: np.ndarray) -> str:
    """A ring, through which a point at the same place still shows, and its number."""
    (x, y), (dx, dy) = ring, badge.astype(int).tolist()
    return (
        f'<g data-centre="{j}" transform="translate({x:.1f} {y:.1f})">'
        f'<circle r="13" fill="none" style="stroke: {svg.PAPER}" stroke-width="10"/>'
        f'<circle r="13" fill="{look(j).colour}" fill-opacity=".2" stroke="{svg.INK}" '
        f'stroke-width="3.5"/><circle cx="{dx}" cy="{dy}" r="11" stroke="{look(j).colour}" '
        f'stroke-width="3"/><g style="fill: {svg.PAPER}">'
        f"{svg.text(dx, dy, str(j), 16, 'middle', bold=True)}</g></g>"
    )


def _mark(x: float, y: float) -> str:
    """A box round the point that a question is about."""
    outline = svg.box(x - 13, y - 13, 26, 26)
    return svg.stroke(outline, width=7) + svg.stroke(outline, "#F0E442", 4)
