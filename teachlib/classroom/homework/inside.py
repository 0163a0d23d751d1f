"""The part of grading that runs inside a submission's kernel."""

import ast
import io
import sys
from contextlib import redirect_stdout, suppress
from numbers import Real
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from ... import practice
from ...practice.feedback import is_blank

MOST_PRINTED = 1_000_000  # characters from one cell
MOST_MEMORY = 4 * 2**30
RESULT = "application/vnd.teachlib.mark+json"
teacher: dict[str, Any] = {}  # the teacher's cells run here, apart from the student's variables
seen: dict[str, Any] = {}
untouched: dict[Any, dict[str, Any]] = {}


class FloodOfOutput(BaseException):
    pass


class Printed(io.TextIOBase):
    """Throws away what is printed, and stops a cell that prints without end."""

    size = 0

    def write(self, text: str) -> int:
        self.size += len(text)
        if self.size > MOST_PRINTED:
            self.size = 0
            raise FloodOfOutput("the cell printed over a million characters")
        return len(text)


def prepare() -> None:
    """Before the student's cells: set limits, and note how the library looks."""
    sys.stdout = sys.stderr = printed = Printed()
    InteractiveShell.instance().events.register("pre_execute", lambda: setattr(printed, "size", 0))
    with suppress(ImportError, ValueError):  # not every system can limit memory
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    modules = [module for name, module in sys.modules.items() if name.startswith("teachlib")]
    classes = [practice.Feedback, practice.feedback.Marks]
    untouched.update({owner: dict(vars(owner)) for owner in [*modules, *classes]})


def note_answers(names: list[str], own: list[str]) -> None:
    """Copy the answers that have been set since last time.

    Code for one question may reuse the name of another's answer, such as `labels`. So a name
    that is not among its `own` does not replace an answer that was given already.
    """
    for name in names:
        value = InteractiveShell.instance().user_ns.get(name)
        if value is not seen.get(name) and (name in own or is_blank(teacher.get(name))):
            teacher[name] = value
        teacher.setdefault(name, None)
        seen[name] = value


def restore_library() -> None:
    """After the student's cells: undo any changes that they made to teachlib."""
    for owner, contents in untouched.items():
        for name, value in contents.items():
            if vars(owner).get(name) is not value:
                setattr(owner, name, value)


def run(source: str) -> Any:
    """Run one of the teacher's cells. Returns the value of its last line, as a notebook would."""
    cell = ast.parse(InteractiveShell.instance().transform_cell(source))
    last = cell.body.pop() if cell.body and isinstance(cell.body[-1], ast.Expr) else None
    with redirect_stdout(Printed()):  # type: ignore[type-var]
        exec(compile(cell, "<teacher>", "exec"), teacher)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), "<teacher>", "eval"), teacher)


def mark(source: str, points: float) -> None:
    """As in nbgrader, a number is the mark, and a cell that only asserts earns full marks."""
    value = run(source)
    feedback = getattr(value, "feedback", value)
    if not isinstance(feedback, practice.Feedback):
        share = float(value) / points if isinstance(value, Real) and points else 1.0
        feedback = practice.Feedback(min(max(share, 0), 1), "")
    result = [float(feedback.marks(points)), repr(feedback)[:2000], feedback.mistake]
    display({RESULT: {"mark": result}}, raw=True)
