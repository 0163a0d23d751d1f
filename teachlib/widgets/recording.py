"""`play`: a whole run as one plain HTML output, which needs no kernel and no network."""

import base64
import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from ..draw.kinds import scene_for
from ..draw.scene import View
from ..files import asset, write_whole
from ..inputs.points import Data
from ..words import say
from .playback import Playback

MOST_FRAMES = 400
MOST_CHARACTERS = 20_000_000
TOO_LONG = (
    "This run is too long to record (the limits are 400 frames and 20 MB of pictures). "
    "Use Stepper(steps), which draws each frame as you reach it. "
    "If the generator is your own, check that its loop ends."
)


@dataclass(frozen=True)
class Recording:
    html: str
    frames: int
    language: str

    def save(self, path: str | PathLike[str]) -> None:
        """Write one HTML file that plays offline."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f'A recording is a web page: give "{path}" the ending .html.')
        title = say("Step player", self.language)
        page = (
            f'<!doctype html><html lang="{self.language}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            '<meta name="color-scheme" content="light dark">'
            f"<title>{title}</title><body data-teachlib-alone>{self.html}"
        )
        write_whole(path, page)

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
    frames, size = [], 0
    for index in range(len(playback)):
        frames.append(playback.draw(index).for_player())
        if (size := size + len(frames[-1]["picture"])) > MOST_CHARACTERS:
            raise ValueError(TOO_LONG)
    run = json.dumps({"setup": playback.setup(), "frames": frames}).encode()
    packed = base64.b64encode(gzip.compress(run, compresslevel=5, mtime=0)).decode()
    still = playback.still(0 if ask else round(playback.scene.still_at * (len(frames) - 1)))
    script = asset("widgets/player.js") + asset("widgets/recording.js")
    script += f'mountRecording("gzip;base64,{packed}");'
    html = f"<div>{still}<script>(() => {{\n{script}\n}})();</script></div>"
    return Recording(html, len(frames), language)
