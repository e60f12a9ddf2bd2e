"""Methods for a whole question. Each trades it for other questions, which `evaluate` answers."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.facts import Fact, Rule, prove
from setalg.kernel.logic import budget
from setalg.kernel.lowering.lower import Lowering
from setalg.kernel.reading import nodes
from setalg.kernel.reading.embedding import given
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Computed, Expression, Numeral, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import closed, free_variables, unfolded, walk
from setalg.kernel.reading.types import TRUTH, NumberType, is_class
from setalg.kernel.rules.questions.answer import CONNECTIVES, Answer, Connectives, about, connected, is_closed
from setalg.kernel.rules.questions.function_value import FunctionValue
from setalg.kernel.rules.questions.restating import (
    EveryMember,
    FirstValue,
    KnownPart,
    as_extreme,
    as_inclusion,
    forgets_cardinality,
    with_value,
)
from setalg.kernel.rules.sets.relations import Contains
from setalg.solve.verdict import Verdict
from setalg.subjects.questions import work

if TYPE_CHECKING:
    from setalg.subjects.questions.witnesses import Values

Result: TypeAlias = Verdict[Any]
Evaluate: TypeAlias = Callable[[Reading], Result]


def concluded(result: Result, conclusion: Fact) -> Result:
    """The result with this fact first. The answers to its parts stay in the certificate as premises only."""
    others = (fact for fact in result.facts if not isinstance(fact.statement, (Answer, FunctionValue)))
    return replace(result, facts=(conclusion, *others))


def _from_parts(
    reading: Reading, answer: Any, value: Expression, rule: Rule[Answer], *parts: Result
) -> Result:
    """The answer that a rule draws from the answers to other questions. It is checked if they are."""
    result = Verdict(
        answer,
        tuple(dict.fromkeys(fact for part in parts for fact in part.facts)),
        "; ".join(dict.fromkeys(filter(None, (part.reason for part in parts)))),
        headlines=tuple(dict.fromkeys(fact for part in parts for fact in part.headlines)),
        notes=tuple(note for part in parts for note in part.notes),
        domain=parts[-1].domain,
    )
    if result.reason:
        return result
    with budget.grace():
        return concluded(result, prove(Answer(reading, value), rule, *(part.facts[0] for part in parts)))


def ranges_over_classes(reading: Reading) -> bool:
    """Whether a variable ranges over the subsets of a class, which are too many to try in turn."""
    roots = [closed(reading), *(definition.body for definition in reading.definitions)]
    binders = (node for root in roots for node in walk(root, constants=False) if isinstance(node, Bind))
    return not reading.carriers and any(is_class(one.type) for binder in binders for one in binder.variables)


def by_inclusion(reading: Reading, evaluate: Evaluate) -> Result | None:
    """Each of some sets is in a family just if their class is part of it."""
    if (inclusion := as_inclusion(reading)) is None or (found := evaluate(inclusion)).answer is not True:
        return None
    return _from_parts(reading, True, nodes.TRUE, EveryMember(), found)


def by_parts(reading: Reading, evaluate: Evaluate) -> Result | None:
    """Answer the parts of a connective apart, or else find the value of a number that stands in the way."""
    if not is_closed(reading):
        return None
    if result := by_connective(reading, evaluate):
        return result
    node = unfolded(reading.expression, reading.defined)
    if as_extreme(reading, 0):
        return _by_first_value(reading, evaluate)
    for part in islice(_closed_numbers(reading, node), 1):
        if (found := evaluate(about(reading, part))).answer is None:
            return None
        value = given(found.answer)
        if forgets_cardinality(reading, part, value):
            return None
        if (rest := evaluate(with_value(reading, part, value))).answer is not None:
            answer = given(rest.answer, rest.domain)
            return _from_parts(reading, rest.answer, answer, KnownPart(part, value), found, rest)
    return None


def by_connective(reading: Reading, evaluate: Evaluate) -> Result | None:
    """Answer the parts of `and`, `iff` and their kin apart, if they share no variable."""
    node = unfolded(reading.expression, reading.defined)
    if not (is_closed(reading) and isinstance(node, Apply) and node.op in CONNECTIVES):
        return None
    results: list[Result] = []
    for part in node.arguments:
        results.append(evaluate(about(reading, part)))
        answers = [result.answer for result in results] + [None] * (len(node.arguments) - len(results))
        if (truth := connected(node.op, answers)) is not None:
            alone = connected(node.op, [None] * (len(results) - 1) + answers[len(results) - 1 :]) is truth
            used = results[-1:] if alone else [result for result in results if result.answer is not None]
            return _from_parts(reading, truth, given(truth), Connectives(), *used)
    return next(result for result in results if result.answer is None)


def _closed_numbers(reading: Reading, whole: Expression) -> Iterator[Expression]:
    """The parts without free variables that take a decision and give a number, outermost first."""
    for node in (node for root in (whole, *(one.body for one in reading.definitions)) for node in walk(root)):
        asks = isinstance(node, Computed) or (
            isinstance(node, Apply) and node.op in (Op.SIZE, Op.LEAST, Op.GREATEST)
        )
        if asks and node != whole and isinstance(node.type, NumberType) and not free_variables(node):
            yield node


def _by_first_value(reading: Reading, evaluate: Evaluate) -> Result | None:
    """Try the integers of the builder's range from its end on, until one satisfies the condition."""
    node = unfolded(reading.expression, reading.defined)
    builder = unfolded(node.arguments[0], reading.defined) if isinstance(node, Apply) else None
    if not (isinstance(node, Apply) and isinstance(builder, Bind) and builder.condition != nodes.TRUE):
        return None
    try:
        start = evaluate(about(reading, Apply(node.op, (replace(builder, condition=nodes.TRUE),)))).answer
    except InputError:  # The range has no such end, though the builder may.
        return None
    step = 1 if node.op is Op.LEAST else -1
    for value in range(start, start + step * work.FIRST_VALUES, step) if isinstance(start, int) else ():
        at, before = as_extreme(reading, value) or (reading, reading)
        if (here := evaluate(at)).answer is None:
            break
        if here.answer and (earlier := evaluate(before)).answer is False:
            return _from_parts(reading, value, Numeral(value), FirstValue(), here, earlier)
    return None


def _starts_with_variables(reading: Reading) -> bool:
    node = unfolded(reading.expression, reading.defined)
    quantified = isinstance(node, Bind) and node.binder in (Binder.FORALL, Binder.EXISTS)
    return node.type == TRUTH and (quantified or bool(reading.declared))


def _by_example(reading: Reading, truth: bool, values: Values, evaluate: Evaluate) -> Result | None:
    """The answer, if the question has it at these values."""
    from setalg.kernel.rules.general.examples import Example, instance_of

    chosen = tuple(values.values())
    if (found := evaluate(instance_of(reading, truth, (), chosen))).answer is not truth:
        return None
    # That a value lies in its range goes without saying.
    facts, headlines = (
        tuple(fact for fact in listed if not isinstance(fact.statement, Contains))
        for listed in (found.facts, found.headlines)
    )
    found = replace(found, facts=facts, headlines=headlines)
    result = _from_parts(reading, truth, given(truth), Example((), chosen), found)
    return replace(result, witness=tuple((variable.name, value) for variable, value in values.items()))


def with_example(reading: Reading, result: Result, evaluate: Evaluate, lowering: Lowering) -> Result:
    """A yes to `exists` or a no to `forall`, by its smallest example if that is soon found."""
    if not _starts_with_variables(reading):
        return result
    from setalg.subjects.questions import witnesses

    with contextlib.suppress(Undecided, Rejected, InputError), budget.optional(work.EXAMPLE):
        search = witnesses.search_for(reading, result.answer is True)
        values = witnesses.settling(search, lowering) if search else None
        shown = _by_example(reading, result.answer is True, values, evaluate) if values else None
        return shown if shown and not shown.reason else result
    return result


def _search(reading: Reading) -> tuple[bool, Bind | None]:
    """The answer that one example would give, and the search for it."""
    from setalg.subjects.questions import witnesses

    node = unfolded(reading.expression, reading.defined)
    truth = is_closed(reading) and isinstance(node, Bind) and node.binder is Binder.EXISTS
    return truth, witnesses.search_for(reading, truth)


def by_solving(reading: Reading, evaluate: Evaluate, lowering: Lowering) -> Result | None:
    """Ask the solver for an example, which is far less work than eliminating the variables."""
    if not _starts_with_variables(reading):
        return by_connective(reading, evaluate)
    from setalg.subjects.questions import witnesses

    truth, search = _search(reading)
    values = witnesses.settling(search, lowering) if search else None
    return _by_example(reading, truth, values, evaluate) if values else None


def by_trying(reading: Reading, evaluate: Evaluate, lowering: Lowering) -> Result | None:
    """Try the smallest values of the leading variables. Finding no example proves nothing."""
    if not _starts_with_variables(reading):
        return None
    from setalg.subjects.questions import witnesses

    (truth, search), tried = _search(reading), 0
    for values in witnesses.candidates(search, lowering, work.TRIED_VALUES) if search else ():
        with contextlib.suppress(InputError):
            if found := budget.attempt(partial(_by_example, reading, truth, values, evaluate), work.INSTANCE):
                return found
        tried += 1
    if search is None or not tried:
        return None
    names, kind = ", ".join(one.name for one in search.variables), "example" if truth else "counterexample"
    return Verdict(None, reason=f"no {kind} was found among the {tried} smallest values of {names}")
