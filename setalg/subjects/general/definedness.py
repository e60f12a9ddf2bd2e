"""Making a provisional answer final, by showing that each term of its question has a value."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.reading.nodes import Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import walk
from setalg.kernel.reading.types import TRUTH
from setalg.kernel.rules.general.building import applies, equal
from setalg.kernel.rules.general.definedness import Defined, Obligation, obligations
from setalg.kernel.rules.general.examples import Example, instance_of
from setalg.kernel.rules.questions.answer import Answer, about
from setalg.language.printing.readings import show_expression
from setalg.solve.scheduler import Scheduler
from setalg.solve.verdict import Verdict
from setalg.subjects.general import work
from setalg.subjects.general.relevance import relevant
from setalg.subjects.general.search import derive

Evaluate = Callable[[Reading], Verdict[Any]]

_MOST_NAMED = 3


def made_final(fact: Fact, evaluate: Evaluate) -> Fact:
    """The same answer, by the rule `defined`. Raises as `evidence_of_values` does."""
    assert isinstance(fact.statement, Answer)
    return prove(fact.statement, Defined(), fact, *evidence_of_values(fact.statement.reading, evaluate))


def evidence_of_values(reading: Reading, evaluate: Evaluate) -> list[Fact]:
    """The facts that meet the obligations of a question.

    Raises `InputError` if a term has no value at some example, and `Undecided` if neither is shown.
    """
    return [_met(obligation, reading, evaluate) for obligation in obligations(reading)]


def _met(obligation: Obligation, reading: Reading, evaluate: Evaluate) -> Fact:
    question, part, terms, any_answer = obligation
    attempt = Scheduler().attempt
    if not any_answer and (fact := attempt(partial(derive, question, work=work.FIRST_ROUND))):
        return fact
    verdict = attempt(partial(evaluate, question), work.DEFINEDNESS) or Verdict(None)
    if verdict.conclusion and (any_answer or verdict.answer is True):
        return verdict.conclusion
    if verdict.conclusion and isinstance(verdict.conclusion.rule, Example):
        about_part = about(replace(question, definitions=reading.definitions), part)
        attempt(partial(_try_example, about_part, verdict, evaluate, _advice(terms)), work.CONCRETE)
    named = " or ".join(map(show_expression, terms[:_MOST_NAMED]))
    raise Undecided(f"{named} may have no value. {_advice(terms)}")


def _advice(terms: Iterable[Expression]) -> str:
    """A size in a divisor may also be 0, but anywhere else only an infinite one does harm."""
    if all(
        not applies(term, Op.DIVIDE) and any(applies(one, Op.SIZE) for one in walk(term)) for term in terms
    ):
        return "If the sets are meant to be finite, say so, as in `let X be a finite set`"
    return "Leave such cases out, with a condition or a smaller range"


def _try_example(reading: Reading, refutation: Verdict[Any], evaluate: Evaluate, advice: str) -> None:
    """Evaluate where an obligation fails, to raise the error that the concrete question has."""
    example, node = refutation.facts[0].rule, reading.expression
    assert isinstance(example, Example)
    values = example.values[: len(reading.variables)]
    question = replace(reading, expression=node if node.type == TRUTH else equal(node, node))
    try:
        evaluate(instance_of(question, False, example.sets, values))
    except InputError as error:
        declared = refutation.witness[: len(refutation.witness) - len(example.values[len(values) :])]
        shown = ", ".join(f"{name} = {show_expression(one)}" for name, one in relevant(declared, reading))
        message = f"{error.message}, if {shown}" if shown else error.message
        raise InputError(message, error.place, f"{advice}.") from None
