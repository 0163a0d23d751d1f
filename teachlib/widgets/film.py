"""Turn steps of any kind into numbered frames, pulling each step only when it is needed."""

import copy
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cached_property
from importlib.resources import files
from itertools import chain, islice
from typing import Any

from ..algorithms.distances import Distances
from ..algorithms.kmeans_step import KMeansStep
from ..algorithms.merge import Merge
from ..algorithms.points import Data, read_points
from ..algorithms.tree import Tree
from ..draw.fonts import web_font
from ..draw.frame import Frame, Scene, Shot
from ..draw.kmeans_scene import KMeansScene
from ..draw.merge_scene import MergeScene
from ..draw.own_scenes import OwnKMeansScene, OwnMergeScene
from ..words import say, wording

MOST_OWN_STEPS = 1000  # a student's generator that goes on longer is taken never to end
CONTROLS = "player back next play pause speed full_screen slider right right_tied wrong_cell cell"


def asset(name: str) -> str:
    return (files("teachlib.widgets") / name).read_text(encoding="utf-8")


class Film:
    def __init__(self, scene: Scene, steps: Iterable[Any], language: str) -> None:
        self.scene, self.language = scene, language
        self.steps: Iterator[Any] = iter(steps)
        self.shots: list[Shot] = []
        self.finished = False

    def reach(self, count: float) -> None:
        """Pull steps until there are `count` frames, or no more steps."""
        while len(self.shots) < count and not self.finished:
            try:
                self.shots += self.scene.shots(next(self.steps))
            except StopIteration:
                self.finished = True
            except Exception:
                self.finished = True
                raise

    def __len__(self) -> int:
        """How many frames there are, as far as is known."""
        return max(len(self.shots), 0 if self.finished else self.scene.expected)

    def frame(self, index: int) -> Frame:
        return self.shots[index].draw()

    def still(self, index: int) -> str:
        return self.frame(index).still(say(self.language, "still"))

    def setup(self) -> dict[str, Any]:
        """What the player needs besides the frames."""
        return {**self._dress, "language": self.language, "cells": self.scene.cells}

    @cached_property
    def _dress(self) -> dict[str, Any]:
        words = wording(self.language)
        family, font = web_font("".join([*words.values(), *self.scene.names]))
        controls = {key: words[key] for key in CONTROLS.split()}
        return {"words": controls, "family": family, "css": font + asset("player.css")}


def make_film(
    steps: Any, data: Data, columns: Sequence[Any] | None, ask: bool, language: str
) -> Film:
    """Look at the first step to see what kind of run this is."""
    wording(language)
    steps = steps.merges if isinstance(steps, Tree) else steps
    if not isinstance(steps, Iterable):
        raise ValueError(
            "Give the steps to show, such as linkage_steps(data), kmeans_steps(data, 3) or a call "
            f"of your own generator, not {type(steps).__name__}."
        )
    rest = iter(steps)
    head = list(islice(rest, 1))
    if not head:
        raise ValueError(
            "There are no steps to show. A generator can be used only once: "
            "if this one has been used, make it again."
        )
    first, steps = head[0], chain(head, rest)
    points = None if data is None or isinstance(data, Distances) else read_points(data)
    if isinstance(first, Merge):
        scene: Scene = MergeScene(first.run, points or first.run.points, columns, language, ask)
    elif isinstance(first, KMeansStep):
        scene = KMeansScene(first.points, columns, language, ask)
    elif not isinstance(first, Sized) or len(first) not in (2, 3):
        raise ValueError("Each step must be (centres, labels) or (i, j, height).")
    elif data is None or (len(first) == 2 and not points):
        raise ValueError("To watch your own steps, give their points too: play(steps, data).")
    elif ask:
        raise ValueError("ask=True needs the steps of linkage_steps or kmeans_steps.")
    elif points and len(first) == 2:
        scene, steps = OwnKMeansScene(points, columns, language), _until_too_long(steps, language)
    else:
        steps = [copy.deepcopy(step) for step in _until_too_long(steps, language)]
        scene = OwnMergeScene(steps, (points or data).names, points, columns, language)
    return Film(scene, steps, language)


def _until_too_long(steps: Iterator[Any], language: str) -> Iterator[Any]:
    yield from islice(steps, MOST_OWN_STEPS)
    if next(steps, None) is not None:
        raise ValueError(say(language, "too_long", n=MOST_OWN_STEPS))
