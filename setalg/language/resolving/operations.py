"""The operators. Most apply to numbers and to sets, and the types of their operands settle which is meant."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from setalg.kernel.lowering.environment import impossible
from setalg.kernel.lowering.regions import Region
from setalg.kernel.reading.nodes import (
    TRUE,
    Apply,
    Bind,
    Binder,
    Carrier,
    Expression,
    Numeral,
    Range,
)
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import (
    REAL,
    TREE,
    TRUTH,
    TupleType,
    alike,
    coordinates,
    is_class,
    within,
)
from setalg.language.resolving import distributions, functions, learning, residues, words
from setalg.language.resolving.context import (
    Env,
    Want,
    as_class,
    as_number,
    built,
    element_type,
    is_definite,
    is_number,
    is_number_type,
    is_set,
    is_written_out,
    joined_by,
    mismatch,
)
from setalg.language.resolving.literals import (
    check_dimension,
    coordinates_of,
    inner_product,
    is_vector,
    refuse_grouping,
)
from setalg.language.resolving.names import factors_of
from setalg.language.resolving.ranges import SYSTEMS, power_set
from setalg.language.syntax import Node, joined, ungrouped

_BOOLEAN = {"∪": Op.UNION, "∩": Op.INTERSECTION, "\\": Op.DIFFERENCE, "△": Op.SYMMETRIC_DIFFERENCE}
_DIVISIONS = {"/": Op.DIVIDE, "//": Op.QUOTIENT, "%": Op.REMAINDER}

_CLASS_COMPLEMENT = "For the complements write {A^c : A in H}, and for the sets outside it P(X) \\ H."


def combine(
    operator: str, values: Sequence[Expression], parts: Sequence[Node], env: Env, node: Node
) -> Expression:
    """The union, intersection, difference or symmetric difference. Only lists may differ in kind."""
    sets = [env.as_set(value, part) for value, part in zip(values, parts, strict=True)]
    definite = [one for one in sets if is_definite(one.type)]
    for one, part in zip(sets, parts, strict=True):
        if one in definite[1:] and not alike(one.type, definite[0].type):
            if all(is_written_out(each, env) for each in sets):
                break
            if is_class(one.type) != is_class(definite[0].type):
                for each, place in zip(sets, parts, strict=True):
                    as_class(each, place)
            first, other = (len(coordinates(element_type(each))) for each in (definite[0], one))
            if first != other:
                raise node.error(
                    f"sets of dimension {min(first, other)} and {max(first, other)} are combined"
                )
            raise part.error(
                "a name is compared with a number", "One coordinate holds either names or numbers."
            )
    return joined_by(_BOOLEAN[operator], node, sets)


def read_set_operation(node: Node, env: Env, want: Want) -> Expression:
    """Different operators need brackets, unless the readings agree as they do for A ∩ B \\ C."""
    learning.refuse_disagreements(node, env)
    parts, operators = node.parts, node.operators
    want = Want.ANYTHING if want in (Want.CONDITION, Want.POINT) else want
    turns = [at for at in range(1, len(operators)) if operators[at] != operators[at - 1]]
    if turns and (len(turns) > 1 or (operators[0], operators[-1]) != ("∩", "\\")):
        at = turns[-1]
        raise _two_groupings(parts[at - 1], operators[at - 1], parts[at], operators[at], parts[at + 1])
    if want is Want.ANYTHING and not env.file.lists_names:
        want = _want_among(parts, env)
    values = []
    for at, part in enumerate(parts):
        value = env.read(part, Want.SET if part.kind == "call" and env.knows(part.text) else want)
        if part.kind == "sum" and isinstance(value, Apply) and value.op is Op.DIFFERENCE:
            if at and operators[at - 1] != "∩":
                raise _two_groupings(parts[at - 1], operators[at - 1], part.parts[0], "-", part.parts[1])
            if at < len(operators) and operators[at] != "\\":
                raise _two_groupings(part.parts[-2], "-", part.parts[-1], operators[at], parts[at + 1])
        if at < len(operators) and operators[at] == "△" and part.parts[:1] and part.parts[0].text == "class":
            a, b = part.written, parts[at + 1].written
            raise joined("sets", part, parts[at + 1]).ambiguous(
                f"({a}) △ {b}", "brackets round what is indexed"
            )
        values.append(value)
        if not at and operators[0] in "∩\\" and is_set(value) and env.file.lists_names:
            env = replace(env, within=value)
    if all(value.type == TRUTH for value in values):
        if set(operators) == {"△"}:
            return reduce(lambda one, other: built(Op.NOT, node, built(Op.IFF, node, one, other)), values)
        hint = "Write `and` or `or`, or put each in a builder."
        raise node.error(f"{operators[0]} joins sets, and these are conditions", hint)
    if any(re.search(r"[⊔⊎]|sqcup|uplus", node.source.text[a.end : b.start]) for a, b in pairwise(parts)):
        _require_disjoint(values, parts, env, node)
    for at in turns:
        values, parts = (
            [combine("∩", values[: at + 1], parts[: at + 1], env, node), *values[at + 1 :]],
            parts[at:],
        )
    return combine(operators[-1], values, parts, env, node)


def _require_disjoint(values: Sequence[Expression], parts: Sequence[Node], env: Env, node: Node) -> None:
    """`A ⊔ B` is the union only if the sets are disjoint. Otherwise it may hold a copy of each."""
    for at in range(1, len(values)):
        earlier = combine("∪", values[:at], parts[:at], env, node)
        common = env.file.evaluated(combine("∩", [earlier, values[at]], parts[at - 1 : at + 1], env, node))
        if not (isinstance(common, Region) and impossible(common.formula)):
            hint = "Write ∪ for the union, or (A × {0}) ∪ (B × {1}) for a copy of each."
            raise node.error(f"the sets of {node.written} are not plainly disjoint", hint)


def _want_among(parts: Sequence[Node], env: Env) -> Want:
    """What a list of `(a, b)` is among these operands, as the first of the others tells."""
    doubtful = [
        part.kind in ("braces", "builder") and part.parts[:1] and part.parts[0].kind == "tuple"
        for part in parts
    ]
    sure = [part for part, is_doubtful in zip(parts, doubtful, strict=True) if not is_doubtful]
    if not sure or len(sure) == len(parts):
        return Want.ANYTHING
    found = env.read(sure[0])
    return Want.CLASS if is_class(found.type) else Want.SET if is_definite(found.type) else Want.ANYTHING


def _two_groupings(left: Node, first: str, middle: Node, second: str, right: Node) -> Exception:
    a, b, c = left.written, middle.written, right.written
    return joined("sets", left, right).ambiguous(
        f"({a} {first} {b}) {second} {c}", f"{a} {first} ({b} {second} {c})"
    )


def _mapped(
    found: Expression, change: Callable[[Expression], Expression], env: Env, node: Node
) -> Expression:
    """The image of a set of numbers, as in `2Z + 1`."""
    refuse_grouping(node)
    if not is_number_type(element_type(found)):
        raise node.error(f"arithmetic applies to sets of numbers only, and {node.written} is not one")
    if isinstance(found, Bind) and found.binder is Binder.SET:
        return replace(found, body=change(found.body))
    each = env.helper(element_type(found))
    return Bind(Binder.SET, (Range((each,), found),), TRUE, change(each), origin=node)


def read_sum(node: Node, env: Env, want: Want) -> Expression:
    if all(map(distributions.gives_masses, node.parts)):
        return distributions.read_masses(node, env)
    learning.refuse_flipped_labels(node, env)
    values = [env.read(part, Want.ANYTHING if want is Want.CONDITION else want) for part in node.parts]
    if any(
        is_vector(value) and ungrouped(part).kind != "tuple" and free_variables(value)
        for value, part in zip(values, node.parts, strict=True)
    ):
        values = [env.read(part, Want.POINT) for part in node.parts]
    elif any(map(is_set, values)):
        values = [env.as_interval(value) or value for value in values]
    signs = ["+", *node.operators]
    sets = [at for at, value in enumerate(values) if is_set(value)]
    if len(sets) > 1:
        if any(signs[at] == "+" for at in sets[1:]):
            a, b = (node.parts[at].written for at in sets[:2])
            raise node.ambiguous(f"{a} ∪ {b}", f"{{s + t : s in {a}, t in {b}}}")
        if len(sets) < len(values):
            raise node.error(
                "this mixes a shift with a difference of sets", "Add brackets, as in (2Z + 1) - {1}."
            )
        return combine("\\", values, node.parts, env, node)

    def total(summands: Sequence[Expression]) -> Expression:
        triples = zip(signs, summands, node.parts, strict=True)
        numbers = ((sign, as_number(value, part)) for sign, value, part in triples)
        return built(
            Op.ADD, node, *(built(Op.NEGATE, node, one) if sign == "-" else one for sign, one in numbers)
        )

    if sets == [0] and signs[1:] == ["-"] and _shift_changes_nothing(values[0], values[1], env):
        whole, point = (part.written for part in node.parts)
        raise node.ambiguous(f"{whole} \\ {{{point}}}", f"{{t - {point} : t in {whole}}}")
    for at in sets:
        return _mapped(
            values[at],
            lambda each: total([*values[: sets[0]], each, *values[sets[0] + 1 :]]),
            env,
            node.parts[at],
        )
    if all(is_vector(value) and alike(value.type, values[0].type) for value in values):
        if env.dimension is None and all(map(env.as_interval, values)):
            raise node.error(
                f"{node.written} may join pairs or open intervals", "Give X, or write ]a, b[ for an interval."
            )
        columns = zip(*(coordinates_of(value, node) for value in values), strict=True)
        return built(Op.TUPLE, node, *map(total, columns))
    return total(values)


def _shift_changes_nothing(found: Expression, amount: Expression, env: Env) -> bool:
    """Whether it is like `A - 0` or `R - 1`, which is more likely meant to remove the point."""
    is_group = env.unfolded(found) in SYSTEMS.values() and within(amount.type, element_type(found))
    return isinstance(amount, Numeral) and (amount.value == 0 or is_group)


def read_sign(node: Node, env: Env, want: Want) -> Expression:
    if node.text == "±":
        raise node.error("± stands only before an item of a list", "Write it as in {0, ±1}, or use |x| = 1.")
    learning.refuse_flipped_labels(node, env)
    (part,) = node.parts

    def signed(value: Expression) -> Expression:
        return built(Op.NEGATE, node, as_number(value, part)) if node.text == "-" else as_number(value, part)

    return _scaled(env.read(part), signed, env, part)


def _scaled(
    found: Expression, change: Callable[[Expression], Expression], env: Env, node: Node
) -> Expression:
    """A number changed, or each coordinate of a vector, or each element of a set."""
    if is_vector(found):
        return built(Op.TUPLE, node, *map(change, coordinates_of(found, node)))
    return _mapped(found, change, env, node) if is_set(found) else change(found)


def _cartesian(values: Sequence[Expression], parts: Sequence[Node], env: Env, node: Node) -> Expression:
    factors = [env.as_set(value, part) for value, part in zip(values, parts, strict=True)]
    check_dimension(sum(len(coordinates(element_type(factor))) for factor in factors), node)
    return joined_by(Op.PRODUCT, node, factors)


def _hidden_product(node: Node, env: Env) -> list[Node]:
    inner = node.parts[0] if node.kind == "sign" else node
    return list(inner.parts) if inner.kind == "adjacent" else factors_of(inner, env)


def read_product(node: Node, env: Env, want: Want) -> Expression:
    if "∘" in node.operators:
        return functions.read_composition(node, env)
    values = [env.read(part, Want.FACTOR) for part in node.parts]
    if node.operators == ("*",) and any(is_vector(value) and free_variables(value) for value in values):
        values = [
            env.read(part, Want.POINT) if part.kind == "tuple" else value
            for part, value in zip(node.parts, values, strict=True)
        ]
        if dot := inner_product(values[0], values[1], node):
            return dot
    sets = sum(is_set(value) or isinstance(value.type, TupleType) for value in values)
    if sets > 1 and {"*", "×"}.issuperset(node.operators):
        first, second = node.parts[:2]
        if re.search(r"[·⋅∙]|cdot", node.source.text[first.end : second.start]):
            a, b = first.written, second.written
            raise node.ambiguous(f"{a} × {b}", f"{{s*t : s in {a}, t in {b}}}")
        return _cartesian(values, node.parts, env, node)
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
        if operator == "/" and at == 0:
            residues.refuse_quotient(node.parts[0], part, env)
        result = _times(result, operator, value, node.parts[at], part, env, whole)
    return result


def _shown(node: Node) -> str:
    if node.kind == "group":
        return f"({node.parts[0].written})"
    return node.text if node.kind == "name" else node.written


def _times(
    left: Expression, operator: str, right: Expression, first: Node, second: Node, env: Env, node: Node
) -> Expression:
    def apply(a: Expression, b: Expression) -> Expression:
        a, b = as_number(a, first), as_number(b, second)
        if operator in _DIVISIONS:
            return built(_DIVISIONS[operator], node, a, b)
        factors = (
            one
            for side in (a, b)
            for one in (side.arguments if isinstance(side, Apply) and side.op is Op.MULTIPLY else (side,))
        )
        return built(Op.MULTIPLY, node, *factors)

    if is_set(left) or is_vector(left):
        return _scaled(left, lambda each: apply(each, right), env, first)
    if operator in "*×":
        return _scaled(right, lambda each: apply(left, each), env, second)
    return apply(left, right)


def read_remainder(node: Node, env: Env, want: Want) -> Expression:
    left, right = node.parts
    if is_set(env.read(left)):
        raise node.error("mod does not apply to a set", f"Write x % {right.written} in {left.written}.")
    if left.kind == "sum" or right.kind in ("sum", "product"):
        hint = "Add brackets, as in (x + 1) mod 3 or (x mod 3) + 1."
        raise node.error(f"it is not clear how far mod reaches in {node.written}", hint)
    residues.refuse_inverse(left, env.number(right), env)
    return _times(env.read(left), "%", env.read(right), left, right, env, node)


def read_fraction(node: Node, env: Env, want: Want) -> Expression:
    return built(Op.DIVIDE, node, *map(env.number, node.parts))


def read_root(node: Node, env: Env, want: Want) -> Expression:
    return built(Op.ROOT, node, env.number(node.parts[0]), Numeral(env.constant(node.parts[1], 2)))


def read_adjacent(node: Node, env: Env, want: Want) -> Expression:
    """Factors side by side: `2k`, `2Z`, and `N x N`, where x is a product because it stands between sets."""
    parts = [factor for part in node.parts for factor in factors_of(part, env)]
    if dot := _transposed_product(parts, env, node):
        return dot
    crosses = [at for at, part in enumerate(parts[1:-1], 1) if part.kind == "name" and part.text == "x"]
    if crosses and all(later - earlier > 1 for earlier, later in pairwise(crosses)):
        runs = [
            parts[start + 1 : end] for start, end in zip([-1, *crosses], [*crosses, len(parts)], strict=True)
        ]
        groups = [run[0] if len(run) == 1 else joined("adjacent", *run) for run in runs]
        first = env.read(groups[0], Want.FACTOR)
        if not is_number(first):
            return _cartesian(
                [first, *(env.read(group, Want.FACTOR) for group in groups[1:])], groups, env, node
            )
    result = env.read(parts[0], Want.FACTOR)
    for before, part in pairwise(parts):
        if before.kind == "number" and part.kind == "fraction" and not part.free:
            raise node.ambiguous(f"{before.written} + {part.written}", f"{before.written} * {part.written}")
        if _repeats_digits(before, part):
            hint = f"Write a fraction for a repeating decimal, or {before.written} * {part.written}."
            raise node.error(f"{node.written} can be read in two ways", hint)
        if is_set(result):
            hint = "Write union, intersect, minus or x between sets."
            raise part.error(f"an operator is missing before {part.written}", hint)
        result = _times(result, "*", env.read(part, Want.FACTOR), before, part, env, node)
    return result


def _repeats_digits(before: Node, part: Node) -> bool:
    """Whether the two look like 0.1(6), which is a way to write 0.1666…"""
    is_decimal = before.kind == "number" and "." in before.text
    return is_decimal and part.kind == "group" and part.written[1:-1].isdigit()


def _transposed_product(parts: Sequence[Node], env: Env, node: Node) -> Expression | None:
    """The inner product that is written `w^T x`. None for any other factors."""
    if len(parts) != 2 or parts[0].kind != "power" or env.knows("T"):
        return None
    vector, mark = parts[0].parts
    if mark.written not in ("T", "⊤", "\\top"):
        return None
    return inner_product(env.read(vector, Want.POINT), env.read(parts[1], Want.POINT), node)


def read_power(node: Node, env: Env, want: Want) -> Expression:
    if len(factors := factors_of(node, env)) > 1:
        return read_adjacent(node.derived("adjacent", *factors), env, want)
    words.refuse_repeated_letter(node, env)
    left, right = node.parts
    complements = right.kind == "name" and right.text in ("c", "C") and node.text != "spaced"
    if left.kind == "name" and left.text == "e" and not env.knows("e"):
        return built(Op.EXP, node, env.number(right))
    base = env.read(left, Want.SET if complements else Want.FACTOR)
    if is_class(base.type) and complements:
        raise mismatch(left, base, "a set or a number", _CLASS_COMPLEMENT)
    if is_set(base) or base.type == TREE or isinstance(base.type, TupleType):
        if complements:
            return env.read(node.derived("call", left, text="∁"))
        if not left.free:
            refuse_grouping(left)
        base = env.as_set(base, left)
        if is_set(exponent := env.read(right)):
            if base == Apply(Op.LIST, (Numeral(0), Numeral(1))) and right.text == "X":
                return power_set(exponent, env, right)
            raise node.error(
                "^ is no operation between sets", "Write A xor B for the symmetric difference, or A^c."
            )
        if not free_variables(exponent) and not (isinstance(count := env.value(exponent), int) and count > 0):
            raise right.error("the power of a set is a positive constant integer")
        count = env.constant(right, 1)
        check_dimension(count, node)
        return _cartesian([base] * count, [left] * count, env, node)
    if len(hidden := factors_of(right, env)) > 1 and node.source.text[node.end - 1] != "}":
        rest = "*".join(map(_shown, hidden[1:]))
        raise node.ambiguous(
            f"{left.written}^{_shown(hidden[0])}*{rest}", f"{left.written}^({right.written})"
        )
    exponent = env.read(right, Want.SET if base == Numeral(2) and right.kind != "call" else Want.ANYTHING)
    if base == Numeral(2) and is_set(exponent):
        return power_set(exponent, env, node)
    return built(Op.POWER, node, as_number(base, left), as_number(exponent, right))


def complement(node: Node, env: Env) -> Expression:
    (part,) = node.parts
    found = env.set(part)
    if is_class(found.type):
        raise mismatch(part, found, "a set", _CLASS_COMPLEMENT)
    whole = env.whole(element_type(found), node)
    if node.operators == ("bar",) and set(coordinates(element_type(whole))) == {REAL}:
        raise node.ambiguous(f"complement({part.written})", f"closure({part.written})")
    if isinstance(whole, Carrier) and whole != env.file.domain and _is_made_of(found, whole):
        raise node.error(
            f"no set is declared around {whole.name}", f"Declare one, as in `let {whole.name} subset X`."
        )
    if is_definite(found.type) and not alike(found.type, whole.type):
        own, wanted = (len(coordinates(element_type(one))) for one in (found, whole))
        kinds = (
            f"of dimension {own}, but those of X have {wanted}"
            if own != wanted
            else "of another kind than X's"
        )
        raise node.error(f"{part.written} has points {kinds}")
    return built(Op.COMPLEMENT, node, found, whole)


def _is_made_of(found: Expression, whole: Expression) -> bool:
    is_boolean = isinstance(found, Apply) and found.op in _BOOLEAN.values()
    return found == whole or (
        is_boolean and isinstance(found, Apply) and any(_is_made_of(part, whole) for part in found.arguments)
    )
