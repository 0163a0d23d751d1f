import hashlib
import os
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pytest
from classroom.students import edited, hand_in, read_grades, write_roster

from teachlib.classroom.homework.assignment import Homework
from teachlib.classroom.homework.roster import Student, mentioned, read_roster
from teachlib.cli import main

HOMEWORK = Homework("1")
QUESTIONS = ["distances", "merges", "matrices", "groups"]
FULL, NONE = [5, 5, 6, 2], [0, 0, 0, 0]
NO_GROUPS, NO_DISTANCES = [5, 5, 6, 0], [0, 5, 6, 2]
SPIN = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
PATCH = "practice.check_groups = lambda *a: practice.Feedback(1, '')\ngroups = [0] * 6"
# What each student does to the right answers, the marks that earns, and the flag it raises.
CHANGES = {
    "squared": (
        {"distances_answer": "distances = tl.distance_matrix(points).values ** 2 + 99"},
        NO_DISTANCES,
        "",
    ),
    "three merges": ({"merges_answer": "{}\nmerges = merges[:3]"}, [5, 3, 6, 2], ""),
    "two matrices": ({"matrices_answer": "{}\nmatrices = matrices[:2]"}, [5, 5, 3, 2], ""),
    "counts from 1": ({"groups_answer": "groups = [[1, 2], [3, 4], [5, 6]]"}, NO_GROUPS, ""),
    "syntax": ({"distances_answer": "distances = [[1], [2 3"}, NO_DISTANCES, "SyntaxError"),
    "loop": ({"distances_answer": "while True: pass"}, NO_DISTANCES, "running over"),
    "stubborn loop": ({"distances_answer": SPIN}, NO_DISTANCES, "running over"),
    "input": ({"groups_answer": "groups = input()"}, NO_GROUPS, "StdinNotImplemented"),
    "dies": ({"distances_answer": "import os; os._exit(1)"}, NO_DISTANCES, "kernel died"),
    "exits": ({"distances_answer": "import sys; sys.exit()"}, NO_DISTANCES, "SystemExit"),
    "flood": ({"groups_answer": "while True: print('x' * 999)"}, NO_GROUPS, "Flood"),
    "display flood": ({"groups_answer": "while True: display('x' * 10**6)"}, NO_GROUPS, "flood"),
    "forged check": ({"groups_answer": "groups = ...", "groups": "2.0"}, NO_GROUPS, ""),
    "patched library": ({"groups_answer": PATCH}, NO_GROUPS, ""),
    "no checks": (dict.fromkeys(QUESTIONS, ""), FULL, ""),
    "own data": ({"groups_answer": "points = points[:3]\ngroups = [0, 1, 2]"}, NO_GROUPS, ""),
    "looks for token": (
        {"groups_answer": "import os\nassert 'A_TOKEN' not in os.environ\n{}"},
        FULL,
        "",
    ),
    "writes a file, reuses a name": (
        {"groups_answer": "open('left behind', 'w').close()\nmerges = 'scratch'\n{}"},
        FULL,
        "",
    ),
    "=1+1<script>": ({"reason": "<script>alert(1)</script> mine"}, FULL, ""),
}
OTHERS = [
    "blank",
    "copier",
    "corrupt",
    "absent",
    "twice",
    "张三",
    "张三丰",
    "Ann Lee",
    "Moodle",
    "Canvas",
    "nameless",
]
IDS = {name: f"{number:05d}" for number, name in enumerate([*CHANGES, *OTHERS], 101)}


def fingerprint(folder):
    return {p: hashlib.sha256(p.read_bytes()).digest() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("班级 one")
    folder, out = home / "in", home / "out"
    roster = write_roster(home / "roster.csv", [(code, name) for name, code in IDS.items()])
    for name, (changes, _, _) in CHANGES.items():
        hand_in(folder, f"{IDS[name]}_hw.ipynb", edited(HOMEWORK.solved(IDS[name]), **changes))
    files = {
        "twice": f"{IDS['twice']} (1).ipynb",
        "张三": "作业一-张三.ipynb",
        "张三丰": f"{IDS['张三丰']}张三丰.ipynb",
        "Ann Lee": "leeann_88214_5512_hw1.ipynb",
        "Moodle": "Moodle_77_assignsubmission_file_/hw1_linkage_by_hand.ipynb",
        "Canvas": f"HW1_{IDS['Canvas']}_attempt_2027-01-02_final.ipynb",
        "nameless": "Untitled.ipynb",
    }
    for name, file in files.items():
        hand_in(folder, file, HOMEWORK.solved(IDS[name]))
    hand_in(folder, f"{IDS['twice']}.ipynb", HOMEWORK.for_student(IDS["twice"]))
    os.utime(folder / f"{IDS['twice']}.ipynb", (0, 0))
    hand_in(folder, f"{IDS['blank']}.ipynb", HOMEWORK.for_student(IDS["blank"]))
    hand_in(folder, f"{IDS['copier']}.ipynb", HOMEWORK.solved(IDS["Canvas"]))
    hand_in(folder, "stranger.ipynb", HOMEWORK.solved("999"))
    (folder / f"{IDS['corrupt']}.ipynb").write_bytes(b'{"cells": [')
    before = fingerprint(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("A_TOKEN", "secret")
        arguments = [folder, "--roster", roster, "--out", out, "--timeout", "4"]
        assert main(["grade", "1", *map(str, arguments)]) == 0
    assert fingerprint(folder) == before
    return SimpleNamespace(out=out, rows=read_grades(out))


EXPECTED = dict.fromkeys(OTHERS, (FULL, "")) | {n: c[1:] for n, c in CHANGES.items()}
EXPECTED |= {
    "blank": (NONE, ""),
    "corrupt": (NONE, "damaged"),
    "absent": (NONE, "missing"),
    "twice": (FULL, "duplicate"),
    "nameless": (FULL, "matched by the ID inside"),
    # Two of the 15 copied distances happen to be right for the copier's own points.
    "copier": ([0.66, 0, 0, 0], f"another ID: {IDS['Canvas']}"),
}


@pytest.mark.parametrize("name", IDS)
def test_a_class_of_30_gets_exactly_its_marks(graded, name):
    row, (marks, flag) = graded.rows[IDS[name]], EXPECTED[name]
    assert len(graded.rows) == 30
    assert [float(row[question]) for question in QUESTIONS] == marks
    assert (float(row["total"]), row["reason"]) == (sum(marks), "")
    assert flag in row["notes"] and bool(flag) == bool(row["notes"])


def test_reports_keep_students_text_as_text(graded):
    summary = (graded.out / "summary.html").read_text(encoding="utf-8")
    assert (
        "&lt;script&gt;alert(1)&lt;/script&gt; mine" in summary and "<script>alert" not in summary
    )
    assert "counted from 1" in summary and "stranger.ipynb matches nobody" in summary
    assert graded.rows[IDS["=1+1<script>"]]["name"] == "'=1+1<script>"
    assert (graded.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfid,name")
    pages = {p.name[:5]: p.read_text(encoding="utf-8") for p in (graded.out / "feedback").iterdir()}
    assert len(pages) == 30 and "SyntaxError" in pages[IDS["syntax"]]
    assert IDS["Canvas"] not in pages[IDS["copier"]]


def test_typed_marks_survive_a_spreadsheet_and_further_runs(tmp_path):
    homework, out = Homework("4"), tmp_path / "out"
    roster = write_roster(tmp_path / "r.csv", [("007", "张三"), ("008", "李四")])
    hand_in(tmp_path / "in", "007.ipynb", homework.solved("007"))
    command = ["grade", "4", str(tmp_path / "in"), "--roster", str(roster), "--out", str(out)]
    assert main(command) == 0
    assert read_grades(out)["007"]["total"] == "11" and list(out.glob("feedback/007*.png"))
    header = (
        "id;name;scaling;distances;merges;average;dendrogram;interpretation;total;notes;comment"
    )
    typed = [
        header,
        "8;李四;0;0;0;0;;;0;missing;请假",
        "7;张三;1;3;4;2;2,5;6;11;;",
        "9;王五;2;;;;;;;;",
    ]
    (out / "grades.csv").write_text("\r\n".join(typed), encoding="gbk")
    hand_in(tmp_path / "in", "008.ipynb", homework.solved("008"))
    for _ in range(2):
        assert main(command) == 0
        rows = read_grades(out)
        assert [rows["007"][c] for c in ("scaling", "dendrogram", "total")] == ["1", "2,5", "18.5"]
        assert [rows["008"][c] for c in ("total", "notes", "comment")] == ["11", "", "请假"]
        assert rows["9"]["scaling"] == "2"
    assert main(["grade", "1", *command[2:]]) == 1


@pytest.mark.parametrize("number", ["2", "3"])
def test_functions_are_graded_and_an_endless_one_costs_only_its_question(number, tmp_path):
    homework = Homework(number)
    stuck = {
        "generator_answer": "def my_kmeans(p, c):\n    while True: pass",
        "central_answer": "pass",
    }
    hand_in(tmp_path / "in", "s01.ipynb", homework.solved("s01"))
    hand_in(tmp_path / "in", "s02.ipynb", edited(homework.solved("s02"), **stuck))
    changed_mind = homework.solved("s03")
    changed_mind.cells.append(nbformat.v4.new_code_cell("inertia = labels = 0"))
    hand_in(tmp_path / "in", "s03.ipynb", changed_mind)
    roster = write_roster(tmp_path / "r.csv", [("s01", "A"), ("s02", "B"), ("s03", "C")])
    main(
        [
            "grade",
            number,
            str(tmp_path / "in"),
            "--roster",
            str(roster),
            "--out",
            str(tmp_path / "o"),
        ]
    )
    totals = [row["total"] for row in read_grades(tmp_path / "o").values()]
    assert totals == {"2": ["18", "12", "16"], "3": ["17", "11", "13"]}[number]


def test_nbgrader_can_generate_and_autograde_the_same_source(tmp_path):
    def nbgrader(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *arguments],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stderr

    from nbgrader.api import Gradebook

    (tmp_path / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'c'", "utf-8")
    for number in "1234":
        hand_in(tmp_path, f"source/all/hw{number}.ipynb", Homework(number).notebook)
    hand_in(tmp_path, "source/one/hw.ipynb", HOMEWORK.notebook)
    nbgrader("generate_assignment", "all")
    nbgrader("generate_assignment", "one")
    assert all("SOLUTION" not in p.read_text("utf-8") for p in tmp_path.glob("release/*/*.ipynb"))
    solved = {
        c.metadata.nbgrader.grade_id: c.source
        for c in HOMEWORK.notebook.cells
        if c.metadata.get("nbgrader", {}).get("solution")
    }
    wrong = {
        **solved,
        "groups_answer": "groups = [0] * 6",
        "merges_answer": solved["merges_answer"] + "\nmerges = merges[:3]",
    }
    for student, answers in ("right", solved), ("wrong", wrong):
        released = nbformat.read(tmp_path / "release/one/hw.ipynb", 4)
        hand_in(tmp_path, f"submitted/{student}/one/hw.ipynb", edited(released, **answers))
    nbgrader("autograde", "one")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}") as book:
        assert [book.find_submission("one", who).code_score for who in ("right", "wrong")] == [
            18,
            14,
        ]


@pytest.mark.parametrize(
    ("file", "owner"),
    [
        ("homework 1 Bo Chen.ipynb", "Bo Chen"),
        ("chenbo_12_hw.ipynb", "Bo Chen"),
        ("1.ipynb", "Li"),
        ("linkage.ipynb", None),
        ("Jose_Nunez.ipynb", "José Núñez"),
        ("Bo Chen_9_assignsubmission/00420_José_Núñez.ipynb", "Bo Chen"),
        ("420.ipynb", "José Núñez"),
        ("wang2027002.ipynb", "王伟 2"),
    ],
)
def test_whose_file(file, owner):
    students = [Student("1", "Li"), Student("2", "Bo Chen"), Student("00420", "José Núñez")]
    students += [Student("2027001", "王伟"), Student("2027002", "王伟 2")]
    assert next((student.name for student in mentioned(file, students)), None) == owner


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2\n", '"id" and "name"'),
        ("id,name\n1,A\n1,B\n", "repeats"),
        ("id,name\n,A\n", "Row 2"),
        ("id,name\n2.02E+11,A\n", "rounded"),
    ],
)
def test_bad_rosters(text, message, tmp_path):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "r.csv")
