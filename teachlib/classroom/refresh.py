"""Run notebooks and store their outputs, so that they read well with no kernel."""

from pathlib import Path

from nbformat import NotebookNode

from .course import trust
from .execute import execute
from .homework.assignment import Homework
from .kernel import Died, Kernel
from .notebooks import read_notebook, write_notebook


def fill_outputs(notebook: NotebookNode, kernel: Kernel, name: str) -> None:
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for count, cell in enumerate(cells, 1):
        try:
            ran = kernel.run(cell.source, seconds=600)
        except Died as reason:
            raise ValueError(f"{name}, code cell {count}: {reason}.") from None
        if ran.problem:
            raise ValueError(f"{name}, code cell {count}: {ran.problem}")
        cell.outputs, cell.execution_count = ran.outputs, count
        for output in ran.outputs:
            if output.output_type == "execute_result":
                output.execution_count = count
    notebook.metadata.pop("widgets", None)  # GitHub's viewer cannot open a notebook that has it


def refresh(paths: list[Path]) -> None:
    """In the source tree, a notebook in instructor/ also renews its copy in homework/."""
    found = [
        p for path in paths for p in (sorted(path.rglob("*.ipynb")) if path.is_dir() else [path])
    ]
    for path in (path for path in found if ".ipynb_checkpoints" not in path.parts):
        _store(read_notebook(path), path)
        root = path.resolve().parent.parent
        # Only the package's own copies are generated: a course folder may hold students' work.
        if path.resolve().parent.name == "instructor" and (root / "__init__.py").exists():
            _store(Homework(str(path)).for_student(), root / "homework" / path.name)


def _store(notebook: NotebookNode, path: Path) -> None:
    execute(notebook, path)
    write_notebook(notebook, path)
    trust(path)  # every output is new, and was made on this machine
    print(f"Refreshed {path}")
