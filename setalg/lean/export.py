"""A certificate as one Lean file."""

from __future__ import annotations

from collections.abc import Sequence

from setalg.kernel.facts import Fact, steps
from setalg.kernel.reading.nodes import Computed, Expression, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import walk
from setalg.kernel.rules.general.definedness import Defined
from setalg.kernel.rules.membership.depth import Depth
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.rules.questions.answer import Answer
from setalg.kernel.wellformed import domain_of, values_in
from setalg.language.printing.readings import (
    show_declarations,
    show_expression,
    show_reading,
)
from setalg.lean.evidence import Evidence
from setalg.lean.formulas import Unsupported
from setalg.lean.general.sequents import GENERAL_RULES, Sequents
from setalg.lean.layout import Claim, LeanFile
from setalg.lean.names import Definitions
from setalg.lean.questions import Question
from setalg.lean.script import Script
from setalg.lean.statements import Theorem
from setalg.lean.steps import Steps, exporting, statement
from setalg.lean.values import as_question

_NO_READING = [
    "",
    "The certificate does not hold the question as it was asked, as none of format 1 does. So the sets below are",
    "setalg's own forms of them, and Lean does not check that they are the ones that were written.",
]


def export(facts: Sequence[Fact]) -> LeanFile:
    """The file that states and proves all the facts. Raises `Undecided`, and names the step, if one has no proof."""
    exporter = _Exporter(facts)
    answers = [fact for fact in facts if isinstance(fact.statement, Answer)]
    for fact in answers:
        with exporting(fact):
            exporter.answer(fact, [premise for premise in fact.premises if premise in facts])
    supporting = set(steps(*answers))
    others = [fact for fact in facts if fact not in supporting]
    for fact in others:
        with exporting(fact):
            exporter.statement(fact, *as_question(fact))
    script, claims = exporter.script, list(exporter.claims.values())
    remarks = _NO_READING if others else []
    return LeanFile(
        remarks, exporter.definitions.lines, claims, script.declarations, frozenset(script.modules)
    )


class _Exporter:
    def __init__(self, facts: Sequence[Fact]) -> None:
        self.script, self.definitions, self.claims = Script(), Definitions(), dict[str, Claim]()
        self._steps, self._sequents = Steps(self.script, facts), Sequents(self.script, self.definitions)

    def _add(self, theorems: Sequence[Theorem], remarks: Sequence[str] = ()) -> None:
        for at, (text, proof) in enumerate(theorems):
            self.claims.setdefault(text, Claim(() if at else remarks, text, proof))

    def answer(self, fact: Fact, beside: Sequence[Fact]) -> None:
        """A question with its answer. `beside` holds what is reported with it, such as the memberships of a case."""
        fact = fact.premises[0] if isinstance(fact.rule, Defined) else fact
        answer = statement(fact, Answer)
        reading = answer.reading
        if reading.carriers or (fact.rule.name in GENERAL_RULES and not _has_classes(reading)):
            self._add([self._sequents.answered(fact)], _asked(answer))
            return
        evidence = Evidence(fact, reading, afresh=fact.rule.name in GENERAL_RULES)
        question = Question(reading, self._steps, self.definitions, _letters(fact), evidence)
        self._add(question.answered(answer.value), _asked(answer))
        if written := dict(evidence.written()):
            for premise in beside:
                if isinstance(premise.statement, (Member, Depth)):
                    self.statement(premise, *as_question(premise, reading, written))

    def statement(self, fact: Fact, reading: Reading, value: Expression) -> None:
        """A step that is the only evidence for a question."""
        self._add(
            Question(reading, self._steps, self.definitions, _letters(fact), lambda _: [fact]).answered(value)
        )


def _has_classes(reading: Reading) -> bool:
    nodes = (reading.expression, *(definition.body for definition in reading.definitions))
    return any(
        isinstance(part, Computed) or getattr(part, "op", None) is Op.CLOS
        for node in nodes
        for part in walk(node)
    )


def _asked(answer: Answer) -> list[str]:
    """The question as setalg read it, and the answer."""
    return [
        *show_declarations(answer.reading),
        f"{show_reading(answer.reading)}: {show_expression(answer.value)}",
    ]


def _letters(fact: Fact) -> dict[str, int]:
    """The number that the kernel has for each letter of the domain."""
    codes: dict[str, int] = {}
    values = (
        value
        for step in steps(fact)
        if not isinstance(step.statement, Answer)
        for value in values_in(step.statement)
    )
    for axis in (axis for domain in set(map(domain_of, values)) for axis in domain.axes):
        for code, name in enumerate(axis.names):
            if codes.setdefault(name, code) != code:
                raise Unsupported(f"the letter {name} has different places on two axes")
    return codes
