"""The mark for one answer. Only a refutation makes it wrong, and only a proof makes it correct."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from setalg.api.answers import Result, combined, written
from setalg.api.evaluator import Evaluator
from setalg.api.relations import relate
from setalg.errors import InputError, Undecided
from setalg.kernel.facts import Fact
from setalg.kernel.logic.formulas import negate
from setalg.kernel.values import tree
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.numbers import bare, compare_numbers
from setalg.kernel.values.questions import Call
from setalg.language.documents import Definition, Document
from setalg.language.proofs.blocks import ProofText
from setalg.render.symbols import harmless
from setalg.subjects.proofs.review import Review
from setalg.teaching.homework.feedback import refutation
from setalg.teaching.homework.proofs import ProofTask
from setalg.teaching.homework.repeats import OWN_NAMES, Stated, repetition
from setalg.teaching.homework.sheet import Condition, Kind, Question, Sheet, equated
from setalg.teaching.homework.submission import Submission, brief
from setalg.teaching.homework.values import Delegated, read_answer
from setalg.teaching.homework.written import Written


class Outcome(StrEnum):
    """What became of an answer."""

    CORRECT = "correct"
    WRONG = "wrong"
    REPEAT = "repeat"
    INVALID = "invalid"
    MISSING = "missing"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Mark:
    """An outcome with its reason. `checked` says that the kernel checked all of a proof or a refutation."""

    outcome: Outcome
    remark: str = ""
    checked: bool = False
    facts: tuple[Fact, ...] = field(default=(), compare=False)
    review: Review | None = field(default=None, compare=False)


def undecided(reason: str) -> Mark:
    """The mark that is left to the lecturer."""
    return Mark(Outcome.UNDECIDED, f"Not settled: {reason}.")


class Marker:
    """Marks answers to one sheet, and computes what the sheet asks about only once.

    >>> from setalg.language.documents import read_document
    >>> from setalg.teaching.homework.sheet import read_sheet
    >>> from setalg.teaching.homework.submission import read_submission
    >>> sheet = read_sheet(read_document("X = N; S = answer(set); claim S == {x : x^2 < 10}"))
    >>> Marker(sheet).mark("S", read_submission("S = {1..3}", sheet)).remark
    'Your set lacks 0.'
    """

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._known: dict[Hashable, Result] = {}
        self._given = Evaluator(sheet.given, domain=sheet.domain, known=self._known)

    def mark(self, name: str, submission: Submission) -> Mark:
        """The mark for the answer to one question."""
        if task := self.sheet.questions[name].task:
            return _of_proof(task, submission.proofs.get(name))
        if name in submission.broken:
            return Mark(Outcome.INVALID, brief(submission.broken[name]))
        if name not in submission.definitions:
            near = [one for one in submission.definitions if one.lower() == name.lower()]
            stray = near and near[0] not in self.sheet.questions
            return Mark(Outcome.MISSING, f"The file has {near[0]}, but no {name}." if stray else "")
        try:
            return self._marked(self.sheet.questions[name], submission)
        except Delegated as call:
            return Mark(Outcome.REPEAT, f"It leaves {call}(...) to be worked out.")
        except InputError as error:
            return Mark(Outcome.INVALID, brief(error))
        except Undecided as error:
            return undecided(str(error))

    def _evaluator(self, values: dict[str, Any]) -> Evaluator:
        """A blank that an equation fixes stands for its solution, unless it has one of the values."""
        solved = (
            Definition(name, node.written, node, node.place)
            for name, question in self.sheet.questions.items()
            if name not in values and (node := question.solution)
        )
        document = Document((*self.sheet.given.entries, *solved))
        return Evaluator(document, domain=self.sheet.domain, values=values, known=self._known)

    def _marked(self, question: Question, submission: Submission) -> Mark:
        value, answer = read_answer(question, submission, self.sheet)
        others = {other.name: self._needed(other, submission) for other in self._leaned_on(question)}
        evaluator = self._evaluator({question.name: value, **others})
        results = []
        for result, remark in self._tree_conditions(question, value):
            if result.answer is False:
                return _settled(Outcome.WRONG, remark, result)
            results.append(result)
        for condition in question.conditions:
            results.append(result := _judged(condition, evaluator))
            if result.answer is False:
                remark = refutation(question.name, value, condition, result, evaluator)
                return _settled(Outcome.WRONG, remark, result)
        if how := self._repetition(question, answer):
            return Mark(Outcome.REPEAT, how)
        for name, other in others.items():
            results += self._support(self.sheet.questions[name], other, evaluator)
        if open_ones := [result.reason for result in results if result.answer is None]:
            return undecided(open_ones[0])
        return _settled(Outcome.CORRECT, "", combined(True, results))

    def _leaned_on(self, question: Question) -> list[Question]:
        """The other answers that the question's claims need, directly or through one another."""
        found = [question]
        for one in found:
            mentioned = frozenset[str]().union(*(condition.claim.node.free for condition in one.conditions))
            found += [
                other
                for name, other in self.sheet.questions.items()
                if name in mentioned and not other.solution and other not in found
            ]
        return found[1:]

    def _needed(self, other: Question, submission: Submission) -> Any:
        if other.name in submission.definitions and other.name not in submission.broken:
            with suppress(InputError, Delegated):
                return read_answer(other, submission, self.sheet)[0]
        raise InputError(f"it is marked together with {other.name}, which needs a usable answer too")

    def _support(self, other: Question, value: Any, evaluator: Evaluator) -> list[Result]:
        """The verdicts on an answer that another leans on. A wrong one could make any answer fit."""
        results = [result for result, _ in self._tree_conditions(other, value)]
        results += (_judged(condition, evaluator) for condition in other.conditions)
        if any(result.answer is False for result in results):
            raise InputError(f"it is marked together with {other.name}, which is wrong")
        return results

    def _tree_conditions(self, question: Question, value: Any) -> Iterator[tuple[Result, str]]:
        """The verdict on the depth and on each test of a tree, with the words for a no."""
        if question.depth:
            most = self._given.decide(question.depth)
            allowed, depth = bare(most.value), tree.depth(value)
            fits = compare_numbers("<=", depth, allowed)
            yield combined(fits, [most]), f"Your tree has depth {depth}, and {written(allowed)} is the most."
        if node := question.family:
            family, support = self._given.read(node, self._given.scope.value)
            if isinstance(family, Call):
                support.append(self._given.decide(node))
                family = support[-1].value
            name = node.text if node.kind == "name" else node.written
            for test in dict.fromkeys(tree.tests(value)):
                legal = _is_test(test, family)
                words = f"The test {written(test)} is not in {name}, nor is its complement."
                yield combined(legal.answer, [legal, *support]), words

    def _repetition(self, question: Question, answer: Written) -> str | None:
        scope = self._given.scope
        for condition in () if question.kind in (Kind.TREE, Kind.TRUTH) else question.conditions:
            other = equated(condition.claim, question.name)
            if other and (blanks := other.free.intersection(self.sheet.questions)) and blanks <= answer.names:
                return OWN_NAMES
            if condition.target:
                given = Stated(answer.scope.reading(question.name), answer.scope)
                asked = Stated(scope.reading(condition.target), scope)
                model = Stated(scope.reading(condition.model), scope) if condition.model else None
                if how := repetition(given, asked, model, keyed=question.keyed):
                    return how
        return None


def _of_proof(task: ProofTask, proof: ProofText | InputError | None) -> Mark:
    """A proof is correct if it is accepted, and otherwise its first fault is named."""
    if proof is None:
        return Mark(Outcome.MISSING, "A proof starts with a line `proof`, and ends with `qed`.")
    if isinstance(proof, InputError):
        return Mark(Outcome.INVALID, brief(proof))
    try:
        review = task.review(proof)
    except InputError as error:
        return Mark(Outcome.INVALID, brief(error))
    except Undecided as error:
        return undecided(str(error))
    if review.fact:
        return Mark(Outcome.CORRECT, checked=True, facts=(review.fact,), review=review)
    fault = review.faults[0]
    outcome = Outcome.UNDECIDED if fault.outcome == "undecided" else Outcome.WRONG
    return Mark(
        outcome,
        harmless(f"{fault.heading.removesuffix('.')}. {fault.message}"),
        fault.outcome == "false step",
        review=review,
    )


def _judged(condition: Condition, evaluator: Evaluator) -> Result:
    """A claim that cannot be applied to an answer may be the sheet's fault, so it does not count against it."""
    try:
        return evaluator.judge(condition.claim)
    except InputError as error:
        return Result(
            None, reason=f"the claim {condition.claim.node.written} cannot be applied, as {error.message}"
        )


def _is_test(test: Subset, family: Any) -> Result:
    """The opposite test counts too: with its branches swapped it makes the same tree."""
    results = []
    for side in (test, Subset(test.domain, negate(test.formula))):
        results.append(relate("in", side, family))
        if results[-1].answer:
            return results[-1]
    return combined(None if any(one.answer is None for one in results) else False, results)


def _settled(outcome: Outcome, remark: str, result: Result) -> Mark:
    caveat = f"Not fully checked: {result.reason}." if result.reason else ""
    return Mark(outcome, harmless("\n".join(filter(None, [remark, caveat]))), not caveat, result.facts)
