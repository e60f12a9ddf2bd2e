"""The evaluator of questions and claims: from what the language has read to the decisions."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from setalg.api.answers import Result, combined, result_of, written_out
from setalg.api.functions import TOPICS, function_named
from setalg.api.kinds import words_for
from setalg.api.relations import negated, relate
from setalg.errors import InputError, Place, Undecided
from setalg.kernel.facts import prove
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.rules.sets.rewriting import Holds, Valid
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Family
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.numbers import Bounds, bare, compare_bounds, compare_numbers, is_number
from setalg.kernel.values.questions import Call, Connective, Relation, Sentence
from setalg.language.documents import Claim, Document
from setalg.language.parsing.parser import parse
from setalg.language.scope import Scope
from setalg.language.syntax import Node

T = TypeVar("T")

_OF_A_CLASS = ("union", "intersection", "limsup", "liminf")


class Evaluator:
    """Answers questions about one document, and remembers each answer.

    >>> from setalg.language.documents import read_document
    >>> Evaluator(read_document("X = N; H = { {1..n} : n >= 1 }")).ask("{0} in Alg(H)").answer
    False
    """

    def __init__(
        self,
        document: Document | None = None,
        *,
        domain: Domain | None = None,
        values: Mapping[str, object] | None = None,
        known: dict[Hashable, Result] | None = None,
    ) -> None:
        self._values = dict(values or {})
        self.scope = Scope(document, domain=domain, values=values, functions=TOPICS, compute=self._compute)
        self._known = {} if known is None else known
        # The reader may need a value, as in Alg(H, VC(H)). Its facts belong to every answer that uses it.
        self._computed: list[Result] = []
        self._unclaimed: list[Result] = []
        self._support: dict[str, tuple[Result, ...]] = {}

    def ask(self, text: str, *, checking: bool = False) -> Result:
        """The value of a question or an expression. With `checking`, all of the document is read."""
        node = parse(text, "question")
        if checking:
            # A missing X is inferred at the first reading, which must take the question into account.
            with contextlib.suppress(Undecided):
                self.read(node, self.scope.value)
            self.scope.check()
        return self.decide(node)

    def decide(self, node: Node) -> Result:
        """The value of a parsed question or expression."""
        try:
            value, support = self.read(node, self.scope.value)
            result = self._result(value)
            names = self._abbreviated(node) | self.named(sorted(node.free))
        except Undecided as error:
            return Result(None, reason=str(error))
        earlier = (replace(part, headlines=()) if part in self._unclaimed else part for part in support)
        whole = combined(result.answer, [result, *earlier])
        if isinstance(whole.answer, bool) and not whole.facts and not whole.reason:
            # A comparison of constants is settled by the normal form of formulas, which the kernel shares.
            whole = replace(whole, facts=(prove(Holds(TRUE), Valid()),))
        return replace(whole, bounds=result.bounds, names=names, domain=result.domain or self.domain)

    def judge(self, claim: Claim) -> Result:
        """Whether a claim is true."""
        result = self.decide(claim.node)
        if result.answer is not None and not isinstance(result.answer, bool):
            found = f"a claim is true or false, and this is {words_for(type(result.answer))}"
            raise InputError(found, claim.place, "Compare it with something, as in `... == 3`.")
        return result

    def read(self, node: Node, reading: Callable[[Node], T]) -> tuple[T, list[Result]]:
        """What `reading` makes of a node, with the computed values on which that depends."""
        self._unclaimed += self._computed
        self._computed = []
        value = reading(node)
        support, self._computed = self._computed, []
        definitions, fresh, pending = self.scope.document.definitions, set(), sorted(node.free)
        while pending:
            if (name := pending.pop()) in self._support:
                support += self._support[name]
            elif name in definitions and name not in fresh:
                fresh.add(name)
                pending += sorted(definitions[name].node.free)
        support = list({id(result): result for result in support}.values())
        self._support.update(dict.fromkeys(fresh, tuple(support)))
        return value, support + self._unclaimed

    @property
    def domain(self) -> Domain | None:
        """X, if it was given or could be inferred."""
        with contextlib.suppress(InputError, Undecided):
            return self.scope.domain
        return None

    @cached_property
    def names(self) -> dict[Any, str]:
        """The name of each set and class that the document defines."""
        return self.named([*self.scope.document.definitions, *self._values])

    def named(self, names: Iterable[str]) -> dict[Any, str]:
        """The sets and classes among `names`, each with its name."""
        found: dict[Any, str] = {}
        for name in names:
            definition = self.scope.document.definitions.get(name)
            if name != "X" and (name in self._values or (definition and not definition.parameters)):
                with contextlib.suppress(InputError, Undecided), budget.grace():
                    if isinstance(value := self.scope.lookup(name), (Subset, Hypotheses)):
                        found.setdefault(value, name)
        return found

    def _abbreviated(self, node: Node) -> dict[Any, str]:
        """The sides of a comparison that read better as they were typed, such as limsup(H), than as formulas."""
        sides = node.parts if node.kind == "compare" else ()
        calls = (side for side in sides if side.kind == "call" and side.text in _OF_A_CLASS)
        typed = (call for call in calls if [part.kind for part in call.parts] == ["name"])
        return {self.scope.value(call): f"{call.text}({call.parts[0].text})" for call in typed}

    def _compute(self, call: Call | Relation | Sentence) -> Any:
        result = self._result(call)
        value = result.value
        self._computed.append(result)
        return value

    def _result(self, value: Any) -> Result:
        if isinstance(value, Connective):
            return self._connective(value)
        if isinstance(value, (Call, Relation, Sentence, Subset, Family)):
            if (result := self._known.get(value)) is None:
                with _located(getattr(value, "place", None)):
                    result = self._fresh(value)
                # What ran out of time may succeed under a later limit.
                if result.answer is not None or budget.seconds_left() > 0:
                    self._known[value] = result
            return result
        return Result(bare(value))

    def _fresh(self, value: Call | Relation | Sentence | Subset | Family) -> Result:
        if isinstance(value, Call):
            return function_named(value.name).applied(value.arguments, self.domain)
        if isinstance(value, Relation):
            return self._relation(value)
        if isinstance(value, Sentence):
            from setalg.api.sentences import decide_sentence

            return decide_sentence(value.formula)
        if isinstance(value, Subset):
            from setalg.subjects.sets.decide import simplified

            return replace(result_of(simplified(value)), headlines=())
        return written_out(value)

    def _connective(self, question: Connective) -> Result:
        """Kleene's logic: one false part settles a conjunction, and one true part a disjunction."""
        if question.operator == "not":
            return negated(self._truth(question.parts[0]))
        decisive, results = question.operator == "or", []
        for part in question.parts:
            results.append(self._truth(part))
            if results[-1].answer is decisive:
                return results[-1]
        return combined(None if any(result.answer is None for result in results) else not decisive, results)

    def _truth(self, question: Any) -> Result:
        result = self._result(question)
        if result.answer is not None and not isinstance(result.answer, bool):
            found = f"this must be true or false, and it is {words_for(type(result.answer))}"
            raise InputError(found, getattr(question, "place", None))
        return result

    def _relation(self, relation: Relation) -> Result:
        if (quick := self._against_limit(relation)) and quick.answer is not None:
            return quick
        operator = relation.operator
        sides = [
            self._result(side)
            if isinstance(side, (Call, Relation, Sentence, Connective))
            else Result(bare(side))
            for side in (relation.left, relation.right)
        ]
        left, right = (bare(side.answer) for side in sides)
        if left is None or right is None:
            spans = [_span(side) for side in sides]
            settled = compare_bounds(operator, *spans) if operator != "in" and all(spans) else None  # type: ignore[arg-type]
            return combined(settled, sides, settled=settled is not None)
        if operator != "in" and is_number(left) and is_number(right):
            try:
                return combined(compare_numbers(operator, left, right), sides)
            except Undecided as error:
                return combined(None, [Result(None, reason=str(error)), *sides])
        result = relate(operator, left, right, self.domain)
        return combined(result.answer, [*sides, result])

    def _against_limit(self, relation: Relation) -> Result | None:
        """An inequality between a function's value and a rational, as the question "is it at most k?"."""
        above = isinstance(relation.right, Call)
        call, limit = (relation.right, relation.left) if above else (relation.left, relation.right)
        limit = bare(limit)
        if not (
            relation.operator in ("<", "<=") and isinstance(call, Call) and isinstance(limit, (int, Fraction))
        ):
            return None
        if call in self._known and self._known[call].answer is not None:
            return None
        strict = (relation.operator == "<") != above
        with _located(call.place):
            result = function_named(call.name).within(
                call.arguments, math.ceil(limit) - 1 if strict else math.floor(limit)
            )
        return negated(result) if above and result else result


def _span(side: Result) -> Bounds | None:
    value = bare(side.answer)
    return (value, value) if is_number(value) else side.bounds


@contextlib.contextmanager
def _located(place: Place | None) -> Iterator[None]:
    """Give a place to bad input that has none."""
    try:
        yield
    except InputError as error:
        if error.place is not None or place is None:
            raise
        raise type(error)(error.message, place, error.hint) from None
