"""A file that is being written, read as far as it can be. A mistake costs only the lines that depend on it."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress

from setalg.api.evaluator import Evaluator
from setalg.errors import InputError, Place, Undecided
from setalg.language.documents import Document, read_document
from setalg.language.resolving.names import is_builtin
from setalg.language.syntax import nearest
from setalg.teaching.explorer.notation import FUNCTIONS
from setalg.teaching.explorer.passages import SOURCE, Passage, passages_of, read_or_error
from setalg.teaching.homework.layout import has_content
from setalg.teaching.homework.sheet import is_blank

_EQUATES = re.compile(r"\s*(?P<name>[^\W\d][\w']*)(?:\((?P<arguments>[\w, ]*)\))?\s*(?P<sign>==?)")
_OPENING_WORD = re.compile(r"\s*([A-Za-z]{3,}):?[ \t]")
_DECLARES = re.compile(r"(?:^|;)\s*(?:let|assume)\b")


class Outline:
    """The `document` of the statements that can be used, and what became of each other passage.

    One faulty passage after another is set aside, with all that depends on it, until the rest can be read.

    >>> found = Outline("X = N\\nA = {1,, 2}\\nclaim 1 in A\\nclaim 1 in X\\nsize({3..7})")
    >>> [[passage.first for passage in group] for group in (found.mistakes, found.waiting, found.questions)]
    [[2], [3], [5]]
    """

    def __init__(self, text: str) -> None:
        found, self._lines = passages_of(text), text.split("\n")
        self.passages, self.questions, self.mistakes = found.passages, found.questions, found.mistakes
        self.blanks: list[Passage] = []
        """The lines `NAME = answer(...)` of a sheet."""
        self.waiting: dict[Passage, Passage] = {}
        """Each passage that needs a mistake to be mended or a blank to be filled, with that other passage."""
        self.document = Document()
        self._declarations = {one for one in self.passages if _DECLARES.search(one.statements)}

        defined = {name for passage in self.passages for name in passage.defined}
        for passage in self.passages:
            if passage in self.questions or passage in self.mistakes:
                self._note_misspelt_keyword(passage, defined)
            else:
                self._note_equation(passage, defined)
        self._mark_dependents()
        while self._set_aside_one():
            self._mark_dependents()

    def usable_lines(self) -> list[str]:
        """The file with an empty line in place of each line that is set aside."""
        aside = [*self.questions, *self.blanks, *self.mistakes, *self.waiting]
        gone = {line for passage in aside for line in range(passage.first, passage.last + 1)}
        return ["" if number in gone else line for number, line in enumerate(self._lines, 1)]

    def _passage_at(self, line: int) -> Passage:
        """The last passage that starts on the line or before it."""
        return next((one for one in reversed(self.passages) if one.first <= line), self.passages[0])

    def _place(self, passage: Passage, span: tuple[int, int]) -> Place:
        return Place(SOURCE, passage.first, span[0] + 1, self._lines[passage.first - 1], span[1] - span[0])

    def _note_misspelt_keyword(self, passage: Passage, defined: Collection[str]) -> None:
        """A line such as `asume A ⊆ B` is no question, and nothing below may be answered without it."""
        start = _OPENING_WORD.match(passage.text)
        if not start or (word := start[1]) in defined or word in FUNCTIONS or is_builtin(word):
            return
        if word in ("claim", "lemma", "let", "assume"):
            return
        spelling = "assume" if word.lower() in ("suppose", "given") else word
        declaring = nearest(spelling.upper(), ["let", "assume"])
        if hint := declaring or nearest(spelling, ["claim", "lemma"]):
            place = self._place(passage, start.span(1))
            self.mistakes[passage] = InputError(f"no line starts with {word}", place, hint)
        if declaring:
            self._declarations.add(passage)

    def _note_equation(self, passage: Passage, defined: Collection[str]) -> None:
        """`A == B` and `VC(H) == 2` ask and do not define, as their name has a meaning. `VC(H) = 2` may do either."""
        head = _EQUATES.match(passage.text)
        if not head or isinstance(read_or_error(passage.text), InputError):
            return
        name, arguments = head["name"], re.findall(r"\w+", head["arguments"] or "")
        built_in = bool(arguments) and name in FUNCTIONS
        if head["sign"] == "==" and (built_in or name in defined):
            self.questions.append(passage)
        elif built_in and all(one in defined for one in arguments):
            self.mistakes[passage] = InputError(
                "write == to ask this",
                self._place(passage, head.span("sign")),
                f"With one = it would give {name} a new meaning. If you want that, write :=.",
            )

    def _set_aside_one(self) -> bool:
        """Read what is left. Tell whether a further passage had to be set aside."""
        lines, self.document = self.usable_lines(), Document()
        if not has_content(lines):
            return False
        try:
            self.document = read_document("\n".join(lines), SOURCE)
            if blanks := [one for one in self.document.definitions.values() if is_blank(one)]:
                self.blanks += (self._passage_at(blank.place.line) for blank in blanks)
                return True
            with suppress(Undecided):
                Evaluator(self.document).scope.check()
        except InputError as error:
            left = [one for one in self.passages if has_content(lines[one.first - 1 : one.last])]
            named = self._passage_at(error.place.line) if error.place else None
            self.mistakes[named if named in left and named else left[0]] = error
            return True
        return False

    def _mark_dependents(self) -> None:
        """Everything depends on X, and on the declarations and assumptions above it."""
        causes = {passage: passage for passage in (*self.mistakes, *self.blanks)}
        missing = list(causes)
        for passage in missing:
            for other in (one for one in self.passages if one not in causes):
                under = other.first > passage.first and passage in self._declarations
                if under or "X" in passage.defined or other.uses(passage):
                    self.waiting[other] = causes[other] = causes[passage]
                    missing.append(other)
        self.questions = [passage for passage in self.questions if passage not in causes]
