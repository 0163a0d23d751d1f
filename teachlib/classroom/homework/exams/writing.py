"""Write an exam's folder: a page for each paper and each key, and one of them all to print."""

from pathlib import Path

from tqdm import tqdm

from ....files import asset
from ....practice.drills.page import fill
from ...site.pages import write_page
from ..roster import Student
from . import layout
from .record import Exam

STYLES = (
    "classroom/homework/pages/printing.css",
    "practice/drills/page.css",
    "classroom/homework/exams/exam.css",
)


def write_exam(exam: Exam, out: Path) -> int:
    """Returns the number of papers. The record comes first, so no paper exists without it."""
    own = [exam.own.problem()] if exam.own else []
    sheets: dict[str, dict[str, str]] = {"keys": {}, "papers": {}}
    for identity, stem, who in tqdm(_sitters(exam), "Setting papers", leave=False, delay=2):
        problems = exam.drills(identity) + own
        sheets["keys"][stem] = layout.key(exam, who, problems)
        sheets["papers"][stem] = layout.paper(exam, who, problems)

    exam.save(out)
    style = "".join(map(asset, STYLES))
    for folder, pages in sheets.items():
        title = fill("Key: {title}", title=exam.title) if folder == "keys" else exam.title
        for stem, sheet in pages.items():
            write_page(out / folder / f"{stem}.html", title, sheet, style=style)
        everyone = "".join(pages.values())
        write_page(out / folder / "all.html", title, everyone, style=style, font=True)
    return len(sheets["papers"])


def _sitters(exam: Exam) -> list[tuple[str, str, str]]:
    """For each paper: what picks its numbers, its file's name, and the words at its head."""
    if exam.versions:
        digits = len(str(exam.versions))
        return [
            (str(n), f"version_{n:0{digits}}", fill("Version {number}", number=n))
            for n in range(1, exam.versions + 1)
        ]
    students = [Student(*entry) for entry in exam.students.items()]
    stems = ["all", *(student.stem.lower() for student in students)]
    if len(set(stems)) < len(stems):
        clash = next(stem for stem in stems if stems.count(stem) > 1)
        raise ValueError(f"Two papers would both be called {clash}.html. Change a student's name.")
    return [(s.id, s.stem, f"{s.name} ({s.id})") for s in students]
