"""What is written out: numerals, lists in braces, ranges, intervals and tuples."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from setalg import limits
from setalg.kernel.logic.terms import Rational, Sort
from setalg.kernel.lowering import arithmetic, regions
from setalg.kernel.reading.nodes import EMPTY, Apply, Expression, Letter, Numeral, numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import TREE, TupleType, alike, coordinates, is_class, is_point
from setalg.language.resolving import cutting, distributions, progressions, quantifiers, words
from setalg.language.resolving.context import (
    Env,
    Want,
    built,
    is_number,
    is_number_type,
    is_set,
    joined_by,
    mismatch,
)
from setalg.language.syntax import CONDITIONS, Node, declared_by, nearest, ungrouped


def read_number(node: Node, env: Env, want: Want) -> Expression:
    """The exact value of digits such as `12`, `0.1` or `1e9`."""
    text = node.text
    if (mark := re.search("[eE](?=[+-])", text)) and env.knows(e := mark[0]):
        raise node.ambiguous(text.replace(e, f"*{e}"), text.replace(e, "*10^"))
    if text[0] == "0" and text[1:2].isdigit():
        hint = "Write a large number without commas, as in 10000 or 10^4."
        hint = hint if words.alphabet(env) is None else f'Quote a word, as in "{text}".'
        raise node.error(f"{text} starts with a zero", hint)
    if len(text) > limits.DIGITS or abs(int(text.lower().partition("e")[2] or 0)) > limits.DIGITS:
        raise node.error(f"this number is longer than the limit of {limits.DIGITS:,} digits")
    if text.isdigit():
        return Numeral(int(text), origin=node)
    value: Rational = Fraction(text)
    arithmetic.plain(value, Numeral(0, origin=node))
    return numeral(value, node)


def read_quoted(node: Node, env: Env, want: Want) -> Expression:
    if words.alphabet(env) is not None and node.text not in env.point_names:
        return words.read_word(node, env)
    if (
        env.file.lists_names
        or env.file.letters is not None
        or env.is_point_name(node.text)
        or node.text in env.point_names
    ):
        return Letter(node.text, origin=node)
    hint = nearest(node.text, env.point_names[:1000]) or "Quotation marks stand round a name only."
    raise node.error(f"X lists no point called {node.written}", hint)


def read_interval(node: Node, env: Env, want: Want) -> Expression:
    closed = node.text[0] == "[", node.text[1] == "]"
    ops = {(True, True): Op.CLOSED, (True, False): Op.RIGHT_OPEN, (False, True): Op.LEFT_OPEN}
    return built(ops.get(closed, Op.OPEN), node, *map(env.number, node.parts))


def read_range(node: Node, env: Env, want: Want) -> Expression:
    """The integers from one end to the other."""
    low, high = map(env.number, node.parts)
    if isinstance(low, Numeral) and low.value.denominator != 1:
        raise node.parts[0].error(
            "a range starts at an integer", "For other steps write {1/2, 3/2, ..., 9/2}."
        )
    return built(Op.RANGE, node, low, high)


def read_bracket(node: Node, env: Env, want: Want) -> Expression:
    """`[n]` is {1..n}, `[1..n]` is the range, and `[x >= 3]` is an indicator."""
    (inner,) = node.parts
    if inner.kind in CONDITIONS:
        return env.read(node.derived("indicator", inner), want)
    if inner.kind == "range":
        return env.read(inner)
    if not inner.free and any(part.kind == "group" for part in inner.parts):
        refuse_grouping(node)
    last = env.number(inner)
    if not free_variables(last) and not isinstance(env.value(last), int | None):
        hint = f"For the integer part write floor({inner.written})."
        raise node.error("[n] means {1..n}, for an integer n", hint)
    return built(Op.RANGE, node, Numeral(1), last)


def refuse_grouping(node: Node) -> None:
    """In arithmetic, as in `[1 + 2]*3`, square brackets round a sum or a product may only group it."""
    if node.kind == "bracket" and node.parts[0].kind in ("sum", "product", "adjacent"):
        inner = node.parts[0].written
        raise node.ambiguous(f"({inner})", f"{{1..{inner}}}")


def is_infinite(found: Expression) -> bool:
    inner = found.arguments[0] if isinstance(found, Apply) and found.op is Op.NEGATE else found
    return inner == Apply(Op.INFINITY)


def read_tuple(node: Node, env: Env, want: Want) -> Expression:
    """`(a, b)` is a pair where a point is wanted or the domain has pairs, and otherwise an interval."""
    values = [env.read(part, Want.POINT) for part in node.parts]
    if len(values) == 2 and node.text == "⟨⟩" and (dot := inner_product(values[0], values[1], node)):
        return dot
    if len(values) == 2 and node.text == "()" and all(map(is_number, values)):
        pairs = want is Want.POINT or (want is Want.ANYTHING and env.dimension in (None, 2))
        if not pairs or any(map(is_infinite, values)):
            return built(Op.OPEN, node, *values)
    for value, part in zip(values, node.parts, strict=True):
        if not is_point(value.type) and not is_set(value) and not is_number(value):
            raise mismatch(part, value, "a point")
    found = built(Op.TUPLE, node, *values)
    check_dimension(len(coordinates(found.type)), node)
    return found


def check_dimension(dimension: int, node: Node) -> None:
    if dimension > limits.DIMENSION:
        raise node.error(f"the dimension is past the limit of {limits.DIMENSION}")


def is_vector(found: Expression) -> bool:
    return isinstance(found.type, TupleType) and all(map(is_number_type, found.type.parts))


def coordinates_of(found: Expression, node: Node) -> list[Expression]:
    """The coordinates of a point, one by one."""
    if isinstance(found, Apply) and found.op is Op.TUPLE:
        return [inner for part in found.arguments for inner in coordinates_of(part, node)]
    if not isinstance(found.type, TupleType):
        return [found]
    return [built(Op.COORDINATE, node, found, Numeral(at + 1)) for at in range(len(found.type.parts))]


def inner_product(left: Expression, right: Expression, node: Node) -> Expression | None:
    """w·x for two vectors of one length, of which one has a variable; None for anything else."""
    if not (is_vector(left) and is_vector(right) and alike(left.type, right.type)):
        return None
    if not free_variables(left) and not free_variables(right):
        return None
    pairs = zip(coordinates_of(left, node), coordinates_of(right, node), strict=True)
    return built(Op.ADD, node, *(built(Op.MULTIPLY, node, *pair) for pair in pairs))


def read_braces(node: Node, env: Env, want: Want) -> Expression:
    items = progressions.with_dots(node.parts)
    if not items:
        return replace(EMPTY, origin=node)
    if len(items) > limits.LISTED:
        message = f"this list is longer than the limit of {limits.LISTED:,} items"
        raise node.error(message, "Use a range or a condition.")
    if items[0].kind == "->":
        return distributions.read_masses(node, env)
    if len(items) == 1 and ungrouped(items[0]).kind in CONDITIONS and not _is_set_after_all(items[0], env):
        if declared_by(items[0]) and items[0].operators != ("in",) and not env.knows(items[0].parts[0].text):
            return env.read(node.derived("builder", items[0].parts[0], items[0]), want)
        if re.match(r"\{\s*(\w)\s*/\s*\1\b", node.written):
            raise node.error("a slash divides, and does not start a condition", "Write it as in {x : x > 0}.")
        return quantifiers.event(items[0], env)
    if any(item.kind == "dots" for item in items):
        return progressions.read_progression(node, items, env)
    ranges = [env.read(item) for item in items if item.kind == "range"]
    singles = [single for item in items if item.kind != "range" for single in _both_signs(item)]
    if not singles:
        return joined_by(Op.UNION, node, ranges)
    if want is Want.ANYTHING and all(item.kind == "tuple" for item in items):
        refuse_pair_or_interval(items, env)
    of_points = bool(ranges) or want in (Want.SET, Want.FACTOR)
    values = _items(singles, env, Want.POINT if of_points else want)
    if ranges or env.file.lists_names or not any(map(is_set, values)):
        _require_one_kind(values, singles, env)
    if all(map(is_set, values)):
        values = [cutting.cut(value, env, item) for value, item in zip(values, singles, strict=True)]
    return joined_by(Op.UNION, node, [built(Op.LIST, node, *values), *ranges])


def _is_set_after_all(item: Node, env: Env) -> bool:
    """Whether what looks like a condition is `~A` or `A & B`."""
    item = ungrouped(item)
    maybe = item.text == "~" or set(item.operators) in ({"&"}, {"|"})
    return maybe and not quantifiers.speaks_of_point(item, env) and is_set(env.read(item))


def _items(items: Sequence[Node], env: Env, want: Want) -> list[Expression]:
    """The items of a list. The first one whose kind is beyond doubt says what `(a, b)` is in the others."""
    if want is not Want.POINT:
        lead = next(
            (one for one in items if one.kind != "tuple" and not env.is_point_name(one.text)), items[0]
        )
        if want is not Want.CLASS and env.is_point_name(lead.text):
            want = Want.POINT
        elif want is Want.CLASS and lead.kind == "tuple" and env.dimension in (None, 1):
            want = Want.SET
        else:
            first = _item(lead, env, Want.ANYTHING)
            holds_points = is_set(first) and not is_class(first.type)
            want = (
                Want.SET
                if holds_points or first.type == TREE
                else Want.ANYTHING
                if is_set(first)
                else Want.POINT
            )
    values = [_item(item, env, want) for item in items]
    for at, (value, item) in enumerate(zip(values, items, strict=True)):
        if value.type == TREE:
            values[at] = env.as_set(value, item)
        elif want is Want.SET and not is_set(value):
            values[at] = env.as_interval(value) or value
        elif not (
            is_point(value.type) or is_set(value) or is_number(value) or isinstance(value.type, TupleType)
        ):
            raise mismatch(item, value, "a point or a set")
    return values


def _item(node: Node, env: Env, want: Want) -> Expression:
    """An item of a list. On a cube of bits, `011` is the point (0, 1, 1)."""
    space = env.file.space
    if (
        node.kind == "number"
        and space
        and len(node.text) == len(space.axes) > 1
        and not node.text.strip("01")
    ):
        cube = regions.product([regions.listing([(0,), (1,)])] * len(node.text))
        if space.formula == cube.formula:
            return built(Op.TUPLE, node, *(Numeral(int(bit)) for bit in node.text))
    return env.read(node, Want.POINT if node.kind == "name" and env.file.lists_names else want)


def refuse_pair_or_interval(tuples: Sequence[Node], env: Env) -> None:
    """Where X has no pairs, `(a, b)` is an interval. Among integers, or if it is empty, a pair is as likely."""
    space = env.file.space
    if space is None or len(space.axes) != 1 or space.axes[0].names:
        return
    for node in tuples:
        found = env.read(node) if not node.free else None
        ends = found.arguments if isinstance(found, Apply) and found.op is Op.OPEN else ()
        numbers = [end.value for end in ends if isinstance(end, Numeral)]
        if node.text != "()" or len(node.parts) != 2 or any(map(is_infinite, ends)):
            return
        if any(is_set(env.read(part, Want.POINT)) for part in node.parts):
            return
        if space.axes[0].sort is Sort.Z or (len(numbers) == 2 and numbers[0] >= numbers[1]):
            inner = node.written[1:-1]
            raise node.ambiguous(f"⟨{inner}⟩ for the pair", f"]{inner}[ for the open interval")


def _require_one_kind(values: Sequence[Expression], items: Sequence[Node], env: Env) -> None:
    """Points of different kinds in one list are a slip, except where any name is a letter."""
    first = values[0].type
    for value, item in zip(values, items, strict=True):
        if (
            value.type == first
            or alike(value.type, first)
            or (env.file.letters is not None and not env.file.lists_names)
        ):
            continue
        own, wanted = len(coordinates(value.type)), len(coordinates(first))
        if is_set(value) or is_set(values[0]):
            raise item.error(f"{items[0].written} and {item.written} mix points with sets")
        if own != wanted:
            raise item.error(f"{item.written} has dimension {own}, but {items[0].written} has {wanted}")
        hint = 'Define the name as a number, or quote each number as a name: "1".'
        raise item.error(f"{items[0].written} and {item.written} mix names with numbers", hint)


def _both_signs(item: Node) -> list[Node]:
    if item.kind == "sign" and item.text == "±":
        return [item.parts[0], replace(item, text="-")]
    return [item]
