"""The answer to a reading, with the step that ties it to the question.

A reading is lowered if it can be. Otherwise it goes to the methods for whole questions, and to those for
arbitrary sets.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from typing import Any

from setalg import limits
from setalg.api.answers import Result, combined, result_of
from setalg.api.lowered import Decider
from setalg.errors import InputError, OutOfTime, Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.lowering.lower import Lowering
from setalg.kernel.lowering.meanings import DependsOnVariable, NotConcrete
from setalg.kernel.reading.embedding import given
from setalg.kernel.reading.nodes import Named, Reading
from setalg.kernel.reading.types import TRUTH, NumberType, is_class
from setalg.kernel.rules.questions.answer import Answer, is_closed
from setalg.kernel.rules.questions.lowered import Lowered
from setalg.kernel.rules.questions.provisional import is_provisional
from setalg.kernel.values.questions import Call, Relation, Sentence
from setalg.solve.scheduler import Scheduler
from setalg.solve.verdict import reason_for
from setalg.subjects.questions import decide, work

_EXPLAINED = 3
"""So many of the values that a question uses have their explanations shown in full."""


class _TooManyValues(Undecided):
    """A variable has so many values that it is better treated symbolically."""


class Answerer:
    """Answers readings. `known` holds what has been decided, and may be shared."""

    def __init__(self, known: dict[Hashable, Result]) -> None:
        self.known = known

    def answer(self, reading: Reading) -> Result:
        """The value of a reading. If it is checked, the first fact says so."""
        result = self.provisional(reading)
        try:
            facts = tuple(map(self.final, result.facts[:1]))
        except (Undecided, Rejected) as error:
            return Result(None, reason=reason_for(error), reading=reading)
        return replace(result, facts=(*facts, *filterfalse(is_provisional, result.facts[1:])))

    def final(self, fact: Fact) -> Fact:
        """The fact, with the proof that the terms of its question have values if it needs one.

        Raises `InputError` if a term has none, and `Undecided` if that is not known.
        """
        if not is_provisional(fact):
            return fact
        from setalg.subjects.general.definedness import made_final

        return made_final(fact, self.provisional)

    def check_terms(self, reading: Reading) -> None:
        """Raise `InputError` if a term is soon found to have no value."""
        from setalg.subjects.general.definedness import evidence_of_values

        with contextlib.suppress(Undecided, Rejected), budget.optional(work.PARTS):
            evidence_of_values(reading, self.provisional)

    def refuted_if_undefined(self, reading: Reading) -> Result | None:
        """As `check_terms`, before a long search is wasted. But a quick no says more than the error does."""
        try:
            self.check_terms(reading)
        except InputError:
            result = budget.attempt(partial(self.answer, reading), work.QUICK_NO)
            if result is None or result.answer is not False:
                raise
            return result
        return None

    def contradiction(self, absurd: Reading) -> Fact | None:
        """The fact that `false` follows from the declarations and assumptions, if that is soon found."""
        from setalg.subjects.general.consistency import contradiction

        with contextlib.suppress(Undecided, Rejected, InputError), budget.optional(work.PARTS):
            fact = contradiction(absurd, partial(self.lowered, most=work.FEW_VALUES))
            return fact and self.final(fact)
        return None

    def provisional(self, reading: Reading) -> Result:
        """The first answer that a method finds. It may take for granted that each term has a value."""
        unanswered: list[Result] = []
        try:
            for result in filter(None, self._attempts(reading)):
                if result.answer is not None:
                    return replace(result, reading=reading)
                unanswered.append(result)
        except OutOfTime as error:
            unanswered.append(Result(None, reason=str(error)))
        reasons = dict.fromkeys(filter(None, (result.reason for result in unanswered)))
        return replace(unanswered[0], reason="; ".join(reasons), reading=reading)

    def _attempts(self, reading: Reading) -> Iterator[Result | None]:
        """The outcome of each method in turn. One that does not apply, or fails with nothing to say, gives None."""
        methods = _Methods(self, reading)
        if _is_property_of_a_family(reading):
            from setalg.subjects.general.systems import by_axioms

            yield Scheduler().attempt(partial(by_axioms, reading, self.answer))
        if decide.ranges_over_classes(reading):
            if isinstance(reading.expression.type, NumberType):
                yield methods.briefly_in_general()
            yield methods.by_solving()
            yield methods.symbolically()
        try:
            lowered = self.lowered(reading, most=work.FEW_VALUES)
        except OutOfTime:
            raise
        except (Undecided, Rejected) as obstacle:
            further = methods.after(obstacle)
        else:
            further = [lambda: lowered, methods.by_trying, methods.briefly_by_connective]
        yield from (method() for method in further)

    def lowering(self, reading: Reading, symbolic: bool = False) -> Lowering:
        """A lowering for a search, which keeps no record of what it computes."""
        decider = Decider(self.known)
        return Lowered(symbolic).lowering(reading, lambda asked: decider.result(asked).value)

    def lowered(self, reading: Reading, *, symbolic: bool = False, most: float = math.inf) -> Result:
        """Lower the reading, with at `most` so many decisions on the way, and decide what it comes to."""
        decider, used = Decider(self.known), dict[Hashable, Result]()

        def compute(asked: Call | Relation | Sentence) -> Any:
            if asked not in used and len(used) >= most:
                raise _TooManyValues("the question asks about many values")
            used[asked] = decider.result(asked)
            return used[asked].value

        lowering = Lowered(symbolic).lowering(reading, compute)
        lowered = lowering.lowered(reading)
        decider.domain = lowering.domain
        found = decider.result(lowered)
        parts = [
            part if at < _EXPLAINED else replace(part, notes=()) for at, part in enumerate(used.values())
        ]
        whole = combined(found.answer, [found, *parts])
        result = replace(whole, bounds=found.bounds, domain=found.domain or lowering.domain)
        if result.answer is None or result.reason or _is_vast(result.answer):
            return result
        with budget.grace():
            claim = Answer(reading, given(result.answer, result.domain))
            result = decide.concluded(result, prove(claim, Lowered(symbolic), *result.facts))
        if symbolic and len(used) <= work.FEW_VALUES:
            # The conditions that lowering wrote are nothing that a person would want to read.
            others = combined(None, parts)
            facts = (result.facts[0], *(fact for fact in result.facts if fact in others.facts))
            result = replace(result, facts=facts, headlines=(facts[0], *others.headlines), notes=others.notes)
        return decide.with_example(reading, result, self.answer, self.lowering(reading, symbolic))


class _Methods:
    """The further ways to answer one reading, each within its limit of work."""

    def __init__(self, answerer: Answerer, reading: Reading) -> None:
        self._answerer, self._reading, self._evaluate = answerer, reading, answerer.answer
        self._attempt, self._was_symbolic = Scheduler().attempt, False

    def after(self, obstacle: Undecided | Rejected) -> list[Callable[[], Result | None]]:
        """The methods to try, given what stopped lowering."""
        stopped = partial(Result, None, reason=_why(obstacle))
        if isinstance(obstacle, _TooManyValues):
            return [self.symbolically, self.by_inclusion, self.by_trying, self.value_by_value, self.by_parts]
        if isinstance(obstacle, DependsOnVariable):
            return [
                stopped,
                self.by_inclusion,
                self.symbolically,
                self.by_trying,
                self.by_parts,
                self.briefly_in_general,
            ]
        if isinstance(obstacle, NotConcrete):
            return [
                self.by_inclusion,
                self.briefly_by_connective,
                self.symbolically,
                partial(self.in_general, stopped()),
                self.by_trying,
                self.by_parts,
            ]
        return [stopped, self.by_inclusion, self.by_trying, self.by_parts]

    def symbolically(self) -> Result | None:
        if self._was_symbolic or self._reading.carriers:
            return None
        self._was_symbolic = True
        return self._with_large_formulas(partial(self._answerer.lowered, self._reading, symbolic=True))

    def by_solving(self) -> Result | None:
        lowering = self._answerer.lowering(self._reading, symbolic=True)
        return self._with_large_formulas(partial(decide.by_solving, self._reading, self._evaluate, lowering))

    def value_by_value(self) -> Result | None:
        return _outcome(partial(self._answerer.lowered, self._reading))

    def by_inclusion(self) -> Result | None:
        return self._attempt(partial(decide.by_inclusion, self._reading, self._evaluate), work.INCLUSION)

    def by_trying(self) -> Result | None:
        lowering = self._answerer.lowering(self._reading)
        return self._attempt(partial(decide.by_trying, self._reading, self._evaluate, lowering), work.TRYING)

    def by_parts(self) -> Result | None:
        return self._attempt(partial(decide.by_parts, self._reading, self._evaluate))

    def briefly_by_connective(self) -> Result | None:
        result = self._attempt(partial(decide.by_connective, self._reading, self._evaluate), work.PARTS)
        return result if result and result.answer is not None else None

    def in_general(self, otherwise: Result | None = None) -> Result | None:
        """The verdict of the methods for arbitrary sets, if the question is of their kind."""
        from setalg.subjects.general.decide import decide as general

        verdict = _outcome(partial(general, self._reading, self._evaluate))
        if verdict is None:
            return otherwise
        return verdict if verdict.answer is None else result_of(verdict)

    def briefly_in_general(self) -> Result | None:
        verdict = self._attempt(self.in_general, work.IN_GENERAL)
        return verdict if verdict and verdict.answer is not None else None

    def _with_large_formulas(self, method: Callable[[], Result | None]) -> Result | None:
        """A symbolic method's formulas may pass a limit on size that the question itself does not."""
        with contextlib.suppress(InputError):
            return self._attempt(method, work.SYMBOLIC)
        return None


def _why(obstacle: Undecided | Rejected) -> str:
    """Why lowering has no answer, and what to try."""
    if not (isinstance(obstacle, DependsOnVariable) and obstacle.variables):
        return reason_for(obstacle)
    name = min(obstacle.variables).name
    return (
        f"no method settles this for every value of {name} at once, "
        f"though a finite range such as {name} in {{1..9}} can be tried value by value"
    )


def _is_property_of_a_family(reading: Reading) -> bool:
    """Whether it is a question such as `H is an algebra`, whose answer should name the axiom that fails."""
    node = reading.expression
    is_word = (
        isinstance(node, Named) and node.type == TRUTH and any(is_class(one.type) for one in node.arguments)
    )
    return is_word and is_closed(reading)


def _is_vast(value: object) -> bool:
    """Whether it is a count too long to stand in a reading. The statement of the function's value holds it."""
    return isinstance(value, int) and value.bit_length() > 4 * limits.DIGITS


def _outcome(method: Callable[[], Result | None]) -> Result | None:
    """A method's result, or why it has none."""
    try:
        return method()
    except OutOfTime:
        raise
    except (Undecided, Rejected) as error:
        return Result(None, reason=reason_for(error))
