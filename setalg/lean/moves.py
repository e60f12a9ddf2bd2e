"""One move of a ray, far out or ever nearer, and the proof that an atom settles along it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from setalg.kernel.logic.formulas import (
    TRUE,
    Compare,
    Divides,
    Formula,
    Relation,
    all_of,
    any_of,
    compare,
    free_variables,
    le,
    lt,
    substitute,
)
from setalg.kernel.logic.rays import eventually, period
from setalg.kernel.logic.terms import Apply, Factor, Number, Rational, Sort, Term, Var, term, total, widest
from setalg.kernel.logic.terms import floor as rounded_down
from setalg.kernel.values.stump import Move
from setalg.lean.formulas import (
    TYPES,
    Group,
    Scope,
    Unsupported,
    floor_text,
    formula_text,
    number,
    rounded_fractions,
    scope_of,
    sort_of,
)
from setalg.lean.props import Prop
from setalg.lean.props import all_of as conjoined
from setalg.lean.script import Script

Atom: TypeAlias = Compare | Divides
_SIGNS: dict[str, Relation] = {"≤": "<=", "<": "<"}


def linear_part(value: Term, moving: Sequence[Var]) -> Term:
    """The part of a term that grows with the moving variables. A floor grows as its argument does."""
    parts = []
    for monomial, coefficient in value.parts:
        if Term(((monomial, 1),)).variables.isdisjoint(moving):
            continue
        factor = monomial[0]
        if len(monomial) == 1 and isinstance(factor, Var):
            parts.append(factor.term * coefficient)
        elif len(monomial) > 1 or isinstance(factor, Var) or factor.function != "floor":
            raise Unsupported("it takes a limit through a condition that is not linear")
        else:
            parts.append(linear_part(factor.arguments[0], moving) * coefficient)
    return total(parts)


def _equal(left: str, right: str) -> Prop:
    """What `with_cast` of the prelude gives. The kernel's formulas have the equation built in."""
    return Prop(f"({left} = {right} ∧ (({left} : Int) : Rat) = (({right} : Int) : Rat))", TRUE)


def _within(outer: Apply) -> list[Apply]:
    return [factor for factor in outer.arguments[0].factors() if isinstance(factor, Apply)]


@dataclass(frozen=True)
class Step:
    """One move of a group of variables: the variable `t` runs along `filter`."""

    group: Group
    direction: tuple[Rational, ...]
    far: bool
    t: Var

    @staticmethod
    def of(group: Group, move: Move) -> Step:
        sorts = [v.sort for v, slope in zip(group.variables, move.direction, strict=True) if slope]
        in_integer_steps = Sort.Z in sorts or not sorts or (move.far and Sort.R not in sorts)
        sort = Sort.Z if in_integer_steps else widest(sorts)
        scale = math.lcm(*(slope.denominator for slope in move.direction))
        direction = tuple(int(slope * scale) for slope in move.direction)
        return Step(group, direction, move.far or not sorts, Var("#t", sort))

    @property
    def filter(self) -> str:
        if self.t.sort is Sort.Z:
            return "Filter.far"
        return f"(Filter.{'large' if self.far else 'near'} {TYPES[self.t.sort]})"

    @property
    def steps(self) -> dict[Var, Rational]:
        return {v: slope for v, slope in zip(self.group.variables, self.direction, strict=True) if slope}

    def slope(self, value: Term) -> Rational:
        return linear_part(value, list(self.steps)).substitute(self.steps).constant

    def root(self, value: Term) -> Term:
        """The t at which the term would be 0, if it is linear and changes at all."""
        return value * Fraction(-1, slope) if (slope := self.slope(value)) else term(0)

    def moved(self, scope: Scope, t: str = "t") -> Scope:
        """The scope in which each variable has moved by t."""
        texts = {v: f"({self.group.moved_one(v, step, self.t, t)})" for v, step in self.steps.items()}
        return {**scope, **texts}

    def atom(self, script: Script, atom: Atom, context: Sequence[Group]) -> tuple[Formula, str]:
        """The limit of an atom, and the proof."""
        scope, sort = scope_of(context), sort_of(atom.term)
        if self.steps.keys().isdisjoint(free_variables(atom)):
            return atom, f"(.const {formula_text(atom, scope)})"
        root, limit = self.root(atom.term), eventually(atom, self.steps, far=self.far)
        varying = f"(fun t : {TYPES[self.t.sort]} => {formula_text(atom, self.moved(scope))})"
        shape = f"{varying} {formula_text(limit, scope)}"
        if floors := [f for f in rounded_fractions(atom) if self.steps.keys() & f.term.variables]:
            if any(self.steps.keys() & f.term.variables for outer in floors for f in _within(outer)):
                raise Unsupported("it takes a limit through a floor within a floor")
            lemma, through = (
                ("farFloors", self._far_through) if self.far else ("nearFloors", self._near_through)
            )
            rest = through(script, atom, floors, Prop(formula_text(limit, scope), limit), context)
            return limit, f"(Filter.Settles.{lemma} {shape} {rest})"
        if sort is Sort.Z:
            lemma, bound = "far", f"{period(atom)} (by decide) {number(atom.term, scope, sort)}"
        elif self.t.sort is Sort.Z and sort is Sort.R:
            raise Unsupported("it lets an integer outgrow a real number")
        elif self.t.sort is Sort.Z:
            lemma, bound = "farRational", number(root, scope, sort)
        else:
            lemma, bound = "large" if self.far else "near", number(root, scope, sort)
        return limit, f"(Filter.Settles.{lemma} {shape} {bound} (by atomic))"

    def _far_through(
        self, script: Script, atom: Atom, floors: Sequence[Apply], limit: Prop, context: Sequence[Group]
    ) -> str:
        """Where t is m times k, and m clears the denominators, each floor has moved by a whole number."""
        scope, k = scope_of(context), Group("k", (self.t,))
        m = period(atom) * math.lcm(*(self.slope(floor.term).denominator for floor in floors))
        moved, root = self.moved(scope, f"({m} * k)"), self.root(atom.term) / m
        large = Prop(f"({number(root, scope, Sort.Q)} < ((k : Int) : Rat))", lt(root, self.t.term))
        given, proofs = [large], ["large"]
        for floor in floors:
            (inner,), shift = floor.arguments, f"({self.slope(floor.term) * m} * k : Int)"
            given.append(_equal(floor_text(inner, moved), f"{floor_text(inner, scope)} + {shift}"))
            proofs.append("(with_cast (floor_moved (by push_cast; atomic)))")
        there = Prop(formula_text(atom, moved), substitute(atom, self._offsets(m)))
        ends = script.obligation([*context, k], given, there.iff(limit))
        return f"{m} (by decide) {number(root, scope, Sort.Q)} fun k large => {ends} {' '.join(proofs)}"

    def _near_through(
        self, script: Script, atom: Atom, floors: Sequence[Apply], limit: Prop, context: Sequence[Group]
    ) -> str:
        """For small t each floor is constant, and the rest of the atom is linear."""
        scope, t, ends = scope_of(context), Group("t", (self.t,)), dict[Factor, Number]()
        moved, given, known = self.moved(scope), list[Prop](), "(Filter.all _ fun _ => trivial)"
        for floor in reversed(floors):
            (inner,), slope = floor.arguments, self.slope(floor.term)
            ends[floor] = value = floor.term if slope >= 0 else -rounded_down(-inner) - 1
            u, k = number(inner, scope, Sort.Q), number(value, scope, Sort.Z)
            lemma, low, high = ("floor_above", "≤", "<") if slope >= 0 else ("floor_below", "<", "≤")
            bounds = Prop(
                f"(({k} : Rat) {low} {u} ∧ {u} {high} ({k} : Rat) + 1)",
                all_of([compare(value - inner, _SIGNS[low]), compare(inner - value - 1, _SIGNS[high])]),
            )
            varying = f"(fun t : Rat => {number(inner, moved, Sort.Q)})"
            between = script.obligation(context, [], bounds)
            constant = f"({lemma} {varying} {u} ({slope}) {k} (by atomic) {between})"
            known = f"(Filter.and _ (Filter.mono _ {constant} fun _ => with_cast) {known})"
            given.insert(0, _equal(floor_text(inner, moved), k))
        held: dict[Factor, Var] = {floor: Var(f"#held{at}", Sort.Z) for at, floor in enumerate(floors)}
        rest = atom.term.substitute({floor: variable.term for floor, variable in held.items()})
        back = {variable: ends[floor] for floor, variable in held.items()}
        root, offsets = self.root(rest).substitute(back), self._offsets(1)
        bound = number(root, scope, Sort.Q)
        small = Prop(
            f"(0 < t ∧ (0 < {bound} → t < {bound}))",
            all_of([lt(0, self.t.term), any_of([le(root, 0), lt(self.t.term, root)])]),
        )
        there = Prop(formula_text(atom, moved), replace(atom, term=rest.substitute(offsets).substitute(back)))
        same = script.obligation(
            [*context, t], [small, conjoined([*given, Prop("True", TRUE)])], there.iff(limit)
        )
        return f"{bound} {known} fun t => {same}"

    def _offsets(self, scale: int) -> dict[Var, Term]:
        return {v: v.term + self.t.term * (step * scale) for v, step in self.steps.items()}
