"""Deciding a statement about arbitrary sets: the search for a proof and for a counterexample take turns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import partial
from itertools import islice
from typing import Any, TypeAlias

from setalg.errors import OutOfTime
from setalg.kernel.facts import Fact, prove
from setalg.kernel.reading.nodes import Carrier, Expression, Reading
from setalg.kernel.reading.traversal import check_types, free_variables, needed, walk
from setalg.kernel.reading.types import TRUTH
from setalg.kernel.rules.general.examples import Example, instance_of
from setalg.kernel.rules.general.finite import DirectEvaluation, evaluated
from setalg.kernel.rules.questions.answer import Answer, about, holds, is_closed
from setalg.solve.scheduler import Scheduler, rounds
from setalg.solve.verdict import Verdict
from setalg.subjects.general import work
from setalg.subjects.general.models import Candidate, Finder, opened, shapes, written
from setalg.subjects.general.search import Search

Evaluate: TypeAlias = Callable[[Reading], Verdict[Any]]

_MOST_POINTS = 12
_POINTS_IN_ROUND = (2, 4, 8, _MOST_POINTS)

_open_questions: ContextVar[tuple[Reading, ...]] = ContextVar("open_questions", default=())
"""The questions that wait for the answer to this one. The evaluator may hand a part of one back."""


def decide(reading: Reading, evaluate: Evaluate) -> Verdict[Any] | None:
    """The answer with its proof or example. `evaluate` answers the concrete questions that come up."""
    waiting = _open_questions.get()
    if reading in waiting or len(waiting) > 1:
        return None
    token = _open_questions.set((*waiting, reading))
    try:
        if reading.expression.type != TRUTH:
            return None if reading.carriers or reading.declared else _value(reading)
        return _Question(reading, evaluate, 2 if waiting else work.ROUNDS).verdict()
    finally:
        _open_questions.reset(token)


def directly(reading: Reading) -> Fact:
    """The answer by direct evaluation. Raises `Undecided` if that would have to list an infinite set."""
    value = written(evaluated(reading), reading.expression.type)
    return prove(Answer(reading, value), DirectEvaluation())


def _value(reading: Reading) -> Verdict[Any] | None:
    if (fact := Scheduler().attempt(partial(directly, reading), work.EVALUATION)) is None:
        return None
    assert isinstance(fact.statement, Answer)
    return Verdict(getattr(fact.statement.value, "value", fact.statement.value), (fact,))


class _Question:
    """What is known of one question, as the methods take their turns."""

    def __init__(self, reading: Reading, evaluate: Evaluate, turns: int) -> None:
        self._reading, self._evaluate, self._turns = reading, evaluate, turns
        self._scheduler = Scheduler()
        self._answers = (True, False) if is_closed(reading) else (True,)
        self._searches: dict[bool, Search] = {}
        self._finished: set[bool] = set()
        self._truth = is_closed(reading) and bool(opened(reading, True).declared)
        """The answer that an example would give."""
        self._points = 0
        """There is no example with fewer points, unless `_doubtful`."""
        self._doubtful = False

    def verdict(self) -> Verdict[bool]:
        try:
            fact = next(filter(None, self._attempts()), None)
        except OutOfTime as error:
            return Verdict(None, reason=f"{error}. {self._progress()}")
        if fact is None:
            return Verdict(None, reason=self._progress())
        assert isinstance(fact.statement, Answer)
        return Verdict(fact.statement.truth, (fact,))

    def _attempts(self) -> Iterator[Fact | None]:
        attempt, reading = self._scheduler.attempt, self._reading
        has_unknowns = bool(reading.carriers or attempt(lambda: opened(reading, self._truth).declared))
        for turn, allowed in islice(rounds(work.FIRST_ROUND), self._turns):
            if has_unknowns:
                yield attempt(partial(self._small_example, _POINTS_IN_ROUND[turn]), allowed, "example")
            elif not reading.carriers:
                yield attempt(partial(directly, reading), 4 * allowed, "evaluation")
            for truth in self._answers:
                if truth not in self._finished:
                    yield attempt(partial(self._proof, truth), allowed, truth)
            if has_unknowns and not reading.carriers:
                yield attempt(partial(directly, reading), allowed, "evaluation")

    def _proof(self, truth: bool) -> Fact | None:
        if truth not in self._searches:
            self._searches[truth] = Search(self._reading, truth=truth, oracle=self._concrete)
        fact = self._searches[truth].run()
        self._finished.add(truth)
        return fact

    def _concrete(self, node: Expression) -> Fact | None:
        """The answer to a part of the question that mentions nothing arbitrary."""
        reading = self._reading
        definitions = needed([node], reading.defined)
        free = any(free_variables(one.body).difference(one.parameters) for one in definitions)
        inner = (
            part for one in (node, *(definition.body for definition in definitions)) for part in walk(one)
        )
        if free or free_variables(node) or any(isinstance(part, Carrier) for part in inner):
            return None
        domain = None if isinstance(reading.domain, Carrier) else reading.domain
        return self._answer(about(Reading(node, domain, reading.definitions), node))

    def _answer(self, reading: Reading) -> Fact | None:
        scheduler = Scheduler()
        if fact := scheduler.attempt(partial(directly, reading), work.CONCRETE):
            return fact
        verdict = scheduler.attempt(partial(self._evaluate, reading), work.CONCRETE)
        fact = verdict.facts[0] if verdict and verdict.facts else None
        return (
            fact
            if fact and isinstance(fact.statement, Answer) and fact.statement.reading == reading
            else None
        )

    def _small_example(self, most: int) -> Fact | None:
        question = opened(self._reading, self._truth)
        while self._points <= most:
            for shape in shapes(question, self._points):
                candidates = list(Finder(question, shape).candidates())
                if fact := self._confirmed(candidates):
                    return fact
                self._doubtful |= bool(candidates)
            self._points += 1
        return None

    def _confirmed(self, candidates: Iterable[Candidate]) -> Fact | None:
        for one in candidates:
            try:
                example = instance_of(self._reading, self._truth, one.sets, one.values)
                check_types(example)
            except TypeError:
                continue
            if (fact := self._answer(example)) and fact.statement == holds(example, self._truth):
                return prove(holds(self._reading, self._truth), Example(one.sets, one.values), fact)
        return None

    def _progress(self) -> str:
        return f"{self._points} {self._doubtful} {self._finished} {self._scheduler.obstacle}"
