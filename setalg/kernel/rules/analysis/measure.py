"""Lebesgue measure on the line and in the plane. Proofs: `docs/rules/analysis.md`."""

from __future__ import annotations

from itertools import combinations

from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic.formulas import (
    Among,
    Atom,
    Compare,
    Divides,
    Exists,
    Formula,
    all_of,
    any_of,
    conjuncts,
    differ,
    eq,
    holds,
    le,
    lt,
    map_atoms,
    ne,
    negate,
    solved_for,
    truth,
)
from setalg.kernel.logic.terms import Number, Sort, Term, Var, is_exact, term, total
from setalg.kernel.records import record
from setalg.kernel.values.domain import Domain, Subset


@record
class Measure(Statement, name="measure"):
    """The set's length or area. None stands for infinity."""

    subset: Subset
    value: Number | None

    def check_form(self) -> None:
        super().check_form()
        sorts = [axis.sort for axis in self.subset.domain.axes]
        require(sorts in ([Sort.R], [Sort.R, Sort.R]), "the domain is not real, on the line or in the plane")


@record
class Cell:
    """The open interval from `low` to `high`; in the plane, the trapezoid over it between two `edges`.

    An edge is the line y = slope·x + height, and the lower one comes first.
    """

    low: Number
    high: Number
    edges: tuple[tuple[Number, Number], ...] = ()

    def sides(self, domain: Domain) -> list[Term]:
        """The terms that are positive inside."""
        x, *y = (variable.term for variable in domain.variables)
        numbers = [self.low, self.high, *(number for edge in self.edges for number in edge)]
        require(len(self.edges) == 2 * len(y), "a cell has another dimension than the domain")
        require(all(is_exact(term(number)) for number in numbers), "a cell is not given by exact numbers")
        proper = [lt(self.low, self.high), *(le(0, self.height(end)) for end in (self.low, self.high))]
        require(holds(all_of([*proper, lt(0, self.measure)]), {}), "a cell is empty, or its edges cross")
        above = [y[0] - x * slope - height for slope, height in self.edges]
        return [x - self.low, self.high - x, *above[:1], *(-side for side in above[1:])]

    def inside(self, domain: Domain) -> Formula:
        return all_of(lt(0, side) for side in self.sides(domain))

    def height(self, x: Number) -> Term:
        lower, upper = [term(slope) * x + height for slope, height in self.edges] or (term(0), term(1))
        return upper - lower

    @property
    def measure(self) -> Term:
        return (term(self.high) - self.low) * (self.height(self.low) + self.height(self.high)) / 2


def _without_floors(equation: Formula) -> Formula:
    """The equation without the summands that are multiples of a floor, which have countably many values."""
    if not isinstance(equation, Compare):
        return equation
    floors = (
        f.term * equation.term.coefficient(f)
        for f in set(equation.term.factors())
        if getattr(f, "function", "") == "floor"
    )
    return Compare(equation.term - total(floors), equation.relation)


def almost(subset: Subset) -> Formula:
    """A condition that agrees with the set's but for a null set. Each atom that confines a coordinate is false."""

    def confines(atom: Formula) -> bool:
        """Whether the atom leaves some coordinate countably many values, once the other is fixed."""
        if isinstance(atom, Exists):
            countable = atom.variable.sort is not Sort.R
            return countable and any(
                confines(part) and getattr(part, "holds", True) for part in conjuncts(atom.body)
            )
        if isinstance(atom, Among):
            equations = [eq(value, 0) for value in atom.terms]
        else:
            equations = [eq(atom.term, 0)] if isinstance(atom, Divides) else [atom]
        solved = (
            solved_for(x, _without_floors(equation))
            for x in subset.domain.variables
            for equation in equations
        )
        return any(value is not None for value in solved)

    def change(atom: Atom) -> Formula:
        if isinstance(atom, Compare):
            return (
                truth(atom.relation == "!=")
                if atom.relation in ("=", "!=") and confines(eq(atom.term, 0))
                else atom
            )
        return truth(not atom.holds) if confines(atom) else atom

    return map_atoms(subset.inside, change)


@record
class Cells(Rule[Measure], name="cells", proves=Measure):
    """The set is a union of disjoint cells, except on the zeros of some polynomials that are not 0."""

    cells: tuple[Cell, ...]
    null: tuple[Term, ...]

    def check(self, claim: Measure, premises: tuple[Statement, ...]) -> None:
        domain = claim.subset.domain
        for polynomial in self.null:
            require(is_null(polynomial, domain.variables), "a set that is left out may not be null")
        inside = [cell.inside(domain) for cell in self.cells]
        for (first, one), (second, other) in combinations(zip(self.cells, inside, strict=True), 2):
            if not holds(le(first.high, second.low), {}):
                refute("two cells overlap", one, other)
        edges = [*self.null, *(side for cell in self.cells for side in cell.sides(domain))]
        gap = differ(almost(claim.subset), any_of(inside))
        refute("the cells are not the set", gap, *(ne(edge, 0) for edge in edges))
        amount = total(cell.measure for cell in self.cells)
        require(
            claim.value is not None and holds(eq(amount, claim.value), {}), "the cells have another measure"
        )


def is_null(polynomial: Term, variables: tuple[Var, ...]) -> bool:
    """Whether it is a polynomial in the variables with exact coefficients, and is seen not to be 0."""
    if not all(factor in variables or is_exact(factor.term) for factor in polynomial.factors()):
        return False
    tried = (dict(zip(variables, (at, at**3 + 7), strict=False)) for at in range(4))
    return any(holds(ne(polynomial, 0), point) for point in tried)


@record
class Translates(Rule[Measure], name="translates", proves=Measure):
    """The set holds a cell moved by each natural multiple of `shift`. Infinitely many of these are disjoint."""

    cell: Cell
    shift: tuple[Number, ...]

    def check(self, claim: Measure, premises: tuple[Statement, ...]) -> None:
        domain, times = claim.subset.domain, Var("#times", Sort.Z).term
        require(claim.value is None, "it proves infinity only")
        exact = len(self.shift) == len(domain.axes) and all(is_exact(term(step)) for step in self.shift)
        require(
            exact and holds(any_of(ne(step, 0) for step in self.shift), {}), "the shift does not move a point"
        )
        moved = [x.term + times * step for x, step in zip(domain.variables, self.shift, strict=True)]
        outside = negate(domain.at(almost(claim.subset), moved))
        refute("a moved cell leaves the set", le(0, times), self.cell.inside(domain), outside)
