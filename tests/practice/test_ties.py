"""On data full of ties, a check says "wrong" only of what no way through them gives."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist
from sklearn.cluster import KMeans

import teachlib as tl
from teachlib.practice import (
    check_centres,
    check_groups,
    check_labels,
    check_matrices,
    check_merges,
    check_passes,
    cut_search,
    kmeans_question,
)

METHODS = ["single", "complete", "average", "centroid", "ward"]


def metric_for(method):
    return "euclidean" if method in ("centroid", "ward") else "manhattan"


def scores(seed, rows, columns=3):
    return np.random.default_rng(seed).integers(1, 6, (rows, columns))


def every_cut(x, method, k):
    """The partitions that some way through the ties gives, by trying every one."""

    def between(a, b):
        a, b = x[list(a)], x[list(b)]
        if method in ("centroid", "ward"):
            weight = len(a) * len(b) / (len(a) + len(b)) if method == "ward" else 1
            return weight * np.sum((a.mean(axis=0) - b.mean(axis=0)) ** 2)
        summary = {"single": np.min, "complete": np.max, "average": np.mean}[method]
        return summary(cdist(a, b, "cityblock"))

    level = {frozenset(frozenset([row]) for row in range(len(x)))}
    for _ in range(len(x) - k):
        before, level = level, set()
        for clusters in before:
            cells = {pair: between(*pair) for pair in combinations(clusters, 2)}
            tied = [pair for pair, d in cells.items() if d <= min(cells.values()) + 1e-9]
            level |= {clusters - {a, b} | {a | b} for a, b in tied}
    return level


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(8))
def test_a_cut_passes_exactly_if_some_way_gives_it(method, seed):
    rng = np.random.default_rng(seed)
    x, k = rng.integers(0, 4, (9, 2)), 2 + seed % 3
    right = every_cut(x, method, k)
    near_misses = set()
    for cut, row in product(right, range(len(x))):
        for target in cut:
            near_misses.add(frozenset(g | {row} if g == target else g - {row} for g in cut))
    others = sorted((cut for cut in near_misses - right if all(cut)), key=str)
    for cut in [*right, *others[:12]]:
        feedback = check_groups([set(group) for group in cut], x, k, method, metric_for(method))
        assert feedback.passed == (cut in right) and feedback.mistake != "undecided"


def test_iris_when_the_last_pair_wins_every_tie():
    iris = tl.load("iris")
    tree = tl.linkage(iris, "complete", "manhattan", choose=lambda pairs: pairs[-1])
    assert check_groups(tree.cut(3), iris, 3, "complete", "manhattan")


@pytest.mark.parametrize("method", ["complete", "average"])
def test_forty_rows_of_scores_pass_whichever_way_they_go(method):
    for seed in range(10):
        x, rng = scores(seed, 40), np.random.default_rng(seed)
        tree = tl.linkage(x, method, "manhattan", choose=lambda p, rng=rng: p[rng.integers(len(p))])
        assert check_groups(tree.cut(3), x, 3, method, "manhattan"), seed
        assert check_merges(tree, x, method, "manhattan"), seed
    assert check_matrices([merge.matrix for merge in tree.merges], x, method, "manhattan")


@pytest.mark.parametrize("method", ["complete", "average", "ward"])
def test_scipys_answers_pass_at_200_rows(method):
    x, metric = scores(0, 200), metric_for(method)
    tree = hierarchy.linkage(pdist(x, metric.replace("manhattan", "cityblock")), method)
    assert check_merges(tree, x, method, metric)
    labels = np.arange(400)
    for number in reversed(range(197)):
        labels[tree[number, :2].astype(int)] = labels[200 + number]
    assert check_groups(labels[:200], x, 3, method, metric)


def test_a_search_that_runs_out_never_says_wrong(monkeypatch):
    monkeypatch.setattr(cut_search, "MOST_MERGES", 40)
    replies = []
    for seed in range(10):
        x, rng = scores(seed, 40), np.random.default_rng(seed)
        tree = tl.linkage(x, "complete", choose=lambda p, rng=rng: p[rng.integers(len(p))])
        replies.append(check_groups(tree.cut(3), x, 3, "complete"))
    assert {reply.mistake for reply in replies} == {"", "undecided"}
    assert all(reply or repr(reply).startswith("Cannot decide.") for reply in replies)


def lloyd(x, centres, rng):
    """k-means that settles each row's tie by chance."""
    run = []
    while len(run) < 2 or (run[-1][1] != run[-2][1]).any():
        gaps = cdist(x, centres)
        near = gaps <= gaps.min(axis=1, keepdims=True) + 1e-9
        labels = (near * rng.random(near.shape)).argmax(axis=1)
        run.append((centres, labels))
        centres = np.array([x[labels == j].mean(axis=0) for j in range(len(centres))])
    return run


@pytest.mark.parametrize("seed", range(12))
def test_kmeans_is_never_called_wrong_for_its_ties(seed):
    x, start = scores(seed, 200 if seed < 3 else 14, 2), np.array([[1.0, 1], [3, 3], [5, 1]])
    run = lloyd(x, start, np.random.default_rng(seed))
    assert check_passes(run, x, start)
    assert check_labels(run[0][1], x, start, passes=1)
    ends = check_labels(run[-1][1], x, start), check_centres(run[-1][0], x, start)
    assert {end.mistake for end in ends} <= ({"", "undecided"} if seed < 3 else {""})
    moved = run[-1][1].copy()
    row = cdist(x, run[-1][0]).min(axis=1).argmin()
    moved[row] = (moved[row] + 1) % 3
    assert check_labels(moved, x, start).mistake not in ("", "undecided")


def test_scikit_learns_kmeans_passes():
    x = tl.load("iris").iloc[:, :4].to_numpy()
    fit = KMeans(3, init=x[:3], n_init=1, tol=0).fit(x)
    assert check_labels(fit.labels_, x, x[:3]) and check_centres(fit.cluster_centers_, x, x[:3])


def test_kmeans_too_says_when_it_cannot_decide(monkeypatch):
    data = [0, 4, *[2] * 6]
    assert check_centres([4 / 3, 2.4], data, [0, 4], passes=1)
    monkeypatch.setattr(kmeans_question, "MOST_ROWS", 1)
    assert check_centres([4 / 3, 2.4], data, [0, 4], passes=1).mistake == "undecided"
