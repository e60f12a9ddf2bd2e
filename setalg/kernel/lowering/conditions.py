"""Conditions as formulas: connectives, comparisons, divisibility and the properties of numbers and sets."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic import terms
from setalg.kernel.logic.formulas import FALSE, TRUE, Formula, all_of, negate
from setalg.kernel.logic.terms import Number, Sort, Term
from setalg.kernel.lowering import sets, sizes
from setalg.kernel.lowering.environment import Env, only_size
from setalg.kernel.lowering.meanings import Condition, Meaning, Sized
from setalg.kernel.lowering.regions import has_sort
from setalg.kernel.reading.nodes import Apply, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.values.questions import Infinity

CONNECTIVES = {Op.TRUE, Op.FALSE, Op.NOT, Op.AND, Op.OR, Op.IMPLIES, Op.IFF, Op.IF, Op.ONLY_IF}
RELATIONS = {Op.EQUAL, Op.LESS, Op.AT_MOST, Op.IN, Op.SUBSET, Op.PROPER_SUBSET}
ATOMS = {
    *RELATIONS,
    *(Op.DIVIDES, Op.CONGRUENT, Op.EVEN, Op.ODD, Op.PRIME, Op.COMPOSITE, Op.SQUARE, Op.FINITE, Op.COUNTABLE),
}


def conjunction(parts: Sequence[Expression], env: Env, negated: bool = False) -> Formula:
    """All the parts hold, or with `negated` all fail.

    A part need be defined only where the earlier parts allow it, and the later ones that always are.
    """
    formulas, marks = [], [len(env.risks)]
    for part in parts:
        formula = env.condition(part)
        formulas.append(negate(formula) if negated else formula)
        marks.append(len(env.risks))
    spans = list(pairwise(marks))
    for at, (since, until) in enumerate(spans):
        if since < until:
            safe = (formulas[other] for other, (low, high) in enumerate(spans) if other < at or low == high)
            env.assume(all_of(safe), since, until)
    return all_of(formulas)


def connected(node: Apply, env: Env) -> Meaning:
    """The meaning of a connective or of `if`, whose parts need not all be defined."""
    parts = node.arguments
    match node.op:
        case Op.TRUE | Op.AND:
            formula = conjunction(parts, env)
        case Op.FALSE | Op.OR:
            formula = negate(conjunction(parts, env, negated=True))
        case Op.NOT:
            formula = negate(env.condition(parts[0]))
        case Op.IMPLIES:
            formula = negate(conjunction([parts[0], Apply(Op.NOT, parts[1:])], env))
        case Op.IFF:
            formula = negate(logic.differ(env.condition(parts[0]), env.condition(parts[1])))
        case Op.ONLY_IF:
            env.risk(negate(env.condition(parts[0])), node, "none of the cases applies")
            return env.value(parts[1])
        case _:
            holds, cases = env.condition(parts[0]), []
            for test, part in ((holds, parts[1]), (negate(holds), parts[2])):
                if test != FALSE:
                    with env.assuming(test):
                        cases.append((test, env.value(part)))
            return sets.merged(cases, env, node)
    return Condition(formula)


def atom(node: Apply, values: Sequence[Meaning], env: Env) -> Meaning:
    """The meaning of a relation or a property."""
    return Condition(_atom(node, values, env))


def _atom(node: Apply, values: Sequence[Meaning], env: Env) -> Formula:
    first, last = values[0], values[-1]
    match node.op:
        case Op.EQUAL:
            return sets.same(first, last, env, node)
        case Op.LESS | Op.AT_MOST:
            return sizes.ordered(env.end(first, node), env.end(last, node), node.op is Op.LESS, node)
        case Op.IN:
            return sets.belongs(first, last, env, node)
        case Op.SUBSET:
            return sets.included(first, last, env, node)
        case Op.PROPER_SUBSET:
            return all_of(
                [sets.included(first, last, env, node), negate(sets.included(last, first, env, node))]
            )
        case Op.FINITE:
            return logic.truth(not isinstance(sets.size(first, env, node), Infinity))
        case Op.COUNTABLE:
            if isinstance(first, Sized):
                raise only_size(node)
            if sizes.beth(first) == 0 or not isinstance(sets.size(first, env, node), Infinity):
                return TRUE
            return logic.truth(sizes.known_beth(first, node) == 0)
    numbers = [env.number(value, node) for value in values]
    if node.op is Op.DIVIDES:
        return _divides(numbers[0], numbers[1])
    if node.op is Op.CONGRUENT:
        env.risk(logic.eq(numbers[2], 0), node.arguments[2], "the modulus is zero")
        return _divides(numbers[2], numbers[0] - numbers[1])
    return _number_is(node.op, numbers[0])


def _divides(divisor: Number, value: Number) -> Formula:
    """value is an integer multiple of divisor. Since 1/0 is 0 in a term, this holds of 0 and 0 too."""
    if isinstance(divisor, Term) or divisor == 0:
        return logic.eq(value, divisor * terms.floor(value * terms.inverse(divisor)))
    return logic.divides(divisor.numerator, value * divisor.denominator)


def _number_is(op: Op, value: Number) -> Formula:
    if op in (Op.EVEN, Op.ODD):
        return logic.divides(2, value - (op is Op.ODD))
    if op is Op.SQUARE:
        return all_of([logic.le(0, value), has_sort(terms.sqrt(value).number, Sort.Z)])
    prime = FALSE if isinstance(value, Fraction) else logic.eq(terms.apply("prime", terms.term(value)), 1)
    return all_of([has_sort(value, Sort.Z), logic.le(2, value), prime if op is Op.PRIME else negate(prime)])
