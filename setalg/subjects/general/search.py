"""The search for the instances that prove a general statement.

The solver gives a solution of the steps so far. Each quantifier that the solution takes to have a witness gets one.
Each that it takes to hold everywhere is tried at the cheapest terms where the solution does not already satisfy it.
This goes on until no solution is left, and then only the steps that were needed are kept.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, count, product
from typing import NamedTuple

from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.logic.scripts import Session
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Reading, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, parts, walk
from setalg.kernel.reading.types import INTEGER, FunctionType, SetType, alike, is_class
from setalg.kernel.rules.general.axioms import axioms
from setalg.kernel.rules.general.building import (
    NATURALS,
    all_of,
    call,
    equal,
    joined,
    member,
    negation,
    ranging,
    set_of,
    subset,
)
from setalg.kernel.rules.general.ground import Ground
from setalg.kernel.rules.general.instances import (
    Cases,
    Instance,
    LeastElement,
    Regions,
    Step,
    Witness,
    consequence,
    denial,
)
from setalg.kernel.rules.general.preparation import check_plain
from setalg.kernel.rules.general.regions import Diagram
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.questions.answer import holds
from setalg.subjects.general import work
from setalg.subjects.general.branch import Branch, atoms_of
from setalg.subjects.general.candidates import Candidates, is_opaque
from setalg.subjects.general.closure import closure_steps, countable_steps, leaves, operation_of
from setalg.subjects.general.pruning import Transcript, proof

Oracle = Callable[[Expression], Fact | None]
"""Gives the `Answer` for an atom or a size, if it has no arbitrary part and another subject can decide it."""

_STEPS_IN_A_ROUND = 60
_STEP_COST, _TRY_COST = 2000, 150
_OLDEST_IN_A_SMALL_STEP = 3
_BLIND = 4
"""What it costs to try a set or a pair of sets for no particular reason."""
_MOST_CIRCLES = 11
_FREELY = -100
"""The depth of formulas whose atoms are unfolded all the way, even in a small step."""


class _Move(NamedTuple):
    """A step or a further premise, the atom that calls for it, and the age of what it brings in."""

    step: Step | Fact
    trigger: Expression | None
    age: int


def derive(
    reading: Reading,
    premises: Sequence[Fact] = (),
    *,
    small: bool = False,
    hints: Iterable[Step] = (),
    work: float = work.PROOF,
) -> Fact | None:
    """The fact that the answer is yes, from some of the premises, or None if no proof is found within `work`.

    With `small`, the atoms that are written are unfolded only once, and no terms are made up.
    """
    return budget.attempt(lambda: Search(reading, premises, small=small, hints=hints).run(), work)


class Search:
    """The search for one proof. If it runs out of work, `run` may be called again and goes on from there."""

    def __init__(
        self,
        reading: Reading,
        premises: Sequence[Fact] = (),
        *,
        truth: bool = True,
        small: bool = False,
        hints: Iterable[Step] = (),
        oracle: Oracle | None = None,
    ) -> None:
        self._claim, self._small, self._oracle = holds(reading, truth), small, oracle
        denied = denial(self._claim, [premise.statement for premise in premises])
        check_plain(denied.formulas, denied.reading.defined)
        self.ground, self._session = Ground(denied.reading.defined), Session()
        self._transcript, self._sent = Transcript(), 0
        bodies = (definition.body for definition in denied.reading.definitions)
        self._inductive = any(
            _relates_indices(node) for one in (*denied.formulas, *bodies) for node in walk(one)
        )
        self._roots: list[Expression] = []
        self._attached: dict[Expression, list[Expression]] = defaultdict(list)
        self._age: dict[Expression, int] = {}
        self._depth: dict[Expression, int] = {}
        self._unfolded: set[Expression] = set()
        self._steps: dict[Step, None] = {}
        self._consequences: dict[Step, Expression] = {}
        self._by_formula: dict[Expression, list[Instance | Witness]] = defaultdict(list)
        self._made: set[tuple[Step | Fact, Expression | None]] = set()
        self._asked: set[Expression] = set()
        self._taken = {variable.name for one in reading.declared for variable in one.variables}
        self._taken |= {*(carrier.name for carrier in reading.carriers), *reading.defined}
        self._limit, self._noticed = 0, 0
        self.diagrams: dict[Regions, Diagram] = {}
        self.branch: Branch | None = None
        """The last open branch."""
        self.rounds = 0
        for at, formula in enumerate(denied.hypotheses):
            self._add(
                formula, (), None, 0, _FREELY if at < len(reading.declared) and _is_typing(formula) else 0
            )
        self._add(denied.opposite, (), None, 0, 0)
        for premise, formula in zip(premises, denied.premises, strict=True):
            self._add(formula, (premise,), None, 0, 0)
        for step in hints:
            self._take(step, None, 0)

    def run(self) -> Fact | None:
        """The proved claim, or None if there is nothing more to try."""
        while True:
            with budget.grace():
                self._session.add(self._unsent())
            if not self._session.satisfiable():
                with budget.grace():
                    return proof(self._claim, self._transcript, list(self._steps))
            self.rounds += 1
            self.branch = Branch(self.ground, self._session.values(), self._roots, self._attached, self._age)
            moves = self._moves(self.branch)
            with budget.grace():  # a move that is made by half could not be taken up again
                for move, trigger, age in moves:
                    self._take(move, trigger, age)
            budget.spend(_STEP_COST * len(moves))
            if not moves:
                return None

    def _unsent(self) -> str:
        self._transcript.declarations.append(declarations := self.ground.text())
        new, self._sent = self._transcript.assertions[self._sent :], len(self._transcript.assertions)
        return declarations + "".join(f"(assert {condition})\n" for condition, _ in new)

    def _add(
        self,
        formula: Expression,
        owners: tuple[Hashable, ...],
        trigger: Expression | None,
        age: int,
        depth: int,
    ) -> None:
        """Assert a formula, which matters when the `trigger` does, and bring in what follows from its parts."""
        self._transcript.assertions.append((self.ground.formula(formula), owners))
        (self._roots if trigger is None else self._attached[trigger]).append(formula)
        new, self._noticed = self.ground.met[self._noticed :], len(self.ground.met)
        self._age.update(dict.fromkeys(new, age))
        for node in new:
            for regions, diagram in self.diagrams.items():
                self._link(regions, diagram, node)
            for axiom in axioms(node, self.ground.defined):
                self._add(axiom, (node,), node, age, -1)
        self._unfold(formula, depth)

    def _unfold(self, formula: Expression, depth: int) -> None:
        """Bring in the meanings of the atoms. In a small step, only of those at a depth of at most 0."""
        depth = depth if self._small else 0
        for atom in atoms_of(formula):
            if depth >= self._depth.get(atom, math.inf):
                continue
            self._depth[atom] = depth
            if (depth > 0 and not _is_arithmetic(atom)) or (
                inner := meaning(atom, self.ground.defined)
            ) is None:
                continue
            below = depth if isinstance(atom, Apply) and atom.op is Op.EQUAL else depth + 1
            if atom in self._unfolded:
                self._unfold(inner, below)
            else:
                self._unfolded.add(atom)
                self._add(call(Op.IFF, atom, inner), (atom,), atom, self._age.get(atom, 0), below)

    def _link(self, regions: Regions, diagram: Diagram, node: Expression) -> None:
        if link := diagram.link(node):
            self._transcript.assertions.append((link, (regions, node)))

    def _take(self, move: Step | Fact, trigger: Expression | None, age: int) -> None:
        if isinstance(move, Fact):
            self._add(denial(self._claim, [move.statement]).premises[0], (move,), trigger, age, 0)
            return
        self._made.add((move, trigger))
        if move in self._steps:
            if trigger is not None:
                self._attached[trigger].append(self._consequence(move))
            return
        self._steps[move] = None
        depth = 0
        if isinstance(move, (Instance, Witness)):
            self._by_formula[move.formula].append(move)
            depth = self._depth.get(move.formula, 0)
        self._add(self._consequence(move), (move,), trigger, age, depth)
        if isinstance(move, Regions):
            self.diagrams[move] = diagram = Diagram(move.sets, self.ground)
            for node in list(self.ground.met):
                self._link(move, diagram, node)

    def _consequence(self, step: Step) -> Expression:
        if step not in self._consequences:
            self._consequences[step] = consequence(step)
        return self._consequences[step]

    def _moves(self, branch: Branch) -> list[_Move]:
        """The moves that are always made, and the cheapest of the others. The limit rises only if there is none."""
        urgent = [*self._answers(branch), *self._regions(branch)]
        if not self._small:
            urgent += [_Move(step, None, 1) for step in closure_steps(branch) if step not in self._steps]
        urgent += self._witnesses(branch)
        while True:
            candidates = Candidates(branch, self._limit, invent=not self._small, inductive=self._inductive)
            offers = chain(
                self._instances(branch, candidates), self._comparisons(branch), self._inductions(branch)
            )
            new = sorted((move for move in offers if move[:2] not in self._made), key=lambda move: move.age)
            cheap = [move for move in new if move.age <= self._limit + 1]
            spent = self._small and self._limit >= _OLDEST_IN_A_SMALL_STEP
            if urgent or cheap or spent or not (new or candidates.held_back):
                return [*urgent, *cheap[:_STEPS_IN_A_ROUND]]
            self._limit += 1

    def _witnesses(self, branch: Branch) -> Iterator[_Move]:
        """New names, unless the branch already has a term that will do."""
        known = Candidates(branch, self._limit + 1, invent=False, inductive=False)
        for atom, truth in branch.atoms.items():
            if (
                not isinstance(atom, Bind)
                or truth != (atom.binder is Binder.EXISTS)
                or atom in self._unfolded
            ):
                continue
            if any(isinstance(step, Witness) for step in self._by_formula[atom]):
                continue
            choices = known.choices(atom.ranges) if self._age[atom] and len(atom.variables) == 1 else ()
            if not any(self._bears_out(Instance(atom, terms), branch) for terms, _ in choices):
                yield _Move(Witness(atom, tuple(map(self._new_name, atom.variables))), atom, self._age[atom])

    def _bears_out(self, step: Instance, branch: Branch) -> bool:
        budget.spend(_TRY_COST)
        premise, conclusion = parts(self._consequence(step))
        return branch.says(premise if step.formula.binder is Binder.EXISTS else negation(conclusion)) is True

    def _new_name(self, variable: Variable) -> str:
        stem = variable.name.rstrip("'0123456789")
        name = next(
            name for name in chain([stem], (f"{stem}{k}" for k in count(1))) if name not in self._taken
        )
        self._taken.add(name)
        return name

    def _answers(self, branch: Branch) -> Iterator[_Move]:
        opaque = [atom for atom in branch.atoms if atom not in self._unfolded and not isinstance(atom, Bind)]
        for node in [*opaque, *(call(Op.SIZE, one) for one in branch.sized)] if self._oracle else ():
            if node not in self._asked:
                self._asked.add(node)
                if self._oracle and (fact := self._oracle(node)):
                    yield _Move(fact, None, self._age[node])

    def _regions(self, branch: Branch) -> Iterator[_Move]:
        """A Venn diagram for the sets of each kind whose sizes matter."""
        groups: list[dict[Expression, None]] = []
        for one in branch.sized:
            for leaf in leaves(one, self.ground.defined):
                group = next((group for group in groups if alike(next(iter(group)).type, leaf.type)), None)
                if group is None:
                    groups.append(group := {})
                group[leaf] = None
        for group in groups:
            sets = tuple(sorted(group, key=lambda leaf: self._age.get(leaf, 0)))[:_MOST_CIRCLES]
            drawn = any(set(sets) <= set(regions.sets) for regions in self.diagrams)
            if not drawn and (len(sets) > 1 or sets[0] not in branch.sized):
                yield _Move(Regions(sets), None, max(self._age.get(one, 0) for one in sets))

    def _instances(self, branch: Branch, candidates: Candidates) -> Iterator[_Move]:
        for atom, truth in branch.atoms.items():
            if (
                not isinstance(atom, Bind)
                or truth != (atom.binder is Binder.FORALL)
                or atom in self._unfolded
            ):
                continue
            earlier = (step.terms for step in self._by_formula[atom] if isinstance(step, Instance))
            tried = {tuple(map(branch.class_of, terms)) for terms in earlier}
            sources = _sources(atom)
            # Closure under a Boolean operation has a search of its own.
            extra = _BLIND * len(atom.variables) if not self._small and operation_of(atom, branch) else 0
            for terms, cost in candidates.choices(atom.ranges, all_of(atom.condition, atom.body)):
                if sources and not any(member(terms[0], one) in branch.atoms for one in sources):
                    continue
                if (classes := tuple(map(branch.class_of, terms))) not in tried:
                    tried.add(classes)
                    step, cost = Instance(atom, terms), max(cost, self._age[atom]) + extra
                    budget.spend(_TRY_COST)
                    if cost > self._limit or not branch.says(self._consequence(step)):
                        yield _Move(step, atom, cost + 1)

    def _comparisons(self, branch: Branch) -> Iterator[_Move]:
        """Sets that the branch tells apart must differ at some point, and a region that has a size has a point."""
        if self._small:
            return
        outside_atoms = (
            atom for atom, truth in branch.atoms.items() if not truth and isinstance(atom, Apply)
        )
        wanted = {
            atom.arguments[0]: atom
            for atom in outside_atoms
            if atom.op is Op.IN and is_opaque(atom.arguments[1])
        }
        closed = {branch.class_of(found[0]) for atom in branch.atoms if (found := operation_of(atom, branch))}
        for family in branch.terms:
            if is_class(family.type) and is_opaque(family):
                extra = _BLIND if branch.class_of(family) in closed else 2
                for inside, outside in product(branch.members(family), branch.members(family, inside=False)):
                    cost = max(self._age.get(inside, 0), self._age.get(outside, 0))
                    yield _Move(Cases(equal(inside, outside)), wanted.get(outside), cost + extra)
        for step, one in countable_steps(branch):
            yield _Move(step, wanted.get(one), self._age.get(one, 0) + 1)
        for f, one in product(branch.terms, branch.sized):
            if (
                isinstance(f.type, FunctionType)
                and SetType(f.type.argument) == one.type
                and not self._age[one]
            ):
                yield _Move(Cases(call(Op.FINITE, call(Op.IMAGE, f, one))), None, self._age[f] + 1)
        for regions, diagram in self.diagrams.items():
            for number, symbols in diagram.sizes.items():
                if len(regions.sets) <= 4 or any(branch.values.get(symbol, "0") != "0" for symbol in symbols):
                    yield _Move(Cases(_region_is_empty(regions.sets, number)), None, 2)

    def _inductions(self, branch: Branch) -> Iterator[_Move]:
        """The first number with a property, and the first place where a sequence gains or loses a point."""
        if self._small or not self._inductive:
            return
        changes: dict[tuple[Hashable, Hashable], list[Apply]] = defaultdict(list)
        for atom, truth in branch.atoms.items():
            match atom:
                case Bind(binder, ranges, condition, body) if truth == (binder is Binder.EXISTS):
                    if [variable.type for variable in atom.variables] == [INTEGER] and not self._age[atom]:
                        test = all_of(condition, body if truth else negation(body))
                        numbers = set_of(ranges, atom.variables[0], test)
                        yield _Move(LeastElement(numbers, 0), atom, 2)
                case Apply(Op.IN, (x, Apply(Op.VALUE, (sequence, index)))) if index.type == INTEGER:
                    if self._age[atom] <= 1:
                        changes[branch.class_of(x), sequence].append(atom)
        for atoms in changes.values():
            for atom in atoms if len({branch.atoms[atom] for atom in atoms}) > 1 else ():
                x, (sequence, index) = atom.arguments[0], parts(atom.arguments[1])
                each, k = ranging(NATURALS, atom, name="k")
                inside = member(x, call(Op.VALUE, sequence, k))
                test = all_of(call(Op.AT_MOST, index, k), negation(inside) if branch.atoms[atom] else inside)
                yield _Move(LeastElement(set_of([each], k, test), 0), atom, self._age[atom] + 1)


def _sources(formula: Bind) -> list[Expression]:
    """The domain of a function, if the formula only compares it with a set. That matters only where it is asked for."""
    match formula:
        case Bind(Binder.FORALL, (each,), _, Apply(Op.IN, (x, outer))) if each.variables == (x,):
            return [
                one
                for one in (each.over, outer)
                if isinstance(one, Apply) and one.op is Op.SOURCE and is_opaque(one)
            ]
    return []


def _is_typing(hypothesis: Expression) -> bool:
    """Whether it only says what kind of thing a name stands for."""
    match hypothesis:
        case Apply(Op.IN, (_, Apply(Op.POWER_SET | Op.FUNCTIONS))):
            return True
    return False


def _is_arithmetic(atom: Expression) -> bool:
    """Whether it only says what kind of number something is."""
    match atom:
        case Apply(Op.IN, (_, Apply(Op.NATURALS | Op.INTEGERS | Op.RATIONALS | Op.REALS | Op.RANGE))):
            return True
    return False


def _relates_indices(node: Expression) -> bool:
    """Whether it compares the terms of a sequence at different places, so that induction may help."""
    match node:
        case Apply(Op.VALUE, (_, Apply(Op.ADD))) | Apply(Op.CLOSED_UNDER_INCREASING_UNIONS):
            return True
        case Bind(Binder.SET, ranges, condition) if [one.type for one in node.variables] == [INTEGER]:
            outer = (free_variables(ranges[0].over) | free_variables(condition)).difference(node.variables)
            return any(variable.type == INTEGER for variable in outer)
    return False


def _region_is_empty(sets: Sequence[Expression], number: int) -> Expression:
    inside, outside = ([one for at, one in enumerate(sets) if number >> at & 1 == bit] for bit in (1, 0))
    return subset(joined(Op.INTERSECTION, inside), joined(Op.UNION, outside))
