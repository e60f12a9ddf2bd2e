"""Relations between sets, their points and their sizes. Proofs: `docs/rules/sets.md`."""

from __future__ import annotations

from functools import partial
from typing import Literal, TypeAlias

from setalg import limits
from setalg.kernel.facts import Rule, Statement, need, refute, require
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Among,
    And,
    Atom,
    Compare,
    Exists,
    Formula,
    Or,
    all_of,
    any_of,
    atoms,
    differ,
    divides,
    eq,
    exists,
    holds,
    le,
    lt,
    map_atoms,
    negate,
    substitute,
    truth,
)
from setalg.kernel.logic.solver import impossible
from setalg.kernel.logic.terms import Number, Sort, Term, Var, has_sort, is_exact, term
from setalg.kernel.records import record
from setalg.kernel.rules import conditions
from setalg.kernel.rules.conditions import are_distinct, check_ray, refute_on
from setalg.kernel.rules.sets.rewriting import Holds
from setalg.kernel.values.domain import Axis, Domain, Point, Subset, listing
from setalg.kernel.values.finite import Sample, solutions
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.lattice import count
from setalg.kernel.values.operations import is_rationality_test
from setalg.kernel.values.stump import Ray
from setalg.kernel.values.topology import beside
from setalg.kernel.values.words import comes_before

SetRelation: TypeAlias = Literal["=", "<=", "<"]

_LONG = 50
"""A list of more points than this is evaluated, and not put to the solver."""

STEP = Var("#step", Sort.Z)
"""The variable of a `Curve`."""


@record
class Related(Statement, name="related"):
    """`left` equals `right`, is a subset of it or is a proper one; or is not, if `holds` is false."""

    left: Subset
    relation: SetRelation
    right: Subset
    holds: bool


@record
class Contains(Statement, name="contains"):
    """The point lies in the set; or does not, if `holds` is false."""

    subset: Subset
    point: Point
    holds: bool


@record
class Extreme(Statement, name="extreme"):
    """The point is the set's first in lexicographic order; or its last, if `greatest`."""

    subset: Subset
    point: Point
    greatest: bool


@record
class Size(Statement, name="size"):
    """The set has `count` points. None stands for infinitely many."""

    subset: Subset
    count: int | None


@record
class Finite(Statement, name="finite"):
    """The set has finitely many points."""

    subset: Subset


@record
class Limit(Statement, name="limit"):
    """The class, as a sequence in its one parameter, converges to the set at every point."""

    sequence: Hypotheses
    subset: Subset


def _check_point(domain: Domain, point: Point) -> None:
    concrete = not any(term(value).variables for value in point)
    require(concrete and len(point) == len(domain.axes), "a point has a variable or the wrong length")


def _has(subset: Subset, point: Point, premises: tuple[Statement, ...]) -> bool:
    """Whether the point is in the set: by a premise where a quantifier is left, and else by evaluation."""
    domain = subset.domain
    _check_point(domain, point)
    if not all(has_sort(value, axis.sort) for value, axis in zip(point, domain.axes, strict=True)):
        return False
    if premises:
        sentence = domain.at(subset.inside, point)
        if Holds(sentence) in premises or Holds(negate(sentence)) in premises:
            return Holds(sentence) in premises
    return point in subset


def nowhere(subset: Subset) -> Holds:
    """The sentence that a set is empty, case by case, so that an equation x = f(k) removes the coordinate."""
    variables, condition = opened(subset)
    return Holds(negate(any_of(exists(reversed(variables), case) for case in cases_of(condition))))


def cases_of(formula: Formula) -> list[Formula]:
    """A few conditions whose disjunction is the formula: its `or`s and its short lists are multiplied out."""
    if isinstance(formula, Or):
        return [case for part in formula.parts for case in cases_of(part)]
    if isinstance(formula, Among) and formula.holds:
        return [all_of(map(eq, formula.terms, point)) for point in sorted(formula.points)]
    if not isinstance(formula, And):
        return [formula]
    cases = [TRUE]
    for part in formula.parts:
        options = found if len(found := cases_of(part)) * len(cases) <= _LONG else [part]
        cases = [all_of([case, option]) for case in cases for option in options]
    return cases


def unlisted(subset: Subset) -> tuple[Subset, Sample]:
    """The points of the domain in the set's long lists, and a set that agrees with it at all other points."""
    domain, points = subset.domain, set[Point]()
    coordinates = tuple(variable.term for variable in domain.variables)

    def emptied(atom: Atom) -> Formula:
        if not (isinstance(atom, Among) and atom.terms == coordinates and len(atom.points) > _LONG):
            return atom
        points.update(atom.points)
        return truth(not atom.holds)

    usual = Subset(domain, map_atoms(subset.formula, emptied))
    return usual, Sample(domain, sorted(point for point in points if point in domain))


def by_rationality(subset: Subset) -> Formula:
    """A condition that has a solution if the set has a point, and does not ask whether a coordinate is rational."""

    def irrational(atom: Atom, x: Var) -> Formula:
        if isinstance(atom, Exists):
            return truth(not atom.holds) if is_rationality_test(atom, x) else atom
        if isinstance(atom, Among):
            return truth(not atom.holds) if x.term in atom.terms else atom
        if isinstance(atom, Compare) and atom.relation in ("=", "!=") and (slope := atom.term.coefficient(x)):
            return truth(atom.relation == "!=") if (atom.term - x.term * slope).sort is not Sort.R else atom
        return atom

    formula = subset.inside
    for x in subset.domain.variables:
        if x.sort is Sort.R and any(is_rationality_test(atom, x) for atom in atoms(formula)):
            rational = substitute(formula, {x: Var(f"{x.name}#rational", Sort.Q).term})
            formula = any_of([rational, map_atoms(formula, partial(irrational, x=x))])
    return formula


def _require_empty(subset: Subset, premises: tuple[Statement, ...], failure: str) -> None:
    if premises and (Size(subset, 0) in premises or nowhere(subset) in premises):
        return
    if (cases := by_rationality(subset)) != subset.inside:
        refute(failure, cases)
        return
    usual, sample = unlisted(subset)
    require(not sample.points or not sample.mask(subset.formula), failure)
    if not sample.points or not impossible(usual.inside):
        refute_on(subset.domain, subset.formula, failure)


def gaps(left: Subset, relation: SetRelation, right: Subset) -> tuple[Subset, Subset | None]:
    """The relation holds exactly when the first set is empty and the second, if there is one, is not."""
    if relation == "=":
        return Subset(left.domain, differ(left.formula, right.formula)), None
    extra, lacking = (
        Subset(a.domain, all_of([a.formula, negate(b.formula)])) for a, b in ((left, right), (right, left))
    )
    return Subset(left.domain, FALSE) if left == right else extra, lacking if relation == "<" else None


@record
class Pointwise(Rule[Related], name="pointwise", proves=Related):
    """A difference of the two sets holds `point`, or holds no point at all."""

    point: Point | None

    def check(self, claim: Related, premises: tuple[Statement, ...]) -> None:
        forbidden, wanted = gaps(claim.left, claim.relation, claim.right)
        empty, occupied = (forbidden, wanted) if claim.holds else (None, forbidden)
        if not claim.holds and self.point is None and wanted is not None:
            empty, occupied = wanted, None
        if empty is not None:
            _require_empty(empty, premises, "some point lies in one set and not in the other")
        if occupied is not None:
            shown = self.point is not None and _has(occupied, self.point, premises)
            require(shown, "the point does not tell the sets apart")


@record
class AtPoint(Rule[Contains], name="at-point", proves=Contains):
    """The set's condition is evaluated at the point."""

    def check(self, claim: Contains, premises: tuple[Statement, ...]) -> None:
        require(_has(claim.subset, claim.point, premises) == claim.holds, "the point lies on the other side")


def beyond(claim: Extreme) -> Subset:
    """The members that come before the point, or after it if it is to be the greatest."""
    domain = claim.subset.domain
    other = tuple(variable.term for variable in domain.variables)
    further = comes_before(domain, *((claim.point, other) if claim.greatest else (other, claim.point)))
    return Subset(domain, all_of([claim.subset.formula, further]))


@record
class NoneBeyond(Rule[Extreme], name="none-beyond", proves=Extreme):
    """The point is a member, and no member lies beyond it."""

    def check(self, claim: Extreme, premises: tuple[Statement, ...]) -> None:
        require(_has(claim.subset, claim.point, premises), "the point is not in the set")
        _require_empty(beyond(claim), premises, "a member lies beyond the point")


def listed(subset: Subset) -> list[Point] | None:
    """The members, if the set's form is a long list, or bounds them closely."""
    long = any(
        isinstance(atom, Among) and atom.holds and len(atom.points) > _LONG for atom in atoms(subset.inside)
    )
    return solutions(subset.inside, subset.domain.variables, limits.LISTED if long else 16)


@record
class Grid:
    """The points whose coordinates are k/`denominator` with |k| ≤ `reach`, and the `others`."""

    denominator: int
    reach: int
    others: tuple[Point, ...] = ()

    def regular(self, domain: Domain) -> Formula:
        """That a point is one of the first kind."""
        scaled = [variable.term * self.denominator for variable in domain.variables]
        return all_of(part for k in scaled for part in (divides(1, k), le(-self.reach, k), le(k, self.reach)))

    def check(self, subset: Subset) -> None:
        """Require that the grid holds the whole set."""
        require(self.denominator >= 1, "the denominator is not positive")
        for point in self.others:
            _check_point(subset.domain, point)
        covered = any_of([self.regular(subset.domain), listing(subset.domain, self.others).formula])
        refute("the set has a point outside the grid", subset.inside, negate(covered))

    def count(self, subset: Subset, premises: tuple[Statement, ...] = ()) -> int:
        """How many points of the grid lie in the set."""
        require(are_distinct(self.others), "a point is listed twice")
        domain, regular = subset.domain, self.regular(subset.domain)
        found = sum(
            not domain.satisfies(regular, point) and _has(subset, point, premises) for point in self.others
        )
        if self.reach < 0:
            return found
        usual, sample = unlisted(subset)
        if sample.points:
            within = sample.mask(regular)
            found += (sample.mask(subset.formula) & within).bit_count()
            found -= (sample.mask(usual.formula) & within).bit_count()
        scales = {v: 1 if v.sort is Sort.Z else self.denominator for v in domain.variables}
        steps = {v: Var(v.name, Sort.Z) for v in scales}
        scaled = substitute(usual.inside, {v: steps[v].term / scale for v, scale in scales.items()})
        reach = {steps[v]: self.reach * scale // self.denominator for v, scale in scales.items()}
        return found + count(scaled, {step: (-far, far) for step, far in reach.items()})


@record
class Confined(Rule[Finite], name="confined", proves=Finite):
    """The set lies within a finite grid."""

    grid: Grid

    def check(self, claim: Finite, premises: tuple[Statement, ...]) -> None:
        self.grid.check(claim.subset)


@record
class Counted(Rule[Size], name="counted", proves=Size):
    """The set lies within a finite grid, whose points in it are counted. Without a grid it is listed."""

    grid: Grid | None

    def check(self, claim: Size, premises: tuple[Statement, ...]) -> None:
        if self.grid is None:
            points = listed(claim.subset)
            require(points is not None and len(points) == claim.count, "the list has another length")
        else:
            self.grid.check(claim.subset)
            require(self.grid.count(claim.subset, premises) == claim.count, "the count is another")


@record
class AlongRay(Rule[Size], name="along-ray", proves=Size):
    """The points of a ray that moves end up in the set."""

    ray: Ray

    def check(self, claim: Size, premises: tuple[Statement, ...]) -> None:
        variables = claim.subset.domain.variables
        require(claim.count is None, "it proves infinity only")
        check_ray(self.ray, variables)
        require(any(any(move.direction) for move in self.ray.moves), "the ray stands still")
        require(holds(self.ray.settle(claim.subset.inside, variables), {}), "the ray leaves the set")


@record
class LimitPoint(Rule[Size], name="limit-point", proves=Size):
    """Members come arbitrarily close to a real number, from above or from below."""

    point: Number
    above: bool

    def check(self, claim: Size, premises: tuple[Statement, ...]) -> None:
        require(claim.count is None, "it proves infinity only")
        require(claim.subset.domain.axes == (Axis(Sort.R),), "the set is not one of reals")
        require(is_exact(term(self.point)), "the point is no exact number")
        (x,) = claim.subset.domain.variables
        near = beside(claim.subset.inside, x, 1 if self.above else -1)
        require(holds(near, {x: self.point}), "the members do not come close to the point")


def opened(subset: Subset) -> tuple[list[Var], Formula]:
    """The coordinates and the variables of the outer ∃, and the set's condition without those quantifiers."""
    condition, indices = conditions.opened(subset.inside)
    return [*subset.domain.variables, *indices], condition


@record
class Curve(Rule[Size], name="curve", proves=Size):
    """Terms in `STEP`, for the variables of `opened`, give a new member at each step 0, 1, 2, …"""

    values: tuple[Term, ...]

    def check(self, claim: Size, premises: tuple[Statement, ...]) -> None:
        variables, condition = opened(claim.subset)
        require(claim.count is None, "it proves infinity only")
        check_ray(Ray(self.values), variables, [STEP])
        started, later = le(0, STEP.term), Var("#later", Sort.Z).term
        refute("the curve leaves the set", started, negate(Ray(self.values).settle(condition, variables)))
        same = (eq(v, v.substitute({STEP: later})) for v in self.values[: len(claim.subset.domain.axes)])
        refute("the curve comes back to a point", started, lt(STEP.term, later), *same)


def outer_and_inner(sequence: Hypotheses) -> tuple[Subset, Subset]:
    """The points in infinitely many members, and those outside only finitely many."""
    pieces = [piece for piece in sequence.pieces if isinstance(piece, Piece)]
    indexed = all([parameter.sort for parameter in piece.parameters] == [Sort.Z] for piece in pieces)
    require(indexed and len(pieces) == len(sequence.pieces), "the class is not a sequence")
    inside, outside = (
        any_of(Exists(p.parameters[0], all_of([p.guard, side(p.body)]), often=True) for p in pieces)
        for side in (lambda body: body, negate)
    )
    return Subset(sequence.domain, inside), Subset(sequence.domain, negate(outside))


@record
class Converges(Rule[Limit], name="converges", proves=Limit):
    """The upper and the lower limit are both the set."""

    def check(self, claim: Limit, premises: tuple[Statement, ...]) -> None:
        for bound in outer_and_inner(claim.sequence):
            need(premises, Related(bound, "=", claim.subset, True))
