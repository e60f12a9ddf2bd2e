"""The members of a family, one by one, each with the shallowest tree that was found for it.

Trees over finitely many tests are compared exactly, as bit sets over one point of each cell that the tests cut.
An infinite class is taken in stages, each with twice the tests of the last, so that every tree has its turn.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice

from setalg.errors import InputError, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, differ, holds
from setalg.kernel.logic.terms import Sort, Term, evaluate, term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.families.forms import of_sort, retyped, variants
from setalg.kernel.rules.families.inclusion import Matches
from setalg.kernel.rules.families.listed import check_room, generating, joined
from setalg.kernel.rules.membership.trichotomy import Member, tree_formula
from setalg.kernel.rules.sets.rewriting import plain
from setalg.kernel.rules.words.automatic import PumpedLimits, tree_rule
from setalg.kernel.values import tree as trees
from setalg.kernel.values.derived import copies, renamed
from setalg.kernel.values.domain import Axis, Domain, Point, Subset
from setalg.kernel.values.family import Family, generators
from setalg.kernel.values.finite import Sample, solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.levels import Level, Reach, level
from setalg.kernel.values.stump import Ray, Split, Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.elimination import Eliminator
from setalg.solve.iteration import members as points_of
from setalg.solve.minimise import smallest
from setalg.solve.verdict import Verdict, decision
from setalg.subjects.families.expansion import closure_of
from setalg.subjects.families.finite_tables import Cells, Listing, find_listing, is_infinite
from setalg.subjects.families.matching import instance

_FIRST = 24
_LEAD = 4
_CELLS = 4
_LISTED_CELLS = 128
_SORTED = 256


@record
class Entry:
    """A member of a family, by a tree that equals it."""

    domain: Domain
    tree: Tree[Split]

    @property
    def subset(self) -> Subset:
        """The set, not simplified."""
        return Subset(self.domain, tree_formula(trees.map_tests(self.tree, lambda split: split.formula)))

    @property
    def depth(self) -> int:
        """The depth of the tree. For a finite family, no tree for the set has less."""
        return trees.depth(self.tree)


def members(family: Family) -> Iterator[Entry]:
    """Each member once, lazily, shallow trees over small parameters first. It ends if the family is finite.

    Real parameters take rational values only. An infinite σ-algebra raises `InputError`.
    """
    simple = plain(family, Eliminator())
    target, hypotheses = level(simple), generating(simple)
    if not all(isinstance(piece, Piece) for piece in hypotheses.pieces):
        raise Undecided("a large class of arbitrary subsets is not enumerated")
    if known := find_listing([hypotheses], written=_LISTED_CELLS):
        found = _listed(target, hypotheses, known)
    elif target.reach >= Reach.SIGMA and is_infinite(hypotheses):
        hint = "Enumerate Alg(H) or Alg(clos(H)), or ask for atoms(H): each member is a union of atoms."
        raise InputError("an infinite σ-algebra is uncountable, so no list reaches every member", None, hint)
    else:
        found = _in_stages(target, hypotheses)
    return (Entry(generators(family).domain, tree) for tree in found)


@decision
def certified(family: Family, *, entries: Sequence[Entry], shown: Sequence[Formula]) -> Verdict[bool]:
    """The facts that each entry's tree is over the family, and equals the set that is `shown` for it."""
    domain = generators(family).domain
    claims = (Member(Subset(domain, formula), family, True) for formula in shown)
    return Verdict(
        True, tuple(prove(claim, tree_rule(e.tree)) for claim, e in zip(claims, entries, strict=True))
    )


def _stump(split: Split) -> Tree[Split]:
    return Node(split, Leaf(True), Leaf(False))


def _listed(target: Level, hypotheses: Hypotheses, known: Listing) -> Iterator[Tree[Split]]:
    table, stumps = known.tables[0], known.stumps[0]
    if target.reach is Reach.MEMBERS:
        firsts: dict[frozenset[Point], Stump] = {}
        for points, stump in zip(table.sets, stumps, strict=True):
            firsts.setdefault(points, stump)
        return (_stump(Split(stump, stump.body(hypotheses))) for stump in firsts.values())
    tests: dict[int, Split] = {}
    for mask, stump in zip(table.masks, stumps, strict=True):
        tests.setdefault(mask, Split(stump, stump.body(hypotheses)))
    deepest = target.depth if target.reach is Reach.DEPTH else len(table.atoms)
    return (tree for _, tree in _by_depth(tests, known.sample, deepest, 1 << len(table.atoms)))


def _by_depth(
    tests: Mapping[int, Split], sample: Sample, deepest: int, most: float = math.inf
) -> Iterator[tuple[int, Tree[Split]]]:
    """Each set that a tree over the tests gives, with a shallowest such tree. There are at `most` so many."""
    found: dict[int, Tree[Split]] = {0: Leaf(False)}
    found.setdefault(sample.everything, Leaf(True))
    yield from list(found.items())
    for _ in range(deepest):
        before = len(found)
        for mask, test, yes, no in joined(tests, [sample.everything, *found]):
            if len(found) == most:
                return
            if mask not in found:
                check_room(len(found) + 1, sample)
                found[mask] = Node(tests[test], found[yes], found[no])
                yield mask, found[mask]
        if len(found) == before:
            return


def _in_stages(target: Level, hypotheses: Hypotheses) -> Iterator[Tree[Split]]:
    pool, given = _Pool(hypotheses, closed=target.closed), list[Tree[Split]]()
    for stage in count():
        complete = not pool.grow(_FIRST << stage)
        seen = set(map(pool.evaluator(), given))
        for mask, tree in _stage(target, pool, None if complete else stage + 2):
            if mask not in seen:
                seen.add(mask)
                given.append(tree)
                check_room(len(given), pool.sample)
                yield tree
        if complete:
            return


def _stage(target: Level, pool: _Pool, reach: int | None) -> Iterator[tuple[int, Tree[Split]]]:
    """Trees up to the depth `reach` over the first tests; or, for None, all trees over the pool.

    Deeper trees get fewer tests, so that a set is usually met at its least depth.
    """
    tests, sample = pool.tests, pool.sample
    deepest = target.depth if target.reach is Reach.DEPTH else len(tests)
    if target.reach is Reach.MEMBERS:
        yield from ((mask, _stump(split)) for mask, split in tests.items())
    elif reach is None or deepest == 1:
        yield from _by_depth(tests, sample, deepest)
    else:
        stumps = dict(_by_depth(tests, sample, 1))
        for depth in range(1, min(deepest, reach) + 1):
            first = dict(islice(tests.items(), len(tests) // _LEAD ** max(1, depth - 1)))
            yield from ((mask, stumps.get(mask, tree)) for mask, tree in _by_depth(first, sample, depth))


class _Pool:
    """Ever more distinct members of a class or of its closure, as bit sets over the cells that they cut."""

    def __init__(self, hypotheses: Hypotheses, *, closed: bool) -> None:
        self._hypotheses, self._cells = hypotheses, Cells(hypotheses.domain)
        self.tests: dict[int, Split] = {}
        self.sample = Sample(hypotheses.domain, self._cells.points)
        self._sources: list[tuple[Piece, Callable[[Point], Stump]]] = [
            (piece, lambda values, at=at: Stump(at, Ray(values)))  # type: ignore[misc]
            for at, piece in enumerate(pieces_of(hypotheses))
        ]
        if closed and isinstance(rule := (closure := closure_of(hypotheses)).fact.rule, PumpedLimits):
            for limit in rule.limits:
                self._sources.append((Piece((), TRUE, limit.formula), partial(_fixed, limit.stump)))
        elif closed:
            kinds = pieces_of(closure.hypotheses)[len(hypotheses.pieces) :]
            self._sources += [
                (kind, _limit_of(kind, m)) for kind, m in zip(kinds, closure.reaches, strict=True)
            ]
        paced = (_paced(self._members(p, stump), len(p.parameters)) for p, stump in self._sources)
        self._stream = (split for _, split in heapq.merge(*paced, key=lambda pair: pair[0]))

    def _split(self, piece: Piece, stump: Callable[[Point], Stump], values: Point) -> Split:
        return Split(stump(values), instance(piece, self._hypotheses.domain, values).formula)

    def _members(self, piece: Piece, stump: Callable[[Point], Stump]) -> Iterator[Split]:
        rational = retyped(piece, of_sort(piece, Sort.R), Sort.Q)
        choices: Iterable[Point] | None = solutions(piece.guard, piece.parameters, 1)
        if choices is None:
            space = Domain(tuple(Axis(parameter.sort) for parameter in rational.parameters))
            choices = points_of(Subset(space, renamed(rational.guard, rational.parameters, space.variables)))
        stream = iter(choices)
        while batch := list(islice(stream, _SORTED)):
            yield from (self._split(piece, stump, values) for values in sorted(batch, key=_complexity))

    def grow(self, amount: int) -> bool:
        """Take in more members. False if the pool now has them all."""
        before = len(self.tests)
        self._add(islice(self._stream, amount), _CELLS * amount)
        # Parameters in order may repeat one set for a long time, so then the solver is asked for new sets.
        while len(self.tests) - before <= amount // 16 and len(self._cells.points) <= _CELLS * amount:
            if (split := self._novel()) is None:
                return False
            self._add([split])
        return True

    def _add(self, source: Iterable[Split], cells: float = math.inf) -> None:
        """Take in the tests, or so many that they cut more than `cells` cells."""
        splits: dict[Formula, Split] = {}
        for split in source:
            budget.progress("tests", len(self.tests))
            if splits.setdefault(split.formula, split) is split:
                self._cells.cut(split.formula)
            if len(self._cells.points) > cells:
                break
        self.sample = Sample(self._hypotheses.domain, sorted(self._cells.points))
        known, self.tests = self.tests.values(), {}
        for split in (*known, *splits.values()):
            self.tests.setdefault(self.sample.mask(split.formula), split)

    def _novel(self) -> Split | None:
        domain = self._hypotheses.domain
        for piece, stump in self._sources:
            gaps = (
                all_of([domain.formula, differ(piece.body, test.formula)]) for test in self.tests.values()
            )
            apart = (
                renamed(gap, domain.variables, copies(domain.variables, at)) for at, gap in enumerate(gaps)
            )
            if (values := smallest(all_of([piece.guard, *apart]), piece.parameters)) is not None:
                return self._split(piece, stump, values)
        return None

    def evaluator(self) -> Callable[[Tree[Split]], int]:
        """The bit set of a tree over the pool."""
        masks, everything = {id(split): mask for mask, split in self.tests.items()}, self.sample.everything
        return lambda tree: trees.fold(
            tree,
            lambda label: everything * label,
            lambda split, yes, no: yes & masks[id(split)] | no & ~masks[id(split)],
        )


def _fixed(stump: Stump, values: Point) -> Stump:
    return stump


def _limit_of(kind: Piece, matches: Matches) -> Callable[[Point], Stump]:
    """The sequence that reaches a member of a kind. The first variant is that of rational parameters."""
    variant, _ = next(variants(kind, matches.split))

    def stump(values: Point) -> Stump:
        given = dict(zip(variant.parameters, values, strict=True))
        found = next(match.stump for match in matches.lists[0] if holds(match.when, given))
        start = tuple(evaluate(term(value), given) for value in found.ray.values)
        return replace(found, ray=replace(found.ray, values=start))

    return stump


def _complexity(values: Point) -> tuple[int, int, int]:
    """Small numerators and denominators first, then few minus signs."""
    rational = [value for value in values if not isinstance(value, Term)]
    heights = [abs(value.numerator) + value.denominator for value in rational]
    return max(heights, default=0), sum(heights), sum(value < 0 for value in rational)


def _paced(stream: Iterator[Split], parameters: int) -> Iterator[tuple[float, Split]]:
    """Each item with its turn: k parameters need n^k turns to get as far as one does in n."""
    return ((at ** (1 / max(1, parameters)), split) for at, split in enumerate(stream))
