"""Variables that range over X by custom, as in `∃m ∀n : m ≤ n`, which names no set, and in `⋃_{n < 3}` on ℕ."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from setalg.kernel.reading.nodes import Apply, Expression, Numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import NumberType
from setalg.language.resolving.context import Env
from setalg.language.resolving.ranges import SYSTEMS, usual_sort
from setalg.language.resolving.subscripts import is_sequence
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


def counting_numbers(name: str, clauses: Sequence[Node], env: Env) -> Expression | None:
    """X, if it is ℕ or ℕ⁺ and no clause says where the name starts. An index then starts where X does."""
    domain = env.file.domain
    counts = domain is not None and env.unfolded(domain) in (Apply(Op.NATURALS), _POSITIVE)
    is_open_below = not any(_is_lower_bound(one, name) or _is_fixed(one, name) for one in clauses)
    return domain if counts and is_open_below and not env.in_prelude and env.file.cuts else None


def numbers_terms(name: str, node: Node, env: Env) -> bool:
    """Whether the name is the subscript of a defined sequence, as in `A_n`."""
    parts = (one.partition("_") for inner in walk(node) if inner.kind == "name" for one in inner.free)
    return any(index == name and is_sequence(base, env) for base, _, index in parts)


def is_upper_bound(clause: Node, name: str) -> bool:
    """Whether the clause is like `n < 3`, or like `n | 6`."""
    return any(small.text == name for small, _ in _ordered(clause, ("<", "<=", "|", "divides")))


def _is_lower_bound(clause: Node, name: str) -> bool:
    return any(large.text == name for _, large in _ordered(clause, ("<", "<=")))


def _is_fixed(clause: Node, name: str) -> bool:
    """Whether the clause says by other means which values the name takes, as `|n| <= 2` and `n = -1` do."""
    bars = (inner for inner in walk(clause) if inner.kind == "call" and inner.text in ("|", "abs"))
    is_equation = clause.operators == ("==",) and clause.parts[0].text == name
    return is_equation or any(inner.parts and inner.parts[0].text == name for inner in bars)


def _ordered(clause: Node, rising: Sequence[str]) -> list[tuple[Node, Node]]:
    """The links of a comparison, each with its smaller side first."""
    links = zip(clause.operators, pairwise(clause.parts), strict=True) if clause.kind == "compare" else ()
    return [
        (left, right) if sign in rising else (right, left)
        for sign, (left, right) in links
        if sign in (*rising, ">", ">=")
    ]


def _is_multiple(node: Node, name: str) -> bool:
    return node.kind in ("adjacent", "product") and node.parts[0].kind == "number" and name in node.free
