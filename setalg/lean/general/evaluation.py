"""Statements about concrete sets, such as a counterexample, as conditions on integers.

Each operation is replaced by its meaning, and each quantifier over sets by the list of its cases.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from setalg.kernel.logic.terms import Var
from setalg.kernel.reading.nodes import (
    EMPTY,
    Apply,
    Bind,
    Binder,
    Definition,
    Expression,
    Numeral,
    Reading,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, map_parts, needed, parts, substitute, unfolded
from setalg.kernel.reading.types import INTEGER, NumberType, SetType, Type, element_of, is_class, tuple_of
from setalg.kernel.rules.general.axioms import when_finite
from setalg.kernel.rules.general.building import call, components, instance
from setalg.kernel.rules.general.finite import evaluated
from setalg.kernel.rules.general.unfolding import meaning
from setalg.lean.conditions import Abbreviation, Condition, Connective, Eliminator, Quantifier
from setalg.lean.context import sorts_of
from setalg.lean.formulas import Group, Unsupported, list_text
from setalg.lean.general.expressions import Language, Scope
from setalg.lean.operators import CONNECTIVES, SET_OPERATIONS
from setalg.lean.props import FALSE, TRUE
from setalg.lean.script import Script
from setalg.subjects.general.writing import written

_CASES = 64
_DIVISIBILITY = (Op.DIVIDES, Op.EVEN, Op.ODD)


class Evaluation:
    def __init__(self, script: Script, defined: Mapping[str, Definition]) -> None:
        script.uses("Meanings")
        self._script, self._defined, self.language = script, defined, Language(defined, universe="Int")

    def proof(self, sentence: Expression, truth: bool = True) -> str:
        """The proof of a formula without free variables, or of its negation."""
        return Eliminator(self._script).proof(self._condition(sentence, Scope()), truth)

    def _condition(self, node: Expression, scope: Scope) -> Condition:
        node = unfolded(node, self._defined)
        if isinstance(node, Bind):
            numeric = all(isinstance(variable.type, NumberType) for variable in node.variables)
            return self._quantifier(node, scope) if numeric else self._by_cases(node, scope)
        if not isinstance(node, Apply):
            raise Unsupported(f"it uses {getattr(node, 'function', 'a value that was not written')}")
        inner = [self._condition(part, scope) for part in node.arguments if node.op in (Op.NOT, *CONNECTIVES)]
        if inner:
            return Connective(CONNECTIVES.get(node.op, "¬"), tuple(inner))
        if node.op in (Op.TRUE, Op.FALSE):
            return TRUE if node.op is Op.TRUE else FALSE
        if node.op in (Op.EQUAL, Op.SUBSET) and all(map(_is_listed, node.arguments)):
            return self._between_lists(node)
        if found := self._restated(node):
            return Abbreviation(
                f"({self.language.text(node, scope)})", self._condition(found[0], scope), found[1]
            )
        return self.language.arithmetic(node, scope)

    def _between_lists(self, atom: Apply) -> Condition:
        """Lean compares two listed sets in one step, if it is told a point where they differ."""
        left, right = (evaluated(Reading(part)) for part in atom.arguments)
        pointwise = "Set.eq_iff" if atom.op is Op.EQUAL else "Set.subset_iff"
        text = f"({self.language.text(atom, Scope())})"
        if apart := left ^ right if atom.op is Op.EQUAL else left - right:
            proof = f"fun all => absurd ({pointwise}.1 all ({min(apart)})) (by simp)"
            return Abbreviation(text, FALSE, f"iff_false_intro {proof}")
        return Abbreviation(text, TRUE, f"iff_true_intro ({pointwise}.2 (by simp <;> arithmetic))")

    def _restated(self, atom: Apply) -> tuple[Expression, str] | None:
        """A simpler formula, with the proof that it says the same."""
        if (applied := self._applied(atom)) != atom:
            return applied, "Iff.rfl"
        if atom.op is Op.IF:
            test, yes, no = atom.arguments
            return call(Op.OR, call(Op.AND, test, yes), call(Op.AND, call(Op.NOT, test), no)), "Iff.rfl"
        if atom.op is Op.CLOSED_UNDER_COUNTABLE_UNIONS and (family := atom.arguments[0]) != EMPTY:
            self._script.uses("Generation")
            covers = self._covering(family, element_of(family.type), Scope())[1]
            return when_finite(atom.op, family), f"Covers.countable_unions {covers}"
        if atom.op not in _DIVISIBILITY and (meant := meaning(atom, self._defined)) is not None:
            return meant, "by meaning"
        if atom.op is Op.FINITE:
            return Apply(Op.TRUE), f"iff_true_intro ⟨_, {self._listed(atom.arguments[0])[1]}⟩"
        for part in self._numbers(atom):
            if isinstance(part, Apply) and part.op is Op.SIZE:
                count, lists = self._listed(part.arguments[0])
                size = f"(show {self.language.text(part, Scope())} = ({count} : Int) from Lists.size {lists})"
                return _replaced(atom, part, Numeral(count)), f"by rw [{size}]"
            if isinstance(part, Apply) and part.op is Op.IF:
                test, yes, no = part.arguments
                return call(Op.IF, test, _replaced(atom, part, yes), _replaced(atom, part, no)), "by grind"
        return None

    def _numbers(self, node: Expression) -> list[Expression]:
        own = [part for part in parts(node) if isinstance(part.type, NumberType)]
        return [inner for part in own for inner in (part, *self._numbers(part))]

    def _applied(self, node: Expression) -> Expression:
        """The same with definitions and the values of written functions put in, except under binders."""
        node = unfolded(node, self._defined)
        node = node if isinstance(node, Bind) else map_parts(node, self._applied)
        match node:
            case Apply(Op.VALUE, (Bind(Binder.FUNCTION) as f, x)):
                values = components(x) if len(f.variables) > 1 else (x,)
                return self._applied(substitute(f.body, dict(zip(f.variables, values, strict=True))))
            case Apply(Op.VALUE, (Apply(Op.COMPOSE, (outer, inner)), x)):
                return self._applied(call(Op.VALUE, outer, call(Op.VALUE, inner, x)))
            case Apply(Op.SOURCE, (Bind(Binder.FUNCTION) as f,)):
                return self._applied(f.ranges[0].over)
            case Apply(Op.COORDINATE, (Apply(Op.TUPLE) as whole, Numeral(int(at)))):
                return components(whole)[at - 1]
        return node

    def _quantifier(self, node: Bind, scope: Scope) -> Condition:
        inner, names = self.language.bind(scope, node.variables)
        sorts = sorts_of(tuple_of(variable.type for variable in node.variables))
        groups = tuple(Group(name, (Var(name, sort),)) for name, sort in zip(names, sorts, strict=True))
        both = tuple(self._condition(part, inner) for part in instance(node, node.variables))
        if node.binder is Binder.FORALL:
            return Quantifier("∀", groups, Connective("→", both))
        return Quantifier("∃", groups, Connective("∧", both))

    def _by_cases(self, node: Bind, scope: Scope) -> Condition:
        """The first variable takes each value in turn."""
        first, *others = node.ranges
        text, universal = f"({self.language.text(node, scope)})", node.binder is Binder.FORALL
        if others or node.condition != Apply(Op.TRUE):
            rest = (
                replace(node, ranges=tuple(others))
                if others
                else call(Op.IMPLIES if universal else Op.AND, node.condition, node.body)
            )
            return Abbreviation(
                text, self._condition(Bind(node.binder, (first,), Apply(Op.TRUE), rest), scope), "by regroup"
            )
        if len(first.variables) > 1:
            raise Unsupported("it ranges over tuples of sets")
        (variable,) = first.variables
        values, covers = self._covering(first.over, variable.type, scope)
        cases = (
            Connective(
                "→" if universal else "∧", tuple(self._condition(p, scope) for p in instance(node, [v]))
            )
            for v in values
        )
        listed: tuple[Condition, ...] = (*cases, TRUE if universal else FALSE)
        meant: Condition = Connective("∧" if universal else "∨", listed) if values else listed[0]
        inner, (name,) = self.language.bind(scope, [variable])
        body = f"fun {self.language.binders([variable], [name])} => {self.language.text(node.body, inner)}"
        return Abbreviation(text, meant, f"Covers.{node.binder} {covers} ({body})")

    def _covering(self, node: Expression, element: Type, scope: Scope) -> tuple[list[Expression], str]:
        """A list that holds all elements of a set, and the proof of that."""
        node = self._applied(node)
        match node:
            case Apply(Op.LIST, items):
                values, proof = list(items), "fun _ => by simp [AnyOf]"
            case Apply(Op.POWER_SET, (whole,)):
                points, inner = self._covering(whole, element_of(element), scope)
                if 2 ** len(points) > _CASES:
                    raise Unsupported(f"a quantifier in an example has more than {_CASES} cases")
                values, proof = [EMPTY], f"Covers.powerset {inner}"
                for point in reversed(points):
                    values = [*(call(Op.UNION, call(Op.LIST, point), rest) for rest in values), *values]
            case Apply(Op.UNION, (*earlier, last)):
                one = earlier[0] if len(earlier) == 1 else call(Op.UNION, *earlier)
                (left, a), (right, b) = (
                    self._covering(one, element, scope),
                    self._covering(last, element, scope),
                )
                values, proof = left + right, f"Covers.union {a} {b}"
            case Apply(Op.INTERSECTION | Op.DIFFERENCE, (first, *others)):
                values, inner = self._covering(first, element, scope)
                proof = f"fun x inside => {inner} x inside{'.1' * len(others)}"
            case Apply(Op.COMPLEMENT, (_, whole)):
                values, inner = self._covering(whole, element, scope)
                proof = f"fun x inside => {inner} x inside.1"
            case Bind(Binder.SET, (one,), _, body) if (body,) == one.variables and is_class(node.type):
                values, inner = self._covering(one.over, element, scope)
                proof = f"fun x inside => {inner} x inside{'.1' * (node.condition != Apply(Op.TRUE))}"
            case _:
                values, same = self._elements(node)
                proof = f"fun x => ({same} x).1"
        listed = list_text(self.language.text(value, scope, element) for value in values)
        return (
            values,
            f"(show Covers {listed} {self.language.term(node, scope, SetType(element))} from {proof})",
        )

    def _elements(self, node: Expression) -> tuple[list[Expression], str]:
        """The elements of a finite set, and the proof that they are just these."""
        if free_variables(node) or is_class(node.type):
            raise Unsupported("a family in an example cannot be listed")
        value = written(evaluated(Reading(node, None, needed([node], self._defined))), node.type)
        same = self.proof(call(Op.EQUAL, node, value))
        text, listed = self.language.term(node, Scope()), self._list(parts(value), node)
        proof = f"fun x => (Set.eq_iff.1 {same} x).trans (by simp [AnyOf])"
        return list(parts(value)), f"(show ∀ x, x ∈ {text} ↔ AnyOf (x = ·) {listed} from {proof})"

    def _list(self, values: Sequence[Expression], of: Expression) -> str:
        return list_text(self.language.text(value, Scope(), element_of(of.type)) for value in values)

    def _listed(self, node: Expression) -> tuple[int, str]:
        """The size of a finite set, and the proof that a list has its elements."""
        self._script.uses("Regions")
        values, same = self._elements(node)
        return len(values), f"(Lists.of_covers (l := {self._list(values, node)}) (by decide) {same})"


def _is_listed(node: Expression) -> bool:
    """Whether it is a Boolean combination of lists of integers."""
    match node:
        case Apply(Op.LIST, items):
            return all(isinstance(item, Numeral) and item.type == INTEGER for item in items)
        case Apply(op, operands) if op is Op.COMPLEMENT or op in SET_OPERATIONS:
            return all(map(_is_listed, operands))
    return False


def _replaced(node: Expression, old: Expression, new: Expression) -> Expression:
    return (
        new
        if node == old
        else node
        if isinstance(node, Bind)
        else map_parts(node, lambda p: _replaced(p, old, new))
    )
