"""What the explorer shows for what was typed. Its widgets are in `widgets.py`."""

from __future__ import annotations

import re
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, field

from setalg.api.evaluator import Evaluator
from setalg.api.wrapping import time_limit
from setalg.errors import InputError, Undecided
from setalg.language.documents import Definition, Document, Prose, read_document
from setalg.language.source import source_of
from setalg.teaching import examples
from setalg.teaching.drawing import OWN_SCENES, SCENES
from setalg.teaching.homework.layout import has_content
from setalg.teaching.problem import Problem
from setalg.teaching.report import markup
from setalg.teaching.report.illustrations import illustration
from setalg.teaching.report.writeup import BULLET, paragraphs, title_of, write_up
from setalg.teaching.scenes.scene import Frame, Scene

FIELDS = {"X": "The domain X", "H": "The hypothesis class H", "c": "The concept c"}
MORE = "more"
"""The field for all other definitions, and the claims."""

PICTURES = {markup.HEADINGS[name]: name for name in OWN_SCENES}
SECONDS = 20.0
_COMMENTS = re.compile(rf"^# \S.*(?:\n# (?!{BULLET})\S.*)+", re.MULTILINE)

opened: dict[str, str] = {}
"""The name and the text of the file that the server was started with, if any."""


def choices() -> list[str]:
    """What can be picked: the user's file, then the worked examples."""
    return list(dict.fromkeys([*opened, *examples.names()]))


def first_choice() -> str:
    """The user's file, or else the first example that fills every field."""
    return next(name for name in choices() if name in opened or all(form_for(name).texts.values()))


@dataclass(frozen=True)
class Form:
    """A file taken apart: its opening comment as HTML, and the text for each field."""

    introduction: str
    texts: dict[str, str]


def form_for(choice: str) -> Form:
    """The fields for one of the `choices`."""
    return split(opened[choice] if choice in opened else examples.text(choice))


def split(text: str) -> Form:
    """Take X, H, c and the opening comment out of a file. One that does not parse is left whole.

    >>> split("X = N; c = {0}\\nclaim 0 in c").texts
    {'X': 'N', 'H': '', 'c': '{0}', 'more': 'claim 0 in c'}
    """
    text, texts = source_of(text, MORE).text, dict.fromkeys(FIELDS, "")
    try:
        entries = read_document(text, MORE).entries
    except InputError:
        return Form("", texts | {MORE: text})
    lines, introduction = text.split("\n"), ""
    for entry in reversed(entries):
        start = sum(len(line) + 1 for line in lines[: entry.place.line - 1]) + entry.place.column - 1
        if isinstance(entry, Definition) and entry.name in FIELDS and _fits_a_field(entry):
            texts[entry.name] = " ".join(line.strip() for line in entry.text.split("\n"))
            text = text[:start] + text[entry.node.end :].lstrip(" ;.").removeprefix("\n")
        elif isinstance(entry, Prose) and entry is entries[0]:
            title = title_of(entry)
            rest = list(paragraphs(entry.text))[bool(title) :]
            introduction = f"<h2>{markup.escaped(title)}</h2>" * bool(title) + "".join(
                map(markup.prose, rest)
            )
            text = "\n".join(text.split("\n")[entry.place.line + entry.text.count("\n") :])
    # The field is narrow and folds its lines, so a paragraph of comments becomes one line.
    return Form(
        introduction, texts | {MORE: _COMMENTS.sub(lambda run: run[0].replace("\n#", ""), text.strip())}
    )


def _fits_a_field(definition: Definition) -> bool:
    return not definition.parameters and not ("\n" in definition.text and "#" in definition.text)


@dataclass(frozen=True)
class Outcome:
    """HTML for the verdicts, and for a mistake under the name of the field where it was typed."""

    problem: Problem | None = None
    case: str = ""
    claims: str = ""
    mistakes: Mapping[str, str] = field(default_factory=dict)


def _document(texts: Mapping[str, str]) -> Document:
    document = read_document(texts[MORE], MORE) if has_content(texts[MORE].split("\n")) else Document()
    given = {name: texts[name] for name in FIELDS if texts[name].strip()}
    for name in sorted(given.keys() & document.definitions.keys()):
        place = document.definitions[name].place
        raise InputError(f"{name} is also given in its own field", place, "Remove one of the two.")
    return document.overridden(given)


def solve(texts: Mapping[str, str]) -> Outcome:
    """Settle what the fields hold."""
    try:
        return _solved(texts)
    except InputError as error:
        source = error.place.source.removeprefix("-") if error.place else MORE
        where = source if source in FIELDS else MORE
        message = "Mend the mistake that is marked, and the answer will appear here."
        return Outcome(case=_aside(message), mistakes={where: markup.mistake(error)})
    except Undecided as error:
        return Outcome(case=_aside(f"Undecided: {error}."))
    except Exception as error:
        return Outcome(case=_fault(error))


def _solved(texts: Mapping[str, str]) -> Outcome:
    with time_limit(SECONDS):
        problem = Problem(Evaluator(_document(texts)))
        for name in (name for name in "Hc" if texts[name].strip()):
            problem.read_role(name)
        written = write_up(problem, "")
    case = markup.classification(written.classified) if written.classified else ""
    title = f"<p>{markup.escaped(written.title)}</p>" if written.title else ""
    missing = "" if case or written.claims else _aside("Give H and c to classify c, or write a claim.")
    return Outcome(problem, case + missing, title + markup.entries(written.items))


def _fault(error: Exception) -> str:
    """An error that left a cell would take the whole page down, with all that was typed."""
    traceback.print_exception(error)
    return _aside(f"A fault in setalg ({type(error).__name__}). Please report it, with the input.")


def _aside(words: str) -> str:
    return f'<p class="aside">{markup.escaped(words)}</p>'


@dataclass(frozen=True)
class View:
    """One picture of a problem as HTML, or the reason why there is none, and the frames of its slider."""

    html: str
    frames: tuple[Frame, ...] = ()


def view(problem: Problem | None, name: str) -> View:
    """The picture of a name."""
    if problem is None:
        return View("")
    try:
        with time_limit(SECONDS):
            scene: Scene = SCENES[name](problem)
            return View(illustration(scene, problem.style))
    except (InputError, Undecided) as error:
        why = f"{error.message}. {error.hint}" if isinstance(error, InputError) else f"{error}."
        return View(_aside(f"No picture: {why}"))
    except Exception as error:
        return View(_fault(error))


def styled(html: str) -> str:
    """A part of the page, in the look of a report."""
    return f'<div class="setalg">{html}</div>'
