import itertools
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from draw.reading import drawings, frames, panels

import teachlib as tl
from teachlib.algorithms.methods import METHODS

POINTS = pd.DataFrame([[1, 1], [2, 1], [2, 3], [6, 4], [7, 6]], list("ABCDE"), ["x", "y"])
LI_HANG = tl.Distances([[7], [2, 5], [9, 4, 8], [3, 6, 1, 5]], ["x1", "x2", "x3", "x4", "x5"])
IRIS = tl.load("iris")


def texts(frame):
    every_size = "".join(svg for panel in frame["panels"] for svg in panel["drawings"].values())
    assert not re.search(r"[ \"(ML-](nan|inf)(px)?\b", re.sub(r"base64,[^\"]+", "", every_size))
    assert len(ElementTree.fromstring(f"<g>{every_size}</g>"))
    words = [text.text for panel in panels(frame) for text in panel.svg.iter("text")]
    return words + [panel["title"] for panel in frame["panels"]]


def on_show(stepper):
    frame = stepper._nearby["frames"][str(stepper.index)]
    return {name: value for name, value in frame.items() if name != "serial"}


def edit(explorer, width=640, **message):
    explorer.stepper.on_edit({"index": 1, "width": width, **message})


def pixel(explorer, x, y, width=640):
    return explorer.stepper.playback.scene.plane_at(1, width).pixels(np.array([[x, y]]))[0]


RUNS = {
    **{method: lambda method=method: tl.linkage_steps(POINTS, method) for method in METHODS},
    "distances": lambda: tl.linkage_steps(LI_HANG),
    "two rows": lambda: tl.linkage_steps([1, 2]),
    "all equal": lambda: tl.linkage_steps([[3, 3]] * 15),
    "tiny unit": lambda: tl.linkage_steps(POINTS * 1e-40),
    "far away": lambda: tl.kmeans_steps(POINTS + 1e13, 2),
    "provinces": lambda: tl.linkage_steps(tl.load("provinces", language="zh")),
    "part of a run": lambda: tl.linkage(IRIS).merges[-3:],
    "k-means": lambda: tl.kmeans_steps(IRIS, 3),
    "one point": lambda: tl.kmeans_steps([5], 1),
    "emptied": lambda: tl.kmeans_steps([0, 1, 2, 10, 11, 20], 3, init=[0, 1, 900]),
}


@pytest.mark.parametrize(("ask", "language"), [(False, "en"), (True, "zh")])
@pytest.mark.parametrize("run", RUNS)
def test_every_step_is_drawn_and_both_players_agree(run, ask, language):
    recorded = frames(tl.play(RUNS[run](), ask=ask, language=language))
    stepper = tl.Stepper(RUNS[run](), ask=ask, language=language)
    for index, frame in enumerate(recorded):
        assert stepper.index == index and on_show(stepper) == frame
        assert texts(frame) and frame["caption"]
        stepper.next()
    assert stepper.index == len(recorded) - 1
    for frame in reversed(recorded):
        assert on_show(stepper) == frame
        stepper.back()
    assert stepper.index == 0


def test_linkage_has_three_panels_or_two_and_shows_the_new_row():
    assert len(frames(tl.play(tl.linkage_steps(POINTS)))[0]["panels"]) == 3
    first = frames(tl.play(tl.linkage_steps(LI_HANG)))[1]
    assert len(first["panels"]) == 2
    assert [t for t in texts(first) if t.isdigit()][:13] == list("7259483615" + "255")
    assert "min(3, 2) = 2" in first["caption"] and "G6 = x5, x3" in first["key"]


def test_the_axes_say_which_columns():
    shown = texts(frames(tl.play(tl.kmeans_steps(IRIS, 3), columns=["petal_width", 0]))[0])
    assert {"petal_width", "sepal_length", "Points (2 of 4 columns)"} <= set(shown)


def test_a_question_hides_its_answer_and_accepts_every_tie():
    question, answer = frames(tl.play(tl.linkage_steps([0, 3, 6, 10]), ask=True))[:2]
    assert question["question"] == {"right": ["1,0", "2,1"], "wrong": {}, "forks": ["2,1"]}
    assert "#D55E00" not in "".join(drawings(question))
    assert "#D55E00" in "".join(drawings(answer))


def test_a_stepper_follows_a_tie_that_comes_later():
    stepper = tl.Stepper(tl.linkage_steps([0, 3, 6, 20, 21], "complete"), ask=True)
    stepper.index = 2
    stepper._receive(None, {"follow": "2,1", "index": 2}, [])
    assert (stepper.index, stepper.step.merged.members) == (3, (1, 2))
    stepper.back()
    assert stepper.step.merged.members == (3, 4)


def test_a_stepper_follows_another_tied_cell():
    stepper = tl.Stepper(tl.linkage_steps([0, 3, 6, 10], "complete"), ask=True)
    stepper._receive(None, {"follow": "2,1", "index": 0}, [])
    assert stepper.step.merged.members == (1, 2)
    stepper.index = 3
    assert stepper.step.height == 6 and "max(" in on_show(stepper)["caption"]


@pytest.mark.parametrize("steps", [tl.linkage_steps(IRIS), tl.kmeans_steps(IRIS, 3, "hierarchy")])
def test_a_stepper_pulls_only_a_few_steps_ahead(steps):
    pulled = []
    stepper = tl.Stepper(pulled.append(step) or step for step in steps)
    stepper.next()
    assert len(pulled) <= 5 and any(stepper.step is step for step in pulled)


def test_recordings_are_repeatable_and_carry_a_still(tmp_path):
    one, two = (tl.play(tl.linkage_steps(POINTS)) for _ in range(2))
    assert one.html == two.html
    still = unquote(re.search(r'<img [^>]*src="data:image/svg\+xml,([^"]+)"', one.html)[1])
    assert ElementTree.fromstring(still).get("width") == "1000"
    with pytest.raises(ValueError, match=".html"):
        one.save(tmp_path / "lesson.ipynb")


def test_own_passes_are_copied_and_drawn_as_given():
    def mine():
        centres, labels = np.array([[0.0, 0], [5, 5]]), np.zeros(5, dtype=int)
        yield centres, None
        yield centres, labels
        centres[1], labels[:2] = np.nan, 7
        yield centres, labels

    captions = [frame["caption"] for frame in frames(tl.play(mine(), POINTS)) if texts(frame)]
    assert "sizes 5, 0. Inertia 157" in captions[1]
    assert "Centre 1 is not a finite" in captions[2] and "Label 7" in captions[2]


def test_own_merges_are_drawn_as_given():
    shown = frames(tl.play([(0, 4, 9), (4, 2, -1), (0, 2, 3)], POINTS))
    assert "G6 and C merge at height -1" in shown[2]["caption"] and texts(shown[2])
    assert "same cluster already" in shown[3]["caption"]
    assert len(frames(tl.play([(0, 4, 9)], LI_HANG))) == 2


@pytest.mark.parametrize("form", [np.array, list, tuple, pd.Series])
def test_an_array_of_labels_is_a_step(form):
    steps = [form(labels) for labels in ([-1] * 5, [0, 0, -1, 4, -1], [0, 0, 0, 4, 4])]
    assert [frame["caption"] for frame in frames(tl.play(steps, POINTS))] == [
        "Your step 1: no labels yet.",
        "Your step 2: cluster sizes 2, 1. Rows in no cluster: 2. Labels changed: 3.",
        "Your step 3: cluster sizes 3, 2. Labels changed: 2.",
    ]


def test_labels_are_copied_and_are_not_mistaken_for_other_steps():
    def mine(n):
        labels = np.zeros(n, dtype=int)
        yield labels
        labels[0] = 1
        yield labels

    for n in (2, 3, 4):
        assert tl.Stepper(mine(n), POINTS[:n]).step.tolist() == [0] * n
    assert "merge at height 1" in frames(tl.play([(0, 1, 1)], POINTS[:3]))[1]["caption"]


def failing(error):
    yield POINTS[:2], [0, 0, 0, 1, 1]
    raise error


@pytest.mark.parametrize(
    ("error", "told"), [(KeyError("oops"), "KeyError"), (KeyboardInterrupt(), "Interrupted")]
)
def test_a_failing_generator_is_reported_in_the_widget(error, told):
    stepper = tl.Stepper(failing(error), POINTS)
    assert told in on_show(stepper)["caption"]
    stepper.next()
    assert stepper.index == 0


def test_an_endless_generator_is_stopped():
    stepper = tl.Stepper(itertools.repeat((POINTS[:2], [0, 0, 0, 1, 1])), POINTS)
    stepper.index = 10**6
    assert "Does the loop ever end" in on_show(stepper)["caption"]


def test_large_data_is_sampled_and_says_so():
    stepper = tl.Stepper(tl.kmeans_steps(tl.make_points(n=50_000), 3))
    assert "a sample of 2,000 of 50,000 rows" in on_show(stepper)["panels"][0]["title"]


def used_up():
    list(steps := tl.linkage_steps(POINTS))
    return steps


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tl.play([]), "no steps"),
        (lambda: tl.Stepper(used_up()), "only once"),
        (lambda: tl.play(tl.kmeans(POINTS, 2)), "kmeans_steps"),
        (lambda: tl.play([(0, 1, 2)]), "give their points"),
        (lambda: tl.play([[0, 1, 1, 0]], POINTS), "5 whole numbers"),
        (lambda: tl.play([list("abbab")], POINTS), "5 whole numbers"),
        (lambda: tl.play(iter([0, 1, 1, 0, 1]), POINTS), "Each step must be"),
        (lambda: tl.play([(0, 5, 2)], POINTS), "rows are 0 to 4"),
        (lambda: tl.play([([1, 2], [0] * 5)], POINTS), "shape"),
        (lambda: tl.play(itertools.repeat((POINTS[:2], [0] * 5)), POINTS), "Stepper"),
        (lambda: tl.play(tl.linkage_steps(np.arange(450))), "Stepper"),
        (lambda: tl.Stepper(tl.linkage_steps(np.arange(501))), "sample"),
        (lambda: tl.play(tl.kmeans_steps(IRIS, 2), columns=["a", "b"]), "petal_width"),
        (lambda: tl.play(tl.kmeans_steps(IRIS, 2), language="fr"), "en, zh"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("explore", [tl.explore_distances, tl.explore_linkage, tl.explore_kmeans])
def test_every_option_and_step_of_every_explorer(explore, language):
    explorer = explore(IRIS[::25], language=language)
    for control in explorer.controls.values():
        options = [value for _, value in control.options] if hasattr(control, "options") else [1, 4]
        for value in [*options, control.value]:
            control.value = value
            assert explorer.message.value == ""
            for index in range(len(explorer.stepper.playback)):
                explorer.stepper.index = index
                assert texts(on_show(explorer.stepper))


def test_explorers_give_their_result_and_tell_their_errors():
    explorer = tl.explore_linkage(POINTS)
    explorer.controls["metric"].value = "manhattan"
    explorer.controls["groups"].value = 2
    assert explorer.result.merges[-1].height == 5 and explorer.labels.tolist() == [0, 0, 0, 1, 1]
    explorer.controls["method"].value = "ward"
    assert "needs Euclidean distance" in explorer.message.value
    assert explorer["method"] == explorer.result.merges[0].method == "single"
    explorer.controls["metric"].value = "euclidean"
    explorer.controls["method"].value = "ward"
    assert explorer.message.value == "" and explorer.result.merges[0].method == "ward"
    distances = tl.explore_distances(POINTS)
    distances.controls["metric"].value = "manhattan"
    distances.stepper.index = 1
    assert (
        on_show(distances.stepper)["caption"] == "C to A: 1 + 2 = 3"
        and distances.result.values[2, 0] == 3
    )


def test_editing_points_and_centres():
    explorer = tl.explore_kmeans(POINTS, k=2)
    edit(explorer, drop=pixel(explorer, 4, 2), handle=1)
    np.testing.assert_allclose(explorer.stepper.step.centres[1], [4, 2])
    assert explorer.controls["init"].label == "placed by you"
    explorer.controls["click"].value = "add"
    edit(explorer, 1000, click=pixel(explorer, 5, 1, 1000))
    np.testing.assert_allclose(explorer.data.iloc[-1], [5, 1])
    explorer.controls["click"].value = "remove"
    for point in POINTS.to_numpy():
        edit(explorer, click=pixel(explorer, *point))
    assert len(explorer.result.labels) == 2 and "distinct rows" in explorer.message.value
    explorer.controls["k"].value = 3
    assert explorer["k"] == len(explorer.result.centres) == 2
    assert explorer.controls["init"].label == "placed by you"
    explorer.controls["k"].value = 1
    assert [label for label, _ in explorer.controls["init"].options][-1] == "hierarchy"
    assert explorer["init"] == "k-means++"


def test_a_click_moves_no_axis_and_adds_nothing_outside_them():
    explorer = tl.explore_kmeans(POINTS, k=2)
    explorer.controls["click"].value = "add"
    before, axes = pixel(explorer, 2, 3), explorer.stepper.playback.scene.plane_at(1, 640)
    edit(explorer, click=(320, axes.y.start + 35))  # on the axis's title
    assert len(explorer.data) == 5
    edit(explorer, click=(axes.x.end, axes.y.end))
    explorer.stepper.index = 99
    assert len(explorer.data) == 6 and pixel(explorer, 2, 3) == before


def test_a_refused_setting_goes_back_and_a_warning_stays():
    explorer = tl.explore_linkage(POINTS.assign(z=1))
    explorer.controls["scaling"].value = "zscore"
    explorer.controls["method"].value = "ward"
    explorer.controls["metric"].value = "manhattan"
    assert "undone" in explorer.message.value
    explorer.controls["groups"].value = 1
    assert explorer.controls["metric"].label == "Euclidean" and "z" in explorer.message.value
    assert "undone" not in explorer.message.value
    assert on_show(explorer.stepper)["caption"] == "Not cut: all 5 rows are in one group."


@pytest.mark.parametrize(
    "result",
    [
        None,
        [0, 1, 1, 0, 1],
        np.array([0, 1, 1, 0, 1]),
        (0, 1, 2.5),
        np.eye(2),
        (np.ones((3, 2)), np.array([0, 1, 1, 0, 2])),
        ([0, 1, 1, 0, 1], [[1, 1], [6, 5]], 12.5),
    ],
)
def test_return_in_place_of_yield_is_named(result):
    with pytest.raises(ValueError, match="`return` where it should say `yield`"):
        tl.play(result, POINTS)


@pytest.mark.parametrize("form", [list, np.array])
def test_a_returned_list_of_steps_still_plays(form):
    assert tl.play(form([[0, 1, 1.0], [2, 3, 4.0]]), POINTS).frames == 3
    assert tl.play(form([[0, 0, 1, 1, 1]] * 2), POINTS).frames == 2
    assert tl.play([[np.eye(2), [0, 0, 1, 1, 1]]] * 2, POINTS).frames == 2


def test_a_step_is_saved_as_a_picture_by_the_number_that_the_player_shows(tmp_path):
    def saved(recording, **step):
        recording.save(tmp_path / "step.svg", **step)
        assert "var(" not in (svg := (tmp_path / "step.svg").read_text(encoding="utf-8"))
        return "".join(ElementTree.fromstring(svg).itertext())

    merges, own = tl.play(tl.linkage_steps(POINTS)), tl.play([[0, 0, 1, 1, 1]] * 4, POINTS)
    assert frames(merges)[3]["caption"] in saved(merges, step=3)
    assert "Merge 4:" in saved(merges) and "Your step 3:" in saved(own, step=3)
    for name, step, told in [("a.svg", 5, "0 to 4"), ("a.svg", -1, "least"), ("a.html", 1, "svg")]:
        with pytest.raises(ValueError, match=told):
            merges.save(tmp_path / name, step=step)


def test_every_ready_made_shape_and_an_interrupted_run(monkeypatch):
    explorer = tl.explore_kmeans()
    for _, shape in explorer.controls["shape"].options:
        explorer.controls["shape"].value = shape
        assert explorer.result.converged and explorer.data.equals(tl.make_points(shape)[["x", "y"]])

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("teachlib.algorithms.kmeans.nearest", interrupt)
        explorer.controls["k"].value = 5
    assert "Interrupted" in explorer.message.value
    explorer.controls["k"].value = 4
    assert len(explorer.result.centres) == 4


@pytest.mark.parametrize("offset", [(0, 0), (0.1, -0.2), (-0.2, 0.2), (0.3, 0), (0, 0.3)])
def test_the_numbers_of_close_centres_do_not_hide_each_other(offset):
    start = np.array([4, 3]) + np.outer([0, 1, 2], offset)
    plane = panels(frames(tl.play(tl.kmeans_steps(POINTS, 3, start)))[0])[0]
    rings, offsets = (
        plane.placed(path) for path in ("g[@data-drag]", "g[@data-drag]/g[@transform]")
    )
    badges = np.add([at for _, at in rings], [at for _, at in offsets])
    assert len(badges) == 3
    assert all(np.linalg.norm(a - b) >= 20 for a, b in itertools.combinations(badges, 2))
