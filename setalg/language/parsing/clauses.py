"""What the commas mean in a list of conditions such as `a, b in Z, a <= b` or `n = 1, 2, ...`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from setalg.language.syntax import CONDITIONS, Node, compared, declared_by, joined, pattern, ungrouped


def clauses_of(items: list[Node], bare_names: bool = False, head: Sequence[Node] = ()) -> list[Node]:
    """One whole condition for each clause. With `bare_names`, a name may also stand alone, as after ∃.

    `head` holds the variables of the builder that the clauses belong to.
    """
    whole = [at for at, item in enumerate(items) if item.kind != "name"]
    for start, end in pairwise(whole):
        refuse_shared_bounds(items[start], items[start + 1 : end], items[end], {name.text for name in head})
    for before, last in pairwise(items):
        refuse_shared_modulus(before, "and", last)
        _refuse_listed_solutions(before, last)
    clauses: list[Node] = []
    waiting: list[Node] = []
    for item in _conjuncts(map(_without_brackets, items)):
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


def _without_brackets(item: Node) -> Node:
    """Brackets round a whole clause do not keep it from giving a range."""
    inner = ungrouped(item)
    return inner if declared_by(inner) or (inner.kind == "and" and "&" not in inner.operators) else item


def _conjuncts(items: Iterable[Node]) -> Iterator[Node]:
    for item in items:
        if item.kind == "and" and item.text != "is" and not joins_operands(item):
            _refuse_meet(item)
            yield from _conjuncts(map(_without_brackets, item.parts))
        else:
            yield item


def _refuse_meet(conjunction: Node) -> None:
    """`a and b > 1` speaks of both, but the ∧ of `a ∧ b = 1` is also a minimum, a gcd or a product of bits."""
    for name, said in pairwise(conjunction.parts):
        sign = name.source.text[name.end : said.start]
        if name.kind == "name" and _has_subject(said) and any(one in sign for one in ("∧", "wedge", "land")):
            message = "∧ may mean `and` or an operation on numbers, so this can be read in two ways"
            raise joined("and", name, said).error(message, "Write `and`, or min, gcd or *.")


def joins_operands(node: Node) -> bool:
    """Whether a conjunction has an `&` beside something that is no condition, as `x in A & B` has."""
    return "&" in node.operators and any(
        ungrouped(part).kind not in (*CONDITIONS, "call") or part.text == "~" for part in node.parts
    )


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
    if item.kind == "and" and not joins_operands(item):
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
    if last and last.operators in (("==",), ("≡",), ("!=",)) and values[-1].kind == "mod":
        residue, modulus = values[-1].parts
        cases = (
            joined("congruent", last.parts[0], one, modulus, operators=last.operators)
            for one in (last.parts[1], *values[:-1], residue)
        )
        clauses[-1] = joined("and" if last.operators == ("!=",) else "or", *cases, text="is")
    elif last and last.operators in (("==",), ("!=",)) and pattern(last.parts[0]):
        operator = "in" if last.operators == ("==",) else "not in"
        clauses[-1] = compared(last.parts[0], operator, joined("braces", last.parts[1], *values))
    elif bare_names or len(values) == 1:
        clauses += values
    else:
        raise values[0].error(f"{values[0].written} is not a condition", "Give it a range, as in `n in N`.")
    values.clear()


def _refuse_listed_solutions(first: Node, second: Node) -> None:
    """`x = 1, x = 2` is how solutions are listed, although a comma otherwise means `and`."""
    if first.kind == second.kind == "compare" and first.operators == second.operators == ("==",):
        (x, a), (y, b) = first.parts, second.parts
        if (
            x.kind == y.kind == "name"
            and x.text == y.text
            and not (a.free or b.free)
            and a.written != b.written
        ):
            spellings = (f"`{first.written} {word} {second.written}`" for word in ("or", "and"))
            raise joined("and", first, second).ambiguous(*spellings)


def refuse_shared_bounds(first: Node, between: Sequence[Node], last: Node, head: Collection[str]) -> None:
    """`0 <= x, y <= 1` may bound both variables on both sides, or each on one. `a <= b, c <= d` is plain."""
    signs = {*first.operators, *last.operators}
    if any(item.kind != "compare" or len(item.parts) != 2 for item in (first, last)):
        return
    (low, left), (right, high) = first.parts, last.parts
    if not (signs <= {"<", "<="} or signs <= {">", ">="}) or not left.kind == right.kind == "name":
        return
    shared = not low.free or not low.free.isdisjoint(high.free) or bool(between)
    coordinates = left.text in head and right.text in head and low.free.isdisjoint(head)
    if left.text not in last.free and right.text not in low.free and (shared or coordinates):
        below, above = f"{low.written} {first.operators[0]}", f"{last.operators[0]} {high.written}"
        both = " and ".join(f"{below} {name.text} {above}" for name in (left, *between, right))
        apart = " and ".join([first.written, *(f"{name.text} {above}" for name in between), last.written])
        raise joined("and", first, last).ambiguous(f"`{both}`", f"`{apart}`")


def refuse_shared_modulus(before: Node, connective: str, last: Node) -> None:
    """In `x = 0 or x = 1 mod 4` and `a != 0 and b != 0 mod 3` the modulus may belong to both, or to the last."""
    signs = ("==",) if connective == "or" else ("!=",)
    if before.kind != "compare" or not before.operators == last.operators == signs:
        return
    if last.kind == "congruent":
        y, b, m = last.parts
    elif (right := last.parts[1]).kind == "mod" and right.start == right.parts[0].start < right.parts[
        1
    ].start:
        y, (b, m) = last.parts[0], right.parts
    else:
        return
    x, a = before.parts
    is_no_residue = a.written.isdecimal() and m.written.isdecimal() and int(a.written) >= int(m.written)
    is_parallel = x.written == y.written or a.written == b.written
    if is_parallel and not is_no_residue and "mod" not in (x.kind, a.kind, y.kind):
        sign, modulus = "≡" if connective == "or" else "≢", f"(mod {m.written})"
        rest = f"{connective} {y.written} {sign} {b.written} {modulus}"
        raise joined("and", before, last).ambiguous(
            f"`{x.written} {sign} {a.written} {modulus} {rest}`", f"`{before.written} {rest}`"
        )


def sequence_range(name: Node, values: Node, index: Node) -> tuple[Node, Node]:
    """The variable and the range that `A_n` in `values` `for n in N` declares: a function on N."""
    base, _, subscript = name.text.rpartition("_")
    if index.operators != ("in",) or index.parts[0].text != subscript or not base:
        raise index.error(
            f"{name.text} has no subscript that this gives a range", "Write it as in A_n subset X for n in N."
        )
    if subscript in values.free:
        raise values.error(f"the range of {name.text} may not depend on {subscript}", "Say that with assume.")
    return name.derived("name", text=base), joined("functions", index.parts[1], values)


def values_of(clause: Node) -> Node:
    """The set that the variable of `x in A` or `A ⊆ X` ranges over."""
    source = clause.parts[1]
    return source if clause.operators == ("in",) else source.derived("call", source, text="℘")
