"""What setalg answers is what the reading means by the definitions, on generated questions."""

from collections import Counter

import pytest

from setalg.api.functions import RESULT_TYPES
from setalg.language.documents import read_document
from setalg.language.scope import Scope
from tests.support.interpreter import interpret
from tests.support.questions import compare


@pytest.mark.parametrize("first", range(0, 600, 200))
def test_answers_agree_with_the_interpreter(first):
    tally = Counter(map(compare, range(first, first + 200)))
    assert [outcome for outcome in tally if outcome.startswith(("WRONG", "CRASH"))] == []
    assert tally["agreed"] >= 120


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("complement({1})", {0, 2, 3}),
        ("{2k : k in {0..5}} ∩ X", {0, 2}),
        ("forall t in X : t * t = t", False),
        ("size(Alg({{0}, {0, 1}}))", 8),
        ("VC({ {a..b} : a, b in X })", 2),
        ("depth({0, 2}, { {0..n} : n in X })", 2),
        ("-7 // 2 + 7 % -3", -6),
    ],
)
def test_the_interpreter_gives_known_values(text, value):
    assert interpret(Scope(read_document("X = {0..3}"), functions=RESULT_TYPES).reading(text)) == value
