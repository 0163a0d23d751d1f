"""The page that each student gets back."""

from pathlib import Path

from ..assignment import Homework
from ..gradebook.book import Gradebook
from ..gradebook.record import Row
from ..gradebook.typed import value_of
from ..questions import Question
from ..results import Mark, Result
from ..roster import Student
from .report import table, tag, write_report


def write_feedback(out: Path, book: Gradebook, results: dict[str, Result]) -> list[str]:
    """Renew every page that can be, and say whose cannot."""
    stale = []
    for row in book.rows.values():
        student, result = Student(row.id, row.name), results.get(row.id)
        if not result or result.out_of != book.points:
            stale.append(str(student))
            continue
        _write_page(out, book.homework, row, result, book.comments(row.id))
        if (old := book.latest.get(row.id)) and old.name != row.name:
            _remove_page_under_old_name(out, Student(old.id, old.name), student)
    remark = (
        "These were marked by an earlier version of teachlib or of the assignment, so their "
        f"feedback is as it was. Grade their files again to renew it: {', '.join(stale)}."
    )
    return [remark] if stale else []


def _remove_page_under_old_name(out: Path, old: Student, new: Student) -> None:
    stale = _path(out, old)
    if stale.exists() and not stale.samefile(_path(out, new)):
        stale.unlink()


def _path(out: Path, student: Student) -> Path:
    return out / "feedback" / f"{student.stem}.html"


def _write_page(
    out: Path, homework: Homework, row: Row, result: Result, comments: list[str]
) -> None:
    student = Student(row.id, row.name)
    lines = [_line(q, row, result.marks.get(q.name, Mark(None))) for q in homework.questions]
    most = sum(question.points for question in homework.questions)
    is_waiting = result.file and not all(row.cells.get(q.name) for q in homework.questions)
    remark = "Set by your teacher." if "total" in row.typed else "So far." if is_waiting else ""
    lines.append(["Total", _points(row.cells["total"], most), remark])
    parts = [tag("p", f"{student.name} ({student.id})")]
    parts += [tag("blockquote", f"From your teacher: {comment}") for comment in comments]
    if result.notices:
        notices = "\n".join(notice[0].upper() + notice[1:] for notice in result.notices)
        parts.append(tag("blockquote", notices, "notice"))
    parts.append(table(["Question", "Points", "Comment"], lines))
    write_report(_path(out, student), homework.title, parts)


def _line(question: Question, row: Row, mark: Mark) -> list[str]:
    cell = row.cells.get(question.name, "")
    comment = mark.comment
    if question.name in row.typed and value_of(cell) != mark.points:
        comment = "Marked by your teacher."
        if mark.points is not None:
            comment = f"Marked by your teacher, in place of the automatic {mark.points:g}."
    elif not cell and not comment:
        comment = "Still to be marked by your teacher."
    return [question.title, _points(cell, question.points), comment]


def _points(cell: str, most: float) -> str:
    value = value_of(cell)
    return f"{'–' if value is None else format(value, 'g')}\u00a0of\u00a0{most:g}"
