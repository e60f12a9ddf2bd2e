"""Forms that mean something else in modular arithmetic than they do among the real numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from setalg.kernel.logic import formulas as logic
from setalg.kernel.lowering.environment import impossible
from setalg.kernel.lowering.meanings import Condition
from setalg.kernel.reading.nodes import TRUE, Apply, Expression, Numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import conjunction, free_variables
from setalg.kernel.reading.types import INTEGER
from setalg.language.resolving.context import Env
from setalg.language.syntax import Node, joined, walk


def refuse_inverse(term: Node, modulus: Expression, env: Env) -> None:
    """Modulo 5, `2^-1` and `1/2` are as likely to be 3 as a half, unless X has fractions."""
    if env.point_type not in (None, INTEGER):
        return
    if not any(part.kind in ("power", "fraction") or "/" in part.operators for part in walk(term)):
        return
    value, size = env.value(env.number(term)), env.value(modulus)
    if not isinstance(value, Fraction) or not isinstance(size, int):
        return
    if value.denominator > 1 and size > 1 and math.gcd(value.denominator, size) == 1:
        residue = value.numerator * pow(value.denominator, -1, size) % size
        raise term.ambiguous(f"{residue} for the residue modulo {size}", "% for the remainder of a fraction")


def refuse_units(node: Node, env: Env) -> None:
    """`Z_6^*` may be the units modulo 6, or all but 0. For a prime the two agree."""
    base = node.parts[0]
    name, _, subscript = base.text.partition("_")
    if base.kind == "index":
        name, subscript = base.parts[0].text, base.parts[1].written
    if node.text != "*" or name not in ("Z", "ℤ") or not subscript or env.knows(name) or env.knows(base.text):
        return
    is_prime = subscript.isdecimal() and env.file.evaluated(Apply(Op.PRIME, (Numeral(int(subscript)),)))
    if is_prime != Condition(logic.TRUE):
        raise node.ambiguous(f"{{k in {base.written} : gcd(k, {subscript}) = 1}}", f"{base.written} \\ {{0}}")


def refuse_equation(left: Expression, right: Expression, node: Node, env: Env) -> None:
    """Among variables that range over `Z_8`, `x^2 = 1` is as likely to be a congruence, unless both agree."""
    sides = (left, right)
    if not (found := _among_residues(sides, env)):
        return
    modulus, within = found
    congruent, equal = Apply(Op.CONGRUENT, (*sides, env.number(modulus))), Apply(Op.EQUAL, sides)
    if _may_hold([*within, congruent, Apply(Op.NOT, (equal,))], env):
        a, b = (part.written for part in node.parts)
        raise node.ambiguous(f"{a} ≡ {b} (mod {_shown(modulus)})", _ordinary(modulus))


def refuse_overflow(term: Expression, node: Node, env: Env, condition: Expression = TRUE) -> None:
    """As a member of a set, `x^2` with x in `Z_5` is as likely to be reduced, if it may leave `Z_5`."""
    if not (found := _among_residues((term,), env)):
        return
    modulus, within = found
    outside = Apply(Op.LESS, (term, Numeral(0))), Apply(Op.AT_MOST, (env.number(modulus), term))
    if _may_hold([*within, condition, Apply(Op.OR, outside)], env):
        raise node.ambiguous(f"({node.written}) % {_shown(modulus)}", _ordinary(modulus))


def _among_residues(terms: Sequence[Expression], env: Env) -> tuple[Node, list[Expression]] | None:
    """If the terms are polynomials in variables that range over `Z_m`: that m, and the ranges as conditions."""
    if not any(map(_computes, terms)) or not all(map(_is_polynomial, terms)):
        return None
    variables = {variable for term in terms for variable in free_variables(term)}
    ranges = {
        subject: over
        for subject, over in {**env.file.ranges, **env.ranges}.items()
        if not variables.isdisjoint(free_variables(subject))
    }
    moduli = [_modulus(over, env) for over in ranges.values()]
    if not moduli or not all(moduli) or (modulus := moduli[0]) is None:
        return None
    return modulus, [Apply(Op.IN, pair) for pair in ranges.items()]


def _may_hold(conditions: Sequence[Expression], env: Env) -> bool:
    found = env.file.evaluated(conjunction(conditions))
    return not (isinstance(found, Condition) and impossible(found.formula))


def _shown(modulus: Node) -> str:
    return modulus.text if modulus.kind == "number" else modulus.written


def _ordinary(modulus: Node) -> str:
    return f"{{0..{_shown(modulus)} - 1}} as the range, for ordinary arithmetic"


def _computes(term: Expression) -> bool:
    return isinstance(term, Apply) and bool(free_variables(term))


def _is_polynomial(term: Expression) -> bool:
    if isinstance(term, Apply):
        return term.op in (Op.ADD, Op.NEGATE, Op.MULTIPLY, Op.POWER) and all(
            map(_is_polynomial, term.arguments)
        )
    return term.type == INTEGER


def _modulus(over: Expression, env: Env) -> Node | None:
    """The m of a range that is written `Z_m`, or as a power of that."""
    found = env.unfolded(over)
    if isinstance(found, Apply) and found.op is Op.PRODUCT and len(set(found.arguments)) == 1:
        return _modulus(found.arguments[0], env)
    text = found.origin
    is_range = isinstance(found, Apply) and found.op is Op.RANGE
    if is_range and isinstance(text, Node) and text.kind == "index" and text.parts[0].text in ("Z", "ℤ"):
        return text.parts[1]
    return None


def refuse_quotient(left: Node, divisor: Node, env: Env) -> None:
    """`Z/2` is as likely to be the residues as the halves of integers, unless X has fractions."""
    is_integers = left.kind == "name" and left.text in ("Z", "ℤ") and not env.knows(left.text)
    if is_integers and env.point_type in (None, INTEGER):
        m = divisor.written
        raise joined("product", left, divisor).ambiguous(f"Z_{m} for the residues", f"{{k/{m} : k in Z}}")
