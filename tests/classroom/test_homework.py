import re
from pathlib import Path

import nbformat
import pytest
from classroom.students import write_roster

import teachlib as tl
from teachlib.classroom import Version
from teachlib.classroom.homework.assignment import SOLUTION, Homework
from teachlib.cli import main


@pytest.mark.parametrize("number", "1234")
def test_the_students_copy_is_fresh_and_holds_no_solution(number):
    homework = Homework(number)
    stored = nbformat.read(homework.path.parents[1] / "homework" / homework.path.name, 4)
    assert [(c.source, c.metadata) for c in stored.cells] == [
        (c.source, c.metadata) for c in homework.for_student().cells
    ]
    text = "\n".join(cell.source for cell in stored.cells)
    regions = [m[0] for cell in homework.notebook.cells for m in SOLUTION.finditer(cell.source)]
    lines = [line.strip() for region in regions for line in region.splitlines()]
    assert not [line for line in lines if len(line) > 12 and line in text]
    stated = sum(map(int, re.findall(r"Question \d \((\d) points\)", text)))
    assert stated == sum(homework.points.values()) == 20 and "**20 points" in text


def test_format_1_is_pinned():
    my = Version("0042", "pinned", format=1)
    assert my.linkage_points().to_numpy().tolist() == [
        [0, 1],
        [3, 2],
        [12, 1],
        [8, 11],
        [11, 3],
        [12, 10],
    ]
    points, start = my.kmeans_points()
    assert points.to_numpy().tolist() == [[5, 1], [7, 2], [3, 1], [5, 6], [12, 2], [10, 5]]
    assert list(start.index) == ["E", "F"]
    assert my.iris_starts() == [70, 83, 94]
    year, provinces = my.provinces()
    assert (year, list(provinces.index[::4])) == (2012, ["Beijing", "Shanghai", "Hunan"])
    assert my.sample(range(100), 3, "purpose") == [3, 42, 1]
    assert not Version("42", "pinned", format=1).linkage_points().equals(my.linkage_points())


def test_versions_differ_but_are_equally_hard():
    seen = set()
    for number in range(25):
        my = Version(f"{number:04d}", "any", format=1)
        points, (others, start), (_, provinces) = (
            my.linkage_points(),
            my.kmeans_points(),
            my.provinces(),
        )
        assert (points.shape, others.shape, provinces.shape) == ((6, 2), (6, 2), (12, 2))
        assert not tl.linkage(points, "single", "manhattan").schedule()["tied"].any()
        steps = list(tl.kmeans_steps(others, 2, init=start))
        assert steps[-1].passes == 3 and not any(len(step.tied_rows()) for step in steps)
        seen.add(points.to_csv())
    assert len(seen) == 25


def test_a_version_needs_a_text_id_and_a_known_format():
    with pytest.raises(ValueError, match="quotation marks"):
        Version(42, "any", format=1)
    with pytest.raises(ValueError, match="Upgrade"):
        Version("42", "any", format=2)


def test_assign_writes_notebooks_keys_and_worksheets(tmp_path):
    roster = write_roster(tmp_path / "r.csv", [("007", "张三"), ("../8'", "<b>/..\\x")])
    command = ["assign", "1", "--roster", str(roster), "--out", str(out := tmp_path / "out")]
    assert main(command) == 0
    assert [len(list((out / part).iterdir())) for part in ("students", "keys", "worksheets")] == [
        2,
        2,
        3,
    ]
    student, key, sheet = (
        next((out / part).glob("007_*")) for part in ("students", "keys", "worksheets")
    )
    assert "STUDENT_ID = '007'" in student.read_text(
        "utf-8"
    ) and "SOLUTION" not in student.read_text("utf-8")
    assert nbformat.read(student, 4).metadata.teachlib.format == 1
    printed = "".join(
        o.get("text", "") for c in nbformat.read(key, 4).cells for o in c.get("outputs", [])
    )
    points = Version("007", "linkage by hand", format=1).linkage_points()
    assert all(repr(m.matrix) in printed for m in tl.linkage_steps(points, metric="manhattan"))
    page = sheet.read_text("utf-8")
    assert (
        points.T._repr_html_() in page
        and page.count('class="space"') == 5
        and "widest gap" not in page
    )
    assert "<b>/" not in next(out.glob("worksheets/all_*")).read_text("utf-8").replace(
        "<b>&lt;", ""
    )
    student.write_text("edited", encoding="utf-8")
    assert main(command) == 0 and student.read_text("utf-8") == "edited"


def test_a_students_copy_is_not_taken_for_the_instructors():
    with pytest.raises(ValueError, match="no solutions"):
        Homework(str(Path(Homework("1").path.parents[1], "homework/hw1_linkage_by_hand.ipynb")))
