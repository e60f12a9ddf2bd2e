"""Lists with dots. They must be arithmetic progressions, and are spelled out as ranges or builders."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from setalg.errors import InputError, Undecided
from setalg.kernel.logic import formulas as logic
from setalg.kernel.logic.terms import Number, Term, is_exact, sign, term
from setalg.kernel.reading.nodes import TRUE, Apply, Bind, Binder, Expression, Numeral, Range, numeral
from setalg.kernel.reading.operators import Op
from setalg.kernel.reading.traversal import free_variables
from setalg.kernel.reading.types import INTEGER, SetType
from setalg.language.customs import are_fractions_in_step, are_powers, grow_by_digits, may_be_geometric
from setalg.language.resolving import cutting
from setalg.language.resolving.context import Env, built, element_type, joined_by
from setalg.language.syntax import Node, joined, ungrouped

_RULE = "Say the rule with a builder, as in {2^k : k in N} or {k^2 : k in {1..n}}."
_UP, _DOWN = Apply(Op.INFINITY), Apply(Op.NEGATE, (Apply(Op.INFINITY),))


def with_dots(parts: Sequence[Node]) -> list[Node]:
    """The items, with the dots of `{2, 4, 6...}` and `{...-1, 0}` set apart as if commas stood round them."""
    items: list[Node] = []
    for part in parts:
        if part.text == "open .." and part.kind == "range" and _is_half_line(part, parts):
            items.append(part)
        elif part.kind == "range" and part.text != ".." and len(parts) > 1:
            low, high = part.parts
            items += [end for end in (low, part.derived("dots"), high) if not _is_infinite(end)]
        elif not (_is_infinite(part) and any(other.kind == "dots" for other in parts)):
            items.append(part)
    return items


def _is_half_line(part: Node, parts: Sequence[Node]) -> bool:
    """Whether `7..` is a range among the items, and does not continue them as it does in `{1, 4, 7..}`."""
    if any(other.kind == "range" and other is not part for other in parts):
        return True
    if len(parts) != 2 or part is parts[0]:
        return False
    a, b = parts[0].written, part.parts[0].written
    if a.isdigit() and b == str(int(a) + 1):
        return False
    raise joined("list", *parts).ambiguous(f"{{{a}}} ∪ {{{b}..}}", f"{{{a}, {b}, ...}}")


def _is_infinite(node: Node) -> bool:
    return (node.parts[0] if node.kind == "sign" else node).kind == "∞"


def read_progression(node: Node, items: list[Node], env: Env) -> Expression:
    """The arithmetic progression that the shown items determine. Dots at an end leave that end open."""
    if any(item.text == "±" for item in items):
        signed = [item.text in ("±", "0") for item in items if item.kind != "dots"]
        if not all(signed):
            raise node.error("± must stand before every item but 0")
        half = read_progression(node, [item.parts[0] if item.text == "±" else item for item in items], env)
        each = env.helper(element_type(half))
        mirrored = Bind(Binder.SET, (Range((each,), half),), TRUE, built(Op.NEGATE, node, each))
        return built(Op.UNION, node, half, mirrored)
    runs: list[list[Node]] = [[]]
    for item in items:
        if item.kind == "dots":
            runs.append([])
        else:
            runs[-1].append(item)
    shown = [run for run in runs if run]
    if not shown or len(shown) > 2 or not all(runs[1:-1]) or (len(shown) > 1 and len(runs) > 2):
        raise node.error("the dots do not continue one list", "Write one progression, as in {2, 4, ..., 20}.")
    if any(item.kind in ("braces", "range", "interval", "tuple") for run in shown for item in run):
        return _of_patterns(node, runs, env)
    numbers = {item: env.number(item) for run in shown for item in run}
    env.file.shown[node] = list(numbers.values())
    first, last = numbers[shown[0][0]], numbers[shown[-1][-1]]
    _refuse_other_rules(node, shown, numbers, env)
    step, amount = _step(node, shown, numbers, env)
    count = _count(node, shown, first, last, step, amount, env)
    if amount in (1, -1) and first.type == INTEGER:
        ends = (first if runs[0] else None, last if runs[-1] else None)
        low, high = ends if amount == 1 else ends[::-1]
        return built(Op.RANGE, node, low or _DOWN, high or _UP)
    index = env.helper(INTEGER)
    over = built(Op.RANGE, node, Numeral(0) if runs[0] else _DOWN, count if runs[-1] else _UP)
    moved = index if amount == 1 else built(Op.MULTIPLY, node, step, index)
    body = joined_by(Op.ADD, node, [moved] if first == Numeral(0) else [first, moved])
    return Bind(Binder.SET, (Range((index,), over),), TRUE, body, origin=node)


def _of_patterns(node: Node, runs: list[list[Node]], env: Env) -> Expression:
    """Sets or tuples of one pattern, in which each number follows an arithmetic progression."""
    unclear = node.error(
        "the dots do not continue one pattern",
        "Show three items whose numbers grow by equal steps, or use a builder, as in { {1..n} : n >= 1 }.",
    )
    if len(runs) != 2 or len(runs[0]) < 3 or runs[1]:
        raise unclear
    index, items = env.helper(INTEGER), [env.read(item) for item in runs[0]]

    def general(shown: list[Expression]) -> Expression:
        if len(values := [one.value for one in shown if isinstance(one, Numeral)]) == len(shown):
            if len(steps := {b - a for a, b in pairwise(values)}) > 1:
                raise unclear
            moved = built(Op.MULTIPLY, node, numeral(step := steps.pop()), index)
            return built(Op.ADD, node, shown[0], moved) if step else shown[0]
        if len(set(shown)) == 1:
            return shown[0]
        applied = [one for one in shown if isinstance(one, Apply)]
        if len({len(one.arguments) for one in applied}) > 1:
            applied = list(map(_as_range, applied))
        if len(applied) < len(shown) or len({(one.op, len(one.arguments)) for one in applied}) > 1:
            raise unclear
        columns = zip(*(one.arguments for one in applied), strict=True)
        return built(applied[0].op, node, *(general(list(column)) for column in columns))

    body = general(items)
    body = cutting.cut(body, env, node) if isinstance(body.type, SetType) else body
    return Bind(Binder.SET, (Range((index,), Apply(Op.NATURALS)),), TRUE, body, origin=node)


def _as_range(listed: Apply) -> Apply:
    """{a..b} for a list of consecutive integers, so that lists of different lengths can have one pattern."""
    values = [one.value for one in listed.arguments if isinstance(one, Numeral) and one.type == INTEGER]
    whole = listed.op is Op.LIST and 0 < len(values) == len(listed.arguments)
    if whole and all(b - a == 1 for a, b in pairwise(values)):
        return Apply(Op.RANGE, (listed.arguments[0], listed.arguments[-1]))
    return listed


def _difference(
    left: Expression, right: Expression, node: Node, env: Env
) -> tuple[Expression, Number | None]:
    """left − right, as a numeral if it is one, and its value."""
    found = built(Op.ADD, node, left, built(Op.NEGATE, node, right)) if right != Numeral(0) else left
    value = env.value(found)
    return (numeral(value) if isinstance(value, (int, Fraction)) else found), value


def _step(
    node: Node, shown: Sequence[Sequence[Node]], numbers: dict[Node, Expression], env: Env
) -> tuple[Expression, Number]:
    steps = [_difference(numbers[b], numbers[a], node, env) for run in shown for a, b in pairwise(run)]
    amounts = {amount for _, amount in steps}
    if None in amounts:
        raise Undecided(f"the step of {node.written} is not known")
    if len(amounts) > 1 or 0 in amounts:
        raise node.error("dots need an arithmetic progression, and these items are not one", _RULE)
    for step, amount in steps:
        if amount is not None:
            return step, amount
    start, end = shown[0][0], shown[-1][-1]
    span = _difference(numbers[end], numbers[start], node, env)[1]
    counts_down = start.kind == "name" and end.kind == "number" and end.text in ("0", "1")
    if span is not None and is_exact(term(span)) and sign(span) < 0:
        # {1, ..., n} is empty at n = 0, however n is given.
        if span != -1 and (counts_down or not end.free):
            return Numeral(-1), -1
        counts_down = not end.free
    elif not free_variables(numbers[start]):
        counts_down = False
    if counts_down:
        a, b = start.written, end.written
        raise node.ambiguous(f"{{{b}..{a}}} to count down", f"{{{a}..{b}}} to count up")
    return Numeral(1), 1


def _count(
    node: Node,
    shown: Sequence[Sequence[Node]],
    first: Expression,
    last: Expression,
    step: Expression,
    amount: Number,
    env: Env,
) -> Expression:
    """(last − first)/step. For a step with a variable, as in {n, 2n, ..., 9n}, it must be a constant."""
    end = shown[-1][-1]
    difference, span = _difference(last, first, node, env)
    count: Number | None = None
    if isinstance(amount, Term) and not is_exact(amount):
        whole = term(span or 0)
        count = Fraction(whole.parts[-1][1]) / amount.parts[-1][1] if whole.parts else 0
        if span is None or logic.eq(whole, amount * count) != logic.TRUE:
            raise node.error("the number of steps is not clear", "Use a builder, as in {k*n : k in {1..m}}.")
    elif span is not None:
        count = (term(span) / amount).number
    if isinstance(count, (int, Fraction)):
        if len(shown) > 1 and (count.denominator != 1 or (count < 0 and not end.free)):
            raise end.error(f"the progression does not reach {end.written}", "Check the step and the end.")
        return numeral(count)
    if amount != 1 and count is not None and not logic.is_linear(logic.le(count, 0)):
        raise end.error("this last item suggests that the progression is not arithmetic", _RULE)
    return difference if amount == 1 else built(Op.DIVIDE, node, difference, step)


def _shape(item: Node) -> tuple[str, str] | None:
    """How an item is made, if not by a plain number, a sum or a multiple."""
    item = ungrouped(item)
    is_product = item.kind == "product" and not item.free and "/" not in item.operators
    return (item.kind, item.text) if item.kind in ("power", "call", "root") or is_product else None


def _ends_in_power_of_ratio(end: Node, values: Sequence[Number | None], env: Env) -> bool:
    """Whether the last item is written as in {2, 4, ..., 2^9}. With a step of 1 the list only counts."""
    a, b = values[:2]
    if end.kind != "power" or not (isinstance(a, int) and isinstance(b, int)) or b - a < 2:
        return False
    base = env.value(env.number(end.parts[0]))
    return isinstance(base, int) and a * base == b


def _refuse_other_rules(
    node: Node, shown: Sequence[Sequence[Node]], numbers: dict[Node, Expression], env: Env
) -> None:
    """Two items fit an arithmetic progression whatever the rule is, so look for signs of another."""
    lead, end = shown[0], shown[-1][-1]
    if max(map(len, shown)) > 2:
        return
    values = [env.value(numbers[item]) for item in (*lead[:2], end)]
    made = [_shape(item) for item in (*lead, end)]
    is_constant = not free_variables(numbers[lead[-1]]) and (lead[-1].kind == "call" or not lead[-1].free)
    other = made[-2] is not None and is_constant and made.count(made[-2]) > 1 + (end is lead[-1])
    match values:
        case [int(a), int(b), int(c)] if len(shown) > 1 and 0 < a < b < c:
            other |= may_be_geometric(a, b, c) or (b - a > 2 and grow_by_digits(a, b, c))
        case [int(1) | Fraction(numerator=1) as a, Fraction(numerator=1) as b, _] if b < a:
            other |= len(shown) == 1 or values[2] not in (0, -a)
    if len(lead) == 2 and len(shown) == 1:
        # {1, -1, ...} may alternate, and {0.9, 0.99, ...} may gain a digit each time.
        first, second = (item.written for item in lead)
        other |= lead[0].kind == "number" and second in ("-" + first, first + first[-1], first + "0")
    if len(lead) == 2:
        other |= are_powers(values if len(shown) > 1 else values[:2])
        other |= lead[0].kind != "number" and are_fractions_in_step(values if len(shown) > 1 else values[:2])
        other |= _ends_in_power_of_ratio(end, values, env)
    if other:
        raise InputError(
            f"{node.written} can be read in two ways", node.place, _RULE + " Or show three items."
        )
