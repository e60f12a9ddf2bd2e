"""Everyday notation has the meaning that its writer intends, or is refused with both readings."""

import pytest

from setalg import limits
from setalg.api.evaluator import Evaluator
from setalg.errors import InputError
from setalg.language.documents import Document, read_document
from setalg.language.parsing.parser import parse
from setalg.language.printing import show
from setalg.language.reading import read_class, read_domain
from setalg.render import read_as

SEQUENCE = "let X be a set; let A_n subset X for n in N"
FUNCTION = "let X, Y be sets; let f : X -> Y; let A subset X"


def evaluator(file):
    return Evaluator(read_document(file) if file else Document())


@pytest.mark.parametrize(
    ("file", "question", "answer"),
    [
        # How far a negation, a modulus or an index reaches
        ("X = N", "{x : not (x = 2k for some k)} = odds", True),
        ("X = N", "{x : (not x = 2k) for some k} = N", True),
        ("X = N", "{x : x = 2k and not k = 0 for some k} = {2, 4, ...}", True),
        ("X = N", "{x : x is not a multiple of k for some k in {2, 3}} = N minus 6N", True),
        ("X = N", "{x : x = 2 or x = 1 mod 2} = {2} ∪ odds", True),
        ("X = N", "{x : x = 0 mod 4 or x = 1 mod 4} = 4N ∪ (4N + 1)", True),
        ("X = N", "{x : x != 0 and x = 0 mod 4} = {4, 8, ...}", True),
        ("X = N", "{x : x = 0 or x = mod(5, 4)} = {0, 1}", True),
        ("X = {0,1}^3", "size({x : x_i = 0 for all i in {1, 2}})", 2),
        ("X = {0,1}^3", "size({x : x_i = 0, i = 1})", 4),
        # Sizes, images and monotone sequences
        ("A = {1, 2}; B = {2, 3}", "|A| + |B| - 2|A ∩ B|", 2),
        ("", "|(0, 1)| = |R| and |N| < |(0, 1)|", True),
        ("X = Z; f(x) = |x|", "f[{-1, 1}] = {1} and f^-1[{1}] = {-1, 1}", True),
        ("X = N; f(x) = x + 5", "f[{-1}] = {4}", True),
        ("X = R; h = 2", "[0, h[ = [0, 2)", True),
        (FUNCTION, "A ⊆ f^-1[f[A]]", True),
        (FUNCTION, "f^{-1}[f[A]] ⊆ A", False),
        (FUNCTION, "A ⊆ f^(-1)(f(A))", True),
        ("X = Q; t = 2", "t^(-1)(t + 2) = 2", True),
        (SEQUENCE, "A_n is increasing implies A_0 ⊆ A_1", True),
        (SEQUENCE, "A_n is decreasing implies A_1 ⊆ A_0", True),
        (SEQUENCE, "A_n is decreasing implies A_0 ⊆ A_1", False),
        # A sentence that names no set is about X.
        ("X = N", "exists m : forall n : m <= n", True),
        ("X = N", "exists n : n + 1 = 0", False),
        ("X = N", "forall n >= -3 : n >= 0", False),
        ("X = N; f(n) = n + 1", "forall n : f(n) > 0", True),
        ("X = N+", "forall x : exists k : x = 2k or x = 2k + 1", True),
        # On ℕ an index starts at 0.
        ("X = N", "forall n : 0 in {0..n}", True),
        ("X = N; A = {1..3}", "exists m : forall a in A : m + 1 < a", False),
        ("X = N", "forall n : n in Z implies n >= 0", False),
        ("X = N; A_k = {0..k}", "forall k : 0 in A_k", True),
        ("X = N; A_n = {0..n}", "∅ in {A_n : n <= 3}", False),
        ("X = N", r"\bigcup_{k < 3} {k + 5} = {5, 6, 7}", True),
        ("X = N", r"\bigcup_{|k| < 2} {k + 5} = {4, 5, 6}", True),
        ("X = N", r"\sum_{i < 4} i", 6),
        ("X = Z", r"\sum_{d | 6} d + \sum_{d | 6} 1", 16),
        ("X = N; A_n = {0..n}", "{x : forall k : x in A_{k+1}} = {0, 1}", True),
        ("X = N", "{n : forall k <= n : k^2 < 10} = {0..3}", True),
        ("X = N", r"(\bigcup_{k < 0} {k + 5}) ∩ X = {0..4}", True),
        ("X = N", r"\sum_{i < 3, i + 2 >= 0} 1", 5),
        # Other ranges by custom
        ("X = {1..5}", "{x : forall y : x <= y} = {1}", True),
        ("X = N", "{x : exists t : t < x} = N+", True),
        ("X = N+", "{x : exists k < x : x = 2k + 1} = odds", True),
        ("X = R", "forall 0 < ε < n in N : ε >= 1", False),
        ("X = Z", "exists δ > 0 : δ < 1", True),
        ("X = N", "∀ m < n ∈ ℕ : n > 0", True),
        ("X = R", "[1/2, 1] in {[a, b] : a < b ∈ Z}", False),
        ("X = N", "∀ n ∈ ℕ : ∃ n < m ∈ ℕ : m = 1", False),
        ("X = N", "size({p <= 10 : p prime}) + size({1 <= n <= 10 : n odd})", 9),
        # Terms that are defined one by one
        ("a_1 = 3; a_2 = 4", r"\sum_{i=1}^2 a_i", 7),
        ("X = N; A_1 = {1}; A_2 = {5}", "{A_i : i in {1, 2}} = { {1}, {5} }", True),
        ("X = N; A_n = {0..n}; A_0 = {7}", "exists n in N : A_n = {7}", True),
        # Marks above and below
        ("X = R", r"ℝ₀⁺ = [0, oo) and \mathbb{Z}^+_0 = N and Z_0^- = -N", True),
        ("X = R^2; w = (1, 2)", r"(3, 1) in {x : w^T x = 5 and w^\top x > 4}", True),
        ("X = {0,1}^*", r'{x : x = ε} = {""} and \varepsilon is a prefix of "0"', True),
        ('X = {0,1}^*; ε = "0"', "|ε|", 1),
        ("X = R; f(x) = |x|", "max(f({-3, 1}))", 3),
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
        # The size of a set that ranges over all subsets is a cardinality too.
        ("X = R", "Q in {A ⊆ X : |A| = |R|}", False),
        ("X = R", "R in {A ⊆ X : |A| <= |N|}", False),
        ("X = N", "N in {A ⊆ X : |A| < |R|}", True),
        ("X = N", "evens in {A ⊆ X : |A| = |X|}", True),
        ("X = N", "forall n in N : |{n..}| = |N|", True),
        # A set is no end of an interval.
        ("X = N", "(∅, 1) in {(∅, n) : n in N}", True),
        ("X = N", "|{(A, n) : A ⊆ {1}, n in {1, 2}}|", 4),
        ("X = N", "|{(∅, 1), (∅, 2)}|", 2),
        # Forms close to doubtful ones
        ("X = {0,1}^{>=2}", "|{x : |x| <= 3}|", 12),
        ("X = {0,1}^{>2}", "|{x : |x| <= 3}|", 8),
        ("X = N", "|{1, 2, ..., 2^5}|", 32),
        ("X = Q", "|{1/2, 2/3, ..., 3/2}|", 7),
        ("X = Q", "1/2 in Z/2", True),
        ("X = N", "4 in {n : n = 0 or n ≡ 1 (mod 4)}", False),
    ],
)
def test_a_question_has_the_answer_that_is_meant(file, question, answer):
    assert evaluator(file).ask(question).answer == answer


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("X = N", "{x : not x = 2k for some k}", "two ways"),
        ("X = N", "{x : x > 0 and not x = 2k for some k in N}", "two ways"),
        ("X = N", "{x : x = 0 or x = 1 mod 4}", "two ways"),
        ("X = N", "{x : x != 0, x != 1 mod 4}", "two ways"),
        ("X = N", "{x : x != 0 and x != 1 (mod 4)}", "two ways"),
        ("X = N", "forall a, b in N : a*b = 0 mod 3 implies a = 0 or b = 0 mod 3", "two ways"),
        ("X = R^2", "{x : 0 <= x_i <= 1, i = 1, 2}", "two ways"),
        ("X = R^2", "{(x_1, x_2) : x_i in [0, 1], i = 1, 2}", "two ways"),
        ("X = {0,1}^3", "{x : x_{i+1} = 0, i in {1, 2}}", "two ways"),
        ("X = {0,1}^*", "size({0^n : n in N})", "repeated letter"),
        ("X = R; A_n = [0, 1/n]", "A_n is decreasing", "is said of"),
        ("X = R", r"\overline{(0, 1)}", "closure((0, 1))"),
        ("X = N", "{2, 4, ..., 2^5}", "two ways"),
        ("X = Q", "{1/2, 2/3, ..., 5/6}", "two ways"),
        ("X = Q", "3/4 in {1/2, 2/3, ...}", "two ways"),
        ("X = N", "{n : n = 0 or n = 1 (mod 4)}", "n ≡ 0 (mod 4) or n ≡ 1 (mod 4)"),
        ("X = Z", "|Z/2|", "Z_2 for the residues"),
        ("A = (0, 1)", "max(A)", "for the open interval"),
        ("", "R ⊆ C", "the complex numbers"),
        ("X = R; A = (0, 1)", "A\u0305", "closure(A)"),
        ("X = R", "{1/n : n >= 1}", "`n in Z` or `n in R`"),
        ("X = Q", "{x : x = 2k for some k}", "`k in Z` or `k in Q`"),
        ("X = [0, 1]", "forall t : t^2 <= t", "`t in X` or `t in R`"),
        ("X = N+", "forall n : exists m : n = 2m or n = 2m + 1", "`m in X` or `m in Z`"),
        ("X = N", "{n^2 : n < 5}", "`n in N` or `n in Z`"),
        ("", "A ⊆ B iff A ∩ B = A iff A ∪ B = B", "(A ⊆ B iff A ∩ B = A) and"),
        ("X = R", "forall x : x > 1 => x > 2 => x > 0", "x > 1 => (x > 2 => x > 0)"),
        ("X = N", "{1, 4, …, 100}", "three items"),
        ("X = N", "{8, 27, ...}", "three items"),
        ("X = N", "Z ∪ [0, 1] is countable", "two ways"),
        ("X = R", "9^1/2", "9^(1/2)"),
        ("X = Z", "Z_0", "Z_{>=0}"),
        ("X = N; a_n = 3n", "forall n : a_2n = 6n", "a_{2n}"),
        ("X = N", "{A_i : i in {1, 2}}", "unknown name A_i"),
        ("a_1 = 3; a_2 = 4", r"\sum_{i=1}^3 a_i", "none of the cases"),
        ("X = N", "{x : x^2 = 1 in Z_8}", "x^2 ≡ 1 (mod 8)"),
        ("X = N", "{x : x < 2 | x > 5}", "`or` or `divides`"),
        ("X = N", "{1, 2} contains {1}", "{1} ⊆ {1, 2}"),
        ("X = N; H = {{1}}", "{1 - h : h in H}", "complement(h)"),
        ("X = Z; g(x) = 1[x >= 2]", "-g", "complement(g)"),
        ("X = N; H = {{1}}", "exists h in H : h(0) = -1", "never -1"),
        ("X = N; H = {{1}, {2}}", "VC(H △ H)", "{h △ g : h, g in H}"),
        ("X = N", "probability({2} | evens, uniform({1..6}))", "divided by"),
        ("", "P(A | B) = P(B | A)", "divided by"),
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


@pytest.mark.parametrize(
    "question", ["1 in {a : |[0, a]| = |N|}", "exists a in R : |[0, a]| <= |N| and a > 0"]
)
def test_an_interval_with_a_variable_end_is_not_called_countable(question):
    assert evaluator("X = R").ask(question).answer is not True


def test_a_file_named_like_the_prelude_keeps_its_definitions_in_the_reading():
    asked = Evaluator(read_document("X = R; A = [0, oo)", "prelude/one.txt")).ask("A is bounded below")
    assert read_as.definitions(asked.reading) == ["X = ℝ", "A = [0, ∞)"]
    assert read_as.question(asked.reading) == "A is bounded below"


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
