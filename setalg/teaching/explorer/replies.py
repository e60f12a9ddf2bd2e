"""What the engine tells the page. `page/types.d.ts` describes the same records to the script."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from setalg.errors import InputError
from setalg.kernel.facts import Fact
from setalg.teaching.explorer.passages import QUESTION, SOURCE
from setalg.teaching.report import markup

Status: TypeAlias = Literal["yes", "no", "value", "undecided", "mistake", "waiting", "quiet"]

_BRIEF = 70


@dataclass(frozen=True)
class Underline:
    """A stretch of a line, in characters from column 1, with what is wrong there."""

    line: int
    column: int
    width: int
    message: str


@dataclass(frozen=True)
class Step:
    """What stands beside one line of a proof, and the `html` that explains it."""

    line: int
    status: Status
    brief: str
    html: str


@dataclass(frozen=True)
class Answer:
    """A `brief` text to stand beside a line, and the `html` that explains it.

    Of the `facts` that it rests on, the page is told only whether there are any: it is then `certified`.
    """

    status: Status
    brief: str
    html: str
    underline: Underline | None = None
    steps: tuple[Step, ...] = ()
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Row:
    """A statement on the lines from `first` to `last`, with its answer if that takes no work.

    The answer stands at the end of line `beside`. The `main` row is shown when the cursor is in none.
    """

    first: int
    last: int
    beside: int
    text: str
    answer: Answer | None = None
    main: bool = False


@dataclass(frozen=True)
class File:
    """The `content` of a download, with a `remark` if it lacks something."""

    content: str
    remark: str = ""


def as_json(record: object) -> dict[str, Any]:
    """Any of these records, for `json.dumps`."""
    fields = dict(vars(record))
    if isinstance(record, Answer):
        fields["certified"] = bool(fields.pop("facts"))
    return fields


def shortened(words: str) -> str:
    """A text that fits beside a line."""
    words = " ".join(words.split())
    return words if len(words) <= _BRIEF else f"{words[: _BRIEF - 1]}…"


def paragraph(words: str, kind: str = "") -> str:
    """Plain words as HTML."""
    return f'<p class="{kind}">{markup.escaped(words)}</p>' if words else ""


def mistake(error: InputError) -> Answer:
    """Bad input. It is underlined if its place is in the editor's text."""
    place, underline = error.place, None
    if place and place.source in (SOURCE, QUESTION):
        underline = Underline(place.line, place.column, place.width, f"{error.message}. {error.hint}".strip())
    return Answer("mistake", shortened(error.message), markup.mistake(error), underline)


def waiting(line: int, need: str = "mistake") -> Answer:
    """No answer until a mistake is mended, or a blank is filled."""
    return Answer(
        "waiting", f"waits for line {line}", paragraph(f"This depends on the {need} on line {line}.")
    )


def undecided(reason: str) -> Answer:
    """No answer, and why."""
    return Answer("undecided", "undecided", paragraph(f"Undecided: {reason}."))
