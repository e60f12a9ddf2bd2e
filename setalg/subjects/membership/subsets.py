"""Membership in classes such as "all finite subsets". No step assumes a finite VC dimension."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from setalg import limits
from setalg.kernel.facts import Fact, Statement
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, all_of, le, negate
from setalg.kernel.logic.rays import eventually
from setalg.kernel.rules.membership.subsets import (
    AmongSubsets,
    Exhaustion,
    NotAmongSubsets,
    Singletons,
    subsets_in,
    with_singletons,
    without_subsets,
)
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family
from setalg.kernel.values.hypotheses import SIZE, Hypotheses
from setalg.kernel.values.levels import Reach, level
from setalg.solve.minimise import smallest, smallest_in
from setalg.solve.scheduler import accepted
from setalg.solve.verdict import Verdict
from setalg.subjects.membership import work
from setalg.subjects.sets.size import size

_LARGE = 10**limits.DIGITS


class Deciders(NamedTuple):
    """The decisions to which a question is passed on, once it has been put in an easier form."""

    member: Callable[[Subset, Family], Verdict[bool]]
    classify: Callable[..., Verdict[int]]


def _size(subset: Subset) -> tuple[Fact, ...]:
    """The fact about a set's size, if it is quickly found."""
    verdict = budget.attempt(partial(size, subset), work.SIZE)
    return verdict.facts[:1] if verdict and verdict.answer is not None else ()


def _over(family: Family, hypotheses: Hypotheses) -> Family:
    """The same nesting over another class."""
    if isinstance(family, Hypotheses):
        return hypotheses
    base = _over(family.base, hypotheses)
    return Algebra(base, family.depth) if isinstance(family, Algebra) else type(family)(base)


def from_singletons(claim: Statement, hypotheses: Hypotheses, known: Fact) -> Fact | None:
    """The claim, from the same one about the class with singletons in place of subsets."""
    pieces = subsets_in(hypotheses)
    if isinstance(claim, Hard):
        return accepted(claim, [Singletons((_LARGE,) * len(pieces))], known)
    least = [(smallest(all_of([piece.sizes, le(1, SIZE.term)]), [SIZE]) or (0,))[0] for piece in pieces]
    sizes = tuple(value if isinstance(value, int) else 0 for value in least)
    wide = (Subset(hypotheses.domain, piece.within) for piece, n in zip(pieces, sizes, strict=True) if n > 1)
    return accepted(claim, [Singletons(sizes)], known, *(fact for within in wide for fact in _size(within)))


def _as_one_test(concept: Subset, hypotheses: Hypotheses) -> Iterator[Fact | None]:
    """The concept or its complement as one of the subsets, or as a limit of them."""
    choices = list(product((False, True), enumerate(subsets_in(hypotheses))))
    for complement, (at, _) in choices:
        side = Subset(concept.domain, negate(concept.formula)) if complement else concept
        family: Family = Algebra(hypotheses, 1) if complement else hypotheses
        yield accepted(Member(concept, family, True), [AmongSubsets(at, complement)], *_size(side))
    for complement, (at, piece) in choices:
        if start := smallest(eventually(piece.sizes, {SIZE: 1}), [SIZE]):
            family = Algebra(Closure(hypotheses), 1) if complement else Closure(hypotheses)
            within = () if piece.sizes == TRUE else _size(Subset(concept.domain, piece.within))
            rule = Exhaustion(at, complement, start[0] if isinstance(start[0], int) else 0)
            yield accepted(Member(concept, family, True), [rule], *within)


def _by_other_pieces(
    concept: Subset, hypotheses: Hypotheses, wanted: Family, deciders: Deciders
) -> Fact | None:
    """That the concept is none of the subsets, and none of the other hypotheses."""
    rest, others = without_subsets(hypotheses), tuple[Fact, ...]()
    if rest.pieces:
        verdict = deciders.member(concept, Closure(rest) if level(wanted).closed else rest)
        if verdict.answer is None:
            return None
        if verdict.answer:
            return accepted(Member(concept, wanted, True), [verdict.facts[0].rule])
        others = verdict.facts[:1]
    outside = (all_of([concept.formula, negate(piece.within)]) for piece in subsets_in(hypotheses))
    strays = tuple(budget.attempt(partial(smallest_in, concept.domain, stray)) for stray in outside)
    return accepted(
        Member(concept, wanted, False), [NotAmongSubsets(strays, _LARGE)], *others, *_size(concept)
    )


def _by_singletons(
    concept: Subset, hypotheses: Hypotheses, wanted: Family | None, deciders: Deciders
) -> Iterator[Fact | None]:
    simple = with_singletons(hypotheses)
    if wanted is not None and level(wanted).reach >= Reach.ALGEBRA:
        for fact in deciders.member(concept, _over(wanted, simple)).facts[:1]:
            if isinstance(known := fact.statement, Member):
                yield from_singletons(
                    Member(concept, _over(known.family, hypotheses), known.holds), hypotheses, fact
                )
    verdict = deciders.classify(concept, simple, minimise=False)
    for fact in (*verdict.facts, *(verdict.facts[0].premises if verdict.answer else ())):
        if isinstance(known := fact.statement, Member):
            yield from_singletons(
                Member(concept, _over(known.family, hypotheses), known.holds), hypotheses, fact
            )
        elif isinstance(known, Hard):
            yield from_singletons(Hard(concept, hypotheses), hypotheses, fact)


def facts_about_subsets(
    concept: Subset, hypotheses: Hypotheses, wanted: Family | None, deciders: Deciders
) -> Iterator[Fact]:
    """Facts that bear on `wanted`, or on the trichotomy if that is None."""
    yield from filter(None, _as_one_test(concept, hypotheses))
    if wanted is not None and level(wanted).reach is Reach.MEMBERS:
        yield from filter(None, [_by_other_pieces(concept, hypotheses, wanted, deciders)])
    yield from filter(None, _by_singletons(concept, hypotheses, wanted, deciders))
