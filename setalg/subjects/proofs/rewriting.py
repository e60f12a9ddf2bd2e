"""Rewriting with equations, up to the order and grouping of ∪ and ∩.

Conditions are rewritten as sets are, with "or" for ∪, "and" for ∩ and "not" for the complement.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, TypeAlias

from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import (
    EMPTY,
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binder,
    Carrier,
    Expression,
    Named,
    Variable,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import parts, substitute


class Term(NamedTuple):
    """An operator with its operands, which are flat and sorted where their order does not count."""

    head: str
    operands: tuple[Term, ...] = ()


Equation: TypeAlias = tuple[Term, Term]
_Values: TypeAlias = dict[Term, Term]

WHOLE, NOTHING = Term("whole"), Term("nothing")
_FLAT = (Op.UNION, Op.INTERSECTION)
_UNORDERED = (*_FLAT, Op.SYMMETRIC_DIFFERENCE, Op.EQUAL, Op.IFF)
_AS_SETS = {Op.OR: Op.UNION, Op.AND: Op.INTERSECTION, Op.NOT: Op.COMPLEMENT}
_BOOLEAN = (*_FLAT, Op.COMPLEMENT, Op.DIFFERENCE, Op.SYMMETRIC_DIFFERENCE)
_INDEX = "index."
"""The name of the index in every family, so that the choice of its letter does not count."""
_REACH = 150
"""The most terms that one side is rewritten to."""
_WIDEST = 8
"""The most operands that are shared out among variables in every way."""


def made(head: str, operands: Iterable[Term]) -> Term:
    """The term in its normal form."""
    if head in _FLAT:
        flat = sorted(inner for one in operands for inner in _spread(head, one))
        return flat[0] if len(flat) == 1 else Term(head, tuple(flat))
    return Term(head, tuple(sorted(operands) if head in _UNORDERED else operands))


def _spread(head: str, term: Term) -> tuple[Term, ...]:
    return term.operands if term.head == head else (term,)


def _is_variable(term: Term) -> bool:
    return term.head.startswith("?")


class Terms:
    """Turns expressions into terms and back. The `variables` become ones that match anything.

    With `as_complement`, X \\ A is the complement of A.
    """

    def __init__(
        self, whole: Expression | None, variables: Collection[Variable] = (), *, as_complement: bool = False
    ) -> None:
        self._whole, self._variables, self._as_complement = whole, variables, as_complement
        self._leaves: dict[Expression, Term] = {}
        self._sources: dict[Term, Expression] = {NOTHING: EMPTY} | ({WHOLE: whole} if whole else {})

    def term(self, node: Expression, element: Term | None = None) -> Term:
        """With `element`, the term is the condition that this lies in the set."""
        match node:
            case _ if node in (self._whole, TRUE) or isinstance(node, Carrier):
                return WHOLE
            case _ if node in (EMPTY, FALSE):
                return NOTHING
            case Apply(Op.IN, (inner, of)):
                return self.term(of, self.term(inner))
            case Apply(Op.COMPLEMENT, (inner, _)):
                return made(Op.COMPLEMENT, [self.term(inner, element)])
            case Apply(Op.DIFFERENCE, (whole, inner)) if self._as_complement and self.term(whole) == WHOLE:
                return made(Op.COMPLEMENT, [self.term(inner, element)])
            case Apply(Op.BIG_UNION | Op.BIG_INTERSECTION as op, (Bind(Binder.SET) as family, *_)) if (
                element is None
            ):
                return self._indexed(node, op, family)
            case Apply(Op.VALUE, (family, Variable(name))) if name == _INDEX and family in self._variables:
                return self.term(family)
            case Apply(Op.DIFFERENCE, (*kept, last)) if len(kept) > 1:
                return self.term(Apply(Op.DIFFERENCE, (Apply(Op.DIFFERENCE, tuple(kept)), last)), element)
            case Apply(op, arguments) if op in _BOOLEAN or op in _AS_SETS:
                return made(_AS_SETS.get(op, op), (self.term(argument, element) for argument in arguments))
        if element is not None:
            return Term(Op.IN, (element, self.term(node)))
        if isinstance(node, Variable) and node in self._variables:
            return Term(f"?{node.name}")
        if below := parts(node):
            head = node.op if isinstance(node, Apply) else node.key if isinstance(node, Named) else ""
            term = made(head or (node.binder if isinstance(node, Bind) else "call"), map(self.term, below))
        else:
            name = node.name if isinstance(node, (Variable, Named)) else f"~{len(self._leaves)}"
            term = self._leaves.setdefault(node, Term(f":{name}"))
        self._sources.setdefault(term, node)
        return term

    def _indexed(self, node: Expression, op: Op, family: Bind) -> Term:
        """The union or the intersection of a family, with its range, its condition and its general member."""
        first = family.variables[0]
        index = {first: replace(first, name=_INDEX)}
        ranges = made("ranges", (self.term(substitute(part, index)) for part in parts(family)[:-1]))
        term = made(
            op, [Term("?ranges") if self._variables else ranges, self.term(substitute(family.body, index))]
        )
        self._sources.setdefault(term, node)
        return term

    def expression(self, term: Term) -> Expression | None:
        """The set that a term stands for, if all its parts outside the Boolean operations have been met."""
        if term.head not in _BOOLEAN:
            return self._sources.get(term)
        operands = [self.expression(operand) for operand in term.operands]
        operands += [self._whole] if term.head == Op.COMPLEMENT else []
        return None if None in operands else Apply(Op(term.head), tuple(filter(None, operands)))


def matches(pattern: Term, term: Term, values: _Values) -> Iterator[_Values]:
    """Each way to extend `values` so that the pattern becomes the term."""
    if _is_variable(pattern):
        if values.get(pattern, term) == term:
            yield values | {pattern: term}
    elif pattern.head == term.head and pattern.head in _UNORDERED:
        yield from (
            found for found, rest in _among(pattern, pattern.operands, term.operands, values) if not rest
        )
    elif pattern.head == term.head and len(pattern.operands) == len(term.operands):
        found = [values]
        for own, other in zip(pattern.operands, term.operands, strict=True):
            found = [more for so_far in found for more in matches(own, other, so_far)]
        yield from found


def _among(
    whole: Term, patterns: Sequence[Term], terms: Sequence[Term], values: _Values
) -> Iterator[tuple[_Values, Sequence[Term]]]:
    """Match each pattern with operands of its own, and give those that are left over."""
    if not patterns:
        yield values, terms
        return
    budget.spend(20)
    first, *others = sorted(patterns, key=_is_variable)
    several = _is_variable(first) and whole.head in _FLAT and len(terms) <= _WIDEST
    for count in range(1, len(terms) + 1 if several else 2):
        for chosen in combinations(range(len(terms)), count):
            part = made(whole.head, [terms[at] for at in chosen]) if count > 1 else terms[chosen[0]]
            rest = [term for at, term in enumerate(terms) if at not in chosen]
            for found in matches(first, part, values):
                yield from _among(whole, others, rest, found)


def _filled(pattern: Term, values: _Values) -> Term:
    return values.get(pattern) or made(pattern.head, (_filled(one, values) for one in pattern.operands))


def rewritten(term: Term, equation: Equation) -> Iterator[Term]:
    """Each result of using the equation once, from left to right."""
    left, right = equation
    if left.head == term.head and term.head in _FLAT:
        for values, rest in _among(left, left.operands, term.operands, {}):
            yield made(term.head, [_filled(right, values), *rest])
    else:
        yield from (_filled(right, values) for values in matches(left, term, {}))
    for at, operand in enumerate(term.operands):
        for new in rewritten(operand, equation):
            yield made(term.head, [*term.operands[:at], new, *term.operands[at + 1 :]])


def reachable(term: Term, equations: Sequence[Equation]) -> dict[Term, None]:
    """The term and those to which the equations lead from it: the nearest, and those on the way to a last one."""
    found = {term: None}
    for current in (pending := [term]):
        if len(found) > _REACH:
            break
        new = [one for equation in equations for one in rewritten(current, equation) if one not in found]
        pending += dict.fromkeys(new)
        found.update(dict.fromkeys(new))
    for equation in equations if len(found) > _REACH else ():
        last: Term | None = term
        for _ in range(_REACH):
            if last is None or not (last := next(rewritten(last, equation), None)):
                break
            found[last] = None
    return found


def related(left: Term, right: Term, equations: Sequence[Equation]) -> bool:
    """Whether the equations, used at one place or more, turn each of two different terms into the other."""
    if left == right:
        return any(one == other for one, other in equations)
    near = [{new for equation in equations for new in rewritten(side, equation)} for side in (left, right)]
    if right in near[0] or left in near[1]:
        return True
    return not reachable(left, equations).keys().isdisjoint(reachable(right, equations))


def is_renaming(equation: Equation, sides: Equation) -> bool:
    """Whether the sides are those of the equation, in either order, with other letters for its variables."""
    return any(
        len(set(values.values())) == len(values) and all(_is_letter(value) for value in values.values())
        for values in matches(made(Op.EQUAL, equation), made(Op.EQUAL, sides), {})
    )


def _is_letter(term: Term) -> bool:
    """Whether it is a name, the general member of a named family, or the range of an index."""
    return not term.operands or term.head in (Op.VALUE, "ranges")


def shape(term: Term) -> Term:
    """The term with all its letters made the same."""
    return made(term.head, map(shape, term.operands)) if term.operands else Term("")
