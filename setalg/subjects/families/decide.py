"""Comparing classes and families by their members.

Finite ones are compared as tables. Otherwise an algebra holds a family when it holds the generators, and
families of bounded depth are written out and matched. A search that fails names sets that may refute the claim.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TypeAlias

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort
from setalg.kernel.rules.conditions import is_automatic_problem, is_linear_problem, pieces_of
from setalg.kernel.rules.families.counting import Collapse, Uncountable
from setalg.kernel.rules.families.forms import of_sort, retyped
from setalg.kernel.rules.families.inclusion import (
    BothWays,
    Counterexample,
    EachMember,
    EverySplit,
    SameFamily,
    Subfamily,
)
from setalg.kernel.rules.families.listed import generating
from setalg.kernel.rules.families.subsets import (
    EVERY_SET,
    PowerSet,
    SingletonsGenerate,
    from_singletons,
    holds_singletons,
)
from setalg.kernel.rules.membership.subsets import subsets_in, with_singletons
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Level, Reach, level
from setalg.solve.scheduler import Scheduler
from setalg.solve.simplify import simplify
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.families import work
from setalg.subjects.families.counting import counted
from setalg.subjects.families.expansion import as_class, chain, closure_of, lifted, matched
from setalg.subjects.families.finite_tables import few_choices, find_listing, listed_inclusion
from setalg.subjects.families.infinite_classes import alternations, find_drift
from setalg.subjects.families.matching import Matcher, Unmatched, instances_near, splitters
from setalg.subjects.membership.decide import member

Lead: TypeAlias = Fact | Subset
"""What a method yields: a proof of the inclusion, or a member of the smaller family that may refute it."""

_FEW = 200


@decision
def subfamily(small: Family, large: Family) -> Verdict[bool]:
    """Whether every member of one family is a member of the other."""
    fact = _included(small, large)
    return Verdict(_affirms(fact), (fact,))


@decision
def same_family(left: Family, right: Family) -> Verdict[bool]:
    """Whether two families have the same members."""
    ways, doubt = [], None
    for small, large in sorted([(left, right), (right, left)], key=lambda pair: -level(pair[0]).reach):
        try:
            ways.append(_included(small, large))
        except Undecided as error:
            budget.spend()
            doubt = error
            continue
        if not _affirms(ways[-1]):
            return Verdict(False, (prove(SameFamily(left, right, False), BothWays(), ways[-1]),))
    if doubt:
        return Verdict(None, tuple(ways), str(doubt))
    return Verdict(True, (prove(SameFamily(left, right), BothWays(), *ways),))


def _affirms(fact: Fact) -> bool:
    return isinstance(fact.statement, Subfamily) and fact.statement.holds


def _included(small: Family, large: Family) -> Fact:
    if level(small).within(level(large)):
        return chain(small, large)
    classes = [generating(small), generating(large)]
    if fact := budget.attempt(
        lambda: (known := find_listing(classes)) and listed_inclusion(small, large, known)
    ):
        return fact
    reason, tried = "no proof was found, and no member that refutes it", set()
    for lead in _leads(small, large):
        if isinstance(lead, Fact):
            return lead
        if (suspect := simplify(lead)) in tried:
            continue
        tried.add(suspect)
        outside = _membership(suspect, large)
        inside = _membership(suspect, small) if outside.answer is False else outside
        if outside.answer is False and inside.answer:
            rule = Counterexample(suspect)
            return prove(Subfamily(small, large, False), rule, inside.facts[0], outside.facts[0])
        reason = inside.reason or reason
    raise Undecided(reason)


def _membership(suspect: Subset, family: Family) -> Verdict[bool]:
    """Whether a set is a member, with so much work at most that later leads have their turn."""
    return budget.attempt(lambda: member(suspect, family), work.SUSPECT) or Verdict(None)


def _through(leads: Iterable[Lead], conclude: Callable[[Fact], Fact]) -> Iterator[Lead]:
    """The leads of a simpler inclusion, with its proof turned into the one that is wanted."""
    return (conclude(lead) if isinstance(lead, Fact) else lead for lead in leads)


def _base(target: Level) -> Family:
    return Closure(target.hypotheses) if target.closed else target.hypotheses


def _leads(small: Family, large: Family) -> Iterator[Lead]:
    inner, outer = level(small), level(large)
    if subsets_in(outer.hypotheses) and outer.reach is Reach.MEMBERS:
        right = budget.attempt(lambda: as_class(large))
        if right and EVERY_SET in right.hypotheses.pieces:
            yield chain(small, large, prove(Subfamily(small, right.hypotheses), PowerSet()), right.fact)
    if inner.reach is Reach.DEPTH and inner.depth == 0:
        yield from _written(small, large)
    elif inner.reach > max(outer.reach, Reach.DEPTH):
        yield from _too_rich(small, large)
    elif outer.reach > Reach.DEPTH:
        yield from _by_generators(small, large)
    else:
        if inner.reach is outer.reach is Reach.DEPTH and inner.depth <= outer.depth:
            yield from _by_stumps(small, large)
        if inner.reach is Reach.DEPTH and inner.depth > max(1, outer.depth):
            yield from _alternations(inner.hypotheses, infinite=False)
        yield from _written(small, large)


def _written(small: Family, large: Family) -> Iterator[Lead]:
    if (inner := level(small)).closed and is_automatic_problem(inner.hypotheses):
        return _of_limits(small, large)
    return _written_as_class(small, large)


def _of_limits(small: Family, large: Family) -> Iterator[Lead]:
    """A closure on words may be uncountable. Within a closed family the class stands for it."""
    from setalg.subjects.words.families import limits_of

    hypotheses = level(small).hypotheses
    if level(small).reach is Reach.MEMBERS and level(large).closed and level(large).reach <= Reach.DEPTH:
        leads = _class_within(hypotheses, large)
        yield from _through(leads, lambda f: chain(small, large, lifted(hypotheses, large, f, Closure)))
    limits = budget.attempt(lambda: list(islice(limits_of(hypotheses), 3)), work.SUSPECT)
    yield from (Subset(hypotheses.domain, limit.formula) for limit in limits or ())
    yield from _written_as_class(small, large)


def _written_as_class(small: Family, large: Family) -> Iterator[Lead]:
    left = as_class(small)
    return _through(_class_within(left.hypotheses, large), lambda fact: chain(small, large, left.fact, fact))


def _by_stumps(small: Family, large: Family) -> Iterator[Lead]:
    """Trees carry over, at their depth, when each test is a stump of the other class."""
    tests, stumps = _base(level(small)), Algebra(_base(level(large)), 1)
    if (fact := budget.attempt(lambda: _included(tests, stumps), work.STUMPS)) and _affirms(fact):
        yield chain(small, large, lifted(tests, stumps, fact, partial(Algebra, depth=level(small).depth)))


def _by_generators(small: Family, large: Family) -> Iterator[Lead]:
    """The larger family is closed under the operations that make the smaller one."""
    inner = level(small)
    base = inner.hypotheses if level(large).reach is Reach.APPROXIMABLE else _base(inner)
    operations: list[Callable[[Family], Family]] = [Sigma if inner.reach is Reach.SIGMA else Algebra]
    if inner.reach is Reach.APPROXIMABLE or (inner.closed and base == inner.hypotheses):
        operations.append(Closure)

    def conclude(fact: Fact) -> Fact:
        sides = base, large
        for operation in [] if inner.within(level(base)) else operations:
            fact, sides = lifted(*sides, fact, operation), (operation(sides[0]), operation(sides[1]))
        return chain(small, large, fact)

    return _through(_written(base, large), conclude)


def _too_rich(small: Family, large: Family) -> Iterator[Lead]:
    """An algebra within a family of bounded depth, or a σ-algebra within an algebra: only if it is finite."""
    inner, outer = level(small), level(large)
    count, size = budget.attempt(lambda: counted(inner.hypotheses)) or (None, None)
    if count is not None and size and outer.reach > Reach.DEPTH:
        trees = Algebra(inner.hypotheses)
        collapse = prove(Subfamily(small, trees), Collapse(), size)
        yield from _through(_by_generators(trees, large), lambda fact: chain(small, large, collapse, fact))
        return
    if inner.reach >= Reach.SIGMA:
        yield from _alternations(inner.hypotheses, infinite=True)
    if outer.reach <= Reach.DEPTH:
        yield from _alternations(inner.hypotheses, infinite=False)
    yield from (lead for lead in _written(_base(inner), large) if isinstance(lead, Subset))
    real = any(not isinstance(piece, Piece) or of_sort(piece, Sort.R) for piece in outer.hypotheses.pieces)
    if size and count is None and inner.reach >= Reach.SIGMA and not real and not outer.holds_limits:
        yield prove(Subfamily(small, large, False), Uncountable(), counted(small)[1])


def _alternations(hypotheses: Hypotheses, *, infinite: bool) -> Iterator[Subset]:
    if drift := find_drift(hypotheses):
        yield from alternations(hypotheses, drift, infinite=infinite)


def _class_within(small: Hypotheses, large: Family) -> Iterator[Lead]:
    outer, domain = level(large), small.domain
    if level(small).within(outer):
        yield chain(small, large)
    if subsets_in(small) or (subsets_in(outer.hypotheses) and outer.reach > Reach.DEPTH):
        yield from _of_subsets(small, large)
    elif is_automatic_problem(small) or is_automatic_problem(outer.hypotheses):
        from setalg.subjects.words.families import leads

        yield from Scheduler().attempt(lambda: list(leads(small, large))) or ()
    stumps = few_choices(small)
    if stumps is not None and len(stumps) <= _FEW and not isinstance(large, Hypotheses):
        sets = [Subset(domain, stump.body(small)) for stump in stumps]
        facts = []
        for subset in sets:
            verdict = member(subset, large)
            if verdict.answer:
                facts.append(verdict.facts[0])
            else:
                yield subset
        if len(facts) == len(sets):
            yield prove(Subfamily(small, large), EachMember(), *facts)
    if outer.reach <= Reach.DEPTH:
        right = as_class(large)
        found = matched(small, right.hypotheses, Matcher(domain))
        if isinstance(found, Fact):
            yield chain(small, large, found, right.fact)
        else:
            yield from instances_near(found[0], domain, found[1].values)
        return
    direct = budget.attempt(lambda: matched(small, outer.hypotheses, Matcher(domain)), work.DIRECT_MATCH)
    if isinstance(direct, Fact):
        yield chain(small, large, direct)
    yield from _in_algebra(small, large)


def _of_subsets(small: Hypotheses, large: Family) -> Iterator[Lead]:
    """Within an algebra, singletons stand in for arbitrary subsets, on either side."""
    outer = level(large)
    yield from (Subset(small.domain, piece.within) for piece in subsets_in(small))
    if subsets_in(small):
        yield from _alternations(with_singletons(small), infinite=True)
    if outer.reach <= Reach.DEPTH:
        return
    if subsets_in(small) and (wider := from_singletons(small)):
        generated = prove(Subfamily(small, wider), SingletonsGenerate())
        yield from _through(_leads(wider, large), lambda fact: chain(small, large, generated, fact))
    elif not subsets_in(small) and holds_singletons(outer.hypotheses):
        singles = with_singletons(outer.hypotheses)
        operation = Sigma if outer.reach >= Reach.SIGMA else Algebra
        held = prove(Subfamily(singles, outer.hypotheses), SingletonsGenerate())
        within = lifted(singles, outer.hypotheses, held, operation)
        yield from _through(
            _class_within(small, operation(singles)), lambda f: chain(small, large, f, within)
        )


def _in_algebra(small: Hypotheses, large: Family) -> Iterator[Lead]:
    """Split all pairs across all members: pairs of points for σ, and pairs of rays for Alg."""
    outer = level(large)
    hypotheses = outer.hypotheses
    if subsets_in(small) or subsets_in(hypotheses):
        return
    if outer.reach >= Reach.SIGMA:
        tests = pieces_of(hypotheses)
        if not hypotheses.domain.countable:
            tests = [retyped(test, of_sort(test, Sort.R), Sort.Q) for test in tests]
        yield from budget.attempt(lambda: list(_split(small, large, tests, rays=False))) or ()
    if not (is_linear_problem(hypotheses) and is_linear_problem(small)):
        return
    if outer.reach >= Reach.SIGMA or not outer.closed:
        yield from _split(small, large, pieces_of(hypotheses), rays=True)
        return
    kinds, closure = closure_of(hypotheses), Closure(hypotheses)
    wider = lifted(kinds.hypotheses, closure, chain(kinds.hypotheses, closure, kinds.fact), Algebra)
    leads = _split(small, Algebra(kinds.hypotheses), pieces_of(kinds.hypotheses), rays=True)
    yield from _through(leads, lambda fact: chain(small, large, fact, wider))


def _split(small: Hypotheses, large: Family, tests: list[Piece], *, rays: bool) -> Iterator[Lead]:
    stumps = []
    for piece in pieces_of(small):
        found = splitters(piece, level(large).hypotheses, tests, rays=rays)
        if isinstance(found, Unmatched):
            yield from instances_near(piece, small.domain, found.values)
            return
        stumps.append(found)
    yield prove(Subfamily(small, large), EverySplit(tuple(stumps), rays))
