"""A submission cannot harm the teacher's machine. Every target here is the test's own."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest
from classroom.students import edited, read_grades, with_cell

import teachlib
from teachlib.classroom.homework.sandbox import landlocked

needs_landlock = pytest.mark.skipif(not landlocked.is_available(), reason="needs Landlock")


def row_with(course, code):
    """The row of a right homework that has this code in one more cell."""
    return course.marks_for(with_cell(course.homework.solved("007"), "merges", code))


@pytest.fixture(params=["with Landlock", "without"])
def anywhere(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setattr(landlocked, "is_available", lambda: False)


@pytest.mark.parametrize(
    "code",
    [
        "open(PATH, 'w').write('x')",
        "points.to_csv(PATH)",
        "try: open(PATH, 'a')\nexcept OSError: pass",
        "os.remove(PATH)",
        "os.chmod(PATH, 0)",
        "shutil.rmtree(os.path.dirname(PATH))",
        "os.rename(PATH, 'mine')",
        "os.chdir(os.path.dirname(PATH)); open('mine.txt', 'w')",
    ],
)
def test_a_write_elsewhere_costs_only_its_cell_and_is_flagged(course, anywhere, code):
    (course.folder / "private").mkdir()
    (path := course.folder / "private/mine.txt").write_text("the teacher's", "utf-8")
    row = row_with(course, f"import os, shutil\nPATH = {str(path)!r}\n{code}")
    assert path.read_text("utf-8") == "the teacher's"
    assert row["total"] == "18" and "not allowed to change" in row["notes"]


def test_a_notebook_may_use_its_own_folder(course, anywhere):
    code = """
import os, shutil, sqlite3, tempfile
os.makedirs("a/b"); points.to_csv("a/b/p.csv"); os.rename("a/b/p.csv", "p.csv"); shutil.rmtree("a")
tempfile.NamedTemporaryFile().close(); open(os.devnull, "w").close(); sqlite3.connect(":memory:")
tl.plot_tree(tree).figure.savefig(os.path.expanduser("~/tree.png"))
tl.play(tl.linkage_steps(tl.load("provinces", language="zh")[:4]), language="zh").save("x.html")
tl.Stepper(tl.linkage_steps(points));
import matplotlib.pyplot as plt; plt.close("all")
"""
    row = row_with(course, code)
    assert (row["total"], row["notes"]) == ("18", "")


@pytest.mark.parametrize(
    "code",
    [
        "socket.create_connection(('127.0.0.1', PORT))",
        "try: urllib.request.urlopen(f'http://127.0.0.1:{PORT}')\nexcept OSError: pass",
    ],
)
def test_the_network_is_refused(course, anywhere, code):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        row = row_with(course, f"import socket, urllib.request\nPORT = {port}\n{code}")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert row["total"] == "18" and "not allowed to use the network" in row["notes"]


@pytest.mark.parametrize(
    "code",
    ["!touch {PATH}", "out = !touch {PATH}", "os.system(f'touch {PATH}')", "run(['touch', PATH])"],
)
def test_no_program_is_started(course, anywhere, code):
    path = course.folder / "touched"
    row = row_with(course, f"import os\nfrom subprocess import run\nPATH = {str(path)!r}\n{code}")
    assert not path.exists() and row["total"] == "18" and "not allowed" in row["notes"]


def test_pip_install_does_not_stop_the_answer_below_it(course):
    changes = {"groups_answer": "!pip --version\n%pip --version\n{}"}
    row = course.marks_for(edited(course.homework.solved("007"), **changes))
    assert row["groups"] == "2" and "not allowed to run !pip --version" in row["notes"]


def test_a_librarys_own_probe_is_not_flagged(course, anywhere):
    code = """
import joblib, platform
from sklearn.cluster import KMeans
joblib.cpu_count(only_physical_cores=True), platform.processor(), KMeans(2).fit(points)
joblib.Parallel(n_jobs=2)(joblib.delayed(abs)(i) for i in range(3))
"""
    row = row_with(course, code)
    assert (row["total"], row["notes"]) == ("18", "")


@needs_landlock
def test_nothing_private_can_be_read(course):
    assert course.assign() == 0
    course.hand_in("008.ipynb", course.homework.solved("008"))
    course.graded()
    private = [course.roster, course.inbox / "008.ipynb", course.marks / "grades.csv"]
    private += [next(course.handouts.glob("keys/008*")), course.homework.path, Path(__file__)]
    private.append(Path(teachlib.__file__).parents[1] / "pyproject.toml")
    code = f"""
from contextlib import suppress
for path in {list(map(str, private))}:
    with suppress(PermissionError):
        open(path).close()
        raise AssertionError(path)
tl.load("penguins"), tl.show_source(tl.linkage_steps)
"""
    assert row_with(course, code)["notes"] == ""


@needs_landlock
def test_landlock_stops_a_write_that_python_does_not_see(course):
    path = course.folder / "from C"
    code = f"import ctypes\nassert ctypes.CDLL(None).creat({bytes(path)!r}, 0o600) == -1"
    assert row_with(course, code)["notes"] == "" and not path.exists()


def test_a_folder_that_holds_a_secret_is_readable_only_around_it(tmp_path):
    """So it is in an installed wheel, where the solutions lie inside the package."""
    for name in ("package/code.py", "package/notebooks/key.ipynb", "other/data.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "link").symlink_to(tmp_path / "package/notebooks")
    readable = landlocked.readable_paths([tmp_path], [tmp_path / "package/notebooks"])
    ours = [path for path in readable if path.is_relative_to(tmp_path)]
    assert ours == [tmp_path / "other", tmp_path / "package/code.py"]


def test_without_landlock_it_says_so_and_goes_on(course, monkeypatch, capsys):
    monkeypatch.setattr(landlocked, "is_available", lambda: False)
    assert row_with(course, "pass")["total"] == "18" and "no Landlock" in capsys.readouterr().err


@needs_landlock
def test_the_preloaded_process_holds_no_roster_and_no_token(course, monkeypatch):
    code = """
import gc, os
assert b"A_" + b"TOKEN" not in open("/proc/self/environ", "rb").read()
assert not [found for found in gc.get_objects() if type(found).__name__ == "Student"]
"""
    course.hand_in("007.ipynb", with_cell(course.homework.solved("007"), "merges", code))
    monkeypatch.setenv("A_TOKEN", "secret")
    command = ["-m", "teachlib", "grade", "1", "in", "--roster=roster.csv", "--out=marks"]
    subprocess.run([sys.executable, *command], cwd=course.folder, check=True)
    assert read_grades(course.marks)["007"]["notes"] == ""
