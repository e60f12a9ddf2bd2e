"""The open blocks of a proof, with the names, the hypotheses and the lines that are in scope."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from setalg.errors import InputError
from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Definition,
    Expression,
    Range,
    Reading,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjuncts, free_variables, substitute
from setalg.kernel.reading.types import TRUTH
from setalg.kernel.rules.general.building import all_of, member, tuple_with
from setalg.kernel.rules.proofs import Induction
from setalg.kernel.rules.questions.answer import about
from setalg.language.printing.readings import show_expression
from setalg.language.proofs.formulas import FORMS
from setalg.language.proofs.moves import Formula, Move
from setalg.language.syntax import Node
from setalg.subjects.proofs.goals import (
    alternatives,
    atoms,
    for_display,
    normal,
)
from setalg.subjects.proofs.lines import Read, reading_of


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
    afterwards: Callable[[], object] | None = None
    """What to do when it has ended."""
    known: list[Known] = field(default_factory=list)
    typing: list[Known] = field(default_factory=list)
    """That its variables lie in the spaces of their types, which goes without saying."""
    cases: list[tuple[Expression, Expression | None]] = field(default_factory=list)
    """The cases just closed in it, each with its last line."""

    @property
    def variables(self) -> tuple[Variable, ...]:
        return tuple(variable for one in self.ranges for variable in one.variables)


class Context:
    """The open blocks, the outermost first."""

    def __init__(self, claim: Reading, read: Read, defined_names: Iterable[str] = ()) -> None:
        self.claim, self._read = claim, read
        declared = (variable.name for variable in claim.variables)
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
