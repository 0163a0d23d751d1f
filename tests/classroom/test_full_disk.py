"""Every file appears whole or not at all, even when the disk fills up while it is written."""

import json
import subprocess
import sys

import nbformat
import pytest
from classroom.students import read_rows, type_in, write_roster

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits the size of a file")


def on_a_full_disk(folder, most, *arguments):
    """As under `ulimit -f`: no file may grow beyond `most` bytes."""
    limit = f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({most}, r.RLIM_INFINITY))"
    code = f"{limit}; import sys, teachlib.cli; sys.exit(teachlib.cli.main())"
    command = [sys.executable, "-B", "-c", code, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and "File too large" in done.stderr, done.stderr
    assert not list(folder.rglob("*.part"))


def test_refresh_leaves_the_users_notebook_whole(tmp_path):
    cell = nbformat.v4.new_code_cell("print('x' * 9000)")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path := tmp_path / "n.ipynb")
    before = path.read_bytes()
    on_a_full_disk(tmp_path, 4000, "refresh", "n.ipynb")
    assert path.read_bytes() == before


@pytest.mark.parametrize("command", ["lab hw", "assign 1 --roster=roster.csv --out=hw"])
def test_no_half_notebook_is_left(course, command, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(course.folder / "jupyter"))
    on_a_full_disk(course.folder, 9000, *command.split())
    assert all(json.loads(path.read_bytes()) for path in course.handouts.rglob("*.ipynb"))


def test_grade_leaves_the_sheet_whole(course):
    write_roster(course.roster, [(f"s{number}", "A student") for number in range(50)])
    course.graded()
    type_in(course.marks, "s1", reason="2")
    before = read_rows(course.marks)
    on_a_full_disk(course.folder, 5000, "grade", "1", "in", "--roster=roster.csv", "--out=marks")
    assert read_rows(course.marks) == before and course.graded()["s1"]["total"] == "2"
