"""Sweeps and rounded weights give the optima of the matrix search with exact weights."""

import random
from fractions import Fraction

import pytest

from setalg import OptimalTreeClassifier, fit
from setalg.kernel.logic import budget
from setalg.subjects.tables import search, targets


def table(seed):
    chance, rows = random.Random(seed), range(40)
    columns = {
        "a": [chance.choice([None, *range(15)]) for _ in rows],
        "b": [chance.randrange(6) for _ in rows],
        "c": [chance.choice("uvwx") for _ in rows],
    }
    return columns, [chance.randrange(2) for _ in rows], [Fraction(1, chance.randrange(1, 9)) for _ in rows]


def errors(seed, weighted):
    columns, labels, weights = table(seed)
    result = fit(columns, labels, depth=3, weight=weights if weighted else None, thresholds="all")
    assert result.optimal
    return [level.error for level in result.curve]


def always_sweep(monkeypatch):
    monkeypatch.setattr(search, "_MANY_TESTS", 0)
    monkeypatch.setattr(search, "_MANY_PER_GROUP", 0)


@pytest.mark.parametrize("seed", range(6))
def test_sweeps_find_the_same_errors_as_the_matrix(seed, monkeypatch):
    expected = errors(seed, seed % 2)
    always_sweep(monkeypatch)
    assert errors(seed, seed % 2) == expected


@pytest.mark.parametrize("seed", range(8))
def test_rounded_weights_give_the_exact_optimum_even_with_ties(seed, monkeypatch):
    expected = errors(seed, True)
    monkeypatch.setattr(targets, "_LONGEST_SCALE", 0)
    assert errors(seed, True) == expected


def test_weights_that_round_alike_are_still_told_apart():
    tiny = Fraction(1, 3**400)
    for heavier in (0, 1):
        result = fit({"x": [1, 1]}, [0, 1], weight=[1 + tiny * (1 - heavier), 1 + tiny * heavier])
        assert (result.misclassified, result.optimal) == (1, True)


def test_a_sweep_that_is_cut_short_keeps_its_best_tree(monkeypatch):
    stump = errors(0, False)[1]
    always_sweep(monkeypatch)
    with budget.allowance(200):
        result = fit(*table(0)[:2], depth=3, thresholds="all")
    assert not result.optimal and result.error <= stump


@pytest.mark.parametrize("jobs", [-1, -2, -100])
def test_the_classifier_takes_the_jobs_and_weights_that_scikit_learn_allows(jobs):
    rows = [[1], [2], [3], [4]]
    model = OptimalTreeClassifier(n_jobs=jobs).fit(rows, [0, 0, 1, 1], sample_weight=2.5)
    assert model.predict(rows).tolist() == [0, 0, 1, 1]
