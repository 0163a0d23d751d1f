"""The slow libraries that some code is likely to import, so that they can be loaded for it."""

import re
from collections import Counter
from collections.abc import Iterable

SIGNS = {
    r"plot|\bplt\b|\.hist\(": [f"{__package__}.first_figure"],
    r"sklearn": ["sklearn.cluster", "sklearn.metrics"],
}


def modules_for(sources: Iterable[str]) -> list[str]:
    code = "\n".join(sources)
    return [module for sign in SIGNS if re.search(sign, code) for module in SIGNS[sign]]


def shared_by(notebooks: Iterable[list[str]]) -> list[str]:
    """Of each notebook's modules, those worth loading once for all: several notebooks need them."""
    counts = Counter(module for modules in notebooks for module in modules)
    return [module for module, count in counts.items() if count > 2]
