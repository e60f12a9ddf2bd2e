"""A cut to X, ℤ as a range on ℕ, and an unwritten quantifier are taken only where nothing else can be meant."""

import math

import pytest

from setalg.api.evaluator import Evaluator
from setalg.errors import InputError
from setalg.language.documents import Document, read_document
from setalg.language.reading import read_domain, read_set

OUTSIDE, RANGE, TACIT = "∩ X. For the whole set", "in N` or", "for all"
TWO_POINTS = "X = N; H = { {0}, {1} }"


def asked(file, question):
    return Evaluator(read_document(file) if file else Document()).ask(question).answer


@pytest.mark.parametrize(
    ("file", "question", "answer"),
    [
        # A description is of the points of X.
        ("X = N", "[0, 3] == {0..3}", True),
        ("X = N", "size([0, 3])", 4),
        ("X = N", "evens ∪ odds == N", True),
        ("X = {1..10}", "size(primes)", 4),
        ("X = N; c = {1, 3, ...}", "c == 2Z + 1", True),
        ("X = N", "{x : 3 | x} == {3k : k in Z}", True),
        ("X = N", "VC({ {a..b} : a, b in Z, size({a..b}) <= 1 })", 1),
        ("X = N; H = { {a} : a in {-1, 0} }", "H == { {-1}, {0} }", True),
        # What is spelled out is as written.
        ("X = N", "X == Z", False),
        ("X = N", "inf({-1, 2}) = min({-1, 2}) = -1", True),
        ("X = N", "inf({1/n : n in N+}) = 0 and min({1/n : n in {1..4}}) = 1/4", True),
        ("X = N", "min({k - 5 : k in {1..7}}) = inf({k - 5 : k in {1..7}}) = -4", True),
        # Both readings agree.
        ("X = N", "{x in Z : x^2 = 1} = {2}", False),
        ("X = N", "max({x in Z : x < 3}) = sup({x in Z : x < 3}) = 2", True),
        (TWO_POINTS, "max({k in Z : VC(H) > k})", 0),
        ("X = N", "size(2Z)", math.inf),
        ("X = N", "|evens| = |N|", True),
        ("X = N", "2Z and 2Z + 1 are disjoint", True),
        ("X = N", "forall n in Z : n > 0 implies {n - 1..n} ⊆ {0..n}", True),
        ("X = N", "exists n in Z : n > 0 and {n - 1..n} == {0, 1}", True),
        ("X = N; f(n) = size({n - 5..n})", "f(7)", 6),
        ("X = N; let k in N; assume k > 2", "{k - 1..k} == {k - 1, k}", True),
        ("X = N", "{x : x > 4 and exists k : x = 3k + 5} == {5, 8, ...}", True),
        ("X = N+", "{x : exists k : x = 2k + 1} == odds", True),
        ("X = N", "{x : forall k : x != 2k} == odds", True),
        ("X = N", "{x : exists a, b : x = a - b} == X", True),
        # The text says which is meant.
        ("X = N", "{x in Z : x^2 = 1} ∩ X = {1}", True),
        ("X = N", "complement({n : ∃a, b in N : n = 3a + 5b}) == {1, 2, 4, 7}", True),
        ("X = N", "{x : exists k : k < 0 and x = k + 2} == {0, 1}", True),
        ("X = N; c = {x in Z : exists k : x = 3k + 5}", "2 in c", True),
        # A further variable generates the points.
        ("X = R", "5/2 in {x : x in [2k, 2k + 1], k in Z}", True),
        ("X = R", "5/2 in {x : x >= 2k, x < 2k + 1, k in Z}", True),
        ("X = Z", "{x : x in {k, -k}, k in {1, 2}} == {±1, ±2}", True),
        ("X = N", "7 in {x : x ≡ r (mod 5), r in {2, 3}}", True),
        ("X = N", "9 in {x : x = 2k or x = 3k, k in N}", True),
        ("", "|{1, 11, ..., 101}| + |{10, 20, ..., 120}|", 23),
        ("X = N; e = 2", "1e3 = 1000", True),
        ("", "R in {R, G, B} and G in {R, G, B} and {R, G} ⊆ {R, G, B}", True),
        ("", "Q in {R, G, B}", False),
        ("", "|{X, Y, Z}|", 3),
        ("", "N in {N, Z} and -1 in union({N, Z})", True),
    ],
)
def test_a_question_with_one_meaning_has_its_answer(file, question, answer):
    assert asked(file, question) == answer


@pytest.mark.parametrize(
    ("file", "question", "said"),
    [
        ("X = N", "{x in Z : x^2 = 1} = {1}", OUTSIDE),
        ("X = N", "{x : x^2 = 1} = {-1, 1}", OUTSIDE),
        ("X = N", "|[0, 1]| = |R|", OUTSIDE),
        ("X = N", "[0, 1] ⊆ Z", OUTSIDE),
        ("X = N", "2Z == 2N", OUTSIDE),
        ("X = N", "|P({-1, 0, 1})|", OUTSIDE),
        ("X = N", "P(Z) == P(N)", OUTSIDE),
        ("X = N", "{ {-1} } == {∅}", OUTSIDE),
        ("X = N", "forall A ⊆ Z : A ⊆ N", OUTSIDE),
        ("X = N", "size({-3..3})", OUTSIDE),
        ("X = N", "sum({-2..2})", OUTSIDE),
        ("X = N", "min({x in Z : x > -5})", OUTSIDE),
        ("X = N", "inf({x in Z : x > -5})", OUTSIDE),
        (TWO_POINTS, "min({k in Z : VC(H) > k})", OUTSIDE),
        ("X = Z", "{x in R : x^2 = 2} is empty", OUTSIDE),
        ("X = N", "{-1} and {-1, 2} are disjoint", OUTSIDE),
        ("X = N; f(x) = x - 1", "f(N) ⊆ N", OUTSIDE),
        ("X = N; f(n) = size({n - 5..n})", "f(3)", OUTSIDE),
        ("X = N; m = size({-1..1})", "m + 1", OUTSIDE),
        ("X = N", "forall n in N : {n - 1..n} ⊆ {0..n}", OUTSIDE),
        ("X = N", "{n : ∃a, b : n = 3a + 5b}", RANGE),
        ("X = {0..20}", "{x : forall k : x != 3k + 5}", RANGE),
        ("X = N^2", "{(x, y) : exists k : y = x + 2k}", RANGE),
        ("X = N", "{3k + 5 : k < 3}", RANGE),
        ("X = N; A_i = {i..i + 3}", "{x : x in A_i, i in {1, 2}}", TACIT),
        ("X = N", "{x : a | x, a in {2, 3}}", TACIT),
        ("X = R", "{x : -1/n < x < 1/n, n in N+}", TACIT),
        ("X = R", "{x : x in (0, 1/n), n in N+}", TACIT),
        ("X = N", "{x : x % m = 0, m in {2, 3}}", TACIT),
        ("X = N", "{x : x ≡ 1 (mod m), m in {2, 3}}", TACIT),
        ("X = N", "{x : gcd(x, m) = 1, m in {2, 3}}", TACIT),
        ("X = N", "{x : x < k or x > 2k, k in {2, 3}}", TACIT),
        (TWO_POINTS, "{x : h(x) = 1, h in H}", TACIT),
        ("", "{1, -1, ...}", "two ways"),
        ("", "{0.9, 0.99, ...}", "two ways"),
        ("", "0.1(6) = 1/6", "repeating decimal"),
        ("X = N; e = 2", "3e+1", "3*e+1"),
        ("", "|{1, 11, ..., 1111}|", "two ways"),
        ("", "|{9, 99, ..., 9999}|", "two ways"),
    ],
)
def test_a_question_with_two_meanings_is_refused_with_both(file, question, said):
    with pytest.raises(InputError) as caught:
        asked(file, question)
    assert said in str(caught.value)


@pytest.mark.parametrize("term", ["2k", "k^2", "k(k + 1)"])
def test_a_sign_that_plays_no_part_takes_no_decision(term):
    guessed, told = (
        read_set(f"{{x : exists k {over} : x = {term}}}", read_domain("N")) for over in ("", "in Z")
    )
    assert guessed == told


@pytest.mark.parametrize(
    ("domain", "concept", "part"), [("{1..4}", "{2k : k in N}", "{2, 4}"), ("N", "{-3..3}", "{0..3}")]
)
def test_the_concept_equals_its_own_text(domain, concept, part):
    assert asked(f"X = {domain}; c = {concept}", f"c == {concept}") is True
    with pytest.raises(InputError, match="outside X"):
        asked(f"X = {domain}; c = {part}", f"c == {concept}")
