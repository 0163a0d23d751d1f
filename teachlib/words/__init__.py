"""How things are said. English stands where it is used, and a catalogue translates it."""

from .language import LANGUAGES, catalogue, phrase, say, translate
from .writing import listing, number, numbers, point, sentences

__all__ = [
    "LANGUAGES",
    "catalogue",
    "listing",
    "number",
    "numbers",
    "phrase",
    "point",
    "say",
    "sentences",
    "translate",
]
