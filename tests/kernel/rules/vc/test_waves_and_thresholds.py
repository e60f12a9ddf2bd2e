"""The rules for waves, thresholds and unbounded growth reject a forgery for each side condition."""

from dataclasses import replace

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.rules.vc.reductions import OneThreshold, without_threshold
from setalg.kernel.rules.vc.shattering import (
    FREQUENCY,
    ROW,
    AllLabellings,
    Dimension,
    Forbidden,
    Growth,
    Oscillates,
)
from setalg.kernel.values.stump import Move, Ray, Stump
from setalg.language.reading import read_class, read_domain

WAVE = Oscillates((ROW.term,), Stump(0, Ray((FREQUENCY.term,))), "sin", 1, False, False)


def given(text, domain="R"):
    return read_class(text, read_domain(domain))


def infinite(condition="sin(w*x) >= 0", parameter="w in R", domain="R"):
    return Dimension(given(f"{{ {{x : {condition}}} : {parameter} }}", domain), ">=", None)


@pytest.mark.parametrize(
    ("claim", "rule", "message"),
    [
        (replace(infinite(), relation="<=", value=3), WAVE, "infinite dimension only"),
        (infinite(), replace(WAVE, scale=0), "stands still"),
        (infinite(), replace(WAVE, stump=Stump(0, Ray((0,), (Move(True, (1,)),)))), "limit"),
        (infinite(), replace(WAVE, point=(FREQUENCY.term,)), "may not depend"),
        (infinite(), replace(WAVE, stump=Stump(0, Ray((ROW.term,)))), "may not depend"),
        (infinite(parameter="w in Z"), WAVE, "sort"),
        (infinite(domain="{1..5}", parameter="w in R"), WAVE, "does not lie"),
        (infinite(parameter="w in R, w <= 1"), WAVE, "not legal"),
        (infinite("sin(w*x) >= 2"), WAVE, "left out"),
        (infinite("sin(w*x) >= 0 and x <= 3"), WAVE, "left out"),
        (infinite("sin(w*x) >= -2"), WAVE, "other extreme"),
        (infinite(), replace(WAVE, negated=True), "left out"),
    ],
)
def test_a_wave_must_decide_the_label_at_every_point_and_frequency(claim, rule, message):
    with pytest.raises(Rejected, match=message):
        prove(claim, rule)


def test_an_infinite_dimension_gives_all_labellings_and_no_more():
    known = prove(infinite(), WAVE)
    claim = Growth(known.statement.hypotheses, 5, ">=", 32)
    assert prove(claim, AllLabellings(), known).statement == claim
    for forged, message in [
        (replace(claim, value=33), "fewer"),
        (replace(claim, relation="<=", value=3), "lower bounds"),
        (replace(claim, hypotheses=given("{ {a} : a in R }")), "finite"),
    ]:
        with pytest.raises(Rejected, match=message):
            prove(forged, AllLabellings(), known)


def test_a_threshold_adds_one_to_the_dimension():
    intervals = given("{ [a, b] : a, b in R }")
    rays = prove(Dimension(without_threshold(intervals), "<=", 1), Forbidden((0b01, 0b10)))
    assert prove(Dimension(intervals, "<=", 2), OneThreshold(), rays).statement.value == 2
    for hypotheses, bound, message in [
        (intervals, 1, "larger"),
        (given("{ {x : a <= x and x != b} : a, b in R }"), 2, "another class"),
        (given("{ {x : a*x >= 1 and b*x >= 1} : a, b in R }"), 2, "no condition"),
        (given("{ {x : x != a and x != b} : a, b in R }"), 2, "no condition"),
        (given("{ [a, b] : a, b in R } union { {a, b, c} : a, b, c in R }"), 2, "one piece"),
    ]:
        with pytest.raises(Rejected, match=message):
            prove(Dimension(hypotheses, "<=", bound), OneThreshold(), rays)
