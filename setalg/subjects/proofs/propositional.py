"""Most steps need only propositional logic, once atoms are unfolded and inclusions applied to the elements at hand.

Such a step is settled here by DPLL, which is far quicker than the general search. It also tells which of the
given formulas are needed, so that the kernel gets a short question.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import Apply, Bind, Carrier, Definition, Expression, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import parts
from setalg.kernel.reading.types import ElementType
from setalg.kernel.rules.general.building import all_fit, applies, call, components, negation
from setalg.kernel.rules.general.instances import Instance, consequence
from setalg.kernel.rules.general.unfolding import meaning
from setalg.kernel.rules.questions.answer import CONNECTIVES
from setalg.subjects.proofs.goals import BOOLEAN, atoms, is_in_carrier

Clause: TypeAlias = tuple[int, ...]
"""A disjunction of literals. An atom is a positive number, and its negation the negative one."""

Source: TypeAlias = Expression | Instance | None
"""What a clause is due to: a given formula, an instance, or nothing that a certificate must mention."""

_CLAUSE_COST = 2


class Needed(NamedTuple):
    """The given formulas and the instances from which a step follows."""

    given: frozenset[Expression]
    instances: tuple[Instance, ...]


class Clauses:
    """Tseitin's encoding. It lasts for a whole proof, so that each line is translated once."""

    def __init__(self, defined: Mapping[str, Definition]) -> None:
        self._numbers: dict[Expression, int] = {}
        self.meaning = cache(lambda atom: meaning(atom, defined))
        self.consequence, self.of = cache(consequence), cache(self._asserting)

    def number(self, formula: Expression) -> int:
        return self._numbers.setdefault(formula, len(self._numbers) + 1)

    def _asserting(self, formula: Expression) -> list[Clause]:
        clauses: list[Clause] = []
        clauses.append((self._literal(formula, clauses),))
        return clauses

    def _literal(self, formula: Expression, clauses: list[Clause]) -> int:
        """The literal that stands for a formula. The clauses that define it are added."""
        if not (isinstance(formula, Apply) and formula.op in (*CONNECTIVES, Op.TRUE, Op.FALSE)):
            return self.number(formula)
        op, inner = formula.op, [self._literal(part, clauses) for part in formula.arguments]
        if op is Op.NOT:
            return -inner[0]
        whole = self.number(formula)
        if op is Op.IFF:
            left, right = inner
            clauses += [(-whole, -left, right), (-whole, left, -right)]
            clauses += [(whole, left, right), (whole, -left, -right)]
            return whole
        if op is Op.IMPLIES:
            inner[0] = -inner[0]
        # A conjunction is the negation of a disjunction of negations.
        sign = -1 if op in (Op.AND, Op.TRUE) else 1
        clauses.append((-sign * whole, *(sign * one for one in inner)))
        clauses += [(sign * whole, -sign * one) for one in inner]
        return whole


class Question:
    """Whether a step follows from the given formulas. Their atoms and the `implicit` ones are unfolded once.

    The `declared` formulas say which set holds each set that has a name.
    """

    def __init__(
        self,
        encoding: Clauses,
        step: Expression,
        given: Sequence[Expression],
        implicit: Sequence[Expression],
        declared: Sequence[Expression],
    ) -> None:
        self._encoding, self._declared, self._implicit = encoding, declared, frozenset(implicit)
        self._clauses: list[tuple[Clause, Source]] = []
        self._atoms: dict[Expression, None] = {}
        self._unfolded: set[Expression] = set()
        self._inclusions: dict[Expression, list[Bind]] = defaultdict(list)
        """By their left sides."""
        self._instances: dict[Instance, None] = {}
        self._assert(negation(step), None)
        for formula in reversed(given):
            self._assert(formula, formula)
        for atom in (*self._atoms, *implicit):
            self._unfold(atom)
        self._instantiate()

    def needed(self) -> Needed | None:
        """What the step follows from, if propositional logic is enough."""
        if any(map(is_in_carrier, self._atoms)):
            for declaration in self._declared:
                self._assert(inclusion := self._encoding.meaning(declaration) or declaration, None)
                self._unfold(inclusion)
            self._instantiate()
        if (sources := _refutation(self._clauses, {})) is None:
            return None
        given = frozenset(source for source in sources if isinstance(source, Expression))
        return Needed(given, tuple(one for one in self._instances if one in sources))

    def is_hopeless(self) -> bool:
        """Whether it is no small step at all. That is known only for elements of Boolean combinations of sets.

        There a solution in which each inclusion holds leaves the general search nothing to try.
        """
        quantified = {bind for binds in self._inclusions.values() for bind in binds}
        if not all(atom in quantified or _is_boolean(atom) for atom in self._atoms):
            return False
        if not all(isinstance(parts(parts(one)[1])[0], Carrier) for one in self._declared):
            return False
        granted = (atom for atom in self._atoms if applies(atom, Op.SUBSET) or is_in_carrier(atom))
        return _refutation(self._clauses, dict.fromkeys(map(self._encoding.number, granted), _NONE)) is None

    def _assert(self, formula: Expression, source: Source) -> None:
        self._clauses += [(clause, source) for clause in self._encoding.of(formula)]
        self._atoms.update(dict.fromkeys(atoms(formula)))

    def _unfold(self, atom: Expression) -> None:
        if atom in self._unfolded or (inner := self._encoding.meaning(atom)) is None:
            return
        self._unfolded.add(atom)
        self._assert(call(Op.IFF, atom, inner), None)
        if applies(atom, Op.SUBSET) and isinstance(inner, Bind):
            self._inclusions[inner.ranges[0].over].append(inner)
        for part in atoms(inner) if applies(atom, Op.EQUAL) else ():
            self._unfold(part)

    def _instantiate(self) -> None:
        """Apply each inclusion to each element that may be in its left side."""
        pending = list(self._atoms)
        for atom in pending:  # the list grows on the way
            element, of = parts(atom) if applies(atom, Op.IN) else (atom, atom)
            for inclusion in self._inclusions.get(of, ()):
                step = Instance(inclusion, components(element))
                if step not in self._instances and all_fit(step.terms, inclusion.variables):
                    self._instances[step] = None
                    count = len(self._atoms)
                    self._assert(formula := self._encoding.consequence(step), step)
                    for part in atoms(formula) if inclusion in self._implicit else ():
                        self._unfold(part)
                    pending += islice(self._atoms, count, None)


def _is_boolean(atom: Expression) -> bool:
    """Whether it is `x ∈ S` or `S ⊆ T`, for an arbitrary point and Boolean combinations of arbitrary sets."""

    def is_combination(node: Expression) -> bool:
        if applies(node, *BOOLEAN, Op.COMPLEMENT):
            return all(map(is_combination, parts(node)))
        return isinstance(node, (Variable, Carrier))

    match atom:
        case Apply(Op.IN, (Variable(_, ElementType()), of)):
            return is_combination(of)
        case Apply(Op.SUBSET, (inner, outer)):
            return not isinstance(inner, Carrier) and is_combination(inner) and is_combination(outer)
    return False


_Causes: TypeAlias = frozenset[Source | int]
"""The sources and the decided literals that force something."""

_NONE: _Causes = frozenset()


def _refutation(clauses: Sequence[tuple[Clause, Source]], true: dict[int, _Causes]) -> _Causes | None:
    """Why no solution makes these literals true, or None if one does. This is DPLL with backjumping."""
    true, is_changed = dict(true), True
    while is_changed:
        budget.spend(_CLAUSE_COST * len(clauses))
        is_changed, unsettled = False, []
        for clause, source in clauses:
            if not true.keys().isdisjoint(clause):
                continue
            if len(left := [literal for literal in clause if -literal not in true]) > 1:
                unsettled.append((clause, source))
                continue
            causes = frozenset([source]).union(*(true.get(-literal, ()) for literal in clause))
            if not left:
                return causes
            true[left[0]], is_changed = causes, True
        clauses = unsettled
    if not clauses:
        return None
    choice = next(literal for literal in clauses[0][0] if -literal not in true)
    conflict = _refutation(clauses, true | {choice: frozenset([choice])})
    if conflict is None or choice not in conflict:
        return conflict
    return _refutation(clauses, true | {-choice: conflict - {choice}})
