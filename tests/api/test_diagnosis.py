"""An undecided answer names the part of the user's text that is at fault, and says what to try."""

import pytest

from setalg import ask
from setalg.kernel.logic import budget


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("{x in R : sin(2x) > x / 9} is finite", "bound sin(2x) by a polynomial"),
        ("{a^3 + b^3 : a, b in N} in Alg({ {x : x >= t} : t in N })", "a^3 is not linear"),
    ],
)
def test_the_reason_quotes_the_text_and_invents_no_quantifier(question, named):
    with budget.allowance(2 * budget.SECOND):
        verdict = ask(question, X="N" if "Alg" in question else "R")
    assert verdict.answer is None and named in verdict.reason
    assert "quantifier over" not in verdict.reason
