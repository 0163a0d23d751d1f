"""Change k and the start, drag the centres, and add or remove points."""

from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from ..algorithms.kmeans import kmeans_steps
from ..draw.kmeans_scene import KMeansScene
from ..draw.plane import Plane
from ..inputs.arguments import require_whole
from ..inputs.points import Data, Points, read_points
from ..tables.shapes import make_points
from ..words import phrase, say
from ..words.titles import SHAPE_TITLES, START_TITLES
from .explorer import Explorer
from .playback import Playback

CLICKS = {
    "nothing": phrase("does nothing"),
    "add": phrase("adds a point"),
    "remove": phrase("removes a point"),
}


class KMeansExplorer(Explorer):
    def __init__(self, points: Points, k: int, language: str, shapes: bool) -> None:
        super().__init__(points, language)
        self.centres: np.ndarray | None = None  # a start that the reader has placed
        self.corners = points.values[:0]  # keeps the axes still while points come and go
        if shapes:
            self.choice("shape", phrase("Data"), SHAPE_TITLES)
        self.add("k", phrase("k"), widgets.BoundedIntText(k, min=1, max=max(k, 20)))
        self.choice("init", phrase("Start"), START_TITLES)
        self.add("seed", phrase("Seed"), widgets.BoundedIntText(0, min=0, max=9999))
        self.choice("click", phrase("A click"), CLICKS)
        self.start()
        self.stepper.on_edit = lambda message: self.guarded(self._edit, message)
        self.stepper.load(self.stepper.playback, self.stepper.index)

    @property
    def data(self) -> pd.DataFrame:
        """The points as they are now, with any that were added or removed."""
        return pd.DataFrame(self.points.values.copy(), self.points.index, self.points.columns)

    def run(self) -> tuple[Playback, int]:
        init = self["init"] if self.centres is None else self.centres
        steps = list(kmeans_steps(self.points, self["k"], init, self["seed"]))
        hint = say("Drag a numbered centre to start a new run from there.", self.language)
        scene = KMeansScene(self.points, self.view, hint)
        if len(self.corners):
            scene.plane = Plane(
                self.points, self.view.columns, scene.plane.width, self.language, self.corners
            )
        playback = Playback(scene, steps)
        playback.pull(len(steps) + 1)
        self.result = steps[-1]
        return playback, 1

    def changed(self, control: str) -> None:
        if control == "shape":
            self.points = read_points(make_points(self["shape"]))
            self.corners = self.points.values[:0]
        if control in ("shape", "k", "init", "seed"):
            self.centres = None
        if control != "click":
            super().changed(control)

    def _edit(self, message: dict[str, Any]) -> None:
        """Start a new run from the centres on show, with one of them or one point changed."""
        scene = self.stepper.playback.scene
        assert isinstance(scene, KMeansScene)
        t = min(message["index"], len(scene.steps) - 1)
        plane, centres, points = scene.plane_at(t), scene.steps[t].centres.copy(), self.points
        if "drop" in message:
            centres[message["centre"]] = plane.moved_to(
                centres[message["centre"]], *message["drop"]
            )
        elif (points := self._clicked(plane, *message["click"])) is self.points:
            return
        kmeans_steps(points, self["k"], centres)  # refuse a bad edit before anything has changed
        if not len(self.corners):
            self.corners = np.array(
                [self.points.values.min(axis=0), self.points.values.max(axis=0)]
            )
        self.points, self.centres = points, centres
        self.stepper.load(*self.run())

    def _clicked(self, plane: Plane, x: float, y: float) -> Points:
        values, names = self.points.values, list(self.points.index)
        gaps = np.hypot(*(np.array(plane.pixels(values[plane.rows])) - (x, y)).T)
        row = int(plane.rows[gaps.argmin()])
        if self["click"] == "add":  # columns that are not shown are copied from the nearest point
            values = np.vstack([values, plane.moved_to(values[row], x, y)])
            names.append(next(i for i in range(len(names), 2 * len(values)) if i not in set(names)))
        elif self["click"] == "remove" and gaps.min() < 15:
            values = np.delete(values, row, axis=0)
            del names[row]
        else:
            return self.points
        return Points(values, names, self.points.columns)


def explore_kmeans(data: Data = None, k: int = 3, *, language: str = "en") -> KMeansExplorer:
    """Change k and the start, drag centres, add or remove points. `.result` is the last step.

    Without `data`, a menu offers the shapes of `make_points`.
    """
    require_whole("k", k)
    points = read_points(make_points() if data is None else data)
    return KMeansExplorer(points, min(k, len(points)), language, shapes=data is None)
