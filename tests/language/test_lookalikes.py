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
        ("", "len([1, 5]) = 2", "measure([1, 5])"),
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
        ("", "1 = 1 xor 1 = 2 implies 1 = 1", "Add brackets"),
        ("", "1 = 1 ⇒ 1 = 2 ⇐ 1 = 1", "Add brackets"),
        ("", "1 = 1 ⇐ 1 = 2 ⇐ 1 = 1", "Add brackets"),
        ("N^2", "{(a, b) : a ∧ b = 1}", "operation on numbers"),
        ("{0,1}^3", r"{x : x_1 \wedge x_2 = 0}", "operation on numbers"),
        ("", "22/7 ~= 3", "≈"),
        ("", "17 = 2 (5)", "17 ≡ 2 (mod 5)"),
        ("Z", "N ~= Z", "≅"),
        ("N", "{x : x ~= 2 mod 5}", "≅"),
        ("N", "{x : x ~= 2 (mod 5)}", "≅"),
        ("Z^2", "{(x, y) : x < 2 ^ y < 3}", "`and` or a power"),
        ("R", "forall n : n^2 >= n", "n in Z` or"),
        ("R", "forall m : exists n : m = 2n", "in Z` or"),
        ("{1..10}", "exists n : n^2 = 121", "n in X` or"),
        ("Z", "exists t : t in [0, 1] and t*t != t", "t in Z` or"),
        ("", "1/4 is a square", "perfect square"),
        ("", "forall x in Q : x^2 is a square", "perfect square"),
        ("R", "|[0, 1] ∪ [2, 3]| = 2", "measure("),
        ("R^2", "|[0, 1] × [0, 2]| = 2", "measure("),
        ("", "A ∩ A^c = O", "empty set"),
        ("", "A ∪ A^c = V", "universal set"),
        ("", "6, 10, 15 are coprime", "pairwise coprime"),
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
        ("Z^2", "|{(x, y) : 0 <= x ^ 2 + y ^ 2 <= 1}|", 5),
        ("N", "forall n in {1..5} : n < 2 ^ n <= 32", True),
        ("N", "max (3, 5) - min (3, 5)", 2),
        ("N", "{x : x ~= 0} = N+", True),
        ("", "7% -3", -2),
        ("R", "forall m, n : m + n = n + m", True),
        ("R", "forall x : exists n : n > x", True),
        ("R", "exists k : k^2 < 0", False),
        ("{1..10}", "exists n : n^2 = 49", True),
        ("[0, 1]", "forall t : t^2 >= 0", True),
        ("Z", "exists t : t in [0, 3] and t > 2", True),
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
        ("N", "N* - 1 = N and N*-{1} = {2..}", True),
        ("", "(1 = 1 xor 1 = 2) implies 1 = 1", True),
        ("N^2", "{(a, b) : a and b > 1} = {(a, b) : a > 1 ∧ b > 1}", True),
        ("", "1/4 is a perfect square", False),
        ("", "forall n in Z : 2 | n ⇐ 4 | n", True),
        ("", r"forall n in Z : 4 | n \impliedby 2 | n", False),
        ("", "for all x in R such that x > 1, x^2 > 1", True),
        ("", "for all x in R with x > 0, x^2 > 1", False),
        ("N", "|2^{1,2,3}|", 8),
        ("", "4 and 9 are coprime", True),
        ("", "6, 10, 15 are pairwise coprime", False),
        ("N+", "6 in {x : exists a, b : x = a*b}", True),
    ],
)
def test_one_meaning_has_its_answer(domain, question, answer):
    assert asked(domain, question).answer == answer


@pytest.mark.parametrize(
    ("domain", "question"), [("R", "size([0, 2]) = 2"), ("Z_5", "3 in X"), ("Q", "1/4 is a perfect square")]
)
def test_what_is_shown_reads_back(domain, question):
    verdict = asked(domain, question)
    assert asked(domain, verdict.read_as).answer == verdict.answer


def test_a_printed_progression_does_not_look_geometric():
    evens = Set("{2k : k in {1..512}}", domain="N")
    assert Set(repr(evens), domain="N") == evens


def test_a_file_with_a_function_needs_no_domain():
    verdicts = prove("a_n = n^2; claim a_10 = 100; claim a_3 = 6")
    assert [verdict.answer for verdict in verdicts.values()] == [True, False]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ω = {1..6}; A = {2, 4}; B = {1}; claim P(B) < P(A)", "probability"),
        ("Ω = {1..6}; A = {2, 4}; B = {1}; claim P(A - B) = P(A) - P(A ∩ B)", "probability"),
        ("A_n = {1..n}; claim A_n ⊆ A_n+1 for all n in N", "A_{n+1} or A_n + 1"),
        ("a_n = 2n; claim a_n - a_n-1 = 2 for all n in N+", "a_{n-1} or a_n - 1"),
        ("A_n = {1..n}; B_n = A_n \\ A_n-1; claim B_2 = {2}", "A_{n-1} or A_n - 1"),
    ],
)
def test_two_meanings_in_a_file_are_refused(text, said):
    with pytest.raises(InputError) as caught:
        prove(text)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Ω = {1..4}; A = {2, 4}; B = {2}; claim P(A ∩ B) = P(A) ∩ P(B)", True),
        ("a_n = 2^n - 1; claim a_{n+1} = 2a_n+1 for all n in {0..3}", True),
        ("a_n = 2n; claim (a_n+1)(a_n-1) = a_n^2-1 for all n in N", True),
        ("claim 2^3 = 8 ≡ 1 (mod 7)", True),
        ("claim 2^3 = 15 ≡ 1 (mod 7)", False),
        ("claim 1 ≠ 8 ≡ 1 (mod 7)", True),
        ("let n be an even integer; claim n + 1 is odd", True),
        ("let n be an even integer; claim n >= 0", False),
        ("let x, y be positive real numbers; claim x + y > 0", True),
        ("let f : X -> Y; let A, B ⊆ X; claim f(A ∪ B) = f(A) ∪ f(B)", True),
        ("let f : X -> Y; let A, B ⊆ X; claim f(A ∩ B) = f(A) ∩ f(B)", False),
    ],
)
def test_one_meaning_in_a_file_has_its_answer(text, answer):
    assert [verdict.answer for verdict in prove(text).values()] == [answer]


def test_the_sets_of_a_function_may_still_be_given():
    (verdict,) = prove("let f : X -> Y; claim f(1) = 0", X="{1, 2}", Y="{0}").values()
    assert verdict.answer is True
