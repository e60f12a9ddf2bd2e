"""A document with all its answers, in the order of the file: what a page and a written proof are made from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from setalg.api.answers import Result
from setalg.api.wrapping import limited
from setalg.kernel.facts import Fact
from setalg.kernel.logic import budget
from setalg.kernel.logic.terms import Sort, Term
from setalg.kernel.rules.membership.trichotomy import Member
from setalg.kernel.values.distribution import Distribution
from setalg.kernel.values.domain import Domain, Subset
from setalg.kernel.values.family import Algebra, Family
from setalg.language.documents import Assume, Claim, Definition, Let, Prose
from setalg.language.printing import show
from setalg.language.syntax import Node
from setalg.render.read_as import typeset
from setalg.render.symbols import harmless
from setalg.render.text import Block, Spelled, Style, Text, say
from setalg.subjects.explanation import style_for
from setalg.subjects.membership.explain.classification import Findings, case_blocks
from setalg.subjects.wording import reasons, sentence
from setalg.teaching.problem import Problem, membership_words

_TITLE, _TYPESET = 80, 2000
"""The most characters of a title, and of a definition that is typeset."""
_TRAILING = re.compile(r"[ \t;.]*#(.*)")
BULLET = r"(?:[-*•]|[0-9]{1,2}[.)]|\([a-z]\)) "
"""How an item of a list starts."""
_Writable: TypeAlias = Domain | Subset | Family | Term | Distribution | int | Fraction


@dataclass(frozen=True)
class Paragraph:
    """Users' prose. A `verbatim` one was indented, and keeps its lines. An item of a list has a `bullet`."""

    text: str
    verbatim: bool = False
    bullet: str = ""

    @property
    def spans(self) -> list[tuple[str, bool]]:
        """The stretches of the text, each with whether it stood between backticks."""
        return [(part, at % 2 == 1) for at, part in enumerate(re.split(r"`([^`]+)`", self.text)) if part]


@dataclass(frozen=True)
class Given:
    """A definition as it was typed and, if its value can be written, as it was read; and the comment beside it."""

    typed: str
    read: Text | None
    remark: str = ""


@dataclass(frozen=True)
class Judged:
    """A claim with its verdict."""

    claim: Claim
    result: Result

    @property
    def typed(self) -> str:
        """The claim on one line."""
        return harmless(" ".join(self.claim.text.split()))

    @property
    def read(self) -> Text | None:
        """The claim as it was read, unless that is too long to typeset."""
        written = self.result.reading and typeset(self.result.reading)
        return say("{claim}", claim=written) if written and len(written.plain) <= _TYPESET else None

    @property
    def remark(self) -> str:
        """The comment beside the claim."""
        return _remark(self.claim.node)

    @property
    def outcome(self) -> str:
        """ "proved", "refuted" or "undecided"."""
        return {True: "proved", False: "refuted", None: "undecided"}[self.result.answer]


@dataclass(frozen=True)
class Classified:
    """The trichotomy for c and H: its headline, the paragraphs of its grounds, and the three memberships."""

    case: int | None
    headline: list[Block]
    grounds: list[list[Block]]
    memberships: list[Text]
    facts: tuple[Fact, ...]
    style: Style


Item: TypeAlias = Paragraph | Given | Judged


@dataclass(frozen=True)
class WriteUp:
    """The title, the entries of the file, and the classification if the file defines c and H."""

    title: str
    items: tuple[Item, ...]
    classified: Classified | None

    @property
    def claims(self) -> list[Judged]:
        """The claims, in order."""
        return [item for item in self.items if isinstance(item, Judged)]


def _remark(node: Node) -> str:
    """The comment that follows on the line where a node ends."""
    found = _TRAILING.match(node.source.text, node.end)
    return harmless(found[1]).strip() if found else ""


def paragraphs(text: str) -> Iterator[Paragraph]:
    """An empty line ends a paragraph and a bullet starts one. Other indented lines are kept as they are."""
    runs: list[list[str]] = [[]]
    for line in harmless(text).expandtabs(4).split("\n"):
        first = "".join(runs[-1][:1])
        goes_on = re.match(BULLET, first) or first.startswith("  ") == line.startswith("  ")
        if not line.strip() or re.match(BULLET, line) or not goes_on:
            runs.append([])
        if line.strip():
            runs[-1].append(line)
    return map(_paragraph, filter(None, runs))


def _paragraph(lines: list[str]) -> Paragraph:
    if lines[0].startswith("  "):
        return Paragraph("\n".join(lines), verbatim=True)
    words = " ".join(line.strip() for line in lines)
    if not re.match(BULLET, lines[0]):
        return Paragraph(words)
    bullet, _, words = words.partition(" ")
    return Paragraph(words, bullet="•" if len(bullet) == 1 else bullet)


def title_of(opening: Prose) -> str:
    """The first line of a file's opening comment, if it is short and a paragraph by itself."""
    line, *rest = opening.text.split("\n")
    alone = len(line.strip()) <= _TITLE and not "".join(rest[:1]).strip()
    return harmless(line.strip()).removesuffix(".") if alone else ""


def write_up(problem: Problem, untitled: str) -> WriteUp:
    """Settle every claim, and classify c if there is an H."""
    evaluator, items = problem.evaluator, list[Item]()
    entries, found = evaluator.scope.document.entries, classified(problem)
    for at, entry in enumerate(entries):
        budget.progress("lines", at, len(entries))
        if isinstance(entry, Prose):
            items += paragraphs(entry.text)
        elif isinstance(entry, Definition):
            items.append(given(entry, problem))
        elif isinstance(entry, Claim):
            with limited():
                items.append(Judged(entry, evaluator.judge(entry)))
        else:
            items.append(Given(declared(entry), None))
    if "X" not in evaluator.scope.document.definitions and (domain := evaluator.domain) is not None:
        first = next(at for at, item in enumerate([*items, None]) if not isinstance(item, Paragraph))
        items.insert(
            first, Given("inferred, as X was not given", say("$X = {X}$" + _convention(domain), X=domain))
        )
    title = title_of(entries[0]) if entries and isinstance(entries[0], Prose) else ""
    return WriteUp(title or harmless(untitled), tuple(items[bool(title) :]), found)


def declared(entry: Let | Assume) -> str:
    """A declaration or an assumption on one line."""
    return harmless(" ".join(["let" if isinstance(entry, Let) else "assume", *entry.text.split()]))


def given(definition: Definition, problem: Problem) -> Given:
    """A definition as it was typed, and as it was read."""
    name, domain = definition.name, problem.evaluator.domain
    head = f"{name}({', '.join(definition.parameters)})" if definition.parameters else name
    typed = harmless(f"{head} = {' '.join(definition.text.split())}")
    value = domain if name == "X" else problem.values.get(name)
    if not isinstance(value, _Writable) or isinstance(value, bool) or len(show(value)) > _TYPESET:
        return Given(typed, None, _remark(definition.node))
    convention = _convention(value) if isinstance(value, Domain) else ""
    letter = len(name) == 1 and name.isascii()
    read = say(
        f"${name if letter else '{name}'} = {{value}}${convention}",
        name=name,
        value=Spelled(value) if isinstance(value, (Subset, Family)) else value,
    )
    return Given(typed, read, _remark(definition.node))


def _convention(domain: Domain) -> str:
    """What a reader could take in another way."""
    written = show(domain)
    real = any(axis.sort is Sort.R for axis in domain.axes) and "ℝ" not in written
    return ", where $ℕ$ starts at 0" * bool(re.search("ℕ(?!⁺)", written)) + ", in the real numbers" * real


def classified(problem: Problem) -> Classified | None:
    """The trichotomy, if the problem has c and H."""
    if (verdict := problem.verdict) is None:
        return None
    found = problem.findings
    headline, *grounds, _ = case_blocks(found, verdict.reason)
    grounds.append(_over_the_class(found))
    memberships = [membership_words(name, answer) for name, answer in found.member.items()]
    style = style_for(verdict.facts, {found.concept: "c", found.hypotheses: "H"}, latex=True)
    return Classified(found.case, headline, list(filter(None, grounds)), memberships, verdict.facts, style)


def _over_the_class(found: Findings) -> list[Block]:
    """In case 3, why the limits cannot be done without."""
    fact = found.proved.get(Member(found.concept, Algebra(found.hypotheses), False))
    if fact is None or found.case != 3:
        return []
    return [say("The limits are needed, as {statement}.", statement=sentence(fact.statement)), *reasons(fact)]
