"""A repeat earns nothing however it is dressed, and an answer that is worked out is never taken for one."""

import pytest

from tests.support.homework import BLOCKS, mark

# Each question, with its repeats and its honest answers. All are equal to what is asked.
QUESTIONS = [
    (
        BLOCKS + "S = answer(set); claim S == c minus {4k : k in N}",
        [
            "c minus {4k : k in N}",
            r"({8, 9} ∪ {2..5}) \ {0, 4, 8, ...}",
            "c & ~(4N)",
            "c ∩ B'; B = {4j : j in N}",
            "B; B = (c ∩ (4Z)^c) ∪ {}",
            "{y in c : y % 4 != 0}",
            "{x : (2 <= x <= 5 or 8 <= x <= 9) and not 4 divides x}",
            "{2, 3, 5, max(c)}",
        ],
        ["{2, 3} ∪ {5, 9}", "{2..9} minus {4, 6, 7, 8}"],
    ),
    (
        "X = R; S = answer(set); claim S == complement([0, 1])",
        [r"R \ [0, 1]", "[0, 1]^c"],
        ["(-oo, 0) ∪ (1, oo)", "{x : x < 0 or x > 1}"],
    ),
    (
        "X = R; S = answer(set); claim S == [0, oo) ∩ (-oo, 3)",
        ["(-oo, 3) ∩ [0, oo)", "{x : x in [0, oo) and x in (-oo, 3)}"],
        ["{x : x >= 0 and x < 3}"],
    ),
    (
        "X = R; A = [0, 1]; B = [2, 3]; S = answer(set); claim S == A ∪ B",
        ["B ∪ A", "{x : x in A or B(x)}"],
        ["[0, 1] ∪ [2, 3]"],
    ),
    ("X = R; A = [0, 5]; B = [2, 3]; S = answer(set); claim S == A ∩ B", ["B ∩ A"], ["B"]),
    (
        "X = Z; S = answer(set); claim S == {2k : k in Z} ∩ {3k : k in Z}",
        ["3Z ∩ 2Z", "{x : x is even and 3 | x}"],
        ["6Z", "{x : exists k : x = 6k}"],
    ),
    (
        "X = Z; S = answer(set); claim S == {x : x^2 < 10}",
        ["{y : 10 > y*y}", "{t in Z : t^2 - 10 < 0} ∪ {}"],
        ["{x : |x| <= 3}"],
    ),
    ("X = Z; S = answer(set); claim S == {x : 2x + 1 > 5}", ["({y | 2y+1 > 5})"], ["{x : x > 2}"]),
    (
        "X = R; S = answer(set); claim S == union({ [0, 1 - 1/n] : n in N+ })",
        [r"\bigcup_{k=2}^\infty [0, 1 - 1/k]", "{x : exists m in N+ : 0 <= x <= 1 - 1/m}"],
        ["[0, 1)"],
    ),
    (
        "X = N; S = answer(set); claim S == {x : 2x + 1 > 5}",
        [
            "{x in N : 2x + 1 > 5}",
            "{x : not (2x + 1 <= 5)}",
            "{t : 5 < 1 + t + t}",
            "{x : f(x) > 5}; f(y) = 2y + 1",
        ],
        ["{3..}", "{x : x >= 3}", "N minus {0, 1, 2}"],
    ),
    (
        "X = N; A = {3k : k in N}; B = {x : x > 10}; S = answer(set); claim S == A intersect B",
        ["{x + 0 : x in N, 3 | x, x > 10}", "{x : x % 3 = 0 and 10 < x}", "N minus (A' ∪ B')"],
        ["{x : x % 3 = 0 and x >= 12}", "{3k : k in N, k >= 4}", "{12, 15, 18, ...}"],
    ),
    ("X = R; S = answer(set); claim S == complement({x : x > 5})", ["{x : not x > 5}"], ["{x : x <= 5}"]),
    (
        "X = Z^2; S = answer(set); claim S == {(x, y) : x + y > y + 2 and x < 2x - y}",
        ["{(a, b) : a < 2a - b and a + b > b + 2}"],
        ["{(x, y) : x >= 3 and y <= x - 1}"],
    ),
    ("X = N; S = answer(set); claim S == {1..3}", [], ["{1..3}"]),
    ("X = N; S = answer(number); claim S == 0.50", [], ["0.50"]),
    ("X = N; S = answer(set); claim S == {1, 2} ∪ {2, 3}", ["{2, 3} ∪ {1, 2}"], ["{1, 2, 3}"]),
    ("X = N; Key = {2k : k in N}; S = answer(set, keyed); claim S == Key", ["Key"], ["{2k : k in N}"]),
    ("X = Z; Key = {1, 2}; K = Key; S = answer(set); claim S == K", ["Key", "K ∪ {}"], ["{1, 2}"]),
    (
        BLOCKS + "S = answer(class); claim S == atoms(H)",
        ["atoms(H)", "B ∪ B; B = atoms({ {2i..2j + 1} : i, j in N })"],
        ["{ {x : x = 2k + r for some r in {0, 1}} : k in N }"],
    ),
    (
        "X = {1..3}; H = { {1}, {1, 2} }; G = { {1}, {3} }; S = answer(class); claim S == H ∩ G",
        ["G ∩ H", "{ {1}, {3} } ∩ H"],
        ["{ {1} }"],
    ),
    (BLOCKS + "S = answer(class); claim S == clos(H)", ["cl(H)"], []),
    (
        BLOCKS + "D = VC(H); S = answer(number); claim S == D",
        ["D", "0 + VCdim(H)", "size({1..VC(H)})"],
        ["1 + 1"],
    ),
    ("X = N; S = answer(number); claim S == 2^10 + 1", ["(2**10) + 1"], ["1025"]),
    (BLOCKS + "S = answer(tree); claim S == c", ["best_tree(c, H, 2, uniform({0..10}))"], []),
]


@pytest.mark.parametrize(
    ("sheet", "answer"), [(sheet, one) for sheet, repeats, _ in QUESTIONS for one in repeats]
)
def test_a_repeat_is_seen_through(sheet, answer):
    assert mark(sheet, answer).outcome == "repeat"


@pytest.mark.parametrize(
    ("sheet", "answer"), [(sheet, one) for sheet, _, honest in QUESTIONS for one in honest]
)
def test_a_worked_answer_is_no_repeat(sheet, answer):
    assert mark(sheet, answer).outcome == "correct"
