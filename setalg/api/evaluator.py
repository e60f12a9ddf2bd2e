"""The evaluator of questions and claims: from what the language has read to the decisions."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from setalg import limits
from setalg.api.answering import Answerer
from setalg.api.answers import Result
from setalg.api.diagnosis import with_advice
from setalg.api.functions import RESULT_TYPES
from setalg.api.kinds import words_for
from setalg.api.lowered import Decider
from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.reading.nodes import FALSE, Reading
from setalg.kernel.rules.questions.answer import about, is_closed
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.kernel.values.questions import Call, Relation, Sentence
from setalg.language.documents import Claim, Document
from setalg.language.parsing.parser import parse
from setalg.language.scope import Scope
from setalg.language.syntax import Node
from setalg.subjects.explanation import CONTRADICTORY

if TYPE_CHECKING:
    from setalg.subjects.proofs.justification import Allowed
    from setalg.subjects.proofs.review import Review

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
        self.scope = Scope(
            document, domain=domain, values=values, functions=RESULT_TYPES, compute=self.compute
        )
        self._known = {} if known is None else known
        # The reader may need a value, as in Alg(H, VC(H)). Its facts belong to every answer that uses it.
        self._computed: list[Result] = []
        self._unclaimed: list[Result] = []
        self._judged: dict[Node, Result] = {}
        self._contradictions: dict[Reading, Fact | None] = {}
        self._support: dict[str, tuple[Result, ...]] = {}

    def ask(self, text: str, *, checking: bool = False) -> Result:
        """The value of a question or an expression. With `checking`, all of the document is read."""
        node = parse(text, "question")
        if checking:
            # A missing X is inferred at the first reading, which must take the question into account.
            with contextlib.suppress(Undecided):
                self.scope.reading(node)
            self.scope.check()
        return self.decide(node)

    def decide(self, node: Node) -> Result:
        """The value of a parsed question or expression."""
        try:
            reading = self.scope.reading(node)
        except Undecided as error:
            return Result(None, reason=str(error))
        try:
            result = self.answer(reading)
        except RecursionError:
            message = (
                f"this is nested, through its definitions, deeper than the limit of {limits.NESTING} levels"
            )
            raise node.error(message) from None
        if result.answer is None:
            result = replace(result, reason=with_advice(result.reason, reading))
        names = self._abbreviated(node) | self.named(sorted(node.free))
        return replace(result, names=names, domain=result.domain or self.domain)

    def answer(self, reading: Reading) -> Result:
        """The value of a reading. If it is checked, its `conclusion` is the fact that says so."""
        answerer = Answerer(self._known)
        if reading.carriers and (refuted := answerer.refuted_if_undefined(reading)):
            return refuted
        result = answerer.answer(reading)
        if result.answer is None and not (reading.carriers or is_closed(reading)):
            answerer.check_terms(reading)
        return self._with_warning(result)

    def _with_warning(self, result: Result) -> Result:
        """Say if a yes is only due to declarations and assumptions that nothing satisfies."""
        reading = result.reading
        if result.answer is not True or reading is None or not (reading.declared or reading.assumptions):
            return result
        if (absurd := about(reading, FALSE)) not in self._contradictions:
            self._contradictions[absurd] = Answerer(self._known).contradiction(absurd)
        if (fact := self._contradictions[absurd]) is None:
            return result
        return replace(result, facts=(*result.facts, fact), notes=(*result.notes, CONTRADICTORY))

    def judge(self, claim: Claim) -> Result:
        """Whether a claim is true. If it has a proof that is accepted, that is the certificate."""
        review = self.review(claim) if claim.proof else None
        if review and review.fact:
            reading = self.scope.reading(claim.node)
            result = self._with_warning(Result(True, (review.fact,), reading=reading, domain=self.domain))
        else:
            result = self.decide(claim.node)
        if result.answer is not None and not isinstance(result.answer, bool):
            found = f"a claim is true or false, and this is {words_for(type(result.answer))}"
            raise InputError(found, claim.place, "Compare it with something, as in `... == 3`.")
        self._judged[claim.node] = result = replace(result, proof=review)
        return result

    def review(self, claim: Claim, allowed: Allowed | None = None) -> Review:
        """Check a claim's proof, which may give only the `allowed` reasons."""
        from setalg.api.proofs import review_of

        def lemma(earlier: Claim) -> Result:
            return self._judged.get(earlier.node) or self.judge(earlier)

        return review_of(claim, self.scope, lemma, self.compute, allowed)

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
        with contextlib.suppress(Undecided), budget.grace():
            return {self.scope.value(call): f"{call.text}({call.parts[0].text})" for call in typed}
        return {}

    def compute(self, call: Call | Relation | Sentence) -> Any:
        """A value that the reader needs."""
        result = Decider(self._known, self.domain).result(call)
        value = result.value
        self._computed.append(result)
        return value
