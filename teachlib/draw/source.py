"""Show the library's real source inside a lesson."""

import inspect
from dataclasses import dataclass
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..algorithms.kmeans import assign_and_update, kmeans, kmeans_steps
from ..algorithms.linkage import linkage, linkage_steps, merge_until_one

# These only check their input, so they are shown with the generator that does the work.
GENERATORS: dict[Any, Any] = {
    linkage: merge_until_one,
    linkage_steps: merge_until_one,
    kmeans: assign_and_update,
    kmeans_steps: assign_and_update,
}


@dataclass(frozen=True)
class Source:
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_html_(self) -> str:
        # Jupyter's themes colour the class "highlight", in light and in dark.
        html = highlight(self.code, PythonLexer(), HtmlFormatter(prestyles="font-size: 0.9em"))
        # Only some versions of Pygments escape quotes, and stored outputs must not depend on it.
        return html.replace("&quot;", '"').replace("&#39;", "'")


def show_source(function: Any) -> Source:
    """The source of a function or class, highlighted."""
    try:
        parts = [GENERATORS[function], function] if function in GENERATORS else [function]
        return Source("\n\n".join(map(inspect.getsource, parts)))
    except (TypeError, OSError):
        raise ValueError(f"There is no Python source to show for {function!r}.") from None
