"""A sheet: a problem file with blanks, `NAME = answer(KIND)`, and the claims that their answers must satisfy."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from setalg.api.answers import written
from setalg.api.evaluator import Evaluator
from setalg.api.kinds import Kinds, fitted
from setalg.errors import InputError, Undecided
from setalg.kernel.logic import budget
from setalg.kernel.logic.formulas import TRUE
from setalg.kernel.logic.terms import Term
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.hypotheses import Hypotheses, Piece
from setalg.kernel.values.numbers import bare, is_number
from setalg.kernel.values.questions import Element
from setalg.kernel.values.tree import Leaf
from setalg.kernel.values.tree import Node as Branch
from setalg.language.documents import Claim, Definition, Document
from setalg.language.syntax import Node, nearest, ungrouped
from setalg.subjects.sets.decide import empty, witness
from setalg.teaching.homework.proofs import ProofTask, claim_after, task_of

_USAGE = "Write it as in answer(set), answer(set, listed), answer(tree, H, 2) or answer(number, marks = 2)."


class Kind(StrEnum):
    """What a blank asks for."""

    SET = "set"
    CLASS = "class"
    TREE = "tree"
    NUMBER = "number"
    POINT = "point"
    TRUTH = "truth"
    DISTRIBUTION = "distribution"
    PROOF = "proof"


_VALUES: dict[Kind, Kinds] = {
    Kind.SET: (Subset,),
    Kind.TREE: (Subset,),
    Kind.CLASS: (Hypotheses,),
    Kind.NUMBER: (Fraction, Term, float),
    Kind.POINT: (Element, Fraction, Term),
}
"""What a blank of each kind can be equal to."""


@dataclass(frozen=True)
class Condition:
    """One conjunct of a claim. In `NAME == target`, `model` is setalg's own answer, if it found one."""

    claim: Claim
    target: Node | None = None
    model: str | None = None


@dataclass(frozen=True)
class Question:
    """A blank with its conditions. A tree's tests come from `family`, and `depth` bounds it.

    `listed` allows no formula, and `keyed` says that the claim holds the solution itself.
    """

    name: str
    kind: Kind
    marks: Fraction = Fraction(1)
    listed: bool = False
    keyed: bool = False
    family: Node | None = None
    depth: Node | None = None
    conditions: tuple[Condition, ...] = ()
    task: ProofTask | None = None
    """What a proof must prove."""

    @property
    def solution(self) -> Node | None:
        """The expression that fixes the answer, if there is one. Many trees equal one set."""
        targets = (one.target for one in self.conditions if one.target and self.kind is not Kind.TREE)
        return next(targets, None)


@dataclass(frozen=True)
class Sheet:
    """The questions, and the definitions that they are about."""

    given: Document
    domain: Domain | None
    """None if the sheet asks only for proofs."""
    questions: Mapping[str, Question]

    @property
    def marks(self) -> Fraction:
        """The score of a file in which all is correct."""
        return sum((question.marks for question in self.questions.values()), Fraction(0))


def is_blank(definition: Definition) -> bool:
    """Whether a line is `NAME = answer(...)`."""
    return definition.node.kind in ("call", "name") and definition.node.text == "answer"


def read_sheet(document: Document, seconds: float | None = None) -> Sheet:
    """The sheet that a document holds. setalg has `seconds` to answer each question itself.

    >>> from setalg.language.documents import read_document
    >>> sheet = read_sheet(read_document("X = N; n = answer(number); claim n == size({3..7})"))
    >>> sheet.questions["n"].conditions[0].model
    '5'
    """
    blanks = [one for one in document.definitions.values() if is_blank(one)]
    given = Document(tuple(one for one in document.definitions.values() if not is_blank(one)))
    to_prove = {blank.name: claim_after(blank, document) for blank in blanks if _asks_for_proof(blank)}
    others = [blank for blank in blanks if blank.name not in to_prove]
    tests = [one for one in document.claims if one not in to_prove.values() and not (to_prove and one.name)]
    sheet = (
        _of_values(Document(tuple(tests)), given, others, seconds)
        if others or not to_prove
        else Sheet(given, None, {})
    )
    if tests and not others:
        raise InputError(
            "no blank asks for a proof of this claim", tests[0].place, "Put `P = answer(proof)` before it."
        )
    questions = dict(sheet.questions)
    for blank in blanks:
        if blank.name in to_prove:
            with budget.time_limit(seconds):
                questions[blank.name] = _proof_question(blank, to_prove[blank.name], document, given)
    return replace(sheet, questions={blank.name: questions[blank.name] for blank in blanks})


def _asks_for_proof(blank: Definition) -> bool:
    return bool(blank.node.parts) and blank.node.parts[0].written == Kind.PROOF


def _proof_question(blank: Definition, claim: Claim, document: Document, given: Document) -> Question:
    question, reasons = Question(blank.name, Kind.PROOF), []
    for option in blank.node.parts[1:]:
        if option.kind == "compare":
            question = _with_option(question, option, Evaluator(given))
        else:
            reasons.append(option)
    return replace(question, task=task_of(claim, reasons, document, given))


def _of_values(document: Document, given: Document, blanks: list[Definition], seconds: float | None) -> Sheet:
    """The questions that ask for a value. `document` has their claims."""
    _check_given(given, blanks)
    evaluator = Evaluator(given)
    evaluator.scope.check()
    questions = {blank.name: _question(blank, evaluator) for blank in blanks}
    _check_claims(given, document.claims, questions, evaluator.scope.domain)
    for name, parts in _claims_by_blank(document, blanks, questions).items():
        with budget.time_limit(seconds):
            _check_tree(questions[name], evaluator)
            conditions = [_condition(part, questions[name], questions, evaluator) for part in parts]
        questions[name] = replace(questions[name], conditions=tuple(conditions))
    return Sheet(given, evaluator.scope.domain, questions)


def _check_given(given: Document, blanks: list[Definition]) -> None:
    """Nothing that the sheet defines, the domain included, may depend on what a student writes."""
    if not blanks:
        hint = "The sheet comes first, then the answers. It has lines such as `S = answer(set)`."
        raise InputError(
            f"{given.entries[0].place.source if given.entries else 'this'} is no sheet", None, hint
        )
    if "X" not in given.definitions:
        raise InputError("a sheet must give its domain", blanks[0].place, "Add a line such as X = N.")
    for blank in blanks:
        for definition in given.definitions.values():
            if blank.name in definition.node.free - set(definition.parameters):
                message = f"{definition.name} mentions {blank.name}, so an answer could change the question"
                raise InputError(message, definition.place, "Rename the blank, or move this into a claim.")


def _question(blank: Definition, evaluator: Evaluator) -> Question:
    if blank.parameters or not blank.node.parts:
        raise InputError("a blank has a plain name, and says what it asks for", blank.place, _USAGE)
    first, *rest = blank.node.parts
    kinds = [kind.value for kind in Kind]
    if first.kind != "name" or first.text not in kinds:
        hint = nearest(first.written, kinds) or f"The kinds are {', '.join(kinds)}."
        raise first.error(f"{first.written} is no kind of answer", hint)
    question = Question(blank.name, Kind(first.text))
    for part in rest:
        question = _with_option(question, part, evaluator)
    if question.kind is Kind.TREE and question.family is None:
        question = replace(question, family=first.derived("name", text="H"))
    return question


def _with_option(question: Question, option: Node, evaluator: Evaluator) -> Question:
    if option.operators == ("==",) and option.parts[0].text == "marks":
        marks = bare(evaluator.scope.value(option.parts[1]))
        if not isinstance(marks, (int, Fraction)) or not 0 <= marks <= 1000:
            raise option.error("the marks are a number from 0 to 1000")
        return replace(question, marks=Fraction(marks))
    if option.written == "listed" and question.kind in (Kind.SET, Kind.CLASS):
        return replace(question, listed=True)
    if option.written == "keyed":
        return replace(question, keyed=True)
    if question.kind is Kind.TREE and question.depth is None and option.kind != "compare":
        return replace(question, depth=option) if question.family else replace(question, family=option)
    raise option.error(f"{option.written} is no option of answer({question.kind})", _USAGE)


def _check_tree(question: Question, evaluator: Evaluator) -> None:
    """Refuse a family that is none, by reading Alg(family, 0), and a depth that is no number."""
    if family := question.family:
        with suppress(Undecided):
            evaluator.scope.value(
                family.derived("call", family, family.derived("number", text="0"), text="Alg")
            )
    if question.depth and not is_number(bare(evaluator.decide(question.depth).answer or 0)):
        raise question.depth.error("the depth of a tree is a number", _USAGE)


def _check_claims(
    given: Document, claims: tuple[Claim, ...], questions: Mapping[str, Question], domain: Domain
) -> None:
    """Read the claims with a stand-in for each answer, so that a slip in the sheet costs no student a mark."""
    whole = Subset(domain, TRUE)
    point = witness(empty(whole).facts) or (0,) * len(domain.axes)
    stand_ins = {
        Kind.SET: whole,
        Kind.CLASS: Hypotheses(domain, (Piece((), TRUE, TRUE),)),
        Kind.TREE: Branch(whole, Leaf(True), Leaf(False)),
        Kind.NUMBER: 2,
        Kind.TRUTH: True,
        Kind.POINT: Element(point),
        Kind.DISTRIBUTION: Distribution(domain, ((point, 1),)),
    }
    values = {name: stand_ins[question.kind] for name, question in questions.items()}
    Evaluator(Document((*given.entries, *claims)), values=values).scope.check()


def _claims_by_blank(
    document: Document, blanks: list[Definition], questions: Mapping[str, Question]
) -> dict[str, list[Claim]]:
    """A claim marks the last blank that it mentions, and if possible one that no equation fixes.

    A blank that is left without a claim shares all that mention it. The claims come apart at each `and`.
    """
    own: dict[str, list[Claim]] = {blank.name: [] for blank in blanks}
    parts = [part for claim in document.claims for part in _parts(claim)]
    fixed = {
        name
        for name, question in questions.items()
        if question.kind is not Kind.TREE and any(_target(part, name, questions) for part in parts)
    }
    for claim in document.claims:
        if not (mentioned := [name for name in own if name in claim.node.free]):
            raise InputError(
                "this claim mentions no blank", claim.place, "Each claim of a sheet tests an answer."
            )
        own[([name for name in mentioned if name not in fixed] or mentioned)[-1]].append(claim)
    for blank in blanks:
        own[blank.name] = own[blank.name] or [one for one in document.claims if blank.name in one.node.free]
        if not own[blank.name]:
            hint = f"Add a line such as `claim {blank.name} == ...`."
            raise InputError(f"no claim says what {blank.name} must satisfy", blank.place, hint)
    # The mark for a blank that is fixed depends on no other answer.
    apart = {name: own.keys() - fixed if name in fixed else set() for name in own}
    return {
        name: [part for claim in claims for part in _parts(claim) if part.node.free.isdisjoint(apart[name])]
        for name, claims in own.items()
    }


def _parts(claim: Claim) -> Iterator[Claim]:
    node = ungrouped(claim.node)
    if node.kind != "and" or node.text == "is":
        yield replace(claim, node=node)
        return
    for part in node.parts:
        yield from _parts(Claim(part.source.text[part.start : part.end], part, part.place))


def equated(claim: Claim, name: str) -> Node | None:
    """The other side of `name == ...`."""
    if claim.node.kind == "compare" and claim.node.operators == ("==",):
        sides = [ungrouped(side) for side in claim.node.parts]
        for own, other in (sides, sides[::-1]):
            if (own.kind, own.text) == ("name", name):
                return other
    return None


def _target(claim: Claim, name: str, blanks: Iterable[str]) -> Node | None:
    other = equated(claim, name)
    return other if other and other.free.isdisjoint(blanks) else None


def _condition(claim: Claim, question: Question, blanks: Iterable[str], evaluator: Evaluator) -> Condition:
    target = _target(claim, question.name, blanks)
    return Condition(claim, target, _model(question, target, evaluator)) if target else Condition(claim)


def _model(question: Question, target: Node, evaluator: Evaluator) -> str | None:
    result = evaluator.decide(target)
    if result.answer is None or question.kind not in _VALUES:
        return None
    try:
        fitted(result.answer, _VALUES[question.kind], f"what {question.name} equals", result.domain)
    except InputError as error:
        raise target.error(error.message, "Change the kind of the blank.") from None
    return written(result.answer, result.domain)
