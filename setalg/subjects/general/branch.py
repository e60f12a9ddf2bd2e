"""What one solution of the ground question says, as far as it matters. This is an open branch of a tableau.

An atom matters if the solution needs it to satisfy a formula: both parts of a true `and`, but only one of a true `or`.
Terms that the solution makes equal form a class, and the search tries only the oldest term of each.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cache

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import Apply, Expression, Named
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import parts, unfolded
from setalg.kernel.reading.types import TRUTH, Type, within
from setalg.kernel.rules.general.building import call, fits
from setalg.kernel.rules.general.ground import CONNECTIVES, Ground

_NODE_COST = 40


def is_connective(node: Expression) -> bool:
    """Whether a formula is made of others."""
    return isinstance(node, Apply) and node.op in CONNECTIVES


def atoms_of(formula: Expression) -> Iterator[Expression]:
    """The atoms beneath the connectives."""
    if is_connective(formula):
        for part in parts(formula):
            yield from atoms_of(part)
    else:
        yield formula


def truth_of(formula: Expression, atom: Callable[[Expression], bool | None]) -> bool | None:
    """The value of a formula in Kleene's logic, from those of its atoms."""
    if not (isinstance(formula, Apply) and formula.op in CONNECTIVES):
        return atom(formula)
    op, values = formula.op, [truth_of(part, atom) for part in formula.arguments]
    if op is Op.IF:
        return None if values[0] is None else values[1 if values[0] else 2]
    if op in (Op.NOT, Op.IFF):
        return None if None in values else values[0] == (op is Op.IFF and values[1])
    if op is Op.IMPLIES and values[0] is not None:
        values[0] = not values[0]
    decisive = op not in (Op.AND, Op.TRUE)
    return decisive if decisive in values else None if None in values else not decisive


@cache
def _suits(own: Type, wanted: Type) -> bool:
    """Whether a term fits a variable, and is not about another carrier."""
    return fits(own, wanted) and (within(own, wanted) or within(wanted, own))


class Branch:
    """The atoms and terms that matter in a solution. `attached` gives the formulas that each brings with it."""

    def __init__(
        self,
        ground: Ground,
        values: Mapping[str, str],
        roots: Iterable[Expression],
        attached: Mapping[Expression, list[Expression]],
        age: Mapping[Expression, int],
    ) -> None:
        self.ground, self.values, self.age, self._attached = ground, values, age, attached
        self.atoms: dict[Expression, bool] = {}
        self.terms: dict[Expression, None] = {}
        self.sized: dict[Expression, None] = {}
        self._seen: set[Expression] = set()
        self._pending = list(roots)
        for formula in self._pending:  # the list grows on the way
            self._justify(formula)
        budget.spend(_NODE_COST * len(self._seen))
        self._oldest: dict[tuple[Hashable, Type], Expression] = {}
        for term in sorted(self.terms, key=age.__getitem__):
            self._oldest.setdefault((self.class_of(term), term.type), term)
        self._members: dict[tuple[Hashable, bool], dict[Hashable, Expression]] = defaultdict(dict)
        for atom, truth in sorted(self.atoms.items(), key=lambda item: age[item[0]]):
            if isinstance(atom, Apply) and atom.op is Op.IN:
                element, of = atom.arguments
                self._members[self.class_of(of), truth].setdefault(self.class_of(element), element)

    def class_of(self, term: Expression) -> Hashable:
        """The same for terms that the solution makes equal. A term that it does not know is alone."""
        if (name := self.ground.names.get(term)) is None:
            return term
        return self.values.get(name, name)

    def pool(self, of: Type) -> list[Expression]:
        """One term of each class that fits a variable of the type, the oldest first."""
        return [term for (_, own), term in self._oldest.items() if _suits(own, of)]

    def members(self, of: Expression, *, inside: bool = True) -> list[Expression]:
        """The terms that are said to be in the set, or else to be outside it."""
        return list(self._members.get((self.class_of(of), inside), {}).values())

    def says(self, formula: Expression) -> bool | None:
        """The value of a formula, if the atoms that matter settle it."""
        return truth_of(formula, self.atoms.get)

    def _value(self, formula: Expression) -> bool:
        return bool(truth_of(formula, lambda atom: self.values.get(self.ground.names[atom]) == "true"))

    def _justify(self, formula: Expression) -> None:
        if not (isinstance(formula, Apply) and formula.op in CONNECTIVES):
            if formula not in self.atoms:
                self.atoms[formula] = self._value(formula)
                self._pending += self._attached.get(formula, ())
                self._notice(formula)
            return
        op, needed = formula.op, formula.arguments
        if op is Op.IF:
            needed = (needed[0], needed[1 if self._value(needed[0]) else 2])
        elif op in (Op.AND, Op.OR, Op.IMPLIES):
            decisive = [
                part
                for at, part in enumerate(needed)
                if self._value(part) == (op is Op.OR or (op is Op.IMPLIES and at == 1))
            ]
            settled = [part for part in decisive if self.says(part) is not None]
            needed = tuple(settled[:1] or decisive[:1] or needed)
        for part in needed:
            self._justify(part)

    def _notice(self, node: Expression) -> None:
        if node in self._seen:
            return
        self._seen.add(node)
        if node.type != TRUTH and node in self.ground.names:
            self.terms[node] = None
            self._pending += self._attached.get(node, ())
        is_term = isinstance(node, Named) and node.type != TRUTH
        for part in [unfolded(node, self.ground.defined)] if is_term else parts(node):
            self._notice(part)
        match node:
            case Apply(Op.SIZE | Op.FINITE | Op.COUNTABLE, (of,)) if of not in self.sized:
                if (size := call(Op.SIZE, of)) in self.age:
                    self.sized[of] = None
                    self._pending += self._attached.get(size, ())
