"""The public objects, used as a Python programmer would."""

import contextvars
import itertools
import math
import operator
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import setalg
from setalg import (
    Alg,
    HypothesisClass,
    InputError,
    N,
    Q,
    Set,
    Tree,
    Undecided,
    Z,
    ask,
    case,
    check,
    classify,
    clos,
    depth,
    sigma,
    time_limit,
)


@pytest.fixture(scope="module")
def prefixes():
    return HypothesisClass("{ {1..n} : n >= 1 }", domain=N)


def test_the_three_families_of_the_prefixes(prefixes):
    assert {0} in Alg(clos(prefixes))
    assert {0} not in Alg(prefixes)
    assert Set("{2k : k in N}", domain=N) in sigma(prefixes)
    assert range(1, 5) in prefixes
    assert (case({0}, prefixes), depth([0], clos(prefixes)), depth("{0}", prefixes)) == (3, 1, math.inf)


def test_set_operators_agree_with_pythons_own():
    generator = random.Random(1)
    for _ in range(8):
        left, right = (set(generator.sample(range(6), generator.randrange(7))) for _ in "ab")
        wrapped = Set(left, domain=range(6))
        assert set(~wrapped) == set(range(6)) - left
        assert (len(wrapped), bool(wrapped)) == (len(left), bool(left))
        for operation in (operator.or_, operator.and_, operator.sub, operator.xor):
            assert set(operation(wrapped, right)) == operation(left, right)
            assert set(operation(right, wrapped)) == operation(right, left)
        for relation in (operator.eq, operator.ne, operator.le, operator.lt, operator.ge, operator.gt):
            assert relation(wrapped, right) is relation(left, right)


def test_sets_on_different_domains_compare_by_their_points():
    assert N < Z < Q
    assert Set("{x : x < 0}", domain=Z) == Z - N
    assert -1 in N | {-1}
    assert (3, 1) in N * {0, 1}
    assert N != Z**2
    assert Set(range(3), domain=N) != range(-3, 3)
    assert ~(N & {-1, 0}) == N - {0}
    assert (Fraction(1, 2) in Q, Fraction(1, 2) in Z, "a" in Z) == (True, False, False)


def test_a_set_moves_to_the_domain_of_a_class_only_if_it_fits(prefixes):
    assert Set("[1, 3] intersect Z", domain=Q) in prefixes
    with pytest.raises(InputError, match="the point -1"):
        classify(Set({-1, 2}, domain=Z), prefixes)


def test_an_infinite_set_streams_and_refuses_to_be_listed():
    assert list(itertools.islice(N - {1}, 3)) == [0, 2, 3]
    with pytest.raises(OverflowError, match="infinitely many"):
        list(N)


def test_classes_compare_by_meaning(prefixes):
    assert clos(prefixes) == prefixes | ["N+"]
    assert prefixes < clos(prefixes)
    assert Alg([{1}], domain={1, 2}) == Alg([{2}], domain=range(1, 3))
    assert sorted(map(sorted, Alg([{1}], domain={1, 2}))) == [[], [1], [1, 2], [2]]


def test_undecided_raises_wherever_python_needs_an_answer(prefixes):
    with time_limit(0):
        verdict = Alg(prefixes).decide("{5}")
        with pytest.raises(Undecided, match="time limit"):
            depth({5}, prefixes)
    assert (verdict.answer, verdict.checked, verdict.certificate) == (None, False, None)
    with pytest.raises(Undecided, match="time limit"):
        bool(verdict)


def test_the_default_limit_applies_unless_another_is_chosen(prefixes, monkeypatch):
    monkeypatch.setattr("setalg.limits.SECONDS", 0.0)
    assert contextvars.Context().run(Alg(prefixes).decide, {5}).answer is None
    with time_limit(None):
        assert {5} in Alg(prefixes)


def test_values_are_frozen_and_pickle(prefixes):
    result = classify({0}, prefixes)
    for value in (N - {3}, prefixes, Alg(clos(prefixes), 2), result.tree, depth):
        assert pickle.loads(pickle.dumps(value)) == value
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.explain(), check(copy.certificate)) == (result.explain(), check(result.certificate))
    with pytest.raises(AttributeError):
        N.name = "naturals"


def test_threads_do_not_share_a_solver_or_a_time_limit(prefixes):
    def decide(n):
        with time_limit(0 if n % 3 == 0 else None):
            return Alg(prefixes).decide({n % 2}).answer

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(decide, range(12))) == [None if n % 3 == 0 else n % 2 == 1 for n in range(12)]


def test_a_certificate_is_saved_and_checked_again(prefixes, tmp_path):
    Alg(prefixes).decide({0}).certificate.save(tmp_path / "proof.json")
    assert "{0} ∉ Alg({ {1..n} : n ≥ 1 }), on X = ℕ" in check(tmp_path / "proof.json")


def test_definitions_may_be_objects_or_texts(prefixes):
    assert ask("A union B in H", H=prefixes, A={1, 2}, B="{3..k}", k=7).answer is True


@pytest.mark.parametrize(
    "misuse",
    [
        lambda H: Set(lambda x: x > 0, domain=N),
        lambda H: Alg(H, -1),
        lambda H: Alg(N),
        lambda H: classify(H, H),
        lambda H: depth({0}, H, math.nan),
        lambda H: Tree({1}, 2, 0),
        lambda H: Tree.from_formula("A union {3}", A={1}),
    ],
)
def test_misuse_is_an_input_error(prefixes, misuse):
    with pytest.raises(InputError):
        misuse(prefixes)


def test_a_tree_and_its_formula_give_the_same_labels():
    generator = random.Random(2)

    def grown(height):
        if height == 0 or (height < 3 and generator.random() < 0.3):
            label = generator.random() < 0.5
            return label, set(range(8)) if label else set()
        test, (yes, ones), (no, others) = (
            set(generator.sample(range(8), 4)),
            grown(height - 1),
            grown(height - 1),
        )
        return Tree(test, yes, no, domain=range(8)), (test & ones) | (others - test)

    for _ in range(6):
        tree, expected = grown(3)
        rebuilt = Tree.from_formula(tree.to_formula(), **tree.tests)
        assert set(filter(tree, range(8))) == set(filter(rebuilt, range(8))) == expected
        assert tree.to_set() == expected == ask(repr(tree), X=range(8)).answer.to_set()


def test_every_public_name_exists_and_is_documented():
    undocumented = [name for name in setalg.__all__ if not getattr(setalg, name).__doc__]
    assert undocumented == []
    assert {"classify", "depth", "size", "Undecided"} <= set(setalg.__all__)
