"""A student's file is read as far as it can be."""

import pytest

from setalg.teaching.homework.submission import read_submission
from tests.support.homework import BLOCKS, mark, marks, outcomes, sheet_of

SHEET = "X = N\nS = answer(set)\nclaim S == {x : x^2 < 5}\nd = answer(number)\nclaim d == size({1..7})\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ("missing", "missing")),
        ("# nothing yet", ("missing", "missing")),
        (SHEET, ("missing", "missing")),
        (SHEET + "S = {0..2}", ("correct", "missing")),
        (SHEET.replace("answer(number)", "7").replace("answer(set)", "{0..2"), ("invalid", "correct")),
        ("S =\nd = 7", ("missing", "correct")),
        ("S = {0,\n  1, ¿,\n  2}\nd = 7", ("invalid", "correct")),
        ("S = {x :\n  x = 0 or\n  x in {1, 2}}\nd = (7", ("correct", "invalid")),
        ("Name: Ada\n\nS = {0..2}\nbecause 9 is too much\n-----\nd = 7\nThanks!", ("correct", "correct")),
        ("S = {0..2}\nunion {3\nd = 7", ("invalid", "correct")),
        ("S = {0..2}\nS = {1}\nd = 7\nd = 7", ("invalid", "correct")),
        ("B = {0..\nS = B\nd = 7", ("invalid", "correct")),
        ("S = " + "(" * 5000 + "\nd = 7", ("invalid", "correct")),
        ("S = {0..2}\nd = 9^9^9^9", ("correct", "invalid")),
        ("\ufeffS\u00a0=\u00a0{0..2}\r\nd = )\r\n", ("correct", "invalid")),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_slip_costs_one_answer_only(text, expected):
    assert tuple(outcomes(SHEET, text).values()) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1. S = {0..2}\n2) d = 7",
        "(a) S = {0..2},\n(b) d = 7,",
        "Q1: S = {0..2}\nQuestion 2. Answer: d = 7",
        "S = {0..2}\n•\td = 7",
        "S = {0..2}\n- d = 7",
        "## Week 1\n```\nS = {0..2}\n```\n**d = 7**",
        "`S = {0..2}`\n> **d** = 7",
        "Ada\nS == {0..2}\nd: 7",
        "S = {0..2}\nS: I tried all numbers\n(see the notes)\nd = 7\n(b)",
        "S = 0, 1, 2  # all\nd = 7",
        "S = 0, 1, 2.\nsince 9 > 5\nd = 7",
        SHEET.replace("(set)", "({0..2})").replace("(number)", "(7)"),
        SHEET + "1. S = {0..2}\n2. d = 7",
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_the_layout_of_a_file_costs_no_mark(text):
    assert set(outcomes(SHEET, text).values()) == {"correct"}


@pytest.mark.parametrize("more", ["U {3}", "plus {3}", "  except 1", "\nexcluding [0, 1]"])
def test_a_line_that_goes_on_with_an_answer_is_not_dropped_as_prose(more):
    assert outcomes(SHEET, f"S = {{0..2}}\n{more}\nd = 7") == {"S": "invalid", "d": "correct"}


@pytest.mark.parametrize("listed", ["0, 1,\n2", "0, 1, 2\n3", "0, 1, 2,\nthree", "{0..2},\n3"])
def test_half_of_a_list_without_braces_is_not_marked(listed):
    assert outcomes(SHEET, f"S = {listed}\nd = 7") == {"S": "invalid", "d": "correct"}


def test_a_list_of_atoms_needs_no_outer_braces():
    sheet = "X = {1..3}; A = answer(class); claim A == atoms({ {1} })"
    assert outcomes(sheet, "A = {1}, {2, 3}") == {"A": "correct"}
    assert outcomes(sheet, "A = {1}, {2}, {3}") == {"A": "wrong"}


@pytest.mark.parametrize(
    ("text", "words"), [("d = 3 + 4 = 7", "result alone"), ("d = answer(number) seven", "in its place")]
)
def test_a_common_slip_is_named(text, words):
    assert words in marks(SHEET, text)["d"].remark


def test_an_error_is_placed_on_the_students_own_line():
    assert marks(SHEET, "d = 7\n\nS = {0..2")["S"].remark.startswith("Line 3, column 5:")
    assert marks(SHEET, "(a) S == {0..2")["S"].remark.startswith("Line 1, column 10:")


def test_a_name_in_the_wrong_case_is_pointed_out():
    assert marks(SHEET, "s = {0..2}")["S"].remark == "The file has s, but no S."


def test_a_changed_line_of_the_sheet_is_noted_and_a_respelled_one_is_not():
    sheet = sheet_of(SHEET)
    assert read_submission("X = ℕ", sheet).notes == []
    assert read_submission("X = Z", sheet).notes == ["The file defines X anew. The sheet's X was used."]


def test_the_remarks_on_a_file_of_junk_stay_few():
    notes = read_submission("d = 7\njunk\n" * 50, sheet_of(SHEET)).notes
    assert (len(notes), notes[-1]) == (6, "There are 45 more such remarks.")


@pytest.mark.parametrize(
    ("sheet", "right", "not_right"),
    [
        (
            'X = {"New York", Rome}; S = answer(set, listed); claim S == X minus {Rome}',
            ['{"New York"}'],
            ["{Rome}"],
        ),
        (
            "X = N; A = {0}; S = answer(truth); claim S == (A is empty)",
            ["no, since 0 is in A", "False (0 is in A)", "No. It holds 0.", "no because of 0"],
            ["yes, since no point is in A", "no, or yes", "no or yes"],
        ),
        (
            "X = N; S = answer(number); claim S == size({1..34})",
            ["34 elements", "34 points."],
            ["34 dozen", "3 elements"],
        ),
        (
            BLOCKS + "S = answer(class); claim S == atoms(H)",
            ["{ {0,1}, {2,3}, {4,5}, ... }"],
            ["{ {0,1}, {2,3}, {5,6}, ... }", "{ {0,1}, {4,5}, {8,9}, ... }"],
        ),
        (
            "X = N; S = answer(class); claim S == { {x : x < n} minus {0} : n >= 2 }",
            ["{ {1}, {1,2}, {1,2,3}, ... }"],
            ["{ {1}, {1,2}, ... }"],
        ),
        (
            BLOCKS + "S = answer(tree); claim S == c",
            ["If x in {2..5} Then 1 Else IF x in {8, 9} THEN 1 ELSE 0"],
            ["If x in {2..5} Then 1 Else 0"],
        ),
    ],
)
def test_an_answer_counts_as_people_write_it(sheet, right, not_right):
    assert [answer for answer in right if mark(sheet, answer).outcome != "correct"] == []
    assert [answer for answer in not_right if mark(sheet, answer).outcome == "correct"] == []
