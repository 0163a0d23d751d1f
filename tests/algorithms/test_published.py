"""Worked examples from textbooks and exams, and the course's two exercises."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

import teachlib as tl

SOURCES = json.loads((Path(__file__).parents[1] / "reference/published.json").read_text("utf-8"))
CASES = [(name, case) for name, source in SOURCES.items() for case in source["cases"]]


@pytest.mark.parametrize(("name", "case"), CASES)
def test_worked_example(name, case):
    source = SOURCES[name]
    names = np.array(source["names"])
    if "distances" in source:
        data = tl.Distances(source["distances"], names)
    else:
        data = pd.DataFrame(source["points"], index=names)
    if "merges" in case:
        trees = [tl.linkage(data, case["method"], choose=lambda p, i=i: p[i]) for i in (0, -1)]
        made = [[sorted(names[list(m.merged.members)]) for m in tree.merges] for tree in trees]
        assert [members for members, _ in case["merges"]] in made
        assert (made[0] != made[1]) == (case["trees"] > 1)
        assert [m.height for m in trees[0].merges] == pytest.approx([h for _, h in case["merges"]])
        for merge, triangle in zip(trees[0].merges, case.get("matrices", []), strict=False):
            assert np.array_equal(merge.matrix, tl.Distances(triangle))
        return
    if case["method"] == "kmeans":
        steps = list(tl.kmeans_steps(data, len(case["init"]), init=data.loc[case["init"]]))
        np.testing.assert_allclose(steps[2].centres, case["first_centres"], atol=0.00051)
        assert steps[-1].passes == case["passes"]
        assert steps[-1].inertia == pytest.approx(case["inertia"], abs=1e-6)
        labels = steps[-1].labels
    else:
        labels = tl.linkage(data, case["method"]).cut(case["k"])
    assert {frozenset(names[labels == j]) for j in set(labels)} == set(
        map(frozenset, case["clusters"])
    )


def test_the_iris_pipeline():
    iris = tl.load("iris")
    assert np.array_equal(iris.iloc[:, :4], load_iris().data)
    groups = tl.linkage(iris, metric="sqeuclidean").cut(3)
    assert np.bincount(groups).tolist() == [50, 98, 2]
    assert tl.central_members(iris, groups).tolist() == [7, 126, 117]
    end = tl.kmeans(iris, 3, init="hierarchy")
    assert (end.passes, np.bincount(end.labels).tolist()) == (6, [50, 62, 38])
    assert end.inertia == pytest.approx(78.851441, abs=1e-6)


def test_the_province_exercise(province_merges):
    scaled = tl.scale(tl.load("provinces", language="zh"), "max")
    steps = tl.linkage_steps(scaled, "single", "manhattan")
    for merge, (height, sentence) in zip(steps, province_merges, strict=True):
        assert merge.describe("zh").startswith(sentence + "。")
        assert merge.height == pytest.approx(height, abs=5e-7)
