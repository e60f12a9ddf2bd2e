"""Sets and classes that are listed: braces, progressions with dots, ranges, intervals and tuples."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from setalg import limits
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.formulas import TRUE, all_of
from setalg.kernel.logic.terms import Number, Sort, Term, is_exact, sign, term
from setalg.kernel.values.questions import Infinity
from setalg.language.meaning import arithmetic, quantifiers, regions
from setalg.language.meaning.environment import (
    Env,
    Meaning,
    Member,
    Sets,
    Want,
    as_number,
    as_point,
    as_region,
    between,
    interval,
    is_number,
)
from setalg.language.meaning.regions import Coded, Coordinates, Region
from setalg.language.syntax import CONDITIONS, Node, declared_by, ungrouped


def read_interval(node: Node, env: Env, want: Want) -> Meaning:
    return interval(env.end(node.parts[0]), env.end(node.parts[1]), node.text)


def read_range(node: Node, env: Env, want: Want) -> Meaning:
    """The integers from one end to the other."""
    low, high = env.end(node.parts[0]), env.end(node.parts[1])
    if isinstance(low, Fraction):
        raise node.parts[0].error(
            "a range starts at an integer", "For other steps write {1/2, 3/2, ..., 9/2}."
        )
    return interval(low, high, sort=Sort.Z)


def read_bracket(node: Node, env: Env, want: Want) -> Meaning:
    """`[n]` is {1..n}, `[1..n]` is the range, and `[x >= 3]` is an indicator."""
    (inner,) = node.parts
    if inner.kind in CONDITIONS:
        return env.value(node.derived("indicator", inner), want)
    if inner.kind == "range":
        return env.value(inner)
    last = env.number(inner)
    if isinstance(last, Fraction):
        raise node.error(
            "[n] means {1..n}, for an integer n", f"For the integer part write floor({inner.written})."
        )
    return interval(1, last, sort=Sort.Z)


def read_tuple(node: Node, env: Env, want: Want) -> Meaning:
    """`(a, b)` is a pair where a point is wanted or the domain has pairs, and otherwise an interval."""
    values = [env.value(part, Want.POINT) for part in node.parts]
    if (
        node.text == "⟨⟩"
        and len(values) == 2
        and (dot := arithmetic.inner_product(values[0], values[1], node)) is not None
    ):
        return dot
    if (
        len(values) == 2
        and node.text == "()"
        and all(is_number(end) or isinstance(end, Infinity) for end in values)
    ):
        universe = env.reader.universe
        pairs = want is Want.POINT or (
            want is Want.ANYTHING and (universe is None or len(universe.axes) == 2)
        )
        if not pairs or not all(map(is_number, values)):
            low, high = (end if isinstance(end, Infinity) else as_number(end, node) for end in values)
            return interval(low, high, "()")
    point = tuple(
        value for one, part in zip(values, node.parts, strict=True) for value in as_point(one, part)
    )
    check_dimension(len(point), node)
    return point


def check_dimension(dimension: int, node: Node) -> None:
    if dimension > limits.DIMENSION:
        raise node.error(f"the dimension is past the limit of {limits.DIMENSION}")


def read_braces(node: Node, env: Env, want: Want) -> Meaning:
    items = _with_dots(node.parts)
    if not items:
        return regions.EMPTY
    if len(items) > limits.LISTED:
        raise node.error(
            f"this list is longer than the limit of {limits.LISTED:,} items", "Use a range or a condition."
        )
    if items[0].kind == "->":
        return env.value(node.derived("masses", *items))
    if len(items) == 1 and ungrouped(items[0]).kind in CONDITIONS:
        if declared_by(items[0]) and items[0].operators != ("in",) and not env.knows(items[0].parts[0].text):
            return env.value(node.derived("builder", items[0].parts[0], items[0]), want)
        if re.match(r"\{\s*(\w)\s*/\s*\1\b", node.written):
            raise node.error("a slash divides, and does not start a condition", "Write it as in {x : x > 0}.")
        return quantifiers.event(items[0], env)
    if any(item.kind == "dots" for item in items):
        return _progression(node, items, env)
    ranges = [env.region(item) for item in items if item.kind == "range"]
    singles = [single for item in items if item.kind != "range" for single in _both_signs(item)]
    if not singles:
        return regions.union(ranges)
    # The first item whose kind is beyond doubt says whether this is a set or a class.
    lead = next(
        (item for item in singles if item.kind != "tuple" and not env.is_point_name(item.text)), singles[0]
    )
    of_points = (
        ranges or want in (Want.SET, Want.FACTOR) or (want is not Want.CLASS and env.is_point_name(lead.text))
    )
    first = _item(lead, env, Want.POINT if of_points else Want.ANYTHING)
    if isinstance(first, Sets):
        raise lead.error(
            f"{lead.written} is a class, and cannot be a member of one", "Remove one pair of braces."
        )
    if not ranges and (
        isinstance(first, Region) or (want is Want.CLASS and lead.kind == "tuple" and _on_a_line(env))
    ):
        members = (as_region(first, item) if item is lead else env.region(item) for item in singles)
        return Sets(tuple(Member((), TRUE, member) for member in members))
    points = [as_point(first if item is lead else _item(item, env, Want.POINT), item) for item in singles]
    return regions.union([_listed(points, singles, env), *ranges])


def _on_a_line(env: Env) -> bool:
    return env.reader.universe is None or len(env.reader.universe.axes) == 1


def _item(node: Node, env: Env, want: Want) -> Meaning:
    """An item of a list. On a cube of bits, `011` is the point (0, 1, 1)."""
    universe = env.reader.universe
    if (
        node.kind == "number"
        and universe
        and len(node.text) == len(universe.axes) > 1
        and not node.text.strip("01")
    ):
        bits = tuple(map(int, node.text))
        cube = regions.product([regions.listing([(0,), (1,)])] * len(bits))
        if universe.formula == cube.formula:
            return bits
    return env.value(node, Want.POINT if node.kind == "name" and env.reader.lists_names else want)


def _listed(points: Sequence[Coordinates], items: Sequence[Node], env: Env) -> Region:
    named = [isinstance(value, (str, Coded)) for value in points[0]]
    for point, item in zip(points, items, strict=True):
        if len(point) != len(points[0]):
            raise item.error(
                f"{item.written} has dimension {len(point)}, but {items[0].written} has {len(points[0])}"
            )
        if [isinstance(value, (str, Coded)) for value in point] != named:
            hint = 'Define the name as a number, or quote each number as a name: "1".'
            raise item.error(f"{items[0].written} and {item.written} mix names with numbers", hint)
    return replace(regions.listing(points, env.name_axes), listed=tuple(zip(points, items, strict=True)))


def _both_signs(item: Node) -> list[Node]:
    if item.kind == "sign" and item.text == "±":
        return [item.parts[0], replace(item, text="-")]
    return [item]


def _with_dots(parts: Sequence[Node]) -> list[Node]:
    """The items, with the dots of `{2, 4, 6...}` and `{...-1, 0}` set apart as if commas stood round them."""
    items: list[Node] = []
    for part in parts:
        if part.kind == "range" and part.text != ".." and len(parts) > 1:
            low, high = part.parts
            items += [end for end in (low, part.derived("dots"), high) if not _is_infinite(end)]
        elif not (_is_infinite(part) and any(other.kind == "dots" for other in parts)):
            items.append(part)
    return items


def _is_infinite(node: Node) -> bool:
    return (node.parts[0] if node.kind == "sign" else node).kind == "∞"


def _progression(node: Node, items: list[Node], env: Env) -> Region:
    """The arithmetic progression that the shown items determine. Dots at an end leave that end open."""
    if any(item.text == "±" for item in items):
        half = _progression(node, [item.parts[0] if item.text == "±" else item for item in items], env)
        if items[0].text != "±" and items[0].text != "0":
            raise items[0].error("± must stand before every item but 0")
        return regions.union(
            [half, regions.mapped(half, lambda t: -t, env.fresh("k", regions.sort_of(half.axes[0]))[0])]
        )
    runs: list[list[Node]] = [[]]
    for item in items:
        if item.kind == "dots":
            runs.append([])
        else:
            runs[-1].append(item)
    shown = [run for run in runs if run]
    if not shown or len(shown) > 2 or not all(runs[1:-1]):
        raise node.error("the dots do not continue one list", "Write one progression, as in {2, 4, ..., 20}.")
    if any(item.kind in ("braces", "range", "interval", "tuple") for run in shown for item in run):
        raise node.error("dots continue numbers only", "Use a builder, as in { {1..n} : n >= 1 }.")
    values = [[env.number(item) for item in run] for run in shown]
    first, last = values[0][0], values[-1][-1]
    steps = {arithmetic.plain(right - left, node) for run in values for left, right in pairwise(run)}
    if len(steps) > 1 or 0 in steps:
        hint = "Say the rule with a builder, as in {2^k : k in N} or {k^2 : k in N}."
        raise node.error("dots need an arithmetic progression, and these items are not one", hint)
    step = steps.pop() if steps else -1 if _is_constant(last - first) and sign(last - first) < 0 else 1
    count = _steps_between(first, last, step, node)
    if len(shown) > 1 and isinstance(count, Fraction | int) and (count.denominator != 1 or count < 0):
        raise shown[-1][-1].error(
            f"the progression does not reach {shown[-1][-1].written}", "Check the step and the end."
        )
    if step != 1 and isinstance(count, Term) and not logic.is_linear(logic.le(count, 0)):
        hint = "Say the rule with a builder, as in {k^2 : k in {1..n}}."
        raise shown[-1][-1].error("this last item suggests that the progression is not arithmetic", hint)
    index, _ = env.fresh("k", Sort.Z)
    low, high = 0 if runs[0] else Infinity(-1), count if runs[-1] else Infinity(1)
    within = all_of([between(low, index.term, False), between(index.term, high, False)])
    region = regions.image([index], within, (first + index.term * step,))
    flat = [
        ((value,), item)
        for run, nodes in zip(values, shown, strict=True)
        for value, item in zip(run, nodes, strict=True)
    ]
    return replace(region, listed=tuple(flat) if all(_is_constant(value) for (value,), _ in flat) else ())


def _is_constant(value: Number) -> bool:
    return is_exact(term(value))


def _steps_between(first: Number, last: Number, step: Number, node: Node) -> Number:
    """(last − first)/step. For a step with a variable, as in {n, 2n, ..., 9n}, it must be a constant."""
    span = term(last - first)
    if not isinstance(step, Term) or _is_constant(step):
        return (span / step).number
    ratio = Fraction(span.parts[-1][1]) / step.parts[-1][1] if span.parts else Fraction(0)
    if logic.eq(span, step * ratio) != TRUE:
        raise node.error("the number of steps is not clear", "Use a builder, as in {k*n : k in {1..m}}.")
    return arithmetic.plain(ratio, node)
