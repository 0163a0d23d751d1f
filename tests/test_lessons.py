"""What nbval cannot see: the worked solutions, and the shape that every lesson keeps."""

import ast
import json
import re
from pathlib import Path

import nbformat
import pytest

FOLDER = Path(__file__).parents[1] / "notebooks"
LESSONS = sorted(FOLDER.glob("*.ipynb"))
RELEASED = json.loads((FOLDER.parent / "tests/reference/notebooks_0.1.0.json").read_bytes())


def run(source, names):
    """Run a cell, and return the value of its last line."""
    cell = ast.parse(source)
    last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
    exec(compile(cell, "<cell>", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def printed(path):
    cells = nbformat.read(path, 4).cells
    return "".join(o.get("text", "") for cell in cells for o in cell.get("outputs", []))


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_exercise_fails_as_shipped_and_passes_with_its_solution(path):
    names, solved = {}, 0
    for cell in nbformat.read(path, 4).cells:
        tags = cell.metadata.get("tags", [])
        if "check" in tags:
            assert not run(check := cell.source, names).passed
        elif "solution" in tags:
            run(re.search(r"```python\n(.*?)```", cell.source, re.DOTALL)[1], names)
            assert (feedback := run(check, names)).passed, feedback
            solved += 1
        elif cell.cell_type == "code":
            run(cell.source, names)
    assert solved >= 4


@pytest.mark.parametrize("path", sorted(FOLDER.rglob("[0-9h]*.ipynb")), ids=lambda path: path.name)
def test_a_notebook_reads_well_with_no_kernel(path):
    text, notebook = path.read_text(encoding="utf-8"), nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert path.stat().st_size < 1_000_000
    assert "widget-view" not in text and "widgets" not in notebook.metadata
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert all((FOLDER / link).exists() for link in re.findall(r"\]\((\w+\.ipynb)\)", text))
    assert path not in LESSONS or all("slideshow" in cell.metadata for cell in notebook.cells)


def test_the_two_exercises_print_their_reference_results(province_merges):
    assert "{1: 62, 0: 50, 2: 38}" in printed(LESSONS[4]) and "78.8514" in printed(LESSONS[4])
    assert all(f"{h:.6f} {words}\n" in printed(LESSONS[5]) for h, words in province_merges)


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
@pytest.mark.parametrize(
    "table", ["名,产值\n甲,1\n乙,2\n丙,\n丁,9\n戊,11\n", "1 2\n2 1\n8 9\n9 7\n5 5\n"]
)
def test_lesson_9_takes_an_upload_and_saves(table, tmp_path):
    names = {}
    for cell in nbformat.read(LESSONS[9], 4).cells:
        if cell.cell_type == "code":
            run(
                cell.source.replace('save_as = ""', f"save_as = {str(tmp_path / 'out.csv')!r}"),
                names,
            )
            if "FileUpload" in cell.source:
                file = {"name": "t.csv", "type": "", "size": 1, "last_modified": 0}
                names["upload"].set_state(
                    {"value": [{**file, "content": memoryview(table.encode())}]}
                )
    saved = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert saved[0].endswith(",group") and len(saved) == len(names["data"]) + 1 < 7


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg")
@pytest.mark.parametrize("name", RELEASED)
def test_a_users_copy_of_a_released_notebook_still_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    results = [run(cell, names) for cell in RELEASED[name] if ast.parse(cell).body]
    for result in results:
        assert repr(result) and getattr(result, "_repr_html_", lambda: "none")()
