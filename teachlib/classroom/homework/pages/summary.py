"""The teacher's page: what changed, what to look at, what went wrong most, and what is to mark."""

from collections import Counter, defaultdict
from html import escape
from pathlib import Path

from ..assignment import Homework
from ..gradebook.book import Gradebook
from ..gradebook.record import Row
from ..questions import Question
from ..results import FIGURES, Result
from .report import table, tag, write_report

MOST_HINT = 300
NOT_STORED = "The answer is not stored here. Grade this student's file again to see it."


def left_to_mark(question: Question, book: Gradebook, results: dict[str, Result]) -> list[Row]:
    """The students who handed in, and whose cell for the question is empty."""
    return [
        row
        for row in book.rows.values()
        if not row.cells.get(question.name) and (row.id not in results or results[row.id].file)
    ]


def write_summary(
    out: Path, homework: Homework, book: Gradebook, results: dict[str, Result], remarks: list[str]
) -> None:
    """`remarks` are about this run as a whole, such as files that went to nobody."""
    rows = list(book.rows.values())
    waiting = {question: left_to_mark(question, book, results) for question in homework.questions}
    flagged = [[row.id, row.name, _flags(row, results)] for row in rows if _flags(row, results)]
    left = sum(map(len, waiting.values()))
    parts = [tag("p", f"Students: {len(rows)}. Flagged: {len(flagged)}. Answers to mark: {left}.")]
    links = [
        f'<a href="#to-mark-{question.place}">{escape(question.title)} ({len(students)})</a>'
        for question, students in waiting.items()
        if students
    ]
    parts += [f"<p>To mark: {', '.join(links)}</p>"] if links else []
    if remarks:
        parts.append(tag("blockquote", "\n".join(remarks), "notice"))
    if book.changes:
        parts += [tag("h2", "Changed by this run"), tag("blockquote", "\n".join(book.changes))]
    if flagged:
        parts += [tag("h2", "Flags"), table(["ID", "Name", "Note"], flagged)]
    if mistakes := _mistakes(homework, [results[row.id] for row in rows if row.id in results]):
        header = ["Students", "Question", "Mistake", "Hint given, for example"]
        parts += [tag("h2", "Commonest mistakes"), table(header, mistakes)]
    for question, students in waiting.items():
        parts += _to_mark(question, students, results) if students else []
    write_report(out / "summary.html", homework.title, parts, font=True)


def _flags(row: Row, results: dict[str, Result]) -> str:
    flags = list(results[row.id].flags) if row.id in results else [row.computed.get("notes", "")]
    if "total" in row.typed:
        flags.append(
            f"your total of {row.typed['total']} stands in place of {row.computed['total']}"
        )
    return "\n".join(filter(None, flags))


def _mistakes(homework: Homework, results: list[Result]) -> list[list[object]]:
    hints: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for result in results:
        for question in homework.questions:
            if (mark := result.marks.get(question.name)) and mark.mistake:
                hints[question.title, mark.mistake][mark.hint or mark.comment] += 1
    commonest = sorted(hints.items(), key=lambda entry: -entry[1].total())
    return [
        [given.total(), title, mistake, _shortened(given.most_common(1)[0][0])]
        for (title, mistake), given in commonest
    ]


def _shortened(hint: str) -> str:
    return hint if len(hint) <= MOST_HINT else "… " + hint[-MOST_HINT:]


def _to_mark(question: Question, rows: list[Row], results: dict[str, Result]) -> list[str]:
    about = f'Type a mark out of {question.points:g} in the column "{question.name}".'
    parts = [
        f'<section id="to-mark-{question.place}">',
        tag("h2", f"To mark: {question.title}"),
        tag("blockquote", f"{about}\n{question.rubric}".strip(), "rubric"),
    ]
    for row in rows:
        result = results.get(row.id, Result({}))
        mark = result.marks.get(question.name)
        answer = NOT_STORED if mark is None else mark.answer or mark.comment or "(No answer.)"
        figures = [
            f'<img alt="Figure" loading="lazy" src="{FIGURES}/{name}">'
            for name in (mark.figures if mark else [])
        ]
        parts += ['<div class="to-mark">', tag("h3", f"{row.id} {row.name}")]
        parts += ["<div>", tag("div", answer, "answer"), *figures, tag("p", result.file), "</div>"]
        if result.numbers and mark and mark.answer:
            parts.append(
                tag("pre", f"This student's numbers, by the key:\n\n{result.numbers}", "numbers")
            )
        parts.append("</div>")
    return [*parts, "</section>"]
