"""The state of a proof: its open blocks, what is known in each, and what follows from that in a small step."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import islice, product

from setalg.errors import InputError, OutOfTime, Rejected, Undecided
from setalg.kernel.facts import Fact, Rule, prove
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binder,
    Definition,
    Expression,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables, substitute
from setalg.kernel.reading.types import TRUTH, NumberType
from setalg.kernel.rules.general.building import all_of, fits, forall, implies, member, tuple_with
from setalg.kernel.rules.general.instances import Cases, Instance
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.proofs import Choose, Cut, Discharge, Induction, base_and_step
from setalg.kernel.rules.questions.answer import Answer, about, holds
from setalg.language.printing.readings import show_expression
from setalg.language.proofs.moves import Formula, Move
from setalg.language.proofs.phrases import FORMS
from setalg.language.syntax import Node
from setalg.subjects.general.search import derive
from setalg.subjects.proofs.goals import (
    Opening,
    alternatives,
    atoms,
    for_display,
    normal,
    outside_binders,
    space_of,
)
from setalg.subjects.proofs.lines import Read, reading_of
from setalg.subjects.proofs.notation import implicit_atoms
from setalg.subjects.proofs.work import MANY_LINES, MOST_WITNESSES, NEAR_LINES, SMALL_STEP, WHOLE_STEP


@dataclass(frozen=True)
class Known:
    """A formula that later steps may use. A faulty step is `admitted`, and what rests on it has no `fact`."""

    formula: Expression
    fact: Fact | None = None
    admitted: bool = False
    is_summary: bool = False
    """Whether it is a line of a block that has ended, under that block's hypothesis."""

    @cached_property
    def atoms(self) -> frozenset[Expression]:
        return frozenset(atoms(self.formula))


class Kind(Enum):
    """What opened a block."""

    PROOF = auto()
    SHOW = auto()
    LET = auto()
    ASSUME = auto()
    CASE = auto()
    WITNESS = auto()
    INDUCTION = auto()
    BASE = auto()


@dataclass
class Block:
    """A part of a proof with a goal. Reaching it gives `aim` to the block around it.

    It declares `ranges` and supposes `hypothesis`. An `indented` block ends with its indentation, and any other
    when the argument leaves it.
    """

    kind: Kind
    goal: Expression | None
    aim: Expression | None = None
    ranges: tuple[Range, ...] = ()
    hypothesis: Expression = TRUE
    names: dict[str, Expression | None] = field(default_factory=dict)
    opener: Move | None = None
    indented: bool = False
    existence: Known | None = None
    induction: Induction | None = None
    afterwards: Callable[[State], object] | None = None
    """What to do when it has ended."""
    known: list[Known] = field(default_factory=list)
    typing: list[Known] = field(default_factory=list)
    """That its variables lie in the spaces of their types, which goes without saying."""
    cases: list[tuple[Expression, Expression | None]] = field(default_factory=list)
    """The cases just closed in it, each with its last line."""

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(variable for one in self.ranges for variable in one.variables)


class State:
    """The open blocks, the outermost first."""

    def __init__(self, claim: Reading, read: Read, defined_names: Iterable[str] = ()) -> None:
        self.claim, self._read = claim, read
        declared = (variable.name for one in claim.declared for variable in one.variables)
        self.outer_names = frozenset((*defined_names, *declared, *(one.name for one in claim.carriers)))
        """Those that the file defines or declares."""
        self.blocks = [Block(Kind.PROOF, claim.expression, indented=True)]
        self.defined: dict[str, Definition] = dict(claim.defined)
        self.faulty = False
        self.shortfalls: list[list[Block]] = []
        """The open blocks at each moment when the innermost ended without reaching its goal."""
        self.last_introduced: tuple[Variable, ...] = ()
        """The variables of the person's last `let`, also if its block has ended."""
        self._marks = 0
        self._readings: dict[tuple[Node, tuple[Variable, ...]], Reading] = {}

    @property
    def top(self) -> Block:
        return self.blocks[-1]

    @property
    def innermost(self) -> Block:
        """The innermost block that does more than name a witness."""
        return next(block for block in reversed(self.blocks) if block.kind is not Kind.WITNESS)

    @property
    def known(self) -> list[Known]:
        return [one for block in self.blocks for one in block.known]

    @property
    def hypotheses(self) -> tuple[Expression, ...]:
        return (*self.claim.assumptions, *conjuncts(all_of(*(block.hypothesis for block in self.blocks))))

    @property
    def names(self) -> dict[str, Expression]:
        """What each name of the proof stands for. A block hides a name by giving it None."""
        every = {name: value for block in self.blocks for name, value in block.names.items()}
        return {name: value for name, value in every.items() if value is not None}

    def mark(self) -> str:
        """An ending that makes a name differ from all others. No one can type it."""
        self._marks += 1
        return f".{self._marks}"

    def snapshot(self) -> list[Block]:
        """A copy of the open blocks."""
        return [replace(block, known=[*block.known], cases=[*block.cases]) for block in self.blocks]

    def saved(self) -> Callable[[], None]:
        """A function that brings this state back."""
        blocks, copies, shortfalls = [*self.blocks], self.snapshot(), [*self.shortfalls]

        def restore() -> None:
            self.blocks, self.shortfalls = [*blocks], [*shortfalls]
            for block, copy in zip(blocks, copies, strict=True):
                block.known, block.cases = [*copy.known], [*copy.cases]

        return restore

    def read(
        self, formula: Formula, more: dict[str, Expression] | None = None, hiding: Sequence[str] = ()
    ) -> Expression:
        """A formula of the proof, with the names that are in scope here."""
        names = (self._sides() if "HS" in formula.text else {}) | self.names | (more or {})
        values = {Variable(name, value.type): value for name, value in names.items() if name not in hiding}
        key = formula.node, tuple(values)
        reading = self._readings[key] = self._readings.get(key) or reading_of(
            formula, tuple(values), self._read, self.claim.carriers
        )
        self.defined.update(reading.defined)
        return substitute(reading.expression, values)

    def _sides(self) -> dict[str, Expression]:
        """LHS and RHS are the sides of the innermost goal that has two."""
        for block in reversed(self.blocks):
            if isinstance(block.goal, Apply) and block.goal.op in (Op.EQUAL, Op.SUBSET, Op.LESS, Op.AT_MOST):
                return dict(zip(("LHS", "RHS"), block.goal.arguments, strict=True))
        return {}

    def assertion(self, formula: Formula, more: dict[str, Expression] | None = None) -> Expression:
        """A formula that must be true or false."""
        said = self.read(formula, more)
        if said.type != TRUTH:
            raise InputError("this is no statement, as it is neither true nor false", formula.place, FORMS)
        return said

    def shown(self, node: Expression) -> str:
        """An expression in the person's words."""
        return show_expression(for_display(node, self.names))

    def reading(self, formula: Expression, assumptions: Iterable[Expression] | None = None) -> Reading:
        """The formula in the present context, or under other `assumptions`."""
        context = replace(
            self.claim,
            definitions=tuple(self.defined.values()),
            declared=(*self.claim.declared, *(one for block in self.blocks for one in block.ranges)),
            assumptions=self.hypotheses if assumptions is None else tuple(assumptions),
        )
        return about(context, formula)

    def closed_reading(self, formula: Expression) -> Reading:
        """The formula without any context if it needs none, and otherwise in the present one."""
        bare = about(replace(self.reading(formula), declared=(), assumptions=()), formula)
        bodies = [formula, *(definition.body for definition in bare.definitions if not definition.parameters)]
        return self.reading(formula) if bare.carriers or any(map(free_variables, bodies)) else bare

    @staticmethod
    def placement(one: Range) -> Expression:
        """That the variables lie in their range."""
        return member(tuple_with(one.variables), one.over)

    def concluded(self, goal: Known) -> Fact | None:
        """The fact about the claim itself. That of the last line may have a smaller context."""
        if goal.fact is None or goal.fact.statement == holds(self.claim):
            return goal.fact
        return prove(holds(self.claim), Cut(), goal.fact)

    def add(self, known: Known) -> Known:
        self.top.known.append(known)
        return known

    def admit(self, formula: Expression) -> Known:
        """Go on as if a faulty step were right. No certificate comes of this proof."""
        self.faulty = True
        return self.add(Known(formula, admitted=True))

    def stated(self, formula: Expression) -> Known | None:
        """The line that says just this."""
        return next((one for one in reversed(self.known) if one.formula == formula), None)

    def either_ors(self) -> Iterator[tuple[Expression, ...]]:
        """The alternatives of each "or" that is known, the latest first."""
        placed = [self.placement(one) for block in self.blocks for one in block.ranges]
        for formula in reversed([*placed, *self.hypotheses, *(line.formula for line in self.known)]):
            yield from alternatives(formula, self.defined)

    def cases_left(self) -> list[Expression]:
        """The other alternatives of the "or" to which the cases so far belong."""
        done = {normal(hypothesis) for hypothesis, _ in self.top.cases}
        for options in self.either_ors():
            if len(left := [one for one in options if normal(one) not in done]) < len(options):
                return left
        return []

    def derived(
        self, formula: Expression, lines: Sequence[Known], *, small: bool = True, near: bool = False
    ) -> Known | None:
        """The formula, if it follows from these lines and the hypotheses, or those that are `near` to it."""
        hints: list[Instance | Cases] = [*self._numbers_to_try(formula, lines)]
        lines = [*(line for block in self.blocks for line in block.typing), *lines]
        said = [line.formula for line in lines]
        supposed = self._near_hypotheses(formula) if near else self.hypotheses
        placed = [self.placement(one) for block in self.blocks for one in block.ranges]
        hints += map(Cases, implicit_atoms((formula, *supposed, *said, *placed), self.defined))
        step = _attempt(
            self._sequent(formula, (*supposed, *said)),
            small=small,
            hints=hints,
        )
        return self._by(Cut(), formula, Known(formula, step), *lines) if step else None

    def _sequent(self, formula: Expression, assumptions: Sequence[Expression]) -> Reading:
        """A step by itself, without the sets and functions that it does not mention."""
        whole = self.reading(formula, dict.fromkeys(conjuncts(all_of(*assumptions))))
        roots = (formula, *assumptions, *(definition.body for definition in whole.definitions))
        used, kept = set[Variable]().union(*map(free_variables, roots)), list[Range]()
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
        self, formula: Expression, also: Sequence[Known] = (), *, briefly: bool = False
    ) -> Known | None:
        """The formula, if a small step leads to it. The lines that most likely serve are tried first.

        With `briefly`, the others are left out if they are many.
        """
        if found := self.stated(formula):
            return found
        every = self.known
        near = self._near(formula, every)
        if found := self.derived(formula, [*near, *also], near=True):
            return found
        left_out = len(every) - len(near) + len(self.hypotheses) - len(self._near_hypotheses(formula))
        is_worth_trying = left_out > 0 and not (briefly and left_out > MANY_LINES)
        return self.derived(formula, [*every, *also]) if is_worth_trying else None

    def _near(self, formula: Expression, every: Sequence[Known]) -> list[Known]:
        if len(every) <= NEAR_LINES:
            return list(every)
        own = set(atoms(formula))
        own.update(*(atoms(spelled) for atom in [*own] if (spelled := meaning(atom, self.defined))))
        sharing = [line for line in every[:-NEAR_LINES] if not own.isdisjoint(line.atoms)]
        return [*sharing[-NEAR_LINES:], *every[-NEAR_LINES:]]

    def entails(self, given: Expression, wanted: Expression) -> bool:
        """Whether one formula gives another in a small step, without any of the lines."""
        if set(map(normal, conjuncts(wanted))) <= set(map(normal, conjuncts(given))):
            return True
        hints = map(Cases, implicit_atoms((wanted, given), self.defined))
        return _attempt(self._sequent(wanted, [given]), small=True, hints=hints) is not None

    def equivalent(self, one: Expression, other: Expression) -> bool:
        return self.entails(one, other) and self.entails(other, one)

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
            block.afterwards(self)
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
        facts = [line.fact for line in lines if line.fact]
        return Known(
            formula, prove(holds(self.reading(formula)), rule, *facts) if len(facts) == len(lines) else None
        )


def _attempt(reading: Reading, *, small: bool, hints: Iterable[Instance | Cases] = ()) -> Fact | None:
    budget.spend()
    try:
        return derive(reading, small=small, hints=tuple(hints), work=SMALL_STEP if small else WHOLE_STEP)
    except OutOfTime:
        raise
    except (Undecided, Rejected):
        return None
