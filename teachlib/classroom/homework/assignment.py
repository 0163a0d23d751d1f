"""An instructor's notebook in nbgrader's format, and the student's copy that is made from it."""

import ast
import copy
import re
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from ..course import shipped
from ..notebooks import read_notebook
from .versions import FORMAT

ID_LINE = re.compile(r"""^STUDENT_ID\s*=\s*(["']?)([^"'\n#]*)\1""", re.MULTILINE)
REGION = r"^([ \t]*)[^\n]*BEGIN {0}[^\n]*\n.*?END {0}[^\n]*"
SOLUTION, HIDDEN = (re.compile(REGION.format(w), re.M | re.S) for w in ("SOLUTION", "HIDDEN TESTS"))


def role(cell: NotebookNode) -> str:
    """ "answer", "check", "manual" (marked by the teacher), or "given" for everything else."""
    flags = cell.metadata.get("nbgrader", {})
    if flags.get("task") or (flags.get("grade") and flags.get("solution")):
        return "manual"
    return "check" if flags.get("grade") else "answer" if flags.get("solution") else "given"


def name_of(cell: NotebookNode) -> str:
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def names_in(source: str, context: type = ast.Store) -> list[str]:
    """The top-level names that some code sets; with `ast.Load`, all those that it uses."""
    names, waiting = [], [ast.parse(TransformerManager().transform_cell(source))]
    while waiting:
        node: ast.AST = waiting.pop()
        if context is ast.Store and isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, context):
            names.append(node.id)
        elif context is not ast.Store or not isinstance(node, ast.comprehension):
            waiting += reversed(list(ast.iter_child_nodes(node)))  # type: ignore[arg-type]
    return list(dict.fromkeys(names))


class Homework:
    def __init__(self, which: str) -> None:
        """`which` is the number of a shipped homework, or the path of an instructor's notebook."""
        own = sorted(shipped().glob("instructor/*.ipynb"))
        if which.isdecimal() and not 1 <= int(which) <= len(own):
            raise ValueError(f"There is no homework {which}. Give 1 to {len(own)}, or a path.")
        self.path = own[int(which) - 1] if which.isdecimal() else Path(which)
        self.name, self.notebook = self.path.stem, read_notebook(self.path)
        cells = self.notebook.cells
        marked = [cell for cell in cells if role(cell) in ("check", "manual")]
        self.points = {
            name_of(cell): float(cell.metadata.nbgrader.get("points", 0)) for cell in marked
        }
        if (
            not marked
            or len(self.points) < len(marked)
            or {"", "id", "name", "total", "notes"} & set(self.points)
        ):
            raise ValueError(
                f"{self.path.name} needs graded cells, each with a grade_id of its own "
                "(not id, name, total or notes). See docs/teaching.md."
            )
        if not any(SOLUTION.search(cell.source) for cell in cells):
            raise ValueError(f"{self.path.name} has no solutions. Give the instructor's notebook.")
        try:
            sets, uses = self._names("answer", "manual"), self._names("check", context=ast.Load)
            given = self._names("given")
        except SyntaxError as error:
            raise ValueError(f"{self.path.name} has a syntax error: {error.text}") from None
        self.answers = [name for name in sets if name in uses and name not in given]

    def _names(self, *roles: str, context: type = ast.Store) -> list[str]:
        code = [c for c in self.notebook.cells if c.cell_type == "code" and role(c) in roles]
        return list(dict.fromkeys(name for cell in code for name in names_in(cell.source, context)))

    def solved(self, student_id: str | None = None) -> NotebookNode:
        """A copy with no outputs, for one student if an ID is given."""
        notebook = copy.deepcopy(self.notebook)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
                if student_id is not None:
                    cell.source = ID_LINE.sub(lambda _: f"STUDENT_ID = {student_id!r}", cell.source)
        notebook.metadata.pop("widgets", None)
        notebook.metadata["teachlib"] = {"homework": self.name, "format": FORMAT}
        return notebook

    def for_student(self, student_id: str | None = None) -> NotebookNode:
        """The same with solutions and hidden tests taken out. It runs even while blank."""
        notebook = self.solved(student_id)
        for cell in notebook.cells:
            if cell.metadata.get("nbgrader", {}).get("solution") and not SOLUTION.search(
                cell.source
            ):
                cell.source = f"# BEGIN SOLUTION\n{cell.source}\n# END SOLUTION"
            blank = (
                self._blank_code
                if cell.cell_type == "code"
                else lambda _: "*Write your answer here.*"
            )
            cell.source = HIDDEN.sub("", SOLUTION.sub(blank, cell.source)).rstrip()
            if cell.source != (
                tidy := re.sub("(BEGIN|END) (SOLUTION|HIDDEN TESTS)", "", cell.source)
            ):
                raise ValueError(
                    f"{self.path.name} has a BEGIN or END without its partner: {tidy[:40]!r}"
                )
            if role(cell) in ("answer", "manual"):
                cell.pop("attachments", None)
        return notebook

    def _blank_code(self, region: re.Match[str]) -> str:
        if indent := region[1]:
            return f"{indent}# your code\n{indent}..."
        names = [name for name in names_in(region[0]) if name in self.answers]
        return "\n".join(f"{name} = ...  # your answer" for name in names) or "# your code"
