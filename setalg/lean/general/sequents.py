"""The answers to general questions, as theorems.

A yes is a sequent: for all arbitrary sets and declared variables, the assumptions give the claim. A no is its negation.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import (
    Apply,
    Bind,
    Carrier,
    Expression,
    Letter,
    Numeral,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, map_parts, substitute, unfolded, walk
from setalg.kernel.reading.types import INTEGER, LETTER
from setalg.kernel.rules.general.building import all_of, call, forall, instance, member, negation, tuple_with
from setalg.kernel.rules.general.definedness import Defined
from setalg.kernel.rules.general.examples import Example, on_sets
from setalg.kernel.rules.general.instances import Instances, denial
from setalg.kernel.rules.general.preparation import with_targets
from setalg.kernel.rules.proofs import Choose, Cut, Discharge, Induction
from setalg.kernel.rules.questions.answer import Answer, is_closed
from setalg.lean.formulas import Unsupported, projection
from setalg.lean.general.evaluation import Evaluation
from setalg.lean.general.expressions import Language, Scope
from setalg.lean.general.finiteness import Finiteness
from setalg.lean.general.instances import Refutation
from setalg.lean.names import Definitions
from setalg.lean.script import Script
from setalg.lean.statements import Theorem
from setalg.lean.steps import exporting, statement

GENERAL_RULES = ("instances", "example", "direct-evaluation", "cut", "discharge", "choose", "induction")

_UNIVERSE = "(U : Type) [Nonempty U]"


def _bound(reading: Reading) -> list[Variable | Carrier]:
    return [*reading.carriers, *reading.variables]


def _hypotheses(reading: Reading) -> list[Expression]:
    ranges = (member(tuple_with(one.variables), one.over) for one in reading.declared)
    return [*ranges, *conjuncts(all_of(*reading.assumptions))]


def _claim(fact: Fact) -> tuple[Reading, bool]:
    answer = statement(fact, Answer)
    if answer.truth is None:
        reading = answer.reading
        return with_targets(
            replace(reading, expression=call(Op.EQUAL, reading.expression, answer.value))
        ), True
    return with_targets(answer.reading), answer.truth


def _text(reading: Reading, truth: bool, language: Language) -> str:
    """The sequent. Each part after the variables has a line of its own."""
    bound = _bound(reading)
    scope, names = language.bind(Scope(), bound)
    parts = [language.part(one, scope) for one in _hypotheses(reading)]
    body = language.text(reading.expression, scope)
    binders = " ".join(filter(None, [_UNIVERSE * bool(reading.carriers), language.binders(bound, names)]))
    given = "".join(f"{part} → " for part in parts)
    whole = f"∀ {binders},\n    " * bool(binders) + (
        f"{given.rstrip()}\n    {language.part(reading.expression, scope)}" if given else body
    )
    return whole if truth else f"¬ ({whole})"


def _with_integers(rule: Example) -> Example:
    """The same example with a new integer for each letter."""
    nodes = [part for one in (*rule.sets, *rule.values) for part in walk(one)]
    first = max((int(part.value) for part in nodes if isinstance(part, Numeral)), default=0) + 1
    letters = list(dict.fromkeys(part for part in nodes if isinstance(part, Letter)))

    def numbered(node: Expression) -> Expression:
        if isinstance(node, Variable) and node.type == LETTER:
            return replace(node, type=INTEGER)
        if isinstance(node := map_parts(node, numbered), Bind):
            ranges = (replace(one, variables=tuple(map(numbered, one.variables))) for one in node.ranges)  # type: ignore[arg-type]
            return replace(node, ranges=tuple(ranges))
        return Numeral(first + letters.index(node)) if isinstance(node, Letter) else node

    return Example(tuple(map(numbered, rule.sets)), tuple(map(numbered, rule.values)))


@dataclass
class _Context:
    """The variables and the proved formulas within one proof."""

    language: Language
    scope: Scope
    known: dict[Expression, str]

    def assume(self, formula: Expression, proof: str) -> None:
        self.known[formula] = proof
        if isinstance(formula, Apply) and formula.op is Op.AND:
            for at, part in enumerate(formula.arguments):
                self.assume(part, projection(proof, at, len(formula.arguments)))

    def proof(self, formula: Expression) -> str:
        if formula not in self.known and isinstance(formula, Apply) and formula.op in (Op.AND, Op.TRUE):
            return f"⟨{', '.join(map(self.proof, formula.arguments))}⟩"
        if formula not in self.known:
            raise Unsupported("a line of the proof has an assumption that could not be matched")
        return self.known[formula]

    def introduce(self, bind: Bind, names: Sequence[str]) -> tuple[list[str], Expression, Expression]:
        """New variables for a binder's: their Lean names, their condition, and the body."""
        variables = [
            replace(variable, name=name) for variable, name in zip(bind.variables, names, strict=True)
        ]
        self.scope, own = self.language.bind(self.scope, variables)
        return own, *instance(bind, variables)


class Sequents:
    """Translates each step once."""

    def __init__(self, script: Script, definitions: Definitions) -> None:
        self._script, self._definitions, self._proved = script, definitions, dict[Fact, str]()

    def answered(self, fact: Fact) -> Theorem:
        """The theorem in the user's names."""
        self._script.uses("Meanings")
        reading, truth = _claim(fact)
        nodes = [reading.expression, *_hypotheses(reading), *(one.body for one in reading.definitions)]
        counted = [
            part.arguments[0]
            for node in nodes
            for part in walk(node)
            if isinstance(part, Apply) and part.op is Op.SIZE
        ]
        if not all(map(Finiteness(reading, _hypotheses(reading)).covers, counted)):
            raise Unsupported("it counts a set that is not plainly finite")
        language = Language(reading.defined, universe=self._universe(reading), definitions=self._definitions)
        return Theorem(_text(reading, truth, language), self._theorem(fact))

    @staticmethod
    def _universe(reading: Reading) -> str:
        return "U" if reading.carriers else "Int"

    def _theorem(self, fact: Fact) -> str:
        fact = fact.premises[0] if isinstance(fact.rule, Defined) else fact
        if fact not in self._proved:
            with exporting(fact):
                reading, truth = _claim(fact)
                language = Language(reading.defined, universe=self._universe(reading))
                proof = self._proof(fact, reading, truth, language)
                self._proved[fact] = self._script.theorem("sequent", _text(reading, truth, language), proof)
        return self._proved[fact]

    def _proof(self, fact: Fact, reading: Reading, truth: bool, language: Language) -> str:
        rule = fact.rule
        if isinstance(rule, Example) and (rule.values or not reading.declared):
            return self._example(reading, truth, rule)
        if not isinstance(rule, (Instances, Cut, Discharge, Choose, Induction)):
            return self._evaluated(reading, truth)
        scope, names = language.bind(Scope(), _bound(reading))
        context, hypotheses = _Context(language, scope, {}), _hypotheses(reading)
        for at, formula in enumerate(hypotheses):
            context.assume(formula, f"given{at}")
        introduced = " ".join(
            [*["U _"] * bool(reading.carriers), *names, *(f"given{at}" for at in range(len(hypotheses)))]
        )
        if isinstance(rule, Instances):
            body = self._instances(fact, rule, reading, truth, context)
        else:
            body = self._deduction(fact, reading.expression, context)
        return f"fun {introduced} =>\n  {body}" if introduced else body

    def _applied(self, premise: Fact, context: _Context) -> str:
        """A premise's conclusion, in a context that has its variables and hypotheses."""
        reading, _ = _claim(premise)
        bound = (context.scope.names[one] for one in _bound(reading))
        given = (context.proof(one) for one in _hypotheses(reading))
        return f"({' '.join([self._theorem(premise), *['U'] * bool(reading.carriers), *bound, *given])})"

    def _deduction(self, fact: Fact, goal: Expression, context: _Context) -> str:
        rule, first = fact.rule, fact.premises[0]
        if isinstance(rule, Cut):
            for line in fact.premises[1:]:
                context.assume(_claim(line)[0].expression, self._applied(line, context))
            return self._applied(first, context)
        if isinstance(rule, Choose) and isinstance(bind := _claim(first)[0].expression, Bind):
            existence = self._applied(first, context)
            names, admissible, body = context.introduce(bind, rule.names)
            context.assume(admissible, "legal")
            context.assume(body, "chosen")
            rest = self._applied(fact.premises[1], context)
            return f"have ⟨{', '.join(names)}, legal, chosen⟩ := {existence}\n  {rest}"
        if isinstance(rule, Discharge):
            bind = goal if isinstance(goal, Bind) else forall((), goal, *goal.arguments[:1])  # type: ignore[union-attr]
            names, admissible, _ = context.introduce(bind, rule.names)
            context.assume(admissible if names else bind.condition, "legal")
            return f"fun {' '.join([*names, 'legal'])} => {self._applied(first, context)}"
        if not (isinstance(rule, Induction) and isinstance(goal, Bind)):
            raise Unsupported("")
        base, step = (self._applied(premise, context) for premise in fact.premises)
        (name,), inside, body = context.introduce(goal, [goal.variables[0].name])
        motive = f"fun {name} : Int => {context.language.text(body, context.scope)}"
        context.assume(inside, "inside")
        context.assume(body, f"(earlier {name} ⟨inside, Int.le_refl _⟩)")
        following = _claim(fact.premises[1])[0].expression
        admissible, _ = instance(following, goal.variables)  # type: ignore[arg-type]
        if rule.strong:
            context.assume(conjuncts(admissible)[-1], "earlier")
        return (
            f"integer_induction (P := {motive}) ({rule.start}) (fun _ => by meaning) {base}\n"
            f"    fun {name} inside earlier => {step} {name} {context.proof(admissible)}"
        )

    def _instances(
        self, fact: Fact, rule: Instances, reading: Reading, truth: bool, context: _Context
    ) -> str:
        claim = statement(fact, Answer)
        denied = denial(claim, [premise.statement for premise in fact.premises])
        lemmas = [self._lemma(premise, reading, context) for premise in fact.premises]
        opposite = (
            "(Classical.not_not.1 denied)"
            if truth and negation(reading.expression) != call(Op.NOT, reading.expression)
            else "denied"
        )
        given = [*map(context.proof, denied.hypotheses), *lemmas, opposite]
        finiteness = Finiteness(reading, _hypotheses(reading))
        whole = partial(finiteness.whole, context.proof)
        lines = Refutation(
            self._script, denied, rule, context.scope, given, finiteness, whole, context.language.universe
        ).lines()
        opening = "Classical.byContradiction fun denied => by" if truth else "fun denied => by"
        return "\n    ".join([opening, *lines])

    def _lemma(self, premise: Fact, claim: Reading, context: _Context) -> str:
        """A premise as the kernel takes it: for all values of the variables that it does not share with the claim."""
        reading, _ = _claim(premise)
        shared = next(
            (
                at
                for at in range(len(reading.declared), 0, -1)
                if reading.declared[:at] == claim.declared[:at]
            ),
            0,
        )
        own = forall(reading.declared[shared:], reading.expression, all_of(*reading.assumptions))
        inner = _Context(context.language, context.scope, dict(context.known))
        names, admissible, _ = inner.introduce(own, [variable.name for variable in own.variables])
        inner.assume(admissible, "legal")
        applied = self._applied(premise, inner)
        return (
            applied if admissible == Apply(Op.TRUE) else f"(fun {' '.join([*names, 'legal'])} => {applied})"
        )

    def _evaluated(self, reading: Reading, truth: bool) -> str:
        """Any other step must be about numbers and listed sets, which arithmetic decides."""
        if reading.carriers:
            raise Unsupported("")
        evaluation, variables = Evaluation(self._script, reading.defined), reading.variables
        if is_closed(reading):
            return evaluation.proof(reading.expression, truth)
        if not truth:
            raise Unsupported("")
        hypotheses = _hypotheses(reading)
        given, names = (
            [f"given{at}" for at in range(len(hypotheses))],
            [f"v{at}" for at in range(len(variables))],
        )
        whole = forall(reading.declared, reading.expression, all_of(*reading.assumptions))
        sentence = whole if variables else call(Op.IMPLIES, whole.condition, whole.body)
        all_given = f"⟨{', '.join(given)}⟩" if len(given) != 1 else given[0]
        return (
            f"fun {' '.join([*names, *given])} => {' '.join([evaluation.proof(sentence), *names, all_given])}"
        )

    def _example(self, reading: Reading, truth: bool, rule: Example) -> str:
        """The elements of the arbitrary sets become integers."""
        rule = _with_integers(rule)
        concrete = on_sets(reading, rule.sets)
        values = dict(zip(concrete.variables, rule.values, strict=False))
        defined = {
            key: replace(one, body=substitute(one.body, values)) for key, one in concrete.defined.items()
        }
        evaluation = Evaluation(self._script, defined)
        text = evaluation.language.term

        def witnessed(node: Expression, rest: Sequence[Expression]) -> str:
            if not rest or not isinstance(bind := unfolded(node, defined), Bind):
                return evaluation.proof(node, truth)
            chosen = rest[: len(bind.variables)]
            texts = [
                text(value, Scope(), variable.type)
                for value, variable in zip(chosen, bind.variables, strict=True)
            ]
            admissible, body = instance(bind, chosen)
            legal, inner = evaluation.proof(admissible), witnessed(body, rest[len(chosen) :])
            return (
                f"⟨{', '.join([*texts, legal, inner])}⟩"
                if truth
                else f"(fun all => {inner} (all {' '.join(texts)} {legal}))"
            )

        conclusion = witnessed(substitute(concrete.expression, values), rule.values[len(values) :])
        if is_closed(reading):
            return conclusion
        arguments = [
            *["Int"] * bool(rule.sets),
            *(text(one, Scope()) for one in rule.sets),
            *(text(value, Scope(), variable.type) for variable, value in values.items()),
            *(evaluation.proof(substitute(one, values)) for one in _hypotheses(concrete)),
        ]
        return f"fun all => {conclusion} (all {' '.join(arguments)})"
