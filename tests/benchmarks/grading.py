"""`teachlib grade` beside `nbgrader autograde`, on the same submissions."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from benchmarks.timing import heading, line, ratio, shown
from classroom.students import edited, hand_in, read_grades, write_roster

from teachlib.classroom.homework.assignment import Homework, name_of, role

GRADE = """
import sys
from teachlib.cli import main
main(sys.argv[1:])
if sys.platform == "linux":
    print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) // 1000, "MB")
"""


def timed(folder, *arguments):
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=True
    )
    return time.perf_counter() - start, done.stdout.splitlines()[-1:]


def make_class(folder, size):
    """A third are right, a third partly right and a third blank."""
    homework, ids = Homework("1"), [f"s{number:03d}" for number in range(size)]
    hand_in(folder, "source/one/hw.ipynb", homework.notebook)
    (folder / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'c'", "utf-8")
    timed(folder, "-m", "nbgrader", "generate_assignment", "one")
    right = {name_of(c): c.source for c in homework.notebook.cells if role(c) == "answer"}
    for number, code in enumerate(ids):
        answers = [right, {**right, "groups_answer": "groups = [0] * 6"}, {}][number % 3]
        notebook = edited(nbformat.read(folder / "release/one/hw.ipynb", 4), **answers)
        notebook.cells[2].source = f"STUDENT_ID = {code!r}"
        hand_in(folder, f"submitted/{code}/one/hw.ipynb", notebook)
    write_roster(folder / "roster.csv", [(code, f"Student {code}") for code in ids])


def main():
    heading("Submissions", "`teachlib grade`", "Its peak memory", "`nbgrader autograde`", "Ratio")
    for size in (30, 300):
        with tempfile.TemporaryDirectory() as name:
            make_class(folder := Path(name), size)
            ours, memory = timed(
                folder, "-c", GRADE, "grade", "1", "submitted", "--roster=roster.csv", "--out=out"
            )
            totals = [row["total"] for row in read_grades(folder / "out").values()]
            assert totals == ["18", "16", "0"] * (size // 3)
            peer = ["", ""]
            if size == 30:
                theirs, _ = timed(folder, "-m", "nbgrader", "autograde", "one")
                peer = [shown(theirs), ratio(ours, theirs)]
            line(size, shown(ours), *memory, *peer)
