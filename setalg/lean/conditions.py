"""Conditions as they are written in a statement, and Lean proofs that rid them of their quantifiers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal, NamedTuple, TypeAlias

from setalg.kernel.logic import formulas as kernel
from setalg.kernel.logic.formulas import is_linear
from setalg.kernel.logic.solver import Solver, satisfiable
from setalg.kernel.logic.unfold import unfold
from setalg.kernel.values.stump import Ray
from setalg.lean import formulas, props
from setalg.lean.formulas import Group, Unsupported, alternative, by_cases, names, projection
from setalg.lean.limits import along
from setalg.lean.props import Predicate, Prop
from setalg.lean.script import Script
from setalg.solve.elimination import quantifier_free
from setalg.solve.projection import generalise

_WITNESSES = 300


@dataclass(frozen=True)
class Connective:
    sign: Literal["¬", "∧", "∨", "→", "↔"]
    parts: tuple[Condition, ...]


@dataclass(frozen=True)
class Quantifier:
    """Each variable is a group of its own."""

    sign: Literal["∀", "∃"]
    variables: tuple[Group, ...]
    body: Condition


@dataclass(frozen=True)
class Abbreviation:
    """Shorter text for a condition, such as `A ⊆ B`. `lemma` proves them equivalent, unless they are by definition."""

    text: str
    meaning: Condition
    lemma: str = "Iff.rfl"


Condition: TypeAlias = Prop | Connective | Quantifier | Abbreviation

_CONGRUENCES = {"¬": "not_congr", "∧": "and_congr", "∨": "or_congr", "→": "imp_congr", "↔": "iff_congr"}
_BINDING = {"¬": 4, "∧": 3, "∨": 2, "→": 1, "↔": 0}


def written(condition: Condition, binding: int = 0) -> str:
    """The text, in brackets unless it binds at least as tightly as `binding` asks."""
    if isinstance(condition, (Prop, Abbreviation)):
        return condition.text
    if isinstance(condition, Quantifier):
        text, own = f"{condition.sign} {bound(condition.variables)}, {written(condition.body)}", 0
    elif condition.sign == "¬":
        return f"¬ ({written(condition.parts[0])})"
    else:
        own = _BINDING[condition.sign]
        # Readers are spared the rule that ∧ binds more tightly than ∨.
        text = f" {condition.sign} ".join(written(part, 4 if own > 1 else 2) for part in condition.parts)
    return text if own >= binding else f"({text})"


def bound(variables: Sequence[Group]) -> str:
    """Binders, as in `a b : Int`."""
    if len({variable.type for variable in variables}) == 1:
        return f"{names(variables).strip()} : {variables[0].type}"
    return " ".join(variable.binder for variable in variables)


def negation(condition: Condition) -> Condition:
    return Connective("¬", (condition,))


def _join(sign: Literal["∧", "∨"], neutral: Prop, conditions: Iterable[Condition]) -> Condition:
    parts = [
        part
        for one in conditions
        if one != neutral
        for part in (one.parts if isinstance(one, Connective) and one.sign == sign else [one])
    ]
    return neutral if not parts else parts[0] if len(parts) == 1 else Connective(sign, tuple(parts))


def conjunction(conditions: Iterable[Condition]) -> Condition:
    return _join("∧", props.TRUE, conditions)


def disjunction(conditions: Iterable[Condition]) -> Condition:
    return _join("∨", props.FALSE, conditions)


def exists(variables: Sequence[Group], body: Condition) -> Condition:
    return Quantifier("∃", tuple(variables), body) if variables else body


def forall(variables: Sequence[Group], given: Condition, body: Condition) -> Condition:
    inner = body if given == props.TRUE else Connective("→", (given, body))
    return Quantifier("∀", tuple(variables), inner) if variables else inner


def meant(condition: Condition) -> kernel.Formula:
    """The kernel's formula for a condition."""
    match condition:
        case Prop():
            return condition.formula
        case Abbreviation():
            return meant(condition.meaning)
        case Quantifier(sign, variables, body):
            return (kernel.exists if sign == "∃" else kernel.forall)(
                [v for g in variables for v in g.variables], meant(body)
            )
    return _connected(condition.sign, [Prop("", meant(part)) for part in condition.parts]).formula


def is_true(sentence: Condition) -> bool:
    return not satisfiable(kernel.negate(quantifier_free(meant(sentence))))


def _connected(sign: str, parts: Sequence[Prop]) -> Prop:
    if sign in "∧∨":
        return (props.all_of if sign == "∧" else props.any_of)(parts)
    return ~parts[0] if sign == "¬" else parts[0].implies(parts[1]) if sign == "→" else parts[0].iff(parts[1])


class Plain(NamedTuple):
    """An equivalent without quantifiers, and the proof of the equivalence."""

    prop: Prop
    proof: str


class Eliminator:
    """Removes quantifiers from the inside out. The proofs may use `assumed` as the hypothesis `known`."""

    def __init__(self, script: Script, assumed: Prop = props.TRUE) -> None:
        self.script, self.assumed = script, assumed

    def predicate(self, stem: str, condition: Condition, context: Sequence[Group]) -> tuple[Predicate, str]:
        """The condition as a predicate on the context, and the proof that they are equivalent."""
        inner, proof = self.plain(condition, context)
        predicate = self.script.predicate(stem, context, unfold(inner.formula))
        same = self._obligation(context, [], inner.iff(predicate(*context)))
        return predicate, same if proof == "Iff.rfl" else f"(Iff.trans {proof} {same})"

    def proof(self, sentence: Condition, truth: bool = True) -> str:
        """The proof of a sentence, or of its negation. Of its parts, only those are proved that settle it."""
        statement = written(sentence if truth else negation(sentence))
        if isinstance(sentence, Abbreviation):
            same = f"(show ({sentence.text}) ↔ ({written(sentence.meaning)}) from {sentence.lemma})"
            inner = self.proof(sentence.meaning, truth)
            proof = f"{same}.2 {inner}" if truth else f"mt {same}.1 {inner}"
        elif isinstance(sentence, Connective):
            proof = self._from_parts(sentence, truth)
        else:
            plain, same = self.plain(sentence, [])
            inner = self.script.obligation([], [], plain if truth else ~plain)
            proof = "have known := trivial\n  " + (
                f"Iff.mpr {same} {inner}" if truth else f"mt (Iff.mp {same}) {inner}"
            )
        return self.script.theorem("sentence", statement, proof)

    def _from_parts(self, sentence: Connective, truth: bool) -> str:
        parts, count = sentence.parts, len(sentence.parts)
        if sentence.sign == "¬":
            return self.proof(parts[0], False) if truth else f"not_not_intro {self.proof(parts[0])}"
        if sentence.sign == "↔":
            value = is_true(parts[0])
            left, right = self.proof(parts[0], value), self.proof(parts[1], value == truth)
            if truth:
                return f"iff_of_{str(value).lower()} {left} {right}"
            return f"fun same => {right} (same.1 {left})" if value else f"fun same => {left} (same.2 {right})"
        if sentence.sign == "→":
            if not truth:
                return f"fun follows => {self.proof(parts[1], False)} (follows {self.proof(parts[0])})"
            if is_true(parts[0]):
                return f"fun _ => {self.proof(parts[1])}"
            return f"fun given => absurd given {self.proof(parts[0], False)}"
        if (sentence.sign == "∧") == truth:
            proofs = [self.proof(part, truth) for part in parts]
            return (
                f"⟨{', '.join(proofs)}⟩"
                if truth
                else reduce(lambda rest, one: f"(not_or_intro {one} {rest})", proofs[::-1])
            )
        at = next((at for at, part in enumerate(parts[:-1]) if is_true(part) == truth), count - 1)
        if truth:
            return alternative(self.proof(parts[at]), at, count)
        return f"fun all => {self.proof(parts[at], False)} {projection('all', at, count)}"

    def _obligation(self, context: Sequence[Group], given: Sequence[Prop], goal: Prop) -> str:
        return f"({self.script.obligation(context, [self.assumed, *given], goal)} known)"

    def plain(self, condition: Condition, context: Sequence[Group]) -> Plain:
        match condition:
            case Prop():
                return Plain(Prop(f"({condition.text})", condition.formula), "Iff.rfl")
            case Abbreviation(text, meaning, lemma):
                inner, proof = self.plain(meaning, context)
                step = f"(show ({text}) ↔ ({written(meaning)}) from {lemma})"
                return Plain(inner, proof if lemma == "Iff.rfl" else f"(Iff.trans {step} {proof})")
            case Quantifier("∀", variables, body):
                inner, proof = self._exists(variables, negation(body), context)
                swap = "forall_iff_not_exists"
                for _ in variables[1:]:
                    swap = f"(forall_iff_not_exists_of fun _ => {swap})"
                return Plain(
                    ~inner, self._stated(condition, ~inner, f"Iff.trans {swap} (not_congr {proof})", context)
                )
            case Quantifier(_, variables, body):
                return self._exists(variables, body, context)
        parts = [self.plain(part, context) for part in condition.parts]
        rule, result = _CONGRUENCES[condition.sign], _connected(condition.sign, [part.prop for part in parts])
        if all(part.proof == "Iff.rfl" for part in parts):
            return Plain(result, "Iff.rfl")
        proof = f"(not_congr {parts[0].proof})" if rule == "not_congr" else parts[-1].proof
        for part in reversed(parts[:-1]):
            proof = f"({rule} {part.proof} {proof})"
        return Plain(result, self._stated(condition, result, proof, context))

    def _stated(self, condition: Condition, result: Prop, proof: str, context: Sequence[Group]) -> str:
        statement = f"{self.assumed.text} → (({written(condition)}) ↔ {result.text})"
        return f"({self.script.theorem('plain', statement, f'fun known => {proof}', context)} known)"

    def _exists(self, variables: Sequence[Group], body: Condition, context: Sequence[Group]) -> Plain:
        """Some value serves just if one of a few witnesses does, which are rays in the other variables."""
        script, y = self.script, Group("y", tuple(v for group in variables for v in group.variables))
        inner, same = self.plain(body, [*context, *variables])
        holds = script.predicate("holds", [y, *context], unfold(inner.formula))
        spread = formulas.Value(formulas.tuple_text([group.name for group in variables]), y.value.terms)
        alike = self._obligation([*context, *variables], [], inner.iff(holds(spread, *context)))
        rays = self._witnesses(holds.formula, y)
        settled = [(along(script, holds, 0, ray.moves), y.at(ray.values, *context)) for ray in rays]
        served = props.any_of([*(ends.limit(base, *context) for ends, base in settled), props.FALSE])
        enough = self._obligation([y, *context], [holds(y, *context)], served)
        cases = [f"Filter.Settles.witness {ends.proof(base, *context)} found" for ends, base in settled]
        tuples = f"(∃ {y.binder}, {holds(y, *context).text})"
        pattern, lambdas = f"⟨{', '.join(group.name for group in variables)}", names(variables)
        proof = (
            f"have same := fun{lambdas} => Iff.trans {same} {alike}\n"
            f"  have some : {served.text} → {tuples} := fun served =>\n    {by_cases('served', cases)}\n"
            f"  ⟨fun {pattern}, found⟩ => (fun y => {enough}) {spread.text} ((same{lambdas}).1 found),\n"
            f"    fun served => (some served).elim fun {spread.text} found => {pattern}, (same{lambdas}).2 found⟩⟩"
        )
        return Plain(
            served, self._stated(Quantifier("∃", tuple(variables), body), served, f"\n  {proof}", context)
        )

    def _witnesses(self, formula: kernel.Formula, y: Group) -> list[Ray]:
        base = self.assumed.formula if not is_linear(formula) else kernel.TRUE
        rays: list[Ray] = []
        solver = Solver(base, formula)
        while (model := solver.solve()) is not None:
            if len(rays) >= _WITNESSES:
                raise Unsupported("a quantifier could not be eliminated")
            ray, served = generalise(formula, y.variables, model)
            rays.append(ray)
            solver.add(kernel.negate(served))
        return rays
