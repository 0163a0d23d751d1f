"""What makes a run of 31 provinces readable from afar, and a question fair."""

from itertools import groupby

import numpy as np
import pytest
from draw.reading import frames, numbers, panels
from scipy.spatial.distance import cdist

import teachlib as tl
from teachlib.algorithms.methods import METHODS

PROVINCES = tl.scale(tl.load("provinces"), "max")


@pytest.mark.parametrize("method", METHODS)
def test_neighbours_differ_in_colour_and_a_cluster_keeps_its_own(method):
    tree, before = tl.linkage(PROVINCES, method), {}
    for merge, frame in zip(tree.merges, frames(tl.play(tree))[1:], strict=True):
        dendrogram, labels = panels(frame)[2], merge.labels
        branches = [path for path in dendrogram.svg.iter("path") if path.get("data-glide")]
        pairs = zip(tree.merges, branches, strict=False)
        colours = {labels[m.merged.first_row]: path.get("stroke") for m, path in pairs}
        along = [labels[PROVINCES.index.get_loc(name)] for name in dendrogram.leaves()]
        shown = [colours[label] for label, _ in groupby(along) if label in colours]
        assert len(shown) == len(list(groupby(shown)))
        now = {row: colours[label] for row, label in enumerate(labels) if label in colours}
        changed = [row for row in before if before[row] != now[row]]
        assert len(changed) <= min(merge.row.size, merge.column.size)
        before = now


def test_the_tree_fills_its_panel_and_its_axis_is_true():
    tree = tl.linkage(PROVINCES, metric="manhattan")
    for merge, frame in zip(tree.merges, frames(tl.play(tree))[1:], strict=True):
        dendrogram = panels(frame, "wide")[2]
        bar = numbers(dendrogram.paths(**{"class": "tl-newest"})[0])[3]
        assert dendrogram.up(bar) == pytest.approx(merge.height, rel=0.01)
        assert 0.45 < merge.height / dendrogram.up(10) < 1


@pytest.mark.parametrize("size", ["together", "wide", "narrow"])
@pytest.mark.parametrize("data", [PROVINCES, tl.load("provinces")[::5], [[0, 0], [9, 2], [1, 1]]])
def test_data_with_no_negative_number_gets_no_negative_tick(data, size):
    plane = panels(frames(tl.play(tl.linkage_steps(data)))[0], size)[0]
    assert min(float(tick.text) for tick in plane.svg.findall("g[@class='tl-ticks']/text")) >= 0


def test_the_order_of_leaves_tells_nothing_of_merges_to_come():
    shown = frames(tl.play(tl.linkage_steps([0, 50, 1, 52]), ask=True))
    orders = ["".join(panels(frame)[2].leaves()) for frame in shown]
    assert orders[:3] == ["0123", "0213", "0213"]


def test_a_question_on_four_columns_says_so_and_looks_as_it_is():
    for frame in frames(tl.play(tl.kmeans_steps(tl.load("iris"), 3), ask=True)):
        if question := frame["question"]:
            plane = panels(frame)[0]
            point = np.add(numbers(plane.paths(stroke="#F0E442")[0])[:2], 13)
            rings = [at for _, at in plane.placed("g[@data-drag]")]
            nearest = str(cdist([point], rings).argmin())
            assert "All 4 columns count" in frame["caption"]
            assert all("not drawn" in reply for reply in question["wrong"].values())
            assert nearest in question["right"]


def test_one_of_anything_is_singular():
    assert next(tl.kmeans_steps([5], 1)).describe() == "Start with 1 centre: (5)."
    legend = tl.plot_tree(tl.linkage([0, 1, 9]), k=1).get_legend()
    assert legend.get_texts()[0].get_text() == "cut: 1 group"
