"""What the explorer makes of its fields."""

import pytest

from setalg.language.documents import read_document
from setalg.teaching import examples
from setalg.teaching.explorer import content

PREFIXES = {"X": "N", "H": "{ {1..n} : n >= 1 }", "c": "{0}", "more": ""}


@pytest.mark.parametrize("name", examples.names())
def test_taking_an_example_apart_loses_no_definition_and_no_claim(name):
    def entries(document):
        texts = {name: entry.text.split() for name, entry in document.definitions.items()}
        return texts, [claim.text for claim in document.claims]

    texts = content.form_for(name).texts
    joined = "\n".join([*(f"{key} = {texts[key]}" for key in content.FIELDS if texts[key]), texts["more"]])
    assert entries(read_document(joined)) == entries(read_document(examples.text(name)))


def test_a_file_that_does_not_parse_is_kept_whole_to_be_mended():
    assert content.split("X = N\nc = {0").texts == {"X": "", "H": "", "c": "", "more": "X = N\nc = {0"}


@pytest.mark.parametrize(
    ("field", "text", "marked"),
    [
        ("X", "Nat urals", None),
        ("H", "{ {1..n} : n >= }", "}"),
        ("H", "3", None),
        ("c", "{0, -1}", "-1"),
        ("c", "{0, <b>}", "&lt;"),
        ("more", "claim 1 in c\nclaim c in Alg(G)", "G"),
        ("more", "c = {1}", "c"),
    ],
)
def test_a_mistake_is_reported_at_the_field_where_it_was_typed(field, text, marked):
    outcome = content.solve(PREFIXES | {field: text})
    assert list(outcome.mistakes) == [field]
    assert marked is None or f"<mark>{marked}</mark>" in outcome.mistakes[field]
    assert outcome.problem is None


def test_empty_fields_ask_for_input():
    assert "Give H and c" in content.solve(dict.fromkeys(PREFIXES, "")).case


def test_a_picture_that_does_not_exist_gives_its_reason():
    outcome = content.solve(PREFIXES | {"c": "{2k : k in N}"})
    assert "Case 2" in outcome.case
    assert "c is in case 2" in content.view(outcome.problem, "tree").html


def test_work_past_the_time_limit_is_undecided(monkeypatch):
    monkeypatch.setattr(content, "SECONDS", 0)
    outcome = content.solve(PREFIXES)
    assert "time limit" in outcome.case
    assert not outcome.mistakes
