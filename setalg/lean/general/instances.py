"""The rule `instances` as a Lean proof: each formula that it needs, and then one step of ground reasoning."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from setalg.kernel.logic import solver
from setalg.kernel.logic.smtlib import Script as Query
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import map_parts, unfolded, walk
from setalg.kernel.reading.types import INTEGER, TRUTH, ElementType, SetType
from setalg.kernel.rules.general.axioms import axioms, closure_properties
from setalg.kernel.rules.general.building import call, instance
from setalg.kernel.rules.general.ground import Ground
from setalg.kernel.rules.general.instances import (
    Denial,
    Instance,
    Instances,
    LeastElement,
    Rearrangement,
    Regions,
    Step,
    Witness,
    consequence,
)
from setalg.kernel.rules.general.regions import Diagram, circles, regions_of
from setalg.kernel.rules.general.unfolding import meaning
from setalg.language.printing.readings import show_expression
from setalg.lean.formulas import Unsupported, list_text, projection, tuple_text
from setalg.lean.general.expressions import KINDS, Language, Scope, closure_name
from setalg.lean.general.finiteness import Finiteness
from setalg.lean.script import Script

_CIRCLES = 6
_UNIONS = (Op.CLOSED_UNDER_COUNTABLE_UNIONS, Op.CLOSED_UNDER_COUNTABLE_DISJOINT_UNIONS)


@dataclass(frozen=True)
class _Item:
    """A formula that the refutation may use, or a link to a Venn diagram. `lines` prove it in Lean."""

    formula: Expression
    lines: Callable[[], list[str]] | None
    diagram: Regions | None = None


class Refutation:
    """Derives `False` from the formulas of a denial, which the context has under the names `given`."""

    def __init__(
        self,
        script: Script,
        denied: Denial,
        rule: Instances,
        scope: Scope,
        given: Sequence[str],
        finiteness: Finiteness,
        whole: Callable[[], str],
        universe: str,
    ) -> None:
        """`whole` gives the proof that the union of the finite sets is finite."""
        self._finiteness = finiteness
        self._script, self._denied, self._rule, self._given, self._whole = script, denied, rule, given, whole
        self._defined, self._finite_sets = denied.reading.defined, dict[Expression, tuple[str, str]]()
        self._language, self._scope = Language(self._defined, universe=universe, script=script), scope

    def lines(self) -> list[str]:
        """The tactics."""
        witnesses = [
            line for step in self._rule.steps if isinstance(step, Witness) for line in self._named(step)
        ]
        given = zip(self._denied.formulas, self._given, strict=True)
        items = [
            *(_Item(formula, partial(self._have, formula, proof)) for formula, proof in given),
            *(self._of_step(step) for step in self._rule.steps),
            *(item for node in self._rule.question(self._denied).met for item in self._about(node)),
        ]
        needed = self._needed(items)
        if missing := next((item for item in needed if item.lines is None), None):
            raise Unsupported(f"it needs the fact that {show_expression(missing.formula)}")
        lines = [line for item in needed if item.lines for line in item.lines()]
        return [
            *witnesses,
            *(line for _, line in self._finite_sets.values()),
            *dict.fromkeys(lines),
            "ground",
        ]

    def _needed(self, items: list[_Item]) -> list[_Item]:
        """As few items as still contradict each other. Those without a proof are the first to go.

        Facts about numbers all stay, since z3 can do without some that Lean's linear arithmetic needs.
        """
        numeric = [item for item in items if item.lines and _is_about_numbers(item.formula)]
        items = [item for item in items if item not in numeric]

        def contradictory(chosen: Sequence[_Item]) -> bool:
            ground = Ground(self._defined)
            diagrams = {
                step: Diagram(step.sets, ground)
                for step in dict.fromkeys(item.diagram for item in chosen)
                if step
            }
            for item in (*numeric, *chosen):
                link = (
                    diagrams[item.diagram].link(item.formula)
                    if item.diagram
                    else ground.formula(item.formula)
                )
                ground.assume(link or "true")
            return solver.impossible(Query(ground.text()))

        provable = [item for item in items if item.lines]
        if not contradictory(provable):
            if len(provable) == len(items) or not contradictory(items):
                return numeric + provable
            provable = items
        size = len(provable)
        while size > 1:
            size = (size + 1) // 2
            for start in reversed(range(0, len(provable), size)):
                if contradictory(fewer := provable[:start] + provable[start + size :]):
                    provable = fewer
        return numeric + provable

    def _text(self, node: Expression) -> str:
        return self._language.text(node, self._scope)

    def _have(self, formula: Expression, proof: str) -> list[str]:
        return [f"have : {self._text(formula)} := {proof}"]

    def _by_meaning(self, formula: Expression, tactic: str = "meaning") -> list[str]:
        text = self._text(formula)
        hidden = " ".join(dict.fromkeys(re.findall(r"binder\d+", text)))
        return [f"have : {text} := by {f'delta {hidden}; ' if hidden else ''}{tactic}"]

    def _named(self, step: Witness) -> Iterator[str]:
        """Introduce a witness, with the formula that says what it is."""
        bind = step.formula
        inner, names = self._language.bind(self._scope, step.terms)
        admissible, body = (self._language.term(part, inner) for part in instance(bind, step.terms))
        point, whole = tuple_text(names), self._language.term(bind, self._scope)
        kind = " × ".join(f"({self._language.type(term.type)})" for term in step.terms)
        if bind.binder is Binder.EXISTS:
            found = f"{admissible} ∧ {body}"
            fact = f"{whole} → {found} := fun ⟨{', '.join(names)}, both⟩ => chosen ⟨{point}, both⟩"
        else:
            found = f"¬ ({admissible} → {body})"
            proof = (
                f"fun case {' '.join(names)} => Classical.byContradiction fun no => chosen ⟨{point}, no⟩ case"
            )
            fact = f"({admissible} → {body}) → {whole} := {proof}"
        self._scope = inner
        pattern = f"⟨{', '.join(names)}⟩" if len(names) > 1 else point
        yield f"obtain ⟨{pattern}, chosen⟩ := some_witness fun ({point} : {kind}) => {found}"
        yield f"have : {fact}"
        yield "clear chosen"

    def _of_step(self, step: Step) -> _Item:
        formula = consequence(step)

        def lines() -> list[str]:
            match step:
                case Instance(bind, terms):
                    pairs = zip(terms, bind.variables, strict=True)
                    values = [
                        self._language.term(term, self._scope, variable.type) for term, variable in pairs
                    ]
                    if bind.binder is Binder.FORALL:
                        return self._have(formula, f"fun all => all {' '.join(values)}")
                    case = " ∧ ".join(
                        self._language.term(part, self._scope) for part in instance(bind, terms)
                    )
                    return [f"have : {case} → {self._text(bind)} := fun both => ⟨{', '.join(values)}, both⟩"]
                case LeastElement(_, start):
                    return self._have(
                        formula,
                        f"least_element ({start}) fun _ => by meaning",
                    )
            return []

        return _Item(formula, None if isinstance(step, Rearrangement) else lines)

    def _about(self, node: Expression) -> Iterator[_Item]:
        """What an atom means, and the axioms of a term."""
        if node.type == TRUTH and (meant := meaning(node, self._defined)) is not None:
            yield _Item(same := call(Op.IFF, node, meant), partial(self._by_meaning, same))
        for formula in axioms(node, self._defined):
            proof = self._axiom_proof(node, formula)
            yield _Item(formula, proof and partial(self._axiom, formula, proof))
        if not isinstance(node, Apply) or node.op not in (Op.SIZE, Op.SUBSET, Op.FINITE):
            return
        finite = self._finiteness.covers(first := node.arguments[0])
        if finite and node.op is not Op.SUBSET:
            known = call(Op.FINITE, first)
            yield _Item(known, partial(self._axiom, known, partial(self._finite, first)))
        if node.op is not Op.FINITE:
            for step in (step for step in self._rule.steps if isinstance(step, Regions)):
                if None not in (
                    regions_of(part, circles(step.sets), self._defined) for part in node.arguments
                ):
                    yield _Item(node, partial(self._in_diagram, node, step) if finite else None, step)

    def _axiom(self, formula: Expression, proof: Callable[[], str]) -> list[str]:
        return self._have(formula, proof())

    def _axiom_proof(self, node: Expression, axiom: Expression) -> Callable[[], str] | None:
        """How one of the axioms of a term is proved, if the prelude has it. Axioms are told apart by their form."""
        match node, axiom:
            case Apply(Op.VALUE), _:
                return lambda: "by intros; rfl"
            case Apply(Op.IN), _:
                return lambda: "fun _ => Iff.rfl"
            case Apply(Op.IF), _:
                return lambda: "by grind"
            case Apply(op) as family, _ if op in KINDS and (proof := _of_generated(family, axiom)):
                return partial(self._from_module, "Generation", proof)
            case Apply(op), Apply(Op.IMPLIES, (given, _)) if op in _UNIONS and given == node:
                return partial(self._from_module, "Generation", f"{closure_name(op)}.pairs")
            case Apply(Op.SIZE, (counted,)), Apply(Op.IFF) if self._finiteness.covers(counted):
                return lambda: f"{self._finite(counted)}.size_zero"
            case Apply(Op.SIZE, (counted,)), Apply(Op.IMPLIES) if self._finiteness.factors(counted):
                return partial(self._from_module, "Regions", "fun both => both.1.product both.2")
        return None

    def _from_module(self, module: str, proof: str) -> str:
        self._script.uses(module)
        return proof

    def _finite(self, node: Expression) -> str:
        """The proof that a set is finite, if it plainly is."""
        self._script.uses("Regions")
        if factors := self._finiteness.factors(node):
            return f"(Finite.product {' '.join(map(self._finite, factors))}).1"
        plain = Language(self._defined).term(node, self._scope)
        name = f"finite{len(self._finite_sets)}"
        proof = f"Finite.part (t := {plain}) {self._whole()} (by pointwise)"
        line = f"have {name} : Finite {self._language.term(node, self._scope)} := {proof}"
        return self._finite_sets.setdefault(node, (name, line))[0]

    def _in_diagram(self, node: Apply, step: Regions) -> list[str]:
        """A size is the sum of those of its regions, and an inclusion says that a difference has the size 0."""
        if len(step.sets) > _CIRCLES:
            raise Unsupported(f"its Venn diagram has more than {_CIRCLES} sets")
        counted = node.arguments[0] if node.op is Op.SIZE else call(Op.DIFFERENCE, *node.arguments)
        inside = regions_of(counted, circles(step.sets), self._defined) or 0
        numbers = [number for number in range(1, 2 ** len(step.sets)) if inside >> number & 1]
        size, regions = self._text(call(Op.SIZE, counted)), (_region(step.sets, number) for number in numbers)
        sets = " ".join(self._language.term(one, self._scope, counted.type) for one in step.sets)
        lines = [
            *(f"have := size_nonneg {self._language.term(region, self._scope)}" for region in regions),
            f"have := {self._sum_of_regions(counted, step.sets, numbers)} {sets} {self._finite(counted)}",
        ]
        if node.op is Op.SUBSET:
            lines.append(
                f"have : {self._text(node)} ↔ {size} = 0 := {self._finite(node.arguments[0])}.within_iff"
            )
        return lines

    def _sum_of_regions(self, counted: Expression, sets: Sequence[Expression], numbers: Sequence[int]) -> str:
        """The lemma for any sets in place of those of the diagram."""
        variables = [Variable(f"#{at}", SetType(ElementType(""))) for at in range(len(sets))]

        def general(node: Expression) -> Expression:
            node = node if node in sets else unfolded(node, self._defined)
            return variables[sets.index(node)] if node in sets else map_parts(node, general)

        language = Language({})
        scope, names = language.bind(Scope(), variables)
        whole, regions = (
            language.term(general(counted), scope),
            [language.term(_region(variables, n), scope) for n in numbers],
        )
        total = "".join(f"size {region} + (" for region in regions) + "0" + ")" * len(regions)
        statement = (
            f"∀ {{U : Type}} {language.binders(variables, names)}, Finite {whole} → size {whole} = {total}"
        )
        proof = (
            f"fun {' '.join(names)} finite => Finite.size_parts {list_text(regions)} finite (by pointwise)"
        )
        return self._script.theorem("regions", statement, proof)


def _is_about_numbers(formula: Expression) -> bool:
    return all(
        part == Apply(Op.NATURALS) or (not isinstance(part, Bind) and part.type in (TRUTH, INTEGER))
        for part in walk(formula)
    )


def _of_generated(family: Apply, axiom: Expression) -> str | None:
    """The proof of an axiom of a generated system."""
    kind, properties = KINDS[family.op], closure_properties(family.op, family, family.arguments[1])
    if axiom in properties:
        return f"by exact {projection(f'generated.{kind}', properties.index(axiom), len(properties))}"
    match axiom:
        case Apply(Op.SUBSET):
            return "generated.within"
        case Bind(body=Apply(Op.IN, (Variable(), _))):
            return "generated.holds"
        case Bind(body=Apply(Op.SUBSET)):
            return f"by exact generated.least (kind := {kind})"
    return None


def _region(sets: Sequence[Expression], number: int) -> Expression:
    inside = [one for at, one in enumerate(sets) if number >> at & 1]
    outside = [one for at, one in enumerate(sets) if not number >> at & 1]
    return reduce(partial(call, Op.DIFFERENCE), outside, reduce(partial(call, Op.INTERSECTION), inside))
