"""Text on a matplotlib figure: shown as it was typed, and clear of other text."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from .fonts import chinese_font, chinese_in
from .placing import place_names


def show_as_typed(ax: Axes) -> Axes:
    legend = ax.get_legend()
    ticks = [*ax.get_xticklabels(), *ax.get_yticklabels()]
    _as_typed(
        [*ticks, *ax.findobj(Text, include_self=False), *(legend.get_texts() if legend else [])]
    )
    return ax


def _as_typed(texts: Iterable[Text]) -> None:
    """Never read a name as a formula, and give Chinese a font without touching rcParams."""
    for text in texts:
        text.set_parse_math(False)
        if chinese_in(text.get_text()):
            font = text.get_fontproperties().copy()
            font.set_file(chinese_font())
            text.set_fontproperties(font)


def name_points(ax: Axes, xy: np.ndarray, names: list[str]) -> None:
    ax.figure.draw_without_rendering()  # type: ignore[union-attr]
    per_point = ax.figure.dpi / 72
    spots, bounds = (
        ax.transData.transform(xy) / per_point,
        tuple(np.divide(ax.bbox.extents, per_point)),
    )
    for row, middle, end in place_names(spots, names, 9, bounds, clear=4.5):
        where: dict[str, Any] = {"xy": xy[row], "textcoords": "offset points"}
        name = ax.annotate(
            names[row], xytext=middle - spots[row], ha="center", va="center", size=9, **where
        )
        name.set_in_layout(False)
        _as_typed([name])
        if end is not None:
            line = {"arrowstyle": "-", "color": "grey", "linewidth": 0.5, "shrinkA": 0}
            ax.annotate("", xytext=end - spots[row], arrowprops=line, **where)
