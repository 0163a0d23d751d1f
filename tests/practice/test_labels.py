"""A Series of labels is matched by index, in the checks and in the library."""

import numpy as np
import pandas as pd
import pytest
from scipy.cluster import hierarchy
from sklearn.metrics import silhouette_samples

import teachlib as tl
from teachlib.practice import check_groups, check_labels

PROVINCES, IRIS = tl.load("provinces"), tl.load("iris")
GROUPS = pd.Series(tl.linkage(PROVINCES, "ward").cut(3), PROVINCES.index)


@pytest.mark.parametrize("table", [PROVINCES, IRIS])
def test_checks_read_a_series_by_its_index(table):
    right = pd.Series(tl.linkage(table, "ward").cut(3), table.index)
    for form in right.sort_values(), right.iloc[::-1].to_frame(), right.iloc[::-1].to_dict():
        assert check_groups(form, table, 3, "ward")
    assert not check_groups(right.set_axis(table.index[::-1]), table, 3, "ward")
    start = table.iloc[[0, 9, 20]]
    labels = pd.Series(tl.kmeans(table, 3, init=start).labels, table.index)
    assert check_labels(labels.sort_values(), table, start)


def test_scipys_column_of_labels_is_read():
    column = hierarchy.cut_tree(hierarchy.ward(PROVINCES), 3)
    assert check_groups(column, PROVINCES, 3, "ward")
    assert check_groups(column.tolist(), PROVINCES, 3, "ward")


def test_the_library_reads_a_series_by_its_index():
    right = silhouette_samples(PROVINCES, GROUPS)
    for labels in GROUPS.sort_values(), GROUPS.reset_index(drop=True):
        for data in PROVINCES, tl.distance_matrix(PROVINCES):
            assert tl.silhouette(data, labels) == pytest.approx(right)
        central = tl.central_members(PROVINCES, labels)
        assert list(central) == list(tl.central_members(PROVINCES, GROUPS.to_numpy()))


def test_data_with_no_index_goes_by_position():
    right = silhouette_samples(PROVINCES, GROUPS)
    for data in PROVINCES.to_numpy(), PROVINCES.to_numpy().tolist():
        assert tl.silhouette(data, GROUPS) == pytest.approx(right)


def test_where_either_reading_may_be_meant_the_labels_are_refused():
    table, species = IRIS.sort_values("sepal_width"), IRIS["species"]
    with pytest.raises(ValueError, match=r"to_numpy\(\).*\.loc\[table\.index\]"):
        tl.silhouette(table, species)
    assert tl.silhouette(table, species.loc[table.index]).mean() == pytest.approx(0.503, abs=1e-3)
    assert check_groups(species, table, 3).mistake == "wrong form"
    with pytest.raises(ValueError, match="sort_index"):
        tl.silhouette(IRIS.iloc[:, :4].to_numpy(), table["species"])


def test_labels_of_other_rows_are_refused_by_name():
    with pytest.raises(ValueError, match='Row "Beijing" has no label'):
        tl.silhouette(PROVINCES, GROUPS.rename({"Beijing": "Peking"}))
    with pytest.raises(ValueError, match="repeated"):
        tl.silhouette(pd.Series([1, 2, 9], list("aab")), pd.Series(np.arange(3) // 2, list("aba")))


def test_a_sorted_table_is_drawn_with_its_own_column_of_labels():
    table = IRIS.sort_values("sepal_width")
    legend = tl.plot_points(table, table["species"]).get_legend()
    assert [text.get_text() for text in legend.get_texts()] == sorted(set(IRIS["species"]))
