"""The simplifier gives the form that a person would, and needs no solver on the line."""

from __future__ import annotations

import pytest

from setalg.kernel.logic import solver
from setalg.language.printing import show, show_piece
from setalg.language.reading import read_class, read_domain, read_set
from setalg.solve.simplify import simplify, simplify_piece

ON_THE_LINE = [
    ("N", "{0..3} union {x : x > 4} union {2}", "ℕ \\ {4}"),
    ("N", "{1..5} union {6..9} union {3}", "{1..9}"),
    ("N", "{0, 2} union {x : x >= 4 and x % 2 == 0}", "{0, 2, 4, …}"),
    ("N", "{x : x % 2 == 0} minus {4}", "{0, 2, 4, …} \\ {4}"),
    ("N", "{x : x % 2 == 0} union {x : x % 2 == 1}", "ℕ"),
    ("N", "{15, 0, 3, 6, 12, 9}", "{0, 3, …, 15}"),
    ("N", "{x : x < 5 and x % 2 == 0}", "{0, 2, 4}"),
    ("N", "{x : x // 10^9 == 0 or x >= 10^9 and x <= 10^30}", "{0..10^30}"),
    ("N", "{x : x // 3 % 2 == 0}", "{x : x mod 6 ≤ 2}"),
    ("Z", "{x : x % 2 == 0 and x % 3 == 0}", "{…, -6, 0, 6, …}"),
    ("Z", "{x : x % 6 == 1 or x % 6 == 4}", "{…, -2, 1, 4, …}"),
    ("Z", "{x : x % 3 == 0 or x % 3 == 2}", "{x : x ≢ 1 (mod 3)}"),
    ("Z", "{x : x % 10^9 == 1 and x % 10 == 2}", "∅"),
    ("Z", "{x : x % 10^9 == 0 or x % 10 == 0}", "{…, -10, 0, 10, …}"),
    ("Z", "{x : x^2 <= 50}", "{-7..7}"),
    ("N", "2N xor 3N", "{x : 2 ≤ x mod 6 ≤ 4}"),
    ("R", "[0, 3] union [1, pi)", "[0, π)"),
    ("Q", "{x : floor(x) == 3 or |x| < 1}", "(-1, 1) ∪ [3, 4)"),
    ("R", "[0, 1) union [1, 2] union (2, 3)", "[0, 3)"),
    ("R", "N+ minus ([0, 1] union [2, 3])", "{4, 5, …}"),
    ("R", "{x in [0, 100] : x % 5 == 3}", "{3, 8, …, 98}"),
    ("R", "{x : x^2 < 2 or x == 5}", "(-√2, √2) ∪ {5}"),
    ("R", "{x : x != 0 and 1/x > 2}", "(0, 1/2)"),
    ("{1..5}", "{x : x != 3}", "{1, 2, 4, 5}"),
    ("{1, 4, 9}", "{x : x > 2}", "{4, 9}"),
]


@pytest.mark.parametrize(("domain", "given", "shortest"), ON_THE_LINE)
def test_a_set_of_numbers_is_simplified_without_the_solver(domain, given, shortest, monkeypatch):
    subset = read_set(given, read_domain(domain))
    monkeypatch.delattr(solver.Solver, "_decide")
    assert show(simplify(subset)) == shortest


@pytest.mark.parametrize(
    ("domain", "given", "shortest"),
    [
        ("Z^2", "({0..3} x {0..2}) union ({4..7} x {0..2})", "{0..7} × {0..2}"),
        ("N^2", "{(x, y) : x >= 0 and x <= y and x <= y + 3}", "{(x, y) : x ≤ y}"),
        ("Z^2", "{(x, y) : x <= y and y <= x}", "{(x, y) : x = y}"),
        ("Z^2", "{(x, y) : x < y or x == y}", "{(x, y) : x ≤ y}"),
        ("N^2", "{(x, y) : x + y < 0}", "∅"),
        ("R^2", "{(x, y) : x^2 + y^2 <= 1 and x <= 2}", "{(x, y) : x² + y² ≤ 1}"),
        ("R", "limsup({ (-1/n, 2 - 1/n] : n in N+ })", "[0, 2)"),
    ],
)
def test_no_redundant_condition_is_left(domain, given, shortest):
    assert show(simplify(read_set(given, read_domain(domain)))) == shortest


def test_a_body_loses_what_its_guard_and_the_domain_say():
    domain = read_domain("N")
    (piece,) = read_class("{ {x : x >= 1 and x <= n and n > -4 and x > -2} : n >= 1, n != 0 }", domain).pieces
    assert show_piece(simplify_piece(piece, domain), domain) == "{ {1..n} : n ≥ 1 }"


@pytest.mark.parametrize(
    ("domain", "text", "printed"),
    [
        ("R", "{x : x^3 > x}", "(-1, 0) ∪ (1, ∞)"),
        ("R", "{x : x^4 < 4}", "(-√2, √2)"),
        ("Z", "{x : x^3 <= 8}", "{…, 1, 2}"),
        ("R", "{x : x^3 <= 2}", "(-∞, 2^(1/3)]"),
        ("R", "{t^3 : t in [-1, 2)}", "[-1, 8)"),
        ("R", "{1/n : n in Z, n > 0, n != 0}", "{1/n : n ∈ ℕ⁺}"),
    ],
)
def test_higher_powers_become_intervals(domain, text, printed):
    assert show(simplify(read_set(text, read_domain(domain)))) == printed


@pytest.mark.parametrize("text", ["{2^k : k in N}", "{3^k + 1 : k in N+}", "{k^2 : k in N}"])
def test_an_image_that_cannot_be_shortened_is_left_as_it_is(text):
    image = read_set(text, read_domain("Z"))
    assert simplify(image) == image
