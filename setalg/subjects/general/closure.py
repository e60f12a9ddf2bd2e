"""Showing that a set is in a family that is closed under some Boolean operations.

Trying the operations blindly makes far too many sets. So each set gets a fingerprint, its members among some
random points, and the search runs on these bit sets. Only the steps that lead to the wanted set are taken.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import EMPTY, TRUE, Apply, Bind, Binder, Carrier, Expression, Variable
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, map_parts, parts, unfolded
from setalg.kernel.reading.types import ElementType, element_of
from setalg.kernel.records import record
from setalg.kernel.rules.general.building import (
    all_fit,
    call,
    equal,
    instance,
)
from setalg.kernel.rules.general.instances import Cases, Instance, Step
from setalg.kernel.rules.general.regions import BOOLEAN, regions_of
from setalg.subjects.general.branch import Branch
from setalg.subjects.general.laws import leaves

_POINTS = 1024
_MOST_SETS = 100
_TRY_COST = 8


@record
class Operation:
    """`forall A, B in F, condition : result in F`, where the condition is that `empty` is empty."""

    formula: Bind
    result: Expression
    empty: Expression


@record
class _Made:
    """A member, or how an operation makes it from others."""

    term: Expression | None
    operation: Operation | None = None
    sources: tuple[int, ...] = ()


def operation_of(formula: Expression, branch: Branch) -> tuple[Expression, Operation] | None:
    """The family and the operation, if the formula says that a family is closed under a Boolean operation."""
    match formula:
        case Bind(Binder.FORALL, ranges, condition, Apply(Op.IN, (Apply(op) as result, family))) if (
            op in BOOLEAN
        ):
            own = set(formula.variables)
            closed = own.isdisjoint(free_variables(family)) and len(own) <= 2
            if not closed or any(branch.class_of(one.over) != branch.class_of(family) for one in ranges):
                return None
            match condition:
                case Apply(Op.EQUAL, (empty, nothing)) if nothing == EMPTY:
                    return family, Operation(formula, result, empty)
                case Apply(Op.SUBSET, sets):
                    return family, Operation(formula, result, Apply(Op.DIFFERENCE, sets))
            return (family, Operation(formula, result, EMPTY)) if condition == TRUE else None
    return None


def outsiders(family: Expression, branch: Branch) -> list[Expression]:
    """The sets that are said not to be in the family. A term of a sequence that is written out is spelled out."""

    def spelled_out(one: Expression) -> Expression:
        match one:
            case Apply(Op.VALUE, (Bind(Binder.FUNCTION) as sequence, n)) if all_fit([n], sequence.variables):
                forms: Sequence[Expression] = [instance(sequence, [n])[1]]
            case Apply(Op.IF, (_, *forms)):
                pass
            case _:
                return one
        return next(
            (spelled_out(form) for form in forms if branch.class_of(form) == branch.class_of(one)), one
        )

    return [spelled_out(one) for one in branch.members(family, inside=False)]


def closure_steps(branch: Branch) -> Iterator[Step]:
    """Steps that show a set to be in a family, where the branch says that it is not."""
    families: dict[object, tuple[Expression, list[Operation]]] = {}
    for atom, truth in branch.atoms.items():
        if truth and (found := operation_of(atom, branch)):
            families.setdefault(branch.class_of(found[0]), (found[0], []))[1].append(found[1])
    for family, operations in families.values():
        if wanted := outsiders(family, branch):
            closure = _Closure(branch, branch.members(family), operations)
            for one in wanted:
                yield from closure.steps_to(one)


@lru_cache(maxsize=1024)
def _spread(node: Expression) -> Expression:
    """The set with preimages moved inside the Boolean operations, taking functions to be total on their carriers."""
    match node:
        case Apply(Op.PREIMAGE, (f, Apply(op, sets))) if op in BOOLEAN:
            return Apply(op, tuple(_spread(call(Op.PREIMAGE, f, one)) for one in sets))
        case Apply(Op.PREIMAGE, (_, Carrier())) if isinstance(point := element_of(node.type), ElementType):
            return Carrier(point.carrier)
        case Apply(op) if op in BOOLEAN:
            return map_parts(node, _spread)
    return node


class _Closure:
    def __init__(
        self, branch: Branch, members: Sequence[Expression], operations: Sequence[Operation]
    ) -> None:
        self._branch = branch
        self._leaves: dict[Expression, int] = {}
        self._classes: dict[object, int] = {}
        self._random = random.Random(0)
        self._possible = (1 << _POINTS) - 1
        for atom, truth in branch.atoms.items():
            if truth and isinstance(atom, Apply) and atom.op is Op.SUBSET:
                self._possible &= ~self._print(Apply(Op.DIFFERENCE, atom.arguments))
        self._operations = [
            (
                one,
                self._applied(one.result, one.formula.variables),
                self._applied(one.empty, one.formula.variables),
            )
            for one in operations
        ]
        self._made: dict[int, _Made] = {}
        for one in members:
            self._made.setdefault(self._print(one), _Made(one))

    def _print(self, node: Expression) -> int:
        node, defined = _spread(node), self._branch.ground.defined
        for leaf in leaves(node, defined):
            if leaf not in self._leaves:
                fresh = self._random.getrandbits(_POINTS)
                self._leaves[leaf] = self._classes.setdefault(self._branch.class_of(leaf), fresh)
        return (regions_of(node, self._leaves, defined) or 0) & self._possible

    def _applied(self, node: Expression, variables: Sequence[Variable]) -> Callable[..., int]:
        """The fingerprint of a set as a function of those of one or two variables, from its table of values."""
        first, second, kept, table = variables[0], variables[-1], dict(self._leaves), []
        for corner in product((self._possible, 0), repeat=2):
            self._leaves |= {second: corner[1], first: corner[0]}
            table.append(self._print(node))
        self._leaves = {leaf: bits for leaf, bits in self._leaves.items() if leaf not in variables} | kept
        return lambda a, b: (
            (a & b & table[0]) | (a & ~b & table[1]) | (~a & b & table[2]) | (~(a | b) & table[3])
        )

    def steps_to(self, wanted: Expression) -> Iterator[Step]:
        """The instances that make the set, and its equality with what they make."""
        if not self._reach(wanted):
            self._grow(list(self._made), self._print(wanted))
        if self._print(wanted) in self._made:
            steps: list[Step] = []
            made = self._term(self._print(wanted), steps)
            yield from steps
            if made is not None and made != wanted:
                yield Cases(equal(made, wanted))

    def _reach(self, node: Expression) -> bool:
        """Make the set from its parts, and these from theirs."""
        node = _spread(unfolded(node, self._branch.ground.defined))
        if self._print(node) not in self._made and isinstance(node, Apply) and node.op in BOOLEAN:
            first, *others = parts(node)
            if len(others) > 1:
                first, others = Apply(node.op, (first, *others[:-1])), others[-1:]
            if all(self._reach(part) for part in (first, *others)):
                self._grow([self._print(part) for part in (first, *others)], self._print(node))
        return self._print(node) in self._made

    def _grow(self, found: list[int], goal: int) -> None:
        """Apply the operations, breadth first, until the goal is made."""
        seen = set(found)
        for at, newest in enumerate(found):  # the list grows on the way
            if goal in self._made or len(found) > _MOST_SETS:
                return
            older = found[: at + 1]
            for operation, result, obstacle in self._operations:
                count = len(operation.formula.variables)
                pairs = (
                    [*product([newest], older), *product(older, [newest])]
                    if count == 2
                    else [(newest, newest)]
                )
                budget.spend(_TRY_COST * len(pairs))
                for pair in pairs:
                    if (made := result(*pair)) not in seen and not obstacle(*pair):
                        seen.add(made)
                        found.append(made)
                        self._made.setdefault(made, _Made(None, operation, pair[:count]))

    def _term(self, fingerprint: int, steps: list[Step]) -> Expression | None:
        made = self._made[fingerprint]
        if made.operation is None:
            return made.term
        terms = tuple(term for source in made.sources if (term := self._term(source, steps)) is not None)
        if not all_fit(terms, made.operation.formula.variables):
            return None
        steps.append(Instance(made.operation.formula, terms))
        return parts(instance(made.operation.formula, terms)[1])[0]
