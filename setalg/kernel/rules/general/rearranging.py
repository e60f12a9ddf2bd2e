"""Closure under one countable operation gives closure under another, once the sequence is rearranged."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from setalg.kernel.reading.nodes import TRUE, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.rules.general.building import all_of, call, forall, implies, member, ranging, subset

Way: TypeAlias = Literal["partial unions", "new points", "increments", "losses"]


class Lemma(NamedTuple):
    """The new terms are made by `operation`, on any two members or only on `nested` ones."""

    given: Op
    wanted: Op
    operation: Op
    nested: bool = False


_ANY, _DISJOINT = Op.CLOSED_UNDER_COUNTABLE_UNIONS, Op.CLOSED_UNDER_COUNTABLE_DISJOINT_UNIONS
_INCREASING, _DECREASING = Op.CLOSED_UNDER_INCREASING_UNIONS, Op.CLOSED_UNDER_DECREASING_INTERSECTIONS

LEMMAS: dict[Way, Lemma] = {
    "partial unions": Lemma(_INCREASING, _ANY, Op.UNION),
    "new points": Lemma(_DISJOINT, _ANY, Op.DIFFERENCE),
    "increments": Lemma(_DISJOINT, _INCREASING, Op.DIFFERENCE, nested=True),
    "losses": Lemma(_INCREASING, _DECREASING, Op.DIFFERENCE, nested=True),
}


def rearranged(family: Expression, way: Way) -> Expression:
    """That a family which is closed under the lemma's two operations is closed under the wanted one."""
    given, wanted, operation, nested = LEMMAS[way]
    (each_a, a), (each_b, b) = (ranging(family, name=name) for name in "AB")
    pairs = forall([each_a, each_b], member(call(operation, a, b), family), subset(b, a) if nested else TRUE)
    return implies(all_of(call(given, family), pairs), call(wanted, family))
