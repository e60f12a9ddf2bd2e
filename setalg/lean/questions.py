"""The answer to a question about numbers, sets and classes, as theorems in the user's names."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from setalg.kernel.facts import Fact
from setalg.kernel.logic import formulas as kernel
from setalg.kernel.logic.terms import Sort, Var, term
from setalg.kernel.reading.nodes import Apply, Computed, Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import closed, free_variables, parts, unfolded
from setalg.kernel.reading.types import TRUTH, is_class
from setalg.kernel.rules.membership.depth import Depth
from setalg.kernel.rules.membership.trichotomy import Case, Hard, Member
from setalg.kernel.rules.vc.shattering import Dimension
from setalg.lean import numbers
from setalg.lean.concrete import Translation
from setalg.lean.conditions import Abbreviation, Eliminator, is_true, negation, written
from setalg.lean.context import Context
from setalg.lean.formulas import Unsupported
from setalg.lean.names import Definitions
from setalg.lean.props import FALSE, TRUE, Prop
from setalg.lean.statements import Statements, Theorem, Value
from setalg.lean.steps import Steps, exporting, plain, statement

_Evidence = Callable[[Expression], list[Fact]]
"""Gives the steps that decide a membership in a class, or that bear on the value of a function."""


class Question:
    def __init__(
        self,
        reading: Reading,
        steps: Steps,
        definitions: Definitions,
        letters: dict[str, int],
        evidence: _Evidence,
    ) -> None:
        self._reading, self._script, self._evidence = reading, steps.script, evidence
        self._shown, self._raw = Translation(reading, letters, definitions), Translation(reading, letters)
        self.statements = Statements(steps, self._shown, self._raw)

    def answered(self, value: Expression) -> list[Theorem]:
        """The theorems which say that the reading has this value."""
        node = closed(self._reading)
        if isinstance(function := unfolded(node, self._reading.defined), Computed):
            return [
                found.theorem if isinstance(found, Value) else found for found in self._function(function)
            ]
        if node.type == TRUTH:
            return self._holds(node, value == Apply(Op.TRUE))
        return self._holds(Apply(Op.EQUAL, (node, value)), True)

    def _function(self, node: Computed) -> list[Value | Theorem]:
        """The value of a function; or if it is not a known whole number, the bounds on it."""
        found: list[Value | Theorem] = []
        for step in self._evidence(node):
            match node.function, step.statement, node.arguments:
                case "case", Case(), (concept, hypotheses):
                    found.append(self.statements.case(step, concept, hypotheses))
                case "hard", Hard(), (concept, hypotheses):
                    found.append(self.statements.hard(step, concept, hypotheses))
                case "depth", Depth(), (concept, family):
                    found.append(self.statements.depth(step, concept, family))
                case "depth", Member(), (concept, family):
                    found.append(self.statements.depth_bound(step, concept, family))
                case "VC", Dimension(), (hypotheses,):
                    found.append(self.statements.dimension(step, hypotheses))
                case _:
                    with exporting(plain(step)):
                        raise Unsupported("")
        if not found:
            raise Unsupported(f"it uses {node.function}")
        return found

    def _decided(self, node: Expression) -> Iterator[Expression]:
        """The parts that arithmetic does not decide: memberships in a class, and the values of functions."""
        inner = unfolded(node, self._reading.defined)
        in_class = isinstance(inner, Apply) and inner.op is Op.IN and is_class(inner.arguments[1].type)
        if in_class or isinstance(inner, Computed):
            if free_variables(inner):
                raise Unsupported("it asks about a class under a quantifier")
            yield inner
        else:
            yield from (found for part in parts(inner) for found in self._decided(part))

    def _holds(self, node: Expression, truth: bool) -> list[Theorem]:
        """The question is a condition on numbers, once each membership and each value is put in."""
        members, values = dict[Expression, tuple[Theorem, bool]](), dict[Expression, Value]()
        for part in dict.fromkeys(self._decided(node)):
            if isinstance(part, Computed):
                if not isinstance((found := self._function(part))[0], Value):
                    return self._from_bounds(node, found)  # type: ignore[arg-type]
                values[part] = found[0]
            for fact in [] if part in values else self._evidence(part):
                concept, family = parts(part)
                members[part] = self.statements.member(fact, concept, family), statement(fact, Member).holds
        if (whole := unfolded(node, self._reading.defined)) in members:
            return [members[whole][0]]
        for at, part in enumerate(part for part in self._decided(node) if part not in values):
            self._put_membership(part, members.get(part), at)
        context, prefix, witnesses = Context(), "", ""
        for part, value in values.items():
            group, number, context = self._shown.variable("d", Sort.Z, context)
            cast = group.name if value.type == "Int" else f"({group.name} : Int)"
            self._shown.computed[part] = numbers.fixed(cast, number.value, Sort.Z)
            self._raw.computed[part] = numbers.fixed(f"({value.number} : Int)", term(value.number), Sort.Z)
            prefix += f"∃ {group.name} : {value.type}, {value.text(group.name)} ∧ "
            witnesses += f"{value.number}, {value.proof}, "
        shown, raw = self._shown.condition(node, context), self._raw.condition(node, Context())
        shown, raw = (shown, raw) if truth else (negation(shown), negation(raw))
        if any(part not in values and part not in members for part in self._decided(node)) and not is_true(
            raw
        ):
            raise Unsupported("no step decides a membership in a class")
        proof = Eliminator(self._script).proof(raw)
        return [
            Theorem(prefix + written(shown, 4 if prefix else 0), f"⟨{witnesses}{proof}⟩" if values else proof)
        ]

    def _put_membership(self, node: Expression, known: tuple[Theorem, bool] | None, at: int) -> None:
        """A membership that no step decides stays open: the rest of the question must settle the answer."""
        concept, family = parts(node)
        shown, raw = (self.statements.membership(concept, family, one) for one in (self._shown, self._raw))
        self._shown.memberships[node] = Prop(shown, kernel.TRUE)
        self._raw.memberships[node] = Prop(raw, kernel.le(1, Var(f"#open{at}", Sort.Z).term))
        if known is not None:
            meaning, lemma = (TRUE, "iff_true_intro") if known[1] else (FALSE, "iff_false_intro")
            self._raw.memberships[node] = Abbreviation(raw, meaning, f"{lemma} {known[0].proof}")

    def _from_bounds(self, node: Expression, bounds: list[Theorem]) -> list[Theorem]:
        """A comparison of a function with a number is stated as the bounds that decide it."""
        inner = unfolded(node, self._reading.defined)
        if len(list(self._decided(node))) > 1 or any(part.type == TRUTH for part in parts(inner)):
            raise Unsupported("it combines a bound with other questions")
        return bounds
