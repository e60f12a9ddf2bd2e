"""Proofs that a condition settles: along a given ray, and along any filter of integer tuples.

A proof follows the condition's connectives, and asks for arithmetic only at the atoms.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from setalg.kernel.logic.formulas import (
    And,
    Compare,
    Divides,
    Formula,
    Or,
    atoms,
    free_variables,
)
from setalg.kernel.logic.rays import period
from setalg.kernel.logic.terms import Sort, Term, total
from setalg.kernel.values.stump import Move, Moves
from setalg.lean.formulas import (
    Group,
    Unsupported,
    Value,
    formula_text,
    list_text,
    names,
    number,
    scope_of,
    tuple_text,
)
from setalg.lean.moves import Atom, Step, linear_part
from setalg.lean.props import Predicate
from setalg.lean.script import Script


class Settled(NamedTuple):
    """What a predicate ends as, and the name of the theorem that says so. Both take the predicate's arguments."""

    limit: Predicate
    theorem: str

    def proof(self, *values: Value | Group) -> str:
        texts = (value.text if isinstance(value, Value) else value.name for value in values)
        return f"({self.theorem} {' '.join(texts)})"


def _by_shape(formula: Formula, atom: Callable[[Atom], tuple[Formula, str]]) -> tuple[Formula, str]:
    """The formula that has the limits of the atoms in their places, and the proof that it is the limit."""
    if isinstance(formula, (Compare, Divides)):
        return atom(formula)
    if not isinstance(formula, (And, Or)):
        raise Unsupported("a quantifier could not be eliminated")
    if not formula.parts:
        return formula, f"(.const {formula_text(formula, {})})"
    limits, proofs = zip(*(_by_shape(part, atom) for part in formula.parts), strict=True)
    rule, proof = "and" if isinstance(formula, And) else "or", proofs[-1]
    for earlier in reversed(proofs[:-1]):
        proof = f"(Filter.Settles.{rule} {earlier}\n    {proof})"
    return type(formula)(limits), proof


def straight(moves: Moves) -> list[Move]:
    """The moves, none of which may follow a curve."""
    if len(found := [move for move in moves if isinstance(move, Move)]) < len(moves):
        raise Unsupported("it takes a limit along a curve")
    return found


def ray_filter(script: Script, group: Group, moves: Moves) -> str:
    """The function that takes a base to the filter of the ray from it."""
    if not moves:
        return "Filter.pure"
    script.uses("Moves")
    group = Group("v", group.variables)
    step, inner = Step.of(group, straight(moves)[-1]), ray_filter(script, group, moves[:-1])
    point = [group.moved_one(*pair, step.t) for pair in zip(group.variables, step.direction, strict=True)]
    body = f"({step.filter}.map fun t => {tuple_text(point)}).bind {inner}"
    return script.declare("noncomputable def", "ray", f" {group.binder} : Filter ({group.type}) :=\n  {body}")


def along(script: Script, predicate: Predicate, place: int, moves: Moves) -> Settled:
    """The limit of a predicate as its argument number `place` follows the moves from the value given for it."""
    script.uses("Filters")
    context, group = predicate.groups, predicate.groups[place]
    varying = f"(fun {group.name} => {predicate.name}{names(context)})"
    if not moves:
        limit, proof = predicate, "Iff.rfl"
    else:
        inner, step = along(script, predicate, place, moves[:-1]), Step.of(group, straight(moves)[-1])
        formula, outer = _by_shape(inner.limit.formula, lambda atom: step.atom(script, atom, context))
        limit = script.predicate("limit", context, formula)
        proof = f"Filter.Settles.move (fun {group.name} => {inner.proof(*context)})\n    (by exact {outer})"
    ray = f"({ray_filter(script, group, moves)} {group.name})"
    statement = f"{ray}.Settles {varying} {limit(*context).text}"
    return Settled(limit, script.lemma("settles", statement, proof, context))


class AnyRay:
    """The limits of linear conditions along any filter of integer tuples.

    The filter behaves as the ray from a base b in a direction d, as far as the linear forms of these conditions
    can tell. All conditions must be given at the start, each with the place of the argument that moves.
    """

    def __init__(self, script: Script, conditions: Iterable[tuple[Predicate, int]]) -> None:
        script.uses("Rays")
        moving = [(atom, p.groups[place]) for p, place in conditions for atom in atoms(p.formula)]
        moving = [(atom, g) for atom, g in moving if not free_variables(atom).isdisjoint(g.variables)]
        if any(v.sort is not Sort.Z for atom, _ in moving for v in free_variables(atom)):
            raise Unsupported("arbitrary rays are exported on integers only")
        self._script = script
        self.modulus = math.lcm(*(period(atom) for atom, _ in moving))
        forms = (self._form(atom.term, group) for atom, group in moving if isinstance(atom, Compare))
        self._forms = list(dict.fromkeys(forms))

    def _form(self, value: Term, group: Group) -> tuple[int, ...]:
        linear = linear_part(value, group.variables)
        return tuple(int(linear.coefficient(variable) * self.modulus) for variable in group.variables)

    def arguments(self, group: Group) -> str:
        """The modulus and the forms, as the lemmas of the prelude take them."""
        return f"{self.modulus} (by decide) {self._listed(group)}"

    def _listed(self, group: Group) -> str:
        forms = list_text(group.at(form).text for form in self._forms)
        return self._script.declare("def", "forms", f" : List ({group.type}) := {forms}")

    def settle(self, predicate: Predicate, place: int) -> Settled:
        """The limit takes the direction as a last argument. The theorem then takes the proof of `Approaches`."""
        group = predicate.groups[place]
        if any(variable.sort is not Sort.Z for variable in group.variables):
            raise Unsupported("arbitrary rays are exported on integers only")
        direction = group.copy("d")
        context = (*predicate.groups, direction)
        scope = scope_of(context)

        def settle_atom(atom: Atom) -> tuple[Formula, str]:
            if free_variables(atom).isdisjoint(group.variables):
                return atom, f"(.const {formula_text(atom, scope)})"
            if isinstance(atom, Divides):
                return atom, f"(ray.periodic (fun {group.name} => {formula_text(atom, scope)}) (by linear))"
            form = self._form(atom.term, group)
            slope = total(variable.term * k for variable, k in zip(direction.variables, form, strict=True))
            limits: dict[str, tuple[str, Formula]] = {
                "<=": ("le", Or((Compare(slope, "<"), And((Compare(slope, "<="), atom))))),
                "=": ("eq", And((Compare(slope, "="), atom))),
                "!=": ("ne", Or((Compare(slope, "!="), atom))),
            }
            lemma, limit = limits[atom.relation]
            value = f"(fun {group.name} => {number(atom.term, scope, Sort.Z)})"
            arguments = f"{value} {number(slope, scope, Sort.Z)} {group.at(form).text}"
            return limit, f"(ray.{lemma} {arguments} (by decide) (by linear))"

        formula, proof = _by_shape(predicate.formula, settle_atom)
        limit = self._script.predicate("limit", context, formula)
        statement = (
            f"∀ {{F}}, Approaches F {self.modulus} {self._listed(group)} {group.name} d → "
            f"F.Settles (fun {group.name} => {predicate.name}{names(predicate.groups)}) {limit(*context).text}"
        )
        return Settled(limit, self._script.lemma("settles", statement, f"fun ray => {proof}", context))
