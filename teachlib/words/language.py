"""Look English up in a language's catalogue, which is a gettext .po file in this folder."""

import io
from functools import cache
from typing import Any

from ..files import asset

LANGUAGES = ("en", "zh")


def say(english: str, language: str = "en", /, **values: Any) -> str:
    """`english` in that language, with the `values` in place of the names in braces."""
    return translate(english, language).format(**values)


def phrase(english: str) -> str:
    """Mark English that is kept in a table and said later, so that the catalogue must have it."""
    return english


def translate(english: str, language: str) -> str:
    return catalogue(language).get(english, english)


@cache
def catalogue(language: str) -> dict[str, str]:
    if language not in LANGUAGES:
        raise ValueError(f"Unknown language {language!r}. Choose from: {', '.join(LANGUAGES)}.")
    if language == "en":
        return {}
    from babel.messages.pofile import read_po  # slow to import, and English never needs it

    messages = read_po(io.StringIO(asset(f"words/{language}.po")), abort_invalid=True)
    return {str(message.id): str(message.string) for message in messages if message.id}
