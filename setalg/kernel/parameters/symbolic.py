"""Symbolic lowering: a question that depends on a bound variable becomes an exact condition on that variable.

A class that ranges over the subsets of a finite class is made of variables too, one for each possible member.
"""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from setalg.errors import OutOfTime, Undecided
from setalg.kernel.logic.formulas import FALSE, TRUE, all_of, any_of, free_variables, le, negate
from setalg.kernel.logic.terms import Sort
from setalg.kernel.lowering import conversion, sets, sizes
from setalg.kernel.lowering.environment import Env
from setalg.kernel.lowering.lower import INTRINSIC, RELATIONS, Lowering
from setalg.kernel.lowering.meanings import (
    GENERATED,
    Collection,
    Condition,
    DependsOnVariable,
    InfiniteSize,
    Meaning,
    Member,
)
from setalg.kernel.lowering.regions import Region
from setalg.kernel.parameters import questions
from setalg.kernel.reading.nodes import Apply, Computed, Expression, Named
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import SetType, is_class
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Algebra, Closure, Family, Sigma
from setalg.kernel.values.hypotheses import SIZE, Hypotheses, Piece, Subsets
from setalg.kernel.values.numbers import bare
from setalg.kernel.values.questions import Call, Infinity, Relation, as_class
from setalg.kernel.wellformed import values_in

_GENERATING = (Op.ALGEBRA, Op.SIGMA, Op.CLOS)
_REVERSED = {"==": "==", "<": ">", "<=": ">="}
_MOST_MEMBERS = 64
"""The most sets of a class whose subsets are written with a variable for each."""


class SymbolicLowering(Lowering):
    """Lowers as usual, except where a part would need its variables to have values."""

    def meaning(self, node: Expression, env: Env) -> Meaning:
        match node:
            case Apply(Op.POWER_SET, (whole,)) if is_class(whole.type):
                return self._subclasses(node, env)
            case Apply(Op.IN, (part, Apply(Op.POWER_SET, (whole,)))) if is_class(whole.type) and isinstance(
                part.type, SetType
            ):
                return self.meaning(replace(node, op=Op.SUBSET, arguments=(part, whole)), env)
        if (compared := _unless_undecided(self._compared, node, env)) is not None:
            return compared
        try:
            return super().meaning(node, env)
        except DependsOnVariable:
            if (exact := _unless_undecided(self._condition, node, env)) is None:
                raise
            return exact

    def _subclasses(self, node: Apply, env: Env) -> Collection:
        """P(F) for a finite class: the class that has each set of F just if its variable is 1."""
        elements = sets.distinct(env.value(node.arguments[0]), env, node)
        if len(elements) > _MOST_MEMBERS:
            raise Undecided(f"the classes within more than {_MOST_MEMBERS} sets are too many to range over")
        switches = []
        for at in range(len(elements)):
            switch, env = env.fresh(f"has{at}", Sort.Z)
            switches.append(switch)
        guard = all_of(bound for switch in switches for bound in (le(0, switch.term), le(switch.term, 1)))
        members = (
            Member((), le(1, switch.term), one) for switch, one in zip(switches, elements, strict=True)
        )
        return Collection((Member(tuple(switches), guard, Collection(tuple(members))),))

    def _compared(self, node: Expression, env: Env) -> Meaning | None:
        """A count against a constant or another count, which asks only what values the counts reach."""
        if not (isinstance(node, Apply) and node.op in (Op.EQUAL, Op.LESS, Op.AT_MOST)):
            return None
        operator, (left, right) = RELATIONS[node.op], node.arguments
        calls = (self._open_call(side, env) for side in node.arguments)
        one, other = (call if call and _has_variables(call) else None for call in calls)
        if one and other:
            within, back = partial(questions.at_most, one, other), partial(questions.at_most, other, one)
            return Condition(
                negate(back())
                if operator == "<"
                else all_of([within(), back() if operator == "==" else TRUE])
            )
        if not (call := one or other):
            return None
        bound = env.value(right if one else left)
        if not isinstance(bound, (int, Fraction, Infinity)) or isinstance(bound, InfiniteSize):
            return None
        return Condition(questions.compared(call, operator if one else _REVERSED[operator], bare(bound)))

    def _condition(self, node: Expression, env: Env) -> Meaning | None:
        """The meaning of a function's value or of a relation with a family, in terms of the variables."""
        if call := self._open_call(node, env):
            cases = [
                (test, conversion.imported(value, self.universe)) for test, value in questions.cases(call)
            ]
            if call.name in ("sup", "inf"):
                empty = negate(any_of(test for test, _ in cases))
                env.risk(empty, node, f"the empty set has no {call.name} among the numbers")
            if call.name == "size":
                counted = conversion.imported(call.arguments[0], self.universe)
                cases = [(test, sizes.of(counted, value)) for test, value in cases]
            return sets.merged(cases, env, node)
        match node:
            case Apply(op) if (
                op in _GENERATING and self.domain and (tables := questions.tabulated(self.domain))
            ):
                members = tables.as_class(tables.table(self._on_the_domain(node, env)))
                return conversion.imported(members, self.universe)
            case Apply(Op.FINITE, (part,)) if call := self._open_call(Apply(Op.SIZE, (part,)), env):
                return Condition(negate(questions.at_least(call, bare(Infinity()))))
            case Apply(Op.IN, (element, family)) if is_class(family.type) and self.universe and self.domain:
                if not isinstance(value := env.value(element), Region):
                    return None
                inside = TRUE if self._holds(value) else sets.included(value, self.universe, env, node)
                question = Relation(
                    "in", _exported(value, self.domain, element), self._on_the_domain(family, env)
                )
                return Condition(all_of([inside, questions.relation_holds(question)]))
            case Apply(Op.EQUAL | Op.SUBSET | Op.PROPER_SUBSET as op, sides) if any(
                is_class(side.type) for side in sides
            ):
                left, right = (self._on_the_domain(side, env) for side in sides)
                return Condition(questions.relation_holds(Relation(RELATIONS[op], left, right)))
        return None

    def _unfolded(self, node: Expression, env: Env) -> tuple[Expression, Env]:
        while isinstance(node, Named) and node != self._domain:
            node, env = self._opened(node, env)
        return node, env

    def _open_call(self, node: Expression, env: Env) -> Call | None:
        """The call that a node is, if it is one. Its sets and classes may mention variables."""
        node, env = self._unfolded(node, env)
        if isinstance(node, Computed):
            name, arguments = node.function, node.arguments
        elif isinstance(node, Apply) and node.op is Op.SIZE:
            name, arguments = "size", node.arguments
        else:
            return None
        values = [self._open_meaning(argument, env) for argument in arguments]
        domain = self.domain
        if name in (*INTRINSIC, "size") and not self._holds(values[0]):
            domain = conversion.own_domain(values[0])
        pairs = zip(values, arguments, strict=True)
        return Call(name, tuple(_exported(value, domain, part) for value, part in pairs)) if domain else None

    def _open_meaning(self, node: Expression, env: Env) -> Meaning:
        """The meaning. A generated family may mention variables here, and must not leave this class."""
        target, inner = self._unfolded(node, env)
        if not (isinstance(target, Apply) and target.op in _GENERATING):
            return env.value(node)
        generators, whole, *rest = target.arguments
        depths = [inner.value(depth) for depth in rest]
        if inner.value(whole) != self.universe or not all(
            isinstance(one, int) and one >= 0 for one in depths
        ):
            raise Undecided("the family is not one on X with a constant depth")
        base = _as_family(_exported(self._open_meaning(generators, inner), self.domain, generators))
        if target.op is Op.ALGEBRA:
            return Algebra(base, *depths)  # type: ignore[arg-type]
        return Closure(base) if target.op is Op.CLOS else Sigma(base)

    def _on_the_domain(self, node: Expression, env: Env) -> Family:
        """A family that is known to be one of subsets of X, so that nothing is cut off."""
        if not self._holds(meaning := self._open_meaning(node, env)):
            raise Undecided("the class is not known to lie in X")
        return _as_family(_exported(meaning, self.domain, node))


def _unless_undecided(method: Any, node: Expression, env: Env) -> Meaning | None:
    """The method's meaning, or None if no lemma gives one. The risks that it met go with it."""
    since = len(env.risks)
    try:
        found: Meaning | None = method(node, env)
    except OutOfTime:
        raise
    except Undecided:
        found = None
    if found is None:
        env.taken(since)
    return found


def _as_family(value: Any) -> Family:
    if (family := value if isinstance(value, GENERATED) else as_class(value)) is None:
        raise Undecided("a class was expected")
    return family


def _exported(meaning: Meaning, domain: Domain | None, node: Expression) -> Any:
    """As `conversion.exported`, but a set or a class may mention variables."""
    if domain and isinstance(meaning, Region):
        return Subset(domain, conversion.formula_on(domain, meaning, node))
    if not (
        domain and isinstance(meaning, Collection) and not meaning.home and conversion.regions_in(meaning)
    ):
        return conversion.exported(meaning, domain, node)
    pieces = (
        Piece(one.parameters, one.guard, _exported(one.value, domain, node).formula)
        if isinstance(one, Member)
        else Subsets(_exported(one.within, domain, node).formula, one.sizes, one.infinite)
        for one in meaning.members
    )
    return Hypotheses(domain, tuple(piece for piece in pieces if getattr(piece, "guard", TRUE) != FALSE))


def _has_variables(call: Call) -> bool:
    """Whether a set or a class among the arguments mentions a variable that is bound outside it."""
    for value in values_in(call.arguments):
        if isinstance(value, Subset) and free_variables(value.formula).difference(value.domain.variables):
            return True
        for piece in value.pieces if isinstance(value, Hypotheses) else ():
            own = piece.parameters if isinstance(piece, Piece) else (SIZE,)
            formulas = (piece.guard, piece.body) if isinstance(piece, Piece) else (piece.within, piece.sizes)
            if free_variables(all_of(formulas)).difference(own, value.domain.variables):  # type: ignore[union-attr]
                return True
    return False
