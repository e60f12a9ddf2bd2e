"""The answer to a reading, with the step that ties it to the question.

A reading is lowered if it can be. Otherwise it goes to the methods for whole questions, and to the subjects.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from setalg import limits
from setalg.api import subjects
from setalg.api.answers import Result, combined
from setalg.api.lowered import Decider
from setalg.errors import OutOfTime, Rejected, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.lowering.lower import Lowering
from setalg.kernel.lowering.meanings import DependsOnVariable, NotConcrete
from setalg.kernel.reading.embedding import given
from setalg.kernel.reading.nodes import Reading
from setalg.kernel.rules.questions.answer import Answer
from setalg.kernel.rules.questions.lowered import Lowered
from setalg.kernel.values.questions import Call, Relation, Sentence
from setalg.solve.scheduler import Scheduler
from setalg.solve.verdict import reason_for
from setalg.subjects.questions import decide, work


class _TooManyValues(Undecided):
    """A variable has so many values that it is better treated symbolically."""


class Answerer:
    """Answers readings. `known` holds what has been decided, and may be shared."""

    def __init__(self, known: dict[Hashable, Result]) -> None:
        self.known = known

    def answer(self, reading: Reading) -> Result:
        """The value of a reading. If it is checked, the first fact says so."""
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
        attempt, again = Scheduler().attempt, self.answer
        symbolic = partial(attempt, partial(self._lowered, reading, symbolic=True), work.SYMBOLIC)
        trying = partial(
            attempt, lambda: decide.by_trying(reading, again, self._lowering(reading)), work.TRYING
        )
        if over_classes := decide.ranges_over_classes(reading):
            yield attempt(
                lambda: decide.by_solving(reading, again, self._lowering(reading, True)), work.SYMBOLIC
            )
            yield symbolic()
        try:
            lowered = self._lowered(reading, most=work.FEW_VALUES)
        except OutOfTime:
            raise
        except (Undecided, Rejected) as error:
            obstacle = error
        else:
            yield lowered
            yield trying()
            return
        many = isinstance(obstacle, _TooManyValues)
        varies = many or isinstance(obstacle, DependsOnVariable)
        inclusion = partial(attempt, partial(decide.by_inclusion, reading, again), work.INCLUSION)
        yield None if many else inclusion()
        yield symbolic() if (many or isinstance(obstacle, NotConcrete)) and not over_classes else None
        if isinstance(obstacle, NotConcrete) and not varies:
            yield from self._by_subjects(reading)
        yield inclusion() if many else Result(None, reason=_why(obstacle))
        yield trying()
        yield _outcome(partial(self._lowered, reading)) if many else None
        yield attempt(partial(decide.by_parts, reading, again))
        if varies and not many:
            answered = (result for result in self._by_subjects(reading) if result.answer is not None)
            yield attempt(partial(next, answered, None), work.OTHER_SUBJECTS)

    def _by_subjects(self, reading: Reading) -> Iterator[Result]:
        for subject in subjects.deciders():
            if (verdict := _outcome(partial(subject, reading, self.answer))) is not None:
                yield verdict if verdict.notes else replace(verdict, headlines=verdict.facts[:1])

    def _lowering(self, reading: Reading, symbolic: bool = False) -> Lowering:
        """A lowering for a search, which keeps no record of what it computes."""
        decider = Decider(self.known)
        return Lowered(symbolic).lowering(reading, lambda asked: decider.result(asked).value)

    def _lowered(self, reading: Reading, *, symbolic: bool = False, most: float = math.inf) -> Result:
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
        whole = combined(found.answer, [found, *used.values()])
        result = replace(whole, bounds=found.bounds, domain=found.domain or lowering.domain)
        if result.answer is None or result.reason or _is_vast(result.answer):
            return result
        with budget.grace():
            claim = Answer(reading, given(result.answer, result.domain))
            result = decide.concluded(result, prove(claim, Lowered(symbolic), *result.facts))
        return decide.with_example(reading, result, self.answer, self._lowering(reading, symbolic))


def _why(obstacle: Undecided | Rejected) -> str:
    """Why lowering has no answer, and what to try."""
    if not (isinstance(obstacle, DependsOnVariable) and obstacle.variables):
        return reason_for(obstacle)
    name = min(obstacle.variables).name
    return (
        f"no method settles this for every value of {name} at once, "
        f"though a finite range such as {name} in {{1..9}} can be tried value by value"
    )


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
