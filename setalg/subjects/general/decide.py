"""Deciding a statement about arbitrary sets: the search for a proof and for a counterexample take turns."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import Any, TypeAlias

from setalg.errors import InputError, OutOfTime, Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Carrier, Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import check_types, free_variables, needed, walk
from setalg.kernel.reading.types import INTEGER, TRUTH, SetType
from setalg.kernel.rules.general.building import all_of, call, implies
from setalg.kernel.rules.general.examples import Example, instance_of
from setalg.kernel.rules.general.finite import DirectEvaluation, evaluated
from setalg.kernel.rules.questions.answer import Answer, Connectives, about, holds, is_closed
from setalg.language.printing.readings import show_expression
from setalg.solve.scheduler import Scheduler, rounds
from setalg.solve.verdict import Verdict
from setalg.subjects.general import work
from setalg.subjects.general.direct import directly, first_failure
from setalg.subjects.general.explain.remarks import just_if
from setalg.subjects.general.large_examples import counts_regions, from_regions, on_the_naturals
from setalg.subjects.general.laws import as_law, exact_condition
from setalg.subjects.general.models import Candidate, Finder, shapes
from setalg.subjects.general.opening import names_of, nodes_of, opened
from setalg.subjects.general.parts import SearchByParts
from setalg.subjects.general.search import Search, derive
from setalg.subjects.general.writing import written

Evaluate: TypeAlias = Callable[[Reading], Verdict[Any]]

_MOST_POINTS, _MOST_DOUBTFUL = 12, 4
_POINTS_IN_ROUND = (2, 4, 8, _MOST_POINTS)

_is_part: ContextVar[bool] = ContextVar("is_part", default=False)
"""Whether the question was put to the evaluator from here, which then must not get it back."""


def decide(reading: Reading, evaluate: Evaluate) -> Verdict[Any] | None:
    """The answer with its proof or example. `evaluate` answers the concrete questions that come up."""
    if reading.expression.type != TRUTH:
        return None if reading.carriers or reading.declared else _value(reading)
    return None if _is_part.get() else _Question(reading, evaluate).verdict()


def _value(reading: Reading) -> Verdict[Any] | None:
    if (fact := Scheduler().attempt(partial(directly, reading), work.EVALUATION)) is None:
        return None
    assert isinstance(fact.statement, Answer)
    return Verdict(getattr(fact.statement.value, "value", fact.statement.value), (fact,))


class _Question:
    """What is known of one question, as the methods take their turns."""

    def __init__(self, reading: Reading, evaluate: Evaluate) -> None:
        self._reading, self._evaluate = reading, evaluate
        self._scheduler = Scheduler()
        self._truth = is_closed(reading) and bool(opened(reading, True).declared)
        """The answer that an example would give."""
        self._opened = opened(reading, self._truth)
        self._searches: dict[bool, Search] = {}
        self._finished: set[bool] = set()
        self._points = 0
        """There is no example with fewer points, unless some that were found did not pass."""
        self._doubtful = False
        self._guesses: Iterator[Candidate] | None = None

    def verdict(self) -> Verdict[bool]:
        try:
            fact = next(filter(None, self._attempts()), None)
        except OutOfTime as error:
            return Verdict(None, reason=f"{error}: {self._progress()}")
        if fact is None:
            return Verdict(None, reason=self._progress())
        assert isinstance(fact.statement, Answer)
        verdict = Verdict(fact.statement.truth, (fact,), headlines=(fact,))
        if isinstance(fact.rule, Example):
            verdict = replace(verdict, witness=_named(self._opened, fact.rule))
        with contextlib.suppress(Undecided, Rejected), budget.optional(work.REMARK):
            return _with_remark(self._reading, verdict)
        return verdict

    def _attempts(self) -> Iterator[Fact | None]:
        attempt, reading = self._scheduler.attempt, self._reading
        has_unknowns = bool(reading.carriers or self._opened.declared)
        by_parts = SearchByParts(reading, partial(self._concrete, reading))
        for turn, allowed in islice(rounds(work.FIRST_ROUND), work.ROUNDS):
            if has_unknowns:
                yield attempt(partial(self._small_example, _POINTS_IN_ROUND[turn]), allowed, "example")
            elif not reading.carriers:
                yield attempt(partial(directly, reading), 4 * allowed, "evaluation")
            if has_unknowns and turn:
                yield attempt(self._example_from_regions, allowed, "regions")
            proved = -1
            while turn and proved < by_parts.proved:  # It keeps its turn as long as it gets on.
                proved = by_parts.proved
                yield attempt(by_parts.run, allowed, "parts")
            for truth in (True, False) if is_closed(reading) else (True,):
                if truth not in self._finished and (turn or not has_unknowns or truth is not self._truth):
                    yield attempt(partial(self._proof, truth), allowed / 2 if turn else allowed, truth)
            if has_unknowns and turn:
                yield attempt(self._guessed_example, allowed / 2, "guesses")
            if has_unknowns and not reading.carriers:
                yield attempt(partial(directly, reading), allowed, "evaluation")

    def _proof(self, truth: bool) -> Fact | None:
        if truth not in self._searches:
            self._searches[truth] = Search(
                self._reading, truth=truth, oracle=partial(self._concrete, self._reading)
            )
        fact = self._searches[truth].run()
        self._finished.add(truth)
        return fact

    def _concrete(self, reading: Reading, node: Expression) -> Fact | None:
        """The answer to a part of the question that mentions nothing arbitrary."""
        definitions = needed([node], reading.defined)
        free = any(free_variables(one.body).difference(one.parameters) for one in definitions)
        inner = (
            part for one in (node, *(definition.body for definition in definitions)) for part in walk(one)
        )
        if free or node == reading.expression or any(isinstance(part, Carrier) for part in inner):
            return None
        domain = None if reading.carriers else reading.domain
        with contextlib.suppress(InputError):  # such as a division by zero, in a term that the search made up
            return self._answer(about(Reading(node, domain, reading.definitions), node))
        return None

    def _answer(self, reading: Reading) -> Fact | None:
        """The answer to a concrete question, by evaluation or from another subject."""
        scheduler, token = Scheduler(), _is_part.set(True)
        try:
            if fact := scheduler.attempt(partial(directly, reading), work.CONCRETE):
                return fact
            verdict = scheduler.attempt(partial(self._evaluate, reading), work.CONCRETE)
            return verdict.conclusion if verdict else None
        finally:
            _is_part.reset(token)

    def _at_example(self, example: Reading) -> Fact | None:
        """The wanted answer at an example. That a function or a sequence lies in its range may take a proof."""
        node = example.expression
        if example.declared or not (isinstance(node, Apply) and node.op in (Op.AND, Op.IMPLIES)):
            return self._answer(example)
        if fact := Scheduler().attempt(partial(directly, example), work.CONCRETE):
            return fact
        facts = []
        for part, truth in zip(node.arguments[::-1], (self._truth, True), strict=True):
            question = about(example, part)
            search = partial(Search, question, truth=truth, oracle=partial(self._concrete, question))
            fact = self._answer(question) or Scheduler().attempt(lambda: search().run(), work.FIRST_ROUND)  # noqa: B023
            if fact is None or fact.statement != holds(question, truth):
                return None
            facts.append(fact)
        return prove(holds(example, self._truth), Connectives(), *facts[::-1])

    def _small_example(self, most: int) -> Fact | None:
        while self._points <= (min(most, _MOST_DOUBTFUL) if self._doubtful else most):
            for shape in shapes(self._opened, self._points):
                candidates = list(Finder(self._opened, shape).candidates())
                if fact := self._confirmed(candidates):
                    return fact
                self._doubtful |= bool(candidates)
            self._points += 1
        return None

    def _example_from_regions(self) -> Fact | None:
        if not counts_regions(self._opened):
            return None
        search = Search(self._opened, oracle=partial(self._concrete, self._reading))
        return None if search.refutes() else self._confirmed(from_regions(self._opened, search))

    def _guessed_example(self) -> Fact | None:
        """Small carriers for another subject, if the search here cannot treat the question, and then guesses on ℕ."""
        if self._guesses is None:
            small = (
                range(_MOST_DOUBTFUL)
                if self._scheduler.has_given_up("example") and self._reading.carriers
                else ()
            )
            lists = (written(frozenset(range(1, count + 2)), SetType(INTEGER)) for count in small)
            carriers = (Candidate((one,) * len(self._reading.carriers), ()) for one in lists)
            self._guesses = chain(carriers, on_the_naturals(self._opened))
        for guess in self._guesses:
            if fact := self._confirmed([guess]):
                return fact
            if budget.work_left() <= 0:  # It was cut short, and so comes first in the next round.
                self._guesses = chain([guess], self._guesses)
            budget.spend(work.GUESS)
        return None

    def _confirmed(self, candidates: Iterable[Candidate]) -> Fact | None:
        for one in candidates:
            try:
                check_types(example := instance_of(self._reading, self._truth, one.sets, one.values))
            except (TypeError, Rejected):
                continue
            try:
                fact = self._at_example(example)
            except InputError:  # A term has no value there, so it is no example.
                continue
            if fact and fact.statement == holds(example, self._truth):
                if isinstance(fact.rule, Example) and example.declared:
                    return self._confirmed([Candidate(one.sets, fact.rule.values)])
                if isinstance(fact.rule, DirectEvaluation) and example.declared:
                    return self._confirmed([Candidate(one.sets, first_failure(example))])
                return prove(holds(self._reading, self._truth), Example(one.sets, one.values), fact)
        return None

    def _progress(self) -> str:
        """How far each search went."""
        searches = self._searches.values()
        if not searches and self._scheduler.obstacle:
            proof = self._scheduler.obstacle
        else:
            tried = sum(search.instances for search in searches)
            proof = f"no proof was found with {tried:,} instance{'s' * (tried != 1)} of the quantifiers"
        kind = "example" if self._truth else "counterexample"
        if self._points and self._reading.carriers and not self._doubtful:
            repeating = ", and with sequences that soon repeat" * (len(shapes(self._opened, 1)) > 1)
            most = self._points - 1
            proof = f"there is no {kind} with at most {most} point{'s' * (most != 1)}{repeating}, but {proof}"
        elif self._opened.declared:
            proof = f"no {kind} was found among simple values, and {proof}"
        sizes = any(isinstance(node, Apply) and node.op is Op.SIZE for node in nodes_of(self._opened))
        finite = any(isinstance(one, Apply) and one.op is Op.FINITE for one in self._reading.assumptions)
        if sizes and self._reading.carriers and not finite:
            return f"{proof}. If the sets are meant to be finite, say so, as in `let X be a finite set`"
        return f"{proof}. Try it in smaller steps, or on a small X"


def _named(question: Reading, example: Example) -> tuple[tuple[str, Expression], ...]:
    """The example's sets and values with their names. A finite function is given by its table."""
    names = names_of(question)
    named: list[tuple[str, Expression]] = []
    for name, value in zip(names, (*example.sets, *example.values), strict=False):
        if not (isinstance(value, Bind) and value.binder is Binder.FUNCTION):
            named.append((name, value))
        elif isinstance(source := value.ranges[0].over, Apply) and source.op is Op.LIST:
            table = evaluated(Reading(value)).table if source.arguments else {}
            for x in source.arguments:
                named.append(
                    (f"{name}({show_expression(x)})", written(table[evaluated(Reading(x))], value.body.type))
                )
        elif isinstance(value.body.type, SetType):
            named.append((f"{name}_{value.variables[0].name}", value.body))
        else:
            named.append((f"{name}({', '.join(one.name for one in value.variables)})", value.body))
    return tuple(named)


def _with_remark(reading: Reading, verdict: Verdict[bool]) -> Verdict[bool]:
    """Say just when a false Boolean law holds."""
    if not verdict.answer and (law := as_law(reading)) and law.failing:
        question, condition = opened(reading, False), exact_condition(law)
        holds_if = implies(all_of(*law.hypotheses), call(Op.IFF, call(law.relation, *law.sides), condition))
        if fact := derive(about(question, holds_if), work=work.REMARK):
            return replace(
                verdict,
                facts=(*verdict.facts, fact),
                notes=(just_if(condition, assuming=bool(law.hypotheses)),),
            )
    return verdict
