"""Classes with finitely many atoms, as bit sets over one point of each. Proofs: `docs/rules/classes.md`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count

from setalg import limits
from setalg.errors import Rejected, Undecided
from setalg.kernel.facts import Statement, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Among, Formula, all_of, any_of, differ
from setalg.kernel.logic.terms import Term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_points, pieces_of
from setalg.kernel.rules.membership.depth import Traces
from setalg.kernel.values.derived import copy_of
from setalg.kernel.values.domain import Point
from setalg.kernel.values.family import Family
from setalg.kernel.values.finite import Sample, positions, stumps_of, whole
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.levels import Level, Reach, level

_BITS = 4_000_000_000
"""The bit sets of one level may take this many bits in all."""


def generating(family: Family) -> Hypotheses:
    """A class with the family's atoms. Trees of depth 0 test nothing."""
    target = level(family)
    constant = target.reach is Reach.DEPTH and target.depth == 0
    return Hypotheses(target.hypotheses.domain, ()) if constant else target.hypotheses


def told_apart(hypotheses: Hypotheses, point: Point, tag: int) -> Formula:
    """That a hypothesis, with parameters of its own, separates the domain's variables from `point`."""
    budget.spend()
    fresh = (copy_of(piece, tag) for piece in pieces_of(hypotheses))
    return any_of(all_of([p.guard, differ(p.body, hypotheses.domain.at(p.body, point))]) for p in fresh)


def sample_for(classes: Sequence[Hypotheses], points: Sequence[Point] | None) -> Sample:
    """The points, which must meet every atom of the classes together. None stands for the whole domain."""
    domain = classes[0].domain
    if points is None:
        if (sample := whole(domain)) is None:
            raise Rejected("the domain cannot be listed")
        return sample
    check_points(domain, points)
    require(len(set(points)) == len(points), "a point is repeated")
    apart = (any_of(told_apart(each, point, at) for each in classes) for at, point in enumerate(points))
    refute("some atom holds none of the points", domain.formula, *apart)
    return Sample(domain, points)


@record
class Table:
    """A class on a sample: by its members' conditions, or else by its `traces`."""

    sample: Sample
    bodies: tuple[Formula, ...] = ()
    traces: tuple[int, ...] = ()

    @cached_property
    def masks(self) -> list[int]:
        """The members as bit sets, in order, with repeats."""
        return [*map(self.sample.mask, self.bodies), *self.traces]

    @cached_property
    def sets(self) -> list[frozenset[Point]]:
        """The members as sets of points, in order, in time linear in their lengths."""
        points, coordinates = self.sample.points, tuple(v.term for v in self.sample.domain.variables)
        everything = frozenset(points)
        rational = not any(isinstance(value, Term) for point in points for value in point)

        def inside(mask: int) -> frozenset[Point]:
            return frozenset(points[at] for at in positions(mask))

        def members(body: Formula) -> frozenset[Point]:
            if rational and isinstance(body, Among) and body.holds and body.terms == coordinates:
                return everything & body.points
            return inside(self.sample.mask(body))

        return [*map(members, self.bodies), *map(inside, self.traces)]

    @cached_property
    def atoms(self) -> list[list[int]]:
        """The places of the points of each atom, in order of their first points."""
        groups: dict[int, list[int]] = {}
        for at, block in enumerate(self.sample.blocks([*self.bodies, *self.traces])):
            groups.setdefault(block, []).append(at)
        return list(groups.values())


def table(hypotheses: Hypotheses, sample: Sample, premises: Iterable[Statement]) -> Table:
    """The class on the sample. Its parameters can be listed, or a premise gives its traces."""
    for known in premises:
        if isinstance(known, Traces) and (known.hypotheses, known.points) == (hypotheses, sample.points):
            return Table(sample, traces=tuple(sorted(known.traces)))
    if (stumps := stumps_of(hypotheses)) is None:
        raise Rejected("the class cannot be listed, and no premise gives its traces")
    return Table(sample, tuple(stump.body(hypotheses) for stump in stumps))


def joined(tests: Iterable[int], subtrees: Collection[int]) -> Iterator[tuple[int, int, int, int]]:
    """Each set that a test makes of two subtrees, with the test and the subtrees. Earlier subtrees are preferred."""
    for test in tests:
        budget.spend(len(subtrees))
        yes, no = dict[int, int](), dict[int, int]()
        for tree in subtrees:
            yes.setdefault(tree & test, tree)
            no.setdefault(tree & ~test, tree)
        for inside, first in yes.items():
            budget.spend(len(no))
            for outside, second in no.items():
                yield inside | outside, test, first, second


def check_room(members: int, sample: Sample) -> None:
    """Stop before a list of bit sets outgrows the memory set aside for it."""
    most = min(limits.LISTED, _BITS // max(1, len(sample.points)))
    if members > most:
        raise Undecided(f"the family has more than {most:,} members, which is the limit for a list")


def is_whole_algebra(target: Level, known: Table) -> bool:
    """Whether the level is sure to hold every union of atoms. Each test can split off at least one."""
    return target.reach > Reach.DEPTH or (
        target.reach is Reach.DEPTH and target.depth >= len(known.atoms) - 1
    )


def level_masks(target: Level, known: Table) -> Iterator[int]:
    """Every member of a level, once each. With finitely many atoms, limits add nothing."""
    if target.reach is Reach.MEMBERS:
        yield from dict.fromkeys(known.masks)
    elif not is_whole_algebra(target, known):
        yield from _trees(known, target.depth)
    else:
        for choice in count():
            if choice >> len(known.atoms):
                return
            yield known.sample.bits(at for atom in positions(choice) for at in known.atoms[atom])


def _trees(known: Table, depth: int) -> Iterator[int]:
    found = dict.fromkeys([0, known.sample.everything])
    yield from found
    tests, full = dict.fromkeys(known.masks), 1 << len(known.atoms)
    for _ in range(depth):
        for mask, *_ in joined(tests, list(found)):
            if len(found) == full:
                return
            if mask not in found:
                found[mask] = None
                check_room(len(found), known.sample)
                yield mask
