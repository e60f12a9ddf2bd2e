"""Bad, ambiguous and oversized input is refused, with its place and the likely fix."""

import pytest

from setalg.api.functions import RESULT_TYPES
from setalg.errors import InputError, Undecided
from setalg.language.documents import read_document
from setalg.language.scope import Scope
from setalg.language.source import decode

FILE = "X = N\nA = {1..5}\nB = {4..9}\nm = 3\nH = { {1..n} : n >= 1 }"


def refusal(text, file=FILE):
    with pytest.raises(InputError) as caught:
        Scope(read_document(file), functions=RESULT_TYPES).read(text)
    return caught.value


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("{1/2k : k in N}", "(1/2)*k", "1/(2k)"),
        ("{x : x % 2m = 0}", "(x%2)*m", "x%(2m)"),
        ("{ {1/ab} : a, b in N+ }", "(1/a)*b", "1/(ab)"),
        ("{2^2k : k in N}", "(2^2)*k", "2^(2*k)"),
        ("{x : √2x < 3}", "√2*x", "√(2*x)"),
        ("A ∪ B ∩ A", "(A ∪ B) ∩ A", "A ∪ (B ∩ A)"),
        ("A \\ B ∪ A", "(A \\ B) ∪ A", "A \\ (B ∪ A)"),
        ("A ∪ B - A", "(A ∪ B) - A", "A ∪ (B - A)"),
        ("A + B", "A ∪ B", "s + t"),
        ("A ⊂ B", "A ⊆ B", "A ⊊ B"),
        ("Z_+", "Z_{>0}", "Z_{>=0}"),
        ("{ {a..b} : 0 <= a, b <= 5 }", "0 <= b <= 5", "0 <= a and b <= 5"),
        ("{x : m = x mod 2}", "(mod 2)", "% 2"),
        ("{2\\frac12}", "2 + ", "2 * "),
        ("{ {2e-1} : e in N }", "2*e-1", "2*10^-1"),
    ],
)
def test_an_ambiguous_form_is_refused_with_both_readings(text, first, second):
    error = refusal(text)
    assert "two ways" in error.message
    assert first in error.hint
    assert second in error.hint


@pytest.mark.parametrize(
    ("text", "column", "said"),
    [
        ("clso(H)", 1, "Did you mean clos?"),
        ("{ {x : x >= a} : b in Z }", 13, "unknown name a"),
        ("{x : x = 2n}", 11, "n in Z"),
        ("{x : x > 0, typo > 3}", 13, "unknown name typo"),
        ("{x : x is evn}", 11, "Did you mean even?"),
        ("A \\cpu B", 3, "\\cup"),
        ("{1, 2", 1, "never closed"),
        ("{1 2}", 4, "comma"),
        ("A)", 2, "closes nothing"),
        ("{1, 2, 4, ...}", 1, "arithmetic progression"),
        ("{1, 3, ..., 10}", 13, "does not reach 10"),
        ("{ {1, 4, ..., n^2} : n in N }", 15, "not arithmetic"),
        ("shatters(H, {1, -2})", 17, "the point -2 is not in X"),
        ("{-1} in Alg(H)", 2, "the point -1 is not in X"),
        ("{1,000}", 4, "without commas"),
        ("[1, 2, 3]", 1, "braces"),
        ("{(1, 2, 3)}", 1, "dimension 3"),
        ("A in B", 1, "A <= B"),
        ("Alg(A)", 5, "{ A }"),
        ("{x : x = 2m, m in N}", 14, "Rename"),
        ("{ {n + k : k in N, n in N} : n in N }", 20, "Rename"),
        ("{x : x > a for all a in A and x in B}", 31, "does not restrict"),
        ("{x : x % 0 = 1}", 6, "the modulus is zero"),
        ("{x : x ≡ 1 (mod 0)}", 17, "the modulus is zero"),
        ("{x : 1/x > 2}", 6, "division by zero at x = 0"),
        ("{x : 1/x > 0 and 1/x > 1}", 6, "division by zero"),
        ("{x : x > 0 or 1/x > 2}", 15, "division by zero"),
        ("{ [0, 1/n] : n in N }", 7, "at n = 0"),
        ("{ {x : x % n = 0} : n in N }", 8, "the modulus is zero at n = 0"),
        ("{x : sqrt(x - 1) < 2}", 6, "square root of a negative number at x = 0"),
        ("{sqrt(-2)}", 2, "square root of a negative number"),
        ("limsup({ {1..n} : n in {1..9} })", 1, "for ever"),
        ("{0 -> 1/2}", 1, "sum to 1/2"),
        ("{x : x ♥ 2}", 8, "black heart suit"),
    ],
)
def test_an_error_has_its_place_and_cause(text, column, said):
    error = refusal(text)
    assert (error.place.line, error.place.column) == (1, column)
    assert said in str(error)


@pytest.mark.parametrize(
    "text",
    [
        "{x : x > 0 and 1/x < 1}",
        "{x : 1/x < 1, x > 0}",
        "{x : x = 0 or 1/x < 1}",
        "{x : x != 0 implies 1/x < 1}",
        "{x : if x = 0 then true else 1/x < 1}",
        "{x : 1/(2x - 1) < 1}",
        "{1/2^n : n in N}",
        "{x : x/pi > 1}",
        "{6/(pi^2 * n^2) : n in N+}",
        "{1/n! : n in N}",
        "{x : forall k in N+ : x/k < 5}",
        "{x : exists n in {k^2 : k in N+} : x/n = 2}",
    ],
)
def test_a_guard_keeps_a_division_legal(text):
    scope = Scope(read_document(FILE))
    assert scope.subset(text).domain == scope.domain


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("9^9^9^9", "4,000 digits"),
        ("9" * 5000, "4,000 digits"),
        ("1e999999999", "4,000 digits"),
        ("(10^9)!", "4,000 digits"),
        ("(" * 50_000 + "1", "100 levels"),
        ("-" * 500 + "1", "100 levels"),
        ("A" + "'" * 500, "100 levels"),
        ("{x : " + "∃k " * 500 + "x > 1}", "100 levels"),
        ("{0,1}^1000", "dimension"),
        ("{x : x^65 > 1}", "degree"),
        ("{x : " + "abs(" * 40 + "x" + " - 1)" * 40 + " < 1}", "more parts"),
    ],
    ids=lambda text: text[:12],
)
def test_a_limit_is_named(text, limit):
    assert limit in refusal(text).message


def test_a_concept_may_not_list_a_point_outside_the_domain():
    error = refusal("c", "X = N\nc = {1} union {2, -3}")
    assert (error.message, error.place.line, error.place.column) == ("the point -3 is not in X", 2, 19)


def test_names_have_no_arithmetic_and_must_be_listed():
    assert "is a name" in refusal("{x : x + 1 = a}", "X = {a, b}").message
    assert "only if X lists it" in refusal("{d}", "X = {a, b}").hint
    assert "mix names with numbers" in refusal("X", "X = {1, 2, n}").message


def test_what_is_well_formed_but_out_of_reach_is_undecided():
    with pytest.raises(Undecided, match="arbitrary subsets"):
        Scope(read_document(FILE)).read("{ S ⊆ X : 1 in S }")


def test_a_stray_nul_does_not_make_a_file_utf16():
    with pytest.raises(InputError, match="not a text file"):
        decode(b"X = N\0\nclaim 1 in X\n\n", "sheet")


def test_a_subscript_on_brackets_is_bad_input():
    assert refusal("{(x, y) : (x)_abs(y) <= 1}", "X = Z^2").place is not None
