"""Fitting trees to arrays, data frames and models."""

import itertools
import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.estimator_checks import check_estimator

from setalg import ColumnTest, OptimalTreeClassifier, TableTree, distil, fit
from setalg.errors import InputError, Undecided
from setalg.kernel.values.tree import Leaf
from setalg.subjects.tables import search

CUBE = np.array(list(itertools.product([0, 1], repeat=3)))
MAJORITY = CUBE.sum(axis=1) >= 2


def noisy(rows=300):
    rng = np.random.default_rng(0)
    return rng.normal(size=(rows, 4)), rng.random(rows) < 0.5


def test_majority_of_three_bits_errs_on_a_quarter_until_depth_three():
    result = fit(CUBE, MAJORITY, error=0)
    assert [level.error for level in result.curve] == [Fraction(1, 2), Fraction(1, 4), Fraction(1, 4), 0]
    assert (result.depth, result.least_depth("25%"), result.least_depth(0.24)) == (3, 1, 3)
    assert result.optimal and (~result.predict(CUBE) == ~MAJORITY).all()
    with pytest.raises(Undecided):
        fit(CUBE, MAJORITY, depth=2).least_depth(0)


def test_a_decimal_error_is_exact():
    labels = [0] * 7 + [1] * 3  # The float 0.3 is a little below 3/10.
    assert fit(np.arange(10)[:, None], labels, error=0.3).depth == 0


def test_rows_that_no_test_splits_force_an_error():
    result = fit(
        {"x": [1, 2, 1, 1, 3], "y": [0, 1, 1, 1, 0], "w": [5, 1, 1, 1, 2]}, "y", weight="w", error=0.1
    )
    assert (result.forced_error, result.conflicts) == (Fraction(1, 5), [[0, 2, 3]])
    assert result.least_depth(0.1) == math.inf and result.least_depth(0.2) == 2
    assert "however deep" in str(result) and "'1' on rows 2, 3; '0' on row 0" in str(result)


@pytest.mark.parametrize("base", [10**9, Fraction(1, 2**30), 10**400])
def test_a_tiny_difference_of_weight_decides_the_tree(base):
    for heavier in (0, 1):
        weights = [base, base, 9 * base, 9 * base]
        weights[heavier] += Fraction(1, 2**100)
        result = fit([[1, 0], [0, 1], [1, 1], [0, 0]], [1, 1, 1, 0], weight=weights, depth=1)
        assert (result.tree.test.column, result.misclassified) == (f"x{heavier}", base)
        assert "weighted by" in str(result)


def test_a_data_frame_keeps_its_names_types_and_missing_values():
    frame = pd.DataFrame(
        {
            "size": pd.array([1, None, 3, 4], dtype="Int64"),
            "zip": pd.Categorical([10, 20, 30, 20]),
            "city": ["a", "b", None, "b"],
            "sick": ["no", "yes", "no", "no"],
        }
    )
    result = fit(frame, "sick", depth=1)
    assert {"size ≤ 2", "zip = 20", "city = b", "city is missing"} <= set(map(str, result.tests))
    assert str(result.tree.test) == "size is missing"
    assert result.predict(frame[frame.columns[::-1]]).tolist() == frame["sick"].tolist()


def test_dates_are_compared_by_time():
    def frame(*days):
        return pd.DataFrame({"day": pd.to_datetime(list(days))})

    result = fit(frame("2024-03-01", "2023-12-31", "2024-01-15", None), [0, 1, 1, 0], depth=1)
    assert str(result.tree.test) == "day ≤ 2024-01-15"
    assert result.predict(frame("2020-01-01", "2024-01-16", None)).tolist() == [1, 0, 0]


def test_neighbouring_floats_and_infinities_are_told_apart():
    values = np.array([-np.inf, 0.1, np.nextafter(0.1, 1), 1e300, np.inf, np.nan])[:, None]
    labels = np.arange(6) % 2
    assert (fit(values, labels, error=0).predict(values) == labels).all()


def test_the_account_says_whether_all_thresholds_were_used():
    values = np.arange(100)[:, None]
    every, quartiles = (fit(values, values[:, 0] > 30, depth=1, thresholds=choice) for choice in ("auto", 3))
    assert every.misclassified == 0 and "All thresholds were used" in str(every)
    assert [test.value for test in quartiles.tests] == [24, 49, 74] and quartiles.misclassified == 6
    assert "Only quantiles were used for 'x0': 3 of their 99 thresholds" in str(quartiles)
    assert "Only quantiles" in str(fit(*noisy(), depth=1))


def test_the_recount_catches_a_search_that_misreports(monkeypatch):
    honest = search.optimal_trees

    def boastful(*arguments, **options):
        return (replace(best, tree=Leaf(True)) for best in honest(*arguments, **options))

    monkeypatch.setattr(search, "optimal_trees", boastful)
    with pytest.raises(RuntimeError, match="recount"):
        fit(CUBE, MAJORITY)


def test_a_timeout_gives_the_best_tree_so_far():
    rows, labels = noisy()
    result = fit(rows, labels, depth=5, timeout=1e-9)
    assert not result.optimal and "best so far" in str(result)
    assert (result.predict(rows) != labels).sum() == result.misclassified
    assert {line.get_label() for line in result.plot().axes[0].lines} >= {"best so far", "lower bound"}
    with pytest.warns(ConvergenceWarning):
        OptimalTreeClassifier(5, timeout=1e-9).fit(rows, labels)


def test_the_rashomon_set_of_majority_holds_its_three_stumps():
    result = fit(CUBE, MAJORITY, depth=1)
    trees = result.rashomon("1/4")
    assert trees.count() == 3 and {tree.test.column for tree in trees} == {"x0", "x1", "x2"}
    assert result.tree in trees and TableTree(result.tests[0], 1, 1) not in trees
    assert TableTree(ColumnTest("x1", "=", 1), 1, 0) in trees


def test_distilling_measures_fidelity_on_rows_that_were_not_fitted():
    def model(rows):
        return np.where(np.asarray(rows)[:, 0] > 5, "high", "low")

    result = distil(model, [[0], [1], [4], [10]], 0, held_out=[[2], [6], [7], [9]], names=["size"])
    assert (str(result.tree.test), result.fidelity) == ("size ≤ 7", Fraction(1, 2))
    assert distil(model, [[0], [1]], 0, held_out=[[2], [9], [9]]).fidelity == Fraction(1, 3)
    split = distil(model, np.arange(40)[:, None], 0)
    assert split.held_out_rows == 10 and str(split).startswith("30 rows")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit(CUBE, MAJORITY, depth=1, error=0), "not both"),
        (lambda: fit(CUBE, MAJORITY, error=5), "between 0 and 1"),
        (lambda: fit(CUBE, MAJORITY, error=math.nan), "not a number"),
        (lambda: fit(CUBE, MAJORITY, depth=1.5), "whole number"),
        (lambda: fit(CUBE, MAJORITY, thresholds="some"), "thresholds"),
        (lambda: fit(CUBE, MAJORITY, timeout=-1), "timeout"),
        (lambda: fit(CUBE, MAJORITY[:3]), "3 labels for 8 rows"),
        (lambda: fit(CUBE, CUBE.sum(axis=1)), "4 labels"),
        (lambda: fit([1, 2], [0, 1]), "shape"),
        (lambda: fit({"x": [1, "a"]}, [0, 1]), "mixes numbers with text"),
        (lambda: fit(CUBE, MAJORITY).predict(CUBE[:, :2]), "2 columns"),
        (lambda: distil(lambda rows: rows.mean(axis=1), CUBE, 0), "not binary"),
        (lambda: distil("model", CUBE, 0), "predict method"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_estimator_passes_the_checks_of_scikit_learn():
    check_estimator(OptimalTreeClassifier(max_depth=2))


def test_the_estimator_takes_text_columns_and_gives_leaf_shares():
    frame = pd.DataFrame({"city": list("aaaabb")})
    model = OptimalTreeClassifier().fit(frame, [1, 1, 1, 0, 0, 0])
    assert model.predict_proba(pd.DataFrame({"city": ["a", "b"]})).tolist() == [[0.25, 0.75], [1, 0]]


@pytest.mark.parametrize(
    "days",
    [
        ["31.12.2023", "02.01.2024", "01.02.2024"],
        ["12/31/2023", "1/2/2024", "2/1/2024"],
        ["2023/12/31", "2024/1/2", "2024/2/1"],
        ["31 Dec 2023", "2 Jan 2024", "1 Feb 2024"],
        ["December 31, 2023", "January 2, 2024", "February 1, 2024"],
    ],
)
def test_local_dates_are_ordered_by_time(days):
    assert str(fit({"day": days, "late": [0, 0, 1]}, "late").tree.test) == "day ≤ 2024-01-02"


def test_dates_that_could_be_read_two_ways_stay_categories():
    result = fit({"day": ["01/02/2024", "03/04/2024", "05/06/2024"], "late": [0, 0, 1]}, "late")
    assert result.tree.test.relation == "=" and "either way round" in result.notes[0]


def test_a_tables_tree_prints_and_predicts_in_the_tables_own_words():
    result = fit({"age": [20, 30, 40], "buys": ["no", "no", "yes"]}, "buys")
    (tree,) = trees = result.rashomon(0, depth=1)
    assert len(trees) == 1 and tree == result.tree
    assert str(tree).splitlines() == ["age ≤ 35 ?", "├─ yes → buys: no", "└─ no  → buys: yes"]
    assert tree.predict({"age": [50]}).tolist() == ["yes"]
