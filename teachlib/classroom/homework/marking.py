"""Run one submission in a fresh kernel and a scratch folder, and apply the teacher's checks."""

import ast
import os
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from ..kernel import Died, Kernel, Ran
from .assignment import Homework, name_of, names_in, role
from .inside import RESULT

INSIDE = '__import__("teachlib.classroom.homework.inside").classroom.homework.inside'
MOST_CELLS, MOST_STOPS = 500, 8
# What Python and its libraries need. Nothing else of the teacher's, such as a token, goes in.
NEEDED = ("PATH", "PYTHONPATH", "SYSTEMROOT", "LANG", "LD_LIBRARY_PATH", "MPLCONFIGDIR")


@dataclass
class Mark:
    points: float | None  # None where the teacher has to judge
    comment: str = ""
    mistake: str = ""
    figures: list[str] = field(default_factory=list)  # as base64 PNG


def environment(scratch: str) -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if k in NEEDED or k.startswith("OPENBLAS_")}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR"), scratch)
    return {**kept, **homes, "PYTHONUTF8": "1", "OMP_NUM_THREADS": "1"}


def run_all(steps: list[str], seconds: list[float]) -> list[Ran]:
    """Run the steps in order. If one kills the kernel, start again without that one."""
    lost: dict[int, Ran] = {}
    while True:
        done: list[Ran] = []
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                with Kernel(Path(scratch), environment(scratch)) as kernel:
                    for i, step in enumerate(steps):
                        done.append(lost.get(i) or kernel.run(step, seconds[i]))
                        if done[-1].problem.startswith("stopped"):
                            lost[i] = done[-1]  # so that another start does not wait for it again
                        if len(lost) >= MOST_STOPS:
                            raise ValueError(
                                f"{len(lost)} cells had to be stopped, so it was given up."
                            )
                return done
            except Died as reason:
                lost[len(done)] = Ran(problem=str(reason))


def mark_submission(
    homework: Homework, notebook: NotebookNode, student_id: str, seconds: float
) -> tuple[dict[str, Mark], list[str]]:
    """The mark for each question, and what went wrong in the student's cells."""
    ours = homework.solved(student_id).cells
    checks = {cell.source for cell in homework.for_student().cells if role(cell) == "check"}
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if len(code) > MOST_CELLS:
        raise ValueError(f"It has over {MOST_CELLS} code cells.")
    asked = [c for c in ours if c.cell_type == "code" and role(c) in ("answer", "manual")]
    own = {name_of(cell): names_in(cell.source) for cell in asked}
    steps, limits = [f"{INSIDE}.prepare()"], [120.0]
    for cell in code:
        names = homework.answers, own.get(name_of(cell), homework.answers)
        steps += ["" if cell.source in checks else cell.source, f"{INSIDE}.note_answers{names!r}"]
        limits += [seconds, 30]
    steps.append(f"{INSIDE}.note_answers({homework.answers!r}, []); {INSIDE}.restore_library()")
    place = {}
    for cell in (cell for cell in ours if cell.cell_type == "code"):
        if role(cell) == "check":
            place[name_of(cell)] = len(steps)
            steps.append(f"{INSIDE}.mark({cell.source!r}, {homework.points[name_of(cell)]})")
        elif role(cell) == "given":
            steps.append(f"{INSIDE}.run({cell.source!r});")
    ran = run_all(steps, limits + [max(seconds, 30)] * len(steps))
    theirs = list(zip(code, ran[1::2], strict=False))
    marks = {}
    for cell in ours:
        if role(cell) == "check":
            marks[name_of(cell)] = _checked(cell, ran[place[name_of(cell)]], homework, theirs)
        elif role(cell) == "manual":
            marks[name_of(cell)] = _gathered(cell, notebook, theirs)
    return marks, [f"code cell {i}: {r.problem}" for i, (_, r) in enumerate(theirs, 1) if r.problem]


def _checked(
    check: NotebookNode, ran: Ran, homework: Homework, theirs: list[tuple[NotebookNode, Ran]]
) -> Mark:
    results = [o.data[RESULT]["mark"] for o in ran.outputs if RESULT in o.get("data", {})]
    mark = (
        Mark(*results[-1]) if results and not ran.problem else Mark(0, ran.problem, "check failed")
    )
    names = set(names_in(check.source, ast.Load)) & set(homework.answers)
    problems = [
        r.problem for c, r in theirs if r.problem and any(name in c.source for name in names)
    ]
    if problems and mark.mistake:
        mark.comment += f"\nThe cell with this answer failed: {problems[0]}"
        mark.mistake = "cell failed" if mark.mistake == "not tried" else mark.mistake
    return mark


def _gathered(
    question: NotebookNode, notebook: NotebookNode, theirs: list[tuple[NotebookNode, Ran]]
) -> Mark:
    def answers(cell: NotebookNode) -> bool:
        return name_of(cell) == name_of(question) or cell.get("id", 0) == question.get("id")

    words = "\n\n".join(cell.source for cell in notebook.cells if answers(cell))
    drawn = [ran for cell, ran in theirs if answers(cell)]
    figures = [
        o.data["image/png"] for r in drawn for o in r.outputs if "image/png" in o.get("data", {})
    ]
    return Mark(
        None, words[:20_000] or "The answer cell is missing: look in the notebook.", "", figures[:5]
    )
