"""Comparisons that are well formed, but whose signs are also used for something else. They are refused."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from setalg.kernel.reading.nodes import Apply, Computed, Expression
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.traversal import walk as subexpressions
from setalg.language.customs import INTERVALS
from setalg.language.resolving import cutting
from setalg.language.resolving.context import Env, is_number
from setalg.language.syntax import Node, walk

_INFINITY = Apply(Op.INFINITY)
_INSIDE_TERM = r"[^\s=<>!≤≥≠⊆⊇⊊⊋]"
_SHIFTED_TERM = re.compile(
    rf"(?<!{_INSIDE_TERM})\d*(?P<term>(?P<sequence>[^\W\d_])_(?P<index>[a-z]))(?P<shift>[+-]\d)(?!{_INSIDE_TERM})"
)
_SHORT_MODULUS = re.compile(r"(?P<residue>-?\d+) \((?P<modulus>\d+)\)")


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
            is_apart = power.text == "spaced" and not _is_everyday_power(base, exponent, chain.parts[at - 1])
            is_odd = turns or is_apart or base.written in ("0", "1")
            is_caret = "^" in chain.source.text[base.end : exponent.start]
            on_both_sides = len({name.start < exponent.start for name in names}) == 2
            if is_odd and is_caret and on_both_sides:
                message = "^ may mean `and` or a power, so this can be read in two ways"
                raise power.error(message, f"Write `and`, or ({power.written}).")


def _is_everyday_power(base: Node, exponent: Node, before: Node) -> bool:
    """Whether this is a square or a cube, or is like `n < 2 ^ n < 9`, where `and` would bound n twice."""
    if base.kind == "number":
        return exponent.written == before.written
    return exponent.written in ("2", "3")


def _outer_powers(term: Node) -> Iterator[Node]:
    """The powers that no bracket encloses."""
    if term.kind == "power":
        yield term
    if term.kind in ("power", "sum", "product", "adjacent", "sign"):
        for part in term.parts:
            yield from _outer_powers(part)


def refuse_tilde(chain: Node, env: Env) -> None:
    """Programs write `x ~= 1` for ≠. Between constants or sets, or with a modulus, it may be ≈ or ≅."""
    for sides in pairwise(chain.parts):
        if "~=" not in chain.source.text[sides[0].end : sides[1].start]:
            continue
        values = [env.read(side) for side in sides]
        is_test = all(map(is_number, values)) and any(map(free_variables, values))
        if not is_test or chain.kind == "congruent" or sides[1].kind == "mod":
            message = "~= may mean ≠, ≈ or ≅, so this can be read in several ways"
            raise chain.error(message, "Write != for `not equal`, or ≡ for a congruence.")


def refuse_shifted_term(node: Node) -> None:
    """Beside another `A_n`, an `A_n+1` without spaces may lack the braces of `A_{n+1}`."""
    text = node.source.text[node.start : node.end]
    found = None if "_{" in text else _SHIFTED_TERM.search(text)
    if found and text.count(found["term"]) > 1:
        sequence, term, index, shift = found.group("sequence", "term", "index", "shift")
        raise node.ambiguous(f"{sequence}_{{{index}{shift}}}", f"{term} {shift[0]} {shift[1]}")


def refuse_shorthand(link: Node) -> None:
    """An equation may lack the word in `2 (mod 5)`."""
    left, right = link.parts
    if link.operators == ("==",) and (found := _SHORT_MODULUS.fullmatch(right.written)):
        residue, modulus = found.groups()
        raise link.ambiguous(f"{left.written} ≡ {residue} (mod {modulus})", f"{residue}*{modulus}")


def refuse_probabilities(link: Node, env: Env) -> None:
    """Beside a sample space Ω, `P(A) < P(B)` is as likely to compare probabilities as power sets."""

    def is_probability(side: Node) -> bool:
        if side.kind in ("sum", "product"):
            return all(map(is_probability, side.parts))
        return side.kind == "call" and side.text == "P"

    has_events = (env.knows("Ω") or env.knows("Omega")) and not env.knows("P")
    if has_events and link.operators[0] in ("==", "<", "<=") and all(map(is_probability, link.parts)):
        message = "P may mean a probability or a power set, so this can be read in two ways"
        raise link.error(message, "Write probability(A, D) for a distribution D, or 2^A.")


def refuse_length(size: Expression, place: Node, other: Expression) -> None:
    """Compared with a finite number, `|[0, 2]|` is as likely to be a length as a cardinality."""
    if (
        place.kind != "call"
        or place.text not in ("|", "len")
        or not is_number(other)
        or _may_be_infinite(other)
    ):
        return
    inner = place.parts[0]
    is_written = any(one.kind == "interval" for one in walk(inner))
    if is_written and isinstance(size, Apply) and size.op is Op.SIZE and _has_length(size.arguments[0]):
        raise place.ambiguous(f"measure({inner.written}) for the length", f"size({inner.written})")


def _has_length(found: Expression) -> bool:
    """Whether it is a bounded interval, or a union or a product of such."""
    if not isinstance(found, Apply):
        return False
    if found.op in INTERVALS:
        low, high = found.arguments
        return low != high and not any(map(_may_be_infinite, (low, high)))
    return found.op in (Op.UNION, Op.PRODUCT) and all(map(_has_length, found.arguments))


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
