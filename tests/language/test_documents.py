"""Files, and the questions in them."""

import math
from fractions import Fraction

import pytest

from setalg.api.functions import RESULT_TYPES
from setalg.errors import InputError
from setalg.kernel.logic.formulas import FALSE, TRUE
from setalg.kernel.logic.terms import term
from setalg.kernel.values.distribution import mass
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.questions import Call, Connective, Infinity, Relation, Sentence
from setalg.kernel.values.tree import Leaf, Node
from setalg.language.documents import Claim, Definition, Document, Prose, load_document, read_document
from setalg.language.reading import read_domain, read_set
from setalg.language.scope import Scope

FILE = """# Prefixes
# of the naturals.

claim c in Alg(clos(H))   # the paper's example
H = {
  {1..n} :   # one for each n
  n >= 1
}
X = N+ union {0}
c = ]-1, 1[
"""


def test_a_file_keeps_its_entries_in_order():
    document = read_document(FILE)
    assert [type(entry) for entry in document.entries] == [Prose, Claim, Definition, Definition, Definition]
    assert document.entries[0].text == "Prefixes\nof the naturals."
    assert [(claim.text, claim.place.line) for claim in document.claims] == [("c in Alg(clos(H))", 4)]


@pytest.mark.parametrize(
    "data",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("utf-16-le"),
        FILE.encode("utf-16-be"),
        FILE.encode("utf-32"),
        FILE.replace("\n", "\r\n").encode(),
        FILE.replace("\n", "\r").encode(),
        FILE.replace(" ", "\xa0").replace("-", "–").encode(),
        FILE.replace(" ", "\xa0").replace("-", "–").encode("cp1252"),
        FILE.replace(" = ", "\t:=\u200b").encode(),
    ],
    ids=range(10),
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (path := tmp_path / "sheet.setalg").write_bytes(data)
    saved, clean = load_document(path), read_document(FILE)
    assert Scope(saved).value(saved.claims[0].node) == Scope(clean).value(clean.claims[0].node)
    assert saved.claims[0].place.line == 4


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "no definition and no claim"),
        ("# only a comment\n", 1, "no definition and no claim"),
        ("X = N\nX = Z", 2, "already defined on line 1"),
        ("X = N\nA = B\nB = A union {1}", 3, "A -> B -> A"),
        ("X = N\nf(n) = f(n - 1)\nclaim f(2) = 1", 2, "in terms of itself"),
        ("X = N\nc =\nH = {}", 2, "nothing follows"),
        ("X = N\nc = {1, 2\nH = {}", 2, "never closed"),
        ("X = N\nc in H", 2, "claim"),
        ("X = N\ncliam 1 in X", 2, "Did you mean claim?"),
        ("X = N\nclaim {1, 2}", 2, "statement"),
        ("X = N\nH = {1, 2}", 2, "class"),
        ("X = N\nn = 5\n-3", 3, "no definition"),
        ("X = {x : x > 0}", 1, "x in Z"),
        ("c = {x : x > 0}", 1, "depends on the domain"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(text, line, said):
    with pytest.raises(InputError) as caught:
        Scope(read_document(text)).check()
    assert caught.value.place.line == line
    assert said in str(caught.value)


def test_a_missing_or_binary_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot read"):
        load_document(tmp_path / "missing")
    (tmp_path / "picture").write_bytes(b"\x89PNG\0\0\0\0\x81")
    with pytest.raises(InputError, match="not a text file"):
        load_document(tmp_path / "picture")


def test_flags_override_definitions():
    scope = Scope(read_document(FILE).overridden({"X": "Z", "c": "c = {-5}"}))
    assert (-5,) in scope.subset("c")


def test_a_long_chain_of_definitions_needs_no_recursion():
    lines = [f"a{k} = a{k + 1} + 1" for k in range(1500)]
    assert Scope(read_document("\n".join(["X = N", *lines, "a1500 = 0"]))).lookup("a0") == term(1500)


def test_questions_are_left_for_the_evaluator():
    scope = Scope(read_document(FILE), functions=RESULT_TYPES)
    c, h = scope.subset("c"), scope.hypotheses("H")
    dimension = Call("VC", (h,))
    assert scope.read("c ∉ σ(Alg_2(clos(H)))") == Connective(
        "not", (Relation("in", c, Sigma(Algebra(Closure(h), 2))),)
    )
    assert scope.read("1 <= VC(H) < oo") == Connective(
        "and", (Relation("<=", term(1), dimension), Relation("<", dimension, Infinity()))
    )
    assert scope.read("X ⊋ c") == Relation("<", c, scope.subset("X"))
    assert scope.read("c is finite") == Relation("<", Call("size", (c,)), Infinity())
    assert scope.read("-1 in Z") == Sentence(TRUE)
    assert scope.read("5 divides 12") == Sentence(FALSE)
    assert scope.read("if x in c then 0 else 1") == Node(c, Leaf(False), Leaf(True))


def test_a_call_is_computed_only_where_its_value_is_needed():
    asked = []

    def compute(call):
        asked.append(call.name)
        return {"VC": 3, "depth": math.inf, "atoms": call.arguments[0]}[call.name]

    scope = Scope(read_document(FILE + "K = atoms(H)"), functions=RESULT_TYPES, compute=compute)
    scope.check()
    assert (scope.read("VC(H)"), asked) == (Call("VC", (scope.hypotheses("H"),)), [])
    assert scope.read("2^VC(H) / 3") == term(Fraction(8, 3))
    assert scope.read("depth(c, H) + 1") == Infinity()
    assert scope.read("-VC(H) in {-3}") == Sentence(TRUE)
    assert scope.read("Alg(K)") == Algebra(scope.hypotheses("H"))


def test_distributions_have_their_masses():
    scope = Scope(read_document("X = {heads, tails}"))
    half = Fraction(1, 2)
    assert scope.read("{heads -> 1/2, tails -> 0.5}").masses == (((0,), half), ((1,), half))
    assert scope.read("uniform(X)") == scope.read("{x -> 1/2 : x in X}")


@pytest.mark.parametrize(
    ("domain", "text", "at_one"),
    [
        ("N", "{x -> 2^-(x+1) : x in N}", Fraction(1, 4)),
        ("Z", "{n -> 2^-|n| : n in {-1, 1}}", Fraction(1, 2)),
        ("N", "{0 -> 1/2} + {n -> 3^-n : n in N+}", Fraction(1, 3)),
    ],
)
def test_a_series_has_its_masses(domain, text, at_one):
    scope = Scope(domain=read_domain(domain))
    assert mass(scope.read(text), scope.subset("{1}").formula) == at_one


@pytest.mark.parametrize(
    ("text", "domain"),
    [("{2k : k in N}", "N"), ("{-1, 1}", "Z"), ("{1/2}", "Q"), ("[0, 1]", "R"), ("{(1, -2)}", "N x Z")],
)
def test_a_missing_domain_is_the_least_that_holds_the_sets(text, domain):
    assert read_set(text, None).domain == read_domain(domain)


def test_a_later_set_is_not_cut_to_an_inferred_domain():
    scope = Scope(Document().overridden({"c": "{1}"}))
    assert scope.domain == read_domain("N")
    with pytest.raises(InputError, match="does not lie in the domain"):
        scope.read("c == {-1, 1}")
