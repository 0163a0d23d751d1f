"""`teachlib assign`: each student's own notebook, its key, and a worksheet where there is one."""

from html import escape
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from tqdm import tqdm

from ...files import asset
from ..kernel import Kernel
from ..refresh import fill_outputs
from ..site import cells, pages
from .assignment import Homework, role
from .roster import Student, read_roster


def assign(which: str, roster: Path, out: Path) -> None:
    homework, students = Homework(which), read_roster(roster)
    homework.for_student()  # a faulty notebook is refused before anything is written
    sheets, kept = [], 0
    with Kernel(homework.path.parent) as kernel:
        for student in tqdm(students, desc="Assigning", unit="student"):
            name, key = f"{student.stem}_{homework.name}", homework.solved(student.id)
            kernel.run("%reset -f", seconds=60)
            fill_outputs(key, kernel, homework.path.name)
            blank = homework.for_student(student.id)
            for folder, notebook in ("students", blank), ("keys", key):
                kept += not _write_new(notebook, out / folder / f"{name}.ipynb")
            if sheet := _worksheet(key, blank, student, homework.path.parent):
                pages.write_page(
                    out / "worksheets" / f"{name}.html",
                    student.name,
                    sheet,
                    style=asset("classroom/site/page.css"),
                )
                sheets.append(sheet)
    if sheets:
        pages.write_page(
            out / "worksheets" / f"all_{homework.name}.html",
            "Worksheets",
            "".join(sheets),
            style=asset("classroom/site/page.css"),
            font=True,
        )
    print(
        f"Hand out {out / 'students'} ({len(students)} notebooks). Keep {out / 'keys'} to yourself."
    )
    if kept:
        print(f"{kept} notebooks were there already and are unchanged. Delete one to renew it.")


def _write_new(notebook: NotebookNode, path: Path) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    if new := not path.exists():
        nbformat.write(notebook, path)
    return new


def _worksheet(key: NotebookNode, theirs: NotebookNode, student: Student, folder: Path) -> str:
    """The cells tagged "worksheet": text, the output of given code, and room for each answer."""
    parts = []
    for cell, blank in zip(key.cells, theirs.cells, strict=True):
        if "worksheet" not in cell.metadata.get("tags", []) or role(cell) == "check":
            continue
        if role(cell) != "given" or cell.source != blank.source and "SOLUTION" in cell.source:
            parts.append('<div class="space"></div>')
        elif cell.cell_type == "markdown":
            parts.append(cells.markdown(blank, folder))
        else:
            parts += map(cells.output, cell.get("outputs", []))
    who = f"<p><b>{escape(student.name)}</b> ({escape(student.id)})</p>"
    return f'<div class="sheet">{who}{"".join(parts)}</div>' if parts else ""
