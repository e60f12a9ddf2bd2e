"""Everyday notation has the meaning that its writer intends, or is refused with both readings."""

import pytest

from setalg import limits
from setalg.api.evaluator import Evaluator
from setalg.errors import InputError
from setalg.language.documents import Document, read_document
from setalg.language.parsing.parser import parse
from setalg.language.printing import show
from setalg.language.reading import read_class, read_domain

SEQUENCE = "let X be a set; let A_n subset X for n in N"


def evaluator(file):
    return Evaluator(read_document(file) if file else Document())


@pytest.mark.parametrize(
    ("file", "question", "answer"),
    [
        # A sentence that names no set is about X.
        ("X = N", "exists m : forall n : m <= n", True),
        ("X = N", "exists n : n + 1 = 0", False),
        ("X = N", "forall n >= -3 : n >= 0", False),
        ("X = N; f(n) = n + 1", "forall n : f(n) > 0", True),
        ("X = N+", "forall x : exists k : x = 2k or x = 2k + 1", True),
        # Letters for integers
        ("X = R", r"3/2 in \bigcup_{m \ge 1} \{m\}", False),
        ("X = R", "[0, 1/2] in { [0, k] : 0 < k < 1 }", True),
        ("X = N", "size({2n : n < 5})", 5),
        # What is not cut to X
        ("X = N", "size({-1, 1} ∪ {2})", 3),
        ("X = N", "sum({-1, 2} ∪ {3})", 4),
        ("X = N", "Z \\ N = ∅", False),
        ("X = N", "min(k - 5 : k in {1..7})", -4),
        ("X = N", r"\max_{1 \le k \le 3} k/2 = 3/2", True),
        ("X = {1..3}", "max({|A| + 1 : A subset X})", 4),
        ("X = {1..3}", "{|A| : A subset X} = {1..3}", False),
        ("X = {1..3}; H = {{1}}", "min({d in N : X in Alg(H, d)})", 0),
        # Runs of capitals
        ("", "Aᶜᶜ = A", True),
        ("", "X ∩ Y = Y", False),
        ("", "(X ∪ Y) ∩ Z = (X ∩ Z) ∪ (Y ∩ Z)", True),
        ("", "P ∩ Q ⊆ R", False),
        # Commas and words
        ("", "A, B, C are pairwise disjoint implies A ∩ C = ∅", True),
        ("", "A ⊆ B, B ⊆ C implies A ⊆ C", True),
        ("", "if A ⊆ B, then A ∩ B = A", True),
        ("", "A ⊆ B only if A = B", False),
        ("X = N", "{1}, {2} and {1, 3} are disjoint", False),
        ("X = N", "3, 1 in {1, 2}", False),
        ("X = N", "{} and {1} are finite and nonempty", False),
        ("X = R", "[2, oo), [0, 1] are closed and bounded", False),
        ("X = R", "(0, 1) is dense in [0, 1]", True),
        ("X = R", "[0, oo) is bounded below and [0, oo) is not bounded above", True),
        ("let X be a set; let A, B subset X; assume A, B are disjoint", "A \\ B = A", True),
        (SEQUENCE, "(⋃_n A_n)^c = ⋂_n A_n^c", True),
        # Quantifiers and terms
        ("X = R", "∀ x, x > 1 → x > 0", True),
        ("X = R", "forall x > 0, y < 0 : x > y", True),
        ("X = R", "{(-1)^n (1 - 1/n) : n in {2, 3}} = {1/2, -2/3}", True),
        ("X = R", r"\inf (0, 1) + sup(0, 2) + \sup_{t < 1} 2t", 4),
        ("X = R", "{x : x ≡ 1/2 (mod 1)} = Z + 1/2", True),
        ("X = N", "size(Z_5^*)", 4),
        ("X = N", "evens ⊔ odds = N", True),
    ],
)
def test_a_question_has_the_answer_that_is_meant(file, question, answer):
    assert evaluator(file).ask(question).answer == answer


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("X = R", r"\overline{(0, 1)}", "closure((0, 1))"),
        ("X = R; A = (0, 1)", "A\u0305", "closure(A)"),
        ("X = R", "{1/n : n >= 1}", "`n in Z` or `n in R`"),
        ("X = Q", "{x : x = 2k for some k}", "`k in Z` or `k in Q`"),
        ("X = [0, 1]", "forall t : t^2 <= t", "`t in X` or `t in R`"),
        ("X = N+", "forall n : exists m : n = 2m or n = 2m + 1", "`m in X` or `m in Z`"),
        ("X = N", "{n^2 : n < 5}", "`n in N, n < 5`"),
        ("", "A ⊆ B iff A ∩ B = A iff A ∪ B = B", "(A ⊆ B iff A ∩ B = A) and"),
        ("X = R", "forall x : x > 1 => x > 2 => x > 0", "x > 1 => (x > 2 => x > 0)"),
        ("X = N", "{1, 4, …, 100}", "three items"),
        ("X = N", "{8, 27, ...}", "three items"),
        ("X = N", "Z ∪ [0, 1] is countable", "two ways"),
        ("X = R", "R - 1", "R \\ {1}"),
        ("X = R", "[0, 1] - 0", "[0, 1] \\ {0}"),
        ("", "2^-1 ≡ 3 (mod 5)", "3 for the residue"),
        ("X = Z", "3^-1 mod 7", "5 for the residue"),
        ("X = Z", "Z_6^*", "gcd(k, 6) = 1"),
        ("X = N", "{1, 2} ⊔ {2, 3}", "not plainly disjoint"),
        ("", "A ∪ A^c = U", "universal set"),
        ("", "(A × B) × C = A × (B × C)", "Tuples are flat"),
        ("X = R", "1,5 > 1", "but found ,"),
        ("X = N", "3, 4 are not odd", "what is said of 3"),
        ("X = R", r"\sup_{t < 1} t + 1", "how far sup reaches"),
        ("X = R", "{2^n(1 + n) : n in N}", "2^n*(1 + n)"),
        ("X = N", "{1}, " * 100 + "{2} are disjoint", "limit of 100"),
        ("X = {0,1}^*", f'"0" matches "{"(" * 51}0{")" * 51}"', "limit of 50"),
    ],
    ids=lambda text: text[:30],
)
def test_a_doubtful_form_is_refused(file, text, said):
    with pytest.raises(InputError) as caught:
        evaluator(file).ask(text)
    assert said in str(caught.value)


def test_a_real_parameter_called_n_prints_with_its_range():
    reals = read_domain("R")
    written = read_class("{ [0, n] : n in R, n >= 1 }", reals)
    assert read_class(show(written), reals) == written


@pytest.mark.parametrize("item", ["1", "(1, 2)", "{1, 2}", '"a,b"', "[0, 1)"])
def test_the_items_of_a_list_are_counted_before_any_is_read(item, monkeypatch):
    monkeypatch.setattr(limits, "LISTED", 5)
    assert len(parse("{" + f"{item}, " * 5 + "}").parts) == 5
    with pytest.raises(InputError, match="limit of 5 items"):
        parse("{" + f"{item}, " * 5 + item + "} §")


def test_a_list_of_a_million_and_two_items_is_refused():
    with pytest.raises(InputError, match="limit of 1,000,000 items"):
        parse("{" + "1," * 1_000_001 + "1} §")
