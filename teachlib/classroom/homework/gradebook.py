"""grades.csv, in which whatever the teacher has typed survives every later run.

A hidden file beside it records what teachlib last wrote. Any cell that differs was typed.
"""

import json
import math
from pathlib import Path

from ...tables.cells import parse
from ...tables.grid import naming, read_grid
from ...tables.writing import as_text, write_csv
from .assignment import Homework
from .roster import Student

RECORD = ".written.json"


class Gradebook:
    def __init__(self, out: Path, homework: Homework, students: list[Student]) -> None:
        self.path, self.record, self.homework = out / "grades.csv", out / RECORD, homework
        self.columns = ["id", "name", *homework.points, "total", "notes"]
        self.students, self.marks = students, dict[str, dict[str, str]]()
        self.read_typed()

    def read_typed(self) -> None:
        self.typed: dict[str, dict[str, str]] = {student.id: {} for student in self.students}
        self.strangers: list[dict[str, str]] = []  # rows that are not on the roster are kept
        if not self.path.exists():
            return
        last = json.loads(self.record.read_text(encoding="utf-8")) if self.record.exists() else {}
        with naming(self.path):
            header, *rows = (list(row) for row in read_grid(self.path).cells)
            if last.get("homework", self.homework.name) != self.homework.name or "id" not in header:
                raise ValueError("It holds other marks than this homework's. Choose another --out.")
        header = [title or f"column {j}" for j, title in enumerate(header, 1)]
        self.columns += [title for title in header if title not in self.columns]
        unclaimed = list(self.students)
        for row in (dict(zip(header, row, strict=True)) for row in rows if any(row)):
            if not (student := _whose(row, unclaimed)):
                self.strangers.append(row)
                continue
            unclaimed.remove(student)
            written = last.get("cells", {}).get(student.id, {})
            for title, cell in row.items():
                ours = title in ("id", "name") or _same(cell, written.get(title, ""))
                if cell and not ours and not (title == "total" and _same(cell, self._total(row))):
                    self.typed[student.id][title] = cell

    def row(self, student: Student) -> dict[str, str]:
        """The student's line: computed marks, and over them whatever was typed."""
        row = {
            "id": student.id,
            "name": student.name,
            **self.marks[student.id],
            **self.typed[student.id],
        }
        return {"total": self._total(row), **row}

    def _total(self, row: dict[str, str]) -> str:
        marks = (_number(row.get(question, "")) for question in self.homework.points)
        return f"{sum(mark for mark in marks if math.isfinite(mark)):g}"

    def save(self) -> None:
        self.read_typed()  # the teacher may have typed more while the batch ran
        rows = [self.row(student) for student in self.students]
        cells = [[row.get(title, "") for title in self.columns] for row in rows + self.strangers]
        draft = self.path.with_name(".grades.part")
        write_csv(
            draft, [self.columns, *([_number_or_text(cell) for cell in row] for row in cells)]
        )
        draft.replace(self.path)
        ours = {r["id"]: {t: c for t, c in r.items() if t not in self.typed[r["id"]]} for r in rows}
        self.record.write_text(
            json.dumps({"homework": self.homework.name, "cells": ours}), encoding="utf-8"
        )


def _number(cell: str) -> float:
    return parse(cell.replace(",", "."), ".")


def _number_or_text(cell: str) -> float | str:
    """A penalty such as -2 is a number, which needs no guard against being read as a formula."""
    return _number(cell) if cell.startswith("-") and math.isfinite(_number(cell)) else cell


def _same(cell: str, written: str) -> bool:
    return cell == as_text(written) or _number(cell) == _number(written)


def _whose(row: dict[str, str], students: list[Student]) -> Student | None:
    """A spreadsheet drops an ID's leading zeros and rounds long ones, so the name helps too."""
    named = [s for s in students if as_text(s.name) == row.get("name")]
    for pool in (named, students):
        for fits in (
            lambda s: as_text(s.id) == row["id"],
            lambda s: _number(s.id) == _number(row["id"]),
        ):
            if len(found := list(filter(fits, pool))) == 1:
                return found[0]
    return named[0] if len(named) == 1 and "e+" in row["id"].lower() else None
