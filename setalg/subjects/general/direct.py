"""Answers by direct evaluation."""

from __future__ import annotations

from setalg.kernel.facts import Fact, prove
from setalg.kernel.reading.nodes import Expression, Reading
from setalg.kernel.rules.general.building import all_of, implies
from setalg.kernel.rules.general.finite import DirectEvaluation, Evaluator, evaluated
from setalg.kernel.rules.general.finite_sets import settled
from setalg.kernel.rules.questions.answer import Answer
from setalg.subjects.general.writing import written


def directly(reading: Reading) -> Fact:
    """The answer to a reading. Raises `Undecided` if that would take listing an infinite set."""
    value = written(evaluated(reading), reading.expression.type)
    return prove(Answer(reading, value), DirectEvaluation())


def first_failure(reading: Reading) -> tuple[Expression, ...]:
    """Values of the declared variables at which a question fails, given that direct evaluation refutes it."""
    claim = implies(all_of(*reading.assumptions), reading.expression)
    choices = Evaluator(reading.defined).choices(reading.declared, {})
    values = next(one for one in choices if not Evaluator(reading.defined, one).value(claim, {}))
    return tuple(written(settled(values[one.name]), one.type) for one in reading.variables)
