"""How long the checks take, and how often the check of a cut cannot decide."""

from collections import Counter
from functools import partial

import numpy as np
from benchmarks.timing import heading, line, shown, side_by_side

import teachlib as tl
from teachlib import practice
from teachlib.classroom import Version

METHODS = ["single", "complete", "average", "centroid", "ward"]


def by_chance(x, method, seed):
    """A right tree, with each tie settled at random."""
    rng = np.random.default_rng(seed)
    metric = "euclidean" if method in ("centroid", "ward") else "manhattan"
    tree = tl.linkage(x, method, metric, choose=lambda pairs: pairs[rng.integers(len(pairs))])
    return tree, (method, metric)


def one_moved(labels):
    moved = labels.copy()
    row = np.flatnonzero(labels == np.bincount(labels).argmax())[-1]
    moved[row] = (moved[row] + 1) % 3
    return moved


def scores(rows, seed):
    return np.random.default_rng(seed).integers(1, 6, (rows, 3))


def homework_1():
    heading("A right answer to homework 1", "Time")
    points = Version("0042", "linkage by hand", format=1).linkage_points()
    tree, question = tl.linkage(points, "single", "manhattan"), ("single", "manhattan")
    triangles = [
        [row[:i] for i, row in enumerate(matrix.values.tolist())][1:]
        for matrix in [
            tl.distance_matrix(points, "manhattan"),
            *(merge.matrix for merge in tree.merges[:4]),
        ]
    ]
    merges = [(merge.row.label, merge.column.label, merge.height) for merge in tree.merges]
    jobs = [
        partial(practice.check_distances, triangles[0], points, "manhattan"),
        partial(practice.check_merges, merges, points, *question),
        partial(practice.check_matrices, triangles[1:], points, *question),
        partial(practice.check_groups, tree.cut(3), points, 3, *question),
    ]
    for job, seconds in zip(jobs, side_by_side(*jobs), strict=True):
        assert job()
        line(f"`{job.func.__name__}`", shown(seconds))


def large_jobs(x):
    """For each check, pairs of calls: with a right answer, and with one that goes wrong late."""
    for method in METHODS:
        tree, question = by_chance(x, method, seed=0)
        merges = tree.to_scipy()
        late = merges.copy()
        late[-1, 2] *= 1.5
        yield [partial(practice.check_merges, given, x, *question) for given in (merges, late)]
        right = [merge.matrix.values for merge in tree.merges[:-1]]
        both = right, [*right[:-1], 1.5 * right[-1]]
        yield [partial(practice.check_matrices, given, x, *question) for given in both]
        both = tree.cut(3), one_moved(tree.cut(3))
        yield [partial(practice.check_groups, given, x, 3, *question) for given in both]
    steps = [step for step in tl.kmeans_steps(x, 3, init=x[:3]) if step.phase == "assign"]
    passes, end = [(step.centres, step.labels) for step in steps], steps[-1]
    for check, both in [
        (practice.check_labels, (end.labels, one_moved(end.labels))),
        (practice.check_centres, (end.centres, end.centres + 0.3)),
        (practice.check_passes, (passes, [*passes[:-1], (end.centres, one_moved(end.labels))])),
    ]:
        yield [partial(check, given, x, x[:3]) for given in both]


def at_200_rows():
    heading(
        "200 rows, slowest method", "No ties: right", "wrong", "Scores of 1 to 5: right", "wrong"
    )
    slowest = {}
    for table, x in enumerate([np.random.default_rng(0).normal(size=(200, 3)), scores(200, 0)]):
        for jobs in large_jobs(x):
            times = slowest.setdefault(jobs[0].func.__name__, [0] * 4)
            for column, seconds in enumerate(side_by_side(*jobs, most=1), 2 * table):
                times[column] = max(times[column], seconds)
    for name, times in slowest.items():
        line(f"`{name}`", *map(shown, times))


def undecided_cuts(tables=10):
    heading(f"Undecided cuts, of {tables} tables of scores", *METHODS)
    for rows in (40, 200):
        counts = Counter()
        for method in METHODS:
            for seed in range(tables):
                x = scores(rows, seed)
                tree, question = by_chance(x, method, seed)
                for kind, cut in ("right", tree.cut(3)), ("one row moved", one_moved(tree.cut(3))):
                    feedback = practice.check_groups(cut, x, 3, *question)
                    assert kind != "right" or feedback.mistake in ("", "undecided")
                    counts[kind, method] += feedback.mistake == "undecided"
        for kind in ("right", "one row moved"):
            line(f"{rows} rows, {kind}", *(counts[kind, method] for method in METHODS))


def main():
    homework_1()
    at_200_rows()
    undecided_cuts()
