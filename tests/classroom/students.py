"""Generated rosters and submissions, for the tests and the benchmarks."""

import csv
import os
import sysconfig

import nbformat

from teachlib.classroom.homework.assignment import name_of

# nbgrader calls the program alembic by name, even if this environment was never activated.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]


def write_roster(path, students):
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "name"), *students])
    return path


def edited(notebook, **sources):
    """The notebook with some cells, picked by grade_id, rewritten; "{}" is the old source."""
    for cell in notebook.cells:
        if name_of(cell) in sources:
            cell.source = sources[name_of(cell)].replace("{}", cell.source)
    return notebook


def hand_in(folder, name, notebook):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / name)


def read_grades(out):
    with open(out / "grades.csv", encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}
