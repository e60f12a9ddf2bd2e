"""Conditions: connectives, comparisons, membership and congruences."""

from __future__ import annotations

from dataclasses import replace
from itertools import compress, pairwise

from setalg.kernel.logic import formulas as logic
from setalg.kernel.lowering.meanings import Condition
from setalg.kernel.reading.nodes import (
    EMPTY,
    FALSE,
    TRUE,
    Apply,
    Bind,
    Binder,
    Computed,
    Expression,
    Letter,
    Named,
    Numeral,
    Range,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables, walk
from setalg.kernel.reading.types import (
    INTEGER,
    LETTER,
    TREE,
    TRUTH,
    WORD,
    SetType,
    Type,
    alike,
    coordinates,
    is_class,
    is_mixed,
    is_point,
)
from setalg.language.resolving import cutting, learning, literals, lookalikes, residues, words
from setalg.language.resolving.context import (
    Env,
    Want,
    as_class,
    as_number,
    built,
    describe,
    element_type,
    is_definite,
    is_number,
    is_set,
    is_written_out,
    joined_by,
    mismatch,
    negated,
)
from setalg.language.syntax import Node, joined, ungrouped

_REVERSED = {">": "<", ">=": "<=", "∋": "in", "⊇": "⊆", "⊋": "⊊", "⊃": "⊂", "multiple-of": "divides"}
_CONNECTIVES = {
    "not": Op.NOT,
    "and": Op.AND,
    "or": Op.OR,
    "iff": Op.IFF,
    "implies": Op.IMPLIES,
    "->": Op.IMPLIES,
}
_ZERO = Numeral(0)


def read_connective(node: Node, env: Env, want: Want) -> Expression:
    if node.kind == "truth":
        return replace(TRUE if node.text == "true" else FALSE, origin=node)
    op, parts = _CONNECTIVES[node.kind], [env.condition(part) for part in node.parts]
    return joined_by(op, node, parts) if op in (Op.AND, Op.OR) else built(op, node, *parts)


def read_comparison(node: Node, env: Env, want: Want) -> Expression:
    if len(node.operators) > 1 and set(node.operators) == {"!="}:
        raise node.error("a chain of != does not say which pairs differ", "Write each pair, joined by `and`.")
    lookalikes.refuse_tilde(node, env)
    if node.parts[-1].kind == "mod" and (congruence := _with_modulus(node, env)):
        return congruence
    lookalikes.refuse_hidden_connective(node)
    links = []
    for operator, (left, right) in zip(node.operators, pairwise(node.parts), strict=True):
        is_denied, operator = operator.startswith("not "), operator.removeprefix("not ")
        if operator == "!=":
            is_denied, operator = not is_denied, "=="
        place = joined("compare", left, right, operators=(operator,))
        lookalikes.refuse_shorthand(place)
        if operator == "∋" and "contains" in node.source.text[left.end : right.start]:
            _refuse_containment(left, right, env, place)
        if operator in _REVERSED:
            operator, left, right = _REVERSED[operator], right, left
        links.append(negated(_link(operator, left, right, env, place), place, is_denied))
    return joined_by(Op.AND, node, links)


def _refuse_containment(outer: Node, inner: Node, env: Env, node: Node) -> None:
    """Between two sets of the same kind of points, `contains` is as likely to mean ⊇ as ∋."""
    if ungrouped(inner).kind != "braces" or not is_point(element_type(whole := env.read(outer))):
        return
    if not is_mixed(whole.type) and alike(env.read(inner).type, whole.type):
        raise node.ambiguous(f"{inner.written} ⊆ {outer.written}", f"{inner.written} ∈ {outer.written}")


def _with_modulus(node: Node, env: Env) -> Expression | None:
    """`a = b mod m` as a congruence, or None where it compares a with a remainder and both readings agree."""
    left, (residue, modulus) = node.parts[-2], node.parts[-1].parts
    if node.operators[-1] in ("in", "not in"):
        raise node.error(
            "mod does not apply to membership", f"Write {left.written} % {modulus.written} in ..."
        )
    if node.operators[-1] not in ("==", "!=") or node.source.text.startswith("mod", node.parts[-1].start):
        return None
    a, b, m = (env.value(env.number(part)) for part in (left, residue, modulus))
    is_reduced = isinstance(a, int) and not left.free and (a == 0 or (isinstance(m, int) and 0 <= a < m))
    if is_reduced or (left.kind == "mod" and env.number(left.parts[1]) == env.number(modulus)):
        return None
    is_small = isinstance(b, int) and (not isinstance(m, int) or abs(b) < m)
    if len(node.parts) == 2 and not residue.free and (left.free or is_small):
        return read_congruence(
            replace(node, kind="congruent", parts=(left, residue, modulus)), env, Want.CONDITION
        )
    congruence = f"{left.written} ≡ {residue.written} (mod {modulus.written})"
    raise node.ambiguous(congruence, f"{left.written} = ({residue.written}) % {modulus.written}")


def read_congruence(node: Node, env: Env, want: Want) -> Expression:
    lookalikes.refuse_tilde(node, env)
    *values, modulus = map(env.number, node.parts)
    for term in node.parts[:-1]:
        residues.refuse_inverse(term, modulus, env)
    # Beside ≡, as in `2^3 = 8 ≡ 1 (mod 7)`, the sign = is equality.
    exact = ("==", "!=", "not ==") if any("≡" in operator for operator in node.operators) else ()
    links = []
    for operator, sides in zip(node.operators, pairwise(values), strict=True):
        link = (
            built(Op.EQUAL, node, *sides) if operator in exact else built(Op.CONGRUENT, node, *sides, modulus)
        )
        links.append(negated(link, node, operator not in ("==", "≡")))
    return joined_by(Op.AND, node, links)


def _link(operator: str, left: Node, right: Node, env: Env, node: Node) -> Expression:
    if about_words := words.link(operator, left, right, env, node):
        return about_words
    if operator == "in":
        return _membership(left, right, env, node)
    if operator in ("|", "divides"):
        return built(Op.DIVIDES, node, env.number(left), env.number(right))
    if operator == "power-of":
        value, base = env.number(left), env.number(right)
        exponent = env.helper(INTEGER)
        holds = built(Op.EQUAL, node, value, built(Op.POWER, right, base, exponent))
        return Bind(Binder.EXISTS, (Range((exponent,), Apply(Op.NATURALS)),), TRUE, holds, origin=node)
    if operator == "≡":
        raise node.error("a congruence needs a modulus", "Write it as in x ≡ 1 (mod 3).")
    if operator == "⊂":
        raise node.ambiguous(f"{left.written} ⊆ {right.written}", f"{left.written} ⊊ {right.written}")
    lookalikes.refuse_probabilities(joined("compare", left, right, operators=(operator,)), env)
    first, second = _sides(operator, left, right, env)
    for side, place, other in ((first, left, second), (second, right, first)):
        lookalikes.refuse_length(side, place, other)
        lookalikes.refuse_extended_reals(side, place, other, env)
    if any(is_set(side) or side.type == TREE for side in (first, second)) or operator in "⊆⊊":
        return _between_sets(operator, first, second, env, node, left, right)
    if WORD in (first.type, second.type):
        return words.compared(operator, first, second, env, node)
    if operator == "==":
        residues.refuse_equation(first, second, node, env)
        return _equality(first, second, node, left, right)
    return built(
        Op.LESS if operator == "<" else Op.AT_MOST, node, as_number(first, left), as_number(second, right)
    )


def _sides(operator: str, left: Node, right: Node, env: Env) -> tuple[Expression, Expression]:
    """Two things that are compared. Each side settles what is ambiguous in the other."""

    def doubt(side: Node) -> int:
        side = ungrouped(side)
        if side.kind == "tuple" or env.is_point_name(side.text):
            return 3
        return 2 if side.kind == "braces" else 1 if side.kind == "call" and env.knows(side.text) else 0

    def want_beside(other: Expression) -> Want:
        if is_set(other):
            return (
                Want.CLASS
                if is_class(other.type)
                else Want.SET
                if is_point(element_type(other))
                else Want.ANYTHING
            )
        return (
            Want.POINT
            if is_point(other.type) and not is_number(other) and operator == "=="
            else Want.ANYTHING
        )

    if operator == "==" and all(side.kind == "tuple" and not side.free for side in (left, right)):
        literals.refuse_pair_or_interval([left, right], env)
    left, right = _as_size(left, right, env), _as_size(right, left, env)
    swapped = doubt(left) > doubt(right)
    sure, unsure = (right, left) if swapped else (left, right)
    if operator in "⊆⊊":
        first = env.read(sure, Want.SET if doubt(sure) in (1, 3) else Want.ANYTHING)
    else:
        first = env.read(sure, Want.POINT if sure.kind == "tuple" and sure.free else Want.ANYTHING)
    second = env.read(unsure, Want.SET if first == EMPTY and doubt(unsure) in (1, 3) else want_beside(first))
    if is_set(second) and not is_set(first) and doubt(sure) == 1:
        first = env.read(sure, Want.SET)
    return (second, first) if swapped else (first, second)


def _as_size(side: Node, other: Node, env: Env) -> Node:
    """Beside the size of a set, as in `|(0, 1)| = |R|`, the bars hold an interval unless X has pairs."""
    if env.dimension is not None or not all(one.kind == "call" and one.text == "|" for one in (side, other)):
        return side
    (inner,), (beside,) = side.parts, other.parts
    if inner.kind == "tuple" and inner.text == "()" and len(inner.parts) == 2 and is_set(env.read(beside)):
        return replace(side, parts=(replace(inner, kind="interval"),))
    return side


def _between_sets(
    operator: str, first: Expression, second: Expression, env: Env, node: Node, left: Node, right: Node
) -> Expression:
    if operator == "==" and any(not is_definite(side.type) and not is_set(side) for side in (first, second)):
        return built(Op.EQUAL, node, first, second)
    for one, place, other in ((first, left, right), (second, right, left)):
        if operator == "==" and is_number(one) and place.kind == "call":
            raise place.error(f"what {other.written} equals must be a set, and {place.written} is a number")
    first, second = env.as_set(first, left), env.as_set(second, right)
    dimensions = {len(coordinates(one)) for one in map(element_type, (first, second)) if is_point(one)}
    free_form = len(dimensions) < 2 and all(is_written_out(side, env) for side in (first, second))
    if (
        not alike(first.type, second.type)
        and not free_form
        and all(is_definite(side.type) for side in (first, second))
    ):
        if is_class(first.type) != is_class(second.type):
            as_class(first, left), as_class(second, right)
        raise _other_kind(element_type(first), element_type(second), left, right)
    if not is_definite(first.type) and {_nesting(left), _nesting(right)} == {(True, False), (False, True)}:
        hint = "Tuples are flat here, so write both sides as A × B × C."
        raise node.error("⟨⟨a, b⟩, c⟩ and ⟨a, ⟨b, c⟩⟩ may be taken as equal or not", hint)
    op = Op.EQUAL if operator == "==" else Op.PROPER_SUBSET if operator in "<⊊" else Op.SUBSET
    if op is Op.SUBSET and cutting.is_listed(first, env) and not cutting.lies_inside(first, env):
        return built(op, node, first, second)  # It says `t in A` of each item.
    return built(op, node, *cutting.compared([first, second], env, [left, right]))


def _nesting(node: Node) -> tuple[bool, ...]:
    """For each factor of a product, whether it is a product in brackets."""

    def factors(one: Node) -> list[Node]:
        one = ungrouped(one)
        return [part for part in one.parts if part.text != "x"] if one.kind in ("product", "adjacent") else []

    return tuple(bool(factors(part)) for part in factors(node))


def _other_kind(one: Type, other: Type, left: Node, right: Node) -> Exception:
    own, wanted = len(coordinates(other)), len(coordinates(one))
    if own != wanted:
        return right.error(f"{right.written} has dimension {own}, but {left.written} has {wanted}")
    if WORD in (*coordinates(one), *coordinates(other)):
        message = "a word is compared with a number or a name"
        return joined("compare", left, right).error(message, 'Quote a word, as in "0".')
    if is_point(one) and is_point(other):
        message = "a name is compared with a number"
        return joined("compare", left, right).error(message, "One coordinate holds either names or numbers.")
    return right.error(f"{describe(one)} cannot be compared with {describe(other)}")


def _equality(first: Expression, second: Expression, node: Node, left: Node, right: Node) -> Expression:
    if first.type == second.type == TRUTH:
        return built(Op.IFF, node, first, second)
    for one, other in ((first, second), (second, first)):
        if one.type == TRUTH and other in (_ZERO, Numeral(1)):
            return negated(one, node, other == _ZERO)
    learning.refuse_negative_label(first, second, node)
    if TRUTH in (first.type, second.type):
        first, second = as_number(first, left), as_number(second, right)
    if not alike(first.type, second.type) and all(is_definite(side.type) for side in (first, second)):
        raise _other_kind(first.type, second.type, left, right)
    return built(Op.EQUAL, node, first, second)


def _membership(left: Node, right: Node, env: Env, node: Node) -> Expression:
    of_points = (left.kind == "tuple" and left.free and right.kind == "braces") or right.kind == "call"
    outer = env.set(
        right, Want.SET if of_points and (right.kind != "call" or env.knows(right.text)) else Want.ANYTHING
    )
    wanted = element_type(outer)
    if wanted == LETTER and env.file.letters is not None and left.kind == "name" and not env.knows(left.text):
        return built(Op.IN, node, Letter(left.text, origin=left), outer)
    inner = env.read(left, Want.SET if isinstance(wanted, SetType) else Want.POINT)
    lookalikes.refuse_powers_of_two(inner, right, env)
    residues.refuse_overflow(inner, left, env)
    if is_number(inner) and (extended := _up_to_infinity(inner, env.unfolded(outer), node)):
        return extended
    if isinstance(wanted, SetType) and not is_set(inner) and (inner.type == TREE or env.as_interval(inner)):
        inner = env.as_set(inner, left)
    inner = as_number(inner, left) if inner.type == TRUTH else inner
    if not alike(inner.type, wanted) and all(map(is_definite, (inner.type, wanted))):
        constant = not free_variables(inner) and (
            is_set(inner) or isinstance(wanted, SetType) or env.file.letters is not None
        )
        if not (constant and (is_written_out(outer, env) or inner == EMPTY)):
            if is_set(inner) and alike(inner.type, outer.type):
                hint = f"For inclusion write {left.written} <= {right.written}."
                raise mismatch(left, inner, "a set" if is_class(outer.type) else "a point", hint)
            if isinstance(wanted, SetType):
                raise _other_kind(element_type(env.as_set(inner, left)), wanted.element, left, right)
            raise _other_kind(inner.type, wanted, left, right)
    elif is_set(inner) and isinstance(wanted, SetType) and not is_mixed(wanted):
        inner = cutting.concept(inner, env, left)
    elif env.file.cuts and not env.in_prelude:
        _refuse_point_outside(inner, outer, env, node, right)
    return built(Op.IN, node, inner, outer)


def _up_to_infinity(value: Expression, interval: Expression, node: Node) -> Expression | None:
    """`VC(H) in [1, oo]` as two comparisons, since as a set the interval holds only real numbers."""
    if not (isinstance(interval, Apply) and interval.op in (Op.CLOSED, Op.LEFT_OPEN, Op.RIGHT_OPEN)):
        return None
    low, high = interval.arguments
    closed = interval.op is not Op.LEFT_OPEN, interval.op is not Op.RIGHT_OPEN
    endless = (Op.INFINITY, Op.SIZE)
    may_be_infinite = any(
        isinstance(one, (Computed, Named)) or (isinstance(one, Apply) and one.op in endless)
        for one in walk(value)
    )
    if not may_be_infinite or not any(map(literals.is_infinite, compress((low, high), closed))):
        return None
    pairs = zip(closed, ((low, value), (value, high)), strict=True)
    return joined_by(
        Op.AND, node, [built(Op.AT_MOST if shut else Op.LESS, node, *pair) for shut, pair in pairs]
    )


def _refuse_point_outside(point: Expression, outer: Expression, env: Env, node: Node, right: Node) -> None:
    """On ℤ, `1/2 in [0, 1]` holds of the interval, and fails for its part in X."""
    if not isinstance(point, Numeral) and not (isinstance(point, Apply) and point.op is Op.TUPLE):
        return
    if env.ranges or not cutting.has_kind_of_domain(point.type, env) or not cutting.is_outside(point, env):
        return
    if cutting.is_system(outer, env) or cutting.is_list(outer, env) or cutting.lies_inside(outer, env):
        return
    if env.file.evaluated(Apply(Op.IN, (point, outer))) != Condition(logic.FALSE):
        hint = f"For the part in X write {right.written} ∩ X. For the whole set, give a larger X or none."
        raise node.error(
            f"{node.parts[0].written} is not in X, so {node.written} can be read in two ways", hint
        )
