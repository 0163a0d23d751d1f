"""`Stepper`: the player as a live widget, which runs the generator as you advance."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from ..algorithms.linkage import replay
from ..algorithms.points import Data
from ..draw.merge_scene import MergeScene
from ..words import say
from .film import Film, asset, make_film

WIDGET = "application/vnd.jupyter.widget-view+json"
AHEAD = 2  # so many frames on each side of the current one wait in the browser


class Stepper(anywidget.AnyWidget):
    """Takes what `play` takes. `index` is the frame on show, and `step` is its step.

    Frame 0 of a linkage is the matrix before any merge, where `step` is None.
    """

    _esm = asset("player.js") + asset("stepper.js")
    index = traitlets.Int(0).tag(sync=True)
    _setup = traitlets.Dict().tag(sync=True)
    _reel = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        steps: Any,
        data: Data = None,
        *,
        columns: Sequence[Any] | None = None,
        ask: bool = False,
        language: str = "en",
    ) -> None:
        self.on_edit: Callable[[dict[str, Any]], None] | None = None  # told of clicks and drags
        self._take(
            steps if isinstance(steps, Film) else make_film(steps, data, columns, ask, language)
        )
        self.film.reach(1)
        super().__init__(_reel=self._frames_around(0), _setup=self._current_setup())
        self.on_msg(self._receive)

    @property
    def step(self) -> Any:
        return self.film.shots[self.index].step

    def next(self) -> None:
        self.index += 1

    def back(self) -> None:
        self.index -= 1

    def load(self, film: Film, index: int) -> None:
        """Show another run, keeping the same controls and keyboard focus."""
        self._take(film)
        with self.hold_sync():
            self.index = index
            self._publish()

    def _take(self, film: Film) -> None:
        self.film, self._problem = film, ""
        self._drawn: dict[str, Any] = {}
        self._cells = film.scene.cells

    def _pull(self, count: int) -> None:
        try:
            self.film.reach(count)
        except Exception as error:  # in a callback, nobody would ever see a traceback
            self._problem = say(
                self.film.language, "failed", error=f"{type(error).__name__}: {error}"
            )
        except KeyboardInterrupt:
            self._problem = say(self.film.language, "interrupted")

    @traitlets.validate("index")
    def _within_the_run(self, proposal: Any) -> int:
        self._pull(proposal["value"] + 1)
        return max(0, min(proposal["value"], len(self.film.shots) - 1))

    def set_state(self, sync_data: dict[str, Any]) -> None:
        super().set_state(sync_data)
        self._publish()  # even if the index is unchanged, the end may just have been found

    @traitlets.observe("index")
    def _publish(self, _change: Any = None) -> None:
        with self.hold_sync():
            self._reel = self._frames_around(self.index)
            self._setup = self._current_setup()

    def _current_setup(self) -> dict[str, Any]:
        return {**self.film.setup(), "editable": self.on_edit is not None}

    def _frames_around(self, index: int) -> dict[str, Any]:
        self._pull(index + AHEAD + 1)
        film, kept = self.film, self._drawn if self._cells is self.film.scene.cells else {}
        wanted = range(max(0, index - AHEAD), min(index + AHEAD + 1, len(film.shots)))
        self._cells = film.scene.cells  # a new table means that the scene was laid out afresh
        self._drawn = {str(i): kept.get(str(i)) or film.frame(i).for_player() for i in wanted}
        frames, last = dict(self._drawn), str(len(film.shots) - 1)
        if self._problem and last in frames:
            frames[last] = {**frames[last], "caption": f"{frames[last]['caption']} {self._problem}"}
        return {
            "frames": frames,
            "count": len(film),
            "finished": film.finished or bool(film.scene.expected),
        }

    def _receive(self, _widget: Any, message: dict[str, Any], _buffers: Any) -> None:
        if "follow" in message:
            self._follow(message["index"], tuple(map(int, message["follow"].split(","))))
        elif self.on_edit:
            self.on_edit(message)

    def _follow(self, index: int, pair: Any) -> None:
        """The class chose another tied pair at the question `index`: carry on their way."""
        film, scene = self.film, self.film.scene
        assert isinstance(scene, MergeScene)
        merge = film.shots[index + 1].step
        done = merge.number - 1
        film.steps = islice(replay(merge.run, [*merge.run.lineage.pairs[:done], pair]), done, None)
        film.finished, scene.latest = False, film.shots[index].step
        del film.shots[index:]
        self.load(film, index + 1)

    def _ipython_display_(self) -> None:
        self.display_in(self)

    def display_in(self, widget: Any) -> None:
        """Display the widget, then a still that shows only where the widget cannot.

        They are two outputs, because JupyterLab never falls back from a widget that is gone.
        """
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        display({WIDGET: view, "text/html": "", "text/plain": repr(widget)}, raw=True)
        still = f'<div class="tl-spare">{self.film.still(self.index)}</div>'
        display({"text/html": still}, raw=True)

    def __repr__(self) -> str:
        return f"Stepper(index={self.index})"
