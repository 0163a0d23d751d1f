"""Reading and writing notebook files."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..files import write_whole

MOST_BYTES = 50_000_000


def read_notebook(path: Path) -> NotebookNode:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path.name} is over 50 MB. Clear its outputs and save it again.")
    try:
        notebook = nbformat.reads(
            path.read_text(encoding="utf-8-sig"), 4, capture_validation_error={}
        )
        if all(
            isinstance(cell.source, str) and cell.cell_type and "metadata" in cell
            for cell in notebook.cells
        ):
            return notebook
    except Exception:  # nbformat raises many kinds, depending on what is broken
        pass
    raise ValueError(f"{path.name} is not a notebook, or it is damaged.")


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    write_whole(path, nbformat.writes(notebook) + "\n")
