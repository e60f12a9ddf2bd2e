"""A smooth branch of a concept's boundary, given by its Taylor polynomial. Proofs: `docs/rules/curves.md`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count

from setalg import limits
from setalg.errors import Rejected
from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import (
    TRUE,
    Among,
    Atom,
    Compare,
    Formula,
    all_of,
    any_of,
    compare,
    differ,
    eq,
    free_variables,
    map_atoms,
    ne,
    spelled_out,
)
from setalg.kernel.logic.terms import (
    Monomial,
    Number,
    Sort,
    Term,
    Var,
    derivative,
    inverse,
    is_algebraic,
    sign,
    term,
    total,
)
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.membership.polynomial import coefficients, polynomials
from setalg.kernel.rules.membership.trichotomy import Hard, Member
from setalg.kernel.values.domain import Point, Subset
from setalg.kernel.values.levels import level


def product_of(left: Sequence[Number], right: Sequence[Number]) -> list[Term]:
    """The product of two power series that are cut off at the same order."""
    budget.spend(10 * len(left) ** 2)
    return [
        total(left[i] * right[k - i] for i in range(k + 1) if left[i] and right[k - i])
        for k in range(len(left))
    ]


@record
class Branch:
    """The curve Σ tᵏ·`series`[k] lies on `boundary` = 0 up to its order, and crosses no singular point at t = 0.

    Moving the coordinate `place` puts it on the boundary exactly. Beside it the concept holds where `boundary`
    has the sign `inside`, and fails where it has the sign `outside`.
    """

    boundary: Term
    place: int
    series: tuple[Point, ...]
    inside: int
    outside: int

    @cached_property
    def _jets(self) -> dict[Monomial, list[Term]]:
        return {(): [term(int(order == 0)) for order in range(len(self.series))]}

    def jet(self, row: dict[Monomial, Term], variables: Sequence[Var]) -> list[Term]:
        """The Taylor coefficients along the curve of a polynomial, given by its coefficients."""
        for monomial in row:
            for size in range(len(monomial)):
                if monomial[: size + 1] not in self._jets:
                    column = [point[variables.index(monomial[size])] for point in self.series]
                    self._jets[monomial[: size + 1]] = product_of(self._jets[monomial[:size]], column)
        return [total(row[key] * self._jets[key][order] for key in row) for order in range(len(self.series))]

    def at_start(self, value: Term, variables: Sequence[Var]) -> Term:
        """A term's value at the first point."""
        return value.substitute(dict(zip(variables, self.series[0], strict=True)))

    def slope(self, value: Term, variables: Sequence[Var]) -> Term:
        """A polynomial's derivative in the coordinate `place`, at the first point."""
        return self.at_start(derivative(value, variables[self.place]), variables)

    def check(self, concept: Subset) -> None:
        """Require a smooth branch of the boundary, with the two sides as stated."""
        variables = concept.domain.variables
        shaped = 0 < len(self.series) <= limits.DEGREE and all(len(p) == len(variables) for p in self.series)
        require(shaped and 0 <= self.place < len(variables), "the series has the wrong shape")
        require(
            all(is_algebraic(term(v)) for point in self.series for v in point), "the series is not algebraic"
        )
        row = _polynomial(self.boundary, variables)
        require(not any(map(sign, self.jet(row, variables))), "the curve leaves the boundary")
        require(sign(self.slope(self.boundary, variables)) != 0, "the boundary is not smooth at the point")
        for side, formula in ((self.inside, concept.inside), (self.outside, concept.outside)):
            sorts = (Sort.Q, Sort.R) if side else (Sort.R,)
            require(all(v.sort in sorts for v in variables), "a side may hold no point of the domain")
            require(self.beside(formula, side, variables) == TRUE, "a side is not where it should be")

    def beside(self, formula: Formula, side: int, variables: Sequence[Var]) -> Formula:
        """A condition's truth near the first point, where `boundary` has the sign of `side`."""

        def change(atom: Atom) -> Formula:
            if isinstance(atom, Among):
                return map_atoms(spelled_out(atom), change)
            if not isinstance(atom, Compare):
                raise Rejected("a condition is not polynomial")
            _polynomial(atom.term, variables)
            if start := sign(self.at_start(atom.term, variables)):
                return compare(start, atom.relation)
            ratio = self.slope(atom.term, variables) / self.slope(self.boundary, variables)
            rest = _polynomial(atom.term - self.boundary * ratio, variables)
            require(not any(map(sign, rest.values())), "another boundary passes through the point")
            return compare(ratio * side, atom.relation)

        return map_atoms(formula, change)


def _polynomial(value: Term, variables: Sequence[Var]) -> dict[Monomial, Term]:
    row = coefficients(value, variables)
    if row is None or not all(map(is_algebraic, row.values())):
        raise Rejected("a condition is no polynomial with algebraic coefficients")
    return row


def _rank(vectors: Iterable[Sequence[Term]]) -> int:
    """By Gaussian elimination, over the algebraic numbers."""
    basis: list[tuple[int, list[Term]]] = []
    for vector in vectors:
        budget.spend()
        for pivot, known in basis:
            vector = [entry - vector[pivot] * other for entry, other in zip(vector, known, strict=True)]
        if (first := next((at for at, entry in enumerate(vector) if sign(entry)), None)) is not None:
            scale = inverse(vector[first])
            basis.append((first, [entry * scale for entry in vector]))
    return len(basis)


def spanning_polynomials(row: dict[Monomial, Term]) -> list[dict[Monomial, Term]]:
    """Polynomials in the point with rational coefficients, of which an atom is a combination for all parameters."""
    weights = dict.fromkeys(weight for coefficient in row.values() for weight, _ in coefficient.parts)
    return [{key: term(dict(row[key].parts).get(weight, 0)) for key in row} for weight in weights]


@record
class UnfollowedBranch(Rule[Hard], name="unfollowed-branch", proves=Hard):
    """No atom of the class, and no limit of atoms, vanishes along the branch: their span has no flat member.

    So a hypothesis splits boundedly many close pairs across the branch.
    """

    branch: Branch

    def check(self, claim: Hard, premises: tuple[Statement, ...]) -> None:
        variables = claim.concept.domain.variables
        self.branch.check(claim.concept)
        for piece in pieces_of(claim.hypotheses):
            rows = polynomials(piece.body, variables)
            require(rows is not None, "a hypothesis is not polynomial in the point")
            for span in map(spanning_polynomials, rows or ()):
                jets = (self.branch.jet(member, variables) for member in span)
                independent = _rank(list(member.values()) for member in span)
                require(_rank(jets) == independent, "a boundary can follow the branch")


@record
class UnsplitBranch(Rule[Member], name="unsplit-branch", proves=Member):
    """Even a hypothesis whose boundary follows the branch gives its two sides one label.

    Any other boundary meets it at isolated points, so a tree fails to split the sides somewhere.
    """

    branch: Branch

    def check(self, claim: Member, premises: tuple[Statement, ...]) -> None:
        target, variables = level(claim.family), claim.concept.domain.variables
        require(not claim.holds and not target.holds_limits, "it rules out trees over H only")
        self.branch.check(claim.concept)
        for piece in pieces_of(target.hypotheses):
            require(
                polynomials(piece.body, variables) is not None, "a hypothesis is not polynomial in the point"
            )
            refute("a hypothesis may split the sides", piece.guard, self._may_split(piece.body, variables))

    def _may_split(self, body: Formula, variables: Sequence[Var]) -> Formula:
        """Each atom has a sign on each side. They differ only if the atom is flat along the curve, and not 0."""
        branch, signs, known, fresh = self.branch, dict[Term, list[Term]](), list[Formula](), count()
        turn = sign(branch.slope(branch.boundary, variables))

        def signs_of(value: Term) -> list[Term]:
            if value not in signs:
                one, other = signs[value] = [Var(f"#sign{next(fresh)}", Sort.R).term for _ in range(2)]
                row, slope = coefficients(value, variables) or {}, branch.slope(value, variables)
                flat = [eq(entry, 0) for entry in branch.jet(row, variables)]
                alive = any_of(ne(entry, 0) for entry in row.values())
                crossed = [eq(one, slope * turn * branch.inside), eq(other, slope * turn * branch.outside)]
                known.append(
                    any_of([eq(one, other), all_of([*flat, alive, any_of([eq(slope, 0), all_of(crossed)])])])
                )
            return signs[value]

        def on(side: int, formula: Formula) -> Formula:
            def change(atom: Atom) -> Formula:
                if isinstance(atom, Among):
                    return on(side, spelled_out(atom))
                moving = isinstance(atom, Compare) and not free_variables(atom).isdisjoint(variables)
                return compare(signs_of(atom.term)[side], atom.relation) if moving else atom  # type: ignore[union-attr]

            return map_atoms(formula, change)

        return all_of([differ(on(0, body), on(1, body)), *known])
