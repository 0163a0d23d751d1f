"""`teachlib grade`: mark a folder of submissions, and write the marks, feedback and a summary."""

import base64
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from html import escape
from pathlib import Path
from urllib.parse import quote

from tqdm import tqdm

from ...files import asset
from ...practice.feedback import HINTS
from ..site import pages
from .assignment import Homework, read_notebook, role
from .gradebook import Gradebook
from .marking import Mark, mark_submission
from .roster import read_roster
from .submissions import Submission, collect, id_in


def grade(
    which: str, folder: Path, roster: Path, out: Path, seconds: float = 30, jobs: int | None = None
) -> None:
    homework, students = Homework(which), read_roster(roster)
    if out.resolve().is_relative_to(folder.resolve()):
        raise ValueError(
            "--out must lie outside the folder of submissions, which is never changed."
        )
    if not seconds > 0 or (jobs is not None and jobs < 1):
        raise ValueError("--timeout and --jobs must be more than 0.")
    submissions, strays = collect(folder, students, homework)
    book = Gradebook(out, homework, students)
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    _share_font_cache()

    def one(submission: Submission) -> dict[str, Mark]:
        marks = _mark(homework, submission, seconds)
        _save_figures(out, submission, marks)
        return marks

    with ThreadPoolExecutor(jobs or min(8, os.cpu_count() or 1)) as pool:
        results = list(
            tqdm(pool.map(one, submissions), "Grading", len(submissions), unit="student")
        )
    marked = list(zip(submissions, results, strict=True))
    for submission, marks in marked:
        cells = {q: "" if mark.points is None else f"{mark.points:g}" for q, mark in marks.items()}
        book.marks[submission.student.id] = {**cells, "notes": "; ".join(submission.notes)}
    book.save()
    for submission, marks in marked:
        _write_feedback(out, homework, submission, marks, book.row(submission.student))
    _write_summary(out, homework, marked, strays)
    flagged = sum(bool(submission.notes) for submission in submissions)
    print(
        f"Wrote {book.path}. {flagged} students are flagged, and {len(strays)} files match nobody."
    )
    print(f"Open {out / 'summary.html'} for the flags, common mistakes and the answers to mark.")


def _share_font_cache() -> None:
    """Otherwise matplotlib would list the fonts afresh in every scratch folder."""
    from matplotlib import get_cachedir

    os.environ.setdefault("MPLCONFIGDIR", get_cachedir())


def _mark(homework: Homework, submission: Submission, seconds: float) -> dict[str, Mark]:
    student, reason = submission.student, "No notebook was handed in."
    if submission.path:
        try:
            notebook = read_notebook(submission.path)
            if (inside := id_in(notebook)) not in (None, student.id):
                submission.notes.append(f"carries another ID: {inside}")
            marks, problems = mark_submission(homework, notebook, student.id, seconds)
            submission.notes += problems[:10]
            return marks
        except Exception as error:  # whatever one file does, the batch goes on
            submission.notes.append(reason := f"Could not be run: {error}")
    kinds = [role(cell) for cell in homework.notebook.cells if role(cell) in ("check", "manual")]
    return {
        q: Mark(0 if kind == "check" else None, reason)
        for q, kind in zip(homework.points, kinds, strict=True)
    }


def _save_figures(out: Path, submission: Submission, marks: dict[str, Mark]) -> None:
    """Swap each figure for the name of its file, so that a large class takes no more memory."""
    for number, mark in enumerate(marks.values(), 1):
        for i, figure in enumerate(mark.figures):
            mark.figures[i] = f"{submission.student.stem}_{number}_{i}.png"
            (out / "feedback" / mark.figures[i]).write_bytes(base64.b64decode(figure))


def table(rows: list[list[object]]) -> str:
    """A table whose first row is its header. Every cell is escaped."""
    lines = [
        "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row)
        for row, tag in zip(rows, ["th", *["td"] * len(rows)], strict=False)
    ]
    return f'<table class="report"><tr>{"<tr>".join(lines)}</table>'


def _write_feedback(
    out: Path,
    homework: Homework,
    submission: Submission,
    marks: dict[str, Mark],
    row: dict[str, str],
) -> None:
    lines: list[list[object]] = [["Question", "Points", "Out of", "Comment"]]
    for question, mark in marks.items():
        if mark.points is not None:
            comment = mark.comment
        elif row[question]:
            comment = "Marked by your teacher."
        else:
            comment = "Still to be marked by your teacher."
        lines.append([question, row[question], f"{homework.points[question]:g}", comment])
    lines.append(["Total", row["total"], f"{sum(homework.points.values()):g}", ""])
    title = f"{homework.name}: {row['name']} ({row['id']})"
    # Flags about identity may name other students, and are for the teacher alone.
    failed = "".join(f"<li>{escape(n)}" for n in submission.notes if n.startswith("code cell"))
    body = f"<h1>{escape(title)}</h1>{table(lines)}<ul>{failed}</ul>"
    pages.write_page(
        out / "feedback" / f"{submission.student.stem}.html",
        title,
        body,
        style=asset("classroom/site/page.css"),
    )


def _write_summary(
    out: Path,
    homework: Homework,
    marked: list[tuple[Submission, dict[str, Mark]]],
    strays: list[str],
) -> None:
    flags: list[list[object]] = [
        [s.student.id, s.student.name, "\n".join(s.notes)] for s, _ in marked if s.notes
    ]
    flags += [["", "", f"{name} matches nobody on the roster"] for name in strays]
    counts = Counter((q, m.mistake) for _, marks in marked for q, m in marks.items() if m.mistake)
    common: list[list[object]] = [
        [n, q, slip, HINTS.get(slip, "")] for (q, slip), n in counts.most_common()
    ]
    body = f"<h1>{escape(homework.name)}</h1><h2>Commonest mistakes</h2>"
    body += table([["Students", "Question", "Mistake", "Hint given"], *common])
    body += "<h2>Flags</h2>" + table([["ID", "Name", "Note"], *flags])
    for question, points in homework.points.items():
        answers = [
            (s.student, m[question]) for s, m in marked if s.path and m[question].points is None
        ]
        if answers:
            body += f"<h2>To mark: {escape(question)} ({points:g} points)</h2>"
        for student, mark in answers:
            figures = "".join(
                f'<img alt="Figure" loading="lazy" src="feedback/{quote(f)}">' for f in mark.figures
            )
            body += f"<h3>{escape(student.id)} {escape(student.name)}</h3>"
            body += f"<pre>{escape(mark.comment)}</pre>{figures}"
    pages.write_page(
        out / "summary.html", homework.name, body, style=asset("classroom/site/page.css")
    )
