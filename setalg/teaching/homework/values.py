"""The value of an answer. It is read apart from the claims, so that nothing in it can change them."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NoReturn

from setalg.api.evaluator import Evaluator
from setalg.api.functions import RESULT_TYPES
from setalg.errors import InputError
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.family import Algebra, Closure, Sigma
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import bare, is_number
from setalg.kernel.values.questions import Call, Element
from setalg.kernel.values.tree import Leaf, Node
from setalg.language.documents import Document
from setalg.language.scope import Scope
from setalg.teaching.homework.sheet import Kind, Question, Sheet
from setalg.teaching.homework.submission import Submission
from setalg.teaching.homework.written import Written, is_over_a_class, unlisted_part

_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_FAMILIES = {Algebra: "Alg", Closure: "clos", Sigma: "sigma"}
_EXAMPLES = {
    Kind.TREE: "`if x in {1..3} then 1 else 0`",
    Kind.NUMBER: "3, 1/2 or oo",
    Kind.POINT: "3 or (1, 2)",
    Kind.TRUTH: "yes or no",
    Kind.DISTRIBUTION: "uniform({0, 1})",
}


class Delegated(Exception):
    """An answer asks setalg to compute the function that is the argument."""


def _refuse(asked: object) -> NoReturn:
    raise Delegated(asked.name if isinstance(asked, Call) else "a comparison of families")


def read_answer(question: Question, submission: Submission, sheet: Sheet) -> tuple[Any, Written]:
    """The value and the text of an answer. Raises `InputError` or `Delegated` if it cannot be used.

    Other answers are in sight only if it cannot be read without them: `n = 2` does not fix the n of a builder.
    """
    own = submission.definitions[question.name]
    if own.parameters and question.kind is not Kind.SET:
        raise InputError(f"{own.name} takes no argument", own.place, f"Write {own.name} = ...")
    helpers = [one for one in submission.definitions.values() if one.name not in sheet.questions]
    readings = [[own, *helpers], list(submission.definitions.values())]
    with suppress(InputError):
        return _read(question, Document((*sheet.given.entries, *readings[0])), submission, sheet)
    return _read(question, Document((*sheet.given.entries, *readings[1])), submission, sheet)


def _read(
    question: Question, document: Document, submission: Submission, sheet: Sheet
) -> tuple[Any, Written]:
    own = document.definitions[question.name]
    decide = Evaluator(domain=sheet.domain).compute
    scope = Scope(
        document, domain=sheet.domain, functions=RESULT_TYPES, compute=_refuse, compare_readings=decide
    )
    answer = Written(own.node, scope)
    mentioned = own.node.free.union(*(answer.definitions[name].node.free for name in answer.names))
    if broken := mentioned.intersection(submission.broken) - {"X", *sheet.questions}:
        raise submission.broken[min(broken)]
    try:
        value = _value(question, answer)
    except InputError:
        if own.node.kind != "compare" or set(own.node.operators) != {"=="}:
            raise
        hint = "Give the result alone, and put your working after a #."
        raise own.node.error("this is an equation", hint) from None
    if (call := _over_a_given_class(answer, sheet)) is not None:
        raise Delegated(call)
    if question.listed and (part := unlisted_part(answer)):
        hint = "Use points, ranges such as {1..5}, progressions and intervals, joined by `union`."
        raise part.error(f"the answer is to be listed, and {part.written} is no list", hint)
    return value, answer


def _over_a_given_class(answer: Written, sheet: Sheet) -> str | None:
    """An operation such as limsup(H). The reader writes it as a formula, so it is not refused as a call."""
    for node in filter(is_over_a_class, answer.nodes):
        for name in Written(node, answer.scope).names.intersection(sheet.given.definitions):
            given = sheet.given.definitions[name]
            if given.parameters or isinstance(answer.value(given.node), Hypotheses):
                return node.text
    return None


def _value(question: Question, answer: Written) -> Any:
    node, scope, kind = answer.node, answer.scope, question.kind
    if kind is Kind.TRUTH and (word := node.written.strip("\"'“”‘’").lower()) in _TRUTHS:
        return _TRUTHS[word]
    name = node.derived("name", text=question.name)
    value: Any = bare(scope.value(name))
    if isinstance(value, Call):
        _refuse(value)
    if type(value) in _FAMILIES:
        raise Delegated(_FAMILIES[type(value)])
    if kind is Kind.SET:
        return scope.subset(name)
    if kind is Kind.CLASS:
        return scope.hypotheses(name)
    if kind is Kind.TREE and type(value) is int and value in (0, 1):
        return Leaf(bool(value))
    fits = {
        Kind.TREE: isinstance(value, (Leaf, Node)),
        Kind.NUMBER: is_number(value),
        Kind.POINT: isinstance(value, Element) or (is_number(value) and not isinstance(value, float)),
        Kind.DISTRIBUTION: isinstance(value, Distribution),
    }
    if not fits.get(kind):
        wanted = "truth value" if kind is Kind.TRUTH else kind
        raise node.error(f"{question.name} must be a {wanted}", f"Write it as in {_EXAMPLES[kind]}.")
    point = value.coordinates if isinstance(value, Element) else (value,)
    if kind is Kind.POINT and point not in scope.domain:
        raise node.error(f"{node.written} is not a point of X")
    return value
