"""Right work passes however a textbook writes it. The answers here come from SciPy and pandas."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.stats import zscore

import teachlib as tl
from teachlib.practice import (
    check_centres,
    check_distances,
    check_groups,
    check_labels,
    check_matrices,
    check_merges,
    check_number,
    check_passes,
    check_rows,
    check_scaled,
)
from teachlib.practice.conventions import WORDS

FIVE = pd.DataFrame({"x": [1, 2, 6, 8, 11]}, index=list("ABCDE"))
PAIRS = [("A", "B"), ("C", "D"), ("G7", "E"), ("G6", "G8")]
PLACES = ["last", "first", "parent", "later parent"]
HEIGHTS = {
    "plain": lambda h: h,
    "squared": lambda h: h**2,
    "rise": lambda h: h**2 / 2,
    "root rise": lambda h: h / 2**0.5,
}
METHODS = [(method, "plain") for method in ("single", "complete", "average", "centroid")]
METHODS += [("centroid", "squared"), *(("ward", heights) for heights in HEIGHTS)]


def between(x, a, b, method):
    """The distance between two clusters, from its definition."""
    if method in ("centroid", "ward"):
        weight = 2 * len(a) * len(b) / (len(a) + len(b)) if method == "ward" else 1
        return weight**0.5 * np.linalg.norm(x[a].mean(axis=0) - x[b].mean(axis=0))
    return {"single": np.min, "complete": np.max, "average": np.mean}[method](cdist(x[a], x[b]))


def textbook(x, method, place):
    """SciPy's run, as each matrix with the members of its rows."""
    clusters = [[row] for row in range(len(x))]
    order = clusters.copy()
    for i, j in hierarchy.linkage(x, method)[:-1, :2].astype(int):
        earlier, later = sorted(order.index(clusters[c]) for c in (i, j))
        clusters.append(clusters[i] + clusters[j])
        del order[later], order[earlier]
        places = {"last": len(order), "first": 0, "parent": earlier, "later parent": later - 1}
        order.insert(places[place], clusters[-1])
        square = [[between(x, a, b, method) * (a != b) for b in order] for a in order]
        yield np.array(square), order.copy()


def alike(table, method, place):
    """The places that give the same matrices as this one."""
    orders = {p: [order for _, order in textbook(table.values, method, p)] for p in PLACES}
    return [p for p in PLACES if orders[p] == orders[place]]


def random_table(seed, rows=7):
    values = np.random.default_rng(seed).normal(size=(rows, 2)) * [5, 20]
    return pd.DataFrame(values, index=list("ABCDEFGHIJKL"[:rows]), columns=["x", "y"])


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize(("method", "heights"), METHODS)
def test_matrices_pass_in_any_convention_and_fail_if_one_cell_is_off(method, heights, place):
    for seed in range(3):
        table = random_table(seed)
        given = [HEIGHTS[heights](square) for square, _ in textbook(table.values, method, place)]
        feedback = check_matrices(given, table, method)
        assert feedback and any(WORDS[p] in feedback.message for p in alike(table, method, place))
        assert (WORDS[heights] in feedback.message) == (method in ("centroid", "ward"))
        assert check_matrices(given, table, method, convention=(place, heights))
        other = "first" if place == "last" else "last"
        assert check_matrices(given, table, method, convention=other).mistake == "row order"
        given[seed + 1][[0, 1], [1, 0]] *= 1.1
        feedback = check_matrices(given, table, method)
        assert not feedback and f"after merge {seed + 2}," in feedback.message


def test_one_answer_must_keep_to_one_place():
    table = random_table(0)
    first, last = ([s for s, _ in textbook(table.values, "single", p)] for p in ("first", "last"))
    assert not check_matrices([first[0], *last[1:]], table)


@pytest.mark.parametrize("joint", [",", "", "+", "、"])
def test_labelled_rows_may_stand_in_any_order(joint):
    table, rng, given = random_table(1), np.random.default_rng(0), []
    for square, order in textbook(table.values, "average", "last"):
        names = [joint.join(table.index[rows]) for rows in order]
        rows, columns = rng.permutation(len(names)), rng.permutation(len(names))
        given.append(pd.DataFrame(square, names, names).iloc[rows, columns])
    assert WORDS["labelled"] in check_matrices(given, table, "average").message
    assert check_matrices(given, table, "average", convention="last").mistake == "row order"
    names = list(given[0].index)
    swapped = {names[0]: names[1], names[1]: names[0]}
    given[0] = given[0].rename(index=swapped, columns=swapped)
    assert not check_matrices(given, table, "average")


def test_labelled_tables_and_numbers_are_matched_by_their_labels():
    table = random_table(2)
    assert check_scaled((table / table.abs().max()).iloc[::-1, ::-1], table, "max")
    assert check_number(table.mean().iloc[::-1], table.mean())
    square = pd.DataFrame(squareform(pdist(table)), table.index, table.index)
    assert check_distances(square.iloc[::-1], table)
    assert not check_distances(pd.DataFrame(square.values, *[table.index[::-1]] * 2), table)


@pytest.mark.parametrize(("method", "heights"), METHODS)
def test_merges_pass_in_any_convention_and_fail_if_one_height_is_off(method, heights):
    for seed in range(4):
        table = random_table(seed, rows=9)
        given = hierarchy.linkage(table, method)
        given[:, 2] = HEIGHTS[heights](given[:, 2])
        assert check_merges(given, table, method)
        assert check_merges(given, table, method, convention=heights)
        given[2 * seed, 2] *= 1.1
        assert check_merges(given, table, method).score == 7.5 / 8


@pytest.mark.parametrize(
    ("method", "heights", "convention"),
    [
        ("ward", [0.5, 2, 10.667, 56.033], "rise"),
        ("ward", [Fraction(1), Fraction(4), Fraction(64, 3), Fraction(1681, 15)], "squared"),
        ("centroid", [1, 4, 16, 46.69], "squared"),
    ],
)
def test_the_five_samples_of_the_textbooks(method, heights, convention):
    given = [(*pair, height) for pair, height in zip(PAIRS, heights, strict=True)]
    assert check_merges(given, FIVE, method).message == f"Convention: {WORDS[convention]}."
    assert check_merges(given, FIVE, method, convention="plain").mistake == "other heights"


@pytest.mark.parametrize(("ddof", "name", "other"), [(0, "n", "n-1"), (1, "n-1", "n")])
def test_z_scores_may_divide_by_n_or_by_one_less(ddof, name, other):
    table = random_table(3)
    z = zscore(table.values, ddof=ddof)
    tree = hierarchy.linkage(z, "average")
    checks = [
        (check_scaled, z, (table, "zscore")),
        (check_distances, squareform(pdist(z)), (table, "euclidean", "zscore")),
        (check_merges, tree, (table, "average", "euclidean", "zscore")),
    ]
    for check, answer, question in checks:
        assert check(answer, *question).message == f"Convention: {WORDS[name]}."
        assert check(answer, *question, convention=name)
        assert check(answer, *question, convention=other).mistake.endswith(" sd")


@pytest.mark.parametrize("convention", ["squared", "n", "top", 3])
def test_a_convention_that_cannot_apply_is_refused(convention):
    with pytest.raises(ValueError, match="convention"):
        check_merges([("A", "B", 1)], FIVE, convention=convention)


def test_work_may_follow_from_a_rounded_table_though_its_merges_come_in_another_order():
    table, reordered = tl.load("provinces"), 0
    for top in range(0, 20, 2):
        data = table.iloc[top : top + 12]
        scaled = (data / data.max()).round(2)
        square = squareform(pdist(scaled, "cityblock"))
        tree = hierarchy.linkage(pdist(scaled, "cityblock"), "average")
        question = data, "average", "manhattan", "max"
        assert check_distances(square, data, "manhattan", "max", after=scaled)
        assert not check_distances(square, data, "manhattan", "max")
        assert "follows" in check_merges(tree, *question, after=scaled).message
        assert check_merges(tree, *question, after=(scaled, square))
        assert not check_merges(tree, *question, after=square)  # it is right only after `scaled`
        for k in range(2, 12):
            cut = tl.linkage(scaled, "average", "manhattan").cut(k)
            assert check_groups(cut, data, k, *question[1:], after=scaled)
            reordered += not check_groups(cut, data, k, *question[1:])
    assert reordered


@pytest.mark.parametrize(
    "earlier", [None, ..., 0, "x", len, [[1, 2]], (None, ...), {"a": 1}, np.full((7, 2), np.nan)]
)
def test_an_earlier_answer_that_is_no_answer_costs_nothing(earlier):
    table = random_table(4)
    scaled = table / table.abs().max()
    assert check_merges(hierarchy.linkage(scaled), table, scale="max", after=earlier)
    assert (
        check_merges(hierarchy.linkage(table), table, scale="max", after=earlier).mistake
        == "not scaled"
    )
    assert check_labels([0, 0, 1], [0, 1, 9], [0, 9], after=earlier)


def test_a_wrong_earlier_answer_makes_nothing_right():
    table = random_table(4)
    slipped = tl.scale(table, "minmax")
    assert not check_merges(hierarchy.linkage(slipped), table, scale="max", after=slipped)


def test_each_matrix_may_follow_from_the_one_before_as_it_was_rounded():
    exam = tl.Distances([[1], [2.04, 2.24], [2.5, 2.74, 8.049]])
    assert check_matrices([[[8.0], [2.14, 2.62]], [[4.413]]], exam, "average")  # exactly, 4.430
    assert not check_matrices([[[8.049], [2.14, 2.62]], [[4.413]]], exam, "average")


def test_rows_may_go_to_the_centres_as_the_student_rounded_them():
    data, rounded = [0, 0, 5, 5.51, 13.15], [1.7, 9.33]  # 1.667 and 9.33: halfway is 5.498
    start, labels = [1, 10], [0, 0, 0, 0, 1]
    assert not check_labels(labels, data, start, passes=2)
    assert check_labels(labels, data, start, passes=2, after=rounded)
    assert not check_labels(labels, data, start, passes=2, after=[1.9, 9.33])
    assert check_centres([2.63, 13.15], data, start, passes=2, after=rounded)
    run = [(start, [0, 0, 0, 1, 1]), (rounded, labels), ([2.63, 13.15], labels)]
    assert check_passes(run, data, start)


@pytest.mark.parametrize(
    ("given", "fine"), [(1230, True), (1200, True), (1235, True), (1240, False), (1000, False)]
)
def test_large_numbers_may_be_rounded_to_two_digits(given, fine):
    assert check_number(given, 1234.5).passed == fine


@pytest.mark.parametrize(("given", "right"), [(5, 25), (2.5, 10), (3, 4), (4.2, 4), (7.1, 50)])
def test_rounding_is_not_blamed_for_other_mistakes(given, right):
    feedback = check_number(given, right)
    assert feedback.mistake == "wrong value" and "digits" not in feedback.message


@pytest.mark.parametrize(
    "pairs",
    [
        [("a", "b"), (" c", "D "), ("cd", "e"), ("AB", "CDE")],
        [("A", "B"), ("C", "D"), ("g7 ", "E"), ("G6", "G8 ")],
        [("Ａ", "B"), ("C", "D"), ("{C, D}", "E"), ("A，B", "C D E")],
    ],
)
def test_names_may_be_typed_loosely(pairs):
    assert check_merges([(*p, h) for p, h in zip(pairs, [1, 2, 3, 4], strict=True)], FIVE)


def test_rows_indexed_from_1_may_be_called_by_those_numbers():
    data = FIVE.set_axis([1, 2, 3, 4, 5])
    assert check_merges([(1, 2, 1), (3, 4, 2), (7, 5, 3), ([1, 2], [3, 4, 5], 4)], data)
    assert check_merges([(0, 1, 1), (2, 3, 2), (2, 4, 3), (0, 4, 4)], data)
    assert not check_merges([(1, 2, 1), (2, 3, 2), (3, 5, 3), (1, 5, 4)], data)
    assert check_groups([[1, 2], [3, 4, 5]], data, 2)
    assert check_rows([4, 5], data, [3, 4])


def test_a_count_beyond_the_end_means_every_step():
    tree = tl.linkage(FIVE)
    assert check_merges(tree, FIVE, count=5)
    assert not check_merges([*tree.merges, (0, 1, 9)], FIVE, count=5)
    assert check_matrices([merge.matrix for merge in tree.merges], FIVE, count=5)
    with pytest.raises(ValueError, match="count"):
        check_merges(tree, FIVE, count=0)
