"""`play`: a whole run as one plain HTML output, which needs no kernel and no network."""

import base64
import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from os import PathLike
from pathlib import Path
from typing import Any

from ..draw.kinds import scene_for
from ..draw.scene import View
from ..draw.still import still_svg
from ..files import write_whole
from ..inputs.arguments import require_whole
from ..inputs.points import Data
from ..words import phrase, say
from .playback import Playback, script

MOST_FRAMES = 400
MOST_CHARACTERS = 20_000_000
TOO_LONG = (
    "This run is too long to record (the limits are 400 frames and 20 MB of pictures). "
    "Use Stepper(steps), which draws each frame as you reach it. "
    "If the generator is your own, check that its loop ends."
)
STILL_NOTE = phrase("This is a still picture. To step through it, run this cell in JupyterLab.")


@dataclass(frozen=True)
class Recording:
    html: str
    frames: int
    language: str
    playback: Playback = field(compare=False)

    def save(self, path: str | PathLike[str], step: int | None = None) -> None:
        """Write an .html file that plays offline, or an .svg picture of one `step`.

        `step` is the number that the player shows beside its slider. The default is the last.
        """
        ending = Path(path).suffix.lower()
        if ending == ".svg":
            write_whole(path, self._picture(step))
        elif step is not None:
            raise ValueError(f'One step is a picture: give "{path}" the ending .svg.')
        elif ending in (".html", ".htm"):
            write_whole(path, self._page())
        else:
            raise ValueError(
                f'Give "{path}" the ending .html for the whole recording, or .svg for one step.'
            )

    def _picture(self, step: int | None) -> str:
        first = self.playback.scene.counts_from
        last = first + self.frames - 1
        step = last if step is None else step
        require_whole("step", step, least=first)
        if step > last:
            raise ValueError(f"There is no step {step}. This recording has {first} to {last}.")
        return still_svg(self.playback.draw(step - first), captioned=True)

    def _page(self) -> str:
        title = say("Step player", self.language)
        return (
            f'<!doctype html><html lang="{self.language}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            '<meta name="color-scheme" content="light dark">'
            f"<title>{title}</title><body data-teachlib-alone>{self.html}"
        )

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"Recording({self.frames} frames)"


def play(
    steps: Any,
    data: Data = None,
    *,
    columns: Sequence[Any] | None = None,
    ask: bool = False,
    language: str = "en",
) -> Recording:
    """Record the steps in a player with Back, Next, a slider and autoplay.

    `data` is for your own generator of labels, (centres, labels) or (i, j, height). `columns`
    names the two columns to draw. `ask=True` hides each step until someone has guessed it.
    """
    playback = Playback(*scene_for(steps, data, View(language, columns, ask)))
    playback.pull(MOST_FRAMES + 1)
    if len(playback) > MOST_FRAMES:
        raise ValueError(TOO_LONG)
    shown = 0 if ask else round(playback.scene.still_at * (len(playback) - 1))
    code = script("recording") + f'mountRecording("gzip;base64,{_packed(playback)}");'
    html = (
        f"<div>{playback.still(shown, STILL_NOTE)}<script>(() => {{\n{code}\n}})();</script></div>"
    )
    return Recording(html, len(playback), language, playback)


def _packed(playback: Playback) -> str:
    """The whole run, compressed. A piece of SVG is stored once, however many frames have it."""
    numbers: dict[str, int] = defaultdict(count().__next__)  # a new piece gets the next number
    size = 0

    def numbered(pieces: list[str]) -> list[int]:
        nonlocal size
        known = len(numbers)
        drawing = [numbers[piece] for piece in pieces]
        size += sum(map(len, islice(reversed(numbers), len(numbers) - known)))
        if size > MOST_CHARACTERS:
            raise ValueError(TOO_LONG)
        return drawing

    frames = [playback.draw(index).for_player(numbered) for index in range(len(playback))]
    run = {"setup": playback.setup(), "pieces": list(numbers), "frames": frames}
    text = json.dumps(run, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=3, mtime=0)).decode()
