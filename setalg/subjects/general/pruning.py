"""From a finished search to a short proof: only the steps and premises that the contradiction needs."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any

from setalg.kernel.facts import Fact, prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.scripts import Session
from setalg.kernel.reading.nodes import Apply, Expression, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, substitute
from setalg.kernel.reading.types import TRUTH
from setalg.kernel.rules.general.building import call, equal
from setalg.kernel.rules.general.instances import Cases, Instances, Step, Witness, denial, expressions_of
from setalg.kernel.rules.questions.answer import Answer
from setalg.subjects.general import work
from setalg.subjects.general.opening import names_of


@dataclass
class Transcript:
    """What the solver was told. Each assertion comes with the steps, premises, atoms and terms that it is due to."""

    declarations: list[str] = field(default_factory=list)
    assertions: list[tuple[str, tuple[Hashable, ...]]] = field(default_factory=list)

    def needed(self) -> list[Hashable]:
        """Sources of assertions that leave no solution, in order. No step or premise among them can be spared."""
        sources = dict.fromkeys(source for _, due_to in self.assertions for source in due_to)
        switches = {source: f"on{at}" for at, source in enumerate(sources)}
        session = Session()
        session.add(
            "".join([*self.declarations, *(f"(declare-const {name} Bool)" for name in switches.values())])
        )
        for text, due_to in self.assertions:
            session.add(
                f"(assert (=> (and true true {' '.join(map(switches.__getitem__, due_to))}) {text}))\n"
            )
        # Meanings and axioms cost nothing in the certificate, so they stay on while the steps are thinned out.
        free = [name for source, name in switches.items() if isinstance(source, Expression)]
        kept = [name for source, name in switches.items() if not isinstance(source, Expression)]
        core = set(switches.values())

        def suffices(steps: list[str]) -> bool:
            nonlocal core, kept
            if session.satisfiable([*steps, *free]):
                return False
            core = session.core()
            kept = [name for name in steps if name in core]
            return True

        def thin_out() -> None:
            suffices(kept)
            for name in reversed(kept):
                if name in kept:
                    suffices([other for other in kept if other != name])

        budget.attempt(thin_out, work.PRUNING)
        return [source for source, name in switches.items() if name in core]


def proof(claim: Answer, needed: Sequence[Hashable], taken: Sequence[Step]) -> Fact:
    """The claim, by those of the steps `taken` that are `needed`."""
    premises = [source for source in needed if isinstance(source, Fact)]
    denied = denial(claim, [premise.statement for premise in premises])
    steps = [source for source in needed if isinstance(source, Step)]
    missing = [source for source in needed if isinstance(source, Expression)]
    while True:
        rule = Instances(_with_witnesses(steps, taken))
        met = set(rule.question(denied).met)
        if not (missing := [node for node in missing if node not in met]):
            return prove(claim, Instances(_renumbered(rule.steps, denied.reading)), *premises)
        # No step that is left mentions it, so that it must be mentioned for its own sake.
        steps.append(Cases(_mention(missing.pop(0))))


def _mention(node: Expression) -> Expression:
    if isinstance(node, Apply) and node.op is Op.SIZE:
        return call(Op.FINITE, *node.arguments)
    return node if node.type == TRUTH else equal(node, node)


def _with_witnesses(steps: Iterable[Step], taken: Sequence[Step]) -> tuple[Step, ...]:
    """The steps, each after those that bring in the names in it."""
    source = {term: step for step in taken if isinstance(step, Witness) for term in step.terms}
    ordered: dict[Step, None] = {}

    def add(step: Step) -> None:
        if step not in ordered:
            names = frozenset().union(*map(free_variables, expressions_of(step)))
            for earlier in (earlier for term, earlier in source.items() if term in names):
                add(earlier)
            ordered[step] = None

    for step in steps:
        add(step)
    return tuple(ordered)


def new_name(variable: str, taken: set[str]) -> str:
    """The first of x, x1, x2, … that is not taken. It is taken from then on."""
    stem = variable.rstrip("'0123456789")
    taken.add(name := next(name for k in count() if (name := f"{stem}{k or ''}") not in taken))
    return name


def names_in(reading: Reading) -> set[str]:
    """The names that a witness may not have."""
    return {*names_of(reading), *reading.defined}


def _renumbered(steps: Sequence[Step], reading: Reading) -> tuple[Step, ...]:
    """The same steps, without gaps in the numbers of the witnesses."""
    taken, renamed, done = names_in(reading), dict[Variable, Expression](), []

    def changed(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(changed, part))
        return substitute(part, renamed) if isinstance(part, Expression) else part

    for step in steps:
        new = replace(step, **{one.name: changed(getattr(step, one.name)) for one in fields(step)})
        if isinstance(step, Witness) and isinstance(new, Witness):
            new = replace(new, names=tuple(new_name(name, taken) for name in step.names))
            renamed.update(zip(step.terms, new.terms, strict=True))
        done.append(new)
    return tuple(done)
