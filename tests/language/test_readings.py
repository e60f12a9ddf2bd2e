"""Forms that are easy to misread get their usual meaning, and the reading shows which that is."""

import pytest

from setalg.api.evaluator import Evaluator
from setalg.errors import InputError
from setalg.kernel.reading.traversal import check_types
from setalg.language.documents import Document, read_document
from setalg.language.printing import show
from setalg.language.printing.readings import show_declarations, show_reading
from setalg.language.reading import read_class, read_domain, read_set
from setalg.language.scope import Scope
from tests.support.reading import rows

FUNCTIONS = "X = R; f(x) = x^2; g(x) = x + 1; h(x) = |x|"
DECLARED = """
let X, Y be sets
let A, B subset X
let f : X -> Y
let g : Y -> X
let S_n subset X for n in N
assume A ⊆ B
"""


def document(file):
    return read_document(file) if file else Document()


KNOWN = [*rows("misread"), *(row for row in rows("spellings") + rows("sets") if not row.get("stretch"))]


@pytest.mark.parametrize("row", KNOWN, ids=lambda row: row["name"])
def test_a_known_input_is_answered_rightly_or_refused_where_it_may_be(row):
    try:
        file = document(row.get("definitions")).overridden({name: row[name] for name in "XHc" if name in row})
        answer = Evaluator(file).ask(row.get("question", "case(c, H)"), checking=True).answer
    except InputError:
        assert row.get("may_refuse")
    else:
        assert answer == row.get("answer", row.get("case"))


@pytest.mark.parametrize(
    ("file", "question", "answer"),
    [
        ("", "|{∅, 1, {1}}|", 3),
        ("", "|P(P({2}))|", 4),
        ("", "|{sqrt(2), sqrt(8)/2, {1}}|", 2),
        ("", "∅ in {7, 8}", False),
        ("", "union({ {1}, {2, {3}} }) = {1, 2, {3}}", True),
        ("", "(a, 1) in {a, b} x {1}", True),
        ("", "|Q| = |N| and |P(N)| = |R| < |P(R)|", True),
        ("", "|N| + 1 < |[0, 1]|", True),
        ("", "Q is countable and R is uncountable", True),
        ("", r"\sum_{i=1}^{10} i^2", 385),
        ("", "∃!x ∈ N : x*x = 4", True),
        ("", "∃!x ∈ Z : x*x = 4", False),
        ("", "oo in [0, oo]", True),
        ("X = N", "{-1} ⊆ N or Z ⊆ N or {-1} is empty", False),
        ("X = N", "{1} & {1, 2} == ~{0..0, 2..}", True),
        ("X = N; A = {0, 1}", "|{(0, 1), (2, 2)} ∪ (A × A)|", 5),
        ("X = N; A = {0, 1}", "⋂_{t in A} A == A", True),
        ("X = N", "|{(a, b) in {1..3}^2 : a < b}|", 3),
        ("X = N; T(d) = {0,1}^d", "forall d in {1..3} : |T(d)| = 2^d", True),
        ("X = N; f(n) = if n = 0 then 0 else 1/n", "f(0) = 0 and forall k in N : f(k) <= 1", True),
        ("X = N; n = 0", "n = 0 or 1/n > 0", True),
        ("X = N; let k in N; assume k > 2; m = k + 1", "m > 3", True),
        ("X = N; let k in N; assume k > 2; m = k + 1", "m > 4", False),
        ("X = N; tiny(A) = |A| < 2", "{1} is tiny and {1, 2} is not tiny", True),
        ("X = Z", "forall p in Z^2, p_1 in {0} : p_1 - p_2 = -p_2", True),
        ("X = Z^2", "{p : p + (1, 1) = 2p} = {(1, 1)}", True),
        ("X = R", "{x : x - floor(x) = 0} == ⋃_{n <= 0} {n, -n}", True),
        (FUNCTIONS, "f([0, 2]) = [0, 4] and f^-1({4}) = {±2}", True),
        (FUNCTIONS, "(g ∘ f)(2)", 5),
        (FUNCTIONS, "h({-1, 1}) = 2 and h({-1, 1}) = {1}", True),
        (FUNCTIONS, "g is bijective and f is not injective", True),
        (r"X = Z; s(x) = \begin{cases} 1 & x > 0 \\ -1 & \text{otherwise} \end{cases}", "s(3) - s(0)", 2),
    ],
)
def test_a_question_has_its_answer(file, question, answer):
    assert Evaluator(document(file)).ask(question).answer == answer


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("X = Z", "exists t : t in [0, 1] and t*t != t", "two ways"),
        ("X = Z", "1/2 in [0, 1]", "two ways"),
        ("X = N", "{(1, 1)} == {(2, 2)}", "⟨1, 1⟩ for the pair"),
        ("X = N", "size({(t, t) : t in {1..3}})", "]t, t["),
        ("X = R", "(2, 1) == (3, 1)", "for the pair"),
        ("X = N", "{x : x > a, a in {1, 2}}", "for all a"),
        ("X = Z^2", "{(x, y) : 1 >= x, y >= 0}", "two ways"),
        ("X = N", "{ {n, ..., 1} : n in N }", "count down"),
        ("X = R", "{1, 1/2, ...}", "two ways"),
        ("X = N", "{1, 10, ..., 1000}", "two ways"),
        ("X = N", "{1, 2}·{3}", "s*t"),
        ("X = N", "{x : x in {1, 2} mod 4}", "x % 4 in"),
        ("X = N; n = 3", "{2n : n < 2}", "already has a meaning"),
        ("X = N", "{0, 2..}", "{0} ∪ {2..}"),
        ("X = N", "3!=6", "3! = 6"),
        ("X = R", "{0,5; 1,5}", "decimal"),
        ("X = R; d(x) = 2x - x", "d({1, 2})", "image"),
        (r"X = Z; s(x) = \begin{cases} 1 & x > 0 \end{cases}", "s(0)", "none of the cases"),
        (DECLARED, "forall y : exists x : f(x) = y", "X or Y"),
        (DECLARED, "(f ∘ f)(A) ⊆ Y", "applies f first"),
        ("let A, B be sets", "A^c ⊆ B", "no set is declared around A"),
        ("X = N", "A ⊆ A ∪ B", "unknown name A"),
    ],
)
def test_a_doubtful_form_is_refused(file, text, said):
    with pytest.raises(InputError) as caught:
        Scope(document(file)).read(text)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("file", "text", "shown"),
    [
        ("X = N", "{ {a..b} : a <= b }", "{ {a..b} ∩ X : a, b ∈ ℤ, a ≤ b }"),
        ("X = N", "[1, 5] = {1, ..., 5}", "[1, 5] ∩ X = {1..5}"),
        ("X = R", "{1/t : t >= 1}", "{1/t : t ∈ ℝ, t ≥ 1}"),
        ("X = Z", "forall t : t in Q implies t > 0", "∀t ∈ ℚ : t ∈ ℚ implies t > 0"),
        ("X = Z", "3Z + 1", "{3k + 1 : k ∈ ℤ}"),
        ("X = R^2", "{ {x : w·x > 0} : w in X }", "{ {x ∈ X : w_1·x_1 + w_2·x_2 > 0} : w ∈ X }"),
        ("", "A - B = A ∩ B'", "A \\ B = A ∩ Bᶜ"),
        (DECLARED, "forall y : y in f(A) implies g(y) in B", "∀y ∈ Y : y ∈ f(A) implies g(y) ∈ B"),
        (DECLARED, "forall n in N, S_0 ⊆ S_n : true", "∀n ∈ ℕ, S_0 ⊆ S_n : true"),
        (DECLARED, "forall n in N, S_0 \\ S_n = {} : true", "∀n ∈ ℕ, S_0 \\ S_n = ∅ : true"),
        (DECLARED, "exists h : X -> Y : h is injective", "∃h ∈ (X → Y) : h is injective"),
        (DECLARED, "A and B are disjoint", "A and B are disjoint"),
        (DECLARED, "limsup S_n ⊆ f^-1(Y)", "limsup_{n ∈ ℕ⁺} S_n ⊆ f⁻¹(Y)"),
    ],
)
def test_the_reading_shows_each_choice_and_reads_back(file, text, shown):
    scope = Scope(document(file))
    reading = scope.reading(text)
    check_types(reading)
    assert show_reading(reading) == shown
    for latex in (False, True):
        assert scope.reading(show_reading(reading, latex)) == reading


@pytest.mark.parametrize("latex", [False, True])
def test_declarations_read_back(latex):
    reading = Scope(document(DECLARED)).reading("f(A) ⊆ Y")
    assert Scope(document("\n".join(show_declarations(reading, latex)))).reading("f(A) ⊆ Y") == reading


def test_a_claim_has_only_what_is_declared_and_assumed_before_it():
    file = document("X = N; let k in N; claim k > 2; assume k > 3; claim k > 2")
    assert [Evaluator(file).judge(claim).answer for claim in file.claims] == [False, True]
    with pytest.raises(InputError, match="declared only after"):
        Scope(document("X = N; claim k > 2; let k in N")).check()


@pytest.mark.parametrize("latex", [False, True])
@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("{(1/n^2)^2 : n in N+}", "{1/n^4 : n in N+}"),
        ("{x : sqrt(x^2) = x}", "{x : sqrt(x*x) = x}"),
        ("{x : sqrt(|x|)^3 < 2}", "{x : (sqrt(|x|))^3 < 2}"),
    ],
)
def test_a_power_of_a_power_or_a_root_prints_exactly(text, same, latex):
    reals = read_domain("R")
    assert read_set(show(read_set(text, reals), latex), reals) == read_set(same, reals)


def test_a_parameter_keeps_its_sort_on_a_domain_that_prints_as_another():
    domain = read_domain("{x in R : floor(x) = x}")
    hypotheses = read_class("{ {x : x >= a} : a > 0 }", domain)
    (piece,) = read_class(show(hypotheses), read_domain(show(domain))).pieces
    assert piece.parameters == hypotheses.pieces[0].parameters
