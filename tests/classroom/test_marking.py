"""The mark is what the student saw, and the grader's own failure is never a student's 0."""

import os
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from classroom.students import (
    Course,
    answer,
    check,
    edited,
    given,
    place_of,
    read_grades,
    with_cell,
    without,
)
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from teachlib.classroom.homework.sandbox import runner


def solved(course, number, **changes):
    course.which = number
    return edited(course.homework.solved("007"), **changes)


def test_a_later_cell_cannot_change_an_answer_in_place(course):
    later = "D = distances\nnp.fill_diagonal(D, np.inf)\n{}"
    row = course.marks_for(solved(course, "4", merges_answer=later))
    assert (row["distances"], row["total"], row["notes"]) == ("3", "11", "")


def test_a_scratch_cell_may_reuse_an_answers_name(course):
    row = course.marks_for(with_cell(solved(course, "2"), None, "inertia = passes = assign = 0"))
    assert (row["total"], row["notes"]) == ("18", "")


def test_with_the_check_deleted_the_answer_is_taken_after_its_cell(course):
    notebook = with_cell(without(solved(course, "2"), "inertia"), "inertia_answer", "inertia = 0")
    assert course.marks_for(notebook)["inertia"] == "2"


def test_a_notebook_made_from_nothing_is_checked_at_its_end(course):
    code = [cell.source for cell in solved(course, "1").cells if cell.cell_type == "code"]
    cells = [new_code_cell(source) for source in code if "practice.check" not in source]
    row = course.marks_for(new_notebook(cells=cells))
    assert row["total"] == "18" and "few or none of this homework's cells" in row["notes"]


def test_an_answer_mended_below_its_check_is_flagged(course):
    notebook = solved(course, "2", inertia_answer="inertia = -1")
    row = course.marks_for(with_cell(notebook, None, "inertia = steps[-1].inertia"))
    assert row["inertia"] == "0"
    assert "Question 2 earns 0 where its check stands, but would earn 2" in row["notes"]
    assert "would earn 2" in course.feedback("007")


def test_a_pasted_copy_of_a_check_is_an_added_cell(course):
    notebook = with_cell(solved(course, "4", dendrogram=""), None, "scaled = 0")
    check_cell = notebook.cells[place_of(notebook, "scaling")]
    notebook.cells.append(new_code_cell(check_cell.source, metadata=check_cell.metadata))
    drawing = new_code_cell("tl.plot_tree(tree);", metadata=check_cell.metadata)
    notebook.cells.insert(place_of(notebook, "dendrogram"), drawing)
    assert course.marks_for(notebook)["scaling"] == "2" and list(course.marks.glob("figures/*"))


def test_a_stopped_check_is_flagged_and_a_talkative_one_passes(course):
    course.set_quiz(answer("def f(): return 3"), check("assert f() == 3"))
    for body, mark in ("while True: pass", "0"), ("return print('x' * 2_000_000) or 3", "4"):
        notebook = edited(course.homework.solved("007"), answer=f"def f():\n    {body}")
        row = course.marks_for(notebook, "--timeout=0.5")
        assert row["q1"] == mark and ("check was stopped" in row["notes"]) == (mark == "0")


def test_an_answer_typed_into_the_checks_cell_counts(course):
    changes = {"inertia_answer": "inertia = ...", "inertia": "inertia = steps[-1].inertia\n{}"}
    assert course.marks_for(solved(course, "2", **changes))["inertia"] == "2"


def test_later_cells_may_use_what_a_checks_cell_set(course):
    row = course.marks_for(solved(course, "3", own_start_answer="assert start.shape == (3, 4)\n{}"))
    assert (row["total"], row["notes"]) == ("17", "")


@pytest.mark.parametrize("call", ["exit()", "quit", "import os; os._exit(0)"])
def test_leaving_python_costs_only_its_cell(course, call):
    notebook = with_cell(solved(course, "2"), "passes", call)
    assert [course.marks_for(notebook)["total"] for _ in range(3)] == ["18"] * 3


def test_ipythons_syntax_works(course):
    magic = "%matplotlib inline\n%time x = 1\nlen?\nimport asyncio\nawait asyncio.sleep(0)\n{}"
    row = course.marks_for(solved(course, "1", groups_answer=magic, merges_answer="%%time\n{}"))
    assert (row["total"], row["notes"]) == ("18", "")


def test_an_endless_function_costs_only_its_question(course):
    stuck = "def my_kmeans(p, c):\n    while True: pass"
    assert course.marks_for(solved(course, "2", generator_answer=stuck))["total"] == "12"


def test_what_a_stopped_cell_had_set_still_counts(course):
    notebook = solved(course, "1", groups_answer="{}\nimport time\ntime.sleep(999)")
    row = course.marks_for(notebook, "--timeout=0.5")
    assert row["total"] == "18" and "running over 0.5 s" in row["notes"]


def test_after_many_stopped_cells_the_rest_is_left_to_the_teacher(course):
    notebook = solved(course, "1")
    for _ in range(runner.MOST_STOPS):
        with_cell(notebook, "merges", "import os; os._exit(1)")
    row = course.marks_for(notebook)
    assert [row[q] for q in ("distances", "merges", "matrices", "groups")] == ["5", "5", "", ""]
    assert "Question 3 could not be checked" in row["notes"]


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_a_busy_machine_gives_the_same_mark(course):
    """A cell needs 0.4 s of a core that it shares five ways, and is allowed 1 s."""
    core = min(os.sched_getaffinity(0))
    pin = f"import os, time\nos.sched_setaffinity(0, [{core}])\n"
    work = "end = time.process_time() + 0.4\nwhile time.process_time() < end: pass\n{}"
    hog = [sys.executable, "-c", pin + "while time.process_time() < 30: pass"]
    hogs = [subprocess.Popen(hog) for _ in range(4)]
    try:
        row = course.marks_for(solved(course, "1", groups_answer=pin + work), "--timeout=1")
    finally:
        for process in hogs:
            process.kill()
            process.wait()
    assert (row["total"], row["notes"]) == ("18", "")


def test_a_function_may_import_scikit_learn_inside_itself(course):
    function = """
def assign(points, centres):
    from sklearn.cluster import KMeans
    from sklearn.metrics import pairwise_distances_argmin
    KMeans(1).fit(points)
    return pairwise_distances_argmin(points, centres)
"""
    row = course.marks_for(solved(course, "2", assign_answer=function))
    assert (row["assign"], row["notes"]) == ("3", "")


def test_a_regrade_lists_each_changed_mark(course, capsys):
    course.marks_for(solved(course, "1", groups_answer="groups = [0] * 6"))
    assert "Changed" not in capsys.readouterr().out
    course.marks_for(solved(course, "1", merges_answer="{}\nmerges = merges[:3]"))
    printed = capsys.readouterr().out
    for change in ("007 张三, merges: 5 → 3", "007 张三, groups: 0 → 2"):
        assert change in printed and change in course.summary
    assert printed.count("Changed") == 2


def test_an_answer_that_is_no_longer_code_is_flagged(course):
    notebook = solved(course, "1")
    old = notebook.cells[place := place_of(notebook, "groups_answer")]
    notebook.cells[place] = new_markdown_cell(old.source, metadata=old.metadata)
    row = course.marks_for(notebook)
    assert row["groups"] == "0" and f"cell {place + 1} is no longer a code cell" in row["notes"]


def test_an_added_cell_of_words_is_flagged(course):
    notebook = with_cell(solved(course, "1"), "merges", "My working: ...", new_markdown_cell)
    assert "may hold work that was not marked" in course.marks_for(notebook)["notes"]


def test_a_check_that_crashes_gives_no_zero(course):
    awkward = (
        "class Odd(list):\n    def __iter__(self): return map(divmod, [1], [0])\ngroups = Odd()"
    )
    row = course.marks_for(solved(course, "1", groups_answer=awkward))
    assert row["groups"] == "" and "Question 4 could not be checked" in row["notes"]
    assert "To mark: Question 4" in course.summary


@pytest.mark.parametrize(
    "cell", ["assert STUDENT_ID != '008'\nright = 1", "right = 1 + (STUDENT_ID == '008')"]
)
def test_a_homework_that_is_broken_for_one_student_stops_the_run(course, cell, capsys):
    course.set_quiz(
        given('STUDENT_ID = "0"\nright = 0'), given(cell), answer("x = 1"), check("x == right")
    )
    for who in ("007", "008"):
        course.hand_in(f"{who}.ipynb", course.homework.solved(who))
    assert course.grade() == 1 and "008" in capsys.readouterr().err
    assert not (course.marks / "grades.csv").exists()


def test_if_python_cannot_start_the_run_stops(course, monkeypatch, tmp_path, capsys):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/pandas.py").write_text("raise RuntimeError('broken')", "utf-8")
    monkeypatch.setattr(runner, "START", "spawn")
    course.hand_in("007.ipynb", solved(course, "1"))
    monkeypatch.syspath_prepend(tmp_path / "broken")
    assert course.grade() == 1 and not course.marks.exists()
    assert "could not be started" in capsys.readouterr().err


def test_spawn_gives_the_same_marks_and_figures(course, monkeypatch):
    """As on Windows and macOS, which are otherwise not tried here."""
    monkeypatch.setattr(runner, "START", "spawn")
    monkeypatch.setenv("A_TOKEN", "secret")
    probe = "import os\nassert 'A_TOKEN' not in os.environ\n{}"
    row = course.marks_for(solved(course, "4", scaled_answer=probe))
    assert (row["total"], row["notes"]) == ("11", "")
    assert len(list(course.marks.glob("figures/*.png"))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="imitates Linux's layout of --user")
def test_an_installation_in_the_users_home_works(tmp_path):
    """An imitation of `pip install --user`: the libraries are found only through HOME."""
    course = Course(tmp_path)
    course.hand_in("007.ipynb", course.homework.solved("007"))
    venv.create(tmp_path / "system", system_site_packages=True, symlinks=True)
    user_site = Path(sysconfig.get_path("purelib", "posix_user", {"userbase": tmp_path / ".local"}))
    user_site.parent.mkdir(parents=True)
    user_site.symlink_to(sysconfig.get_path("purelib"))
    command = ["-m", "teachlib", "grade", "1", "in", "--roster=roster.csv", "--out=marks"]
    python = tmp_path / "system/bin/python"
    subprocess.run([python, *command], cwd=tmp_path, env={"HOME": str(tmp_path)}, check=True)
    assert read_grades(course.marks)["007"]["total"] == "18"
