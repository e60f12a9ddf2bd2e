"""Membership, equality and order between values, each put to the decision that fits their kinds.

Each decision is imported where it is used, so that one question does not load the methods for all.
"""

from __future__ import annotations

import math
from typing import Any

from setalg.api.answers import Result, combined, result_of
from setalg.api.kinds import domain_in, fitted, words_for
from setalg.errors import InputError, Rejected, Undecided
from setalg.kernel.rules.membership.trichotomy import tree_as_set
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.numbers import bare, compare_numbers, is_number
from setalg.kernel.values.questions import Element, as_class
from setalg.kernel.values.tree import Leaf, Node
from setalg.solve.verdict import Verdict, reason_for


def negated(result: Result) -> Result:
    """The opposite answer, on the same grounds."""
    return combined(None if result.answer is None else not result.answer, [result])


def relate(operator: str, left: Any, right: Any, domain: Domain | None = None) -> Result:
    """Decide `left operator right`, for "in", "==", "<=" or "<". Two numbers go to `compare_numbers`."""
    domain = domain_in(left) or domain_in(right) or domain
    left, right = (
        tree_as_set(side, domain) if isinstance(side, (Leaf, Node)) and domain else bare(side)
        for side in (left, right)
    )
    try:
        return _membership(left, right) if operator == "in" else _comparison(operator, left, right)
    except (Undecided, Rejected) as error:
        return Result(None, reason=reason_for(error))


def _membership(left: Any, right: Any) -> Result:
    if isinstance(right, Subset) and (is_number(left) or isinstance(left, Element)):
        from setalg.subjects.sets.decide import contains

        if isinstance(left, float) and abs(left) == math.inf:
            return Result(False)
        return result_of(contains(right, left.coordinates if isinstance(left, Element) else (left,)))
    family = right if isinstance(right, Family) else as_class(right)
    if family is None:
        hint = "For inclusion write <=." if isinstance(left, Subset) else ""
        raise InputError(f"{words_for(type(left))} cannot be in {words_for(type(right))}", None, hint)
    if isinstance(left, Family):
        raise InputError("a class cannot be in a class", None, "For inclusion write <=.")
    from setalg.subjects.membership.decide import member

    return result_of(member(fitted(left, (Subset,), "a member of a class"), family))


def _comparison(operator: str, left: Any, right: Any) -> Result:
    if isinstance(left, Subset) and isinstance(right, Subset):
        from setalg.kernel.values.operations import aligned
        from setalg.subjects.sets import decide as sets

        decide = {"==": sets.equal, "<=": sets.included, "<": sets.properly_included}[operator]
        return result_of(decide(*aligned(left, right)))
    first, second = (side if isinstance(side, Family) else as_class(side) for side in (left, right))
    if first is not None and second is not None:
        return _compare_families(operator, first, second)
    if operator == "==" and (points := _as_points(left, right)):
        return Result(all(compare_numbers("==", *pair) for pair in zip(*points, strict=True)))
    if operator == "==" and isinstance(left, bool) and isinstance(right, bool):
        return Result(left == right)
    if operator == "==" and type(left) is type(right) and domain_in(left):
        from setalg.subjects.loss.distributions import same

        plain = left == right or not (left.series or right.series)
        return Result(
            same(left, right), reason="" if plain else "the masses were compared outside the kernel"
        )
    hint = "For membership write `in`." if isinstance(right, (Subset, Family)) and first is None else ""
    raise InputError(f"{words_for(type(left))} cannot be compared with {words_for(type(right))}", None, hint)


def _as_points(*sides: Any) -> list[tuple[Any, ...]] | None:
    if not all(isinstance(side, Element) or is_number(side) for side in sides):
        return None
    points = [side.coordinates if isinstance(side, Element) else (side,) for side in sides]
    return points if len({len(point) for point in points}) == 1 else None


def _compare_families(operator: str, left: Family, right: Family) -> Result:
    from setalg.subjects.families.decide import same_family, subfamily

    if domain_in(left) != domain_in(right):
        raise InputError("the two classes are on different domains", None, "Give both the same domain.")
    verdict: Verdict[bool] = (same_family if operator == "==" else subfamily)(left, right)
    within = result_of(verdict)
    if operator != "<" or within.answer is False:
        return within
    larger = negated(result_of(subfamily(right, left)))
    if larger.answer is False:
        return larger
    return combined(True if within.answer and larger.answer else None, [within, larger])
