"""A seeded sample of forged certificates, and tests of the tools that judge the kernel."""

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import RULES, STATEMENTS, require
from setalg.kernel.rules.sets.relations import Pointwise
from tests.support import forgery, oracle
from tests.support.conditions import Switchboard
from tests.support.fixtures import opposite

JUDGED = {
    "along-ray",
    "at-point",
    "binomial",
    "both-ways",
    "collapse",
    "counted",
    "every-labelling",
    "minimax",
}
JUDGED |= {
    "forbidden-labellings",
    "forbidden-patterns",
    "least-risk",
    "listed-families",
    "misses",
    "partition",
}
JUDGED |= {
    "no-violator",
    "not-among-subsets",
    "shallowest",
    "splitters",
    "subsets-growth",
    "summation",
    "unsplit",
}


def test_every_rule_is_forged():
    assert {fact.rule.name for fact, _ in forgery.originals()} == RULES.keys()


def test_the_oracle_knows_every_kind_of_statement():
    assert oracle.MEANINGS.keys() == STATEMENTS.keys()


@pytest.mark.parametrize("turn", range(3))
def test_no_forgery_crashes_the_kernel_or_proves_something_false(turn):
    count = len(forgery.originals())
    trials = {number: forgery.trial(number, patience=1) for number in range(turn * count, (turn + 1) * count)}
    assert {
        number: trial for number, trial in trials.items() if trial[0] in ("crashed", "accepted, false")
    } == {}
    assert {"refused", "accepted, true"} <= {outcome for outcome, _ in trials.values()}


def test_forgery_finds_a_hole_that_is_put_into_a_rule(monkeypatch):
    facts = [fact for fact, _ in forgery.originals()]
    numbers = [
        at + turn * len(facts)
        for turn in range(10)
        for at, f in enumerate(facts)
        if f.rule.name == "pointwise"
    ]
    monkeypatch.setattr(Pointwise, "check", lambda *_: None)
    assert any(forgery.trial(number)[0] == "accepted, false" for number in numbers)


@pytest.mark.parametrize("rule", sorted(JUDGED))
def test_the_oracle_tells_a_true_statement_from_its_opposite(rule):
    claim = next(fact.statement for fact, _ in forgery.originals() if fact.rule.name == rule)
    assert (oracle.judge(claim), oracle.judge(opposite(claim))) == (True, False)


def test_a_condition_that_is_switched_off_rejects_nothing():
    source = "def check(x):\n if x < 0:\n  raise Rejected('negative')\n require(x < 9 and x != 5, 'no')\n print(end='')"
    board, module = Switchboard(), {"Rejected": Rejected, "require": require}
    board.run(source, "example.py", module)
    assert [site.line for site in board.sites] == [3, 4, 4, 4]
    for site, bad in zip(board.sites, (-1, 9, 9, 5), strict=True):
        board.off = None
        with pytest.raises(Rejected):
            module["check"](bad)
        assert site in board.fired
        board.off = site
        module["check"](bad)
