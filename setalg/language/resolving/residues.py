"""Forms that mean something else in modular arithmetic than they do among the real numbers."""

from __future__ import annotations

import math
from fractions import Fraction

from setalg.kernel.logic import formulas as logic
from setalg.kernel.lowering.meanings import Condition
from setalg.kernel.reading.nodes import Apply, Expression, Numeral
from setalg.kernel.reading.operators import Op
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


def refuse_quotient(left: Node, divisor: Node, env: Env) -> None:
    """`Z/2` is as likely to be the residues as the halves of integers, unless X has fractions."""
    is_integers = left.kind == "name" and left.text in ("Z", "ℤ") and not env.knows(left.text)
    if is_integers and env.point_type in (None, INTEGER):
        m = divisor.written
        raise joined("product", left, divisor).ambiguous(f"Z_{m} for the residues", f"{{k/{m} : k in Z}}")
