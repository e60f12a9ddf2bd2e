"""Concepts given as Python functions. Only finitely many values can be seen, so little is ever certain."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from setalg.api.coercion import coerce
from setalg.api.exchange import point_from, point_to_python
from setalg.api.verdicts import Certificate
from setalg.api.wrapping import limited
from setalg.errors import InputError
from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.rules.membership.samples import Misfit
from setalg.kernel.values.domain import Domain, Point
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Reach, level
from setalg.render.text import Block, Style, say
from setalg.subjects.membership.opaque import first_points, misfit, splits_all_points
from setalg.subjects.wording import sentence


@dataclass(frozen=True, repr=False)
class Examination:
    """What is proved about a predicate. The rest, such as case 2 against case 3, stays undecided."""

    _hypotheses: Hypotheses
    _separation: tuple[Fact, ...]
    _misfit: tuple[Fact, ...]

    @property
    def _sample(self) -> Misfit | None:
        return next((fact.statement for fact in self._misfit if isinstance(fact.statement, Misfit)), None)

    @property
    def approximable(self) -> bool | None:
        """False in case 1, True in cases 2 and 3, and None if neither is proved."""
        if self._sample and level(self._sample.family).reach > Reach.DEPTH:
            return False
        return True if self._separation else None

    @property
    def depth_at_least(self) -> int | float:
        """A lower bound on the depth of any tree over clos(H) that equals the concept."""
        if self.approximable is False:
            return float("inf")
        return level(self._sample.family).depth + 1 if self._sample else 0

    @property
    def certificate(self) -> Certificate | None:
        """The proofs. They speak of H and of labelled points, never of the function."""
        facts = self._separation + self._misfit
        return Certificate(facts) if facts else None

    def explain(self) -> str:
        """Each finding with what it assumes, in words."""
        blocks: list[Block] = []
        if self._separation:
            blocks += [
                say("The concept is approximable by {H}.", H=self._hypotheses),
                say("  {proved}.", proved=sentence(self._separation[0].statement)),
                say(
                    "  This assumes nothing about the function."
                    if self._hypotheses.domain.countable
                    else "  This assumes that the concept is a Borel set."
                ),
            ]
        if self._sample:
            blocks += [
                say("Case 1: the concept is not approximable by {H}.", H=self._hypotheses)
                if self.approximable is False
                else say("A tree for the concept needs depth {d} or more.", d=self.depth_at_least),
                say("  {proved}.", proved=sentence(self._sample)),
                say("  This assumes that the function's values at those points are right."),
            ]
        if self.approximable is not False:
            open_question = "interpretable" if self.approximable else "approximable or interpretable"
            blocks.append(
                say(f"Whether it is {open_question} is undecided: only some of its values were seen.")
            )
        return Style(names={self._hypotheses: "H"}).page(blocks)

    def __str__(self) -> str:
        return self.explain()

    def __repr__(self) -> str:
        return f"<Examination: approximable={self.approximable}, depth_at_least={self.depth_at_least}>"


def examine(
    predicate: Callable[[Any], object],
    hypotheses: Any,
    *,
    domain: Any = None,
    points: Iterable[Any] | None = None,
) -> Examination:
    """What is provable about {x : predicate(x)} from its values at `points`, by default the first 200.

    The predicate gets one argument: an int, a Fraction or a name, or a tuple of them.

    >>> from setalg import N, HypothesisClass
    >>> few_ones = lambda x: bin(x).count("1") <= 2
    >>> examine(few_ones, HypothesisClass("{ {x : x % 3 == r} : r in {0..2} }", domain=N)).approximable
    False
    >>> examine(few_ones, HypothesisClass("{ {n} : n in N }", domain=N), points=range(16))
    <Examination: approximable=True, depth_at_least=5>
    """
    if not callable(predicate):
        raise InputError("the predicate is not a function", None, "For a set, use classify(c, H).")
    with limited():
        (family,) = coerce([(hypotheses, Hypotheses)], domain)
        if not isinstance(family, Hypotheses):
            raise InputError("the second argument is not a class of hypotheses")
        space = family.domain
        sample = first_points(space) if points is None else [_point(item, space) for item in points]
        labels = {point: _label(predicate, point, space) for point in sample}
        separation = budget.attempt(lambda: splits_all_points(family), 3 * budget.SECOND)
        return Examination(
            family, separation.facts if separation else (), misfit(family, labels=labels).facts
        )


def _point(item: Any, domain: Domain) -> Point:
    if (point := point_from(item, domain)) is None or point not in domain:
        raise InputError(f"{item!r} is not a point of the domain")
    return point


def _label(predicate: Callable[[Any], object], point: Point, domain: Domain) -> bool:
    budget.spend()
    argument = point_to_python(point, domain)
    if (value := predicate(argument)) not in (True, False):
        raise InputError(
            f"the predicate gave {value!r} at {argument!r}", None, "It must return True or False."
        )
    return bool(value)
