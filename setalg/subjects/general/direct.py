"""Answers by direct evaluation."""

from __future__ import annotations

from setalg.kernel.facts import Fact, prove
from setalg.kernel.reading.nodes import Reading
from setalg.kernel.rules.general.finite import DirectEvaluation, evaluated
from setalg.kernel.rules.questions.answer import Answer
from setalg.subjects.general.writing import written


def directly(reading: Reading) -> Fact:
    """The answer to a reading. Raises `Undecided` if that would take listing an infinite set."""
    value = written(evaluated(reading), reading.expression.type)
    return prove(Answer(reading, value), DirectEvaluation())
