"""Checking data, scaling it, and the Distances type."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist, pdist
from sklearn import preprocessing

import teachlib as tl
from teachlib.tables.shapes import SHAPES
from teachlib.words import numbers

SQUARE = [[0, 2, 7], [2, 0, 5], [7, 5, 0]]
TAKERS = [tl.scale, tl.distance_matrix, tl.linkage_steps, lambda data: tl.kmeans_steps(data, 1)]


@pytest.mark.parametrize("take", TAKERS)
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pd.DataFrame({"gdp": [1, 2, 90], "invest": [2, 2, None]}, list("ABC")), '"C".*"invest"'),
        (pd.DataFrame({"x": pd.array([1, None], dtype="Int64")}), 'Row "1" has no value'),
        ([[1, 2], [3, None]], 'Row "1" has no value'),
        (np.ma.masked_equal([[1, 2], [3, -9]], -9), 'Row "1" has no value'),
        ([[1, np.inf], [3, 4]], "infinite"),
        (pd.DataFrame({"x": [1, 2], "city": ["a", "b"]}), '"city"'),
        ([["1", "2"], ["3", "4"]], "numbers"),
        ([[1j, 2], [3, 4]], "numbers"),
        ([[1, 2], [3]], "Row 1"),
        ([], "empty"),
        (np.zeros((2, 2, 2)), "dimension"),
        ("table.csv", "read_table"),
        ([1e200, 0], "unit"),
        (SQUARE, "Distances.*as_points=True"),
        (np.tril(SQUARE), "Distances"),
        (np.triu(SQUARE), "Distances"),
    ],
)
def test_bad_data_is_refused_by_name(take, data, message):
    with pytest.raises(ValueError, match=message):
        take(data)


def test_a_square_can_be_taken_as_points():
    assert tl.distance_matrix(SQUARE, as_points=True).values[0, 1] == pytest.approx(12**0.5)


@pytest.mark.parametrize(
    ("method", "scaler"),
    [
        ("max", preprocessing.maxabs_scale),
        ("minmax", preprocessing.minmax_scale),
        ("zscore", preprocessing.scale),
    ],
)
def test_scaling_agrees_with_scikit_learn_and_keeps_the_type(method, scaler):
    iris = tl.load("iris")
    scaled = tl.scale(iris, method)
    np.testing.assert_allclose(scaled.iloc[:, :4], scaler(iris.iloc[:, :4]), atol=1e-12)
    assert scaled["species"].equals(iris["species"]) and iris.equals(tl.load("iris"))
    for data in ([1, 2, 4], [[1, 5], [2, 3]], np.array([1, 2, 4]), pd.Series([1, 2, 4])):
        result = tl.scale(data, method)
        assert type(result) is type(data) and np.shape(result) == np.shape(data)


@pytest.mark.parametrize("method", ["max", "minmax", "zscore"])
def test_constant_columns_become_zeros_and_are_named(method):
    table = pd.DataFrame({"x": [1, 2, 6], "rate": 0.1, "year": 2020})
    with pytest.warns(UserWarning, match='"rate", "year"'):
        scaled = tl.scale(table, method)
    assert not scaled[["rate", "year"]].any(axis=None)
    if method == "zscore":
        np.testing.assert_allclose(pdist(scaled), [0.4629100499, 2.3145502494, 1.8516401995])


def test_max_scaling_uses_the_largest_magnitude():
    with pytest.warns(UserWarning):
        scaled = tl.scale([[-8, -5, 0, -20], [-4, -1, 0, -10], [-2, 0, 0, 0.1]], "max")
    assert scaled == [[-1, -1, 0, -1], [-0.5, -0.2, 0, -0.5], [-0.25, 0, 0, 0.005]]


@pytest.mark.parametrize(
    "rows",
    [
        SQUARE,
        [[2], [7, 5]],
        [[], [2], [7, 5]],
        [[0], [2, 0], [7, 5, 0]],
        np.tril(SQUARE),
        np.triu(SQUARE),
        [[2, 7], [5]],
    ],
)
def test_every_way_of_typing_distances(rows):
    distances = tl.Distances(rows, "ABC")
    assert distances.values.tolist() == SQUARE
    assert [merge.height for merge in tl.linkage_steps(distances)] == [2, 5]


def test_rounding_sized_asymmetry_is_accepted():
    distances = tl.Distances([[1e-17, 0.30000000000000004, 7], [0.3, 0, 5], [7, 5, 0]])
    assert [merge.height for merge in tl.linkage_steps(distances)] == [0.3, 5]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([[0, 2, 7], [2, 0, 5], [1, 5, 0]], '"A" to "C" is 7.*is 1'),
        ([[2], [-7, 5]], '"C" to "A".*negative'),
        ([[2], [None, 5]], '"A" to "C" is missing'),
        ([[2], [np.inf, 5]], '"C" to "A"'),
        ([[0, 2, 7], [2, 1, 5], [7, 5, 0]], '"B".*diagonal'),
        ([[2], [7, 5, 3, 1]], "square or a triangle"),
        ([[2]], "3 names for 2 rows"),
    ],
)
def test_bad_distances_are_refused_by_name(rows, message):
    with pytest.raises(ValueError, match=message):
        tl.Distances(rows, "ABC")


def test_undefined_distances_are_refused_by_row():
    table = pd.DataFrame([[1, 2, 3], [0, 0, 0], [0.1, 0.1, 0.1], [2, 4, 6]], index=list("ABCD"))
    for data, metric, message in [
        (table, "cosine", '"B"'),
        (table.drop("B"), "correlation", '"C"'),
        (table[[0, 1]], "correlation", "three"),
    ]:
        with pytest.raises(ValueError, match=message):
            tl.distance_matrix(data, metric)
    assert tl.distance_matrix(table.drop("B"), "cosine").values[0, 2] == 0


@pytest.mark.parametrize("metric", ["euclidean", "sqeuclidean"])
def test_wide_data_keeps_its_small_distances(metric):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(300, 50)) + 1e6 * rng.integers(2, size=(300, 1))
    x[1], x[3] = x[0], x[2] + 1e-7
    for data in (x, x % 1e6 + 1e9, x.round() % 3):
        block = tl.distance_matrix(data, metric).block(slice(None), slice(None))
        np.testing.assert_allclose(block, cdist(data, data, metric), rtol=1e-11)


def test_names_stay_text_and_near_values_do_not_look_tied():
    assert "<b>" not in tl.Distances([[1]], ["<b>", "x"])._repr_html_()
    assert numbers([1.0001, 1.0002, 0.1 + 0.2, 0.3]) == ["1.0001", "1.0002", "0.3", "0.3"]


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_are_seeded(shape):
    points = tl.make_points(shape, 57, seed=1)
    assert len(points) == 57 and points["group"].nunique() == len(SHAPES[shape])
    assert points.equals(tl.make_points(shape, 57, 1)) and not points.equals(
        tl.make_points(shape, 57)
    )
