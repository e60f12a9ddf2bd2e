"""Each rule for suprema accepts a true step, and rejects a forgery of each condition."""

from fractions import Fraction

import pytest

from setalg.errors import Rejected
from setalg.kernel.facts import prove
from setalg.kernel.logic.terms import Sort, Var, apply
from setalg.kernel.rules.analysis.functions import AnalysisFunction
from setalg.kernel.rules.analysis.suprema import Accumulates, Approaches, Attained, ByDefinition, Supremum
from setalg.kernel.rules.questions.function_value import FunctionValue
from setalg.kernel.rules.sets.relations import STEP
from setalg.language.reading import read_domain, read_set
from setalg.subjects.sets.decide import equal, extreme
from setalg.subjects.sets.sentences import sentence

K = STEP.term
RISING = "{1 - 1/n : n in N+}"
CLOSE = Approaches((1 - 1 / (K + 1), K + 1), 1)


def step(text, value, rule, domain="R", upper=True):
    """The step, with each premise of these rules that is true."""
    claim = Supremum(read_set(text, read_domain(domain)), value, upper)
    if isinstance(rule, Attained):
        return prove(claim, rule, *extreme(claim.subset, greatest=upper).facts)
    verdicts = [equal(claim.is_bound.left, claim.is_bound.right)]
    verdicts += [sentence(claim.is_approached)] if isinstance(rule, ByDefinition) else []
    return prove(claim, rule, *(verdict.facts[0] for verdict in verdicts if verdict.answer))


@pytest.mark.parametrize(
    "arguments",
    [
        ("[0, 1]", 1, Attained()),
        ("(0, 1)", 0, Accumulates(), "Q", False),
        ("(0, 1) ∩ Q", 1, Accumulates()),
        ("(0, oo)", None, ByDefinition()),
        ("(0, 1)", 1, ByDefinition()),
        (RISING, 1, CLOSE),
        ("{n^2 : n in N}", None, Approaches((K * K, K), 1)),
    ],
)
def test_a_true_bound_is_accepted(arguments):
    assert step(*arguments).statement.value == arguments[1]


@pytest.mark.parametrize(
    ("arguments", "failure"),
    [
        (("[0, 1]", 2, Attained()), "premise"),
        (("[-1, 0]", None, Attained()), "is finite"),
        (("(-1, 0)", None, Accumulates()), "is finite"),
        (("(0, 1)", 2, Accumulates()), "ends before"),
        (("(0, 1)", Fraction(1, 2), Accumulates()), "premise"),
        (("{x : x < 1}", 1, Accumulates(), "Z"), "do not accumulate"),
        (("{x : x < 1 and exists n in N : x = n^2}", 1, Accumulates(), "Q"), "not tested"),
        (("(0, 1)", 2, ByDefinition()), "premise"),
        (("(0, 1)", Fraction(1, 2), ByDefinition()), "premise"),
        ((RISING, 2, CLOSE), "does not approach"),
        ((RISING, None, CLOSE), "does not approach"),
        ((RISING, Fraction(1, 2), CLOSE), "premise"),
        ((RISING, 2, Approaches((2 + 0 * K, K + 1), 1)), "leaves the set"),
        ((RISING, None, Approaches(CLOSE.values, -1)), "not positive"),
        ((RISING, 1, Approaches((1 - 2 / (K + 2), K / 2 + 1), 2)), "sort"),
        (("{(0, 1)}", 0, Attained(), "Z^2"), "no set of numbers"),
        (("[0, 1]", Var("t", Sort.R).term, Attained()), "variable"),
        (("[0, 1]", apply("sin", 1), Attained()), "no exact number"),
    ],
)
def test_a_forged_bound_is_rejected(arguments, failure):
    with pytest.raises(Rejected, match=failure):
        step(*arguments)


@pytest.mark.parametrize(
    ("function", "text", "value"),
    [("inf", "[0, 1]", 1), ("sup", "[0, 2]", 1), ("sup", "[0, 1]", 0), ("measure", "[0, 1]", 1)],
)
def test_a_function_needs_the_premise_about_its_own_set(function, text, value):
    known = step("[0, 1]", 1, Attained())
    assert prove(FunctionValue("sup", (known.statement.subset,), "=", 1), AnalysisFunction(), known)
    with pytest.raises(Rejected, match="do not give"):
        prove(
            FunctionValue(function, (read_set(text, read_domain("R")),), "=", value),
            AnalysisFunction(),
            known,
        )
