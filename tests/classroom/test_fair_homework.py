"""Homework worked as students work it, and marked by the real grader."""

import numpy as np
import pytest
from classroom.students import Course, answer, check, edited, given, without
from scipy.spatial.distance import pdist, squareform

import teachlib as tl
from teachlib import practice
from teachlib.classroom import Version

HW4 = ["scaling", "distances", "merges", "average"]
FROM_DISTANCES = """
own = tl.Distances(distances, provinces.index)
merges = [(m.row.name, m.column.name, m.height) for m in tl.linkage(own).merges]
"""


def test_homework_1_insists_on_the_new_cluster_last(tmp_path):
    course = Course(tmp_path, "1")
    first = "{}\nimport numpy as np\nmatrices = [np.roll(m.values, 1, (0, 1)) for m in matrices]"
    row = course.marks_for(edited(course.homework.solved("007"), matrices_answer=first))
    assert float(row["matrices"]) < 6 and row["merges"] == "5"
    assert "asks for the new cluster last" in course.feedback("007")


@pytest.mark.parametrize("decimals", [2, 4])
def test_homework_4_does_not_punish_rounding_twice(tmp_path, decimals):
    course = Course(tmp_path, "4")
    notebook = edited(
        course.homework.solved("007"),
        scaled_answer=f"scaled = (provinces / provinces.max()).round({decimals})",
        distances_answer="{}\ndistances = distances.round(3)",
        merges_answer=FROM_DISTANCES,
    )
    row = course.marks_for(notebook)
    assert [row[name] for name in HW4] == ["2", "3", "4", "2"]


def test_every_version_of_homework_4_may_go_on_from_the_table_that_the_key_prints():
    for number in range(20):
        _, table = Version(f"{number:04d}", "province report", format=1).provinces()
        scaled = (table / table.max()).round(4)
        distances = squareform(pdist(scaled, "cityblock"))
        earlier = scaled, distances
        assert practice.check_scaled(scaled, table, "max")
        assert practice.check_distances(distances, table, "manhattan", "max", after=scaled)
        tree = tl.linkage(scaled, "single", "manhattan")
        assert practice.check_merges(tree, table, "single", "manhattan", "max", after=earlier)
        cut = tl.linkage(scaled, "average", "manhattan").cut(3)
        assert practice.check_groups(cut, table, 3, "average", "manhattan", "max", after=earlier)


@pytest.mark.parametrize("earlier", ["{name} = ...", "{name} = 2 * provinces", "1 / 0", None])
def test_an_earlier_answer_that_is_blank_wrong_or_missing_costs_only_itself(tmp_path, earlier):
    course = Course(tmp_path, "4")
    notebook = edited(
        course.homework.solved("007"),
        scaled_answer=(earlier or "").format(name="scaled"),
        distances_answer=(earlier or "").format(name="distances"),
        merges_answer='S = tl.scale(provinces, "max")\nmerges = tl.linkage(S, metric="manhattan")',
        average_answer='by_average = tl.linkage(S, "average", "manhattan").cut(3)',
    )
    if earlier is None:
        without(notebook, "scaled_answer", "distances_answer")
    row = course.marks_for(notebook)
    assert [row[name] for name in HW4] == ["0", "0", "4", "2"]


TIED = np.random.default_rng(0).integers(1, 6, (200, 3))
BY_CHANCE = """
rng = np.random.default_rng(0)
cut = tl.linkage(x, "average", choose=lambda pairs: pairs[rng.integers(len(pairs))]).cut(3)
"""


@pytest.mark.parametrize("form", ["{}.marks(4)", "{}", "assert {}", "{}.passed"])
def test_a_check_that_cannot_decide_is_flagged_and_left_blank(tmp_path, form):
    course = Course(tmp_path)
    imports = "import numpy as np\nimport teachlib as tl\nfrom teachlib import practice"
    course.set_quiz(
        given(f"{imports}\nx = np.array({TIED.tolist()})"),
        answer('cut = tl.linkage(x, "average").cut(3)'),
        check(form.format('practice.check_groups(cut, x, 3, "average")')),
    )
    row = course.marks_for(edited(course.homework.solved("007"), answer=BY_CHANCE))
    assert row["q1"] == "" and "cannot decide" in row["notes"]


# A second try would pass, and the grader would tell of that.
ENDLESS_ONCE = """
calls = []
def steps(n):
    calls.append(n)
    while len(calls) == 1:
        yield n
    yield n
"""


def test_a_function_that_never_ends_is_not_tried_again(tmp_path):
    course = Course(tmp_path)
    course.set_quiz(
        given("from teachlib import practice"),
        answer("def steps(n):\n    return [n]"),
        check("practice.check_function(steps, lambda n: [n], [(1,)]).marks(4)"),
    )
    row = course.marks_for(edited(course.homework.solved("007"), answer=ENDLESS_ONCE))
    assert row["q1"] == "0" and "at the end" not in row["notes"]
    assert "does not seem to end" in course.feedback("007")
