"""Questions: the conditions that stand outside every builder and quantifier, left whole for the evaluator."""

from __future__ import annotations

from setalg.kernel.values import tree
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.questions import Call, Connective, Infinity, Question, Relation, Sentence
from setalg.language.meaning import conditions, regions
from setalg.language.meaning.environment import (
    Condition,
    Env,
    Meaning,
    Sets,
    Want,
    as_point,
    as_region,
    as_sets,
    describe,
    is_number,
    mismatch,
)
from setalg.language.meaning.regions import Coded, Region
from setalg.language.parsing.spellings import OF_SETS
from setalg.language.syntax import Node, joined, ungrouped

_CLASSES = (Sets, Algebra, Closure, Sigma)
_SETS = (Region, tree.Leaf, tree.Node)


def _negated(question: Question | Call) -> Question:
    return Connective("not", (question,))


def read_question(node: Node, env: Env) -> Question | Call:
    node = ungrouped(node)
    if node.kind in ("not", "and", "or", "implies", "->", "iff"):
        parts = tuple(read_question(part, env) for part in node.parts)
        if node.kind == "iff":
            return Connective(
                "or", (Connective("and", parts), Connective("and", tuple(map(_negated, parts))))
            )
        if node.kind in ("implies", "->"):
            return Connective("or", (_negated(parts[0]), parts[1]))
        return (
            _negated(parts[0])
            if node.kind == "not"
            else Connective("and" if node.kind == "and" else "or", parts)
        )
    if node.kind == "compare" and not any(part.kind == "mod" for part in node.parts):
        found = []
        for negated, operator, left, right in conditions.links(node):
            link = _link(operator, left, right, env)
            found.append(_negated(link) if negated else link)
        return found[0] if len(found) == 1 else Connective("and", tuple(found))
    if node.kind == "is" and node.text in OF_SETS:
        return _property(node, env)
    if node.kind in ("name", "call"):
        meaning = env.inert(node)
        if isinstance(meaning, (Call, Relation, Sentence, Connective)):
            return meaning
    return Sentence(env.condition(node), node.place)


def _property(node: Node, env: Env) -> Question | Call:
    (subject,), word = node.parts, node.text
    if word in ("empty", "nonempty"):
        question = _link("==", subject, subject.derived("braces"), env)
    else:
        subject = subject.derived("call", subject, text="complement") if word == "cofinite" else subject
        meaning = env.inert(subject)
        if isinstance(meaning, Call):
            meaning = env.reader.computed(meaning, env)
        if not is_number(meaning) and not isinstance(meaning, Infinity):
            meaning = env.inert(subject.derived("call", subject, text="size"))
        question = Relation("<", env.reader.exported(meaning, subject), Infinity(1), node.place)
    return _negated(question) if word in ("nonempty", "infinite") else question


def _asserts(node: Node) -> bool:
    """Whether a node is a truth value or a plain comparison, and not `A | B` as Python writes a union."""
    node = ungrouped(node)
    return node.kind == "truth" or (node.kind == "compare" and "|" not in node.operators)


def _link(operator: str, left: Node, right: Node, env: Env) -> Question | Call:
    node = joined("compare", left, right, operators=(operator,))
    if operator in ("|", "divides", "power-of", "≡"):
        return Sentence(env.condition(node), node.place)
    if operator == "in":
        return _membership(left, right, env, node)
    if operator == "==" and all(_asserts(side) for side in (left, right)):
        return read_question(joined("iff", left, right), env)
    if operator == "⊂":
        raise node.ambiguous(f"{left.written} ⊆ {right.written}", f"{left.written} ⊊ {right.written}")
    first, second = conditions.sides(operator, left, right, env)
    if isinstance(first, _CLASSES) or isinstance(second, _CLASSES):
        first, second = (
            side if isinstance(side, (*_CLASSES, Call)) else as_sets(side, part)
            for side, part in ((first, left), (second, right))
        )
    elif isinstance(first, _SETS) or isinstance(second, _SETS) or operator in "⊆⊊":
        first, second = (
            side if isinstance(side, (*_SETS, Call)) else as_region(side, part)
            for side, part in ((first, left), (second, right))
        )
    elif not isinstance(first, Call) and not isinstance(second, Call):
        if isinstance(first, (tuple, str, Coded, Condition)) or isinstance(
            second, (tuple, str, Coded, Condition)
        ):
            return Sentence(env.condition(node), node.place)
        if {describe(first), describe(second)} - {"a number", "infinity"} and describe(first) != describe(
            second
        ):
            raise mismatch(right, second, describe(first))
    one, other = env.reader.exported(first, left), env.reader.exported(second, right)
    return Relation("==" if operator == "==" else "<" if operator in "<⊊" else "<=", one, other, node.place)


def _membership(left: Node, right: Node, env: Env, node: Node) -> Question:
    outer = conditions.container(left, right, env)
    if isinstance(outer, Call):
        outer = env.reader.computed(outer, env)
    if isinstance(outer, _CLASSES):
        inner = env.inert(left, Want.SET)
        inner = inner if isinstance(inner, (*_SETS, Call)) else as_region(inner, left)
    else:
        region, inner = as_region(outer, right), env.inert(left, Want.POINT)
        if isinstance(inner, Region):
            if region.axes:
                raise mismatch(
                    left, inner, "a point", f"For inclusion write {left.written} <= {right.written}."
                )
            outer = Sets(())
        elif _speaks_of_numbers(left, right, region, inner, env):
            return Sentence(env.condition(node), node.place)
        elif not isinstance(inner, Call):
            regions.contains(region, as_point(inner, left))
    return Relation("in", env.as_concept(inner, left), env.reader.exported(outer, right), node.place)


def _speaks_of_numbers(left: Node, right: Node, region: Region, inner: Meaning, env: Env) -> bool:
    """`-1 in Z` and `VC(H) in {2, 3}` are about numbers, whatever X is."""
    universe = env.reader.universe
    system = (
        right.kind in ("name", "part", "power")
        and bool(right.free)
        and not any(map(env.knows, right.free))
        and "X" not in right.free
    )
    other_kind = universe is None or [type(axis) for axis in universe.axes] != [
        type(axis) for axis in region.axes
    ]
    computed = any(name == "|" or name in env.reader.functions for name in left.free)
    return system or other_kind or computed or isinstance(inner, (Call, Infinity))
