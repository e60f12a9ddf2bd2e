"""VC dimension and growth by linear algebra and convexity. Proofs: `docs/rules/vc.md`."""

from __future__ import annotations

import math
from collections.abc import Sequence

from setalg.kernel.facts import Rule, Statement, refute, require
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Compare,
    Formula,
    all_of,
    atoms,
    conjuncts,
    differ,
    eq,
    free_variables,
    le,
    negate,
)
from setalg.kernel.logic.terms import Monomial, Term, term
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import pieces_of
from setalg.kernel.rules.vc.shattering import Dimension, Growth, ceiling, sauer_sum
from setalg.kernel.rules.vc.spans import basis_of, component, dot, separated
from setalg.kernel.values.derived import copies, renamed
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.hypotheses import Hypotheses, Piece


@record
class Span:
    """The comparisons that a class is made of, each with its guard, and a basis of their functions.

    `mixed` says that strict and weak comparisons, or constant sets, occur; the basis then spans 1 too.
    """

    members: tuple[tuple[Formula, dict[Monomial, Term]], ...]
    basis: tuple[Term, ...]
    equations: bool
    mixed: bool

    def check_proper(self) -> None:
        """Require that no legal parameters make every coefficient 0."""
        for guard, functions in self.members:
            vanishing = (eq(component(functions, direction), 0) for direction in self.basis)
            refute("some parameters make every coefficient 0", guard, *vanishing)


def span_of(hypotheses: Hypotheses, forms: Sequence[Sequence[Formula]]) -> Span:
    """Require that each hypothesis of a piece equals one of that piece's forms on the whole domain."""
    domain, pieces = hypotheses.domain, pieces_of(hypotheses)
    require(len(forms) == len(pieces), "it needs forms for each piece")
    members, relations = [], set[str]()
    for piece, options in zip(pieces, forms, strict=True):
        for form in options:
            require(
                free_variables(form) <= {*piece.parameters, *domain.variables}, "a form has a new variable"
            )
            functions = separated(form.term, domain.variables) if isinstance(form, Compare) else None
            require(functions is not None or form in (TRUE, FALSE), "a form does not separate")
            relations.add(form.relation if isinstance(form, Compare) else "constant")
            members += [(piece.guard, functions)] if functions else []
        apart = (
            renamed(
                all_of([domain.formula, differ(piece.body, form)]),
                domain.variables,
                copies(domain.variables, at),
            )
            for at, form in enumerate(options)
        )
        refute("a hypothesis has none of the forms", piece.guard, *apart)
    equations, mixed = bool(relations & {"=", "!="}), len(relations) > 1 or "constant" in relations
    require(not (equations and mixed), "equations are mixed with other forms")
    spanning = [function for _, functions in members for function in functions.values()]
    return Span(tuple(members), tuple(basis_of([*spanning, term(int(mixed))])), equations, mixed)


@record
class Rank(Rule[Dimension], name="rank", proves=Dimension):
    """Dudley's bound: comparisons of functions from a space of dimension r have VC ≤ r.

    It is r − 1 if every function has a positive component along `pivot`, as balls have along x² + y²;
    and, for equations, if no function is 0.
    """

    forms: tuple[tuple[Formula, ...], ...]
    pivot: Term

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        bound, span = ceiling(claim), span_of(claim.hypotheses, self.forms)
        require(bound >= len(span.basis) - 1, "the rank is larger")
        if bound >= len(span.basis):
            return
        if span.equations:
            span.check_proper()
            return
        require(any(dot(self.pivot, function) for function in span.basis), "the pivot is 0 on the space")
        require(not (span.mixed and self.pivot.constant), "the pivot has a constant part")
        for guard, functions in span.members:
            refute(
                "a component along the pivot is not positive", guard, le(component(functions, self.pivot), 0)
            )


def cover_count(size: int, rank: int) -> int:
    """The most regions into which `size` hyperplanes through the origin cut a space of dimension `rank`.

    >>> cover_count(4, 3)
    14
    """
    return 2 * sauer_sum(size - 1, rank - 1) if size else 1


@record
class Cover(Rule[Growth], name="cover", proves=Growth):
    """Cover's count bounds the traces of inequalities. The function 0 can add one, unless the space holds 1."""

    forms: tuple[tuple[Formula, ...], ...]

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        bound, span = ceiling(claim), span_of(claim.hypotheses, self.forms)
        require(not span.equations, "it applies to inequalities only")
        count = cover_count(claim.size, len(span.basis))
        require(count <= bound, "Cover's count is larger")
        if count == bound and len(basis_of([*span.basis, term(1)])) > len(span.basis):
            span.check_proper()


def atom_ranks(piece: Piece, domain: Domain) -> list[int] | None:
    """For each atom of the body that depends on the parameters, a bound on its VC dimension, if it has one."""
    ranks = []
    for atom in dict.fromkeys(atoms(piece.body)):
        if free_variables(atom).isdisjoint(piece.parameters):
            continue
        functions = separated(atom.term, domain.variables) if isinstance(atom, Compare) else None
        if functions is None:
            return None
        ranks.append(len(basis_of(function for fixed, function in functions.items() if fixed)))
    return ranks


def product_count(ranks: Sequence[Sequence[int]], size: int) -> int:
    """The sum over the pieces of the product of Sauer's bounds for their atoms."""
    return sum(math.prod(sauer_sum(size, rank) for rank in piece) for piece in ranks)


@record
class AtomByAtom(Rule[Growth], name="atom-by-atom", proves=Growth):
    """The traces of its atoms determine the trace of a condition, and Dudley's bound holds for each atom."""

    def check(self, claim: Growth, premises: tuple[Statement, ...]) -> None:
        bound = ceiling(claim)
        ranks = [atom_ranks(piece, claim.hypotheses.domain) for piece in pieces_of(claim.hypotheses)]
        known = [piece for piece in ranks if piece is not None]
        require(len(known) == len(ranks), "an atom does not separate")
        require(product_count(known, claim.size) <= bound, "the product is larger")


def sides(formula: Formula, domain: Domain) -> int | None:
    """How many half-spaces the formula is the intersection of, whatever the parameters; None if it is not one."""
    count = 0
    for part in conjuncts(formula):
        if free_variables(part).isdisjoint(domain.variables):
            continue
        if not isinstance(part, Compare) or part.relation == "!=":
            return None
        functions = separated(part.term, domain.variables)
        affine = {(), *((variable,) for variable in domain.variables)}
        if functions is None or any(
            monomial not in affine for f in functions.values() for monomial, _ in f.parts
        ):
            return None
        count += 2 if part.relation == "=" else 1
    return count


@record
class Polygons(Rule[Dimension], name="polygons", proves=Dimension):
    """Intersections of k half-planes, or their complements, shatter no 2k + 2 points.

    Shattered points are in convex position, and a half-plane cuts off one of k + 1 alternate corners at most.
    """

    complemented: bool

    def check(self, claim: Dimension, premises: tuple[Statement, ...]) -> None:
        bound, domain = ceiling(claim), claim.hypotheses.domain
        require(len(domain.axes) == 2 and bound >= 1, "it applies to the plane only, with bounds from 1 on")
        for piece in pieces_of(claim.hypotheses):
            count = sides(negate(piece.body) if self.complemented else piece.body, domain)
            require(count is not None and 2 * count + 1 <= bound, "a member is no polygon with so few sides")
