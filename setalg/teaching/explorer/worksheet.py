"""A problem file in the editor: the answer, the pictures and the downloads of each of its statements."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from setalg.api.answers import Result, headline
from setalg.api.evaluator import Evaluator
from setalg.api.functions import TOPICS
from setalg.errors import InputError, Undecided
from setalg.kernel.reading.nodes import Reading
from setalg.kernel.values.domain import Subset
from setalg.kernel.values.hypotheses import Hypotheses
from setalg.language.documents import Assume, Claim, Definition, Document, Let, Prose, read_document
from setalg.language.parsing.parser import parse
from setalg.language.syntax import Node, walk
from setalg.teaching.explorer.explanations import broken_off, classification, explained, read_as
from setalg.teaching.explorer.notation import FUNCTIONS
from setalg.teaching.explorer.outline import Outline
from setalg.teaching.explorer.passages import QUESTION, SOURCE, Passage
from setalg.teaching.explorer.replies import Answer, Row, mistake, paragraph, shortened, waiting
from setalg.teaching.problem import Problem
from setalg.teaching.report.writeup import classified, declared

_MOST_KNOWN = 2000


@dataclass
class Memory:
    """What is kept from one version of a text to the next, so that a keystroke repeats little work."""

    known: dict[Hashable, Result] = field(default_factory=dict)
    setting: tuple[object, ...] = ()
    """All but the claims of the document from which `problem` was made."""
    problem: Problem | None = None
    pictures: dict[Hashable, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Statement:
    """An entry of the document with its passage. A question has no entry, nor has what was set aside."""

    passage: Passage
    entry: Definition | Let | Assume | Claim | None = None

    @property
    def text(self) -> str:
        if isinstance(self.entry, Definition):
            return f"{self.entry.name} = {self.entry.text}"
        if isinstance(self.entry, (Let, Assume)):
            return declared(self.entry)
        return self.entry.text if self.entry else self.passage.text


class Worksheet:
    """One version of the text. Statements go by their index in `rows`."""

    def __init__(self, text: str, memory: Memory) -> None:
        self._outline, self._memory = Outline(text), memory
        if len(memory.known) > _MOST_KNOWN:
            memory.known.clear()
        self._document = self._outline.document
        self._evaluator = Evaluator(self._document, known=memory.known)
        self._statements = list(self._in_order())

    def _in_order(self) -> Iterator[_Statement]:
        for passage in self._outline.passages:
            entries = [
                entry
                for entry in self._document.entries
                if not isinstance(entry, Prose) and passage.first <= entry.place.line <= passage.last
            ]
            yield from [_Statement(passage, entry) for entry in entries] or [_Statement(passage)]

    @property
    def is_sheet(self) -> bool:
        """Whether the text has blanks for answers."""
        return bool(self._outline.blanks)

    def rows(self) -> list[Row]:
        """The statements in order."""
        rows = []
        for statement in self._statements:
            passage, entry = statement.passage, statement.entry
            start, text = (entry.place.line, entry.text) if entry else (passage.first, passage.statements)
            first, last, beside = passage.first, passage.last, start + text.rstrip().count("\n")
            answer = self._set_aside(passage)
            rows.append(Row(first, last, beside, statement.text, answer, self._classifies(statement)))
        return rows

    def _set_aside(self, passage: Passage) -> Answer | None:
        if error := self._outline.mistakes.get(passage):
            return mistake(error)
        if passage in self._outline.blanks:
            return Answer(
                "waiting", "a blank", paragraph("This is a blank of a sheet, for a student to fill in.")
            )
        if cause := self._outline.waiting.get(passage):
            return waiting(cause.first, "blank" if cause in self._outline.blanks else "mistake")
        return None

    def _classifies(self, statement: _Statement) -> bool:
        """Whether this is the definition of c, beside which the trichotomy stands."""
        return (
            statement.entry is self._document.definitions.get("c", False)
            and "H" in self._document.definitions
        )

    @cached_property
    def _problem(self) -> Problem:
        memory, entries = self._memory, self._document.entries
        setting = [(type(one), one.text) for one in entries if not isinstance(one, (Prose, Claim))]
        heads = [(one.name, one.parameters) for one in self._document.definitions.values()]
        key = (*setting, *heads, self._evaluator.domain, bool(self._document.claims))
        if memory.problem is None or memory.setting != key:
            memory.problem, memory.setting, memory.pictures = Problem(self._evaluator, draft=True), key, {}
        return memory.problem

    def _result(self, statement: _Statement) -> Result | None:
        """The verdict on a claim or a question, or the value of a definition that asks for one."""
        match statement.entry:
            case Claim() as claim:
                return self._evaluator.judge(claim)
            case Definition(name=name, parameters=()) if name != "X":
                return self._evaluator.decide(parse(name, name))
            case None if statement.passage in self._outline.questions:
                evaluator, node = self._posed(statement)
                return evaluator.decide(node)
        return None

    def _posed(self, statement: _Statement) -> tuple[Evaluator, Node]:
        """A statement with its evaluator. A question is read as by `setalg ask`, under the lines above it."""
        if isinstance(statement.entry, (Claim, Definition)):
            return self._evaluator, statement.entry.node
        question = statement.passage
        entries = tuple(
            entry
            for entry in self._document.entries
            if isinstance(entry, (Definition, Claim))
            or (not isinstance(entry, Prose) and entry.place.line < question.first)
        )
        # A missing X is inferred with the question in view, so each has an evaluator of its own.
        return Evaluator(Document(entries), known=self._memory.known), parse(question.in_place, QUESTION)

    def answer(self, row: int) -> Answer:
        """Settle a statement. Some mistakes show only now, and may lie in a line that it uses."""
        statement = self._statements[row]
        passage, entry = statement.passage, statement.entry
        try:
            if isinstance(entry, Definition):
                return self._definition(statement, entry)
            if result := self._result(statement):
                return explained(result, self._read_as(result.reading), claimed=entry is not None)
        except InputError as error:
            answer = self._steps_above(error, entry) if isinstance(entry, Claim) else mistake(error)
            if answer.underline and not passage.first <= answer.underline.line <= passage.last:
                held_up = waiting(answer.underline.line)
                return replace(held_up, html=held_up.html + answer.html, underline=answer.underline)
            return answer
        if isinstance(entry, (Let, Assume)):
            return Answer("quiet", "", paragraph("The claims and questions below are settled under this."))
        return self._set_aside(passage) or Answer("quiet", "", "")

    def _steps_above(self, error: InputError, claim: Claim) -> Answer:
        """A mistake, with the steps above it if it is in the claim's proof."""
        if claim.proof is None or error.place is None or error.place.source != SOURCE:
            return mistake(error)
        end = len("\n".join(claim.proof.source.text.split("\n")[: error.place.line - 1]))
        if not claim.proof.start <= end < claim.proof.end:
            return mistake(error)
        shorter = replace(claim, proof=replace(claim.proof, end=end))
        try:
            return broken_off(self._evaluator.review(shorter), error)
        except InputError as earlier:
            return self._steps_above(earlier, shorter)

    def _read_as(self, reading: Reading | None, *, asked: bool = True) -> str:
        return read_as(reading, has_domain="X" in self._document.definitions, asked=asked)

    def _reading_of(self, text: str) -> Reading | None:
        with suppress(InputError, Undecided):
            return self._evaluator.scope.reading(parse(text, text))
        return None

    def _definition(self, statement: _Statement, definition: Definition) -> Answer:
        """A definition has a result only if it computes something, or if a set comes to a shorter form."""
        name = definition.name
        if self._classifies(statement) and (found := classified(self._problem)):
            return classification(found, self._read_as(self._reading_of("case(c, H)"), asked=False))
        if definition.parameters and name in FUNCTIONS:
            warning = f"This line gives {name} a new meaning. To test an equation, write == instead."
            return Answer("value", f"defines {name} anew", paragraph(warning))
        if definition.parameters:
            return Answer("quiet", "", paragraph(f"Ask for {name} at some value to see how it is read."))
        reading = self._reading_of(name)
        shown = self._read_as(reading, asked=False)
        result = None if reading is None or reading.declared else self._result(statement)
        if result and isinstance(result.answer, Subset):
            if "".join(headline(result).split()) != "".join(definition.text.split()):
                return Answer(
                    "value", shortened(f"= {headline(result)}"), explained(result, shown, claimed=False).html
                )
        elif result and any(one.kind == "call" and one.text in TOPICS for one in walk(definition.node)):
            return explained(result, shown, claimed=False)
        return Answer("quiet", "", shown)

    def _focused(self, statement: _Statement) -> Problem:
        """The problem as far as a statement speaks of it."""
        entry = statement.entry
        names = {entry.name} if isinstance(entry, Definition) else statement.passage.names
        asked = self._result(statement) if entry is None else None
        drawable = asked is not None and isinstance(asked.answer, (Subset, Hypotheses))
        further = {"the answer": asked.answer} if asked and drawable else {}
        return self._problem.about(names, further).focused(*self._posed(statement))

    def pictures(self, row: int) -> list[tuple[str, str]]:
        """The name and the heading of each picture that may apply to a statement."""
        # Pictures need NumPy, which a browser should not have to load for its first answer.
        from setalg.teaching.drawing import HEADINGS, fitting_scenes

        statement = self._statements[row]
        if self._set_aside(statement.passage) or isinstance(statement.entry, (Let, Assume)):
            return []
        names = fitting_scenes(self._focused(statement), statement.text)
        # A question about shattering is best answered by its own picture.
        return [(name, HEADINGS[name]) for name in sorted(names, key=lambda name: name != "shattered")]

    def picture(self, row: int, name: str, room: float) -> str:
        """One picture of a statement, for a width in inches. Raises `NoPicture` if it does not apply."""
        from setalg.teaching.drawing import SCENES
        from setalg.teaching.report.illustrations import illustration
        from setalg.teaching.scenes.venn import laws_of

        problem = self._focused(self._statements[row])
        values = (*problem.named(Subset).items(), *problem.named(Hypotheses).items())
        # Lines about the same concrete sets share their pictures, and a law has its own.
        key = (name, room, values, *laws_of(problem))
        if key not in self._memory.pictures:
            self._memory.pictures[key] = illustration(SCENES[name](problem), problem.style, room)
        return self._memory.pictures[key]

    def finished(self) -> Problem:
        """The whole file for a report, with each question and its answer as a line of prose."""
        for passage, error in self._outline.mistakes.items():
            raise InputError(f"line {passage.first} has a mistake: {error.message}")
        if self.is_sheet:
            raise InputError("a sheet with blanks has no report")
        lines = self._outline.usable_lines()
        for passage in reversed(self._outline.questions):
            if result := self._result(_Statement(passage)):
                asked, said = (" ".join(words.split()) for words in (passage.text, headline(result)))
                lines[passage.first - 1 : passage.last] = ["", f"# The answer to `{asked}`: {said}", ""]
        return Problem(Evaluator(read_document("\n".join(lines), SOURCE), known=self._memory.known))
