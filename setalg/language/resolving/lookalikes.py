"""Comparisons that are well formed, but whose signs are also used for something else. They are refused."""

from __future__ import annotations

from collections.abc import Iterator

from setalg.kernel.reading.nodes import Apply, Computed, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import walk as subexpressions
from setalg.language.customs import INTERVALS
from setalg.language.resolving import cutting
from setalg.language.resolving.context import Env, is_number
from setalg.language.syntax import Node, walk

_INFINITY = Apply(Op.INFINITY)


def refuse_hidden_connective(chain: Node) -> None:
    """What looks like one chain may be two statements, joined by a sign for `or`, `if` or `and`."""
    signs = chain.operators
    if "|" in signs[1:-1] and signs.count("|") < len(signs):
        message = "the bar may mean `or` or `divides`, so this can be read in two ways"
        raise chain.error(message, "Write the word.")
    if "<=" in signs[1:-1] and {"⊆", "⊇", "⊊", "⊋"} & set(signs):
        message = "<= may mean `follows from` or an inclusion, so this can be read in two ways"
        raise chain.error(message, "Write ⊆, or turn the statement round and write `implies`.")
    for at, middle in enumerate(chain.parts[1:-1], 1):
        turns = {sign[0] for sign in signs[at - 1 : at + 1]} == {"<", ">"}
        names = [one for part in chain.parts[at - 1 : at + 2] for one in walk(part) if one.kind == "name"]
        for power in _outer_powers(middle):
            base, exponent = power.parts
            is_odd = turns or power.text == "spaced" or base.written in ("0", "1")
            is_caret = "^" in chain.source.text[base.end : exponent.start]
            on_both_sides = len({name.start < exponent.start for name in names}) == 2
            if is_odd and is_caret and on_both_sides:
                message = "^ may mean `and` or a power, so this can be read in two ways"
                raise power.error(message, f"Write `and`, or ({power.written}).")


def _outer_powers(term: Node) -> Iterator[Node]:
    """The powers that no bracket encloses."""
    if term.kind == "power":
        yield term
    if term.kind in ("power", "sum", "product", "adjacent", "sign"):
        for part in term.parts:
            yield from _outer_powers(part)


def refuse_length(size: Expression, place: Node, other: Expression) -> None:
    """Compared with a finite number, `|[0, 2]|` is as likely to be a length as a cardinality."""
    if place.kind != "call" or place.text != "|" or place.parts[0].kind != "interval" or not is_number(other):
        return
    match size:
        case Apply(Op.SIZE, (Apply(op, (low, high)),)) if op in INTERVALS and low != high:
            if not any(map(_may_be_infinite, (low, high, other))):
                interval = place.parts[0].written
                raise place.ambiguous(f"measure({interval}) for the length", f"size({interval})")


def _may_be_infinite(number: Expression) -> bool:
    return any(
        one == _INFINITY or isinstance(one, Computed) or (isinstance(one, Apply) and one.op is Op.SIZE)
        for one in subexpressions(number)
    )


def refuse_extended_reals(interval: Expression, place: Node, other: Expression, env: Env) -> None:
    """`[0, ∞]` is often written for `[0, ∞)`. Compared with that, or with ℝ, it may well hold ∞."""
    if place.kind != "interval" or True not in _infinite_ends(interval):
        return
    if False in _infinite_ends(other) or cutting.is_system(other, env):
        message = f"{place.written} may hold its infinite end or not, so this can be read in two ways"
        raise place.error(message, "A set holds only real numbers. Write a round bracket at that end.")


def _infinite_ends(found: Expression) -> set[bool]:
    """For the infinite ends of an interval, whether they are closed."""
    if not isinstance(found, Apply) or found.op not in INTERVALS:
        return set()
    closed = found.op in (Op.CLOSED, Op.RIGHT_OPEN), found.op in (Op.CLOSED, Op.LEFT_OPEN)
    ends = zip(closed, found.arguments, strict=True)
    return {is_closed for is_closed, end in ends if end in (_INFINITY, Apply(Op.NEGATE, (_INFINITY,)))}


def refuse_powers_of_two(member: Expression, outer: Node, env: Env) -> None:
    """Where a number is looked up in it, `2^ℕ` is as likely to be the powers of two as the power set."""
    if is_number(member) and outer.kind == "power" and outer.parts[0].written == "2":
        exponents = outer.parts[1]
        if cutting.is_system(env.read(exponents), env):
            raise outer.ambiguous(f"{{2^k : k in {exponents.written}}}", f"P({exponents.written})")
