"""`teachlib export`: the lessons as linked pages that need no Python and no network."""

import re
from html import escape
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from ...files import asset
from ..course import shipped
from ..homework.assignment import SOLUTION
from ..notebooks import read_notebook
from . import cells, pages


def export(folder: Path | None, out: Path) -> Path:
    """Write a page for each notebook directly in `folder`, with its outputs as saved."""
    folder = folder or shipped()
    lessons = {}
    for path in sorted(folder.glob("*.ipynb")):
        notebook = read_notebook(path)
        if any(SOLUTION.search(cell.source) for cell in notebook.cells):
            print(f"Left out {path.name}, which holds homework solutions.")
        else:
            lessons[f"{path.stem}.html"] = notebook
    if not lessons:
        raise ValueError(f"There are no lessons in {folder}.")
    contents = out / ("contents.html" if "index.html" in lessons else "index.html")
    for target in [contents, *(out / name for name in lessons)]:
        if target.exists() and pages.SIGNATURE.encode() not in target.read_bytes()[:200]:
            raise ValueError(f"{target} was not written by teachlib. Choose another --out.")
    titles = {name: _title(notebook) or Path(name).stem for name, notebook in lessons.items()}
    style = asset("classroom/site/page.css") + HtmlFormatter().get_style_defs(".highlight")
    names = list(lessons)
    for i, (name, notebook) in enumerate(lessons.items()):
        links = [_link(contents.name, "Contents")]
        links += [_link(before, "Previous") for before in names[max(i - 1, 0) : i]]
        links += [_link(after, "Next lesson") for after in names[i + 1 : i + 2]]
        top = f'<nav>{"".join(links)}<button id="present">Present</button></nav>'
        sections = "".join(_section(cell, folder) for cell in notebook.cells)
        body = f"{top}<main>{sections}</main><nav>{''.join(links)}</nav>"
        pages.write_page(
            out / name,
            titles[name],
            body,
            style=style,
            script=asset("classroom/site/slides.js"),
            font=True,
        )
    listed = "".join(f"<li>{_link(name, title)}" for name, title in titles.items())
    pages.write_page(
        contents, "Lessons", f"<h1>Lessons</h1><ul>{listed}</ul>", style=style, font=True
    )
    return contents


def _link(name: str, words: str) -> str:
    return f'<a href="{quote(name)}">{escape(words)}</a>'


def _title(notebook: NotebookNode) -> str:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return found[1] if (found := re.search(r"^# (.+)", prose, re.MULTILINE)) else ""


def _section(cell: NotebookNode, folder: Path) -> str:
    if cell.cell_type == "markdown":
        html = cells.markdown(cell, folder)
    elif cell.cell_type == "code":
        hidden = cell.metadata.get("jupyter", {}).get("source_hidden")
        outputs = (f'<div class="output">{cells.output(o)}</div>' for o in cell.get("outputs", []))
        html = ("" if hidden else cells.code(cell)) + "".join(outputs)
    else:
        html = f"<pre>{escape(cell.source)}</pre>"
    slide = escape(cell.metadata.get("slideshow", {}).get("slide_type", ""))
    return f'<section data-slide="{slide}">{html}</section>'
