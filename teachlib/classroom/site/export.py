"""`teachlib export`: the lessons as linked pages that need no Python and no network."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from ...draw.fonts import web_font
from ...files import asset
from ..course import shipped
from ..homework.regions import AUTOTEST, MARKER
from .front import COURSE, front_page
from .layout import PRESENT, lesson_page, top_bar
from .lesson import Lesson, page_name
from .pages import SIGNATURE, write_page
from .saved import Notebook, read_saved

STYLES = ["site.css", "cells.css", "front.css", "lesson.css", "slides.css", "print.css"]
LESSON_SCRIPTS = ["contents.js", "stops.js", "slides.js", "controls.js"]


def export(folder: Path | None, out: Path) -> Path:
    """Write a page for each notebook directly in `folder`, with its outputs as saved."""
    folder = folder or shipped()
    notebooks = {}
    for path in sorted(folder.glob("[!.]*.ipynb"), key=_in_numerical_order):
        notebook = read_saved(path)
        if secret := _secret_in(notebook):
            print(f"Left out {path.name}: {secret}.")
            _remove([out / page_name(path)])
        else:
            notebooks[path] = notebook
    if not notebooks:
        raise ValueError(f"There are no lessons in {folder}.")

    names = [page_name(path) for path in notebooks]
    home = "contents.html" if "index.html" in names else "index.html"
    while home in names:
        home = f"all_{home}"
    names.append(home)
    for name in names:
        if (out / name).exists() and not _is_ours(out / name):
            raise ValueError(
                f"{out / name} is not a page of a teachlib site. Choose another --out."
            )

    lessons = [Lesson(path, notebook, names) for path, notebook in notebooks.items()]
    for lesson in lessons:
        for problem in lesson.problems:
            print(f"Note: {problem}", file=sys.stderr)
    is_our_course = any((shipped() / path.name).exists() for path in notebooks)
    _remove(page for page in sorted(out.glob("*.html")) if page.name not in names)
    _write(lessons, COURSE if is_our_course else folder.resolve().name, home, out)
    return out / home


def _in_numerical_order(path: Path) -> str:
    """So that week2 comes before week10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold())


def _secret_in(notebook: Notebook) -> str:
    for number, cell in enumerate(notebook["cells"], 1):
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            return f"cell {number} is an nbgrader solution"
        if marker := MARKER.search(cell["source"]) or AUTOTEST.search(cell["source"]):
            return f'cell {number} holds "{marker[0]}"'
    return ""


def _is_ours(page: Path) -> bool:
    """Whether export wrote this very file, and not a copy, a worksheet or anyone else's page."""
    html = page.read_text("utf-8", "replace") if page.is_file() else ""
    if SIGNATURE not in html[:200]:
        return False
    if written_as := re.search(r'<header class="top-bar" data-page="([^"]*)"', html):
        return written_as[1].lower() == quote(page.name).lower()  # as Windows compares names
    # The pages of teachlib 0.1 do not record their names.
    return PRESENT in html or "<body><h1>Lessons</h1><ul>" in html


def _remove(pages: Iterable[Path]) -> None:
    for page in filter(_is_ours, pages):
        page.unlink()
        print(f"Removed {page}, whose notebook is no longer published.")


def _write(lessons: list[Lesson], course: str, home: str, out: Path) -> None:
    # Inline, so that the chosen colours apply before anything is drawn.
    theme = f"<script>{_assets(['memory.js', 'theme.js'])}</script>"
    # In a function, so that our names cannot clash with those of a script in an output.
    slides = f"(() => {{\n{_assets(LESSON_SCRIPTS)}}})();"
    pages = [(home, course, top_bar(home, home, course) + theme + front_page(lessons, course), "")]
    for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None], strict=False):
        body = top_bar(lesson.page, home, course, PRESENT) + theme
        body += lesson_page(lesson, before, after)
        pages.append((lesson.page, lesson.title, body, slides))

    # Cutting a font down is the slowest step, so one cut serves every page.
    family, face = web_font("".join(body for _, _, body, _ in pages))
    chinese = family.partition(",")[0] if face else "none"
    style = f"{face} :root {{ --chinese: {chinese}; }} {_assets(STYLES)}"
    for name, title, body, script in pages:
        write_page(out / name, title, body, style=style, script=script)


def _assets(names: list[str]) -> str:
    return "\n".join(asset(f"classroom/site/{name}") for name in names)
