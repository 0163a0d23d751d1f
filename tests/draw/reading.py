"""Read a recorded frame as a person would: by its axes' ticks, and not by the code that drew it."""

import base64
import gzip
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image

NUMBER = r"-?\d+(?:\.\d+)?(?:e[+-]?\d+)?"


def recorded(recording):
    packed = re.search(r'"gzip;base64,([^"]+)"', recording.html)[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def frames(recording):
    return recorded(recording)["frames"]


def numbers(text):
    return [float(found) for found in re.findall(NUMBER, text)]


def panels(frame):
    return [Panel(svg) for svg in ElementTree.fromstring(f"<g>{frame['picture']}</g>")]


class Panel:
    def __init__(self, svg):
        self.svg = svg

    def _axis(self, anchor, coordinate, offset):
        """The straight line from pixels to values that the ticks' labels describe."""
        ticks = [
            (float(text.get(coordinate)) - offset, float(text.text))
            for text in self.svg.findall("text")
            if (text.get("font-size"), text.get("text-anchor")) == ("14.0", anchor)
        ]
        return np.poly1d(np.polyfit(*zip(*ticks, strict=True), deg=1))

    def up(self, pixels):
        return self._axis("end", "y", offset=0.35 * 14)(pixels)  # text sits below its middle

    def values(self, pixels):
        x, y = np.reshape(pixels, (-1, 2)).T
        return np.column_stack([self._axis("middle", "x", offset=0)(x), self.up(y)])

    def paths(self, **attributes):
        wanted = {name.replace("_", "-"): value for name, value in attributes.items()}
        return [p.get("d") for p in self.svg.iter("path") if wanted.items() <= p.attrib.items()]

    def dots(self):
        """For each colour and shape, the values at which it is drawn."""
        filled = [path for path in self.svg.findall("path") if path.get("fill") != "none"]
        moves = [re.findall(r"M(\S+) ([^m]+)m", path.get("d")) for path in filled]
        return [self.values(np.array(pixels, dtype=float)) for pixels in moves]

    def centres(self):
        rings = self.svg.findall("g[@data-centre]")
        return self.values([numbers(ring.get("transform")) for ring in rings])

    def opacities(self):
        """The heat map, with one number for each cell."""
        data = base64.b64decode(next(self.svg.iter("image")).get("href").split(",")[1])
        return np.array(Image.open(io.BytesIO(data)).convert("RGBA"))[..., 3] / 255
