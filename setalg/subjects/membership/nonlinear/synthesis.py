"""Trees for polynomial problems, put together from stumps that follow the concept's own boundary."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, partial

from setalg.errors import Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE, Formula, all_of, any_of, differ, lt, negate
from setalg.kernel.logic.solver import satisfiable, values_of
from setalg.kernel.logic.terms import Term, term
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Stump
from setalg.kernel.values.tree import Leaf, Node, Tree
from setalg.solve.roots import comparisons, simple_solution
from setalg.subjects.membership import work
from setalg.subjects.membership.fitting import INEXACT_MISTAKE, exact_tree, good_tree
from setalg.subjects.membership.nonlinear.boundary_stumps import fitted, follows, solved, variants

_MATCHES = 6


class TreeSynthesis:
    """A pool of stumps, and the points at which trees over it went wrong."""

    def __init__(self, concept: Subset, hypotheses: Hypotheses) -> None:
        self._concept, self._hypotheses, self._domain = concept, hypotheses, concept.domain
        self._pieces = [(at, p) for at, p in enumerate(hypotheses.pieces) if isinstance(p, Piece)]
        self._pool: dict[Formula, Stump] = {}
        self._points: list[Point] = []

    def add(self, stumps: Iterable[Stump]) -> None:
        """Take in the stumps that give new sets, and plain ones in place of limits."""
        for stump in stumps:
            body = budget.attempt(partial(stump.body, self._hypotheses))
            if body is not None and (body not in self._pool or not stump.ray.moves):
                self._pool[body] = stump

    def _usable(self, limits: bool) -> dict[Formula, Stump]:
        ordered = sorted(self._pool.items(), key=lambda entry: len(entry[1].ray.moves))
        return {body: stump for body, stump in ordered if limits or not stump.ray.moves}

    def _add_mistake(self, wrong: Formula) -> bool:
        """Whether a point of the domain satisfies `wrong`. If so, one joins the sample."""
        domain = self._domain
        if (model := simple_solution(all_of([domain.formula, wrong]), domain.variables)) is None:
            return False
        if not domain.satisfies(all_of([domain.formula, wrong]), point := values_of(domain.variables, model)):
            raise Undecided(INEXACT_MISTAKE)
        self._points.append(point)
        return True

    def _mistake(self, formula: Formula) -> bool:
        """Whether a set differs from the concept."""
        return self._add_mistake(differ(formula, self._concept.formula))

    def _fits(self, body: Formula) -> Formula:
        """That a set agrees with the concept on the sample."""
        at, concept = self._domain.at, self._concept.formula
        return all_of(negate(differ(at(body, point), at(concept, point))) for point in self._points)

    def equal(self, *, limits: bool) -> Stump | None:
        """A stump of the pool that is the concept."""
        for body, stump in self._usable(limits).items():
            if (
                self._fits(body) == TRUE
                and budget.attempt(partial(self._mistake, body), 3 * work.PROBE) is False
            ):
                return stump
        return None

    def match(self, targets: list[Term]) -> None:
        """Add hypotheses that fit the sample, with all their atoms on the concept's boundary."""
        variables = self._domain.variables
        for at, piece in self._pieces:
            moving = [
                atom.term for atom in comparisons(piece.body) if not atom.term.variables <= set(variables)
            ]
            wish = all_of(any_of(follows(value, target, variables) for target in targets) for value in moving)
            for _ in range(_MATCHES if len(moving) > 1 else 0):
                if (
                    ray := solved(all_of([piece.guard, wish, self._fits(piece.body)]), piece.parameters)
                ) is None:
                    break
                self.add(variants(self._hypotheses, Stump(at, ray)))
                if not budget.attempt(
                    partial(self._mistake, ray.settle(piece.body, piece.parameters)), work.PROBE
                ):
                    break

    def tree(self, *, limits: bool, new: int = 0) -> Tree[Stump] | None:
        """A tree over the pool that is the concept, adding up to `new` hypotheses for unsplit pairs."""
        spare = iter(range(new))

        def fit() -> Tree[Stump] | None:
            while pair := self._unsplit(list(self._usable(limits))):
                if next(spare, None) is None or (stump := self._between(*pair)) is None:
                    return None
                self.add([stump])
            return good_tree(
                self._concept, self._hypotheses, list(self._usable(limits).values()), self._points
            )

        return exact_tree(self._concept, self._hypotheses, fit, self._add_mistake)

    def _unsplit(self, bodies: list[Formula]) -> tuple[Point, Point] | None:
        satisfies, first = self._domain.satisfies, dict[tuple[bool, ...], Point]()
        for point in self._points:
            budget.spend(500 * len(bodies))
            other = first.setdefault(tuple(satisfies(body, point) for body in bodies), point)
            if satisfies(self._concept.formula, other) != satisfies(self._concept.formula, point):
                return other, point
        return None

    def _between(self, one: Point, other: Point) -> Stump | None:
        """A hypothesis that splits two points, if it can near their middle, so that it splits others too."""
        middle = [
            tuple((term(a) * share + term(b) * (1 - share)).number for a, b in zip(one, other, strict=True))
            for share in (Fraction(3, 5), Fraction(2, 5))
        ]
        for pairs in ([(one, other), middle], [(one, other)]):
            for at, piece in self._pieces:
                splits = (differ(*(self._domain.at(piece.body, point) for point in pair)) for pair in pairs)
                if ray := solved(all_of([piece.guard, *splits]), piece.parameters):
                    stump = next(variants(self._hypotheses, Stump(at, ray)), None)
                    if stump and not stump.ray.moves:
                        return stump
        return None

    def _with_boundary(self, side: Term) -> Stump | None:
        """A hypothesis that is a half-space with the boundary side = 0; if it can be, the one where side < 0."""
        plain = (stump for stump in fitted(self._hypotheses, side) if not stump.ray.moves)
        halves = [stump for stump in plain if len(comparisons(stump.body(self._hypotheses))) == 1]
        return min(
            halves, key=lambda stump: satisfiable(stump.body(self._hypotheses), lt(0, side)), default=None
        )

    @cached_property
    def _has_half_spaces(self) -> bool:
        variables = self._domain.variables
        slanted = sum((variable.term * (at + 2) for at, variable in enumerate(variables)), term(1))
        return len(variables) > 1 and self._with_boundary(slanted) is not None

    def polygons(self) -> Iterator[Tree[Stump]]:
        """Lists of half-spaces that may fence the concept, or its complement, in."""
        if not self._has_half_spaces:
            return
        from setalg.subjects.membership.nonlinear.polygon import polygons

        for label, formula in ((True, self._concept.formula), (False, negate(self._concept.formula))):
            region = Subset(self._domain, formula)
            options = polygons(region, lambda side: self._with_boundary(side) is not None)
            while sides := budget.attempt(partial(next, options, None)):
                tree: Tree[Stump] = Leaf(label)
                for side in reversed(sides):
                    if (stump := self._with_boundary(side)) is None:
                        return
                    facing = satisfiable(region.inside, stump.body(self._hypotheses))
                    tree = (
                        Node(stump, tree, Leaf(not label)) if facing else Node(stump, Leaf(not label), tree)
                    )
                yield tree
