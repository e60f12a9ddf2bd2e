"""What the steps about classes prove, stated about the sets as the user wrote them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import Apply, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import element_of
from setalg.kernel.rules.membership.depth import Depth
from setalg.kernel.rules.membership.trichotomy import Case, Hard, Member
from setalg.kernel.rules.vc.shattering import Dimension
from setalg.kernel.values.family import generators
from setalg.kernel.values.levels import level
from setalg.lean.classes import Class, Problem
from setalg.lean.concrete import Translation
from setalg.lean.context import Context, sorts_of
from setalg.lean.formulas import Unsupported, argument
from setalg.lean.lowering import Lowering
from setalg.lean.steps import Steps, exporting, plain, premises, statement

_GENERATED = {Op.ALGEBRA: "Alg", Op.SIGMA: "σ", Op.CLOS: "clos"}


class Theorem(NamedTuple):
    """A statement in the user's names, and its proof."""

    text: str
    proof: str


class Value(NamedTuple):
    """That a function has a whole number as its value. `text` gives the statement for any name of the number."""

    text: Callable[[str], str]
    number: int
    type: str
    proof: str

    @property
    def theorem(self) -> Theorem:
        return Theorem(self.text(str(self.number) if self.number >= 0 else f"({self.number})"), self.proof)


class Statements:
    """For the sets and classes of one reading. `shown` writes them for the reader, and `raw` for the proofs."""

    def __init__(self, steps: Steps, shown: Translation, raw: Translation) -> None:
        self._steps, self._shown, self._raw, self._lowering = steps, shown, raw, Lowering(raw)

    def family(self, node: Expression) -> tuple[Callable[[str], str], Expression]:
        """The class at the bottom of a nesting of clos, Alg and σ, and the nesting around any text for it."""
        inner = self._raw.unfolded(node, Context())[0]
        if not (isinstance(inner, Apply) and inner.op in _GENERATED):
            return (lambda text: text), node
        around, base = self.family(inner.arguments[0])
        name, depth = _GENERATED[inner.op], ""
        if len(inner.arguments) > 2:
            name, depth = "AlgDepth", f" {self._raw.number(inner.arguments[2], Context()).literal}"
        return (lambda text: f"{name} {argument(around(text))}{depth}"), base

    def _domain(self) -> Expression:
        if (domain := self._raw.reading.domain) is None:
            raise Unsupported("the question has no domain")
        return domain

    def _restricted(self, node: Expression, translation: Translation, *, is_class: bool) -> str:
        """A set or a class, restricted to the domain."""
        sorts, context = sorts_of(element_of(self._domain().type)), Context()
        domain = translation.set(self._domain(), sorts, context, typed=True)
        text = (
            translation.hypotheses(node, sorts, context)
            if is_class
            else translation.set(node, sorts, context, typed=True)
        )
        return f"{argument(text)} ↾ {argument(domain)}"

    def membership(self, concept: Expression, family: Expression, translation: Translation) -> str:
        self._steps.script.uses("Families")
        around, base = self.family(family)
        subset = self._restricted(concept, translation, is_class=False)
        return f"{subset} ∈ {around(self._restricted(base, translation, is_class=True))}"

    def _as_written(
        self,
        say: Callable[[str, str], str],
        own: Class,
        concept: Expression | None,
        hypotheses: Expression,
        proof: str,
    ) -> Theorem:
        """`say` gives the statement about a class and a concept, and `proof` proves it for the lowered ones."""
        lowering = self._lowering
        if tuple(variable.sort for variable in own.x.variables) != sorts_of(element_of(self._domain().type)):
            raise Unsupported("its sets lie in another space than the question's domain")
        same = [lowering.domain(own, self._domain()), lowering.hypotheses(own, hypotheses)]
        texts = [self._restricted(hypotheses, self._shown, is_class=True), ""]
        if concept is not None and isinstance(own, Problem):
            same.append(lowering.concept(own, concept))
            texts[1] = self._restricted(concept, self._shown, is_class=False)
        else:
            same.append("(rfl : cut ∅ _ = _)")
        return Theorem(say(*texts), f"(as_written (fun _ H c => {say('H', 'c')}) {' '.join(same)} {proof})")

    def member(self, fact: Fact, concept: Expression, family: Expression, outer: str = "") -> Theorem:
        """A step on membership. `outer` is what the step's family has around the written one."""
        claim, (around, base) = statement(fact, Member), self.family(family)
        with exporting(fact):
            if (wanted := level(claim.family)).hypotheses != generators(claim.family):
                raise Unsupported("it takes trees of trees")

            def nested(hypotheses: str) -> str:
                return outer.format(argument(around(hypotheses))) if outer else around(hypotheses)

            def say(hypotheses: str, subset: str) -> str:
                return f"{subset} {'∈' if claim.holds else '∉'} {nested(hypotheses)}"

            known = self._steps.member(fact).at(wanted)
            problem, proof = known.problem, known.theorem
            if argument(nested(problem.text)) != problem.family(wanted):
                proof = problem.script.theorem(
                    "nested", say(problem.text, problem.c), f"by by_levels {proof}"
                )
            return self._as_written(say, problem, concept, base, proof)

    def hard(self, fact: Fact, concept: Expression, hypotheses: Expression) -> Theorem:
        problem, proof = self._steps.hard(fact)
        with exporting(fact):
            return self._as_written(
                lambda h, c: f"Hard {argument(h)} {argument(c)}", problem, concept, hypotheses, proof
            )

    def _about(self, concept: Expression, family: Expression) -> str:
        around, base = self.family(family)
        hypotheses = around(self._restricted(base, self._shown, is_class=True))
        return f"{argument(hypotheses)} {argument(self._restricted(concept, self._shown, is_class=False))}"

    def case(self, fact: Fact, concept: Expression, hypotheses: Expression) -> Value:
        fact = plain(fact)
        case = statement(fact, Case).case
        with exporting(fact):
            if fact.rule.name != "trichotomy":
                raise Unsupported("")
            outer = "Alg (clos {})" if case == 3 else "σ {}"
            parts = ["rfl", self.member(premises(fact, Member)[0], concept, hypotheses, outer).proof]
            parts += [
                self.hard(hard, concept, hypotheses).proof for hard in premises(fact, Hard)[:1] if case == 2
            ]
            proof = {1: "Or.inl {}", 2: "Or.inr (Or.inl {})", 3: "Or.inr (Or.inr {})"}[case].format(
                f"⟨{', '.join(parts)}⟩"
            )
            about = self._about(concept, hypotheses)
        return Value(lambda number: f"Case {about} {number}", case, "Nat", f"({proof})")

    def depth(self, fact: Fact, concept: Expression, family: Expression) -> Value | Theorem:
        """The least depth; or if there is none, the theorem that no tree exists."""
        fact = plain(fact)
        depth = statement(fact, Depth).depth
        with exporting(fact):
            if fact.rule.name != "least-depth":
                raise Unsupported("")
            self._steps.script.uses("Depth")
            bounds = sorted(premises(fact, Member), key=lambda bound: not statement(bound, Member).holds)
            theorems = [self.depth_bound(bound, concept, family) for bound in bounds]
            if depth is None:
                return theorems[0]
            proof = (
                f"(LeastDepth.succ {theorems[0].proof} {theorems[1].proof})"
                if depth
                else f"(LeastDepth.zero {theorems[0].proof})"
            )
            about = self._about(concept, family)
        return Value(lambda number: f"LeastDepth {about} {number}", depth, "Nat", proof)

    def depth_bound(self, fact: Fact, concept: Expression, family: Expression) -> Theorem:
        """A step on membership in the trees over the family."""
        depth = statement(fact, Member).family.depth  # type: ignore[union-attr]
        return self.member(fact, concept, family, "Alg {}" if depth is None else f"AlgDepth {{}} {depth}")

    def dimension_bound(self, fact: Fact, relation: str, hypotheses: Expression) -> Theorem:
        own, proof = self._steps.dimension(fact, relation)
        name, value = "VCAtMost" if relation == "<=" else "VCAtLeast", statement(fact, Dimension).value
        number = "(-1)" if value == -1 else value
        with exporting(fact):
            return self._as_written(
                lambda h, _: f"{name} {argument(h)} {number}", own, None, hypotheses, proof
            )

    def dimension(self, fact: Fact, hypotheses: Expression) -> Value | Theorem:
        """The dimension, or a bound on it."""
        claim = statement(fact, Dimension)
        if claim.relation != "=" or claim.value is None:
            return self.dimension_bound(fact, claim.relation, hypotheses)
        low, high = (self.dimension_bound(fact, relation, hypotheses) for relation in (">=", "<="))
        about = argument(self._restricted(hypotheses, self._shown, is_class=True))
        return Value(
            lambda number: f"VC {about} {number}", claim.value, "Int", f"(And.intro {low.proof} {high.proof})"
        )
