"""Widgets in which to change the choices, and see at once what they do."""

from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd

from ..algorithms.distances import Measured
from ..algorithms.kmeans import kmeans_steps
from ..algorithms.linkage import METHODS, linkage
from ..algorithms.metrics import METRICS
from ..algorithms.points import Data, Points, read_points, require_whole
from ..algorithms.scaling import SCALINGS
from ..algorithms.starts import STARTS
from ..draw.forest import refuse_too_many_to_draw
from ..draw.kmeans_scene import KMeansScene
from ..draw.merge_scene import MergeScene
from ..draw.pair_scene import PairScene
from ..draw.plane import Plane
from ..tables.shapes import SHAPES, make_points
from .explorer import Explorer
from .film import Film


class DistanceExplorer(Explorer):
    def __init__(self, points: Points, language: str) -> None:
        super().__init__(points, language)
        self.choice("metric", METRICS)
        self.choice("scaling", ["none", *SCALINGS])
        self.start()

    def run(self) -> tuple[Film, int]:
        distances = Measured(self.scaled(), self["metric"])
        pairs = ((row, column) for row in range(len(distances)) for column in range(row))
        film = Film(PairScene(distances, self.columns, self.language), pairs, self.language)
        self.result = distances
        return film, self.stepper.index if self.children else 0


class LinkageExplorer(Explorer):
    def __init__(self, points: Points, k: int, language: str) -> None:
        super().__init__(points, language)
        self.choice("method", METHODS)
        self.choice("metric", METRICS)
        self.choice("scaling", ["none", *SCALINGS])
        self.add("groups", widgets.BoundedIntText(min(k, len(points)), min=1, max=len(points)))
        self.start()
        self.stepper.observe(self._stepped, "index")

    @property
    def labels(self) -> np.ndarray:
        """The groups at the current cut."""
        return self.result.cut(self["groups"])

    def run(self) -> tuple[Film, int]:
        points = self.scaled()
        tree = linkage(points, self["method"], self["metric"])
        scene = MergeScene(tree.merges[0].run, points, self.columns, self.language, cuts=True)
        self.result = tree
        return Film(scene, tree.merges, self.language), len(points) - self["groups"]

    def changed(self, control: str) -> None:
        if control == "groups":
            self.stepper.index = len(self.points) - self["groups"]
        else:
            super().changed(control)

    def _stepped(self, _change: Any) -> None:
        self.controls["groups"].value = len(self.points) - self.stepper.index


class KMeansExplorer(Explorer):
    def __init__(self, points: Points, k: int, language: str, shapes: bool) -> None:
        super().__init__(points, language)
        self.centres: np.ndarray | None = None  # a start that the reader has placed
        self.view = points.values[:0]  # keeps the axes still while points come and go
        if shapes:
            self.choice("shape", SHAPES)
        self.add("k", widgets.BoundedIntText(k, min=1, max=max(k, 20)))
        self.choice("init", STARTS)
        self.add("seed", widgets.BoundedIntText(0, min=0, max=9999))
        self.choice("click", ["nothing", "add", "remove"])
        self.start()
        self.stepper.on_edit = lambda message: self.guarded(self._edit, message)
        self.stepper.load(self.stepper.film, self.stepper.index)

    @property
    def data(self) -> pd.DataFrame:
        """The points as they are now, with any that were added or removed."""
        return pd.DataFrame(self.points.values.copy(), self.points.index, self.points.columns)

    def run(self) -> tuple[Film, int]:
        init = self["init"] if self.centres is None else self.centres
        steps = list(kmeans_steps(self.points, self["k"], init, self["seed"]))
        scene = KMeansScene(self.points, self.columns, self.language, hint="drag_hint")
        if len(self.view):
            scene.plane = Plane(
                self.points, self.columns, scene.plane.width, self.language, self.view
            )
        film = Film(scene, steps, self.language)
        film.reach(len(steps) + 1)
        self.result = steps[-1]
        return film, 1

    def changed(self, control: str) -> None:
        if control == "shape":
            self.points = read_points(make_points(self["shape"]))
            self.view = self.points.values[:0]
        if control in ("shape", "k", "init", "seed"):
            self.centres = None
        if control != "click":
            super().changed(control)

    def _edit(self, message: dict[str, Any]) -> None:
        """Start a new run from the centres on show, with one of them or one point changed."""
        scene = self.stepper.film.scene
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
        if not len(self.view):
            self.view = np.array([self.points.values.min(axis=0), self.points.values.max(axis=0)])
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


def explore_distances(data: Data, *, language: str = "en") -> DistanceExplorer:
    """Change the metric and scaling, and point at a cell. `.result` is the `Distances`."""
    return DistanceExplorer(_few_points(data), language)


def explore_linkage(data: Data, k: int = 3, *, language: str = "en") -> LinkageExplorer:
    """Change the method, metric, scaling and cut. `.result` is the `Tree`, `.labels` the cut."""
    require_whole("k", k)
    return LinkageExplorer(_few_points(data), k, language)


def explore_kmeans(data: Data = None, k: int = 3, *, language: str = "en") -> KMeansExplorer:
    """Change k and the start, drag centres, add or remove points. `.result` is the last step.

    Without `data`, a menu offers the shapes of `make_points`.
    """
    require_whole("k", k)
    points = read_points(make_points() if data is None else data)
    return KMeansExplorer(points, min(k, len(points)), language, shapes=data is None)


def _few_points(data: Data) -> Points:
    points = read_points(data)
    refuse_too_many_to_draw(len(points))
    if len(points) < 2:
        raise ValueError("There is nothing to explore in one row. Give at least two.")
    return points
