"""Values print as a person writes them, and read back as themselves."""

from __future__ import annotations

import math
from fractions import Fraction

import pytest

from setalg.kernel.logic.budget import time_limit
from setalg.kernel.reading.nodes import Word
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.language.printing import escape, show, show_point
from setalg.language.printing.notation import digits
from setalg.language.printing.readings import show_expression
from setalg.language.reading import read_class, read_domain, read_set
from setalg.language.scope import Scope
from setalg.solve.simplify import simplify
from setalg.subjects.sets.decide import equal

DOMAINS = [
    *("ℕ", "ℕ⁺", "ℤ", "ℚ", "ℝ", "ℤ²", "{0, 1}³", "ℕ × {0, 1}", "{1..5}", "[0, 1)", "[0, 1] ∩ ℚ", "(0, 1)²"),
    *(
        "{red, green}",
        "ℕ × {a, b}",
        "{(x, y) ∈ ℤ² : x ≤ y}",
        "ℤ × ℝ",
        "(ℕ⁺)²",
        "([0, 1] ∩ ℚ) × ℕ",
        "ℤ \\ {0}",
    ),
]
SETS = [
    *(
        ("N", text)
        for text in ("∅", "ℕ", "{1, 2, …}", "{3..7}", "{0, 2, 4, …}", "ℕ \\ {4}", "{1, 4, 7, …, 100}")
    ),
    *(("N", text) for text in ("{1..10^30}", "{x : x ≢ 1 (mod 3)}", "{k² : k ∈ ℕ}", "{x : x mod 10 ≤ 4}")),
    *(("Z", text) for text in ("ℕ", "{…, -1, 0}", "{…, -2, 1, 4, …}", "{-5..-1} ∪ {7}", "{x : |x − 3| ≤ 2}")),
    *(("R", text) for text in ("[0, 1) ∪ {2}", "(-∞, √2]", "ℤ", "{x : x ∉ ℤ}", "{0, 1/2, 1, …}", "ℝ \\ {0}")),
    *(
        ("R^2", text)
        for text in ("{(x, y) : 0 ≤ y ≤ x}", "[0, 1] × (2, 3)", "{(0, 1), (2, 2)}", "ℝ² \\ {(0, 0), (1, 1)}")
    ),
    ("R^2", "[0, 1]² \\ (0, 1)²"),
    *(("R", text) for text in ("ℚ", "ℝ \\ ℚ", "[0, 1] ∩ ℚ")),
    ("R^2", "{(x, y) : x ∈ ℚ or y ∉ ℚ}"),
    ("R^2", "{(x, y) : (x − 1)² + y² ≤ 1/4}"),
    ("Z^2", "{(x, y) : x + y ≡ 1 (mod 2) and x < y}"),
    ("Z^2", "{(x, y) : min(x, y) ≥ 0 or y = ⌊(x + 1)/2⌋}"),
    ("Z^4", "{(x_1, x_2, x_3, x_4) : x_1 + x_4 ≤ x_2}"),
    ("{red, green, x}", "{red, x}"),
    ("N x {a, b, c}", "{(x, y) : x ≥ 3 or y = b}"),
]
CLASSES = [
    *(("N", text) for text in ("{ {1..n} : n ≥ 1 }", "{ {n} : n ∈ ℕ }", "{ {1, 2}, {2, 3} }", "{∅}", "∅")),
    ("N", "{ {2k, 2k + 1} : k ∈ ℕ } ∪ {ℕ}"),
    ("N", "{ {n, n + 1, …} : n ≥ 2 }"),
    ("N", "{ ℕ \\ {n} : n ∈ ℕ }"),
    ("N", "{ {y : 2y ≤ x} : x ∈ ℕ }"),
    ("N", "{ A ⊆ ℕ : A is finite }"),
    ("N", "{ A ⊆ {1, 2, …} : size(A) ≤ 3 }"),
    ("N", "{ A : A ⊆ ℕ }"),
    ("Z", "{ {a..b} : a, b ∈ ℤ, a ≤ b }"),
    ("Z", "{ {…, n − 1, n} : n ∈ ℤ }"),
    ("R", "{ {x : |x − a| ≤ r} : a, r ∈ ℝ, r > 0 }"),
    ("R", "{ (-1/n, 2 − 1/(2n)] : n ∈ ℕ⁺ }"),
    ("R", "{ (a, b) : a, b ∈ ℚ, a < b }"),
    ("R", "{ (-∞, θ] : θ ∈ ℝ }"),
    ("R^2", "{ [a, b] × (c, d) : a, b, c, d ∈ ℝ }"),
    ("R^2", "{ {(x, y) : a·x + b·y ≤ c} : a, b, c ∈ ℝ }"),
    ("{1, 4, 9}", "{ {x : x ≥ n} : n ∈ ℤ }"),
    ("{red, green, blue}", "{ {a} : a ∈ {red, green} }"),
]


@pytest.mark.parametrize("text", DOMAINS)
def test_a_domain_prints_as_it_is_written(text):
    domain = read_domain(text)
    assert show(domain) == text
    assert read_domain(show(domain, latex=True)) == domain


@pytest.mark.parametrize(("domain", "text"), SETS)
def test_a_set_prints_as_it_is_written(domain, text):
    subset = read_set(text, read_domain(domain))
    assert text in (show(subset), show(simplify(subset)))
    assert show(read_set(show(subset, latex=True), subset.domain)) == show(subset)


@pytest.mark.parametrize(("domain", "text"), CLASSES)
def test_a_class_prints_as_it_is_written(domain, text):
    hypotheses = read_class(text, read_domain(domain))
    assert show(hypotheses) == text
    assert show(read_class(show(hypotheses, latex=True), hypotheses.domain)) == text


@pytest.mark.parametrize("text", ["{0 -> 1/3, 1 -> 2/3}", "{x -> 2^-(x+1) : x in N}"])
@pytest.mark.parametrize("latex", [False, True])
def test_a_distribution_reads_back(text, latex):
    scope = Scope(domain=read_domain("N"))
    assert scope.read(show(scope.read(text), latex)) == scope.read(text)


def test_a_family_is_written_round_the_name_of_its_class():
    hypotheses = read_class("{ {n} : n in N }", read_domain("N"))
    assert show(Algebra(Closure(hypotheses), 2), name="H") == "Alg(clos(H), 2)"
    assert show(Sigma(hypotheses), latex=True) == r"\sigma(\{ \{n\} : n \in \mathbb{N} \})"


def test_numbers_of_any_size_print():
    assert [show(n) for n in (-3, Fraction(-1, 2), math.inf, 10**30, 1 - 10**30)] == [
        "-3",
        "-1/2",
        "∞",
        "10^30",
        "-10^30 + 1",
    ]
    assert show((10**5000 - 1) // 9) == "1" * 5000


@pytest.mark.parametrize(
    "name", ["two words", "a_b", "50% & $", "in", "N", "3", 'say "no"', "a\\b", "{~^}", "é≤"]
)
@pytest.mark.parametrize("latex", [False, True])
def test_any_name_stays_text(name, latex):
    quoted = name.replace("\\", "\\\\").replace('"', '\\"')
    domain = read_domain(f'{{"{quoted}", other}}')
    subset = read_set(f'{{"{quoted}"}}', domain)
    assert equal(read_set(show(subset, latex), domain), subset).answer


def test_latex_commands_in_a_name_are_disarmed():
    assert escape(r"\input{x}") == r"\textbackslash{}input\{x\}"
    assert show_point((1, 0), read_domain('N x {"a#b"}'), latex=True) == r'(1, \text{"a\#b"})'


def test_printing_works_after_the_time_is_up():
    subset = read_set("{(x, y) : x < y}", read_domain("Z^2"))
    with time_limit(0):
        assert show(subset) == "{(x, y) : x < y}"


@pytest.mark.parametrize("end", ["(-1)^n/n + 2", "(-1)^n", "3·2^n", "n mod 2"])
def test_signs_and_powers_print_as_they_are_typed(end):
    text = f"{{ [0, {end}] : n ∈ ℕ⁺ }}"
    assert show(read_class(text, read_domain("R"))) == text


@pytest.mark.parametrize("word", ["divides", "does not divide"])
def test_a_parameter_as_modulus_prints_in_words(word):
    hypotheses = read_class(text := f"{{ {{x : n {word} x}} : n ≥ 1 }}", read_domain("N"))
    assert show(hypotheses) == text
    assert read_class(show(hypotheses, latex=True), hypotheses.domain) == hypotheses


def test_a_remainder_after_an_equals_sign_does_not_read_as_a_congruence():
    subset = read_set("{(x, y) : x != y % 3}", read_domain("Z^2"))
    assert read_set(show(subset), subset.domain) == subset


@pytest.mark.parametrize(
    ("domain", "text"),
    [("{0,1}^6", "{x : x_2 = x_5}"), ("N", "{x : x is prime}"), ("N", "{x : x is not prime}")],
)
def test_long_points_and_primes_print_as_they_are_typed(domain, text):
    subset = read_set(text, read_domain(domain))
    assert equal(read_set(show(subset, latex=True), subset.domain), subset).answer
    assert show(subset).replace("x ≤ 1 or ", "") == text


@pytest.mark.parametrize("sign", [1, -1])
def test_a_huge_integer_has_all_its_digits(sign):
    assert digits(sign * (10**30_000 + 7)) == "-" * (sign < 0) + "1" + "0" * 29_999 + "7"


def test_a_word_in_a_reading_is_quoted_on_one_line():
    assert show_expression(Word('a\n"b')) == r'"a\n\"b"'
