"""What feedback pages, the summary and printed sheets are built from. Text goes in escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from ....files import asset
from ...site.pages import write_page


def tag(name: str, text: object, css_class: str = "") -> str:
    attribute = f' class="{css_class}"' if css_class else ""
    return f"<{name}{attribute}>{escape(str(text))}</{name}>"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["".join(tag("th", cell) for cell in header)]
    lines += ["".join(tag("td", cell) for cell in row) for row in rows]
    return f"<table><tr>{'<tr>'.join(lines)}</table>"


def paper_sheet(who: str, title: str, rows: Iterable[str], kind: str = "") -> str:
    """A table whose head is on each printed page, and whose `rows` of HTML no page splits."""
    head = f"<thead><tr><td>{tag('b', who)}{tag('span', title)}</thead>"
    body = "".join(f"<tr><td>{row}" for row in rows if row)
    return f'<table class="sheet {kind}">{head}<tbody>{body}</tbody></table>'


def write_report(path: Path, title: str, parts: list[str], font: bool = False) -> None:
    body = tag("h1", title) + "".join(parts)
    write_page(path, title, body, style=asset("classroom/homework/pages/reports.css"), font=font)
