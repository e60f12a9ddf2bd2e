"""What the commas mean in a list of conditions such as `a, b in Z, a <= b` or `n = 1, 2, ...`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from setalg.language.syntax import CONDITIONS, Node, compared, declared_by, joined, pattern


def clauses_of(items: list[Node], bare_names: bool = False) -> list[Node]:
    """One whole condition for each clause. With `bare_names`, a name may also stand alone, as after ∃."""
    for first, second in pairwise(items):
        _refuse_shared_bounds(first, second)
    clauses: list[Node] = []
    waiting: list[Node] = []
    for item in _conjuncts(items):
        if item.kind not in CONDITIONS and item.kind not in ("call", "group"):
            waiting.append(item)
            continue
        subjects: list[Node] = []
        if _has_subject(item):
            while waiting and pattern(waiting[-1]) and not (len(waiting) > 1 and waiting[-2].kind == "dots"):
                subjects.append(waiting.pop())
        _place_values(waiting, clauses, bare_names)
        for subject in (*reversed(subjects), None):
            clauses += _split(_about(subject, item) if subject else item)
    _place_values(waiting, clauses, bare_names)
    return clauses


def bound_by(clauses: list[Node]) -> list[Node]:
    """The variables that a quantifier's clauses introduce: `k`, `k in N`, `k > 3` or `1 <= k <= n`."""
    found = [name for clause in clauses for name in pattern(clause) or declared_by(clause)]
    start = clauses[0].start
    for clause in clauses:
        shares_first_condition = clause.end == clauses[0].end or clause.start == start
        if shares_first_condition and clause.kind in ("compare", "is", "congruent"):
            middle = clause.parts[1:-1] if clause.kind == "compare" else ()
            found += middle or [part for part in clause.parts if part.kind == "name"][:1]
    return list({name.text: name for name in found if name.kind == "name"}.values())


def _conjuncts(items: Iterable[Node]) -> Iterator[Node]:
    for item in items:
        if item.kind == "and" and item.text != "is":
            yield from _conjuncts(item.parts)
        else:
            yield item


def _has_subject(item: Node) -> bool:
    if item.kind == "and":
        return _has_subject(item.parts[0])
    simple = item.kind in ("is", "congruent") or (item.kind == "compare" and len(item.parts) == 2)
    return simple and bool(pattern(item.parts[0]))


def _about(subject: Node, item: Node) -> Node:
    """What `item` says of its own subject, said of another."""
    if item.kind == "and":
        return replace(item, parts=tuple(_about(subject, part) for part in item.parts))
    return replace(item, parts=(subject, *item.parts[1:]), start=subject.start)


def _split(item: Node) -> list[Node]:
    """Bring out the range in `0 < r in R`, `i = 1..n` and `n is a positive integer`."""
    if item.kind == "and":
        return list(item.parts)
    if item.kind == "compare" and len(item.parts) > 2 and item.operators[-1] == "in":
        chain = replace(item, parts=item.parts[:-1], operators=item.operators[:-1])
        return [compared(item.parts[-2], "in", item.parts[-1]), chain]
    if item.operators == ("==",) and item.parts[1].kind == "range":
        return [replace(item, operators=("in",))]
    return [item]


def _place_values(values: list[Node], clauses: list[Node], bare_names: bool) -> None:
    """Values that stand alone continue the list that `x = 0` or `x != 0` began."""
    if not values:
        return
    last = clauses[-1] if clauses else None
    if last and last.operators in (("==",), ("!=",)) and pattern(last.parts[0]):
        operator = "in" if last.operators == ("==",) else "not in"
        clauses[-1] = compared(last.parts[0], operator, joined("braces", last.parts[1], *values))
    elif bare_names or len(values) == 1:
        clauses += values
    else:
        raise values[0].error(f"{values[0].written} is not a condition", "Give it a range, as in `n in N`.")
    values.clear()


def _refuse_shared_bounds(first: Node, second: Node) -> None:
    """`0 <= x, y <= 1` may bound both variables on both sides, or each on one."""
    if not all(item.kind == "compare" and item.operators in (("<",), ("<=",)) for item in (first, second)):
        return
    (low, left), (right, high) = first.parts, second.parts
    if left.kind == right.kind == "name" and left.text not in second.free and not low.free:
        below, above = f"{low.written} {first.operators[0]}", f"{second.operators[0]} {high.written}"
        both = f"`{below} {left.text} {above} and {below} {right.text} {above}`"
        raise joined("and", first, second).ambiguous(both, f"`{first.written} and {second.written}`")
