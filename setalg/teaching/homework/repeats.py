"""Whether an answer only repeats its question. This is judged on the two readings, so spelling plays no part.

A repeat is equal to the question's set, so its meaning cannot show it. Instead the question is taken apart into the
operands of its Boolean operations, and an answer that still holds every one of them has worked nothing out. Where
setalg's own answer holds them too, the question leaves nothing to work out.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from setalg.errors import InputError, OutOfTime, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, TRUE
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Computed, Expression, Named, Range, Reading
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, parts, unfolded, walk
from setalg.kernel.reading.types import TRUTH, SetType, coordinates, element_of
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.scope import Scope
from setalg.subjects.sets.decide import equal
from setalg.teaching.homework.forms import BOOLEAN, form, ingredients, is_space

OWN_NAMES = "It is made of the question's own names."

_PLAIN = {
    Op.LIST,
    Op.RANGE,
    Op.CLOSED,
    Op.OPEN,
    Op.LEFT_OPEN,
    Op.RIGHT_OPEN,
    Op.TUPLE,
    Op.NEGATE,
    Op.INFINITY,
}
_SEARCHES = {Op.BIG_UNION, Op.BIG_INTERSECTION, Op.LIMSUP, Op.LIMINF, Op.ALGEBRA, Op.SIGMA, Op.CLOS}


@dataclass(frozen=True)
class Stated:
    """A question or an answer: its reading, with the scope that gives its parts their values."""

    reading: Reading
    scope: Scope

    def opened(self, node: Expression) -> Expression:
        """What a node stands for, past names and past the cut to the domain."""
        while True:
            node = unfolded(node, self.reading.defined)
            if not (isinstance(node, Apply) and node.op is Op.INTERSECTION and self._uncut(node)):
                return node
            node = self._uncut(node)[0]

    def _uncut(self, node: Apply) -> list[Expression]:
        rest = [part for part in node.arguments if part != self.reading.domain]
        return rest if len(rest) == 1 else []

    def operands(self, node: Expression, *, to_names: bool = False) -> Iterator[Expression]:
        """The sets that a node joins by Boolean operations, without the domain. `to_names` stops at names."""
        budget.spend()
        if node == self.reading.domain or is_space(node):
            return
        inner = self.opened(node) if not isinstance(node, Named) else unfolded(node, self.reading.defined)
        if to_names and isinstance(node, Named):
            body = self.reading.defined[node.key].body
            yield from self.operands(body, to_names=True) if isinstance(body, Named) else [node]
        elif isinstance(inner, Apply) and inner.op in BOOLEAN and isinstance(inner.type, SetType):
            yield from (
                operand for part in inner.arguments for operand in self.operands(part, to_names=to_names)
            )
        elif inner is not node:
            yield from self.operands(inner, to_names=to_names)
        else:
            yield node

    @cached_property
    def nodes(self) -> list[Expression]:
        """All its parts, and those of the definitions that it uses other than the domain's."""
        found, pending = dict[Expression, None](), [self.reading.expression]
        while pending:
            budget.spend()
            if (node := pending.pop()) not in found and node != self.reading.domain:
                found[node] = None
                pending += parts(node)
                pending += [unfolded(node, self.reading.defined)] if isinstance(node, Named) else []
                pending += [self.reading.defined[node.key].body] if isinstance(node, Named) else []
        return list(found)

    @cached_property
    def forms(self) -> set[Hashable]:
        """The forms of its parts. A negated comparison counts also as the opposite comparison."""
        return {form(node, self.reading) for node in self.nodes}

    @cached_property
    def sets(self) -> list[Subset | Hypotheses]:
        """The value of each proper part that is a set, or is a condition on one point."""
        whole, domain, found = self.opened(self.reading.expression), self.reading.domain, []
        for node in self.nodes:
            if isinstance(node.type, SetType) and self.opened(node) != whole:
                found.append(node)
            elif isinstance(node, Bind) and node.binder is Binder.SET and domain is not None:
                point = tuple(
                    variable for variable in node.variables if variable in free_variables(node.body)
                )
                if len(point) == len(coordinates(element_of(domain.type))):
                    head = point[0] if len(point) == 1 else Apply(Op.TUPLE, point)
                    conditions = (part for part in list(walk(node.condition))[1:] if part.type == TRUTH)
                    found += [Bind(Binder.SET, (Range(point, domain),), part, head) for part in conditions]
        return list(dict.fromkeys(filter(None, map(self.value, found))))

    def value(self, node: Expression) -> Subset | Hypotheses | None:
        """The set or the class that a part is by itself, if it is one."""
        if free_variables(node):
            return None
        try:
            value = self.scope.lowered(replace(self.reading, expression=node))
        except OutOfTime:
            raise
        except (InputError, Undecided):
            return None
        return value if isinstance(value, (Subset, Hypotheses)) else None

    @property
    def searches(self) -> bool:
        """Whether it holds a computed function, an operation on a whole class, or a quantifier."""
        return any(map(_searches, self.nodes))


def repetition(answer: Stated, question: Stated, model: Stated | None, *, keyed: bool = False) -> str | None:
    """How the answer repeats the question, or None if it shows work of its own.

    A question that is `keyed`, or is one plain list, is the solution itself: only its name is no answer.
    """
    asked = question.reading.expression
    names = list(question.operands(asked, to_names=True))
    if names and all(isinstance(name, Named) and name in answer.nodes for name in names):
        return OWN_NAMES
    if keyed or all(map(_is_plain, walk(question.opened(asked)))):
        return None
    # Conditions have a normal form. An answer that comes out as setalg's own does is worked out.
    own = answer.value(answer.reading.expression)
    for by_meaning in (
        (False,) if model and own and own == model.value(model.reading.expression) else (False, True)
    ):
        if _keeps(answer, question, by_meaning) and not (model and _keeps(model, question, by_meaning)):
            return "It combines the question's own sets." if by_meaning else "It restates the question."
    if question.searches and answer.searches and not (model and model.searches):
        return "It leaves a quantifier, or an operation on a whole class, to be worked out."
    return None


def _keeps(answer: Stated, question: Stated, by_meaning: bool) -> bool:
    """Whether the answer holds each operand of the question: in its form or, if it joins sets, as an equal set."""
    asked = question.reading.expression
    operands = [one for one in question.operands(asked) if not _is_trivial(question.value(one))]
    by_meaning = by_meaning and operands != [question.opened(asked)]

    def kept(operand: Expression) -> bool:
        if (needed := set(ingredients(operand, question.reading))) and needed <= answer.forms:
            return True
        return by_meaning and any(_same(question.value(operand), part) for part in answer.sets)

    return bool(operands) and all(map(kept, operands))


def _is_plain(node: Expression) -> bool:
    return node.op in _PLAIN if isinstance(node, Apply) else not isinstance(node, (Bind, Computed, Named))


def _searches(node: Expression) -> bool:
    match node:
        case Bind(Binder.EXISTS, _, _, Apply(Op.EQUAL)):
            # `exists k : x = 2k` only spells a progression.
            return False
        case Bind(Binder.EXISTS | Binder.FORALL) | Computed():
            return True
    return isinstance(node, Apply) and node.op in _SEARCHES


def _is_trivial(value: Subset | Hypotheses | None) -> bool:
    return isinstance(value, Subset) and any(
        _same(value, Subset(value.domain, formula)) for formula in (TRUE, FALSE)
    )


def _same(one: Subset | Hypotheses | None, other: Subset | Hypotheses) -> bool:
    if isinstance(one, Subset) and isinstance(other, Subset) and one != other:
        with suppress(InputError):
            verdict = budget.attempt(lambda: equal(one, other), budget.SECOND)
            return bool(verdict and verdict.answer)
    return one == other
