"""All that a search has asserted: the denial of the claim, the steps so far, and what follows from their parts."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.logic.scripts import Session
from setalg.kernel.reading.nodes import (
    Apply,
    Carrier,
    Expression,
    Named,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import SetType
from setalg.kernel.rules.general.axioms import axioms
from setalg.kernel.rules.general.building import (
    call,
)
from setalg.kernel.rules.general.ground import Ground
from setalg.kernel.rules.general.instances import (
    Instance,
    Regions,
    Step,
    Witness,
    consequence,
    denial,
    expressions_of,
)
from setalg.kernel.rules.general.preparation import check_plain
from setalg.kernel.rules.general.regions import Diagram
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.questions.answer import Answer
from setalg.subjects.general.branch import Branch, atoms_of
from setalg.subjects.general.opening import idle
from setalg.subjects.general.pruning import Transcript

GRANTED = "granted"
"""The source of what a small step takes for granted."""

_FREELY = -100
"""The depth of formulas whose atoms are unfolded all the way, even in a small step."""


class Move(NamedTuple):
    """A step or a further premise, the atom that calls for it, and the age of what it brings in."""

    step: Step | Fact
    trigger: Expression | None
    age: int


class Tableau:
    """The ground question as it grows. Each atom and term has an age: 0 if it is written, and else what it cost."""

    def __init__(
        self, claim: Answer, premises: Sequence[Fact], hints: Sequence[Step], *, small: bool
    ) -> None:
        self.claim, self.small = claim, small
        self.denied = denied = denial(claim, [premise.statement for premise in premises])
        check_plain(denied.formulas, denied.reading.defined)
        self.ground, self.transcript = Ground(denied.reading.defined), Transcript()
        self.age: dict[Expression, int] = {}
        self.unfolded: set[Expression] = set()
        self.steps: dict[Step, None] = {}
        self.made: set[tuple[Step | Fact, Expression | None]] = set()
        self.uses: dict[Expression, list[Instance | Witness]] = defaultdict(list)
        """The steps for each quantifier."""
        self.diagrams: dict[Regions, Diagram] = {}
        self.deferred: list[Expression] = []
        """The declarations of names that nothing mentions. They can only say that some set is not empty."""
        self.consequence = cache(consequence)
        self._session, self._sent, self._noticed = Session(), 0, 0
        self._roots: list[Expression] = []
        self._attached: dict[Expression, list[Expression]] = defaultdict(list)
        self._depth: dict[Expression, int] = {}
        self._ancestors: dict[Expression, frozenset[Expression]] = {}
        self._making: frozenset[Expression] = frozenset()
        written = (*denied.formulas[len(denied.reading.declared) :], *chain(*map(expressions_of, hints)))
        unused = set() if small else idle(denied.reading, written)
        for at, formula in enumerate(denied.hypotheses):
            if at in unused:
                self.deferred.append(formula)
            else:
                is_declaration = at < len(denied.reading.declared)
                self._add(formula, (), None, 0, _FREELY if is_declaration and _is_typing(formula) else 0)
        self._add(denied.opposite, (), None, 0, 0)
        for premise, formula in zip(premises, denied.premises, strict=True):
            self._add(formula, (premise,), None, 0, 0)
        for step in hints:
            self.make(Move(step, None, 0))

    def open_branch(self) -> Branch | None:
        """What a solution of the question says, if there is one."""
        with budget.grace():
            self.transcript.declarations.append(declarations := self.ground.text())
            new, self._sent = self.transcript.assertions[self._sent :], len(self.transcript.assertions)
            self._session.add(declarations + "".join(f"(assert {condition})\n" for condition, _ in new))
        if not self._session.satisfiable():
            return None
        return Branch(self.ground, self._session.values(), self._roots, self._attached, self.age)

    def make(self, move: Move) -> None:
        """Add a step or a premise."""
        step, trigger, age = move
        self.made.add((step, trigger))
        if isinstance(step, Fact):
            self._add(denial(self.claim, [step.statement]).premises[0], (step,), trigger, age, 0)
        elif step in self.steps:
            (self._roots if trigger is None else self._attached[trigger]).append(self.consequence(step))
        else:
            self.steps[step] = None
            depth, self._making = 0, self.lineage([*expressions_of(step), *filter(None, [trigger])])
            if isinstance(step, (Instance, Witness)):
                self._making |= {step.formula}
                self.uses[step.formula].append(step)
                depth = self._depth.get(step.formula, 0)
            self._add(self.consequence(step), (step,), trigger, age, depth)
            if isinstance(step, Regions):
                self.diagrams[step] = Diagram(step.sets, self.ground)
                for node in list(self.ground.met):
                    self._link(step, node)

    def recall(self, age: int) -> None:
        """Add the deferred declarations."""
        while self.deferred:
            self._add(self.deferred.pop(), (), None, age, 0)

    def lineage(self, nodes: Iterable[Expression]) -> frozenset[Expression]:
        """The quantifiers whose steps led to any of the nodes."""
        known = (
            part for node in nodes for part in ([node] if node in self._ancestors else free_variables(node))
        )
        return frozenset[Expression]().union(*(self._ancestors.get(part, ()) for part in known))

    def _add(
        self,
        formula: Expression,
        owners: tuple[Hashable, ...],
        trigger: Expression | None,
        age: int,
        depth: int,
    ) -> None:
        """Assert a formula, which matters when the `trigger` does, and bring in what follows from its parts."""
        self.transcript.assertions.append((self.ground.formula(formula), owners))
        (self._roots if trigger is None else self._attached[trigger]).append(formula)
        new, self._noticed = self.ground.met[self._noticed :], len(self.ground.met)
        self.age.update(dict.fromkeys(new, age))
        self._ancestors.update(dict.fromkeys(new, self._making))
        for node in new:
            for regions in self.diagrams:
                self._link(regions, node)
            for axiom in axioms(node, self.ground.defined):
                self._add(axiom, (node,), node, age, -1)
        self._unfold(formula, depth)

    def _unfold(self, formula: Expression, depth: int) -> None:
        """Bring in the meanings of the atoms. In a small step, only of those at a depth of at most 0."""
        depth = depth if self.small else 0
        for atom in atoms_of(formula):
            if depth >= self._depth.get(atom, math.inf):
                continue
            self._depth[atom] = depth
            if self.small and _is_bookkeeping(atom):
                self.transcript.assertions.append((self.ground.formula(atom), (GRANTED,)))
            inner = meaning(atom, self.ground.defined) if depth <= 0 or _is_of_a_kind(atom) else None
            if inner is None:
                continue
            below = depth if isinstance(atom, Apply) and atom.op is Op.EQUAL else depth + 1
            if atom in self.unfolded:
                self._unfold(inner, below)
            else:
                self.unfolded.add(atom)
                self._add(call(Op.IFF, atom, inner), (atom,), atom, self.age.get(atom, 0), below)

    def _link(self, regions: Regions, node: Expression) -> None:
        if link := self.diagrams[regions].link(node):
            self.transcript.assertions.append((link, (regions, node)))


def _is_typing(hypothesis: Expression) -> bool:
    """Whether it only says what kind of thing a name stands for."""
    match hypothesis:
        case Apply(Op.IN, (_, Apply(Op.POWER_SET | Op.FUNCTIONS))):
            return True
    return False


def _is_of_a_kind(atom: Expression) -> bool:
    """Whether it only says what kind of thing something is, so that even a small step may unfold it."""
    match atom:
        case Apply(Op.IN, (_, Apply(op, arguments))):
            kinds = (Op.NATURALS, Op.INTEGERS, Op.RATIONALS, Op.REALS, Op.RANGE, Op.FUNCTIONS)
            return op in kinds or (op is Op.LIST and not arguments)
    return False


def _is_bookkeeping(atom: Expression) -> bool:
    """Whether it says that something lies where things of its type lie. A small step takes that for granted."""
    match atom:
        case Apply(Op.IN, (_, Apply(Op.SOURCE))):
            return True
        case Apply(Op.IN, (inner, Apply(Op.POWER_SET, (whole,)))) | Apply(Op.SUBSET, (inner, whole)):
            return _is_whole(whole) and inner.type == whole.type
        case Apply(Op.IN, (x, Carrier() as whole)):
            return SetType(x.type) == whole.type
    return False


def _is_whole(node: Expression) -> bool:
    if isinstance(node, Apply) and node.op is Op.POWER_SET:
        return _is_whole(node.arguments[0])
    return isinstance(node, Carrier) or (isinstance(node, Named) and node.key == "X")
