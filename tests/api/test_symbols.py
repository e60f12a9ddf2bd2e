"""Laws of sets, stated and decided without text."""

import pytest

from setalg import InputError, N, Set, arbitrary_sets, check

A, B, C = arbitrary_sets(3)


def test_laws_hold_and_near_laws_do_not():
    assert ~(A | B) == ~A & ~B
    assert (A ^ B) ^ C == A ^ (B ^ C)
    assert A * (B | C) == (A * B) | (A * C)
    assert (A & B).power_set() == A.power_set() & B.power_set()
    assert (A.domain == A | ~A) & (set() == A - A)
    assert ((A <= B) & (B < C)).implies(C > A)
    assert A.isdisjoint(B).iff(B >= B - A).decide().answer is False
    assert ((A | B).power_set() == A.power_set() | B.power_set()).decide().answer is False


def test_a_statement_and_its_opposite_may_both_fail():
    assert [(A == B).decide().answer, (A != B).decide().answer] == [False, False]
    assert (A == B) | (A != B)


def test_a_verdict_has_a_certificate():
    verdict = (A - (B | C) == (A - B) & (A - C)).decide()
    assert verdict.checked and check(verdict.certificate)


def test_sizes_of_finite_sets_add_up():
    S, T = arbitrary_sets("S, T", finite=True)
    assert (S | T).size() == S.size() + T.size() - (S & T).size()
    assert (2 * S.size() <= 1 + (S | T).size()).decide().answer is False


def test_subsets_of_a_domain_mix_with_concrete_sets():
    (S,) = arbitrary_sets(["S"], domain=N)
    evens = Set("{2k : k in N}", domain=N)
    assert (evens & S) | (S - evens) == S
    assert (S - {0} == S).decide().answer is False


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda: arbitrary_sets("A N"), "cannot name"),
        (lambda: arbitrary_sets(["A\nassume 0 = 1"]), "cannot name"),
        (lambda: A | {1}, "needs a domain"),
        (lambda: A | arbitrary_sets("A", finite=True)[0], "different ways"),
        (lambda: A | (A <= B), "cannot be combined"),
        (lambda: A and B, "neither true nor false"),
    ],
)
def test_a_misuse_is_named(misuse, cause):
    with pytest.raises(InputError, match=cause):
        misuse()
