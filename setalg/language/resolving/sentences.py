"""Variables that range over X by custom, as in `∃m ∀n : m ≤ n`, which names no set, and in `⋃_{n < 3}` on ℕ."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.terms import Sort
from setalg.kernel.lowering.environment import impossible
from setalg.kernel.reading.nodes import Apply, Bind, Binder, Expression, Numeral, Range, point_type
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.types import INTEGER, NumberType, coordinates
from setalg.language.customs import INDICES
from setalg.language.resolving import cutting
from setalg.language.resolving.context import Env, is_number, is_set
from setalg.language.resolving.ranges import SYSTEMS, usual_sort
from setalg.language.resolving.subscripts import is_sequence
from setalg.language.resolving.variables import mentions
from setalg.language.syntax import Node, declared_by, walk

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
        return env.takes_other_range(quantifier, message, f"Write `{name} in X` or `{name} in {sort}`.")
    return True


def counting_numbers(name: str, clauses: Sequence[Node], env: Env) -> Expression | None:
    """X, if it is ℕ or ℕ⁺ and no clause bounds the name from below. An index then starts where X does."""
    domain = env.file.domain
    counts = domain is not None and env.unfolded(domain) in (Apply(Op.NATURALS), _POSITIVE)
    is_open_below = not any(_may_be_negative(one, name) for one in clauses)
    return domain if counts and is_open_below and not env.in_prelude and env.file.cuts else None


def with_guesses(ranges: Sequence[Range], node: Node, clauses: Sequence[Node], env: Env) -> tuple[Range, ...]:
    """The ranges of a binder, with a mark on each ℤ that could as well be ℕ. The mark is in its origin.

    That is so if X holds only natural numbers, and neither the user nor a clause has said where it starts.
    """

    def is_guess(one: Range) -> bool:
        name = one.variables[0].name.rstrip("'")
        is_told = any(
            _may_be_negative(clause, name) or name in (other.text for other in declared_by(clause))
            for clause in clauses
        )
        return one.over == SYSTEMS[Sort.Z] and one.over.origin is None and not is_told and _is_natural(env)

    marked = Apply(Op.INTEGERS, origin=node.derived("universe"))
    return tuple(replace(one, over=marked) if is_guess(one) else one for one in ranges)


def guessed(node: Bind) -> list[Range]:
    """The ranges that `with_guesses` marked, in a quantifier or a set of points. A class has integer parameters."""

    def is_marked(over: Expression) -> bool:
        return isinstance(over.origin, Node) and over.origin.kind == "universe" and over == SYSTEMS[Sort.Z]

    return [one for one in node.ranges if is_marked(one.over) and not is_set(node.body)]


def least_value(node: Bind, env: Env) -> int:
    """Where the guessed variables of a binder might start: at 1 on ℕ⁺, and otherwise at 0.

    A quotient, such as the k of `∃k : x = 2k + 1`, may be 0 even if X does not hold it.
    """
    if env.file.domain is None or env.unfolded(env.file.domain) != _POSITIVE:
        return 0
    names = [variable.name.rstrip("'") for one in guessed(node) for variable in one.variables]
    if node.binder is Binder.SET or len(names) > 1 or not isinstance(node.origin, Node):
        return 1
    return 0 if any(_is_multiple(part, names[0]) for part in walk(node.origin)) else 1


def _is_natural(env: Env) -> bool:
    """Whether X is given, and all coordinates of its points are natural numbers."""
    space = env.file.space
    if space is None or not env.file.cuts or env.in_prelude:
        return False
    negative = logic.any_of(logic.lt(one.term, 0) for one in space.variables)
    of_integers = set(coordinates(point_type(space))) == {INTEGER}
    return of_integers and impossible(logic.all_of([space.formula, negative]))


def numbers_terms(name: str, node: Node, env: Env) -> bool:
    """Whether the name is in the subscript of a defined sequence, as in `A_n` and `A_{n+1}`."""
    for inner in walk(node):
        base, _, index = inner.text.partition("_")
        if inner.kind == "name" and index == name and is_sequence(base, env):
            return True
        if inner.kind == "index" and name in inner.parts[1].free and is_sequence(inner.parts[0].text, env):
            return True
    return False


def custom_range(name: str, quantifier: Node, env: Env) -> Expression | None:
    """X, if custom says that this quantified variable ranges over it, although a set is named. Otherwise None."""
    clauses = quantifier.parts[1].parts
    is_peer = _is_only_compared_with_points(name, quantifier, env)
    if is_peer and name in ("y", "z") and env.unfolded(env.universe(quantifier)) not in SYSTEMS.values():
        return env.file.domain
    is_index = (name in INDICES and not env.bound) or numbers_terms(name, quantifier, env)
    is_capped = any(is_upper_bound(clause, name) for clause in clauses)
    if is_capped and env.file.domain is not None and env.unfolded(env.file.domain) == _POSITIVE:
        # The k of `∃k < x : x = 2k + 1` may be 0, even if X does not hold it.
        is_capped = not any(_is_multiple(part, name) for part in walk(quantifier))
    if is_peer or is_index or is_capped:
        return counting_numbers(name, clauses, env)
    return None


def _is_only_compared_with_points(name: str, quantifier: Node, env: Env) -> bool:
    """Whether the name enters no term, and is compared with a variable over X, as y is in `∀y : x ≤ y`."""
    if not isinstance(env.point_type, NumberType) or not env.file.cuts or env.in_prelude:
        return False
    inside = [inner for part in quantifier.parts[1:] for inner in walk(part)]
    comparisons = [
        one for one in inside if one.kind == "compare" and name in (part.text for part in one.parts)
    ]
    sides = {part for one in comparisons for part in one.parts if part.kind == "name"}
    uses = (one for one in inside if one.kind in ("name", "call") and name in mentions(one, env))
    points = (env.bound[one.text] for one in sides if one.text != name and one.text in env.bound)
    meets_term = any(part.parts for one in comparisons if "in" not in one.operators[0] for part in one.parts)
    return (
        all(one in sides for one in uses)
        and not meets_term
        and any(is_number(one) and cutting.lies_inside(one, env) for one in points)
    )


def is_upper_bound(clause: Node, name: str) -> bool:
    """Whether the clause is like `n < 3`, or like `n | 6`."""
    return any(small.text == name for small, _ in ordered(clause, ("<", "<=", "|", "divides")))


def _is_lower_bound(clause: Node, name: str) -> bool:
    return any(large.text == name for _, large in ordered(clause, ("<", "<=")))


def _may_be_negative(clause: Node, name: str) -> bool:
    """Whether the clause makes room for negative values, as `n < 0`, `|n| <= 2`, `n + 2 > 0` and `n = -1` do."""
    for small, large in ordered(clause, ("<", "<=")):
        is_below_zero = large.text == "-" or (large.text == "0" and large.kind == "number")
        if name in large.free or (name in small.free and (is_below_zero or small.text in ("-", "|", "abs"))):
            return True
    return clause.operators == ("==",) and clause.parts[0].text == name


def ordered(clause: Node, rising: Sequence[str]) -> list[tuple[Node, Node]]:
    """The links of a comparison, each with its smaller side first."""
    links = zip(clause.operators, pairwise(clause.parts), strict=True) if clause.kind == "compare" else ()
    return [
        (left, right) if sign in rising else (right, left)
        for sign, (left, right) in links
        if sign in (*rising, ">", ">=")
    ]


def _is_multiple(node: Node, name: str) -> bool:
    return node.kind in ("adjacent", "product") and node.parts[0].kind == "number" and name in node.free
