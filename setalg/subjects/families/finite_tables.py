"""Classes with finitely many atoms, reduced to a table over one point of each atom or over the whole domain."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence

from setalg.errors import Undecided
from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import Among, Formula, all_of, any_of, atoms, differ, is_linear, negate
from setalg.kernel.logic.solver import Model, Solver, solve, values_of
from setalg.kernel.logic.terms import Var
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import is_automatic_problem
from setalg.kernel.rules.families.inclusion import ListedFamilies, Subfamily, missing
from setalg.kernel.rules.families.listed import Table, table
from setalg.kernel.values.derived import copies, copy_of, renamed
from setalg.kernel.values.domain import Domain, Point, Subset, WordAxis, listing
from setalg.kernel.values.family import Family
from setalg.kernel.values.finite import Sample, stumps_of, whole
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.stump import Stump
from setalg.solve.simplify import simplify
from setalg.subjects.families.infinite_classes import find_drift
from setalg.subjects.families.matching import instance
from setalg.subjects.membership.traces import traces

_CELL_COST = 30
"""The work that each cell adds to a cut, besides what the solver counts."""


class Cells:
    """Cell i holds `points[i]`, and is where all of `conditions[i]` hold."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.points: list[Point] = []
        self.conditions: list[list[Formula]] = []
        self._others = copies(domain.variables, "other")
        # Its solutions are the pairs of points that share a cell.
        self._pairs = Solver(domain.formula, self._other(domain.formula))
        self._automata = None
        if all(isinstance(axis, WordAxis) for axis in domain.axes):
            from setalg.solve.automata import AutomaticCells

            self._automata = AutomaticCells(domain)
            self.points += self._automata.points
            self.conditions += [[] for _ in self.points]
        elif (model := solve(domain.formula)) is not None:
            self._open(self._point(model, domain.variables), [])

    def _other(self, formula: Formula) -> Formula:
        return renamed(formula, self.domain.variables, self._others)

    def _open(self, point: Point, conditions: list[Formula]) -> None:
        self.points.append(point)
        self.conditions.append(conditions)

    def _point(self, model: Model, variables: Iterable[Var]) -> Point:
        if (point := values_of(variables, model)) not in self.domain:
            raise Undecided("an atom has no point that can be written exactly")
        return point

    def _cell_of(self, point: Point) -> int:
        for cell, conditions in enumerate(self.conditions):
            if all(self.domain.satisfies(condition, point) for condition in reversed(conditions)):
                return cell
        raise Undecided("an atom has no point that can be written exactly")

    def cut(self, test: Formula) -> None:
        """Split every cell that the set cuts."""
        before = len(self.points)
        for cell, inside, outside in self._automata.cut(test) if self._automata else self._cut_cells(test):
            conditions, passes = self.conditions[cell], self.domain.satisfies(test, self.points[cell])
            self._open(outside if passes else inside, [*conditions, negate(test) if passes else test])
            conditions.append(test if passes else negate(test))
        if len(self.points) > before:
            self._pairs.add(negate(differ(test, self._other(test))))

    def _cut_cells(self, test: Formula) -> Iterator[tuple[int, Point, Point]]:
        """Each cell that the set cuts, with a point of it on either side."""
        wanted = [test, negate(self._other(test))]
        while (model := self._pairs.solve(all_of(wanted))) is not None:
            inside, outside = self._point(model, self.domain.variables), self._point(model, self._others)
            budget.spend(_CELL_COST * len(self.points))
            cell = self._cell_of(inside)
            wanted.append(negate(all_of(self.conditions[cell])))
            yield cell, inside, outside

    def cut_by_all(self, piece: Piece, most: int) -> bool:
        """Split the cells until no member of the piece cuts one. False if that takes more than `most` cells."""
        if not piece.parameters:
            self.cut(all_of([piece.guard, piece.body]))
            return True
        fresh = copy_of(piece, "test")
        cuts = all_of([fresh.guard, fresh.body, negate(self._other(fresh.body))])
        while (model := self._pairs.solve(cuts)) is not None:
            before = len(self.points)
            budget.progress("atoms", before)
            self.cut(instance(piece, self.domain, values_of(fresh.parameters, model)).formula)
            if not before < len(self.points) <= most:
                return False
        return True

    def union(self, cells: Iterable[int]) -> Formula:
        """The condition of lying in one of the cells."""
        return any_of(all_of(self.conditions[cell]) for cell in cells)


FEW_ATOMS = 64
"""A class with parameters is first tried as a table only if it has at most this many atoms."""

_EVALUATED = 5000
_LONG_LISTS = 200


@record
class Listing:
    """Classes on one sample, with the hypothesis behind each row of each table, and the facts that the kernel
    needs to build the same tables. Without `cells`, the sample is the whole domain."""

    sample: Sample
    cells: Cells | None
    tables: tuple[Table, ...]
    stumps: tuple[Sequence[Stump], ...]
    premises: tuple[Fact, ...]

    @property
    def points(self) -> tuple[Point, ...] | None:
        """The sample as a rule takes it."""
        return None if self.cells is None else self.sample.points

    def subset(self, points: Collection[Point]) -> Subset:
        """The union of atoms that holds exactly these points of the sample."""
        if self.cells is None:
            return listing(self.sample.domain, points)
        chosen = (at for at, point in enumerate(self.sample.points) if point in points)
        return simplify(Subset(self.sample.domain, self.cells.union(chosen)))


def few_choices(hypotheses: Hypotheses) -> list[Stump] | None:
    """Every hypothesis, if they are written out or few enough to evaluate."""
    return stumps_of(hypotheses, len(hypotheses.pieces) + _EVALUATED)


def is_infinite(hypotheses: Hypotheses) -> bool:
    """Whether the class is seen to have infinitely many atoms. Nothing is checked."""
    if is_automatic_problem(hypotheses):
        from setalg.subjects.words.families import atom_count

        if counted := budget.attempt(lambda: [atom_count(hypotheses)]):
            return counted == [None]
    return find_drift(hypotheses) is not None


def find_listing(
    classes: Sequence[Hypotheses], most: int = FEW_ATOMS, *, written: float = math.inf
) -> Listing | None:
    """A table for each class; None if one that is not written out has more than `most` atoms.

    Sets that are written out may cut up to `written` cells.
    """
    domain = classes[0].domain
    pieces = [piece for each in classes for piece in each.pieces if isinstance(piece, Piece)]
    if len(pieces) < sum(len(each.pieces) for each in classes):
        return None
    choices = [few_choices(each) for each in classes]
    few = all(stumps is not None for stumps in choices)
    cells, sample = None, whole(domain, _EVALUATED if few else most)
    if sample is None and few and _better_evaluated(pieces):
        sample = whole(domain)
    if sample is None:
        if any(stumps is None and is_infinite(each) for each, stumps in zip(classes, choices, strict=True)):
            return None
        cells = Cells(domain)
        if not all(cells.cut_by_all(piece, most) and len(cells.points) <= written for piece in pieces):
            return None
        sample = Sample(domain, cells.points)
    premises: list[Fact] = []
    rows = []
    for each, stumps in zip(classes, choices, strict=True):
        if stumps is None:
            found = traces(each, sample.points)
            stumps = [found.value[trace] for trace in sorted(found.value)]
            premises.append(found.facts[0])
        rows.append(stumps)
    known = [fact.statement for fact in premises]
    return Listing(
        sample, cells, tuple(table(each, sample, known) for each in classes), tuple(rows), tuple(premises)
    )


def _better_evaluated(pieces: Sequence[Piece]) -> bool:
    """Whether evaluation at every point will beat the solver: on long lists, or beyond linear conditions."""
    lists = (atom for piece in pieces for atom in atoms(piece.body) if isinstance(atom, Among))
    return sum(len(atom.points) for atom in lists) > _LONG_LISTS or not all(is_linear(p.body) for p in pieces)


def listed_inclusion(small: Family, large: Family, known: Listing) -> Fact:
    """Whether one family is within the other, given a listing of their two classes."""
    budget.spend()
    odd = missing(small, large, *known.tables)
    rule = ListedFamilies(known.points, None if odd is None else known.subset(odd))
    return prove(Subfamily(small, large, odd is None), rule, *known.premises)
