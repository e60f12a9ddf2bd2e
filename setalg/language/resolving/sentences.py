"""Quantified sentences that name no set, such as `∃m ∀n : m ≤ n`. X is the only set that they can be about."""

from __future__ import annotations

from itertools import pairwise

from setalg.kernel.reading.nodes import Apply, Numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import NumberType
from setalg.language.resolving.context import Env
from setalg.language.resolving.ranges import SYSTEMS, usual_sort
from setalg.language.syntax import Node, walk

_POSITIVE = Apply(Op.RANGE, (Numeral(1), Apply(Op.INFINITY)))


def is_arithmetic(node: Node, env: Env) -> bool:
    """Whether this is such a sentence, and X is a set of numbers other than all of ℤ, ℚ or ℝ."""
    if not isinstance(env.point_type, NumberType) or env.unfolded(env.universe(node)) in SYSTEMS.values():
        return False
    pending, seen = [node], set[str]()
    while pending:
        text = pending.pop()
        names = set(filter(env.knows, text.free)) - seen
        if "X" in names or not names <= env.file.texts.keys() or any(map(_is_about_sets, walk(text))):
            return False
        seen |= names
        pending += (env.file.texts[name].node for name in names)
    return True


def _is_about_sets(node: Node) -> bool:
    is_set = node.kind in ("braces", "builder", "interval", "tuple", "range", "bracket")
    return is_set or not {"in", "not in", "∋", "⊆"}.isdisjoint(node.operators)


def ranges_over_domain(name: str, quantifier: Node, env: Env) -> bool:
    """Whether a variable of such a sentence ranges over X. On ℕ and ℕ⁺ that is the custom, elsewhere a guess."""
    if any(_is_lower_bound(clause, name) for clause in quantifier.parts[1].parts):
        return False
    domain = env.unfolded(env.universe(quantifier))
    if domain == Apply(Op.NATURALS) or name == "x":
        return True
    if name in ("i", "j", "k") and env.bound:
        # The k of `∀x ∃k : x = 2k + 1` is an integer, even if X does not hold 0.
        return False
    if domain != _POSITIVE or (env.bound and any(_is_multiple(part, name) for part in walk(quantifier))):
        sort = usual_sort(quantifier, env)
        message = f"{name} may range over X or over {sort}, so this can be read in two ways"
        raise quantifier.error(message, f"Write `{name} in X` or `{name} in {sort}`.")
    return True


def _is_lower_bound(clause: Node, name: str) -> bool:
    return clause.kind == "compare" and any(
        (sign in (">", ">=") and left.text == name) or (sign in ("<", "<=") and right.text == name)
        for sign, (left, right) in zip(clause.operators, pairwise(clause.parts), strict=True)
    )


def _is_multiple(node: Node, name: str) -> bool:
    return node.kind in ("adjacent", "product") and node.parts[0].kind == "number" and name in node.free
