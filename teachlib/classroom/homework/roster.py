"""The class list, and which student a submitted file belongs to."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...tables.cells import tidy
from ...tables.grid import naming, read_grid

ID_TITLES = {"id", "student id", "student_id", "学号"}
NAME_TITLES = {"name", "student name", "姓名"}


@dataclass(frozen=True)
class Student:
    id: str
    name: str

    @property
    def stem(self) -> str:
        """ID and name, made safe to be part of a file's name on any system."""
        return re.sub(r"[^\w-]+", "_", f"{self.id}_{self.name[:30]}").strip("_-") or "student"

    @cached_property
    def clues(self) -> list[tuple[bool, re.Pattern[str]]]:
        """The ways in which a path may name the student, and whether each is a weak one.

        A very short ID, or one that lost its zeros, could be any number in the path.
        """
        code, words = _folded(self.id), re.findall(r"[^\W_]+", _folded(self.name))
        edge = "0-9" if len(code) > 3 and code.isdigit() else "0-9a-z"
        clues = [(len(code) < 3, rf"(?<![{edge}]){re.escape(code)}(?![{edge}])")]
        if words:
            orders = map("[\\W_]*".join, (words, words[::-1], words[-1:] + words[:-1]))
            clues.append((False, rf"(?<![a-z])({'|'.join(orders)})(?![a-z])"))
        if len(bare := code.lstrip("0")) > 2:
            clues.append((True, rf"(?<![0-9a-z]){re.escape(bare)}(?![0-9a-z])"))
        return [(weak, re.compile(clue)) for weak, clue in clues]


def read_roster(path: Path) -> list[Student]:
    """Every cell stays text, so IDs keep their leading zeros."""
    with naming(path):
        rows = [[tidy(cell) for cell in row] for row in read_grid(path).cells]
        for top, row in enumerate(rows):  # noqa: B007
            ids, names = (
                [j for j, c in enumerate(row) if c.lower() in t] for t in (ID_TITLES, NAME_TITLES)
            )
            if ids and names:
                break
        else:
            raise ValueError('A roster needs a header with the columns "id" and "name".')
        students: dict[str, Student] = {}
        stems = set()
        for number, row in enumerate(rows[top + 1 :], top + 2):
            student = Student(row[ids[0]], row[names[0]])
            if not student.id and not student.name:
                continue
            if not student.id or not student.name:
                raise ValueError(f"Row {number} needs both an id and a name. Mend or delete it.")
            if re.fullmatch(r"\d(\.\d+)?e\+\d+", student.id, re.IGNORECASE):
                raise ValueError(f"Row {number}: a spreadsheet has rounded the id to {student.id}.")
            if student.id in students or student.stem.lower() in stems:
                raise ValueError(f'Row {number} repeats the id "{student.id}".')
            students[student.id] = student
            stems.add(student.stem.lower())
        if not students:
            raise ValueError("It lists no students.")
    return list(students.values())


def mentioned(path: str, students: list[Student]) -> list[Student]:
    """The students that a file's path names, likeliest first.

    Platforms put the sender first and the file's own name last, so the earliest mention wins.
    """
    text, found = _folded(path), []
    for student in students:
        matches = ((weak, clue.search(text)) for weak, clue in student.clues)
        hits = [(weak, match.start(), -match.end()) for weak, match in matches if match]
        if hits:
            found.append((min(hits), -len(hits), student))
    found.sort(key=lambda entry: entry[:2])
    return [student for _, _, student in found]


def _folded(words: str) -> str:
    return "".join(
        c for c in unicodedata.normalize("NFKD", words.casefold()) if not unicodedata.combining(c)
    )
