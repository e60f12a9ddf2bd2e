"""A sign that is also used for something else is refused where both could be meant, and read where not."""

import math

import pytest

from setalg import Set, ask, prove
from setalg.errors import InputError


def asked(domain, question):
    return ask(question, **({"X": domain} if domain else {}))


@pytest.mark.parametrize(
    ("domain", "question", "said"),
    [
        ("N", "{x : x > 1 ^ x < 5} = {2, 3, 4}", "`and` or a power"),
        ("N", "{x : x>2^x<5}", "`and` or a power"),
        ("Z^2", "{(x, y) : x < y ^ y < 3}", "`and` or a power"),
        ("", "A = B <= A ⊆ B", "follows from"),
        ("N", "{x : x = 1, x = 2}", "x = 1 or x = 2"),
        ("", "[1 + 2]*3", "(1 + 2) or {1..1 + 2}"),
        ("", "[1 + 2]^2", "(1 + 2) or {1..1 + 2}"),
        ("", "[(3 + 1)*2]", "two ways"),
        ("", "10% - 3", "10/100"),
        ("N", "8 in 2^N", "{2^k : k in N}"),
        ("R", "|[0, 2]| = 2", "measure([0, 2])"),
        ("R", "forall a > 0 : |[0, a)| <= a", "measure([0, a))"),
        ("R", "[0, ∞] = [0, ∞)", "infinite end"),
        ("R", "[-∞, ∞] ⊆ R", "infinite end"),
        ("", "A ∪ A^c = S", "universal set"),
        ("", "I ∩ Q = ∅", "irrational"),
        ("Z_5", "exists x : x + 1 = 0", "x + 1 ≡ 0 (mod 5)"),
        ("", "{x in Z_8 : x^2 = 1}", "x^2 ≡ 1 (mod 8)"),
        ("Z_3^2", "{(x, y) : x + y = 0}", "x + y ≡ 0 (mod 3)"),
        ("", "|{2, 4, ..., 1024}|", "two ways"),
        ("", "|{1, 3, ..., 27}|", "two ways"),
        ("", "|{3, 6, ..., 96}|", "two ways"),
        ("{0..3}", "|{A : A ⊆ {0..7}}|", "outside X"),
        ("{0..3}", "{A : A ⊆ {0..7}} = P(X)", "outside X"),
        ("{0..3}", "|{ {a} : a in {0..7} }|", "outside X"),
        ("N+", "{x : exists a, b : x = a^2 + b^2}", "in N+` or"),
        ("N+", "{2n + 1 : n < 3}", "in N+` or"),
    ],
)
def test_two_meanings_are_refused(domain, question, said):
    with pytest.raises(InputError) as caught:
        asked(domain, question)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("domain", "question", "answer"),
    [
        ("N", "{x : 1 < x ^ 2 < 10} = {2, 3}", True),
        ("Z", "{x : x < x^2 < 10} = {-3, -2, -1, 2, 3}", True),
        ("Z", "[3] - 1 = {0, 1, 2} and [2 + 1] - {1} = {2, 3}", True),
        ("", "10 % -3 + 10%4", 0),
        ("N", "{8} in 2^N", True),
        ("N", "|[0, 2]| = 3", True),
        ("R", "measure([0, 2]) = 2 and size([0, 2]) > 2 and |[0, 2]| = oo", True),
        ("R", "[0, oo] = {x : x >= 0}", True),
        ("", "(S^c)^c = S", True),
        ("Z_5", "X = {0..4}", True),
        ("N_0", "0 in X", True),
        ("Z_8", "{x : x^2 ≡ 1 (mod 8)} = {1, 3, 5, 7}", True),
        ("Z_8", "{x : x + 1 = 3} = {2}", True),
        ("Z_8", "{x : exists k in Z : x = 2k} = {0, 2, 4, 6}", True),
        ("", "|{2, 4, ..., 100}| + |{10, 20, ..., 80}| + |{1, 2, ..., 64}|", 122),
        ("", "|{2, 4, 6, ..., 1024}|", 512),
        ("{0..3}", "|{A : A ⊆ {0..7} ∩ X}|", 16),
        ("{0..3}", "|{ {a - 1, a} : a in X, a > 0 }|", 3),
        ("{0..3}", "VC({A : A ⊆ {0..7}})", 4),
        ("N", "|{ {a} : a in Z }|", math.inf),
        ("N+", "{2n : n < 3} = {2, 4}", True),
        ("N+", "6 in {x : exists a, b : x = a*b}", True),
    ],
)
def test_one_meaning_has_its_answer(domain, question, answer):
    assert asked(domain, question).answer == answer


@pytest.mark.parametrize(("domain", "question"), [("R", "size([0, 2]) = 2"), ("Z_5", "3 in X")])
def test_what_is_shown_reads_back(domain, question):
    verdict = asked(domain, question)
    assert asked(domain, verdict.read_as).answer == verdict.answer


def test_a_printed_progression_does_not_look_geometric():
    evens = Set("{2k : k in {1..512}}", domain="N")
    assert Set(repr(evens), domain="N") == evens


def test_a_file_with_a_function_needs_no_domain():
    verdicts = prove("a_n = n^2; claim a_10 = 100; claim a_3 = 6")
    assert [verdict.answer for verdict in verdicts.values()] == [True, False]
