"""What the feedback pages and the summary say."""

import base64

from classroom.students import edited, place_of, task, type_in, with_cell
from nbformat.v4 import new_markdown_cell

import teachlib as tl
from teachlib.classroom import Version


def test_feedback_uses_the_students_words_and_carries_the_teachers(course):
    course.which = "2"
    course.marks_for(edited(course.homework.solved("007"), inertia_answer="inertia = -1"))
    page = course.feedback("007")
    assert "Question 3 – of 2 Still to be marked" in page and "optimum" not in page
    assert "Question 2 0 of 2 Not yet." in page and "Total 16 of 20 So far." in page
    type_in(course.marks, "007", inertia="2", optimum="2+1", comment="- <b>Good</b> work")
    for _ in range(2):
        course.graded()
        page = course.feedback("007")
        assert "Question 2 2 of 2 Marked by your teacher, in place of the automatic 0." in page
        assert "Not yet" not in page and "Total 21 of 20" in page
        assert "From your teacher: - <b>Good</b> work" in page


def test_feedback_tells_the_truth_about_ids_and_files(course):
    course.marks_for(course.homework.solved("0000"))
    assert 'carries the ID "0000". It was marked with the numbers for 007' in course.feedback("007")
    assert "No file was found for you" in course.feedback("008")
    (course.inbox / "008.ipynb").write_text("{", "utf-8")
    course.marks_for(course.homework.solved("008"))
    assert "carries another ID" in course.feedback("007") and "008" not in course.feedback("007")
    assert "008.ipynb could not be marked" in course.feedback("008")


def test_the_summary_shows_what_is_left_with_its_rubric_and_numbers(course):
    for who in ("007", "008"):
        changes = {"reason": f"Essay of {who}", "merges_answer": "{}\nmerges = merges[:3]"}
        course.hand_in(f"{who}.ipynb", edited(course.homework.solved(who), **changes))
    course.graded()
    hint = course.feedback("007").partition("(60%). ")[2].partition(" Question 3")[0]
    assert hint and "2 Question 2 " in course.summary and hint in course.summary
    type_in(course.marks, "007", reason="2")
    course.graded()
    summary = course.summary
    assert "Essay of 008" in summary and "Essay of 007" not in summary
    assert "To mark: Question 5" in summary and "widest gap" in summary
    points = Version("008", "linkage by hand", format=1).linkage_points()
    last = tl.linkage(points, metric="manhattan").merges[-1]
    assert f"G11 = {last.row.label} + {last.column.label}, at {last.height:g}" in summary


def test_an_essay_or_a_figure_in_a_new_cell_reaches_the_marker(course):
    course.which = "4"
    notebook = edited(course.homework.solved("007"), dendrogram="", interpretation="It began")
    with_cell(notebook, "dendrogram", "tl.plot_tree(tree);")
    with_cell(notebook, "interpretation", "and ended. ![](attachment:a.png)", new_markdown_cell)
    pasted = notebook.cells[place_of(notebook, "interpretation") + 1]
    pasted.attachments = {"a.png": {"image/png": base64.b64encode(b"a photo").decode()}}
    notes = course.marks_for(notebook)["notes"]
    assert "Question 5 is shown with added cell" in notes and "Question 6 is shown" in notes
    assert "It began and ended." in course.summary
    figures = list(course.marks.glob("figures/*.png"))
    page = (course.marks / "summary.html").read_text("utf-8")
    assert len(figures) == 2 and all(f'src="figures/{figure.name}"' in page for figure in figures)


def test_a_rewritten_essay_under_a_typed_mark_is_pointed_out(course):
    course.marks_for(edited(course.homework.solved("007"), reason="No idea."))
    type_in(course.marks, "007", reason="0")
    course.graded()
    assert "has changed" not in course.summary
    assert course.marks_for(edited(course.homework.solved("007"), reason="A gap."))["reason"] == "0"
    assert "your 0 stands, but the answer has changed" in course.summary


def test_the_marker_sees_what_code_printed_and_an_answer_that_repeats_the_question(course):
    course.set_quiz(task("Pick one:\nsingle\ncomplete"))
    notebook = edited(course.homework.for_student("007"), task="{}\ncomplete")
    course.marks_for(with_cell(notebook, "task", "print(6 * 7)"))
    assert "complete print(6 * 7) Output: 42" in course.summary
