"""The result of a question: a verdict with all that is needed to show it, as text and as JSON."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeAlias

from setalg.api.wrapping import untimed
from setalg.kernel.facts import Fact
from setalg.kernel.reading.nodes import Expression, Numeral, Variable
from setalg.kernel.reading.types import NOTHING
from setalg.kernel.rules.questions.answer import Answer
from setalg.kernel.rules.questions.function_value import FunctionValue
from setalg.kernel.values.domain import Domain
from setalg.kernel.values.family import Family
from setalg.kernel.values.questions import Element
from setalg.kernel.values.tree import Leaf, Node, fold
from setalg.language.printing import show, show_point
from setalg.language.printing.readings import show_expression
from setalg.render import read_as
from setalg.render.symbols import harmless
from setalg.render.text import Block, Math, Style, Text, say
from setalg.solve.verdict import Verdict
from setalg.subjects.explanation import explain, style_for
from setalg.subjects.wording import reasons, sentence

Result: TypeAlias = Verdict[Any]
"""A verdict on anything. The public `Verdict` wraps one."""

_SHOWN = 6


def result_of(verdict: Result) -> Result:
    """A subject's verdict, with its main fact to be explained unless it brings an explanation."""
    return verdict if verdict.headlines or verdict.notes else replace(verdict, headlines=verdict.facts[:1])


def combined(answer: Any, parts: Iterable[Result], *, settled: bool = False) -> Result:
    """An answer that rests on `parts`. With `settled`, it uses only what undecided parts did prove."""
    parts = list(parts)
    facts = dict.fromkeys(fact for part in parts for fact in part.facts)
    headlines = dict.fromkeys(fact for part in parts for fact in part.headlines)
    reasons = dict.fromkeys(part.reason for part in parts if not (settled and part.answer is None))
    notes = tuple(note for part in parts for note in part.notes)
    return Result(answer, tuple(facts), "; ".join(filter(None, reasons)), tuple(headlines), notes=notes)


def resting_on(result: Result, support: Iterable[Result]) -> Result:
    """The result with the facts of the values that it used, which add nothing to its explanation."""
    whole = combined(result.answer, [result, *support])
    return replace(result, facts=whole.facts, reason=whole.reason)


def written_out(family: Family) -> Result:
    """A family as a class that one can read."""
    from setalg.subjects.families import expansion

    result = result_of(expansion.written_out(family))
    # The statement would only repeat the answer.
    grounds = tuple(block for fact in result.headlines if result.answer for block in reasons(fact))
    return replace(result, headlines=(), notes=grounds)


def is_checked(verdict: Verdict[Any]) -> bool:
    """Whether there is an answer, and the kernel has a fact for every part of it."""
    return verdict.answer is not None and bool(verdict.facts) and not verdict.reason


def written(value: Any, domain: Domain | None = None, *, latex: bool = False) -> str:
    """An answer in the language."""
    if isinstance(value, Expression):
        return show_expression(value, latex, dimension=len(domain.axes) if domain else None)
    if isinstance(value, Element) and domain is not None:
        return show_point(value.coordinates, domain, latex=latex)
    if isinstance(value, (Leaf, Node)):
        word = r"\operatorname{tree}" if latex else "tree"
        return fold(
            value,
            lambda label: str(int(label)),
            lambda test, yes, no: f"{word}({show(test, latex=latex)}, {yes}, {no})",
        )
    return show(value, latex=latex)


def json_answer(value: Any, domain: Domain | None = None) -> bool | int | str | None:
    """An answer as JSON: a truth value, an integer, "infinite", a string in the language, or null."""
    value = value.value if isinstance(value, Numeral) else value
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Fraction):
        # Plain digits, which any program reads, unless Python refuses to write so many.
        with contextlib.suppress(ValueError):
            return value.numerator if value.denominator == 1 else str(value)
    return "infinite" if isinstance(value, float) and value == math.inf else written(value, domain)


@untimed
def json_fields(result: Result) -> dict[str, Any]:
    """The keys that every command prints for one question."""
    fields = {"answer": json_answer(result.answer, result.domain), "checked": is_checked(result)}
    extra: dict[str, Any] = {"reason": result.reason} if result.reason else {}
    if result.answer is None and result.bounds:
        extra["bounds"] = [json_answer(bound) for bound in result.bounds]
    if result.reading is not None:
        extra["read_as"] = read_as.question(result.reading)
    if result.witness:
        extra["witness"] = {name: json_answer(value, result.domain) for name, value in result.witness}
    if result.proof:
        extra["proof"] = result.proof.fields
    return fields | extra


@untimed
def headline(result: Result) -> str:
    """The answer in a word or an expression, or why there is none."""
    if result.answer is None:
        return harmless(f"Undecided: {result.reason}.")
    if isinstance(result.answer, bool):
        return "yes" if result.answer else "no"
    return "infinite" if result.answer == math.inf else harmless(written(result.answer, result.domain))


def grounds(result: Result) -> list[Block]:
    """Why the answer holds; or, without an answer, what was proved on the way."""
    if result.answer is not None:
        blocks = [block for fact in result.headlines[:_SHOWN] for block in _explained(fact)]
        return [*_example(result), *blocks, *result.notes, *_more(len(result.headlines))]
    blocks = []
    if result.bounds:
        low, high = result.bounds
        span = "at least {low}" if high == math.inf else "from {low} to {high}"
        blocks.append(say(f"The value is {span}.", low=low, high=high))
    found = [
        fact.statement for fact in result.facts if not isinstance(fact.statement, (Answer, FunctionValue))
    ]
    return blocks + [say("Proved: {fact}.", fact=sentence(one)) for one in found[:_SHOWN]] + _more(len(found))


def _explained(fact: Fact) -> list[Block]:
    """A statement and its reasons. That the question has its answer has been said already."""
    return reasons(fact) if isinstance(fact.statement, Answer) else explain([fact])


def _example(result: Result) -> list[Text]:
    if not result.witness:
        return []
    from setalg.subjects.general.relevance import relevant

    def typeset(value: Any) -> Math:
        return Math.of(written, value, result.domain)

    shown = relevant(result.witness, result.reading) if result.reading else result.witness
    values = [
        say("${name} = {value}$", name=typeset(Variable(name, NOTHING)), value=typeset(value))
        for name, value in shown
    ]
    kind = "an example" if result.answer else "a counterexample"
    return [say(f"There is {kind} with {{values}}.", values=values)] if values else []


def _more(count: int) -> list[Text]:
    return [say("The certificate holds {n} more such facts.", n=count - _SHOWN)] if count > _SHOWN else []


def style_of(result: Result, *, latex: bool = False) -> Style:
    """The style that calls the sets and classes of a result by the user's names."""
    return style_for(result.facts, result.names, latex=latex)


def seal(verdict: Verdict[Any]) -> str:
    """The last line: whether the answer was checked."""
    if is_checked(verdict):
        return "Certificate checked."
    return (
        harmless(f"Not fully checked: {verdict.reason}.")
        if verdict.answer is not None and verdict.reason
        else ""
    )


@untimed
def describe(result: Result, reading: str = "") -> str:
    """The answer, its grounds, how the input was read, and whether it was checked."""
    body = "\n\n".join(
        filter(None, [headline(result), style_of(result).page(grounds(result), "  "), reading])
    )
    return "\n".join(filter(None, [body, seal(result)]))
