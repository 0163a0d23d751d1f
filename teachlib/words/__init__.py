"""Captions and control labels, one file per language, and the way numbers are written."""

from collections.abc import Iterable, Sequence
from typing import Any

from . import chinese, english

LANGUAGES = {"en": english.WORDS, "zh": chinese.WORDS}


def wording(language: str) -> dict[str, str]:
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    return LANGUAGES[language]


def say(language: str, key: str, /, **values: Any) -> str:
    return wording(language)[key].format(**values)


def listing(language: str, items: Sequence[str], most: int = 99, joint: str = "semicolon") -> str:
    """The items in a row, cut short after `most` of them."""
    return say(language, joint).join([*items[:most], "…"] if len(items) > most else items)


def number(value: float, digits: int = 4) -> str:
    """`value` to so many significant digits, but with every digit before the point."""
    if 10**digits - 1 <= abs(value) < 1e12:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"  # adding 0.0 turns -0.0 into 0.0


def numbers(values: Iterable[float], digits: int = 3) -> list[str]:
    """Each value, with digits enough that two which differ never look like a tie."""
    values = list(values)
    distinct = len({number(value, 9) for value in values})
    while len(set(texts := [number(value, digits) for value in values])) < distinct:
        digits += 1
    return texts


def point(coordinates: Iterable[float]) -> str:
    return f"({listing('en', [number(value) for value in coordinates], most=4, joint='comma')})"
