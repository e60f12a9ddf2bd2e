"""The optimal-tree solver against plain recursion over all trees."""

import itertools
import random
import sys
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.values.tree import Leaf, Node, depth, label
from setalg.solve.optimal import bitsets, branch_and_bound, depth_two, engine, problem
from setalg.solve.optimal.rashomon import Rashomon
from setalg.solve.optimal.solver import optimal_tree, optimal_trees

WEIGHTS = {
    "ones": lambda rng: 1,
    "small": lambda rng: rng.randrange(5),
    "two values": lambda rng: rng.choice([1000, 1717]),
    "near 10^9": lambda rng: 10**9 + rng.randrange(3),
    "near 2^-30": lambda rng: Fraction(1, 2**30) + Fraction(rng.randrange(3), 2**90),
    "geometric": lambda rng: Fraction(1, 2 ** rng.randrange(200)),
    "fractions": lambda rng: Fraction(rng.randrange(1, 50), rng.randrange(1, 50)),
}


def table(seed, rows, tests, kind="ones"):
    rng = random.Random(seed)
    shares = [rng.choice([0.1, 0.5, 0.5, 0.8]) for _ in range(tests)]
    passes = [[rng.random() < share for share in shares] for _ in range(rows)]
    for row in passes:
        row += [not row[0], row[-1], True]
    return passes, [rng.random() < 0.5 for _ in range(rows)], [WEIGHTS[kind](rng) for _ in range(rows)]


def error_of(tree, passes, labels, weights):
    return sum(
        w for row, y, w in zip(passes, labels, weights, strict=True) if label(tree, row.__getitem__) != y
    )


def brute_force(passes, labels, weights):
    columns = [frozenset(i for i, row in enumerate(passes) if row[j]) for j in range(len(passes[0]))]

    @cache
    def least(rows, levels):
        if levels == 0:
            return min(sum(weights[i] for i in rows if labels[i] == y) for y in (False, True))
        return min(least(rows & column, levels - 1) + least(rows - column, levels - 1) for column in columns)

    return lambda levels: least(frozenset(range(len(passes))), levels)


def assert_optimal(passes, labels, weights, deepest, **options):
    least = brute_force(passes, labels, weights)
    found = list(optimal_trees(passes, labels, deepest, weights, **options))
    for best in found:
        assert (
            best.error
            == best.lower_bound
            == least(best.depth)
            == error_of(best.tree, passes, labels, weights)
        )
        assert depth(best.tree) == min(d for d in range(best.depth + 1) if least(d) == best.error)
    assert found[-1].error == least(deepest)
    return found


@pytest.mark.parametrize("kind", WEIGHTS)
def test_numpy_finds_the_shallowest_tree_of_least_error(kind):
    for seed in range(6):
        assert_optimal(*table(seed, 6 + 6 * seed, 6, kind), 5, engine="numpy")


@pytest.mark.parametrize("kind", ["ones", "small", "two values"])
def test_numba_and_threads_find_the_same_trees(kind, monkeypatch):
    monkeypatch.setattr(branch_and_bound, "_THREADED_CELLS", 0)
    monkeypatch.setattr(bitsets, "_STRETCH_WORK", 0)
    for seed in range(4):
        passes, labels, weights = table(seed, 10 + 90 * seed, 9, kind)
        found = assert_optimal(passes, labels, weights, 4, engine="numba", jobs=1)
        assert found == list(optimal_trees(passes, labels, 4, weights, engine="numba", jobs=3))
        assert found == list(optimal_trees(passes, labels, 4, weights, engine="numpy"))


@pytest.mark.parametrize("kind", ["ones", "small", "two values"])
def test_numba_finds_the_same_deep_trees_when_it_takes_four_levels_at_once(kind, monkeypatch):
    monkeypatch.setattr(branch_and_bound, "_THREADED_CELLS", 0)
    for seed in range(4):
        passes, labels, weights = table(seed, 30 + 60 * seed, 8, kind)
        found = assert_optimal(passes, labels, weights, 6, engine="numba", jobs=1)
        assert found == list(optimal_trees(passes, labels, 6, weights, engine="numba", jobs=3))
        assert found == list(optimal_trees(passes, labels, 6, weights, engine="numpy"))


def test_a_job_that_repays_compiling_goes_on_in_compiled_code(monkeypatch):
    monkeypatch.setattr(engine, "_LOAD_SECONDS", 0)
    monkeypatch.setattr(engine, "_COMPILE_SECONDS", 0)
    monkeypatch.setattr(bitsets, "is_ready", lambda: False)
    tasks = []
    with budget.reporting(lambda task, *_: tasks.append(task)):
        assert_optimal(*table(0, 60, 7), 4)
    assert any("Compiling" in task for task in tasks)


def test_numba_is_exact_when_sums_pass_32_bits():
    for seed in range(3):
        assert_optimal(*table(seed, 60, 7, "near 10^9"), 4, engine="numba")


def test_numba_agrees_with_numpy_on_many_words_and_nested_thresholds():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(6000, 4))
    passes = np.hstack([values <= cut for cut in np.linspace(-1, 1, 9)])[:, np.argsort(np.tile(range(4), 9))]
    labels = values[:, 0] * values[:, 1] + values[:, 2] + rng.normal(size=6000) > 0
    assert optimal_tree(passes, labels, 3, engine="numba") == optimal_tree(passes, labels, 3, engine="numpy")


def test_limits_on_memory_do_not_change_the_optimum(monkeypatch):
    monkeypatch.setattr(problem, "BLOCK_CELLS", 20)
    monkeypatch.setattr(branch_and_bound, "_CACHE_BYTES", 3000)
    for module in (depth_two, branch_and_bound):
        monkeypatch.setattr(module, "STORED_TESTS", 3)
    assert_optimal(*table(1, 30, 6), 4, engine="numpy")


def test_without_numba_large_jobs_still_finish(monkeypatch):
    monkeypatch.setitem(sys.modules, bitsets.__name__, None)
    monkeypatch.setattr(engine, "_LOAD_SECONDS", 0)
    assert_optimal(*table(2, 30, 6), 3)


def test_singletons_need_one_level_for_each_point():
    count = 24
    passes = np.eye(count + 1, dtype=bool)[:, 1:]
    weights = [Fraction(1, 2)] + [Fraction(1, 2 * count)] * count
    errors = [best.error for best in optimal_trees(passes, np.arange(count + 1) > 0, None, weights)]
    assert errors == [Fraction(count - level, 2 * count) for level in range(count + 1)]


def test_singletons_under_geometric_weights_peel_off_the_heaviest_points():
    count = 24
    weights = [Fraction(1, 2**point) for point in range(count)]
    errors = [best.error for best in optimal_trees(np.eye(count), np.arange(count) % 2, None, weights)]
    assert errors == [sum(weights[1 + 2 * level :: 2]) for level in range(count // 2 + 1)]


@pytest.mark.parametrize(
    ("passes", "labels", "error"), [([], [], 0), ([[], [], []], [1, 0, 0], 1), ([[1], [1]], [0, 1], 1)]
)
def test_rows_that_no_test_splits_get_a_leaf(passes, labels, error):
    best = optimal_tree(passes, labels, 10**9)
    assert (best.tree, best.error) == (Leaf(False), error)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([[1]], [1], -1), "depth"),
        (([[1]], [1, 0], 1), "labels"),
        (([[2]], [1], 1), "Booleans"),
        (([[1], [1, 0]], [1, 0], 1), "length"),
        (([[1]], [1], 1, [-1]), "negative"),
        (([[1]], [1], 1, [0.5]), "float"),
        (([[1]], [1], 1, [1, 1]), "2 weights"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        optimal_tree(*arguments)


def test_the_time_limit_raises_unless_the_best_so_far_is_wanted():
    passes, labels, weights = table(3, 60, 8)
    with budget.time_limit(0):
        with pytest.raises(OutOfTime):
            optimal_tree(passes, labels, 4)
        best = optimal_tree(passes, labels, 4, anytime=True)
    assert "time limit" in best.stopped and not best.optimal
    assert best.error == error_of(best.tree, passes, labels, weights) < optimal_tree(passes, labels, 1).error


@pytest.mark.parametrize("name", ["numpy", "numba"])
@pytest.mark.parametrize("interruption", [KeyboardInterrupt, Undecided])
def test_an_interruption_at_any_point_leaves_a_true_tree_and_bound(name, interruption):
    passes, labels, weights = table(4, 150, 10, "small")
    least = brute_force(passes, labels, weights)
    for patience in (0, 3, 7, 12):
        calls = itertools.count()

        def listener(*_, calls=calls, patience=patience):
            if next(calls) == patience:
                raise interruption

        with budget.reporting(listener):
            found = list(optimal_trees(passes, labels, 5, weights, anytime=True, engine=name))
        assert found[-1].stopped
        for best in found:
            assert best.lower_bound <= least(best.depth) <= best.error
            assert (
                best.error == error_of(best.tree, passes, labels, weights) and depth(best.tree) <= best.depth
            )


def all_trees(passes, rows, levels):
    trees = [Leaf(False), Leaf(True)]
    for test in range(len(passes[0]) if levels else 0):
        yes, no = [i for i in rows if passes[i][test]], [i for i in rows if not passes[i][test]]
        if yes and no:
            pairs = itertools.product(all_trees(passes, yes, levels - 1), all_trees(passes, no, levels - 1))
            trees += [Node(test, a, b) for a, b in pairs if not (isinstance(a, Leaf) and a == b)]
    return trees


@pytest.mark.parametrize("kind", ["ones", "small", "geometric"])
@pytest.mark.parametrize(("rows", "tests", "levels"), [(12, 4, 0), (12, 4, 1), (12, 3, 2), (5, 3, 3)])
def test_the_rashomon_set_is_every_tree_within_the_error(kind, rows, tests, levels):
    passes, labels, weights = table(5, rows, tests, kind)
    errors = {
        tree: error_of(tree, passes, labels, weights) for tree in all_trees(passes, range(rows), levels)
    }
    ranked = sorted(set(errors.values()))
    for bound in (ranked[0] - Fraction(1, 2**300), ranked[0], ranked[len(ranked) // 3]):
        trees = Rashomon(passes, labels, levels, bound, weights)
        expected = {tree for tree, error in errors.items() if error <= bound}
        listed = list(trees)
        assert set(listed) == expected and trees.count() == len(listed) == len(expected)
        assert [errors[tree] for tree in listed] == sorted(errors[tree] for tree in expected)
        assert all((tree in trees) == (tree in expected) for tree in itertools.islice(errors, 100))


def test_a_rashomon_set_too_large_to_list_is_counted():
    # On the full cube, T(n, d) = 2 + n·(T(n − 1, d − 1)² − 2) trees have no idle test.
    cube = list(itertools.product([0, 1], repeat=5))
    expected = 2
    for free in range(2, 6):
        expected = 2 + free * (expected**2 - 2)
    trees = Rashomon(cube, [sum(row) > 2 for row in cube], 4, len(cube))
    assert trees.count() == expected > 10**9
    assert next(iter(trees)) in trees


def test_membership_disregards_idle_tests_but_not_depth_or_unknown_tests():
    trees = Rashomon([[0], [1]], [0, 1], 2, 0)
    stump = Node(0, Leaf(True), Leaf(False))
    padded = Node(0, stump, Leaf(False))
    assert padded in trees and list(trees) == [stump]
    assert Node(0, padded, Leaf(False)) not in trees
    assert Node(1, Leaf(True), Leaf(False)) not in trees and "tree" not in trees


def test_blas_has_one_thread_during_the_search_and_its_own_number_afterwards():
    def threads():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    during = []
    with threadpool_limits(2, user_api="blas"), budget.reporting(lambda *_: during.append(min(threads()))):
        before = threads()
        optimal_tree(
            [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1], [1, 1, 0]], [0, 1, 1, 0, 1], 3, engine="numpy"
        )
        assert set(during) == {1} and threads() == before
