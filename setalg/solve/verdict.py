"""The one type of answer, and the wrapper that every decision shares."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import field, replace
from itertools import cycle
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar

from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.memo import remembering
from setalg.kernel.reading.nodes import Reading
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import is_automatic_problem
from setalg.kernel.rules.sets.rewriting import Rewrite, plain
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import Bounds
from setalg.kernel.wellformed import Value, domain_of, map_values, values_in
from setalg.solve.elimination import Eliminator

if TYPE_CHECKING:
    from setalg.kernel.rules.words.rescaling import Rescaled

T = TypeVar("T", covariant=True)
P = ParamSpec("P")
A = TypeVar("A")

_RESTATING = ("rewrite", "rescaled", "inclusion", "uninterpretable", "equal-concept", "rational-parameters")

INFINITE = math.inf
"""The answer for a size, depth or dimension that is not finite."""


@record
class Verdict(Generic[T]):
    """An answer with the checked facts that give it, the main one first.

    An answer of None is undecided: `reason` says why, and `facts` holds what was proved on the way.
    Beside an answer, `reason` names anything that it assumes or that rests on a search alone.
    """

    answer: T | None
    facts: tuple[Fact, ...] = ()
    reason: str = ""
    headlines: tuple[Fact, ...] = ()
    """The facts to explain, one for each part of the question that counted."""
    notes: tuple[Any, ...] = ()
    """Further blocks of the explanation."""
    bounds: Bounds | None = None
    """What is proved of a number that is undecided."""
    witness: tuple[tuple[str, Any], ...] = ()
    """The names and values that make an `exists` true or a `forall` false."""
    names: Mapping[Any, str] = field(default_factory=dict, compare=False)
    """What the user calls the sets and classes."""
    domain: Domain | None = None
    reading: Reading | None = None
    """The question, as it was read."""
    proof: Any = None
    """The review of a person's proof, if the claim has one."""

    @property
    def conclusion(self) -> Fact | None:
        """The fact that the reading has this answer, if the kernel checked that."""
        first = self.facts[0] if self.facts else None
        return first if first and getattr(first.statement, "reading", False) == self.reading else None

    @property
    def value(self) -> T:
        """The answer. Raises `Undecided` if there is none."""
        if self.answer is None:
            budget.spend()
            raise Undecided(self.reason)
        return self.answer


def reason_for(error: Undecided | Rejected) -> str:
    """Why there is no answer."""
    return (
        str(error)
        if isinstance(error, Undecided)
        else f"the evidence found did not pass the kernel ({error})"
    )


def decision(decide: Callable[P, Verdict[A]]) -> Callable[P, Verdict[A]]:
    """Let `decide` see its sets and classes in plain form, and restate its facts about the ones given.

    `Undecided`, and evidence that the kernel rejects, become an undecided verdict.
    """

    @functools.wraps(decide)
    def wrapped(*arguments: P.args, **options: P.kwargs) -> Verdict[A]:
        try:
            with remembering():
                eliminator = Eliminator()
                simple = plain(arguments, eliminator)
                verdict = _rescaled(functools.partial(decide, **options), simple)
                if simple is arguments:
                    return verdict
                rewrite = Rewrite(tuple(eliminator.eliminations))
                return _restated(verdict, _originals(simple, arguments), rewrite)
        except (Undecided, Rejected) as error:
            return Verdict(None, reason=reason_for(error))

    return wrapped


def _rescaled(decide: Callable[..., Verdict[A]], arguments: tuple[Any, ...]) -> Verdict[A]:
    """Decide with each class of digits in the parameters that the automata need."""
    classes = [value for value in values_in(arguments) if isinstance(value, Hypotheses)]
    if automatic := list(filter(is_automatic_problem, classes)):
        from setalg.solve.rescaling import rescaling

        if rule := rescaling(automatic):
            changed = rule.applied_to(arguments)
            return _restated(decide(*changed), _originals(changed, arguments), rule)
    return decide(*arguments)


def _originals(simple: Any, given: Any) -> dict[Value, list[Value]]:
    """Each plain value, and each plain domain, with those that it came from, in order."""
    originals: dict[Value, list[Value]] = {}
    for new, old in zip(values_in(simple), values_in(given), strict=True):
        originals.setdefault(new, []).append(old)
        originals.setdefault(domain_of(new), [domain_of(old)])
    return originals


def _restated(
    verdict: Verdict[A], originals: dict[Value, list[Value]], rewrite: Rewrite | Rescaled
) -> Verdict[A]:
    def as_given(item: Any) -> Any:
        """Arguments that share a plain form take their turns, so that A = B does not come back as B = B."""
        turns = {new: cycle(old) for new, old in originals.items()}

        def original(value: Value) -> Value:
            if value in turns or isinstance(value, Domain):
                return next(turns[value]) if value in turns else value
            return replace(value, domain=original(value.domain))  # type: ignore[arg-type]

        return map_values(item, original)

    def restate(fact: Fact) -> Fact:
        statement = as_given(fact.statement)
        if statement == fact.statement or rewrite.applied_to(statement) != fact.statement:
            return fact
        return prove(statement, rewrite, fact)

    # A search may have used up the time on an optional part, and what it proved should not be lost.
    with budget.grace():
        facts = tuple(map(restate, verdict.facts))
        if facts == verdict.facts and verdict.answer is not None and isinstance(rewrite, Rewrite):
            # No step holds the eliminations, but the answer rests on them.
            for elimination in rewrite.eliminations:
                elimination.check()
    return Verdict(as_given(verdict.answer), facts, verdict.reason)


def underlying(fact: Fact) -> Fact:
    """The step that holds a fact's real evidence: the fact itself, unless it only restates another."""
    while fact.rule.name in _RESTATING:
        fact = fact.premises[0]
    return fact
