"""Chinese glyphs for machines that have no Chinese font."""

import base64
import hashlib
import io
from functools import lru_cache

from .svg import FAMILY


def chinese_font() -> str:
    """The path of Noto Sans SC."""
    from pylopdf_fonts_zh_cn import sans_path  # English never needs it

    return str(sans_path())


def chinese_in(words: str) -> str:
    """The distinct characters of `words` from the CJK blocks of Unicode onwards."""
    return "" if words.isascii() else "".join(sorted(c for c in set(words) if c >= "\u2e80"))


def web_font(words: str) -> tuple[str, str]:
    """A CSS font family that can show `words`, and the @font-face rule that it needs."""
    return _subset(characters) if (characters := chinese_in(words)) else (FAMILY, "")


@lru_cache(maxsize=16)
def _subset(characters: str) -> tuple[str, str]:
    from fontTools import subset  # slow to import, and English pictures never need it

    options = subset.Options(flavor="woff", layout_features=[], hinting=False)
    font, file = subset.load_font(chinese_font(), options), io.BytesIO()
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(font)
    subset.save_font(font, file, options)
    font.close()
    # Named after its characters, so that two subsets on one page do not hide each other.
    name = "teachlib-" + hashlib.sha256(characters.encode()).hexdigest()[:8]
    source = f"url(data:font/woff;base64,{base64.b64encode(file.getvalue()).decode()})"
    return f"{name}, {FAMILY}", f"@font-face {{ font-family: {name}; src: {source}; }}"
