"""The operators. Most apply to numbers and to sets, and what their operands are settles which is meant."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from setalg.kernel.logic import terms
from setalg.kernel.logic.formulas import TRUE, differ
from setalg.kernel.logic.terms import Number, Sort, Term
from setalg.kernel.values.questions import Infinity
from setalg.language.meaning import arithmetic, classes, regions
from setalg.language.meaning.environment import (
    AllSubsets,
    Condition,
    Env,
    Meaning,
    Sets,
    Sized,
    Want,
    as_number,
    as_region,
    as_sets,
    is_number,
    mismatch,
)
from setalg.language.meaning.literals import check_dimension
from setalg.language.meaning.naming import factors_of
from setalg.language.meaning.regions import Region
from setalg.language.syntax import Node, joined


def combine(operator: str, values: Sequence[Meaning], parts: Sequence[Node], env: Env, node: Node) -> Meaning:
    """The union, intersection, difference or symmetric difference of sets, or of classes."""
    pairs = list(zip(map(env.written_out, values), parts, strict=True))
    if any(isinstance(value, Sets) for value, _ in pairs):
        return classes.combine(operator, [as_sets(*pair) for pair in pairs], env, node)
    sets = [as_region(*pair) for pair in pairs]
    if operator == "\\":
        return regions.difference(sets[0], sets[1:])
    return {"∪": regions.union, "∩": regions.intersection, "△": regions.symmetric_difference}[operator](sets)


def read_set_operation(node: Node, env: Env, want: Want) -> Meaning:
    """Different operators need brackets, unless the readings agree as they do for A ∩ B \\ C."""
    parts, operators = node.parts, node.operators or ("∪",)
    if node.kind != "sets":
        operators = ("∩" if node.kind == "and" else "∪",) * (len(parts) - 1)
    turns = [at for at in range(1, len(operators)) if operators[at] != operators[at - 1]]
    if turns and (len(turns) > 1 or (operators[0], operators[-1]) != ("∩", "\\")):
        at = turns[-1]
        raise _two_groupings(parts[at - 1], operators[at - 1], parts[at], operators[at], parts[at + 1])
    values = []
    for at, part in enumerate(parts):
        value, subtracts = _sum(part, env, want) if part.kind == "sum" else (env.value(part, want), False)
        if subtracts and at and operators[at - 1] != "∩":
            raise _two_groupings(parts[at - 1], operators[at - 1], part.parts[0], "-", part.parts[1])
        if subtracts and not at and operators[0] != "\\":
            raise _two_groupings(part.parts[-2], "-", part.parts[-1], operators[0], parts[1])
        values.append(value)
        if not at and operators[0] in "∩\\" and isinstance(value, Region):
            env = replace(env, within=value)
    formulas = [value.formula for value in values if isinstance(value, Condition)]
    if len(formulas) == len(values) and set(operators) == {"△"}:
        return Condition(reduce(differ, formulas))
    if len(formulas) == len(values):
        raise node.error(
            f"{operators[0]} joins sets, and these are conditions",
            "Write `and` or `or`, or put each in a builder.",
        )
    if turns:
        (at,) = turns
        values, parts = (
            [combine("∩", values[: at + 1], parts[: at + 1], env, node), *values[at + 1 :]],
            parts[at:],
        )
    return combine(operators[-1], values, parts, env, node)


def _two_groupings(left: Node, first: str, middle: Node, second: str, right: Node) -> Exception:
    a, b, c = left.written, middle.written, right.written
    return joined("sets", left, right).ambiguous(
        f"({a} {first} {b}) {second} {c}", f"{a} {first} ({b} {second} {c})"
    )


def _is_set(meaning: Meaning) -> bool:
    return isinstance(meaning, (Region, Sets))


def _mapped(meaning: Meaning, change: Callable[[Term], Number], env: Env, node: Node) -> Region:
    """The image of a set of numbers, as in `2Z + 1`."""
    region = as_region(meaning, node)
    if not region.axes:
        return region
    if len(region.axes) > 1 or not isinstance(sort := region.axes[0], Sort):
        raise node.error(f"arithmetic applies to sets of numbers only, and {node.written} is not one")
    return regions.mapped(region, change, env.fresh("k", sort)[0])


def read_sum(node: Node, env: Env, want: Want) -> Meaning:
    return _sum(node, env, want)[0]


def _sum(node: Node, env: Env, want: Want) -> tuple[Meaning, bool]:
    """The meaning of a sum, and whether one of its minus signs is a difference of sets."""
    values = [env.value(part, Want.ANYTHING if want is Want.CONDITION else want) for part in node.parts]
    signs = [1, *(1 if operator == "+" else -1 for operator in node.operators)]
    summands = list(zip(signs, values, node.parts, strict=True))
    sets = [summand for summand in summands if _is_set(summand[1])]
    if len(sets) > 1:
        if any(sign > 0 for sign, _, _ in sets[1:]):
            a, b = sets[0][2].written, sets[1][2].written
            raise node.ambiguous(f"{a} ∪ {b}", f"{{s + t : s in {a}, t in {b}}}")
        if len(sets) < len(summands):
            raise node.error(
                "this mixes a shift with a difference of sets", "Add brackets, as in (2Z + 1) - {1}."
            )
        return combine("\\", values, node.parts, env, node), True
    endless = [sign * value.sign for sign, value, _ in summands if isinstance(value, Infinity)]
    if len(endless) == 1 and sum(map(is_number, values)) == len(values) - 1:
        return Infinity(endless[0]), False
    shift = arithmetic.plain(
        terms.total(sign * as_number(value, part) for sign, value, part in summands if not _is_set(value)),
        node,
    )
    if not sets:
        return shift, False
    sign, value, part = sets[0]
    return _mapped(value, lambda t: sign * t + shift, env, part), False


def read_sign(node: Node, env: Env, want: Want) -> Meaning:
    if node.text == "±":
        raise node.error("± stands only before an item of a list", "Write it as in {0, ±1}, or use |x| = 1.")
    sign, (part,) = 1 if node.text == "+" else -1, node.parts
    value = env.value(part)
    if isinstance(value, Infinity):
        return Infinity(sign * value.sign)
    return _mapped(value, lambda t: sign * t, env, part) if _is_set(value) else sign * as_number(value, part)


def _cartesian(values: Sequence[Meaning], parts: Sequence[Node], node: Node) -> Region:
    factors = [as_region(value, part) for value, part in zip(values, parts, strict=True)]
    check_dimension(sum(len(factor.axes) for factor in factors), node)
    return regions.product(factors)


def _hidden_product(node: Node, env: Env) -> list[Node]:
    inner = node.parts[0] if node.kind == "sign" else node
    return list(inner.parts) if inner.kind == "adjacent" else factors_of(inner, env)


def read_product(node: Node, env: Env, want: Want) -> Meaning:
    values = [env.value(part, Want.FACTOR) for part in node.parts]
    if node.operators == ("*",) and (dot := arithmetic.inner_product(values[0], values[1], node)) is not None:
        return dot
    if sum(isinstance(value, (Region, tuple)) for value in values) > 1 and {"*", "×"}.issuperset(
        node.operators
    ):
        return _cartesian(values, node.parts, node)
    result = values[0]
    for at, (operator, value, part) in enumerate(
        zip(node.operators, values[1:], node.parts[1:], strict=True)
    ):
        whole = joined("product", node.parts[0], part)
        if operator not in "*×" and len(factors := _hidden_product(part, env)) > 1:
            left, rest = joined("product", *node.parts[: at + 1]).written, "*".join(map(_shown, factors[1:]))
            raise whole.ambiguous(
                f"({left}{operator}{_shown(factors[0])})*{rest}", f"{left}{operator}({part.written})"
            )
        result = _times(result, operator, value, node.parts[at], part, env, whole)
    return result


def _shown(node: Node) -> str:
    return node.text if node.kind == "name" else node.written


def _times(
    left: Meaning, operator: str, right: Meaning, first: Node, second: Node, env: Env, node: Node
) -> Meaning:
    def apply(a: Number, b: Number) -> Number:
        return (
            arithmetic.multiply(a, b, node)
            if operator in "*×"
            else arithmetic.divide(a, operator, b, env, node)
        )

    if isinstance(left, Infinity) or isinstance(right, Infinity):
        endless, other = (left, right) if isinstance(left, Infinity) else (right, left)
        scales = operator == "*" or (operator == "/" and endless is left)
        if isinstance(endless, Infinity) and isinstance(other, (int, Fraction)) and other and scales:
            return Infinity(endless.sign * terms.sign(other))
        if any(isinstance(value, Sized) for value in env.bound.values()):
            raise arithmetic.InfiniteSize
    if isinstance(left, Region):
        factor = as_number(right, second)
        return _mapped(left, lambda t: apply(t, factor), env, first)
    if isinstance(right, Region) and operator in "*×":
        factor = as_number(left, first)
        return _mapped(right, lambda t: apply(factor, t), env, second)
    return apply(as_number(left, first), as_number(right, second))


def read_remainder(node: Node, env: Env, want: Want) -> Meaning:
    left, right = node.parts
    if left.kind == "sum" or right.kind == "sum":
        raise node.error(
            f"it is not clear how far mod reaches in {node.written}",
            "Add brackets, as in (x + 1) mod 3 or (x mod 3) + 1.",
        )
    return _times(env.value(left), "%", env.value(right), left, right, env, node)


def read_fraction(node: Node, env: Env, want: Want) -> Meaning:
    return arithmetic.divide(env.number(node.parts[0]), "/", env.number(node.parts[1]), env, node)


def read_root(node: Node, env: Env, want: Want) -> Meaning:
    return arithmetic.power(env.number(node.parts[0]), Fraction(1, env.whole(node.parts[1], 2)), env, node)


def read_adjacent(node: Node, env: Env, want: Want) -> Meaning:
    """Factors side by side: `2k`, `2Z`, and `N x N`, where x is a product because it stands between sets."""
    parts = [factor for part in node.parts for factor in factors_of(part, env)]
    crosses = [at for at, part in enumerate(parts[1:-1], 1) if part.kind == "name" and part.text == "x"]
    if crosses and all(later - earlier > 1 for earlier, later in pairwise(crosses)):
        runs = [
            parts[start + 1 : end] for start, end in zip([-1, *crosses], [*crosses, len(parts)], strict=True)
        ]
        groups = [run[0] if len(run) == 1 else joined("adjacent", *run) for run in runs]
        first = env.value(groups[0], Want.FACTOR)
        if not is_number(first):
            return _cartesian([first, *(env.value(group, Want.FACTOR) for group in groups[1:])], groups, node)
    result = env.value(parts[0], Want.FACTOR)
    for before, part in pairwise(parts):
        if before.kind == "number" and part.kind == "fraction" and not part.free:
            raise node.ambiguous(f"{before.written} + {part.written}", f"{before.written} * {part.written}")
        if _is_set(result):
            raise part.error(
                f"an operator is missing before {part.written}",
                "Write union, intersect, minus or x between sets.",
            )
        result = _times(result, "*", env.value(part, Want.FACTOR), before, part, env, node)
    return result


def read_power(node: Node, env: Env, want: Want) -> Meaning:
    if len(factors := factors_of(node, env)) > 1:
        return read_adjacent(node.derived("adjacent", *factors), env, want)
    left, right = node.parts
    complements = right.kind == "name" and right.text in ("c", "C")
    if left.kind == "name" and left.text == "e" and not env.knows("e"):
        return arithmetic.UNARY["exp"](env.number(right), env, node)
    base = env.value(left, Want.SET if complements else Want.FACTOR)
    if isinstance(base, (Region, tuple)):
        region = as_region(base, left)
        if complements and node.text != "spaced":
            return regions.difference(env.universe(node), [region])
        if _is_set(exponent := env.value(right)):
            if region.formula == regions.listing([(0,), (1,)]).formula and right.text == "X":
                return power_set(exponent, right)
            raise node.error(
                "^ is no operation between sets", "Write A xor B for the symmetric difference, or A^c."
            )
        if not isinstance(exponent, int) or exponent < 1:
            raise right.error("the power of a set is a positive constant integer")
        check_dimension(exponent * max(1, len(region.axes)), node)
        return regions.product([region] * exponent)
    if len(hidden := factors_of(right, env)) > 1 and node.source.text[node.end - 1] != "}":
        rest = "*".join(map(_shown, hidden[1:]))
        raise node.ambiguous(
            f"{left.written}^{_shown(hidden[0])}*{rest}", f"{left.written}^({right.written})"
        )
    exponent = env.value(right, Want.SET if base == 2 else Want.ANYTHING)
    if base == 2 and isinstance(exponent, Region):
        return power_set(exponent, right)
    if isinstance(base, Sets):
        raise mismatch(left, base, "a set or a number", "For the complements write {A^c : A in H}.")
    return arithmetic.power(as_number(base, left), as_number(exponent, right), env, node)


def power_set(meaning: Meaning, node: Node) -> Sets:
    return Sets((AllSubsets(as_region(meaning, node), TRUE, True),))
