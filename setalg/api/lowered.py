"""Deciding what lowering leaves: relations, sentences and the values of functions, with their connectives."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Hashable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from setalg.api.answers import Result, combined, result_of, written_out
from setalg.api.functions import function_named
from setalg.api.kinds import words_for
from setalg.api.relations import negated, relate
from setalg.errors import InputError, Place, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, TRUE
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.numbers import Bounds, bare, compare_bounds, compare_numbers, is_number
from setalg.kernel.values.questions import Call, Connective, Relation, Sentence


class Decider:
    """Decides lowered values. `known` holds the results so far, and `domain` is X, for what does not name it."""

    def __init__(self, known: dict[Hashable, Result], domain: Domain | None = None) -> None:
        self._known, self.domain = known, domain

    def result(self, value: Any) -> Result:
        """The value of a lowered question, call, set or family. Anything else is its own value."""
        if isinstance(value, Connective):
            return self._connective(value)
        if isinstance(value, (Call, Relation, Sentence, Subset, Family)):
            if (result := self._known.get(value)) is None:
                with _located(getattr(value, "place", None)):
                    result = self._fresh(value)
                # What ran out of time or of work may succeed under a later limit.
                if result.answer is not None or (
                    budget.seconds_left() > 0 and budget.work_left() == math.inf
                ):
                    self._known[value] = result
            return result
        return Result(bare(value))

    def _fresh(self, value: Call | Relation | Sentence | Subset | Family) -> Result:
        if isinstance(value, Call):
            return function_named(value.name).applied(value.arguments, self.domain)
        if isinstance(value, Relation):
            return self._relation(value)
        if isinstance(value, Sentence):
            if value.formula in (TRUE, FALSE):
                return Result(value.formula == TRUE)
            from setalg.subjects.sets.sentences import sentence

            return result_of(sentence(Holds(value.formula)))
        if isinstance(value, Subset):
            from setalg.subjects.sets.decide import simplified

            return replace(result_of(simplified(value)), headlines=())
        return written_out(value)

    def _connective(self, question: Connective) -> Result:
        """Kleene's logic: one false part settles a conjunction, and one true part a disjunction."""
        if question.operator == "not":
            return negated(self._truth(question.parts[0]))
        decisive, results = question.operator == "or", []
        for part in question.parts:
            results.append(self._truth(part))
            if results[-1].answer is decisive:
                return results[-1]
        return combined(None if any(result.answer is None for result in results) else not decisive, results)

    def _truth(self, question: Any) -> Result:
        result = self.result(question)
        if result.answer is not None and not isinstance(result.answer, bool):
            found = f"this must be true or false, and it is {words_for(type(result.answer))}"
            raise InputError(found, getattr(question, "place", None))
        return result

    def _relation(self, relation: Relation) -> Result:
        if (quick := self._against_limit(relation)) and quick.answer is not None:
            return quick
        operator = relation.operator
        sides = [
            self.result(side)
            if isinstance(side, (Call, Relation, Sentence, Connective))
            else Result(bare(side))
            for side in (relation.left, relation.right)
        ]
        left, right = (bare(side.answer) for side in sides)
        if left is None or right is None:
            spans = [_span(side) for side in sides]
            settled = compare_bounds(operator, *spans) if operator != "in" and all(spans) else None  # type: ignore[arg-type]
            return combined(settled, sides, settled=settled is not None)
        if operator != "in" and is_number(left) and is_number(right):
            try:
                return combined(compare_numbers(operator, left, right), sides)
            except Undecided as error:
                return combined(None, [Result(None, reason=str(error)), *sides])
        result = relate(operator, left, right, self.domain)
        return combined(result.answer, [*sides, result])

    def _against_limit(self, relation: Relation) -> Result | None:
        """An inequality between a function's value and a rational, as the question "is it at most k?"."""
        above = isinstance(relation.right, Call)
        call, limit = (relation.right, relation.left) if above else (relation.left, relation.right)
        limit = bare(limit)
        if not (
            relation.operator in ("<", "<=") and isinstance(call, Call) and isinstance(limit, (int, Fraction))
        ):
            return None
        if call in self._known and self._known[call].answer is not None:
            return None
        strict = (relation.operator == "<") != above
        with _located(call.place):
            result = function_named(call.name).within(
                call.arguments, math.ceil(limit) - 1 if strict else math.floor(limit)
            )
        return negated(result) if above and result else result


def _span(side: Result) -> Bounds | None:
    value = bare(side.answer)
    return (value, value) if is_number(value) else side.bounds


@contextlib.contextmanager
def _located(place: Place | None) -> Iterator[None]:
    """Give a place to bad input that has none."""
    try:
        yield
    except InputError as error:
        if error.place is not None or place is None:
            raise
        raise type(error)(error.message, place, error.hint) from None
