"""Bytes as text, in whichever of the usual encodings fits best."""

from charset_normalizer import from_bytes

# charset_normalizer gives plausible UTF-8 priority over the others only once it has tried ASCII.
ENCODINGS = ["ascii", "utf_8", "utf_16", "gb18030", "cp1252"]


def decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding. If none fits, the text is a NUL, which no table holds."""
    # With no guess at the language, English headings cannot outvote a few words of GBK. With no
    # limit on mess, a list of names with rare characters is not taken for noise.
    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=1, language_threshold=1).best()
    return ("\0", "") if best is None else (str(best).lstrip("\ufeff"), best.encoding)
