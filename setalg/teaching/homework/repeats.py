"""Whether an answer only repeats its question, perhaps in other letters.

A repeat is equal to the question's set, so meaning cannot show it. Each sign below looks at the form. A sign
that setalg's own answer shows as well is ignored: there the question leaves nothing to work out.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import FALSE, TRUE
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Call, Value
from setalg.language.syntax import CONDITIONS, Node, pattern, ungrouped, walk
from setalg.subjects.sets.decide import equal
from setalg.teaching.homework.expressions import (
    Expression,
    is_complement,
    is_over_a_class,
    shape,
    unlisted_part,
)

OWN_NAMES = "It is made of the question's own names."
_PLAIN = {"braces", "interval", "tuple", "number", "sign"}
_SETS = {"name", "call", "braces", "builder", "interval", "tuple", "bracket", "part", "adjacent", "sum"}


def repetition(
    answer: Expression, question: Expression, model: Expression | None, *, keyed: bool = False
) -> str | None:
    """How the answer repeats the question, or None if it shows work of its own.

    A question that is `keyed`, or is one plain list, is the solution itself: only its name is no answer.
    """
    if _uses_its_names(answer, question):
        return OWN_NAMES
    asked = question.resolved(question.node)
    if keyed or (asked.kind in _PLAIN and not unlisted_part(Expression(asked, question.scope))):
        return None
    signs = {
        _holds_its_text: "It holds the question's own expression.",
        _combines_its_sets: "It combines the question's own sets.",
        _leaves_a_search: "It leaves a quantifier, or an operation on a whole class, to be worked out.",
    }
    # The reader puts conditions in a normal form. One that comes out as setalg's own answer is worked out.
    if model is None or model.value(model.node) != answer.value(answer.node):
        signs[_has_its_condition] = "It has the question's own condition."
        signs[_combines_its_conditions] = "It combines the conditions of the question's own sets."
    for shows, words in signs.items():
        if shows(answer, question) and not (model and shows(model, question)):
            return words
    return None


def _uses_its_names(answer: Expression, question: Expression) -> bool:
    operands = [question.resolved(one, to_name=True) for one in _operands(question.node) if one.text != "X"]
    used = [question.definition_of(one) if one.kind == "name" else None for one in operands]
    return bool(used) and all(definition and definition.name in answer.names for definition in used)


def _holds_its_text(answer: Expression, question: Expression) -> bool:
    asked = question.resolved(question.node)
    form = shape(asked)
    return any(node.kind == asked.kind and shape(node) == form for node in answer.nodes)


def _has_its_condition(answer: Expression, question: Expression) -> bool:
    asked = question.resolved(question.node)
    value = question.value(asked) if asked.kind == "builder" else None
    builders = (node for node in answer.nodes if node.kind == "builder")
    return value is not None and any(answer.value(node) == value for node in builders)


def _combines_its_sets(answer: Expression, question: Expression) -> bool:
    return _covers(_set_parts(answer), answer, question)


def _combines_its_conditions(answer: Expression, question: Expression) -> bool:
    return _covers(chain(_set_parts(answer), _condition_parts(answer)), answer, question)


def _covers(parts: Iterable[Node], answer: Expression, question: Expression) -> bool:
    """Whether the question joins sets, and each of them has the meaning of one of the answer's parts."""
    operands = _given_sets(question.node, question)
    if operands == [question.resolved(question.node)]:
        return False
    wanted = [value for one in operands if not _is_trivial(value := question.value(one))]
    values = dict.fromkeys(map(answer.value, parts))
    return bool(wanted) and all(any(_same(one, value) for value in values) for one in wanted)


def _leaves_a_search(answer: Expression, question: Expression) -> bool:
    computed = isinstance(question.value(question.node), (Call, Algebra, Closure, Sigma))
    return (computed or any(map(_searches, question.nodes))) and any(map(_searches, answer.nodes))


def _searches(node: Node) -> bool:
    """`exists k : x = 2k` only spells a progression, and does not count."""
    if node.kind == "exists":
        return ungrouped(node.parts[-1]).operators != ("==",)
    return node.kind == "forall" or is_over_a_class(node)


def _operands(node: Node) -> list[Node]:
    """The expressions that a node joins by operations on sets."""
    if is_complement(node):
        return _operands(node.parts[0])
    if node.kind == "name" and node.text.endswith("'"):
        return [node.derived("name", text=node.text.rstrip("'"))]
    joins = (
        node.kind in ("group", "sets", "not")
        or set(node.operators) in ({"&"}, {"|"}, {"-"})
        or (
            node.kind == "call"
            and node.text in ("complement", "union", "intersection")
            and not is_over_a_class(node)
        )
    )
    return [one for part in node.parts for one in _operands(part)] if joins else [node]


def _given_sets(node: Node, question: Expression) -> list[Node]:
    """The operands, with each name replaced by the operands of its definition."""
    found = []
    for operand in _operands(node):
        meant = question.resolved(operand)
        found += [operand] if meant is operand else _given_sets(meant, question)
    return found


def _set_parts(answer: Expression) -> Iterator[Node]:
    """Each part that may be a set, other than the whole."""
    whole = answer.resolved(answer.node)
    for node in answer.nodes:
        if node.kind == "name" and node.text.endswith("'"):
            yield from _operands(node)
        elif (node.kind in _SETS or _operands(node) != [node]) and answer.resolved(node) is not whole:
            yield node


def _condition_parts(answer: Expression) -> Iterator[Node]:
    """The set that each part of a builder's condition describes. `x != 0` has the part `x == 0`."""
    for node in answer.nodes:
        if node.kind != "builder" or not pattern(head := node.parts[0]):
            continue
        clauses = [ungrouped(clause) for clause in node.parts[1:]]
        for part in (part for clause in clauses for part in walk(clause)):
            if part.kind in CONDITIONS and part.parts and [part] != clauses:
                yield node.derived("builder", head, part)
                if any(operator.startswith(("!=", "not ")) for operator in part.operators):
                    yield node.derived("builder", head, part.derived("not", part))


def _is_trivial(value: Value | None) -> bool:
    return isinstance(value, Subset) and any(
        _same(value, Subset(value.domain, formula)) for formula in (TRUE, FALSE)
    )


def _same(one: Value | None, other: Value | None) -> bool:
    if isinstance(one, Subset) and isinstance(other, Subset) and one != other:
        verdict = budget.attempt(lambda: equal(one, other), budget.SECOND)
        return bool(verdict and verdict.answer)
    return isinstance(one, (Subset, Hypotheses)) and one == other
