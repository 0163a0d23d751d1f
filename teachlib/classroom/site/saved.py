"""A saved notebook as plain dicts. Importing nbformat would take as long as the whole export."""

import json
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]
Cell = dict[str, Any]


def read_saved(path: Path) -> Notebook:
    try:
        notebook = json.loads(path.read_bytes(), object_hook=_with_lines_joined)
        if notebook["nbformat"] < 4:
            from ..notebooks import read_notebook

            return read_notebook(path)
        if "metadata" in notebook and all(_is_whole(cell) for cell in notebook["cells"]):
            return notebook
    except (ValueError, KeyError, TypeError):
        pass
    raise ValueError(f"{path.name} is not a notebook, or it is damaged.")


def _with_lines_joined(fields: dict[str, Any]) -> dict[str, Any]:
    """The format lets a source, printed text or an output's data be stored as a list of lines."""
    for name, value in fields.items():
        is_text = name in ("source", "text") or ("/" in name and not name.endswith("json"))
        if is_text and isinstance(value, list) and all(isinstance(line, str) for line in value):
            fields[name] = "".join(value)
    return fields


def _is_whole(cell: Cell) -> bool:
    return "cell_type" in cell and isinstance(cell["source"], str) and "metadata" in cell
