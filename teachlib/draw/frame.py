"""A frame is what the player shows for one step: pictures, a caption, and what to point at."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from . import svg
from .fonts import web_font


@dataclass(frozen=True)
class Frame:
    panels: list[svg.Panel]
    caption: str
    key: str = ""  # HTML that lists the members of the merged clusters
    pointing: dict[str, Any] = field(default_factory=dict)  # what hovering and clicking do

    def for_player(self) -> dict[str, Any]:
        picture = "".join(panel.svg() for panel in self.panels)
        return {"picture": picture, "caption": self.caption, "key": self.key, **self.pointing}

    def still(self, note: str) -> str:
        """HTML with an <img>: the one kind of picture that an untrusted notebook still shows."""
        body, x = "", 0
        for panel in self.panels:
            body += panel.svg(f'x="{x}" width="{panel.width}" height="{svg.HEIGHT}"')
            x += panel.width
        family, font = web_font(body)
        picture = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="{svg.HEIGHT}" '
            f'viewBox="0 0 {x} {svg.HEIGHT}" font-family="{family}"><style>{font}</style>'
            f'<rect width="100%" height="100%" fill="white"/>{body}</svg>'
        )
        source, caption = quote(picture, safe=" =/:;,+()"), svg.plain(self.caption)
        return (
            '<div class="tl-still tex2jax_ignore mathjax_ignore">'
            f'<img style="max-width: 100%" alt="{caption}" src="data:image/svg+xml,{source}">'
            f"<p>{caption}</p><p><em>{note}</em></p></div>"
        )
