"""Tables as people save them give the clean file's examples, or a message that names the cause."""

import re
from decimal import Decimal
from fractions import Fraction

import pytest

from setalg.errors import InputError
from setalg.subjects.tables.column_tests import ColumnTest
from setalg.subjects.tables.examples import gather, load

CLEAN = """\
age,income,city,approved
23,1.5,Köln,no
35,1200.25,Oslo,yes
47,,Lima,yes
52,0.75,Oslo,no
61,3,,yes
"""
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def joined(delimiter, change=str):
    return "".join(delimiter.join(map(change, row)) + "\n" for row in ROWS)


@pytest.fixture
def read(tmp_path):
    def read(content, label="approved", header=None, decimal=None, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return gather(load(path, label, header=header, decimal=decimal), label, **options)

    return read


def assert_clean(examples):
    assert [str(test) for test in examples.tests] == [
        *(f"age ≤ {cut}" for cut in (29, 41, 50, 56)),
        *(f"income ≤ {cut}" for cut in (1, 2, 602)),
        "income is missing",
        *(f"city = {city}" for city in ("Köln", "Lima", "Oslo")),
        "city is missing",
    ]
    assert list(examples.columns["income"].values) == [Fraction(3, 4), Fraction(3, 2), 3, Fraction(4801, 4)]
    assert examples.matrix[:, 4:8].tolist() == [
        [0, 1, 1, 0],
        [0, 0, 0, 0],
        [0, 0, 0, 1],
        [1, 1, 1, 0],
        [0, 0, 1, 0],
    ]
    assert examples.labels.truth.tolist() == [False, True, True, False, True]


SAVED = {
    "clean": CLEAN,
    "decimal commas": joined(";").replace(".", ","),
    "grouped digits": joined(";").replace(".", ",").replace("1200", "1.200"),
    "quoted grouping": CLEAN.replace("1200.25", '"1,200.25"'),
    "tabs": joined("\t"),
    "bars": joined("|"),
    "aligned": joined(" ", lambda cell: (cell or "NA").rjust(9)),
    "padded": joined(" , "),
    "quoted": joined(", ", lambda cell: f'"{cell}"'),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": joined("\t").encode("utf-16"),
    "UTF-16 without a BOM": CLEAN.encode("utf-16-be"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ö", "o\u0308"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "blank lines": "\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "title": "Loans approved, by city\n\n" + CLEAN,
    "spreadsheet title": "Loans,,,\nMade in,2024,,\n" + CLEAN,
    "title over spaces": "Loans approved in the year 2024\n" + joined(" ", lambda cell: cell or "?"),
    "index": "".join(f"{place or ''},{line}\n" for place, line in enumerate(CLEAN.splitlines())),
    "spellings of labels": CLEAN.replace("Oslo,yes", "Oslo,TRUE").replace("Lima,yes", "Lima,Yes"),
    "marks for missing": CLEAN.replace("47,", "47,n/a").replace("3,,", "3,NULL,"),
    "currency": joined(",")
    .replace(",1.5", ",$1.5")
    .replace(",12", ",$12")
    .replace(",0.", ",$0.")
    .replace(",3,", ",$3,"),
}


@pytest.mark.parametrize("form", SAVED)
def test_each_way_of_saving_gives_the_same_examples(read, form):
    assert_clean(read(SAVED[form]))


@pytest.mark.parametrize(
    ("form", "note"),
    [
        ("title", "Skipped line 1"),
        ("index", "left out as an index"),
        ("Windows-1252", "Windows-1252"),
        ("decimal commas", "'0,75' is read as 0.75"),
        ("marks for missing", "'n/a' is read as missing"),
        ("spellings of labels", "read as the same"),
    ],
)
def test_nothing_is_skipped_or_reinterpreted_in_silence(read, form, note):
    assert note in " ".join(read(SAVED[form]).table.notes)


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", {}, "is empty"),
        ("age,approved\n", {}, "no rows"),
        (b"PK\x03\x04", {}, "workbook"),
        (bytes(range(256)), {}, "not a text file"),
        (CLEAN.replace("47,", "47\0,").encode(), {}, "holds a NUL byte"),
        (CLEAN, {"label": "aproved"}, "Did you mean 'approved'?"),
        (CLEAN, {"label": "yes"}, "there is no column 'yes'"),
        (CLEAN, {"label": "4"}, "--no-header"),
        (CLEAN, {"ignore": ["agee"]}, "Did you mean 'age'?"),
        (
            CLEAN.replace("Oslo,no", "Oslo,maybe"),
            {},
            "'maybe', 'no', 'yes'\nSet one against the rest with --positive",
        ),
        (CLEAN, {"positive": "yess"}, "Did you mean 'yes'?"),
        (CLEAN.replace("Oslo,no", "Oslo,"), {}, "line 5 has no label"),
        (CLEAN.replace("Oslo,no", "no"), {}, "line 5 has 3 cells"),
        (CLEAN.replace("1.5", "1,5"), {}, "line 2 has 5 cells"),
        (CLEAN.replace("Lima", '"Lima'), {}, "line 4 has a stray or unclosed quote"),
        (CLEAN.replace("47", "4o"), {}, "line 4: '4o' is not a number"),
        (CLEAN.replace("income", "age"), {}, "two columns are called 'age'"),
        (CLEAN + CLEAN, {}, "line 7 repeats the header"),
        (joined(";").replace("1.5", "1,5"), {}, "another decimal mark"),
        ("size\tapproved\n1,234\tyes\n12\tno\n", {}, "could be 1234 or 1.234"),
        (CLEAN, {"weight": "income"}, "line 4 has no weight"),
        (CLEAN, {"weight": "city"}, "must be numbers"),
        (CLEAN, {"weight": "approved"}, "both the label and the weight"),
        (CLEAN.replace("35", "-35"), {"weight": "age"}, "line 3: the weight -35 is negative"),
        (CLEAN.replace("35", "inf"), {"weight": "age"}, "infinite"),
        ("w,approved\n0,yes\n0,no\n", {"weight": "w"}, "are zero"),
        ("1 0\n1 0 1\n0 1 1\n0 0 1\n", {"label": "1"}, "line 2 has 3 cells"),
    ],
)
def test_a_faulty_table_gets_a_message_that_names_the_cause(read, content, options, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read(content, **options)


def test_a_table_of_numbers_has_no_header_and_loses_no_row(read):
    examples = read("1 0 1 \n0 1 1 \n1 0 0 \n", label="1")
    assert examples.labels.truth.tolist() == [True, False, True]
    assert examples.tests == (ColumnTest("column 2", "=", 1), ColumnTest("column 3", "=", 1))
    assert read("a,x\nb,y\n", label="2", header=False).table.rows == 2


@pytest.mark.parametrize(("decimal", "value"), [("point", 1234), ("comma", Decimal("1.234"))])
def test_the_decimal_mark_can_be_stated(read, decimal, value):
    assert value in read("size\tapproved\n1,234\tyes\n12\tno\n", decimal=decimal).columns["size"].values


def test_one_label_can_stand_against_the_rest(read):
    labels = read("x,kind\n1,cat\n2,Dog\n3,eel\n4,dog\n", label="kind", positive="DOG").labels
    assert labels.truth.tolist() == [False, True, False, True]


def test_weights_and_long_numbers_are_exact(read):
    examples = read(f"x,w,approved\n{10**30},1/3,1\n{10**30 + 1},0.1,0\n0,1e-40,1.0\n", weight="w")
    assert examples.total == Fraction(1, 3) + Fraction(1, 10) + Fraction(1, 10**40)
    assert examples.tests[1] == ColumnTest("x", "<=", 10**30)


def test_dates_get_thresholds_only_where_their_order_is_certain(read):
    examples = read("a,b,approved\n2024-03-01,1/3/24,no\n2023-12-31,2/1/24,yes\n2024-01-15,2/1/24,no\n")
    assert list(map(str, examples.tests)) == ["a ≤ 2023-12-31", "a ≤ 2024-01-15", "b = 2/1/24"]
    assert "'b' is read as categories" in examples.table.notes[0]


def test_numbers_can_be_read_as_categories(read):
    examples = read("doors,approved\n2,no\n4,yes\n5more,no\n", categorical=["doors"])
    assert [test.value for test in examples.tests] == ["2", "4", "5more"]


def test_a_title_with_as_many_commas_as_the_header_is_skipped(read):
    assert_clean(read("Loans of Smith, Jones, Brown, and others\n" + CLEAN))


def test_row_names_without_a_header_cell_are_left_out(read):
    header, *rows = joined("\t").splitlines()
    examples = read("\n".join([header, *(f"r{at}\t{row}" for at, row in enumerate(rows))]))
    assert_clean(examples)
    assert "index" in examples.table.notes[0]


@pytest.mark.parametrize(("low", "high"), [("-1", "+1"), ("2", "10")])
def test_of_two_numbers_the_greater_is_the_positive_label(read, low, high):
    assert read(f"x,approved\n1,{high}\n2,{low}\n").labels.truth.tolist() == [True, False]


def test_a_tab_after_each_row_is_not_taken_for_a_column_of_row_names(read):
    header, *rows = joined("\t").splitlines()
    assert_clean(read("\n".join([header, *(f"{row}\t" for row in rows)])))
