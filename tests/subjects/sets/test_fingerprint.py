"""Equal sets hash alike, whatever their form and domain, and most different sets do not."""

import pytest

from setalg import Set


@pytest.mark.parametrize(
    "forms",
    [
        [("{0, 1, 4, 9}", "N"), ("{k^2 : k in {0..3}}", "Z"), ("{0, 1, 4, 9}", "R")],
        [("{2, 3, 5, 7}", "Q"), ("{x : x is prime and x < 10}", "N")],
        [("{2k : k in N}", "N"), ("{x : x >= 0 and x % 2 = 0}", "Z"), ("{2k : k in N}", "R")],
        [("[0, 1]", "Q"), ("{x in Q : x (1 - x) >= 0}", "R")],
        [("[0, 1) union [2, 3)", "R"), ("{x : 0 <= x < 4 and floor(x) is even}", "R")],
        [("{(0, 1), (1, 0)}", "N^2"), ("{(x, y) : x + y = 1 and x >= 0 and y >= 0}", "Z^2")],
        [("{a}", "{a, b}"), ("{a}", "{c, a}")],
        [("{}", "N"), ("{x : x^2 < 0}", "R")],
    ],
)
def test_equal_sets_are_one_key(forms):
    sets = [Set(text, domain=domain) for text, domain in forms]
    assert len(set(sets)) == 1


@pytest.mark.parametrize(
    ("form", "domain"),
    [
        ("{10^9 + K}", "N"),
        ("N - {K}", "N"),
        ("[0, K/100]", "R"),
        ("{(3, -K)}", "Z^2"),
        ("{x : x % (K + 1) = 0}", "Z"),
    ],
)
def test_different_sets_get_different_hashes(form, domain):
    assert len({hash(Set(form.replace("K", str(k)), domain=domain)) for k in range(20)}) == 20


def test_a_set_that_cannot_be_decided_is_still_a_key():
    wave = Set("{x : sin(x) > 0}", domain="R")
    assert {wave: 1}[wave] == 1
