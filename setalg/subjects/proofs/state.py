"""The state of a proof: what follows from its lines in a small step, and what a block hands on when it ends."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from typing import TypeVar

from setalg.errors import Rejected
from setalg.kernel.facts import Fact, Rule, prove
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binder,
    Expression,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables
from setalg.kernel.reading.types import NumberType
from setalg.kernel.rules.general.building import all_of, applies, fits, forall, implies, member
from setalg.kernel.rules.general.instances import Cases, Instance, Instances, Step, Witness, consequence
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.proofs import Choose, Cut, Discharge, base_and_step
from setalg.kernel.rules.questions.answer import Answer, holds
from setalg.language.proofs.moves import Move
from setalg.subjects.general.pruning import names_in, new_name
from setalg.subjects.general.search import derive
from setalg.subjects.proofs.context import Block, Context, Kind, Known
from setalg.subjects.proofs.goals import (
    Opening,
    atoms,
    normal,
    outside_binders,
    space_of,
)
from setalg.subjects.proofs.notation import implicit_atoms, pointwise
from setalg.subjects.proofs.propositional import Clauses, Question
from setalg.subjects.proofs.work import GLANCE, MANY_LINES, MOST_WITNESSES, NEAR_LINES, SMALL_STEP, WHOLE_STEP

T = TypeVar("T")


class State(Context):
    """A context in which steps are taken, and blocks are opened and closed."""

    @cached_property
    def _clauses(self) -> Clauses:
        return Clauses(self.defined)

    def concluded(self, goal: Known) -> Fact | None:
        """The fact about the claim itself. That of the last line may have a smaller context."""
        if goal.fact is None or goal.fact.statement == holds(self.claim):
            return goal.fact
        return prove(holds(self.claim), Cut(), goal.fact)

    def derived(
        self,
        formula: Expression,
        lines: Sequence[Known],
        *,
        small: bool = True,
        near: bool = False,
        written: Sequence[Expression] = (),
    ) -> Known | None:
        """The formula, if it follows from these lines and the hypotheses, or those that are `near` to it."""
        numbers = [*self._numbers_to_try(formula, lines)]
        lines = [*(line for block in self.blocks for line in block.typing), *lines]
        supposed = self._near_hypotheses(formula) if near else self.hypotheses
        step = self._step(
            formula, (*supposed, *(line.formula for line in lines)), numbers, written, small=small
        )
        return self._by(Cut(), formula, Known(formula, step), *lines) if step else None

    def _step(
        self,
        formula: Expression,
        given: Sequence[Expression],
        hints: Sequence[Instance],
        written: Sequence[Expression],
        *,
        small: bool,
    ) -> Fact | None:
        """The formula under the given ones: by propositional logic if that is enough, and else by a search."""
        sequent = self._sequent(formula, given)
        placed = [self.placement(one) for block in self.blocks for one in block.ranges]
        elements = self._elements(formula, written, sequent)
        chosen = [*map(consequence, elements)]
        implicit = implicit_atoms((formula, *given, *placed, *chosen), self.defined)
        subsets = [self.placement(one) for one in sequent.declared if applies(one.over, Op.POWER_SET)]
        others = [self.placement(one) for one in sequent.declared if not applies(one.over, Op.POWER_SET)]
        question = Question(
            self._clauses, formula, (*others, *sequent.assumptions, *chosen), (*written, *implicit), subsets
        )
        if needed := _attempt(question.needed, GLANCE):
            short = self._sequent(formula, [one for one in sequent.assumptions if one in needed.given])
            rule = Instances((*elements, *needed.instances))
            if fact := _attempt(lambda: prove(holds(short), rule), WHOLE_STEP):
                return fact
        elif small and _attempt(question.is_hopeless, GLANCE):
            return None
        work = SMALL_STEP if small else WHOLE_STEP
        steps: list[Step] = [*map(Cases, written), *elements, *hints, *map(Cases, implicit)]
        return _attempt(lambda: derive(sequent, small=small, hints=tuple(steps), work=work))

    def _elements(
        self, formula: Expression, written: Sequence[Expression], sequent: Reading
    ) -> list[Witness]:
        """An arbitrary element for each inclusion of the formula that is `written` for one."""
        own = [one for one in pointwise([formula], self.defined) if one in written and isinstance(one, Bind)]
        taken = names_in(sequent) if own else set()
        return [
            Witness(one, tuple(new_name("element", taken) for _ in one.variables))
            for one in dict.fromkeys(own)
        ]

    def _sequent(
        self, formula: Expression, assumptions: Sequence[Expression], also: Iterable[Variable] = ()
    ) -> Reading:
        """A step by itself. Of the sets and functions that it does not mention, it declares only `also`."""
        whole = self.reading(formula, dict.fromkeys(conjuncts(all_of(*assumptions))))
        roots = (formula, *assumptions, *(definition.body for definition in whole.definitions))
        used, kept = set(also).union(*map(free_variables, roots)), list[Range]()
        for one in reversed(whole.declared):
            only_typing = isinstance(one.over, Apply) and one.over.op in (Op.POWER_SET, Op.FUNCTIONS)
            if not only_typing or used.intersection(one.variables):
                kept.insert(0, one)
                used |= free_variables(one.over)
        return replace(whole, declared=tuple(kept))

    def _near_hypotheses(self, formula: Expression) -> Sequence[Expression]:
        every, own = self.hypotheses, free_variables(formula)
        if len(every) <= NEAR_LINES:
            return every
        shared = {one: len(own & free_variables(one)) for one in self.claim.assumptions}
        closest = sorted(filter(shared.get, shared), key=shared.__getitem__)[-NEAR_LINES // 2 :]
        return (*closest, *every[len(self.claim.assumptions) :])

    def _numbers_to_try(self, formula: Expression, lines: Sequence[Known]) -> Iterator[Instance]:
        """Any number that is written in the last lines may be the witness of an `exists`."""
        for atom in atoms(formula):
            some = meaning(atom, self.defined) or atom
            if isinstance(some, Bind) and some.binder is Binder.EXISTS:
                terms = dict.fromkeys(term for line in lines[-2:] for term in outside_binders(line.formula))
                choices = (
                    [
                        one
                        for one in terms
                        if isinstance(wanted.type, NumberType) and fits(one.type, wanted.type)
                    ]
                    for wanted in some.variables
                )
                yield from (Instance(some, chosen) for chosen in islice(product(*choices), MOST_WITNESSES))

    def small(
        self,
        formula: Expression,
        also: Sequence[Known] = (),
        *,
        briefly: bool = False,
        written: Sequence[Expression] = (),
    ) -> Known | None:
        """The formula, if a small step leads to it. The lines that most likely serve are tried first.

        With `briefly`, the others are left out if they are many.
        The `written` atoms are unfolded as if a line had them.
        """
        if found := self.stated(formula):
            return found
        every = self.known
        near = self._near(formula, every)
        if found := self.derived(formula, [*near, *also], near=True, written=written):
            return found
        left_out = len(every) - len(near) + len(self.hypotheses) - len(self._near_hypotheses(formula))
        is_worth_trying = left_out > 0 and not (briefly and left_out > MANY_LINES)
        return self.derived(formula, [*every, *also], written=written) if is_worth_trying else None

    def _near(self, formula: Expression, every: Sequence[Known]) -> list[Known]:
        if len(every) <= NEAR_LINES:
            return list(every)
        own = set(atoms(formula))
        own.update(*(atoms(spelled) for atom in [*own] if (spelled := meaning(atom, self.defined))))
        sharing = [line for line in every[:-NEAR_LINES] if not own.isdisjoint(line.atoms)]
        return [*sharing[-NEAR_LINES:], *every[-NEAR_LINES:]]

    def entails(self, given: Expression, wanted: Expression, written: Sequence[Expression] = ()) -> bool:
        """Whether one formula gives another in a small step, without any of the lines."""
        if set(map(normal, conjuncts(wanted))) <= set(map(normal, conjuncts(given))):
            return True
        return self._step(wanted, [given], (), written, small=True) is not None

    def equivalent(self, one: Expression, other: Expression, written: Sequence[Expression] = ()) -> bool:
        return self.entails(one, other, written) and self.entails(other, one, written)

    def open(self, kind: Kind, opening: Opening, aim: Expression | None, opener: Move | None = None) -> Block:
        """Start a block with new variables."""
        names: dict[str, Expression | None] = dict(opening.names)
        self.blocks.append(Block(kind, opening.body, aim, opening.ranges, opening.condition, names, opener))
        if kind is Kind.LET and opener:
            self.last_introduced = self.top.variables
        for one in opening.ranges:
            spaces = ((variable, space_of(variable.type, self.claim)) for variable in one.variables)
            placed = all_of(
                *(member(variable, space) for variable, space in spaces if space and space != one.over)
            )
            if (
                placed != TRUE
                and not isinstance(one.over, Variable)
                and (known := self.derived(placed, [], small=False))
            ):
                self.top.typing.append(known)
        return self.top

    def reached(self) -> Known | None:
        """The goal of the innermost block, if a small step leads to it. It then counts as a line."""
        goal = self.top.goal
        if goal is None or (found := self.stated(goal)):
            return None if goal is None else found
        found = self.small(goal, briefly=self.top.kind in (Kind.CASE, Kind.WITNESS))
        return found and self.add(found)

    def close(self) -> bool:
        """End the innermost block, and hand on what it has shown. Says whether it reached its goal."""
        block = self.top
        last = block.known[-1].formula if block.known else None
        if block.kind is Kind.INDUCTION:
            return self._close_induction(block)
        goal = self.reached()
        if not goal and block.goal is not None:
            self.shortfalls.append(self.snapshot())
        self.blocks.pop()
        tainted = any(line.admitted for line in block.known)
        for line in self._handed_on(block, goal):
            is_summary = line.is_summary or block.kind not in (Kind.WITNESS, Kind.SHOW, Kind.BASE)
            outside = self.add(replace(self._outside(block, line), admitted=tainted, is_summary=is_summary))
            if line is goal and block.aim not in (None, outside.formula) and block.aim:
                aim = self.derived(block.aim, [outside]) or self.derived(block.aim, [outside], small=False)
                self.top.known += [replace(aim, admitted=tainted)] if aim else []
        if block.kind is Kind.CASE:
            self.top.cases.append((block.hypothesis, last))
        if block.afterwards:
            block.afterwards()
        return goal is not None

    def _handed_on(self, block: Block, goal: Known | None) -> list[Known]:
        """The lines that outlast a block. Its goal comes last."""
        others = [line for line in block.known if line is not goal]
        if block.kind is Kind.WITNESS:
            others = [line for line in others if free_variables(line.formula).isdisjoint(block.variables)]
        elif goal and (block.kind is Kind.LET or (block.indented and block.kind is not Kind.CASE)):
            others = others[-1:] if block.kind is Kind.LET else []
        absurd = [line for line in block.known if line.formula == FALSE and line is not goal]
        return [*(absurd[:1] or others), *filter(None, [goal])]

    def _outside(self, block: Block, line: Known) -> Known:
        """What a line of a block says once the block has ended."""
        names = tuple(variable.name for variable in block.variables)
        if block.existence:
            return self._by(Choose(names), line.formula, block.existence, line)
        if block.ranges:
            return self._by(Discharge(names), forall(block.ranges, line.formula, block.hypothesis), line)
        if block.hypothesis != TRUE:
            return self._by(Discharge(()), implies(block.hypothesis, line.formula), line)
        return line

    def _close_induction(self, block: Block) -> bool:
        rule, claim = block.induction, block.aim
        assert rule and isinstance(claim, Bind)
        both = [self.small(part) for part in base_and_step(claim, rule.start, strong=rule.strong)]
        if None in both:
            self.shortfalls.append(self.snapshot())
        self.blocks.pop()
        self.top.known += block.known
        if None not in both:
            general = self.add(self._by(rule, claim, *filter(None, both)))
            if (goal := self.top.goal) and (found := self.derived(goal, [general], small=False)):
                self.add(found)
        return None not in both

    def _by(self, rule: Rule[Answer], formula: Expression, *lines: Known) -> Known:
        """The formula from the lines, under just those hypotheses on which they rest."""
        facts = [line.fact for line in lines if line.fact]
        if len(facts) < len(lines):
            return Known(formula)
        premises = [fact.statement.reading for fact in facts if isinstance(fact.statement, Answer)]
        assumed = set(conjuncts(all_of(*(one for premise in premises for one in premise.assumptions))))
        declared = {variable for premise in premises for variable in premise.variables}
        hypotheses = [one for one in conjuncts(all_of(*self.hypotheses)) if one in assumed]
        return Known(formula, prove(holds(self._sequent(formula, hypotheses, declared)), rule, *facts))


def _attempt(task: Callable[[], T], work: float = math.inf) -> T | None:
    """The result, or None if the work does not suffice or the kernel refuses it."""
    budget.spend()
    try:
        return budget.attempt(task, work)
    except Rejected:
        return None
