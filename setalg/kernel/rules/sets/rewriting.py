"""Closed sentences, and the step from a statement to its plain form."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, pairwise
from math import comb
from typing import TypeAlias, TypeVar

from setalg import limits
from setalg.errors import Undecided
from setalg.kernel.facts import Rule, Statement, need, refute, require
from setalg.kernel.logic import budget, solver
from setalg.kernel.logic.formulas import (
    FALSE,
    TRUE,
    Atom,
    Exists,
    Formula,
    all_of,
    any_of,
    eq,
    exists,
    free_variables,
    holds,
    is_linear,
    lt,
    map_atoms,
    ne,
    negate,
)
from setalg.kernel.logic.rays import infinitely_often
from setalg.kernel.logic.terms import Apply, Sort, Var, floor, term
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.records import record
from setalg.kernel.rules.conditions import check_ray
from setalg.kernel.values.derived import renamed
from setalg.kernel.values.domain import Domain, Subset, in_order, listing
from setalg.kernel.values.finite import solutions
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from setalg.kernel.values.stump import Ray
from setalg.kernel.wellformed import Value, domain_of, map_values

T = TypeVar("T")
Eliminate: TypeAlias = Callable[[Var, Formula], Formula | None]
"""Gives a quantifier-free equivalent of ∃ variable. body, if one is known."""

_WRITTEN_OUT = 20_000
_LARGEST = 8


@record
class Holds(Statement, name="holds"):
    """A sentence without free variables is true."""

    sentence: Formula


def counterexamples(sentence: Formula) -> Formula:
    """A condition that has a solution if the sentence is false. A "for all" that no solver reads is left out."""

    def weakened(atom: Atom) -> Formula:
        if not isinstance(atom, Exists):
            return atom
        return replace(atom, body=map_atoms(atom.body, weakened)) if atom.holds and not atom.often else TRUE

    return negate(sentence) if solver.suits_automata(sentence) else map_atoms(negate(sentence), weakened)


@record
class Valid(Rule[Holds], name="valid", proves=Holds):
    """The negation has no solution."""

    def check(self, claim: Holds, premises: tuple[Statement, ...]) -> None:
        refute("the sentence has a counterexample", counterexamples(claim.sentence))


@record
class Elimination:
    """∃ variable. body is equivalent to `result`, because one of the `witnesses` serves if any value does."""

    variable: Var
    body: Formula
    witnesses: tuple[Ray, ...]
    result: Formula

    def check(self) -> None:
        """body(y) → result → ⋁ body(tᵢ), where neither `result` nor a tᵢ mentions y."""
        free = free_variables(self.body) - {self.variable}
        require(free_variables(self.result) <= free, "the result of an elimination has a new variable")
        for witness in self.witnesses:
            check_ray(witness, [self.variable], free)
        served = any_of(witness.settle(self.body, [self.variable]) for witness in self.witnesses)
        if not (served == self.result and self._is_a_witness()):
            refute("the result of an elimination misses a solution", self.body, negate(self.result))
        if served != self.result:
            refute("the result of an elimination holds where no witness serves", self.result, negate(served))

    def _is_a_witness(self) -> bool:
        """A quicker way to the first implication: an integer that equals u is the witness ⌊u⌋ or ⌈u⌉."""
        if self.variable.sort is not Sort.Z or is_linear(self.body):
            return False
        apart, others = [], []
        for witness in self.witnesses:
            value = term(witness.values[0])
            inner = (
                f.arguments[0] for f in value.factors() if isinstance(f, Apply) and f.function == "floor"
            )
            exact = [
                u * side for u in inner for side in (1, -1) if value == floor(u) * side and not witness.moves
            ]
            apart += [ne(self.variable.term, u) for u in exact]
            others += [] if exact else [negate(witness.settle(self.body, [self.variable]))]
        query = all_of([self.body, *apart, *others])
        return bool(apart and budget.attempt(lambda: solver.impossible(query), budget.SECOND // 10))


@record
class Rewrite(Rule[Statement], name="rewrite", proves=Statement):
    """The statement's plain form, which means the same, is a premise."""

    eliminations: tuple[Elimination, ...]

    def check(self, claim: Statement, premises: tuple[Statement, ...]) -> None:
        for elimination in self.eliminations:
            elimination.check()
        need(premises, self.applied_to(claim))

    def applied_to(self, claim: T) -> T:
        """The plain form under these eliminations."""
        known = {(step.variable, step.body): step.result for step in self.eliminations}
        return plain(claim, lambda variable, body: known.get((variable, body)))


def plain_formula(formula: Formula, eliminate: Eliminate) -> Formula:
    """The formula unfolded, with its quantifiers replaced from the inside out where `eliminate` can."""

    def change(atom: Atom) -> Formula:
        if not isinstance(atom, Exists):
            return unfold(atom)
        body = plain_formula(atom.body, eliminate)
        try:
            inner = infinitely_often(atom.variable, body) if atom.often else exists([atom.variable], body)
        except Undecided:
            budget.spend()
            return atom
        result = map_atoms(inner, eliminated)
        return result if atom.holds else negate(result)

    def eliminated(atom: Atom) -> Formula:
        if not isinstance(atom, Exists) or atom.often:
            return unfold(atom)
        found = eliminate(atom.variable, atom.body)
        return atom if found is None else unfold(found if atom.holds else negate(found))

    return map_atoms(formula, change)


def plain(item: T, eliminate: Eliminate) -> T:
    """`item` with every set and class in it written without quantifiers, `max` or division where possible."""
    if isinstance(item, Holds):
        return replace(item, sentence=plain_formula(item.sentence, eliminate))
    domains: dict[Domain, Domain] = {}

    def formula(condition: Formula) -> Formula:
        return plain_formula(condition, eliminate)

    def change(value: Value) -> Value:
        old = domain_of(value)
        if old not in domains:
            simpler = Domain(old.axes, formula(old.formula))
            domains[old] = old if simpler == old else simpler
        new: Value = domains[old]
        if isinstance(value, Subset):
            new = Subset(domains[old], formula(value.formula))
        elif isinstance(value, Hypotheses):
            pieces: list[Piece | Subsets] = []
            for piece in value.pieces:
                if isinstance(piece, Piece):
                    pieces.append(Piece(piece.parameters, formula(piece.guard), formula(piece.body)))
                else:
                    simple = Subsets(formula(piece.within), formula(piece.sizes), piece.infinite)
                    pieces.extend(_written_out(simple, domains[old]))
            new = Hypotheses(domains[old], tuple(pieces))
        return value if new == value else new

    return map_values(item, change)


def _written_out(subsets: Subsets, domain: Domain) -> list[Piece] | list[Subsets]:
    """Few subsets of a finite set one by one; small subsets of any set with their points as parameters."""
    inside = all_of([domain.formula, subsets.within])
    if (points := solutions(inside, domain.variables, limits.LISTED // 1000)) is not None:
        sizes = [size for size in range(len(points) + 1) if holds(subsets.sizes, {SIZE: size})]
        if sum(comb(len(points), size) for size in sizes) <= _WRITTEN_OUT:
            chosen = (members for size in sizes for members in combinations(points, size))
            return [Piece((), TRUE, listing(domain, members).formula) for members in chosen]
    if subsets.infinite or not solver.impossible(all_of([subsets.sizes, lt(_LARGEST, SIZE.term)])):
        return [subsets]
    return [
        _of_size(size, inside, domain) for size in range(_LARGEST + 1) if holds(subsets.sizes, {SIZE: size})
    ]


def _of_size(size: int, inside: Formula, domain: Domain) -> Piece:
    coordinates = domain.variables
    members = [
        [Var(f"a{at + 1}{'_' * place}", v.sort) for place, v in enumerate(coordinates)] for at in range(size)
    ]
    points = [[variable.term for variable in member] for member in members]
    legal = [renamed(inside, coordinates, member) for member in members]
    guard = all_of([*legal, *(in_order(before, after) for before, after in pairwise(points))])
    body = (
        any_of(all_of(map(eq, (v.term for v in coordinates), point)) for point in points) if size else FALSE
    )
    return Piece(tuple(variable for member in members for variable in member), guard, body)
