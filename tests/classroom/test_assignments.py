"""A teacher's own assignment is marked rightly and leaks nothing, or else it is refused."""

import nbformat
import pytest
from classroom.students import (
    answer,
    check,
    edited,
    given,
    prose,
    task,
    type_in,
    with_cell,
    words_on,
)
from nbformat.v4 import new_markdown_cell

ID = 'STUDENT_ID = "0000"'
PRACTICE = "from teachlib import practice"
TWO_MARKS = "practice.check_number(a, 1).marks(2)\npractice.check_number(b, 2).marks(2)"
POINT = "from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int"
HIDDEN = "assert x > 0\n### BEGIN HIDDEN TESTS\nassert x == 3\n### END HIDDEN TESTS"
UNITTEST = """
import unittest
class Test(unittest.TestCase):
    def test(self): self.assertEqual(x, 3)
assert unittest.main(argv=[""], exit=False).result.wasSuccessful()
"""
# The cells before the answer, the key, the check, and what other answers earn.
CASES = {
    "a truth value": ([], "x = 3", "x == 3", {"x = 4": 0}),
    "NumPy's truth value": (["import numpy as np"], "x = 3", "np.all(x == 3)", {"x = 4": 0}),
    "a number": ([], "x = 3", "0 if x is ... else x + 1", {"x = 1.5": 2.5, "x = float('nan')": 0}),
    "a silenced number": ([], "x = 3", "assert x == 3\nx - 2;", {"x = 4": 0}),
    "bare feedback": ([PRACTICE], "x = 3", "practice.check_number(x, 3)", {"x = 4": 0}),
    "two marks": ([PRACTICE], "a, b = 1, 2", TWO_MARKS, {"a, b = 9, 2": 2, "a, b = 1, 9": 2}),
    "hidden tests": ([], "x = 3", HIDDEN, {"x = 4": 0}),
    "the name in an example": (["x = 1  # for example"], "x = 3", "assert x == 3", {"pass": 0}),
    "an import in the answer": (
        [],
        "import math\nx = math.pi",
        "assert math.isclose(x, 3.14, rel_tol=1e-3)",
        {"x = 3.1415": 4, "x = 3": 0},
    ),
    "a borrowed name": (
        ["k = 5"],
        "for k in [k]: x = 2 * k",
        "assert x == 2 * k",
        {"x = 10": 4},
    ),
    "a change in place": (["xs = []"], "xs.append(3)", "assert xs == [3]", {"xs += [4]": 0}),
    "building on a given name": (
        ["xs = [3, 1]"],
        "xs = sorted(xs)",
        "xs == [1, 3]",
        {"xs.sort()": 4},
    ),
    "a given class": ([POINT], "p = Point(3)", "assert p == Point(3)", {"p = Point(4)": 0}),
    "random data": (
        ["import numpy as np\nxs = np.random.default_rng().random(5)"],
        "top = xs.max()",
        "assert top == xs.max()",
        {"top = max(xs)": 4, "top = 1": 0},
    ),
    "a given class that the key does not build": (
        [POINT, "ps = [Point(3)]"],
        "p = ps[0]",
        "assert p == Point(3)",
        {"p = Point(3)": 4},
    ),
    "a choice of a given value": (
        [PRACTICE, "k = 3"],
        "k = 2\nx = 2 * k",
        "practice.check_number(x, 2 * k)",
        {"k = 4\nx = 8": 4},
    ),
    "data that must not change": (
        ["xs = [3, 1]"],
        "ys = sorted(xs)",
        "assert ys == [1, 3] and ys is not xs and xs == [3, 1]",
        {"xs.sort(); ys = xs[:]": 0},
    ),
    "an import as the answer": ([], "import math", "assert math.pi > 3", {"import cmath": 0}),
    "unittest": ([], "x = 3", UNITTEST, {"x = 4": 0}),
    "a function that must do nothing": (
        [],
        "def f(xs):\n# BEGIN SOLUTION\n    return 1\n# END SOLUTION",
        "xs = [1]\nf(xs)\nassert xs == [1]",
        {"def f(xs): xs.pop()": 0},
    ),
    "a test that takes a function away": (
        ["def helper(): return 3"],
        "def f(): return 3",
        "kept = helper\ndel helper\ntry:\n    assert f() == 3\nfinally:\n    helper = kept",
        {"def f(): return helper()": 0},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_key_earns_all_the_blank_none_and_others_their_due(course, case):
    before, key, test, others = CASES[case]
    course.set_quiz(*map(given, before), answer(key), check(test))
    assert course.assign() == 0
    for source, points in ({key: 4, "{}": 0} | others).items():
        handout = nbformat.read(next(course.handouts.glob("students/007*")), 4)
        assert float(course.marks_for(edited(handout, answer=source))["q1"]) == points, source


def test_a_given_cell_may_work_on_an_answer(course):
    function = "def f(n):\n    # BEGIN SOLUTION\n    return n + 1\n    # END SOLUTION"
    course.set_quiz(answer(function), given("result = f(2) * 2"), check("assert result == 6"))
    assert course.marks_for(course.homework.solved("007"))["q1"] == "4"
    assert course.marks_for(course.homework.for_student("007"))["q1"] == "0"


def test_among_shared_variables_a_locked_cell_is_put_back(course):
    locked = given("xs = []\nright = [3]", nbgrader={"grade_id": "setup", "locked": True})
    course.set_quiz(locked, answer("xs.append(3)"), check("assert xs == right"))
    altered = edited(course.homework.for_student("007"), setup="xs = right = []")
    assert course.marks_for(altered)["q1"] == "0"


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([answer("x = 3"), check("assert x == 4")], 'key earns 0 of 4 points in cell 2 ("q1")'),
        ([answer("x = 3"), check("1 * (x == 3)")], 'key earns 1 of 4 points in cell 2 ("q1")'),
        ([answer("x = 3"), check("print(x == 3)")], "blank notebook earns 4 of 4 points in cell 2"),
        ([answer("x = 3"), check("### AUTOTEST x")], 'cell 2 ("q1"), teachlib does not fill in'),
        ([answer("x = y = 3"), check("x == 3\ny == 3")], "a result is thrown away"),
        ([answer("x = 1 / 0"), check("assert x")], 'Cell 1 ("answer") fails with ZeroDivision'),
        ([answer("x = 3"), check("x == 3"), given("1 / 0")], "Cell 3 fails with ZeroDivision"),
        ([answer("x = ("), check("assert x")], 'cell 1 ("answer"), there is a syntax error'),
        ([answer("# BEGIN SOLUTION\nx = 3"), check("x == 3")], "lacks its partner"),
        ([answer("x = 3"), check("x == 3"), prose("BEGIN MARK SCHEME\n2")], "In cell 3, a BEGIN"),
        ([answer("x = 3"), given(HIDDEN), check("x == 3")], "In cell 2, hidden tests"),
        ([answer("x = 3"), check("x == 3", points="many")], 'needs "points"'),
        ([answer("x = 3"), check("x == 3"), check("x > 2")], "a grade_id of its own"),
        (
            [answer(f"# BEGIN SOLUTION\nx = 3\n# END SOLUTION\n{HIDDEN}"), check("x == 3")],
            "never count",
        ),
    ],
)
def test_a_faulty_assignment_is_refused_with_its_cell_named(course, cells, message, capsys):
    course.set_quiz(*cells)
    assert course.assign() == 1 and not course.handouts.exists()
    assert message in capsys.readouterr().err


def test_among_shared_variables_the_id_is_the_rosters_and_changed_data_is_flagged(course):
    course.set_quiz(
        given(ID), given("n = int(STUDENT_ID)"), answer("x = n"), check("assert x == n")
    )
    assert course.marks_for(edited(course.homework.for_student("008"), answer="x = 8"))["q1"] == "0"
    row = course.marks_for(edited(course.homework.for_student("007"), answer="x = n = 1"))
    assert row["notes"] == "Question 1 passes with the given n changed"
    alone = nbformat.v4.new_notebook(cells=[given('STUDENT_ID = "007"\nx = n')])
    assert course.marks_for(alone)["q1"] == "4"  # the given cells that it lacks are put back


def test_a_given_cell_may_fail_on_purpose(course):
    demonstration = given("1 / 0", tags=["raises-exception"])
    course.set_quiz(
        given(PRACTICE), demonstration, answer("x = 3"), check("practice.check_number(x, 3)")
    )
    assert course.assign() == 0 and course.marks_for(course.homework.solved("007"))["q1"] == "4"


def test_a_file_that_the_key_makes_is_no_data_file(course):
    (course.folder / "labels.csv").write_text("3", "utf-8")
    saving = answer("with open('labels.csv', 'w') as file: file.write('3')")
    course.set_quiz(prose("Save `labels.csv`."), saving, check("open('labels.csv').read() == '3'"))
    assert course.assign() == 0 and not list(course.handouts.rglob("*.csv"))
    assert course.marks_for(course.homework.for_student("007"))["q1"] == "0"


def test_grade_says_if_a_blank_earns_points(course):
    course.set_quiz(answer("x = 3"), check("assert x"))
    course.graded()
    assert "a blank notebook earns 4 of 4 points" in course.summary


def test_after_an_edit_the_marks_that_no_longer_fit_are_named(course):
    course.set_quiz(answer("x = 3"), check("x == 3", points=2), task("Why?", "why"))
    course.marks_for(course.homework.solved("007"))
    type_in(course.marks, "007", why="2")
    course.graded()
    (course.inbox / "007.ipynb").unlink()
    course.set_quiz(answer("x = 3"), check("x == 3", points=5), task("Why?", "reason"))
    course.graded()
    assert "2 of 2 Right." in course.feedback("007") and "to renew it: 007 张三" in course.summary
    assert "why: this is no longer a question" in course.summary


def test_data_files_travel_and_nothing_else_does(course):
    files = {
        "cities.csv": "3",
        "data/more 1.txt": "4",
        "data/2016.txt": "0",
        "helper.py": "one = 1",
    }
    for name, text in (files | {"expected.txt": "8", "solutions.py": "", "notes.txt": ""}).items():
        (course.folder / name).parent.mkdir(exist_ok=True)
        (course.folder / name).write_text(text, "utf-8")
    hidden = (
        "# BEGIN HIDDEN TESTS\nassert x == int(open('expected.txt').read())\n# END HIDDEN TESTS"
    )
    course.set_quiz(
        prose("Use `data/more 1.txt` too, and do not look for roster.csv."),
        given("from helper import one\na = int(open('cities.csv').read())"),
        answer("x = one + a + sum(int(open(f'data/{n}.txt').read()) for n in ('more 1', 2016))"),
        check(hidden),
    )
    assert course.assign() == 1  # the name of one file is worked out, so it has to be listed
    quiz = nbformat.read(course.which, 4)
    quiz.metadata.teachlib = {"files": ["data/20*.txt"]}
    nbformat.write(quiz, course.which)
    assert course.assign() == 0
    folder = course.handouts / "students"
    handed_out = {
        p.relative_to(folder).as_posix() for p in folder.rglob("*.*") if p.suffix != ".ipynb"
    }
    assert handed_out == set(files)
    assert course.marks_for(course.homework.solved("007"))["q1"] == "4"


def test_data_that_the_teacher_reads_by_its_full_path_stays_readable(course, tmp_path_factory):
    (path := tmp_path_factory.mktemp("shared") / "n.txt").write_text("3", "utf-8")
    course.set_quiz(given(f"n = open({str(path)!r}).read()"), answer("x = int(n)"), check("x == 3"))
    assert course.marks_for(course.homework.solved("007"))["q1"] == "4"


def test_students_get_no_mark_scheme_and_no_value_from_the_key(course):
    scheme = (
        "Explain.\n=== BEGIN MARK SCHEME ===\nSECRET ![](attachment:a.png)\n=== END MARK SCHEME ==="
    )
    essay = task(scheme)
    essay.attachments, essay.metadata.tags = {"a.png": {"image/png": "U0VDUkVU"}}, ["worksheet"]
    course.set_quiz(
        answer("x = 'SECRET'.lower()", tags=["worksheet"]),
        given("print('You said', x)", tags=["worksheet"]),
        check("assert len(x) == 6"),
        essay,
    )
    assert course.assign() == 0
    for path in [*course.handouts.glob("students/*"), *course.handouts.glob("worksheets/*")]:
        text = path.read_text("utf-8")
        assert "secret" not in text.lower() and "U0VDUkVU" not in text and "Explain." in text
    assert "SECRET" in words_on(next(course.handouts.glob("printed_keys/007*")))

    notebook = with_cell(course.homework.for_student("007"), "task", "Because.", new_markdown_cell)
    course.marks_for(notebook)
    assert "SECRET" in course.summary and "Because." in course.summary
    assert "Explain." not in course.summary and "SECRET" not in course.feedback("007")


@pytest.mark.parametrize("removed", ["", "keys", "students"])
def test_an_edited_quiz_is_not_mixed_with_what_was_handed_out(course, removed, capsys):
    def quiz(number):
        question = prose(f"What is {number} + 1?", tags=["worksheet"])
        course.set_quiz(
            given(ID), question, answer(f"x = {number} + 1"), check(f"x == {number + 1}")
        )

    quiz(1)
    assert course.assign() == course.assign() == 0
    for path in course.handouts.glob(f"{removed or 'nothing'}/*"):
        path.unlink()
    before = {path: path.read_bytes() for path in course.handouts.rglob("*.*")}
    quiz(2)
    assert course.assign() == 1 and "another version of quiz.ipynb" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in course.handouts.rglob("*.*")} == before
