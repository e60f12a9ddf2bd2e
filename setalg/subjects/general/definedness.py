"""The condition that each term of a statement has a value.

The rule `instances` gives 1/0 and √−1 some value of their type, so it would prove that √x is real for each real x.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from setalg.kernel.reading.nodes import TRUE, Apply, Bind, Definition, Expression, Named, Numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import needed, parts, unfolded, walk
from setalg.kernel.reading.types import INTEGER
from setalg.kernel.rules.general.building import (
    NATURALS,
    all_of,
    any_of,
    applies,
    call,
    equal,
    forall,
    implies,
    member,
    negation,
)

_ZERO = Numeral(0)


def partial_terms(node: Expression, defined: Mapping[str, Definition]) -> Iterator[Expression]:
    """The terms that have a value only under a condition, also within definitions."""
    roots = (node, *(definition.body for definition in needed([node], defined)))
    return (part for root in roots for part in walk(root) if _own_condition(part) != TRUE)


def has_value(node: Expression, defined: Mapping[str, Definition]) -> Expression:
    """That no term in the node is undefined, unless a condition beside it makes its value irrelevant."""

    def below(part: Expression) -> Expression:
        return has_value(part, defined)

    def unless_one_holds(settling: Sequence[Expression]) -> Expression:
        known = [all_of(below(one), one) for one in settling]
        return any_of(all_of(*map(below, settling)), *known)

    if not any(partial_terms(node, defined)):
        return TRUE
    match node:
        case Named():
            return below(unfolded(node, defined))
        case Apply(Op.OR, alternatives):
            return unless_one_holds(alternatives)
        case Apply(Op.AND, conjuncts):
            return unless_one_holds([negation(one) for one in conjuncts])
        case Apply(Op.IMPLIES, (premise, conclusion)):
            return unless_one_holds([negation(premise), conclusion])
        case Apply(Op.IF, (test, yes, no)):
            return all_of(below(test), implies(test, below(yes)), implies(negation(test), below(no)))
        case Bind(_, ranges, condition, body):
            inner = all_of(below(condition), implies(condition, below(body)))
            for one in reversed(ranges):
                inner = all_of(below(one.over), forall([one], inner))
            return inner
    return all_of(*map(below, parts(node)), _own_condition(node))


def _own_condition(node: Expression) -> Expression:
    """What the outermost operation asks of its arguments."""
    match node:
        case Apply(Op.DIVIDE | Op.QUOTIENT | Op.REMAINDER | Op.CONGRUENT, (*_, divisor)):
            return _not_zero(divisor)
        case Apply(Op.ROOT, (_, Numeral(degree))) if degree % 2 == 1:
            return TRUE
        case Apply(Op.SQRT | Op.ROOT, (radicand, *_)):
            return _at_least_zero(radicand)
        case Apply(Op.LOG, (value,)):
            return call(Op.LESS, _ZERO, value)
        case Apply(Op.FACTORIAL, (value,)):
            return member(value, NATURALS)
        case Apply(Op.POWER, (base, exponent)):
            return _of_power(base, exponent)
        case Apply(Op.ONLY_IF, (test, _)):
            return test
    return TRUE


def _not_zero(value: Expression) -> Expression:
    plain = (isinstance(value, Numeral) and value.value != 0) or applies(value, Op.FACTORIAL, Op.EXP)
    return TRUE if plain else negation(equal(value, _ZERO))


def _at_least_zero(value: Expression) -> Expression:
    return TRUE if isinstance(value, Numeral) and value.value >= 0 else call(Op.AT_MOST, _ZERO, value)


def _of_power(base: Expression, exponent: Expression) -> Expression:
    """0 has no negative power, and a negative number no fractional one."""
    either = (_not_zero(base), _at_least_zero(exponent))
    return all_of(
        TRUE if TRUE in either else any_of(*either),
        TRUE if exponent.type == INTEGER else _at_least_zero(base),
    )
