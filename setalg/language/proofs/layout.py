"""From the text of a proof to its sentences. Markup becomes spaces, so that each character keeps its place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from setalg.errors import Place
from setalg.language.proofs.blocks import QED, ProofText
from setalg.language.source import Source

_RELATION = r"[=<>∈∉⊆⊇⊂⊃⊊≠≤≥≡|∣]|\\(?:(?:not)?in|su[bp]set\w*|[lgn]eq?|mid|equiv)\b|\bsubset"
_MARKUP = re.compile(
    rf"{QED}|"
    r"\.(?=(?:\s*&&?\s*\\text\{|[ \t]{2,})[(\[][A-Za-z]{2}[^.\n]*[)\]])|"
    r"(?<![^\n])[ \t]*[#%].*|(?<=\s)(?<![Cc]ase )#(?![A-Z{(]).*|(?<=[Cc]ase )#(?=\d)"
    r"|\\(?:begin|end)\{(?:align|aligned|equation|eqnarray|gather|itemize|enumerate|description)\*?\}"
    r"|(?<= )(?:\.{3,}|…+)(?= *\(\w{1,3}\)(?![^\n]))"
    r"|\\(?:label|tag\*?)\{[^{}]*\}|\\(?:item|q?quad|noindent|par|medskip|smallskip|newline|qedhere|nonumber)\b"
    r"|\\\\(?=\s)|\\[,;!]|(?<=\.)\\(?= )|\$|(?<![\w)}])\*\*(?=\w)|(?<=[.:])\*\*"
    r"|&&?(?=\s*(?:[=<>⊆⊇⇔⇒≤≥]|\\(?:su[bp]set|iff|implies|[LR]\w*arrow|[lg]eq?\b|text|q?quad)))|(?<==)&"
)
_DELIMITED = re.compile(r"(?<![\w)])\\\((.*?)\\\)|(?<![\w)])\\\[(.*?)\\\]", re.DOTALL)
_WORDS = re.compile(r"\\(?:text|textbf|textit|textrm|emph|mbox|underline|paragraph)\s*\{([^{}]*)\}")
_BULLET = re.compile(r"[ \t]*(?:[-*•](?= )|\(?(?:\d{1,3}|[ivx]{1,4}|[a-d])\)(?= +[^\s∈=<>⊆])|\d{1,3}\.(?= ))")
_UNFINISHED = re.compile(
    r"(?:[,=∪∩∈∉⊆⇒⇔+]|\\(?:cup|cap|in|subseteq)|\b(?:and|or|that|then|so|with|of|in|is|the|by|since|because|have"
    r"|get|hence|thus|therefore|some|all|exists|we|be|to|means|gives|implies|show|let|suppose|assume|if|as))$",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"(?:such that|with|for some|[∪∩+]|\\c[ua]p)(?!\w)|\(?by [^,]*$")
_IN_A_PARAGRAPH = re.compile(r"\. +[A-Z][^\n]*$(?<=[^\n]{60})|\b(?:are|also|it|given|must|can|an|not)$")
_MID_SENTENCE = re.compile(r"(?!(?:iff|so|then|hence|thus|let|case|qed)\b)[a-z]{2}.*[.,]")
_STOP = re.compile(
    r"(?<!\.)(?<!\bi\.e)(?<!\bs\.t)(?<!\be\.g)(?<!\b[dD]ef)(?<!\b[dD]efn)(?<!\bresp)(?<!\bw\.l\.o\.g)[.!](?=\s|$)|;"
    r"|(?:(?<=[Ww]hy)|(?<=[Ww]hy is th(?:at|is))|(?<=[Ww]hy is th(?:at|is) true))\?"
)
_OPEN_QUANTIFIER = re.compile(r"(?:[∀∃]|\\?\b(?:forall|exists))\s*\w+(?:\s*(?:∈|\\?in)\s*\w+)?\s*$")


@dataclass(frozen=True)
class Span:
    """A stretch of a source, with its markup blanked."""

    source: Source
    start: int
    text: str

    def __bool__(self) -> bool:
        return bool(self.text)

    def cut(self, start: int = 0, end: int | None = None) -> Span:
        """A part, without the spaces and commas at its ends."""
        text = self.text[start:end]
        kept = text.lstrip(" \t\xa0,")
        return Span(self.source, self.start + start + len(text) - len(kept), kept.rstrip(" \t\xa0,"))

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def place(self) -> Place:
        return self.source.place(self.start, self.end)

    @cached_property
    def outer(self) -> str:
        """The text with all that is inside brackets hidden, for patterns that must match outside them."""
        return outside_brackets(self.text)


def outside_brackets(text: str) -> str:
    """The text with a null character for each one that is inside brackets."""
    if not any(bracket in text for bracket in "([{"):
        return text
    shown, depth = [], 0
    for character in text:
        depth = max(0, depth - (character in ")]}"))
        shown.append("\0" if depth else character)
        depth += character in "([{"
    return "".join(shown)


class Sentence(NamedTuple):
    """A sentence, with the indentation of its line. The first one after a bullet or a number `is_item`."""

    span: Span
    indent: int
    is_item: bool


def sentences(proof: ProofText) -> Iterator[Sentence]:
    """The sentences of a proof."""
    for line, indent, is_item in _lines(proof):
        start = 0
        for stop in _STOP.finditer(line.outer):
            if not _OPEN_QUANTIFIER.search(line.text, start, stop.start()) or _starts_anew(line, stop.end()):
                yield Sentence(line.cut(start, stop.start()), indent, is_item and not start)
                start = stop.end()
        yield Sentence(line.cut(start), indent, is_item and not start)


def _starts_anew(line: Span, at: int) -> bool:
    return re.match(r"\s*(?:[A-Z][a-z]|$)", line.text[at:]) is not None


def _unwrapped(found: re.Match[str]) -> str:
    start, end = (at - found.start() for at in found.span(found.lastindex or 0))
    return " " * start + found[0][start:end] + " " * (len(found[0]) - end)


def _lines(proof: ProofText) -> Iterator[Sentence]:
    """The lines that have text. One that breaks off in mid-sentence is joined to the next."""
    text = _MARKUP.sub(lambda found: " " * len(found[0]), proof.text)
    text = _WORDS.sub(_unwrapped, _DELIMITED.sub(_unwrapped, text))
    whole = Span(proof.source, proof.start, text.replace("\n", " "))
    start = end = indent = 0
    bullet = None
    for line in re.finditer(r"^.*\S.*$", text, re.MULTILINE):
        before = text[start:end].strip()
        if not before or not _joins(before, line[0].strip()):
            if before:
                yield Sentence(whole.cut(start, end), indent, bullet is not None)
            bullet = _BULLET.match(line[0])
            start = line.start() + (bullet.end() if bullet else 0)
            typed = proof.text[line.start() : line.end()].expandtabs(4)
            indent = len(typed) - len(typed.lstrip())
        end = line.end()
    if end:
        yield Sentence(whole.cut(start, end), indent, bullet is not None)


def _joins(before: str, after: str) -> bool:
    if before[-1] in ".:":
        return False
    if re.match(r"[=⊆]|\\subset", after) and not re.search(
        _RELATION, re.split(r"[.:]\s+(?=[A-Z(])", before)[-1]
    ):
        return True
    if re.match(r"[⇔⟺]|<=>|\\?iff\b", after) and re.search(
        r"(?:^|\. )For (?!.*(?:[⇔⟺]|<=>|iff\b))[^.]*$", before
    ):
        return True
    if _IN_A_PARAGRAPH.search(before) and _MID_SENTENCE.match(after):
        return True
    unclosed = sum(map(before.count, "([{")) > sum(map(before.count, ")]}"))
    return unclosed or bool(_UNFINISHED.search(before[-20:]) or _GOES_ON.match(after))
