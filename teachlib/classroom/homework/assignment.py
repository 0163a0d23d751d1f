"""An instructor's notebook in nbgrader's format: its questions, and the copies made from it."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from . import names, regions
from .cells import FORMAT, Cell, read_cells, with_id
from .regions import HIDDEN_TESTS, MARK_SCHEME, SOLUTION
from .vetting import vet

if TYPE_CHECKING:
    from nbformat import NotebookNode

NOTEBOOKS = Path(str(files("teachlib.notebooks")))
HEADING = re.compile(r"^#{2,6} +(.+?)(?: *[(（][^()]*\d[^()]*[)）])? *$", flags=re.MULTILINE)
PLACEHOLDER = "*Write your answer here.*"


@dataclass(frozen=True)
class Question:
    name: str  # its grade_id, which heads its column in grades.csv
    title: str  # as the student saw it
    points: float
    is_manual: bool
    place: int  # of its graded cell
    section: range  # the places of the cells that ask and answer it
    rubric: str


class Homework:
    def __init__(self, which: str) -> None:
        """`which` is the number of a shipped homework, or the path of an instructor's notebook."""
        ours = sorted((NOTEBOOKS / "instructor").glob("*.ipynb"))
        self.is_shipped = which.isdecimal()
        if self.is_shipped and not 1 <= int(which) <= len(ours):
            raise ValueError(f"There is no homework {which}. Give 1 to {len(ours)}, or a path.")
        self.path = ours[int(which) - 1] if self.is_shipped else Path(which)
        self.name = self.path.stem
        try:
            notebook = read_cells(self.path)
            vet(notebook)
        except ValueError as error:
            raise ValueError(f"Cannot use {self.path.name}. {error}") from None
        self.cells = notebook.cells
        titles = re.findall(r"^# (.+)", "\n".join(map(_visible_prose, self.cells)), re.MULTILINE)
        self.title = titles[0] if titles else self.name
        self.has_versions = notebook.student_id is not None
        self.questions = _questions(self.cells)
        # The code of each cell, as it runs. A mark scheme need not be Python.
        self.code = [
            regions.without(cell.source, MARK_SCHEME) if cell.kind == "code" else ""
            for cell in self.cells
        ]
        self.answers = self._answers()
        self.blank_sources = [self._blank(place) for place in range(len(self.cells))]

    def _answers(self) -> list[list[str]]:
        """For each cell, the names that the student sets in it and the teacher's cells use.

        A solution may borrow a given name in passing, such as `k`. So a given name is an answer
        only in a cell that has no other.
        """
        sets = [names.set_by(code) for code in self.code]
        uses = [names.used_by(code) for code in self.code]
        teachers = [i for i, cell in enumerate(self.cells) if cell.role in ("given", "check")]
        answers: list[list[str]] = []
        for place in range(len(self.cells)):
            given = {name for i in teachers if i < place for name in sets[i]}
            given -= {name for earlier in answers for name in earlier}
            used = {name for i in teachers for name in uses[i]}
            wanted = [name for name in sets[place] if name in used and place not in teachers]
            answers.append([name for name in wanted if name not in given] or wanted)
        return answers

    def _blank(self, place: int) -> str:
        cell = self.cells[place]
        source = regions.without(cell.source, HIDDEN_TESTS, MARK_SCHEME)
        if cell.flags.get("solution") and not regions.contents(source, SOLUTION):
            source = f"# BEGIN SOLUTION\n{source}\n# END SOLUTION"

        def stub(indent: str, solution: str) -> str:
            if cell.kind != "code":
                return PLACEHOLDER
            if indent:
                return f"{indent}# your code\n{indent}..."
            earlier = {name for code in self.code[:place] for name in names.set_by(code)}
            wanted = set(self.answers[place]) - (earlier & names.built_on_by(solution))
            asked = [name for name in names.set_by(solution) if name in wanted]
            return "\n".join(f"{name} = ...  # your answer" for name in asked) or "# your code"

        return regions.blanked(source, stub)

    def blank(self, student_id: str) -> list[Cell]:
        """The cells that a student gets."""
        return self._with(self.blank_sources, student_id)

    def key(self, student_id: str) -> list[Cell]:
        """The cells that a student would hand in, who had written the teacher's solutions."""
        sources = [regions.without(cell.source, HIDDEN_TESTS, MARK_SCHEME) for cell in self.cells]
        return self._with(sources, student_id)

    def _with(self, sources: list[str], student_id: str) -> list[Cell]:
        return [
            replace(cell, source=with_id(source, student_id) if cell.kind == "code" else source)
            for cell, source in zip(self.cells, sources, strict=True)
        ]

    def for_student(self, student_id: str = "") -> "NotebookNode":
        """The notebook to hand out. With no ID, the one to post for the whole class."""
        return self._notebook(self.blank(student_id))

    def solved(self, student_id: str, outputs: list[list[dict]] | None = None) -> "NotebookNode":
        """The instructor's notebook, whole, with this student's ID and each cell's outputs."""
        sources = [cell.source for cell in self.cells]
        return self._notebook(self._with(sources, student_id), outputs)

    def _notebook(
        self, cells: list[Cell], outputs: list[list[dict]] | None = None
    ) -> "NotebookNode":
        from nbformat import from_dict  # slow to import, and marking does not need it

        notebook = from_dict(json.loads(self.path.read_bytes()))
        notebook.metadata.pop("widgets", None)
        notebook.metadata["teachlib"] = {"homework": self.name, "format": FORMAT}
        counter = count(1)
        for place, (stored, cell) in enumerate(zip(notebook.cells, cells, strict=True)):
            stored.source = cell.source
            if cell.kind == "code":
                stored.outputs = from_dict(outputs[place]) if outputs else []
                stored.execution_count = next(counter) if outputs else None
            if stored.pop("attachments", None) and cell.pictures:
                stored.attachments = cell.pictures
        return notebook


def _questions(cells: list[Cell]) -> list[Question]:
    headings = [HEADING.findall(_visible_prose(cell)) for cell in cells]
    graded = [i for i, cell in enumerate(cells) if cell.role in ("check", "manual")]
    questions = []
    for number, place in enumerate(graded, 1):
        cell, previous = cells[place], graded[number - 2] if number > 1 else -1
        heading = max((i for i in range(place + 1) if headings[i]), default=-1)
        later = range(place + 1, len(cells))
        end = next((i for i in later if headings[i] or cells[i].role != "given"), len(cells))
        section = range(max(heading, previous + 1), end)
        question = Question(
            name=cell.name,
            title=headings[heading][-1] if heading >= 0 else f"Question {number}",
            points=float(cell.flags.get("points", 0)),
            is_manual=cell.role == "manual",
            place=place,
            section=section,
            rubric=_rubric(cell, [cells[i] for i in section]),
        )
        questions.append(question)
    return _told_apart(questions)


def _visible_prose(cell: Cell) -> str:
    if cell.kind != "markdown" or (cell.flags.get("solution") and SOLUTION not in cell.source):
        return ""
    prose = regions.without(cell.source, SOLUTION, MARK_SCHEME)
    return re.sub(r"```.*?```", "", prose, flags=re.DOTALL)


def _rubric(graded: Cell, section: list[Cell]) -> str:
    """The mark schemes near a question, and its model answer."""
    parts = [part for cell in section for part in regions.contents(cell.source, MARK_SCHEME)]
    if graded.flags.get("solution"):
        answer = regions.without(graded.source, MARK_SCHEME)
        parts += regions.contents(answer, SOLUTION) or [answer]
    return "\n\n".join(part.strip() for part in parts)


def _told_apart(questions: list[Question]) -> list[Question]:
    """Several graded cells may stand under one heading."""
    counts, seen = Counter(question.title for question in questions), Counter[str]()
    numbered = []
    for question in questions:
        seen[question.title] += 1
        if counts[question.title] > 1:
            question = replace(question, title=f"{question.title} ({seen[question.title]})")
        numbered.append(question)
    return numbered
