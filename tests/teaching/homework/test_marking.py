"""Each kind of answer is accepted in any form, and refuted with one point or labelling."""

import pytest

from setalg.api.saving import to_json
from setalg.kernel.certificate import check_json
from setalg.kernel.logic.budget import time_limit
from setalg.teaching.homework.marking import Marker
from setalg.teaching.homework.submission import read_submission
from tests.support.homework import BLOCKS, mark, marks, outcomes, sheet_of

SET = BLOCKS + "S = answer(set); claim S == c minus {4k : k in N}"
LISTED = "X = Z; S = answer(set, listed); claim S == {x : x^2 < 10}"
ATOMS = BLOCKS + "S = answer(class); claim S == atoms(H)"
NAMED = "X = {a, b, d}; H = { {a}, {a, b} }; S = answer(class, listed); claim atoms(H) == S"
CLOSURE = BLOCKS + "S = answer(class); claim S == clos(H)"
NUMBER = BLOCKS + "S = answer(number); claim S == VC(H)"
SHATTERED = BLOCKS + "S = answer(set); claim shatters(H, S) and size(S) == VC(H)"
TREE = BLOCKS + "S = answer(tree, H, depth(c, H)); claim S == c"
LIMIT_TREE = "X = N; H = { {1..n} : n >= 1 }; S = answer(tree, clos(H)); claim S == {0}"
TRUTH = BLOCKS + "S = answer(truth); claim S iff c in H"
POINT = "X = Z^2; S = answer(point); claim S in {(x, y) : x > y}"
HARD = "X = N; H = { {i} : i >= 1 }; S = answer(distribution); claim least_error(N+, H, 1, S) >= 1/4"


@pytest.mark.parametrize(
    ("sheet", "answer"),
    [
        (SET, "{9, 5, 3, 2, 2}"),
        (SET, r"\{2, 3\} \cup \{5, 9\}"),
        (SET, "{x : x = 2 or x = 3 or x = 5 or x = 9}"),
        (SET, "c minus {4, 8}"),
        (SET, "B union {9}; B = {2, 3, 5}"),
        (LISTED, "{-3..0} ∪ {1, 2, 1 + 2}"),
        (ATOMS, "{ {x : x // 2 = k} : k in N }"),
        (ATOMS, "{ {0, 1} } union { {n - 1, n} : n >= 3, n is odd }"),
        (NAMED, "{ {d}, {a}, {b} }"),
        (CLOSURE, "H union { {2a..} : a in N }"),
        (NUMBER, "4/2"),
        (BLOCKS + "S = answer(number); claim S == size(H)", "infinite"),
        (SHATTERED, "{1, 10^20}"),
        (TREE, "tree({2..5}, 1, tree({8, 9}, 1, 0))"),
        (TREE, "if x < 2 or x > 9 then 0 else if x in {6, 7} then 0 else 1"),
        (LIMIT_TREE, "if x >= 1 then 0 else 1"),
        (TRUTH, "No"),
        (POINT, "(3, -1)"),
        (HARD, "{0 -> 1/2, 1 -> 1/4, 2 -> 1/4}"),
        ("X = N; S = answer(class); claim VC(S) == 2", "{ {a..b} : a, b in N }"),
    ],
)
def test_a_right_answer_is_correct_in_any_form_and_has_a_certificate(sheet, answer):
    given = mark(sheet, answer)
    assert (given.outcome, given.remark, given.checked) == ("correct", "", True)
    assert check_json(to_json(given.facts))


@pytest.mark.parametrize(
    ("sheet", "answer", "words"),
    [
        (SET, "{2, 3, 5}", "Your set lacks 9."),
        (SET, "{2, 3, 5, 9, 10^30}", "Your set holds 10^30, and should not."),
        (ATOMS, "{ {2k, 2k + 1} : k in N, k != 7 }", "Your class lacks the atom that holds 14."),
        (ATOMS, "{ {2k, 2k + 1} : k in Z }", "an atom is never empty"),
        (ATOMS, "{ {0} } union { {2k, 2k + 1} : k in N }", "holds 0 and lacks 1, but no hypothesis tells"),
        (NAMED, "{ {a}, {b}, {d}, {b, d} }", "it holds b and d, which a hypothesis tells apart"),
        (CLOSURE, "H union { {2a..} : a in N+ }", "Your class lacks ℕ."),
        (CLOSURE, "H union { {2a..} : a in N } union { {7} }", "Your class holds {7}, and should not."),
        (NUMBER, "3", "It is too large.\nNo 3 points, taken from left to right, get the labelling 101."),
        (NUMBER, "1", "It is too small."),
        (SHATTERED, "{0, 2, 4}", "the labelling 101"),
        (SHATTERED, "{0}", "It fails size(S) == VC(H).\nThe set S has 1 point.\nVC(H) = 2."),
        (TREE, "tree({2..9}, tree({4..7}, 0, 1), 0)", "Your tree labels 4 with 0, and not 1."),
        (TREE, "1", "Your tree labels 0 with 1, and not 0."),
        (TREE, "tree(c, 1, 0)", "is not in H, nor is its complement"),
        (TREE, "tree({2, 3}, 1, tree({4, 5}, 1, tree({8, 9}, 1, 0)))", "has depth 3, and 2 is the most"),
        (LIMIT_TREE.replace(", clos(H)", ""), "if x >= 1 then 0 else 1", "is not in H"),
        (TRUTH, "yes", "c ∉ H."),
        (POINT, "(1, 1)", "(1, 1) ∉"),
        (HARD, "uniform({0, 1})", "has the loss 0"),
        (SHATTERED, "N", "infinite"),
    ],
)
def test_a_wrong_answer_is_refuted(sheet, answer, words):
    given = mark(sheet, answer)
    assert (given.outcome, given.checked) == ("wrong", True)
    assert words in given.remark


@pytest.mark.parametrize(
    ("sheet", "answer", "words"),
    [
        (SET, "3", "a set is needed"),
        (SET, "{-1, 2}", "-1 is not in X"),
        (SET, "S", "in terms of itself"),
        (LISTED, "{x : |x| <= 3}", "is to be listed"),
        (LISTED, "{-4..3} - {-4}", "is to be listed"),
        (LISTED, "Q; Q = {x : |x| <= 3}", "is to be listed"),
        (ATOMS, "{0, 1}", "a class of sets is needed"),
        (NUMBER, "{2}", "must be a number"),
        (TREE, "c", "must be a tree"),
        (TRUTH, "c in H", "yes or no"),
        (POINT, "(1/2, 0)", "not a point of X"),
        (HARD, "{0 -> 1/2}", "sum to 1/2"),
    ],
)
def test_an_answer_of_the_wrong_form_is_invalid(sheet, answer, words):
    given = mark(sheet, answer)
    assert given.outcome == "invalid"
    assert words in given.remark


@pytest.mark.parametrize(
    ("sheet", "answer"),
    [
        (SET, "{2, 3, 5, 9} union {x : sin(x) * exp(x) == 1/7}"),
        (TREE, "tree({2..5} union {x : sin(x) * exp(x) == 1/7}, 1, tree({8, 9}, 1, 0))"),
    ],
)
def test_what_cannot_be_decided_is_not_wrong(sheet, answer):
    assert mark(sheet, answer).outcome == "undecided"


@pytest.mark.parametrize(("sheet", "answer"), [(SET, "{2}"), (NUMBER, "2"), (TREE, "tree(c, 1, 0)")])
def test_running_out_of_time_is_not_wrong_and_is_not_remembered(sheet, answer):
    read = sheet_of(sheet)
    marker, submission = Marker(read), read_submission(f"S = {answer}", read)
    with time_limit(0):
        assert marker.mark("S", submission).outcome == "undecided"
    assert marker.mark("S", submission).outcome == ("correct" if answer == "2" else "wrong")


def test_a_refuted_part_settles_an_answer_whose_other_part_is_undecided():
    sheet = "X = R; S = answer(set); claim S == {x : sin(x) * exp(x) > 1/7}; claim 0 not in S"
    assert mark(sheet, "{0}").outcome == "wrong"


@pytest.mark.parametrize("line", ["c = {2}", "X = {2}", "N = {2}", "claim S == S", "k = 0"])
def test_an_answer_cannot_change_the_question(line):
    assert outcomes(SET, f"{line}\nS = {{2}}") == {"S": "wrong"}


def test_an_answer_that_rests_on_a_redefined_name_is_invalid():
    given = marks(SET, "c = {2, 3, 5, 9}\nS = c")["S"]
    assert given.outcome == "invalid"
    assert "c belongs to the sheet" in given.remark


def test_one_answer_does_not_fix_a_variable_of_another_but_may_be_used_by_it():
    sheet = "X = N; n = answer(number); A = answer(class); claim n == 2; claim A == { {k} : k in N }"
    assert outcomes(sheet, "n = 2\nA = { {n} : n >= 0 }") == {"n": "correct", "A": "correct"}
    assert outcomes(sheet, "n = 2\nA = { {j - n} : j >= 2 }") == {"n": "correct", "A": "correct"}


@pytest.mark.parametrize(
    "blanks", ["d = answer(number); W = answer(set)", "W = answer(set); d = answer(number)"]
)
def test_a_blank_that_an_equation_fixes_stands_for_its_solution_in_other_claims(blanks):
    sheet = BLOCKS + blanks + "; claim d == VC(H); claim shatters(H, W) and size(W) == d"
    assert outcomes(sheet, "d = 2; W = {1}") == {"d": "correct", "W": "wrong"}
    assert outcomes(sheet, "d = 0; W = {}") == {"d": "wrong", "W": "wrong"}
    assert outcomes(sheet, "d = 3; W = {1, 2}") == {"d": "wrong", "W": "correct"}
    assert outcomes(sheet, "W = {1, 2}") == {"d": "missing", "W": "correct"}


def test_a_fixed_blank_does_not_fall_with_another_in_the_same_claim():
    sheet = BLOCKS + "d = answer(number); W = answer(set); claim d == VC(H) and size(W) == d"
    assert outcomes(sheet, "d = 2; W = {1}") == {"d": "correct", "W": "wrong"}


def test_an_equation_between_blanks_is_not_answered_by_copying_it():
    sheet = BLOCKS + "d = answer(number); e = answer(number); claim d == VC(H); claim e == 2^d"
    assert outcomes(sheet, "d = 2; e = 2^d") == {"d": "correct", "e": "repeat"}
    assert outcomes(sheet, "d = 2; e = 4") == {"d": "correct", "e": "correct"}


def test_comparing_two_readings_of_an_answer_is_no_work_left_undone():
    sheet = "X = N; S = answer(set); claim S <= {1..}"
    assert mark(sheet, "{x : exists k : x = 2^k}").outcome == "correct"


def test_a_claim_that_cannot_be_applied_is_not_held_against_the_student():
    given = mark(BLOCKS + "S = answer(set); claim shatters(S, H)", "{1, 2}")
    assert given.outcome == "undecided"
    assert "shatters(S, H) cannot be applied" in given.remark


def test_no_answer_is_correct_by_leaning_on_a_wrong_one():
    blanks = "A = answer(set); B = answer(set); p = answer(point); "
    sheet = BLOCKS + blanks + "claim A in H; claim B < A; claim p in B"
    assert set(outcomes(sheet, "A = {0, 1}; B = {1}; p = 1").values()) == {"correct"}
    assert outcomes(sheet, "A = X; B = {1}; p = 1") == {"A": "wrong", "B": "invalid", "p": "invalid"}
    assert outcomes(sheet, "B = {1}; p = 1") == {"A": "missing", "B": "invalid", "p": "invalid"}


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("union(H)", "repeat"),
        ("limsup({B : B in H})", "repeat"),
        ("⋃_{n ≥ 1} A_n", "repeat"),
        ("union({ {k, k + w} : k >= 1 })", "correct"),
    ],
)
def test_an_operation_on_the_sheets_class_is_left_to_setalg_whatever_the_claim(answer, expected):
    sheet = (
        "X = N; w = 1; A_n = {1..n}; H = {A_n : n >= 1}; S = answer(set); claim S in clos(H) and S not in H"
    )
    assert mark(sheet, answer).outcome == expected


def test_blanks_with_one_claim_between_them_stand_or_fall_together():
    sheet = BLOCKS + "p = answer(point); q = answer(point); claim p in c and q not in c"
    assert outcomes(sheet, "p = 2; q = 6") == {"p": "correct", "q": "correct"}
    assert outcomes(sheet, "p = 2; q = 3") == {"p": "wrong", "q": "wrong"}


def test_a_result_that_the_kernel_did_not_check_in_full_says_so():
    given = mark("X = N; S = answer(number); claim S == closed_sample_size(1, 0.1, 0.05)", "43050")
    assert (given.outcome, given.checked) == ("correct", False)
    assert given.remark.startswith("Not fully checked")
